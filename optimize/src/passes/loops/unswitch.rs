//! Gives a loop a copy for each way of a branch that goes the same way in all iterations.

use super::prelude::Prelude;
use super::{Heat, Nest, copy_loop, decide, has_hot_call, is_small};
use crate::context::World;
use crate::edit::{Duplicator, Edit};
use crate::passes::size::Size;
use ir::{Edge, Exit, Graph};

const MAX_LOOP_SIZE: Size = 100;

pub(crate) fn run(graph: &mut Graph, world: World) -> bool {
    let heat = Heat::of(graph, world);
    let nest = Nest::new(graph, |graph, found| {
        is_small(graph, found, MAX_LOOP_SIZE) && heat.expects(graph, found, 4.0)
    });
    let mut duplicator = Duplicator::default();
    for (found, preheader) in nest.entered(graph) {
        let mut prelude = Prelude::new(graph, &nest, found, preheader);
        if has_hot_call(prelude.graph, &prelude.body.always) {
            continue;
        }
        let switch = found.blocks.iter().enumerate().find_map(|(position, &block)| {
            let blocks = &prelude.graph.blocks;
            let Exit::Branch { condition, ref edges } = blocks[block].exit else { return None };
            let is_hot = edges.iter().all(|edge| !blocks[edge.target].cold);
            let chances = edges.each_ref().map(|edge| edge.chance);
            Some((position, prelude.fixed(condition).filter(|_| is_hot)?, chances))
        });
        let Some((position, condition, chances)) = switch else { continue };
        prelude.append_to(preheader);
        let entry = graph.edge((preheader, 0)).clone();
        graph.blocks[preheader].exit =
            Exit::Branch { condition, edges: chances.map(|chance| Edge { chance, ..entry.clone() }) };
        let copies = copy_loop(&mut duplicator, graph, found, (preheader, 1));
        decide(graph, (found.blocks[position], 0));
        decide(graph, (copies[position], 1));
    }
    duplicator.finish(graph)
}
