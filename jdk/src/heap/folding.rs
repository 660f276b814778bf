//! Which of the evaluator's settled values the compiler may fold.

use super::BootedHeap;
use ir::{Constant, Constants, Initialization};
use model::{ClassId, Classes, FieldId, Hints};

impl Constants for BootedHeap<'_> {
    fn class_of(&self, object: Constant) -> ClassId {
        self.evaluator.class_of(object)
    }

    fn initialization(&self, class: ClassId) -> Initialization {
        self.evaluator.initialization(class)
    }

    fn static_value(&self, field: FieldId) -> Option<Constant> {
        let is_computed = self.world.classes.field(field).hints.contains(Hints::COMPUTED);
        self.evaluator.static_value(field).filter(|_| !is_computed)
    }

    fn field_value(&self, object: Constant, field: FieldId) -> Option<Constant> {
        match object {
            Constant::Class(class) => self.world.foldable_fact(class, field),
            _ => self.evaluator.field_value(object, field).filter(|_| self.is_beyond_reflection(field)),
        }
    }

    fn element_value(&self, array: Constant, index: i32) -> Option<Constant> {
        self.evaluator.element_value(array, index)
    }

    fn length(&self, array: Constant) -> Option<i32> {
        self.evaluator.length(array)
    }
}

impl BootedHeap<'_> {
    /// Reflection may set the final fields of an application's ordinary classes.
    fn is_beyond_reflection(&self, field: FieldId) -> bool {
        let id = self.world.classes.field(field).class;
        let class = self.world.classes.class(id);
        class.is_jdk() || class.hints.contains(Hints::HIDDEN) || self.world.is_record(id)
    }
}
