//! Random loops over arrays of every primitive kind, in the shapes that the loop passes look for.
//!
//! The general generator's arrays are too short for these passes, and its loops too wild.

use crate::interpreter::{Abrupt, Machine};
use crate::random::{Graphs, config, rng_from};
use crate::{Everything, context};
use ir::BinaryOp::{self, *};
use ir::{
    Access, Block, Builder, Check, Condition, Constant, Exit, FrameState, Graph, Op, Order, Place, Sample,
    Type, UnaryOp, Value, semantics,
};
use model::{Classes, Kind, MethodId};
use optimize::{Level, Optimizer};
use proptest::prelude::*;
use proptest::test_runner::TestRng;
use std::collections::BTreeSet;
use std::sync::Arc;

/// There are two arrays of each kind, which may be the same one.
const KINDS: [Kind; 7] =
    [Kind::Byte, Kind::Char, Kind::Short, Kind::Int, Kind::Long, Kind::Float, Kind::Double];
const CLASSES: &str = "class Loops\nmethod Loops.run(III[B[B[C[C[S[S[I[I[J[J[F[F[D[D)J static";
const SCALARS: usize = 3;
const LONGEST: i32 = 90;
const FUEL: usize = 20_000;

struct Generator<'a> {
    rng: &'a mut TestRng,
    builder: Builder<'a>,
    /// The few kinds that this method's arrays have, so that accesses meet.
    kinds: Vec<Kind>,
    /// The `int`s that the open loops count with, the innermost last.
    counters: Vec<Value>,
    /// Whether it keeps to what can be vectorized.
    is_tame: bool,
}

fn is_float(ty: Type) -> bool {
    matches!(ty, Type::F32 | Type::F64)
}

fn kind_of(ty: Type) -> Kind {
    KINDS.into_iter().rfind(|&kind| Type::from(kind) == ty).expect("it is a number")
}

fn number(rng: &mut TestRng, kind: Kind) -> Constant {
    let corners = [0.0, -0.0, 1.0, -1.0, 3.0, 0.5, 7.0, 31.0, 200.0, -40000.0, 3e9, -1e19, f64::NAN];
    let any = match corners.get(rng.random_range(0..2 * corners.len())) {
        Some(&corner) => corner.into(),
        None => Constant::Long(rng.random::<i64>() >> rng.random_range(0..64)),
    };
    semantics::unary(UnaryOp::Convert(kind), any).expect("it is a number")
}

