//! What a flow lets in.

use super::{Lattice, TypeId, TypeList, TypeState, Values};
use ir::Stamp;
use model::{ClassId, Classes};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filter {
    /// What the stamp admits. That includes every primitive.
    Within(Stamp),
    /// The objects that are not instances of the class (or, if `exact`, not of that very class), and null if
    /// `null` is set.
    Outside {
        class: ClassId,
        exact: bool,
        null: bool,
    },
    Null,
    /// These two are for integers.
    Equal(i32),
    Unequal(i32),
}

impl Filter {
    pub const ALL: Filter = Filter::Within(Stamp { class: None, exact: false, non_null: false });
    pub const NON_NULL: Filter = Filter::Within(Stamp { class: None, exact: false, non_null: true });

    pub fn instance_of(class: ClassId) -> Filter {
        Filter::Within(Stamp { class: Some(class), exact: false, non_null: true })
    }

    pub fn admits_null(self) -> bool {
        match self {
            Filter::Within(stamp) => !stamp.non_null,
            Filter::Outside { null, .. } => null,
            Filter::Null => true,
            Filter::Equal(_) | Filter::Unequal(_) => false,
        }
    }
}

pub struct Filtered {
    pub state: TypeState,
    /// All that the filter admits are instances of this.
    pub bound: Option<TypeId>,
    pub remainder: Option<Remainder>,
}

/// What passes of a saturated state that is wider than the filter. It grows with the wider pool, and
/// may well be nothing, so only the solver can supply it.
#[derive(Clone, Copy)]
pub struct Remainder {
    pub wide: TypeId,
    pub within: TypeId,
    pub exact: bool,
}

impl Lattice {
    pub fn filter(&mut self, classes: &dyn Classes, filter: Filter, state: TypeState) -> Filtered {
        let (mut bound, mut remainder) = (None, None);
        let values = match filter {
            Filter::Within(Stamp { class: None, .. }) => state.values,
            Filter::Within(Stamp { class: Some(class), exact, .. }) => {
                let ty = self.hierarchy.intern(classes, class);
                bound = Some(ty);
                match state.values {
                    Values::Saturated(wide) if exact => {
                        remainder = self.hierarchy.is_subtype(ty, wide).then_some(Remainder {
                            wide,
                            within: ty,
                            exact,
                        });
                        Values::None
                    }
                    Values::Saturated(wide) if !self.hierarchy.is_subtype(wide, ty) => {
                        remainder = self.hierarchy.may_overlap(ty, wide).then_some(Remainder {
                            wide,
                            within: ty,
                            exact,
                        });
                        Values::None
                    }
                    values => self.retain(values, ty, exact, true),
                }
            }
            Filter::Outside { class, exact, .. } => {
                let ty = self.hierarchy.intern(classes, class);
                match state.values {
                    Values::Saturated(wide) if !exact && self.hierarchy.is_subtype(wide, ty) => Values::None,
                    values => self.retain(values, ty, exact, false),
                }
            }
            Filter::Null => Values::None,
            Filter::Equal(key) | Filter::Unequal(key) => {
                let is_key = self.constant(state).map(|constant| constant.integer() == Some(key.into()));
                let wanted = filter == Filter::Equal(key);
                if is_key.is_none_or(|is_key| is_key == wanted) { state.values } else { Values::None }
            }
        };
        Filtered { state: TypeState { null: state.null && filter.admits_null(), values }, bound, remainder }
    }

    /// Keeps the listed classes for which the type test gives `wanted`.
    fn retain(&mut self, values: Values, test: TypeId, exact: bool, wanted: bool) -> Values {
        let keeps =
            |&ty: &TypeId| wanted == if exact { ty == test } else { self.hierarchy.is_subtype(ty, test) };
        if self.types(values).iter().all(keeps) {
            return values;
        }
        let kept: TypeList = self.types(values).iter().copied().filter(keeps).collect();
        self.set(&kept)
    }
}
