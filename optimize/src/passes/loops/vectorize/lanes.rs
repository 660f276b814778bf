//! Turns the loop's values into the steps of a vector loop.
//!
//! An integer is computed in lanes no wider than its user needs, as far as its low bits depend on low bits alone.

use super::accesses::{Accesses, Stream};
use super::reductions::{Reduction, kind_of};
use super::{Strip, Vectorizer};
use crate::passes::loops::progression::Progression;
use ir::BinaryOp::{self, *};
use ir::vector::{LaneOp, Step, VectorLoop};
use ir::{Condition, Constant, Node, Op, Type, UnaryOp, Value};
use model::Kind;
use rustc_hash::FxHashMap;

const MAX_STEPS: usize = 80;

/// The index of a step.
type Made = u8;

pub(super) struct Lanes<'a, 'b> {
    vectorizer: &'a mut Vectorizer<'b>,
    accesses: &'a Accesses,
    /// The `I64` number of the iteration in the first lane.
    start: Value,
    /// Stands for the lanes' positions.
    position: Value,
    vector: VectorLoop,
    inputs: Vec<Value>,
    made: FxHashMap<(Value, Kind), Made>,
}

/// In instructions for each iteration, on the narrowest vectors.
pub(super) fn cost(vector: &VectorLoop) -> f64 {
    let instructions = vector.steps.iter().map(|step| match (step.op, step.kind) {
        (LaneOp::Broadcast, _) => 0,
        (LaneOp::Convert, kind) => {
            vector.steps[usize::from(step.args[0])].kind.shift().abs_diff(kind.shift()) * 2
        }
        (LaneOp::Binary(Mul) | LaneOp::Reduce(Mul), Kind::Long) => 7,
        (LaneOp::Binary(Shr), Kind::Long) => 4,
        _ => 1,
    });
    f64::from(instructions.sum::<u32>()) / f64::from(vector.granule())
}

/// The kind of integer with this one's size, on which there is arithmetic.
fn signed(kind: Kind) -> Kind {
    [Kind::Byte, Kind::Short, Kind::Int, Kind::Long][kind.shift() as usize]
}

fn is_integer(ty: impl Into<Type>) -> bool {
    matches!(ty.into(), Type::I32 | Type::I64)
}

impl<'a, 'b> Lanes<'a, 'b> {
    /// Returns it with its node's arguments.
    pub fn build(
        vectorizer: &'a mut Vectorizer<'b>,
        accesses: &'a Accesses,
        strip: Strip,
        reduction: Option<&Reduction>,
    ) -> Option<(VectorLoop, Vec<Value>)> {
        let prelude = &mut vectorizer.prelude;
        let last = prelude.sum(strip.done).plus(prelude.sum(strip.count).plus(-1));
        let start = if accesses.descends { prelude.value_of(&last, Type::I64) } else { strip.done };
        let inputs = vec![prelude.resize(strip.count, Type::I32)];
        let position = vectorizer.sketch(Op::Param, &[], Type::I64);
        let (vector, made) = Default::default();
        let mut lanes = Lanes { vectorizer, accesses, start, position, vector, inputs, made };
        for (index, stream) in accesses.moving.iter().enumerate() {
            let Some(stored) = stream.stored else { continue };
            let value =
                lanes.of(stored, if is_integer(stream.kind) { signed(stream.kind) } else { stream.kind })?;
            // Loads are made when they are needed, but none may pass a store that it could see.
            for load in
                accesses.moving[..index].iter().filter(|it| it.stored.is_none() && it.kind == stream.kind)
            {
                lanes.load(load)?;
            }
            lanes.access(LaneOp::Store, stream, &[value])?;
        }
        if let Some(&Reduction { op, term, .. }) = reduction {
            let kind = kind_of(lanes.vectorizer.prelude.type_of(term))?;
            let term = lanes.of(term, kind)?;
            lanes.step(LaneOp::Reduce(op), kind, &[], &[term])?;
        }
        Some((lanes.vector, lanes.inputs))
    }

