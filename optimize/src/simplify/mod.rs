//! The rewrites that never make code worse.
//!
//! A round walks the dominator tree once (`walk`), knowing at each node what the checks and branches above it
//! have established (`knowledge`), and then sweeps up (`tidy`).

mod arithmetic;
mod control;
mod knowledge;
mod objects;
mod range;
mod stamps;
mod tidy;
mod walk;

use crate::context::{Context, World};
use crate::edit::{Duplicator, compact, inline};
use ir::{Dominators, Graph, Op};
use std::sync::Arc;
pub(crate) use tidy::tidy;

/// A round only follows one that has changed the control flow, so few graphs need more than three.
const MAX_ROUNDS: usize = 8;
/// How deeply specialized calls may lead to further ones.
const MAX_SPECIALIZATIONS: usize = 32;

/// Folds, removes redundant checks and dead code, binds and specializes calls, and compacts the graph.
pub fn simplify(graph: &mut Graph, context: Context) {
    let world = World::new(context, None);
    run(graph, world);
    for _ in 0..MAX_SPECIALIZATIONS {
        let is_call = |&value: &ir::Value| matches!(graph.nodes[value].op, Op::Call(_));
        let specialize =
            |call| Some((call, Arc::new(context.program.specialize(graph, call, context.constants)?)));
        let specialized: Vec<_> = graph.nodes.keys().filter(is_call).filter_map(specialize).collect();
        if specialized.is_empty() {
            break;
        }
        inline(graph, &specialized);
        run(graph, world);
    }
}

/// All of [`simplify`] but specialization.
pub(crate) fn run(graph: &mut Graph, world: World) {
    in_rounds(graph, world, MAX_ROUNDS);
}

/// One round, for a graph that will be simplified again anyway. Returns whether another could find more.
pub(crate) fn once(graph: &mut Graph, world: World) -> bool {
    in_rounds(graph, world, 1)
}

fn in_rounds(graph: &mut Graph, world: World, rounds: usize) -> bool {
    let mut may_find_more = false;
    let mut dominators = Dominators::new(graph);
    tidy::with(graph, &dominators);
    for round in 1..=rounds {
        dominators.refresh(graph);
        let outcome = walk::run(graph, world, &dominators, None);
        let mut duplicator = Duplicator::default();
        for &(edge, block) in outcome.threadable.iter().filter(|_| round < MAX_ROUNDS) {
            duplicator.copy(graph, &[block], edge);
        }
        let has_threaded = duplicator.finish(graph);
        dominators.refresh(graph);
        may_find_more = tidy::with(graph, &dominators) || has_threaded || outcome.may_find_more;
        if !may_find_more {
            break;
        }
    }
    compact(graph);
    may_find_more
}

/// Removes the checks and tests that follow from how loops' variables move. A first walk finds those that only rise
/// or only fall, and a second one knows that from each loop's start.
pub(crate) fn use_induction(graph: &mut Graph, world: World) -> bool {
    let mut dominators = Dominators::new(graph);
    let first = walk::run(graph, world, &dominators, None);
    dominators.refresh(graph);
    walk::run(graph, world, &dominators, Some(&first));
    true
}
