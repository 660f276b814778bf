//! The layout of instances and arrays.

use crate::Kind;
use crate::memory::OBJECT_ALIGNMENT;

/// The 32-bit address of the object's [`Hub`](crate::hub::Hub), not shifted.
pub const HUB_OFFSET: u32 = 0;
/// The 32-bit [`status`] word, which is zero in a new object.
pub const STATUS_OFFSET: u32 = 4;
pub const HEADER_SIZE: u32 = 8;
pub const LENGTH_OFFSET: u32 = 8;

pub const fn elements_offset(kind: Kind) -> u32 {
    if kind.size() == 8 { 16 } else { 12 }
}

pub const fn aligned(size: u64) -> u64 {
    size.next_multiple_of(OBJECT_ALIGNMENT)
}

pub const fn array_size(kind: Kind, length: u32) -> u64 {
    aligned(elements_offset(kind) as u64 + ((length as u64) << kind.shift()))
}

/// The bits of the status word.
///
/// A lock's owner records it in a stack of its own, and waiting threads queue in a table keyed by the
/// identity hash. So no lock is ever inflated, and locks and hashes never compete for these bits.
pub mod status {
    pub const LOCKED: u32 = 1;
    /// A thread may be queued for this lock.
    pub const CONTENDED: u32 = 2;
    /// How many collections the object has survived.
    pub const AGE_SHIFT: u32 = 2;
    pub const AGE_MASK: u32 = 0b111 << AGE_SHIFT;
    /// The identity hash fills the remaining bits; zero means that it has none yet.
    pub const HASH_SHIFT: u32 = 5;
}
