//! Saves the live registers around a rare call that Cranelift believes to preserve them.
//!
//! Its register allocator does not know which blocks are cold. Told the truth, it would keep the values of a whole
//! loop on the stack for the sake of one such call.

use super::Saves;
use super::effects::{CALLEE_SAVED, RESERVED, Registers, THREAD};
use super::frame::{adjust_stack, on_stack};
use super::instruction::{Instruction, RAX, RSP, at, opcode};
use crate::lower::thread_field;

const VECTOR_SIZE: i32 = 16;
/// `vmovups`, to and from memory, and the VEX bits of an instruction without a third operand.
const VECTOR_MOVES: [u16; 2] = [0x111, 0x110];
const PLAIN_VEX: u8 = 0x78;

/// The instructions before the call and after it. Those also leave its result in the thread's block.
pub fn around_call(saves: Saves, live: Registers) -> [Vec<Instruction>; 2] {
    let pushed: Vec<_> =
        (0..16).filter(|register| (live & !(CALLEE_SAVED | RESERVED)) >> register & 1 != 0).collect();
    let vectors = if saves.vectors { 0..16u8 } else { 0..0 };
    let room = i64::from(i32::from(vectors.end) * VECTOR_SIZE) + 8 * (pushed.len() as i64 % 2);
    let [stores, loads] = VECTOR_MOVES.map(|opcode| {
        vectors.clone().map(move |reg| {
            let rm = at(RSP, i32::from(reg) * VECTOR_SIZE);
            Instruction { vex: Some(PLAIN_VEX), opcode, reg, rm, ..Instruction::default() }
        })
    });
    let pushes = pushed.iter().filter_map(|&register| on_stack(opcode::PUSH, register));
    let pops = pushed.iter().rev().filter_map(|&register| on_stack(opcode::POP, register));
    let result =
        saves.result.then(|| Instruction::wide(opcode::MOV_TO, RAX, at(THREAD, thread_field!(result))));
    [
        pushes.chain(adjust_stack(opcode::SUB, room)).chain(stores).collect(),
        result.into_iter().chain(loads).chain(adjust_stack(opcode::ADD, room)).chain(pops).collect(),
    ]
}
