//! How unlikely a run is to get to each method: the least number of halvings of the odds on a way there from a root.
//!
//! A branch and a choice among a virtual call's targets lengthen the way, and a loop shortens it. Most of a large
//! program is far away: its error handling, and the libraries that a library might use.

use super::summary::Summary;
use crate::context::World;
use ir::Helper;
use model::{MethodId, OrderedSet};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

/// Integers, so that the shortest ways do not depend on the order of the search.
const STEPS_PER_HALVING: f64 = 4.0;
/// In halvings: what a cold call adds, the most that any other does, and the most that loops take away.
const COLD: f64 = 8.0;
const RAREST: f64 = 10.0;
const BUSIEST: f64 = -3.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Distance(i16);

impl Distance {
    const ZERO: Distance = Distance(0);
    const INFINITE: Distance = Distance(i16::MAX);

    pub fn halvings(count: f64) -> Distance {
        Distance((count * STEPS_PER_HALVING).round() as i16)
    }

    /// Of a call that is made this often for each entry of its method.
    pub fn of_call(frequency: f64, is_cold: bool) -> Distance {
        Distance::halvings(if is_cold { COLD } else { (-frequency.log2()).clamp(BUSIEST, RAREST) })
    }

    /// On to one of so many targets.
    pub fn among(self, targets: usize) -> Distance {
        self.then(Distance::halvings((targets.max(1) as f64).log2()))
    }

    fn then(self, other: Distance) -> Distance {
        Distance(self.0.saturating_add(other.0))
    }
}

#[derive(Default)]
pub(super) struct Distances(FxHashMap<MethodId, Distance>);

impl Distances {
    /// The roots are the methods that only the runtime calls, but for class initializers, and those that `is_root`.
    pub fn new(
        all: &[(MethodId, Arc<Summary>)],
        world: World,
        is_root: impl Fn(MethodId) -> bool,
    ) -> Distances {
        let graph = CallGraph::new(all, world);
        let mut is_called = vec![false; graph.edges.len()];
        graph.edges.iter().flatten().for_each(|&(callee, _)| is_called[callee] = true);
        let locking = [Helper::MonitorEnter, Helper::MonitorExit].map(|it| world.program.helper(it));
        let starts = all.iter().enumerate().filter(|&(index, &(method, _))| {
            let initializes = matches!(&*world.classes.method(method).name, "<initialize>" | "<clinit>");
            is_root(method) || locking.contains(&method) || !(initializes || is_called[index])
        });
        let found = graph.shortest_ways(starts.map(|(index, _)| index));
        Distances(all.iter().map(|&(method, _)| method).zip(found).collect())
    }

    /// Zero for a method that was not surveyed.
    pub fn of(&self, method: MethodId) -> Distance {
        self.0.get(&method).copied().unwrap_or(Distance::ZERO)
    }
}

/// Its nodes are the methods, and then the selectors of the calls that have many receivers.
struct CallGraph {
    edges: Vec<Vec<(usize, Distance)>>,
}

impl CallGraph {
    fn new(all: &[(MethodId, Arc<Summary>)], world: World) -> CallGraph {
        let numbers: FxHashMap<_, _> = all.iter().map(|&(method, _)| method).zip(0..).collect();
        let wide = all.iter().flat_map(|(_, summary)| &summary.wide_calls);
        let selectors: OrderedSet<_> = wide.map(|&(selector, _)| selector).collect();
        let of_method = |(_, summary): &(MethodId, Arc<Summary>)| {
            let direct =
                summary.calls.iter().filter_map(|call| Some((*numbers.get(&call.callee)?, call.distance)));
            let wide = summary.wide_calls.iter().filter_map(|&(selector, distance)| {
                Some((all.len() + selectors.get_index_of(&selector)?, distance))
            });
            direct.chain(wide).collect()
        };
        let of_selector = |index: usize| {
            let selector = selectors[index];
            let receivers = world.instances_of(world.classes.method(selector).class).unwrap_or_default();
            let target = |&receiver| numbers.get(&world.program.dispatch(receiver, selector)?).copied();
            let targets: OrderedSet<usize> = receivers.iter().filter_map(target).collect();
            let distance = Distance::ZERO.among(targets.len());
            targets.into_iter().map(|target| (target, distance)).collect()
        };
        let edges =
            all.par_iter().map(of_method).chain((0..selectors.len()).into_par_iter().map(of_selector));
        CallGraph { edges: edges.collect() }
    }

    /// No way is shorter than zero, so the search ends although loops give edges of negative length.
    fn shortest_ways(&self, starts: impl Iterator<Item = usize>) -> Vec<Distance> {
        let mut found = vec![Distance::INFINITE; self.edges.len()];
        let mut pending: BinaryHeap<_> = starts.map(|node| Reverse((Distance::ZERO, node))).collect();
        pending.iter().for_each(|&Reverse((distance, node))| found[node] = distance);
        while let Some(Reverse((distance, node))) = pending.pop() {
            if distance > found[node] {
                continue;
            }
            for &(next, length) in &self.edges[node] {
                let onward = distance.then(length).max(Distance::ZERO);
                if onward < found[next] {
                    found[next] = onward;
                    pending.push(Reverse((onward, next)));
                }
            }
        }
        found
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cycle_through_a_loop_brings_its_methods_near() {
        let far = Distance::halvings(9.0);
        let in_loop = Distance::of_call(32.0, false);
        let edges =
            vec![vec![(1, far), (3, far)], vec![(2, in_loop)], vec![(1, Distance::ZERO)], vec![], vec![]];
        let found = CallGraph { edges }.shortest_ways([0].into_iter());
        assert_eq!(found, [Distance::ZERO, Distance::ZERO, Distance::ZERO, far, Distance::INFINITE]);
    }
}
