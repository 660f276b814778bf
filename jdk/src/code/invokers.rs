//! The code behind reflective calls: one subclass of `jkiln.vm.Invoker` for each target.

use super::Recipe;
use crate::World;
use crate::names::OBJECT_TYPE;
use ir::{Access, Builder, Check, Condition, Constant, Graph, Op, Order, Place, Type, Value};
use model::{ClassId, Classes, Flags, Kind, MethodId};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Invocation {
    /// A method or a constructor.
    Call(MethodId),
    /// This very method, even where it is overridden.
    CallExactly(MethodId),
    Initialize(ClassId),
    Allocate(ClassId),
}

impl World<'_> {
    /// The class that an invoker is named after, and its number among that class's invokers.
    pub(super) fn invoker_identity(&self, invocation: Invocation) -> (ClassId, usize) {
        match invocation {
            Invocation::Initialize(class) => (class, 0),
            Invocation::Allocate(class) => (class, 1),
            Invocation::Call(method) | Invocation::CallExactly(method) => {
                let number =
                    2 * (1 + self.slot_of(method)) + usize::from(invocation != Invocation::Call(method));
                (self.classes.method(method).class, number)
            }
        }
    }

    pub(super) fn invoker(&self, mut builder: Builder, invocation: Invocation) -> Graph {
        let result = match invocation {
            Invocation::Call(method) | Invocation::CallExactly(method) => {
                self.reflective_call(&mut builder, method, invocation != Invocation::Call(method))
            }
            Invocation::Initialize(class) => {
                builder.push(Op::Initialize(class), &[]);
                builder.constant(Constant::Null)
            }
            Invocation::Allocate(class) => allocate(&mut builder, class),
        };
        builder.finish(Some(result))
    }

    /// Takes the arguments of a direct handle's type. A call never reaches one whose kinds differ.
    pub(super) fn typed_invoker(&self, mut builder: Builder, invoker: ClassId) -> Graph {
        let (id, is_exact) = match self.recipe_of(self.classes.class(invoker).methods[0]) {
            Some(Recipe::Invoker(Invocation::Call(method))) => (method, false),
            Some(Recipe::Invoker(Invocation::CallExactly(method))) => (method, true),
            _ => return builder.graph,
        };
        let (method, site) = (self.classes.method(id), &self.classes.method(builder.graph.method).signature);
        let is_constructor = &*method.name == "<init>";
        let result = if is_constructor { Some(Kind::Reference) } else { method.signature.result };
        if site.parameters[1..] != method.signature.parameters[usize::from(is_constructor)..]
            || site.result != result
        {
            return builder.graph;
        }
        let mut args = builder.parameters().split_off(1);
        if is_constructor {
            let null = builder.constant(Constant::Null);
            args.insert(0, null);
        }
        let result = self.call_member(&mut builder, id, is_exact, args);
        builder.finish(Some(result))
    }

    fn reflective_call(&self, builder: &mut Builder, id: MethodId, is_exact: bool) -> Value {
        let method = self.classes.method(id);
        let (receiver, array) = (builder.parameters()[1], builder.parameters()[2]);
        let mut args = Vec::from_iter((!method.is_static()).then_some(receiver));
        let (parameters, result_type) = model::split_descriptor(&method.descriptor).unwrap_or_default();
        for (index, parameter) in (0..).zip(parameters) {
            let index = builder.constant(Constant::Int(index));
            let load = Op::Memory(Place::Element(Kind::Reference), Access::Load(Order::Plain));
            let boxed = builder.push(load, &[array, index]);
            args.push(frontend::adapt(builder, boxed, OBJECT_TYPE, parameter));
        }
        let result = self.call_member(builder, id, is_exact, args);
        match result_type {
            _ if &*method.name == "<init>" => result,
            "V" => builder.constant(Constant::Null),
            _ => frontend::adapt(builder, result, result_type, OBJECT_TYPE),
        }
    }

    /// A constructor gives its receiver, which it allocates if that is null.
    fn call_member(
        &self,
        builder: &mut Builder,
        id: MethodId,
        is_exact: bool,
        mut args: Vec<Value>,
    ) -> Value {
        let method = self.classes.method(id);
        let is_constructor = &*method.name == "<init>";
        if is_constructor && !self.classes.class(method.class).flags.contains(Flags::ABSTRACT) {
            args[0] = given_or_new(builder, args[0], method.class);
        }
        if method.is_static() {
            builder.push(Op::Initialize(method.class), &[]);
        } else {
            builder.check(Check::NotNull, &args[..1]);
            builder.check(Check::Cast(method.class), &args[..1]);
        }
        let is_direct = is_exact
            || is_constructor
            || method.flags.intersects(Flags::STATIC | Flags::PRIVATE | Flags::FINAL);
        let result = if is_direct { builder.call(id, &args) } else { builder.call_virtual(id, &args) };
        if is_constructor { args[0] } else { result }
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
