//! How much of a class is open to a lookup whose class is unknown.
//!
//! A library that reflects does so on its callers' classes, and hardly ever on its own. Opening all of its own to
//! itself would make every one of its methods reachable.

use crate::World;
use classpath::Owner;
use model::{ClassId, Classes, Flags, Shape};
use rustc_hash::FxHashSet;

/// The JDK's objects that libraries take apart as data.
const DATA_TYPES: [&str; 4] =
    ["java/io/Serializable", "java/lang/Iterable", "java/util/Map", "java/util/Map$Entry"];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Exposure {
    None,
    /// Its members can be listed.
    Listed,
    /// Its constructors can be called too.
    Constructible,
    Whole,
}

#[derive(Default)]
pub(super) struct Exposures {
    /// Each is instantiated, or has live code.
    pub used: FxHashSet<ClassId>,
    /// Each is a literal in such a class, or the type of a member of a whole one.
    pub mentioned: FxHashSet<ClassId>,
    /// Each is named by text, or is a supertype of a whole class.
    pub named: FxHashSet<ClassId>,
    reflecting_libraries: FxHashSet<String>,
}

impl Exposures {
    pub fn note_open_lookup(&mut self, world: &World, caller: ClassId) {
        let library = library_of(world, caller);
        if library != library_of(world, world.launch.main_class) {
            self.reflecting_libraries.insert(library.into());
        }
    }

    pub fn of(&self, world: &World, id: ClassId) -> Exposure {
        let class = world.classes.class(id);
        let [used, mentioned, named] =
            [&self.used, &self.mentioned, &self.named].map(|set| set.contains(&id));
        if class.shape != Shape::Instance {
            Exposure::Listed
        } else if class.name.contains("$$Invoker.") {
            Exposure::None
        } else if class.is_jdk() {
            let is_data = || DATA_TYPES.iter().any(|&name| world.classes.is_subtype(id, world.class(name)));
            match () {
                () if named || (mentioned && is_data()) => Exposure::Constructible,
                () if mentioned || (used && class.name.starts_with("java/") && is_data()) => Exposure::Listed,
                () => Exposure::None,
            }
        } else if named
            || !self.reflecting_libraries.contains(library_of(world, id))
            || (used && has_annotated_member(world, id))
        {
            Exposure::Whole
        } else if mentioned {
            if class.flags.intersects(Flags::ENUM | Flags::ANNOTATION) {
                Exposure::Whole
            } else {
                Exposure::Constructible
            }
        } else if used {
            Exposure::Listed
        } else {
            Exposure::None
        }
    }
}

/// The start of the package that names a project: `picocli`, `org/yaml`, `com/google/gson`.
fn library_of<'a>(world: &'a World, class: ClassId) -> &'a str {
    let name = &*world.classes.class(class).name;
    let package = name.rsplit_once('/').map_or("", |(package, _)| package);
    let depth = match package.split('/').collect::<Vec<_>>()[..] {
        ["com", ..] | ["org", "apache" | "eclipse", ..] | ["io", "github", ..] => 3,
        [domain, ..] if domain.len() <= 3 => 2,
        _ => 1,
    };
    package.match_indices('/').nth(depth - 1).map_or(package, |(end, _)| &package[..end])
}

/// Annotations that are kept for run time, other than `@Deprecated` and its like, are there to be reflected on.
fn has_annotated_member(world: &World, id: ClassId) -> bool {
    let class = world.classes.class(id);
    let mut members = class
        .fields
        .iter()
        .map(|&field| Owner::Field(field))
        .chain(class.methods.iter().map(|&method| Owner::Method(method)));
    members.any(|member| {
        let first_type = world
            .words(member, "RuntimeVisibleAnnotations")
            .and_then(|words| world.pool_text(id, *words.get(1)?));
        first_type.is_some_and(|name| {
            !name.starts_with("Ljava") && !name.contains("Null") && !name.contains("/errorprone/")
        })
    })
}

/// The classes that a descriptor or a generic signature names.
pub(super) fn classes_in(world: &World, signature: &str) -> Vec<ClassId> {
    let mut found = Vec::new();
    // The enclosing classes of the types that are being read, for the form `Louter<...>.inner;`.
    let mut open: Vec<String> = Vec::new();
    let mut rest = signature;
    while let Some(first) = rest.chars().next() {
        let length = rest[first.len_utf8()..]
            .find([';', '<', '.', ':'])
            .map_or(rest.len(), |end| end + first.len_utf8());
        let (word, after) = rest.split_at(length);
        let is_parameter_name = after.starts_with(':') && !"<>:;(".contains(first);
        rest = match first {
            _ if is_parameter_name => after,
            'T' => after.get(1..).unwrap_or_default(),
            'L' | '.' => {
                let name = if first == 'L' {
                    word[1..].into()
                } else {
                    format!("{}${}", open.pop().unwrap_or_default(), &word[1..])
                };
                found.extend(world.classes.find_class(&name));
                open.push(name);
                after
            }
            _ => {
                open.truncate(open.len().saturating_sub(usize::from(first == ';')));
                &rest[first.len_utf8()..]
            }
        };
    }
    found
}
