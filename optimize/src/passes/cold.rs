//! Marks as cold the handlers, what only leads to a throw, and what only such blocks lead to.

use ir::{Dominators, Exit, Graph};

pub(crate) fn run(graph: &mut Graph) -> bool {
    let dominators = Dominators::new(graph);
    let blocks = &dominators.reverse_postorder()[1..];
    // Neither sweep enters a cycle, so a loop that only an exception can end stays hot.
    for &block in blocks.iter().rev() {
        let is_cold = |edge: &ir::Edge| graph.blocks[edge.target].cold;
        let leads_to_cold = match &graph.blocks[block].exit {
            Exit::Return(_) => false,
            Exit::Try { edges: [normal, _] } => is_cold(normal),
            exit => exit.edges().iter().all(is_cold),
        };
        graph.blocks[block].cold |= leads_to_cold;
    }
    for &block in blocks {
        let is_rare = |(from, index)| {
            let source: &ir::BlockData = &graph.blocks[from];
            source.cold || source.exit.is_exceptional(index) || dominators.dominates(block, from)
        };
        let follows_cold = dominators.incoming(block).all(is_rare);
        graph.blocks[block].cold |= follows_cold;
    }
    false
}
