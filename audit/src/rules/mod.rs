//! The rules, each in its own module.

mod early_collection;
mod identity;
mod mutable_static;
mod process_global;
mod static_lock;
mod unclosed_resource;

use crate::objects::{Heap, Operation};
use crate::shared::Shared;
use crate::{Finding, Rule, Scope};
use ir::Op;
use model::{Classes, FieldId, Hints, MethodId};
use rayon::prelude::*;

pub fn apply(heap: &Heap, scope: &Scope) -> Vec<Finding> {
    let shared = Shared::of(heap);
    let findings = |rule: Rule| {
        let _span = tracing::info_span!("rule", rule = rule.name()).entered();
        match rule {
            Rule::MutableStatic => mutable_static::find(heap, &shared),
            Rule::StaticLock => static_lock::find(heap, &shared),
            Rule::ProcessGlobal => process_global::find(heap),
            Rule::UnclosedResource => unclosed_resource::find(heap),
            Rule::Identity => identity::find(heap),
            Rule::EarlyCollection => early_collection::find(heap),
        }
    };
    Rule::ALL.into_par_iter().filter(|&rule| scope.has_rule(rule)).flat_map_iter(findings).collect()
}

/// The method that a call names.
fn called(heap: &Heap, at: Operation) -> Option<MethodId> {
    match heap.node(at).op {
        Op::Call(method) | Op::CallVirtual { method, .. } => Some(method),
        _ => None,
    }
}

/// Whether the operation locks its first argument.
fn is_locking(heap: &Heap, at: Operation) -> bool {
    let is_lock = |method| {
        let (class, name) = crate::library::names(heap.classes, method);
        class.starts_with("java/util/concurrent/locks/")
            && crate::library::matches(name, &["lock*", "tryLock"])
    };
    heap.node(at).op == Op::MonitorEnter || called(heap, at).is_some_and(is_lock)
}

/// The static field that an operation reads, even if the Java support has put a method in its place.
fn static_read(heap: &Heap, at: Operation) -> Option<FieldId> {
    match heap.node(at).op {
        Op::Memory(ir::Place::Static(field), ir::Access::Load(_)) => Some(field),
        Op::Call(method) if heap.classes.method(method).hints.contains(Hints::SUPPORT) => {
            let fields = &heap.classes.class(heap.classes.method(method).class).fields;
            fields.iter().copied().find(|&field| heap.classes.field_reader(field) == Some(method))
        }
        _ => None,
    }
}
