//! What the audit knows about the JDK's classes, in place of following objects through their code.

pub mod effects;
pub mod operations;

use crate::Subject;
use classpath::ClassPath;
use model::{ClassId, Classes, MethodId};

/// Their instances never change, apart from caches that nobody can observe. A slash ends a package.
const VALUES: &[&str] = &[
    "java/io/File",
    "java/lang/Boolean",
    "java/lang/Byte",
    "java/lang/Character",
    "java/lang/Class",
    "java/lang/Double",
    "java/lang/Float",
    "java/lang/Integer",
    "java/lang/Long",
    "java/lang/Module",
    "java/lang/Package",
    "java/lang/Short",
    "java/lang/StackTraceElement",
    "java/lang/String",
    "java/lang/constant/",
    "java/lang/invoke/MethodType",
    "java/math/",
    "java/net/InetAddress",
    "java/net/InetSocketAddress",
    "java/net/URI",
    "java/net/URL",
    "java/nio/ByteOrder",
    "java/nio/charset/Charset",
    "java/nio/file/Path",
    "java/time/",
    "java/util/Base64$Decoder",
    "java/util/Base64$Encoder",
    "java/util/Currency",
    "java/util/HexFormat",
    "java/util/Locale",
    "java/util/UUID",
    "java/util/concurrent/TimeUnit",
    "java/util/logging/Level",
    "java/util/regex/Pattern",
];

/// What changes in them is the JDK's own state, or another rule's concern.
const INERT: &[&str] = &[
    "java/lang/ClassLoader",
    "java/lang/ClassValue",
    "java/lang/Enum",
    "java/lang/Runtime",
    "java/lang/StackWalker",
    "java/lang/System$Logger",
    "java/lang/invoke/",
    "java/lang/management/",
    "java/lang/ref/Cleaner",
    "java/lang/reflect/",
    "java/net/http/HttpClient",
    "java/nio/file/FileSystem",
    "java/util/ResourceBundle",
    "java/util/concurrent/locks/",
    "java/util/logging/Logger",
    "sun/misc/Unsafe",
];

/// They and their subtypes hold the program's objects, and give them back.
const HOLDERS: &[&str] = &[
    "java/lang/ClassValue",
    "java/lang/Iterable",
    "java/lang/ScopedValue",
    "java/lang/StableValue",
    "java/lang/ThreadLocal",
    "java/lang/ref/Reference",
    "java/lang/ref/ReferenceQueue",
    "java/util/Comparator",
    "java/util/Dictionary",
    "java/util/Enumeration",
    "java/util/Iterator",
    "java/util/Map",
    "java/util/Map$Entry",
    "java/util/Optional",
    "java/util/Spliterator",
    "java/util/concurrent/CompletionStage",
    "java/util/concurrent/Future",
    "java/util/concurrent/atomic/AtomicMarkableReference",
    "java/util/concurrent/atomic/AtomicReference",
    "java/util/concurrent/atomic/AtomicReferenceArray",
    "java/util/concurrent/atomic/AtomicStampedReference",
    "java/util/function/",
    "java/util/stream/",
];

pub const CLASS: &str = "java/lang/Class";
pub const OBJECT: &str = "java/lang/Object";

/// The internal name of the method's class, and its own.
pub fn names(classes: &ClassPath, method: MethodId) -> (&str, &str) {
    let method = classes.method(method);
    (&classes.class(method.class).name, &method.name)
}

pub fn is_jdk(classes: &ClassPath, method: MethodId) -> bool {
    classes.class(classes.method(method).class).is_jdk()
}

/// A pattern is a whole name, or a start if it ends with `/` or `*`.
pub fn matches(name: &str, patterns: &[&str]) -> bool {
    patterns.iter().any(|&pattern| match pattern.as_bytes().last() {
        Some(b'*') => name.starts_with(&pattern[..pattern.len() - 1]),
        Some(b'/') => name.starts_with(pattern),
        _ => name == pattern,
    })
}

/// Whether the class or one of its supertypes [`matches`].
pub fn inherits(classes: &ClassPath, class: ClassId, patterns: &[&str]) -> bool {
    let class = classes.class(class);
    matches(&class.name, patterns)
        || class.superclass.iter().chain(&class.interfaces).any(|&parent| inherits(classes, parent, patterns))
}

pub fn is_value(classes: &ClassPath, class: ClassId) -> bool {
    let name = &classes.class(class).name;
    name.starts_with("java/") && matches(name, VALUES) && !name.ends_with("Builder")
}

/// Values matter only for their identity, and a `Class` as a lock.
pub fn is_followed(subject: &Subject, class: ClassId) -> bool {
    !is_value(subject.classes, class)
        || &*subject.classes.class(class).name == CLASS
        || subject.identity_of.iter().any(|&wanted| subject.classes.is_subtype(wanted, class))
}

pub fn is_inert(classes: &ClassPath, class: ClassId) -> bool {
    is_value(classes, class) || inherits(classes, class, INERT)
}

pub fn is_holder(classes: &ClassPath, class: ClassId) -> bool {
    classes.class(class).component().is_some()
        || (inherits(classes, class, HOLDERS) && !is_value(classes, class))
}

/// The declared class of each parameter, with any receiver first, and that of the result.
pub fn signature(classes: &ClassPath, method: MethodId) -> (Vec<Option<ClassId>>, Option<ClassId>) {
    let method = classes.method(method);
    let class = |descriptor: &str| {
        descriptor.starts_with(['L', '[']).then(|| classes.find_type(descriptor)).flatten()
    };
    let (parameters, result) = model::split_descriptor(&method.descriptor).unwrap_or_default();
    let receiver = (!method.is_static()).then_some(Some(method.class));
    (receiver.into_iter().chain(parameters.into_iter().map(class)).collect(), class(result))
}
