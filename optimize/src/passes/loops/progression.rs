//! Integers to which each iteration adds the same, and how many iterations a test of one lets pass.

use super::prelude::{MAX_DEPTH, Prelude};
use super::sum::Sum;
use crate::edit::EdgeId;
use ir::{BinaryOp, Block, Condition, Exit, Node, Op, Type, UnaryOp, Value};
use model::Kind;

/// A step below this cannot overflow a `long` in 2³² iterations.
const SHORT_STEP: u64 = 1 << 20;

/// In iteration `k`, counted from zero, the value is `first + k * step`, wrapping around. Both are in the prelude.
#[derive(Clone, Copy)]
pub(super) struct Progression {
    pub first: Value,
    pub step: Value,
}

/// A branch that takes `onward` while a progression has not reached a fixed limit.
#[derive(Clone, Copy)]
pub(super) struct Test {
    pub onward: EdgeId,
    /// In the loop.
    pub counter: Value,
    pub progression: Progression,
    pub limit: Value,
    /// The limit is above the counter. The step may still lead away from it.
    pub rises: bool,
    /// `Lt`, `Le`, `Ne` or an unsigned one, with the lower value first.
    pub condition: Condition,
}

impl Test {
    /// The lower and the higher of a counter and a limit.
    pub fn ordered<T>(&self, counter: T, limit: T) -> [T; 2] {
        if self.rises { [counter, limit] } else { [limit, counter] }
    }

    pub fn sign(&self) -> i64 {
        if self.rises { 1 } else { -1 }
    }

    pub fn is_signed_order(&self) -> bool {
        matches!(self.condition, Condition::Lt | Condition::Le)
    }
}

