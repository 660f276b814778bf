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
    /// The bytes of the [`Position`](crate::code_map::Position)s.
    pub positions: Table,
    /// [`MethodRecord`](crate::code_map::MethodRecord)s.
    pub methods: Table,
    /// [`NullMessage`](crate::code_map::NullMessage)s.
    pub null_messages: Table,
    /// The `ImageAddress` of every hub, sorted by the bytes of its name.
    pub hubs: Table,
    /// The `ImageAddress` of every interned string, sorted by the bytes of its `value`, then by its `coder`.
    pub interned_strings: Table,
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
