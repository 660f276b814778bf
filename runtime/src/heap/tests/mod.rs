//! The collector, on the mock image.

mod copying;
mod graphs;
mod limits;
mod references;
mod sharing;
mod sizes;

use crate::api::{Handle, Mutator, Result};
use crate::heap::parallel::Crew;
use crate::heap::{self, Depth};
use crate::mock::{ID_OFFSET, Type};
use crate::object::{Object, Slot};

fn new_instance(m: &mut Mutator, class: Type, id: u32) -> Result<Handle> {
    let object = heap::new_instance(m.carrier, class.class())?;
    // SAFETY: every mock instance has the field.
    unsafe { *object.pointer(ID_OFFSET) = id };
    Ok(m.handle(object))
}

fn new_array<T>(m: &mut Mutator, class: Type, length: usize) -> Result<Handle<T>> {
    heap::new_array(m.carrier, class.class(), length).map(|array| m.handle(array))
}

fn id(instance: Object) -> u32 {
    // SAFETY: every mock instance has the field.
    unsafe { *instance.pointer(ID_OFFSET) }
}

fn slots(object: Object) -> Vec<Slot> {
    let mut slots = Vec::new();
    heap::scan::strong_slots(object, |slot| slots.push(slot));
    slots.reverse();
    slots
}

/// From now on, that many threads take part in every collection.
fn share_between(m: &Mutator, threads: u32) {
    heap::lock(m.carrier).spaces().1.crew = Crew { threads: Some(threads), is_eager: threads > 1 };
}

fn collect(m: &mut Mutator, depth: Depth) {
    assert!(heap::lock(m.carrier).collect(m.carrier, depth, 0));
}
