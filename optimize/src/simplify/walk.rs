//! The walk down the dominator tree, which rewrites each node once.
//!
//! It only ever removes edges, so the tree that it started with stays true, if no longer the best.

use super::knowledge::{Knowledge, Known, Mark};
use super::range::Range;
use crate::context::World;
use crate::edit::{Aliases, EdgeId, Edit, argument, tried_node};
use cranelift_entity::{EntityRef, SecondaryMap};
use ir::{Block, Constant, Dominators, Graph, Op, Type, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// What becomes of a node.
pub(super) enum Fold {
    Keep,
    /// It has been changed in place, and may fold further.
    Changed,
    Value(Value),
    Constant(Constant),
    /// It has no result, and does nothing.
    Remove,
    /// It always throws.
    Fails,
}

pub(super) struct Outcome {
    /// Edges on which it is known where their target branches to, each with that target.
    pub threadable: Vec<(EdgeId, Block)>,
    pub may_find_more: bool,
    pub arrivals: SecondaryMap<Block, Arrivals>,
}

/// What the walk has seen of the edges that lead to a block and can be taken.
#[derive(Clone, Default)]
pub(super) struct Arrivals {
    count: usize,
    last: Option<EdgeId>,
    /// One for each parameter; `None` for a caught exception.
    inputs: Vec<Option<Input>>,
}

/// What a parameter's arguments have in common.
#[derive(Clone, Copy)]
struct Input {
    same: Option<Value>,
    known: Known,
    /// No back edge passes less than the parameter's own value.
    never_falls: bool,
    never_rises: bool,
}

/// An operation with its arguments, of which there are at most three.
#[derive(PartialEq, Eq, Hash)]
struct Expression(Op, [Value; 3]);

impl Expression {
    fn new(op: Op, args: &[Value]) -> Expression {
        Expression(op, std::array::from_fn(|index| args.get(index).copied().unwrap_or(Value::new(0))))
    }
}

pub(super) struct Walk<'a> {
    pub graph: &'a mut Graph,
    pub world: World<'a>,
    pub dominators: &'a Dominators,
    pub known: Knowledge,
    pub aliases: Aliases,
    pub block: Block,
    pub outcome: Outcome,
    /// The pure nodes that are computed, and the checks that have passed, each with the block that knows it.
    expressions: FxHashMap<Expression, (Value, Block)>,
    /// What is being learned holds on one edge out of `block` only, so it must stay out of `expressions`.
    is_on_edge: bool,
    /// The new body of `block`.
    body: Vec<Value>,
    earlier: Option<&'a Outcome>,
}

/// What an `earlier` walk, of the same blocks, saw on back edges is known in this one from each loop's start.
pub(super) fn run(
    graph: &mut Graph,
    world: World,
    dominators: &Dominators,
    earlier: Option<&Outcome>,
) -> Outcome {
    enum Step {
        Enter(Block),
        Leave(Mark),
    }
    let mut arrivals = SecondaryMap::new();
    arrivals.resize(graph.blocks.len());
    let mut walk = Walk {
        known: Knowledge::new(graph),
        aliases: Aliases::for_all(graph),
        expressions: FxHashMap::with_capacity_and_hasher(graph.nodes.len() / 2, Default::default()),
        graph,
        world,
        dominators,
        block: Graph::ENTRY,
        outcome: Outcome { threadable: Vec::new(), may_find_more: false, arrivals },
        is_on_edge: false,
        body: Vec::with_capacity(32),
        earlier,
    };
    // Children come in reverse postorder, so a block follows the sources of all its forward edges.
    let mut steps = Vec::with_capacity(32);
    steps.push(Step::Enter(Graph::ENTRY));
    while let Some(step) = steps.pop() {
        match step {
            Step::Enter(block) => {
                steps.push(Step::Leave(walk.known.mark()));
                if walk.enter(block) {
                    walk.visit_body();
                    walk.visit_exit();
                    (0..walk.graph.blocks[block].exit.edges().len()).for_each(|index| walk.follow(index));
                    steps.extend(dominators.children(block).iter().rev().map(|&child| Step::Enter(child)));
                }
            }
            Step::Leave(mark) => walk.known.forget(mark),
        }
    }
    walk.finish()
}

