//! The functions of [`abi::symbols`] that generated code calls.

use super::OVERFLOW_ZONE;
use super::cpu::stub;
use super::frames::{code_address, entry_point};
use crate::api::Result;
use crate::image::Class;
use crate::object::Object;
use crate::threads::Carrier;
use crate::{heap, process};
use abi::Kind;
use abi::known::EntryPoint;

/// What a stub does after its function, which returns this in two registers.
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

stub!(instance_without_room, allocate_instance);
stub!(array_without_room, allocate_array);
stub!(
    #[unsafe(no_mangle)]
    jkiln_clone,
    clone
);
stub!(
    #[unsafe(no_mangle)]
    jkiln_poll,
    poll
);
stub!(
    #[unsafe(no_mangle)]
    jkiln_stack_overflow,
    stack_overflow
);

/// Each [`Kind`]'s shift, in four bits.
pub(super) const ELEMENT_SHIFTS: u64 = {
    let (mut shifts, mut index) = (Kind::Reference.shift() as u64, Kind::PRIMITIVES.len());
    while index > 0 {
        index -= 1;
        shifts = shifts << 4 | Kind::PRIMITIVES[index].shift() as u64;
    }
    shifts
};

extern "C" fn allocate_instance(class: Class, _: u64, carrier: &Carrier, link: u64) -> Next {
    deliver(carrier, link, heap::new_instance(carrier, class))
}

extern "C" fn allocate_array(class: Class, length: u32, carrier: &Carrier, link: u64) -> Next {
    deliver(carrier, link, heap::new_array(carrier, class, length as usize))
}

extern "C" fn clone(object: Object, _: u64, carrier: &Carrier, link: u64) -> Next {
    deliver(carrier, link, heap::clone(carrier, object))
}

fn deliver(carrier: &Carrier, link: u64, object: Result<Object>) -> Next {
    match object {
        Ok(object) => {
            carrier.result().set(object.address());
            let mut relocation = carrier.relocation.borrow_mut();
            Next {
                shift: relocation
                    .as_mut()
                    .filter(|_| carrier.mount.get().is_none())
                    .map_or(0, |it| it.move_frames(carrier, link)),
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

#[repr(C)]
pub(super) struct Landing {
    pub code: u64,
    pub frame_pointer: u64,
    pub stack_pointer: u64,
}

pub(super) extern "C" fn find_handler(carrier: &Carrier, landing: &mut std::mem::MaybeUninit<Landing>) {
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

#[unsafe(no_mangle)]
extern "C" fn jkiln_floor(number: f64) -> f64 {
    number.floor()
}

#[unsafe(no_mangle)]
extern "C" fn jkiln_ceil(number: f64) -> f64 {
    number.ceil()
}

#[unsafe(no_mangle)]
extern "C" fn jkiln_rint(number: f64) -> f64 {
    number.round_ties_even()
}
