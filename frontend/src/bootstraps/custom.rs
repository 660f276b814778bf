//! Any bootstrap method that has no replacement is called, as on the JVM, when its instruction first runs.

use super::constants::{self, CLASS, METHOD_HANDLE, METHOD_TYPE};
use super::handle::Handle;
use super::holder::{self, Scope};
use super::{Bootstrap, CallSite};
use crate::adapt;
use crate::bytecode::InvokeKind;
use crate::emit::{self, LINKAGE, STRING};
use crate::failure::Failure;
use classpath::MemberRef;
use ir::{Builder, Constant, Value};

const CALL_SITE: &str = "Ljava/lang/invoke/CallSite;";
const LOOKUP: &str = "Ljava/lang/invoke/MethodHandles$Lookup;";

/// Calls the current target of the linked site.
pub fn call(call: &CallSite, builder: &mut Builder) -> Result<Value, Failure> {
    let Bootstrap { site, descriptor, .. } = call.bootstrap;
    let member = MemberRef {
        class: "java/lang/invoke/MethodHandle",
        name: "invokeExact",
        descriptor,
        is_interface: false,
    };
    let invoke = site.callee(InvokeKind::Virtual, &member)?;
    let linked = holder::load(&site, builder, call.index, CALL_SITE, Scope::Instruction);
    let target =
        emit::call(builder, LINKAGE, "targetOf", &format!("({CALL_SITE}){METHOD_HANDLE}"), &[linked]);
    Ok(site.call(builder, &invoke, &[&[target], call.arguments].concat()))
}

pub fn link_site(bootstrap: &Bootstrap, builder: &mut Builder) -> Result<Value, Failure> {
    let wanted = constants::method_type(&bootstrap.site, builder, bootstrap.descriptor)?;
    let linked = run(bootstrap, builder, (wanted, METHOD_TYPE), CALL_SITE)?;
    let descriptor = format!("({CALL_SITE}{METHOD_TYPE}){CALL_SITE}");
    Ok(emit::call(builder, LINKAGE, "checkCallSite", &descriptor, &[linked, wanted]))
}

pub fn link_constant(bootstrap: &Bootstrap, builder: &mut Builder) -> Result<Value, Failure> {
    let wanted = builder.constant(Constant::Class(bootstrap.site.type_of(bootstrap.descriptor)?));
    run(bootstrap, builder, (wanted, CLASS), bootstrap.descriptor)
}

fn run(
    bootstrap: &Bootstrap,
    builder: &mut Builder,
    wanted: (Value, &str),
    result: &str,
) -> Result<Value, Failure> {
    let handle = Handle::resolve(bootstrap.site, bootstrap.kind, bootstrap.method)?;
    let caller = builder.constant(Constant::Class(bootstrap.site.host()));
    let descriptor = format!("({CLASS}){LOOKUP}");
    let lookup = emit::call(builder, "java/lang/invoke/MethodHandles", "lookup", &descriptor, &[caller]);
    let leading = [(lookup, LOOKUP), (builder.string(bootstrap.name), STRING), wanted];
    let value = constants::invoke(bootstrap, builder, &handle, &leading, &bootstrap.constants)?;
    Ok(adapt(builder, value, &handle.result, result))
}
