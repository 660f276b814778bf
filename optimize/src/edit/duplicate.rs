//! Copies blocks for one of the edges that lead to them. Threading a jump, rotating a loop and versioning one are
//! all this.

use super::ssa::{Ssa, Variable};
use super::{EdgeId, Edit, map_exit_uses, map_state_values};
use cranelift_entity::SecondaryMap;
use ir::{Block, Dominators, Exit, Graph, State, Value};
use rustc_hash::FxHashMap;

/// Until [`Duplicator::finish`], a value and its copies are one variable, and every use names the original.
#[derive(Default)]
pub struct Duplicator {
    /// For a value that has copies, and for each of them.
    originals: SecondaryMap<Value, Option<Value>>,
}

impl Duplicator {
    /// Appends a copy of `region` to the graph, and leads `entry`, an edge to its first block, to the copy.
    pub(crate) fn copy(&mut self, graph: &mut Graph, region: &[Block], entry: EdgeId) {
        let first = graph.blocks.next_key();
        let mut copies = FxHashMap::default();
        for &block in region {
            let mut data = graph.blocks[block].clone();
            for value in data.params.iter_mut().chain(&mut data.body) {
                let copy = graph.nodes.push(graph.nodes[*value].clone());
                self.redefine(std::mem::replace(value, copy), copy);
            }
            copies.insert(block, graph.blocks.push(data));
        }
        for block in region {
            for edge in graph.blocks[copies[block]].exit.edges_mut() {
                if let Some(&copy) = copies.get(&edge.target) {
                    edge.target = copy;
                }
            }
        }
        graph.edge_mut(entry).target = first;
    }

    /// Makes `copy`, which may be any node with the same type and stamp, another definition of `value`.
    pub fn redefine(&mut self, value: Value, copy: Value) {
        self.originals[copy] = Some(*self.originals[value].get_or_insert(value));
    }

    /// Restores SSA form. Returns whether anything was copied.
    pub fn finish(self, graph: &mut Graph) -> bool {
        if self.originals.is_empty() {
            return false;
        }
        let dominators = Dominators::new(graph);
        let mut renamer = Renamer {
            ssa: Ssa::new(&dominators),
            originals: self.originals,
            variables: SecondaryMap::new(),
            latest: SecondaryMap::new(),
            block: Graph::ENTRY,
            constants: Vec::new(),
        };
        dominators.reverse_postorder().iter().for_each(|&block| renamer.declare(graph, block));
        dominators.reverse_postorder().iter().for_each(|&block| renamer.rename(graph, block));
        renamer.ssa.finish(graph);
        true
    }
}

struct Renamer<'a> {
    ssa: Ssa<'a>,
    originals: SecondaryMap<Value, Option<Value>>,
    /// These two are keyed by original.
    variables: SecondaryMap<Value, Option<Variable>>,
    latest: SecondaryMap<Value, Option<(Block, Value)>>,
    block: Block,
    /// Copies of constants that `block` uses. Passed as parameters, they would no longer look constant.
    constants: Vec<Value>,
}

impl Renamer<'_> {
    fn declare(&mut self, graph: &Graph, block: Block) {
        for &value in graph.blocks[block].params.iter().chain(&graph.blocks[block].body) {
            let node = &graph.nodes[value];
            if let Some(original) = self.originals[value].filter(|_| node.ty.is_some()) {
                let variable =
                    self.variables[original].get_or_insert_with(|| self.ssa.declare(node.ty, node.stamp));
                self.ssa.define(*variable, block, value);
            }
        }
    }

    fn rename(&mut self, graph: &mut Graph, block: Block) {
        self.block = block;
        graph.blocks[block].params.iter().for_each(|&param| self.pass(param));
        for index in 0..graph.blocks[block].body.len() {
            let value = graph.blocks[block].body[index];
            for arg in 0..graph.nodes[value].args.len() {
                graph.nodes[value].args[arg] = self.reaching(graph, graph.nodes[value].args[arg]);
            }
            graph.nodes[value].state = graph.nodes[value].state.map(|state| self.rename_state(graph, state));
            self.pass(value);
        }
        let mut exit = std::mem::take(&mut graph.blocks[block].exit);
        map_exit_uses(&mut exit, |value| self.reaching(graph, value));
        if let Exit::Deoptimize(state) = &mut exit {
            *state = self.rename_state(graph, *state);
        }
        graph.blocks[block].exit = exit;
        graph.blocks[block].body.splice(0..0, self.constants.drain(..));
    }

    fn pass(&mut self, definition: Value) {
        if let Some(original) = self.originals[definition] {
            self.latest[original] = Some((self.block, definition));
        }
    }

    fn reaching(&mut self, graph: &mut Graph, value: Value) -> Value {
        let Some(variable) = self.variables[value] else { return value };
        if let Some((_, latest)) = self.latest[value].filter(|&(block, _)| block == self.block) {
            return latest;
        }
        let found = if graph.constant(value).is_some() {
            self.constants.push(graph.nodes.next_key());
            graph.nodes.push(graph.nodes[value].clone())
        } else {
            self.ssa.at_start(graph, variable, self.block)
        };
        self.latest[value] = Some((self.block, found));
        found
    }

    fn rename_state(&mut self, graph: &mut Graph, state: State) -> State {
        map_state_values(graph, state, &mut |graph, value| self.reaching(graph, value))
    }
}
