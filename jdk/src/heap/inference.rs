//! What reflection may ask for at run time.
//!
//! A lookup with constant arguments brings in exactly what it names. One that the application makes with an unknown
//! class stays open over the application's classes in the image, and over those that it names.

use super::exposure::{Exposure, Exposures, classes_in};
use crate::World;
use crate::names::OBJECT;
use classpath::Owner;
use model::{ClassId, Classes, Hints, Shape};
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
    Serialization,
}

/// `None` stands for any class, or any name.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Lookup {
    class: Option<ClassId>,
    sort: Sort,
    name: Option<Box<str>>,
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
    newly_named: Vec<ClassId>,
    grown: bool,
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
        self.grown |= self.listed.insert((Some(class), sort));
    }

    pub fn allow_allocation(&mut self, class: ClassId) {
        self.grown |= self.allocated.insert(class);
    }

    pub fn open(&mut self, operation: Open) {
        self.grown |= self.open.insert(operation);
    }

    pub fn name(&mut self, class: ClassId) {
        self.make_findable(class);
        self.allow_initialization(class);
        self.grown |= self.exposures.named.insert(class);
    }

    pub fn make_findable(&mut self, class: ClassId) {
        if self.findable.insert(class) {
            self.newly_named.push(class);
        }
    }

    pub fn allow_initialization(&mut self, class: ClassId) {
        self.grown |= self.initialized.insert(class);
    }

    /// Returns whether that is new.
    pub fn note_used(&mut self, class: ClassId) -> bool {
        let is_new = self.exposures.used.insert(class);
        self.grown |= is_new && self.is_open(Open::Members);
        is_new
    }

    pub fn note_mentioned(&mut self, class: ClassId) {
        self.grown |= self.exposures.mentioned.insert(class);
    }

    pub fn note_open_lookup(&mut self, world: &World, caller: ClassId) {
        self.exposures.note_open_lookup(world, caller);
        self.open(Open::Members);
    }

    pub fn need_array_of(&mut self, component: ClassId) {
        self.grown |= self.array_components.insert(component);
    }

    pub fn is_open(&self, operation: Open) -> bool {
        self.open.contains(&operation)
    }

    pub fn take_named(&mut self) -> Vec<ClassId> {
        std::mem::take(&mut self.newly_named)
    }

    /// Whether any answer below may have changed since the last call.
    pub fn take_grown(&mut self) -> bool {
        std::mem::take(&mut self.grown)
    }

    pub fn lists(&mut self, world: &World, class: ClassId, sort: Sort) -> bool {
        let declares_wanted_method = || {
            let mut methods = world.classes.class(class).methods.iter();
            sort == Sort::Method
                && methods.any(|&method| self.has(None, sort, Some(&world.classes.method(method).name)))
        };
        let exposure = if self.listed.contains(&(None, sort)) {
            self.exposures.of(world, class)
        } else {
            Exposure::None
        };
        if exposure >= Exposure::Listed || (self.exposures.used.contains(&class) && declares_wanted_method())
        {
            self.list_with_supertypes(world, class, sort);
        }
        if exposure == Exposure::Whole {
            self.expose_related(world, class);
        }
        self.listed.contains(&(Some(class), sort))
    }

    /// Whether a listed member can be called, read or written.
    pub fn uses(&self, world: &World, class: ClassId, sort: Sort, name: &str) -> bool {
        let needed = if sort == Sort::Constructor { Exposure::Constructible } else { Exposure::Whole };
        let is_exposed =
            || self.exposures.of(world, class) >= needed || &*world.classes.class(class).name == OBJECT;
        self.has(Some(class), sort, Some(name))
            || self.has(Some(class), sort, None)
            || self.has(None, sort, Some(name))
            || (self.has(None, sort, None) && is_exposed())
    }

    pub fn initializes(&self, world: &World, class: ClassId) -> bool {
        self.initialized.contains(&class)
            || (self.is_open(Open::Names) && self.exposures.of(world, class) == Exposure::Whole)
    }

    pub fn allocates(&self, world: &World, class: ClassId) -> bool {
        self.allocated.contains(&class)
            || (self.is_open(Open::Allocation) && self.exposures.of(world, class) == Exposure::Whole)
    }

    pub fn makes_arrays_of(&self, world: &World, class: ClassId) -> bool {
        let declared = world.classes.class(class);
        let element = declared.name.trim_start_matches('[');
        let is_common =
            matches!(element, "Ljava/lang/Object;" | "Ljava/lang/String;") || !element.starts_with('L');
        let is_shallow = declared.name.len() - element.len() <= if is_common { 2 } else { 0 };
        self.array_components.contains(&class)
            || matches!(declared.shape, Shape::Primitive(_))
            || (self.open.contains(&Open::Arrays) && is_shallow && !declared.hints.contains(Hints::HIDDEN))
    }

    fn grant(&mut self, class: Option<ClassId>, sort: Sort, name: Option<&str>) {
        self.grown |= self.lookups.insert(Lookup { class, sort, name: name.map(Into::into) });
        self.listed.insert((class, sort));
    }

    fn has(&self, class: Option<ClassId>, sort: Sort, name: Option<&str>) -> bool {
        self.lookups.contains(&Lookup { class, sort, name: name.map(Into::into) })
    }

    /// What a whole class inherits is as open as the rest of it, and its members' types will be looked at in turn.
    fn expose_related(&mut self, world: &World, id: ClassId) {
        let (classes, class) = (world.classes, world.classes.class(id));
        for supertype in supertypes(world, id).filter(|&supertype| !classes.class(supertype).is_jdk()) {
            self.grown |= self.exposures.named.insert(supertype);
        }
        let fields =
            class.fields.iter().map(|&field| (Owner::Field(field), &*classes.field(field).descriptor));
        let methods =
            class.methods.iter().map(|&method| (Owner::Method(method), &*classes.method(method).descriptor));
        for (member, descriptor) in fields.chain(methods).chain([(Owner::Class(id), "")]) {
            let signature = world.attribute_text(id, member, "Signature").unwrap_or(descriptor);
            classes_in(world, signature).into_iter().for_each(|class| self.note_mentioned(class));
        }
    }

    fn list_with_supertypes(&mut self, world: &World, class: ClassId, sort: Sort) {
        if self.listed.insert((Some(class), sort)) {
            self.grown = true;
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
