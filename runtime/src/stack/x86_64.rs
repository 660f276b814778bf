//! All that stacks need of an x86-64 processor.

use super::continuation::{Mount, freeze, thaw_first, thaw_next};
use super::interrupted::Interrupted;
use super::stubs::{Landing, find_handler};
use crate::threads::Carrier;
use abi::hub::Hub;
use abi::object::LENGTH_OFFSET;
use abi::thread::ThreadBlock;
use std::arch::naked_asm;
use std::mem::offset_of;

#[inline(always)]
pub fn pointer() -> u64 {
    let pointer;
    // SAFETY: it only reads a register.
    unsafe { std::arch::asm!("mov {}, rsp", out(reg) pointer, options(nomem, nostack, preserves_flags)) };
    pointer
}

pub fn interrupted(context: &libc::ucontext_t) -> Interrupted {
    let [instruction, stack_pointer, frame_pointer] =
        [libc::REG_RIP, libc::REG_RSP, libc::REG_RBP].map(|it| context.uc_mcontext.gregs[it as usize] as u64);
    Interrupted { instruction, stack_pointer, frame_pointer, link_register: None }
}

/// Makes interrupted Java code go on as if it had called `code`.
pub fn call_from(context: &mut libc::ucontext_t, return_address: u64, code: u64) {
    let (registers, rsp) = (&mut context.uc_mcontext.gregs, libc::REG_RSP as usize);
    registers[rsp] -= 8;
    // SAFETY: that word is on the thread's stack, in the red zone that the signal's frame leaves free.
    unsafe { *(registers[rsp] as *mut u64) = return_address };
    registers[libc::REG_RIP as usize] = code as i64;
}

/// Makes a frame, and tells debuggers so. The function must end with `.cfi_endproc`.
macro_rules! prologue {
    () => {
        ".cfi_startproc; push rbp; .cfi_def_cfa_offset 16; .cfi_offset rbp, -16; mov rbp, rsp; .cfi_def_cfa_register rbp"
    };
}
pub(super) use prologue;

/// Calls `code` with the carrier in the pinned register, on the stack at `top` unless that is zero.
#[unsafe(naked)]
pub unsafe extern "C" fn enter(carrier: &Carrier, code: u64, top: u64) {
    naked_asm!(
        prologue!(),
        ".irp register, rbx, r12, r13, r14, r15, rax; push \\register; .endr",
        "mov r15, rdi",
        "test rdx, rdx",
        "cmovnz rsp, rdx",
        "call rsi",
        "lea rsp, [rbp - 40]",
        ".irp register, r15, r14, r13, r12, rbx, rbp; pop \\register; .endr",
        "ret",
        ".cfi_endproc",
    )
}

/// Room for the vector registers, and for alignment.
pub const VECTOR_AREA: u64 = 16 * 16 + 8;
/// What a stub keeps below its link: those, and nine more registers.
pub const STUB_FRAME: u64 = VECTOR_AREA + 9 * 8;

