//! Lets the compiler read the heap. Its thread is outside the heap but for each single read, so it never delays a
//! collection.

use abi::Kind;
use abi::memory::ImageAddress;
use jit::{Heap, Object};
use runtime::api::{Detached, Handle, Mutator};
use rustc_hash::FxHashMap;
use std::cell::RefCell;

/// Numbers the objects that may move.
#[derive(Default)]
pub struct Movables {
    handles: Vec<Handle>,
    /// By address, as they were after this many pauses.
    numbers: FxHashMap<u64, u32>,
    pauses: u64,
}

impl Movables {
    pub fn object(&mut self, mutator: &Mutator, handle: Handle) -> Object {
        let address = mutator.address(handle);
        if runtime::is_in_image(address) {
            return Object::Image(ImageAddress(address as u32));
        }
        if std::mem::replace(&mut self.pauses, mutator.pauses()) != self.pauses {
            self.numbers = self.handles.iter().map(|&handle| mutator.address(handle)).zip(0..).collect();
        }
        Object::Movable(*self.numbers.entry(address).or_insert_with(|| {
            self.handles.push(handle);
            self.handles.len() as u32 - 1
        }))
    }

    pub fn address(&self, mutator: &Mutator, object: Object) -> u64 {
        match object {
            Object::Image(address) => address.0.into(),
            Object::Movable(number) => mutator.address(self.handles[number as usize]),
        }
    }
}

pub struct LiveHeap<'a> {
    pub thread: &'a Detached,
    pub movables: &'a RefCell<Movables>,
}

// SAFETY: the traits that the compiler shares with the builder ask for this, but a compilation starts no thread.
unsafe impl Sync for LiveHeap<'_> {}

impl LiveHeap<'_> {
    fn load(&self, mutator: &Mutator, object: Option<Object>, offset: u32, kind: Kind) -> u64 {
        let base = object.map_or(0, |object| self.movables.borrow().address(mutator, object));
        // SAFETY: the compiler has checked the object's class, and an array's bounds.
        unsafe { mutator.load(base + u64::from(offset), kind) }
    }
}

impl Heap for LiveHeap<'_> {
    fn bits(&self, object: Option<Object>, offset: u32, kind: Kind) -> u64 {
        self.thread.attached(|mutator| self.load(mutator, object, offset, kind))
    }

    fn reference(&self, object: Option<Object>, offset: u32) -> Option<Object> {
        self.thread.attached(|mutator| {
            // SAFETY: it has just been read from a reference's slot.
            let handle = unsafe { mutator.adopt(self.load(mutator, object, offset, Kind::Reference)) }?;
            Some(self.movables.borrow_mut().object(mutator, handle))
        })
    }
}
