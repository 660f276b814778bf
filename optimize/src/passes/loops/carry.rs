//! Keeps in a variable what one iteration stores and the next one loads, as in `a[i] = a[i - 1] + x` or `this.sum += x`.
//! The store stays, but no iteration waits for it.

use super::prelude::Prelude;
use super::{Heat, Nest, has_hot_call, is_small};
use crate::context::World;
use crate::edit::{Aliases, Edit};
use crate::passes::effects::{Writes, tracked_place};
use crate::passes::loads::forward;
use crate::passes::size::Size;
use ir::{Access, Block, Graph, Loop, Node, Op, Type, Value};

const MAX_LOOP_SIZE: Size = 80;
/// For each loop, since each takes a register.
const MAX_CARRIED: usize = 3;

pub(crate) fn run(graph: &mut Graph, world: World) -> bool {
    let heat = Heat::of(graph, world);
    let nest = Nest::new(graph, |graph, found| {
        is_small(graph, found, MAX_LOOP_SIZE)
            && heat.expects(graph, found, 4.0)
            && !has_hot_call(graph, &found.blocks)
    });
    let (mut aliases, mut has_changed) = (Aliases::default(), false);
    for (found, preheader) in nest.entered(graph) {
        let mut prelude = Prelude::new(graph, &nest, found, preheader);
        let Some(back_edge) = prelude.body.only_back_edge() else { continue };
        let pairs: Vec<_> = (first_loads(prelude.graph, found.header, world).into_iter())
            .filter_map(|load| Some((load, stored_for(&mut prelude, found, load, world)?)))
            .take(MAX_CARRIED)
            .collect();
        prelude.append_to(preheader);
        for (load, (place, stored)) in pairs {
            let Node { op: Op::Memory(target, _), ty, .. } = graph.nodes[load] else { continue };
            let first = graph.nodes.push(Node { args: place.into(), ..graph.nodes[load].clone() });
            graph.blocks[preheader].body.push(first);
            graph.edge_mut((preheader, 0)).args.push(first);
            graph.edge_mut(back_edge).args.push(stored);
            let carried = graph.new_param(found.header, ty);
            forward(graph, &mut aliases, load, carried, target.kind(world.classes));
            has_changed = true;
        }
    }
    aliases.apply(graph, nest.dominators.reverse_postorder());
    has_changed
}

/// The loads of numbers that could as well be the first thing in the header.
fn first_loads(graph: &Graph, header: Block, world: World) -> Vec<Value> {
    let (mut writes, mut loads) = (Writes::default(), Vec::new());
    for &value in &graph.blocks[header].body {
        let node = &graph.nodes[value];
        if !(node.op.is_pure() || matches!(node.op, Op::Memory(..))) {
            break;
        }
        let is_unwritten =
            tracked_place(&node.op, world.classes).is_some_and(|it| !writes.may_change(it, world.classes));
        loads.extend((is_unwritten && node.ty.is_some_and(|ty| ty != Type::Ref)).then_some(value));
        writes.add(&node.op, world.classes);
    }
    loads
}

/// If an iteration's last write to such a place is where the next one loads: the load's first arguments, and the value.
fn stored_for(prelude: &mut Prelude, found: &Loop, load: Value, world: World) -> Option<(Vec<Value>, Value)> {
    let graph = &*prelude.graph;
    let Node { op: Op::Memory(place, _), args: loaded, .. } = graph.nodes[load].clone() else { return None };
    let may_write = |&(_, value): &(Block, Value)| {
        let mut writes = Writes::default();
        writes.add(&graph.nodes[value].op, world.classes);
        writes.may_change(place, world.classes)
    };
    let nodes = found
        .blocks
        .iter()
        .flat_map(|&block| graph.blocks[block].body.iter().map(move |&value| (block, value)));
    let (block, store) = nodes.rev().find(may_write)?;
    let Node { op: Op::Memory(written, Access::Store(ir::Order::Plain)), args: stored, .. } =
        graph.nodes[store].clone()
    else {
        return None;
    };
    if written != place
        || !prelude.body.always.contains(&block)
        || (!loaded.is_empty() && loaded[0] != stored[0])
    {
        return None;
    }
    let mut first: Vec<_> =
        loaded.iter().take(1).map(|&holder| prelude.fixed(holder)).collect::<Option<_>>()?;
    if let Some(&index) = loaded.get(1) {
        let [(base, ahead), (other, behind)] = [index, stored[1]].map(|index| prelude.split_offset(index));
        let progression = prelude.progression(index).filter(|_| base == other)?;
        first.push((prelude.integer(progression.step)? == behind - ahead).then_some(progression.first)?);
    }
    Some((first, stored[stored.len() - 1]))
}
