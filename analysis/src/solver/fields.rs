//! Fields: one flow for each, whatever the object.

use super::{FlowId, Solver, Task};
use crate::causes::{ObjectCause, ReadCause};
use crate::lattice::{Filter, TypeState, Values};
use abi::known::KnownField;
use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;
use ir::Constant;
use model::{FieldId, Hints, Kind};

#[derive(Clone, Default)]
pub(super) struct FieldFlows {
    flow: PackedOption<FlowId>,
    /// The loads that took their value from a constant object, and are not linked to the flow.
    folded_loads: Vec<FlowId>,
    /// It is static, and the host has been asked for its value.
    has_cell: bool,
    /// Something other than a store to this field may write it, even if it is final.
    is_overwritten: bool,
}

/// What the executable needs of a field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FieldUse {
    /// Nothing: strengthened graphs neither load nor store it.
    #[default]
    None,
    Anywhere,
    /// `Unsafe` has handed out its offset, which therefore must stay.
    AtItsOffset,
}

impl Solver<'_> {
    /// At the fixed point.
    pub fn field_uses(&self) -> SecondaryMap<FieldId, FieldUse> {
        let reference = self.classes().find_class(KnownField::Referent.name().0);
        // The program creates `Reference`s, so it can tell when an object dies.
        let observes_liveness = reference.is_some_and(|class| self.is_allocated(class));
        let mut uses = SecondaryMap::new();
        for (field, flows) in self.fields.iter().filter(|(_, flows)| flows.flow.is_some()) {
            let state = self.field_state(field);
            let is_needed = if self.causes.reads.contains_key(&field) {
                // Each load of a field with one value becomes that constant.
                flows.is_overwritten || self.lattice.constant(state).is_none()
            } else {
                // A field that nobody reads still keeps its objects alive. Image objects never die.
                observes_liveness && matches!(state.values, Values::Classes(_) | Values::Saturated(_))
            };
            let is_jdk = || self.classes().class(self.classes().field(field).class).is_jdk();
            if is_needed || (self.limits.keep_frame_states && !is_jdk()) {
                uses[field] = FieldUse::Anywhere;
            }
        }
        self.slots.exposed.iter().for_each(|&field| uses[field] = FieldUse::AtItsOffset);
        uses
    }

    /// What the field can hold; without the image's values unless it is read.
    pub fn field_state(&self, field: FieldId) -> TypeState {
        self.fields[field].flow.expand().map_or(TypeState::EMPTY, |flow| self.state(flow))
    }

    pub(super) fn field_flow(&mut self, field: FieldId) -> FlowId {
        self.fields[field].flow.expand().unwrap_or_else(|| {
            let flow = self.new_merge(Filter::ALL);
            self.fields[field].flow = flow.into();
            flow
        })
    }

    pub(super) fn add_zero(&mut self, field: FieldId) {
        let zero = match self.classes().field(field).kind {
            Kind::Reference => TypeState::NULL,
            kind => self.lattice.primitive(Constant::zero(kind.into())),
        };
        let flow = self.field_flow(field);
        self.add(flow, zero);
    }

    /// Counts the field as read, and as holding any value of its type.
    pub(super) fn open(&mut self, id: FieldId) {
        let flow = self.read(id, ReadCause::Open);
        self.overwrite(id);
        let field = self.classes().field(id);
        match field.kind {
            Kind::Reference => self.add_any_reference(flow, self.classes().find_type(&field.descriptor)),
            _ => self.add(flow, TypeState::ANY_PRIMITIVE),
        }
    }

    /// Stops trusting the field's values in the image to last. Returns its flow.
    pub(super) fn overwrite(&mut self, field: FieldId) -> FlowId {
        self.fields[field].is_overwritten = true;
        for load in std::mem::take(&mut self.fields[field].folded_loads) {
            self.link_load(load, field);
        }
        self.field_flow(field)
    }

    /// Marks the field as read, which brings in the values that it has in the image. Returns its flow.
    pub(super) fn read(&mut self, id: FieldId, cause: ReadCause) -> FlowId {
        if !self.causes.reads.contains_key(&id) {
            self.causes.reads.insert(id, cause);
            let field = self.classes().field(id);
            let (class, is_static, filter) =
                (field.class, field.is_static(), self.declared(&field.descriptor));
            let flow = self.field_flow(id);
            self.flows[flow].filter = filter;
            if is_static {
                self.decide(class);
                self.fields[id].has_cell = true;
            } else {
                let ty = self.type_of(class);
                self.types[ty].read_fields.push(id);
            }
            self.tasks.push_back(Task::ScanField(id));
        }
        self.field_flow(id)
    }

    pub(super) fn enable_load(&mut self, load: FlowId, field: FieldId) {
        if self.classes().field(field).is_static() {
            self.link_load(load, field);
        } else {
            self.observe_inputs(load, 1);
        }
    }

    fn link_load(&mut self, load: FlowId, field: FieldId) {
        let flow = self.read(field, ReadCause::Code(self.owner(load)));
        self.connect(flow, load);
    }

    /// While a load has one constant object whose field never changes, it takes that field's value alone.
    pub(super) fn update_load(&mut self, load: FlowId, field: FieldId, objects: Values) {
        const LINKED: Values = Values::AnyPrimitive;
        let handled = self.flows[load].handled;
        if handled == LINKED || handled == objects {
            return;
        }
        let never_folded = Hints::MUTABLE | Hints::RUN_TIME_STATE | Hints::RESET;
        if let Values::Object(object) = objects
            && !self.fields[field].is_overwritten
            && !self.classes().field(field).hints.intersects(never_folded)
            && let Some(value) =
                self.host.constants().field_value(self.lattice.objects[object].constant, field)
        {
            self.flows[load].handled = objects;
            self.fields[field].folded_loads.push(load);
            self.add_constant(load, value, ObjectCause::Code(self.owner(load)));
        } else {
            self.flows[load].handled = LINKED;
            self.link_load(load, field);
        }
    }

    pub(super) fn enable_store(&mut self, value: FlowId, field: FieldId) {
        if self.classes().field(field).is_static()
            && !std::mem::replace(&mut self.fields[field].has_cell, true)
        {
            self.host.read_static(field);
        }
        let flow = self.field_flow(field);
        self.connect(value, flow);
    }
}
