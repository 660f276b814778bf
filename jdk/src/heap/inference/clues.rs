//! Guesses the classes and resources that the application names at run time, from the text in the classes in use.
//!
//! The resources of a jar in use were put there on purpose, so an unknown name may be any of them. A folder on the
//! class path may hold anything, even secrets: its files go into the executable only if that text points to them.

use super::candidates::is_outside_base;
use super::exposure::{Exposure, is_data};
use super::open::Step;
use super::roles::{Role, package_of, references};
use super::{Open, Permission, Sort};
use crate::World;
use crate::heap::BootedHeap;
use crate::heap::requests::{Cause, Ground};
use model::{ClassId, Classes, Flags, Hints, OrderedSet};
use rustc_hash::{FxHashMap, FxHashSet};

/// A larger file is data.
const LARGEST_CONFIGURATION: usize = 1 << 20;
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
    /// The resources that have been included.
    pub included: Vec<String>,
    /// The words in the program's own literals and resources.
    pub words: FxHashSet<String>,
    /// How many of the included resources have given their words.
    worded: usize,
    /// How many of them have been searched for names of classes, or put off.
    searched: usize,
    /// Those that lie among the classes of a package that is not in use, as one jar may hold many libraries.
    unread: Vec<(String, Option<String>)>,
    /// The resources whose whole paths are literals.
    spelt_out: FxHashSet<String>,
    /// The packages that look up classes by names which cannot be told.
    naming_packages: OrderedSet<String>,
    /// How many of those have been searched for orphans, and how many familiar classes have been named.
    orphaned: usize,
    familiar: usize,
    /// The constant names that have been passed to lookups of resources.
    asked: FxHashSet<String>,
    class_names: Option<Names>,
    resource_names: Option<Names>,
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
    /// How many of the included ones have been searched for the names of others.
    followed: usize,
}

impl Names {
    fn contains(&self, name: &str) -> bool {
        self.starting_with(name).next() == Some(name)
    }

    /// Among the names of classes: the nearest package around a resource that has any.
    fn home_of<'a>(&self, path: &'a str) -> Option<&'a str> {
        let mut folders = path.rmatch_indices('/').map(|(end, _)| &path[..end]);
        folders.find(|&folder| self.starting_with(folder).any(|class| package_of(class) == folder))
    }

    fn starting_with<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = &'a str> {
        let start = self.0.partition_point(|name| name.as_str() < prefix);
        self.0[start..].iter().map(String::as_str).take_while(move |name| name.starts_with(prefix))
    }
}

