//! What a method of the JDK does with the objects that it is given, judged by its signature and by the naming
//! conventions of the collections, streams, atomics and futures.

use super::{OBJECT, inherits, is_holder, matches, names, signature};
use classpath::ClassPath;
use model::{ClassId, Classes, MethodId};

#[rustfmt::skip]
const STORING: &[&str] = &[
    "<init>", "accept", "accumulateAndGet", "add*", "apply*", "compare*", "complete*", "compute*", "getAnd*", "insert*",
    "lazySet", "merge", "offer*", "orElseSet", "push", "put*", "replace*", "set*", "test", "transfer", "updateAndGet",
    "weakCompare*",
];
#[rustfmt::skip]
const VIEWING: &[&str] = &[
    "as*", "ceilingEntry", "descending*", "duplicate", "elements", "entrySet", "firstEntry", "floorEntry", "head*",
    "higherEntry", "iterator", "keySet", "keys", "lastEntry", "listIterator", "lowerEntry", "navigableKeySet",
    "parallelStream", "readLock", "reversed", "sequenced*", "slice", "spliterator", "stream", "subList", "subMap",
    "subSet", "tail*", "values", "writeLock",
];
const VIEWED: &[&str] = &[
    "java/lang/Iterable",
    "java/util/Map",
    "java/util/Enumeration",
    "java/nio/Buffer",
    "java/util/concurrent/locks/",
];
const WRAPPING: &[&str] = &[
    "asLifoQueue",
    "asList",
    "checked*",
    "newSequencedSetFromMap",
    "newSetFromMap",
    "synchronized*",
    "unmodifiable*",
    "wrap",
];
const MAPPING: &[&str] = &["handle*", "map", "mapToObj", "thenApply*", "thenCombine*"];
const FLATTENING: &[&str] = &["flatMap", "thenCompose*"];
/// Their result may be an argument.
const DEFAULTING: &[&str] = &["cast", "getNow", "getOrDefault", "orElse", "reduce"];
const FREEZING: &[&str] =
    &["copyOf", "empty*", "entry", "nCopies", "of", "ofEntries", "singleton*", "toList"];
const FREEZERS: &[&str] =
    &["java/util/Collections", "java/util/List", "java/util/Map", "java/util/Set", "java/util/stream/Stream"];
const PRINTING: &[&str] =
    &["append", "deepToString", "format*", "insert", "log*", "print*", "toString", "valueOf"];
const COMPARING: &[&str] =
    &["binarySearch", "contains*", "equals", "hash*", "indexOf", "max", "min", "remove", "sort"];
/// They keep a callback, and run it later.
const DEFERRING: &[&str] = &[
    "java/lang/Runtime",
    "java/lang/Thread",
    "java/lang/Thread$Builder",
    "java/lang/ThreadLocal",
    "java/lang/ref/Cleaner",
    "java/lang/reflect/Proxy",
    "java/util/Comparator",
    "java/util/Timer",
    "java/util/concurrent/CompletionStage",
    "java/util/concurrent/Executor",
    "java/util/concurrent/Executors",
    "java/util/function/",
];
/// What they return belongs to the JDK.
const GLOBALS: &[&str] = &["commonPool", "currentThread", "getProperties", "getenv", "current"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The callee may store it or return it.
    Element,
    /// The callee takes elements from it.
    Source,
    /// The callee calls its methods, and may keep it.
    Collaborator,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    /// An element of the receiver, or a callback's result.
    Element {
        or_argument: bool,
    },
    /// As a builder's methods do.
    Receiver,
    /// Of the receiver, or of a static method's first argument.
    View {
        of_entries: bool,
        is_frozen: bool,
    },
    New {
        filling: Filling,
        is_frozen: bool,
    },
    Copy,
    Unknown,
}

/// What a new holder holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Filling {
    Nothing,
    /// All that the call has at hand.
    Everything,
    /// What its callbacks return.
    Results,
    /// What is in those.
    ElementsOfResults,
}

/// The methods of `Object` and `Comparable` that a callee uses on its elements.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Inquiry {
    Text,
    Equality,
}

