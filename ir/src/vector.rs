//! Loops that work on several elements at once.
//!
//! Such a loop is one node, so no graph has vector values, and the code generator chooses how wide they are.

use crate::{BinaryOp, Condition, Constant, UnaryOp, semantics};
use model::Kind;
use smallvec::SmallVec;

/// Its node's first argument is an `I32` count of iterations: a positive multiple of [`VectorLoop::granule`]. The
/// others are inputs of its steps. It runs each step for a group of iterations, its *lanes*, before the next step, and
/// checks nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct VectorLoop {
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    pub op: LaneOp,
    /// Of each lane of the result, which is cut to it. Arithmetic is never on `Char`, and nothing is on `Boolean`.
    pub kind: Kind,
    /// The index of a node's argument, for the operations that mention an input.
    pub input: u8,
    /// Indices of earlier steps. Except for `Convert`, their lanes have the size of this step's.
    pub args: SmallVec<[u8; 3]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LaneOp {
    /// The input is an array, and the next one is the index for the first iteration.
    Load,
    /// `[value]`, with inputs as for a load.
    Store,
    /// The input.
    Broadcast,
    /// The iteration's number, from zero.
    Position,
    /// `[x]`: between integers, between `Float` and `Double`, or between either and `Int`.
    Convert,
    /// `[x]`: `Negate`, `Reinterpret`, `Abs` or `Sqrt`.
    Unary(UnaryOp),
    /// `[x, y]`, or `[x]` shifted by the input, which only `Int` and `Long` take modulo their width. There is no
    /// remainder, rotation, high product or integer division, and bytes are neither multiplied nor shifted.
    Binary(BinaryOp),
    /// `[x, y]`: all bits set if a signed condition holds, else zero.
    Compare(Condition),
    /// `[mask, x, y]`
    Select,
    /// `[x]`, combined over all iterations into the node's result. It is the last step, of `Int` or a wider kind, and
    /// its operation does not depend on order.
    Reduce(BinaryOp),
}

impl VectorLoop {
    /// Every machine has vectors of this many bytes.
    pub const LEAST_BYTES: u32 = 16;
    /// No code uses wider ones, which bounds how far accesses are reordered.
    pub const MOST_BYTES: u32 = 32;

    /// How many iterations a vector of this size holds.
    pub fn lanes(&self, bytes: u32) -> u32 {
        bytes / self.steps.iter().map(|step| step.kind.size()).max().unwrap_or(1)
    }

    pub fn granule(&self) -> u32 {
        self.lanes(VectorLoop::LEAST_BYTES)
    }

    pub fn reduction(&self) -> Option<(BinaryOp, Kind)> {
        match *self.steps.last()? {
            Step { op: LaneOp::Reduce(op), kind, .. } => Some((op, kind)),
            _ => None,
        }
    }

    /// The kinds of the elements that it writes.
    pub fn stored_kinds(&self) -> impl Iterator<Item = Kind> {
        self.steps.iter().filter(|step| step.op == LaneOp::Store).map(|step| step.kind)
    }

    /// What it does with vectors of `bytes`. `element` reads an array at an index, or else writes the value.
    pub fn evaluate(
        &self,
        inputs: &[Constant],
        bytes: u32,
        element: &mut dyn FnMut(Kind, Constant, i32, Option<Constant>) -> Option<Constant>,
    ) -> Option<Constant> {
        let int = |input: u8| inputs[usize::from(input)].integer().expect("it is an integer") as i32;
        let mut result = self.reduction().map(|(op, kind)| identity(op, kind));
        for first in (0..int(0)).step_by(self.lanes(bytes) as usize) {
            let mut vectors: Vec<Vec<Option<Constant>>> = Vec::new();
            for step in &self.steps {
                let cut = |value| semantics::unary(UnaryOp::Convert(step.kind), value);
                let input = inputs[usize::from(step.input)];
                let lane = |(lane, position): (usize, i32)| {
                    let arg = |index: usize| vectors[usize::from(step.args[index])][lane];
                    cut(match step.op {
                        LaneOp::Load => element(step.kind, input, int(step.input + 1) + position, None)?,
                        LaneOp::Store => element(step.kind, input, int(step.input + 1) + position, arg(0))?,
                        LaneOp::Broadcast => input,
                        LaneOp::Position => position.into(),
                        LaneOp::Convert => arg(0)?,
                        LaneOp::Unary(op) => semantics::unary(op, arg(0)?)?,
                        LaneOp::Binary(op) if op.is_shift() => semantics::binary(op, cut(arg(0)?)?, input)?,
                        LaneOp::Binary(op) => semantics::binary(op, cut(arg(0)?)?, cut(arg(1)?)?)?,
                        LaneOp::Compare(test) => {
                            (-i32::from(semantics::compare(test, arg(0)?, arg(1)?)?)).into()
                        }
                        LaneOp::Select => arg(if arg(0)?.is_zero() { 2 } else { 1 })?,
                        LaneOp::Reduce(op) => *result.insert(semantics::binary(op, result?, arg(0)?)?),
                    })
                };
                let positions = (first..int(0)).take(self.lanes(bytes) as usize);
                vectors.push(positions.enumerate().map(lane).collect());
            }
        }
        result
    }
}

/// The value that a reduction by `op` leaves as it is.
pub fn identity(op: BinaryOp, kind: Kind) -> Constant {
    // Casting an infinity saturates.
    let number = match op {
        BinaryOp::Min => f64::INFINITY,
        BinaryOp::Max => f64::NEG_INFINITY,
        BinaryOp::Mul => 1.0,
        BinaryOp::And => -1.0,
        _ => 0.0,
    };
    semantics::unary(UnaryOp::Convert(kind), number.into()).expect("the kind is numeric")
}
