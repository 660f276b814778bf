//! The safe interface on which native methods are written.
//!
//! A native method holds objects through [`Handle`]s, which survive collections. Their contents are borrowed
//! from the [`Mutator`], and whatever may collect takes it mutably, so no slice outlives a collection.

mod arrays;
pub mod export;
mod failure;
mod handle;
mod mutator;
mod raw;
mod strings;

pub use crate::natives;
pub use abi::known::{KnownClass, KnownField};
pub use failure::{Exception, Failure, Result, describe_errno, errno};
pub use handle::{Any, Array, Bytes, Handle, Objects, Primitive, Text};
pub use mutator::Mutator;
pub use raw::Detached;
pub use strings::Characters;
