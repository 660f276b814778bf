//! The fate of `Reference`s, which both kinds of collection decide in the same order.

use crate::object::{Object, Slot};
use abi::hub::Shape;
use abi::known::KnownField;

/// An instance of `java.lang.ref.Reference`.
#[derive(Clone, Copy)]
pub struct Reference(Object);

impl Reference {
    #[inline(always)]
    pub fn of(object: Object) -> Option<Reference> {
        (!matches!(object.class().hub().shape, Shape::Instance | Shape::Array)).then_some(Reference(object))
    }

    fn is(self, shape: Shape) -> bool {
        self.0.class().hub().shape == shape
    }

    pub fn is_soft(self) -> bool {
        self.is(Shape::SoftReference)
    }

    /// Such a reference has been enqueued, and holds its referent until that is finalized.
    pub fn awaits_finalizer(self) -> bool {
        self.is(Shape::FinalReference) && self.queue_mark().load().is_none()
    }

    pub fn referent(self) -> Slot {
        // SAFETY: every `Reference` has the field.
        unsafe { self.0.field(KnownField::Referent) }
    }

    /// Its constructor makes this not null if it has a queue.
    fn queue_mark(self) -> Slot {
        // SAFETY: every `Reference` has the field.
        unsafe { self.0.field(KnownField::Discovered) }
    }
}

/// A collection that has found all strongly reachable objects.
pub trait Tracer {
    /// Takes the references whose referents it has not followed.
    fn take_discovered(&mut self) -> Vec<Reference>;
    /// Whether the object in a referent's slot is live. If so, the slot is now right.
    fn settle(&mut self, referent: Slot) -> bool;
    /// Keeps the objects in these slots, and all that they reach.
    fn revive(&mut self, referents: &[Slot]);
}

/// Adds those that are to be enqueued to `pending`. Weak references are cleared before objects are revived for their
/// finalizers, and phantom references after.
pub fn process(tracer: &mut dyn Tracer, pending: &mut Vec<Object>) {
    let mut phantoms = Vec::new();
    let mut discovered = tracer.take_discovered();
    while !discovered.is_empty() {
        let mut finalizable = Vec::new();
        for reference in discovered {
            if tracer.settle(reference.referent()) {
                continue;
            } else if reference.is(Shape::PhantomReference) {
                phantoms.push(reference);
            } else if reference.is(Shape::FinalReference) {
                reference.queue_mark().store_unmarked(None);
                pending.push(reference.0);
                finalizable.push(reference.referent());
            } else {
                clear(reference, pending);
            }
        }
        tracer.revive(&finalizable);
        discovered = tracer.take_discovered();
    }
    phantoms.into_iter().filter(|it| !tracer.settle(it.referent())).for_each(|it| clear(it, pending));
}

fn clear(reference: Reference, pending: &mut Vec<Object>) {
    reference.referent().store_unmarked(None);
    if reference.queue_mark().load().is_some() {
        pending.push(reference.0);
    }
}
