//! The classes that the solver has met, numbered in a reproducible order, with a quick subtype test.

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};
use model::{ClassId, Classes, Kind};

/// Unlike a [`ClassId`], its number does not depend on thread timing, so sets may be sorted by it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TypeId(u32);
entity_impl!(TypeId, "type");

pub struct TypeInfo {
    pub class: ClassId,
    /// Sorted, with the type itself.
    pub supertypes: Box<[TypeId]>,
    /// The chain of parents, from `Object` down to the type itself.
    lineage: Box<[TypeId]>,
    /// The superclass or, for an array, the array of its component's parent.
    pub parent: Option<TypeId>,
    /// Of an array of references.
    pub component: Option<ClassId>,
    /// An interface, or an array of one: it can share subtypes with a type that is unrelated to it.
    is_mixin: bool,
}

#[derive(Default)]
pub struct Hierarchy {
    types: PrimaryMap<TypeId, TypeInfo>,
    ids: SecondaryMap<ClassId, PackedOption<TypeId>>,
}

impl std::ops::Index<TypeId> for Hierarchy {
    type Output = TypeInfo;

    fn index(&self, ty: TypeId) -> &TypeInfo {
        &self.types[ty]
    }
}

impl Hierarchy {
    pub fn find(&self, class: ClassId) -> Option<TypeId> {
        self.ids[class].expand()
    }

    pub fn intern(&mut self, classes: &dyn Classes, class: ClassId) -> TypeId {
        self.find(class).unwrap_or_else(|| self.add(classes, class))
    }

    fn add(&mut self, classes: &dyn Classes, id: ClassId) -> TypeId {
        let class = classes.class(id);
        let component = class.component().filter(|_| class.element() == Some(Kind::Reference));
        let mut parent = class.superclass;
        let mut is_mixin = class.is_interface();
        let mut above: Vec<ClassId> = class.superclass.iter().chain(&class.interfaces).copied().collect();
        if let Some(component) = component {
            let component = self.intern(classes, component);
            let array_of = |ty: TypeId| classes.array_of(self[ty].class);
            let others = self[component].supertypes.iter().copied().filter(|&ty| ty != component);
            above.extend(others.map(array_of));
            parent = self[component].parent.map(array_of).or(parent);
            is_mixin = self[component].is_mixin;
        }
        let mut supertypes = Vec::new();
        for class in above {
            let ty = self.intern(classes, class);
            supertypes.extend_from_slice(&self[ty].supertypes);
        }
        supertypes.push(self.types.next_key());
        supertypes.sort_unstable();
        supertypes.dedup();
        let parent = parent.and_then(|parent| self.find(parent));
        let ancestors = parent.iter().flat_map(|&parent| &self[parent].lineage);
        let lineage = ancestors.copied().chain([self.types.next_key()]).collect();
        let ty = self.types.push(TypeInfo {
            class: id,
            lineage,
            supertypes: supertypes.into(),
            parent,
            component,
            is_mixin,
        });
        self.ids[id] = ty.into();
        ty
    }

    pub fn is_subtype(&self, ty: TypeId, supertype: TypeId) -> bool {
        match &self[supertype] {
            _ if ty == supertype => true,
            TypeInfo { is_mixin: true, .. } => self[ty].supertypes.binary_search(&supertype).is_ok(),
            TypeInfo { lineage, .. } => self[ty].lineage.get(lineage.len() - 1) == Some(&supertype),
        }
    }

    /// Whether some class could be a subtype of both.
    pub fn may_overlap(&self, a: TypeId, b: TypeId) -> bool {
        self[a].is_mixin || self[b].is_mixin || self.is_subtype(a, b) || self.is_subtype(b, a)
    }

    /// The wider of the two if they are related, and otherwise their nearest common superclass.
    pub fn common_supertype(&self, a: TypeId, b: TypeId) -> TypeId {
        if self.is_subtype(a, b) {
            return b;
        }
        let mut common = a;
        while !self.is_subtype(b, common)
            && let Some(parent) = self[common].parent
        {
            common = parent;
        }
        common
    }
}
