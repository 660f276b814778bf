//! Answers the application's lookups whose arguments are no constants.

use super::candidates::is_outside_base;
use super::exposure::{Exposure, is_data};
use super::flows::Origins;
use super::internals::Subject;
use super::open::{Search, Step};
use super::roles::Role;
use super::summary::Place;
use super::{Open, Permission, Sort, supertypes};
use crate::World;
use crate::heap::members::members_of;
use crate::heap::requests::{Cause, Ground, Request};
use crate::heap::{BootedHeap, text};
use classpath::Owner;
use ir::Constant;
use model::{ClassId, Classes, Flags, Hints, OrderedMap, OrderedSet};
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// The numbers are those of arguments, counting a receiver.
#[derive(Clone, Copy)]
pub(in crate::heap) enum Question {
    /// Without a class, the members of any object.
    Members {
        sort: Sort,
        class: Option<usize>,
        name: Option<usize>,
    },
    Class {
        name: usize,
    },
    Initialization {
        class: usize,
    },
    Allocation {
        class: usize,
    },
    Array {
        component: usize,
    },
    Resource {
        name: usize,
    },
    Bundle {
        name: usize,
    },
}

/// What a wide lookup wants of each candidate.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Want {
    Members(Sort),
    Named(Sort, String),
    Permission(Permission),
}

#[derive(Clone, Default)]
struct Progress {
    /// The first call that has the want.
    cause: Option<Cause>,
    /// How many of each it has been applied to.
    candidates: usize,
    strangers: usize,
}

#[derive(Default)]
pub(super) struct Sites {
    list: Vec<(Arc<Request>, Question)>,
    /// How many of those have been answered, given the code that is in use.
    answered: usize,
    wants: OrderedMap<Want, Progress>,
    /// The types of the objects whose classes get to wide lookups, and how many classes in use have been tried.
    instances: OrderedMap<ClassId, usize>,
    /// How many of the candidates have been made findable, if they are named.
    named: usize,
    /// Whether the classes that are shared get there too.
    takes_shared: bool,
    exposed: FxHashSet<(ClassId, Sort, Exposure)>,
    /// The annotated members of exposed classes, until some code refers to the annotation.
    annotated: OrderedMap<Box<str>, Vec<(ClassId, Owner)>>,
    /// How many words and familiar classes have been matched with each other.
    matched: [usize; 2],
}

impl Sites {
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }
}