impl BootedHeap<'_> {
    /// The class looks up classes by names that cannot be told.
    pub(super) fn open_names(&mut self, caller: ClassId) {
        self.world.knowledge().inference.open(Open::Names);
        self.search.clues.naming_packages.insert(package_of(&self.world.classes.class(caller).name).into());
    }

    /// Each name may be relative to any package.
    pub(super) fn include_resources_named<'a>(&mut self, names: impl Iterator<Item = &'a str>) {
        let classes = self.world.classes;
        let all = self.search.clues.resource_names.take().unwrap_or_else(|| Names(classes.resource_names()));
        for name in names.map(|name| name.trim_start_matches('/')).filter(|name| !name.is_empty()) {
            if self.search.clues.asked.insert(name.into()) {
                let is_meant =
                    |path: &&String| path.strip_suffix(name).is_some_and(|folder| folder.ends_with('/'));
                self.include_resource(None, name);
                all.0.iter().filter(is_meant).for_each(|path| self.include_resource(None, path));
            }
        }
        self.search.clues.resource_names = Some(all);
    }

    pub(super) fn follow_clues(&mut self) {
        let world = self.world;
        let resume = |operation| world.knowledge().inference.resume(operation);
        if resume(Open::Resources) {
            self.guess_resources();
            self.guess_class_files();
        }
        if resume(Open::Bundles) {
            let names = self.class_names();
            for class in self.newly_used_by_application(Step::For(Open::Bundles)) {
                let texts =
                    literals(world, class).chain(references(world, class).map(|it| it.replace('/', ".")));
                let bundles = texts.filter(|text| is_bundle(world, &names, text));
                bundles.for_each(|name| self.include_bundle(&name));
            }
            self.search.clues.class_names = Some(names);
        }
        if resume(Open::Names) {
            self.guess_classes();
            if world.knowledge().inference.is_open(Open::Resources) {
                // Some libraries read service files themselves.
                world.knowledge().inference.open(Open::Services);
            }
        }
        self.collect_words();
    }

    fn class_names(&mut self) -> Names {
        let known = self.search.clues.class_names.take();
        known.unwrap_or_else(|| Names(self.world.classes.application_class_names()))
    }

    fn guess_resources(&mut self) {
        let world = self.world;
        let mut resources = self.search.clues.resources.take().unwrap_or_else(|| self.start_on_resources());
        let used = self.newly_used_by_application(Step::For(Open::Resources));
        let texts: Vec<_> = used.iter().flat_map(|&class| literals(world, class)).collect();
        let fragments: Vec<_> =
            texts.iter().flat_map(|text| text.split(HOLE)).map(|text| text.trim_start_matches('/')).collect();
        let spelt_out = fragments.iter().filter(|path| resources.all.contains(path));
        self.search.clues.spelt_out.extend(spelt_out.map(|&path| path.into()));
        let mut paths = pointed_to(&resources.all, &fragments);
        for class in used {
            let entries = resources.by_package.remove(package_of(&world.classes.class(class).name));
            entries.into_iter().flatten().for_each(|entry| paths.append(&mut resources.by_entry[entry]));
        }
        paths.iter().for_each(|path| self.include_resource(None, path));
        // One file may include another.
        while let Some(path) = self.search.clues.included.get(resources.followed).cloned() {
            resources.followed += 1;
            for text in self.own_texts(&path) {
                let words = text.split(|c: char| !c.is_alphanumeric() && !"._-/".contains(c));
                let words: FxHashSet<_> = words.filter_map(|word| word.rsplit('/').next()).collect();
                let is_named = |path: &&String| {
                    path.rsplit('/')
                        .next()
                        .is_some_and(|file| file.find('.') > Some(0) && words.contains(file))
                };
                resources.all.0.iter().filter(is_named).for_each(|path| self.include_resource(None, path));
            }
        }
        self.search.clues.resources = Some(resources);
    }

    /// Own code that appends `.class` to a name may read the file of any own class that it refers to.
    fn guess_class_files(&mut self) {
        let world = self.world;
        for class in self.newly_used_by_application(Step::ClassFiles) {
            let mut is_own = |class| self.search.candidates.roles.of(world, class) == Role::Own;
            let is_suffix = |text: String| text.rsplit(HOLE).next() == Some(".class");
            if literals(world, class).any(is_suffix) && is_own(class) {
                let is_meant = |name: &&str| world.classes.find_class(name).is_some_and(&mut is_own);
                for name in references(world, class).filter(is_meant).collect::<Vec<_>>() {
                    self.include_resource(None, &format!("{name}.class"));
                }
            }
        }
    }

    fn guess_classes(&mut self) {
        let (world, names) = (self.world, self.class_names());
        for class in self.newly_used(Step::For(Open::Names)) {
            let declared = world.classes.class(class);
            if !declared.hints.contains(Hints::HIDDEN) {
                world.knowledge().inference.permit(class, Permission::Initialize);
            }
            if !declared.is_jdk() {
                literals(world, class).for_each(|text| self.try_as_classes(&names, class, &text));
            }
        }
        let clues = &mut self.search.clues;
        let mut unread = std::mem::take(&mut clues.unread);
        let first = std::mem::replace(&mut clues.searched, clues.included.len());
        unread.extend(
            clues.included[first..].iter().map(|path| (path.clone(), names.home_of(path).map(String::from))),
        );
        unread.retain(|(path, home)| {
            let is_due = home.as_ref().is_none_or(|home| self.search.candidates.roles.is_in_use(home))
                || self.search.clues.spelt_out.contains(path)
                || matches!(
                    self.resource_cause(path),
                    Some(Cause::Call(_) | Cause::Guess(_, Ground::Argument))
                );
            if is_due {
                self.read_configuration(&names, path);
            }
            !is_due
        });
        self.search.clues.unread = unread;
        while let Some(package) = self.search.clues.naming_packages.get_index(self.search.clues.orphaned) {
            let is_own = self.search.candidates.roles.of_package(world, package) == Role::Own;
            for class in orphans(world, &names, package) {
                self.guess(class, Exposure::Bean, Ground::Orphan);
            }
            // A program that loads plug-ins may mean any class of its own.
            for name in names.0.iter().filter(|_| is_own) {
                if self.search.candidates.roles.of_package(world, package_of(name)) == Role::Own {
                    world
                        .classes
                        .find_class(name)
                        .into_iter()
                        .for_each(|it| self.guess(it, Exposure::Whole, Ground::Own));
                }
            }
            self.search.clues.orphaned += 1;
        }
        while let Some(&class) = self.search.candidates.familiar.get_index(self.search.clues.familiar) {
            self.search.clues.familiar += 1;
            if self.search.candidates.roles.of(world, class) == Role::Own {
                self.guess(class, Exposure::Whole, Ground::Name);
            }
        }
        self.search.clues.class_names = Some(names);
    }

    /// Programs name many of the JDK's classes only to recognize them.
    fn guess(&mut self, class: ClassId, exposure: Exposure, ground: Ground) {
        let world = self.world;
        // An array class is found from its element type, a dimension at a time.
        let component = |&class: &ClassId| world.classes.class(class).component();
        for part in std::iter::successors(component(&class), component) {
            world.knowledge().inference.permit(part, Permission::MakeArrays);
        }
        if !world.classes.class(class).is_jdk() || (is_data(world, class) && !is_outside_base(world, class)) {
            self.search.candidates.add_named(world, class, exposure, ground);
        } else if is_outside_base(world, class) && exposure == Exposure::Whole {
            world.knowledge().inference.permit(class, Permission::Find);
        } else {
            self.search.candidates.add_named(world, class, Exposure::Listed, ground);
        }
    }

    /// The versions of a resource that belong to the program itself.
    fn own_texts(&self, path: &str) -> Vec<String> {
        let classes = self.world.classes;
        let home = classes.entry_of(self.world.launch.main_class);
        let mut versions = if is_for_tools(path) { Vec::new() } else { classes.resource(path) };
        versions.retain(|version| Some(version.entry) == home || classes.entries()[version.entry].is_dir());
        versions.retain(|version| version.bytes.len() <= LARGEST_CONFIGURATION);
        versions.into_iter().filter_map(|version| String::from_utf8(version.bytes).ok()).collect()
    }

    fn collect_words(&mut self) {
        let world = self.world;
        let mut texts = Vec::new();
        for class in self.newly_used_by_application(Step::Words) {
            if self.search.candidates.roles.of(world, class) == Role::Own {
                texts.extend(literals(world, class));
            }
        }
        let has_own_code = self.search.candidates.roles.of(world, world.launch.main_class) == Role::Own;
        let clues = &mut self.search.clues;
        let first = std::mem::replace(&mut clues.worded, clues.included.len());
        texts.extend(
            self.search.clues.included[first..]
                .iter()
                .filter(|_| has_own_code)
                .flat_map(|it| self.own_texts(it)),
        );
        for text in &texts {
            // In a sentence, a word is no call.
            let calls = text
                .split('(')
                .rev()
                .skip(1)
                .filter_map(|before| before.rsplit(|c: char| !c.is_alphanumeric()).next());
            let members = text
                .split('.')
                .skip(1)
                .filter_map(|after| after.split(|c: char| !c.is_alphanumeric()).next());
            self.search.clues.words.extend(calls.chain(members).chain([text.as_str()]).map(String::from));
        }
    }

    fn read_configuration(&mut self, names: &Names, path: &str) {
        if is_for_tools(path) {
            return;
        }
        let world = self.world;
        let is_own = !self.own_texts(path).is_empty();
        for version in
            world.classes.resource(path).into_iter().filter(|it| it.bytes.len() <= LARGEST_CONFIGURATION)
        {
            let text = String::from_utf8_lossy(&version.bytes);
            let words = text.split(|c: char| !c.is_alphanumeric() && !"._$".contains(c));
            for word in words.filter(|word| is_own || word.contains('.')).collect::<OrderedSet<_>>() {
                // A member's name may follow and, in a binary file, a length that looks like a letter may come first.
                let forms = [Some(word), word.rsplit_once('.').map(|(class, _)| class), word.get(1..)];
                let exists =
                    |name: &&str| name.starts_with("java.") || names.contains(&name.replace('.', "/"));
                if let Some(class) =
                    forms.into_iter().flatten().filter(exists).find_map(|name| world.class_named(name))
                {
                    self.guess(class, Exposure::Bean, Ground::Name);
                }
            }
        }
    }

    /// A prefix that lies elsewhere is more likely there to be compared with, unless something is appended to it.
    fn try_as_classes(&mut self, names: &Names, holder: ClassId, text: &str) {
        let world = self.world;
        let start = text.split(HOLE).next().unwrap_or_default();
        let prefix = start.replace('.', "/");
        let is_near = prefix.starts_with(package_of(package_of(&world.classes.class(holder).name)));
        if start.len() >= SHORTEST_PREFIX && start.ends_with(['.', '$']) && (is_near || start != text) {
            let members = names.starting_with(&prefix).filter(|name| !name[prefix.len()..].contains('/'));
            for class in members.filter_map(|name| world.classes.find_class(name)) {
                self.guess(class, Exposure::Bean, Ground::Name);
            }
            return;
        }
        // Documents and expressions name classes, and their static members, among other text.
        for word in text.split(|c: char| !c.is_alphanumeric() && !"._$[;".contains(c)) {
            let is_possible = word.contains(['.', '[']) || names.contains(word);
            let is_meant = word == text || self.search.candidates.roles.of(world, holder) == Role::Own;
            if !is_possible || !is_meant {
                continue;
            }
            if let Some(class) = world.class_named(word) {
                self.guess(class, Exposure::Whole, Ground::Name);
            } else if let Some((outer, member)) = word.rsplit_once('.')
                && let Some(class) = world.class_named(outer).filter(|&class| !is_outside_base(world, class))
            {
                let is_named = |name: &str, flags: Flags| {
                    name == member && flags.contains(Flags::STATIC | Flags::PUBLIC)
                };
                let inference = &mut world.knowledge().inference;
                let declared =
                    world.classes.class(class).methods.iter().map(|&method| world.classes.method(method));
                if declared.into_iter().any(|method| is_named(&method.name, method.flags)) {
                    inference.name(class);
                    inference.list_with_supertypes(world, class, Sort::Method);
                    inference.allow_members(world, class, Sort::Method, is_named);
                }
            }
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
            for package in class_names.iter().map(|name| package_of(name)) {
                let entries = by_package.entry(package.into()).or_default();
                entries.extend((entries.last() != Some(&entry)).then_some(entry));
            }
            by_entry.push(paths);
        }
        Resources { all: Names(classes.resource_names()), by_package, by_entry, followed: 0 }
    }
}

