//! Which branches of the application's methods can be taken, in terms of their graphs as they were parsed.
//!
//! Preparing a graph folds and inlines it beyond recognition. So each way out of a branch first gets a mark that
//! stays for as long as the place is reachable: a safepoint, whose frame has the block's number for a bci.

use crate::solver::{Body, Solver};
use ir::{Block, Exit, FrameState, Graph, Node, Op};
use model::{MethodId, OrderedMap};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

#[derive(Default)]
pub struct Coverage {
    /// The numbers of each method's live blocks.
    methods: OrderedMap<MethodId, FxHashSet<u16>>,
}

impl Coverage {
    pub(crate) fn mark(graph: &mut Graph) {
        for (block, bci) in marked_blocks(graph) {
            let state = Some(graph.states.push(FrameState { bci, ..FrameState::somewhere_in(graph.method) }));
            let mark = graph.nodes.push(Node { state, ..Node::new(Op::Poll, &[], None) });
            graph.blocks[block].body.insert(0, mark);
        }
    }

    pub(crate) fn read(solver: &Solver, bodies: &[Body]) -> Coverage {
        let live_marks = |body: &Body| {
            let graph = body.graph.decode();
            let values = graph.reverse_postorder().into_iter().flat_map(|block| &graph.blocks[block].body);
            let is_live = |value| !solver.state(body.flows.get(body.map.nodes[value].after)).is_empty();
            let marks = values.filter(|&&value| graph.nodes[value].op == Op::Poll && is_live(value));
            let frames = marks.filter_map(|&value| Some(&graph.states[graph.nodes[value].state?]));
            Vec::from_iter(frames.map(|frame| (frame.method, frame.bci)))
        };
        let mut coverage = Coverage::default();
        for (method, number) in bodies.par_iter().flat_map_iter(live_marks).collect::<Vec<_>>() {
            coverage.methods.entry(method).or_default().insert(number);
        }
        coverage
    }

    /// The application's methods that are called, or were inlined into live code.
    pub fn methods(&self) -> impl ExactSizeIterator<Item = MethodId> {
        self.methods.keys().copied()
    }

    pub fn has(&self, method: MethodId) -> bool {
        self.methods.contains_key(&method)
    }

    /// Of a graph as [`ir::Program::graph`] gives it, the ways out of branches that are never taken.
    pub fn dead_blocks(&self, graph: &Graph) -> FxHashSet<Block> {
        let live = self.methods.get(&graph.method);
        let is_dead = |number| live.is_none_or(|live| !live.contains(&number));
        marked_blocks(graph)
            .into_iter()
            .filter_map(|(block, number)| is_dead(number).then_some(block))
            .collect()
    }
}

/// Numbered in an order that encoding a graph preserves.
fn marked_blocks(graph: &Graph) -> Vec<(Block, u16)> {
    let order = graph.reverse_postorder();
    let exits = order.iter().map(|&block| &graph.blocks[block].exit);
    let choices = exits.filter(|exit| matches!(exit, Exit::Branch { .. } | Exit::Switch { .. }));
    let targets: FxHashSet<Block> = choices.flat_map(Exit::edges).map(|edge| edge.target).collect();
    let marked = order.into_iter().filter(|&block| block == Graph::ENTRY || targets.contains(&block));
    marked.zip(0..=u16::MAX).collect()
}
