//! All that differs by processor: the registers' numbers, and the instructions that make and give up a frame.

use gimli::write::CallFrameInstruction::{self as Rule, Cfa, Offset, Restore};
use gimli::{AArch64, Register, X86_64};
use model::Kind;
use object::Architecture;
use std::ops::Range;

pub struct Cpu {
    pub frame_pointer: Register,
    pub return_address: Register,
    integer_arguments: &'static [u16],
    float_arguments: Range<u16>,
    /// Whether Java methods leave their results where C functions do.
    pub returns_like_c: bool,
    /// What holds at a method's first instruction.
    pub on_entry: &'static [Rule],
    /// A frame's first instructions, each with what changes after it. A method that starts otherwise has no frame.
    link: &'static [(&'static [u8], &'static [Rule])],
    /// Where, in an epilogue, the caller's frame pointer is back.
    unlinked_at: fn(&[u8]) -> Option<usize>,
    pub unlinked: &'static [Rule],
    /// Methods save these in places that no table tells.
    pub callee_saved: &'static [u16],
    /// The size of the last instruction of the runtime's `jkiln_throw`, and where that finds the frame and the handler.
    pub jump_to_handler: (u64, &'static str),
}

static X86: Cpu = Cpu {
    frame_pointer: X86_64::RBP,
    return_address: X86_64::RA,
    integer_arguments: &[
        X86_64::RDI.0,
        X86_64::RSI.0,
        X86_64::RDX.0,
        X86_64::RCX.0,
        X86_64::R8.0,
        X86_64::R9.0,
    ],
    float_arguments: X86_64::XMM0.0..X86_64::XMM8.0,
    returns_like_c: true,
    on_entry: &[Cfa(X86_64::RSP, 8), Offset(X86_64::RA, -8)],
    link: &[
        (&[0x55], &[Cfa(X86_64::RSP, 16), Offset(X86_64::RBP, -16)]), // push rbp
        (&[0x48, 0x89, 0xe5], &[Cfa(X86_64::RBP, 16)]),               // mov rbp, rsp
    ],
    // Only `ret` follows, which has an operand if it pops arguments.
    unlinked_at: |code| code.len().checked_sub(if code.last() == Some(&0xc3) { 1 } else { 3 }),
    unlinked: &[Cfa(X86_64::RSP, 8), Restore(X86_64::RBP)],
    callee_saved: &[X86_64::RBX.0, X86_64::R12.0, X86_64::R13.0, X86_64::R14.0],
    jump_to_handler: (2, "8@%rbp 8@%rcx"),
};

static ARM: Cpu = Cpu {
    frame_pointer: AArch64::X29,
    return_address: AArch64::X30,
    integer_arguments: &[2, 3, 4, 5, 6, 7],
    float_arguments: AArch64::V0.0..AArch64::V8.0,
    returns_like_c: false,
    on_entry: &[Cfa(AArch64::SP, 0)],
    link: &[
        // stp x29, x30, [sp, #-16]!
        (
            &0xa9bf_7bfd_u32.to_le_bytes(),
            &[Cfa(AArch64::SP, 16), Offset(AArch64::X29, -16), Offset(AArch64::X30, -8)],
        ),
        // mov x29, sp
        (&0x9100_03fd_u32.to_le_bytes(), &[Cfa(AArch64::X29, 16)]),
    ],
    // ldp x29, x30, [sp], #16
    unlinked_at: |code| Some(4 * code.chunks(4).position(|word| word == 0xa8c1_7bfd_u32.to_le_bytes())? + 4),
    unlinked: &[Cfa(AArch64::SP, 0), Restore(AArch64::X29), Restore(AArch64::X30)],
    callee_saved: &[19, 20, 22, 23, 24, 25, 26, 27, 28],
    jump_to_handler: (4, "8@x29 8@x16"),
};

impl Cpu {
    pub fn of(architecture: Architecture) -> &'static Cpu {
        if architecture == Architecture::Aarch64 { &ARM } else { &X86 }
    }

    /// The register in which each argument arrives, if in any.
    pub fn argument_registers(&self, kinds: &[Kind]) -> Vec<Option<Register>> {
        let (mut integers, mut floats) =
            (self.integer_arguments.iter().copied(), self.float_arguments.clone());
        let next = |kind: &Kind| {
            if matches!(kind, Kind::Float | Kind::Double) { floats.next() } else { integers.next() }
        };
        kinds.iter().map(next).map(|number| number.map(Register)).collect()
    }

    /// The size of the instructions that make a method's frame. They leave its arguments where they are.
    pub fn link_size(&self, code: &[u8]) -> u32 {
        let rest = self.link.iter().try_fold(code, |rest, (bytes, _)| rest.strip_prefix(*bytes));
        rest.map_or(0, |rest| (code.len() - rest.len()) as u32)
    }

    /// The rules that change during the link, each with the offset from which it holds.
    pub fn link_rules(&self) -> impl Iterator<Item = (u32, Rule)> {
        let mut end = 0;
        self.link.iter().flat_map(move |&(bytes, rules)| {
            end += bytes.len() as u32;
            rules.iter().map(move |rule| (end, rule.clone()))
        })
    }

    /// The part of the epilogue for which the frame is gone.
    pub fn unlinked_part(&self, code: &[u8], epilogue: Range<u32>) -> Option<Range<u32>> {
        let at = (self.unlinked_at)(&code[epilogue.start as usize..epilogue.end as usize])?;
        Some(epilogue.start + at as u32..epilogue.end)
    }
}
