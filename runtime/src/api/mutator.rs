use super::{Failure, Handle, KnownClass, KnownField, Primitive, Result};
use crate::heap;
use crate::image::{self, Class};
use crate::object::Object;
use crate::threads::Carrier;

/// The right to touch the heap, which a thread has while it runs a native method.
pub struct Mutator {
    pub(crate) carrier: &'static Carrier,
}

impl Mutator {
    /// Runs a call that may block, while other threads are free to collect. It cannot reach the heap, so
    /// copy data out before and back in after.
    pub fn blocking<R>(&mut self, call: impl FnOnce() -> R) -> R {
        self.carrier.blocking(call)
    }

    /// Frees the handles that `body` makes, for loops that make many.
    pub fn scope<R>(&mut self, body: impl FnOnce(&mut Mutator) -> R) -> R {
        let count = self.carrier.with_handles(|handles| handles.len());
        let result = body(self);
        self.carrier.with_handles(|handles| handles.truncate(count));
        result
    }

    /// An instance whose fields are zero.
    pub fn new_instance<T>(&mut self, class: KnownClass) -> Result<Handle<T>> {
        let object = heap::new_instance(self.carrier, Class::known(class))?;
        Ok(self.handle(object))
    }

    pub fn field<P: Primitive>(&self, object: Handle<impl Sized>, field: KnownField) -> P {
        // SAFETY: the pointer lies inside the object.
        unsafe { self.field_pointer::<P>(object, field).read_volatile() }
    }

    pub fn set_field<P: Primitive>(&self, object: Handle<impl Sized>, field: KnownField, value: P) {
        // SAFETY: the pointer lies inside the object.
        unsafe { self.field_pointer::<P>(object, field).write_volatile(value) }
    }

    pub fn reference<T>(&self, object: Handle<impl Sized>, field: KnownField) -> Option<Handle<T>> {
        // SAFETY: like a native method's signature, the field's owner and type are its Java declaration's.
        unsafe { self.object(object).field(field) }.load().map(|value| self.handle(value))
    }

    pub fn set_reference<T>(&self, object: Handle<impl Sized>, field: KnownField, value: Option<Handle<T>>) {
        // SAFETY: as in `reference`.
        unsafe { self.object(object).field(field) }.store(value.map(|value| self.object(value)));
    }

    fn field_pointer<P>(&self, object: Handle<impl Sized>, field: KnownField) -> *mut P {
        let (object, offset) = (self.object(object), image::field_offset(field));
        assert!(offset + size_of::<P>() as u64 <= object.size(), "the object lacks the field");
        object.pointer(offset)
    }

    #[inline]
    pub(crate) fn handle<T>(&self, object: Object) -> Handle<T> {
        self.carrier.with_handles(|handles| {
            handles.push(object);
            Handle::new(handles.len() - 1)
        })
    }

    #[inline]
    pub(crate) fn object<T>(&self, handle: Handle<T>) -> Object {
        self.carrier.with_handles(|handles| handles[handle.index as usize])
    }

    #[cold]
    pub(super) fn fail(&mut self, failure: Failure) {
        self.carrier.set_pending(failure);
    }
}
