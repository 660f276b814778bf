//! Turns variables that have several definitions into block parameters.

use super::Edit;
use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};
use ir::{Block, Dominators, Graph, Stamp, Type, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Variable(u32);
entity_impl!(Variable);

/// Give it every definition, then ask for values, then call [`Ssa::finish`]. It adds parameters only where
/// definitions meet and somebody asks.
pub(crate) struct Ssa<'a> {
    dominators: &'a Dominators,
    frontiers: SecondaryMap<Block, SmallVec<[Block; 2]>>,
    variables: PrimaryMap<Variable, Definitions>,
    at_start: FxHashMap<(Variable, Block), Value>,
    at_end: FxHashMap<(Variable, Block), Value>,
    /// The blocks where a variable's definitions meet.
    merges: FxHashSet<(Variable, Block)>,
    /// The new parameters, in order, for which edges still lack arguments.
    unfilled: Vec<(Variable, Block)>,
}

struct Definitions {
    ty: Option<Type>,
    stamp: Stamp,
    /// The defining blocks whose frontiers are not among the merges yet.
    unmerged: SmallVec<[Block; 4]>,
}

impl<'a> Ssa<'a> {
    pub fn new(dominators: &'a Dominators) -> Ssa<'a> {
        let mut frontiers: SecondaryMap<Block, SmallVec<[Block; 2]>> = SecondaryMap::new();
        for &block in dominators.reverse_postorder() {
            for &from in dominators.predecessors(block) {
                let mut next = Some(from);
                while let Some(above) = next
                    && next != dominators.idom(block)
                    && frontiers[above].last() != Some(&block)
                {
                    frontiers[above].push(block);
                    next = dominators.idom(above);
                }
            }
        }
        Ssa {
            dominators,
            frontiers,
            variables: PrimaryMap::new(),
            at_start: FxHashMap::default(),
            at_end: FxHashMap::default(),
            merges: FxHashSet::default(),
            unfilled: Vec::new(),
        }
    }

    /// `stamp` must hold for every definition.
    pub fn declare(&mut self, ty: Option<Type>, stamp: Stamp) -> Variable {
        self.variables.push(Definitions { ty, stamp, unmerged: SmallVec::new() })
    }

    /// The variable has this value at the end of `block`.
    pub fn define(&mut self, variable: Variable, block: Block, value: Value) {
        if self.at_end.insert((variable, block), value).is_none() {
            self.variables[variable].unmerged.push(block);
        }
    }

    /// The latest of its definitions in `block` so far.
    pub fn defined_in(&self, variable: Variable, block: Block) -> Option<Value> {
        self.at_end.get(&(variable, block)).copied()
    }

    /// Its value where `block` starts. Every path to there must pass a definition.
    pub fn at_start(&mut self, graph: &mut Graph, variable: Variable, block: Block) -> Value {
        self.find_merges(variable);
        let mut passed = SmallVec::<[Block; 16]>::new();
        let mut block = block;
        let value = loop {
            if let Some(&value) = self.at_start.get(&(variable, block)) {
                break value;
            }
            passed.push(block);
            if self.merges.contains(&(variable, block)) {
                let param = graph.new_param(block, self.variables[variable].ty);
                graph.nodes[param].stamp = self.variables[variable].stamp;
                self.unfilled.push((variable, block));
                break param;
            }
            block = self.dominators.idom(block).expect("a definition reaches each use");
            if let Some(&value) = self.at_end.get(&(variable, block)) {
                break value;
            }
        };
        self.at_start.extend(passed.into_iter().map(|block| ((variable, block), value)));
        value
    }

    /// Gives the new parameters their arguments.
    pub fn finish(mut self, graph: &mut Graph) {
        let mut next = 0;
        while let Some(&(variable, block)) = self.unfilled.get(next) {
            next += 1;
            for edge @ (from, _) in self.dominators.incoming(block) {
                let defined = self.defined_in(variable, from);
                let value = defined.unwrap_or_else(|| self.at_start(graph, variable, from));
                graph.edge_mut(edge).args.push(value);
            }
        }
    }

    fn find_merges(&mut self, variable: Variable) {
        let pending = &mut self.variables[variable].unmerged;
        while let Some(block) = pending.pop() {
            pending.extend(
                self.frontiers[block].iter().copied().filter(|&at| self.merges.insert((variable, at))),
            );
        }
    }
}
