//! Resolves what an instruction or a method handle names, applies the rules that depend on how it is used, and
//! emits the use.

use crate::bytecode::{FieldAccess, InvokeKind};
use crate::failure::Failure;
use crate::{Frontend, emit};
use classpath::{ClassPath, Entry, LinkError, LinkErrorKind, MemberRef, Pool};
use ir::{Builder, Constant, Op, Value};
use model::{ClassId, Classes, FieldId, Flags, Hints, MethodId};
use smallvec::SmallVec;

pub type Arguments = SmallVec<[Value; 8]>;

/// From this class file version on, only initializers may write final fields.
const STRICT_FINALS_VERSION: u16 = 53;

/// An instruction, from which references are resolved.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub frontend: &'a Frontend<'a>,
    pub classes: &'a ClassPath,
    pub method: MethodId,
    pub pool: &'a Pool,
    pub bci: u16,
}

pub struct Callee {
    /// The class in the reference.
    pub named: ClassId,
    pub resolved: MethodId,
    binding: Binding,
}

enum Binding {
    Static,
    Direct(MethodId),
    Virtual,
    CloneArray,
}

const BAD_ENTRY: &str = "Illegal type at constant pool entry";

impl<'a> Site<'a> {
    /// The class whose code this is.
    pub fn host(&self) -> ClassId {
        self.classes.method(self.method).class
    }

