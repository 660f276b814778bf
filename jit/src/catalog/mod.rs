//! What an executable knows about its own classes and code, for compiling more. It answers the traits that the class
//! path and the image's layout answer in the builder.

mod format;
mod layout;
mod write;

pub use format::{Folding, Known};
pub use write::Contents;

use crate::evaluate::Source;
use abi::Kind;
use abi::memory::{CodeOffset, ImageAddress};
use cranelift_entity::EntityRef;
use deopt::Role;
use format::{Stored, StoredClass, StoredField, StoredMethod};
use ir::{Encoded, Graph, Helper, Program};
use model::{
    Class, ClassId, Classes, Field, FieldId, Flags, Hints, Method, MethodId, Origin, Shape, Signature,
    StringId,
};
use rustc_hash::FxHashMap;
use std::sync::{Arc, OnceLock};

/// The native methods that only compiled code calls.
pub mod symbols {
    /// `(validity, exit, spilled words, constants) -> Object[]`: follows a recipe, and returns the record.
    pub const UNPACK: &str = "jkiln_native_jkiln_jit_Machine_unpack";
    /// `(validity, guard) -> int`: a leaf that stands in for reading the validity.
    pub const STRESS: &str = "jkiln_leaf_jkiln_jit_Machine_stress";
}

pub struct Catalog<'a> {
    stored: Stored<'a>,
    classes: Vec<Class>,
    methods: Vec<Method>,
    fields: Vec<Field>,
    /// Decoded on first use.
    sources: Vec<OnceLock<Source>>,
    by_name: FxHashMap<&'a str, ClassId>,
    by_hub: FxHashMap<ImageAddress, ClassId>,
    positions: FxHashMap<(MethodId, u16), CodeOffset>,
    pub(crate) known: Known<MethodId, FieldId>,
}

impl<'a> Catalog<'a> {
    /// Reads what [`Contents::write`] gave.
    pub fn open(bytes: &'a [u8]) -> Catalog<'a> {
        let stored: Stored = postcard::from_bytes(bytes).expect("the builder wrote it");
        let mut classes: Vec<_> =
            stored.classes.iter().map(|class| class_of(class, &stored.classes)).collect();
        let mut declared = vec![Vec::new(); classes.len()];
        (0..)
            .zip(&stored.fields)
            .for_each(|(id, it)| declared[it.class as usize].push(FieldId::from_u32(id)));
        classes.iter_mut().zip(declared).for_each(|(class, fields)| class.fields = fields.into());
        let numbered = || stored.classes.iter().zip((0..).map(ClassId::from_u32));
        let position = |&(method, bci, offset)| ((MethodId::from_u32(method), bci), CodeOffset(offset));
        Catalog {
            classes,
            methods: stored.methods.iter().map(method_of).collect(),
            fields: stored.fields.iter().map(field_of).collect(),
            sources: stored.methods.iter().map(|_| OnceLock::new()).collect(),
            by_name: numbered().map(|(class, id)| (class.name, id)).collect(),
            by_hub: numbered().map(|(class, id)| (ImageAddress(class.hub), id)).collect(),
            positions: stored.positions.iter().map(position).collect(),
            known: stored.known.map(MethodId::from_u32, FieldId::from_u32),
            stored,
        }
    }

    /// Where compiled code goes for this call.
    pub fn destination(&self, target: &codegen::Target) -> CodeOffset {
        let offset = match target {
            codegen::Target::Method(method) => self.stored.methods[method.index()].code,
            codegen::Target::Runtime(name) => {
                self.stored.symbols.iter().find(|it| it.0 == name).map(|it| it.1)
            }
        };
        CodeOffset(offset.unwrap_or_else(|| panic!("the catalog lacks {target:?}")))
    }

    /// A call site of the executable that stack traces show as this frame alone.
    pub fn position(&self, frame: &codegen::Frame) -> Option<CodeOffset> {
        self.positions.get(&(frame.method, frame.bci)).copied()
    }

    pub(crate) fn source(&self, method: MethodId) -> Option<&Source> {
        let StoredMethod { graph, explosion, .. } = self.stored.methods[method.index()];
        graph.map(|it| {
            self.sources[method.index()].get_or_init(|| Source::new(Encoded::decode_bytes(it), explosion))
        })
    }

    pub(crate) fn role(&self, method: MethodId) -> Role {
        self.stored.methods[method.index()].role
    }

    pub(crate) fn target_number(&self, method: MethodId) -> i32 {
        self.stored.methods[method.index()].target.expect("the build has checked every frame state")
    }

    pub(crate) fn folding(&self, field: FieldId) -> Folding {
        self.stored.fields[field.index()].folding
    }

    pub(crate) fn class_at(&self, hub: ImageAddress) -> ClassId {
        self.by_hub[&hub]
    }
}

impl<M, F> Known<M, F> {
    fn map<N, G>(self, mut method: impl FnMut(M) -> N, field: impl FnOnce(F) -> G) -> Known<N, G> {
        let [execute, compiled, resume, invalidate] =
            [self.execute, self.compiled, self.resume, self.invalidate].map(&mut method);
        Known { execute, compiled, resume, invalidate, is_valid: field(self.is_valid) }
    }
}

fn class_of(class: &StoredClass, all: &[StoredClass]) -> Class {
    let primitive = |class: &StoredClass| Kind::PRIMITIVES.into_iter().find(|kind| kind.name() == class.name);
    let shape = match class.component {
        Some(index) => Shape::Array {
            component: ClassId::from_u32(index),
            element: primitive(&all[index as usize]).unwrap_or(Kind::Reference),
        },
        None if class.superclass.is_none() && class.name != "java/lang/Object" => {
            Shape::Primitive(primitive(class))
        }
        None => Shape::Instance,
    };
    Class {
        name: class.name.into(),
        shape,
        flags: Flags::from_bits_retain(class.flags),
        hints: Hints::empty(),
        // The optimizer trusts the JDK's final fields, and at run time all are trusted.
        origin: Origin::Jdk { module: "".into() },
        superclass: class.superclass.map(ClassId::from_u32),
        interfaces: class.interfaces.iter().copied().map(ClassId::from_u32).collect(),
        fields: Box::default(),
        methods: Box::default(),
        fields_end: class.size,
        source_file: None,
    }
}

fn method_of(method: &StoredMethod) -> Method {
    let flags = Flags::from_bits_retain(method.flags);
    Method {
        class: ClassId::from_u32(method.class),
        name: method.name.into(),
        descriptor: method.descriptor.into(),
        signature: Signature::parse(method.descriptor, !flags.contains(Flags::STATIC))
            .expect("it was checked"),
        flags,
        hints: Hints::empty(),
    }
}

fn field_of(field: &StoredField) -> Field {
    Field {
        class: ClassId::from_u32(field.class),
        name: field.name.into(),
        descriptor: field.descriptor.into(),
        kind: Kind::from_letter(field.descriptor.as_bytes()[0]).expect("it was checked"),
        flags: Flags::from_bits_retain(field.flags),
        hints: if field.folding == Folding::Never { Hints::MUTABLE } else { Hints::empty() },
        offset: field.offset,
    }
}

impl Classes for Catalog<'_> {
    fn class(&self, class: ClassId) -> &Class {
        &self.classes[class.index()]
    }