impl Generator<'_> {
    fn below(&mut self, limit: usize) -> usize {
        self.rng.random_range(0..limit)
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn is_wild(&mut self, one_in: usize) -> bool {
        !self.is_tame && self.below(one_in) == 0
    }

    fn type_of(&self, value: Value) -> Type {
        self.builder.graph.nodes[value].ty.expect("it has one")
    }

    fn cast(&mut self, value: Value, ty: Type) -> Value {
        self.builder.convert(value, kind_of(ty))
    }

    fn small(&mut self, choices: &[i32]) -> Value {
        let number = self.pick(choices);
        self.builder.constant(number)
    }

    fn scalar(&mut self) -> Value {
        let index = self.below(SCALARS);
        self.builder.parameters()[index]
    }

    /// Each has a line of its own.
    fn check(&mut self, check: Check, args: &[Value]) {
        let graph = &mut self.builder.graph;
        let line = graph.states.len() as u16;
        self.builder.state =
            Some(graph.states.push(FrameState { line, ..FrameState::somewhere_in(graph.method) }));
        self.builder.check(check, args);
    }

    /// With its length.
    fn array(&mut self) -> (Kind, Value, Value) {
        let kind = self.pick(&self.kinds.clone());
        let index =
            SCALARS + 2 * KINDS.iter().position(|&it| it == kind).expect("it is listed") + self.below(2);
        let array = self.builder.parameters()[index];
        self.check(Check::NotNull, &[array]);
        (kind, array, self.builder.push(Op::Length, &[array]))
    }

    fn index(&mut self) -> Value {
        let counter = if self.is_wild(4) {
            self.pick(&self.counters.clone())
        } else {
            self.counters[self.counters.len() - 1]
        };
        let (scalar, offset, factor) =
            (self.scalar(), self.small(&[1, 1, 2, -1, 9]), self.small(&[2, 3, -1, 1 << 30]));
        match self.below(if self.is_tame { 12 } else { 17 }) {
            0 | 1 => self.builder.binary(Add, counter, offset),
            2 => self.builder.binary(Add, counter, scalar),
            3 => scalar,
            12 => self.builder.binary(Sub, scalar, counter),
            13 => self.builder.binary(Mul, counter, factor),
            14 => self.builder.binary(Mul, scalar, counter),
            15 => self.builder.binary(Shl, counter, offset),
            16 => self.builder.binary(Add, self.counters[0], counter),
            _ => counter,
        }
    }

    fn element(&mut self) -> (Kind, [Value; 2]) {
        let ((kind, array, length), index) = (self.array(), self.index());
        // As the JDK's own tests of an index do.
        if self.is_wild(4) {
            let (zero, longs) = (self.builder.constant(0), self.below(4) == 0);
            let (condition, x, y) = self.pick(&[
                (Condition::Lt, index, length),
                (Condition::Le, zero, index),
                (Condition::Below, index, length),
            ]);
            let [x, y] = [x, y].map(|it| if longs { self.cast(it, Type::I64) } else { it });
            let holds = self.builder.compare(condition, x, y);
            self.leave_unless(holds, index, true);
        }
        self.check(Check::Bounds, &[index, length]);
        (kind, [array, index])
    }

    fn leave_unless(&mut self, condition: Value, result: Value, is_cold: bool) {
        let result = self.cast(result, Type::I64);
        let [onward, out] = self.builder.branch(condition);
        (self.builder.graph.blocks[out].exit, self.builder.graph.blocks[out].cold) =
            (Exit::Return(Some(result)), is_cold);
        self.builder.block = onward;
    }

    fn condition(&mut self) -> Value {
        let kind = self.pick(&self.kinds.clone());
        let [x, y] = [(); 2].map(|()| self.expression(kind.into(), 0));
        let condition = self.pick(&[Condition::Lt, Condition::Le, Condition::Eq, Condition::Ne]);
        self.builder.compare(condition, x, y)
    }

    /// Runs `arm` on either side of a branch, and merges the results.
    fn choice(&mut self, condition: Value, mut arm: impl FnMut(&mut Self, bool) -> Value) -> Value {
        let (merge, mut ty) = (self.builder.new_block(), Type::I32);
        for (block, holds) in self.builder.branch(condition).into_iter().zip([true, false]) {
            self.builder.block = block;
            let value = arm(self, holds);
            ty = self.type_of(value);
            self.builder.jump(merge, &[value]);
        }
        self.builder.block = merge;
        self.builder.add_param(merge, ty)
    }

    fn expression(&mut self, ty: Type, depth: usize) -> Value {
        let value = match self.below(if depth == 0 { 7 } else { 18 }) {
            0..=3 => {
                let (kind, place) = self.element();
                self.builder.push(Op::Memory(Place::Element(kind), Access::Load(Order::Plain)), &place)
            }
            4 => self.scalar(),
            5 => self.builder.constant(number(self.rng, kind_of(ty))),
            6 => self.pick(&self.counters.clone()),
            7 => {
                let condition = self.condition();
                self.choice(condition, |this, _| this.expression(ty, depth - 1))
            }
            8 => {
                let narrow =
                    UnaryOp::Convert(self.pick(&[Kind::Byte, Kind::Char, Kind::Short, Kind::Boolean]));
                let op = self.pick(&if is_float(ty) {
                    [UnaryOp::Negate, UnaryOp::Abs, UnaryOp::Sqrt]
                } else {
                    [UnaryOp::Negate, narrow, narrow]
                });
                let x = self.expression(if op == narrow { Type::I32 } else { ty }, depth - 1);
                self.builder.push(Op::Unary(op), &[x])
            }
            9 | 10 if !is_float(ty) => {
                let (op, x) =
                    (self.pick(&[Shl, Shl, Shr, UnsignedShr, RotateLeft]), self.expression(ty, depth - 1));
                let distance =
                    if self.below(3) == 0 { self.scalar() } else { self.small(&[1, 7, 8, 16, 33, -1]) };
                self.builder.binary(op, x, distance)
            }
            11 => self.condition(),
            _ => {
                let op = self.pick(if is_float(ty) {
                    &[Add, Sub, Mul, Div, Min, Max]
                } else {
                    &[Add, Sub, Mul, And, Or, Xor, Min, Max]
                });
                let [x, y] = [(); 2].map(|()| self.expression(ty, depth - 1));
                self.builder.binary(op, x, y)
            }
        };
        self.cast(value, ty)
    }

    /// Returns the new total.
    fn statement(&mut self, total: Value, op: BinaryOp) -> Value {
        let (ty, depth) = (self.type_of(total), self.below(3));
        match self.below(if self.is_tame { 8 } else { 12 }) {
            0..=3 => {
                let (kind, [array, index]) = self.element();
                let value = self.expression(kind.into(), depth);
                self.builder.push(
                    Op::Memory(Place::Element(kind), Access::Store(Order::Plain)),
                    &[array, index, value],
                );
                total
            }
            4 | 5 => {
                let (term, factor) = (self.expression(ty, depth), self.small(&[31, -3]));
                let total = if ty == Type::I32 && self.is_wild(3) {
                    self.builder.binary(Mul, total, factor)
                } else {
                    total
                };
                let op = if op == Add && self.below(3) == 0 { Sub } else { op };
                if self.below(4) == 0 {
                    self.builder.binary(op, term, total)
                } else {
                    self.builder.binary(op, total, term)
                }
            }
            6 => {
                let term = self.expression(ty, depth);
                let (x, y) = self.pick(&[(term, total), (total, term)]);
                let is_less = self.builder.compare(Condition::Lt, x, y);
                self.choice(is_less, |_, holds| if holds { term } else { total })
            }
            7 | 8 => {
                let condition = self.condition();
                self.choice(condition, |this, holds| if holds { this.statement(total, op) } else { total })
            }
            9 if self.below(2) == 0 => {
                // One iteration loads what the last has stored.
                let ((kind, [array, index]), offset) = (self.element(), self.small(&[0, 1, 1, -1]));
                let (place, other) = (Place::Element(kind), self.builder.binary(Add, index, offset));
                let old = self.builder.push(Op::Memory(place, Access::Load(Order::Plain)), &[array, index]);
                let (term, length) =
                    (self.expression(kind.into(), 0), self.builder.push(Op::Length, &[array]));
                let new = self.builder.binary(Sub, term, old);
                self.check(Check::Bounds, &[other, length]);
                self.builder.push(Op::Memory(place, Access::Store(Order::Plain)), &[array, other, new]);
                total
            }
            9 => {
                let condition = self.condition();
                self.leave_unless(condition, total, false);
                total
            }
            _ if self.counters.len() < 3 => self.counted_loop(total),
            _ => total,
        }
    }

    /// The first value, the limit and the step, as `int`s.
    fn range(&mut self, rises: bool) -> [Value; 3] {
        let low = if self.below(5) == 0 { self.scalar() } else { self.small(&[0, 0, 1, 2]) };
        let (length, less) = (self.array().2, self.small(&[0, 1, 2, 10, 10, 10]));
        let high = match self.below(8) {
            0 => self.scalar(),
            1 => self.small(&[0, 3, 4, 8, 33]),
            _ => self.builder.binary(Sub, length, less),
        };
        let step = if self.is_wild(8) {
            self.scalar()
        } else if self.is_wild(3) {
            self.small(&[2, 3, 4])
        } else {
            self.small(&[1])
        };
        if rises {
            [low, high, step]
        } else {
            [high, low, self.builder.push(Op::Unary(UnaryOp::Negate), &[step])]
        }
    }

    fn counted_loop(&mut self, total: Value) -> Value {
        let (rises, ty, total_type) = (
            self.below(4) > 0,
            self.pick(&[Type::I32, Type::I32, Type::I32, Type::I64]),
            self.type_of(total),
        );
        // Some loops count near the end of their type, and shift that away for their indices.
        let end = if ty == Type::I32 { i32::MAX.into() } else { i64::MAX };
        let bias = if self.is_wild(5) {
            if rises { end - self.pick(&[33, 60, 80]) } else { -end - self.pick(&[0, 1]) }
        } else {
            0
        };
        let bias = self.builder.constant(bias);
        let (bias, [first, limit, step]) =
            (self.cast(bias, ty), self.range(rises).map(|it| self.cast(it, ty)));
        let [first, limit] = [first, limit].map(|it| self.builder.binary(Add, it, bias));
        let [header, out] = [(); 2].map(|()| self.builder.new_block());
        let (start, is_first) = (self.small(&[0, 1]), self.builder.constant(1));
        self.builder.jump(header, &[first, start, is_first, total]);
        self.builder.block = header;
        let [counter, follower, is_first, total] =
            [ty, Type::I32, Type::I32, total_type].map(|ty| self.builder.add_param(header, ty));

        let condition =
            self.pick(&[Condition::Lt, Condition::Lt, Condition::Lt, Condition::Le, Condition::Ne]);
        let test = |this: &mut Self, counter, out: Block, total| {
            let (x, y) = if rises { (counter, limit) } else { (limit, counter) };
            let holds = this.builder.compare(condition, x, y);
            let [onward, done] = this.builder.branch(holds);
            this.builder.block = done;
            this.builder.jump(out, &[total]);
            this.builder.block = onward;
        };
        let tests_last = self.is_wild(5);
        if !tests_last {
            test(self, counter, out, total);
        }
        let index = self.builder.binary(Sub, counter, bias);
        let index = if self.below(6) == 0 { follower } else { self.cast(index, Type::I32) };
        self.counters.push(index);
        let op = self.pick(if is_float(total_type) {
            &[Add, Min, Max]
        } else {
            &[Add, Add, Mul, And, Or, Xor, Min, Max]
        });
        let mut total = total;
        if self.is_wild(8) {
            total =
                self.choice(is_first, |this, holds| if holds { this.statement(total, op) } else { total });
        }
        total = (0..self.pick(&[0, 1, 1, 1, 1, 2, 2, 3])).fold(total, |total, _| self.statement(total, op));
        if total_type == Type::I32 && self.below(6) == 0 {
            total = self.builder.convert(total, Kind::Byte);
        }
        self.counters.pop();
        let (stride, zero) =
            (if self.is_tame { self.small(&[1]) } else { self.small(&[1, 2, -1]) }, self.builder.constant(0));
        let (next, follower) =
            (self.builder.binary(Add, counter, step), self.builder.binary(Add, follower, stride));
        if tests_last {
            test(self, next, out, total);
        }
        self.builder.jump(header, &[next, follower, zero, total]);
        self.builder.block = out;
        self.builder.add_param(out, total_type)
    }
}

