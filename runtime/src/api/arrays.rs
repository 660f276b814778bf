use super::{Array, Bytes, Exception, Handle, KnownClass, Mutator, Objects, Primitive, Result};
use crate::heap;
use crate::image::Class;
use crate::object::Slot;
use abi::Kind;
use abi::hub::Shape;
use abi::object::elements_offset;
use std::cell::Cell;
use std::ops::Range;

/// Another Java thread may race on an array's elements. As in Java, the reader then sees some mixture.
impl Mutator {
    /// An array of zeros or nulls.
    pub fn new_array<T>(&mut self, class: KnownClass, length: usize) -> Result<Handle<T>> {
        let array = heap::new_array(self.carrier, Class::known(class), length)?;
        Ok(self.handle(array))
    }

    pub fn new_array_of<E: Primitive>(
        &mut self,
        class: KnownClass,
        elements: &[E],
    ) -> Result<Handle<Array<E>>> {
        let array = self.new_array(class, elements.len())?;
        self.slice_mut(array).copy_from_slice(elements);
        Ok(array)
    }

    pub fn new_bytes(&mut self, bytes: &[u8]) -> Result<Handle<Bytes>> {
        self.new_array_of(KnownClass::ByteArray, bytes)
    }

    /// An array of references with one element for each item.
    pub fn new_objects<I, T>(
        &mut self,
        class: KnownClass,
        items: impl IntoIterator<Item = I, IntoIter: ExactSizeIterator>,
        mut make: impl FnMut(&mut Mutator, I) -> Result<Handle<T>>,
    ) -> Result<Handle<Objects<T>>> {
        let items = items.into_iter();
        let array = self.new_array(class, items.len())?;
        for (index, item) in items.enumerate() {
            self.scope(|mutator| {
                make(mutator, item).map(|element| mutator.set_element(array, index, Some(element)))
            })?;
        }
        Ok(array)
    }

    /// Of any array.
    pub fn length<T>(&self, array: Handle<T>) -> usize {
        let array = self.object(array);
        assert!(array.class().hub().shape == Shape::Array, "not an array");
        // SAFETY: it is an array.
        unsafe { array.length() as usize }
    }

    /// Checks an offset and a count against an array, or fails with `IndexOutOfBoundsException`.
    pub fn range<T>(&self, array: Handle<T>, offset: i32, count: i32) -> Result<Range<usize>> {
        match (usize::try_from(offset), usize::try_from(count)) {
            (Ok(offset), Ok(count)) if offset + count <= self.length(array) => Ok(offset..offset + count),
            _ => Err(Exception::IndexOutOfBounds.into()),
        }
    }

    pub fn slice<E: Primitive>(&self, array: Handle<Array<E>>) -> &[E] {
        // SAFETY: the array cannot move while `self` is borrowed.
        unsafe { &*self.elements(array) }
    }

    pub fn slice_mut<E: Primitive>(&mut self, array: Handle<Array<E>>) -> &mut [E] {
        // SAFETY: the array cannot move, and no other slice exists, while `self` is borrowed.
        unsafe { &mut *self.elements(array) }
    }

    /// An input and an output at once. They may be the same array, hence the cells.
    pub fn cells<E: Primitive, const N: usize>(&mut self, arrays: [Handle<Array<E>>; N]) -> [&[Cell<E>]; N] {
        // SAFETY: as in `slice_mut`; cells may alias each other.
        arrays.map(|array| unsafe { &*(self.elements(array) as *const [Cell<E>]) })
    }

    pub fn element<T>(&self, array: Handle<Objects<T>>, index: usize) -> Option<Handle<T>> {
        self.element_slot(array, index).load().map(|element| self.handle(element))
    }

    pub fn set_element<T>(&self, array: Handle<Objects<T>>, index: usize, value: Option<Handle<T>>) {
        self.element_slot(array, index).store(value.map(|value| self.object(value)));
    }

    fn elements<E: Primitive>(&self, array: Handle<Array<E>>) -> *mut [E] {
        let (length, array) = (self.length(array), self.object(array));
        assert!(array.class().hub().element == E::KIND, "an array of another type");
        std::ptr::slice_from_raw_parts_mut(array.pointer(elements_offset(E::KIND).into()), length)
    }

    fn element_slot<T>(&self, array: Handle<Objects<T>>, index: usize) -> Slot {
        let (length, array) = (self.length(array), self.object(array));
        assert!(index < length && array.class().hub().element == Kind::Reference, "no such element");
        // SAFETY: just checked.
        unsafe { array.element(index as u32) }
    }
}
