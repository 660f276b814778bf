//! Where an initializer would keep something that the builder refuses to make.
//!
//! The evaluator stops before such an object exists, so there is no heap to search yet.

use crate::objects::{Heap, Object};
use crate::shared::Shared;
use crate::{Entry, Step, Subject};
use analysis::{Coverage, Results};
use classpath::ClassPath;
use ir::{Op, Program};
use model::{ClassId, Classes, MethodId};

pub struct Capture {
    /// The class whose initializer has stopped.
    pub initialized: ClassId,
    /// The method of the JDK that the application had called then.
    pub call: Option<MethodId>,
    /// The class that it was about to instantiate or use.
    pub class: Option<ClassId>,
}

/// From a static field. It is empty if only something that is computed from the object is kept.
pub fn path_to_capture(
    classes: &ClassPath,
    program: &dyn Program,
    results: &Results,
    capture: &Capture,
) -> Vec<Step> {
    let entry = classes
        .class_initializer(capture.initialized)
        .map(|method| Entry { class: capture.initialized, method });
    let subject = Subject {
        classes,
        program,
        results,
        coverage: &Coverage::default(),
        entries: entry.as_slice(),
        is_library: true,
        reflected: &[],
        identity_of: &Vec::from_iter(classes.find_class("java/lang/String")),
        traced: capture.call,
    };
    let heap = Heap::of(&subject);
    let constructed =
        capture.call.map(|it| classes.method(it)).filter(|it| &*it.name == "<init>").map(|it| it.class);
    let is_captured = |object: &Object| match object.allocation.map(|at| &heap.node(at).op) {
        Some(&Op::New(class)) => {
            constructed.or(capture.class).is_some_and(|it| classes.is_subtype(class, it))
        }
        Some(&Op::Call(method) | &Op::CallVirtual { method, .. }) => match capture.call {
            Some(call) => method == call,
            None => Some(classes.method(method).class) == capture.class,
        },
        _ => false,
    };
    let shared = Shared::of(&heap);
    let found = shared.0.keys().find(|&&object| is_captured(&heap.objects[object]));
    found.map(|&object| shared.path(&heap, object).1).unwrap_or_default()
}
