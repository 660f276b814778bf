//! The code behind reflective calls: one subclass of `jkiln.vm.Invoker` for each target.

use crate::World;
use crate::names::OBJECT_TYPE;
use ir::{Access, Builder, Check, Condition, Constant, Graph, Op, Order, Place, Type, Value};
use model::{ClassId, Classes, Flags, Kind, MethodId};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Invocation {
    /// A method or a constructor.
    Call(MethodId),
    Initialize(ClassId),
    Allocate(ClassId),
}

impl World<'_> {
    /// The class that an invoker is named after, and its number among that class's invokers.
    pub(super) fn invoker_identity(&self, invocation: Invocation) -> (ClassId, usize) {
        match invocation {
            Invocation::Initialize(class) => (class, 0),
            Invocation::Allocate(class) => (class, 1),
            Invocation::Call(method) => {
                let class = self.classes.method(method).class;
                (
                    class,
                    2 + self
                        .classes
                        .class(class)
                        .methods
                        .iter()
                        .take_while(|&&other| other != method)
                        .count(),
                )
            }
        }
    }

    pub(super) fn invoker(&self, mut builder: Builder, invocation: Invocation) -> Graph {
        let result = match invocation {
            Invocation::Call(method) => self.reflective_call(&mut builder, method),
            Invocation::Initialize(class) => {
                builder.push(Op::Initialize(class), &[]);
                builder.constant(Constant::Null)
            }
            Invocation::Allocate(class) => allocate(&mut builder, class),
        };
        builder.finish(Some(result))
    }

    fn reflective_call(&self, builder: &mut Builder, id: MethodId) -> Value {
        let method = self.classes.method(id);
        let (given_receiver, array) = (builder.parameters()[1], builder.parameters()[2]);
        let is_constructor = &*method.name == "<init>";
        let mut args = Vec::new();
        if method.is_static() {
            builder.push(Op::Initialize(method.class), &[]);
        } else {
            let can_allocate =
                is_constructor && !self.classes.class(method.class).flags.contains(Flags::ABSTRACT);
            let receiver = if can_allocate {
                given_or_new(builder, given_receiver, method.class)
            } else {
                given_receiver
            };
            builder.check(Check::NotNull, &[receiver]);
            builder.check(Check::Cast(method.class), &[receiver]);
            args.push(receiver);
        }
        let (parameters, result_type) =
            model::split_descriptor(&method.descriptor).unwrap_or((Vec::new(), "V"));
        for (index, parameter) in (0..).zip(parameters) {
            let index = builder.constant(Constant::Int(index));
            let load = Op::Memory(Place::Element(Kind::Reference), Access::Load(Order::Plain));
            let boxed = builder.push(load, &[array, index]);
            args.push(frontend::adapt(builder, boxed, OBJECT_TYPE, parameter));
        }
        let is_direct =
            is_constructor || method.flags.intersects(Flags::STATIC | Flags::PRIVATE | Flags::FINAL);
        let result = if is_direct { builder.call(id, &args) } else { builder.call_virtual(id, &args) };
        match result_type {
            _ if is_constructor => args[0],
            "V" => builder.constant(Constant::Null),
            _ => frontend::adapt(builder, result, result_type, OBJECT_TYPE),
        }
    }
}

fn allocate(builder: &mut Builder, class: ClassId) -> Value {
    builder.push(Op::Initialize(class), &[]);
    builder.push(Op::New(class), &[])
}

fn given_or_new(builder: &mut Builder, given: Value, class: ClassId) -> Value {
    let null = builder.constant(Constant::Null);
    let is_null = builder.compare(Condition::Eq, given, null);
    let [absent, present] = builder.branch(is_null);
    let join = builder.new_block();
    builder.block = present;
    builder.jump(join, &[given]);
    builder.block = absent;
    let fresh = allocate(builder, class);
    builder.jump(join, &[fresh]);
    builder.block = join;
    builder.add_param(join, Type::Ref)
}
