//! Takes work out of loops.

mod body;
pub(crate) mod hoist;
pub(crate) mod rotate;
pub(crate) mod version;

pub(super) use body::Body;

use crate::edit::{EdgeId, Edit};
use ir::{Block, Dominators, Edge, Exit, Graph, Loop, Loops};

/// A graph's loops, once each hot one has a preheader: a block that is its only way in, and just jumps there.
struct Nest {
    dominators: Dominators,
    loops: Loops,
}

impl Nest {
    fn new(graph: &mut Graph) -> Nest {
        let nest = Nest::of(graph);
        let lacking = nest.hot(graph).filter(|found| nest.preheader(graph, found).is_none());
        let headers: Vec<_> = lacking.map(|found| found.header).collect();
        for &header in &headers {
            let is_entry = |&(from, _): &EdgeId| !nest.dominators.dominates(header, from);
            insert_block(graph, &nest.dominators.incoming(header).filter(is_entry).collect::<Vec<_>>());
        }
        if headers.is_empty() { nest } else { Nest::of(graph) }
    }

    fn of(graph: &Graph) -> Nest {
        let dominators = Dominators::new(graph);
        Nest { loops: Loops::new(&dominators), dominators }
    }

    /// Inner loops come first. One that starts with a handler counts as cold.
    fn hot<'a>(&'a self, graph: &Graph) -> impl Iterator<Item = &'a Loop> {
        self.loops.iter().map(|(_, found)| found).filter(move |found| {
            let is_exceptional = |(from, index): EdgeId| graph.blocks[from].exit.is_exceptional(index);
            !graph.blocks[found.header].cold && !self.dominators.incoming(found.header).any(is_exceptional)
        })
    }

    fn preheader(&self, graph: &Graph, found: &Loop) -> Option<Block> {
        let (from, _) = self.dominators.sole_entry(found.header)?;
        matches!(graph.blocks[from].exit, Exit::Jump(_)).then_some(from)
    }

    /// The hot loops, each with its preheader.
    fn entered(&self, graph: &Graph) -> Vec<(&Loop, Block)> {
        self.hot(graph).filter_map(|found| Some((found, self.preheader(graph, found)?))).collect()
    }
}

/// Leads `edges`, which have one target, through a new empty block.
fn insert_block(graph: &mut Graph, edges: &[EdgeId]) -> Block {
    let mut onward = graph.edge(edges[0]).clone();
    let block = graph.new_block(Exit::Unreachable, false);
    if let &[only] = edges {
        *graph.edge_mut(only) = Edge::new(block, &[]);
    } else {
        for (arg, param) in onward.args.iter_mut().zip(graph.blocks[onward.target].params.clone()) {
            *arg = graph.new_param(block, graph.nodes[param].ty);
        }
        edges.iter().for_each(|&edge| graph.edge_mut(edge).target = block);
    }
    graph.blocks[block].exit = Exit::Jump(onward);
    block
}
