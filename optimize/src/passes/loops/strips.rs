//! Lets a counted loop do without a poll in each iteration, by running it in strips with one between them.

use super::prelude::Prelude;
use super::progression::Test;
use super::{Heat, Nest, hot_ops, index_of};
use crate::context::World;
use crate::edit::{EdgeId, Edit, tried_node};
use ir::{BinaryOp, Block, Condition, Edge, Exit, Graph, Loop, Node, Op, Type};

/// In iterations.
const STRIP: i64 = 1 << 14;
/// A loop that a profile has found shorter is not worth the work of starting a strip.
const MIN_TRIPS: f64 = 16.0;

/// Returns the headers of the loops that need no poll. The loop around a strip is like any other.
pub(crate) fn run(graph: &mut Graph, world: World) -> Vec<Block> {
    let heat = Heat::of(graph, world);
    let nest = Nest::of(graph, |_, _| false);
    let (mut exempt, mut mined) = (Vec::new(), Vec::new());
    for (_, found) in nest.loops.iter() {
        let is_entry = |&(from, _): &EdgeId| !nest.dominators.dominates(found.header, from);
        let entries: Vec<_> = nest.dominators.incoming(found.header).filter(is_entry).collect();
        if !is_brief(graph, found)
            || entries.iter().any(|&(from, index)| graph.blocks[from].exit.is_exceptional(index))
        {
            continue;
        }
        let is_hot = !graph.blocks[found.header].cold && heat.expects(graph, found, MIN_TRIPS);
        let prelude = &mut Prelude::on_edge(graph, &nest, found, entries[0]);
        if entries.len() == 1
            && prelude.constant_trips().is_some_and(|it| it <= STRIP)
            && !prelude.has_guards()
        {
            exempt.push(found.header);
        } else if is_hot && latch_test(prelude).is_some() {
            mined.push(found.header);
        } else if walks_array(prelude) {
            exempt.push(found.header);
        }
    }
    if !mined.is_empty() {
        let nest = Nest::new(graph, |_, found| mined.contains(&found.header));
        for (found, preheader) in nest.entered(graph) {
            exempt.extend(mine(graph, &nest, found, preheader));
        }
    }
    exempt
}

/// Whether one iteration takes a bounded time, and is no safepoint already.
fn is_brief(graph: &Graph, found: &Loop) -> bool {
    let is_long =
        |op: &Op| matches!(op, Op::Call(_) | Op::CallVirtual { .. } | Op::ArrayCopy | Op::Vector(_));
    let allocates = |op: &Op| matches!(op, Op::New(_) | Op::NewArray(_));
    found.is_innermost
        && !hot_ops(graph, &found.blocks).any(is_long)
        && !hot_ops(graph, &found.blocks[..1]).any(allocates)
}

/// Such a loop ends within the length of an array, and so delays a collection about as much as copying the array would.
fn walks_array(prelude: &mut Prelude) -> bool {
    let mut indices = Vec::new();
    for data in prelude.body.always.iter().map(|&block| &prelude.graph.blocks[block]) {
        let values = data.body.iter().filter(|&&value| tried_node(data) != Some(value));
        indices.extend(values.filter_map(|&value| index_of(&prelude.graph.nodes[value])));
    }
    indices.into_iter().any(|index| {
        prelude.progression(index).and_then(|it| prelude.integer(it.step)).is_some_and(|step| step != 0)
    })
}

fn latch_test(prelude: &mut Prelude) -> Option<Test> {
    prelude
        .exit_test(prelude.body.only_back_edge()?.0)
        .filter(|test| test.is_signed_order() && prelude.body.only_back_edge() == Some(test.onward))
}

/// The loop's test gets a nearer limit. Where that fails, the real test decides whether another strip follows.
fn mine(graph: &mut Graph, nest: &Nest, found: &Loop, preheader: Block) -> Option<Block> {
    let outer = graph.new_block(Exit::Unreachable, false);
    let types: Vec<_> =
        graph.blocks[found.header].params.iter().map(|&param| graph.nodes[param].ty).collect();
    let params = types.into_iter().map(|ty| graph.new_param(outer, ty)).collect();
    graph.blocks[outer].exit = Exit::Jump(Edge::passing(found.header, params));
    let mut prelude = Prelude::new(graph, nest, found, outer);
    let test = latch_test(&mut prelude)?;

    // The counter gets there in time even if it wraps around, and any limit short of the real one is correct.
    let strip = prelude.constant(STRIP);
    let mut end = prelude.advance(test.progression, strip);
    let [nearer, farther] = test.ordered(BinaryOp::Min, BinaryOp::Max);
    if test.condition == Condition::Le {
        let most = if prelude.type_of(end) == Type::I32 { i32::MAX.into() } else { i64::MAX };
        end = prelude.with_number(farther, end, if test.rises { -most } else { most - 1 });
        end = prelude.with_number(BinaryOp::Sub, end, test.sign());
    }
    let limit = prelude.binary(nearer, end, test.limit);
    prelude.append_to(outer);

    let (latch, _) = test.onward;
    let (again, real_exit) = (graph.edge(test.onward).clone(), graph.blocks[latch].exit.clone());
    let between = graph.new_block(Exit::Jump(Edge::new(outer, &again.args)), true);
    let ended = graph.new_block(real_exit, false);
    *graph.edge_mut((ended, test.onward.1)) = Edge::new(between, &[]);
    graph.edge_mut((ended, 1 - test.onward.1)).chance = Default::default();
    graph.edge_mut((preheader, 0)).target = outer;
    let condition = graph.nodes.push(Node::new(
        Op::Compare(test.condition),
        &test.ordered(test.counter, limit),
        Some(Type::I32),
    ));
    graph.blocks[latch].body.push(condition);
    graph.blocks[latch].exit = Exit::Branch { condition, edges: [again, Edge::new(ended, &[])] };
    Some(found.header)
}
