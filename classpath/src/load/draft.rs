//! A class that has no id yet, and its registration.

use std::sync::{Arc, MutexGuard, OnceLock};

use abi::object::HEADER_SIZE;
use cranelift_entity::EntityRef;
use cranelift_entity::packed_option::ReservedValue;
use model::{
    Class, ClassId, Classes, Field, FieldId, Flags, Hints, Kind, Method, MethodId, OrderedSet, Origin, Shape,
    Signature,
};

use super::{Found, NewMember, hints, layout};
use crate::error::malformed;
use crate::file::{ClassFile, Member};
use crate::tables::{ClassData, Declaration, FieldData, Implementation, MethodData, MethodKey};
use crate::{ClassPath, LinkError};

pub(super) struct Draft {
    /// Its members and `fields_end` are filled in by registration.
    pub class: Class,
    pub file: Option<Arc<ClassFile>>,
    pub host: Option<ClassId>,
    pub fields: Vec<FieldData>,
    pub methods: Vec<MethodData>,
}

impl Draft {
    pub fn new(name: &str, shape: Shape, flags: Flags, origin: Origin) -> Draft {
        let class = Class {
            name: name.into(),
            shape,
            flags,
            hints: Hints::empty(),
            origin,
            superclass: None,
            interfaces: Box::default(),
            fields: Box::default(),
            methods: Box::default(),
            fields_end: 0,
            source_file: None,
        };
        Draft { class, file: None, host: None, fields: Vec::new(), methods: Vec::new() }
    }

    /// Without its supertypes.
    pub fn of_file(found: &Found) -> Result<Draft, LinkError> {
        let file = &found.file;
        let meaningful = Flags::PUBLIC | Flags::FINAL | Flags::SUPER | Flags::INTERFACE | Flags::ABSTRACT;
        let mut flags = file.flags & (meaningful | Flags::SYNTHETIC | Flags::ANNOTATION | Flags::ENUM);
        if flags.contains(Flags::INTERFACE) {
            // Old compilers left it out.
            flags |= Flags::ABSTRACT;
        }
        let mut draft = Draft::new(file.name()?, Shape::Instance, flags, found.origin.clone());
        draft.class.source_file = file.source_file().map(Box::from);
        draft.file = Some(file.clone());

        let is_trusted = draft.class.is_jdk();
        let hints_of = |attributes| if is_trusted { hints::of(file, attributes) } else { Hints::empty() };
        let mut shared = hints_of(file.attributes) & hints::FROM_CLASS_TO_METHODS;
        shared.set(Hints::SUPPORT, found.is_support);
        draft.class.hints = shared & Hints::BENIGN;
        for field in &file.fields {
            draft.fields.push(FieldData::declared(file, field, hints_of(field.attributes))?);
        }
        for method in &file.methods {
            draft.methods.push(MethodData::declared(file, method, shared | hints_of(method.attributes))?);
        }
        Ok(draft)
    }
}

fn describe(
    file: &Arc<ClassFile>,
    member: &Member,
    hints: Hints,
) -> Result<(NewMember, Declaration), LinkError> {
    let (name, descriptor) = (file.pool.utf8(member.name)?.into(), file.pool.utf8(member.descriptor)?.into());
    let declaration = Declaration { file: file.clone(), attributes: member.attributes };
    Ok((NewMember { name, descriptor, flags: member.flags, hints }, declaration))
}

impl FieldData {
    pub(super) fn declared(
        file: &Arc<ClassFile>,
        field: &Member,
        hints: Hints,
    ) -> Result<FieldData, LinkError> {
        let (member, declaration) = describe(file, field, hints)?;
        FieldData::new(member, Some(declaration))
    }

    pub(super) fn new(member: NewMember, declaration: Option<Declaration>) -> Result<FieldData, LinkError> {
        let NewMember { name, descriptor, flags, hints } = member;
        let kind =
            descriptor.bytes().next().and_then(Kind::from_letter).ok_or_else(|| illegal(&descriptor))?;
        let class = ClassId::reserved_value();
        let field =
            Field { class, name: name.into(), descriptor: descriptor.into(), kind, flags, hints, offset: 0 };
        Ok(FieldData { field, declaration, reader: None })
    }
}

impl MethodData {
    pub(super) fn declared(
        file: &Arc<ClassFile>,
        method: &Member,
        hints: Hints,
    ) -> Result<MethodData, LinkError> {
        let (mut member, declaration) = describe(file, method, hints)?;
        if member.name == "<clinit>" {
            // Its other flags mean nothing, and old class files may lack this one.
            member.flags = Flags::STATIC;
        }
        let method = MethodData::new(member, Implementation::Declared(declaration.clone()))?;
        Ok(MethodData { declaration: Some(declaration), ..method })
    }

    pub(super) fn new(member: NewMember, implementation: Implementation) -> Result<MethodData, LinkError> {
        let NewMember { name, descriptor, flags, hints } = member;
        let signature = Signature::parse(&descriptor, !flags.contains(Flags::STATIC))
            .ok_or_else(|| illegal(&descriptor))?;
        let class = ClassId::reserved_value();
        let method =
            Method { class, name: name.into(), descriptor: descriptor.into(), signature, flags, hints };
        Ok(MethodData { method, declared_flags: flags, declaration: None, implementation })
    }
}

fn illegal(descriptor: &str) -> LinkError {
    malformed(format!("Illegal signature \"{descriptor}\""))
}

impl ClassPath {
    pub(super) fn register(&self, draft: Draft, _registration: &MutexGuard<()>) -> ClassId {
        let Draft { mut class, file, host, mut fields, methods } = draft;
        let id = ClassId::new(self.classes.count());
        let superclass = class.superclass.map(|superclass| self.data(superclass));

        let start = superclass.map_or(HEADER_SIZE, |superclass| superclass.class.fields_end);
        class.fields_end = layout::place(fields.iter_mut().map(|data| &mut data.field), start);
        let add_field = |mut data: FieldData| {
            data.field.class = id;
            FieldId::new(self.fields.push(data))
        };
        class.fields = fields.into_iter().map(add_field).collect();
        class.methods = methods.into_iter().map(|method| self.add_method(id, method)).collect();

        let mut sorted_fields = class.fields.clone();
        sorted_fields.sort_by_cached_key(|&field| (&self.field(field).name, &self.field(field).descriptor));
        let key = |id| MethodKey::of(&self.method(id).name, &self.method(id).descriptor);
        let mut sorted_methods: Box<[_]> = class.methods.iter().map(|&id| (key(id), id)).collect();
        sorted_methods.sort_by_key(|&(key, _)| key);

        let lineage =
            superclass.iter().flat_map(|superclass| &superclass.lineage).copied().chain([id]).collect();
        let mut all_interfaces: OrderedSet<_> = class.interfaces.iter().copied().collect();
        for &supertype in class.interfaces.iter().chain(&class.superclass) {
            all_interfaces.extend(&self.data(supertype).all_interfaces);
        }
        self.classes.push(ClassData {
            class,
            file,
            lineage,
            all_interfaces: all_interfaces.into_iter().collect(),
            sorted_methods,
            sorted_fields,
            host,
            nest_host: OnceLock::new(),
            array: OnceLock::new(),
            entry: OnceLock::new(),
        });
        id
    }

    pub(super) fn add_method(&self, class: ClassId, mut data: MethodData) -> MethodId {
        data.method.class = class;
        MethodId::new(self.methods.push(data))
    }
}
