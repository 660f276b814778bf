use super::{Encodings, Thunk};
use crate::Form;
use crate::lower::thread_field;

const JMP: &[u8] = &[0xe9, 0, 0, 0, 0];
const JUMP: Thunk = Thunk { instructions: &[JMP], form: Form::FromEnd };

pub const ENCODINGS: Encodings = Encodings {
    trap: &[0x0f, 0x0b], // ud2
    padding: 0xcc,       // int3
    call: Form::FromEnd,
    jump: JUMP,
    far_jump: JUMP,
    anchor: Thunk {
        instructions: &[
            &[0x49, 0x89, 0x6f, thread_field!(anchor_fp) as u8], // mov [r15 + anchor_fp], rbp
            &[0x48, 0x8b, 0x04, 0x24],                           // mov rax, [rsp]
            &[0x49, 0x89, 0x47, thread_field!(anchor_pc) as u8], // mov [r15 + anchor_pc], rax
            JMP,
        ],
        form: Form::FromEnd,
    },
};
const _: () = assert!(thread_field!(anchor_pc) < 128, "the thunk has 8-bit displacements");
