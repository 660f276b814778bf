//! Arithmetic, with the results that `ir::semantics` defines.

use super::{Lowering, machine_type};
use abi::platform::CpuLevel;
use abi::symbols::{CEIL, DOUBLE_REMAINDER, FLOAT_REMAINDER, FLOOR, RINT};
use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::{self as clif, InstBuilder, MemFlagsData, types};
use ir::{BinaryOp, Condition, Constant, UnaryOp, Value};
use model::Kind;

impl Lowering<'_> {
    pub(super) fn unary(&mut self, op: UnaryOp, x: Value) -> clif::Value {
        let x = self.value(x);
        self.transform(op, x)
    }

    pub(super) fn transform(&mut self, op: UnaryOp, x: clif::Value) -> clif::Value {
        let ty = self.builder.func.dfg.value_type(x);
        let result = match op {
            UnaryOp::Negate if ty.lane_type().is_float() => self.ins().fneg(x),
            UnaryOp::Negate => self.ins().ineg(x),
            UnaryOp::Convert(kind) => self.convert(x, ty, kind),
            UnaryOp::Reinterpret => self.reinterpret(x),
            UnaryOp::LeadingZeros => self.ins().clz(x),
            UnaryOp::TrailingZeros => self.ins().ctz(x),
            UnaryOp::BitCount => self.ins().popcnt(x),
            UnaryOp::ReverseBytes => self.ins().bswap(x),
            UnaryOp::Abs => self.ins().fabs(x),
            UnaryOp::Sqrt => self.ins().sqrt(x),
            UnaryOp::Floor if self.level == CpuLevel::X86V1 => self.round_by_call(FLOOR, x, ty),
            UnaryOp::Ceil if self.level == CpuLevel::X86V1 => self.round_by_call(CEIL, x, ty),
            UnaryOp::Rint if self.level == CpuLevel::X86V1 => self.round_by_call(RINT, x, ty),
            UnaryOp::Floor => self.ins().floor(x),
            UnaryOp::Ceil => self.ins().ceil(x),
            UnaryOp::Rint => self.ins().nearest(x),
        };
        match op {
            UnaryOp::LeadingZeros | UnaryOp::TrailingZeros | UnaryOp::BitCount => {
                self.resize(result, types::I32)
            }
            _ => result,
        }
    }

    /// The result of a native method that this processor has an instruction for.
    pub(super) fn native_instruction(&mut self, symbol: &str, args: &[Value]) -> Option<clif::Value> {
        let is_fused =
            matches!(symbol.strip_prefix("jkiln_leaf_java_lang_Math_"), Some("fuseDoubles" | "fuseFloats"));
        (is_fused && !matches!(self.level, CpuLevel::X86V1 | CpuLevel::X86V2)).then(|| {
            let [x, y, addend] = [0, 1, 2].map(|index| self.value(args[index]));
            self.ins().fma(x, y, addend)
        })
    }

    fn round_by_call(&mut self, symbol: &'static str, x: clif::Value, ty: clif::Type) -> clif::Value {
        let wide = self.convert(x, ty, Kind::Double);
        let rounded = self.call_c(symbol.into(), &[wide], Some(types::F64)).expect("it has a result");
        if ty == types::F32 { self.ins().fdemote(ty, rounded) } else { rounded }
    }

    pub(super) fn reinterpret(&mut self, x: clif::Value) -> clif::Value {
        let other = match self.builder.func.dfg.value_type(x) {
            types::I32 => types::F32,
            types::I64 => types::F64,
            float => float.as_int(),
        };
        self.ins().bitcast(other, MemFlagsData::new(), x)
    }

    /// Cuts an integer, or extends its sign.
    pub(super) fn resize(&mut self, x: clif::Value, to: clif::Type) -> clif::Value {
        match self.builder.func.dfg.value_type(x).bits().cmp(&to.bits()) {
            std::cmp::Ordering::Less => self.ins().sextend(to, x),
            std::cmp::Ordering::Equal => x,
            std::cmp::Ordering::Greater => self.ins().ireduce(to, x),
        }
    }

    fn convert(&mut self, x: clif::Value, from: clif::Type, kind: Kind) -> clif::Value {
        let to = machine_type(kind.into());
        let x = match (from.is_float(), to.is_float()) {
            (false, false) => self.resize(x, to),
            (false, true) => self.ins().fcvt_from_sint(to, x),
            (true, false) => self.ins().fcvt_to_sint_sat(to, x),
            (true, true) if from == to => x,
            (true, true) if to == types::F64 => self.ins().fpromote(to, x),
            (true, true) => self.ins().fdemote(to, x),
        };
        match kind {
            Kind::Boolean => self.ins().band_imm_u(x, 1),
            Kind::Byte | Kind::Char | Kind::Short => {
                let narrow = self.pack(x, kind);
                self.unpack(narrow, kind)
            }
            _ => x,
        }
    }

    pub(super) fn binary(&mut self, op: BinaryOp, left: Value, right: Value) -> clif::Value {
        let ty = self.type_of(left);
        if ty.is_float() && op == BinaryOp::Rem {
            let symbol = if ty == types::F32 { FLOAT_REMAINDER } else { DOUBLE_REMAINDER };
            return self.call_leaf(symbol.into(), &[left, right], Some(ty)).expect("it has a result");
        }
        let (x, y) = (self.value(left), self.value(right));
        if op == BinaryOp::Div && ty.is_int() {
            return self.divide(x, y, self.graph.constant(right).and_then(Constant::integer));
        }
        self.combine(op, x, y)
    }

    /// Of scalars or of vectors. It neither divides integers nor takes the remainder of floats.
    pub(super) fn combine(&mut self, op: BinaryOp, x: clif::Value, y: clif::Value) -> clif::Value {
        match (op, self.builder.func.dfg.value_type(x).lane_type().is_float()) {
            (BinaryOp::Add, true) => self.ins().fadd(x, y),
            (BinaryOp::Sub, true) => self.ins().fsub(x, y),
            (BinaryOp::Mul, true) => self.ins().fmul(x, y),
            (BinaryOp::Div, _) => self.ins().fdiv(x, y),
            (BinaryOp::Min, true) => self.ins().fmin(x, y),
            (BinaryOp::Max, true) => self.ins().fmax(x, y),
            (BinaryOp::Add, _) => self.ins().iadd(x, y),
            (BinaryOp::Sub, _) => self.ins().isub(x, y),
            (BinaryOp::Mul, _) => self.ins().imul(x, y),
            (BinaryOp::Rem, _) => self.ins().srem(x, y),
            (BinaryOp::Min, _) => self.ins().smin(x, y),
            (BinaryOp::Max, _) => self.ins().smax(x, y),
            (BinaryOp::And, _) => self.ins().band(x, y),
            (BinaryOp::Or, _) => self.ins().bor(x, y),
            (BinaryOp::Xor, _) => self.ins().bxor(x, y),
            (BinaryOp::Shl, _) => self.ins().ishl(x, y),
            (BinaryOp::Shr, _) => self.ins().sshr(x, y),
            (BinaryOp::UnsignedShr, _) => self.ins().ushr(x, y),
            (BinaryOp::RotateLeft, _) => self.ins().rotl(x, y),
            (BinaryOp::MulHigh, _) => self.ins().smulhi(x, y),
            (BinaryOp::UnsignedMulHigh, _) => self.ins().umulhi(x, y),
        }
    }

    /// The processor faults on the minimum divided by -1, so that divisor becomes a negation.
    fn divide(&mut self, x: clif::Value, y: clif::Value, known_divisor: Option<i64>) -> clif::Value {
        match known_divisor {
            Some(-1) => self.ins().ineg(x),
            Some(_) => self.ins().sdiv(x, y),
            None => {
                let ty = self.builder.func.dfg.value_type(x);
                let negates = self.ins().icmp_imm_s(IntCC::Equal, y, -1);
                let [negating, dividing, joined] =
                    [true, self.is_cold, self.is_cold].map(|it| self.new_block(it));
                self.ins().brif(negates, negating, &[], dividing, &[]);
                for block in [dividing, negating] {
                    self.enter(block);
                    let quotient = if block == negating { self.ins().ineg(x) } else { self.ins().sdiv(x, y) };
                    self.ins().jump(joined, &[quotient.into()]);
                }
                self.enter(joined);
                self.builder.append_block_param(joined, ty)
            }
        }
    }

    pub(super) fn compare(&mut self, condition: Condition, x: Value, y: Value) -> clif::Value {
        let (x, y) = (self.value(x), self.value(y));
        let holds = self.test(condition, x, y);
        self.ins().uextend(types::I32, holds)
    }

    /// Gives a byte for scalars, and a mask for vectors.
    pub(super) fn test(&mut self, condition: Condition, x: clif::Value, y: clif::Value) -> clif::Value {
        let (integer, float) = match condition {
            Condition::Eq => (IntCC::Equal, FloatCC::Equal),
            Condition::Ne => (IntCC::NotEqual, FloatCC::NotEqual),
            Condition::Lt => (IntCC::SignedLessThan, FloatCC::LessThan),
            Condition::Le => (IntCC::SignedLessThanOrEqual, FloatCC::LessThanOrEqual),
            Condition::Below => (IntCC::UnsignedLessThan, FloatCC::LessThan),
            Condition::BelowOrEqual => (IntCC::UnsignedLessThanOrEqual, FloatCC::LessThanOrEqual),
        };
        let is_float = self.builder.func.dfg.value_type(x).lane_type().is_float();
        if is_float { self.ins().fcmp(float, x, y) } else { self.ins().icmp(integer, x, y) }
    }
}
