//! Resolution (JVMS 5.4.3). `from` is always the method whose code holds the reference.

use model::{ClassId, Classes, FieldId, Flags, MethodId};

use super::access::Target;
use super::{external_method, external_type, is_overridable};
use crate::LinkErrorKind::{IncompatibleClassChange, NoSuchField, NoSuchMethod};
use crate::tables::Implementation;
use crate::tables::MethodKey;
use crate::{ClassPath, LinkError, MemberRef, NewMember};

const POLYMORPHIC_CLASSES: [&str; 2] = ["java/lang/invoke/MethodHandle", "java/lang/invoke/VarHandle"];

impl ClassPath {
    pub fn resolve_class(&self, from: MethodId, name: &str) -> Result<ClassId, LinkError> {
        let class = self.load(name)?;
        self.check_class_access(from, class)?;
        Ok(class)
    }

    pub fn resolve_field(&self, from: MethodId, member: &MemberRef) -> Result<FieldId, LinkError> {
        let named = self.resolve_class(from, member.class)?;
        let resolved = self.lookup_field(named, member.name, member.descriptor).ok_or_else(|| {
            let (class, kind) = (self.class(named).java_name(), external_type(member.descriptor));
            NoSuchField.error(format!("Class {class} does not have member field '{kind} {}'", member.name))
        })?;
        let field = self.field(resolved);
        let target = Target { named, declaring: field.class, flags: field.flags };
        self.check_member_access(from, &target, || format!("field {}", self.describe_field(resolved)))?;
        Ok(resolved)
    }

    /// A signature-polymorphic method resolves to one method for each descriptor.
    pub fn resolve_method(&self, from: MethodId, member: &MemberRef) -> Result<MethodId, LinkError> {
        let named = self.resolve_class(from, member.class)?;
        let class = self.class(named);
        if class.is_interface() != member.is_interface {
            return Err(self.wrong_kind_of_class(named, member));
        }
        let resolved = match self.polymorphic_method(named, member.name) {
            Some(method) => self.with_descriptor(method, member.descriptor)?,
            None => self
                .lookup_method(named, member.name, member.descriptor)
                .ok_or_else(|| NoSuchMethod.error(self.quote(named, member.name, member.descriptor)))?,
        };
        let method = self.method(resolved);
        let is_array_clone = class.component().is_some() && member.name == "clone";
        let flags = if is_array_clone { Flags::PUBLIC } else { method.flags };
        self.check_member_access(from, &Target { named, declaring: method.class, flags }, || {
            format!("method {}", self.quote(method.class, member.name, member.descriptor))
        })?;
        Ok(resolved)
    }

    /// The field that a reference to `class` resolves to, without access checks.
    pub fn lookup_field(&self, class: ClassId, name: &str, descriptor: &str) -> Option<FieldId> {
        self.declared_field(class, name, descriptor).or_else(|| {
            let data = self.data(class);
            let declares = |&interface: &ClassId| self.declared_field(interface, name, descriptor).is_some();
            // Asking first keeps a failing search from walking each path through a lattice of interfaces.
            let interfaces =
                if data.all_interfaces.iter().any(declares) { &*data.class.interfaces } else { &[] };
            let mut supertypes = interfaces.iter().chain(&data.class.superclass);
            supertypes.find_map(|&supertype| self.lookup_field(supertype, name, descriptor))
        })
    }

    /// The method that a reference to `class` resolves to, without access checks.
    pub fn lookup_method(&self, class: ClassId, name: &str, descriptor: &str) -> Option<MethodId> {
        self.methods_in_lineage(class, name, descriptor).next().or_else(|| {
            let candidates = self.maximally_specific(class, name, descriptor);
            match self.defaults_among(&candidates)[..] {
                [only] => Some(only),
                _ => candidates.first().copied(),
            }
        })
    }

    /// The methods of a class and its superclasses, from the bottom up. An interface has only the public
    /// instance methods of `Object`.
    pub(crate) fn methods_in_lineage(
        &self,
        class: ClassId,
        name: &str,
        descriptor: &str,
    ) -> impl Iterator<Item = MethodId> {
        let (data, key) = (self.data(class), MethodKey::of(name, descriptor));
        data.lineage.iter().rev().filter_map(move |&ancestor| {
            let method = self.declared_method(ancestor, key, name, descriptor)?;
            let is_public = || self.method(method).flags & (Flags::PUBLIC | Flags::STATIC) == Flags::PUBLIC;
            (ancestor == class || !data.class.is_interface() || is_public()).then_some(method)
        })
    }

    /// The superinterface methods that no other one overrides.
    pub(super) fn maximally_specific(&self, class: ClassId, name: &str, descriptor: &str) -> Vec<MethodId> {
        let interfaces = self.data(class).all_interfaces.iter();
        let candidates: Vec<_> = interfaces
            .filter_map(|&interface| self.find_method(interface, name, descriptor))
            .filter(|&method| is_overridable(self.method(method)))
            .collect();
        let overrides = |other, method| {
            other != method && self.is_subtype(self.method(other).class, self.method(method).class)
        };
        candidates
            .iter()
            .copied()
            .filter(|&method| !candidates.iter().any(|&other| overrides(other, method)))
            .collect()
    }

    pub(super) fn defaults_among(&self, methods: &[MethodId]) -> Vec<MethodId> {
        methods
            .iter()
            .copied()
            .filter(|&method| !self.method(method).flags.contains(Flags::ABSTRACT))
            .collect()
    }

    /// As HotSpot's messages name a method: `'void A.run(int)'`.
    pub(super) fn quote(&self, class: ClassId, name: &str, descriptor: &str) -> String {
        format!("'{}'", external_method(&format!("{}.{name}", self.class(class).java_name()), descriptor))
    }

    fn wrong_kind_of_class(&self, named: ClassId, member: &MemberRef) -> LinkError {
        let (found, expected, constant) = match member.is_interface {
            true => ("class", "interface", "Methodref"),
            false => ("interface", "class", "InterfaceMethodref"),
        };
        let method = self.lookup_method(named, member.name, member.descriptor);
        IncompatibleClassChange.error(if method.is_some_and(|method| self.method(method).is_static()) {
            format!(
                "Method {} must be {constant} constant",
                self.quote(named, member.name, member.descriptor)
            )
        } else {
            format!("Found {found} {}, but {expected} was expected", self.class(named).java_name())
        })
    }

    fn polymorphic_method(&self, class: ClassId, name: &str) -> Option<MethodId> {
        let mut ancestors = self.data(class).lineage.iter().map(|&ancestor| self.class(ancestor));
        let declaring = ancestors.nth(1).filter(|ancestor| POLYMORPHIC_CLASSES.contains(&&*ancestor.name))?;
        declaring.methods.iter().copied().find(|&method| {
            let method = self.method(method);
            &*method.name == name && method.flags.contains(Flags::NATIVE | Flags::VARARGS)
        })
    }

    fn with_descriptor(&self, polymorphic: MethodId, descriptor: &str) -> Result<MethodId, LinkError> {
        let entry = self.polymorphic.entry((polymorphic, descriptor.into())).or_try_insert_with(|| {
            let method = self.method(polymorphic);
            let flags = method.flags - Flags::FINAL - Flags::VARARGS;
            let member = NewMember {
                name: method.name.to_string(),
                descriptor: descriptor.to_owned(),
                flags,
                hints: method.hints,
            };
            self.define_unlisted(method.class, member, Implementation::Polymorphic)
        })?;
        Ok(*entry)
    }
}
