//! Generated methods that pass their arguments on as an `Object[]`.

use crate::names::OBJECT_TYPE;
use ir::{Builder, Value};

/// The arguments of the instance method that is being built, without its receiver and `skipped` more.
pub(super) fn boxed_arguments(builder: &mut Builder, skipped: usize) -> Value {
    let classes = builder.classes;
    let (types, _) =
        model::split_descriptor(&classes.method(builder.graph.method).descriptor).unwrap_or_default();
    let parameters = builder.parameters().into_iter().skip(1).zip(types).skip(skipped);
    let boxed: Vec<_> =
        parameters.map(|(parameter, ty)| frontend::adapt(builder, parameter, ty, OBJECT_TYPE)).collect();
    frontend::array_of_class(
        builder,
        classes.find_class("[Ljava/lang/Object;").expect("a core class"),
        &boxed,
    )
}

/// What the method that is being built returns for this object.
pub(super) fn unboxed_result(builder: &mut Builder, object: Value) -> Option<Value> {
    let (_, ty) = model::split_descriptor(&builder.classes.method(builder.graph.method).descriptor)?;
    (ty != "V").then(|| frontend::adapt(builder, object, OBJECT_TYPE, ty))
}
