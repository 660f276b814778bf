//! Instructions that compute numbers.

use super::Parser;
use super::frame::{Operand, Slot};
use crate::bytecode::Invalid;
use ir::{BinaryOp, Check, Condition, Op, Type, UnaryOp, Value};
use model::Kind;

impl Parser<'_> {
    pub(super) fn unary(&mut self, op: UnaryOp, ty: Type) -> Result<(), Invalid> {
        let x = self.pop(ty)?;
        let result = self.builder.push(Op::Unary(op), &[x]);
        self.push_number(result, op.result_type(ty));
        Ok(())
    }

    pub(super) fn binary(&mut self, op: BinaryOp, ty: Type) -> Result<(), Invalid> {
        let is_shift = matches!(op, BinaryOp::Shl | BinaryOp::Shr | BinaryOp::UnsignedShr);
        let y = self.pop(if is_shift { Type::I32 } else { ty })?;
        let x = self.pop(ty)?;
        if matches!((op, ty), (BinaryOp::Div | BinaryOp::Rem, Type::I32 | Type::I64))
            && self.builder.graph.constant(y).is_none_or(|divisor| divisor.is_zero())
        {
            self.builder.check(Check::NotZero, &[y]);
        }
        let result = self.builder.binary(op, x, y);
        if matches!(op, BinaryOp::And | BinaryOp::Or | BinaryOp::Xor)
            && self.booleans.contains(x)
            && self.booleans.contains(y)
        {
            self.booleans.insert(result);
        }
        self.push_number(result, ty);
        Ok(())
    }

    pub(super) fn increment(&mut self, local: u16, amount: i16) -> Result<(), Invalid> {
        let old = self.frame.load(Type::I32, local)?;
        let amount = self.builder.constant(i32::from(amount));
        let value = self.builder.binary(BinaryOp::Add, old.value, amount);
        self.frame.set_local(local.into(), Slot::Operand(Operand { value, ..old }))
    }

    /// `lcmp` and its kin, where no branch follows.
    pub(super) fn order(&mut self, ty: Type, nan_is_greater: bool) -> Result<(), Invalid> {
        let (y, x) = (self.pop(ty)?, self.pop(ty)?);
        let (x, y) = if nan_is_greater { (x, y) } else { (y, x) };
        // This counts 0 for greater or unordered, 1 for equal, and 2 for less.
        let less = self.builder.compare(Condition::Lt, x, y);
        let at_most = self.builder.compare(Condition::Le, x, y);
        let count = self.builder.binary(BinaryOp::Add, less, at_most);
        let one = self.builder.constant(1);
        let (minuend, subtrahend) = if nan_is_greater { (one, count) } else { (count, one) };
        let result = self.builder.binary(BinaryOp::Sub, minuend, subtrahend);
        self.push_number(result, Type::I32);
        Ok(())
    }

    /// Cuts an int down to `kind`. javac's code has always done so itself.
    pub(super) fn narrow(&mut self, value: Value, kind: Kind) -> Value {
        let is_small = matches!(kind, Kind::Boolean | Kind::Byte | Kind::Char | Kind::Short);
        let fits = self.is_trusted
            || self.booleans.contains(value)
            || self.builder.graph.nodes[value].op == Op::Unary(UnaryOp::Convert(kind));
        if is_small && !fits { self.builder.convert(value, kind) } else { value }
    }
}
