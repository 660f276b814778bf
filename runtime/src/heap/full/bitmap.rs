//! One bit for each word of old space. All words of a live object are marked, so counting bits gives its new address.

use crate::heap::space::{self, Space};
use crate::object::Object;
use abi::memory::{OBJECT_ALIGNMENT as WORD, PAGE_SIZE};
use std::ops::Range;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

/// The bytes that one word of the bitmap stands for.
const SPAN: u64 = 64 * WORD;

/// The bytes of the tables for that much old space, whose end has an entry too.
pub fn table_size(old: u64) -> u64 {
    ((old / SPAN + 1) * (size_of::<u64>() + size_of::<u32>()) as u64).next_multiple_of(PAGE_SIZE)
}

/// Its memory goes back to the system when it is dropped.
pub struct Bitmap {
    pub start: u64,
    bits: &'static [AtomicU64],
    /// For each word of the bitmap, how many bits are set before it.
    before: &'static [AtomicU32],
    memory: Range<u64>,
    #[cfg(target_arch = "x86_64")]
    has_popcnt: bool,
}

impl Bitmap {
    pub fn new(old: &Space, tables: u64) -> Bitmap {
        let (count, memory) = ((old.used() / SPAN + 1) as usize, tables..tables + table_size(old.used()));
        space::advise(memory.clone(), libc::MADV_POPULATE_WRITE);
        let bits = tables as *const AtomicU64;
        // SAFETY: the memory is reserved for these two, and is zero.
        let (bits, before) = unsafe {
            (
                std::slice::from_raw_parts(bits, count),
                std::slice::from_raw_parts(bits.add(count).cast(), count),
            )
        };
        Bitmap {
            start: old.start,
            bits,
            before,
            memory,
            #[cfg(target_arch = "x86_64")]
            has_popcnt: crate::process::has_x86_v3(),
        }
    }

    #[inline(always)]
    fn locate(&self, address: u64) -> (usize, u64) {
        let word = (address - self.start) / WORD;
        ((word / 64) as usize, word % 64)
    }

    /// The image lies below old space, and is never dead.
    #[inline(always)]
    pub fn is_dead(&self, object: Object) -> bool {
        object.address() >= self.start && {
            let (index, bit) = self.locate(object.address());
            self.bits[index].load(Relaxed) >> bit & 1 == 0
        }
    }

    /// Returns whether it was the first to mark the object.
    #[inline(always)]
    pub fn mark(&self, object: Object, is_shared: bool) -> bool {
        let address = object.address();
        let ((first, low), (last, high)) =
            (self.locate(address), self.locate(address + object.size() - WORD));
        let (head, tail) = (&self.bits[first], !0 >> (63 - high));
        let mask = !0 << low & if first == last { tail } else { !0 };
        let mut before = head.load(Relaxed);
        loop {
            if before >> low & 1 != 0 {
                return false;
            } else if !is_shared {
                break head.store(before | mask, Relaxed);
            }
            match head.compare_exchange_weak(before, before | mask, Relaxed, Relaxed) {
                Ok(_) => break,
                Err(now) => before = now,
            }
        }
        if first != last {
            self.bits[first + 1..last].iter().for_each(|bits| bits.store(!0, Relaxed));
            self.bits[last].fetch_or(tail, Relaxed);
        }
        true
    }

    /// Ends the marking.
    pub fn count(&mut self) {
        let mut words = 0;
        for (bits, before) in self.bits.iter().zip(self.before) {
            before.store(words, Relaxed);
            words += self.count_ones(bits.load(Relaxed));
        }
    }

    /// The bytes that are live below an address, once they are counted.
    #[inline(always)]
    pub fn live_below(&self, address: u64) -> u64 {
        let (index, bit) = self.locate(address);
        let here = self.count_ones(self.bits[index].load(Relaxed) & !(!0 << bit));
        u64::from(self.before[index].load(Relaxed) + here) * WORD
    }

    #[inline(always)]
    fn count_ones(&self, bits: u64) -> u32 {
        // The runtime is built for any x86-64, and a second copy of its callers would be in every executable.
        #[cfg(target_arch = "x86_64")]
        if self.has_popcnt {
            let mut count = bits;
            // SAFETY: the processor has the instruction.
            unsafe { std::arch::asm!("popcnt {0}, {0}", inout(reg) count, options(pure, nomem, nostack)) };
            return count as u32;
        }
        count_slowly(bits)
    }

    /// The first stretch of live objects in a range, which starts and ends between objects.
    #[inline(never)]
    pub fn first_run(&self, range: Range<u64>) -> Range<u64> {
        let start = self.next(range.clone(), 0);
        start..self.next(start..range.end, !0)
    }

    /// The first address in the range whose bit differs from those of `skipped`, or else the range's end.
    #[inline(always)]
    fn next(&self, range: Range<u64>, skipped: u64) -> u64 {
        let ((mut index, bit), (last, _)) = (self.locate(range.start), self.locate(range.end));
        let mut bits = (self.bits[index].load(Relaxed) ^ skipped) & (!0 << bit);
        while bits == 0 && index < last {
            index += 1;
            bits = self.bits[index].load(Relaxed) ^ skipped;
        }
        range.end.min(self.start + index as u64 * SPAN + u64::from(bits.trailing_zeros()) * WORD)
    }
}

#[cfg_attr(target_arch = "x86_64", inline(never), cold)]
fn count_slowly(bits: u64) -> u32 {
    bits.count_ones()
}

impl Drop for Bitmap {
    fn drop(&mut self) {
        space::discard(self.memory.clone());
    }
}
