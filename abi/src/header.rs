//! The table of contents at the start of the image.

use crate::known::{EntryPoint, KnownClass, KnownField};
use crate::memory::{CodeOffset, ImageAddress};
use crate::platform::{CpuLevel, Linkage};

/// Wherever the image holds *text*, that is a `u16` count of bytes, unaligned, and then UTF-8.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Header {
    /// Of the whole image, in bytes: a multiple of the page size.
    pub size: u32,
    /// Of the generated code, in bytes.
    pub code_size: u32,
    pub cpu_level: CpuLevel,
    pub linkage: Linkage,
    /// Bytes: the objects that have reference fields or elements, without gaps, starting on a card boundary.
    /// All other objects lie outside it.
    pub scanned_objects: Table,
    /// An `ImageAddress` for each card of `scanned_objects`: the object that covers the card's first byte.
    pub card_objects: Table,
    /// Bytes: all objects but the `Class` objects and the cells of static fields, without gaps.
    pub ordinary_objects: Table,
    /// The [`IndexEntry`](crate::code_map::IndexEntry) records of the code map.
    pub site_index: Table,
    /// The bytes of the code map.
    pub site_bytes: Table,
    /// The `u16`s of the stack maps that the code map refers to.
    pub stack_maps: Table,
    /// The bytes of the [`Position`](crate::code_map::Position)s.
    pub positions: Table,
    /// [`MethodRecord`](crate::code_map::MethodRecord)s.
    pub methods: Table,
    /// [`NullMessage`](crate::code_map::NullMessage)s.
    pub null_messages: Table,
    /// Every hub, by the bytes of its name.
    pub hubs: Index,
    /// Every interned string, by the bytes of its `value`.
    pub interned_strings: Index,
    pub entry_points: [CodeOffset; EntryPoint::ALL.len()],
    /// Each one's hub.
    pub known_classes: [ImageAddress; KnownClass::ALL.len()],
    /// Each one's offset in its object.
    pub known_fields: [u32; KnownField::ALL.len()],
}

#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Table {
    pub start: ImageAddress,
    /// In elements.
    pub length: u32,
}

/// Finds things by a hash, so that a search touches no page of what it is not looking for.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Index {
    /// Ascending `u32`s, from [`Index::hash`].
    pub hashes: Table,
    /// An `ImageAddress` for each.
    pub addresses: Table,
}

impl Index {
    /// FNV-1a.
    pub fn hash(key: &[u8]) -> u32 {
        key.iter().fold(0x811c_9dc5, |sum, &byte| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193))
    }
}
