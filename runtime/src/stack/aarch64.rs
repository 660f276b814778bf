//! All that stacks need of an Arm processor. Each function does what its namesake for x86-64 does.
//!
//! Generated code keeps nothing in x16 to x18 across a call, nor in a vector register unless the call is a stub's.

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
    unsafe { std::arch::asm!("mov {}, sp", out(reg) pointer, options(nomem, nostack, preserves_flags)) };
    pointer
}

pub fn interrupted(context: &libc::ucontext_t) -> Interrupted {
    let libc::mcontext_t { pc, sp, ref regs, .. } = context.uc_mcontext;
    Interrupted { instruction: pc, stack_pointer: sp, frame_pointer: regs[29], link_register: Some(regs[30]) }
}

pub fn call_from(context: &mut libc::ucontext_t, return_address: u64, code: u64) {
    (context.uc_mcontext.regs[30], context.uc_mcontext.pc) = (return_address, code);
}

macro_rules! prologue {
    () => {
        ".cfi_startproc; stp x29, x30, [sp, -16]!; .cfi_def_cfa_offset 16; .cfi_offset x29, -16; .cfi_offset x30, -8
         mov x29, sp; .cfi_def_cfa_register x29"
    };
}
pub(super) use prologue;

/// Applies `stp` or `ldp` to the registers that C preserves, at the stack pointer.
macro_rules! preserved {
    ($op:literal) => {
        concat!(
            concat!($op, " x19, x20, [sp]; ", $op, " x21, x22, [sp, 16]; ", $op, " x23, x24, [sp, 32]; "),
            concat!($op, " x25, x26, [sp, 48]; ", $op, " x27, x28, [sp, 64]; ", $op, " d8, d9, [sp, 80]; "),
            concat!($op, " d10, d11, [sp, 96]; ", $op, " d12, d13, [sp, 112]; ", $op, " d14, d15, [sp, 128]"),
        )
    };
}
const PRESERVED: u64 = 144;

#[unsafe(naked)]
pub unsafe extern "C" fn enter(carrier: &Carrier, code: u64, top: u64) {
    naked_asm!(
        prologue!(),
        "sub sp, sp, {preserved}",
        preserved!("stp"),
        "mov x21, x0",
        "cbz x2, 2f",
        "mov sp, x2",
        "2:",
        "blr x1",
        "sub sp, x29, {preserved}",
        "b {leave}",
        ".cfi_endproc",
        preserved = const PRESERVED,
        leave = sym leave,
    )
}

/// Returns from [`enter`] or [`enter_continuation`], with the stack pointer at the registers that they saved.
#[unsafe(naked)]
unsafe extern "C" fn leave() {
    naked_asm!(
        preserved!("ldp"),
        "add sp, sp, {preserved}",
        "ldp x29, x30, [sp], 16",
        "ret",
        preserved = const PRESERVED,
    )
}

/// What a stub keeps below its link: x0 to x15, and the vector registers.
pub const STUB_FRAME: u64 = 16 * 8 + 32 * 16;

/// Applies `stp` or `ldp` to those.
macro_rules! clobbered {
    ($op:literal) => {
        $crate::stack::cpu::clobbered!(
            $op, 0 1, 2 3, 4 5, 6 7, 8 9, 10 11, 12 13, 14 15; 16 17, 18 19, 20 21, 22 23, 24 25, 26 27, 28 29, 30 31
        )
    };
    ($op:literal, $($a:literal $b:literal),*; $($c:literal $d:literal),*) => {
        concat!(
            $($op, " x", $a, ", x", $b, ", [sp, 8 * ", $a, "]; ",)*
            $($op, " q", $a, ", q", $b, ", [sp, 128 + 16 * ", $a, "]; ",)*
            $($op, " q", $c, ", q", $d, ", [sp, 128 + 16 * ", $c, "]; ",)*
        )
    };
}
pub(super) use clobbered;

