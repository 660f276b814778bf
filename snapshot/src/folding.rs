//! The compiler's view of the heap: the values that can never change.

use crate::access::is_settled;
use crate::heap::{Elements, element_offset};
use crate::initialization::Progress;
use crate::{Evaluator, Machine};
use ir::{Constant, Constants, Initialization, Type};
use model::{ClassId, FieldId, Hints};

impl<M: Machine> Constants for Evaluator<'_, M> {
    fn class_of(&self, object: Constant) -> ClassId {
        self.heap.class_of_constant(object)
    }

    fn initialization(&self, class: ClassId) -> Initialization {
        match self.progress[class] {
            Progress::Undecided | Progress::Running => Initialization::Undecided,
            Progress::Done => Initialization::Done,
            Progress::AtRunTime => Initialization::AtRunTime(self.machine.run_time_initializer(class)),
        }
    }

    fn static_value(&self, id: FieldId) -> Option<Constant> {
        let field = self.classes.field(id);
        let value = match self.heap.cell(id) {
            Some(cell) => self.heap.load(cell, element_offset(field.kind, 0), field.kind),
            None => self.machine.initial_value(id).unwrap_or(Constant::zero(Type::from(field.kind))),
        };
        (self.progress[field.class] == Progress::Done && is_settled(field, value)).then_some(value)
    }

    fn field_value(&self, object: Constant, id: FieldId) -> Option<Constant> {
        let (object, field) = (self.heap.object(object)?, self.classes.field(id));
        // Code that is about to fail a cast may ask about an object of another class.
        let exists = self.classes.is_subtype(self.heap.class_of(object), field.class)
            && (!field.hints.contains(Hints::COMPUTED) || self.is_computed(object, id));
        exists.then(|| self.heap.field(object, id)).filter(|&value| is_settled(field, value))
    }

    fn element_value(&self, array: Constant, index: i32) -> Option<Constant> {
        let (length, array) = (self.length(array)?, self.heap.object(array)?);
        let kind = self.heap.element_kind(array);
        ((0..length).contains(&index) && self.heap.get(array).elements == Elements::Stable)
            .then(|| self.heap.load(array, element_offset(kind, index), kind))
            .filter(|value| !value.is_zero())
    }

    fn length(&self, array: Constant) -> Option<i32> {
        let array = self.heap.object(array)?;
        self.classes.class(self.heap.class_of(array)).element().map(|_| self.heap.length(array))
    }
}
