//! Places safepoints, so that no thread keeps a collection waiting for long.
//!
//! An allocation counts as one, since the thread's buffer runs out. A call does not: methods have none of their
//! own unless they loop or call themselves.

use super::has_op;
use super::inlining::has_loop;
use super::loops::strips;
use crate::context::World;
use crate::edit::position;
use cranelift_entity::EntitySet;
use ir::{Block, Dominators, FrameState, Graph, Loop, Loops, Node, Op};
use model::Hints;

pub(crate) fn run(graph: &mut Graph, world: World) {
    if world.classes.method(graph.method).hints.contains(Hints::UNCHECKED) {
        return;
    }
    let exempt = if has_loop(graph) { strips::run(graph, world) } else { Vec::new() };
    let dominators = Dominators::new(graph);
    let loops = Loops::new(&dominators);
    let mut needy = Vec::new();
    for (_, found) in loops.iter() {
        if !exempt.contains(&found.header) {
            needy.extend(unguarded_back_edges(graph, &dominators, found));
        }
    }
    for &block in dominators.reverse_postorder() {
        let is_irreducible = |&&from: &&Block| {
            dominators.position(from) >= dominators.position(block) && !dominators.dominates(block, from)
        };
        needy.extend(dominators.predecessors(block).iter().filter(is_irreducible));
    }
    needy.extend(start_of_recursion(graph, &dominators));

    let mut polled = EntitySet::new();
    for block in needy.into_iter().filter(|&block| polled.insert(block)) {
        let around = loops.innermost(block).into_iter().flat_map(|found| &loops[found].blocks);
        let mut nearby = [&block].into_iter().chain(around).flat_map(|&block| &graph.blocks[block].body);
        let state = nearby.find_map(|&value| graph.nodes[value].traced_state());
        // Where the trace of a thread that has stopped here says that it is.
        let state = state.map(|state| position(graph, state, &mut Default::default()));
        let state = state.or_else(|| Some(graph.states.push(FrameState::somewhere_in(graph.method))));
        let poll = graph.nodes.push(Node { state, ..Node::new(Op::Poll, &[], None) });
        graph.blocks[block].body.insert(0, poll);
    }
}

/// The block that all the method's calls of itself come after. Calls that end the recursion need no poll.
fn start_of_recursion(graph: &Graph, dominators: &Dominators) -> Option<Block> {
    let blocks = dominators.reverse_postorder().iter().copied();
    let recursive = blocks.filter(|&block| has_op(graph, block, |op| *op == Op::Call(graph.method)));
    recursive.reduce(|a, b| dominators.common_dominator(a, b))
}

/// The sources of the back edges that an iteration can reach without a safepoint.
fn unguarded_back_edges(graph: &Graph, dominators: &Dominators, found: &Loop) -> Vec<Block> {
    let is_safepoint =
        |op: &Op| matches!(op, Op::Poll | Op::New(_) | Op::NewArray(_) | Op::NewArrayLike | Op::Clone);
    let mut guarded = EntitySet::new();
    for &block in &found.blocks {
        let is_forward = |&&from: &&Block| dominators.position(from) < dominators.position(block);
        let mut entries = dominators
            .predecessors(block)
            .iter()
            .filter(|from| is_forward(from) || !dominators.dominates(block, **from));
        if has_op(graph, block, is_safepoint)
            || (block != found.header && entries.all(|&it| guarded.contains(it)))
        {
            guarded.insert(block);
        }
    }
    let latches = dominators.predecessors(found.header).iter().copied();
    let latches: Vec<_> =
        latches.filter(|&from| dominators.dominates(found.header, from) && !guarded.contains(from)).collect();
    // One poll in the header is smaller than one for each of several back edges.
    if latches.len() > 1 { vec![found.header] } else { latches }
}
