use std::fs::File;
use std::io::{self, Read};
use std::ops::{Deref, Range};
use std::path::Path;
use std::sync::Arc;

use memmap2::Mmap;

/// The contents of a file, without a copy where it lies uncompressed in a mapping.
pub(crate) enum Bytes {
    Mapped(Arc<Mmap>, Range<usize>),
    Owned(Vec<u8>),
}

impl Deref for Bytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        match self {
            Bytes::Mapped(map, range) => &map[range.clone()],
            Bytes::Owned(bytes) => bytes,
        }
    }
}

#[expect(unsafe_code)]
pub(super) fn map(path: &Path) -> io::Result<Mmap> {
    let file = File::open(path)?;
    // SAFETY: the mapping is read-only and every access is bounds-checked. Like the JVM, we rely on nobody
    // rewriting the JDK or a jar in place while it is in use.
    unsafe { Mmap::map(&file) }
}

/// Reads exactly `size` bytes. The size is only a claim, so it does not decide what is allocated.
pub(super) fn read_exactly(reader: impl Read, size: u64) -> io::Result<Vec<u8>> {
    const MOST_RESERVED: u64 = 1 << 20;
    let mut bytes = Vec::with_capacity(size.min(MOST_RESERVED) as usize);
    reader.take(size.saturating_add(1)).read_to_end(&mut bytes)?;
    if bytes.len() as u64 != size {
        return Err(io::Error::other(format!("it does not have its recorded size of {size} bytes")));
    }
    Ok(bytes)
}
