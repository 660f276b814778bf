//! Vector loops, with Cranelift's vectors of 128 bits.
//!
//! A step whose lanes are narrower than the widest step's uses only the low part of its vector.

use super::memory::Region;
use super::{Arguments, Lowering};
use abi::object::elements_offset;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{self as clif, BlockArg, Endianness, InstBuilder, MemFlagsData, types};
use ir::vector::{LaneOp, Step, VectorLoop, identity};
use ir::{Type, UnaryOp, Value};
use model::Kind;

const BYTES: u32 = VectorLoop::LEAST_BYTES;
/// The main loop repeats the steps until it has about this many, or `MAX_COPIES` copies.
const UNROLLED_STEPS: usize = 40;
const MAX_COPIES: u32 = 4;

/// How many vectors one round of the main loop handles.
pub(crate) fn copies(vector: &VectorLoop) -> u32 {
    let repeated = vector.steps.iter().filter(|step| step.op != LaneOp::Broadcast).count();
    (1 << (UNROLLED_STEPS / repeated).max(1).ilog2()).min(MAX_COPIES)
}

fn vector_type(kind: Kind) -> clif::Type {
    match kind {
        Kind::Boolean | Kind::Byte => types::I8X16,
        Kind::Char | Kind::Short => types::I16X8,
        Kind::Int | Kind::Reference => types::I32X4,
        Kind::Long => types::I64X2,
        Kind::Float => types::F32X4,
        Kind::Double => types::F64X2,
    }
}

/// A vector loop, with what it computes before its first round.
struct Prepared<'a> {
    vector: &'a VectorLoop,
    lanes: u32,
    /// For each step: an access's first address, a broadcast's vector, or a shift's distance.
    inputs: Vec<Option<clif::Value>>,
}