impl BootedHeap<'_> {
    pub(in crate::heap) fn ask(&mut self, request: Arc<Request>, question: Question) {
        self.class_used(self.world.classes.method(request.caller).class);
        self.search.sites.list.push((request, question));
    }

    /// `has_more_code` says that the earlier answers may be out of date.
    pub(super) fn answer_sites(&mut self, has_more_code: bool) {
        let world = self.world;
        let sites = &mut self.search.sites;
        let first = std::mem::replace(&mut sites.answered, sites.list.len());
        let (mut wide, mut seen) = (Vec::new(), FxHashSet::default());
        for index in if has_more_code { 0 } else { first }..sites.answered {
            let (request, question) = self.search.sites.list[index].clone();
            // Inlining makes many copies of a call.
            if seen.insert((request.caller, request.callee, request.arguments.clone())) {
                world.knowledge().inference.cause = Some(Cause::Guess(request.clone(), Ground::Argument));
                wide.extend(self.answer(&request, question));
            }
        }
        // The roles depend on all the wide lookups, and the candidates on the roles.
        for class in self.newly_used(Step::References) {
            self.search.candidates.note_references(world, class);
        }
        self.search.sites.takes_shared |= wide.iter().any(|origins| origins.is_incomplete);
        if self.search.sites.takes_shared && !wide.is_empty() {
            let shared = self.search.flows.trace(world, Place::Shared);
            self.search.internals.note_shared(&shared.instances);
            wide.push(shared);
        }
        for origins in wide {
            let Search { candidates, sites, .. } = &mut self.search;
            origins.literals.iter().for_each(|&(class, holder)| candidates.add_literal(world, class, holder));
            for &class in &origins.named {
                candidates.add_named(world, class, Exposure::Whole, Ground::Name);
            }
            origins.instances.iter().for_each(|&ty| _ = sites.instances.entry(ty).or_default());
        }
    }

    /// Returns the origins of a wide lookup.
    fn answer(&mut self, request: &Request, question: Question) -> Option<Origins> {
        let world = self.world;
        let permit = |class, permission| world.knowledge().inference.permit(class, permission);
        let (origins, wants) = match question {
            Question::Members { sort, class, name } => {
                let names =
                    name.map(|index| self.origins(request, index)).filter(|names| !names.is_incomplete);
                let names: Vec<_> =
                    names.map_or(vec![None], |names| names.texts.into_iter().map(Some).collect());
                let origins = class.map_or_else(|| self.any_object(), |index| self.origins(request, index));
                let Some(classes) = self.definite(&origins) else {
                    let caller = world.classes.method(request.caller).class;
                    if sort != Sort::Constructor && names == [None] {
                        self.search.candidates.roles.note_reflecting(world, caller);
                    }
                    let want =
                        |name: Option<String>| name.map_or(Want::Members(sort), |it| Want::Named(sort, it));
                    names.into_iter().for_each(|name| self.want_members(want(name), caller, &origins));
                    return Some(origins);
                };
                for class in classes {
                    names.iter().for_each(|name| self.look_up_in(class, sort, name.as_deref()));
                }
                return None;
            }
            Question::Class { name } => {
                let names = self.origins(request, name);
                let named = names.texts.iter().filter_map(|name| world.class_named(name));
                for class in
                    named.filter(|&class| !self.search.candidates.is_idle(world, class, Ground::Name))
                {
                    world.knowledge().inference.name(class);
                }
                names.literals.iter().for_each(|&(class, _)| world.knowledge().inference.name(class));
                if names.is_incomplete {
                    self.open_names(world.classes.method(request.caller).class);
                }
                return None;
            }
            Question::Resource { name } => {
                let names = self.origins(request, name);
                self.include_resources_named(names.texts.iter().map(String::as_str));
                if names.is_incomplete || !names.literals.is_empty() {
                    world.knowledge().inference.open(Open::Resources);
                }
                return None;
            }
            Question::Bundle { name } => {
                let names = self.origins(request, name);
                names.texts.iter().for_each(|name| self.include_bundle(name));
                for &(class, _) in &names.literals {
                    self.include_bundle(&world.classes.class(class).java_name());
                }
                if names.is_incomplete {
                    [Open::Resources, Open::Bundles]
                        .into_iter()
                        .for_each(|it| world.knowledge().inference.open(it));
                }
                return None;
            }
            Question::Initialization { class } => (self.origins(request, class), Permission::Initialize),
            Question::Allocation { class } => (self.origins(request, class), Permission::Allocate),
            Question::Array { component } => {
                world.knowledge().inference.open(Open::Arrays);
                (self.origins(request, component), Permission::MakeArrays)
            }
        };
        match self.definite(&origins) {
            Some(classes) => classes.into_iter().for_each(|class| permit(class, wants)),
            None => {
                self.want(Want::Permission(wants));
                return Some(origins);
            }
        }
        None
    }

    fn origins(&self, request: &Request, index: usize) -> Origins {
        let mut origins = Origins::default();
        match request.arguments[index] {
            Some(Constant::Class(class)) => {
                origins.literals.insert((class, self.world.classes.method(request.caller).class));
            }
            Some(name) => origins.texts.extend(text(&self.evaluator, name)),
            None => {
                let place = Place::argument(self.world, request.caller, request.callee, index);
                origins = self.search.flows.trace(self.world, place);
            }
        }
        origins
    }

    fn any_object(&self) -> Origins {
        Origins {
            instances: OrderedSet::from_iter([self.world.class(crate::names::OBJECT)]),
            ..Origins::default()
        }
    }

    /// All the classes that can get there, if that can be said. The JDK's types have too many instances to count.
    fn definite(&mut self, origins: &Origins) -> Option<OrderedSet<ClassId>> {
        let classes = self.world.classes;
        let is_bounded =
            |&ty: &ClassId| !classes.class(ty).is_jdk() || classes.class(ty).flags.contains(Flags::FINAL);
        if origins.is_incomplete || origins.has_unknown_name || !origins.instances.iter().all(is_bounded) {
            return None;
        }
        let mut found: OrderedSet<_> = origins.literals.iter().map(|&(class, _)| class).collect();
        found.extend(
            origins
                .named
                .iter()
                .filter(|&&class| !self.search.candidates.is_idle(self.world, class, Ground::Name)),
        );
        for &ty in &origins.instances {
            found.extend(self.used.iter().filter(|&&class| classes.is_subtype(class, ty)));
        }
        found.extend(found.iter().filter_map(|&class| classes.class(class).component()).collect::<Vec<_>>());
        Some(found)
    }

    fn look_up_in(&self, class: ClassId, sort: Sort, name: Option<&str>) {
        let (world, inference) = (self.world, &mut self.world.knowledge().inference);
        if name.is_none() && world.classes.class(class).is_jdk() && !world.is_opened(class) {
            let lineage = std::iter::successors(Some(class), |&class| world.classes.class(class).superclass);
            for class in lineage.take(if sort == Sort::Constructor { 1 } else { usize::MAX }) {
                inference.allow_members(world, class, sort, |_, flags| flags.contains(Flags::PUBLIC));
            }
            inference.list_with_supertypes(world, class, sort);
        } else {
            inference.look_up(world, class, sort, name);
            // A loop over the superclasses asks for their constructors too.
            supertypes(world, class).take(1).for_each(|superclass| inference.list(superclass, sort));
        }
    }

    fn want_members(&mut self, want: Want, caller: ClassId, origins: &Origins) {
        let world = self.world;
        let is_own = self.search.candidates.roles.of(world, caller) == Role::Own;
        let types = origins.instances.iter().filter(|&&ty| is_own || ty != world.class(crate::names::OBJECT));
        let declarers = matches!(want, Want::Named(..)).then_some(Subject::Declarers);
        for subject in types.copied().map(Subject::Instances).chain([Subject::Opened]).chain(declarers) {
            self.search.internals.add(want.clone(), subject, world.knowledge().inference.cause.clone());
        }
        if is_own && origins.is_incomplete {
            self.search.internals.add_for_shared(want.clone(), world.knowledge().inference.cause.clone());
        }
        self.want(want);
    }

    fn want(&mut self, want: Want) {
        let cause = self.world.knowledge().inference.cause.clone();
        self.search.sites.wants.entry(want).or_insert(Progress { cause, ..Progress::default() });
    }

    /// Gives each wide lookup what it wants of each candidate.
    pub(super) fn expose_candidates(&mut self) {
        let world = self.world;
        if world.knowledge().inference.resume(Open::Allocation) {
            self.want(Want::Permission(Permission::Allocate));
        }
        let Search { candidates, sites, .. } = &mut self.search;
        for (&ty, tried) in &mut sites.instances {
            let new = self.used[std::mem::replace(tried, self.used.len())..].iter();
            new.filter(|&&class| world.classes.is_subtype(class, ty))
                .for_each(|&class| candidates.add_instances(world, class));
        }
        if sites.takes_shared {
            for class in std::mem::take(&mut world.knowledge().annotation_values) {
                candidates.add_named(world, class, Exposure::Bean, Ground::Annotation);
            }
        }
        candidates.wake_adapters(world);
        if sites.takes_shared {
            candidates.follow_members(world);
        }
        self.name_candidates();
        for (want, mut progress) in self.search.sites.wants.clone() {
            let blame =
                |ground| world.knowledge().inference.cause = progress.cause.as_ref().map(|it| it.on(ground));
            while let Some((&(class, exposure), &ground)) =
                self.search.candidates.list.get_index(progress.candidates)
            {
                progress.candidates += 1;
                blame(ground);
                self.apply(&want, class, exposure);
            }
            while let Some(&class) = self.search.candidates.strangers.get_index(progress.strangers) {
                progress.strangers += 1;
                if matches!(&want, Want::Named(Sort::Method, name) if has_exported_method(world, class, name))
                {
                    blame(Ground::Instance);
                    self.apply(&want, class, Exposure::Listed);
                }
            }
            self.search.sites.wants.insert(want, progress);
        }
        self.allow_annotated_members();
        self.allow_members_in_words();
    }

    fn name_candidates(&mut self) {
        let (world, Search { candidates, sites, .. }) = (self.world, &mut self.search);
        let inference = &mut world.knowledge().inference;
        if !inference.resume(Open::Names) {
            return;
        }
        let cause = inference.cause.take();
        for (&(class, _), &ground) in
            &candidates.list[std::mem::replace(&mut sites.named, candidates.list.len())..]
        {
            // The name of any candidate may be written out, and read back.
            inference.cause = cause.as_ref().map(|cause| cause.on(ground));
            inference.permit(class, Permission::Find);
            let is_named = matches!(ground, Ground::Name | Ground::Orphan) && !is_outside_base(world, class);
            if is_named || candidates.roles.of(world, class) == Role::Own {
                inference.permit(class, Permission::Initialize);
            }
        }
    }

    fn apply(&mut self, want: &Want, id: ClassId, exposure: Exposure) {
        let (world, class) = (self.world, self.world.classes.class(id));
        match *want {
            Want::Members(sort) => self.expose(id, sort, exposure),
            Want::Named(sort, ref name) => world.knowledge().inference.look_up(world, id, sort, Some(name)),
            Want::Permission(permission) => {
                let is_permitted = match permission {
                    Permission::Allocate => {
                        !class.is_jdk() && matches!(exposure, Exposure::Bean | Exposure::Whole)
                    }
                    Permission::Initialize => exposure != Exposure::Listed && !is_outside_base(world, id),
                    _ if class.hints.contains(Hints::HIDDEN) => false,
                    _ if class.is_jdk() => class.flags.contains(Flags::PUBLIC),
                    _ => exposure != Exposure::Listed,
                };
                if is_permitted {
                    world.knowledge().inference.permit(id, permission);
                }
            }
        }
    }

    fn expose(&mut self, class: ClassId, sort: Sort, exposure: Exposure) {
        let world = self.world;
        if !self.search.sites.exposed.insert((class, sort, exposure)) {
            return;
        }
        world.knowledge().inference.list(class, sort);
        for (_, member) in members_of(world.classes, class, sort) {
            if exposure.allows(world, class, member) {
                world.knowledge().inference.allow_use(world, class, member);
            } else if !world.classes.class(class).is_jdk() {
                for annotation in world.annotation_names(class, member).filter(|it| !it.starts_with("java/"))
                {
                    self.search.sites.annotated.entry(annotation.into()).or_default().push((class, member));
                }
            }
        }
        for supertype in supertypes(world, class) {
            let inherited = if sort == Sort::Constructor {
                Exposure::Listed
            } else {
                exposure.inherited(world, supertype)
            };
            self.expose(supertype, sort, inherited);
        }
    }

    fn allow_annotated_members(&mut self) {
        let (world, Search { candidates, sites, .. }) = (self.world, &mut self.search);
        let inference = &mut world.knowledge().inference;
        let cause = sites
            .wants
            .iter()
            .find(|(want, _)| matches!(want, Want::Members(_)))
            .and_then(|(_, it)| it.cause.as_ref());
        inference.cause = cause.map(|cause| cause.on(Ground::Annotated));
        sites.annotated.retain(|annotation, members| {
            let is_asked_for = candidates.referenced.contains(annotation);
            if is_asked_for {
                members.iter().for_each(|&(class, member)| inference.allow_use(world, class, member));
            }
            !is_asked_for
        });
    }

    /// Templates and expressions call methods of the library classes that the program deals with, by name.
    fn allow_members_in_words(&mut self) {
        let (world, Search { candidates, sites, clues, .. }) = (self.world, &mut self.search);
        let Some(Progress { cause, .. }) = sites.wants.get(&Want::Members(Sort::Method)) else { return };
        let counts = [clues.words.len(), candidates.familiar.len()];
        if std::mem::replace(&mut sites.matched, counts) == counts {
            return;
        }
        let inference = &mut world.knowledge().inference;
        inference.cause = cause.as_ref().map(|cause| cause.on(Ground::Word));
        let basic =
            ["lang/String", "lang/Math", "lang/Integer", "lang/Long", "lang/Double", "util/ArrayList"];
        let basic = basic.map(|name| world.class(&format!("java/{name}")));
        let mut classes: OrderedSet<_> = candidates.familiar.iter().copied().chain(basic).collect();
        classes.retain(|&class| match candidates.roles.of(world, class) {
            Role::Jdk => is_data(world, class) || basic.contains(&class),
            role => role == Role::Library,
        });
        let mut next = 0;
        while let Some(&class) = classes.get_index(next) {
            next += 1;
            classes.extend(supertypes(world, class));
            let is_named =
                |name: &str, flags: Flags| flags.contains(Flags::PUBLIC) && clues.words.contains(name);
            inference.allow_members(world, class, Sort::Method, is_named);
        }
    }
}

/// Leaves out those of `Object`, which every class has.
fn has_exported_method(world: &World, class: ClassId, name: &str) -> bool {
    let lineage = std::iter::successors(Some(world.classes.class(class)), |class| {
        Some(world.classes.class(class.superclass?))
    });
    let methods = lineage.filter(|class| class.superclass.is_some()).flat_map(|class| &class.methods);
    let mut methods = methods.map(|&method| world.classes.method(method));
    world.classes.class(class).name.starts_with("java")
        && methods.any(|method| &*method.name == name && method.flags.contains(Flags::PUBLIC))
}
