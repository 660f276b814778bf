//! Which values the code needs from where a block starts. Frame states do not count as uses.

use cranelift_entity::SecondaryMap;
use ir::{Block, Dominators, Exit, Graph, Value};
use model::OrderedSet;

pub struct Liveness {
    /// Without the block's own parameters.
    before: SecondaryMap<Block, OrderedSet<Value>>,
}

impl Liveness {
    /// Walks back from each use to its definition.
    pub fn of(graph: &Graph) -> Liveness {
        let dominators = Dominators::new(graph);
        let (mut homes, mut pending) = (SecondaryMap::new(), Vec::new());
        for &id in dominators.reverse_postorder() {
            let block = &graph.blocks[id];
            block.params.iter().chain(&block.body).for_each(|&value| homes[value] = Some(id));
            let in_body = block.body.iter().flat_map(|&value| &graph.nodes[value].args);
            let on_edges = block.exit.edges().iter().flat_map(|edge| &edge.args);
            pending.extend(
                in_body.chain(on_edges).copied().chain(block.exit.operand()).map(|value| (value, id)),
            );
        }
        let mut before = SecondaryMap::<_, OrderedSet<_>>::new();
        while let Some((value, block)) = pending.pop() {
            if homes[value] != Some(block) && before[block].insert(value) {
                pending.extend(dominators.predecessors(block).iter().map(|&from| (value, from)));
            }
        }
        Liveness { before }
    }

    /// The values that are needed on any of the exit's edges.
    pub fn across<'a>(&'a self, exit: &'a Exit) -> impl Iterator<Item = Value> {
        exit.edges().iter().flat_map(|edge| edge.args.iter().chain(&self.before[edge.target])).copied()
    }
}