    fn step(&mut self, op: LaneOp, kind: Kind, inputs: &[Value], args: &[Made]) -> Option<Made> {
        let input = if inputs.is_empty() { 0 } else { self.inputs.len() as u8 };
        self.inputs.extend(inputs);
        self.vector.steps.push(Step { op, kind, input, args: args.into() });
        (self.vector.steps.len() <= MAX_STEPS).then(|| self.vector.steps.len() as u8 - 1)
    }

    fn access(&mut self, op: LaneOp, stream: &Stream, args: &[Made]) -> Option<Made> {
        let base = self.vectorizer.prelude.advance(stream.base, self.start);
        let index = self.vectorizer.prelude.with_number(Add, base, stream.offset);
        self.step(op, stream.kind, &[stream.array, index], args)
    }

    fn load(&mut self, stream: &Stream) -> Option<Made> {
        if let Some(&made) = self.made.get(&(stream.node, stream.kind)) {
            return Some(made);
        }
        let made = self.access(LaneOp::Load, stream, &[])?;
        self.made.insert((stream.node, stream.kind), made);
        Some(made)
    }

    fn convert(&mut self, made: Made, kind: Kind) -> Option<Made> {
        if self.vector.steps[usize::from(made)].kind == kind {
            Some(made)
        } else {
            self.step(LaneOp::Convert, kind, &[], &[made])
        }
    }

    /// The value in lanes of a kind that is no wider than its type.
    fn of(&mut self, value: Value, kind: Kind) -> Option<Made> {
        if let Some(&made) = self.made.get(&(value, kind)) {
            return Some(made);
        }
        let made = self.make(value, kind)?;
        let made = self.convert(made, kind)?;
        self.made.insert((value, kind), made);
        Some(made)
    }

    /// The lanes that it returns may still have to be converted.
    fn make(&mut self, value: Value, kind: Kind) -> Option<Made> {
        let value = self.vectorizer.unmerged(value);
        let prelude = &mut self.vectorizer.prelude;
        let (whole, Node { op, args, .. }) =
            (kind_of(prelude.type_of(value))?, prelude.graph.nodes[value].clone());
        if let Some(fixed) = prelude.fixed(value) {
            let fixed = prelude.resize(fixed, kind.into());
            return self.step(LaneOp::Broadcast, kind, &[fixed], &[]);
        }
        match op {
            Op::Param if value == self.position => self.step(LaneOp::Position, kind, &[], &[]),
            Op::Param => {
                let progression = prelude.progression(value)?;
                let restated = self.by_position(progression);
                self.of(restated, kind)
            }
            Op::Memory(..) => self.load(self.accesses.moving.iter().find(|stream| stream.node == value)?),
            Op::Unary(UnaryOp::Convert(to)) => self.cast(args[0], to, kind),
            Op::Unary(op @ (UnaryOp::Negate | UnaryOp::Abs | UnaryOp::Sqrt)) => {
                self.apply(LaneOp::Unary(op), kind, &args)
            }
            Op::Unary(op @ UnaryOp::Reinterpret) => {
                let x = self.whole(args[0])?;
                self.step(LaneOp::Unary(op), whole, &[], &[x])
            }
            Op::Binary(op) if op.is_shift() => self.shift(op, args[0], args[1], kind),
            Op::Binary(op @ (Add | Sub | And | Or | Xor)) => self.apply(LaneOp::Binary(op), kind, &args),
            Op::Binary(Mul) => {
                self.apply(LaneOp::Binary(Mul), if kind == Kind::Byte { Kind::Short } else { kind }, &args)
            }
            Op::Binary(op @ (Min | Max)) => self.apply(LaneOp::Binary(op), whole, &args),
            Op::Binary(Div) if !is_integer(kind) => self.apply(LaneOp::Binary(Div), kind, &args),
            Op::Compare(_) => {
                let mask = self.mask(value, kind)?;
                self.step(LaneOp::Unary(UnaryOp::Negate), kind, &[], &[mask])
            }
            Op::Select => match self.vectorizer.as_extreme(args[0], args[1], args[2]) {
                Some(extreme) => self.apply(LaneOp::Binary(extreme), whole, &args[1..]),
                None => {
                    let operands =
                        [self.mask(args[0], kind)?, self.of(args[1], kind)?, self.of(args[2], kind)?];
                    self.step(LaneOp::Select, kind, &[], &operands)
                }
            },
            _ => None,
        }
    }

