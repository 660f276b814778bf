//! Type states: the sets of values that flows hold, and how they are joined and filtered.

mod filter;
mod hierarchy;

pub use filter::{Filter, Remainder};
pub use hierarchy::{Hierarchy, TypeId};

use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap, entity_impl};
use ir::Constant;
use model::OrderedSet;
use smallvec::SmallVec;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PrimitiveId(u32);
entity_impl!(PrimitiveId, "primitive");

/// An object of the image heap that live code can reach.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ImageObject(u32);
entity_impl!(ImageObject, "image_object");

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SetId(u32);
entity_impl!(SetId, "set");

/// Sets and constants are interned, so equal states have equal bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TypeState {
    pub null: bool,
    pub values: Values,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Values {
    #[default]
    None,
    Primitive(PrimitiveId),
    /// Also the state of a flow that only says "control gets here".
    AnyPrimitive,
    Object(ImageObject),
    /// Any instance of these classes, of which there is at least one.
    Classes(SetId),
    /// Any instance of the subtypes in this bound's pool, of which there is at least one.
    Saturated(TypeId),
}

impl TypeState {
    pub const EMPTY: TypeState = TypeState { null: false, values: Values::None };
    pub const NULL: TypeState = TypeState { null: true, values: Values::None };
    pub const ANY_PRIMITIVE: TypeState = TypeState { null: false, values: Values::AnyPrimitive };

    pub fn is_empty(self) -> bool {
        self == TypeState::EMPTY
    }
}

impl From<Values> for TypeState {
    fn from(values: Values) -> TypeState {
        TypeState { null: false, values }
    }
}

pub struct ObjectInfo {
    pub constant: Constant,
    pub ty: TypeId,
}

pub type TypeList = SmallVec<[TypeId; 32]>;

pub struct Lattice {
    pub hierarchy: Hierarchy,
    pub objects: PrimaryMap<ImageObject, ObjectInfo>,
    /// Each is sorted.
    sets: OrderedSet<SmallVec<[TypeId; 4]>>,
    singletons: SecondaryMap<TypeId, Values>,
    primitives: OrderedSet<Constant>,
    saturation: usize,
}

impl Lattice {
    pub fn new(saturation: usize) -> Lattice {
        Lattice {
            hierarchy: Hierarchy::default(),
            objects: PrimaryMap::new(),
            sets: OrderedSet::default(),
            singletons: SecondaryMap::new(),
            primitives: OrderedSet::default(),
            saturation,
        }
    }

    pub fn primitive(&mut self, constant: impl Into<Constant>) -> TypeState {
        Values::Primitive(PrimitiveId::new(self.primitives.insert_full(constant.into()).0)).into()
    }

    /// Any instance of the classes, which must be sorted.
    pub fn set(&mut self, types: &[TypeId]) -> Values {
        if types.is_empty() {
            return Values::None;
        }
        let index = self.sets.get_index_of(types).unwrap_or_else(|| self.sets.insert_full(types.into()).0);
        Values::Classes(SetId::new(index))
    }

    /// Any instance of this very class.
    pub fn only(&mut self, ty: TypeId) -> Values {
        if self.singletons[ty] == Values::None {
            self.singletons[ty] = self.set(&[ty]);
        }
        self.singletons[ty]
    }

    /// The classes that `values` lists, sorted. A saturated state lists none.
    pub fn types(&self, values: Values) -> &[TypeId] {
        match values {
            Values::Object(object) => std::slice::from_ref(&self.objects[object].ty),
            Values::Classes(set) => &self.sets[set.index()],
            _ => &[],
        }
    }

    /// The classes that `values` lists and `earlier` does not.
    pub fn added_types(&self, values: Values, earlier: Values) -> TypeList {
        let earlier = self.types(earlier);
        self.types(values).iter().copied().filter(|ty| earlier.binary_search(ty).is_err()).collect()
    }

    /// Other objects of the same classes.
    pub fn without_identity(&mut self, values: Values) -> Values {
        match values {
            Values::Object(object) => self.only(self.objects[object].ty),
            other => other,
        }
    }

    /// The state's only value, if it has just one.
    pub fn constant(&self, state: TypeState) -> Option<Constant> {
        match (state.null, state.values) {
            (true, Values::None) => Some(Constant::Null),
            (false, Values::Primitive(primitive)) => Some(self.primitives[primitive.index()]),
            (false, Values::Object(object)) => Some(self.objects[object].constant),
            _ => None,
        }
    }

    /// A type of which every object in `values` is an instance.
    pub fn supertype(&self, values: Values) -> Option<TypeId> {
        match values {
            Values::Saturated(ty) => Some(ty),
            _ => self.types(values).iter().copied().reduce(|a, b| self.hierarchy.common_supertype(a, b)),
        }
    }

    /// Whether one reference could be in both states.
    pub fn may_be_same(&self, a: TypeState, b: TypeState) -> bool {
        let within =
            |bound, values| self.types(values).iter().any(|&ty| self.hierarchy.is_subtype(ty, bound));
        (a.null && b.null)
            || match (a.values, b.values) {
                (Values::Object(a), Values::Object(b)) => a == b,
                (Values::Saturated(a), Values::Saturated(b)) => self.hierarchy.may_overlap(a, b),
                (Values::Saturated(bound), other) | (other, Values::Saturated(bound)) => within(bound, other),
                (a, b) => self.types(a).iter().any(|ty| self.types(b).contains(ty)),
            }
    }

    /// A state that holds both. If they lie within `bound`, so does the result.
    pub fn join(&mut self, a: TypeState, b: TypeState, bound: Option<TypeId>) -> TypeState {
        TypeState { null: a.null || b.null, values: self.join_values(a.values, b.values, bound) }
    }

    fn join_values(&mut self, a: Values, b: Values, bound: Option<TypeId>) -> Values {
        match (a, b) {
            _ if a == b => a,
            (Values::None, other) | (other, Values::None) => other,
            (Values::Primitive(_) | Values::AnyPrimitive, _)
            | (_, Values::Primitive(_) | Values::AnyPrimitive) => Values::AnyPrimitive,
            (Values::Saturated(a), Values::Saturated(b)) => self.saturate(a, &[b], bound),
            (Values::Saturated(ty), other) | (other, Values::Saturated(ty)) => {
                self.saturate(ty, self.types(other), bound)
            }
            _ => {
                let mut union = self.added_types(b, a);
                if union.is_empty() {
                    return self.without_identity(a);
                }
                union.extend_from_slice(self.types(a));
                union.sort_unstable();
                if union.len() > self.saturation {
                    self.saturate(union[0], &union[1..], bound)
                } else {
                    self.set(&union)
                }
            }
        }
    }

    fn saturate(&self, first: TypeId, others: &[TypeId], bound: Option<TypeId>) -> Values {
        let common = others.iter().fold(first, |common, &ty| self.hierarchy.common_supertype(common, ty));
        Values::Saturated(bound.filter(|&bound| !self.hierarchy.is_subtype(common, bound)).unwrap_or(common))
    }
}
