//! What wide lookups get of the classes that are no candidates, above all the JDK's own.
//!
//! A program may probe any object for a member, and with `--add-opens` it may take the JDK's objects apart.

use super::roles::package_of;
use super::sites::Want;
use super::{Sort, supertypes};
use crate::World;
use crate::heap::members::{members_of, name_and_flags};
use crate::heap::requests::{Cause, Ground};
use crate::heap::{BootedHeap, invoke, string};
use ir::Constant;
use model::{ClassId, Classes, Flags, Hints, OrderedMap, OrderedSet};

#[derive(Default)]
pub(super) struct Internals {
    probes: OrderedMap<(Want, Subject), Progress>,
    /// What the program's own code wants of classes that it takes from collections and arrays.
    of_shared: OrderedMap<Want, Option<Cause>>,
}

/// The classes that a want is applied to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Subject {
    /// The JDK's classes in use that are of this type, whose objects the application looks at.
    Instances(ClassId),
    /// Those in the packages that the build opens.
    Opened,
    /// Every class in the executable, only to learn whether it declares the name.
    Declarers,
}

#[derive(Clone)]
struct Progress {
    cause: Option<Cause>,
    /// How many classes have been tried.
    tried: usize,
}

impl Internals {
    pub fn add(&mut self, want: Want, subject: Subject, cause: Option<Cause>) {
        self.probes.entry((want, subject)).or_insert(Progress { cause, tried: 0 });
    }

    pub fn add_for_shared(&mut self, want: Want, cause: Option<Cause>) {
        self.of_shared.entry(want).or_insert(cause);
    }

    /// The classes of objects of these types are put into collections or arrays.
    pub fn note_shared(&mut self, types: &OrderedSet<ClassId>) {
        for (want, cause) in self.of_shared.clone() {
            types.iter().for_each(|&ty| self.add(want.clone(), Subject::Instances(ty), cause.clone()));
        }
    }
}

impl World<'_> {
    /// Whether it is the JDK's, and an `--add-opens` option names its package.
    pub(super) fn is_opened(&self, class: ClassId) -> bool {
        let class = self.classes.class(class);
        let options = self.launch.settings.modules.opens.iter();
        let mut packages = options.filter_map(|option| option.split(['/', '=']).nth(1));
        class.is_jdk() && packages.any(|package| package.split('.').eq(package_of(&class.name).split('/')))
    }
}

impl BootedHeap<'_> {
    pub(super) fn expose_internals(&mut self) {
        let world = self.world;
        let mut probes = std::mem::take(&mut self.search.internals.probes);
        for ((want, subject), progress) in &mut probes {
            world.knowledge().inference.cause = progress.cause.as_ref().map(|it| it.on(Ground::Instance));
            if let (Want::Named(sort, name), Subject::Declarers) = (want, subject) {
                let first = std::mem::replace(&mut progress.tried, self.reached.len());
                self.note_declarers(*sort, name, first);
                continue;
            }
            for &id in &self.used[std::mem::replace(&mut progress.tried, self.used.len())..] {
                let class = world.classes.class(id);
                match *subject {
                    _ if !class.is_jdk() || class.hints.contains(Hints::HIDDEN) => {}
                    Subject::Instances(ty) if world.classes.is_subtype(id, ty) => probe(world, want, id, ty),
                    Subject::Opened if world.is_opened(id) => open(world, want, id),
                    _ => {}
                }
            }
        }
        self.search.internals.probes = probes;
    }

    /// Lets the executable say that a class lacks the name, although it has no list of the class's members.
    fn note_declarers(&mut self, sort: Sort, name: &str, first: usize) {
        let world = self.world;
        let declarers = self.reached[first..].iter().filter(|&&class| declares(world, class, sort, name));
        let mut values: Vec<_> = declarers.copied().map(Constant::Class).collect();
        values.extend((first == 0).then_some(Constant::Null));
        for declarer in values {
            let args = [(sort == Sort::Field).into(), string(&self.evaluator, name), declarer];
            self.evaluator.evaluate(|evaluator| invoke(evaluator, "jkiln/vm/MemberNames", "add", &args));
        }
    }
}

/// `ty` is all that the program says about the object.
fn probe(world: &World, want: &Want, class: ClassId, ty: ClassId) {
    let inference = &mut world.knowledge().inference;
    match *want {
        Want::Named(sort, ref name) if declares_or_inherits(world, class, sort, name) => {
            inference.look_up(world, class, sort, Some(name))
        }
        // The methods of all classes would be too many.
        Want::Members(sort) if sort == Sort::Field || ty != world.class(crate::names::OBJECT) => {
            inference.list_with_supertypes(world, class, sort)
        }
        _ => {}
    }
}

fn open(world: &World, want: &Want, class: ClassId) {
    let inference = &mut world.knowledge().inference;
    match *want {
        Want::Named(sort, ref name) if declares(world, class, sort, name) => {
            inference.look_up_declared(world, class, sort, Some(name))
        }
        Want::Members(Sort::Field) => {
            let lineage = std::iter::successors(Some(class), |&class| world.classes.class(class).superclass);
            for class in lineage {
                let is_usable = world.is_opened(class) && class != world.class(crate::names::CLASS);
                inference.allow_members(world, class, Sort::Field, |_, flags| {
                    is_usable && !flags.contains(Flags::STATIC)
                });
            }
        }
        Want::Members(sort) => inference.list_with_supertypes(world, class, sort),
        _ => {}
    }
}

fn declares(world: &World, class: ClassId, sort: Sort, name: &str) -> bool {
    members_of(world.classes, class, sort).any(|(_, member)| name_and_flags(world.classes, member).0 == name)
}

/// Leaves out what every class inherits from `Object`.
fn declares_or_inherits(world: &World, class: ClassId, sort: Sort, name: &str) -> bool {
    world.classes.class(class).superclass.is_some()
        && (declares(world, class, sort, name)
            || supertypes(world, class).any(|supertype| declares_or_inherits(world, supertype, sort, name)))
}
