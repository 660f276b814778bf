//! What reflection may ask for at run time.
//!
//! A lookup with constant arguments brings in exactly what it names. One that the application makes with an unknown
//! class stays open over the application's classes in the image, and over those that it names.

use super::exposure::{Exposure, Exposures, classes_in, is_invoker};
use crate::World;
use crate::names::OBJECT;
use classpath::Owner;
use model::{ClassId, Classes, Hints, OrderedSet, Shape};
use rustc_hash::FxHashSet;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Sort {
    Field,
    Method,
    Constructor,
}

/// The operations that the application applies to classes that are not constants.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Open {
    Names,
    Resources,
    Arrays,
    Allocation,
    Annotations,
    /// Calls that ignore overriding.
    ExactCalls,
    /// Parsing generic signatures.
    Generics,
    /// Looking up members.
    Members,
    Proxies,
    Services,
    Serialization,
}

/// `None` stands for any class, or any name.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Lookup {
    class: Option<ClassId>,
    sort: Sort,
    name: Option<Box<str>>,
}

/// The classes about which an answer may have changed.
#[derive(Default)]
pub(super) struct Growth {
    pub classes: OrderedSet<ClassId>,
    pub everywhere: bool,
}

impl Growth {
    fn note(&mut self, is_new: bool, class: Option<ClassId>) {
        match class.filter(|_| is_new) {
            Some(class) => _ = self.classes.insert(class),
            None => self.everywhere |= is_new,
        }
    }
}

#[derive(Default)]
pub(super) struct Inference {
    lookups: FxHashSet<Lookup>,
    /// The lookups that have been extended to supertypes.
    searched: FxHashSet<Lookup>,
    /// The classes whose members of a sort are listed, whether or not they can be used.
    listed: FxHashSet<(Option<ClassId>, Sort)>,
    open: FxHashSet<Open>,
    exposures: Exposures,
    /// Reflection may initialize these.
    initialized: FxHashSet<ClassId>,
    /// Each can be found by name.
    findable: FxHashSet<ClassId>,
    array_components: FxHashSet<ClassId>,
    allocated: FxHashSet<ClassId>,
    serializable: FxHashSet<ClassId>,
    newly_named: Vec<ClassId>,
    growth: Growth,
}

impl Inference {
    pub fn look_up(&mut self, world: &World, class: Option<ClassId>, sort: Sort, name: Option<&str>) {
        if !self.searched.insert(Lookup { class, sort, name: name.map(Into::into) }) {
            return;
        }
        self.grant(class, sort, name);
        // Public members are inherited.
        if let Some(class) = class.filter(|_| sort != Sort::Constructor) {
            supertypes(world, class).for_each(|supertype| self.look_up(world, Some(supertype), sort, name));
        }
    }

    pub fn look_up_declared(&mut self, class: ClassId, sort: Sort, name: Option<&str>) {
        self.grant(Some(class), sort, name);
    }

    /// Shows the members, without making them usable.
    pub fn list(&mut self, class: ClassId, sort: Sort) {
        self.growth.note(self.listed.insert((Some(class), sort)), Some(class));
    }

    pub fn allow_allocation(&mut self, class: ClassId) {
        self.growth.note(self.allocated.insert(class), Some(class));
    }

    pub fn open(&mut self, operation: Open) {
        self.growth.note(self.open.insert(operation), None);
    }

    pub fn name(&mut self, class: ClassId) {
        self.make_findable(class);
        self.allow_initialization(class);
        self.growth.note(self.exposures.named.insert(class), Some(class));
    }

    pub fn make_findable(&mut self, class: ClassId) {
        if self.findable.insert(class) {
            self.newly_named.push(class);
        }
    }

    pub fn allow_initialization(&mut self, class: ClassId) {
        self.growth.note(self.initialized.insert(class), Some(class));
    }

    /// Returns whether that is new.
    pub fn note_used(&mut self, class: ClassId) -> bool {
        let is_new = self.exposures.used.insert(class);
        self.growth.note(is_new, Some(class));
        is_new
    }

    /// Returns whether that is new.
    pub fn note_serializable(&mut self, class: ClassId) -> bool {
        self.serializable.insert(class)
    }

    pub fn note_literal(&mut self, class: ClassId) {
        self.growth.note(self.exposures.literals.insert(class), Some(class));
    }

    pub fn note_open_lookup(&mut self, world: &World, caller: ClassId) {
        self.exposures.note_open_lookup(world, caller);
        self.open(Open::Members);
    }

    pub fn need_array_of(&mut self, component: ClassId) {
        self.growth.note(self.array_components.insert(component), Some(component));
    }

    pub fn is_open(&self, operation: Open) -> bool {
        self.open.contains(&operation)
    }

    pub fn take_named(&mut self) -> Vec<ClassId> {
        std::mem::take(&mut self.newly_named)
    }

    pub fn take_growth(&mut self) -> Growth {
        std::mem::take(&mut self.growth)
    }

