//! Classes, methods and fields as plain data: what the class path provides and the compiler asks about.

mod classes;
mod flags;
mod ids;
mod members;

pub use abi::Kind;
pub use classes::{Class, Classes, Origin, Shape};
pub use flags::{Flags, Hints};
pub use ids::{ClassId, FieldId, MethodId, ObjectId, StringId};
pub use members::{Field, Method, Signature, split_descriptor};

/// Iterates in insertion order. Use these wherever ids are keys and the order could show.
pub type OrderedMap<K, V> = indexmap::IndexMap<K, V, rustc_hash::FxBuildHasher>;
pub type OrderedSet<T> = indexmap::IndexSet<T, rustc_hash::FxBuildHasher>;
