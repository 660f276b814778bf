//! Straight code with guards, to run before a loop. Until it is placed, it is only garbage in the graph.

use super::sum::Sum;
use super::{Body, Nest};
use crate::edit::{EdgeId, Edit};
use crate::passes::effects::can_speculate;
use ir::{
    BinaryOp, Block, Condition, Constant, Edge, Exit, Graph, Loop, Node, Op, Type, UnaryOp, Value, semantics,
};
use model::Kind;
use rustc_hash::FxHashMap;

/// How deeply expressions are searched.
pub(super) const MAX_DEPTH: usize = 8;

enum Step {
    Compute(Value),
    /// Fails if this is zero.
    Guard(Value),
}

/// A point among the steps.
pub(super) struct Mark(usize);

pub(super) struct Prelude<'a> {
    pub graph: &'a mut Graph,
    pub body: Body,
    /// The way into the loop.
    pub entry: Edge,
    steps: Vec<Step>,
    /// For nodes of the loop: what computes the same before it, if anything can.
    copies: FxHashMap<Value, Option<Value>>,
}

impl<'a> Prelude<'a> {
    pub fn new(graph: &'a mut Graph, nest: &Nest, found: &Loop, preheader: Block) -> Prelude<'a> {
        Prelude::on_edge(graph, nest, found, (preheader, 0))
    }

    pub fn on_edge(graph: &'a mut Graph, nest: &Nest, found: &Loop, entry: EdgeId) -> Prelude<'a> {
        let (body, entry) = (Body::new(graph, &nest.dominators, found), graph.edge(entry).clone());
        Prelude { graph, body, entry, steps: Vec::new(), copies: FxHashMap::default() }
    }

    pub fn type_of(&self, value: Value) -> Type {
        self.graph.nodes[value].ty.expect("a value that is used has a type")
    }

    pub fn integer(&self, value: Value) -> Option<i64> {
        self.graph.constant(value)?.integer()
    }

    /// The value as the prelude may use it, if it is the same in all iterations.
    pub fn fixed(&mut self, value: Value) -> Option<Value> {
        self.fixed_within(value, MAX_DEPTH)
    }

    fn fixed_within(&mut self, value: Value, depth: usize) -> Option<Value> {
        if self.body.is_invariant(value) {
            return Some(value);
        }
        if let Some(&known) = self.copies.get(&value) {
            return known;
        }
        let node = self.graph.nodes[value].clone();
        let depth = depth.checked_sub(1).filter(|_| can_speculate(&node))?;
        let args = node.args.iter().map(|&arg| self.fixed_within(arg, depth)).collect::<Option<_>>();
        let copy = args.map(|args| self.push_node(Node { args, state: None, ..node }));
        self.copies.insert(value, copy);
        copy
    }

    pub fn fixed_args(&mut self, node: &Node) -> Option<Node> {
        Some(Node {
            args: node.args.iter().map(|&arg| self.fixed(arg)).collect::<Option<_>>()?,
            ..node.clone()
        })
    }

    /// Computes `node` here, in place of the loop's `value`. Values must be replaced in the order of the loop.
    pub fn replace(&mut self, value: Value, node: Node) -> Value {
        let copy = self.push_node(node);
        self.copies.insert(value, Some(copy));
        self.copies.retain(|_, copy| copy.is_some());
        copy
    }

    pub fn push_node(&mut self, node: Node) -> Value {
        let value = self.graph.nodes.push(node);
        self.steps.push(Step::Compute(value));
        value
    }

    pub fn push(&mut self, op: Op, args: &[Value], ty: Type) -> Value {
        self.push_node(Node::new(op, args, Some(ty)))
    }

    pub fn constant(&mut self, constant: impl Into<Constant>) -> Value {
        let constant = constant.into();
        self.push(Op::Const(constant), &[], constant.ty())
    }

    /// Cut to the type.
    pub fn number(&mut self, number: i64, ty: Type) -> Value {
        if ty == Type::I32 { self.constant(number as i32) } else { self.constant(number) }
    }

    /// Between integers.
    pub fn resize(&mut self, x: Value, ty: Type) -> Value {
        match self.integer(x) {
            _ if self.type_of(x) == ty => x,
            Some(number) => self.number(number, ty),
            None => self.push(
                Op::Unary(UnaryOp::Convert(if ty == Type::I32 { Kind::Int } else { Kind::Long })),
                &[x],
                ty,
            ),
        }
    }

    /// Of integers. It folds enough that constant steps and counts look constant.
    pub fn binary(&mut self, op: BinaryOp, x: Value, y: Value) -> Value {
        let constants = self.graph.constant(x).zip(self.graph.constant(y));
        if let Some(result) = constants.and_then(|(x, y)| semantics::binary(op, x, y)) {
            return self.constant(result);
        }
        match (op, self.integer(x), self.integer(y)) {
            (BinaryOp::Add | BinaryOp::Sub, _, Some(0)) | (BinaryOp::Mul, _, Some(1)) => x,
            (BinaryOp::Mul | BinaryOp::Shl, Some(0), _) => x,
            (BinaryOp::Add, Some(0), _) | (BinaryOp::Mul, Some(1), _) => y,
            _ => self.push(Op::Binary(op), &[x, y], self.type_of(x)),
        }
    }

    pub fn with_number(&mut self, op: BinaryOp, x: Value, number: i64) -> Value {
        let y = self.number(number, if op.is_shift() { Type::I32 } else { self.type_of(x) });
        self.binary(op, x, y)
    }

    pub fn compare(&mut self, condition: Condition, x: Value, y: Value) -> Value {
        self.push(Op::Compare(condition), &[x, y], Type::I32)
    }

    pub fn sum(&self, value: Value) -> Sum {
        Sum::of(self.graph, value)
    }

    /// Cut to the type.
    pub fn value_of(&mut self, sum: &Sum, ty: Type) -> Value {
        let mut terms = sum.terms.clone();
        terms.sort_by_key(|term| term.1 < 0);
        let mut total = self.number(0, ty);
        for (value, factor) in terms {
            let term = self.resize(value, ty);
            let term = self.with_number(BinaryOp::Mul, term, factor.wrapping_abs());
            total = self.binary(if factor < 0 { BinaryOp::Sub } else { BinaryOp::Add }, total, term);
        }
        self.with_number(BinaryOp::Add, total, sum.constant)
    }

    /// Of two sums, as an `I64`.
    pub fn combine(&mut self, op: BinaryOp, x: &Sum, y: &Sum) -> Sum {
        match (op, x.as_constant(), y.as_constant()) {
            (BinaryOp::Mul, Some(factor), _) => y.times(factor),
            (BinaryOp::Mul, _, Some(factor)) => x.times(factor),
            _ => {
                let [x, y] = [x, y].map(|sum| self.value_of(sum, Type::I64));
                let result = self.binary(op, x, y);
                self.sum(result)
            }
        }
    }

    pub fn guard(&mut self, condition: Value) {
        self.steps.push(Step::Guard(condition));
    }

    pub fn has_guards(&self) -> bool {
        self.steps.iter().any(|step| matches!(step, Step::Guard(_)))
    }

    pub fn guard_that(&mut self, condition: Condition, x: Value, y: Value) {
        let holds = self.compare(condition, x, y);
        self.guard(holds);
    }

    pub fn guard_non_null(&mut self, object: Value) {
        let null = self.constant(Constant::Null);
        self.guard_that(Condition::Ne, object, null);
    }

    /// Guards that `low <= high`. Neither may wrap around. Where it can, it compares `int`s, which `simplify` may decide.
    pub fn guard_at_most(&mut self, low: &Sum, high: &Sum) {
        let is_small = |sum: &Sum| {
            let is_int = |&(value, factor): &(Value, i64)| {
                self.type_of(value) == Type::I32 && factor.unsigned_abs() < 1 << 20
            };
            sum.terms.iter().all(is_int) && sum.constant.unsigned_abs() < 1 << 61
        };
        let slack = high.minus(low);
        let fits = |number: i64| i32::try_from(number).is_ok();
        let (condition, x, y) = match (&slack.terms[..], slack.constant) {
            _ if !(is_small(low) && is_small(high)) => {
                (Condition::Le, self.value_of(low, Type::I64), self.value_of(high, Type::I64))
            }
            (&[], 0..) => return,
            (&[(x, 1)], constant) if fits(-constant) => (Condition::Le, self.number(-constant, Type::I32), x),
            (&[(x, -1)], constant) if fits(constant) => (Condition::Le, x, self.number(constant, Type::I32)),
            (&[(x, -1), (y, 1)] | &[(y, 1), (x, -1)], 0) => (Condition::Le, x, y),
            (&[(x, -1), (y, 1)] | &[(y, 1), (x, -1)], -1) => (Condition::Lt, x, y),
            _ => (Condition::Le, self.constant(0i64), self.value_of(&slack, Type::I64)),
        };
        self.guard_that(condition, x, y);
    }

    /// Appends the steps so far to `block`, whose exit comes after them. Returns the block that then has that exit.
    pub fn place(&mut self, mut block: Block, failure: &Edge) -> Block {
        for step in std::mem::take(&mut self.steps) {
            match step {
                Step::Compute(value) => self.graph.blocks[block].body.push(value),
                Step::Guard(condition) => {
                    let exit = std::mem::take(&mut self.graph.blocks[block].exit);
                    let next = self.graph.new_block(exit, false);
                    self.graph.blocks[block].exit =
                        Exit::Branch { condition, edges: [Edge::new(next, &[]), failure.clone()] };
                    block = next;
                }
            }
        }
        block
    }

    pub fn mark(&self) -> Mark {
        Mark(self.steps.len())
    }

    /// Like [`Prelude::place`], for steps without guards.
    pub fn append_to(&mut self, block: Block) {
        self.append_since(Mark(0), block);
    }

    pub fn append_since(&mut self, mark: Mark, block: Block) {
        self.graph.blocks[block].body.extend(self.steps.drain(mark.0..).map(|step| match step {
            Step::Compute(value) => value,
            Step::Guard(_) => unreachable!("it has nowhere to go"),
        }));
    }
}
