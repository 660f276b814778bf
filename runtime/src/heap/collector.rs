//! The spaces beyond eden, and the choice between a young and a full collection.

use super::Root;
use super::cards::OldSpace;
use super::compact::{Compactor, SoftReferences};
use super::history::{Usage, Usages};
use super::scavenge::Scavenge;
use super::sizing::{GRACE, INITIAL_EDEN, Sizing, survivor_capacity};
use super::space::{self, Chunk, HUGE_PAGE, Space};
use crate::object::Object;
use crate::process::Options;

/// How many young collections an object may survive before it is promoted.
const TENURE_AGE: u32 = 3;
/// No hub lies at an address made of this byte, so using a stale reference crashes at once.
const POISON: u8 = 0xf8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// Goes on to old space only if that has passed its threshold.
    Young,
    Full,
}

pub struct Collector {
    pub sizing: Sizing,
    survivors: Space,
    spare: Space,
    old: OldSpace,
    compactor: Compactor,
    tenure_age: u32,
    /// Cleared references that wait to be enqueued.
    pub pending: Vec<Object>,
    /// Overwrites what each collection frees.
    pub poisons: bool,
}

impl Collector {
    /// Reserves address space after the initial eden, for a smaller heap if the system refuses this one.
    pub fn reserve(eden: &mut Space, mut limit: u64, options: &Options) -> Option<Collector> {
        loop {
            let sizing = Sizing::new(limit, options);
            let padded = |size: u64| (size + space::OVERRUN).next_multiple_of(HUGE_PAGE);
            let survivor_size = padded(survivor_capacity(sizing.largest_eden));
            let survivors = eden.start + padded(sizing.largest_eden.max(INITIAL_EDEN));
            let old = survivors + 2 * survivor_size;
            let old_size = padded(sizing.limit + GRACE + sizing.largest_eden + survivor_size);
            if space::reserve(eden.start + INITIAL_EDEN..old + OldSpace::footprint(old_size)) {
                // The start of each space keeps small pages, so that a small heap stays small.
                for range in [eden.start..survivors, survivors..old - survivor_size, old - survivor_size..old]
                {
                    space::advise(range.start + HUGE_PAGE..range.end, libc::MADV_HUGEPAGE);
                }
                space::advise(old + HUGE_PAGE..old + old_size, libc::MADV_HUGEPAGE);
                eden.resize(sizing.eden(0).max(eden.used()));
                return Some(Collector {
                    sizing,
                    survivors: Space::new(survivors, 0),
                    spare: Space::new(survivors + survivor_size, 0),
                    old: OldSpace::new(old, old_size),
                    compactor: Compactor::default(),
                    tenure_age: TENURE_AGE,
                    pending: Vec::new(),
                    poisons: false,
                });
            }
            if sizing.limit > limit {
                return None;
            }
            limit = sizing.limit / 2;
        }
    }

    /// The bytes outside eden.
    pub fn used(&self) -> u64 {
        self.old.space.used() + self.survivors.used()
    }

    /// What they may hold before they next grow adds up to no more than the limit.
    pub fn usage(&self, eden: &Space) -> Usages {
        let young = eden.capacity() + self.survivors.used();
        let old = self.sizing.old_threshold.min(self.sizing.limit.saturating_sub(young));
        [(eden, eden.capacity()), (&self.survivors, 0), (&self.old.space, old)]
            .map(|(space, planned)| Usage { used: space.used(), committed: planned.max(space.used()) })
    }

    /// After a full collection, these are all objects of the heap.
    pub fn old_objects(&self) -> std::ops::Range<u64> {
        self.old.space.start..self.old.space.top
    }

    pub fn is_due(&self, incoming: u64) -> bool {
        self.old.space.used() + incoming > self.sizing.old_threshold
    }

    /// The caller has made sure, by `is_due` or `collect`, that there is room.
    pub fn take_old(&mut self, size: u64) -> Chunk {
        self.old.record(self.old.space.top, size);
        self.old.space.take(size)
    }

    /// Empties eden. Returns how far it went, and whether the heap can go on with `incoming` more bytes in
    /// old space.
    pub fn collect(
        &mut self,
        eden: &mut Space,
        roots: &[Root],
        depth: Depth,
        incoming: u64,
    ) -> (Depth, bool) {
        let tenure_age = if depth == Depth::Full { 0 } else { self.tenure_age };
        let effort = self.scavenge(eden, roots, tenure_age);
        let (mut reached, mut fits) = (depth, true);
        if depth == Depth::Young {
            self.sizing.after_young(effort, self.used());
            if self.is_due(incoming) || !self.sizing.fits(self.used()) {
                self.scavenge(eden, roots, 0);
                reached = Depth::Full;
            }
        }
        if reached == Depth::Full {
            let has_soft = self.compact(roots, SoftReferences::Keep);
            if has_soft && !self.sizing.fits(self.used() + incoming) {
                self.compact(roots, SoftReferences::Clear);
            }
            fits = self.sizing.fits(self.used() + incoming);
        }
        let used = self.used() + if fits { incoming } else { 0 };
        if reached == Depth::Full {
            self.sizing.after_full(used);
        }
        eden.resize(self.sizing.eden(used));
        self.old.space.release_from(self.old.space.start + self.sizing.old_allowance(eden.capacity()));
        self.spare.resize(survivor_capacity(eden.capacity()));
        self.survivors.release_from(self.survivors.start + self.spare.capacity());
        (reached, fits)
    }

    /// Gives back every free page of old space.
    pub fn trim(&mut self) {
        self.old.space.release_from(self.old.space.top);
    }

    fn scavenge(&mut self, eden: &mut Space, roots: &[Root], tenure_age: u32) -> u64 {
        self.spare.resize(survivor_capacity(eden.capacity().min(self.sizing.largest_eden)));
        let young = eden.start..self.old.space.start;
        let effort =
            Scavenge::new(young, &mut self.spare, &mut self.old, tenure_age).run(roots, &mut self.pending);
        for space in [eden, &mut self.survivors] {
            if self.poisons {
                space::fill(space.start..space.top, POISON);
            }
            space.retreat(space.start);
        }
        std::mem::swap(&mut self.survivors, &mut self.spare);
        // When much survives, it is probably here to stay, and copying it again would be wasted.
        self.tenure_age = if self.survivors.used() > self.survivors.capacity() / 4 { 1 } else { TENURE_AGE };
        effort
    }

    fn compact(&mut self, roots: &[Root], soft: SoftReferences) -> bool {
        let top = self.old.space.top;
        let has_soft = self.compactor.collect(&mut self.old, roots, &mut self.pending, soft);
        if self.poisons {
            space::fill(self.old.space.top..top, POISON);
        }
        has_soft
    }
}
