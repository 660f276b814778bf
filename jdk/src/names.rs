//! Finds the members that jkiln itself relies on. A missing one is a fault in jkiln: the class path has already
//! checked that this is a JDK 25 and that the patches fit it.

use crate::World;
use model::{ClassId, Classes, FieldId, MethodId};

pub(crate) const CLASS: &str = "java/lang/Class";
pub(crate) const OBJECT: &str = "java/lang/Object";
pub(crate) const OBJECT_TYPE: &str = "Ljava/lang/Object;";
pub(crate) const STRING: &str = "java/lang/String";
pub(crate) const PROXY: &str = "java/lang/reflect/Proxy";
pub(crate) const SHELL: &str = "java/lang/invoke/Shell";
pub(crate) const UNSAFE: &str = "jdk/internal/misc/Unsafe";
pub(crate) const BUILD: &str = "jkiln/vm/Build";
pub(crate) const CATALOG: &str = "jkiln/vm/Catalog";

impl World<'_> {
    pub fn class(&self, name: &str) -> ClassId {
        self.classes.load(name).unwrap_or_else(|error| panic!("cannot load {name}: {}", error.message))
    }

    /// `member` is a name and, where that is overloaded, enough of the descriptor: `valueOf(I`.
    pub fn method(&self, class: &str, member: &str) -> MethodId {
        let methods = &self.classes.class(self.class(class)).methods;
        let found = methods.iter().find(|&&method| self.is_member(method, member));
        *found.unwrap_or_else(|| panic!("{class} has no method {member}"))
    }

    pub fn field(&self, class: &str, name: &str) -> FieldId {
        self.classes
            .find_field(self.class(class), name)
            .unwrap_or_else(|| panic!("{class} has no field {name}"))
    }

    pub(crate) fn is_member(&self, method: MethodId, member: &str) -> bool {
        let method = self.classes.method(method);
        member.strip_prefix(&*method.name).is_some_and(|descriptor| method.descriptor.starts_with(descriptor))
    }

    /// The names of a method's class and of the method, to match on.
    pub fn names(&self, method: MethodId) -> (&str, &str) {
        let method = self.classes.method(method);
        (&self.classes.class(method.class).name, &method.name)
    }

    /// A method's index in its class.
    pub(crate) fn slot_of(&self, method: MethodId) -> usize {
        let methods = &self.classes.class(self.classes.method(method).class).methods;
        methods.iter().take_while(|&&other| other != method).count()
    }

    /// The class that `Class.forName` finds under this name.
    pub(crate) fn class_named(&self, java_name: &str) -> Option<ClassId> {
        (!java_name.contains('/')).then(|| self.classes.find_class(&java_name.replace('.', "/")))?
    }

    pub(crate) fn is_application(&self, method: MethodId) -> bool {
        !self.classes.class(self.classes.method(method).class).is_jdk()
    }
}
