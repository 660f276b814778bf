//! The unit of the analysis: a method, in one of the forms in which it can be compiled.

mod policy;
mod prepare;

pub(crate) use policy::{Extent, linkages};
pub(crate) use prepare::{Marked, VariantPreparer};

use cranelift_entity::{EntityRef, entity_impl};
use model::{MethodId, OrderedMap};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    /// Compiled ahead of time. Every call links this variant, and `policy` says which others.
    Original,
    /// Kept as a graph, to be compiled while the program runs.
    RuntimeCompiled,
    /// Compiled ahead of time, to resume the frames of code that was compiled at run time.
    DeoptTarget,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    pub method: MethodId,
    pub key: Key,
}

impl Variant {
    pub fn original(method: MethodId) -> Variant {
        Variant { method, key: Key::Original }
    }
}

/// Numbers the reachable variants in the order in which they were reached.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct VariantId(u32);
entity_impl!(VariantId, "variant");

impl VariantId {
    pub fn find<T>(variant: Variant, reached: &OrderedMap<Variant, T>) -> Option<VariantId> {
        reached.get_index_of(&variant).map(VariantId::new)
    }

    pub fn entry<T>(self, reached: &OrderedMap<Variant, T>) -> (&Variant, &T) {
        reached.get_index(self.index()).expect("the id comes from this map")
    }
}
