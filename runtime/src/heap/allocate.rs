//! Making objects. An instance is always young, so generated code may fill it without marking cards.

use super::{cards, lock};
use crate::api::Result;
use crate::diagnostics::on_out_of_memory;
use crate::image::Class;
use crate::object::Object;
use crate::threads::Carrier;
use abi::hub::Shape;
use abi::object::{HEADER_SIZE, LENGTH_OFFSET, array_size};

/// HotSpot's.
const LONGEST_ARRAY: usize = i32::MAX as usize - 2;

pub fn new_instance(carrier: &Carrier, class: Class) -> Result<Object> {
    allocate(carrier, class, class.hub().size.into())
}

pub fn new_array(carrier: &Carrier, class: Class, length: usize) -> Result<Object> {
    if length > LONGEST_ARRAY {
        return Err(on_out_of_memory(carrier, "Requested array size exceeds VM limit"));
    }
    let array = allocate(carrier, class, array_size(class.hub().element, length as u32))?;
    // SAFETY: the array is new, and has the word.
    unsafe { *array.pointer(LENGTH_OFFSET.into()) = length as u32 };
    Ok(array)
}

pub fn clone(carrier: &Carrier, mut original: Object) -> Result<Object> {
    let (class, size) = (original.class(), original.size());
    let copy = match carrier.take_from_buffer(size) {
        Some(address) => initialize(address, class),
        None => {
            let copy;
            (copy, original) = carrier.keeping(original, || allocate(carrier, class, size));
            let copy = copy?;
            if class.hub().shape == Shape::Array && class.hub().element == abi::Kind::Reference {
                cards::mark_range(copy.address()..copy.address() + size);
            }
            copy
        }
    };
    let body = u64::from(HEADER_SIZE);
    // SAFETY: both objects have this size.
    unsafe {
        super::copy::move_references(original.pointer(body), copy.pointer(body), (size - body) as usize)
    };
    Ok(copy)
}

#[inline]
fn allocate(carrier: &Carrier, class: Class, size: u64) -> Result<Object> {
    match carrier.take_from_buffer(size) {
        Some(address) => Ok(initialize(address, class)),
        None => Ok(initialize(allocate_slowly(carrier, size, class.hub().shape == Shape::Array)?, class)),
    }
}

fn allocate_slowly(carrier: &Carrier, size: u64, may_be_old: bool) -> Result<u64> {
    let chunk = lock(carrier).take(carrier, size, may_be_old);
    let memory = chunk.ok_or_else(|| on_out_of_memory(carrier, "Java heap space"))?.clear();
    carrier.count_allocation(size);
    if memory.start + size < memory.end {
        carrier.set_buffer(memory.start + size..memory.end);
    }
    Ok(memory.start)
}

fn initialize(address: u64, class: Class) -> Object {
    // SAFETY: the callers pass zeroed memory of the object's size.
    unsafe {
        *(address as *mut u32) = class.address();
        Object::at(address)
    }
}
