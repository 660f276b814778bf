//! Carrier threads.

use crate::api::Failure;
use crate::object::Object;
use abi::thread::ThreadBlock;
use smallvec::SmallVec;
use std::cell::{Cell, UnsafeCell};

#[repr(C)]
pub struct Carrier {
    pub block: UnsafeCell<ThreadBlock>,
    handles: UnsafeCell<SmallVec<[Object; 16]>>,
    failure: Cell<Option<Failure>>,
}

impl Carrier {
    pub fn blocking<R>(&self, call: impl FnOnce() -> R) -> R {
        call()
    }

    pub fn with_handles<R>(&self, access: impl FnOnce(&mut SmallVec<[Object; 16]>) -> R) -> R {
        // SAFETY: only this thread uses them.
        access(unsafe { &mut *self.handles.get() })
    }

    pub fn set_pending(&self, failure: Failure) {
        // SAFETY: only this thread uses the field.
        unsafe { (*self.block.get()).pending = 1 };
        self.failure.set(Some(failure));
    }
}