impl Walk<'_> {
    /// Learns what holds at the block's start. Returns whether it can be reached.
    fn enter(&mut self, block: Block) -> bool {
        self.block = block;
        let dominators = self.dominators;
        let predecessors = dominators.predecessors(block);
        let (forward, retreating) = predecessors.split_at(
            predecessors.partition_point(|&from| dominators.position(from) < dominators.position(block)),
        );
        let is_reducible = retreating.iter().all(|&from| dominators.dominates(block, from));
        let Arrivals { count, last, .. } = self.outcome.arrivals[block];
        if is_reducible && block != Graph::ENTRY {
            if count == 0 {
                return false;
            }
            self.outcome.may_find_more |= count == 1 && forward.len() > 1;
            if let Some(edge) = last.filter(|_| count == 1) {
                self.learn_from_edge(edge);
            }
        }
        for index in 0..self.graph.blocks[block].params.len() {
            let param = self.graph.blocks[block].params[index];
            self.describe(param);
            let input = self.outcome.arrivals[block].inputs.get(index).copied().flatten();
            match input.filter(|_| is_reducible) {
                Some(input) if retreating.is_empty() => self.merge(param, input),
                Some(input) => self.start_loop(param, index, input),
                None => {}
            }
        }
        true
    }

    fn merge(&mut self, param: Value, input: Input) {
        let own = self.known.get(param);
        let stamp = self.world.both(own.stamp, input.known.stamp);
        self.graph.nodes[param].stamp = stamp;
        self.known.define(param, Known { stamp, ..input.known });
        if let Some(same) = input.same {
            self.aliases.replace(param, same);
            self.known.narrow(same, input.known.range);
            self.learn_stamp(same, stamp);
        } else if let Some(constant) = self.constant(param) {
            let constant = self.constant_node(constant);
            self.aliases.replace(param, constant);
        }
    }

    /// Bounds a loop's variable by its first value, `entry`, if it only ever moves one way from there.
    fn start_loop(&mut self, param: Value, index: usize, entry: Input) {
        let Some(earlier) = self.earlier else { return };
        let Some(&Some(all)) = earlier.arrivals[self.block].inputs.get(index) else { return };
        self.known.narrow(param, all.known.range);
        if all.never_falls {
            self.known.narrow(param, Range::new(entry.known.range.low, i64::MAX));
            entry.same.inspect(|&first| self.known.assume_at_most(first, param, 0));
        }
        if all.never_rises {
            self.known.narrow(param, Range::new(i64::MIN, entry.known.range.high));
            entry.same.inspect(|&first| self.known.assume_at_most(param, first, 0));
        }
    }

    fn visit_body(&mut self) {
        let block = self.block;
        let tried = tried_node(&self.graph.blocks[block]);
        let mut old = std::mem::take(&mut self.graph.blocks[block].body);
        for value in old.drain(..) {
            let fold = self.visit_node(value);
            let is_tried = tried == Some(value);
            match fold {
                Fold::Keep | Fold::Changed => self.body.push(value),
                Fold::Value(other) => self.aliases.replace(value, other),
                Fold::Constant(constant) => {
                    let constant = self.constant_node(constant);
                    self.aliases.replace(value, constant);
                }
                Fold::Remove => {}
                Fold::Fails => {
                    self.body.push(value);
                    self.graph.end_with_throw(block, is_tried);
                    break;
                }
            }
            match fold {
                Fold::Keep if !is_tried => self.learn_from_node(value),
                Fold::Keep => {}
                _ if is_tried => self.graph.drop_handler(block),
                _ => {}
            }
        }
        old.append(&mut self.body);
        self.graph.blocks[block].body = old;
    }

    fn visit_node(&mut self, value: Value) -> Fold {
        self.graph.nodes[value].args.iter_mut().for_each(|arg| *arg = self.aliases.resolve(*arg));
        loop {
            let fold = match self.graph.nodes[value].op {
                Op::Unary(_) | Op::Binary(_) | Op::Compare(_) | Op::Select => self.fold_arithmetic(value),
                Op::Const(_) => Fold::Keep,
                _ => self.fold_object_operation(value),
            };
            match fold {
                Fold::Changed => {}
                Fold::Keep => break,
                other => return other,
            }
        }
        let node = &self.graph.nodes[value];
        if !node.op.is_pure() {
            self.describe(value);
            return Fold::Keep;
        }
        let is_constant = matches!(node.op, Op::Const(_));
        let expression = Expression::new(node.op.clone(), &node.args);
        let earlier = self.find_expression(&expression);
        if earlier.is_none() {
            self.describe(value);
        }
        match (self.constant(earlier.unwrap_or(value)).filter(|_| !is_constant), earlier) {
            (Some(constant), _) => Fold::Constant(constant),
            (None, Some(earlier)) => Fold::Value(earlier),
            (None, None) => {
                self.expressions.insert(expression, (value, self.block));
                Fold::Keep
            }
        }
    }

    /// Records what is known about a value where it is defined.
    fn describe(&mut self, value: Value) {
        match self.graph.nodes[value].ty {
            Some(Type::I32 | Type::I64) => self.describe_integer(value),
            Some(Type::Ref) => self.describe_reference(value),
            _ => {}
        }
    }

    /// Notes the arrival of one of the current block's edges at its target.
    fn follow(&mut self, index: usize) {
        let edge = (self.block, index);
        let target = self.graph.edge(edge).target;
        let mut arrivals = std::mem::take(&mut self.outcome.arrivals[target]);
        let params = self.graph.blocks[target].params.len();
        let is_merge = self.dominators.is_reachable(target) && self.dominators.predecessors(target).len() > 1;
        let mark = self.known.mark();
        if is_merge {
            self.is_on_edge = true;
            self.learn_from_edge(edge);
            self.is_on_edge = false;
            if self.decides_branch(edge) {
                self.outcome.threadable.push((edge, target));
            }
        }
        for param in 0..params {
            let input = argument(self.graph, edge, param).map(|arg| self.input(arg, target, param));
            match arrivals.inputs.get_mut(param) {
                Some(old) => *old = old.zip(input).map(|(old, new)| old.either(new, self.world)),
                None => arrivals.inputs.push(input),
            }
        }
        self.known.forget(mark);
        self.outcome.arrivals[target] = Arrivals { count: arrivals.count + 1, last: Some(edge), ..arrivals };
    }

    fn input(&self, arg: Value, target: Block, index: usize) -> Input {
        let param = self.graph.blocks[target].params[index];
        let is_entry = !self.dominators.dominates(target, self.block);
        let holds = |x, y| self.is_integer(param) && (is_entry || self.known.is_at_most(x, y, 0));
        let (never_falls, never_rises) = (holds(param, arg), holds(arg, param));
        Input { same: Some(arg), known: self.known.get(arg), never_falls, never_rises }
    }

    fn finish(mut self) -> Outcome {
        self.aliases.apply_to_states(self.graph);
        // By now the back edges have been seen too.
        for &block in self.dominators.reverse_postorder() {
            let arrivals = &self.outcome.arrivals[block];
            for (&param, input) in self.graph.blocks[block].params.iter().zip(&arrivals.inputs) {
                let Some(input) = input.filter(|_| self.aliases.resolve(param) == param) else { continue };
                let own = &mut self.graph.nodes[param].stamp;
                let stamp = self.world.both(*own, input.known.stamp);
                self.outcome.may_find_more |= stamp.non_null != own.non_null || stamp.exact != own.exact;
                *own = stamp;
            }
        }
        let Outcome { threadable, arrivals, .. } = &mut self.outcome;
        let blocks = &self.graph.blocks;
        threadable.retain(|&(_, block)| arrivals[block].count > 1 && blocks[block].exit.edges().len() > 1);
        self.outcome
    }

    pub fn is_integer(&self, value: Value) -> bool {
        matches!(self.graph.nodes[value].ty, Some(Type::I32 | Type::I64))
    }

    /// The value, if only one is possible here.
    pub fn constant(&self, value: Value) -> Option<Constant> {
        let (node, known) = (&self.graph.nodes[value], self.known.get(value));
        match (&node.op, node.ty?) {
            (Op::Const(constant), _) => Some(*constant),
            (_, Type::I32) => known.range.single().map(|value| Constant::Int(value as i32)),
            (_, Type::I64) => known.range.single().map(Constant::Long),
            _ => known.is_null.then_some(Constant::Null),
        }
    }

    pub fn constant_node(&mut self, constant: Constant) -> Value {
        self.find(Op::Const(constant), &[]).unwrap_or_else(|| {
            let value = self.graph.new_constant(constant);
            self.known.add(&self.graph.nodes[value]);
            self.describe(value);
            self.remember(Op::Const(constant), &[], value);
            self.body.push(value);
            value
        })
    }

    pub fn rewrite(&mut self, value: Value, op: Op, args: &[Value]) -> Fold {
        let node = &mut self.graph.nodes[value];
        (node.op, node.args) = (op, SmallVec::from_slice(args));
        Fold::Changed
    }

    /// The node that has computed or checked this above.
    pub fn find(&self, op: Op, args: &[Value]) -> Option<Value> {
        self.find_expression(&Expression::new(op, args))
    }

    fn find_expression(&self, expression: &Expression) -> Option<Value> {
        let &(value, block) = self.expressions.get(expression)?;
        self.dominators.dominates(block, self.block).then_some(value)
    }

    pub fn remember(&mut self, op: Op, args: &[Value], value: Value) {
        let expression = Expression::new(op, args);
        if !self.is_on_edge && self.find_expression(&expression).is_none() {
            self.expressions.insert(expression, (value, self.block));
        }
    }
}

impl Input {
    fn either(self, other: Input, world: World) -> Input {
        Input {
            same: self.same.filter(|_| self.same == other.same),
            known: self.known.either(other.known, world),
            never_falls: self.never_falls && other.never_falls,
            never_rises: self.never_rises && other.never_rises,
        }
    }
}
