//! Which memory an initializer may touch: it reads its own objects and immutable state, and writes only its own.

use crate::heap::{Elements, Role, element_offset};
use crate::initialization::{Progress, Timing, Undo};
use crate::{Evaluator, Machine, Outcome, Reason};
use ir::{Constant, Place};
use model::{Field, FieldId, Flags, Hints, Kind, ObjectId};

/// A field or an array element of one object.
#[derive(Clone, Copy)]
pub(crate) struct Slot {
    object: ObjectId,
    offset: u32,
    kind: Kind,
    field: Option<FieldId>,
}

impl<M: Machine> Evaluator<'_, M> {
    /// Reads any field, as the JVM itself may. `object` is ignored for a static one.
    pub fn get(&mut self, object: Constant, field: FieldId) -> Outcome<Constant> {
        let slot = self.field_slot(object, field)?;
        self.load(slot)
    }

    /// Likewise, for one who takes note of the value: computing it does not count among the changes.
    pub fn get_noted(&mut self, object: Constant, field: FieldId) -> Outcome<Constant> {
        let slot = self.field_slot(object, field)?;
        if let Some(value) = self.compute(slot)? {
            let changes = self.changed.len();
            self.store(slot, value);
            self.changed.truncate(changes);
        }
        Ok(self.heap.load(slot.object, slot.offset, slot.kind))
    }

    /// Writes any field, as the JVM itself may. `object` is ignored for a static one.
    pub fn set(&mut self, object: Constant, field: FieldId, value: Constant) -> Outcome<()> {
        let slot = self.field_slot(object, field)?;
        self.store(slot, value);
        Ok(())
    }

    /// Lets every initializer read the elements of an array that nobody will change.
    pub fn settle(&mut self, array: Constant) {
        self.promise(array, Elements::Settled);
    }

    pub(crate) fn slot(&mut self, place: Place, args: &[Constant]) -> Outcome<Slot> {
        match place {
            Place::Field(field) => self.field_slot(args[0], field),
            Place::Static(field) => self.field_slot(Constant::Null, field),
            Place::Element(kind) => {
                let index = args[1].integer().unwrap_or_default() as i32;
                Ok(Slot {
                    object: self.dereference(args[0])?,
                    offset: element_offset(kind, index),
                    kind,
                    field: None,
                })
            }
            Place::Raw(kind) => self.raw_slot(args[0], args[1].integer().unwrap_or_default(), kind),
        }
    }

    pub(crate) fn read(&mut self, slot: Slot) -> Outcome<Constant> {
        let value = self.load(slot)?;
        match slot.field {
            Some(field) if !self.may_read(slot, self.classes.field(field), value) => {
                Err(Reason::Reads(field).into())
            }
            Some(_) => Ok(value),
            None => {
                self.check_elements(slot.object)?;
                // The rows of a table are as settled as the table.
                self.promise(value, self.heap.get(slot.object).elements.min(Elements::Settled));
                Ok(value)
            }
        }
    }

    pub(crate) fn write(&mut self, slot: Slot, value: Constant) -> Outcome<()> {
        let allowed = self.trusted || self.owns(slot) || self.is_lent(slot.object);
        match slot.field {
            Some(id) => {
                let hints = self.classes.field(id).hints;
                let forbidden = hints.contains(Hints::RUN_TIME_STATE) && !self.trusted;
                if forbidden || !(allowed || hints.contains(Hints::BENIGN)) {
                    return Err(Reason::Writes(id).into());
                }
            }
            None if !allowed => return Err(Reason::SharedArray(self.heap.class_of(slot.object)).into()),
            None => {}
        }
        self.store(slot, value);
        Ok(())
    }

    pub(crate) fn dereference(&mut self, object: Constant) -> Outcome<ObjectId> {
        Ok(self.heap.materialize(object).ok_or(Reason::NativeMemory)?)
    }

    pub(crate) fn clone_object(&mut self, original: Constant) -> Outcome<Constant> {
        let object = self.dereference(original)?;
        let class = self.heap.class_of(object);
        if self.classes.class(class).element().is_some() {
            self.check_elements(object)?;
        } else {
            for field in self.classes.instance_fields(class) {
                let slot = self.field_slot(original, field)?;
                self.read(slot)?;
            }
        }
        self.attempt.spend_memory(self.heap.bytes(object).len() as u64)?;
        Ok(Constant::Object(self.heap.new_copy(object, self.attempt.owner)))
    }

    /// What `Op::ArrayCopy` does, except that a fault copies nothing: its exception ends the evaluation anyway.
    pub(crate) fn copy_array(&mut self, args: &[Constant]) -> Outcome<bool> {
        let (Some(source), Some(target)) = (self.heap.object(args[0]), self.heap.object(args[2])) else {
            return Ok(false);
        };
        let [from, to, length] = [1, 3, 4].map(|index| args[index].integer().unwrap_or_default());
        let class = |array| self.classes.class(self.heap.class_of(array));
        let (Some(kind), Some(component)) = (class(source).element(), class(target).component()) else {
            return Ok(false);
        };
        let fits = |array, start: i64| start >= 0 && start + length <= self.heap.length(array).into();
        if class(target).element() != Some(kind) || length < 0 || !fits(source, from) || !fits(target, to) {
            return Ok(false);
        }
        if length > 0 {
            self.check_elements(source)?;
        }
        self.attempt.spend_steps(length as usize / 8)?;
        let offset = |index: i64| element_offset(kind, index as i32);
        let values: Vec<_> =
            (from..from + length).map(|index| self.heap.load(source, offset(index), kind)).collect();
        if kind == Kind::Reference && !values.iter().all(|&value| self.is_null_or_instance(value, component))
        {
            return Ok(false);
        }
        for (index, value) in (to..).zip(values) {
            self.write(Slot { object: target, offset: offset(index), kind, field: None }, value)?;
        }
        Ok(true)
    }

    fn field_slot(&mut self, object: Constant, id: FieldId) -> Outcome<Slot> {
        let field = self.classes.field(id);
        let (object, offset) = if field.is_static() {
            (self.cell(id), element_offset(field.kind, 0))
        } else {
            (self.dereference(object)?, field.offset)
        };
        Ok(Slot { object, offset, kind: field.kind, field: Some(id) })
    }

    fn raw_slot(&mut self, base: Constant, offset: i64, kind: Kind) -> Outcome<Slot> {
        let object = self.dereference(base)?;
        let class = self.heap.class_of(object);
        let inside =
            |offset: &u32| (*offset as usize) + kind.size() as usize <= self.heap.bytes(object).len();
        let offset = u32::try_from(offset).ok().filter(inside).ok_or(Reason::NativeMemory)?;
        let field = match self.heap.get(object).role {
            Role::Cell(field) => Some(field),
            _ if self.classes.class(class).element().is_some() => None,
            _ => {
                let mut fields = self.classes.instance_fields(class).into_iter();
                fields.find(|&field| self.classes.field(field).offset == offset)
            }
        };
        let stored =
            field.map(|field| self.classes.field(field).kind).or(self.classes.class(class).element());
        if (stored == Some(Kind::Reference)) != (kind == Kind::Reference) {
            return Err(Reason::NativeMemory.into());
        }
        Ok(Slot { object, offset, kind, field })
    }

    fn load(&mut self, slot: Slot) -> Outcome<Constant> {
        if let Some(value) = self.compute(slot)? {
            self.store(slot, value);
        }
        Ok(self.heap.load(slot.object, slot.offset, slot.kind))
    }

    /// The value of a computed field that has not got one yet.
    #[inline]
    fn compute(&mut self, slot: Slot) -> Outcome<Option<Constant>> {
        let is_due = |&field: &FieldId| {
            self.classes.field(field).hints.contains(Hints::COMPUTED) && !self.is_computed(slot.object, field)
        };
        let Some(field) = slot.field.filter(is_due) else { return Ok(None) };
        // What the builder computes belongs to no initializer, and is charged to none.
        let outer = (self.attempt, self.trusted);
        (self.attempt, self.trusted) = (self.new_attempt(), true);
        let value = M::compute(self, self.heap.constant(slot.object), field);
        (self.attempt, self.trusted) = outer;
        value
    }

    fn store(&mut self, Slot { object, offset, kind, field }: Slot, value: Constant) {
        if self.heap.get(object).owner != self.attempt.owner && !self.booting {
            self.journal.push(Undo::Write {
                object,
                offset,
                kind,
                old: self.heap.bits(object, offset, kind),
            });
            self.changed.insert(object);
        }
        self.heap.store(object, offset, kind, value);
        if let Some(id) = field {
            let field = self.classes.field(id);
            if field.hints.contains(Hints::COMPUTED) && self.computed.entry(id).or_default().insert(object) {
                self.journal.push(Undo::Computed(object, id));
            }
            if kind == Kind::Reference {
                self.promise(value, self.promise_of(field));
            }
        }
    }

    fn owns(&self, slot: Slot) -> bool {
        match self.heap.get(slot.object).role {
            Role::Cell(field) => self.attempt.class == Some(self.classes.field(field).class),
            _ => self.heap.get(slot.object).owner == self.attempt.owner,
        }
    }

    /// A forced initializer may use what is not its own, except the state that the JDK shares with the run.
    fn is_lent(&self, object: ObjectId) -> bool {
        let object = self.heap.get(object);
        self.attempt.timing == Timing::BuildTime
            && match object.role {
                Role::Cell(field) => !self.classes.class(self.classes.field(field).class).is_jdk(),
                _ => object.owner.0 > self.attempts_of_boot && object.elements == Elements::Mutable,
            }
    }

    fn may_read(&self, slot: Slot, field: &Field, value: Constant) -> bool {
        if self.trusted || field.hints.intersects(Hints::BENIGN | Hints::COMPUTED) {
            return true;
        }
        let is_ready = !field.is_static()
            || match self.progress[field.class] {
                Progress::Running => self.may_use_unfinished(field.class),
                progress => progress == Progress::Done,
            };
        !field.hints.contains(Hints::RUN_TIME_STATE)
            && (self.owns(slot) || self.is_lent(slot.object) || (is_ready && is_settled(field, value)))
    }

    fn check_elements(&self, id: ObjectId) -> Outcome<()> {
        let array = self.heap.get(id);
        let allowed =
            self.trusted || array.owner == self.attempt.owner || array.elements >= Elements::Settled;
        if allowed || self.is_lent(id) { Ok(()) } else { Err(Reason::SharedArray(array.class).into()) }
    }

    /// The JDK and javac never change the tables that they keep to themselves in static finals.
    fn promise_of(&self, field: &Field) -> Elements {
        let is_table = field.flags.contains(Flags::STATIC | Flags::FINAL)
            && !field.flags.contains(Flags::PUBLIC)
            && (self.classes.class(field.class).is_jdk() || field.flags.contains(Flags::SYNTHETIC));
        if field.hints.intersects(UNSETTLED) {
            Elements::Mutable
        } else if field.hints.contains(Hints::STABLE) {
            Elements::Stable
        } else if is_table || field.hints.contains(Hints::COMPUTED) {
            Elements::Settled
        } else {
            Elements::Mutable
        }
    }

    fn promise(&mut self, value: Constant, elements: Elements) {
        if let Constant::Object(object) = value {
            let promised = &mut self.heap.get_mut(object).elements;
            *promised = elements.max(*promised);
        }
    }
}

const UNSETTLED: Hints = Hints::MUTABLE.union(Hints::RUN_TIME_STATE).union(Hints::RESET);

/// Whether a field that holds `value`, in a finished object or class, will always hold it.
pub(crate) fn is_settled(field: &Field, value: Constant) -> bool {
    !field.hints.intersects(UNSETTLED)
        && (field.flags.contains(Flags::FINAL) || (field.hints.contains(Hints::STABLE) && !value.is_zero()))
}