impl Lowering<'_> {
    pub(super) fn vector_loop(&mut self, vector: &VectorLoop, args: &[Value]) -> Option<clif::Value> {
        if let Some(result) = self.call_vector_routine(vector, args) {
            return result;
        }
        let inputs = vector.steps.iter().map(|step| self.prepare(step, &args[step.input.into()..])).collect();
        let prepared = Prepared { vector, lanes: vector.granule(), inputs };
        let count = self.value(args[0]);
        let count = self.ins().uextend(types::I64, count);
        let mut state = Arguments::from_slice(&[self.ins().iconst(types::I64, 0)]);
        if let Some((op, kind)) = vector.reduction() {
            let neutral = self.constant(identity(op, kind));
            let neutral = self.broadcast(neutral, kind);
            state.extend((0..copies(vector)).map(|_| neutral));
        }
        if copies(vector) > 1 {
            let end = self.ins().band_imm_s(count, -i64::from(copies(vector) * prepared.lanes));
            state = self.rounds(&prepared, copies(vector), &state, end);
        }
        if let Some((op, _)) = vector.reduction() {
            let partial = state.drain(1..).reduce(|x, y| self.combine(op, x, y));
            state.extend(partial);
        }
        let state = self.rounds(&prepared, 1, &state, count);
        let (op, _) = vector.reduction()?;
        let lanes = self.builder.func.dfg.value_type(state[1]).lane_count().min(prepared.lanes) as u8;
        let parts: Arguments = (0..lanes).map(|lane| self.ins().extractlane(state[1], lane)).collect();
        parts.into_iter().reduce(|x, y| self.combine(op, x, y))
    }

    fn prepare(&mut self, step: &Step, inputs: &[Value]) -> Option<clif::Value> {
        match step.op {
            LaneOp::Load | LaneOp::Store => Some(self.element_pointer(step.kind, inputs[0], inputs[1])),
            LaneOp::Broadcast => {
                let value = self.value(inputs[0]);
                Some(self.broadcast(value, step.kind))
            }
            LaneOp::Binary(op) if op.is_shift() => Some(self.value(inputs[0])),
            _ => None,
        }
    }

    /// Without the offset of the elements.
    pub(super) fn element_pointer(&mut self, kind: Kind, array: Value, index: Value) -> clif::Value {
        let (array, index) = (self.value(array), self.value(index));
        let index = self.ins().uextend(types::I64, index);
        self.scaled(array, index, kind)
    }

    fn broadcast(&mut self, value: clif::Value, kind: Kind) -> clif::Value {
        let value = self.resize(value, vector_type(kind).lane_type());
        self.ins().splat(vector_type(kind), value)
    }

    /// Goes on until the position is `end`. The state is the position, and each copy's partial result if there is one.
    fn rounds(
        &mut self,
        prepared: &Prepared,
        copies: u32,
        state: &[clif::Value],
        end: clif::Value,
    ) -> Arguments {
        let [body, done] = [(); 2].map(|()| self.new_block(self.is_cold));
        let [mut inside, after] = [body, done].map(|block| {
            let add = |&value: &clif::Value| {
                let ty = self.builder.func.dfg.value_type(value);
                self.builder.append_block_param(block, ty)
            };
            state.iter().map(add).collect::<Arguments>()
        });
        let repeat = |this: &mut Self, state: &[clif::Value]| {
            let args: Vec<_> = state.iter().copied().map(BlockArg::Value).collect();
            let has_more = this.ins().icmp(IntCC::UnsignedLessThan, state[0], end);
            this.ins().brif(has_more, body, &args, done, &args);
        };
        repeat(self, state);
        self.builder.switch_to_block(body);
        for copy in 0..copies {
            let last = self.steps(prepared, inside[0], copy * prepared.lanes);
            if let Some((op, _)) = prepared.vector.reduction() {
                inside[1 + copy as usize] = self.combine(op, inside[1 + copy as usize], last);
            }
        }
        inside[0] = self.ins().iadd_imm_s(inside[0], i64::from(copies * prepared.lanes));
        repeat(self, &inside);
        self.builder.seal_block(body);
        self.enter(done);
        after
    }

    /// Runs the steps for the iterations from `position + ahead` on. Returns the last one's value.
    fn steps(&mut self, prepared: &Prepared, position: clif::Value, ahead: u32) -> clif::Value {
        let mut values: Vec<clif::Value> = Vec::new();
        for (step, input) in prepared.vector.steps.iter().zip(&prepared.inputs) {
            let (kind, ty) = (step.kind, vector_type(step.kind));
            let args: Arguments = step.args.iter().map(|&arg| values[usize::from(arg)]).collect();
            values.push(match (step.op, *input) {
                (LaneOp::Load | LaneOp::Store, Some(first)) => {
                    let base = self.scaled(first, position, kind);
                    let offset = elements_offset(kind) + ahead * kind.size();
                    self.access_lanes(base, offset as i32, kind, prepared.lanes, args.first().copied())
                }
                (LaneOp::Binary(op), Some(distance)) => self.combine(op, args[0], distance),
                (_, Some(broadcast)) => broadcast,
                (LaneOp::Position, _) => {
                    let numbers = (u64::from(ahead)..)
                        .flat_map(|n| n.to_le_bytes().into_iter().take(kind.size() as usize));
                    let numbers: Vec<_> = numbers.take(BYTES as usize).collect();
                    let numbers = self.builder.func.dfg.constants.insert(numbers.into());
                    let (numbers, first) = (self.ins().vconst(ty, numbers), self.broadcast(position, kind));
                    self.ins().iadd(first, numbers)
                }
                (LaneOp::Convert, _) => {
                    self.convert_lanes(args[0], prepared.vector.steps[usize::from(step.args[0])].kind, kind)
                }
                (LaneOp::Unary(UnaryOp::Reinterpret), _) => self.recast(args[0], ty),
                (LaneOp::Unary(op), _) => self.transform(op, args[0]),
                (LaneOp::Binary(op), _) => self.combine(op, args[0], args[1]),
                (LaneOp::Compare(condition), _) => self.test(condition, args[0], args[1]),
                (LaneOp::Select, _) => {
                    let mask = self.recast(args[0], ty);
                    self.ins().bitselect(mask, args[1], args[2])
                }
                _ => args[0],
            });
        }
        values[values.len() - 1]
    }

    /// Stores the low lanes of `stored`, or else loads that many.
    fn access_lanes(
        &mut self,
        base: clif::Value,
        offset: i32,
        kind: Kind,
        lanes: u32,
        stored: Option<clif::Value>,
    ) -> clif::Value {
        let region = self.flags(Region::Elements(kind.shift() as u8)).alias_region();
        let flags = MemFlagsData::new().with_notrap().with_alias_region(region);
        let bits = 8 * lanes * kind.size();
        let part = clif::Type::int(bits as u16).filter(|_| bits < 8 * BYTES);
        let parts = part.and_then(|part| part.by(8 * BYTES / bits));
        match (stored, part.zip(parts)) {
            (None, None) => self.ins().load(vector_type(kind), flags, base, offset),
            (None, Some((part, parts))) => {
                let loaded = self.ins().load(part, flags, base, offset);
                let loaded = self.ins().scalar_to_vector(parts, loaded);
                self.recast(loaded, vector_type(kind))
            }
            (Some(whole), _) => {
                let stored = parts.map_or(whole, |parts| {
                    let parts = self.recast(whole, parts);
                    self.ins().extractlane(parts, 0)
                });
                self.ins().store(flags, stored, base, offset);
                whole
            }
        }
    }

    fn recast(&mut self, x: clif::Value, ty: clif::Type) -> clif::Value {
        if self.builder.func.dfg.value_type(x) == ty {
            return x;
        }
        self.ins().bitcast(ty, MemFlagsData::new().with_endianness(Endianness::Little), x)
    }

    fn convert_lanes(&mut self, mut x: clif::Value, from: Kind, to: Kind) -> clif::Value {
        match (Type::from(from), Type::from(to)) {
            (Type::F32, Type::F64) => self.ins().fvpromote_low(x),
            (Type::F64, Type::F32) => self.ins().fvdemote(x),
            (Type::F32, _) => self.ins().fcvt_to_sint_sat(types::I32X4, x),
            (Type::F64, _) => {
                let zeros = self.builder.func.dfg.constants.insert(vec![0; BYTES as usize].into());
                let wide = self.ins().fcvt_to_sint_sat(types::I64X2, x);
                let zeros = self.ins().vconst(types::I64X2, zeros);
                self.ins().snarrow(wide, zeros)
            }
            (_, Type::F32) => self.ins().fcvt_from_sint(types::F32X4, x),
            (_, Type::F64) => {
                let wide = self.ins().swiden_low(x);
                self.ins().fcvt_from_sint(types::F64X2, wide)
            }
            _ => {
                for _ in from.shift()..to.shift() {
                    x = if from == Kind::Char { self.ins().uwiden_low(x) } else { self.ins().swiden_low(x) };
                }
                (to.shift()..from.shift()).fold(x, |x, _| self.halve_lanes(x))
            }
        }
    }

    /// Keeps the low half of each lane, by means that SSE2 has too.
    fn halve_lanes(&mut self, x: clif::Value) -> clif::Value {
        let bits = self.builder.func.dfg.value_type(x).lane_bits();
        if bits == 64 {
            let order: Vec<u8> = [0..4, 8..12, 0..4, 8..12].into_iter().flatten().collect();
            let order = self.builder.func.dfg.immediates.push(order.into());
            let bytes = self.recast(x, types::I8X16);
            let bytes = self.ins().shuffle(bytes, bytes, order);
            return self.recast(bytes, types::I32X4);
        }
        // Narrowing saturates, so the value must fit first.
        let high = self.ins().ishl_imm_u(x, i64::from(bits / 2));
        let low = self.ins().sshr_imm_u(high, i64::from(bits / 2));
        self.ins().snarrow(low, low)
    }
}
