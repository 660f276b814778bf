//! The work of the feature that the Maven and Gradle plugins pass for native tests.
//!
//! The plugins first run the tests on a JVM, where JUnit writes their ids to files. The executable reads those again, and
//! finds the tests by reflection.

use std::collections::BTreeSet;
use std::path::Path;
use std::{fs, io};

use classpath::{ClassPath, Entry};
use metadata::{Item, Metadata, Selection, TypeItem};
use model::{ClassId, Classes, Flags, OrderedSet};

use crate::options::{Error, Options};

pub const FEATURE: &str = "org.graalvm.junit.platform.JUnitPlatformFeature";

const FOLDER_PROPERTY: &str = "junit.platform.listeners.uid.tracking.output.dir";
const PREFIX_PROPERTY: &str = "junit.platform.listeners.uid.tracking.output.file.prefix";
const DEFAULT_PREFIX: &str = "junit-platform-unique-ids";

/// The segments of an id, such as `[class:a.B]`, whose values name classes.
const CLASS_SEGMENTS: [&str; 4] = ["class", "class-template", "runner", "suite"];

const ORIGIN: &str = "the native tests";

pub fn register(options: &Options, classes: &ClassPath, metadata: &mut Metadata) -> Result<(), Error> {
    let tests: Vec<_> =
        test_names(options)?.iter().filter_map(|name| classes.find_class(&name.replace('.', "/"))).collect();
    // Tests find their extensions, argument sources and data among their neighbours, by any name.
    let entries: BTreeSet<_> = tests.iter().filter_map(|&test| classes.entry_of(test)).collect();
    let mut found = OrderedSet::from_iter(tests);
    for entry in entries.into_iter().filter(|&entry| classes.entries()[entry].is_dir()) {
        metadata.add(ORIGIN, Item::Preserve(Selection::Path(classes.entries()[entry].clone())));
        found.extend(classes.class_names_in(entry).iter().filter_map(|name| classes.find_class(name)));
    }
    let mut next = 0;
    while let Some(&class) = found.get_index(next) {
        next += 1;
        metadata.add(ORIGIN, Item::Type(TypeItem::whole(&classes.class(class).java_name())));
        found.extend(related(classes, class).into_iter().filter(|&other| !classes.class(other).is_jdk()));
    }
    Ok(())
}

/// What else JUnit may reflect on for the sake of this class.
fn related(classes: &ClassPath, id: ClassId) -> Vec<ClassId> {
    let class = classes.class(id);
    let mut related: Vec<_> = class.superclass.iter().chain(&class.interfaces).copied().collect();
    // JUnit's own classes lead further only through the annotations on its annotations.
    let leads_on = !is_junit(classes, id) || class.flags.contains(Flags::ANNOTATION);
    let Some(pool) = classes.pool(id).filter(|_| leads_on) else { return related };
    for index in pool.indices() {
        let Ok(Entry::Utf8(text)) = pool.get(index) else { continue };
        let with_member = text.split_once('#').map(|(name, _)| name.replace('.', "/"));
        let nested =
            text.strip_prefix(&*class.name).filter(|rest| rest.starts_with('$')).map(|_| text.into());
        related.extend(with_member.or(nested).and_then(|name| classes.find_class(&name)));
        let in_descriptor =
            text.split_inclusive(';').filter_map(|part| part.strip_suffix(';')?.split_once('L'));
        let mentioned = in_descriptor.filter_map(|(_, name)| classes.find_class(name));
        related.extend(mentioned.filter(|&other| {
            classes.class(other).flags.intersects(Flags::ANNOTATION | Flags::ENUM) || plugs_in(classes, other)
        }));
    }
    related
}

fn is_junit(classes: &ClassPath, class: ClassId) -> bool {
    classes.class(class).name.starts_with("org/junit/")
}

/// Whether it implements something of JUnit's, as an extension, a runner or a provider of arguments does.
fn plugs_in(classes: &ClassPath, class: ClassId) -> bool {
    let class = classes.class(class);
    class.superclass.iter().chain(&class.interfaces).any(|&it| is_junit(classes, it) || plugs_in(classes, it))
}

fn test_names(options: &Options) -> Result<BTreeSet<String>, Error> {
    let properties = &options.initialization.rules.properties;
    let refuse = |cause| {
        Error::new("cannot find the tests to build", cause, "run them on the JVM first, as the plugins do")
    };
    let folder =
        properties.get(FOLDER_PROPERTY).ok_or_else(|| refuse(format!("-D{FOLDER_PROPERTY} is not given")))?;
    let prefix = properties.get(PREFIX_PROPERTY).map_or(DEFAULT_PREFIX, String::as_str);
    let ids = read_ids(Path::new(folder), prefix).map_err(|cause| refuse(format!("{folder}: {cause}")))?;
    let segments = ids
        .split(['/', '\n'])
        .filter_map(|it| it.trim().strip_prefix('[')?.strip_suffix(']')?.split_once(':'));
    let names: BTreeSet<_> =
        segments.filter(|(sort, _)| CLASS_SEGMENTS.contains(sort)).map(|(_, name)| name.into()).collect();
    if names.is_empty() { Err(refuse(format!("no file in {folder} names a test class"))) } else { Ok(names) }
}

fn read_ids(folder: &Path, prefix: &str) -> io::Result<String> {
    let mut ids = String::new();
    for file in fs::read_dir(folder)? {
        let file = file?;
        if file.file_type()?.is_dir() {
            ids += &read_ids(&file.path(), prefix)?;
        } else if file.file_name().to_string_lossy().starts_with(prefix) {
            ids += &(fs::read_to_string(file.path())? + "\n");
        }
    }
    Ok(ids)
}
