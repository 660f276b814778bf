//! Decodes and encodes the x86-64 instructions that Cranelift emits, by their format alone.

/// A general register's number, or whatever else an instruction keeps in such a field.
pub type Register = u8;

pub const RAX: Register = 0;
pub const RSP: Register = 4;
pub const RBP: Register = 5;

/// With its map in the upper byte: 1 for the escape `0f`, 2 for `0f 38`, and 3 for `0f 3a`.
pub type Opcode = u16;

/// The opcodes that are mentioned by name. `TO` forms write their `rm` operand, and `FROM` forms read it.
pub mod opcode {
    use super::Opcode;

    pub const XOR_TO: Opcode = 0x31;
    pub const XOR_FROM: Opcode = 0x33;
    pub const CMP_TO: Opcode = 0x39;
    pub const PUSH: Opcode = 0x50;
    pub const POP: Opcode = 0x58;
    /// These two hold `add`, `or`, `adc`, `sbb`, `and`, `sub`, `xor` or `cmp` in the `reg` field.
    pub const WITH_IMM32: Opcode = 0x81;
    pub const WITH_IMM8: Opcode = 0x83;
    pub const TEST: Opcode = 0x85;
    pub const MOV_TO: Opcode = 0x89;
    pub const MOV_FROM: Opcode = 0x8b;
    pub const LEA: Opcode = 0x8d;
    pub const MOV_IMM: Opcode = 0xb8;
    pub const SHIFT: Opcode = 0xc1;
    pub const LEAVE: Opcode = 0xc9;
    pub const CALL: Opcode = 0xe8;

