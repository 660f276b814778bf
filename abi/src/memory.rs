//! The fixed addresses of an executable, and the encoding of references.
//!
//! A reference is an address in registers and stack slots, and that address shifted right in the heap.

pub const REFERENCE_SHIFT: u32 = 3;
pub const OBJECT_ALIGNMENT: u64 = 1 << REFERENCE_SHIFT;
/// No object reaches this address.
pub const ADDRESS_LIMIT: u64 = 1 << (32 + REFERENCE_SHIFT);

/// Nothing is mapped below this address. An access there stands for a failed null check, if the code map has a site
/// for it: see [`FAULT_DISTANCE`](crate::code_map::FAULT_DISTANCE).
pub const NULL_PAGE_SIZE: u64 = 4096;

/// After storing a reference at `slot`, code writes [`CARD_DIRTY`] to `CARD_TABLE + (slot >> CARD_SHIFT)`.
pub const CARD_TABLE: u64 = 0x0100_0000;
pub const CARD_SHIFT: u32 = 9;
pub const CARD_DIRTY: u8 = 1;

/// Where start-up moves the image, which begins with its [`Header`](crate::header::Header).
pub const IMAGE_BASE: u64 = 0x0800_0000;
/// The image ends below this address, so that every address in it is a 32-bit immediate.
pub const IMAGE_LIMIT: u64 = 0x8000_0000;
/// For the runtime: a multiple of the system's page size. The image starts and ends on such a boundary.
pub const PAGE_SIZE: u64 = crate::platform::Cpu::HOST.largest_page();

#[inline]
pub const fn compress(address: u64) -> u32 {
    (address >> REFERENCE_SHIFT) as u32
}

#[inline]
pub const fn expand(reference: u32) -> u64 {
    (reference as u64) << REFERENCE_SHIFT
}

/// An address inside the image; zero stands for none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct ImageAddress(pub u32);

/// A distance from the symbol [`CODE`](crate::symbols::CODE).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct CodeOffset(pub u32);
