//! What reflection may ask for at run time.
//!
//! A lookup with constant arguments brings in exactly what it names. For any other, `sites` asks `flows` which classes
//! and names can get there. If that is a definite list, those are included. If not, the site is *wide*: `candidates`
//! collects what could get to any such site, and `exposure` opens as much of each class as its role calls for.
//! `entries` adds what metadata names. All of them record their decisions in [`Inference`].

mod candidates;
mod clues;
mod entries;
mod exceptions;
mod exposure;
mod flows;
mod internals;
mod launches;
mod mbeans;
mod open;
mod roles;
mod signatures;
mod sites;
mod summary;

pub(super) use clues::literals;
pub(super) use open::Search;
pub(super) use roles::references;
pub(super) use sites::Question;

use super::members::{members_of, name_and_flags};
use super::requests::Cause;
use crate::World;
use classpath::Owner;
use model::{ClassId, Classes, Flags, OrderedSet, Shape};
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Sort {
    Field,
    Method,
    Constructor,
}

impl Sort {
    pub const ALL: [Sort; 3] = [Sort::Field, Sort::Method, Sort::Constructor];
}

/// The operations that the program applies to classes or names that cannot be told.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Open {
    Names,
    Resources,
    Bundles,
    Arrays,
    Allocation,
    Annotations,
    /// Calls that ignore overriding.
    ExactCalls,
    /// Parsing generic signatures.
    Generics,
    /// Asking for the method that a local class is declared in.
    Enclosing,
    /// Reading the annotations of packages.
    Packages,
    /// Asking a `StackWalker`'s frame for its method's type.
    FrameTypes,
    MBeans,
    MBeanProxies,
    Proxies,
    Services,
    Serialization,
    /// A key store serializes secret keys.
    SealedKeys,
    /// A `ForkJoinTask` makes another exception like the one that a different thread has thrown.
    Rethrowing,
    /// A socket makes another with its address in the message.
    Rewording,
    /// A `TransformerException` asks its causes for theirs.
    NestedExceptions,
    /// Starting child processes.
    Processes,
}

/// What may be done to a class, apart from using its members.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Permission {
    Find,
    Initialize,
    Allocate,
    MakeArrays,
    List(Sort),
}

#[derive(Default)]
pub(super) struct Inference {
    /// What the decisions that are being made now answer to.
    pub cause: Option<Cause>,
    permissions: FxHashSet<(ClassId, Permission)>,
    /// The members that can be called, read or written.
    pub usable: OrderedSet<Owner>,
    causes: FxHashMap<Owner, Cause>,
    /// The lookups that have been extended to supertypes.
    searched: FxHashSet<(ClassId, Sort, Option<Box<str>>)>,
    open: FxHashMap<Open, Option<Cause>>,
    serializable: FxHashSet<ClassId>,
    newly_findable: Vec<ClassId>,
    growth: Growth,
}

/// The classes about which an answer may have changed.
#[derive(Default)]
pub(super) struct Growth {
    pub classes: OrderedSet<ClassId>,
    /// Those among them whose members are concerned.
    pub members: OrderedSet<ClassId>,
    pub everywhere: bool,
}

impl Inference {
    /// Includes the members of that name, or all, that a class declares or inherits.
    pub fn look_up(&mut self, world: &World, class: ClassId, sort: Sort, name: Option<&str>) {
        self.look_up_declared(world, class, sort, name);
        if sort != Sort::Constructor {
            self.look_up_inherited(world, class, sort, name);
        }
    }

    pub fn look_up_declared(&mut self, world: &World, class: ClassId, sort: Sort, name: Option<&str>) {
        self.allow_members(world, class, sort, |other, _| name.is_none_or(|name| name == other));
    }

    /// Lists the class's members of a sort, and lets the program use those whose names and flags pass.
    pub fn allow_members(
        &mut self,
        world: &World,
        class: ClassId,
        sort: Sort,
        passes: impl Fn(&str, Flags) -> bool,
    ) {
        self.list(class, sort);
        for (_, member) in members_of(world.classes, class, sort) {
            let (name, flags) = name_and_flags(world.classes, member);
            if passes(name, flags) {
                self.allow_use(world, class, member);
            }
        }
    }

    /// Shows the members, without making them usable.
    pub fn list(&mut self, class: ClassId, sort: Sort) {
        self.permit(class, Permission::List(sort));
    }

