//! Raw objects and the slots that refer to them.

use crate::image::{self, Class};
use abi::Kind;
use abi::hub::Shape;
use abi::known::KnownField;
use abi::memory::{CARD_DIRTY, CARD_SHIFT, CARD_TABLE, compress, expand};
use abi::object::{LENGTH_OFFSET, STATUS_OFFSET, array_size, elements_offset};
use std::num::NonZeroU64;
use std::sync::atomic::{AtomicU8, AtomicU32, Ordering::Relaxed, Ordering::Release};

/// The address of an object, which is valid until the next safepoint. Code outside the core holds a
/// [`Handle`](crate::api::Handle) instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Object(NonZeroU64);

impl Object {
    /// # Safety
    /// An object must lie at the address.
    #[inline]
    pub unsafe fn at(address: u64) -> Object {
        // SAFETY: no object lies at zero.
        Object(unsafe { NonZeroU64::new_unchecked(address) })
    }

    /// # Safety
    /// The address must be zero or that of an object.
    #[inline]
    pub unsafe fn nullable(address: u64) -> Option<Object> {
        NonZeroU64::new(address).map(Object)
    }

    #[inline]
    pub fn address(self) -> u64 {
        self.0.get()
    }

    #[inline]
    pub fn pointer<T>(self, offset: u64) -> *mut T {
        (self.address() + offset) as *mut T
    }

    #[inline]
    pub fn class(self) -> Class {
        // SAFETY: every object starts with its hub's address.
        unsafe { Class::at(*self.pointer(0)) }
    }

    pub fn status(self) -> &'static AtomicU32 {
        // SAFETY: every object has the word.
        unsafe { AtomicU32::from_ptr(self.pointer(STATUS_OFFSET.into())) }
    }

    /// # Safety
    /// The object must be an array.
    #[inline]
    pub unsafe fn length(self) -> u32 {
        // SAFETY: every array has the word.
        unsafe { *self.pointer(LENGTH_OFFSET.into()) }
    }

    /// In bytes, with the padding.
    #[inline]
    pub fn size(self) -> u64 {
        // SAFETY: it is its own class.
        unsafe { self.size_as(self.class()) }
    }

    /// Without reading the header, which a collection may be replacing.
    ///
    /// # Safety
    /// The class must be the object's.
    #[inline]
    pub unsafe fn size_as(self, class: Class) -> u64 {
        let hub = class.hub();
        match hub.shape {
            // SAFETY: it is an array.
            Shape::Array => array_size(hub.element, unsafe { self.length() }),
            _ => hub.size.into(),
        }
    }

    /// # Safety
    /// The object must have a reference field or element at the offset.
    #[inline]
    pub unsafe fn slot(self, offset: u64) -> Slot {
        Slot(self.address() + offset)
    }

    /// # Safety
    /// The object must have this field, and it must hold a reference.
    pub unsafe fn field(self, field: KnownField) -> Slot {
        Slot(self.address() + image::field_offset(field))
    }

    /// # Safety
    /// The object must be an array of references that has this index.
    #[inline]
    pub unsafe fn element(self, index: u32) -> Slot {
        Slot(self.address() + const { elements_offset(Kind::Reference) as u64 } + 4 * u64::from(index))
    }
}

/// The address of a compressed reference inside an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot(u64);

impl Slot {
    /// # Safety
    /// A reference field or element must lie at the address.
    #[inline]
    pub unsafe fn at(address: u64) -> Slot {
        Slot(address)
    }

    #[inline]
    pub fn address(self) -> u64 {
        self.0
    }

    #[inline]
    fn cell(self) -> &'static AtomicU32 {
        // SAFETY: the type's invariant.
        unsafe { AtomicU32::from_ptr(self.0 as *mut u32) }
    }

    #[inline]
    pub fn load(self) -> Option<Object> {
        NonZeroU64::new(expand(self.cell().load(Relaxed))).map(Object)
    }

    /// Stores with the card mark that the collector needs.
    #[inline]
    pub fn store(self, value: Option<Object>) {
        self.store_unmarked(value);
        self.mark_card();
    }

    #[inline]
    pub fn store_unmarked(self, value: Option<Object>) {
        self.cell().store(compress(value.map_or(0, Object::address)), Release);
    }

    #[inline]
    pub fn mark_card(self) {
        // SAFETY: every address that an object can have has a card.
        unsafe { AtomicU8::from_ptr((CARD_TABLE + (self.0 >> CARD_SHIFT)) as *mut u8) }
            .store(CARD_DIRTY, Relaxed);
    }
}
