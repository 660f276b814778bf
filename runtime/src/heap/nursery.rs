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
pub const MODEST_FOR_EACH_PROCESSOR: u64 = 16 * MB;
/// A few milliseconds. Eden grows into longer pauses only if a trial shows that this saves work.
const SHORT_PAUSE: u64 = 8 * MB;
/// A trial makes eden this many times larger for one collection, or smaller if it has grown by trial.
const TRIAL_FACTOR: u64 = 8;
/// How many collections pass between trials, at first. Each trial that changes nothing multiplies it.
const FIRST_WAIT: u32 = 4;
const BACK_OFF: u32 = 8;
/// The long pause of a trial that fails is spread over so many collections that it is far below one in a hundred.
const WASTE_PER_COLLECTION: u64 = 64 * KB;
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
    /// What survived of eden itself.
    pub survived: u64,
    /// What the heap still holds.
    pub used: u64,
    /// How many were allocating.
    pub processors: u32,
}

/// One collection with an eden of some size.
#[derive(Clone, Copy, Debug)]
struct Outcome {
    eden: u64,
    /// In thousandths of what was allocated.
    survival: u64,
    pause: u64,
}

#[derive(Debug, Default)]
pub struct Nursery {
    pub wanted: u64,
    largest: u64,
    /// How far eden may grow beside today's heap.
    ceiling: u64,
    cheap_collections: u32,
    /// The last collection, if a trial is running.
    before_trial: Option<Outcome>,
    until_trial: u32,
    next_wait: u32,
    /// The pause of a large eden that has won the last trial, or else zero.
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

    pub fn after_young(
        &mut self,
        Sample { allocated, effort, fixed_effort, survived, used, processors }: Sample,
    ) {
        let modest = u64::from(processors) * MODEST_FOR_EACH_PROCESSOR;
        let against_churn = if self.churn > 1 { LARGEST_AGAINST_CHURN.min(8 * used) } else { 0 };
        self.ceiling = (used / 2).max(modest).max(against_churn).min(self.largest);
        let (eden, effort) = (self.wanted, effort + u64::from(processors - 1) * STOP_COST);
        let pause = effort - fixed_effort;
        let for_arrays = ARRAYS_IN_EDEN * std::mem::take(&mut self.largest_array);
        self.cheap_collections = if effort < eden / SHRINK_BELOW { self.cheap_collections + 1 } else { 0 };
        self.until_trial = self.until_trial.saturating_sub(1);

        let now = Outcome { eden, survival: 1000 * survived / allocated.max(1), pause };
        if let Some(before) = self.before_trial.take() {
            let (small, large) = if before.eden < eden { (before, now) } else { (now, before) };
            let large_pays = 3 * large.survival < 2 * small.survival;
            if large_pays && before.eden < eden {
                // The program may just have changed its ways, so the small size gets another turn.
                (self.before_trial, self.wanted) = (Some(now), before.eden);
                return;
            }
            let is_news = large_pays != (self.accepted_effort > 0);
            self.next_wait = if is_news { FIRST_WAIT } else { self.next_wait.saturating_mul(BACK_OFF) };
            let for_pause = if large_pays { 0 } else { large.pause / WASTE_PER_COLLECTION };
            self.until_trial = self.next_wait.max(for_pause as u32);
            (self.wanted, self.accepted_effort) =
                if large_pays { (large.eden, large.pause) } else { (small.eden, 0) };
        } else if self.cheap_collections >= SHRINK_AFTER {
            self.halve(for_arrays.max(INITIAL_EDEN));
        } else if pause > 2 * SHORT_PAUSE.max(self.accepted_effort) || eden > 2 * self.ceiling {
            self.halve(for_arrays.max(modest));
        } else if self.accepted_effort > SHORT_PAUSE && self.until_trial == 0 && eden > modest {
            (self.before_trial, self.wanted) =
                (Some(now), modest.max(for_arrays).max(eden / TRIAL_FACTOR).min(eden));
        } else if effort > eden / GROW_ABOVE && eden < self.ceiling {
            if 2 * pause <= SHORT_PAUSE || eden < modest {
                self.wanted = self.ceiling.min(2 * eden);
            } else if self.until_trial == 0 && 2 * eden <= self.ceiling {
                self.before_trial = Some(now);
                self.wanted = self.ceiling.min(eden * TRIAL_FACTOR * if self.churn > 1 { 2 } else { 1 });
            }
        }
    }

    /// The next size may well be today's again.
    pub fn is_on_trial(&self) -> bool {
        self.before_trial.is_some()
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

#[cfg(test)]
mod tests {
    use super::*;

    /// Eden's size at each collection, for a program of which `survivors` tells what survives in an eden of some size.
    fn sizes(nursery: &mut Nursery, survivors: impl Fn(u64) -> u64) -> Vec<u64> {
        let collect = |_| {
            let (allocated, survived) = (nursery.wanted, survivors(nursery.wanted));
            let used = 1024 * MB;
            nursery.after_young(Sample {
                allocated,
                effort: survived,
                fixed_effort: 0,
                survived,
                used,
                processors: 1,
            });
            allocated
        };
        (0..1000).map(collect).collect()
    }

    #[test]
    fn eden_is_large_only_while_that_lets_objects_die() {
        let mut nursery = Nursery::new(1024 * MB);
        let count_large = |sizes: Vec<u64>| sizes.into_iter().filter(|&eden| eden > 64 * MB).count();
        assert!(count_large(sizes(&mut nursery, |eden| eden / 5)) < 5);
        nursery.until_trial = 0;
        assert!(count_large(sizes(&mut nursery, |eden| eden.min(30 * MB))) > 980);
        assert!(count_large(sizes(&mut nursery, |eden| eden)) < 8);
        assert_eq!(sizes(&mut nursery, |_| 0).last(), Some(&INITIAL_EDEN));
    }
}
