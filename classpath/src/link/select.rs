//! Which method a call runs (JVMS 5.4.5, 5.4.6 and `invokespecial`).

use model::{ClassId, Classes, Flags, Hints, Method, MethodId};

use super::{external_method, same_package};
use crate::LinkErrorKind::{AbstractMethod, IllegalAccess, IncompatibleClassChange, NoSuchMethod};
use crate::tables::{Implementation, MethodKey};
use crate::{ClassPath, LinkError, NewMember};

/// Whether a method can override or be overridden at all.
pub(crate) fn is_overridable(method: &Method) -> bool {
    !method.flags.intersects(Flags::PRIVATE | Flags::STATIC) && !method.name.starts_with('<')
}

impl ClassPath {
    /// What a virtual call of `resolved` runs on an instance of `receiver`; `None` if that is not a subtype of
    /// the method's class. Where the call must throw, the result is a method that does.
    pub fn select(&self, receiver: ClassId, resolved: MethodId) -> Option<MethodId> {
        let method = self.method(resolved);
        if !self.is_subtype(receiver, method.class) {
            return None;
        }
        if receiver == method.class || !is_overridable(method) || method.flags.contains(Flags::FINAL) {
            return Some(resolved);
        }
        // Finding an overrider costs less than remembering it. A default method or an error does not.
        let is_callable = |&overrider: &MethodId| {
            self.method(overrider).flags & (Flags::PUBLIC | Flags::ABSTRACT) == Flags::PUBLIC
                || !(self.method(overrider).flags.contains(Flags::ABSTRACT)
                    || self.class(method.class).is_interface())
        };
        if let Some(overrider) = self.overrider_in_lineage(receiver, resolved).filter(is_callable) {
            return Some(overrider);
        }
        if let Some(selected) = self.selections.get(&(receiver, resolved)) {
            return Some(*selected);
        }
        let selected = self.select_overrider(receiver, resolved);
        let entry = self.selections.entry((receiver, resolved));
        Some(
            *entry.or_insert_with(|| {
                selected.unwrap_or_else(|error| self.define_failing(receiver, method, error))
            }),
        )
    }

    /// What `invokespecial` runs, where `named` is the class that its reference names.
    pub fn select_special(
        &self,
        from: MethodId,
        named: ClassId,
        resolved: MethodId,
    ) -> Result<MethodId, LinkError> {
        let method = self.method(resolved);
        let (name, descriptor) = (&*method.name, &*method.descriptor);
        if name == "<init>" && method.class != named {
            let class = self.class(named).java_name();
            let signature = external_method(name, descriptor);
            return Err(NoSuchMethod.error(format!("{class}: method '{signature}' not found")));
        }
        if method.is_static() {
            let method = self.quote(method.class, name, descriptor);
            return Err(
                IncompatibleClassChange.error(format!("Expected instance not static method {method}"))
            );
        }
        if !is_overridable(method) {
            return Ok(resolved);
        }
        let is_super_call =
            |&superclass: &ClassId| !self.class(named).is_interface() && self.is_subtype(superclass, named);
        let start = self.class(self.method(from).class).superclass.filter(is_super_call).unwrap_or(named);
        let selected = match self
            .methods_in_lineage(start, name, descriptor)
            .find(|&found| !self.method(found).is_static())
        {
            Some(found) => Some(found),
            None => self.select_default(start, method)?,
        };
        selected
            .filter(|&selected| !self.method(selected).flags.contains(Flags::ABSTRACT))
            .ok_or_else(|| AbstractMethod.error(self.quote(named, name, descriptor)))
    }

    fn select_overrider(&self, receiver: ClassId, resolved: MethodId) -> Result<MethodId, LinkError> {
        let method = self.method(resolved);
        let selected = match self.overrider_in_lineage(receiver, resolved) {
            Some(overrider) => Some(overrider),
            None => self.select_default(receiver, method)?,
        };
        let selected = selected.unwrap_or(resolved);
        let flags = self.method(selected).flags;
        if self.class(method.class).is_interface() && !flags.contains(Flags::PUBLIC) {
            return Err(IllegalAccess.error(self.quote(receiver, &method.name, &method.descriptor)));
        }
        let is_concrete = !self.class(receiver).flags.contains(Flags::ABSTRACT);
        if is_concrete && flags.contains(Flags::ABSTRACT) {
            return Err(self.abstract_method_error(receiver, resolved, selected));
        }
        Ok(selected)
    }

