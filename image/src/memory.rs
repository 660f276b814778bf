//! The bytes of the image, addressed as they will be at run time.

use crate::Error;
use abi::header::{Header, Table};
use abi::memory::{CodeOffset, IMAGE_BASE, IMAGE_LIMIT, ImageAddress};
use abi::platform::{CpuLevel, Linkage};
use rustc_hash::FxHashMap;

pub struct Memory {
    bytes: Vec<u8>,
    /// Read-only data that is stored once, by its alignment and contents.
    shared: FxHashMap<(usize, Vec<u8>), ImageAddress>,
}

/// The image from some address on.
pub struct Record<'a>(&'a mut [u8]);

/// A value with a fixed little-endian encoding.
pub trait Encode {
    fn encode(&self, to: &mut Record);
}

/// Implements [`Encode`] for a `repr(C)` struct, field by field, so that its padding stays zero.
macro_rules! encode_fields {
    ($type:ty { $($field:ident),* }) => {
        impl $crate::memory::Encode for $type {
            fn encode(&self, to: &mut $crate::memory::Record) {
                let Self { $($field),* } = *self;
                $(to.put(std::mem::offset_of!($type, $field), $field);)*
            }
        }
    };
}
pub(crate) use encode_fields;

impl Memory {
    pub const HEADER: ImageAddress = ImageAddress(IMAGE_BASE as u32);

    pub fn new() -> Memory {
        Memory { bytes: vec![0; size_of::<Header>()], shared: FxHashMap::default() }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Addresses mean nothing unless this succeeds after they were reserved.
    pub fn check_size(&self) -> Result<(), Error> {
        let fits = IMAGE_BASE + self.bytes.len() as u64 <= IMAGE_LIMIT;
        if fits { Ok(()) } else { Err(Error::TooLarge("data")) }
    }

    /// Appends zeros.
    pub fn reserve(&mut self, size: usize, alignment: usize) -> ImageAddress {
        let start = self.bytes.len().next_multiple_of(alignment);
        self.bytes.resize(start + size, 0);
        ImageAddress((IMAGE_BASE + start as u64) as u32)
    }

    pub fn at(&mut self, address: ImageAddress) -> Record<'_> {
        Record(&mut self.bytes[(address.0 - Memory::HEADER.0) as usize..])
    }

    pub fn table<T: Encode>(&mut self, elements: &[T]) -> Table {
        let start = self.reserve(size_of_val(elements), align_of::<T>());
        self.at(start).put(0, elements);
        Table { start, length: elements.len() as u32 }
    }

    /// Read-only data, which equal data shares.
    pub fn shared<T: Encode>(&mut self, elements: &[T]) -> ImageAddress {
        let mut bytes = vec![0; size_of_val(elements)];
        Record(&mut bytes).put(0, elements);
        let key = (align_of::<T>(), bytes);
        if let Some(&address) = self.shared.get(&key) {
            return address;
        }
        let address = self.table(elements).start;
        self.shared.insert(key, address);
        address
    }

    /// As [`Header`] defines it. Anything longer than a class file allows is cut.
    pub fn text(&mut self, text: &str) -> ImageAddress {
        let text = &text[..text.floor_char_boundary(u16::MAX.into())];
        self.shared(&[&(text.len() as u16).to_le_bytes(), text.as_bytes()].concat())
    }
}

impl Record<'_> {
    pub fn put(&mut self, offset: usize, value: impl Encode) {
        value.encode(&mut Record(&mut self.0[offset..]));
    }

    pub fn put_bytes(&mut self, offset: usize, bytes: &[u8]) {
        self.0[offset..][..bytes.len()].copy_from_slice(bytes);
    }
}

macro_rules! encode_as {
    ($($type:ty: |$value:ident| $integer:expr;)*) => {$(
        impl Encode for $type {
            fn encode(&self, to: &mut Record) {
                let $value = *self;
                to.0[..size_of::<$type>()].copy_from_slice(&$integer.to_le_bytes());
            }
        }
    )*};
}

encode_as! {
    CpuLevel: |level| level as u32;
    Linkage: |linkage| linkage as u32;
    u8: |value| value;
    u16: |value| value;
    u32: |value| value;
    ImageAddress: |address| address.0;
    CodeOffset: |offset| offset.0;
    abi::Kind: |kind| kind as u8;
    abi::hub::Shape: |shape| shape as u8;
}

encode_fields!(Table { start, length });

impl<T: Encode> Encode for &T {
    fn encode(&self, to: &mut Record) {
        T::encode(self, to);
    }
}

impl<T: Encode> Encode for &[T] {
    fn encode(&self, to: &mut Record) {
        self.iter().enumerate().for_each(|(index, element)| to.put(index * size_of::<T>(), element));
    }
}

impl<T: Encode, const N: usize> Encode for [T; N] {
    fn encode(&self, to: &mut Record) {
        to.put(0, self.as_slice());
    }
}
