//! Replaces values without use lists: note the replacements, then apply them all in one sweep.

use super::map_exit_uses;
use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;
use ir::{Block, Graph, Value};

#[derive(Default)]
pub(crate) struct Aliases(SecondaryMap<Value, PackedOption<Value>>);

impl Aliases {
    /// With room for every value of the graph.
    pub fn for_all(graph: &Graph) -> Aliases {
        Aliases(SecondaryMap::with_capacity(graph.nodes.len()))
    }

    pub fn replace(&mut self, old: Value, new: Value) {
        self.0[old] = self.resolve(new).into();
    }

    pub fn resolve(&self, mut value: Value) -> Value {
        while let Some(next) = self.0[value].expand() {
            value = next;
        }
        value
    }

    /// Rewrites the uses in these blocks, and in all frame states.
    pub fn apply(&self, graph: &mut Graph, blocks: &[Block]) {
        if self.0.is_empty() {
            return;
        }
        for &block in blocks {
            let block = &mut graph.blocks[block];
            for &value in &block.body {
                graph.nodes[value].args.iter_mut().for_each(|arg| *arg = self.resolve(*arg));
            }
            map_exit_uses(&mut block.exit, |value| self.resolve(value));
        }
        self.apply_to_states(graph);
    }

    pub fn apply_to_states(&self, graph: &mut Graph) {
        for value in graph.states.values_mut().flat_map(|state| state.values.iter_mut().flatten()) {
            *value = self.resolve(*value);
        }
    }
}
