//! Moves a loop's test from its top to its bottom, behind a copy that guards the first iteration. That saves a jump
//! in each iteration, and puts the body's invariant checks where they can be hoisted.

use super::{Nest, insert_block};
use crate::edit::Duplicator;
use crate::passes::size::{self, Size};
use ir::{Exit, Graph};

const MAX_HEADER_SIZE: Size = 10;

pub(crate) fn run(graph: &mut Graph) -> bool {
    let nest = Nest::new(graph, |_, _| true);
    let mut rotations = Vec::new();
    for (found, preheader) in nest.entered(graph) {
        let header = found.header;
        let is_inside = |block| nest.loops.innermost(header).is_some_and(|id| nest.loops.contains(id, block));
        // The edge on which a block that can leave the loop stays in it.
        let staying = |block| match &graph.blocks[block].exit {
            Exit::Branch { edges: [first, second], .. }
                if is_inside(first.target) != is_inside(second.target) =>
            {
                Some((block, usize::from(is_inside(second.target))))
            }
            _ => None,
        };
        let mut latches = nest.dominators.predecessors(header).iter().filter(|&&from| from != preheader);
        if let Some(edge) = staying(header)
            && !latches.any(|&latch| staying(latch).is_some())
            && size::of_block(graph, header) <= MAX_HEADER_SIZE
        {
            rotations.push((preheader, edge));
        }
    }
    let mut duplicator = Duplicator::default();
    for (preheader, edge) in rotations {
        // The loop's new header must be no other loop's.
        insert_block(graph, &[edge]);
        duplicator.copy(graph, &[edge.0], (preheader, 0));
    }
    duplicator.finish(graph)
}
