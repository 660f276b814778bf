//! The summaries of all methods, and what follows from them about the whole program.

use super::distance::{Distance, Distances};
use super::heat::Heat;
use super::summary::Summary;
use crate::context::{Facts, World};
use crate::edit::prune_states;
use crate::guidance::{self, ClassNames, Guidance};
use crate::optimizer::Activity;
use crate::passes::cold;
use crate::passes::effects::Effects;
use crate::passes::size::Size;
use crate::simplify;
use dashmap::DashMap;
use model::MethodId;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::sync::Arc;

/// Up to these sizes, in instructions, an application counts as small and as medium.
const SMALL: Size = 20_000;
const MEDIUM: Size = 100_000;

/// For each scale, in halvings of the odds: below the first distance a method is likely to run, and from the second on it
/// is remote.
const NEAR: [f64; 3] = [10.0, 8.0, 6.0];
const FAR: [f64; 3] = [15.0, 14.0, 12.0];

/// Whether a method's speed is expected to matter.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outlook {
    Likely,
    Possible,
    Remote,
}

/// The smaller an application, the less it costs to inline as if all of it were hot.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Scale {
    Small,
    Medium,
    #[default]
    Large,
}

pub(crate) struct Summaries<'a> {
    pub(super) world: World<'a>,
    facts: &'a dyn Facts,
    guidance: Guidance<'a>,
    known: DashMap<MethodId, Option<Arc<Summary>>, FxBuildHasher>,
    /// Each method's place in the profile, if the code is to record one.
    numbers: FxHashMap<MethodId, usize>,
    pub names: ClassNames,
    pub(super) heat: Heat,
    distances: Distances,
    pub(super) scale: Scale,
    pub effects: Effects,
}

impl<'a> Summaries<'a> {
    pub fn new(world: World<'a>, facts: &'a dyn Facts, guidance: Guidance<'a>) -> Summaries<'a> {
        let numbers = facts.methods().iter().copied().zip(0..).take_while(|_| guidance.instruments).collect();
        let has_profile = guidance.recorded.or(guidance.typical).is_some();
        let names = if has_profile { ClassNames::new(world) } else { ClassNames::default() };
        let (known, heat, distances, scale, effects) = Default::default();
        Summaries { world, facts, guidance, known, numbers, names, heat, distances, scale, effects }
    }

    pub fn activity(&self, method: MethodId) -> Activity {
        match self.guidance.recorded {
            Some(_) => self.get(method).map_or(Activity::Ordinary, |it| it.activity()),
            None => Activity::Ordinary,
        }
    }

    /// Summarizes every method, in parallel.
    pub fn survey(&mut self) {
        let classes = self.world.classes;
        let all: Vec<_> =
            self.facts.methods().par_iter().filter_map(|&it| Some((it, self.get(it)?))).collect();
        let is_own = |method| !classes.class(classes.method(method).class).is_jdk();
        let own = all.iter().filter(|(method, _)| is_own(*method));
        self.scale = match own.fold(0, |sum: Size, (_, summary)| sum.saturating_add(summary.size)) {
            _ if self.guidance.instruments => Scale::Large,
            size if size <= SMALL || self.guidance.is_lavish => Scale::Small,
            size if size <= MEDIUM => Scale::Medium,
            _ => Scale::Large,
        };
        let writes = all.iter().filter_map(|(method, summary)| Some((*method, summary.writes.as_deref()?)));
        let is_root = |method| self.scale < Scale::Large && is_own(method);
        (self.distances, (self.heat, self.effects)) = rayon::join(
            || Distances::new(&all, self.world, is_root),
            || rayon::join(|| Heat::new(&all, classes), || Effects::new(&Vec::from_iter(writes))),
        );
    }

    pub(super) fn outlook(&self, method: MethodId) -> Outlook {
        let is_within =
            |limits: [f64; 3]| self.distances.of(method) < Distance::halvings(limits[self.scale as usize]);
        match () {
            () if !is_within(FAR) => Outlook::Remote,
            () if is_within(NEAR) || self.heat.is_hot(method) => Outlook::Likely,
            () => Outlook::Possible,
        }
    }

    /// `None` if the method is never called.
    pub fn get(&self, method: MethodId) -> Option<Arc<Summary>> {
        if let Some(known) = self.known.get(&method) {
            return known.clone();
        }
        let classes = self.world.classes;
        let summary = self.facts.graph(method).map(|graph| {
            let mut graph = Arc::unwrap_or_clone(graph);
            prune_states(&mut graph);
            simplify::run(&mut graph, self.world);
            cold::run(&mut graph);
            if let Some(&number) =
                self.numbers.get(&method).filter(|_| !guidance::is_uncounted(method, classes))
            {
                graph = guidance::instrument(graph, number, classes);
            }
            let observation = self.guidance.observe(&graph, classes);
            Arc::new(Summary::new(graph, self.world, observation))
        });
        self.known.insert(method, summary.clone());
        summary
    }
}
