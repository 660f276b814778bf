//! The instructions for each operation on lanes. A value that is narrower than a vector lies in its low part.

use super::writer::{Code, NO_PREFIX, PREFIX_66, PREFIX_F3, UNUSED, Vector, Writer, packed};
use crate::polish::instruction::Opcode;
use ir::BinaryOp::{self, *};
use ir::{Condition, UnaryOp};
use model::Kind;

const AND: Code = packed(0x1db);
const AND_NOT: Code = packed(0x1df);
const OR: Code = packed(0x1eb);
const XOR: Code = packed(0x1ef);
const MOVE: Code = packed(0x16f);
/// These two are by the logarithm of the lanes' size.
const EQUAL: [Opcode; 4] = [0x174, 0x175, 0x176, 0x229];
const GREATER: [Opcode; 4] = [0x164, 0x165, 0x166, 0x237];
/// `vcmpps` or `vcmppd`, and two of its predicates.
const COMPARE: Opcode = 0x1c2;
const UNORDERED: u8 = 3;
const ORDERED: u8 = 7;

#[derive(Clone, Copy)]
pub enum Distance {
    Bits(u8),
    In(Vector),
}

fn is_float(kind: Kind) -> bool {
    matches!(kind, Kind::Float | Kind::Double)
}

fn for_floats(opcode: Opcode, kind: Kind) -> Code {
    Code(opcode, if kind == Kind::Float { NO_PREFIX } else { PREFIX_66 })
}

/// Of an operation that is one instruction.
fn code_of(op: BinaryOp, kind: Kind) -> Option<Code> {
    let by_size = |opcodes: &[Opcode]| opcodes.get(kind.shift() as usize).copied().map(packed);
    match (op, is_float(kind)) {
        (Add, true) => Some(for_floats(0x158, kind)),
        (Sub, true) => Some(for_floats(0x15c, kind)),
        (Mul, true) => Some(for_floats(0x159, kind)),
        (Div, true) => Some(for_floats(0x15e, kind)),
        (Add, false) => by_size(&[0x1fc, 0x1fd, 0x1fe, 0x1d4]),
        (Sub, false) => by_size(&[0x1f8, 0x1f9, 0x1fa, 0x1fb]),
        (Mul, false) if kind != Kind::Long => Some(packed(if kind == Kind::Int { 0x240 } else { 0x1d5 })),
        (Min, false) => by_size(&[0x238, 0x1ea, 0x239]),
        (Max, false) => by_size(&[0x23c, 0x1ee, 0x23d]),
        (And, _) => Some(AND),
        (Or, _) => Some(OR),
        (Xor, _) => Some(XOR),
        _ => None,
    }
}

impl Writer {
    fn zeros(&mut self) -> Option<Vector> {
        self.apply(XOR, UNUSED, UNUSED)
    }

    fn ones(&mut self) -> Option<Vector> {
        self.apply(packed(EQUAL[2]), UNUSED, UNUSED)
    }

    /// Leaves the result in `total`, and returns that.
    pub fn accumulate(&mut self, op: BinaryOp, kind: Kind, total: Vector, x: Vector) -> Option<Vector> {
        let (code, second, last) = match code_of(op, kind) {
            Some(code) => (code, total, x),
            None => (MOVE, UNUSED, self.binary(op, kind, total, x)?),
        };
        self.write(code, total.0, second, last, 0);
        Some(total)
    }

    pub fn binary(&mut self, op: BinaryOp, kind: Kind, x: Vector, y: Vector) -> Option<Vector> {
        match (code_of(op, kind), op) {
            (Some(code), _) => self.apply(code, x, y),
            (None, Mul) => {
                let (vpmuludq, half) = (packed(0x1f4), Distance::Bits(32));
                let (high_x, high_y) =
                    (self.shift(UnsignedShr, kind, x, half)?, self.shift(UnsignedShr, kind, y, half)?);
                self.write(vpmuludq, high_x.0, high_x, y, 0);
                self.write(vpmuludq, high_y.0, high_y, x, 0);
                let high = self.accumulate(Add, kind, high_x, high_y)?;
                let (high, low) = (self.shift(Shl, kind, high, half)?, self.apply(vpmuludq, x, y)?);
                self.accumulate(Add, kind, low, high)
            }
            (None, _) if kind == Kind::Long => {
                let is_less = self.compare(Condition::Lt, kind, x, y)?;
                if op == Min { self.select(is_less, x, y) } else { self.select(is_less, y, x) }
            }
            // Given a NaN or two zeros, the instructions return their second operand. So both orders are combined.
            (None, _) => {
                let code = for_floats(if op == Min { 0x15d } else { 0x15f }, kind);
                let (first, second) = (self.apply(code, x, y)?, self.apply(code, y, x)?);
                if op == Min {
                    return self.accumulate(Or, kind, first, second);
                }
                let has_nan = self.with_immediate(for_floats(COMPARE, kind), x, y, UNORDERED)?;
                let both = self.accumulate(And, kind, first, second)?;
                self.accumulate(Or, kind, both, has_nan)
            }
        }
    }

    pub fn shift(&mut self, op: BinaryOp, kind: Kind, x: Vector, distance: Distance) -> Option<Vector> {
        if (op, kind) == (Shr, Kind::Long) {
            let zeros = self.zeros()?;
            let signs = self.compare(Condition::Lt, kind, x, zeros)?;
            let natural = self.apply(XOR, x, signs)?;
            let shifted = self.shift(UnsignedShr, kind, natural, distance)?;
            return self.accumulate(Xor, kind, shifted, signs);
        }
        let (selector, by_register) = match op {
            Shl => (6, 0x1f0),
            Shr => (4, 0x1e0),
            _ => (2, 0x1d0),
        };
        match distance {
            Distance::In(count) => self.apply(packed(by_register + kind.shift() as Opcode), x, count),
            Distance::Bits(bits) => {
                let result = self.fresh()?;
                self.write(packed(0x170 + kind.shift() as Opcode), selector, result, x, bits);
                Some(result)
            }
        }
    }

