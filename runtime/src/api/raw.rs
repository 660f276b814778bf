//! Objects by their addresses and hubs, for the run-time compiler, which knows their layouts itself.

use super::{Handle, Mutator, Result};
use crate::image::Class;
use crate::object::Object;
use crate::threads::Carrier;
use crate::{heap, threads};
use abi::Kind;
use abi::memory::{ImageAddress, expand};
use std::sync::atomic::Ordering::{Acquire, Relaxed};
use std::sync::atomic::{AtomicU8, AtomicU16, AtomicU32, AtomicU64};

/// A thread inside [`Mutator::detached`].
pub struct Detached(&'static Carrier);

impl Detached {
    /// Enters the heap for a moment. The handles that `body` makes last.
    pub fn attached<R>(&self, body: impl FnOnce(&Mutator) -> R) -> R {
        self.0.enter_heap();
        let result = body(&Mutator { carrier: self.0 });
        self.0.leave_heap();
        result
    }
}

impl Mutator {
    /// As [`Mutator::blocking`], for long work that looks at the heap now and then.
    pub fn detached<R>(&mut self, work: impl FnOnce(&Detached) -> R) -> R {
        self.carrier.blocking(|| work(&Detached(self.carrier)))
    }

    /// It lasts for as long as [`Mutator::pauses`] stays the same.
    pub fn address<T>(&self, handle: Handle<T>) -> u64 {
        self.object(handle).address()
    }

    pub fn pauses(&self) -> u64 {
        threads::pauses()
    }

    pub fn hub<T>(&self, handle: Handle<T>) -> ImageAddress {
        ImageAddress(self.object(handle).class().address())
    }

    /// # Safety
    /// The address must be zero or that of an object.
    pub unsafe fn adopt(&self, address: u64) -> Option<Handle> {
        // SAFETY: the caller's promise.
        unsafe { Object::nullable(address) }.map(|object| self.handle(object))
    }

    /// # Safety
    /// A hub must lie at the address, and be an array's if there is a length.
    pub unsafe fn allocate(&mut self, hub: ImageAddress, length: Option<u32>) -> Result<Handle> {
        // SAFETY: the caller's promise.
        let class = unsafe { Class::at(hub.0) };
        let object = match length {
            Some(length) => heap::new_array(self.carrier, class, length as usize),
            None => heap::new_instance(self.carrier, class),
        };
        Ok(self.handle(object?))
    }

    /// A reference comes as an address, and anything else zero-extended.
    ///
    /// # Safety
    /// A field or an element of this kind must lie at the address.
    pub unsafe fn load(&self, address: u64, kind: Kind) -> u64 {
        // SAFETY: the caller's promise.
        unsafe {
            match kind.size() {
                _ if kind == Kind::Reference => expand(AtomicU32::from_ptr(address as _).load(Acquire)),
                1 => AtomicU8::from_ptr(address as _).load(Acquire).into(),
                2 => AtomicU16::from_ptr(address as _).load(Acquire).into(),
                4 => AtomicU32::from_ptr(address as _).load(Acquire).into(),
                _ => AtomicU64::from_ptr(address as _).load(Acquire),
            }
        }
    }

    /// # Safety
    /// As for [`Mutator::load`], and a reference must be zero or the address of an object that fits.
    pub unsafe fn store(&self, address: u64, kind: Kind, bits: u64) {
        // SAFETY: the caller's promise.
        unsafe {
            match kind.size() {
                _ if kind == Kind::Reference => Object::at(address).slot(0).store(Object::nullable(bits)),
                1 => AtomicU8::from_ptr(address as _).store(bits as u8, Relaxed),
                2 => AtomicU16::from_ptr(address as _).store(bits as u16, Relaxed),
                4 => AtomicU32::from_ptr(address as _).store(bits as u32, Relaxed),
                _ => AtomicU64::from_ptr(address as _).store(bits, Relaxed),
            }
        }
    }
}
