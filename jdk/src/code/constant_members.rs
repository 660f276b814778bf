//! Reflection through a `Method`, `Constructor` or `Field` that is a constant becomes the plain operation.

use super::invokers::{element, fitting};
use crate::World;
use crate::names::OBJECT_TYPE;
use ir::{Builder, Condition, Constant, Constants, Edge, Exit, Graph, Op, Stamp, Type, Value};
use model::{ClassId, Classes, FieldId, Flags, Kind, MethodId};

const METHOD: &str = "java/lang/reflect/Method";
const CONSTRUCTOR: &str = "java/lang/reflect/Constructor";
const FIELD: &str = "java/lang/reflect/Field";
const CONVERSIONS: &str = "jdk/internal/reflect/Conversions";

impl World<'_> {
    pub(crate) fn constant_member(
        &self,
        graph: &Graph,
        call: Value,
        constants: &dyn Constants,
    ) -> Option<Graph> {
        let node = &graph.nodes[call];
        let Op::Call(callee) = node.op else { return None };
        let member = graph.constant(*node.args.first()?)?;
        let (holder @ (METHOD | CONSTRUCTOR | FIELD), name) = self.names(callee) else { return None };
        let read = |name| constants.field_value(member, self.field(holder, name));
        let (Constant::Class(class), Constant::Int(slot)) = (read("clazz")?, read("slot")?) else {
            return None;
        };
        let builder = Builder::new(self.classes, callee);
        if holder == FIELD {
            let caller = self.as_caller(graph.states[node.state?].method)?;
            return self.constant_field(builder, self.classes.class(class).fields[slot as usize], caller);
        }
        let target = self.classes.class(class).methods[slot as usize];
        match name {
            "checkCaller" => {
                let Constant::Class(caller) = graph.constant(node.args[1])? else { return None };
                let is_allowed = self.may_surely_access(caller, class, self.classes.method(target).flags);
                is_allowed.then(|| builder.finish(None))
            }
            // One that was made for serialization has an accessor, which allocates another class.
            "call" if holder == CONSTRUCTOR => {
                let is_plain = !self.classes.class(class).flags.intersects(Flags::ABSTRACT | Flags::ENUM);
                (is_plain && read("constructorAccessor").is_none())
                    .then(|| self.constant_call(builder, target))?
            }
            "call" => self.constant_call(builder, target),
            _ => None,
        }
    }

    fn may_surely_access(&self, caller: ClassId, class: ClassId, member: Flags) -> bool {
        let declared = self.classes.class(class);
        let package = |class| self.classes.class(class).name.rsplit_once('/').map(|(package, _)| package);
        let is_exported = !declared.is_jdk() || declared.name.starts_with("java/");
        (is_exported && declared.flags.contains(Flags::PUBLIC) && member.contains(Flags::PUBLIC))
            || self.classes.nest_host(caller) == self.classes.nest_host(class)
            || (!declared.is_jdk() && !member.contains(Flags::PRIVATE) && package(caller) == package(class))
    }

    /// The array of arguments is only read, so that it can vanish.
    fn constant_call(&self, mut builder: Builder, id: MethodId) -> Option<Graph> {
        let (method, given) = (self.classes.method(id), builder.parameters());
        let (parameters, _) = model::split_descriptor(&method.descriptor)?;
        let types: Vec<_> = parameters.iter().map(|ty| self.classes.find_type(ty)).collect::<Option<_>>()?;
        let mut args = Vec::new();
        if &*method.name == "<init>" {
            builder.push(Op::Initialize(method.class), &[]);
            args.push(builder.constant(Constant::Null));
        } else if method.is_static() {
            builder.push(Op::Initialize(method.class), &[]);
        } else {
            let fits = builder.push(Op::InstanceOf(method.class), &[given[1]]);
            self.unless(&mut builder, fits, |builder| {
                let class = builder.constant(Constant::Class(method.class));
                builder.call(self.method(CONVERSIONS, "wrongReceiver"), &[given[1], class])
            });
            args.push(given[1]);
        }
        let array = given[given.len() - 1];
        let (count, wanted) = (length_or_zero(&mut builder, array), builder.constant(types.len() as i32));
        let matches = builder.compare(Condition::Eq, count, wanted);
        self.unless(&mut builder, matches, |it| {
            it.call(self.method(CONVERSIONS, "wrongCount"), &[count, wanted])
        });
        for (index, (parameter, ty)) in parameters.into_iter().zip(types).enumerate() {
            let (value, [misfit, join]) =
                (element(&mut builder, array, index), [(); 2].map(|()| builder.new_block()));
            let exact = fitting(&mut builder, value, parameter, misfit);
            builder.jump(join, &[exact]);
            builder.block = misfit;
            builder.graph.blocks[misfit].cold = true;
            let mirror = builder.constant(Constant::Class(ty));
            let converted = builder.call(self.method(CONVERSIONS, "argument"), &[value, mirror]);
            let converted = frontend::adapt(&mut builder, converted, OBJECT_TYPE, parameter);
            builder.jump(join, &[converted]);
            builder.block = join;
            args.push(builder.add_param(join, builder.graph.nodes[exact].ty?));
        }

        let handler = builder.new_block();
        let thrown = builder.add_param(handler, Type::Ref);
        builder.graph.nodes[thrown].stamp =
            Stamp { non_null: true, ..Stamp::declared(Some(self.class("java/lang/Throwable"))) };
        builder.handler = Some(Edge::new(handler, &[]));
        let result = self.call_member(&mut builder, id, false, args);
        builder.handler = None;
        let result = self.boxed_result(&mut builder, id, result);
        builder.exit(Exit::Return(Some(result)));
        builder.block = handler;
        let wrapped = builder.call(self.method(CONVERSIONS, "thrownByTarget"), &[thrown]);
        builder.exit(Exit::Throw(wrapped));
        Some(builder.graph)
    }

    /// Throws what `failure` makes, unless the condition holds.
    fn unless(&self, builder: &mut Builder, condition: Value, failure: impl FnOnce(&mut Builder) -> Value) {
        let [holds, fails] = builder.branch(condition);
        builder.block = fails;
        builder.graph.blocks[fails].cold = true;
        let exception = failure(builder);
        builder.exit(Exit::Throw(exception));
        builder.block = holds;
    }

    /// What needs a conversion or fails is left to the field's accessor.
    fn constant_field(&self, mut builder: Builder, id: FieldId, caller: ClassId) -> Option<Graph> {
        let (field, operation) = (self.classes.field(id), self.classes.method(builder.graph.method));
        let (verb, suffix) = operation.name.split_at_checked(3)?;
        let is_boxed = suffix.is_empty();
        let is_direct =
            is_boxed || (field.kind != Kind::Reference && suffix.eq_ignore_ascii_case(field.kind.name()));
        if !is_direct || !(verb == "get" || (verb == "set" && !field.flags.contains(Flags::FINAL))) {
            return None;
        }
        let mut given = builder.parameters();
        if !self.may_surely_access(caller, field.class, field.flags) {
            let caller = builder.constant(Constant::Class(caller));
            builder.call(self.method(FIELD, "checkCaller"), &[given[0], caller, given[1]]);
        }
        let misfit = builder.new_block();
        let mut args = Vec::new();
        if field.is_static() {
            builder.push(Op::Initialize(field.class), &[]);
        } else {
            let fits = builder.push(Op::InstanceOf(field.class), &[given[1]]);
            super::invokers::require(&mut builder, fits, misfit);
            args.push(given[1]);
        }
        let result = if verb == "get" {
            let value = builder.load(id, &args);
            Some(if is_boxed {
                frontend::adapt(&mut builder, value, &field.descriptor, OBJECT_TYPE)
            } else {
                value
            })
        } else {
            args.push(if is_boxed {
                fitting(&mut builder, given[2], &field.descriptor, misfit)
            } else {
                given[2]
            });
            builder.store(id, &args);
            None
        };
        builder.exit(Exit::Return(result));
        builder.block = misfit;
        builder.graph.blocks[misfit].cold = true;
        given[0] = builder.call(self.method(FIELD, "getOverrideFieldAccessor"), &given[..1]);
        builder.check(ir::Check::NotNull, &given[..1]);
        let accessor = self.class("jdk/internal/reflect/FieldAccessor");
        let result = builder.call_virtual(
            self.classes.find_method(accessor, &operation.name, &operation.descriptor)?,
            &given,
        );
        Some(builder.finish(Some(result)))
    }
}

fn length_or_zero(builder: &mut Builder, array: Value) -> Value {
    let (null, zero) = (builder.constant(Constant::Null), builder.constant(0));
    let is_null = builder.compare(Condition::Eq, array, null);
    let ([absent, present], join) = (builder.branch(is_null), builder.new_block());
    builder.block = absent;
    builder.jump(join, &[zero]);
    builder.block = present;
    let length = builder.push(Op::Length, &[array]);
    builder.jump(join, &[length]);
    builder.block = join;
    builder.add_param(join, Type::I32)
}