    pub fn unary(&mut self, op: UnaryOp, kind: Kind, x: Vector) -> Option<Vector> {
        match op {
            UnaryOp::Sqrt => self.apply(for_floats(0x151, kind), UNUSED, x),
            UnaryOp::Negate | UnaryOp::Abs if is_float(kind) => {
                let ones = self.ones()?;
                let signs = self.shift(Shl, kind, ones, Distance::Bits(8 * kind.size() as u8 - 1))?;
                self.apply(if op == UnaryOp::Abs { AND_NOT } else { XOR }, signs, x)
            }
            UnaryOp::Negate => {
                let zeros = self.zeros()?;
                self.accumulate(Sub, kind, zeros, x)
            }
            _ => Some(x),
        }
    }

    pub fn compare(&mut self, condition: Condition, kind: Kind, x: Vector, y: Vector) -> Option<Vector> {
        let [equal, greater] = [EQUAL, GREATER].map(|opcodes| packed(opcodes[kind.shift() as usize]));
        let (predicate, code, operands, is_negated) = match condition {
            Condition::Eq => (0, equal, [x, y], false),
            Condition::Lt => (1, greater, [y, x], false),
            Condition::Le => (2, greater, [x, y], true),
            _ => (4, equal, [x, y], true),
        };
        if is_float(kind) {
            return self.with_immediate(for_floats(COMPARE, kind), x, y, predicate);
        }
        let mask = self.apply(code, operands[0], operands[1])?;
        if !is_negated {
            return Some(mask);
        }
        let ones = self.ones()?;
        self.accumulate(Xor, kind, mask, ones)
    }

    pub fn select(&mut self, mask: Vector, x: Vector, y: Vector) -> Option<Vector> {
        self.with_immediate(packed(0x34c), y, x, mask.0 << 4) // vpblendvb
    }

    /// Of a value of so many bytes. The next instructions work on 128 bits.
    pub fn upper_half(&mut self, x: Vector, bytes: u32) -> Option<Vector> {
        let result = self.at_size(bytes).fresh()?;
        match bytes {
            32 => self.write(packed(0x339), x.0, UNUSED, result, 1), // vextracti128
            _ => self.write(packed(0x173), 3, result, x, bytes as u8 / 2), // vpsrldq
        }
        self.at_size(16);
        Some(result)
    }

    pub fn convert(&mut self, x: Vector, from: Kind, to: Kind, lanes: u32) -> Option<Vector> {
        self.at_size(lanes * from.size().max(to.size()));
        match (from, to) {
            (Kind::Float | Kind::Double, Kind::Float | Kind::Double) => {
                self.apply(for_floats(0x15a, from), UNUSED, x)
            }
            (_, Kind::Float) => self.apply(Code(0x15b, NO_PREFIX), UNUSED, x),
            (_, Kind::Double) => self.apply(Code(0x1e6, PREFIX_F3), UNUSED, x),
            (Kind::Float | Kind::Double, _) => self.truncate(x, from, lanes),
            _ if from.size() < to.size() => {
                let vpmovsx = 0x220
                    + [[0, 0, 1, 2], [0, 0, 3, 4], [0, 0, 0, 5]][from.shift() as usize][to.shift() as usize];
                self.apply(packed(vpmovsx + if from == Kind::Char { 0x10 } else { 0 }), UNUSED, x)
            }
            _ => {
                let mut wider = [Kind::Long, Kind::Int, Kind::Short]
                    .into_iter()
                    .filter(|it| (to.size() + 1..=from.size()).contains(&it.size()));
                wider.try_fold(x, |x, kind| self.halve(x, kind, lanes * kind.size()))
            }
        }
    }

    /// The instruction gives the least `int` for a NaN and for any number out of range, which Java does not.
    fn truncate(&mut self, x: Vector, from: Kind, lanes: u32) -> Option<Vector> {
        let is_number = self.with_immediate(for_floats(COMPARE, from), x, x, ORDERED)?;
        let x = self.accumulate(And, from, is_number, x)?;
        let (whole, signed) = match from {
            Kind::Float => (self.apply(Code(0x15b, PREFIX_F3), UNUSED, x)?, x),
            _ => (self.apply(packed(0x1e6), UNUSED, x)?, self.convert(x, from, Kind::Float, lanes)?),
        };
        let has_flipped = self.at_size(4 * lanes).apply(AND_NOT, signed, whole)?;
        let correction = self.shift(Shr, Kind::Int, has_flipped, Distance::Bits(31))?;
        self.accumulate(Xor, Kind::Int, whole, correction)
    }

    /// Keeps the low half of each lane. Packing saturates, so the value must fit first.
    fn halve(&mut self, mut x: Vector, kind: Kind, bytes: u32) -> Option<Vector> {
        if kind != Kind::Long {
            let half = Distance::Bits(4 * kind.size() as u8);
            x = self.at_size(bytes).shift(Shl, kind, x, half)?;
            x = self.shift(Shr, kind, x, half)?;
        }
        let upper = if bytes == 32 { self.upper_half(x, bytes)? } else { x };
        self.at_size(16);
        match kind {
            Kind::Long => self.with_immediate(Code(0x1c6, NO_PREFIX), x, upper, 0b10_00_10_00), // vshufps
            Kind::Int => self.apply(packed(0x16b), x, upper),                                   // vpackssdw
            _ => self.apply(packed(0x163), x, upper),                                           // vpacksswb
        }
    }
}
