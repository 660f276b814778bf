//! How much of a class is open to a lookup whose class is unknown.
//!
//! A library that reflects does so on its callers' classes, and hardly ever on its own. Opening all of its own to
//! itself would make every one of its methods reachable.

use crate::World;
use classpath::Owner;
use model::{Class, ClassId, Classes, Flags, Hints, Shape};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::OnceCell;

/// The JDK's objects that libraries take apart as data.
const DATA_TYPES: [&str; 4] =
    ["java/io/Serializable", "java/lang/Iterable", "java/util/Map", "java/util/Map$Entry"];

/// Opening every method of a library with more classes than this costs too much.
const LARGEST_WHOLE_LIBRARY: usize = 400;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Exposure {
    None,
    /// Its members can be listed.
    Listed,
    /// Its constructors can be called too and, unless it is the JDK's, the methods that configure an instance.
    Constructible,
    /// What data binding uses: see [`is_data_member`].
    Data,
    Whole,
}

impl Exposure {
    pub fn allows(self, world: &World, member: Owner) -> bool {
        match (self, member) {
            (Exposure::Whole, _) => true,
            (Exposure::Data, _) => is_data_member(world, member),
            (Exposure::Constructible, Owner::Method(id)) => {
                let method = world.classes.method(id);
                let is_mutator = ["set", "add"].iter().any(|verb| method.name.starts_with(verb))
                    && method.flags.contains(Flags::PUBLIC)
                    && method.signature.parameters.len() == 2;
                &*method.name == "<init>" || (is_mutator && world.is_application(id))
            }
            _ => false,
        }
    }
}

#[derive(Default)]
pub(super) struct Exposures {
    /// Each is instantiated, or has live code.
    pub used: FxHashSet<ClassId>,
    /// Each is a literal in such a class.
    pub literals: FxHashSet<ClassId>,
    /// Each is the type of an open member, or a supertype of a class that has some.
    pub mentioned: FxHashSet<ClassId>,
    /// Each is named by text, or is a supertype of a whole class.
    pub named: FxHashSet<ClassId>,
    library_sizes: OnceCell<FxHashMap<String, usize>>,
    reflecting_libraries: FxHashSet<String>,
}

impl Exposures {
    pub fn note_open_lookup(&mut self, world: &World, caller: ClassId) {
        let [library, own] =
            [caller, world.launch.main_class].map(|class| library_of(&world.classes.class(class).name));
        if library != own {
            self.reflecting_libraries.insert(library.into());
        }
    }

    pub fn of(&self, world: &World, id: ClassId) -> Exposure {
        let class = world.classes.class(id);
        let [used, literal, named] = [&self.used, &self.literals, &self.named].map(|set| set.contains(&id));
        let mentioned = literal || self.mentioned.contains(&id);
        let library = library_of(&class.name);
        if class.shape != Shape::Instance {
            Exposure::Listed
        } else if is_invoker(class) {
            Exposure::None
        } else if class.is_jdk() {
            let is_data = || DATA_TYPES.iter().any(|&name| world.classes.is_subtype(id, world.class(name)));
            match () {
                () if named || (mentioned && is_data()) => Exposure::Constructible,
                () if mentioned || (used && class.name.starts_with("java/") && is_data()) => Exposure::Listed,
                () => Exposure::None,
            }
        } else if named || (literal && class.flags.intersects(Flags::ENUM | Flags::ANNOTATION)) {
            Exposure::Whole
        } else if !self.reflecting_libraries.contains(library) {
            let is_small = self.size_of(world, library) <= LARGEST_WHOLE_LIBRARY;
            match () {
                () if is_small || literal => Exposure::Whole,
                () if (used || mentioned) && !class.hints.contains(Hints::HIDDEN) => Exposure::Data,
                () => Exposure::None,
            }
        } else {
            match () {
                () if used && members(class).any(|member| is_annotated(world, id, member)) => Exposure::Data,
                () if literal => Exposure::Constructible,
                () if used || mentioned => Exposure::Listed,
                () => Exposure::None,
            }
        }
    }

    fn size_of(&self, world: &World, library: &str) -> usize {
        let sizes = self.library_sizes.get_or_init(|| {
            let mut sizes = FxHashMap::default();
            for name in world.classes.application_class_names() {
                *sizes.entry(library_of(&name).to_owned()).or_default() += 1;
            }
            sizes
        });
        sizes.get(library).copied().unwrap_or_default()
    }
}

/// Reflection never sees one: its method would need an invoker in turn, without end.
pub(super) fn is_invoker(class: &Class) -> bool {
    class.name.contains("$$Invoker.")
}

/// The start of the package that names a project: `picocli`, `org/yaml`, `com/google/gson`.
pub(super) fn library_of(class_name: &str) -> &str {
    let package = class_name.rsplit_once('/').map_or("", |(package, _)| package);
    let mut segments = package.split('/');
    let depth = match (segments.next().unwrap_or_default(), segments.next()) {
        ("com", _) | ("org", Some("apache" | "eclipse")) | ("io", Some("github")) => 3,
        (domain, _) if domain.len() <= 3 => 2,
        _ => 1,
    };
    package.match_indices('/').nth(depth - 1).map_or(package, |(end, _)| &package[..end])
}

fn members(class: &Class) -> impl Iterator<Item = Owner> {
    class
        .fields
        .iter()
        .map(|&field| Owner::Field(field))
        .chain(class.methods.iter().map(|&method| Owner::Method(method)))
}

/// Fields, public accessors, constructors without parameters, annotated methods, and what a record is made of.
fn is_data_member(world: &World, member: Owner) -> bool {
    let Owner::Method(id) = member else { return true };
    let method = world.classes.method(id);
    let is_record = world.is_record(method.class);
    let is_named = |prefix| method.flags.contains(Flags::PUBLIC) && method.name.starts_with(prefix);
    let is_plain = match method.signature.parameters.len() {
        _ if method.is_static() => matches!(&*method.name, "values" | "valueOf"),
        1 => is_record || &*method.name == "<init>" || is_named("get") || is_named("is"),
        count => (count == 2 && is_named("set")) || (is_record && &*method.name == "<init>"),
    };
    is_plain || is_annotated(world, method.class, member)
}

/// Annotations that are kept for run time, other than `@Deprecated` and its like, are there to be reflected on.
fn is_annotated(world: &World, class: ClassId, member: Owner) -> bool {
    let first_type = world
        .words(member, "RuntimeVisibleAnnotations")
        .and_then(|words| world.pool_text(class, *words.get(1)?));
    first_type.is_some_and(|name| {
        !name.starts_with("Ljava/") && !name.contains("Null") && !name.contains("/errorprone/")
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