    pub fn lists(&mut self, world: &World, class: ClassId, sort: Sort) -> bool {
        let declares_wanted_method = || {
            let mut methods = world.classes.class(class).methods.iter();
            sort == Sort::Method
                && !is_invoker(world.classes.class(class))
                && methods.any(|&method| self.has(None, sort, Some(&world.classes.method(method).name)))
        };
        let exposure = if self.listed.contains(&(None, sort)) {
            self.exposures.of(world, class)
        } else {
            Exposure::None
        };
        if exposure != Exposure::None || (self.exposures.used.contains(&class) && declares_wanted_method()) {
            self.expose_supertypes(world, class, exposure);
            self.list_with_supertypes(world, class, sort);
        }
        self.listed.contains(&(Some(class), sort))
    }

    /// Whether a listed member can be called, read or written.
    pub fn uses(&mut self, world: &World, class: ClassId, member: Owner, sort: Sort, name: &str) -> bool {
        let exposure =
            if self.has(None, sort, None) { self.exposures.of(world, class) } else { Exposure::None };
        let is_exposed = exposure.allows(world, member);
        if is_exposed && exposure != Exposure::Constructible {
            self.expose_related(world, class, member);
        }
        is_exposed
            || self.has(Some(class), sort, Some(name))
            || self.has(Some(class), sort, None)
            || self.has(None, sort, Some(name))
            || (self.has(None, sort, None) && &*world.classes.class(class).name == OBJECT)
    }

    pub fn initializes(&self, world: &World, class: ClassId) -> bool {
        self.initialized.contains(&class)
            || (self.is_open(Open::Names) && self.exposures.of(world, class) == Exposure::Whole)
    }

    pub fn allocates(&self, world: &World, class: ClassId) -> bool {
        self.allocated.contains(&class)
            || (self.is_open(Open::Allocation)
                && matches!(self.exposures.of(world, class), Exposure::Data | Exposure::Whole))
    }

    pub fn makes_arrays_of(&self, world: &World, class: ClassId) -> bool {
        let declared = world.classes.class(class);
        let element = declared.name.trim_start_matches('[');
        let is_common = matches!(element, "Ljava/lang/Object;" | "Ljava/lang/String;") || element.len() == 1;
        let is_shallow = declared.name.len() - element.len() <= if is_common { 2 } else { 0 };
        self.array_components.contains(&class)
            || matches!(declared.shape, Shape::Primitive(_))
            || (self.open.contains(&Open::Arrays)
                && is_shallow
                && !declared.hints.contains(Hints::HIDDEN)
                && (is_common
                    || declared.name.starts_with("java/lang/")
                    || self.exposures.of(world, class) != Exposure::None))
    }

    fn grant(&mut self, class: Option<ClassId>, sort: Sort, name: Option<&str>) {
        self.growth.note(self.lookups.insert(Lookup { class, sort, name: name.map(Into::into) }), class);
        self.listed.insert((class, sort));
    }

    fn has(&self, class: Option<ClassId>, sort: Sort, name: Option<&str>) -> bool {
        self.lookups.contains(&Lookup { class, sort, name: name.map(Into::into) })
    }

    /// The types of an open member will be looked at in turn.
    fn expose_related(&mut self, world: &World, class: ClassId, member: Owner) {
        let descriptor = match member {
            Owner::Field(field) => &*world.classes.field(field).descriptor,
            Owner::Method(method) => &*world.classes.method(method).descriptor,
            Owner::Class(_) => "",
        };
        let signature = world.attribute_text(class, member, "Signature").unwrap_or(descriptor);
        for class in classes_in(world, signature) {
            self.growth.note(self.exposures.mentioned.insert(class), Some(class));
        }
    }

    /// What a class inherits is as open as the rest of it.
    fn expose_supertypes(&mut self, world: &World, class: ClassId, exposure: Exposure) {
        let as_exposed = match exposure {
            Exposure::Whole => &mut self.exposures.named,
            Exposure::Constructible => &mut self.exposures.literals,
            Exposure::Data => &mut self.exposures.mentioned,
            Exposure::Listed | Exposure::None => return,
        };
        for class in supertypes(world, class).filter(|&supertype| !world.classes.class(supertype).is_jdk()) {
            self.growth.note(as_exposed.insert(class), Some(class));
        }
    }

    fn list_with_supertypes(&mut self, world: &World, class: ClassId, sort: Sort) {
        if self.listed.insert((Some(class), sort)) {
            self.growth.note(true, Some(class));
            if sort != Sort::Constructor {
                supertypes(world, class)
                    .for_each(|supertype| self.list_with_supertypes(world, supertype, sort));
            }
        }
    }
}

fn supertypes<'a>(world: &'a World, class: ClassId) -> impl Iterator<Item = ClassId> + 'a {
    let class = world.classes.class(class);
    class.superclass.iter().chain(&class.interfaces).copied()
}
