//! What changes from one iteration of a loop to the next.

use crate::edit::{EdgeId, argument};
use ir::{Access, Block, Dominators, Graph, Loop, Node, Op, Order, Value};
use rustc_hash::FxHashSet;

pub(crate) struct Body {
    pub header: Block,
    members: FxHashSet<Block>,
    back_edges: Vec<EdgeId>,
    /// The blocks that every whole iteration runs, in that order.
    pub always: Vec<Block>,
    /// The values that the loop defines.
    pub varying: FxHashSet<Value>,
}

impl Body {
    pub fn new(graph: &Graph, dominators: &Dominators, found: &Loop) -> Body {
        let header = found.header;
        let back_edges: Vec<_> =
            dominators.incoming(header).filter(|edge| dominators.dominates(header, edge.0)).collect();
        let last = back_edges.iter().map(|edge| edge.0).reduce(|a, b| dominators.common_dominator(a, b));
        let above = |&block: &Block| dominators.idom(block).filter(|_| block != header);
        let mut always: Vec<_> = std::iter::successors(last, above).collect();
        always.reverse();
        let blocks = found.blocks.iter().map(|&block| &graph.blocks[block]);
        let varying = blocks.flat_map(|data| data.params.iter().chain(&data.body)).copied().collect();
        Body { header, members: found.blocks.iter().copied().collect(), back_edges, always, varying }
    }

    pub fn contains(&self, block: Block) -> bool {
        self.members.contains(&block)
    }

    pub fn is_invariant(&self, value: Value) -> bool {
        !self.varying.contains(&value)
    }

    pub fn has_invariant_args(&self, node: &Node) -> bool {
        node.args.iter().all(|&arg| self.is_invariant(arg))
    }

    /// What the back edges pass to one of the header's parameters.
    pub fn next_values<'a>(
        &'a self,
        graph: &'a Graph,
        index: usize,
    ) -> impl Iterator<Item = Option<Value>> + 'a {
        self.back_edges.iter().map(move |&edge| argument(graph, edge, index))
    }

    pub fn only_back_edge(&self) -> Option<EdgeId> {
        if let [only] = self.back_edges[..] { Some(only) } else { None }
    }

    /// Whether no block but the header leaves the loop.
    pub fn leaves_by_header(&self, graph: &Graph) -> bool {
        let others = self.members.iter().filter(|&&block| block != self.header);
        others.flat_map(|&block| graph.blocks[block].exit.edges()).all(|edge| self.contains(edge.target))
    }
}

/// Whether the block only computes and reads, so that it may run again or, if nobody needs its values, not at all.
pub(super) fn has_no_effect(graph: &Graph, block: Block) -> bool {
    let mut ops = graph.blocks[block].body.iter().map(|&value| &graph.nodes[value].op);
    ops.all(|op| op.is_pure() || matches!(op, Op::Memory(_, Access::Load(Order::Plain))))
}
