//! Places safepoints, so that no thread keeps a collection waiting for long.
//!
//! An allocation counts as one, since the thread's buffer runs out. A call does not: methods have none of their
//! own unless they loop or call themselves.

use crate::context::World;
use crate::edit::Edit;
use cranelift_entity::EntitySet;
use ir::{BinaryOp, Block, Condition, Constant, Dominators, Exit, Graph, Loop, Loops, Node, Op, Type, Value};
use model::Hints;

pub(crate) fn run(graph: &mut Graph, world: World) {
    if world.classes.method(graph.method).hints.contains(Hints::UNCHECKED) {
        return;
    }
    let dominators = Dominators::new(graph);
    let loops = Loops::new(&dominators);
    let mut needy = Vec::new();
    for (id, found) in loops.iter() {
        let is_inside = |block| loops.contains(id, block);
        if !(is_brief(graph, found) && is_counted(graph, &dominators, found, is_inside)) {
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
        let poll = graph.nodes.push(Node::new(Op::Poll, &[], None));
        graph.blocks[block].body.insert(0, poll);
    }
}

fn has_op(graph: &Graph, block: Block, test: impl Fn(&Op) -> bool) -> bool {
    graph.blocks[block].body.iter().any(|&value| test(&graph.nodes[value].op))
}

/// The block that all the method's calls of itself come after. Calls that end the recursion need no poll.
fn start_of_recursion(graph: &Graph, dominators: &Dominators) -> Option<Block> {
    let blocks = dominators.reverse_postorder().iter().copied();
    let recursive = blocks.filter(|&block| has_op(graph, block, |op| *op == Op::Call(graph.method)));
    recursive.reduce(|a, b| dominators.common_dominator(a, b))
}

/// Whether one iteration takes a bounded time. A nest of counted loops, or one around a call, could run for hours.
fn is_brief(graph: &Graph, found: &Loop) -> bool {
    let is_long = |op: &Op| matches!(op, Op::Call(_) | Op::CallVirtual { .. } | Op::ArrayCopy);
    found.is_innermost
        && found.blocks.iter().all(|&block| graph.blocks[block].cold || !has_op(graph, block, is_long))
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

/// Whether each iteration steps an `int` towards a fixed limit, and tests it.
fn is_counted(
    graph: &Graph,
    dominators: &Dominators,
    found: &Loop,
    is_inside: impl Fn(Block) -> bool,
) -> bool {
    let back_edges = dominators.incoming(found.header).filter(|&(from, _)| is_inside(from));
    let Some(latch) =
        back_edges.clone().map(|(from, _)| from).reduce(|a, b| dominators.common_dominator(a, b))
    else {
        return false;
    };
    let mut varying = EntitySet::<Value>::new();
    for data in found.blocks.iter().map(|&block| &graph.blocks[block]) {
        varying
            .extend(data.params.iter().chain(&data.body).copied().filter(|&it| graph.constant(it).is_none()));
    }
    // The parameter that a value is a fixed distance from, with the sign of that distance if it is a constant.
    let base = |value: Value| match &graph.nodes[value] {
        Node { op: Op::Binary(BinaryOp::Add), args, .. } => {
            let (x, y) = if varying.contains(args[0]) { (args[0], args[1]) } else { (args[1], args[0]) };
            if varying.contains(y) { (value, None) } else { (x, Some(y)) }
        }
        _ => (value, None),
    };
    // `Some(true)` for a counter that rises, `Some(false)` for one that falls.
    let rises = |value: Value| {
        let counter = base(value).0;
        let index = graph.blocks[found.header].params.iter().position(|&param| param == counter)?;
        let mut steps = back_edges.clone().map(|edge| {
            let (from, step) = base(crate::edit::argument(graph, edge, index)?);
            match graph.constant(step.filter(|_| from == counter)?)? {
                Constant::Int(step) if step != 0 => Some(step > 0),
                _ => None,
            }
        });
        let first = steps.next()??;
        steps.all(|step| step == Some(first)).then_some(first)
    };
    let is_bounded = |low: Value, high: Value| {
        graph.nodes[low].ty == Some(Type::I32)
            && ((rises(low) == Some(true) && !varying.contains(high))
                || (rises(high) == Some(false) && !varying.contains(low)))
    };
    let mut always =
        std::iter::successors(Some(latch), |&block| dominators.idom(block).filter(|&it| is_inside(it)));
    always.any(|block| {
        // An index that moves leaves the bounds of any array in the end.
        let mut nodes = graph.blocks[block].body.iter().map(|&value| &graph.nodes[value]);
        let has_handler = matches!(graph.blocks[block].exit, Exit::Try { .. });
        if !has_handler
            && nodes.any(|node| node.op == Op::Check(ir::Check::Bounds) && rises(node.args[0]).is_some())
        {
            return true;
        }
        let Exit::Branch { condition, .. } = graph.blocks[block].exit else { return false };
        let Node { op: Op::Compare(Condition::Lt | Condition::Le), args, .. } = &graph.nodes[condition]
        else {
            return false;
        };
        match [0, 1].map(|index| is_inside(graph.edge((block, index)).target)) {
            [true, false] => is_bounded(args[0], args[1]),
            [false, true] => is_bounded(args[1], args[0]),
            _ => false,
        }
    })
}
