//! Bytes to instructions (JVMS chapter 6).

use super::Invalid;
use super::instruction::{Comparand, FieldAccess, Instruction, InvokeKind, Relation, Switch};
use ir::{BinaryOp, Constant, Type};
use model::Kind;

// Each table is in the order in which the opcodes of a family are numbered.
const TYPES: [Type; 5] = [Type::I32, Type::I64, Type::F32, Type::F64, Type::Ref];
const ELEMENTS: [Kind; 8] = {
    use Kind::*;
    [Int, Long, Float, Double, Reference, Byte, Char, Short]
};
const ARRAY_TYPES: [Kind; 8] = {
    use Kind::*;
    [Boolean, Char, Float, Double, Byte, Short, Int, Long]
};
const ARITHMETIC: [BinaryOp; 5] = {
    use BinaryOp::*;
    [Add, Sub, Mul, Div, Rem]
};
const BITWISE: [BinaryOp; 6] = {
    use BinaryOp::*;
    [Shl, Shr, UnsignedShr, And, Or, Xor]
};
const CONVERSIONS: [Kind; 12] = {
    use Kind::*;
    [Long, Float, Double, Int, Float, Double, Int, Long, Double, Int, Long, Float]
};
const RELATIONS: [Relation; 6] = {
    use Relation::*;
    [Eq, Ne, Lt, Ge, Gt, Le]
};

/// Each instruction with its bci, and last [`Instruction::End`].
pub fn decode(bytes: &[u8]) -> Result<Vec<(u16, Instruction)>, Invalid> {
    let end = u16::try_from(bytes.len()).map_err(|_| "The code is longer than 65535 bytes")?;
    let mut instructions = Vec::with_capacity(bytes.len() / 2 + 2);
    let mut reader = Reader { bytes, start: 0, position: 0 };
    while reader.position < bytes.len() {
        reader.start = reader.position;
        let instruction = reader.instruction();
        let bci = reader.start as u16;
        instructions.push((bci, instruction.ok_or_else(|| Invalid(format!("Bad instruction at {bci}")))?));
    }
    instructions.push((end, Instruction::End));
    Ok(instructions)
}

struct Reader<'a> {
    bytes: &'a [u8],
    /// Of the current instruction.
    start: usize,
    position: usize,
}

