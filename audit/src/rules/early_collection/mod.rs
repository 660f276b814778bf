//! `early-collection`: a local that looks as if it kept a watched object alive, and does not.
//!
//! An object may go after its last use, whatever local still names it. `watchers` finds the objects whose going
//! somebody could notice, and `locals` the calls that could notice it once a method's locals have let go.

mod locals;
mod watchers;

use super::called;
use crate::objects::{Heap, InstanceId, ObjectId, Operation};
use crate::{Finding, Rule};
use classpath::Body;
use ir::Op;
use locals::{Lapse, Locals};
use model::Classes;
use watchers::Watchers;

const REMEDY: &str =
    "Call Reference.reachabilityFence on it after the last point at which its object must be alive";

pub fn find(heap: &Heap) -> Vec<Finding> {
    let Some(watchers) = Watchers::of(heap) else { return Vec::new() };
    heap.instances.keys().flat_map(|instance| check(heap, &watchers, instance)).collect()
}

fn check(heap: &Heap, watchers: &Watchers, instance: InstanceId) -> Vec<Finding> {
    let fences = || heap.operations_in(instance).filter(|&(at, _)| watchers::is_fence(heap, at));
    let is_fenced = |object: &ObjectId| fences().any(|(at, _)| heap.argument(at, 0).contains(object));
    let endangered = |(at, _)| {
        let objects = heap.objects_of(instance, produced(heap, at)?);
        let watched =
            Vec::from_iter(objects.iter().copied().filter(|&object| watchers.is_endangered(object)));
        (!watched.is_empty() && !watched.iter().any(is_fenced)).then_some((at, watched))
    };
    let sources: Vec<_> = heap.operations_in(instance).filter_map(endangered).collect();
    let body = (!sources.is_empty()).then(|| heap.classes.body(heap.instances[instance].body.method()));
    let Some(Body::Code(code)) = body else { return Vec::new() };
    let Some(locals) = Locals::of(heap, watchers, instance, &code) else { return Vec::new() };
    let finding = |(source, objects): (Operation, Vec<ObjectId>)| {
        let lapse = locals.lapse(source, &objects, !is_made_by(heap, source, &objects))?;
        Some(describe(heap, watchers, &code, source, objects[0], &lapse))
    };
    sources.into_iter().filter_map(finding).collect()
}

/// By the operation itself, or by a factory that it calls.
fn is_made_by(heap: &Heap, source: Operation, objects: &[ObjectId]) -> bool {
    let is_source = |at: Operation| {
        (at.instance == source.instance && Some(at.value) == produced(heap, source))
            || heap.callees(source).any(|callee| callee == at.instance)
    };
    objects.iter().filter_map(|&object| heap.objects[object].allocation).any(is_source)
}

/// The value that an operation leaves on the operand stack. That of `new` is there once it is constructed.
fn produced(heap: &Heap, at: Operation) -> Option<ir::Value> {
    let node = heap.node(at);
    match called(heap, at) {
        Some(method) if &*heap.classes.method(method).name == "<init>" => {
            Some(node.args[0]).filter(|&value| matches!(heap.body(at).graph.nodes[value].op, Op::New(_)))
        }
        _ => (!matches!(node.op, Op::New(class) if heap.classes.class(class).superclass.is_some()))
            .then_some(at.value),
    }
}

fn describe(
    heap: &Heap,
    watchers: &Watchers,
    code: &classpath::Code,
    source: Operation,
    object: ObjectId,
    lapse: &Lapse,
) -> Finding {
    let variables = code
        .local_variables()
        .into_iter()
        .filter(|it| it.local == lapse.local && *it.scope.end() > lapse.store);
    let name = variables
        .min_by_key(|it| *it.scope.start())
        .map_or("A local".into(), |it| format!("The local {}", it.name));
    let fault = if lapse.is_partial { "is assigned on only some paths" } else { "is never read again" };
    let (watch, class) = (watchers.watch(object), heap.type_name(heap.objects[object].class));
    let message =
        format!("{name} {fault}, so its {class} may be collected while {} watches it", watch.watcher);
    let mut finding = heap.finding(Rule::EarlyCollection, source, String::new(), message, ("object", class));
    finding.position =
        heap.position_in(heap.body(source).method(), frontend::line_at(&code.lines, lapse.store));
    let callee = |at| called(heap, at).map(|method| heap.short_name(method)).unwrap_or_default();
    finding.causes.extend([
        crate::Step {
            kind: "assign",
            text: name.replace("The ", "the ").replace("A ", "a "),
            position: Some(finding.position.clone()),
        },
        heap.step("watch", callee(watch.at), watch.at),
        heap.step("collect", format!("before {}", callee(lapse.call)), lapse.call),
    ]);
    Finding { note: Some(REMEDY), ..finding }
}
