//! Keeps the moves that an edge needs out of the way of hot code. It adds empty blocks, so no `tidy` may follow it.

use super::{Nest, insert_block};
use crate::edit::{EdgeId, Edit};
use ir::{Chance, Edge, Exit, Graph, Loop};

const LEAVES_EARLY: f64 = 0.1;

pub(crate) fn run(graph: &mut Graph) {
    let nest = Nest::of(graph, |_, _| false);
    for (_, found) in nest.loops.iter() {
        if graph.blocks[found.header].cold {
            share_entry(graph, &nest, found);
        } else if found.is_innermost {
            set_exits_aside(graph, &nest, found);
        }
    }
}

/// Each guard of a versioned loop would otherwise set the cold copy's variables, even if it holds.
fn share_entry(graph: &mut Graph, nest: &Nest, found: &Loop) {
    let is_guard = |&(from, index): &EdgeId| {
        let data = &graph.blocks[from];
        !data.cold
            && matches!(data.exit, Exit::Branch { .. })
            && data.exit.edges()[index].target == found.header
    };
    let mut guards: Vec<_> = nest.dominators.incoming(found.header).filter(is_guard).collect();
    let Some(Edge { target, args, .. }) = guards.first().map(|&first| graph.edge(first).clone()) else {
        return;
    };
    guards.retain(|&guard| graph.edge(guard).args == args);
    let shared = graph.new_block(Exit::Jump(Edge::passing(target, args)), true);
    guards.into_iter().for_each(|guard| graph.edge_mut(guard).redirect(Edge::new(shared, &[])));
}

/// Cranelift puts an edge's moves right behind its branch, where each iteration would have to jump over them.
fn set_exits_aside(graph: &mut Graph, nest: &Nest, found: &Loop) {
    let is_inside = |edge: &Edge| {
        nest.dominators.is_reachable(edge.target)
            && nest.loops.innermost(edge.target) == nest.loops.innermost(found.header)
    };
    for &block in &found.blocks {
        let Exit::Branch { edges, .. } = &graph.blocks[block].exit else { continue };
        let out = usize::from(is_inside(&edges[0]));
        let (exit, onward) = (&edges[out], &edges[1 - out]);
        if is_inside(exit)
            || onward.target == found.header
            || graph.blocks[exit.target].cold
            || graph.blocks[block].cold
        {
            continue;
        }
        if exit.chance.get().is_none() {
            graph.edge_mut((block, out)).chance = Chance::new(LEAVES_EARLY);
            graph.edge_mut((block, 1 - out)).chance = Chance::new(1.0 - LEAVES_EARLY);
        }
        insert_block(graph, &[(block, out)]);
    }
}
