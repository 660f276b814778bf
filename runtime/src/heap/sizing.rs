//! How large each space is, and when a full collection is due. All sizes are in bytes.

use super::space::{KB, MB};
use crate::process::Options;

/// Fits a core's cache, and is all that a short program touches.
pub const INITIAL_EDEN: u64 = 2 * MB;
const SMALLEST_EDEN: u64 = 128 * KB;
const LARGEST_EDEN: u64 = 1024 * MB;
const SMALLEST_HEAP: u64 = 2 * MB;
/// With all reserves, this much still fits the range of compressed references.
const LARGEST_HEAP: u64 = 26 * 1024 * MB;
const FIRST_FULL_COLLECTION: u64 = 32 * MB;
/// How far a full heap may overflow, so that the program can report and handle the error.
pub const GRACE: u64 = MB;

/// Eden doubles when a collection's effort exceeds this fraction of it.
const GROW_ABOVE: u64 = 32;
/// Eden halves when the effort stays below this fraction for `SHRINK_AFTER` collections.
const SHRINK_BELOW: u64 = 512;
const SHRINK_AFTER: u32 = 8;

#[derive(Debug)]
pub struct Sizing {
    /// `-Xmx`
    pub limit: u64,
    pub largest_eden: u64,
    /// Old space is collected when it holds more.
    pub old_threshold: u64,
    smallest_threshold: u64,
    wanted_eden: u64,
    is_eden_fixed: bool,
    cheap_collections: u32,
}

impl Sizing {
    pub fn new(limit: u64, options: &Options) -> Sizing {
        let limit = limit.clamp(SMALLEST_HEAP, LARGEST_HEAP);
        let largest_eden = options.young_size.map_or(limit / 4, |size| size.min(limit / 2));
        let largest_eden = round(largest_eden.clamp(SMALLEST_EDEN, LARGEST_EDEN));
        let is_eden_fixed = options.young_size.is_some();
        let mut sizing = Sizing {
            limit,
            largest_eden,
            old_threshold: 0,
            smallest_threshold: options.initial_heap.unwrap_or(0).max(FIRST_FULL_COLLECTION),
            wanted_eden: if is_eden_fixed { largest_eden } else { largest_eden.min(INITIAL_EDEN) },
            is_eden_fixed,
            cheap_collections: 0,
        };
        sizing.after_full(0);
        sizing
    }

    /// `effort` is in bytes copied, and `used` is what the heap still holds.
    pub fn after_young(&mut self, effort: u64, used: u64) {
        if self.is_eden_fixed {
            return;
        }
        let eden = self.wanted_eden;
        self.cheap_collections = if effort < eden / SHRINK_BELOW { self.cheap_collections + 1 } else { 0 };
        if effort > eden / GROW_ABOVE {
            // A program that keeps a steady share of its objects gains nothing from an ever larger eden.
            let in_proportion = round((2 * used).max(16 * MB));
            self.wanted_eden = (2 * eden).min(in_proportion.max(eden)).min(self.largest_eden);
        } else if self.cheap_collections >= SHRINK_AFTER && eden >= 2 * INITIAL_EDEN {
            self.wanted_eden = round(eden / 2);
            self.cheap_collections = 0;
        }
    }

    pub fn after_full(&mut self, live: u64) {
        let room = self.limit.saturating_sub(live);
        self.old_threshold =
            (live * 5 / 2).max(self.smallest_threshold).min(live + room * 3 / 5).min(self.limit);
    }

    /// How much of old space may stay in memory, used or not, beside an eden of this size.
    pub fn old_allowance(&self, eden: u64) -> u64 {
        self.old_threshold.min(self.limit.saturating_sub(eden + 2 * survivor_capacity(eden)))
    }

    /// Whether a heap with this much live data has room to work, rather than only to collect.
    pub fn fits(&self, live: u64) -> bool {
        live + (self.limit / 64).max(2 * SMALLEST_EDEN) <= self.limit
    }

    /// Leaves room within the limit for both survivor spaces, and for all of eden to be promoted.
    pub fn eden(&self, used: u64) -> u64 {
        if used + SMALLEST_EDEN > self.limit + GRACE {
            return 0;
        }
        round(self.limit.saturating_sub(used) * 2 / 5).clamp(SMALLEST_EDEN, self.wanted_eden)
    }
}

pub fn survivor_capacity(eden: u64) -> u64 {
    eden / 4
}

fn round(size: u64) -> u64 {
    size - size % SMALLEST_EDEN
}
