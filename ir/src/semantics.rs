//! What the arithmetic operations compute. The evaluator and constant folding both use these.
//!
//! Each returns `None` for arguments that the operation does not accept.

use crate::Constant::{self, Double, Float, Int, Long};
use crate::{BinaryOp, Condition, Type, UnaryOp};
use model::Kind;

impl UnaryOp {
    pub fn result_type(self, argument: Type) -> Type {
        match (self, argument) {
            (UnaryOp::Convert(kind), _) => kind.into(),
            (UnaryOp::Reinterpret, Type::I32) => Type::F32,
            (UnaryOp::Reinterpret, Type::I64) => Type::F64,
            (UnaryOp::Reinterpret, Type::F32) => Type::I32,
            (UnaryOp::Reinterpret, Type::F64) => Type::I64,
            (UnaryOp::LeadingZeros | UnaryOp::TrailingZeros | UnaryOp::BitCount, _) => Type::I32,
            _ => argument,
        }
    }
}

pub fn unary(op: UnaryOp, x: Constant) -> Option<Constant> {
    // Rust's `as` saturates, and turns NaN into zero, just as Java's casts do.
    macro_rules! convert {
        ($x:expr, $kind:expr) => {
            match $kind {
                Kind::Boolean => Int($x as i32 & 1),
                Kind::Byte => Int(($x as i32 as i8).into()),
                Kind::Char => Int(($x as i32 as u16).into()),
                Kind::Short => Int(($x as i32 as i16).into()),
                Kind::Int => Int($x as i32),
                Kind::Long => Long($x as i64),
                Kind::Float => ($x as f32).into(),
                Kind::Double => ($x as f64).into(),
                Kind::Reference => return None,
            }
        };
    }
    macro_rules! integer {
        ($x:expr, $reinterpreted:expr) => {
            match op {
                UnaryOp::Negate => $x.wrapping_neg().into(),
                UnaryOp::Convert(kind) => convert!($x, kind),
                UnaryOp::Reinterpret => $reinterpreted,
                UnaryOp::LeadingZeros => Int($x.leading_zeros() as i32),
                UnaryOp::TrailingZeros => Int($x.trailing_zeros() as i32),
                UnaryOp::BitCount => Int($x.count_ones() as i32),
                UnaryOp::ReverseBytes => $x.swap_bytes().into(),
                _ => return None,
            }
        };
    }
    macro_rules! float {
        ($x:expr, $reinterpreted:expr) => {
            match op {
                UnaryOp::Negate => (-$x).into(),
                UnaryOp::Convert(kind) => convert!($x, kind),
                UnaryOp::Reinterpret => $reinterpreted,
                UnaryOp::Abs => $x.abs().into(),
                UnaryOp::Sqrt => $x.sqrt().into(),
                UnaryOp::Floor => $x.floor().into(),
                UnaryOp::Ceil => $x.ceil().into(),
                UnaryOp::Rint => $x.round_ties_even().into(),
                _ => return None,
            }
        };
    }
    Some(match x {
        Int(x) => integer!(x, Float(x as u32)),
        Long(x) => integer!(x, Double(x as u64)),
        Float(bits) => float!(f32::from_bits(bits), Int(bits as i32)),
        Double(bits) => float!(f64::from_bits(bits), Long(bits as i64)),
        _ => return None,
    })
}

pub fn binary(op: BinaryOp, x: Constant, y: Constant) -> Option<Constant> {
    macro_rules! integer {
        ($x:expr, $y:expr) => {
            match op {
                BinaryOp::Add => $x.wrapping_add($y),
                BinaryOp::Sub => $x.wrapping_sub($y),
                BinaryOp::Mul => $x.wrapping_mul($y),
                BinaryOp::Div if $y != 0 => $x.wrapping_div($y),
                BinaryOp::Rem if $y != 0 => $x.wrapping_rem($y),
                BinaryOp::And => $x & $y,
                BinaryOp::Or => $x | $y,
                BinaryOp::Xor => $x ^ $y,
                BinaryOp::Shl => $x.wrapping_shl($y as u32),
                BinaryOp::Shr => $x.wrapping_shr($y as u32),
                BinaryOp::UnsignedShr => $x.cast_unsigned().wrapping_shr($y as u32).cast_signed(),
                BinaryOp::RotateLeft => $x.rotate_left($y as u32),
                BinaryOp::Min => $x.min($y),
                BinaryOp::Max => $x.max($y),
                _ => return None,
            }
        };
    }
    macro_rules! float {
        ($x:expr, $y:expr) => {{
            let (x, y) = ($x, $y);
            match op {
                BinaryOp::Add => x + y,
                BinaryOp::Sub => x - y,
                BinaryOp::Mul => x * y,
                BinaryOp::Div => x / y,
                BinaryOp::Rem => x % y,
                BinaryOp::Min | BinaryOp::Max if x.is_nan() => x,
                BinaryOp::Min | BinaryOp::Max if y.is_nan() => y,
                BinaryOp::Min => std::cmp::min_by(x, y, |a, b| a.total_cmp(b)),
                BinaryOp::Max => std::cmp::max_by(x, y, |a, b| a.total_cmp(b)),
                _ => return None,
            }
        }};
    }
    Some(match (x, y) {
        (Int(x), Int(y)) => Int(integer!(x, y)),
        (Long(x), Long(y)) if op == BinaryOp::MulHigh => Long(((i128::from(x) * i128::from(y)) >> 64) as i64),
        (Long(x), Long(y)) if op == BinaryOp::UnsignedMulHigh => {
            Long(((u128::from(x as u64) * u128::from(y as u64)) >> 64) as i64)
        }
        (Long(x), Long(y)) => Long(integer!(x, y)),
        (Long(x), Int(distance)) => Long(integer!(x, i64::from(distance))),
        (Float(x), Float(y)) => float!(f32::from_bits(x), f32::from_bits(y)).into(),
        (Double(x), Double(y)) => float!(f64::from_bits(x), f64::from_bits(y)).into(),
        _ => return None,
    })
}

/// Also `None` for a `String` and an `Object`, which only the heap can tell apart.
pub fn compare(condition: Condition, x: Constant, y: Constant) -> Option<bool> {
    use std::cmp::Ordering::{Equal, Less};
    let unsigned = matches!(condition, Condition::Below | Condition::BelowOrEqual);
    let ordering = match (x, y) {
        (Int(x), Int(y)) if unsigned => (x as u32).partial_cmp(&(y as u32)),
        (Long(x), Long(y)) if unsigned => (x as u64).partial_cmp(&(y as u64)),
        (Int(x), Int(y)) => x.partial_cmp(&y),
        (Long(x), Long(y)) => x.partial_cmp(&y),
        (Float(x), Float(y)) => f32::from_bits(x).partial_cmp(&f32::from_bits(y)),
        (Double(x), Double(y)) => f64::from_bits(x).partial_cmp(&f64::from_bits(y)),
        (Constant::String(_), Constant::Object(_)) | (Constant::Object(_), Constant::String(_)) => {
            return None;
        }
        _ => (x == y).then_some(Equal),
    };
    Some(match condition {
        Condition::Eq => ordering == Some(Equal),
        Condition::Ne => ordering != Some(Equal),
        Condition::Lt | Condition::Below => ordering == Some(Less),
        Condition::Le | Condition::BelowOrEqual => matches!(ordering, Some(Less | Equal)),
    })
}
