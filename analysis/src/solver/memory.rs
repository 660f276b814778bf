//! Fields and array elements: one flow for each field, and one for each class of arrays of references.

use super::instances::Subscriber;
use super::{FlowId, Solver, Task};
use crate::causes::{ObjectCause, ReadCause};
use crate::flows::FlowKind;
use crate::lattice::{Filter, TypeId, TypeState, Values};
use cranelift_entity::packed_option::PackedOption;
use ir::{Constant, Stamp};
use model::{FieldId, Hints, Kind};

#[derive(Clone, Default)]
pub(super) struct FieldFlows {
    flow: PackedOption<FlowId>,
    /// The loads that took their value from a constant object, and are not linked to the flow.
    folded_loads: Vec<FlowId>,
    /// It is static, and the host has been asked for its value.
    has_cell: bool,
    is_open: bool,
}

impl Solver<'_> {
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

    pub(super) fn open(&mut self, field: FieldId) {
        if std::mem::replace(&mut self.fields[field].is_open, true) {
            return;
        }
        let flow = self.read(field, ReadCause::Open);
        self.add_any_value(field);
        for load in std::mem::take(&mut self.fields[field].folded_loads) {
            self.connect(flow, load);
        }
    }

    fn add_any_value(&mut self, id: FieldId) {
        let flow = self.field_flow(id);
        let field = self.classes().field(id);
        match field.kind {
            Kind::Reference => self.add_any_reference(flow, self.classes().find_type(&field.descriptor)),
            _ => self.add(flow, TypeState::ANY_PRIMITIVE),
        }
    }

    /// Marks the field as read, which brings in the values that it has in the image. Returns its flow.
    fn read(&mut self, id: FieldId, cause: ReadCause) -> FlowId {
        if !self.causes.reads.contains_key(&id) {
            self.causes.reads.insert(id, cause);
            let field = self.classes().field(id);
            let (class, hints) = (field.class, field.hints);
            if field.is_static() {
                self.decide(class);
                self.fields[id].has_cell = true;
            } else {
                let ty = self.type_of(class);
                self.types[ty].read_fields.push(id);
            }
            self.tasks.push_back(Task::ScanField(id));
            if hints.intersects(Hints::MUTABLE | Hints::RUN_TIME_STATE) {
                self.add_any_value(id);
            }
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
            && !self.fields[field].is_open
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

    /// None unless it is an array of references.
    pub(super) fn elements_of(&mut self, array: TypeId) -> Option<FlowId> {
        let component = self.lattice.hierarchy[array].component?;
        if self.types[array].elements.is_none() {
            self.types[array].elements =
                self.new_merge(Filter::Within(Stamp::declared(Some(component)))).into();
        }
        self.types[array].elements.expand()
    }

    /// Links a load or a store of elements to the arrays that are new to it, and ignores other objects.
    pub(super) fn update_element_access(&mut self, access: FlowId, arrays: Values) {
        let flow = &mut self.flows[access];
        let handled = std::mem::replace(&mut flow.handled, arrays);
        let stored = (flow.kind == FlowKind::StoreElement).then_some(flow.inputs[1]);
        for array in self.lattice.added_types(arrays, handled) {
            self.notify(stored.map_or(Subscriber::Loads(access), Subscriber::Stores), array);
        }
        if let Values::Saturated(bound) = arrays
            && arrays != handled
            && let Some(bound) = self.arrays_within(bound)
        {
            let shared = self.shared_elements(bound, stored.is_some());
            match stored {
                Some(stored) => self.connect(stored, shared),
                None => self.connect(shared, access),
            }
        }
    }

    /// The type of all the arrays of references that are instances of `bound`.
    fn arrays_within(&mut self, bound: TypeId) -> Option<TypeId> {
        if self.lattice.hierarchy[bound].component.is_some() {
            return Some(bound);
        }
        let all = self.type_of(self.classes().array_of(self.object_class));
        self.lattice.hierarchy.is_subtype(all, bound).then_some(all)
    }

    fn shared_elements(&mut self, bound: TypeId, for_stores: bool) -> FlowId {
        let fresh = self.flows.next_key();
        let flows = &mut self.types[bound];
        let slot = if for_stores { &mut flows.shared_stores } else { &mut flows.shared_loads };
        if let Some(flow) = slot.expand() {
            return flow;
        }
        *slot = fresh.into();
        self.new_merge(Filter::Within(Stamp::declared(self.lattice.hierarchy[bound].component)));
        self.subscribe(bound, if for_stores { Subscriber::Stores(fresh) } else { Subscriber::Loads(fresh) });
        fresh
    }
}
