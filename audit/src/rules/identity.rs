//! `identity`: what would change if equal instances of a class were no longer the same object.

use super::{called, is_locking};
use crate::library::{self, matches, names};
use crate::objects::{Heap, Kind, ObjectId, Operation};
use crate::{Finding, Rule};
use classpath::Body;
use ir::Op;
use model::{ClassId, Classes};

/// The opcodes of `==` and `!=` on references. Generated code compares too, as in a record's `equals`.
const COMPARISONS: [u8; 2] = [0xa5, 0xa6];
const KEYED: &[&str] =
    &["add", "compute*", "contains*", "get", "getOrDefault", "merge", "put*", "remove", "replace"];

pub fn find(heap: &Heap) -> Vec<Finding> {
    let for_class = |&class: &ClassId| heap.operations().filter_map(move |(at, _)| judge(heap, at, class));
    heap.subject.identity_of.iter().flat_map(for_class).collect()
}

fn judge(heap: &Heap, at: Operation, class: ClassId) -> Option<Finding> {
    let is_instance = |&object: &ObjectId| {
        let object = &heap.objects[object];
        heap.classes.is_subtype(object.class, class)
            || (heap.subject.is_library
                && object.kind == Kind::Unknown
                && heap.classes.is_subtype(class, object.class))
    };
    let sees = |index| heap.argument(at, index).iter().any(is_instance);
    let (operation, verb) = match called(heap, at).map(|method| (method, names(heap.classes, method))) {
        None if is_comparison(heap, at) && sees(0) && sees(1) => ("==".into(), "compares"),
        _ if is_locking(heap, at) && sees(0) => ("synchronized".into(), "locks"),
        Some((method, (_, "identityHashCode" | "toIdentityString")))
            if library::is_jdk(heap.classes, method) && sees(0) =>
        {
            (heap.short_name(method), "hashes")
        }
        Some((method, (_, name))) if heap.argument(at, 0).iter().any(|&it| is_identity_map(heap, it)) => {
            let has_keys = |&source: &ObjectId| heap.parts(source).any(|(_, key)| is_instance(&key));
            let is_bulk = matches(name, &["<init>", "addAll", "containsAll", "putAll", "removeAll"]);
            let is_seen = if is_bulk {
                heap.argument(at, 1).iter().any(has_keys)
            } else {
                matches(name, KEYED) && sees(1)
            };
            is_seen.then(|| (format!("{} on an IdentityHashMap", heap.short_name(method)), "looks up"))?
        }
        _ => return None,
    };
    let name = heap.type_name(class);
    let message = format!("{operation} {verb} instances of {name} by identity");
    let finding = heap.finding(Rule::Identity, at, name, message, ("identity", operation));
    Some(if is_shortcut(heap, at) {
        finding.ranked_low("It looks like a shortcut before a comparison by value")
    } else {
        finding
    })
}

fn is_comparison(heap: &Heap, at: Operation) -> bool {
    let body = heap.body(at);
    matches!(heap.node(at).op, Op::Compare(_))
        && matches!((heap.classes.body(body.method()), body.frame(at.value)), (Body::Code(code), Some(frame))
            if COMPARISONS.contains(&code.bytes[usize::from(frame.bci)]))
}

fn is_identity_map(heap: &Heap, object: ObjectId) -> bool {
    let class = heap.objects[heap.underlying(object)].class;
    let mut lineage = std::iter::successors(Some(heap.classes.class(class)), |it| {
        it.superclass.map(|it| heap.classes.class(it))
    });
    lineage.any(|class| &*class.name == "java/util/IdentityHashMap")
}

/// `this == other` in an `equals` or `compareTo` that goes on to look at fields.
fn is_shortcut(heap: &Heap, at: Operation) -> bool {
    let (body, parameters) = (heap.body(at), heap.body(at).graph.parameters());
    matches(names(heap.classes, body.method()).1, &["compareTo", "equals"])
        && matches!(heap.node(at).op, Op::Compare(_))
        && heap.node(at).args.iter().all(|argument| parameters.contains(argument))
        && body
            .graph
            .nodes
            .values()
            .any(|node| matches!(node.op, Op::Memory(..) | Op::Call(_) | Op::CallVirtual { .. }))
}
