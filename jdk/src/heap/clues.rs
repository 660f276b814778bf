//! Guesses the classes and resources that the application names at run time, from the text in its reachable classes.
//!
//! A jar's resources were put there on purpose, so an unknown name may be any of them. A folder on the class path may
//! hold anything, even secrets: its files go into the executable only if that text points to them.

use super::BootedHeap;
use super::inference::Open;
use crate::World;
use classpath::Entry;
use model::{ClassId, Classes, OrderedSet};
use rustc_hash::FxHashSet;

/// A shorter piece of text would match too much.
const SHORTEST_PREFIX: usize = 3;

#[derive(Default)]
pub(super) struct Clues {
    /// String literals, and the constant parts of concatenations and formats.
    fragments: OrderedSet<String>,
    names: Option<Search>,
    resources: Option<Search>,
}

/// The state of one kind of open lookup.
struct Search {
    /// Sorted: the application's classes, or the resources that have not been included.
    candidates: Vec<String>,
    fragments_tried: usize,
}

impl Clues {
    fn read_classes(&mut self, world: &World, classes: Vec<ClassId>) {
        let application = classes.into_iter().filter(|&class| !world.classes.class(class).is_jdk());
        for pool in application.filter_map(|class| world.classes.pool(class)) {
            for index in pool.indices() {
                if let Ok(Entry::String(units)) = pool.get(index) {
                    let text = String::from_utf16_lossy(&units).replace("%s", "\u{1}").replace("%d", "\u{1}");
                    self.fragments.extend(text.split(['\u{1}', '\u{2}']).map(String::from));
                }
            }
        }
    }
}

impl Search {
    fn new_fragments<'a>(
        &mut self,
        fragments: &'a OrderedSet<String>,
    ) -> impl Iterator<Item = &'a str> + use<'a> {
        fragments
            .iter()
            .skip(std::mem::replace(&mut self.fragments_tried, fragments.len()))
            .map(String::as_str)
    }

    fn starting_with<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = &'a str> {
        let start = self.candidates.partition_point(|candidate| candidate.as_str() < prefix);
        self.candidates[start..]
            .iter()
            .map(String::as_str)
            .take_while(move |candidate| candidate.starts_with(prefix))
    }
}

impl BootedHeap<'_> {
    pub(super) fn follow_clues(&mut self) {
        let mut clues = std::mem::take(&mut self.clues);
        let world = self.world;
        let [names, resources] =
            [Open::Names, Open::Resources].map(|open| world.knowledge().inference.is_open(open));
        clues.read_classes(world, self.newly_used(if names { Open::Names } else { Open::Resources }));
        if names {
            let search = clues.names.get_or_insert_with(|| self.start_on_names());
            search.new_fragments(&clues.fragments).for_each(|fragment| self.try_as_class(search, fragment));
        }
        if resources {
            self.requests.start_guessing();
            let search = clues.resources.get_or_insert_with(|| self.start_on_resources());
            let fragments: Vec<_> =
                search.new_fragments(&clues.fragments).map(|text| text.trim_start_matches('/')).collect();
            pointed_to(search, &fragments).iter().for_each(|path| self.include_resource(None, path));
        }
        self.clues = clues;
    }

    /// Configuration files name classes too.
    fn start_on_names(&self) -> Search {
        let classes = self.world.classes;
        let search = Search { candidates: classes.application_class_names(), fragments_tried: 0 };
        let is_configuration = |name: &&String| {
            name.contains("META-INF/")
                || [".properties", ".xml", ".json", ".yaml", ".yml"].iter().any(|end| name.ends_with(end))
        };
        for resource in
            classes.resource_names().iter().filter(is_configuration).flat_map(|name| classes.resource(name))
        {
            let text = String::from_utf8_lossy(&resource.bytes);
            let words = text.split(|c: char| !c.is_alphanumeric() && !"._$".contains(c));
            words
                .filter(|word| search.candidates.binary_search(&word.replace('.', "/")).is_ok())
                .for_each(|word| self.name_class(word));
        }
        search
    }

    fn try_as_class(&self, search: &Search, fragment: &str) {
        let prefix = fragment.replace('.', "/");
        if fragment.len() >= SHORTEST_PREFIX && fragment.ends_with(['.', '$']) {
            let members = search.starting_with(&prefix).filter(|name| !name[prefix.len()..].contains('/'));
            members.for_each(|name| self.name_class(&name.replace('/', ".")));
        } else if fragment.contains(['.', '[']) || search.candidates.binary_search(&prefix).is_ok() {
            self.name_class(fragment);
        }
    }

    fn start_on_resources(&mut self) -> Search {
        let classes = self.world.classes;
        let class_names = classes.application_class_names();
        let packages: FxHashSet<_> =
            class_names.iter().filter_map(|name| Some(name.rsplit_once('/')?.0)).collect();
        let is_in_package =
            |path: &str| path.rsplit_once('/').is_some_and(|(folder, _)| packages.contains(folder));
        let is_deliberate =
            |path: &String| path.starts_with("META-INF/") || is_in_package(path) || classes.is_in_jar(path);
        let (deliberate, candidates): (Vec<_>, Vec<_>) =
            classes.resource_names().into_iter().partition(is_deliberate);
        deliberate.iter().for_each(|path| self.include_resource(None, path));
        Search { candidates, fragments_tried: 0 }
    }
}

/// The files that a fragment names, or that lie in a folder or belong to a bundle that it names.
fn pointed_to(search: &Search, fragments: &[&str]) -> Vec<String> {
    let whole: FxHashSet<_> = fragments.iter().copied().collect();
    let is_named = |path: &&String| path.rsplit('/').next().is_some_and(|file| whole.contains(file));
    let mut found: Vec<String> = search.candidates.iter().filter(is_named).cloned().collect();
    for fragment in fragments.iter().filter(|fragment| fragment.len() >= SHORTEST_PREFIX) {
        for prefix in [fragment.to_string(), fragment.replace('.', "/")] {
            let is_boundary = |path: &&str| {
                let rest = &path[prefix.len()..];
                prefix.contains('/')
                    || prefix.ends_with(['_', '-'])
                    || rest.is_empty()
                    || rest.starts_with(['/', '_', '.'])
            };
            found.extend(
                search
                    .starting_with(&prefix)
                    .filter(|path| !path.starts_with('.'))
                    .filter(is_boundary)
                    .map(String::from),
            );
        }
    }
    found
}
