//! Copies iterations out of a loop: the first, if it differs from the rest, or all, if they are few.

use super::prelude::Prelude;
use super::{Heat, Nest, copy_iteration, has_hot_call, is_small, size_of};
use crate::context::World;
use crate::edit::{Duplicator, Edit};
use crate::passes::has_op;
use crate::passes::size::Size;
use ir::{Graph, Loop, Op};

const MAX_PEELED_SIZE: Size = 80;
const MAX_TRIPS: i64 = 16;
const MAX_UNROLLED_SIZE: Size = 160;

pub(crate) fn first_iteration(graph: &mut Graph, world: World) -> bool {
    peel(graph, world, |prelude, found| {
        let (graph, body) = (&*prelude.graph, &prelude.body);
        let initializes =
            body.always.iter().any(|&it| has_op(graph, it, |op| matches!(op, Op::Initialize(_))));
        // As a flag that is set in the first iteration alone.
        let settles = graph.blocks[body.header].params.iter().enumerate().any(|(index, &param)| {
            let mut nexts = body.next_values(graph, index).map(|next| graph.constant(next?));
            let first = nexts.next().flatten();
            first.is_some()
                && nexts.all(|next| next == first)
                && found.blocks.iter().any(|&block| graph.blocks[block].exit.operand() == Some(param))
        });
        ((initializes || settles) && !has_hot_call(graph, &found.blocks)).then_some(1)
    })
}

/// The indices of arrays then become constants, so that small arrays can be replaced by variables.
pub(crate) fn all_iterations(graph: &mut Graph, world: World) -> bool {
    peel(graph, world, |prelude, found| {
        let trips = prelude.constant_trips().filter(|trips| (0..=MAX_TRIPS).contains(trips))?;
        let fits = size_of(prelude.graph, found) * trips as Size <= MAX_UNROLLED_SIZE;
        // In one more copy `simplify` finds that the test fails, and so that the loop is never reached.
        (fits && !has_hot_call(prelude.graph, &found.blocks)).then_some(trips + 1)
    })
}

fn peel(graph: &mut Graph, world: World, count: impl Fn(&mut Prelude, &Loop) -> Option<i64>) -> bool {
    let heat = Heat::of(graph, world);
    let nest = Nest::new(graph, |graph, found| {
        is_small(graph, found, MAX_PEELED_SIZE) && heat.expects(graph, found, 1.5)
    });
    let mut duplicator = Duplicator::default();
    for (found, preheader) in nest.entered(graph) {
        for _ in 0..count(&mut Prelude::new(graph, &nest, found, preheader), found).unwrap_or(0) {
            let next = graph.edge((preheader, 0)).target;
            copy_iteration(&mut duplicator, graph, found, (preheader, 0), next);
        }
    }
    duplicator.finish(graph)
}