    fn method(&self, method: MethodId) -> &Method {
        &self.methods[method.index()]
    }

    fn field(&self, field: FieldId) -> &Field {
        &self.fields[field.index()]
    }

    fn find_class(&self, name: &str) -> Option<ClassId> {
        self.by_name.get(name).copied()
    }

    fn find_type(&self, descriptor: &str) -> Option<ClassId> {
        self.find_class(
            descriptor.strip_prefix('L').and_then(|it| it.strip_suffix(';')).unwrap_or(descriptor),
        )
    }

    fn array_of(&self, _: ClassId) -> ClassId {
        unreachable!("no pass makes new classes")
    }

    fn is_subtype(&self, class: ClassId, supertype: ClassId) -> bool {
        let (own, other) = (self.class(class), self.class(supertype));
        class == supertype
            || match own.component().zip(other.component()) {
                Some((component, wanted)) => self.is_subtype(component, wanted),
                None => {
                    let interfaces = if other.is_interface() { &own.interfaces[..] } else { &[] };
                    own.superclass.iter().chain(interfaces).any(|&parent| self.is_subtype(parent, supertype))
                }
            }
    }

    fn intern(&self, _: &[u16]) -> StringId {
        unreachable!("strings are objects of the image here")
    }

    fn text(&self, _: StringId) -> &[u16] {
        unreachable!("strings are objects of the image here")
    }
}

impl Program for Catalog<'_> {
    fn classes(&self) -> &dyn Classes {
        self
    }

    fn graph(&self, _: MethodId) -> Arc<Graph> {
        unreachable!("only the partial evaluator inlines")
    }

    fn dispatch(&self, receiver: ClassId, method: MethodId) -> Option<MethodId> {
        let selected = &self.stored.methods[method.index()].selected;
        let index = selected.binary_search_by_key(&receiver.as_u32(), |it| it.0).ok()?;
        Some(MethodId::from_u32(selected[index].1))
    }

    fn helper(&self, helper: Helper) -> MethodId {
        let name = format!("{helper:?}");
        let found = self.stored.helpers.iter().find(|it| it.0 == name);
        MethodId::from_u32(found.unwrap_or_else(|| panic!("the catalog lacks the helper {name}")).1)
    }
}
