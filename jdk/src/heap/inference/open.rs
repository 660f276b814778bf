//! Takes inference a step further each time that the analysis has run out of work.

use super::candidates::Candidates;
use super::clues::Clues;
use super::entries::Entries;
use super::exposure::Exposure;
use super::flows::Flows;
use super::internals::Internals;
use super::launches::Launches;
use super::mbeans::MBeans;
use super::roles::{package_of, references};
use super::signatures::classes_in;
use super::sites::Sites;
use super::{Open, Permission, Sort};
use crate::heap::BootedHeap;
use classpath::Owner;
use ir::{Constants, Initialization};
use model::{ClassId, Classes, OrderedSet};
use rustc_hash::FxHashMap;

/// Something that is done once for each class in use.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Step {
    Survey,
    References,
    Words,
    Lambdas,
    Launches,
    ClassFiles,
    For(Open),
}

#[derive(Default)]
pub(in crate::heap) struct Search {
    pub(super) flows: Flows,
    pub(super) sites: Sites,
    pub(super) candidates: Candidates,
    pub(super) clues: Clues,
    pub(super) entries: Entries,
    pub(super) internals: Internals,
    pub(super) mbeans: MBeans,
    pub(super) launches: Launches,
    /// How many classes each step has been taken for.
    taken: FxHashMap<Step, usize>,
    /// The application's classes that code in use refers to, and that are not in use themselves.
    bordering: OrderedSet<ClassId>,
    /// The services of the class path whose providers have not been included.
    services: Option<Vec<ClassId>>,
}

impl Search {
    pub fn note_resource(&mut self, path: String) {
        self.clues.included.push(path);
    }
}

