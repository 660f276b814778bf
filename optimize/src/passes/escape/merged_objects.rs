//! Moves the loads from a parameter up to the edges that pass it new or constant objects. There they fold, and the
//! objects need not meet.

use crate::edit::{Aliases, EdgeId, Edit, argument};
use ir::{Access, Dominators, Graph, Op, Order, Place, Value};

pub(crate) fn run(graph: &mut Graph) -> bool {
    let dominators = Dominators::new(graph);
    let (mut aliases, mut has_moved) = (Aliases::default(), false);
    for &block in &dominators.reverse_postorder()[1..] {
        let mut edges: Vec<EdgeId> = dominators.incoming(block).collect();
        if edges.iter().any(|&(from, index)| graph.blocks[from].exit.is_exceptional(index)) {
            continue;
        }
        // Up to the first node with an effect, a load is as safe on each edge as it is here.
        let is_harmless = |op: &Op| op.is_pure() || matches!(op, Op::Memory(_, Access::Load(Order::Plain)));
        let start = graph.blocks[block].body.iter().take_while(|&&it| is_harmless(&graph.nodes[it].op));
        for load in start.copied().collect::<Vec<_>>() {
            let node = graph.nodes[load].clone();
            let is_holder =
                |param| matches!(node.op, Op::Memory(Place::Field(_), _)) && node.args[0] == param;
            let Some(index) = graph.blocks[block].params.iter().copied().position(is_holder) else {
                continue;
            };
            let inputs: Vec<Value> = edges.iter().filter_map(|&edge| argument(graph, edge, index)).collect();
            if !inputs.iter().any(|&input| matches!(graph.nodes[input].op, Op::New(_) | Op::Const(_))) {
                continue;
            }
            for (edge, input) in edges.iter_mut().zip(inputs) {
                if graph.blocks[edge.0].exit.edges().len() > 1 {
                    *edge = (graph.split_edge(*edge, graph.blocks[edge.0].cold), 0);
                }
                let copy = graph.nodes.push(ir::Node { args: [input][..].into(), ..node.clone() });
                graph.blocks[edge.0].body.push(copy);
                graph.edge_mut(*edge).args.push(copy);
            }
            let merged = graph.new_param(block, node.ty);
            graph.nodes[merged].stamp = node.stamp;
            aliases.replace(load, merged);
            has_moved = true;
        }
    }
    aliases.apply(graph, &graph.reverse_postorder());
    has_moved
}
