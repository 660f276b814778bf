//! Puts before a tiny loop one that does several iterations for each test. The loop itself does those that are left.

use super::body::has_no_effect;
use super::prelude::Prelude;
use super::progression::Test;
use super::{Heat, Nest, copy_iteration, decide, hot_ops, is_small, retarget, size_of};
use crate::context::World;
use crate::edit::{Duplicator, Edit};
use crate::passes::size::Size;
use ir::{Access, BinaryOp, Block, Chance, Condition, Edge, Exit, Graph, Loop, Node, Op, Order, Type, Value};

const MAX_UNROLLED_SIZE: Size = 48;
const MAX_COPIES: Size = 4;
const MIN_TRIPS: f64 = 12.0;
const MAX_STEP: u64 = 1 << 16;

pub(crate) fn run(graph: &mut Graph, world: World) -> bool {
    let heat = Heat::of(graph, world);
    let is_simple = |op: &Op| {
        op.is_pure() || matches!(op, Op::Memory(_, Access::Load(Order::Plain) | Access::Store(Order::Plain)))
    };
    let nest = Nest::new(graph, |graph, found| {
        is_small(graph, found, MAX_UNROLLED_SIZE / 2)
            && heat.expects(graph, found, MIN_TRIPS)
            && has_no_effect(graph, found.header)
            && !is_slow_anyway(graph, found)
            && found.blocks.iter().all(|&block| !graph.blocks[block].cold)
            && hot_ops(graph, &found.blocks).all(is_simple)
    });
    let mut duplicator = Duplicator::default();
    for (found, preheader) in nest.entered(graph) {
        let copies = (1 << (MAX_UNROLLED_SIZE / size_of(graph, found).max(1)).ilog2()).min(MAX_COPIES);
        let mut prelude = Prelude::new(graph, &nest, found, preheader);
        if let Some((test, limit)) = nearer_limit(&mut prelude, copies) {
            prelude.append_to(preheader);
            unroll(&mut duplicator, graph, found, preheader, copies, Test { limit, ..test });
        }
    }
    duplicator.finish(graph)
}

/// A division, or waiting for the last iteration's floating-point result, hides the time of the loop's test.
fn is_slow_anyway(graph: &Graph, found: &Loop) -> bool {
    let is_float = |&param: &Value| matches!(graph.nodes[param].ty, Some(Type::F32 | Type::F64));
    graph.blocks[found.header].params.iter().any(is_float)
        || hot_ops(graph, &found.blocks).any(|op| matches!(op, Op::Binary(BinaryOp::Div | BinaryOp::Rem)))
}

/// The header's test, and a limit before which the counter passes that test so many more times.
fn nearer_limit(prelude: &mut Prelude, copies: Size) -> Option<(Test, Value)> {
    let test = prelude.exit_test(prelude.body.header).filter(Test::is_signed_order)?;
    let step = prelude.integer(test.progression.step).filter(|step| step.unsigned_abs() < MAX_STEP)?;
    let margin = step * i64::from(copies - 1) - test.sign() * i64::from(test.condition == Condition::Le);
    let (least, most) = match prelude.type_of(test.limit) {
        Type::I32 => (i32::MIN.into(), i32::MAX.into()),
        _ => (i64::MIN, i64::MAX),
    };
    let (clamp, end) = if test.rises { (BinaryOp::Max, least) } else { (BinaryOp::Min, most) };
    let limit = prelude.with_number(clamp, test.limit, end + margin);
    Some((test, prelude.with_number(BinaryOp::Sub, limit, margin)))
}

fn unroll(
    duplicator: &mut Duplicator,
    graph: &mut Graph,
    found: &Loop,
    preheader: Block,
    copies: Size,
    test: Test,
) {
    let (header, onward) = test.onward;
    let first = copy_iteration(duplicator, graph, found, (preheader, 0), header);
    let mut next = first[0];
    for _ in 1..copies {
        let copy = copy_iteration(duplicator, graph, found, (preheader, 0), next);
        decide(graph, (copy[0], onward));
        next = copy[0];
    }
    retarget(graph, &first, header, next);
    graph.edge_mut((preheader, 0)).target = first[0];

    let operands = test.ordered(test.counter, test.limit);
    let condition = graph.nodes.push(Node::new(Op::Compare(Condition::Lt), &operands, Some(Type::I32)));
    let rest = Edge {
        chance: graph.edge((header, 1 - onward)).chance,
        ..Edge::new(header, &graph.blocks[header].params)
    };
    let edges = [graph.edge((first[0], onward)).clone(), rest];
    graph.blocks[first[0]].body.push(condition);
    graph.blocks[first[0]].exit = Exit::Branch { condition, edges };
    mark_as_remainder(graph, &test);
}

/// Tells later passes that the loop makes few iterations.
pub(super) fn mark_as_remainder(graph: &mut Graph, test: &Test) {
    let (block, onward) = test.onward;
    graph.edge_mut((block, onward)).chance = Chance::new(0.7);
    graph.edge_mut((block, 1 - onward)).chance = Chance::new(0.3);
}
