//! Encodes vector instructions, and hands out their registers.

use crate::polish::instruction::{Instruction, Opcode, Operand, Register, opcode};
use model::Kind;

/// A vector register.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Vector(pub Register);

/// An opcode, with the `pp` bits that stand for its legacy prefix.
#[derive(Clone, Copy)]
pub struct Code(pub Opcode, pub u8);

pub const NO_PREFIX: u8 = 0;
pub const PREFIX_66: u8 = 1;
pub const PREFIX_F3: u8 = 2;

/// What the `vvvv` field holds where an instruction does not use it.
pub const UNUSED: Vector = Vector(0);

const JB: Opcode = 0x182;
const JAE: Opcode = 0x183;
const JUMP_SIZE: usize = 6;

/// Nearly all of the instructions for integers have that prefix.
pub const fn packed(opcode: Opcode) -> Code {
    Code(opcode, PREFIX_66)
}

#[derive(Default)]
pub struct Writer {
    pub code: Vec<u8>,
    /// Whether instructions work on 256 bits.
    is_whole: bool,
    /// These two are sets of vector registers.
    taken: u16,
    ever_taken: u16,
}

impl Writer {
    pub fn emit(&mut self, instruction: Instruction) {
        instruction.encode(&mut self.code);
    }

    /// Makes the next instructions work on at least so many bytes.
    pub fn at_size(&mut self, bytes: u32) -> &mut Writer {
        self.is_whole = bytes > 16;
        self
    }

    pub fn fresh(&mut self) -> Option<Vector> {
        let register = Some(self.taken.trailing_ones()).filter(|&free| free < u16::BITS)?;
        self.taken |= 1 << register;
        self.ever_taken |= self.taken;
        Some(Vector(register as u8))
    }

    pub fn keep_only(&mut self, live: impl Iterator<Item = Vector>) {
        self.taken = live.fold(0, |taken, register| taken | 1 << register.0);
    }

    pub fn used(&self) -> impl Iterator<Item = Vector> {
        (0..16).filter(|register| self.ever_taken >> register & 1 != 0).map(Vector)
    }

    fn instruction(
        &self,
        Code(opcode, prefix): Code,
        reg: Register,
        second: Vector,
        rm: Operand,
    ) -> Instruction {
        let vex = Some((!second.0 & 15) << 3 | u8::from(self.is_whole) << 2 | prefix);
        Instruction { vex, opcode, reg, rm, ..Instruction::default() }
    }

    pub fn write(&mut self, code: Code, reg: Register, second: Vector, rm: Vector, immediate: u8) {
        let instruction = self.instruction(code, reg, second, Operand::Register(rm.0));
        self.emit(Instruction { immediate: immediate.into(), ..instruction });
    }

    /// The result goes to a fresh register.
    pub fn with_immediate(&mut self, code: Code, x: Vector, y: Vector, immediate: u8) -> Option<Vector> {
        let result = self.fresh()?;
        self.write(code, result.0, x, y, immediate);
        Some(result)
    }

    pub fn apply(&mut self, code: Code, x: Vector, y: Vector) -> Option<Vector> {
        self.with_immediate(code, x, y, 0)
    }

    pub fn load(&mut self, place: Operand, bytes: u32) -> Option<Vector> {
        let result = self.fresh()?;
        self.load_into(result, place, bytes);
        Some(result)
    }

    pub fn load_into(&mut self, result: Vector, place: Operand, bytes: u32) {
        let (code, rest) = match bytes {
            2 => (packed(0x1c4), result),          // vpinsrw
            4 => (packed(0x16e), UNUSED),          // vmovd
            8 => (Code(0x17e, PREFIX_F3), UNUSED), // vmovq
            _ => (Code(0x16f, PREFIX_F3), UNUSED), // vmovdqu
        };
        let instruction = self.at_size(bytes).instruction(code, result.0, rest, place);
        self.emit(instruction);
    }

    /// Returns the value.
    pub fn store(&mut self, value: Vector, place: Operand, bytes: u32) -> Vector {
        let code = match bytes {
            2 => packed(0x315),          // vpextrw
            4 => packed(0x17e),          // vmovd
            8 => packed(0x1d6),          // vmovq
            _ => Code(0x17f, PREFIX_F3), // vmovdqu
        };
        let instruction = self.at_size(bytes).instruction(code, value.0, UNUSED, place);
        self.emit(instruction);
        value
    }

    /// 64 bits from a general register or from memory.
    pub fn scalar(&mut self, source: Operand) -> Option<Vector> {
        let result = self.fresh()?;
        let vmovq = self.at_size(8).instruction(packed(0x16e), result.0, UNUSED, source);
        self.emit(Instruction { is_wide: true, ..vmovq });
        Some(result)
    }

    pub fn broadcast(&mut self, source: Operand, kind: Kind) -> Option<Vector> {
        let (result, vpbroadcast) =
            (self.scalar(source)?, [0x278, 0x279, 0x258, 0x259][kind.shift() as usize]);
        self.at_size(32).write(packed(vpbroadcast), result.0, UNUSED, result, 0);
        Some(result)
    }

    /// The numbers from zero on, if there are at most eight.
    pub fn positions(&mut self, scratch: Register, kind: Kind, lanes: u32) -> Option<Vector> {
        let immediate = Some(0x0706_0504_0302_0100).filter(|_| lanes <= 8)?;
        self.emit(Instruction {
            immediate,
            ..Instruction::wide(opcode::MOV_IMM, 0, Operand::Register(scratch))
        });
        let bytes = self.scalar(Operand::Register(scratch))?;
        self.convert(bytes, Kind::Byte, kind, lanes)
    }

    /// The loop is skipped unless the flags say "below". Returns where it starts.
    pub fn start_loop(&mut self) -> usize {
        self.emit(Instruction { opcode: JAE, ..Instruction::default() });
        self.code.len()
    }

    /// The loop repeats if the flags say "below".
    pub fn end_loop(&mut self, start: usize) {
        let size = (self.code.len() + JUMP_SIZE - start) as i32;
        self.emit(Instruction { opcode: JB, immediate: (-size).into(), ..Instruction::default() });
        self.code[start - 4..start].copy_from_slice(&size.to_le_bytes());
    }
}
