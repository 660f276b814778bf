//! What the executable knows about a class.

use crate::Kind;
use crate::memory::ImageAddress;

/// One for each class, interface, array class and primitive type in the image, aligned to 8 bytes.
///
/// The `u16` type-test slots lie before it ([`slot_offset`]), and the dispatch table after it
/// ([`dispatch_offset`]).
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Hub {
    /// The aligned size of an instance, or the offset of an array's first element.
    pub size: u32,
    pub shape: Shape,
    /// For arrays.
    pub element: Kind,
    /// Recognizes this class and its subtypes.
    pub test: TypeTest,
    /// The `java.lang.Class` object.
    pub mirror: ImageAddress,
    /// The hub of an array's component type.
    pub component: ImageAddress,
    /// The offsets (`u32`) of an instance's reference fields, ascending, without a `Reference`'s referent.
    pub references: ImageAddress,
    pub reference_count: u32,
    /// The [text](crate::header::Header) that `Class.getName` returns.
    pub name: ImageAddress,
    /// The source file's name as text, if the class has code and names one.
    pub source_file: ImageAddress,
    /// Its superclass and its own [`Fields`](crate::fields::Fields), as far as the program reads them.
    pub fields: ImageAddress,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Shape {
    /// Also interfaces and primitive types, which have no instances.
    Instance,
    Array,
    SoftReference,
    WeakReference,
    PhantomReference,
    /// Is enqueued, and keeps its referent, once only finalization can reach that.
    FinalReference,
}

/// A class passes if the value in its slot number `slot` lies in `start..start + count`.
///
/// Slot 0 numbers the tree of superclasses in preorder. Interfaces, and arrays of them, share the other
/// slots wherever they have no subtype in common.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct TypeTest {
    pub slot: u16,
    pub start: u16,
    pub count: u16,
}

impl TypeTest {
    pub const fn accepts(self, slot_value: u16) -> bool {
        slot_value.wrapping_sub(self.start) < self.count
    }
}

/// Where a type-test slot lies, from the hub's address.
pub const fn slot_offset(slot: u16) -> i32 {
    -2 * (slot as i32 + 1)
}

/// Where a dispatch table's entry, a [`CodeOffset`](crate::memory::CodeOffset), lies from the hub's address.
pub const fn dispatch_offset(index: u32) -> u32 {
    size_of::<Hub>() as u32 + 4 * index
}
