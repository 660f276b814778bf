//! Format checking (JVMS 4.8). The JDK's own classes are spared it, as they are on HotSpot.

use model::Flags;
use rustc_hash::FxHashSet;

use super::text::{is_class_name, is_field_descriptor, is_method_descriptor, is_simple_name};
use super::{ClassFile, Entry, Member};
use crate::LinkError;
use crate::error::malformed;

impl ClassFile {
    pub fn check_format(&self) -> Result<(), LinkError> {
        for index in self.pool.indices() {
            self.check_entry(&self.pool.get(index)?)?;
        }
        for bootstrap in &self.pool.bootstraps {
            let is_handle = matches!(self.pool.get(bootstrap.handle)?, Entry::MethodHandle { .. });
            require(is_handle, || format!("Invalid bootstrap method at index {}", bootstrap.handle))?;
            bootstrap.arguments.iter().try_for_each(|&argument| self.pool.get(argument).map(drop))?;
        }
        self.check_supertypes()?;
        let mut seen = FxHashSet::default();
        for member in self.fields.iter().chain(&self.methods) {
            let (name, descriptor) = (self.pool.utf8(member.name)?, self.pool.utf8(member.descriptor)?);
            require(is_simple_name(name), || format!("Illegal member name \"{name}\""))?;
            require(seen.insert((name, descriptor)), || {
                format!("Duplicate member name \"{name}\" with signature \"{descriptor}\"")
            })?;
        }
        self.fields.iter().try_for_each(|field| self.check_field(field))?;
        self.methods.iter().try_for_each(|method| self.check_method(method))
    }

    fn check_entry(&self, entry: &Entry) -> Result<(), LinkError> {
        match *entry {
            Entry::Class(name) => {
                let is_legal =
                    if name.starts_with('[') { is_field_descriptor(name) } else { is_class_name(name) };
                require(is_legal, || format!("Illegal class name \"{name}\""))
            }
            Entry::Member(member) => check_descriptor(member.descriptor, member.descriptor.starts_with('(')),
            Entry::MethodType(descriptor) => check_descriptor(descriptor, true),
            Entry::MethodHandle { kind, member } => {
                let kinds = if member.descriptor.starts_with('(') { 5..=9 } else { 1..=4 };
                require(kinds.contains(&kind), || format!("Bad method handle kind {kind}"))
            }
            Entry::Dynamic { bootstrap, descriptor, .. }
            | Entry::InvokeDynamic { bootstrap, descriptor, .. } => {
                self.pool.bootstrap(bootstrap)?;
                check_descriptor(descriptor, matches!(entry, Entry::InvokeDynamic { .. }))
            }
            _ => Ok(()),
        }
    }

    fn check_supertypes(&self) -> Result<(), LinkError> {
        self.name()?;
        let superclass = self.superclass()?.ok_or_else(|| malformed("Invalid superclass index 0"))?;
        for name in self.interfaces()?.into_iter().chain([superclass]) {
            require(is_class_name(name), || format!("Bad supertype name \"{name}\""))?;
        }
        let is_interface = self.flags.contains(Flags::INTERFACE);
        require(!is_interface || superclass == "java/lang/Object", || {
            "Interfaces must have java.lang.Object as superclass".to_owned()
        })?;
        let needs_subtypes = self.flags.intersects(Flags::INTERFACE | Flags::ABSTRACT);
        require(!(needs_subtypes && self.flags.contains(Flags::FINAL)), || {
            format!("Illegal class modifiers {:#X}", self.flags.bits())
        })
    }

    fn check_field(&self, field: &Member) -> Result<(), LinkError> {
        let descriptor = self.pool.utf8(field.descriptor)?;
        check_descriptor(descriptor, false)?;
        if !field.flags.contains(Flags::STATIC) {
            return require(!self.flags.contains(Flags::INTERFACE), || {
                format!("Illegal field modifiers {:#X}", field.flags.bits())
            });
        }
        let fits = matches!(
            (self.constant_value(field.attributes).transpose()?, descriptor),
            (None, _)
                | (Some(Entry::Int(_)), "Z" | "B" | "C" | "S" | "I")
                | (Some(Entry::Long(_)), "J")
                | (Some(Entry::Float(_)), "F")
                | (Some(Entry::Double(_)), "D")
                | (Some(Entry::String(_)), "Ljava/lang/String;")
        );
        require(fits, || "Inconsistent constant value type".to_owned())
    }

    fn check_method(&self, method: &Member) -> Result<(), LinkError> {
        let (name, descriptor) = (self.pool.utf8(method.name)?, self.pool.utf8(method.descriptor)?);
        check_descriptor(descriptor, true)?;
        let forbidden = match name {
            "<init>" => Flags::STATIC | Flags::NATIVE | Flags::ABSTRACT,
            "<clinit>" => return self.code(method.attributes).map(drop),
            _ if method.flags.contains(Flags::ABSTRACT) => {
                Flags::STATIC | Flags::NATIVE | Flags::PRIVATE | Flags::FINAL
            }
            _ => Flags::empty(),
        };
        require(!method.flags.intersects(forbidden), || {
            format!("Method {name} has illegal modifiers {:#X}", method.flags.bits())
        })?;
        if !method.flags.intersects(Flags::NATIVE | Flags::ABSTRACT) {
            self.code(method.attributes)?;
        }
        Ok(())
    }
}

fn check_descriptor(descriptor: &str, of_method: bool) -> Result<(), LinkError> {
    let is_legal = if of_method { is_method_descriptor(descriptor) } else { is_field_descriptor(descriptor) };
    require(is_legal, || format!("Illegal signature \"{descriptor}\""))
}

fn require(condition: bool, message: impl FnOnce() -> String) -> Result<(), LinkError> {
    if condition { Ok(()) } else { Err(malformed(message())) }
}