    pub fn list_with_supertypes(&mut self, world: &World, class: ClassId, sort: Sort) {
        self.list(class, sort);
        if sort != Sort::Constructor {
            supertypes(world, class).for_each(|supertype| self.list_with_supertypes(world, supertype, sort));
        }
    }

    pub fn allow_use(&mut self, world: &World, class: ClassId, member: Owner) {
        if !self.usable.insert(member) {
            return;
        }
        self.note_cause(member);
        self.growth.classes.insert(class);
        self.growth.members.insert(class);
        let (name, flags) = name_and_flags(world.classes, member);
        if flags.contains(Flags::STATIC) || name == "<init>" {
            self.permit(class, Permission::Initialize);
        }
    }

    pub fn permit(&mut self, class: ClassId, permission: Permission) {
        if !self.permissions.insert((class, permission)) {
            return;
        }
        self.growth.classes.insert(class);
        match permission {
            Permission::Find => {
                self.note_cause(Owner::Class(class));
                self.newly_findable.push(class);
            }
            Permission::List(_) => _ = self.growth.members.insert(class),
            _ => {}
        }
    }

    /// Lets `Class.forName` succeed.
    pub fn name(&mut self, class: ClassId) {
        self.permit(class, Permission::Find);
        self.permit(class, Permission::Initialize);
    }

    pub fn open(&mut self, operation: Open) {
        if !self.is_open(operation) {
            self.open.insert(operation, self.cause.clone());
            self.growth.everywhere = true;
        }
    }

    /// Returns whether the operation is open. If it is, the next decisions answer to the call that opened it.
    pub fn resume(&mut self, operation: Open) -> bool {
        let cause = self.open.get(&operation);
        cause.map(|cause| self.cause = cause.as_ref().map(Cause::as_guess)).is_some()
    }

    /// Returns whether that is new.
    pub fn note_serializable(&mut self, class: ClassId) -> bool {
        self.serializable.insert(class)
    }

    pub fn is_open(&self, operation: Open) -> bool {
        self.open.contains_key(&operation)
    }

    pub fn permits(&self, class: ClassId, permission: Permission) -> bool {
        self.permissions.contains(&(class, permission))
    }

    pub fn lists_anything_of(&self, class: ClassId) -> bool {
        Sort::ALL.iter().any(|&sort| self.permits(class, Permission::List(sort)))
    }

    pub fn is_usable(&self, member: Owner) -> bool {
        self.usable.contains(&member)
    }

    pub fn cause_of(&self, subject: Owner) -> Option<&Cause> {
        self.causes.get(&subject)
    }

    pub fn makes_arrays_of(&self, world: &World, class: ClassId) -> bool {
        let declared = world.classes.class(class);
        let element = declared.name.trim_start_matches('[');
        let dimensions = declared.name.len() - element.len();
        let is_common = matches!(element, "Ljava/lang/Object;" | "Ljava/lang/String;") || element.len() == 1;
        let is_basic = if dimensions == 0 {
            element.strip_prefix("java/lang/").is_some_and(|name| !name.contains(['/', '$']))
        } else {
            is_common && dimensions <= 2
        };
        self.permits(class, Permission::MakeArrays)
            || matches!(declared.shape, Shape::Primitive(_))
            || (is_basic && self.is_open(Open::Arrays))
    }

    pub fn take_findable(&mut self) -> Vec<ClassId> {
        std::mem::take(&mut self.newly_findable)
    }

    pub fn take_growth(&mut self) -> Growth {
        std::mem::take(&mut self.growth)
    }

    /// What is private to the JDK's supertypes is closed to the program anyway.
    fn look_up_inherited(&mut self, world: &World, class: ClassId, sort: Sort, name: Option<&str>) {
        for supertype in supertypes(world, class) {
            if self.searched.insert((supertype, sort, name.map(Into::into))) {
                let is_jdk = world.classes.class(supertype).is_jdk();
                self.allow_members(world, supertype, sort, |other, flags| match name {
                    Some(name) => name == other,
                    None => !is_jdk || flags.contains(Flags::PUBLIC),
                });
                self.look_up_inherited(world, supertype, sort, name);
            }
        }
    }

    fn note_cause(&mut self, subject: Owner) {
        self.causes.extend(self.cause.clone().map(|cause| (subject, cause)));
    }
}

fn supertypes<'a>(world: &'a World, class: ClassId) -> impl Iterator<Item = ClassId> + 'a {
    let class = world.classes.class(class);
    class.superclass.iter().chain(&class.interfaces).copied()
}