/// C preserves only the low halves of v8 to v15, so those are saved too.
macro_rules! stub {
    ($(#[$attribute:meta])? $name:ident, $function:ident) => {
        #[unsafe(naked)]
        $(#[$attribute])?
        pub(super) unsafe extern "C" fn $name() {
            std::arch::naked_asm!(
                "stp x29, x30, [x21, {anchor}]",
                $crate::stack::cpu::prologue!(),
                "sub sp, sp, {frame}",
                $crate::stack::cpu::clobbered!("stp"),
                "mov x2, x21",
                "mov x3, x29",
                "bl {function}",
                "cbnz x0, 2f",
                "add sp, sp, x1",
                $crate::stack::cpu::clobbered!("ldp"),
                "add sp, sp, {frame}",
                "ldp x29, x30, [sp], 16",
                "ret",
                "2:",
                "mov sp, x29",
                "ldp x29, x30, [sp], 16",
                "br x0",
                ".cfi_endproc",
                anchor = const std::mem::offset_of!(abi::thread::ThreadBlock, anchor_fp),
                frame = const $crate::stack::cpu::STUB_FRAME,
                function = sym $function,
            )
        }
    };
}
pub(super) use stub;

/// Defines a stub that takes an object from the thread's buffer, or else goes on in `$slow`. `$size` leaves its size in
/// `x17`, and `$fill` may write to it at `x16`. Code that is to be small calls these for every allocation.
macro_rules! allocator {
    ($name:ident, $slow:ident, [$($size:literal),*], [$($fill:literal)?] $(, $operand:ident = $value:expr)*) => {
        #[unsafe(naked)]
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name() {
            naked_asm!(
                ".cfi_startproc",
                $($size,)*
                "ldr x16, [x21, {top}]",
                "add x17, x17, x16",
                "ldr x16, [x21, {end}]",
                "cmp x17, x16",
                "b.hi 2f",
                "ldr x16, [x21, {top}]",
                "str x17, [x21, {top}]",
                "str w0, [x16]",
                $($fill,)?
                "str x16, [x21, {result}]",
                "ret",
                "2:",
                "b {slow}",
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

allocator!(jkiln_allocate_instance, instance_without_room, ["ldr w17, [x0, {size}]"], []);
allocator!(
    jkiln_allocate_array,
    array_without_room,
    [
        "movz x16, {shifts} & 0xffff; movk x16, ({shifts} >> 16) & 0xffff, lsl 16; movk x16, {shifts} >> 32, lsl 32",
        "ldrb w17, [x0, {element}]; lsl w17, w17, 2; lsr x16, x16, x17; and x16, x16, 3",
        "mov w17, w1; lsl x17, x17, x16",
        "ldr w16, [x0, {size}]; add x17, x17, x16; add x17, x17, 7; and x17, x17, -8"
    ],
    ["str w1, [x16, {length}]"],
    element = offset_of!(Hub, element),
    shifts = super::stubs::ELEMENT_SHIFTS,
    length = LENGTH_OFFSET
);

#[unsafe(naked)]
#[unsafe(no_mangle)]
unsafe extern "C" fn jkiln_throw() {
    naked_asm!(
        // The handler may publish objects whose fence was still due in the frames that are left.
        "dmb ishst",
        "stp x29, x30, [x21, {anchor}]",
        prologue!(),
        "mov x19, x0",
        "sub sp, sp, 32",
        "mov x0, x21",
        "mov x1, sp",
        "bl {find_handler}",
        "mov x0, x19",
        "ldr x16, [sp, {code}]",
        "ldr x29, [sp, {frame_pointer}]",
        "ldr x17, [sp, {stack_pointer}]",
        "mov sp, x17",
        "br x16",
        ".cfi_endproc",
        anchor = const offset_of!(ThreadBlock, anchor_fp),
        code = const offset_of!(Landing, code),
        frame_pointer = const offset_of!(Landing, frame_pointer),
        stack_pointer = const offset_of!(Landing, stack_pointer),
        find_handler = sym find_handler,
    )
}

/// x19 to x28, of which x21 is never read back, since the carrier may differ.
pub const SAVED_REGISTERS: u64 = 10 * 8;

#[unsafe(naked)]
pub unsafe extern "C" fn enter_continuation(mount: &Mount, carrier: &Carrier, size: u64, code: u64) {
    naked_asm!(
        prologue!(),
        "sub sp, sp, {preserved}",
        preserved!("stp"),
        "mov x21, x1",
        "mov x16, sp",
        "str x16, [x0]",
        "cbz x2, 2f",
        "sub sp, sp, x2",
        "bl {thaw}",
        "ldp x19, x20, [sp]; ldr x22, [sp, 24]; ldp x23, x24, [sp, 32]",
        "ldp x25, x26, [sp, 48]; ldp x27, x28, [sp, 64]",
        "add sp, sp, {saved}",
        "ldp x29, x30, [sp], 16",
        "ret",
        "2:",
        "blr x3",
        "b {leave}",
        ".cfi_endproc",
        preserved = const PRESERVED,
        saved = const SAVED_REGISTERS,
        thaw = sym thaw_first,
        leave = sym leave,
    )
}

#[unsafe(naked)]
#[unsafe(no_mangle)]
unsafe extern "C" fn jkiln_native_jkiln_vm_Continuations_suspend() {
    naked_asm!(
        "stp x29, x30, [sp, -16]!",
        "sub sp, sp, {saved}",
        "stp x19, x20, [sp]; stp xzr, x22, [sp, 16]; stp x23, x24, [sp, 32]",
        "stp x25, x26, [sp, 48]; stp x27, x28, [sp, 64]",
        "mov x1, sp",
        "bl {freeze}",
        "cbz x0, 2f",
        "mov sp, x0",
        "b {leave}",
        "2:",
        "add sp, sp, {saved}",
        "ldp x29, x30, [sp], 16",
        "ret",
        freeze = sym freeze,
        leave = sym leave,
        saved = const SAVED_REGISTERS,
    )
}

/// A result comes in x2 or v0.
#[unsafe(naked)]
pub unsafe extern "C" fn barrier() {
    naked_asm!(
        "str x2, [sp, -32]!",
        "str q0, [sp, 16]",
        "mov x0, x21",
        "bl {thaw}",
        "ldr q0, [sp, 16]",
        "ldr x2, [sp], 32",
        "br x0",
        thaw = sym thaw_next,
    )
}
