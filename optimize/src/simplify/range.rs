//! The intervals in which integers lie.

use ir::{BinaryOp, Type, UnaryOp};
use model::Kind;

/// Both ends are included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Range {
    pub low: i64,
    pub high: i64,
}

impl Range {
    pub const ANY: Range = Range::new(i64::MIN, i64::MAX);
    pub const BOOLEAN: Range = Range::new(0, 1);
    pub const LENGTH: Range = Range::new(0, i32::MAX as i64);

    pub const fn new(low: i64, high: i64) -> Range {
        Range { low, high }
    }

    pub fn exactly(value: i64) -> Range {
        Range::new(value, value)
    }

    pub fn of_type(ty: Option<Type>) -> Range {
        if ty == Some(Type::I32) { Range::of_kind(Kind::Int) } else { Range::ANY }
    }

    pub fn of_kind(kind: Kind) -> Range {
        match kind {
            Kind::Boolean => Range::BOOLEAN,
            Kind::Byte => Range::new(i8::MIN.into(), i8::MAX.into()),
            Kind::Char => Range::new(0, u16::MAX.into()),
            Kind::Short => Range::new(i16::MIN.into(), i16::MAX.into()),
            Kind::Int => Range::new(i32::MIN.into(), i32::MAX.into()),
            _ => Range::ANY,
        }
    }

    pub fn single(self) -> Option<i64> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn contains(self, value: i64) -> bool {
        self.low <= value && value <= self.high
    }

    pub fn is_within(self, other: Range) -> bool {
        other.low <= self.low && self.high <= other.high
    }

    pub fn union(self, other: Range) -> Range {
        Range::new(self.low.min(other.low), self.high.max(other.high))
    }

    /// Where they contradict each other the code is dead, and `self` is as good an answer as any.
    pub fn intersect(self, other: Range) -> Range {
        let both = Range::new(self.low.max(other.low), self.high.min(other.high));
        if both.low <= both.high { both } else { self }
    }

    pub fn without(self, value: i64) -> Range {
        match self.single() {
            None if value == self.low => Range::new(value + 1, self.high),
            None if value == self.high => Range::new(self.low, value - 1),
            _ => self,
        }
    }

    /// Of an operation on an integer that gives one. `None` if nothing is known.
    pub fn unary(op: UnaryOp, x: Range, argument: Type) -> Option<Range> {
        match op {
            UnaryOp::Convert(kind) if x.is_within(Range::of_kind(kind)) => Some(x),
            UnaryOp::Convert(kind) => Some(Range::of_kind(kind)),
            UnaryOp::Negate => Range::binary(BinaryOp::Sub, Range::exactly(0), x, argument),
            UnaryOp::LeadingZeros | UnaryOp::TrailingZeros | UnaryOp::BitCount => {
                Some(Range::new(0, width(argument).into()))
            }
            _ => None,
        }
    }

    /// `None` if nothing is known, and so whenever a sum or a difference may wrap around.
    pub fn binary(op: BinaryOp, x: Range, y: Range, ty: Type) -> Option<Range> {
        let (x_low, x_high) = (i128::from(x.low), i128::from(x.high));
        let (y_low, y_high) = (i128::from(y.low), i128::from(y.high));
        let distance = y.single().map(|distance| distance as u32 % width(ty));
        let (low, high) = match op {
            BinaryOp::Add => (x_low + y_low, x_high + y_high),
            BinaryOp::Sub => (x_low - y_high, x_high - y_low),
            BinaryOp::Mul => {
                let corners = [x_low * y_low, x_low * y_high, x_high * y_low, x_high * y_high];
                (corners.into_iter().min()?, corners.into_iter().max()?)
            }
            BinaryOp::Div if y_low > 0 => ((x_low / y_low).min(0), (x_high / y_low).max(0)),
            BinaryOp::Rem => {
                let largest = (y_low.abs().max(y_high.abs()) - 1).max(0);
                (x_low.clamp(-largest, 0), x_high.clamp(0, largest))
            }
            BinaryOp::And => (0, [x, y].iter().filter(|it| it.low >= 0).map(|it| it.high).min()?.into()),
            BinaryOp::Or | BinaryOp::Xor if x_low >= 0 && y_low >= 0 => {
                (0, (x_high.max(y_high) as u128 + 1).next_power_of_two() as i128 - 1)
            }
            BinaryOp::Shl => (x_low << distance?, x_high << distance?),
            BinaryOp::UnsignedShr if x_low < 0 => (0, ((1 << width(ty)) - 1) >> distance?),
            BinaryOp::Shr | BinaryOp::UnsignedShr => match distance {
                Some(distance) => (x_low >> distance, x_high >> distance),
                None => (x_low.min(0), x_high.max(0)),
            },
            BinaryOp::Min => (x_low.min(y_low), x_high.min(y_high)),
            BinaryOp::Max => (x_low.max(y_low), x_high.max(y_high)),
            _ => return None,
        };
        let result = Range::new(low.try_into().ok()?, high.try_into().ok()?);
        result.is_within(Range::of_type(Some(ty))).then_some(result)
    }
}

/// In bits.
pub(super) fn width(ty: Type) -> u32 {
    if ty == Type::I32 { 32 } else { 64 }
}
