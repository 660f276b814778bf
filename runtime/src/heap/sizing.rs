//! How large each space is, and when a full collection is due. All sizes are in bytes.

use super::nursery::{Nursery, Sample};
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
/// Old space may double between its collections, and a small one grow by up to this much more.
const MOST_EXTRA_ROOM: u64 = 32 * MB;
/// How far a full heap may overflow, so that the program can report and handle the error.
pub const GRACE: u64 = MB;

/// Old space is collected at the latest when the program has allocated this many times its size.
const FIRST_PATIENCE: u64 = 32;

#[derive(Debug, Default)]
pub struct Sizing {
    /// `-Xmx`
    pub limit: u64,
    pub largest_eden: u64,
    /// Old space is collected when it holds more.
    pub old_threshold: u64,
    smallest_threshold: u64,
    /// None with `-Xmn`.
    nursery: Option<Nursery>,
    /// Since the last full collection: all that went through eden, and the arrays that went straight to old space.
    allocated: u64,
    pub old_arrays: u64,
    /// The last full collection found that most of those arrays had died.
    are_arrays_brief: bool,
    patience: u64,
}

impl Sizing {
    pub fn new(limit: u64, options: &Options) -> Sizing {
        let limit = limit.clamp(SMALLEST_HEAP, LARGEST_HEAP);
        let largest_eden = options.young_size.map_or(limit / 4, |size| size.min(limit / 2));
        let largest_eden = round(largest_eden.clamp(SMALLEST_EDEN, LARGEST_EDEN));
        let mut sizing = Sizing {
            limit,
            largest_eden,
            smallest_threshold: options.initial_heap.unwrap_or(0).max(FIRST_FULL_COLLECTION),
            nursery: options.young_size.is_none().then(|| Nursery::new(largest_eden)),
            patience: FIRST_PATIENCE,
            ..Sizing::default()
        };
        sizing.set_threshold(0);
        sizing
    }

    pub fn after_young(&mut self, sample: Sample) {
        self.allocated += sample.allocated;
        if let Some(nursery) = &mut self.nursery {
            nursery.after_young(sample);
        }
    }

    /// Whether an array belongs in eden rather than in old space.
    pub fn admits_array(&mut self, size: u64, eden: u64) -> bool {
        self.nursery
            .as_mut()
            .map_or(size <= eden / 2, |it| it.admits_array(size, eden, self.are_arrays_brief))
    }

    pub fn is_on_trial(&self) -> bool {
        self.nursery.as_ref().is_some_and(Nursery::is_on_trial)
    }

    pub fn is_full_due(&self, old: u64) -> bool {
        old > self.old_threshold || self.is_overdue(old)
    }

    /// Without this, what has died in old space would stay for as long as little is promoted.
    fn is_overdue(&self, old: u64) -> bool {
        old > self.smallest_threshold && self.allocated / self.patience > old
    }

    pub fn after_full(&mut self, live: u64, freed: u64) {
        if freed > live / 4 {
            self.patience = FIRST_PATIENCE;
        } else if self.is_overdue(live + freed) {
            self.patience *= 4;
        }
        if let Some(nursery) = &mut self.nursery {
            nursery.after_full(self.allocated, freed.saturating_sub(self.old_arrays));
        }
        self.are_arrays_brief = (live / 4..2 * freed).contains(&self.old_arrays);
        (self.allocated, self.old_arrays) = (0, 0);
        self.set_threshold(live);
    }

    fn set_threshold(&mut self, live: u64) {
        let room = self.limit.saturating_sub(live);
        self.old_threshold = (2 * live + live.min(MOST_EXTRA_ROOM))
            .max(self.smallest_threshold)
            .min(live + room * 3 / 5)
            .min(self.limit);
    }

    /// Whether a heap that holds this much is far from its limit.
    pub fn has_slack(&self, used: u64) -> bool {
        used < self.limit / 4 * 3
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
        let wanted = self.nursery.as_ref().map_or(self.largest_eden, |nursery| nursery.wanted);
        round(wanted.min(self.limit.saturating_sub(used) * 2 / 5)).max(SMALLEST_EDEN)
    }
}

pub fn survivor_capacity(eden: u64) -> u64 {
    eden / 4
}

fn round(size: u64) -> u64 {
    size - size % SMALLEST_EDEN
}
