//! Scans the image heap: from the constants of live code, through elements and the fields that are read.

use super::pools::Pool;
use super::{FlowId, Solver, Task};
use crate::Changes;
use crate::causes::{InstanceCause, ObjectCause};
use crate::lattice::{ImageObject, ObjectInfo, TypeState, Values};
use ir::{Constant, Type};
use model::{ClassId, FieldId, Hints};

impl Solver<'_> {
    pub(super) fn add_constant(&mut self, flow: FlowId, constant: Constant, cause: ObjectCause) {
        let state = match constant {
            Constant::Null => TypeState::NULL,
            _ if constant.ty() == Type::Ref => Values::Object(self.include(constant, cause)).into(),
            // Most fields soon hold any value, and their constants are not worth interning.
            _ if self.state(flow) == TypeState::ANY_PRIMITIVE => return,
            _ => self.lattice.primitive(constant),
        };
        self.add(flow, state);
    }

    pub(super) fn mirror(&mut self, class: ClassId) -> ImageObject {
        self.include(Constant::Class(class), ObjectCause::Mirror(class))
    }

    /// Puts an object into the image.
    fn include(&mut self, constant: Constant, cause: ObjectCause) -> ImageObject {
        let id = self.host.materialize(constant);
        if let Some(object) = self.objects[id].expand() {
            return object;
        }
        let mirrored = self.host.mirrored(id);
        let constant = mirrored.map_or(constant, Constant::Class);
        let class = self.host.constants().class_of(constant);
        let ty = self.type_of(class);
        let object = self.lattice.objects.push(ObjectInfo { constant, ty });
        self.heap_ids.push(id);
        self.causes.objects.push((class, cause));
        self.objects[id] = object.into();
        self.types[ty].objects.push(object);
        self.tasks.push_back(Task::ScanObject(object));
        self.instantiate(ty, InstanceCause::Image(object));
        if let Some(class) = mirrored.filter(|class| !self.reached.contains(class)) {
            self.causes.held_mirrors.insert(class, object);
            self.reach_class(class);
        }
        object
    }

    pub(super) fn scan_object(&mut self, object: ImageObject) {
        let ty = self.lattice.objects[object].ty;
        if let Some(elements) = self.elements_of(ty) {
            for element in self.host.elements(self.heap_ids[object]) {
                self.add_constant(elements, element, ObjectCause::Element(object));
            }
        }
        let mut next = Some(ty);
        while let Some(ty) = next {
            for index in 0..self.types[ty].read_fields.len() {
                self.scan_slot(Some(object), self.types[ty].read_fields[index]);
            }
            next = self.lattice.hierarchy[ty].parent;
        }
    }

    /// Scans a field in the objects that are in the image now. Later ones have their own turn.
    pub(super) fn scan_field(&mut self, id: FieldId) {
        let field = self.classes().field(id);
        if field.is_static() {
            return self.scan_slot(None, id);
        }
        let declaring = self.type_of(field.class);
        for ty in self.members(Pool::All, declaring).to_vec() {
            for index in 0..self.types[ty].objects.len() {
                self.scan_slot(Some(self.types[ty].objects[index]), id);
            }
        }
    }

    /// `holder` is none for a static field.
    pub(super) fn scan_slot(&mut self, holder: Option<ImageObject>, field: FieldId) {
        let (value, cause) = match holder {
            Some(holder) => {
                (self.host.read_field(self.heap_ids[holder], field), ObjectCause::Field(holder, field))
            }
            None => (self.host.read_static(field), ObjectCause::Static(field)),
        };
        if self.classes().field(field).hints.contains(Hints::RESET) {
            self.add_zero(field);
        } else {
            let flow = self.field_flow(field);
            self.add_constant(flow, value, cause);
        }
    }

    pub(super) fn apply(&mut self, changes: &Changes) {
        changes.classes.iter().for_each(|&class| self.reach_class(class));
        let objects = changes.objects.iter().filter_map(|&object| self.objects[object].expand());
        self.tasks.extend(objects.map(Task::ScanObject));
        for &(object, field) in &changes.fields {
            self.tasks.extend(self.objects[object].expand().map(|object| Task::ScanSlot(object, field)));
        }
        let statics = changes.statics.iter().filter(|&field| self.causes.reads.contains_key(field));
        self.tasks.extend(statics.copied().map(Task::ScanField));
        changes.open_fields.iter().for_each(|&field| self.expose(field));
    }
}
