//! Access control (JVMS 5.4.4). The JDK's code and the support's are trusted.

use model::{Class, ClassId, Classes, Flags, Hints, MethodId};

use super::whereabouts;
use crate::LinkErrorKind::IllegalAccess;
use crate::file::text::package_of;
use crate::{ClassPath, LinkError};

pub(crate) fn same_package(first: &Class, second: &Class) -> bool {
    first.is_jdk() == second.is_jdk() && package_of(&first.name) == package_of(&second.name)
}

pub(crate) fn is_visible(class: &Class, from: &Class) -> bool {
    class.flags.contains(Flags::PUBLIC) || same_package(class, from)
}

/// A resolved field or method.
pub(super) struct Target {
    /// The class that the reference names.
    pub named: ClassId,
    pub declaring: ClassId,
    pub flags: Flags,
}

impl ClassPath {
    pub(super) fn check_class_access(&self, from: MethodId, mut class: ClassId) -> Result<(), LinkError> {
        let Some(accessor) = self.accessor(from) else { return Ok(()) };
        while let Some(component) = self.class(class).component() {
            class = component;
        }
        let (class, accessor) = (self.class(class), self.class(accessor));
        if is_visible(class, accessor) {
            return Ok(());
        }
        let (name, from, places) = (class.java_name(), accessor.java_name(), whereabouts(&[class, accessor]));
        Err(IllegalAccess.error(format!("failed to access class {name} from class {from} ({places})")))
    }

    pub(super) fn check_member_access(
        &self,
        from: MethodId,
        target: &Target,
        describe: impl FnOnce() -> String,
    ) -> Result<(), LinkError> {
        let Some(accessor) = self.accessor(from).filter(|&accessor| !self.may_access(accessor, target))
        else {
            return Ok(());
        };
        let words =
            [(Flags::ABSTRACT, "abstract "), (Flags::PROTECTED, "protected "), (Flags::PRIVATE, "private ")];
        let modifiers: String =
            words.iter().filter(|(flag, _)| target.flags.contains(*flag)).map(|(_, word)| *word).collect();
        let accessor = self.class(accessor);
        let (from, places) = (accessor.java_name(), whereabouts(&[accessor, self.class(target.declaring)]));
        Err(IllegalAccess.error(format!("class {from} tried to access {modifiers}{} ({places})", describe())))
    }

    /// The class whose rights a method has; `None` if it may access everything.
    fn accessor(&self, method: MethodId) -> Option<ClassId> {
        let method = self.method(method);
        let data = self.data(method.class);
        let is_trusted = data.class.is_jdk() || method.hints.contains(Hints::SUPPORT);
        (!is_trusted).then(|| data.host.unwrap_or(method.class))
    }

    fn may_access(&self, accessor: ClassId, &Target { named, declaring, flags }: &Target) -> bool {
        if flags.contains(Flags::PUBLIC) || accessor == declaring {
            return true;
        }
        if flags.contains(Flags::PRIVATE) {
            return self.nest_host(accessor) == self.nest_host(declaring);
        }
        same_package(self.class(accessor), self.class(declaring))
            || (flags.contains(Flags::PROTECTED)
                && self.is_subtype(accessor, declaring)
                && (flags.contains(Flags::STATIC)
                    || self.is_subtype(named, accessor)
                    || self.is_subtype(accessor, named)))
    }

    /// The class itself, unless it names a host that acknowledges it.
    pub fn nest_host(&self, class: ClassId) -> ClassId {
        let data = self.data(class);
        let acknowledging_host = || {
            let host = self.find_class(data.file.as_ref()?.nest_host()?)?;
            let is_listed = self.data(host).file.as_ref()?.lists_class("NestMembers", &data.class.name)?;
            (is_listed && same_package(&data.class, self.class(host))).then_some(host)
        };
        *data.nest_host.get_or_init(|| match data.host {
            Some(host) => self.nest_host(host),
            None => acknowledging_host().unwrap_or(class),
        })
    }
}