impl BootedHeap<'_> {
    pub(in crate::heap) fn infer(&mut self) {
        let world = self.world;
        let resume = |operation| world.knowledge().inference.resume(operation);
        self.apply_metadata();
        if !self.lambda_hosts.is_empty() {
            self.newly_used(Step::Lambdas).into_iter().for_each(|class| self.include_if_named_lambda(class));
        }
        if resume(Open::Proxies) {
            let classes = self.newly_used_by_application(Step::For(Open::Proxies));
            self.include_proxies_named_in(&classes);
        }
        if resume(Open::Serialization) {
            for class in self.newly_used(Step::For(Open::Serialization)) {
                self.include_serializables_of(class);
            }
        }
        if resume(Open::SealedKeys) {
            for class in self.newly_used(Step::For(Open::SealedKeys)) {
                self.include_if_sealed_key(class);
            }
        }
        self.include_members_of_exceptions();
        if resume(Open::Processes) {
            self.include_launched_classes();
        }
        if resume(Open::MBeans) {
            self.include_mbeans();
        }
        if resume(Open::FrameTypes) {
            self.newly_used(Step::For(Open::FrameTypes))
                .into_iter()
                .for_each(|class| self.include_frame_types(class));
        }
        if resume(Open::Annotations) {
            self.include_annotation_types();
        }
        if !self.search.sites.is_empty() {
            self.survey();
            let mut has_grown = self.search.flows.extend(world, &self.used);
            loop {
                let present = self.search.candidates.present.len();
                self.answer_sites(has_grown);
                self.follow_clues();
                self.expose_candidates();
                // An adapter that was passed over may be of use now.
                has_grown = self.search.candidates.present.len() > present;
                if !has_grown {
                    break;
                }
            }
            self.expose_internals();
        }
        if resume(Open::Services) {
            self.include_reached_services();
        }
        if resume(Open::Enclosing) {
            for class in self.newly_reached_by_application(Open::Enclosing) {
                self.list_enclosing_members(class);
            }
        }
        if resume(Open::Packages) {
            for class in self.newly_reached_by_application(Open::Packages) {
                let info = format!("{}/package-info", package_of(&world.classes.class(class).name));
                world
                    .classes
                    .find_class(&info)
                    .into_iter()
                    .for_each(|info| world.knowledge().inference.name(info));
            }
        }
        if resume(Open::Generics) {
            // A local class may use the type variables of its method.
            for class in self.newly_reached_by_application(Open::Generics) {
                let signature =
                    world.attribute_text(class, Owner::Class(class), "Signature").unwrap_or_default();
                if ["<T", ";T", "[T", "+T", "-T"].iter().any(|variable| signature.contains(variable)) {
                    self.list_enclosing_members(class);
                }
            }
            let knowledge = &mut *world.knowledge();
            for class in knowledge.signatures.drain(..).flat_map(|signature| classes_in(world, &signature)) {
                knowledge.inference.permit(class, Permission::Find);
            }
        }
    }

    /// A line for each of the classes whose members are open to lookups that could mean any class.
    pub fn describe_exposures(&self) -> impl Iterator<Item = String> {
        let classes = self.world.classes;
        let open =
            self.search.candidates.list.iter().filter(|((_, exposure), _)| *exposure != Exposure::Listed);
        open.map(move |(&(class, exposure), ground)| {
            let reason = ground.describe(classes).unwrap_or_default();
            format!("{} is exposed as {exposure:?}, since {reason}", classes.class(class).java_name())
        })
    }

    /// Code that ran at build time may have left classes and names behind, so it counts as in use too.
    fn survey(&mut self) {
        let world = self.world;
        loop {
            for class in self.newly_used(Step::Survey) {
                self.search.candidates.note_used(world, class);
                if !world.classes.class(class).is_jdk() {
                    let others = references(world, class).filter(|name| !name.starts_with("java/"));
                    let others = others.filter_map(|name| world.classes.find_class(name));
                    self.search
                        .bordering
                        .extend(others.filter(|&other| !world.classes.class(other).is_jdk()));
                }
            }
            let count = self.used.len();
            let mut bordering = std::mem::take(&mut self.search.bordering);
            bordering.retain(|&class| {
                if self.initialization(class) == Initialization::Done {
                    self.class_used(class);
                }
                !self.in_use.contains(&class)
            });
            self.search.bordering = bordering;
            if self.used.len() == count {
                break;
            }
        }
    }

    fn include_frame_types(&mut self, class: ClassId) {
        let (classes, inference) = (self.world.classes, &mut self.world.knowledge().inference);
        let descriptors =
            classes.class(class).methods.iter().map(|&method| &*classes.method(method).descriptor);
        for (parameters, result) in descriptors.filter_map(model::split_descriptor) {
            let types = parameters.into_iter().chain([result]).filter_map(|text| classes.find_type(text));
            types.for_each(|class| inference.permit(class, Permission::Find));
        }
    }

    /// A service that is no constant may be any whose class is in the executable.
    fn include_reached_services(&mut self) {
        let listed =
            || self.provided_services("").iter().filter_map(|name| self.world.class_named(name)).collect();
        let services: Vec<_> = self.search.services.clone().unwrap_or_else(listed);
        let (reached, others) = services.into_iter().partition(|service| self.reached.contains(service));
        self.search.services = Some(others);
        Vec::into_iter(reached).for_each(|service| self.include_listed_providers(service));
    }

    /// Lists the methods or constructors among which the JDK looks for the one that declares a local class.
    pub(in crate::heap) fn list_enclosing_members(&self, class: ClassId) {
        let world = self.world;
        if let Some((outer, Some((name, _)))) = world.enclosing_method(class) {
            world
                .knowledge()
                .inference
                .list(outer, if name == "<init>" { Sort::Constructor } else { Sort::Method });
        }
    }

    fn newly_reached_by_application(&mut self, operation: Open) -> Vec<ClassId> {
        let first = self.search.taken.insert(Step::For(operation), self.reached.len()).unwrap_or_default();
        self.reached[first..]
            .iter()
            .copied()
            .filter(|&class| !self.world.classes.class(class).is_jdk())
            .collect()
    }

    pub(super) fn newly_used_by_application(&mut self, step: Step) -> Vec<ClassId> {
        let mut classes = self.newly_used(step);
        classes.retain(|&class| !self.world.classes.class(class).is_jdk());
        classes
    }

    pub(super) fn restart(&mut self, step: Step) {
        self.search.taken.remove(&step);
    }

    /// The classes that the step has not been taken for yet.
    pub(super) fn newly_used(&mut self, step: Step) -> Vec<ClassId> {
        self.used[self.search.taken.insert(step, self.used.len()).unwrap_or_default()..].to_vec()
    }
}
