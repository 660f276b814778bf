//! `static-lock`: locking on a class, or on an object that a static field holds or reaches.

use super::{is_locking, static_read};
use crate::library::{CLASS, inherits};
use crate::objects::{Heap, ObjectId, Operation};
use crate::shared::{Holder, Shared};
use crate::{Finding, Rule};
use ir::{Constant, Op};
use model::{Classes, Flags};

pub fn find(heap: &Heap, shared: &Shared) -> Vec<Finding> {
    heap.operations()
        .filter(|&(at, _)| is_locking(heap, at))
        .filter_map(|(at, _)| judge(heap, shared, at))
        .collect()
}

fn judge(heap: &Heap, shared: &Shared, at: Operation) -> Option<Finding> {
    let (lock, objects) = (Operation { value: heap.node(at).args[0], ..at }, heap.argument(at, 0));
    let method = heap.classes.method(heap.body(at).method());
    let finding = |what: String, message: String| {
        heap.finding(Rule::StaticLock, at, String::new(), message, ("lock", what))
    };
    let locks =
        |what: String| finding(what.clone(), format!("It locks {what}, which all runs in a process share"));
    if let Op::Const(Constant::Class(class)) = heap.node(lock).op {
        let what = format!("{}.class", heap.type_name(class));
        let is_declared = method.flags.contains(Flags::STATIC | Flags::SYNCHRONIZED) && class == method.class;
        return Some(if is_declared {
            finding(what, "The method is static and synchronized".into())
        } else {
            locks(what)
        });
    }
    if let Some(field) = static_read(heap, lock) {
        return Some(locks(format!("the object in {}", heap.field_name(field))));
    }
    if objects.iter().any(|&object| &*heap.classes.class(heap.objects[object].class).name == CLASS) {
        return Some(locks("a class".into()));
    }
    let (_, object) = objects
        .iter()
        .map(|&it| heap.underlying(it))
        .filter(|&it| shared.has(it) && is_lasting(heap, shared, it))
        .filter_map(|it| Some((shared.0.get_index_of(&it)?, it)))
        .min_by_key(|it| it.0)?;
    let (field, path) = shared.path(heap, object);
    let what = if path.len() == 1 { "the object in" } else { "an object that is reached from" };
    Some(Finding { path, ..locks(format!("{what} {}", heap.field_name(field))) })
}

/// A registry reaches most of a program's objects, so of those that come later, only the nearest count.
fn is_lasting(heap: &Heap, shared: &Shared, object: ObjectId) -> bool {
    let Holder::Object(holder, _) = shared.0[&object] else { return true };
    if inherits(heap.classes, heap.objects[holder].class, &["java/lang/ThreadLocal"]) {
        return false;
    }
    let is_initial = !heap.objects[object].is_late() && !heap.objects[holder].is_late();
    matches!(shared.0[&holder], Holder::Static(_)) || (is_initial && is_lasting(heap, shared, holder))
}
