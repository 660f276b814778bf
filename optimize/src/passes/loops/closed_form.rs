//! Skips a loop that only counts, by computing where its counters end.

use super::body::has_no_effect;
use super::prelude::Prelude;
use super::{Nest, decide, is_small};
use crate::edit::Duplicator;
use crate::passes::size::Size;
use ir::{BinaryOp, Block, Edge, Exit, Graph, Type};

const MAX_LOOP_SIZE: Size = 24;

pub(crate) fn run(graph: &mut Graph) -> bool {
    let nest = Nest::new(graph, |graph, found| {
        is_small(graph, found, MAX_LOOP_SIZE) && found.blocks.iter().all(|&block| has_no_effect(graph, block))
    });
    let mut duplicator = Duplicator::default();
    for (found, preheader) in nest.entered(graph) {
        let Some((last, onward)) = skip(&mut Prelude::new(graph, &nest, found, preheader), preheader) else {
            continue;
        };
        let header = graph.blocks.next_key();
        duplicator.copy(graph, &[found.header], (last, 0));
        decide(graph, (header, 1 - onward));
        // It is left for counters that wrap around.
        found.blocks.iter().for_each(|&block| graph.blocks[block].cold = true);
    }
    duplicator.finish(graph)
}

/// Enters the header with its last arguments. Returns the block that does so, and the header's edge into the loop.
fn skip(prelude: &mut Prelude, preheader: Block) -> Option<(Block, usize)> {
    let (header, entry) = (prelude.body.header, prelude.entry.clone());
    let test = prelude.exit_test(header).filter(|_| prelude.body.leaves_by_header(prelude.graph))?;
    let params = prelude.graph.blocks[header].params.clone();
    let progressions: Vec<_> =
        params.into_iter().map(|param| prelude.progression(param)).collect::<Option<_>>()?;
    let trips = prelude.trips(&test);
    let trips = prelude.combine(BinaryOp::Max, &trips, &0.into());
    let trips = prelude.value_of(&trips, Type::I64);
    let ends = progressions.into_iter().map(|progression| prelude.advance(progression, trips)).collect();
    prelude.graph.blocks[preheader].exit = Exit::Jump(Edge::passing(header, ends));
    Some((prelude.place(preheader, &entry), test.onward.1))
}
