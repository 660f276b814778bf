//! Which methods of the JDK open a resource, and what the others do with one.

use crate::library::{OBJECT, inherits, matches, names, signature};
use classpath::{ClassPath, Entry, Owner};
use model::{ClassId, Classes, MethodId};

/// Their constructors open something, unless they are given a descriptor.
const OPENED_BY_CONSTRUCTOR: &[&str] = &[
    "java/io/FileInputStream",
    "java/io/FileOutputStream",
    "java/io/FileReader",
    "java/io/FileWriter",
    "java/io/RandomAccessFile",
    "java/net/DatagramSocket",
    "java/net/MulticastSocket",
    "java/net/ServerSocket",
    "java/net/Socket",
    "java/util/concurrent/ForkJoinPool",
    "java/util/concurrent/ScheduledThreadPoolExecutor",
    "java/util/concurrent/ThreadPoolExecutor",
    "java/util/jar/JarFile",
    "java/util/zip/ZipFile",
];
/// These methods open what they return, if that can be closed.
const FACTORIES: &[(&str, &[&str])] = &[
    ("java/net/ServerSocket", &["accept"]),
    ("java/net/URL", &["openStream"]),
    ("java/nio/channels/", &["accept", "open"]),
    ("java/nio/file/FileSystems", &["newFileSystem"]),
    ("java/nio/file/Files", &["find", "lines", "list", "new*", "walk"]),
    ("java/util/concurrent/Executors", &["new*"]),
    ("javax/net/", &["createServerSocket", "createSocket"]),
];
/// They take any object, and keep none.
const INSPECTING: &[&str] = &[
    "append",
    "equals",
    "hashCode",
    "identityHashCode",
    "isNull",
    "nonNull",
    "print*",
    "reachabilityFence",
    "toString",
    "valueOf",
];

/// From the least that a call may do with a resource to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Handling {
    Borrows,
    /// Closing the result, or the object that is constructed, closes the resource.
    Wraps,
    /// It closes or keeps it.
    Takes,
}

pub fn is_closing(name: &str) -> bool {
    matches!(name, "close" | "shutdown" | "shutdownNow")
}

fn is_closeable(classes: &ClassPath, class: ClassId) -> bool {
    inherits(classes, class, &["java/lang/AutoCloseable"])
}

pub fn opened_by(classes: &ClassPath, method: MethodId) -> Option<ClassId> {
    let (declared, (class, name)) = (classes.method(method), names(classes, method));
    let takes = |types: &[&str]| types.iter().any(|ty| declared.descriptor[1..].starts_with(ty));
    if name != "<init>" {
        let is_factory =
            FACTORIES.iter().any(|&(owner, methods)| matches(class, &[owner]) && matches(name, methods));
        let is_layered = takes(&["Ljava/net/Socket;"]);
        return is_factory
            .then(|| signature(classes, method).1)
            .flatten()
            .filter(|&it| is_closeable(classes, it) && !is_layered);
    }
    let opens = match class {
        "java/io/PrintStream" | "java/io/PrintWriter" | "java/util/Formatter" => {
            takes(&["Ljava/io/File;", "Ljava/lang/String;"])
        }
        "java/util/Scanner" => takes(&["Ljava/io/File;", "Ljava/nio/file/Path;"]),
        _ => matches(class, OPENED_BY_CONSTRUCTOR) && !takes(&["Ljava/io/FileDescriptor;"]),
    };
    opens.then_some(declared.class)
}

pub fn handling(classes: &ClassPath, method: MethodId, index: usize) -> Handling {
    let (declared, (class, name)) = (classes.method(method), names(classes, method));
    let (parameters, result) = signature(classes, method);
    let product = if name == "<init>" { Some(declared.class) } else { result };
    let yields_resource =
        product.is_some_and(|it| is_closeable(classes, it)) && opened_by(classes, method).is_none();
    let is_erased = parameters[index].is_some_and(|it| &*classes.class(it).name == OBJECT);
    match index == 0 && !declared.is_static() {
        true if is_closing(name) => Handling::Takes,
        // The streams of an archive's entries leave it open.
        true if yields_resource && name != "<init>" && !class.ends_with("File") || name == "getChannel" => {
            Handling::Wraps
        }
        true => Handling::Borrows,
        false if matches(name, INSPECTING) => Handling::Borrows,
        false if yields_resource || matches(name, &["cast", "requireNonNull"]) => Handling::Wraps,
        false if is_erased || matches(name, &["<init>", "add*", "register", "set*"]) => Handling::Takes,
        false => Handling::Borrows,
    }
}

/// Its `throws` clause.
pub fn declared_exceptions(classes: &ClassPath, method: MethodId) -> impl Iterator<Item = ClassId> {
    let (indexes, _) = classes.attribute(Owner::Method(method), "Exceptions").unwrap_or_default().as_chunks();
    indexes.iter().skip(1).filter_map(move |&index| {
        let Ok(Entry::Class(name)) =
            classes.pool(classes.method(method).class)?.get(u16::from_be_bytes(index))
        else {
            return None;
        };
        classes.find_class(name)
    })
}