pub struct Operation {
    /// For each argument that is a reference and not the receiver: its index, its role and its declared class.
    pub parameters: Vec<(usize, Role, ClassId)>,
    pub result: Option<(Outcome, ClassId)>,
    /// The receiver, if it is a holder, takes the elements and the callbacks' results.
    pub stores: bool,
    pub inquiry: Option<Inquiry>,
    /// Its callbacks outlive the call.
    pub defers: bool,
}

impl Operation {
    pub fn of(classes: &ClassPath, method: MethodId) -> Operation {
        let (declared, (_, name)) = (classes.method(method), names(classes, method));
        let (types, result) = signature(classes, method);
        let types = types.into_iter().enumerate().skip(usize::from(!declared.is_static()));
        let parameters: Vec<_> =
            types.filter_map(|(index, class)| Some((index, role(classes, class?), class?))).collect();
        let is_keyed =
            inherits(classes, declared.class, &["java/util/Map", "java/util/Set", "java/util/PriorityQueue"]);
        Operation {
            result: result.map(|class| (outcome(classes, method, class, !parameters.is_empty()), class)),
            parameters,
            stores: matches(name, STORING),
            inquiry: match () {
                _ if matches(name, PRINTING) => Some(Inquiry::Text),
                _ => (is_keyed || matches(name, COMPARING)).then_some(Inquiry::Equality),
            },
            defers: inherits(classes, declared.class, DEFERRING)
                && !matches(name, &["apply*", "accept", "test", "compare"]),
        }
    }
}

fn is_erased(classes: &ClassPath, class: ClassId) -> bool {
    matches(
        &classes.class(class).name,
        &[OBJECT, "java/lang/Comparable", "java/lang/Enum", "java/util/concurrent/Delayed"],
    )
}

pub fn is_function(classes: &ClassPath, class: ClassId) -> bool {
    matches(
        &classes.class(class).name,
        &["java/util/function/", "java/util/Comparator", "java/util/stream/Collector"],
    )
}

fn role(classes: &ClassPath, class: ClassId) -> Role {
    match () {
        _ if is_erased(classes, class) => Role::Element,
        _ if is_holder(classes, class) && !is_function(classes, class) => Role::Source,
        _ => Role::Collaborator,
    }
}

fn outcome(classes: &ClassPath, method: MethodId, result: ClassId, takes_objects: bool) -> Outcome {
    let (declared, (class, name)) = (classes.method(method), names(classes, method));
    let (is_static, is_of_holder) = (declared.is_static(), is_holder(classes, declared.class));
    let new =
        |filling| Outcome::New { filling, is_frozen: matches(name, FREEZING) && matches(class, FREEZERS) };
    let is_wrapper = matches(class, &["java/util/Arrays", "java/util/Collections", "java/nio/"])
        && matches(name, WRAPPING);
    let is_view = matches(name, VIEWING) && inherits(classes, declared.class, VIEWED);
    match name {
        "clone" => Outcome::Copy,
        "collect" => new(Filling::Everything),
        "newInstance" if is_static => new(Filling::Nothing),
        "newProxyInstance" => Outcome::Unknown,
        _ if is_static && matches(name, GLOBALS) => Outcome::Unknown,
        _ if is_erased(classes, result) => match is_static || matches(name, DEFAULTING) {
            false if !is_of_holder => Outcome::Unknown,
            or_argument => Outcome::Element { or_argument },
        },
        _ if if is_static { is_wrapper && takes_objects } else { is_view } => Outcome::View {
            of_entries: name.ends_with("ntrySet"),
            is_frozen: matches(name, &["unmodifiable*", "asReadOnlyBuffer"]),
        },
        _ if matches(name, MAPPING) => new(Filling::Results),
        _ if matches(name, FLATTENING) => new(Filling::ElementsOfResults),
        _ if is_holder(classes, result) => new(Filling::Everything),
        _ if !is_static
            && (classes.is_subtype(declared.class, result) && !is_of_holder)
            && !matches(name, &["copy*", "get*", "new*", "split", "to*", "with*"]) =>
        {
            Outcome::Receiver
        }
        _ => new(Filling::Nothing),
    }
}
