//! Which classes have instances.

use super::pools::Pool;
use super::{FlowId, Solver};
use crate::causes::InstanceCause;
use crate::lattice::{ImageObject, TypeId, TypeState};
use cranelift_entity::packed_option::PackedOption;
use model::{ClassId, FieldId};

#[derive(Clone, Default)]
pub(super) struct TypeFlows {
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
        self.join_pool(Pool::All, ty);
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
        let instances = self.instances(Pool::All, ty, false);
        self.connect(instances, flow);
        self.add(flow, TypeState::NULL);
    }
}