    fn whole(&mut self, value: Value) -> Option<Made> {
        self.of(value, kind_of(self.vectorizer.prelude.type_of(value))?)
    }

    fn apply(&mut self, op: LaneOp, kind: Kind, args: &[Value]) -> Option<Made> {
        let args: Vec<_> = args.iter().map(|&arg| self.of(arg, kind)).collect::<Option<_>>()?;
        self.step(op, kind, &[], &args)
    }

    fn by_position(&mut self, progression: Progression) -> Value {
        let vectorizer = &mut *self.vectorizer;
        let ty = vectorizer.prelude.type_of(progression.first);
        let first = vectorizer.prelude.advance(progression, self.start);
        let step = vectorizer.prelude.with_number(
            Mul,
            progression.step,
            if self.accesses.descends { -1 } else { 1 },
        );
        let mut distance = self.position;
        if ty == Type::I32 {
            distance = vectorizer.sketch(Op::Unary(UnaryOp::Convert(Kind::Int)), &[distance], ty);
        }
        if vectorizer.prelude.integer(step) != Some(1) {
            distance = vectorizer.sketch(Op::Binary(Mul), &[distance, step], ty);
        }
        vectorizer.sketch(Op::Binary(Add), &[first, distance], ty)
    }

    /// `x`, cast to `to`, for lanes of `kind`.
    fn cast(&mut self, x: Value, to: Kind, kind: Kind) -> Option<Made> {
        let from = kind_of(self.vectorizer.prelude.type_of(x))?;
        if to == Kind::Boolean {
            let one = self.vectorizer.prelude.constant(1);
            return self.apply(LaneOp::Binary(And), kind, &[x, one]);
        }
        if is_integer(from) && is_integer(to) {
            let narrowest = [kind, from, to].into_iter().min_by_key(|kind| kind.size())?;
            let low = self.of(x, signed(narrowest))?;
            return self.convert(low, narrowest);
        }
        let x = self.whole(x).filter(|_| from != Kind::Long && to != Kind::Long)?;
        self.convert(x, to)
    }

    fn shift(&mut self, op: BinaryOp, x: Value, distance: Value, kind: Kind) -> Option<Made> {
        let prelude = &mut self.vectorizer.prelude;
        let (ty, distance) = (prelude.type_of(x), prelude.fixed(distance)?);
        let whole = kind_of(ty)?;
        if op == RotateLeft {
            let back = prelude.with_number(Mul, distance, -1);
            let parts = [self.shift(Shl, x, distance, whole)?, self.shift(UnsignedShr, x, back, whole)?];
            return self.step(LaneOp::Binary(Or), whole, &[], &parts);
        }
        let narrow = if kind == Kind::Byte { Kind::Short } else { kind };
        let stays_within =
            prelude.integer(distance).is_some_and(|it| (0..8 * i64::from(narrow.size())).contains(&it));
        let kind = if op == Shl && stays_within { narrow } else { whole };
        let x = self.of(x, kind)?;
        self.step(LaneOp::Binary(op), kind, &[distance], &[x])
    }

    /// All bits set where the `int` is not zero, in lanes of the size of `kind`.
    fn mask(&mut self, condition: Value, kind: Kind) -> Option<Made> {
        let prelude = &mut self.vectorizer.prelude;
        let (test, x, y) = match prelude.graph.nodes[condition].clone() {
            Node { op: Op::Compare(test), args, .. } if prelude.fixed(condition).is_none() => {
                (test, args[0], args[1])
            }
            _ => (Condition::Ne, condition, prelude.constant(Constant::Int(0))),
        };
        let whole = kind_of(prelude.type_of(x))
            .filter(|_| !matches!(test, Condition::Below | Condition::BelowOrEqual))?;
        let operands = [self.of(x, whole)?, self.of(y, whole)?];
        let mask = self.step(LaneOp::Compare(test), signed(whole), &[], &operands)?;
        self.convert(mask, signed(kind))
    }
}
