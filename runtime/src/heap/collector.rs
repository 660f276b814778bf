//! The spaces beyond eden, and the choice between a young and a full collection.

use super::cards::OldSpace;
use super::full::{self, Thoroughness};
use super::history::{Cause, Usage, Usages};
use super::nursery::{MODEST_FOR_EACH_PROCESSOR, Sample};
use super::parallel::Crew;
use super::sizing::{GRACE, INITIAL_EDEN, Sizing, survivor_capacity};
use super::space::{self, Chunk, HUGE_PAGE, Space};
use super::tenuring::Tenuring;
use super::{Root, young};
use crate::object::Object;
use crate::process::Options;

/// No hub lies at an address made of this byte, so using a stale reference crashes at once.
const POISON: u8 = 0xf8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// Goes on to old space only if that is due.
    Young,
    Full,
}

/// What a collection is asked to do.
#[derive(Clone, Copy)]
pub struct Request {
    pub depth: Depth,
    pub cause: Cause,
    /// The size of an array that is to go to old space next.
    pub incoming: u64,
}

pub struct Collector {
    pub sizing: Sizing,
    pub crew: Crew,
    survivors: Space,
    spare: Space,
    old: OldSpace,
    /// The address of a full collection's tables.
    tables: u64,
    tenuring: Tenuring,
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
            let promoted = sizing.largest_eden + survivor_size;
            let old_size = padded(sizing.limit + GRACE + promoted + young::waste(promoted));
            let tables = old + OldSpace::footprint(old_size);
            if space::reserve(eden.start + INITIAL_EDEN..tables + full::table_size(old_size)) {
                // The start of each space keeps small pages, so that a small heap stays small.
                for pair in [eden.start, survivors, old - survivor_size, old, old + old_size].windows(2) {
                    space::advise(pair[0] + HUGE_PAGE..pair[1], libc::MADV_HUGEPAGE);
                }
                eden.resize(sizing.eden(0).max(eden.used()));
                return Some(Collector {
                    sizing,
                    crew: Crew::new(options),
                    survivors: Space::new(survivors, 0),
                    spare: Space::new(survivors + survivor_size, 0),
                    old: OldSpace { space: Space::new(old, old_size) },
                    tables,
                    tenuring: Tenuring::new(),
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

    /// After an inspection, these are all objects of the heap.
    pub fn old_objects(&self) -> std::ops::Range<u64> {
        self.old.space.start..self.old.space.top
    }

    pub fn is_due(&self, incoming: u64) -> bool {
        self.sizing.is_full_due(self.old.space.used() + incoming)
    }

    /// The caller has made sure, by `is_due` or `collect`, that there is room.
    pub fn take_old(&mut self, size: u64) -> Chunk {
        self.sizing.old_arrays += size;
        self.old.covering().record(self.old.space.top, size);
        self.old.space.take(size)
    }

    /// Empties eden, in which that many threads were allocating. Returns how far it went, and whether the heap can go on.
    pub fn collect(
        &mut self,
        eden: &mut Space,
        roots: &[Root],
        threads: u32,
        request: Request,
    ) -> (Depth, bool) {
        let (Request { mut depth, incoming, .. }, mut fits) = (request, true);
        if depth == Depth::Young {
            let (allocated, aged) = (eden.used(), self.survivors.used());
            let survival = self.scavenge(eden, roots, self.tenuring.age());
            self.tenuring.learn(aged, survival.again, &self.survivors);
            let processors = if threads > 1 { threads.min(self.crew.threads()) } else { 1 };
            let young::Survival { effort, fixed_effort, first: survived, .. } = survival;
            self.sizing.after_young(Sample {
                allocated,
                effort,
                fixed_effort,
                survived,
                used: self.used(),
                processors,
            });
            if self.is_due(incoming) || !self.sizing.fits(self.used()) {
                depth = Depth::Full;
            }
        }
        if depth == Depth::Full {
            self.scavenge(eden, roots, 0);
            let before = self.used();
            let is_quick =
                matches!(request.cause, Cause::Allocation) && self.sizing.has_slack(before + incoming);
            let has_soft =
                self.compact(roots, if is_quick { Thoroughness::Quick } else { Thoroughness::Exact });
            if has_soft && !self.sizing.fits(self.used() + incoming) {
                self.compact(roots, Thoroughness::ClearingSoft);
            }
            fits = self.sizing.fits(self.used() + incoming);
            self.sizing.after_full(self.used() + if fits { incoming } else { 0 }, before - self.used());
        }
        eden.end = eden.start + self.sizing.eden(self.used() + if fits { incoming } else { 0 });
        if !self.sizing.is_on_trial() || !self.sizing.has_slack(self.used() + incoming) {
            eden.release_from(eden.end);
        }
        self.old.space.release_from(self.old.space.start + self.sizing.old_allowance(eden.capacity()));
        self.spare.resize(survivor_capacity(eden.capacity()));
        self.survivors.release_from(self.survivors.start + self.spare.capacity());
        (depth, fits)
    }

    /// Gives back the free pages, but for a modest eden, which a program that asks often would fault in each time.
    pub fn trim(&mut self, eden: &mut Space) {
        eden.release_from(eden.start + MODEST_FOR_EACH_PROCESSOR);
        for space in [&mut self.survivors, &mut self.spare, &mut self.old.space] {
            space.release_from(space.top);
        }
    }

    #[inline(never)]
    fn scavenge(&mut self, eden: &mut Space, roots: &[Root], tenure_age: u32) -> young::Survival {
        self.spare.resize(survivor_capacity(eden.capacity().min(self.sizing.largest_eden)));
        let young = eden.start..self.old.space.start;
        let targets = (&mut self.spare, &mut self.old);
        let survival = young::collect(young, targets, tenure_age, (roots, &mut self.pending), &mut self.crew);
        for space in [eden, &mut self.survivors] {
            if self.poisons {
                space::fill(space.start..space.top, POISON);
            }
            space.retreat(space.start);
        }
        std::mem::swap(&mut self.survivors, &mut self.spare);
        survival
    }

    #[inline(never)]
    fn compact(&mut self, roots: &[Root], thoroughness: Thoroughness) -> bool {
        let (top, roots) = (self.old.space.top, (roots, &mut self.pending));
        let has_soft = full::collect(&mut self.old, self.tables, thoroughness, roots, &mut self.crew);
        if self.poisons {
            space::fill(self.old.space.top..top, POISON);
        }
        has_soft
    }
}
