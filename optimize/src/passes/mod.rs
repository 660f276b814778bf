//! The passes that run after the analysis. Each returns whether it has left work for `simplify`.

pub(crate) mod boxes;
pub(crate) mod cold;
pub(crate) mod effects;
pub(crate) mod escape;
pub(crate) mod ignored_failures;
pub(crate) mod inlining;
pub(crate) mod loads;
pub(crate) mod loops;
pub(crate) mod outline;
pub(crate) mod polls;
pub(crate) mod rare;
pub(crate) mod select;
pub(crate) mod size;

use ir::{Block, Graph, Op};

fn has_op(graph: &Graph, block: Block, test: impl Fn(&Op) -> bool) -> bool {
    graph.blocks[block].body.iter().any(|&value| test(&graph.nodes[value].op))
}
