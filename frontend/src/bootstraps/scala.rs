//! The bootstraps of Scala's compilers, which `scala.runtime` has.

use super::constants::{self, METHOD_TYPE};
use super::holder::{self, Subject};
use super::{Bootstrap, CallSite, lambda};
use crate::adapt;
use crate::bytecode::InvokeKind;
use crate::emit::{self, LINKAGE, OBJECT, STRING};
use crate::failure::Failure;
use classpath::{Entry, MemberRef};
use ir::{Block, Builder, Check, Exit, Op, Type, Value};
use model::Classes;

pub const SYMBOL_LITERAL: &str = "scala/runtime/SymbolLiteral";
pub const STRUCTURAL_CALL_SITE: &str = "scala/runtime/StructuralCallSite";
const SERIALIZED: &str = "java/lang/invoke/SerializedLambda";

/// A site that always gives the same object needs no handle.
pub fn load(call: &CallSite, builder: &mut Builder) -> Result<Value, Failure> {
    if !call.parameters.is_empty() || !call.result.starts_with('L') {
        return Err(call.bootstrap.rejects(call.bootstrap.descriptor));
    }
    Ok(holder::load(&call.bootstrap.site, builder, Subject::CallSite(call.bootstrap.entry), call.result))
}

pub fn symbol(bootstrap: &Bootstrap, builder: &mut Builder) -> Result<Value, Failure> {
    let (site, symbol) = (&bootstrap.site, "Lscala/Symbol;");
    let descriptor = &format!("({STRING}){symbol}");
    let apply = MemberRef { class: "scala/Symbol", name: "apply", descriptor, is_interface: false };
    let name = builder.string(&String::from_utf16_lossy(&bootstrap.text(0)?));
    let value = site.call(builder, &site.callee(InvokeKind::Static, &apply)?, &[name]);
    Ok(adapt(builder, value, symbol, emit::result_of(bootstrap.descriptor)))
}

/// The cache of one reflective call. Its constructor is private.
pub fn structural_cache(bootstrap: &Bootstrap, builder: &mut Builder) -> Result<Value, Failure> {
    let site = &bootstrap.site;
    let class = site.classes.resolve_class(site.method, STRUCTURAL_CALL_SITE)?;
    let constructor = site.classes.find_method(class, "<init>", &format!("({METHOD_TYPE})V"));
    let constructor = constructor.ok_or_else(|| bootstrap.failure("is of an unknown version"))?;
    let call_type = constants::method_type(site, builder, lambda::method_type(bootstrap, 0)?)?;
    let cache = site.instantiate(builder, class)?;
    builder.call(constructor, &[cache, call_type]);
    Ok(adapt(builder, cache, &format!("L{STRUCTURAL_CALL_SITE};"), emit::result_of(bootstrap.descriptor)))
}

/// Scala would call `LambdaMetafactory` on whatever was read. This tries the lambdas of the class, as javac's code does.
pub fn deserialize_lambda(call: &CallSite, builder: &mut Builder) -> Result<Value, Failure> {
    let Bootstrap { site, constants: implementations, .. } = &call.bootstrap;
    let (&[serialized], OBJECT) = (call.arguments, call.result) else {
        return Err(call.bootstrap.rejects(call.bootstrap.descriptor));
    };
    builder.check(Check::NotNull, &[serialized]);
    builder.check(Check::Cast(emit::class(site.classes, SERIALIZED)), &[serialized]);
    let done = builder.new_block();
    for index in
        site.pool.indices().filter(|&it| matches!(site.pool.get(it), Ok(Entry::InvokeDynamic { .. })))
    {
        let lambda = CallSite::new(*site, index, &[])?;
        let implementation = lambda.bootstrap.constants.get(1).filter(|it| implementations.contains(it));
        let Some(Ok(Entry::MethodHandle { member, .. })) = implementation.map(|&it| site.pool.get(it)) else {
            continue;
        };
        let interface = lambda.result.trim_start_matches('L').trim_end_matches(';');
        if lambda.bootstrap.method.name == "altMetafactory" {
            let names = [interface, member.name, member.descriptor].map(|name| builder.string(name));
            let descriptor = format!("(L{SERIALIZED};{})Z", STRING.repeat(3));
            let matches =
                emit::call(builder, LINKAGE, "describes", &descriptor, &[&[serialized], &names[..]].concat());
            let [matched, next] = builder.branch(matches);
            builder.block = matched;
            recreate(lambda, builder, serialized, done);
            builder.block = next;
        }
    }
    emit::call(builder, LINKAGE, "throwUnknownLambda", "()V", &[]);
    builder.exit(Exit::Unreachable);
    builder.block = done;
    Ok(builder.add_param(done, Type::Ref))
}

fn recreate(lambda: CallSite, builder: &mut Builder, serialized: Value, done: Block) {
    let capture = |(index, ty): (i32, &&str)| {
        let index = builder.push(Op::Const(index.into()), &[]);
        let boxed =
            emit::call(builder, SERIALIZED, "getCapturedArg", &format!("(I){OBJECT}"), &[serialized, index]);
        adapt(builder, boxed, OBJECT, ty)
    };
    let captured: Vec<_> = (0..).zip(&lambda.parameters).map(capture).collect();
    match lambda::link(&CallSite { arguments: &captured, ..lambda }, builder, true) {
        Ok(instance) => builder.jump(done, &[instance]),
        Err(failure) => failure.throw(builder),
    }
}