    pub fn class_name(&self, index: u16) -> Result<&'a str, Failure> {
        match self.pool.get(index)? {
            Entry::Class(name) => Ok(name),
            _ => Err(BAD_ENTRY.into()),
        }
    }

    pub fn class(&self, index: u16) -> Result<ClassId, Failure> {
        Ok(self.classes.resolve_class(self.method, self.class_name(index)?)?)
    }

    /// The class of a field descriptor, or of `V`.
    pub fn type_of(&self, descriptor: &str) -> Result<ClassId, Failure> {
        let name = match descriptor.strip_prefix('L') {
            Some(name) => name.strip_suffix(';').ok_or("Bad descriptor")?,
            None if descriptor.starts_with('[') => descriptor,
            None => return Ok(self.classes.find_type(descriptor).ok_or("Bad descriptor")?),
        };
        Ok(self.classes.resolve_class(self.method, name)?)
    }

    pub fn member(&self, index: u16) -> Result<MemberRef<'a>, Failure> {
        match self.pool.get(index)? {
            Entry::Member(member) => Ok(member),
            _ => Err(BAD_ENTRY.into()),
        }
    }

    /// Code that runs in a class has started the initialization of that class and of its superclasses.
    pub fn initialize(&self, builder: &mut Builder, class: ClassId) {
        let mut started =
            std::iter::successors(Some(self.host()), |&class| self.classes.class(class).superclass);
        if !started.any(|started| started == class) {
            builder.push(Op::Initialize(class), &[]);
        }
    }

    pub fn instantiate(&self, builder: &mut Builder, id: ClassId) -> Result<Value, LinkError> {
        let class = self.classes.class(id);
        if class.flags.intersects(Flags::ABSTRACT | Flags::INTERFACE) {
            return Err(LinkErrorKind::Instantiation.error(class.java_name()));
        }
        self.initialize(builder, id);
        Ok(builder.push(Op::New(id), &[]))
    }

    /// `version` is that of the class file with the instruction.
    pub fn field(&self, member: &MemberRef, access: FieldAccess, version: u16) -> Result<FieldId, LinkError> {
        let id = self.classes.resolve_field(self.method, member)?;
        let (field, user) = (self.classes.field(id), self.classes.method(self.method));
        let sort = if access.is_static { "static" } else { "non-static" };
        let name = || format!("{}.{}", member.class.replace('/', "."), field.name);
        if field.is_static() != access.is_static {
            return Err(
                LinkErrorKind::IncompatibleClassChange.error(format!("Expected {sort} field {}", name()))
            );
        }
        if !access.is_write || !field.flags.contains(Flags::FINAL) || user.hints.contains(Hints::SUPPORT) {
            return Ok(id);
        }
        let initializer = if access.is_static { "<clinit>" } else { "<init>" };
        let culprit = if field.class != user.class {
            let class = self.classes.class(user.class).java_name();
            format!("class ({class}) than the field's declaring class")
        } else if version >= STRICT_FINALS_VERSION
            && !self.classes.class(user.class).is_jdk()
            && &*user.name != initializer
        {
            format!("method ({}) than the initializer method {initializer} ", user.name)
        } else {
            return Ok(id);
        };
        let message = format!("Update to {sort} final field {} attempted from a different {culprit}", name());
        Err(LinkErrorKind::IllegalAccess.error(message))
    }

    /// `object` is not null, and is empty for a static field, whose class is initialized.
    pub fn read(&self, builder: &mut Builder, id: FieldId, object: &[Value]) -> Value {
        let field = self.classes.field(id);
        // The field itself is no guide: the class may have been initialized before the run's options were known.
        if &*field.name == "$assertionsDisabled" && field.is_static() && field.kind == model::Kind::Boolean {
            if let Some(is_enabled) = self.frontend.assertions.status(self.classes.class(field.class)) {
                return builder.constant(!is_enabled);
            }
            let class = builder.constant(Constant::Class(field.class));
            let test = emit::method(self.classes, "jkiln/vm/Assertions", "areOffIn", "(Ljava/lang/Class;)Z");
            return builder.call(test, &[class]);
        }
        if let Some(reader) = self.classes.field_reader(id)
            && !self.classes.method(self.method).hints.contains(Hints::SUPPORT)
        {
            return builder.call(reader, object);
        }
        let changes = field.hints.intersects(Hints::MUTABLE | Hints::RUN_TIME_STATE | Hints::RESET);
        let is_fixed = field.flags.contains(Flags::STATIC | Flags::FINAL) && !changes;
        let entry = if is_fixed { self.classes.constant_value(id) } else { None };
        match entry.and_then(|entry| self.literal(&entry)) {
            Some(constant) if constant.ty() == field.kind.into() => self.constant(builder, constant),
            _ => builder.load(id, object),
        }
    }

    /// A number or a string.
    pub fn literal(&self, entry: &Entry) -> Option<Constant> {
        Some(match *entry {
            Entry::Int(value) => Constant::Int(value),
            Entry::Long(value) => Constant::Long(value),
            Entry::Float(bits) => Constant::Float(bits),
            Entry::Double(bits) => Constant::Double(bits),
            Entry::String(ref text) => Constant::String(self.classes.intern(text)),
            _ => return None,
        })
    }

    /// With a stamp, if it is an object.
    pub fn constant(&self, builder: &mut Builder, constant: Constant) -> Value {
        let value = builder.constant(constant);
        let class = match constant {
            Constant::String(_) => "java/lang/String",
            Constant::Class(_) => "java/lang/Class",
            _ => return value,
        };
        builder.graph.nodes[value].stamp = ir::Stamp::exactly(emit::class(self.classes, class));
        value
    }

    pub fn callee(&self, kind: InvokeKind, member: &MemberRef) -> Result<Callee, Failure> {
        let classes = self.classes;
        let wrong_sort = if member.is_interface { InvokeKind::Virtual } else { InvokeKind::Interface };
        if kind == wrong_sort {
            return Err(BAD_ENTRY.into());
        }
        let resolved = classes.resolve_method(self.method, member)?;
        let method = classes.method(resolved);
        let is_declared = *classes.class(method.class).name == *member.class;
        let named =
            if is_declared { method.class } else { classes.resolve_class(self.method, member.class)? };
        if method.is_static() != (kind == InvokeKind::Static) {
            let expectation = match kind {
                InvokeKind::Static => "Expected static",
                InvokeKind::Virtual => "Expecting non-static",
                InvokeKind::Special | InvokeKind::Interface => "Expected instance not static",
            };
            let name = format!("{}.{}", classes.class(named).java_name(), method.name);
            let message =
                format!("{expectation} method '{}'", classpath::external_method(&name, &method.descriptor));
            return Err(LinkErrorKind::IncompatibleClassChange.error(message).into());
        }

        let class = classes.class(named);
        let binding = match kind {
            InvokeKind::Static => Binding::Static,
            InvokeKind::Special => Binding::Direct(classes.select_special(self.method, named, resolved)?),
            _ if class.component().is_some() && &*method.name == "clone" => Binding::CloneArray,
            _ if method.flags.contains(Flags::NATIVE)
                && matches!(classes.body(resolved), classpath::Body::Polymorphic) =>
            {
                Binding::Virtual
            }
            _ if method.flags.intersects(Flags::FINAL | Flags::PRIVATE) => Binding::Direct(resolved),
            _ if class.flags.contains(Flags::FINAL) => {
                classes.select(named, resolved).map_or(Binding::Virtual, Binding::Direct)
            }
            _ => Binding::Virtual,
        };
        Ok(Callee { named, resolved, binding })
    }

    /// Any receiver comes first, and is not null.
    pub fn call(&self, builder: &mut Builder, callee: &Callee, arguments: &[Value]) -> Value {
        match callee.binding {
            Binding::Static => {
                self.initialize(builder, self.classes.method(callee.resolved).class);
                builder.call(callee.resolved, arguments)
            }
            Binding::Direct(method) => builder.call(method, arguments),
            Binding::Virtual => builder.call_virtual(callee.resolved, arguments),
            Binding::CloneArray => {
                let copy = builder.push(Op::Clone, arguments);
                builder.graph.nodes[copy].stamp.class.get_or_insert(callee.named);
                copy
            }
        }
    }
}
