//! Moves before a loop what gives the same result in every iteration.

use super::{Body, Nest};
use crate::context::World;
use crate::edit::tried_node;
use crate::passes::effects::{Writes, can_speculate, tracked_place};
use ir::{Access, Graph, Op};

pub(crate) fn run(graph: &mut Graph, world: World) -> bool {
    let classes = world.classes;
    let nest = Nest::new(graph, |_, _| true);
    let mut has_moved = false;
    for (found, preheader) in nest.entered(graph) {
        let mut body = Body::new(graph, &nest.dominators, found);
        let writes = Writes::of_loop(graph, &found.blocks, world);
        for &block in &found.blocks {
            // At the header's start, a node runs as surely, and after the same effects, as in the preheader.
            let mut is_first = block == found.header;
            // A load or a length only needs to come before the checks that stay, on which it may rely.
            let mut is_unchecked = is_first;
            // What a large loop gains by hoisting arithmetic, it loses in registers.
            let speculates = found.is_innermost && !graph.blocks[block].cold;
            let tried = tried_node(&graph.blocks[block]);
            let mut values = std::mem::take(&mut graph.blocks[block].body);
            let hoisted = values.extract_if(.., |&mut value| {
                let node = &graph.nodes[value];
                let is_load = matches!(node.op, Op::Memory(_, Access::Load(_)));
                let is_repeatable = match node.op {
                    Op::Check(_) => {
                        // Frame states that still have values are those from which the code deoptimizes.
                        is_first
                            && tried != Some(value)
                            && node.state.is_none_or(|state| graph.states[state].values.is_empty())
                    }
                    _ if is_load => {
                        tracked_place(&node.op, classes).is_some_and(|it| !writes.may_change(it, classes))
                    }
                    _ => node.op.is_pure(),
                };
                let moves = body.has_invariant_args(node)
                    && ((is_unchecked && is_repeatable) || (speculates && can_speculate(node)));
                if moves {
                    body.varying.remove(&value);
                    has_moved |= !matches!(node.op, Op::Const(_));
                }
                is_first &= moves || is_load || node.op.is_pure();
                is_unchecked &= moves || node.op.is_pure() || matches!(node.op, Op::Memory(..));
                moves
            });
            let hoisted: Vec<_> = hoisted.collect();
            graph.blocks[preheader].body.extend(hoisted);
            graph.blocks[block].body = values;
        }
    }
    has_moved
}