    pub const ADD: u8 = 0;
    pub const AND: u8 = 4;
    pub const SUB: u8 = 5;
    pub const CMP: u8 = 7;
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Instruction {
    /// Legacy prefixes, padded with zeros.
    pub prefixes: [u8; 2],
    /// The `vvvv`, `L` and `pp` bits of a VEX prefix, as they are encoded.
    pub vex: Option<u8>,
    pub is_wide: bool,
    /// Keeps a REX prefix even if it becomes empty, since it selects the low bytes of `rsi` and `rdi`.
    pub keeps_rex: bool,
    pub opcode: Opcode,
    pub reg: Register,
    pub rm: Operand,
    pub immediate: i64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Operand {
    #[default]
    None,
    Register(Register),
    Memory(Address),
    /// An address that is encoded relative to the instruction, as an offset in the code.
    InCode(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address {
    pub base: Option<Register>,
    /// With the logarithm of its scale.
    pub index: Option<(Register, u8)>,
    pub displacement: i32,
}

pub fn at(base: Register, displacement: i32) -> Operand {
    Operand::Memory(Address { base: Some(base), index: None, displacement })
}

/// Whether the opcode's low bits name a register, which is then the `rm` operand.
fn holds_register(opcode: Opcode) -> bool {
    matches!(opcode, 0x50..=0x5f | 0xb0..=0xbf | 0x1c8..=0x1cf)
}

/// `None` for an opcode that Cranelift is not known to use.
fn has_modrm(opcode: Opcode) -> Option<bool> {
    match opcode {
        0x00..=0x3f if opcode & 7 < 6 => Some(opcode & 7 < 4),
        0x70..=0x7f | 0x90 | 0x98 | 0x99 | 0xa8 | 0xa9 | 0xc2 | 0xc3 | 0xc9 | 0xe8 | 0xe9 | 0xeb => {
            Some(false)
        }
        0x10b | 0x180..=0x18f => Some(false),
        _ if holds_register(opcode) => Some(false),
        0x63
        | 0x69
        | 0x6b
        | 0x80..=0x8d
        | 0xc0
        | 0xc1
        | 0xc6
        | 0xc7
        | 0xd0..=0xd3
        | 0xf6
        | 0xf7
        | 0xfe
        | 0xff => Some(true),
        0x110..=0x12f | 0x140..=0x176 | 0x17c..=0x17f | 0x190..=0x19f | 0x1a3..=0x1a5 | 0x1ab..=0x3ff => {
            Some(true)
        }
        _ => None,
    }
}

struct Reader<'a> {
    code: &'a [u8],
    offset: usize,
}

impl Reader<'_> {
    fn byte(&mut self) -> Option<u8> {
        Some(self.signed(1)? as u8)
    }

    fn signed(&mut self, size: usize) -> Option<i64> {
        let bytes = self.code.get(self.offset..self.offset + size)?;
        self.offset += size;
        let sign = bytes.last().map_or(0, |&last| i64::from(last as i8) >> 8);
        Some(bytes.iter().rfold(sign, |value, &byte| value << 8 | i64::from(byte)))
    }

    /// `rex` has the bits `X` and `B`. An operand in the code is left as its displacement.
    fn operand(&mut self, modrm: u8, rex: u8) -> Option<Operand> {
        let (mode, extend_base) = (modrm >> 6, (rex & 1) << 3);
        let (mut base, mut index) = (modrm & 7, None);
        match (mode, base) {
            (3, _) => return Some(Operand::Register(base | extend_base)),
            (0, RBP) => return Some(Operand::InCode(self.signed(4)? as u32)),
            (_, RSP) => {
                let sib = self.byte()?;
                index = Some((sib >> 3 & 7 | (rex & 2) << 2, sib >> 6)).filter(|&(index, _)| index != RSP);
                base = sib & 7;
            }
            _ => {}
        }
        let base = Some(base | extend_base).filter(|_| (mode, base) != (0, RBP));
        let displacement = self.signed(if base.is_none() { 4 } else { [0, 1, 4][usize::from(mode)] })? as i32;
        Some(Operand::Memory(Address { base, index, displacement }))
    }
}

impl Instruction {
    /// With 64-bit operands.
    pub fn wide(opcode: Opcode, reg: Register, rm: Operand) -> Instruction {
        Instruction { is_wide: true, opcode, reg, rm, ..Instruction::default() }
    }

    /// Also gives the offset of its end.
    pub fn decode(code: &[u8], offset: usize) -> Option<(Instruction, usize)> {
        let (mut reader, mut it) = (Reader { code, offset }, Instruction::default());
        let (mut byte, mut rex, mut map) = (reader.byte()?, 0, 0);
        while matches!(byte, 0x66 | 0xf0 | 0xf2 | 0xf3) {
            *it.prefixes.iter_mut().find(|prefix| **prefix == 0)? = byte;
            byte = reader.byte()?;
        }
        if let 0x40..=0x4f = byte {
            (rex, it.keeps_rex) = (byte & 15, true);
            byte = reader.byte()?;
        }
        if matches!(byte, 0xc4 | 0xc5) && !it.keeps_rex {
            let first = reader.byte()?;
            let last = if byte == 0xc4 { reader.byte()? } else { first & 0x7f };
            (rex, map) =
                if byte == 0xc4 { (!first >> 5 | last >> 7 << 3, first & 31) } else { (!first >> 7 << 2, 1) };
            it.vex = Some(last & 0x7f);
            byte = reader.byte()?;
        } else if byte == 0x0f {
            (map, byte) = match reader.byte()? {
                0x38 => (2, reader.byte()?),
                0x3a => (3, reader.byte()?),
                other => (1, other),
            };
        }
        (it.opcode, it.is_wide) = (u16::from_be_bytes([map, byte]), rex & 8 != 0);
        if has_modrm(it.opcode)? {
            let modrm = reader.byte()?;
            (it.reg, it.rm) = (modrm >> 3 & 7 | (rex & 4) << 1, reader.operand(modrm, rex)?);
        } else if holds_register(it.opcode) {
            (it.opcode, it.rm) = (it.opcode & !7, Operand::Register(byte & 7 | (rex & 1) << 3));
        }
        it.keeps_rex &= it.has_byte_register();
        it.immediate = reader.signed(it.immediate_size())?;
        if let Operand::InCode(offset) = &mut it.rm {
            *offset = offset.wrapping_add(reader.offset as u32);
        }
        // The short forms for the accumulator become the general ones. `encode` restores them.
        if it.opcode < 0x40 && it.opcode & 7 == 5 {
            (it.opcode, it.reg, it.rm) = (opcode::WITH_IMM32, byte >> 3, Operand::Register(RAX));
        }
        Some((it, reader.offset))
    }

    fn has_byte_register(&self) -> bool {
        let is_special = |register| matches!(register, 4..=7);
        let in_rm = matches!(self.rm, Operand::Register(register) if is_special(register));
        match self.opcode {
            0x00..=0x3f | 0x84..=0x8b | 0x1b0 | 0x1c0 if self.opcode & 1 == 0 => {
                in_rm || is_special(self.reg)
            }
            0x80 | 0xb0 | 0xc0 | 0xc6 | 0xd0 | 0xd2 | 0xf6 | 0xfe | 0x190..=0x19f | 0x1b6 | 0x1be => in_rm,
            _ => false,
        }
    }

    fn immediate_size(&self) -> usize {
        let full = if self.prefixes.contains(&0x66) { 2 } else { 4 };
        match self.opcode {
            0x00..=0x3f => [0, 0, 0, 0, 1, full, 0, 0][usize::from(self.opcode & 7)],
            0x6b | 0x70..=0x7f | 0x80 | 0x83 | 0xa8 | 0xb0 | 0xc0 | 0xc1 | 0xc6 | 0xeb => 1,
            0x170..=0x173 | 0x1a4 | 0x1ac | 0x1ba | 0x1c2 | 0x1c4..=0x1c6 | 0x300..=0x3ff => 1,
            0xf6 if self.reg == 0 => 1,
            0xf7 if self.reg == 0 => full,
            0xb8 if self.is_wide => 8,
            0x69 | 0x81 | 0xa9 | 0xb8 | 0xc7 => full,
            0xc2 => 2,
            0xe8 | 0xe9 | 0x180..=0x18f => 4,
            _ => 0,
        }
    }

    /// How far before its end each [placeholder](crate::immediates) in it starts.
    pub fn placeholders(&self) -> impl Iterator<Item = u32> {
        let size = self.immediate_size() as u32;
        let immediate = (size == 4).then_some((self.immediate as u32, 4));
        let displacement = match self.rm {
            Operand::Memory(address) => Some((address.displacement as u32, size + 4)),
            _ => None,
        };
        let words = displacement.into_iter().chain(immediate);
        words.filter_map(|(word, distance)| crate::immediates::recognize(word).map(|_| distance))
    }

    /// `code` holds everything before it, from the start of the method.
    pub fn encode(mut self, code: &mut Vec<u8>) {
        if (self.opcode, self.rm) == (opcode::WITH_IMM32, Operand::Register(RAX)) {
            (self.opcode, self.reg, self.rm) = (Opcode::from(self.reg) << 3 | 5, 0, Operand::None);
        }
        let (base, index) = match self.rm {
            Operand::Register(register) => (register, 0),
            Operand::Memory(address) => (address.base.unwrap_or(0), address.index.map_or(0, |index| index.0)),
            Operand::None | Operand::InCode(_) => (0, 0),
        };
        let rex = u8::from(self.is_wide) << 3 | self.reg >> 3 << 2 | index >> 3 << 1 | base >> 3;
        let [map, opcode] = self.opcode.to_be_bytes();
        code.extend(self.prefixes.into_iter().filter(|&prefix| prefix != 0));
        match self.vex {
            Some(vex) if map == 1 && rex & !4 == 0 => code.extend([0xc5, !rex >> 2 << 7 | vex]),
            Some(vex) => code.extend([0xc4, !rex << 5 | map, rex >> 3 << 7 | vex]),
            None => {
                code.extend((rex != 0 || self.keeps_rex).then_some(0x40 | rex));
                code.extend([&[][..], &[0x0f], &[0x0f, 0x38], &[0x0f, 0x3a]][usize::from(map)]);
            }
        }
        let reg = (self.reg & 7) << 3;
        match self.rm {
            Operand::None => code.push(opcode),
            Operand::Register(register) if holds_register(self.opcode) => code.push(opcode | register & 7),
            Operand::Register(register) => code.extend([opcode, 0xc0 | reg | register & 7]),
            Operand::Memory(address) => {
                code.push(opcode);
                address.encode(reg, code);
            }
            Operand::InCode(offset) => {
                code.extend([opcode, reg | RBP]);
                code.extend(
                    offset.wrapping_sub((code.len() + 4 + self.immediate_size()) as u32).to_le_bytes(),
                );
            }
        }
        code.extend(&self.immediate.to_le_bytes()[..self.immediate_size()]);
    }
}

impl Address {
    fn encode(self, reg: u8, code: &mut Vec<u8>) {
        let base = self.base.map_or(RBP, |base| base & 7);
        let (mode, size) = match self.displacement {
            _ if self.base.is_none() => (0, 4),
            0 if base != RBP => (0, 0),
            -128..=127 => (0x40, 1),
            _ => (0x80, 4),
        };
        if self.index.is_some() || self.base.is_none() || base == RSP {
            let (index, scale) = self.index.unwrap_or((RSP, 0));
            code.extend([mode | reg | RSP, scale << 6 | (index & 7) << 3 | base]);
        } else {
            code.push(mode | reg | base);
        }
        code.extend(&self.displacement.to_le_bytes()[..size]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first encoding may be shorter than the random bytes, but nothing may be lost.
    #[test]
    fn whatever_decodes_survives_encoding() {
        let (mut random, mut decoded) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..200_000 {
            let starts: [&[u8]; 7] =
                [&[], &[0x48], &[0x47], &[0x66, 0x0f], &[0x0f, 0x3a], &[0xc5], &[0xc4, 0x42]];
            let mut bytes = random.choice(starts).unwrap().to_vec();
            bytes.extend(std::iter::repeat_with(|| random.u8(..)).take(14));
            let Some((instruction, end)) = Instruction::decode(&bytes, 0) else { continue };
            let mut encoded = Vec::new();
            instruction.encode(&mut encoded);
            let (again, length) = Instruction::decode(&encoded, 0).unwrap();
            assert_eq!(again, instruction, "{bytes:x?}");
            assert!(length == encoded.len() && length <= end, "{bytes:x?}");
            decoded += 1;
        }
        assert!(decoded > 100_000);
    }
}
