//! Allocation.

use crate::api::{Exception, Failure, Result};
use crate::image::Class;
use crate::object::Object;
use crate::threads::Carrier;
use abi::object::{LENGTH_OFFSET, array_size};

pub fn new_instance(carrier: &Carrier, class: Class) -> Result<Object> {
    allocate(carrier, class, class.hub().size.into())
}

pub fn new_array(carrier: &Carrier, class: Class, length: usize) -> Result<Object> {
    let array = allocate(carrier, class, array_size(class.hub().element, length as u32))?;
    // SAFETY: the array is new, and has the word.
    unsafe { *array.pointer(LENGTH_OFFSET.into()) = length as u32 };
    Ok(array)
}

fn allocate(carrier: &Carrier, class: Class, size: u64) -> Result<Object> {
    // SAFETY: the buffer is this thread's own, and zero.
    unsafe {
        let block = &mut *carrier.block.get();
        if block.allocation_top + size > block.allocation_end {
            return Err(Failure::new(Exception::OutOfMemory, "Java heap space"));
        }
        let object = Object::at(block.allocation_top);
        block.allocation_top += size;
        *object.pointer(0) = class.address();
        Ok(object)
    }
}