/// Defines a stub that sets the anchor, calls `$function(rdi, rsi, carrier, link)`, and preserves every register.
/// Generated code uses only the low 128 bits of the vector registers.
macro_rules! stub {
    ($(#[$attribute:meta])? $name:ident, $function:ident) => {
        #[unsafe(naked)]
        $(#[$attribute])?
        pub(super) unsafe extern "C" fn $name() {
            std::arch::naked_asm!(
                "mov [r15 + {anchor_fp}], rbp",
                $crate::stack::cpu::prologue!(),
                ".irp register, rax, rcx, rdx, rsi, rdi, r8, r9, r10, r11; push \\register; .endr",
                "sub rsp, {vector_area}",
                ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15; movups [rsp + 16 * \\n], xmm\\n; .endr",
                "mov rax, [rbp + 8]",
                "mov [r15 + {anchor_pc}], rax",
                "mov rdx, r15",
                "mov rcx, rbp",
                "call {function}",
                "test rax, rax",
                "jnz 2f",
                "add rsp, rdx",
                ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15; movups xmm\\n, [rsp + 16 * \\n]; .endr",
                "add rsp, {vector_area}",
                ".irp register, r11, r10, r9, r8, rdi, rsi, rdx, rcx, rax, rbp; pop \\register; .endr",
                "ret",
                "2:",
                "leave",
                "jmp rax",
                ".cfi_endproc",
                anchor_fp = const std::mem::offset_of!(abi::thread::ThreadBlock, anchor_fp),
                anchor_pc = const std::mem::offset_of!(abi::thread::ThreadBlock, anchor_pc),
                vector_area = const $crate::stack::cpu::VECTOR_AREA,
                function = sym $function,
            )
        }
    };
}
pub(super) use stub;

/// Defines a stub that takes an object from the thread's buffer, or else goes on in `$slow`. `$size` leaves its size in
/// `rcx`, and `$fill` may write to it at `rax`. Code that is to be small calls these for every allocation.
macro_rules! allocator {
    ($name:ident, $slow:ident, [$($size:literal),*], [$($fill:literal)?] $(, $operand:ident = $value:expr)*) => {
        #[unsafe(naked)]
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name() {
            naked_asm!(
                ".cfi_startproc",
                "push rax; .cfi_adjust_cfa_offset 8; push rcx; .cfi_adjust_cfa_offset 8",
                $($size,)*
                "mov rax, [r15 + {top}]",
                "add rcx, rax",
                "cmp rcx, [r15 + {end}]",
                "ja 2f",
                "mov [r15 + {top}], rcx",
                "mov [rax], edi",
                $($fill,)?
                "mov [r15 + {result}], rax",
                ".cfi_remember_state; pop rcx; .cfi_adjust_cfa_offset -8; pop rax; .cfi_adjust_cfa_offset -8",
                "ret",
                "2:",
                ".cfi_restore_state; pop rcx; .cfi_adjust_cfa_offset -8; pop rax; .cfi_adjust_cfa_offset -8",
                "jmp {slow}",
                ".cfi_endproc",
                top = const offset_of!(ThreadBlock, allocation_top),
                end = const offset_of!(ThreadBlock, allocation_end),
                result = const offset_of!(ThreadBlock, result),
                size = const offset_of!(Hub, size),
                slow = sym super::stubs::$slow,
                $($operand = const $value,)*
            )
        }
    };
}

allocator!(jkiln_allocate_instance, instance_without_room, ["mov ecx, [rdi + {size}]"], []);
allocator!(
    jkiln_allocate_array,
    array_without_room,
    [
        "movzx ecx, byte ptr [rdi + {element}]; shl ecx, 2; movabs rax, {shifts}; shr rax, cl",
        "mov ecx, eax; and ecx, 3; mov eax, esi; shl rax, cl",
        "mov ecx, [rdi + {size}]; lea rcx, [rax + rcx + 7]; and rcx, -8"
    ],
    ["mov [rax + {length}], esi"],
    element = offset_of!(Hub, element),
    shifts = super::stubs::ELEMENT_SHIFTS,
    length = LENGTH_OFFSET
);

/// A frame with a handler has saved every register that its caller needs, so unwinding restores none.
#[unsafe(naked)]
#[unsafe(no_mangle)]
unsafe extern "C" fn jkiln_throw() {
    naked_asm!(
        "mov [r15 + {anchor_fp}], rbp",
        "mov rax, [rsp]",
        "mov [r15 + {anchor_pc}], rax",
        "mov rbx, rdi",
        prologue!(),
        "sub rsp, 32",
        "mov rdi, r15",
        "mov rsi, rsp",
        "call {find_handler}",
        "mov rax, rbx",
        "mov rcx, [rsp + {code}]",
        "mov rbp, [rsp + {frame_pointer}]",
        "mov rsp, [rsp + {stack_pointer}]",
        "jmp rcx",
        ".cfi_endproc",
        anchor_fp = const offset_of!(ThreadBlock, anchor_fp),
        anchor_pc = const offset_of!(ThreadBlock, anchor_pc),
        code = const offset_of!(Landing, code),
        frame_pointer = const offset_of!(Landing, frame_pointer),
        stack_pointer = const offset_of!(Landing, stack_pointer),
        find_handler = sym find_handler,
    )
}

/// The registers that a suspended continuation keeps, below its innermost link, in bytes.
pub const SAVED_REGISTERS: u64 = 4 * 8;

/// Runs a continuation until it ends or suspends. It starts at `code` if `size` is zero, and otherwise has frozen
/// frames of that size. Either way they lie below a base that this stores in the first word of `mount`.
#[unsafe(naked)]
pub unsafe extern "C" fn enter_continuation(mount: &Mount, carrier: &Carrier, size: u64, code: u64) {
    naked_asm!(
        prologue!(),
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
        ".cfi_endproc",
        thaw = sym thaw_first,
        leave = sym leave,
    )
}

/// Returns from [`enter_continuation`], with the stack pointer at the base.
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
pub unsafe extern "C" fn barrier() {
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