fn program(rng: &mut TestRng) -> (Sample, MethodId) {
    let mut sample = Sample::parse(CLASSES).unwrap();
    let method = sample.class(sample.find_class("Loops").unwrap()).methods[0];
    let kinds = (0..rng.random_range(1..3)).map(|_| KINDS[rng.random_range(0..KINDS.len())]).collect();
    let is_tame = rng.random_ratio(1, 2);
    let mut generator =
        Generator { rng, builder: Builder::new(&sample, method), kinds, counters: Vec::new(), is_tame };
    let (seed, kind) = (generator.scalar(), generator.pick(&generator.kinds.clone()));
    let total = generator.cast(seed, kind.into());
    let mut total = generator.counted_loop(total);
    if is_float(kind.into()) {
        // This tells the zeros apart, but not the NaNs.
        let one = generator.builder.constant(1);
        let one = generator.cast(one, kind.into());
        let inverse = generator.builder.binary(Div, one, total);
        total = generator.builder.binary(Add, total, inverse);
    }
    let result = generator.cast(total, Type::I64);
    let graph = generator.builder.finish(Some(result));
    ir::verify(&graph, &sample).unwrap_or_else(|fault| panic!("{fault}"));
    sample.define(graph);
    (sample, method)
}

/// `None` if it does not end.
fn observe(sample: &Sample, graph: &Arc<Graph>, mut rng: TestRng, fuel: usize) -> Option<Vec<String>> {
    let graphs = Graphs::from_iter([(graph.method, graph.clone())]);
    let mut machine = Machine::new(sample, &graphs, fuel);
    let scalars = [0, 0, 1, 1, 2, 3, 5, 9, 40, -1, i32::MAX, i32::MIN];
    let mut args: Vec<_> =
        (0..SCALARS).map(|_| Constant::Int(scalars[rng.random_range(0..scalars.len())])).collect();
    let (usual, mut arrays) = (rng.random_range(0..LONGEST), Vec::new());
    for (kind, is_second) in KINDS.into_iter().flat_map(|kind| [(kind, false), (kind, true)]) {
        let length = if rng.random_ratio(1, 8) { rng.random_range(0..LONGEST) } else { usual };
        let array = machine.allocate(sample.find_class(&format!("[{}", kind.letter())).unwrap(), length);
        for index in 0..length {
            let element = [array, index.into(), number(&mut rng, kind)];
            machine.access(Place::Element(kind), Access::Store(Order::Plain), &element);
        }
        arrays.push((kind, array, length));
        args.push(match rng.random_range(0..40) {
            0 => Constant::Null,
            1..16 if is_second => args[args.len() - 1],
            _ => array,
        });
    }
    let result = match machine.call(graph.method, &args) {
        Err(Abrupt::OutOfFuel) => return None,
        outcome => format!("{:?}", outcome.ok()),
    };
    let mut seen = [std::mem::take(&mut machine.trace), vec![result]].concat();
    for (kind, array, length) in arrays {
        let mut element = |index: i32| {
            machine.access(Place::Element(kind), Access::Load(Order::Plain), &[array, index.into()])
        };
        // Java does not say which NaN an operation gives.
        let is_number = |&it: &Constant| semantics::compare(Condition::Eq, it, it) == Some(true);
        seen.push(format!("{:?}", Vec::from_iter((0..length).map(|index| element(index).filter(is_number)))));
    }
    Some(seen)
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn loops_keep_their_behaviour(seed: u128) {
        let rng = &mut rng_from(seed);
        let (sample, method) = program(rng);
        let facts = Everything::new(&sample);
        let before = ir::Program::graph(&sample, method);
        let after = Arc::new(Optimizer::new(context(&sample), &facts, Level::Full).verifying().optimize(method).unwrap());
        for _ in 0..6 {
            let input = rng_from(rng.random());
            if let Some(expected) = observe(&sample, &before, input.clone(), FUEL) {
                let actual = observe(&sample, &after, input, 20 * FUEL).unwrap_or_default();
                let difference = (0..expected.len()).find(|&index| expected.get(index) != actual.get(index));
                let difference = difference.map(|index| (&expected[index], actual.get(index)));
                assert_eq!(difference, None, "before:\n{}\nafter:\n{}", ir::print(&before, &sample), ir::print(&after, &sample));
            }
        }
    }
}

#[test]
fn the_random_loops_give_work_to_every_pass() {
    let mut idle = BTreeSet::from([
        "unroll-fully",
        "closed-form",
        "peel",
        "unswitch",
        "version-nests",
        "version",
        "vectorize",
        "unroll",
        "chains",
        "carry",
    ]);
    for seed in 1..=256 {
        let (sample, method) = program(&mut rng_from(seed * 0x9e37_79b9_7f4a_7c15_f39c));
        let facts = Everything::new(&sample);
        let without = |pass| {
            Optimizer::new(context(&sample), &facts, Level::Full)
                .with_only(|name| name != pass)
                .optimize(method)
        };
        let size = |graph: Option<Graph>| graph.map(|graph| ir::print(&graph, &sample).lines().count());
        let whole = size(without(""));
        idle.retain(|&pass| size(without(pass)) == whole);
        if idle.is_empty() {
            return;
        }
    }
    panic!("no loop is changed by {idle:?}");
}
