//! What an instruction reads and writes. One that is not listed here may do anything to what it names.

use super::instruction::{Instruction, Operand, RBP, RSP, Register, opcode};

/// A set of the general registers, by their numbers, and of the flags.
pub type Registers = u32;

pub const fn set(registers: &[Register]) -> Registers {
    match registers {
        [] => 0,
        [first, rest @ ..] => 1 << *first | set(rest),
    }
}

pub const THREAD: Register = 15;
pub const FLAGS: Registers = 1 << 16;
/// The stack, frame and thread pointers, which are always live.
pub const RESERVED: Registers = set(&[RSP, RBP, THREAD]);
pub const CALLEE_SAVED: Registers = set(&[3, 12, 13, 14]);
/// `rdi`, `rsi`, `rdx`, `rcx`, `r8` and `r9`, in every convention.
pub const ARGUMENTS: [Register; 6] = [7, 6, 2, 1, 8, 9];
/// `rax`, `rcx` and `rdx`: all that instructions use without naming them.
const IMPLICIT: Registers = set(&[0, 1, 2]);

#[derive(Clone, Copy, Default)]
pub struct Effects {
    pub reads: Registers,
    pub may_write: Registers,
    /// Those of which no earlier bit is left.
    pub overwrites: Registers,
    /// It does nothing else, except that it may read memory.
    pub is_pure: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Unused,
    Read,
    Write,
    Modify,
}

#[derive(Clone, Copy)]
pub struct Roles {
    pub reg: Role,
    pub rm: Role,
    pub flags: Role,
    /// Some register operand has fewer than 32 bits.
    pub is_narrow: bool,
}

impl Instruction {
    pub fn roles(&self) -> Option<Roles> {
        use Role::*;
        if self.vex.is_some() || !matches!(self.prefixes, [0 | 0x66, 0]) {
            return None;
        }
        let arithmetic = |operation: u8| match operation {
            2 | 3 => (Modify, Modify),
            opcode::CMP => (Read, Write),
            _ => (Modify, Write),
        };
        let is_even = self.opcode & 1 == 0;
        let (reg, rm, flags, is_narrow) = match self.opcode {
            _ if self.is_zeroing() => (Write, Write, Write, false),
            0x00..=0x3f if self.opcode & 7 < 4 => match arithmetic(self.opcode as u8 >> 3) {
                (target, flags) if self.opcode & 2 == 0 => (Read, target, flags, is_even),
                (target, flags) => (target, Read, flags, is_even),
            },
            0x80 | 0x81 | 0x83 => (Unused, arithmetic(self.reg).0, arithmetic(self.reg).1, is_even),
            0x63 | opcode::LEA => (Write, Read, Unused, false),
            0x69 | 0x6b => (Write, Read, Write, false),
            0x84 | opcode::TEST => (Read, Read, Write, is_even),
            0x88 | opcode::MOV_TO => (Read, Write, Unused, is_even),
            opcode::MOV_FROM => (Write, Read, Unused, false),
            0xb8 | 0xc6 | 0xc7 => (Unused, Write, Unused, self.opcode == 0xc6),
            opcode::SHIFT | 0xd1 if self.reg >= 4 => (Unused, Modify, Write, false),
            0xf6 | 0xf7 if self.reg == 0 => (Unused, Read, Write, is_even),
            0x140..=0x14f => (Modify, Read, Read, false),
            0x190..=0x19f => (Unused, Write, Read, true),
            0x1af => (Modify, Read, Write, false),
            0x1b6 | 0x1b7 | 0x1be | 0x1bf if self.prefixes[0] == 0 => {
                return Some(Roles { reg: Write, rm: Read, flags: Unused, is_narrow: true });
            }
            _ => return None,
        };
        let is_narrow = is_narrow || self.prefixes[0] != 0;
        let partial = |role| if is_narrow && role == Write { Modify } else { role };
        Some(Roles { reg: partial(reg), rm: partial(rm), flags, is_narrow })
    }

    pub fn is_zeroing(&self) -> bool {
        matches!(self.opcode, opcode::XOR_TO | opcode::XOR_FROM) && self.rm == Operand::Register(self.reg)
    }

    /// The target and the source of a move of all 64 bits between registers.
    pub fn as_copy(&self) -> Option<(Register, Register)> {
        match (self.opcode, self.rm) {
            (opcode::MOV_TO, Operand::Register(target)) if self.is_wide => Some((target, self.reg)),
            (opcode::MOV_FROM, Operand::Register(source)) if self.is_wide => Some((self.reg, source)),
            _ => None,
        }
    }

    pub fn effects(&self) -> Effects {
        let (reads, rm) = match self.rm {
            Operand::Memory(address) => {
                let base = address.base.map_or(0, |base| 1 << base);
                (base | address.index.map_or(0, |(index, _)| 1 << index), 0)
            }
            Operand::Register(register) => (0, 1 << register),
            Operand::None | Operand::InCode(_) => (0, 0),
        };
        let Some(roles) = self.roles() else {
            let named = 1 << self.reg | rm | self.vex.map_or(0, |vex| 1 << (!vex >> 3 & 15)) | IMPLICIT;
            return Effects { reads: reads | named, may_write: named | FLAGS, overwrites: 0, is_pure: false };
        };
        let is_pure = rm != 0 || roles.rm == Role::Read;
        let mut effects = Effects { reads, is_pure, ..Effects::default() };
        for (role, registers) in [(roles.reg, 1 << self.reg), (roles.rm, rm), (roles.flags, FLAGS)] {
            effects.reads |= if matches!(role, Role::Read | Role::Modify) { registers } else { 0 };
            effects.may_write |= if matches!(role, Role::Write | Role::Modify) { registers } else { 0 };
        }
        Effects { overwrites: effects.may_write, ..effects }
    }
}
