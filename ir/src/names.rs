//! The members of the IR's small enums: their names in the text form, and their numbers in the encoding.

use crate::vector::LaneOp;
use crate::{Access, BinaryOp, Check, Condition, Op, Order, ThreadSlot, Transfer, Type, UnaryOp};
use abi::symbols::NativeStyle;
use model::Kind;

pub(crate) struct Names<T: 'static>(&'static [(&'static str, T)]);

impl<T: PartialEq + Clone> Names<T> {
    pub fn name(&self, member: &T) -> Option<&'static str> {
        self.0.iter().find(|entry| entry.1 == *member).map(|entry| entry.0)
    }

    pub fn find(&self, name: &str) -> Option<T> {
        self.0.iter().find(|entry| entry.0 == name).map(|entry| entry.1.clone())
    }

    pub fn position(&self, member: &T) -> Option<u8> {
        self.0.iter().position(|entry| entry.1 == *member).map(|position| position as u8)
    }

    pub fn at(&self, position: u8) -> T {
        self.0[usize::from(position)].1.clone()
    }
}

/// The operations that name no class, member, constant or place.
pub(crate) static PLAIN_OPS: Names<Op> = Names(&[
    ("param", Op::Param),
    ("check.not_null", Op::Check(Check::NotNull)),
    ("eq", Op::Compare(Condition::Eq)),
    ("ne", Op::Compare(Condition::Ne)),
    ("lt", Op::Compare(Condition::Lt)),
    ("le", Op::Compare(Condition::Le)),
    ("add", Op::Binary(BinaryOp::Add)),
    ("sub", Op::Binary(BinaryOp::Sub)),
    ("length", Op::Length),
    ("check.bounds", Op::Check(Check::Bounds)),
    ("check.store", Op::Check(Check::Store)),
    ("check.not_zero", Op::Check(Check::NotZero)),
    ("check.array_size", Op::Check(Check::ArraySize)),
    ("below", Op::Compare(Condition::Below)),
    ("below_or_equal", Op::Compare(Condition::BelowOrEqual)),
    ("mul", Op::Binary(BinaryOp::Mul)),
    ("div", Op::Binary(BinaryOp::Div)),
    ("rem", Op::Binary(BinaryOp::Rem)),
    ("and", Op::Binary(BinaryOp::And)),
    ("or", Op::Binary(BinaryOp::Or)),
    ("xor", Op::Binary(BinaryOp::Xor)),
    ("shl", Op::Binary(BinaryOp::Shl)),
    ("shr", Op::Binary(BinaryOp::Shr)),
    ("unsigned_shr", Op::Binary(BinaryOp::UnsignedShr)),
    ("rotate_left", Op::Binary(BinaryOp::RotateLeft)),
    ("min", Op::Binary(BinaryOp::Min)),
    ("max", Op::Binary(BinaryOp::Max)),
    ("mul_high", Op::Binary(BinaryOp::MulHigh)),
    ("unsigned_mul_high", Op::Binary(BinaryOp::UnsignedMulHigh)),
    ("negate", Op::Unary(UnaryOp::Negate)),
    ("to_boolean", Op::Unary(UnaryOp::Convert(Kind::Boolean))),
    ("to_byte", Op::Unary(UnaryOp::Convert(Kind::Byte))),
    ("to_char", Op::Unary(UnaryOp::Convert(Kind::Char))),
    ("to_short", Op::Unary(UnaryOp::Convert(Kind::Short))),
    ("to_int", Op::Unary(UnaryOp::Convert(Kind::Int))),
    ("to_long", Op::Unary(UnaryOp::Convert(Kind::Long))),
    ("to_float", Op::Unary(UnaryOp::Convert(Kind::Float))),
    ("to_double", Op::Unary(UnaryOp::Convert(Kind::Double))),
    ("reinterpret", Op::Unary(UnaryOp::Reinterpret)),
    ("leading_zeros", Op::Unary(UnaryOp::LeadingZeros)),
    ("trailing_zeros", Op::Unary(UnaryOp::TrailingZeros)),
    ("bit_count", Op::Unary(UnaryOp::BitCount)),
    ("reverse_bytes", Op::Unary(UnaryOp::ReverseBytes)),
    ("abs", Op::Unary(UnaryOp::Abs)),
    ("sqrt", Op::Unary(UnaryOp::Sqrt)),
    ("floor", Op::Unary(UnaryOp::Floor)),
    ("ceil", Op::Unary(UnaryOp::Ceil)),
    ("rint", Op::Unary(UnaryOp::Rint)),
    ("select", Op::Select),
    ("class_of", Op::ClassOf),
    ("is_subtype", Op::IsSubtype),
    ("fence.plain", Op::Fence(Order::Plain)),
    ("fence.ordered", Op::Fence(Order::Ordered)),
    ("fence.volatile", Op::Fence(Order::Volatile)),
    ("new_array_like", Op::NewArrayLike),
    ("clone", Op::Clone),
    ("array_copy", Op::ArrayCopy),
    ("monitor_enter", Op::MonitorEnter),
    ("monitor_exit", Op::MonitorExit),
    ("current_thread", Op::Thread(ThreadSlot::Current)),
    ("carrier_thread", Op::Thread(ThreadSlot::Carrier)),
    ("is_build_time", Op::IsBuildTime),
    ("keep_alive", Op::KeepAlive),
    ("statement", Op::Statement),
    ("poll", Op::Poll),
    ("call_address", Op::CallAddress),
    ("spill", Op::Spill),
    ("checkpoint", Op::Transfer(Transfer::Checkpoint)),
    ("which_entry", Op::Transfer(Transfer::WhichEntry)),
]);

/// Without those that share a plain operation's name.
pub(crate) static LANE_OPS: Names<LaneOp> = Names(&[
    ("load", LaneOp::Load),
    ("store", LaneOp::Store),
    ("broadcast", LaneOp::Broadcast),
    ("position", LaneOp::Position),
    ("convert", LaneOp::Convert),
    ("select", LaneOp::Select),
    ("reduce.add", LaneOp::Reduce(BinaryOp::Add)),
    ("reduce.mul", LaneOp::Reduce(BinaryOp::Mul)),
    ("reduce.and", LaneOp::Reduce(BinaryOp::And)),
    ("reduce.or", LaneOp::Reduce(BinaryOp::Or)),
    ("reduce.xor", LaneOp::Reduce(BinaryOp::Xor)),
    ("reduce.min", LaneOp::Reduce(BinaryOp::Min)),
    ("reduce.max", LaneOp::Reduce(BinaryOp::Max)),
]);

pub(crate) static ACCESSES: Names<Access> = Names(&[
    ("load", Access::Load(Order::Plain)),
    ("store", Access::Store(Order::Plain)),
    ("load.ordered", Access::Load(Order::Ordered)),
    ("store.ordered", Access::Store(Order::Ordered)),
    ("load.volatile", Access::Load(Order::Volatile)),
    ("store.volatile", Access::Store(Order::Volatile)),
    ("compare_exchange", Access::CompareExchange),
    ("exchange", Access::Exchange),
    ("fetch_add", Access::Add),
]);

pub(crate) static TYPES: Names<Type> = Names(&[
    ("i32", Type::I32),
    ("i64", Type::I64),
    ("f32", Type::F32),
    ("f64", Type::F64),
    ("ref", Type::Ref),
]);

pub(crate) static NATIVE_STYLES: Names<NativeStyle> =
    Names(&[("full", NativeStyle::Full), ("leaf", NativeStyle::Leaf)]);

pub(crate) static KINDS: Names<Kind> = Names(&[
    (Kind::Reference.name(), Kind::Reference),
    (Kind::Int.name(), Kind::Int),
    (Kind::Byte.name(), Kind::Byte),
    (Kind::Char.name(), Kind::Char),
    (Kind::Long.name(), Kind::Long),
    (Kind::Double.name(), Kind::Double),
    (Kind::Float.name(), Kind::Float),
    (Kind::Short.name(), Kind::Short),
    (Kind::Boolean.name(), Kind::Boolean),
]);
