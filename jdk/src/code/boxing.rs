//! Generated methods that pass their arguments on as an `Object[]`.

use crate::World;
use crate::names::OBJECT_TYPE;
use ir::{Access, Builder, Constant, Graph, Op, Order, Place, Value};
use model::{ClassId, Kind};

impl World<'_> {
    pub(super) fn proxy_method(&self, mut builder: Builder, index: i32) -> Graph {
        let parameters = builder.parameters();
        let arguments = if parameters.len() == 1 {
            builder.constant(Constant::Null)
        } else {
            boxed_arguments(&mut builder)
        };
        let index = builder.constant(index);
        let result = builder
            .call(self.method("java/lang/reflect/Proxy", "forward"), &[parameters[0], index, arguments]);
        let result = unboxed_result(&mut builder, result);
        builder.finish(result)
    }
}

/// The arguments of the instance method that is being built, without its receiver.
pub(super) fn boxed_arguments(builder: &mut Builder) -> Value {
    let classes = builder.classes;
    let (types, _) =
        model::split_descriptor(&classes.method(builder.graph.method).descriptor).unwrap_or_default();
    let parameters = builder.parameters().into_iter().skip(1).zip(types);
    let boxed: Vec<_> =
        parameters.map(|(parameter, ty)| frontend::adapt(builder, parameter, ty, OBJECT_TYPE)).collect();
    reference_array(builder, classes.find_class("[Ljava/lang/Object;").expect("a core class"), &boxed)
}

/// What the method that is being built returns for this object.
pub(super) fn unboxed_result(builder: &mut Builder, object: Value) -> Option<Value> {
    let (_, ty) = model::split_descriptor(&builder.classes.method(builder.graph.method).descriptor)?;
    (ty != "V").then(|| frontend::adapt(builder, object, OBJECT_TYPE, ty))
}

pub(super) fn reference_array(builder: &mut Builder, class: ClassId, elements: &[Value]) -> Value {
    let length = builder.constant(elements.len() as i32);
    let array = builder.push(Op::NewArray(class), &[length]);
    for (index, &element) in (0..).zip(elements) {
        let index = builder.constant(Constant::Int(index));
        builder.push(
            Op::Memory(Place::Element(Kind::Reference), Access::Store(Order::Plain)),
            &[array, index, element],
        );
    }
    array
}
