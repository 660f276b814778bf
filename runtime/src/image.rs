//! The image's tables, at their fixed address. Start-up maps the image before anything here runs.

use abi::fields::Fields;
use abi::header::{Header, Index, Table};
use abi::hub::{self, Hub};
use abi::known::{KnownClass, KnownField};
use abi::memory::{IMAGE_BASE, ImageAddress};

#[inline]
pub fn header() -> &'static Header {
    // SAFETY: the image starts with its header, and stays mapped.
    unsafe { &*(IMAGE_BASE as *const Header) }
}

/// # Safety
/// The table must come from the image, and hold `T`s.
#[inline]
pub unsafe fn table<T>(table: Table) -> &'static [T] {
    if table.length == 0 {
        return &[];
    }
    // SAFETY: the image writer aligns its tables, and nothing changes them.
    unsafe { std::slice::from_raw_parts(table.start.0 as usize as *const T, table.length as usize) }
}

/// The entries of one of the header's indexes whose keys may be this one.
pub fn candidates(index: Index, key: &[u8]) -> impl Iterator<Item = ImageAddress> + use<> {
    // SAFETY: these are the types of an index's tables.
    let (hashes, addresses) = unsafe { (table::<u32>(index.hashes), table::<ImageAddress>(index.addresses)) };
    let hash = Index::hash(key);
    let entries = hashes.iter().zip(addresses).skip(hashes.partition_point(|&other| other < hash));
    entries.map_while(move |(&other, &address)| (other == hash).then_some(address))
}

/// # Safety
/// The address must be zero, or that of text in the image.
pub unsafe fn text(address: ImageAddress) -> Option<&'static str> {
    let start = address.0 as usize as *const u8;
    // SAFETY: text is a count of bytes followed by that much UTF-8.
    (!start.is_null()).then(|| unsafe {
        let length = start.cast::<u16>().read_unaligned();
        std::str::from_utf8_unchecked(std::slice::from_raw_parts(start.add(2), length.into()))
    })
}

pub fn cpu_level() -> abi::platform::CpuLevel {
    header().cpu_level
}

pub fn is_in_image(address: u64) -> bool {
    address.wrapping_sub(IMAGE_BASE) < header().size.into()
}

pub fn hub_of(class: KnownClass) -> ImageAddress {
    header().known_classes[class as usize]
}

pub fn field_offset(field: KnownField) -> u64 {
    header().known_fields[field as usize].into()
}

/// The address of a hub.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct Class(u32);

impl Class {
    /// # Safety
    /// A hub must lie at the address.
    #[inline]
    pub unsafe fn at(address: u32) -> Class {
        Class(address)
    }

    pub fn known(class: KnownClass) -> Class {
        Class(hub_of(class).0)
    }

    pub fn all() -> &'static [Class] {
        // SAFETY: this table lists hubs.
        unsafe { table(header().hubs.addresses) }
    }

    pub fn find(name: &str) -> Option<Class> {
        candidates(header().hubs, name.as_bytes()).map(|hub| Class(hub.0)).find(|class| class.name() == name)
    }

    pub fn address(self) -> u32 {
        self.0
    }

    #[inline]
    pub fn hub(self) -> &'static Hub {
        // SAFETY: the type's invariant.
        unsafe { &*(self.0 as usize as *const Hub) }
    }

    pub fn name(self) -> &'static str {
        // SAFETY: the field points to text.
        unsafe { text(self.hub().name) }.unwrap_or_default()
    }

    pub fn source_file(self) -> Option<&'static str> {
        // SAFETY: the field is zero or points to text.
        unsafe { text(self.hub().source_file) }
    }

    pub fn component(self) -> Option<Class> {
        let address = self.hub().component.0;
        (address != 0).then_some(Class(address))
    }

    #[inline]
    pub fn reference_offsets(self) -> &'static [u32] {
        let hub = self.hub();
        // SAFETY: these two fields describe a table of offsets.
        unsafe { table(Table { start: hub.references, length: hub.reference_count }) }
    }

    pub fn fields(self) -> Fields<'static> {
        let start = self.hub().fields;
        // SAFETY: these are the image's bytes from there on.
        Fields::new(unsafe { table(Table { start, length: IMAGE_BASE as u32 + header().size - start.0 }) })
    }

    /// `None` for `Object`, and where there is none.
    pub fn superclass(self) -> Option<Class> {
        Some(Class(self.fields().superclass.0)).filter(|class| class.0 != 0)
    }

    pub fn is_subtype_of(self, other: Class) -> bool {
        let test = other.hub().test;
        let slot = (self.0 as usize).wrapping_add_signed(hub::slot_offset(test.slot) as isize);
        // SAFETY: every hub has every slot before it.
        test.accepts(unsafe { *(slot as *const u16) })
    }
}
