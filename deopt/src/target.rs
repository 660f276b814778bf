//! Builds a method's deoptimization target from its marked graph.
//!
//! Each entry defines anew the values that are live at its node, and jumps there. Repairing SSA form then merges
//! them with the original definitions, so no value is assumed to come from code that ran before the entry.

use crate::marking::{Resumption, frames};
use cranelift_entity::EntityRef;
use ir::{Block, BlockData, Edge, Entry, Exit, Graph, Node, Op, Transfer, Type, Value};
use optimize::Duplicator;

/// The graph has no parameters, and starts with a switch over the entries that `is_wanted` accepts.
pub fn target(marked: &Graph, is_wanted: impl Fn(Entry) -> bool) -> Graph {
    let mut graph = marked.clone();
    let mut places = isolate(&mut graph, is_wanted);
    places.sort_by_key(|place| place.entry);

    // Constants are in no frame state, and must be defined whichever entry is taken.
    let mut start = BlockData::default();
    for block in graph.blocks.values_mut() {
        start.body.extend(block.body.extract_if(.., |&mut value| marked.constant(value).is_some()));
    }
    let mut duplicator = Duplicator::default();
    let mut blocks: Vec<_> = places.iter().map(|place| place.enter(&mut graph, &mut duplicator)).collect();
    blocks.push(graph.blocks.push(BlockData::default()));
    let value = graph.nodes.push(Node::new(Op::Transfer(Transfer::WhichEntry), &[], Some(Type::I32)));
    start.body.push(value);
    start.exit = Exit::Switch {
        value,
        keys: places.iter().map(|place| place.entry.index() as i32).collect(),
        edges: blocks.into_iter().map(|block| Edge::new(block, &[])).collect(),
    };
    graph.blocks[Graph::ENTRY] = start;

    for block in graph.blocks.values_mut() {
        block.body.retain(|&value| graph.nodes[value].op != Op::Transfer(Transfer::Checkpoint));
    }
    optimize::prune_states(&mut graph);
    duplicator.finish(&mut graph);
    optimize::compact(&mut graph);
    graph
}

/// A node with an entry, alone in a block that ends in a jump or a `Try`.
struct Place {
    entry: Entry,
    node: Value,
    block: Block,
    live: Vec<Value>,
}

impl Place {
    /// Adds the block that restores the frame and goes on from here.
    fn enter(&self, graph: &mut Graph, duplicator: &mut Duplicator) -> Block {
        let (entry, mut body) = (self.entry, Vec::new());
        let mut redefine = |graph: &mut Graph, value, transfer, state| {
            let node = Node {
                op: Op::Transfer(transfer),
                args: [].into_iter().collect(),
                state,
                ..graph.nodes[value]
            };
            let copy = graph.nodes.push(node);
            duplicator.redefine(value, copy);
            body.push(copy);
        };
        for (&value, index) in self.live.iter().zip(0..) {
            redefine(graph, value, Transfer::Restore { entry, index }, None);
        }
        let exit = if Resumption::of(&graph.nodes[self.node].op) == Some(Resumption::Inside) {
            // With the call's state, it has the call's place in stack traces.
            redefine(graph, self.node, Transfer::Resume(entry), graph.nodes[self.node].state);
            graph.blocks[self.block].exit.clone()
        } else {
            Exit::Jump(Edge::new(self.block, &[]))
        };
        graph.blocks.push(BlockData { params: Vec::new(), body, exit, cold: false })
    }
}

fn isolate(graph: &mut Graph, is_wanted: impl Fn(Entry) -> bool) -> Vec<Place> {
    let mut places = Vec::new();
    for block in graph.reverse_postorder() {
        for index in (0..graph.blocks[block].body.len()).rev() {
            let data = &graph.blocks[block];
            let node = data.body[index];
            let frame = graph.nodes[node].state.and_then(|state| frames(graph, state).next());
            let Some((entry, state)) = frame.filter(|&(entry, _)| is_wanted(entry)) else { continue };
            let live = state.values.iter().flatten().copied().collect();
            if index + 1 < data.body.len() || !matches!(data.exit, Exit::Try { .. }) {
                optimize::split_block(graph, block, index + 1);
            }
            places.push(Place { entry, node, block: optimize::split_block(graph, block, index), live });
        }
    }
    places
}
