//! Jars, folders, the jimage, class files and JVMS resolution.
//!
//! `source` finds bytes, `file` parses them, `load` turns them into classes and merges the patches in, and
//! `link` resolves references and selects methods. All of it is lazy, and safe to use from any thread.

mod class_path;
mod error;
mod file;
mod jdk;
pub mod limits;
mod link;
mod load;
mod source;
mod subtypes;
mod tables;

pub use class_path::{Body, ClassPath, Owner};
pub use error::{Error, LinkError, LinkErrorKind};
pub use file::{Bootstrap, Code, Entry, Handler, LocalVariable, MemberRef, Pool};
pub use jdk::Jdk;
pub use link::{external_method, external_type};
pub use load::{Condition, NewClass, NewMember};
pub use source::{Manifest, Resource, Text, texts_in};
pub use subtypes::Subtypes;

/// The Java release whose class library and class files are supported.
pub const RELEASE: u16 = 25;
