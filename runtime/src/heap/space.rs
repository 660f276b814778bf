//! Ranges of address space, and the system calls behind them.

use abi::memory::PAGE_SIZE;
use std::ops::Range;

pub const KB: u64 = 1 << 10;
pub const MB: u64 = 1 << 20;
pub const HUGE_PAGE: u64 = 2 * MB;
/// The `libc` crate lacks it for some targets.
pub const MADV_COLLAPSE: i32 = 25;

/// The collector copies in blocks, and may read or write this far past an object.
pub const OVERRUN: u64 = 32;

/// Memory that is handed out in address order.
#[derive(Clone, Debug)]
pub struct Space {
    pub start: u64,
    pub top: u64,
    pub end: u64,
    /// Memory from here up is still zero, as the kernel gave it, except what lies below `top`.
    used_before: u64,
}

impl Space {
    pub const fn new(start: u64, capacity: u64) -> Space {
        Space { start, top: start, end: start + capacity, used_before: start }
    }

    pub fn used(&self) -> u64 {
        self.top - self.start
    }

    pub fn capacity(&self) -> u64 {
        self.end - self.start
    }

    pub fn room(&self) -> u64 {
        self.end.saturating_sub(self.top)
    }

    /// The caller has checked that there is room.
    pub fn take(&mut self, size: u64) -> Chunk {
        let start = self.top;
        self.top += size;
        Chunk { range: start..self.top, stale_end: self.used_before.max(start + OVERRUN).min(self.top) }
    }

    /// Frees everything from `top` up.
    pub fn retreat(&mut self, top: u64) {
        self.used_before = self.used_before.max(self.top + OVERRUN);
        self.top = top;
    }

    /// Gives the free pages from `address` up back to the kernel.
    #[inline(never)]
    pub fn release_from(&mut self, address: u64) {
        let address = address.max(self.top + OVERRUN);
        // Releasing a part of a huge page would split it.
        let address =
            address.next_multiple_of(if address > self.start + HUGE_PAGE { HUGE_PAGE } else { PAGE_SIZE });
        if address + PAGE_SIZE < self.used_before {
            discard(address..self.used_before.next_multiple_of(HUGE_PAGE));
            self.used_before = address;
        }
    }

    pub fn resize(&mut self, capacity: u64) {
        self.end = self.start + capacity;
        self.release_from(self.end);
    }
}

/// Memory that one thread has taken, and clears after it has let go of the heap's lock.
#[must_use]
pub struct Chunk {
    range: Range<u64>,
    stale_end: u64,
}

impl Chunk {
    pub fn is_fresh(&self) -> bool {
        self.stale_end < self.range.end
    }

    pub fn clear(self) -> Range<u64> {
        fill(self.range.start..self.stale_end, 0);
        self.range
    }
}

/// The range must be part of the heap or the card table that holds nothing of value.
pub(super) fn fill(range: Range<u64>, byte: u8) {
    // SAFETY: the callers, all in the collector, own the range.
    unsafe { std::ptr::write_bytes(range.start as *mut u8, byte, (range.end - range.start) as usize) }
}

/// Maps zeroed pages, which cost nothing until they are touched. It fails if any of the range is taken.
pub fn reserve(range: Range<u64>) -> bool {
    let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE | libc::MAP_FIXED_NOREPLACE;
    let (start, length) = (range.start as *mut libc::c_void, (range.end - range.start) as usize);
    // SAFETY: it replaces no mapping.
    unsafe { libc::mmap(start, length, libc::PROT_READ | libc::PROT_WRITE, flags, -1, 0) == start }
}

/// Gives whole pages back to the kernel. They are zero afterwards, even if they are locked in memory.
pub(super) fn discard(range: Range<u64>) {
    if !advise(range.clone(), libc::MADV_DONTNEED) {
        fill(range, 0);
    }
}

/// An older kernel may refuse a hint, which costs only time.
pub(super) fn advise(range: Range<u64>, advice: i32) -> bool {
    let start = range.start & !(PAGE_SIZE - 1);
    // SAFETY: the range is the heap's, and only free pages are ever discarded.
    unsafe { libc::madvise(start as *mut libc::c_void, (range.end - start) as usize, advice) == 0 }
}
