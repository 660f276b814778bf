//! The methods of a proxy class.

use crate::World;
use crate::names::OBJECT_TYPE;
use ir::{Access, Builder, Constant, Graph, Op, Order, Place};
use model::{Classes, Kind};

impl World<'_> {
    pub(super) fn proxy_method(&self, mut builder: Builder, index: i32) -> Graph {
        let descriptor = &self.classes.method(builder.graph.method).descriptor;
        let (types, result_type) = model::split_descriptor(descriptor).unwrap_or_default();
        let parameters = builder.parameters();
        let arguments = if types.is_empty() {
            builder.constant(Constant::Null)
        } else {
            let length = builder.constant(types.len() as i32);
            builder.push(Op::NewArray(self.class("[Ljava/lang/Object;")), &[length])
        };
        for ((position, ty), &parameter) in (0..).zip(types).zip(&parameters[1..]) {
            let boxed = frontend::adapt(&mut builder, parameter, ty, OBJECT_TYPE);
            let position = builder.constant(Constant::Int(position));
            builder.push(
                Op::Memory(Place::Element(Kind::Reference), Access::Store(Order::Plain)),
                &[arguments, position, boxed],
            );
        }
        let index = builder.constant(index);
        let result = builder
            .call(self.method("java/lang/reflect/Proxy", "forward"), &[parameters[0], index, arguments]);
        let result =
            (result_type != "V").then(|| frontend::adapt(&mut builder, result, OBJECT_TYPE, result_type));
        builder.finish(result)
    }
}
