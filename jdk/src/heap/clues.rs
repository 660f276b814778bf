//! Guesses the classes and resources that the application names at run time, from the text in the classes in use.
//!
//! The resources of a jar in use were put there on purpose, so an unknown name may be any of them. A folder on the
//! class path may hold anything, even secrets: its files go into the executable only if that text points to them.

use super::BootedHeap;
use super::exposure::library_of;
use super::inference::Open;
use crate::World;
use classpath::Entry;
use model::{ClassId, Classes};
use rustc_hash::{FxHashMap, FxHashSet};

/// A shorter piece of text would match too much.
const SHORTEST_PREFIX: usize = 3;
/// Where a concatenation's recipe has an argument.
const HOLE: &str = "\u{1}";
/// These name classes for the sake of tools, or of `ServiceLoader`, which has rules of its own.
const NOT_CONFIGURATION: [&str; 5] = [
    "META-INF/MANIFEST.MF",
    "META-INF/maven/",
    "META-INF/native-image/",
    "META-INF/proguard/",
    "META-INF/services/",
];

#[derive(Default)]
pub(super) struct Clues {
    /// The application's resources that have been included, and not yet searched for names of classes.
    pub unread_resources: Vec<String>,
    class_names: Option<Names>,
    resources: Option<Resources>,
}

/// Sorted.
struct Names(Vec<String>);

struct Resources {
    all: Names,
    /// The class path entries that have each package.
    by_package: FxHashMap<String, Vec<usize>>,
    /// Those of each class path entry that have not been included.
    by_entry: Vec<Vec<String>>,
}

impl Names {
    fn contains(&self, name: &str) -> bool {
        self.starting_with(name).next() == Some(name)
    }

    fn starting_with<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = &'a str> {
        let start = self.0.partition_point(|name| name.as_str() < prefix);
        self.0[start..].iter().map(String::as_str).take_while(move |name| name.starts_with(prefix))
    }
}

impl BootedHeap<'_> {
    pub(super) fn follow_clues(&mut self) {
        let world = self.world;
        let is_open = |operation| world.knowledge().inference.is_open(operation);
        if is_open(Open::Resources) {
            self.requests.start_guessing();
            let mut resources = self.clues.resources.take().unwrap_or_else(|| self.start_on_resources());
            let used = self.newly_used_by_application(Open::Resources);
            let texts: Vec<_> = used.iter().flat_map(|&class| literals(world, class)).collect();
            let fragments: Vec<_> = texts
                .iter()
                .flat_map(|text| text.split(HOLE))
                .map(|text| text.trim_start_matches('/'))
                .collect();
            let mut paths = pointed_to(&resources.all, &fragments);
            for class in used {
                let entries = resources
                    .by_package
                    .remove(package_of(&world.classes.class(class).name))
                    .unwrap_or_default();
                entries.into_iter().for_each(|entry| paths.append(&mut resources.by_entry[entry]));
            }
            paths.iter().for_each(|path| self.include_resource(None, path));
            self.clues.resources = Some(resources);
        }
        if is_open(Open::Names) {
            let names = self
                .clues
                .class_names
                .take()
                .unwrap_or_else(|| Names(world.classes.application_class_names()));
            for class in self.newly_used_by_application(Open::Names) {
                literals(world, class).for_each(|text| self.try_as_classes(&names, class, &text));
            }
            std::mem::take(&mut self.clues.unread_resources)
                .iter()
                .for_each(|path| self.read_configuration(&names, path));
            self.clues.class_names = Some(names);
            if is_open(Open::Resources) {
                // Some libraries read service files themselves.
                world.knowledge().inference.open(Open::Services);
            }
        }
    }

    fn read_configuration(&self, names: &Names, path: &str) {
        let is_configuration = path.starts_with("META-INF/")
            || [".properties", ".xml", ".json", ".yaml", ".yml", ".conf"]
                .iter()
                .any(|end| path.ends_with(end));
        if !is_configuration || NOT_CONFIGURATION.iter().any(|start| path.starts_with(start)) {
            return;
        }
        for resource in self.world.classes.resource(path) {
            let text = String::from_utf8_lossy(&resource.bytes);
            let words = text.split(|c: char| !c.is_alphanumeric() && !"._$".contains(c));
            words
                .filter(|word| names.contains(&word.replace('.', "/")))
                .for_each(|word| self.name_class(word));
        }
    }

    /// A prefix in another library is more likely there to be compared with, unless something is appended to it.
    fn try_as_classes(&self, names: &Names, holder: ClassId, text: &str) {
        let start = text.split(HOLE).next().unwrap_or_default();
        let prefix = start.replace('.', "/");
        let is_own = library_of(&prefix) == library_of(&self.world.classes.class(holder).name);
        if start.len() >= SHORTEST_PREFIX && start.ends_with(['.', '$']) && (is_own || start != text) {
            let members = names.starting_with(&prefix).filter(|name| !name[prefix.len()..].contains('/'));
            members.for_each(|name| self.name_class(&name.replace('/', ".")));
        } else if text.contains(['.', '[']) || names.contains(&prefix) {
            self.name_class(text);
        }
    }

    fn start_on_resources(&mut self) -> Resources {
        let classes = self.world.classes;
        let mut by_package: FxHashMap<String, Vec<usize>> = FxHashMap::default();
        let mut by_entry = Vec::new();
        for (entry, place) in classes.entries().iter().enumerate() {
            let class_names = classes.class_names_in(entry);
            let packages: FxHashSet<_> = class_names.iter().map(|name| package_of(name)).collect();
            let is_deliberate = |path: &String| {
                !place.is_dir()
                    || path.starts_with("META-INF/")
                    || (path.contains('/') && packages.contains(package_of(path)))
            };
            let mut paths: Vec<_> =
                classes.resource_names_in(entry).into_iter().filter(is_deliberate).collect();
            if class_names.is_empty() {
                paths.drain(..).for_each(|path| self.include_resource(None, &path));
            }
            class_names
                .iter()
                .for_each(|name| by_package.entry(package_of(name).into()).or_default().push(entry));
            by_entry.push(paths);
        }
        Resources { all: Names(classes.resource_names()), by_package, by_entry }
    }
}

fn package_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(package, _)| package)
}

/// A class's string literals, with a [`HOLE`] wherever a concatenation or a format inserts something.
fn literals<'a>(world: &'a World, class: ClassId) -> impl Iterator<Item = String> + 'a {
    let entries =
        world.classes.pool(class).into_iter().flat_map(|pool| pool.indices().map(|index| pool.get(index)));
    entries.filter_map(|entry| match entry {
        Ok(Entry::String(units)) => Some(
            ["%s", "%d", "\u{2}"]
                .iter()
                .fold(String::from_utf16_lossy(&units), |text, mark| text.replace(mark, HOLE)),
        ),
        _ => None,
    })
}

/// The files that a fragment names, or that lie in a folder or belong to a bundle that it names.
fn pointed_to(resources: &Names, fragments: &[&str]) -> Vec<String> {
    let whole: FxHashSet<_> = fragments.iter().copied().collect();
    let is_named = |path: &&String| path.rsplit('/').next().is_some_and(|file| whole.contains(file));
    let mut found: Vec<String> = resources.0.iter().filter(is_named).cloned().collect();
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
                resources
                    .starting_with(&prefix)
                    .filter(|path| !path.starts_with('.'))
                    .filter(is_boundary)
                    .map(String::from),
            );
        }
    }
    found
}
