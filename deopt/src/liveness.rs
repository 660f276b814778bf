//! Which values the code needs from where a block starts.

use cranelift_entity::SecondaryMap;
use ir::{Block, Dominators, Exit, Graph, Node, Value};
use model::OrderedSet;

/// Constants never count, and the values of frame states do.
pub struct Liveness {
    before: SecondaryMap<Block, OrderedSet<Value>>,
}

impl Liveness {
    /// Walks back from each use to its definition.
    pub fn of(graph: &Graph, dominators: &Dominators) -> Liveness {
        let (mut homes, mut pending) = (SecondaryMap::new(), Vec::new());
        for &id in dominators.reverse_postorder() {
            let block = &graph.blocks[id];
            block.params.iter().chain(&block.body).for_each(|&value| homes[value] = Some(id));
            let in_body = block.body.iter().flat_map(|&value| uses(graph, &graph.nodes[value]));
            pending.extend(in_body.chain(exit_uses(graph, &block.exit)).map(|value| (value, id)));
        }
        let mut before = SecondaryMap::<_, OrderedSet<_>>::new();
        while let Some((value, block)) = pending.pop() {
            if homes[value] != Some(block) && before[block].insert(value) {
                pending.extend(dominators.predecessors(block).iter().map(|&from| (value, from)));
            }
        }
        Liveness { before }
    }

    /// Without the block's own parameters.
    pub fn before(&self, block: Block) -> &OrderedSet<Value> {
        &self.before[block]
    }

    /// What the exit and the code after it need.
    pub(crate) fn at_exit(&self, graph: &Graph, exit: &Exit) -> OrderedSet<Value> {
        let later = exit.edges().iter().flat_map(|edge| &self.before[edge.target]).copied();
        exit_uses(graph, exit).chain(later).collect()
    }
}

pub(crate) fn uses<'a>(graph: &'a Graph, node: &'a Node) -> impl Iterator<Item = Value> + 'a {
    let states = std::iter::successors(node.state, |&state| graph.states[state].caller);
    let in_states = states.flat_map(|state| graph.states[state].values.iter().flatten());
    node.args.iter().chain(in_states).copied().filter(|&value| graph.constant(value).is_none())
}

fn exit_uses<'a>(graph: &'a Graph, exit: &'a Exit) -> impl Iterator<Item = Value> + 'a {
    let on_edges = exit.edges().iter().flat_map(|edge| &edge.args).copied();
    on_edges.chain(exit.operand()).filter(|&value| graph.constant(value).is_none())
}
