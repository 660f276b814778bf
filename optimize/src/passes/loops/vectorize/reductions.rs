//! Recognizes a variable into which each iteration combines a term, by an operation whose order does not matter.

use super::Vectorizer;
use crate::passes::loops::prelude::{MAX_DEPTH, Prelude};
use ir::BinaryOp::{self, Add, And, Max, Min, Mul, Or, Sub, Xor};
use ir::vector::identity;
use ir::{Condition, Node, Op, Type, UnaryOp, Value};
use model::Kind;

pub(super) struct Reduction {
    pub op: BinaryOp,
    pub term: Value,
    /// What the variable is cut to after each iteration. Doing that once has the same effect.
    narrowed: Option<Kind>,
}

impl Reduction {
    pub fn accumulate(&self, prelude: &mut Prelude, total: Value, part: Value) -> Value {
        let total = prelude.push(Op::Binary(self.op), &[total, part], prelude.type_of(total));
        self.narrowed
            .map_or(total, |kind| prelude.push(Op::Unary(UnaryOp::Convert(kind)), &[total], Type::I32))
    }
}

/// The lanes that hold all of a number.
pub(super) fn kind_of(ty: Type) -> Option<Kind> {
    [Kind::Int, Kind::Long, Kind::Float, Kind::Double].into_iter().find(|&kind| Type::from(kind) == ty)
}

impl Vectorizer<'_> {
    /// A term that uses the variable is refused later, since there are no lanes for that.
    pub(super) fn reduction(&mut self, variable: Value, next: Value) -> Option<Reduction> {
        let (next, narrowed) = match &self.prelude.graph.nodes[next] {
            Node { op: Op::Unary(UnaryOp::Convert(kind)), args, .. } if kind.size() < Kind::Int.size() => {
                (args[0], Some(*kind))
            }
            _ => (next, None),
        };
        // Floating-point sums and products round, so their order matters.
        let ops: &[BinaryOp] = match kind_of(self.prelude.type_of(variable))? {
            _ if narrowed.is_some() => &[Add, Xor, Or, And, Mul],
            Kind::Int | Kind::Long => &[Add, Xor, Or, And, Mul, Min, Max],
            _ => &[Min, Max],
        };
        ops.iter()
            .find_map(|&op| Some(Reduction { op, term: self.term(next, variable, op, MAX_DEPTH)?, narrowed }))
    }

    /// What `value` has combined with `variable`.
    fn term(&mut self, value: Value, variable: Value, op: BinaryOp, depth: usize) -> Option<Value> {
        let (depth, ty) = (depth.checked_sub(1)?, self.prelude.type_of(variable));
        let (value, neutral) = (self.unmerged(value), identity(op, kind_of(ty)?));
        if value == variable {
            return Some(self.sketch(Op::Const(neutral), &[], ty));
        }
        let Node { op: own, args, .. } = self.prelude.graph.nodes[value].clone();
        let (own, operands) = match own {
            Op::Select => match self.as_extreme(args[0], args[1], args[2]) {
                Some(extreme) if extreme == op => (op, [args[1], args[2]]),
                _ => {
                    let (x, y) =
                        (self.term(args[1], variable, op, depth)?, self.term(args[2], variable, op, depth)?);
                    return Some(self.sketch(Op::Select, &[args[0], x, y], ty));
                }
            },
            Op::Binary(own) if own == op || (own, op) == (Sub, Add) => (own, [args[0], args[1]]),
            _ => return None,
        };
        (0..if own == Sub { 1 } else { 2 }).find_map(|side| {
            let (rest, other) = (self.term(operands[side], variable, op, depth)?, operands[1 - side]);
            let is_whole = own != Sub && self.prelude.graph.constant(rest) == Some(neutral);
            Some(if is_whole { other } else { self.sketch(Op::Binary(own), &[rest, other], ty) })
        })
    }

    /// Whether a selection takes the lesser or the greater of two integers.
    pub(super) fn as_extreme(&self, condition: Value, x: Value, y: Value) -> Option<BinaryOp> {
        let Node { op: Op::Compare(Condition::Lt | Condition::Le), args, .. } =
            &self.prelude.graph.nodes[condition]
        else {
            return None;
        };
        let is_integer = matches!(self.prelude.type_of(x), Type::I32 | Type::I64);
        [([x, y], Min), ([y, x], Max)]
            .into_iter()
            .find(|(order, _)| is_integer && args[..] == order[..])
            .map(|it| it.1)
    }
}