impl Reader<'_> {
    fn instruction(&mut self) -> Option<Instruction> {
        use Instruction::*;
        let opcode = self.u8()?;
        let from = |first: u8| usize::from(opcode - first);
        Some(match opcode {
            0 => Nop,
            1 => Const(Constant::Null),
            2..=8 => Const((i32::from(opcode) - 3).into()),
            9..=10 => Const(i64::from(opcode - 9).into()),
            11..=13 => Const(f32::from(opcode - 11).into()),
            14..=15 => Const(f64::from(opcode - 14).into()),
            16 => Const(i32::from(self.u8()?.cast_signed()).into()),
            17 => Const(i32::from(self.u16()?.cast_signed()).into()),
            18 => Ldc { index: self.u8()?.into(), is_wide: false },
            19..=20 => Ldc { index: self.u16()?, is_wide: opcode == 20 },
            21..=25 | 54..=58 | 169 => local_access(opcode, self.u8()?.into())?,
            26..=45 => Load(TYPES[from(26) / 4], u16::from(opcode - 26) % 4),
            46..=53 => ArrayLoad(ELEMENTS[from(46)]),
            59..=78 => Store(TYPES[from(59) / 4], u16::from(opcode - 59) % 4),
            79..=86 => ArrayStore(ELEMENTS[from(79)]),
            87..=88 => Pop(opcode - 86),
            89..=94 => Dup { count: (opcode - 89) / 3 + 1, under: (opcode - 89) % 3 },
            95 => Swap,
            96..=115 => Binary(ARITHMETIC[from(96) / 4], TYPES[from(96) % 4]),
            116..=119 => Negate(TYPES[from(116)]),
            120..=131 => Binary(BITWISE[from(120) / 2], TYPES[from(120) % 2]),
            132 => Increment(self.u8()?.into(), self.u8()?.cast_signed().into()),
            133..=144 => Convert(TYPES[from(133) / 3], CONVERSIONS[from(133)]),
            145..=147 => Convert(Type::I32, [Kind::Byte, Kind::Char, Kind::Short][from(145)]),
            148 => Order { ty: Type::I64, nan_is_greater: false },
            149..=152 => Order { ty: TYPES[2 + from(149) / 2], nan_is_greater: from(149) % 2 == 1 },
            153..=158 => If(RELATIONS[from(153)], Comparand::Zero, self.near_target()?),
            159..=164 => If(RELATIONS[from(159)], Comparand::Int, self.near_target()?),
            165..=166 => If(RELATIONS[from(165)], Comparand::Reference, self.near_target()?),
            167 => Goto(self.near_target()?),
            168 => Jsr(self.near_target()?),
            170..=171 => Switch(Box::new(self.switch(opcode == 170)?)),
            172..=177 => Return(TYPES.get(from(172)).copied()),
            178..=181 => {
                Field(FieldAccess { is_static: opcode < 180, is_write: opcode % 2 == 1 }, self.u16()?)
            }
            182 => Invoke(InvokeKind::Virtual, self.u16()?),
            183 => Invoke(InvokeKind::Special, self.u16()?),
            184 => Invoke(InvokeKind::Static, self.u16()?),
            185 => Invoke(InvokeKind::Interface, self.padded_index()?),
            186 => InvokeDynamic(self.padded_index()?),
            187 => New(self.u16()?),
            188 => NewPrimitiveArray(*ARRAY_TYPES.get(usize::from(self.u8()?.checked_sub(4)?))?),
            189 => NewReferenceArray(self.u16()?),
            190 => ArrayLength,
            191 => Throw,
            192 => CheckCast(self.u16()?),
            193 => InstanceOf(self.u16()?),
            194 => MonitorEnter,
            195 => MonitorExit,
            196 => match self.u8()? {
                132 => Increment(self.u16()?, self.u16()?.cast_signed()),
                widened => local_access(widened, self.u16()?)?,
            },
            197 => NewMultiArray(self.u16()?, self.u8()?),
            198..=199 => If(RELATIONS[from(198)], Comparand::Null, self.near_target()?),
            200 => Goto(self.far_target()?),
            201 => Jsr(self.far_target()?),
            _ => return None,
        })
    }

    fn switch(&mut self, is_table: bool) -> Option<Switch> {
        self.position = self.position.next_multiple_of(4);
        let default = self.far_target()?;
        let mut cases = Vec::new();
        if is_table {
            for key in self.i32()?..=self.i32()? {
                cases.push((key, self.far_target()?));
            }
        } else {
            for _ in 0..u32::try_from(self.i32()?).ok()? {
                cases.push((self.i32()?, self.far_target()?));
            }
        }
        if is_table && cases.is_empty() || !cases.is_sorted_by(|a, b| a.0 < b.0) {
            return None;
        }
        let (keys, mut targets): (_, Vec<_>) = cases.into_iter().filter(|case| case.1 != default).unzip();
        targets.push(default);
        Some(Switch { keys, targets })
    }

    fn near_target(&mut self) -> Option<u16> {
        let offset = self.u16()?.cast_signed();
        (self.start as u16).checked_add_signed(offset)
    }

    fn far_target(&mut self) -> Option<u16> {
        self.i32()?.checked_add(self.start as i32)?.try_into().ok()
    }

    /// A pool index, and two bytes that mean nothing.
    fn padded_index(&mut self) -> Option<u16> {
        self.take().map(|[high, low, _, _]| u16::from_be_bytes([high, low]))
    }

    fn u8(&mut self) -> Option<u8> {
        self.take().map(u8::from_be_bytes)
    }

    fn u16(&mut self) -> Option<u16> {
        self.take().map(u16::from_be_bytes)
    }

    fn i32(&mut self) -> Option<i32> {
        self.take().map(i32::from_be_bytes)
    }

    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        let bytes = *self.bytes.get(self.position..)?.first_chunk()?;
        self.position += N;
        Some(bytes)
    }
}

/// The instructions whose only operand is a local, which `wide` can lengthen.
fn local_access(opcode: u8, local: u16) -> Option<Instruction> {
    match opcode {
        21..=25 => Some(Instruction::Load(TYPES[usize::from(opcode - 21)], local)),
        54..=58 => Some(Instruction::Store(TYPES[usize::from(opcode - 54)], local)),
        169 => Some(Instruction::Ret(local)),
        _ => None,
    }
}
