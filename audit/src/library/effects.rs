//! Which of its arguments a method of the JDK changes.
//!
//! Collections are judged by the names of their methods, since their code also fills caches, such as that of
//! `keySet`. For other classes, a short search of the code finds what names miss, as in `SimpleDateFormat.format`.

use super::{OBJECT, inherits, is_holder, is_inert, is_jdk, matches, names, signature};
use crate::Subject;
use cranelift_entity::EntitySet;
use ir::{Access, Op, Place};
use model::{Classes, Flags, Hints, MethodId, OrderedSet};
use optimize::Facts;
use rustc_hash::FxHashMap;

#[rustfmt::skip]
const MUTATORS: &[&str] = &[
    "accumulate*", "acquire*", "add*", "append*", "cancel", "clear*", "compareAnd*", "complete*", "compute*", "countDown",
    "decrement*", "delete*", "digest", "doFinal", "drainTo", "ensureCapacity", "execute", "getAnd*", "increment*",
    "insert*", "invokeAll", "lazySet", "load*", "merge", "offer*", "poll*", "pop", "print*", "push", "put*", "release",
    "remove*", "replace*", "reset", "retainAll", "roll", "schedule*", "set*", "shutdown*", "sort", "submit", "take*",
    "transfer", "tryAcquire", "update*", "weakCompare*", "write*",
];
/// They move a cursor, and leave alone what it runs over.
const ADVANCING: &[&str] = &["next*", "previous"];
/// The static methods of the utility classes that change their first argument.
#[rustfmt::skip]
const UTILITIES: &[&str] = &[
    "addAll", "copy", "fill", "parallelPrefix", "parallelSetAll", "parallelSort", "replaceAll", "reverse", "rotate", "set*",
    "shuffle", "sort", "swap",
];
/// They fill an array, buffer or collection that they are given.
const FILLING: &[&str] =
    &["drainTo", "get", "getBytes", "getChars", "nextBytes", "read", "readFully", "readNBytes", "toArray"];
const FILLED: &[&str] = &["[*", "java/nio/Buffer", "java/util/Collection"];
const ACCESSORS: &[&str] = &[
    "java/lang/invoke/VarHandle",
    "java/util/concurrent/atomic/AtomicIntegerFieldUpdater",
    "java/util/concurrent/atomic/AtomicLongFieldUpdater",
    "java/util/concurrent/atomic/AtomicReferenceFieldUpdater",
    "jdk/internal/misc/Unsafe",
    "sun/misc/Unsafe",
];
/// Reading them fills caches.
const KNOWN_BY_NAME: &[&str] =
    &["java/lang/Throwable", "java/util/Calendar", "java/util/Date", "java/util/TimeZone"];

const SEARCH_DEPTH: u8 = 5;
/// A virtual call with more callees than this says nothing about one object.
const MOST_CALLEES: usize = 6;

pub fn is_mutator(name: &str) -> bool {
    matches(name, MUTATORS) && !matches(name, &["writeLock", "printStackTrace"])
}

pub struct Effects<'a> {
    subject: &'a Subject<'a>,
    searched: FxHashMap<(MethodId, usize, u8), bool>,
    callees: FxHashMap<MethodId, Vec<MethodId>>,
}

impl<'a> Effects<'a> {
    pub fn new(subject: &'a Subject<'a>) -> Effects<'a> {
        Effects { subject, searched: FxHashMap::default(), callees: FxHashMap::default() }
    }

    /// Any receiver is argument zero.
    pub fn changes(&mut self, method: MethodId, argument: usize) -> bool {
        self.call_changes(method, argument, SEARCH_DEPTH)
    }

    fn call_changes(&mut self, method: MethodId, argument: usize, depth: u8) -> bool {
        if let Some(&known) = self.searched.get(&(method, argument, depth)) {
            return known;
        }
        let changes = self.by_name(method, argument).unwrap_or_else(|| {
            depth > 0
                && self.callees(method).into_iter().any(|callee| self.search(callee, argument, depth - 1))
        });
        self.searched.insert((method, argument, depth), changes);
        changes
    }

    /// `None` leaves it to the code.
    fn by_name(&self, method: MethodId, argument: usize) -> Option<bool> {
        let classes = self.subject.classes;
        let (declared, (class, name)) = (classes.method(method), names(classes, method));
        let Some(&Some(ty)) = signature(classes, method).0.get(argument) else { return Some(false) };
        let is_receiver = argument == 0 && !declared.is_static();
        match (class, name) {
            ("java/lang/System", "arraycopy") => Some(argument == 2),
            ("java/util/Arrays" | "java/util/Collections" | "java/lang/reflect/Array", _)
                if argument == 0 =>
            {
                Some(matches(name, UTILITIES))
            }
            _ if inherits(classes, declared.class, ACCESSORS) => Some(argument == 1 && is_mutator(name)),
            _ if is_inert(classes, ty) || &*classes.class(ty).name == OBJECT => Some(false),
            _ if is_receiver && (is_mutator(name) || matches(name, ADVANCING) && !name.ends_with("Bit")) => {
                Some(true)
            }
            _ if !is_receiver && matches(name, FILLING) && inherits(classes, ty, FILLED) => Some(true),
            _ if classes.class(ty).component().is_some() => None,
            _ if is_holder(classes, ty) || inherits(classes, ty, KNOWN_BY_NAME) => Some(false),
            _ => None,
        }
    }

    fn callees(&mut self, method: MethodId) -> Vec<MethodId> {
        let Subject { classes, program, results, .. } = *self.subject;
        let find = || {
            let declared = classes.method(method);
            let own = (!declared.flags.contains(Flags::ABSTRACT)).then_some(method);
            if declared.flags.intersects(Flags::STATIC | Flags::PRIVATE | Flags::FINAL)
                || &*declared.name == "<init>"
            {
                return vec![method];
            }

            let others = results
                .instantiated_subtypes(declared.class)
                .iter()
                .filter_map(|&it| program.dispatch(it, method));
            let all: OrderedSet<_> =
                own.into_iter().chain(others.filter(|&it| is_jdk(classes, it))).collect();
            if all.len() > MOST_CALLEES { own.into_iter().collect() } else { all.into_iter().collect() }
        };
        self.callees.entry(method).or_insert_with(find).clone()
    }

    /// Whether the code writes to the parameter, or to what it loads from that.
    fn search(&mut self, method: MethodId, parameter: usize, depth: u8) -> bool {
        let (classes, graph) = (self.subject.classes, self.subject.program.graph(method));
        let mut parts = EntitySet::new();
        parts.extend(graph.parameters().get(parameter).copied());
        for value in graph.reverse_postorder().into_iter().flat_map(|block| &graph.blocks[block].body) {
            let node = &graph.nodes[*value];
            let mut given = (0..node.args.len()).filter(|&index| parts.contains(node.args[index]));
            let changes = match node.op {
                Op::Memory(Place::Static(_), _) => false,
                Op::Memory(..) if given.next() != Some(0) => false,
                Op::Memory(_, Access::Load(_)) => {
                    parts.insert(*value);
                    false
                }
                Op::Memory(Place::Field(field), _) => {
                    !classes.field(field).hints.intersects(Hints::BENIGN | Hints::STABLE)
                }
                Op::Memory(..) => true,
                Op::Call(callee) | Op::CallVirtual { method: callee, .. } => {
                    given.any(|index| self.call_changes(callee, index, depth))
                }
                _ => false,
            };
            if changes {
                return true;
            }
        }
        false
    }
}
