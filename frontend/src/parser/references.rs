//! Checks that references are used as their classes allow.
//!
//! Parsing records where each reference comes from and what each use demands. Afterwards, every source of a use
//! is tested against that demand. This needs neither stack maps nor common superclasses, so it accepts all that
//! either of the JVM's verifiers accepts. A missing class has no instances, and passes every test.

use crate::bytecode::Invalid;
use cranelift_entity::{PrimaryMap, entity_impl};
use model::{ClassId, Classes, Kind};
use rustc_hash::FxHashSet;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ReferenceType(u32);
entity_impl!(ReferenceType);

impl ReferenceType {
    /// Fits every use: null, a missing class, a primitive, or any value in trusted code.
    pub const ANY: ReferenceType = ReferenceType(0);
}

pub enum Source {
    Any,
    Class(ClassId),
    ElementOf(ReferenceType),
    Merge(Vec<ReferenceType>),
    /// The result of `new`, until a constructor has run.
    Uninitialized(ClassId),
    UninitializedThis,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Demand {
    Initialized,
    /// By the verifier's rules, under which an interface accepts every object.
    AssignableTo(ClassId),
    SubtypeOf(ClassId),
    Array,
    /// `Byte` accepts arrays of booleans too.
    ArrayOf(Kind),
}

struct Use {
    ty: ReferenceType,
    demand: Demand,
    bci: u16,
    /// The code is valid even if the demand is not met, but then needs a test at run time.
    is_assumption: bool,
}

pub struct References<'a> {
    classes: &'a dyn Classes,
    is_trusted: bool,
    sources: PrimaryMap<ReferenceType, Source>,
    uses: Vec<Use>,
}

impl<'a> References<'a> {
    /// For trusted code, nothing is recorded.
    pub fn new(classes: &'a dyn Classes, is_trusted: bool) -> References<'a> {
        References { classes, is_trusted, sources: PrimaryMap::from_iter([Source::Any]), uses: Vec::new() }
    }

    pub fn add(&mut self, source: Source) -> ReferenceType {
        if self.is_trusted { ReferenceType::ANY } else { self.sources.push(source) }
    }

    pub fn of_class(&mut self, class: Option<ClassId>) -> ReferenceType {
        class.map_or(ReferenceType::ANY, |class| self.add(Source::Class(class)))
    }

    pub fn source(&self, ty: ReferenceType) -> &Source {
        &self.sources[ty]
    }

    pub fn is_uninitialized(&self, ty: ReferenceType) -> bool {
        matches!(self.sources[ty], Source::Uninitialized(_) | Source::UninitializedThis)
    }

    /// Adds a source to a merge, and tells whether `merge` can stand for it.
    pub fn join(&mut self, merge: ReferenceType, ty: ReferenceType) -> bool {
        match &mut self.sources[merge] {
            Source::Merge(types) => types.push(ty),
            _ => return merge == ty,
        }
        true
    }

    pub fn demand(&mut self, ty: ReferenceType, demand: Demand, bci: u16) {
        if ty != ReferenceType::ANY {
            self.uses.push(Use { ty, demand, bci, is_assumption: false });
        }
    }

    pub fn assume(&mut self, ty: ReferenceType, demand: Demand, bci: u16) {
        if ty != ReferenceType::ANY {
            self.uses.push(Use { ty, demand, bci, is_assumption: true });
        }
    }

    /// Returns the bcis of the assumptions that may not hold.
    pub fn check(&self) -> Result<FxHashSet<u16>, Invalid> {
        let mut doubts = FxHashSet::default();
        let mut passed = FxHashSet::default();
        for &Use { ty, demand, bci, is_assumption } in &self.uses {
            if self.meets(ty, demand, &mut passed) {
                continue;
            }
            if !is_assumption {
                return Err(Invalid(format!("Bad type on operand stack at {bci}")));
            }
            doubts.insert(bci);
            passed.clear();
        }
        Ok(doubts)
    }

    /// `passed` holds merges, each with a demand on its elements at some depth, that need no second look.
    fn meets(
        &self,
        ty: ReferenceType,
        demand: Demand,
        passed: &mut FxHashSet<(ReferenceType, Demand, u8)>,
    ) -> bool {
        let mut pending: smallvec::SmallVec<[_; 8]> = smallvec::smallvec![(ty, 0u8)];
        while let Some((ty, depth)) = pending.pop() {
            match self.sources[ty] {
                Source::Any => {}
                Source::Class(class) => {
                    let element =
                        (0..depth).try_fold(class, |array, _| self.classes.class(array).component());
                    if !element.is_some_and(|element| self.class_meets(element, demand)) {
                        return false;
                    }
                }
                // No array has more dimensions than a byte can count, so a deeper source is null.
                Source::ElementOf(array) => pending.extend(depth.checked_add(1).map(|depth| (array, depth))),
                Source::Merge(ref types) => {
                    if passed.insert((ty, demand, depth)) {
                        pending.extend(types.iter().map(|&ty| (ty, depth)));
                    }
                }
                Source::Uninitialized(_) | Source::UninitializedThis => return false,
            }
        }
        true
    }

    fn class_meets(&self, class: ClassId, demand: Demand) -> bool {
        let element = self.classes.class(class).element();
        match demand {
            Demand::Initialized => true,
            Demand::AssignableTo(target) => self.is_assignable(class, target),
            Demand::SubtypeOf(target) => self.classes.is_subtype(class, target),
            Demand::Array => element.is_some(),
            Demand::ArrayOf(kind) => {
                element == Some(kind) || kind == Kind::Byte && element == Some(Kind::Boolean)
            }
        }
    }

    fn is_assignable(&self, class: ClassId, target: ClassId) -> bool {
        let (from, to) = (self.classes.class(class), self.classes.class(target));
        match (from.component(), to.component()) {
            (Some(class), Some(target)) if from.element() == to.element() => {
                self.is_assignable(class, target)
            }
            _ => class == target || to.is_interface() || self.classes.is_subtype(class, target),
        }
    }
}
