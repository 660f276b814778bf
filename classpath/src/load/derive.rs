//! What a class's supertypes must allow (JVMS 5.3.5).

use model::{Class, ClassId, Classes, Flags, Method};

use super::Draft;
use crate::LinkErrorKind::{IllegalAccess, IncompatibleClassChange};
use crate::link::{is_overridable, is_visible, same_package, whereabouts};
use crate::{ClassPath, LinkError};

impl ClassPath {
    pub(super) fn check_derivation(&self, draft: &Draft) -> Result<(), LinkError> {
        let class = &draft.class;
        for &interface in &class.interfaces {
            self.check_supertype(class, interface, true)?;
        }
        let Some(superclass) = class.superclass else { return Ok(()) };
        self.check_supertype(class, superclass, false)?;
        draft.methods.iter().try_for_each(|data| self.check_override(class, superclass, &data.method))
    }

    fn check_supertype(
        &self,
        class: &Class,
        supertype: ClassId,
        as_interface: bool,
    ) -> Result<(), LinkError> {
        let file = self.data(supertype).file.as_ref();
        let is_excluded =
            file.and_then(|file| file.lists_class("PermittedSubclasses", &class.name)) == Some(false);
        let supertype = self.class(supertype);
        let (name, other) = (class.java_name(), supertype.java_name());
        let message = if as_interface && !supertype.is_interface() {
            format!(
                "class {name} can not implement {other}, because it is not an interface ({})",
                whereabouts(&[supertype])
            )
        } else if !as_interface && supertype.is_interface() {
            format!("class {name} has interface {other} as super class")
        } else if supertype.flags.contains(Flags::FINAL) {
            format!("class {name} cannot inherit from final class {other}")
        } else if is_excluded {
            format!(
                "Failed listed permitted subclass check: class {name} is not a permitted subclass of {other}"
            )
        } else if !is_visible(supertype, class) {
            let relation = match as_interface {
                true => "superinterface",
                false if supertype.flags.contains(Flags::ABSTRACT) => "abstract superclass",
                false => "superclass",
            };
            let places = whereabouts(&[class, supertype]);
            return Err(
                IllegalAccess.error(format!("class {name} cannot access its {relation} {other} ({places})"))
            );
        } else {
            return Ok(());
        };
        Err(IncompatibleClassChange.error(message))
    }

    fn check_override(&self, class: &Class, superclass: ClassId, method: &Method) -> Result<(), LinkError> {
        let is_final = |inherited: &Method| {
            inherited.flags.contains(Flags::FINAL)
                && is_overridable(inherited)
                && (inherited.flags.intersects(Flags::PUBLIC | Flags::PROTECTED)
                    || same_package(class, self.class(inherited.class)))
        };
        let mut inherited = self.methods_in_lineage(superclass, &method.name, &method.descriptor);
        match inherited.find(|&inherited| is_overridable(method) && is_final(self.method(inherited))) {
            Some(overridden) => Err(IncompatibleClassChange.error(format!(
                "class {} overrides final method {}",
                class.java_name(),
                self.describe_method(overridden)
            ))),
            None => Ok(()),
        }
    }
}
