//! The partial evaluator. It runs an embedded graph on what is constant, and writes a graph of all that is not.
//!
//! It visits a method's blocks in reverse postorder, so all the ways into a block are known when it gets there
//! (`control`). It folds each node or copies it (`nodes`), and follows calls into their callees' graphs (`calls`).

mod calls;
mod control;
mod nodes;
mod source;

pub(crate) use source::Source;

use crate::Failure;
use crate::catalog::Catalog;
use crate::snapshot::Snapshot;
use control::Activation;
use ir::{
    Block, BlockData, Builder, Constant, Constants, Dominators, Exit, Graph, Node, Op, Program, Stamp, Type,
    Value,
};
use model::{FieldId, MethodId};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// The budget: how many nodes may be visited, how many may be written, and how many calls may be inlined in each other.
const MAX_STEPS: usize = 3_000_000;
const MAX_NODES: usize = 40_000;
const MAX_DEPTH: usize = 1000;

type Values = SmallVec<[Value; 4]>;

/// A block of the result that has no exit yet.
#[derive(Clone, Copy)]
struct Cursor {
    block: Block,
    /// It has synchronized with other threads, and has not tested its validity since.
    is_unchecked: bool,
}

/// One way of getting somewhere, with the values that it brings.
struct Arrival {
    cursor: Cursor,
    values: Values,
}

pub(crate) struct Evaluator<'a> {
    catalog: &'a Catalog<'a>,
    snapshot: &'a Snapshot<'a>,
    graph: Graph,
    constants: FxHashMap<Constant, Value>,
    /// The methods that are being inlined, with their arguments.
    stack: Vec<(MethodId, Values)>,
    inlines_targets: bool,
    is_stressed: bool,
    steps: usize,
    /// The objects that were allocated since control last forked or merged.
    fresh: Vec<Value>,
    /// What their constructors have stored in final fields.
    finals: FxHashMap<(Value, FieldId), Value>,
    /// The checkpoints at the starts of loops, which may turn out to be needless.
    loop_checkpoints: Vec<(Block, Value)>,
}

impl<'a> Evaluator<'a> {
    /// The graph of `target.execute`.
    pub fn run(
        snapshot: &'a Snapshot<'a>,
        target: Constant,
        inlines_targets: bool,
        is_stressed: bool,
    ) -> Result<Graph, Failure> {
        let catalog = snapshot.catalog;
        let root = catalog.dispatch(snapshot.class_of(target), catalog.known.execute);
        let source = root.and_then(|root| catalog.source(root)).ok_or(Failure::NoGraph)?;
        let (constants, stack, fresh, finals, loop_checkpoints) = Default::default();
        let graph = Builder::new(catalog, catalog.known.compiled).graph;
        let mut evaluator = Evaluator {
            catalog,
            snapshot,
            graph,
            constants,
            stack,
            inlines_targets,
            is_stressed,
            steps: 0,
            fresh,
            finals,
            loop_checkpoints,
        };
        // The entry block is left to the constants.
        let start = evaluator.new_cursor(false);
        evaluator.jump(Graph::ENTRY, start.block, &[]);
        let values = [evaluator.constant(target), evaluator.graph.parameters()[1]].into_iter().collect();
        let activation =
            evaluator.evaluate(Activation::new(source, None, false), Arrival { cursor: start, values })?;
        for Arrival { cursor, values } in activation.returns {
            evaluator.graph.blocks[cursor.block].exit = Exit::Return(values.first().copied());
        }
        evaluator.drop_needless_checkpoints();
        Ok(evaluator.graph)
    }

    /// Only an assumption can be invalidated while a loop makes no call, and one test on each cycle will do.
    fn drop_needless_checkpoints(&mut self) {
        let (dominators, has_assumptions) =
            (Dominators::new(&self.graph), !self.snapshot.assumptions().is_empty());
        for &(block, checkpoint) in &self.loop_checkpoints {
            let is_later = |&from: &Block| dominators.position(from) >= dominators.position(block);
            if !(has_assumptions && dominators.predecessors(block).iter().any(is_later)) {
                self.graph.blocks[block].body.retain(|&value| value != checkpoint);
            }
        }
    }

    fn spend(&mut self, steps: usize) -> Result<(), Failure> {
        self.steps += steps;
        if self.steps <= MAX_STEPS && self.graph.nodes.len() <= MAX_NODES && self.stack.len() <= MAX_DEPTH {
            return Ok(());
        }
        let mut methods = self.stack.iter().rev().map(|call| call.0);
        let explodes =
            |&method: &MethodId| self.catalog.source(method).is_some_and(|it| it.explosion.is_some());
        let culprit = methods.clone().find(explodes).or(methods.next()).unwrap_or(self.graph.method);
        Err(Failure::Budget(self.catalog.classes().describe_method(culprit)))
    }

    fn constant(&mut self, constant: Constant) -> Value {
        *self.constants.entry(constant).or_insert_with(|| {
            let is_object = constant.ty() == Type::Ref && constant != Constant::Null;
            let stamp =
                if is_object { Stamp::exactly(self.snapshot.class_of(constant)) } else { Stamp::default() };
            let value = self
                .graph
                .nodes
                .push(Node { stamp, ..Node::new(Op::Const(constant), &[], Some(constant.ty())) });
            self.graph.blocks[Graph::ENTRY].body.push(value);
            value
        })
    }

    fn append(&mut self, cursor: Cursor, node: Node) -> Value {
        let value = self.graph.nodes.push(node);
        self.graph.blocks[cursor.block].body.push(value);
        value
    }

    fn new_cursor(&mut self, is_unchecked: bool) -> Cursor {
        Cursor { block: self.graph.blocks.push(BlockData::default()), is_unchecked }
    }

    fn new_param(&mut self, block: Block, ty: Option<Type>, stamp: Stamp) -> Value {
        let param = self.graph.nodes.push(Node { stamp, ..Node::new(Op::Param, &[], ty) });
        self.graph.blocks[block].params.push(param);
        param
    }

    fn jump(&mut self, from: Block, target: Block, args: &[Value]) {
        self.graph.blocks[from].exit = Exit::Jump(ir::Edge::new(target, args));
    }

    /// Joins the ways into one, with a parameter wherever their values differ. `declared` gives each one's stamp.
    fn merge(&mut self, mut arrivals: Vec<Arrival>, declared: impl Fn(usize) -> Stamp) -> Option<Arrival> {
        if arrivals.len() <= 1 {
            return arrivals.pop();
        }
        self.fresh.clear();
        let cursor = self.new_cursor(arrivals.iter().any(|it| it.cursor.is_unchecked));
        let (mut values, mut differing) = (arrivals[0].values.clone(), Vec::new());
        for (index, value) in values.iter_mut().enumerate() {
            if arrivals.iter().any(|it| it.values[index] != *value) {
                let Node { ty, stamp, .. } = self.graph.nodes[*value];
                let agree = arrivals.iter().all(|it| self.graph.nodes[it.values[index]].stamp == stamp);
                *value = self.new_param(cursor.block, ty, if agree { stamp } else { declared(index) });
                differing.push(index);
            }
        }
        for arrival in arrivals {
            let args: Values = differing.iter().map(|&index| arrival.values[index]).collect();
            self.jump(arrival.cursor.block, cursor.block, &args);
        }
        Some(Arrival { cursor, values })
    }
}
