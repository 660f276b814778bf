//! Makes the objects that have a `finalize` method known to the collector, as they are constructed.

use crate::emit;
use classpath::{Body, ClassPath};
use ir::{Builder, Value};
use model::{ClassId, Classes};

/// Precedes the call by which a constructor of `class` passes `this` to its superclass's. Only the first class with
/// a finalizer does anything, so that each object is finalized once.
pub fn track(classes: &ClassPath, builder: &mut Builder, class: ClassId, this: Value) {
    let superclass = |&class: &ClassId| classes.class(class).superclass;
    let mut superclasses = std::iter::successors(superclass(&class), superclass);
    if declares_finalizer(classes, class) && !superclasses.any(|class| declares_finalizer(classes, class)) {
        emit::call(builder, "java/lang/ref/Finalizer", "track", "(Ljava/lang/Object;)V", &[this]);
    }
}

/// One that only returns does not count, as in HotSpot.
pub fn declares_finalizer(classes: &ClassPath, class: ClassId) -> bool {
    let method = classes.find_method(class, "finalize", "()V");
    method.filter(|&method| !classes.method(method).is_static()).is_some_and(|method| {
        match classes.body(method) {
            Body::Code(code) => code.bytes.len() > 1,
            _ => false,
        }
    })
}
