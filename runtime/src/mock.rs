//! A small image for tests. Its addresses are fixed, so tests that use it take turns.

use crate::api::Mutator;
use crate::heap;
use crate::image::{self, Class};
use crate::object::Object;
use crate::threads::{self, Carrier};
use abi::Kind;
use abi::header::{Header, Table};
use abi::hub::{Hub, Shape, TypeTest};
use abi::known::{KnownClass, KnownField};
use abi::memory::{CARD_SHIFT, IMAGE_BASE, ImageAddress};
use abi::object::{array_size, elements_offset};
use std::sync::{Mutex, MutexGuard};

pub const MB: u64 = 1 << 20;
const IMAGE_SIZE: u64 = MB;

/// Every instance has an `int` that tells it from the others.
pub const ID_OFFSET: u64 = 8;
pub const STATIC_COUNT: u32 = 300;

/// The mock classes, in the preorder of their hierarchy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Object,
    Pair,
    /// A subclass of `Pair` that spans cards.
    Wide,
    String,
    Soft,
    Weak,
    Phantom,
    Bytes,
    Longs,
    Objects,
    Pairs,
}

impl Type {
    pub fn class(self) -> Class {
        // SAFETY: `Image::new` puts a hub there.
        unsafe { Class::at(self.address().0) }
    }

    fn address(self) -> ImageAddress {
        ImageAddress(IMAGE_BASE as u32 + 1024 + 128 * self as u32)
    }
}

pub struct Image {
    /// An `Object[]` among the scanned objects, as static fields are.
    pub statics: Object,
    next: u64,
    _turn: MutexGuard<'static, ()>,
}

impl Image {
    /// A new image, and an empty heap with this limit.
    pub fn new(heap_limit: u64) -> Image {
        static TURN: Mutex<()> = Mutex::new(());
        let turn = threads::lock_briefly(&TURN);
        heap::map_afresh(IMAGE_SIZE, heap_limit);
        let statics = IMAGE_BASE + 4096;
        let size = array_size(Kind::Reference, STATIC_COUNT);
        // SAFETY: the array is written below.
        let mut image = Image { statics: unsafe { Object::at(statics) }, next: statics, _turn: turn };
        let objects = image.table(&[Type::Objects.address().0, 0, STATIC_COUNT]);
        image.next = statics + size;
        let cards = image.table(&vec![objects.start; (size >> CARD_SHIFT) as usize + 1]);
        image.edit(|header| {
            header.scanned_objects = Table { length: size as u32, ..objects };
            header.card_objects = cards;
            header.known_classes[KnownClass::String as usize] = Type::String.address();
            header.known_classes[KnownClass::ByteArray as usize] = Type::Bytes.address();
            header.known_fields[KnownField::StringValue as usize] = 12;
            header.known_fields[KnownField::StringCoder as usize] = 8;
            header.known_fields[KnownField::Referent as usize] = 12;
            header.known_fields[KnownField::Discovered as usize] = 16;
        });
        image.define_classes();
        image
    }

    fn define_classes(&mut self) {
        let instances: [(Type, u16, Shape, u32, &[u32]); 7] = [
            (Type::Object, 11, Shape::Instance, 16, &[]),
            (Type::Pair, 2, Shape::Instance, 24, &[12, 16]),
            (Type::Wide, 1, Shape::Instance, 704, &[12, 16, 40, 400, 700]),
            (Type::String, 1, Shape::Instance, 16, &[12]),
            (Type::Soft, 1, Shape::SoftReference, 24, &[16]),
            (Type::Weak, 1, Shape::WeakReference, 24, &[16]),
            (Type::Phantom, 1, Shape::PhantomReference, 24, &[16]),
        ];
        for (class, subtypes, shape, size, references) in instances {
            let references = self.table(references);
            self.define(class, subtypes, |hub| Hub {
                size,
                shape,
                references: references.start,
                reference_count: references.length,
                ..hub
            });
        }
        for (class, subtypes, element, component) in [
            (Type::Bytes, 1, Kind::Byte, None),
            (Type::Longs, 1, Kind::Long, None),
            (Type::Objects, 2, Kind::Reference, Some(Type::Object)),
            (Type::Pairs, 1, Kind::Reference, Some(Type::Pair)),
        ] {
            let (size, component) =
                (elements_offset(element), component.map(Type::address).unwrap_or_default());
            self.define(class, subtypes, |hub| Hub { size, shape: Shape::Array, element, component, ..hub });
        }
    }

    fn define(&mut self, class: Type, subtypes: u16, describe: impl FnOnce(Hub) -> Hub) {
        let hub = class.address().0 as usize as *mut Hub;
        // SAFETY: the place is mapped, and zero, which is a valid hub.
        unsafe {
            *hub = describe(Hub { test: TypeTest { slot: 0, start: class as u16, count: subtypes }, ..*hub });
            *hub.cast::<u16>().sub(1) = class as u16;
        }
    }

    pub fn table<T: Copy>(&mut self, items: &[T]) -> Table {
        let start = self.next;
        self.next = (start + size_of_val(items) as u64).next_multiple_of(8);
        assert!(self.next <= IMAGE_BASE + IMAGE_SIZE);
        // SAFETY: the place is mapped, aligned and unused.
        unsafe { std::ptr::copy_nonoverlapping(items.as_ptr(), start as *mut T, items.len()) };
        Table { start: ImageAddress(start as u32), length: items.len() as u32 }
    }

    pub fn edit(&mut self, change: impl FnOnce(&mut Header)) {
        let mut header = *image::header();
        change(&mut header);
        // SAFETY: no thread is using the image yet.
        unsafe { *(IMAGE_BASE as *mut Header) = header };
    }
}

/// Runs `body` on a carrier that is known to the collector, but is not running yet.
pub fn with_carrier<R>(body: impl FnOnce(&'static Carrier) -> R) -> R {
    /// Leaves even if the body fails, so that one failure does not hang the other tests.
    struct Registration(&'static Carrier);
    impl Drop for Registration {
        fn drop(&mut self) {
            self.0.leave_heap();
            threads::unregister(self.0);
        }
    }
    let registration = Registration(Box::leak(Box::new(Carrier::new())));
    threads::register(registration.0, None);
    body(registration.0)
}

/// Runs `body` as a native method would run.
pub fn with_mutator<R>(body: impl FnOnce(&mut Mutator) -> R) -> R {
    with_carrier(|carrier| {
        carrier.enter_heap();
        body(&mut Mutator { carrier })
    })
}
