//! The young collection: copies what is reachable out of eden and the survivor space.
//!
//! It goes depth first, so an object ends up beside what it refers to. Every slot is visited once, by one thread.

mod buffers;
mod copier;

use super::Root;
use super::cards::{OldSpace, Region};
use super::parallel::Crew;
use super::references::{self, Reference, Tracer};
use super::space::Space;
use crate::object::{Object, Slot};
use crate::threads::lock_briefly;
use buffers::Targets;
use copier::Copier;
use std::ops::Range;
use std::sync::Mutex;

pub use buffers::waste;

/// What a root costs, in bytes that could be copied in that time.
const VISIT_COST: u64 = 32;
/// How many clean cards can be passed in the time of a visit.
const CARDS_PER_VISIT: u64 = 1024;

/// What a young collection did, in bytes.
#[derive(Clone, Copy, Default)]
pub struct Survival {
    /// What it copied, and the equivalent of its other work.
    pub effort: u64,
    /// The part of that for roots and clean cards.
    pub fixed_effort: u64,
    /// What it copied out of eden.
    pub first: u64,
    /// What it copied that had survived before.
    pub again: u64,
}

/// What the threads of one collection have in common.
struct Scavenge<'h> {
    /// Eden and both survivor spaces. Only old objects lie above.
    young: Range<u64>,
    /// An object that has survived this many collections is promoted.
    tenure_age: u32,
    targets: Targets<'h>,
    /// Without what is promoted meanwhile.
    regions: [Region; 2],
    /// For each region, the first card that no thread has taken.
    next_cards: Mutex<[u64; 2]>,
    found: Mutex<Findings>,
}

#[derive(Default)]
struct Findings {
    weak: Vec<Reference>,
    survival: Survival,
}

pub fn collect(
    young: Range<u64>,
    (survivors, old): (&mut Space, &mut OldSpace),
    tenure_age: u32,
    (roots, pending): (&[Root], &mut Vec<Object>),
    crew: &mut Crew,
) -> Survival {
    let (regions, old_before) = ([old.region(), Region::image()], old.space.used());
    let visits = roots.len() as u64 + regions.iter().map(Region::card_count).sum::<u64>() / CARDS_PER_VISIT;
    let scavenge = Scavenge {
        young,
        tenure_age,
        targets: Targets::new(survivors, old),
        regions,
        next_cards: Mutex::default(),
        found: Mutex::default(),
    };
    let mut leader = Leader { copier: Copier::new(&scavenge), scavenge: &scavenge, crew };
    roots.iter().for_each(|root| root.set(leader.copier.keep(root.get())));
    pending.iter_mut().for_each(|reference| *reference = leader.copier.keep(*reference));
    leader.revive(&[]);
    references::process(&mut leader, pending);
    let found = lock_briefly(&scavenge.found).survival;
    let copied = survivors.used() + old.space.used() - old_before;
    let fixed_effort = visits * VISIT_COST;
    Survival {
        effort: found.effort + copied + fixed_effort,
        fixed_effort,
        first: copied - found.again,
        ..found
    }
}

struct Leader<'s, 'h> {
    scavenge: &'s Scavenge<'h>,
    copier: Copier<'s, 'h>,
    crew: &'s mut Crew,
}

impl Tracer for Leader<'_, '_> {
    fn take_discovered(&mut self) -> Vec<Reference> {
        std::mem::take(&mut lock_briefly(&self.scavenge.found).weak)
    }

    fn settle(&mut self, referent: Slot) -> bool {
        self.copier.settle(referent)
    }

    fn revive(&mut self, referents: &[Slot]) {
        let scavenge = self.scavenge;
        referents.iter().for_each(|&slot| self.copier.push(slot));
        self.crew.trace(&mut self.copier, &|join| {
            let mut helper = Copier::new(scavenge);
            join(&mut helper);
            helper.report();
        });
        self.copier.report();
    }
}
