//! Finding the reference slots of objects.

use crate::object::{Object, Slot};
use abi::Kind;
use abi::hub::Shape;
use std::ops::Range;

/// Visits every slot of an object but a `Reference`'s referent.
#[inline(always)]
pub fn strong_slots(object: Object, visit: impl FnMut(Slot)) {
    slots::<false>(object, 0..0, visit);
}

/// Visits those of them that lie in a range of addresses.
#[inline(always)]
pub fn strong_slots_within(object: Object, range: Range<u64>, visit: impl FnMut(Slot)) {
    slots::<true>(object, range, visit);
}

#[inline(always)]
fn slots<const CLIPPED: bool>(object: Object, range: Range<u64>, mut visit: impl FnMut(Slot)) {
    let class = object.class();
    if class.hub().shape != Shape::Array {
        for &offset in class.reference_offsets() {
            // SAFETY: the hub lists it.
            let slot = unsafe { object.slot(offset.into()) };
            if !CLIPPED || range.contains(&slot.address()) {
                visit(slot);
            }
        }
    } else if class.hub().element == Kind::Reference {
        // SAFETY: it is an array of references, and the indices stay below its length.
        unsafe {
            let mut indices = 0..object.length();
            if CLIPPED {
                let (first, length) = (object.element(0).address(), u64::from(indices.end));
                let index = |address: u64| (address.saturating_sub(first) / 4).min(length) as u32;
                indices = index(range.start)..index(range.end);
            }
            indices.for_each(|index| visit(object.element(index)));
        }
    }
}

#[inline(always)]
pub fn prefetch(address: u64) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: a prefetch never faults.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(address as *const i8) }
}
