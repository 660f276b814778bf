//! Many small values in one entry, each found by a hash of what it was made from.

use crate::{Cache, Name};
use dashmap::DashMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::borrow::Cow;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

/// Values that a build did not ask for stay as long as they take no more room than the others, or than this. So
/// undoing a change finds them again.
const SPARE_BYTES: usize = 2 << 20;

/// Each value follows its key and its length.
const HEAD: usize = size_of::<u128>() + size_of::<u32>();

/// Any number of threads may share one.
#[derive(Default)]
pub struct Pack {
    stored: Vec<u8>,
    /// In the order of `stored`, where the most recently used come first.
    records: Vec<Record>,
    index: FxHashMap<u128, usize>,
    added: DashMap<u128, Box<[u8]>, FxBuildHasher>,
}

struct Record {
    /// With the head.
    bytes: Range<usize>,
    is_used: AtomicBool,
}

impl Pack {
    /// Empty if the cache has none of that name.
    pub fn open(cache: &Cache, name: &Name) -> Pack {
        let mut pack = Pack { stored: cache.read(name).unwrap_or_default(), ..Pack::default() };
        let mut start = 0;
        while let Some((key, size)) = head(&pack.stored[start..]) {
            pack.index.insert(key, pack.records.len());
            pack.records.push(Record { bytes: start..start + size, is_used: false.into() });
            start += size;
        }
        pack
    }

    pub fn get(&self, key: u128) -> Option<Cow<'_, [u8]>> {
        let Some(&index) = self.index.get(&key) else {
            return self.added.get(&key).map(|value| value.to_vec().into());
        };
        self.records[index].is_used.store(true, Ordering::Relaxed);
        Some(self.stored[self.records[index].bytes.clone()][HEAD..].into())
    }

    pub fn put(&self, key: u128, value: Vec<u8>) {
        self.added.insert(key, value.into());
    }

    /// How many values have been put.
    pub fn additions(&self) -> usize {
        self.added.len()
    }

    /// Of two builds that save at once, the later one's values stay.
    pub fn save(self, cache: &Cache, name: &Name) {
        if self.added.is_empty() {
            return;
        }
        let mut bytes = Vec::with_capacity(self.stored.len());
        for (key, value) in self.added {
            bytes.extend(key.to_le_bytes().into_iter().chain((value.len() as u32).to_le_bytes()));
            bytes.extend_from_slice(&value);
        }
        let (used, spare): (Vec<_>, Vec<_>) =
            self.records.into_iter().partition(|it| it.is_used.load(Ordering::Relaxed));
        used.into_iter().for_each(|record| bytes.extend_from_slice(&self.stored[record.bytes]));
        let limit = bytes.len() + bytes.len().max(SPARE_BYTES);
        for record in spare {
            if bytes.len() + record.bytes.len() <= limit {
                bytes.extend_from_slice(&self.stored[record.bytes]);
            }
        }
        cache.write(name, &bytes);
    }
}

/// The key of the first record, and that record's size.
fn head(records: &[u8]) -> Option<(u128, usize)> {
    let (key, rest) = records.split_first_chunk()?;
    let size = HEAD + u32::from_le_bytes(*rest.first_chunk()?) as usize;
    (size <= records.len()).then_some((u128::from_le_bytes(*key), size))
}
