//! Short sequences of nodes that both parsed and generated code need.

use classpath::LinkError;
use ir::{Access, Builder, Constant, Edge, Exit, Op, Order, Place, Stamp, Type, Value};
use model::{ClassId, Classes, Kind, MethodId, Shape};

pub const OBJECT: &str = "Ljava/lang/Object;";
pub const STRING: &str = "Ljava/lang/String;";
pub const LINKAGE: &str = "jkiln/vm/Linkage";

/// A class that the JDK or the Java support is sure to have.
pub fn class(classes: &dyn Classes, name: &str) -> ClassId {
    classes.find_class(name).unwrap_or_else(|| panic!("the class library lacks {name}"))
}

/// A method that the JDK or the Java support is sure to have.
pub fn method(classes: &dyn Classes, class_name: &str, name: &str, descriptor: &str) -> MethodId {
    let method = classes.find_method(class(classes, class_name), name, descriptor);
    method.unwrap_or_else(|| panic!("the class library lacks {class_name}.{name}{descriptor}"))
}

/// Calls a static or final method of the JDK or the Java support, whose superclasses need no initializing.
pub fn call(builder: &mut Builder, class_name: &str, name: &str, descriptor: &str, args: &[Value]) -> Value {
    let id = method(builder.classes, class_name, name, descriptor);
    let callee = builder.classes.method(id);
    if callee.is_static() && builder.classes.find_method(callee.class, "<clinit>", "()V").is_some() {
        builder.push(Op::Initialize(callee.class), &[]);
    }
    builder.call(id, args)
}

/// `None` for `V`.
pub fn kind_of(descriptor: &str) -> Option<Kind> {
    Kind::from_letter(*descriptor.as_bytes().first()?)
}

pub fn result_of(method_descriptor: &str) -> &str {
    method_descriptor.rsplit(')').next().unwrap_or_default()
}

pub fn descriptor_of(classes: &dyn Classes, class: ClassId) -> String {
    let class = classes.class(class);
    match class.shape {
        Shape::Instance => format!("L{};", class.name),
        Shape::Array { .. } => class.name.to_string(),
        Shape::Primitive(kind) => kind.map_or('V', Kind::letter).to_string(),
    }
}

/// Ends the block by throwing the `LinkageError` with this internal name.
pub fn throw_error(builder: &mut Builder, class_name: &str, message: &str) {
    const DESCRIPTOR: &str = "(Ljava/lang/String;)V";
    let classes = builder.classes;
    let name = format!("throw{}", class_name.rsplit(['/', '.']).next().unwrap_or_default());
    let thrower = classes.find_method(class(classes, LINKAGE), &name, DESCRIPTOR);
    let thrower = thrower.unwrap_or_else(|| method(classes, LINKAGE, "throwLinkageError", DESCRIPTOR));
    let message = builder.string(message);
    builder.call(thrower, &[message]);
    builder.exit(Exit::Unreachable);
}

pub fn throw_link_error(builder: &mut Builder, error: &LinkError) {
    throw_error(builder, error.kind.class_name(), &error.message);
}

/// Ends the block with a call of a method of `Linkage` whose message names the receiver's class.
pub fn throw_with_receiver(builder: &mut Builder, thrower: &str, receiver: Value, text: Value) {
    call(builder, LINKAGE, thrower, "(Ljava/lang/Object;Ljava/lang/String;)V", &[receiver, text]);
    builder.exit(Exit::Unreachable);
}

/// The whole body of an abstract method.
pub fn throw_abstract_method_error(builder: &mut Builder) {
    let (classes, id) = (builder.classes, builder.graph.method);
    let method = classes.method(id);
    let class = classes.class(method.class);
    let Some(&receiver) = builder.graph.parameters().first().filter(|_| !method.is_static()) else {
        return throw_error(builder, "java/lang/AbstractMethodError", &classes.describe_method(id));
    };
    let sort = if class.is_interface() { "interface" } else { "abstract class" };
    let signature = classpath::external_method(&method.name, &method.descriptor);
    let text = builder.string(&format!("'abstract {signature}' of {sort} {}", class.java_name()));
    throw_with_receiver(builder, "throwNotDefined", receiver, text);
}

/// Goes on where the condition holds. Where it does not, `fail` ends a cold block.
pub fn unless(builder: &mut Builder, condition: Value, fail: impl FnOnce(&mut Builder)) {
    let [passed, failed] = builder.branch(condition);
    builder.graph.blocks[failed].cold = true;
    builder.block = failed;
    fail(builder);
    builder.block = passed;
}

/// A new array of the class with this name.
pub fn array(builder: &mut Builder, class_name: &str, elements: &[Value]) -> Value {
    array_of_class(builder, class(builder.classes, class_name), elements)
}

pub fn array_of_class(builder: &mut Builder, class: ClassId, elements: &[Value]) -> Value {
    let kind = builder.classes.class(class).element().unwrap_or(Kind::Reference);
    let kind = if kind == Kind::Boolean { Kind::Byte } else { kind };
    let length = builder.constant(elements.len() as i32);
    let array = builder.push(Op::NewArray(class), &[length]);
    for (index, &element) in (0..).zip(elements) {
        let index = builder.constant(Constant::Int(index));
        builder.push(Op::Memory(Place::Element(kind), Access::Store(Order::Plain)), &[array, index, element]);
    }
    array
}

/// Emits `body`. If that throws, `handle` gets the exception, and must end its block.
pub fn catch<T>(
    builder: &mut Builder,
    body: impl FnOnce(&mut Builder) -> T,
    handle: impl FnOnce(&mut Builder, Value),
) -> T {
    let landing = builder.new_block();
    builder.graph.blocks[landing].cold = true;
    let exception = builder.add_param(landing, Type::Ref);
    let throwable = builder.classes.find_class("java/lang/Throwable");
    builder.graph.nodes[exception].stamp = Stamp { non_null: true, ..Stamp::declared(throwable) };

    let outer = builder.handler.replace(Edge::new(landing, &[]));
    let result = body(builder);
    builder.handler = outer;
    let after = std::mem::replace(&mut builder.block, landing);
    handle(builder, exception);
    builder.block = after;
    result
}

/// What the graph's method locks if it is synchronized.
pub fn method_lock(builder: &mut Builder) -> Value {
    let method = builder.classes.method(builder.graph.method);
    if method.is_static() {
        builder.constant(Constant::Class(method.class))
    } else {
        builder.graph.parameters()[0]
    }
}

/// Emits `body` as that of a synchronized method, whose exceptions go to the caller.
pub fn synchronize<T>(builder: &mut Builder, body: impl FnOnce(&mut Builder) -> T) -> T {
    let lock = method_lock(builder);
    builder.push(Op::MonitorEnter, &[lock]);
    let result = catch(builder, body, |builder, exception| {
        builder.push(Op::MonitorExit, &[lock]);
        builder.exit(Exit::Throw(exception));
    });
    builder.push(Op::MonitorExit, &[lock]);
    result
}
