use std::ops::Range;

use crate::LinkError;
use crate::error::malformed;

/// A cursor over big-endian data, whose positions count from the start of the class file.
#[derive(Clone)]
pub(crate) struct Reader<'a> {
    bytes: &'a [u8],
    pub position: usize,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8], position: usize) -> Reader<'a> {
        Reader { bytes, position }
    }

    pub fn is_at_end(&self) -> bool {
        self.position == self.bytes.len()
    }

    pub fn take(&mut self, length: usize) -> Result<&'a [u8], LinkError> {
        let range = self.skip(length)?;
        Ok(&self.bytes[range])
    }

    pub fn skip(&mut self, length: usize) -> Result<Range<usize>, LinkError> {
        let range = self.position..self.position + length;
        if range.end > self.bytes.len() {
            return Err(malformed("Truncated class file"));
        }
        self.position = range.end;
        Ok(range)
    }

    pub fn u8(&mut self) -> Result<u8, LinkError> {
        Ok(self.take(1)?[0])
    }

    pub fn u16(&mut self) -> Result<u16, LinkError> {
        self.take(2).map(|bytes| u16::from_be_bytes([bytes[0], bytes[1]]))
    }

    pub fn u32(&mut self) -> Result<u32, LinkError> {
        Ok(u32::from(self.u16()?) << 16 | u32::from(self.u16()?))
    }

    pub fn u64(&mut self) -> Result<u64, LinkError> {
        Ok(u64::from(self.u32()?) << 32 | u64::from(self.u32()?))
    }

    /// A 16-bit count, and then that many items.
    pub fn list<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<T, LinkError>,
    ) -> Result<Vec<T>, LinkError> {
        let count = self.u16()?;
        let mut items = Vec::with_capacity(count.into());
        for _ in 0..count {
            items.push(item(self)?);
        }
        Ok(items)
    }
}