impl Prelude<'_> {
    pub fn progression(&mut self, value: Value) -> Option<Progression> {
        self.progression_within(value, MAX_DEPTH)
    }

    fn progression_within(&mut self, value: Value, depth: usize) -> Option<Progression> {
        let (depth, ty) = (depth.checked_sub(1)?, self.type_of(value));
        if !matches!(ty, Type::I32 | Type::I64) {
            return None;
        }
        if let Some(first) = self.fixed(value) {
            return Some(Progression { first, step: self.number(0, ty) });
        }
        let Node { op, args, .. } = self.graph.nodes[value].clone();
        let [first, step] = match op {
            Op::Param => {
                let index = self.graph.blocks[self.body.header].params.iter().position(|&it| it == value)?;
                let nexts: Vec<_> = self.body.next_values(self.graph, index).collect::<Option<_>>()?;
                let steps: Vec<_> =
                    nexts.iter().map(|&next| self.excess(next, value, depth)).collect::<Option<_>>()?;
                let agrees = steps.iter().all(|step| step.minus(&steps[0]).as_constant() == Some(0));
                [self.entry.args[index], agrees.then(|| self.value_of(&steps[0], ty))?]
            }
            Op::Binary(op @ (BinaryOp::Add | BinaryOp::Sub)) => {
                let (x, y) =
                    (self.progression_within(args[0], depth)?, self.progression_within(args[1], depth)?);
                [self.binary(op, x.first, y.first), self.binary(op, x.step, y.step)]
            }
            Op::Binary(op @ (BinaryOp::Mul | BinaryOp::Shl)) => {
                let swaps = op == BinaryOp::Mul && self.fixed(args[0]).is_some();
                let factor = self.fixed(args[usize::from(!swaps)])?;
                let x = self.progression_within(args[usize::from(swaps)], depth)?;
                [x.first, x.step].map(|it| self.binary(op, it, factor))
            }
            Op::Unary(UnaryOp::Negate) => {
                let x = self.progression_within(args[0], depth)?;
                [x.first, x.step].map(|it| self.with_number(BinaryOp::Mul, it, -1))
            }
            Op::Unary(UnaryOp::Convert(Kind::Int)) => {
                let x = self.progression_within(args[0], depth)?;
                [x.first, x.step].map(|it| self.resize(it, ty))
            }
            _ => return None,
        };
        Some(Progression { first, step })
    }

    /// `value - base`, if that is fixed.
    fn excess(&mut self, value: Value, base: Value, depth: usize) -> Option<Sum> {
        if value == base {
            return Some(Sum::default());
        }
        let Node { op: Op::Binary(op @ (BinaryOp::Add | BinaryOp::Sub)), args, .. } =
            self.graph.nodes[value].clone()
        else {
            return None;
        };
        let swaps = op == BinaryOp::Add && self.fixed(args[0]).is_some();
        let addend = self.fixed(args[usize::from(!swaps)])?;
        let rest = self.excess(args[usize::from(swaps)], base, depth.checked_sub(1)?)?;
        Some(rest.plus(self.sum(addend).times(if op == BinaryOp::Add { 1 } else { -1 })))
    }

    /// An `int` as another one plus a small constant, which may be zero.
    pub fn split_offset(&self, value: Value) -> (Value, i64) {
        match &self.graph.nodes[value] {
            Node { op: Op::Binary(BinaryOp::Add), args, ty: Some(Type::I32), .. } => {
                let offset = self.integer(args[1]).filter(|offset| offset.abs() < 1 << 16);
                offset.map_or((value, 0), |offset| (args[0], offset))
            }
            _ => (value, 0),
        }
    }

    /// What must hold for a branch to take this edge.
    pub fn test_for(&mut self, onward @ (block, index): EdgeId) -> Option<Test> {
        let Exit::Branch { condition, .. } = self.graph.blocks[block].exit else { return None };
        let Node { op: Op::Compare(condition), ref args, .. } = self.graph.nodes[condition] else {
            return None;
        };
        let (condition, low, high) = match (condition, index) {
            (Condition::Eq, 0) | (Condition::Ne, 1) => return None,
            (_, 0) => (condition, args[0], args[1]),
            (Condition::Eq, _) => (Condition::Ne, args[0], args[1]),
            (Condition::Lt, _) => (Condition::Le, args[1], args[0]),
            (Condition::Le, _) => (Condition::Lt, args[1], args[0]),
            (Condition::Below, _) => (Condition::BelowOrEqual, args[1], args[0]),
            _ => (Condition::Below, args[1], args[0]),
        };
        let (counter, limit, mut rises) = match (self.fixed(low), self.fixed(high)) {
            (None, Some(limit)) => (low, limit, true),
            (Some(limit), None) => (high, limit, false),
            _ => return None,
        };
        let progression = self.progression(counter)?;
        if condition == Condition::Ne {
            rises = self.integer(progression.step).filter(|step| step.unsigned_abs() == 1)? > 0;
        }
        Some(Test { onward, counter, progression, limit, rises, condition })
    }

    /// The test by which `block` leaves the loop, unless its counter is known to move away from its limit.
    pub fn exit_test(&mut self, block: Block) -> Option<Test> {
        let [first, second] = self.graph.blocks[block].exit.edges() else { return None };
        let stays = self.body.contains(second.target);
        let test =
            (self.body.contains(first.target) != stays).then(|| self.test_for((block, stays.into())))??;
        let approaches = self.integer(test.progression.step).is_none_or(|step| step.signum() == test.sign());
        (approaches && (test.is_signed_order() || test.condition == Condition::Ne)).then_some(test)
    }

    /// How many iterations pass an exit test; zero or less if none does. Guards that the counter gets to its limit
    /// without wrapping around.
    pub fn trips(&mut self, test: &Test) -> Sum {
        let Test { progression: Progression { first, step }, limit, .. } = *test;
        let [low, high] = test.ordered(first, limit).map(|it| self.sum(it));
        let (stride, is_long) = (self.sum(step).times(test.sign()), self.type_of(first) == Type::I64);
        let inclusion = i64::from(test.condition == Condition::Le);
        let distance = high.minus(&low).plus(inclusion);
        self.guard_at_most(&1.into(), &stride);
        if is_long || test.condition == Condition::Ne {
            self.guard_at_most(&low, &high);
        }
        if is_long {
            // This leaves room for all that is added to them.
            self.guard_at_most(&(-1 << 60).into(), &low);
            self.guard_at_most(&high, &(1 << 60).into());
            self.guard_at_most(&stride, &(1 << 30).into());
        } else if (stride.as_constant(), inclusion) != (Some(1), 0) {
            let beyond = self.sum(limit).times(test.sign()).plus(stride.plus(inclusion - 1));
            self.guard_at_most(&beyond, &(i64::from(i32::MAX) + i64::from(!test.rises)).into());
        }
        let rounded = distance.plus(stride.plus(-1));
        match stride.as_constant() {
            Some(1) => distance,
            Some(power @ 2..) if power.count_ones() == 1 => {
                let rounded = self.value_of(&rounded, Type::I64);
                let trips = self.with_number(BinaryOp::Shr, rounded, power.ilog2().into());
                self.sum(trips)
            }
            _ => self.combine(BinaryOp::Div, &rounded, &stride),
        }
    }

    /// The most whole iterations that a test lets pass, where its guards hold.
    pub fn constant_trips(&mut self) -> Option<i64> {
        let tests: Vec<_> =
            self.body.always.clone().into_iter().filter_map(|block| self.exit_test(block)).collect();
        tests.iter().filter_map(|test| self.trips(test).as_constant()).min()
    }

    /// The value after some iterations.
    pub fn advance(&mut self, progression: Progression, iterations: Value) -> Value {
        let iterations = self.resize(iterations, self.type_of(progression.first));
        let distance = self.binary(BinaryOp::Mul, progression.step, iterations);
        self.binary(BinaryOp::Add, progression.first, distance)
    }

    /// The least and the most of its values in `count` iterations, unless it wraps around. That is at most 2³².
    pub fn extremes(&mut self, Progression { first, step }: Progression, count: &Sum) -> Option<[Sum; 2]> {
        let (start, stride) = (self.sum(first), self.sum(step));
        let is_long = self.type_of(first) == Type::I64;
        if stride.as_constant().is_none_or(|step| step.unsigned_abs() >= SHORT_STEP) {
            (!is_long).then(|| self.guard_at_most(count, &i64::from(i32::MAX).into()))?;
        }
        if is_long {
            self.guard_at_most(&(-1 << 60).into(), &start);
            self.guard_at_most(&start, &(1 << 60).into());
        }
        let end = start.plus(self.combine(BinaryOp::Mul, &stride, &count.plus(-1)));
        Some(match stride.as_constant() {
            Some(0..) => [start, end],
            Some(_) => [end, start],
            None => [BinaryOp::Min, BinaryOp::Max].map(|op| self.combine(op, &start, &end)),
        })
    }
}
