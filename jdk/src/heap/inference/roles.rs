//! The part that each of the application's packages plays in reflection, judged by which packages refer to which.

use crate::World;
use model::{ClassId, Classes, OrderedMap, OrderedSet};
use rustc_hash::{FxHashMap, FxHashSet};

/// Code with more classes than this is not written for one program, and opening all of it costs too much.
const LARGEST_PROGRAM: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Jdk,
    /// It takes apart the classes that it is given. Opening its own to itself would make all of it reachable.
    Machinery,
    Library,
    /// What the program's author wrote.
    Own,
}

type Package = Box<str>;

#[derive(Default)]
pub(super) struct Roles {
    /// The packages that each one's classes in use refer to.
    references: OrderedMap<Package, OrderedSet<Package>>,
    /// The packages that have wide lookups of members.
    reflecting: OrderedSet<Package>,
    /// How many classes each package has in the main class's jar, and in folders.
    beside_main: Option<FxHashMap<Package, usize>>,
    /// `None` while it is out of date.
    verdicts: Option<FxHashMap<Package, Role>>,
}

pub(super) fn package_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(package, _)| package)
}

/// The names of the classes that a class's constant pool refers to.
pub(in crate::heap) fn references<'a>(world: &'a World, class: ClassId) -> impl Iterator<Item = &'a str> {
    let pool = world.classes.pool(class).into_iter();
    let names = pool.flat_map(|pool| pool.classes());
    names.filter_map(|name| match name.strip_prefix('[') {
        Some(component) => component.trim_start_matches('[').strip_prefix('L')?.strip_suffix(';'),
        None => Some(name),
    })
}

impl Roles {
    pub fn note_used(&mut self, world: &World, class: ClassId) {
        let targets = self.references.entry(package_of(&world.classes.class(class).name).into()).or_default();
        for package in references(world, class).map(package_of) {
            if !targets.contains(package) {
                targets.insert(package.into());
                self.verdicts = None;
            }
        }
    }

    pub fn note_reflecting(&mut self, world: &World, class: ClassId) {
        if self.reflecting.insert(package_of(&world.classes.class(class).name).into()) {
            self.verdicts = None;
        }
    }

    pub fn is_in_use(&self, package: &str) -> bool {
        self.references.contains_key(package)
    }

    pub fn of(&mut self, world: &World, class: ClassId) -> Role {
        let class = world.classes.class(class);
        if class.is_jdk() { Role::Jdk } else { self.of_package(world, package_of(&class.name)) }
    }

    pub fn of_package(&mut self, world: &World, package: &str) -> Role {
        let verdicts = self.verdicts.take().unwrap_or_else(|| self.judge(world));
        self.verdicts.insert(verdicts).get(package).copied().unwrap_or(Role::Library)
    }

    fn judge(&mut self, world: &World) -> FxHashMap<Package, Role> {
        let sizes = self.beside_main.take().unwrap_or_else(|| packages_beside_main(world));
        let main = package_of(&world.classes.class(world.launch.main_class).name);
        let mut verdicts = FxHashMap::default();
        let mut underneath = FxHashSet::default();
        for package in &self.reflecting {
            if verdicts.contains_key(package) {
                continue;
            }
            let below = self.below(package);
            if !below.contains(main) {
                let cycle = self.leading_to(package, &below);
                verdicts.extend(cycle.into_iter().map(|package| (package.into(), Role::Machinery)));
                underneath.extend(below);
            }
        }
        // One jar may hold the program together with its libraries.
        let size =
            |packages: &OrderedSet<&str>| packages.iter().filter_map(|&it| sizes.get(it)).sum::<usize>();
        let mut own: OrderedSet<&str> = sizes.keys().map(|package| &**package).collect();
        if size(&own) > LARGEST_PROGRAM {
            own.retain(|package| !underneath.contains(package));
        }
        if size(&own) > LARGEST_PROGRAM {
            own.retain(|package| {
                package.strip_prefix(main).is_some_and(|it| it.is_empty() || it.starts_with('/'))
            });
        }
        if size(&own) <= LARGEST_PROGRAM {
            verdicts.extend(own.into_iter().map(|package| (package.into(), Role::Own)));
        }
        self.beside_main = Some(sizes);
        verdicts
    }

    /// The package, and all that it depends on.
    fn below<'a>(&'a self, package: &'a str) -> OrderedSet<&'a str> {
        let mut found = OrderedSet::from_iter([package]);
        let mut next = 0;
        while let Some(&package) = found.get_index(next) {
            found.extend(self.references.get(package).into_iter().flatten().map(|target| &**target));
            next += 1;
        }
        found
    }

    /// Those of the packages that depend on `target`, and that one.
    fn leading_to<'a>(&self, target: &'a str, packages: &OrderedSet<&'a str>) -> OrderedSet<&'a str> {
        let mut found = OrderedSet::from_iter([target]);
        let mut next = 0;
        while let Some(&target) = found.get_index(next) {
            let refers = |package: &&str| self.references.get(*package).is_some_and(|it| it.contains(target));
            found.extend(packages.iter().copied().filter(refers));
            next += 1;
        }
        found
    }
}

fn packages_beside_main(world: &World) -> FxHashMap<Package, usize> {
    let home = world.classes.entry_of(world.launch.main_class);
    let mut sizes = FxHashMap::default();
    for (entry, path) in world.classes.entries().iter().enumerate() {
        if Some(entry) == home || path.is_dir() {
            for name in world.classes.class_names_in(entry) {
                *sizes.entry(package_of(&name).into()).or_default() += 1;
            }
        }
    }
    sizes
}
