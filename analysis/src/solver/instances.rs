//! Which classes have instances, and who must hear of each new one.

use super::calls::SiteId;
use super::{FlowId, Solver};
use crate::causes::InstanceCause;
use crate::flows::SlotAccess;
use crate::lattice::{Filter, ImageObject, TypeId, TypeState};
use cranelift_entity::packed_option::PackedOption;
use ir::Stamp;
use model::{ClassId, FieldId};

#[derive(Clone, Default)]
pub(super) struct TypeFlows {
    /// Its instantiated subtypes, itself included.
    pub instantiated: Vec<TypeId>,
    subscribers: Vec<Subscriber>,
    instances: PackedOption<FlowId>,
    exact_instances: PackedOption<FlowId>,
    /// What arrays of this very class hold.
    pub elements: PackedOption<FlowId>,
    /// Of this very class.
    pub objects: Vec<ImageObject>,
    /// Among the instance fields that it declares.
    pub read_fields: Vec<FieldId>,
    /// The fields of references that it declares, and whose offsets are known.
    pub exposed_fields: Vec<FieldId>,
    is_instantiated: bool,
    /// Code creates instances of it or of a subclass, so the fields that it declares start as zero.
    is_allocated: bool,
}

/// Hears of each instantiated subtype of some type.
#[derive(Clone, Copy)]
pub(super) enum Subscriber {
    Instances(FlowId),
    Call(SiteId),
    Slots(FlowId, SlotAccess),
}

impl Solver<'_> {
    /// Gives a class its hub and its mirror.
    pub(super) fn reach_class(&mut self, id: ClassId) {
        if !self.reached.insert(id) {
            return;
        }
        let class = self.classes().class(id);
        let related = class.superclass.iter().chain(&class.interfaces).copied().chain(class.component());
        related.collect::<Vec<_>>().into_iter().for_each(|class| self.reach_class(class));
        self.host.class_reached(id);
        self.mirror(id);
    }

    pub(super) fn instantiate(&mut self, ty: TypeId, cause: InstanceCause) {
        if std::mem::replace(&mut self.types[ty].is_instantiated, true) {
            return;
        }
        let class = self.lattice.hierarchy[ty].class;
        self.causes.instances.insert(class, cause);
        self.host.class_used(class);
        let supertypes = self.lattice.hierarchy[ty].supertypes.clone();
        supertypes.iter().for_each(|&supertype| self.types[supertype].instantiated.push(ty));
        if let Some(flow) = self.types[ty].exact_instances.expand() {
            self.notify(Subscriber::Instances(flow), ty);
        }
        for supertype in supertypes {
            for index in 0..self.types[supertype].subscribers.len() {
                self.notify(self.types[supertype].subscribers[index], ty);
            }
        }
        self.reach_class(class);
    }

    /// Instantiates a class as `new` does, with every field or element zero.
    pub(super) fn allocate(&mut self, class: ClassId, cause: InstanceCause) -> TypeId {
        let ty = self.type_of(class);
        self.instantiate(ty, cause);
        if let Some(elements) = self.elements_of(ty) {
            self.add(elements, TypeState::NULL);
        }
        let mut next = Some(ty);
        while let Some(ty) = next.filter(|&ty| !std::mem::replace(&mut self.types[ty].is_allocated, true)) {
            for field in self.classes().class(self.lattice.hierarchy[ty].class).fields.clone() {
                if !self.classes().field(field).is_static() {
                    self.add_zero(field);
                }
            }
            next = self.lattice.hierarchy[ty].parent;
        }
        ty
    }

    pub fn instantiated_subtypes(&self, ty: TypeId) -> &[TypeId] {
        &self.types[ty].instantiated
    }

    pub fn is_allocated(&self, class: ClassId) -> bool {
        self.lattice.hierarchy.find(class).is_some_and(|ty| self.types[ty].is_allocated)
    }

    pub(super) fn add_root_class(&mut self, class: ClassId) {
        let ty = self.allocate(class, InstanceCause::Root);
        if let Some(elements) = self.elements_of(ty) {
            self.add_any_reference(elements, self.lattice.hierarchy[ty].component);
        }
    }

    /// Lets the flow hold null, and any instance of the class or else of `Object`.
    pub(super) fn add_any_reference(&mut self, flow: FlowId, class: Option<ClassId>) {
        let ty = self.type_of(class.unwrap_or(self.object_class));
        let instances = self.instances_of(ty);
        self.connect(instances, flow);
        self.add(flow, TypeState::NULL);
    }

    /// The flow of every instance of a type. It too saturates.
    pub(super) fn instances_of(&mut self, ty: TypeId) -> FlowId {
        self.types[ty].instances.expand().unwrap_or_else(|| {
            let flow = self.new_merge(Filter::instance_of(self.lattice.hierarchy[ty].class));
            self.types[ty].instances = flow.into();
            self.subscribe(ty, Subscriber::Instances(flow));
            flow
        })
    }

    pub(super) fn exact_instances_of(&mut self, ty: TypeId) -> FlowId {
        self.types[ty].exact_instances.expand().unwrap_or_else(|| {
            let flow = self.new_merge(Filter::Within(Stamp::exactly(self.lattice.hierarchy[ty].class)));
            self.types[ty].exact_instances = flow.into();
            if self.types[ty].is_instantiated {
                self.notify(Subscriber::Instances(flow), ty);
            }
            flow
        })
    }

    pub(super) fn subscribe(&mut self, bound: TypeId, subscriber: Subscriber) {
        self.types[bound].subscribers.push(subscriber);
        for index in 0..self.types[bound].instantiated.len() {
            self.notify(subscriber, self.types[bound].instantiated[index]);
        }
    }

    fn notify(&mut self, subscriber: Subscriber, ty: TypeId) {
        match subscriber {
            Subscriber::Instances(flow) => {
                let instances = self.lattice.set(&[ty]);
                self.add(flow, instances.into());
            }
            Subscriber::Call(site) => self.dispatch(site, ty, None),
            Subscriber::Slots(user, access) => self.link_slots(user, access, ty),
        }
    }
}
