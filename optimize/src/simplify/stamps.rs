//! Reasoning about the classes that a reference may have.

use crate::context::World;
use ir::Stamp;
use model::{ClassId, Flags};

/// More classes than this are not looked at one by one.
pub(super) const MAX_CLASSES: usize = 16;

impl World<'_> {
    /// Makes the stamp exact if its class leaves only one choice.
    pub(crate) fn sharpen(&self, stamp: Stamp) -> Stamp {
        let Some(class) = stamp.class.filter(|_| !stamp.exact) else { return stamp };
        match self.instances_of(class) {
            Some(&[only]) => Stamp { class: Some(only), exact: true, ..stamp },
            _ => Stamp { exact: self.classes.class(class).flags.contains(Flags::FINAL), ..stamp },
        }
    }

    /// For a value that has both stamps. A stamp holds one class, so of two unrelated ones it keeps one.
    pub(crate) fn both(&self, old: Stamp, new: Stamp) -> Stamp {
        let is_better = match (old.class, new.class) {
            (_, None) => false,
            (None, _) => true,
            _ if old.exact || new.exact => !old.exact,
            (Some(old), Some(new)) => {
                let is_interface = |class| self.classes.class(class).is_interface();
                !self.is_subtype(old, new) && (self.is_subtype(new, old) || is_interface(old))
            }
        };
        Stamp { non_null: old.non_null || new.non_null, ..if is_better { new } else { old } }
    }

    /// For a value that has one stamp or the other.
    pub(super) fn either(&self, a: Stamp, b: Stamp) -> Stamp {
        let class = a.class.zip(b.class).and_then(|(a, b)| {
            let mut ancestors = std::iter::successors(Some(a), |&class| self.classes.class(class).superclass);
            if self.is_subtype(a, b) { Some(b) } else { ancestors.find(|&class| self.is_subtype(b, class)) }
        });
        Stamp { class, exact: a.exact && b.exact && a.class == b.class, non_null: a.non_null && b.non_null }
    }

    /// Whether an object with this stamp is an instance of `tested`, if all are or none is.
    pub(crate) fn is_instance(&self, stamp: Stamp, tested: ClassId) -> Option<bool> {
        let Some(class) = stamp.class else {
            return self.is_object(tested).then_some(true);
        };
        if self.is_subtype(class, tested) {
            return Some(true);
        }
        // Below a class, only its subclasses lead to other classes.
        let is_plain = |class| {
            let class = self.classes.class(class);
            !class.is_interface() && class.component().is_none()
        };
        if stamp.exact || (is_plain(class) && is_plain(tested) && !self.is_subtype(tested, class)) {
            return Some(false);
        }
        let (&first, rest) =
            self.instances_of(class).filter(|all| all.len() <= MAX_CLASSES)?.split_first()?;
        let answer = self.is_subtype(first, tested);
        rest.iter().all(|&class| self.is_subtype(class, tested) == answer).then_some(answer)
    }

    fn is_object(&self, class: ClassId) -> bool {
        let class = self.classes.class(class);
        class.superclass.is_none() && class.shape == model::Shape::Instance
    }

    fn is_subtype(&self, class: ClassId, supertype: ClassId) -> bool {
        class == supertype || self.classes.is_subtype(class, supertype)
    }
}
