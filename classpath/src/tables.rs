//! The append-only tables behind the ids, and what the class path knows beyond `model`.

use std::hash::BuildHasher;
use std::sync::{Arc, OnceLock};

use cranelift_entity::EntityRef;
use dashmap::DashMap;
use model::{Class, ClassId, Field, FieldId, Flags, Method, MethodId, StringId};
use rustc_hash::FxBuildHasher;

use crate::LinkError;
use crate::file::{Attributes, ClassFile};

pub(crate) type SharedMap<K, V> = DashMap<K, V, FxBuildHasher>;

pub(crate) struct ClassData {
    pub class: Class,
    pub file: Option<Arc<ClassFile>>,
    /// From `Object` down to the class itself, so that a superclass is found by its depth.
    pub lineage: Box<[ClassId]>,
    /// Direct and inherited, each once, in a reproducible order.
    pub all_interfaces: Box<[ClassId]>,
    /// Sorted by their keys, so that a search compares no text until it has a match.
    pub sorted_methods: Box<[(MethodKey, MethodId)]>,
    /// Sorted by name and descriptor.
    pub sorted_fields: Box<[FieldId]>,
    /// The class whose access rights a generated class has.
    pub host: Option<ClassId>,
    pub nest_host: OnceLock<ClassId>,
    pub array: OnceLock<ClassId>,
    /// Among those of the class path.
    pub entry: OnceLock<Option<usize>>,
}

/// A hash of a method's name and descriptor.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct MethodKey(u32);

impl MethodKey {
    pub fn of(name: &str, descriptor: &str) -> MethodKey {
        MethodKey(FxBuildHasher.hash_one((name, descriptor)) as u32)
    }
}

/// A member's attributes, in its class's file or in a patch's.
#[derive(Clone)]
pub(crate) struct Declaration {
    pub file: Arc<ClassFile>,
    pub attributes: Attributes,
}

#[derive(Clone)]
pub(crate) struct MethodData {
    pub method: Method,
    /// Its flags before any patch replaced its code.
    pub declared_flags: Flags,
    pub declaration: Option<Declaration>,
    pub implementation: Implementation,
}

#[derive(Clone)]
pub(crate) enum Implementation {
    /// Native, abstract or bytecode, as the method's flags say.
    Declared(Declaration),
    Generated,
    Polymorphic,
    Fails(Box<LinkError>),
}

pub(crate) struct FieldData {
    pub field: Field,
    pub declaration: Option<Declaration>,
    /// The position among its class's methods of the one that `@Reads` it.
    pub reader: Option<usize>,
}

#[derive(Default)]
pub(crate) struct Strings {
    texts: boxcar::Vec<Arc<[u16]>>,
    ids: SharedMap<Arc<[u16]>, StringId>,
}

impl Strings {
    pub fn intern(&self, text: &[u16]) -> StringId {
        if let Some(id) = self.ids.get(text) {
            return *id;
        }
        let text = Arc::<[u16]>::from(text);
        *self.ids.entry(text.clone()).or_insert_with(|| StringId::new(self.texts.push(text)))
    }

    pub fn text(&self, string: StringId) -> &[u16] {
        &self.texts[string.index()]
    }
}