fn is_for_tools(path: &str) -> bool {
    NOT_CONFIGURATION.iter().any(|start| path.starts_with(start))
}

fn is_bundle(world: &World, classes: &Names, name: &str) -> bool {
    let path = name.replace('.', "/");
    let is_class = || {
        world
            .classes
            .find_class(&path)
            .is_some_and(|it| world.classes.is_subtype(it, world.class("java/util/ResourceBundle")))
    };
    classes.contains(&path) && is_class()
}

/// The classes that no code can name, since they are not public and none of their package's public ones leads to them.
fn orphans(world: &World, names: &Names, package: &str) -> Vec<ClassId> {
    let members = names.starting_with(package).filter(|name| package_of(name) == package);
    let (mut named, mut orphans): (Vec<_>, Vec<_>) =
        members.filter_map(|name| world.classes.find_class(name)).partition(|&class| {
            world.classes.class(class).flags.contains(Flags::PUBLIC) || class == world.launch.main_class
        });
    while !named.is_empty() {
        let referenced: FxHashSet<_> = named.iter().flat_map(|&class| references(world, class)).collect();
        (named, orphans) =
            orphans.into_iter().partition(|&class| referenced.contains(&*world.classes.class(class).name));
    }
    orphans
        .retain(|&class| !world.classes.class(class).flags.intersects(Flags::SYNTHETIC | Flags::INTERFACE));
    orphans
}

/// A class's string literals, with a [`HOLE`] wherever a concatenation or a format inserts something.
pub(in crate::heap) fn literals<'a>(world: &'a World, class: ClassId) -> impl Iterator<Item = String> + 'a {
    let with_holes =
        |text: String, mark: &&str| if text.contains(mark) { text.replace(mark, HOLE) } else { text };
    let strings = world.classes.pool(class).into_iter().flat_map(|pool| pool.strings());
    strings.map(move |units| ["%s", "%d", "\u{2}"].iter().fold(String::from_utf16_lossy(&units), with_holes))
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
