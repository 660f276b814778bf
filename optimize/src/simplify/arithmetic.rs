//! Folds arithmetic and comparisons, and bounds their results.

use super::control::opposite;
use super::knowledge::Known;
use super::range::{Range, width};
use super::walk::{Fold, Walk};
use ir::{BinaryOp, Condition, Constant, Graph, Op, Place, Type, UnaryOp, Value, semantics};
use model::Kind;

impl Walk<'_> {
    pub fn fold_arithmetic(&mut self, value: Value) -> Fold {
        let node = &self.graph.nodes[value];
        match (&node.op, &node.args[..]) {
            (&Op::Unary(op), &[x]) => self.fold_unary(op, x),
            (&Op::Binary(op), &[x, y]) => self.fold_binary(value, op, x, y),
            (&Op::Compare(condition), &[x, y]) => self.fold_compare(value, condition, x, y),
            (Op::Select, &[condition, x, y]) => self.fold_select(value, condition, x, y),
            _ => Fold::Keep,
        }
    }

    fn fold_unary(&self, op: UnaryOp, x: Value) -> Fold {
        if let Some(result) = self.constant(x).and_then(|x| semantics::unary(op, x)) {
            return Fold::Constant(result);
        }
        let argument = &self.graph.nodes[x];
        match (op, &argument.op) {
            (UnaryOp::Convert(kind), _)
                if argument.ty == Some(kind.into())
                    && self.known.range(x).is_within(Range::of_kind(kind)) =>
            {
                Fold::Value(x)
            }
            (UnaryOp::Convert(Kind::Int), Op::Unary(UnaryOp::Convert(Kind::Long)))
                if self.graph.nodes[argument.args[0]].ty == Some(Type::I32) =>
            {
                Fold::Value(argument.args[0])
            }
            (UnaryOp::Negate | UnaryOp::Reinterpret | UnaryOp::ReverseBytes, Op::Unary(inner))
                if *inner == op =>
            {
                Fold::Value(argument.args[0])
            }
            _ => Fold::Keep,
        }
    }

    /// The arguments of a commutative operation have one order, with any constant last.
    fn should_swap(&self, x: Value, y: Value) -> bool {
        let rank = |value| (self.graph.constant(value).is_some(), value);
        rank(x) > rank(y)
    }

    fn fold_binary(&mut self, value: Value, op: BinaryOp, x: Value, y: Value) -> Fold {
        use BinaryOp::*;
        if let Some(result) =
            self.constant(x).zip(self.constant(y)).and_then(|(x, y)| semantics::binary(op, x, y))
        {
            return Fold::Constant(result);
        }
        let Some(ty) = self.graph.nodes[x].ty.filter(|_| self.is_integer(x)) else { return Fold::Keep };
        if matches!(op, Add | Mul | And | Or | Xor | Min | Max) && self.should_swap(x, y) {
            return self.rewrite(value, Op::Binary(op), &[y, x]);
        }
        match op {
            Sub | Xor if x == y => Fold::Constant(Constant::zero(ty)),
            And | Or if x == y => Fold::Value(x),
            Min | Max if self.known.is_at_most(x, y, 0) => Fold::Value(if op == Min { x } else { y }),
            Min | Max if self.known.is_at_most(y, x, 0) => Fold::Value(if op == Min { y } else { x }),
            _ => match self.known.range(y).single() {
                Some(constant) => self.fold_with_constant(value, op, x, constant, ty),
                None => Fold::Keep,
            },
        }
    }

    fn fold_with_constant(&mut self, value: Value, op: BinaryOp, x: Value, y: i64, ty: Type) -> Fold {
        use BinaryOp::*;
        let range = self.known.range(x);
        let is_power = |number: i64| number > 0 && number.count_ones() == 1;
        let inner = &self.graph.nodes[x];
        let integer =
            |number: i64| if ty == Type::I32 { Constant::Int(number as i32) } else { Constant::Long(number) };
        let (op, x, y) = match (op, y) {
            (Add | Sub | Or | Xor, 0) | (Mul | Div, 1) | (And, -1) => return Fold::Value(x),
            _ if op.is_shift() && (y as u32).is_multiple_of(width(ty)) => return Fold::Value(x),
            (And, _) if is_power(y.wrapping_add(1)) && range.is_within(Range::new(0, y)) => {
                return Fold::Value(x);
            }
            (Sub, _) => (Add, x, integer(y.wrapping_neg())),
            (Div, _) if range.low >= 0 && is_power(y) => (Shr, x, Constant::Int(y.trailing_zeros() as i32)),
            (Rem, _) if range.low >= 0 && is_power(y) => (And, x, integer(y - 1)),
            (Add | Mul | And | Or | Xor, _) if inner.op == Op::Binary(op) => {
                let both =
                    self.graph.constant(inner.args[1]).and_then(|it| semantics::binary(op, it, integer(y)));
                let Some(both) = both else { return Fold::Keep };
                (op, inner.args[0], both)
            }
            _ => return Fold::Keep,
        };
        let y = self.constant_node(y);
        self.rewrite(value, Op::Binary(op), &[x, y])
    }

    fn fold_compare(&mut self, value: Value, condition: Condition, x: Value, y: Value) -> Fold {
        let is_equality = matches!(condition, Condition::Eq | Condition::Ne);
        if is_equality && self.should_swap(x, y) {
            return self.rewrite(value, Op::Compare(condition), &[y, x]);
        }
        if let Some(holds) = self.decide(condition, x, y) {
            return Fold::Constant(holds.into());
        }
        let Some(Constant::Int(truth @ (0 | 1))) = self.constant(y) else { return Fold::Keep };
        if !is_equality || !self.known.range(x).is_within(Range::BOOLEAN) {
            return Fold::Keep;
        }
        if (condition == Condition::Eq) == (truth == 1) {
            return Fold::Value(x);
        }
        let inner = &self.graph.nodes[x];
        match (&inner.op, &inner.args[..]) {
            (&Op::Compare(inner), &[a, b]) => match opposite(inner) {
                (negated, false) => self.rewrite(value, Op::Compare(negated), &[a, b]),
                (negated, true) if self.is_integer(a) => self.rewrite(value, Op::Compare(negated), &[b, a]),
                _ => Fold::Keep,
            },
            _ => Fold::Keep,
        }
    }

    fn fold_select(&mut self, value: Value, condition: Value, x: Value, y: Value) -> Fold {
        if let Some(holds) = self.truth(condition).or((x == y).then_some(true)) {
            return Fold::Value(if holds { x } else { y });
        }
        let test = match (self.constant(x), self.constant(y)) {
            (Some(Constant::Int(1)), Some(Constant::Int(0))) => Condition::Ne,
            (Some(Constant::Int(0)), Some(Constant::Int(1))) => Condition::Eq,
            _ => return Fold::Keep,
        };
        let zero = self.constant_node(Constant::Int(0));
        self.rewrite(value, Op::Compare(test), &[condition, zero])
    }

    /// The result of a comparison, if it is known.
    pub fn decide(&self, condition: Condition, x: Value, y: Value) -> Option<bool> {
        if let Some((x, y)) = self.constant(x).zip(self.constant(y)) {
            return semantics::compare(condition, x, y);
        }
        let less = |x, y, offset| {
            let holds = self.known.is_at_most(x, y, offset);
            (holds || self.known.is_at_most(y, x, -1 - offset)).then_some(holds)
        };
        let is_natural = || self.known.range(x).low >= 0 && self.known.range(y).low >= 0;
        match condition {
            Condition::Eq => self.decide_equal(x, y),
            Condition::Ne => self.decide_equal(x, y).map(|equal| !equal),
            _ if !self.is_integer(x) => None,
            Condition::Lt => less(x, y, -1),
            Condition::Le => less(x, y, 0),
            Condition::Below if is_natural() => less(x, y, -1),
            Condition::BelowOrEqual if is_natural() => less(x, y, 0),
            Condition::Below | Condition::BelowOrEqual => None,
        }
    }

    fn decide_equal(&self, x: Value, y: Value) -> Option<bool> {
        let differs = match self.graph.nodes[x].ty? {
            Type::F32 | Type::F64 => false,
            _ if x == y => return Some(true),
            Type::Ref => self.are_distinct(x, y),
            Type::I32 | Type::I64 => {
                (self.known.range(y).single() == Some(0) && self.truth(x) == Some(true))
                    || self.known.is_at_most(x, y, -1)
                    || self.known.is_at_most(y, x, -1)
            }
        };
        let earlier = |condition| self.known.range(self.find(Op::Compare(condition), &[x, y])?).single();
        (differs.then_some(false))
            .or_else(|| earlier(Condition::Eq).map(|holds| holds != 0))
            .or_else(|| earlier(Condition::Ne).map(|holds| holds == 0))
    }

    pub fn describe_integer(&mut self, value: Value) {
        let (node, classes) = (&self.graph.nodes[value], self.world.classes);
        let Some(ty) = node.ty else { return };
        let argument = |index: usize| self.known.range(node.args[index]);
        let range = match node.op {
            Op::Param if self.block == Graph::ENTRY => {
                let index = self.graph.parameters().iter().position(|&param| param == value);
                index
                    .and_then(|index| classes.method(self.graph.method).signature.parameters.get(index))
                    .map(|&kind| Range::of_kind(kind))
            }
            Op::Unary(op) if self.is_integer(node.args[0]) => {
                self.graph.nodes[node.args[0]].ty.and_then(|from| Range::unary(op, argument(0), from))
            }
            Op::Binary(op) => Range::binary(op, argument(0), argument(1), ty),
            Op::Compare(_) | Op::InstanceOf(_) | Op::IsSubtype => Some(Range::BOOLEAN),
            Op::Select => Some(argument(1).union(argument(2))),
            Op::Length => Some(Range::LENGTH),
            // Raw memory may hold any byte where a boolean is expected.
            Op::Memory(Place::Raw(Kind::Boolean), _) => None,
            Op::Memory(place, _) => Some(Range::of_kind(place.kind(classes))),
            Op::Call(method) | Op::CallVirtual { method, .. } => {
                classes.method(method).signature.result.map(Range::of_kind)
            }
            _ => None,
        };
        let Some(range) = range else { return };
        self.known.define(value, Known { range, ..Known::of(node) });
        match (&node.op, &node.args[..]) {
            (&Op::Binary(op), &[x, y]) => self.relate(value, op, x, y),
            (Op::Unary(UnaryOp::Convert(_)), &[x]) if self.known.range(x) == range => {
                self.known.assume_at_most(value, x, 0);
                self.known.assume_at_most(x, value, 0);
            }
            _ => {}
        }
    }

    /// Bounds a result, which has not wrapped around, by the arguments.
    fn relate(&mut self, value: Value, op: BinaryOp, x: Value, y: Value) {
        let (left, right) = (self.known.range(x), self.known.range(y));
        let is_ordered = op == BinaryOp::Sub && self.known.is_at_most(y, x, 0);
        let mut at_most = |x, y, offset: Option<i64>| offset.map(|it| self.known.assume_at_most(x, y, it));
        match op {
            BinaryOp::Add => {
                at_most(value, x, Some(right.high));
                at_most(x, value, right.low.checked_neg());
                at_most(y, value, left.low.checked_neg().filter(|_| left.low >= 0));
            }
            BinaryOp::Sub => {
                at_most(value, x, right.low.checked_neg());
            }
            BinaryOp::And => {
                at_most(value, x, (left.low >= 0).then_some(0));
                at_most(value, y, (right.low >= 0).then_some(0));
            }
            // A divisor is not zero.
            BinaryOp::Rem => {
                at_most(value, y, (right.low >= 0).then_some(-1));
            }
            BinaryOp::Div | BinaryOp::Shr | BinaryOp::UnsignedShr => {
                at_most(value, x, (left.low >= 0).then_some(0));
            }
            BinaryOp::Min => {
                at_most(value, x, Some(0));
                at_most(value, y, Some(0));
            }
            BinaryOp::Max => {
                at_most(x, value, Some(0));
                at_most(y, value, Some(0));
            }
            _ => {}
        }
        if is_ordered {
            self.known.narrow(value, Range::new(0, i64::MAX));
        }
    }
}
