//! Finding the reference slots of objects. They come last first, so that a stack yields them in order.

use crate::image::Class;
use crate::object::{Object, Slot};
use abi::Kind;
use abi::hub::Shape;
use std::ops::Range;

const SLOT_SIZE: u64 = 4;
/// An array is scanned in pieces of this many slots, so that threads can share it and stacks stay short.
const PIECE: u32 = if cfg!(test) { 64 } else { 256 };
const COUNT_SHIFT: u32 = 48;

/// What a collection has yet to do: the address of a slot or an object, or else a piece of an array.
#[derive(Clone, Copy, Default)]
pub struct Task(u64);

impl Task {
    #[inline(always)]
    pub fn at(address: u64) -> Task {
        Task(address)
    }

    #[inline(always)]
    pub fn address(self) -> u64 {
        self.0 & ((1 << COUNT_SHIFT) - 1)
    }

    #[inline(always)]
    pub fn is_piece(self) -> bool {
        self.0 >> COUNT_SHIFT != 0
    }

    /// Those of a piece.
    #[inline(always)]
    pub fn visit_slots(self, mut visit: impl FnMut(Slot)) {
        for index in (0..self.0 >> COUNT_SHIFT).rev() {
            // SAFETY: only `push_pieces` sets a count.
            visit(unsafe { Slot::at(self.address() + SLOT_SIZE * index) });
        }
    }
}

/// Visits the slots of an instance but a `Reference`'s referent, or else pushes the pieces of an array.
#[inline(always)]
pub fn expand(
    object: Object,
    class: Class,
    stack: &mut Vec<Task>,
    mut visit: impl FnMut(Slot, &mut Vec<Task>),
) {
    if class.hub().shape != Shape::Array {
        for &offset in class.reference_offsets().iter().rev() {
            // SAFETY: the hub lists it.
            visit(unsafe { object.slot(offset.into()) }, stack);
        }
    } else if class.hub().element == Kind::Reference {
        // SAFETY: it is an array of references.
        unsafe { push_pieces(object, stack) }
    }
}

#[inline(never)]
unsafe fn push_pieces(array: Object, stack: &mut Vec<Task>) {
    // SAFETY: the caller passes an array of references.
    let mut end = unsafe { array.length() };
    while end > 0 {
        let start = (end - 1) / PIECE * PIECE;
        // SAFETY: the index is below the length.
        stack.push(Task(unsafe { array.element(start) }.address() | u64::from(end - start) << COUNT_SHIFT));
        end = start;
    }
}

/// Visits the slots of an object that lie in a range of addresses, but a `Reference`'s referent.
#[inline(always)]
pub fn strong_slots_within(object: Object, range: Range<u64>, mut visit: impl FnMut(Slot)) {
    let class = object.class();
    if class.hub().shape != Shape::Array {
        for &offset in class.reference_offsets().iter().rev() {
            // SAFETY: the hub lists it.
            let slot = unsafe { object.slot(offset.into()) };
            if range.contains(&slot.address()) {
                visit(slot);
            }
        }
    } else if class.hub().element == Kind::Reference {
        // SAFETY: it is an array of references, and the indices stay below its length.
        unsafe {
            let (first, length) = (object.element(0).address(), u64::from(object.length()));
            let index = |address: u64| (address.saturating_sub(first) / SLOT_SIZE).min(length) as u32;
            for index in (index(range.start)..index(range.end)).rev() {
                visit(object.element(index));
            }
        }
    }
}

#[inline(always)]
pub fn strong_slots(object: Object, visit: impl FnMut(Slot)) {
    strong_slots_within(object, 0..u64::MAX, visit);
}

#[inline(always)]
pub fn prefetch(address: u64) {
    // SAFETY: a prefetch never faults.
    unsafe {
        #[cfg(target_arch = "x86_64")]
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address as *const i8);
        #[cfg(target_arch = "aarch64")]
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
}
