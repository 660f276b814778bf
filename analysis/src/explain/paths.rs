//! The shortest way from an entry point to each reachable method, counting an inlined call as a step.

use super::Step;
use crate::flows::Position;
use crate::insight::{ActionKind, Frames};
use crate::{Cause, Results};
use model::{MethodId, OrderedSet};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A first cause knows no inlined frames, and may lie in a graph that was prepared again since. This cost makes
/// it the last resort.
const FIRST_CAUSE_COST: usize = 1 << 20;

struct Arrival {
    distance: usize,
    /// In the caller. There are none for an entry point.
    frames: Frames,
    step: Step,
}

pub struct Paths<'a> {
    methods: OrderedSet<MethodId>,
    results: &'a Results,
    arrivals: FxHashMap<MethodId, Arrival>,
    /// Distances, and indices into `methods`: ties go to the method that the analysis reached first.
    queue: BinaryHeap<Reverse<(usize, usize)>>,
}

impl<'a> Paths<'a> {
    pub fn find(results: &'a Results) -> Paths<'a> {
        let methods = results.methods().iter().copied().collect();
        let mut paths = Paths { methods, results, arrivals: FxHashMap::default(), queue: BinaryHeap::new() };
        let mut first_caused = FxHashMap::<MethodId, Vec<(MethodId, Cause)>>::default();
        for (method, cause) in results.methods().iter().filter_map(|&it| Some((it, results.first_cause(it)?)))
        {
            match cause.source() {
                Some(source) => first_caused.entry(source).or_default().push((method, cause)),
                None => paths.offer(method, 0, &[], Step::EntryPoint(method)),
            }
        }
        let mut shared_lists = FxHashMap::default();
        while let Some(Reverse((distance, index))) = paths.queue.pop() {
            let method = paths.methods[index];
            if paths.distance(method) == distance {
                paths.follow_edges(method, &mut shared_lists);
                for (callee, cause) in first_caused.remove(&method).unwrap_or_default() {
                    paths.follow_first_cause(method, callee, cause);
                }
            }
        }
        paths
    }

    pub fn distance(&self, method: MethodId) -> usize {
        self.arrivals[&method].distance
    }

    pub fn last_step(&self, method: MethodId) -> Option<(&Step, Option<MethodId>)> {
        let Arrival { step, frames, .. } = self.arrivals.get(&method)?;
        Some((step, frames.last().map(|outermost| outermost.method)))
    }

    /// The steps up to the method in which the innermost frame lies.
    pub fn to_frames(&self, frames: &[Position]) -> Vec<Step> {
        let (mut steps, mut frames) = (Vec::new(), frames);
        while let Some(outermost) = frames.last() {
            let inlined =
                |pair: &[Position]| Step::Call { callee: pair[0].method, at: pair[1], is_inlined: true };
            steps.extend(frames.windows(2).map(inlined));
            let arrival = &self.arrivals[&outermost.method];
            steps.push(arrival.step.clone());
            frames = &arrival.frames;
        }
        steps.reverse();
        steps
    }

    pub fn to_method(&self, method: MethodId) -> Vec<Step> {
        self.to_frames(&[Position::somewhere_in(method)])
    }

    /// `shared_lists` has the least distance at which each saturated list of callees has been offered.
    fn follow_edges(&mut self, method: MethodId, shared_lists: &mut FxHashMap<*const (), usize>) {
        let (Some(insight), start) = (self.results.insight(), self.distance(method)) else { return };
        for site in insight.call_sites(method) {
            let (distance, at, is_saturated) = (start + site.frames.len(), site.frames[0], site.is_saturated);
            if is_saturated {
                let least = shared_lists.entry(site.callees.as_ptr().cast()).or_insert(usize::MAX);
                if *least <= distance {
                    continue;
                }
                *least = distance;
            }
            for callee in site.callees.iter() {
                let step = match callee.receiver {
                    Some(receiver) => Step::Dispatch { callee: callee.method, at, receiver, is_saturated },
                    None => Step::Call { callee: callee.method, at, is_inlined: false },
                };
                self.offer(callee.method, distance, &site.frames, step);
            }
        }
        for action in insight.actions(method) {
            let at = action.frames[0];
            let (callee, step) = match action.kind {
                ActionKind::Helper(helper, method) => (method, Step::Helper { method, helper, at }),
                ActionKind::Initialize(class, initializer) => (initializer, Step::Initialize { class, at }),
                _ => continue,
            };
            self.offer(callee, start + action.frames.len(), &action.frames, step);
        }
    }

    fn follow_first_cause(&mut self, source: MethodId, callee: MethodId, cause: Cause) {
        let at = Position::somewhere_in(source);
        let step = match cause {
            Cause::Root => Step::EntryPoint(callee),
            Cause::Call { position, .. } => Step::Call { callee, at: position, is_inlined: false },
            Cause::Dispatch { position, receiver, is_saturated, .. } => {
                Step::Dispatch { callee, at: position, receiver, is_saturated }
            }
            Cause::Helper { helper, .. } => Step::Helper { method: callee, helper, at },
            Cause::Initializer { class, .. } => Step::Initialize { class, at },
        };
        self.offer(callee, self.distance(source) + FIRST_CAUSE_COST, &[at], step);
    }

    fn offer(&mut self, method: MethodId, distance: usize, frames: &[Position], step: Step) {
        if self.arrivals.get(&method).is_none_or(|known| distance < known.distance)
            && let Some(index) = self.methods.get_index_of(&method)
        {
            self.arrivals.insert(method, Arrival { distance, frames: frames.into(), step });
            self.queue.push(Reverse((distance, index)));
        }
    }
}
