//! How large eden should be. All sizes are in bytes, and a collection's effort is in bytes copied or their equivalent.
//!
//! A larger eden gives objects more time to die. It costs memory, and lengthens the pauses if they do not.

use super::sizing::INITIAL_EDEN;
use super::space::{KB, MB};

/// Eden doubles when a collection's effort exceeds this fraction of it.
const GROW_ABOVE: u64 = 32;
/// Eden halves when the effort stays below this fraction for `SHRINK_AFTER` collections.
const SHRINK_BELOW: u64 = 512;
const SHRINK_AFTER: u32 = 8;
/// What stopping and restarting a running thread costs.
const STOP_COST: u64 = 32 * KB;
/// Eden may be this large whatever the heap holds and however long the pauses are.
const MODEST_FOR_EACH_PROCESSOR: u64 = 16 * MB;
/// A few milliseconds. Eden grows into longer pauses only if a trial shows that this saves work.
const SHORT_PAUSE: u64 = 8 * MB;
/// A trial makes eden this many times larger for one collection.
const TRIAL_FACTOR: u64 = 8;
/// How many collections pass after a trial that failed, at first. Each failure makes it four times as many.
const FIRST_WAIT: u32 = 16;
/// How far eden may outgrow the heap, for a program that promotes much that dies.
const LARGEST_AGAINST_CHURN: u64 = 256 * MB;
/// Eden has room for this many of the arrays that it takes.
const ARRAYS_IN_EDEN: u64 = 3;

/// What a young collection found.
pub struct Sample {
    pub allocated: u64,
    pub effort: u64,
    /// The part of the effort that a smaller eden would not save.
    pub fixed_effort: u64,
    /// What the heap still holds.
    pub used: u64,
    /// How many were allocating.
    pub processors: u32,
}

#[derive(Debug, Default)]
pub struct Nursery {
    pub wanted: u64,
    largest: u64,
    /// How far eden may grow beside today's heap.
    ceiling: u64,
    cheap_collections: u32,
    /// The size and effort before the trial that is running.
    before_trial: Option<(u64, u64)>,
    until_trial: u32,
    next_wait: u32,
    /// The effort of the last trial, if that saved work.
    accepted_effort: u64,
    /// How many full collections in a row have freed a large share of all that was allocated.
    churn: u32,
    /// The largest array since the last collection.
    largest_array: u64,
}

impl Nursery {
    pub fn new(largest: u64) -> Nursery {
        Nursery { wanted: largest.min(INITIAL_EDEN), largest, next_wait: FIRST_WAIT, ..Nursery::default() }
    }

    pub fn after_young(&mut self, Sample { allocated, effort, fixed_effort, used, processors }: Sample) {
        let modest = u64::from(processors) * MODEST_FOR_EACH_PROCESSOR;
        let against_churn = if self.churn > 1 { LARGEST_AGAINST_CHURN.min(8 * used) } else { 0 };
        self.ceiling = (used / 2).max(modest).max(against_churn).min(self.largest);
        let (eden, effort) = (self.wanted, effort + u64::from(processors - 1) * STOP_COST);
        let pause = effort - fixed_effort;
        let for_arrays = ARRAYS_IN_EDEN * std::mem::take(&mut self.largest_array);
        self.cheap_collections = if effort < eden / SHRINK_BELOW { self.cheap_collections + 1 } else { 0 };
        self.until_trial = self.until_trial.saturating_sub(1);

        if let Some((small, small_effort)) = self.before_trial.take() {
            if effort / KB * (small / KB) < small_effort / KB * (allocated / KB) * 2 / 3 {
                (self.accepted_effort, self.next_wait) = (pause, FIRST_WAIT);
            } else {
                (self.wanted, self.until_trial) = (small, self.next_wait);
                self.next_wait = self.next_wait.saturating_mul(4);
            }
        } else if self.cheap_collections >= SHRINK_AFTER {
            self.halve(for_arrays.max(INITIAL_EDEN));
        } else if pause > 2 * SHORT_PAUSE.max(self.accepted_effort) || eden > 2 * self.ceiling {
            self.halve(for_arrays.max(modest));
        } else if effort > eden / GROW_ABOVE && eden < self.ceiling {
            if 2 * pause <= SHORT_PAUSE || eden < modest {
                self.wanted = self.ceiling.min(2 * eden);
            } else if self.until_trial == 0 && 2 * eden <= self.ceiling {
                self.before_trial = Some((eden, effort));
                self.wanted = self.ceiling.min(eden * TRIAL_FACTOR * if self.churn > 1 { 2 } else { 1 });
            }
        }
    }

    fn halve(&mut self, least: u64) {
        self.wanted = least.max(self.wanted / 2).min(self.wanted);
        (self.cheap_collections, self.accepted_effort) = (0, 0);
    }

    /// `allocated` went through eden since the full collection before.
    pub fn after_full(&mut self, allocated: u64, freed: u64) {
        self.churn = if freed > allocated / 8 { self.churn.saturating_add(1) } else { 0 };
        if self.churn == 2 {
            self.until_trial = 0;
        }
    }

    /// Whether an array belongs in eden, which then has room for it after its next collection.
    pub fn admits_array(&mut self, size: u64, eden: u64, may_grow: bool) -> bool {
        let needed = ARRAYS_IN_EDEN * size;
        let grows = size > eden / 2
            && may_grow
            && self.wanted < needed
            && needed <= self.ceiling.max(MODEST_FOR_EACH_PROCESSOR).min(self.largest);
        if grows {
            (self.wanted, self.before_trial) = (needed, None);
        }
        let is_admitted = grows || size <= eden / 2;
        self.largest_array = self.largest_array.max(if is_admitted { size } else { 0 });
        is_admitted
    }
}
