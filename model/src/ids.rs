//! Dense ids. Threads race to create them, so they have no order: the output must never depend on their
//! numbers.

use cranelift_entity::entity_impl;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ClassId(u32);
entity_impl!(ClassId, "class");

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct MethodId(u32);
entity_impl!(MethodId, "method");

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct FieldId(u32);
entity_impl!(FieldId, "field");

/// The UTF-16 text of a string literal.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct StringId(u32);
entity_impl!(StringId, "string");

/// An object of the build-time heap.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ObjectId(u32);
entity_impl!(ObjectId, "object");
