//! Any bootstrap method that has no replacement is called by its holder: at build time if it can be, or else when its
//! instruction first runs.

use super::constants::{self, CLASS, METHOD_HANDLE, METHOD_TYPE};
use super::handle::Handle;
use super::holder::{self, Subject};
use super::{Bootstrap, CallSite, twins};
use crate::adapt;
use crate::bytecode::InvokeKind;
use crate::emit::{self, LINKAGE, STRING};
use crate::failure::Failure;
use crate::link::Site;
use classpath::MemberRef;
use ir::{Builder, Check, Constant, Value};

const CALL_SITE: &str = "Ljava/lang/invoke/CallSite;";
pub const LOOKUP: &str = "Ljava/lang/invoke/MethodHandles$Lookup;";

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
    let subject = Subject::CallSite(call.bootstrap.entry);
    call.bootstrap.record_held(subject, METHOD_HANDLE);
    let target = holder::load(&site, builder, subject, METHOD_HANDLE);
    builder.check(Check::NotNull, &[target]);
    Ok(site.call(builder, &invoke, &[&[target], call.arguments].concat()))
}

/// Gives a handle that calls the site's current target.
pub fn link_site(bootstrap: &Bootstrap, builder: &mut Builder) -> Result<Value, Failure> {
    if twins::twin_of(bootstrap).is_some() {
        return twins::link_site(bootstrap, builder);
    }
    let wanted = constants::method_type(&bootstrap.site, builder, bootstrap.descriptor)?;
    let linked = run(bootstrap, builder, (wanted, METHOD_TYPE), CALL_SITE)?;
    let descriptor = format!("({CALL_SITE}{METHOD_TYPE}){METHOD_HANDLE}");
    Ok(emit::call(builder, LINKAGE, "invokerOf", &descriptor, &[linked, wanted]))
}

pub fn link_constant(bootstrap: &Bootstrap, builder: &mut Builder) -> Result<Value, Failure> {
    if twins::twin_of(bootstrap).is_some() {
        return twins::link_constant(bootstrap, builder);
    }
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
    let lookup = lookup(&bootstrap.site, builder);
    let leading = [(lookup, LOOKUP), (builder.string(bootstrap.name), STRING), wanted];
    let value = constants::invoke(bootstrap, builder, &handle, &leading, &bootstrap.constants)?;
    Ok(adapt(builder, value, &handle.result, result))
}

/// That of the class with the instruction.
pub fn lookup(site: &Site, builder: &mut Builder) -> Value {
    let caller = builder.constant(Constant::Class(site.host()));
    emit::call(builder, "java/lang/invoke/MethodHandles", "lookup", &format!("({CLASS}){LOOKUP}"), &[caller])
}
