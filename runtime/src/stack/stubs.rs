//! The functions of [`abi::symbols`] that generated code calls, and the way into generated code.

use super::OVERFLOW_ZONE;
use super::frames::{code_address, entry_point};
use crate::api::Result;
use crate::image::Class;
use crate::object::Object;
use crate::threads::Carrier;
use crate::{heap, process};
use abi::known::EntryPoint;
use abi::thread::ThreadBlock;
use std::arch::naked_asm;
use std::mem::offset_of;

/// Calls `code` with the carrier in the pinned register, on the stack at `top` unless that is zero.
#[unsafe(naked)]
pub(super) unsafe extern "C" fn enter(carrier: &Carrier, code: u64, top: u64) {
    naked_asm!(
        "push rbp",
        "mov rbp, rsp",
        ".irp register, rbx, r12, r13, r14, r15, rax; push \\register; .endr",
        "mov r15, rdi",
        "test rdx, rdx",
        "cmovnz rsp, rdx",
        "call rsi",
        "lea rsp, [rbp - 40]",
        ".irp register, r15, r14, r13, r12, rbx, rbp; pop \\register; .endr",
        "ret",
    )
}

/// What a stub does after its function, which returns this in rax and rdx.
#[repr(C)]
struct Next {
    /// Zero to return, or else where to go on, as if the stub's caller had called that.
    code: u64,
    /// How far the stack has moved.
    shift: i64,
}

impl Next {
    const RETURN: Next = Next { code: 0, shift: 0 };

    fn throw(entry: EntryPoint) -> Next {
        Next { code: entry_point(entry), shift: 0 }
    }
}

/// Room for the vector registers, and for alignment.
const VECTOR_AREA: u64 = 16 * 16 + 8;
/// With the return address, the frame pointer and nine more registers.
const STUB_FRAME: u64 = VECTOR_AREA + 11 * 8;

/// Defines a stub that sets the anchor, calls `$function(rdi, rsi, carrier)`, and preserves every register.
/// Generated code uses only the low 128 bits of the vector registers.
macro_rules! stub {
    ($name:ident, $function:ident) => {
        #[unsafe(naked)]
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name() {
            naked_asm!(
                "mov [r15 + {anchor_fp}], rbp",
                "push rbp",
                "mov rbp, rsp",
                ".irp register, rax, rcx, rdx, rsi, rdi, r8, r9, r10, r11; push \\register; .endr",
                "sub rsp, {vector_area}",
                ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15; movups [rsp + 16 * \\n], xmm\\n; .endr",
                "lea rax, [rbp + 16]",
                "mov [r15 + {anchor_sp}], rax",
                "mov rdx, r15",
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
                anchor_fp = const offset_of!(ThreadBlock, anchor_fp),
                anchor_sp = const offset_of!(ThreadBlock, anchor_sp),
                vector_area = const VECTOR_AREA,
                function = sym $function,
            )
        }
    };
}

stub!(jkiln_allocate_instance, allocate_instance);
stub!(jkiln_allocate_array, allocate_array);
stub!(jkiln_clone, clone);
stub!(jkiln_poll, poll);
stub!(jkiln_stack_overflow, stack_overflow);

extern "C" fn allocate_instance(class: Class, _: u64, carrier: &Carrier) -> Next {
    deliver(carrier, heap::new_instance(carrier, class))
}

extern "C" fn allocate_array(class: Class, length: u32, carrier: &Carrier) -> Next {
    deliver(carrier, heap::new_array(carrier, class, length as usize))
}

extern "C" fn clone(object: Object, _: u64, carrier: &Carrier) -> Next {
    deliver(carrier, heap::clone(carrier, object))
}

fn deliver(carrier: &Carrier, object: Result<Object>) -> Next {
    match object {
        Ok(object) => {
            carrier.result().set(object.address());
            let mut relocation = carrier.relocation.borrow_mut();
            Next {
                shift: relocation
                    .as_mut()
                    .filter(|_| carrier.mount.get().is_none())
                    .map_or(0, |it| it.move_frames(carrier, STUB_FRAME)),
                ..Next::RETURN
            }
        }
        Err(failure) => {
            carrier.set_pending(failure);
            Next::throw(EntryPoint::OutOfMemory)
        }
    }
}

extern "C" fn poll(_: u64, _: u64, carrier: &Carrier) -> Next {
    carrier.blocking(|| Next::RETURN)
}

extern "C" fn stack_overflow(_: u64, _: u64, carrier: &Carrier) -> Next {
    let lowered = carrier.usual_limit.get() - OVERFLOW_ZONE;
    if carrier.stack_limit().replace(lowered) == lowered {
        process::fail(&["the stack overflowed while a StackOverflowError was being made"]);
    }
    // A native method's failure is superseded if it was `throwPending` that found no room.
    carrier.pending().set(0);
    Next::throw(EntryPoint::StackOverflow)
}

/// A frame with a handler has saved every register that its caller needs, so unwinding restores none.
#[unsafe(naked)]
#[unsafe(no_mangle)]
unsafe extern "C" fn jkiln_throw() {
    naked_asm!(
        "mov [r15 + {anchor_fp}], rbp",
        "lea rax, [rsp + 8]",
        "mov [r15 + {anchor_sp}], rax",
        "mov rbx, rdi",
        "sub rsp, 24",
        "mov rdi, r15",
        "mov rsi, rsp",
        "call {find_handler}",
        "mov rax, rbx",
        "mov rcx, [rsp + {code}]",
        "mov rbp, [rsp + {frame_pointer}]",
        "mov rsp, [rsp + {stack_pointer}]",
        "jmp rcx",
        anchor_fp = const offset_of!(ThreadBlock, anchor_fp),
        anchor_sp = const offset_of!(ThreadBlock, anchor_sp),
        code = const offset_of!(Landing, code),
        frame_pointer = const offset_of!(Landing, frame_pointer),
        stack_pointer = const offset_of!(Landing, stack_pointer),
        find_handler = sym find_handler,
    )
}

#[repr(C)]
struct Landing {
    code: u64,
    frame_pointer: u64,
    stack_pointer: u64,
}

extern "C" fn find_handler(carrier: &Carrier, landing: &mut std::mem::MaybeUninit<Landing>) {
    let mut attempt = 0;
    let (frame, handler) = loop {
        let mut sites = carrier.sites.borrow_mut();
        if let Some(found) =
            carrier.frames().find_map(|frame| Some((frame, sites.find(frame.return_offset).handler?)))
        {
            break found;
        }
        drop(sites);
        if !carrier.mount.get().is_some_and(|mount| mount.thaw_more(carrier, attempt)) {
            process::fail(&["an exception escaped from a thread's outermost frame"]);
        }
        attempt += 1;
    };
    let stack_pointer = frame.pointer - u64::from(handler.frame_size);
    // A handler inside the overflow zone is part of reporting the overflow, and still needs the zone.
    if frame.pointer >= carrier.usual_limit.get() {
        carrier.stack_limit().set(carrier.usual_limit.get());
    }
    landing.write(Landing {
        code: code_address(handler.landing),
        frame_pointer: frame.pointer,
        stack_pointer,
    });
}

// Rust's `%` is C's `fmod`, which is also Java's.
#[unsafe(no_mangle)]
extern "C" fn jkiln_float_remainder(dividend: f32, divisor: f32) -> f32 {
    dividend % divisor
}

#[unsafe(no_mangle)]
extern "C" fn jkiln_double_remainder(dividend: f64, divisor: f64) -> f64 {
    dividend % divisor
}
