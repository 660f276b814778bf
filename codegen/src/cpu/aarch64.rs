//! Cranelift leaves x16 and x17 free across every call, so thunks may use them.

use super::{Encodings, Thunk};
use crate::Form;
use crate::lower::thread_field;

macro_rules! instructions {
    ($($word:expr),* $(,)?) => { &[$(&u32::to_le_bytes($word)),*] };
}

const B: u32 = 0x1400_0000;

pub const ENCODINGS: Encodings = Encodings {
    trap: &[0; 4], // udf
    padding: 0,
    call: Form::Branch,
    jump: Thunk { instructions: instructions![B], form: Form::Branch },
    far_jump: Thunk {
        instructions: instructions![
            0x1000_0090, // adr x16, distance
            0xb980_0211, // ldrsw x17, [x16]
            0x8b11_0210, // add x16, x16, x17
            0xd61f_0200, // br x16
            0,           // distance
        ],
        form: Form::FromStart,
    },
    anchor: Thunk {
        // stp x29, x30, [x21, anchor_fp]
        instructions: instructions![0xa900_7abd | (thread_field!(anchor_fp) as u32 / 8) << 15, B],
        form: Form::Branch,
    },
};
const _: () = assert!(thread_field!(anchor_pc) == thread_field!(anchor_fp) + 8, "one store sets both");

/// `dmb ishst`, for which Cranelift has no operation.
pub const STORE_FENCE: [u8; 4] = 0xd503_3abf_u32.to_le_bytes();

// A 32-bit number is a `movz` of its low half, and then a `movk` of its high half.
const MOVZ_LOW: u32 = 0x5280_0000;
const MOVK_HIGH: u32 = 0x72a0_0000;
const HALF_SHIFT: u32 = 5;
const HALF: u32 = 0xffff << HALF_SHIFT;
const REGISTER: u32 = 0x1f;
const SCRATCH: u32 = 16;

fn word_at(code: &[u8], offset: usize) -> u32 {
    u32::from_le_bytes(*code[offset..].first_chunk().expect("instructions are whole"))
}

fn half_in(word: u32, opcode: u32) -> Option<u32> {
    (word & !(HALF | REGISTER) == opcode).then_some((word & HALF) >> HALF_SHIFT)
}

/// What the number's high half is, if this instruction completes one.
pub fn high_half(word: u32) -> Option<u32> {
    half_in(word, MOVK_HIGH).map(|half| half << 16)
}

/// Replaces the number that the `movk` at `offset` completes.
pub fn change_number(code: &mut [u8], offset: usize, change: impl FnOnce(u32) -> u32) {
    // The register allocator may put moves and spills between the two, whose offsets are formed in x16.
    let low_half = |at| {
        let word = word_at(code, at);
        Some((at, half_in(word, MOVZ_LOW).filter(|_| word & REGISTER != SCRATCH)?))
    };
    let (start, low) = (0..offset).step_by(4).rev().find_map(low_half).expect("a movz comes first");
    let number = change(high_half(word_at(code, offset)).expect("it is a movk") | low);
    for (at, half) in [(start, number & 0xffff), (offset, number >> 16)] {
        let word = word_at(code, at) & !HALF | half << HALF_SHIFT;
        code[at..][..4].copy_from_slice(&word.to_le_bytes());
    }
}
