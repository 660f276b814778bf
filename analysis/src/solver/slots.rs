//! The accesses that name no field: those of array elements, with one flow for each class of arrays of references,
//! and raw ones, which reach the elements and the exposed fields of the objects that flow to them.

use super::pools::{Pool, Subscriber};
use super::{FlowId, Solver};
use crate::causes::ReadCause;
use crate::flows::{Direction, SlotAccess};
use crate::lattice::{Filter, TypeId, Values};
use ir::Stamp;
use model::{FieldId, Kind, OrderedSet};
use rustc_hash::FxHashMap;

#[derive(Default)]
pub(super) struct Slots {
    /// Each stands in for the slots of all the classes in a bound's pool, where a saturated object is accessed.
    shared: FxHashMap<(TypeId, SlotAccess), FlowId>,
    /// What raw accesses load from, or store to, the instances of a type.
    raw: FxHashMap<(TypeId, Direction), FlowId>,
    pub exposed: OrderedSet<FieldId>,
}

impl Solver<'_> {
    /// None unless it is an array of references.
    pub(super) fn elements_of(&mut self, array: TypeId) -> Option<FlowId> {
        let component = self.lattice.hierarchy[array].component?;
        if self.types[array].elements.is_none() {
            self.types[array].elements =
                self.new_merge(Filter::Within(Stamp::declared(Some(component)))).into();
        }
        self.types[array].elements.expand()
    }

    /// Links an access to the objects that are new to it. `user` is the flow of the loaded or stored values.
    pub(super) fn update_slots(&mut self, flow: FlowId, access: SlotAccess, objects: Values) {
        let handled = std::mem::replace(&mut self.flows[flow].handled, objects);
        let user = match access.direction {
            Direction::Load => flow,
            Direction::Store => self.flows[flow].inputs[1],
        };
        for ty in self.lattice.added_types(objects, handled) {
            self.link_slots(user, access, ty);
        }
        if let Values::Saturated(bound) = objects
            && objects != handled
            && let Some(within) = if access.is_raw { Some(bound) } else { self.arrays_within(bound) }
        {
            let shared = self.shared_slots(bound, within, access);
            self.connect_towards(access.direction, user, shared);
        }
    }

    pub(super) fn link_slots(&mut self, user: FlowId, access: SlotAccess, ty: TypeId) {
        let slots =
            if access.is_raw { Some(self.raw_slots(ty, access.direction)) } else { self.elements_of(ty) };
        slots.into_iter().for_each(|slots| self.connect_towards(access.direction, user, slots));
    }

    /// `Unsafe` has handed out the field's offset.
    pub(super) fn expose(&mut self, id: FieldId) {
        if !self.slots.exposed.insert(id) {
            return;
        }
        let field = self.classes().field(id);
        let (kind, is_static, class) = (field.kind, field.is_static(), field.class);
        // Raw accesses of primitives are not followed, and an array stands in for the holder of a static field.
        if kind != Kind::Reference || is_static {
            self.open(id);
        }
        if kind == Kind::Reference {
            let holder =
                self.type_of(if is_static { self.classes().array_of(self.object_class) } else { class });
            self.types[holder].exposed_fields.push(id);
            for direction in [Direction::Load, Direction::Store] {
                if let Some(&slots) = self.slots.raw.get(&(holder, direction)) {
                    self.link_exposed(slots, direction, id);
                }
            }
        }
    }

    fn raw_slots(&mut self, ty: TypeId, direction: Direction) -> FlowId {
        if let Some(&slots) = self.slots.raw.get(&(ty, direction)) {
            return slots;
        }
        let slots = self.new_merge(Filter::ALL);
        self.slots.raw.insert((ty, direction), slots);
        let inherited = self.elements_of(ty).or_else(|| {
            let parent = self.lattice.hierarchy[ty].parent?;
            Some(self.raw_slots(parent, direction))
        });
        inherited.into_iter().for_each(|inherited| self.connect_towards(direction, slots, inherited));
        for field in self.types[ty].exposed_fields.clone() {
            self.link_exposed(slots, direction, field);
        }
        slots
    }

    fn link_exposed(&mut self, slots: FlowId, direction: Direction, field: FieldId) {
        match direction {
            Direction::Load => {
                let flow = self.read(field, ReadCause::Open);
                self.connect(flow, slots);
            }
            Direction::Store => {
                let fitting = self.new_merge(self.declared(&self.classes().field(field).descriptor));
                let flow = self.overwrite(field);
                self.connect(slots, fitting);
                self.connect(fitting, flow);
            }
        }
    }

    fn connect_towards(&mut self, direction: Direction, user: FlowId, slots: FlowId) {
        match direction {
            Direction::Load => self.connect(slots, user),
            Direction::Store => self.connect(user, slots),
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

    fn shared_slots(&mut self, bound: TypeId, within: TypeId, access: SlotAccess) -> FlowId {
        self.slots.shared.get(&(bound, access)).copied().unwrap_or_else(|| {
            let shared =
                self.new_merge(Filter::Within(Stamp::declared(self.lattice.hierarchy[within].component)));
            self.slots.shared.insert((bound, access), shared);
            self.subscribe(Pool::Of(bound), within, Subscriber::Slots(shared, access));
            shared
        })
    }
}
