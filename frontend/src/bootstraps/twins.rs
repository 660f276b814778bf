//! A bootstrap method with an offline twin, as `jkiln.link` describes them. The twin is called in its place, with
//! descriptors. Its plan has a holder of its own, since a constant in the plan may have to wait for the run.

use super::constants::{CLASS, METHOD_HANDLE, METHOD_TYPE};
use super::custom::{self, LOOKUP};
use super::holder::{self, Subject};
use super::{Bootstrap, constants};
use crate::adapt;
use crate::emit::{self, OBJECT, STRING};
use crate::failure::Failure;
use crate::link::Site;
use classpath::{Entry, Owner};
use ir::{Builder, Check, Constant, Op, Value};
use model::{Classes, MethodId};

const PLAN_CLASS: &str = "jkiln/link/Plan";
pub const PLAN: &str = "Ljkiln/link/Plan;";
const LINKAGE: &str = "Ljkiln/link/Linkage;";
const DESCRIPTION: &str = "Ljava/lang/constant/ConstantDesc;";
const CLASS_DESCRIPTION: &str = "Ljava/lang/constant/ClassDesc;";
const TYPE_DESCRIPTION: &str = "Ljava/lang/constant/MethodTypeDesc;";

/// Dynamic constants may be each other's arguments, even in a cycle.
const MAX_DESCRIPTIONS: usize = 2000;

pub fn twin_of(bootstrap: &Bootstrap) -> Option<MethodId> {
    let classes = bootstrap.site.classes;
    let is_annotated = |method, annotation| classes.annotation(Owner::Method(method), annotation).is_some();
    let online = classes.resolve_method(bootstrap.site.method, &bootstrap.method).ok()?;
    if !is_annotated(online, "Ljkiln/link/OnlineBootstrap;") {
        return None;
    }
    let descriptor = format!("({CLASS_DESCRIPTION}{STRING}{}[{DESCRIPTION}){LINKAGE}", wanted(bootstrap));
    let twin = classes.find_method(classes.method(online).class, bootstrap.method.name, &descriptor)?;
    (classes.method(twin).is_static() && is_annotated(twin, "Ljkiln/link/OfflineBootstrap;")).then_some(twin)
}

fn wanted(bootstrap: &Bootstrap) -> &'static str {
    if bootstrap.descriptor.starts_with('(') { TYPE_DESCRIPTION } else { CLASS_DESCRIPTION }
}

/// The target of the call site with this index.
pub fn link_site(bootstrap: &Bootstrap, builder: &mut Builder) -> Result<Value, Failure> {
    let plan = holder::load(&bootstrap.site, builder, Subject::Plan(bootstrap.entry), PLAN);
    let wanted = constants::method_type(&bootstrap.site, builder, bootstrap.descriptor)?;
    Ok(emit::call(builder, PLAN_CLASS, "target", &format!("({METHOD_TYPE}){METHOD_HANDLE}"), &[plan, wanted]))
}

pub fn link_constant(bootstrap: &Bootstrap, builder: &mut Builder) -> Result<Value, Failure> {
    let plan = holder::load(&bootstrap.site, builder, Subject::Plan(bootstrap.entry), PLAN);
    let wanted = builder.constant(Constant::Class(bootstrap.site.type_of(bootstrap.descriptor)?));
    let value = emit::call(builder, PLAN_CLASS, "value", &format!("({CLASS}){OBJECT}"), &[plan, wanted]);
    Ok(adapt(builder, value, OBJECT, bootstrap.descriptor))
}

/// The code of the plan's holder.
pub fn plan(site: &Site, builder: &mut Builder, index: u16) -> Result<Value, Failure> {
    let bootstrap = Bootstrap::at(*site, index)?;
    let twin = twin_of(&bootstrap).ok_or("A bootstrap method has lost its twin")?;
    let lookup = custom::lookup(site, builder);
    let descriptor = format!("({LOOKUP}){CLASS_DESCRIPTION}");
    let caller = emit::call(builder, "jkiln/link/Bootstraps", "describeCaller", &descriptor, &[lookup]);
    let name = builder.string(bootstrap.name);
    let ty = describe_type(builder, bootstrap.descriptor);
    let ty = adapt(builder, ty, DESCRIPTION, wanted(&bootstrap));
    let arguments = describe_all(site, builder, &bootstrap.constants, &mut 0)?;

    builder.push(Op::Initialize(site.classes.method(twin).class), &[]);
    let linkage = builder.call(twin, &[caller, name, ty, arguments]);
    builder.check(Check::NotNull, &[linkage]);
    Ok(emit::call(builder, PLAN_CLASS, "of", &format!("({LOOKUP}{LINKAGE}){PLAN}"), &[lookup, linkage]))
}

fn description(builder: &mut Builder, factory: &str, parameters: &str, args: &[Value]) -> Value {
    emit::call(builder, "jkiln/link/Descriptions", factory, &format!("({parameters}){DESCRIPTION}"), args)
}

fn describe_type(builder: &mut Builder, descriptor: &str) -> Value {
    let descriptor = builder.string(descriptor);
    description(builder, "type", STRING, &[descriptor])
}

fn describe_all(
    site: &Site,
    builder: &mut Builder,
    indices: &[u16],
    count: &mut usize,
) -> Result<Value, Failure> {
    let described = indices.iter().map(|&index| describe(site, builder, index, count));
    let described = described.collect::<Result<Vec<_>, _>>()?;
    Ok(emit::array(builder, &format!("[{DESCRIPTION}"), &described))
}

fn describe(site: &Site, builder: &mut Builder, index: u16, count: &mut usize) -> Result<Value, Failure> {
    *count += 1;
    if *count > MAX_DESCRIPTIONS {
        return Err("The arguments of a bootstrap method nest too deeply".into());
    }
    let class_descriptor =
        |name: &str| if name.starts_with('[') { name.to_owned() } else { format!("L{name};") };
    Ok(match site.pool.get(index)? {
        Entry::Class(name) => describe_type(builder, &class_descriptor(name)),
        Entry::MethodType(descriptor) => describe_type(builder, descriptor),
        Entry::MethodHandle { kind, member } => {
            let mut args = vec![builder.constant(i32::from(kind)), builder.constant(member.is_interface)];
            args.extend(
                [&class_descriptor(member.class), member.name, member.descriptor]
                    .map(|it| builder.string(it)),
            );
            description(builder, "handle", &format!("IZ{}", STRING.repeat(3)), &args)
        }
        Entry::Dynamic { bootstrap, name, descriptor } => {
            let bootstrap = site.pool.bootstrap(bootstrap)?;
            let args = [
                describe(site, builder, bootstrap.handle, count)?,
                builder.string(name),
                builder.string(descriptor),
                describe_all(site, builder, &bootstrap.arguments, count)?,
            ];
            description(builder, "dynamic", &format!("{DESCRIPTION}{STRING}{STRING}[{DESCRIPTION}"), &args)
        }
        // A number or a string describes itself.
        _ => {
            let (value, descriptor) = constants::load_constant(site, builder, index)?;
            adapt(builder, value, descriptor, OBJECT)
        }
    })
}
