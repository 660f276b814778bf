//! Calls whose distance is not known until the code has its place.

use model::MethodId;
use std::borrow::Cow;

#[derive(Clone, Debug)]
pub struct Relocation {
    /// Of the 32 bits that change.
    pub offset: u32,
    pub target: Target,
    pub form: Form,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    Method(MethodId),
    /// A symbol of the runtime.
    Runtime(Cow<'static, str>),
}

/// How the bits hold the distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// In bytes from their end, as in x86's `call` and `jmp`.
    FromEnd,
    /// In bytes from their start.
    FromStart,
    /// In instructions, in the low 26 bits of Arm's `bl` or `b`.
    Branch,
}

impl Form {
    /// A call reaches less than this many bytes, either way.
    pub const fn reach(self) -> u32 {
        match self {
            Form::FromEnd | Form::FromStart => 1 << 31,
            Form::Branch => 1 << 27,
        }
    }
}

impl Relocation {
    /// `destination` counts from the first byte of `code`.
    pub fn patch(&self, code: &mut [u8], destination: i64) {
        const BRANCH_BITS: u32 = (1 << 26) - 1;
        let distance = destination - i64::from(self.offset);
        assert!(distance.unsigned_abs() < self.form.reach().into(), "{self:?} is out of reach");
        let word = code[self.offset as usize..].first_chunk_mut().expect("a call lies within the code");
        let bits = match self.form {
            Form::FromEnd => (distance - 4) as u32,
            Form::FromStart => distance as u32,
            Form::Branch => u32::from_le_bytes(*word) & !BRANCH_BITS | (distance >> 2) as u32 & BRANCH_BITS,
        };
        *word = bits.to_le_bytes();
    }
}
