//! All that continuations need of the processor: the three jumps between a carrier's frames and a continuation's.

use super::continuation::{Mount, freeze, thaw_first, thaw_next};
use crate::threads::Carrier;
use std::arch::naked_asm;

/// The registers that a suspended continuation keeps, below its innermost link, in bytes.
pub(super) const SAVED_REGISTERS: u64 = 4 * 8;

/// Runs a continuation until it ends or suspends. It starts at `code` if `size` is zero, and otherwise has frozen
/// frames of that size. Either way they lie below a base that this stores in the first word of `mount`.
#[unsafe(naked)]
pub(super) unsafe extern "C" fn enter(mount: &Mount, carrier: &Carrier, size: u64, code: u64) {
    naked_asm!(
        "push rbp",
        "mov rbp, rsp",
        ".irp register, rbx, r12, r13, r14, r15, rax; push \\register; .endr",
        "mov r15, rsi",
        "mov [rdi], rsp",
        "test rdx, rdx",
        "jz 2f",
        "sub rsp, rdx",
        "call {thaw}",
        ".irp register, rbx, r12, r13, r14, rbp; pop \\register; .endr",
        "ret",
        "2:",
        "call rcx",
        "jmp {leave}",
        thaw = sym thaw_first,
        leave = sym leave,
    )
}

/// Returns from [`enter`], with the stack pointer at the base.
#[unsafe(naked)]
unsafe extern "C" fn leave() {
    naked_asm!(".irp register, rax, r15, r14, r13, r12, rbx, rbp; pop \\register; .endr", "ret")
}

/// It returns when the continuation is next run, or at once if it cannot be frozen.
#[unsafe(naked)]
#[unsafe(no_mangle)]
unsafe extern "C" fn jkiln_native_jkiln_vm_Continuations_suspend() {
    naked_asm!(
        ".irp register, rbp, r14, r13, r12, rbx; push \\register; .endr",
        "mov rsi, rsp",
        "call {freeze}",
        "test rax, rax",
        "jz 2f",
        "mov rsp, rax",
        "jmp {leave}",
        "2:",
        "add rsp, {saved} + 8",
        "ret",
        freeze = sym freeze,
        leave = sym leave,
        saved = const SAVED_REGISTERS,
    )
}

/// The outermost thawed frame returns here. This thaws its callers, and passes its result on to them.
#[unsafe(naked)]
pub(super) unsafe extern "C" fn barrier() {
    naked_asm!(
        "push rbp",
        "mov rbp, rsp",
        "sub rsp, 32",
        "and rsp, -16",
        "mov [rsp], rax",
        "movups [rsp + 16], xmm0",
        "mov rdi, r15",
        "call {thaw}",
        "mov rcx, rax",
        "mov rax, [rsp]",
        "movups xmm0, [rsp + 16]",
        "leave",
        "jmp rcx",
        thaw = sym thaw_next,
    )
}
