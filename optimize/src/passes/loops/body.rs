//! What changes from one iteration of a loop to the next.

use crate::edit::{EdgeId, argument};
use ir::{BinaryOp, Block, Condition, Dominators, Exit, Graph, Loop, Node, Op, Type, Value};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

pub(crate) struct Body {
    header: Block,
    members: FxHashSet<Block>,
    back_edges: Vec<EdgeId>,
    /// The blocks that every whole iteration runs, in that order.
    pub always: Vec<Block>,
    /// The values that the loop defines.
    pub varying: FxHashSet<Value>,
}

/// A loop goes on only while the `int` `low` is less than `high`, or, unless the test is strict, equal.
pub(crate) struct Test {
    pub low: Value,
    pub high: Value,
    pub is_strict: bool,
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

    /// Splits a sum into its one varying term, and the others.
    pub fn split(&self, graph: &Graph, mut value: Value) -> (Value, SmallVec<[Value; 2]>) {
        let mut offsets = SmallVec::new();
        while let Node { op: Op::Binary(BinaryOp::Add), args, .. } = &graph.nodes[value]
            && let Some(fixed) = args.iter().position(|&arg| self.is_invariant(arg))
            && offsets.len() < offsets.inline_size()
        {
            offsets.push(args[fixed]);
            value = args[1 - fixed];
        }
        (value, offsets)
    }

    /// If `counter` is a parameter of the header to which each iteration adds the same: its index, and that step.
    pub fn step(&self, graph: &Graph, counter: Value) -> Option<(usize, Value)> {
        let index = graph.blocks[self.header].params.iter().position(|&param| param == counter)?;
        let mut steps =
            self.back_edges.iter().map(|&edge| match self.split(graph, argument(graph, edge, index)?) {
                (base, offsets) if base == counter && offsets.len() == 1 => Some(offsets[0]),
                _ => None,
            });
        let first = steps.next()??;
        steps.all(|step| step == Some(first)).then_some((index, first))
    }

    /// The comparison by which `block` leaves the loop.
    pub fn test(&self, graph: &Graph, block: Block) -> Option<Test> {
        let Exit::Branch { condition, edges } = &graph.blocks[block].exit else { return None };
        let Node { op: Op::Compare(kind @ (Condition::Lt | Condition::Le)), args, .. } =
            &graph.nodes[*condition]
        else {
            return None;
        };
        let is_strict = *kind == Condition::Lt;
        match edges.each_ref().map(|edge| self.contains(edge.target)) {
            _ if graph.nodes[args[0]].ty != Some(Type::I32) => None,
            [true, false] => Some(Test { low: args[0], high: args[1], is_strict }),
            [false, true] => Some(Test { low: args[1], high: args[0], is_strict: !is_strict }),
            _ => None,
        }
    }
}