    /// That is mostly the nearest namesake. Otherwise this goes down the superclasses, since a package-private
    /// method can be overridden from another package by way of a method that overrides it.
    fn overrider_in_lineage(&self, receiver: ClassId, resolved: MethodId) -> Option<MethodId> {
        let method = self.method(resolved);
        let declaring = self.data(method.class);
        let below = if declaring.class.is_interface() { 0 } else { declaring.lineage.len() - 1 };
        let is_open = |method: &Method| method.flags.intersects(Flags::PUBLIC | Flags::PROTECTED);
        let mut open_to_all = is_open(method);
        let mut selected = None;
        let lineage = &self.data(receiver).lineage[below..];
        let key = MethodKey::of(&method.name, &method.descriptor);
        let namesake = |class| self.declared_method(class, key, &method.name, &method.descriptor);
        let nearest = lineage.iter().rev().copied().find_map(namesake)?;
        let is_direct = open_to_all || same_package(self.class(self.method(nearest).class), &declaring.class);
        if is_direct && is_overridable(self.method(nearest)) {
            return Some(nearest);
        }
        for &class in lineage {
            let Some(candidate) = namesake(class) else { continue };
            let may_override = open_to_all || same_package(self.class(class), &declaring.class);
            if may_override && is_overridable(self.method(candidate)) {
                open_to_all |= is_open(self.method(candidate));
                selected = Some(candidate);
            }
        }
        selected
    }

    /// The one default method, or else an abstract method, if there is any.
    fn select_default(&self, class: ClassId, like: &Method) -> Result<Option<MethodId>, LinkError> {
        let candidates = self.maximally_specific(class, &like.name, &like.descriptor);
        match self.defaults_among(&candidates)[..] {
            [] => Ok(candidates.first().copied()),
            [only] => Ok(Some(only)),
            ref conflicting => {
                let name = |&method: &MethodId| {
                    format!(" {}.{}", self.class(self.method(method).class).name, like.name)
                };
                let names: String = conflicting.iter().map(name).collect();
                Err(IncompatibleClassChange.error(format!("Conflicting default methods:{names}")))
            }
        }
    }

    fn abstract_method_error(&self, receiver: ClassId, resolved: MethodId, selected: MethodId) -> LinkError {
        let method = self.method(resolved);
        // HotSpot reports this in other words where it has processed default methods for the class.
        if self.class(self.method(selected).class).is_interface() && self.has_default_methods(receiver) {
            let class = &self.class(receiver).name;
            return AbstractMethod
                .error(format!("Method {class}.{}{} is abstract", method.name, method.descriptor));
        }
        let declaring = self.class(method.class);
        let modifier = |flags: Flags| if flags.contains(Flags::ABSTRACT) { "abstract " } else { "" };
        let kind = if declaring.is_interface() {
            "interface".to_owned()
        } else {
            format!("{}class", modifier(declaring.flags))
        };
        let mut message = format!(
            "Receiver class {} does not define or inherit an implementation of the resolved method '{}{}' of {kind} {}.",
            self.class(receiver).java_name(),
            modifier(method.flags),
            external_method(&method.name, &method.descriptor),
            declaring.java_name(),
        );
        if selected != resolved {
            let name = format!("{}.{}", self.class(self.method(selected).class).java_name(), method.name);
            message +=
                &format!(" Selected method is 'abstract {}'.", external_method(&name, &method.descriptor));
        }
        AbstractMethod.error(message)
    }

    fn has_default_methods(&self, class: ClassId) -> bool {
        let mut methods =
            self.data(class).all_interfaces.iter().flat_map(|&interface| &self.class(interface).methods);
        methods.any(|&method| !self.method(method).flags.intersects(Flags::ABSTRACT | Flags::STATIC))
    }

    fn define_failing(&self, receiver: ClassId, like: &Method, error: LinkError) -> MethodId {
        let (name, descriptor) = (like.name.to_string(), like.descriptor.to_string());
        let member =
            NewMember { name, descriptor, flags: Flags::PUBLIC | Flags::SYNTHETIC, hints: Hints::HIDDEN };
        self.define_unlisted(receiver, member, Implementation::Fails(Box::new(error)))
            .expect("the descriptor is that of a loaded method")
    }
}
