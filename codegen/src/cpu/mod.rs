//! The machine code that does not come from Cranelift, for each processor.

pub(crate) mod aarch64;
mod x86_64;

use crate::{Form, Relocation, Target};
use abi::platform::{Cpu, CpuLevel};

pub struct Encodings {
    /// Raises `SIGILL`.
    pub trap: &'static [u8],
    /// Repeated, it fills the gaps between methods with traps.
    pub padding: u8,
    /// Of a direct call.
    pub call: Form,
    pub(crate) jump: Thunk,
    /// Reaches any code.
    pub(crate) far_jump: Thunk,
    /// Stores the caller's frame pointer and return address in the thread's block, and jumps.
    pub(crate) anchor: Thunk,
}

impl Encodings {
    pub fn of(cpu: Cpu) -> &'static Encodings {
        match cpu {
            Cpu::X86_64 => &x86_64::ENCODINGS,
            Cpu::Aarch64 => &aarch64::ENCODINGS,
        }
    }
}

/// Code that goes on at a target, whose distance is in its last 32 bits.
pub(crate) struct Thunk {
    instructions: &'static [&'static [u8]],
    form: Form,
}

impl Thunk {
    pub fn size(&self) -> usize {
        self.instructions.iter().map(|it| it.len()).sum()
    }

    pub fn append_to(&self, code: &mut Vec<u8>, target: Target) -> Relocation {
        code.extend(self.instructions.iter().copied().flatten());
        Relocation { offset: code.len() as u32 - 4, target, form: self.form }
    }
}

/// Cranelift's names for what a level adds to the oldest.
pub(crate) fn features(level: CpuLevel) -> &'static [&'static str] {
    match level {
        CpuLevel::X86V1 | CpuLevel::Armv8 => &[],
        CpuLevel::X86V2 => &["x86-64-v2"],
        CpuLevel::X86V3 => &["x86-64-v3", "has_avx"],
        CpuLevel::Armv8_1 => &["has_lse"],
    }
}
