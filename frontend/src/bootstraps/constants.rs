//! What `ldc` loads.

use super::handle::Handle;
use super::holder::{self, Subject};
use super::{Bootstrap, custom, scala};
use crate::adapt;
use crate::bytecode::FieldAccess;
use crate::emit::{self, OBJECT, STRING};
use crate::failure::Failure;
use crate::link::Site;
use classpath::{Entry, MemberRef};
use ir::{Builder, Constant, Value};
use model::Classes;

pub const CLASS: &str = "Ljava/lang/Class;";
pub const METHOD_TYPE: &str = "Ljava/lang/invoke/MethodType;";
pub const METHOD_HANDLE: &str = "Ljava/lang/invoke/MethodHandle;";

/// As [`load_constant`], for an instruction.
pub fn load_instruction_constant<'a>(
    site: &Site<'a>,
    builder: &mut Builder,
    index: u16,
) -> Result<(Value, &'a str), Failure> {
    let (value, descriptor) = load_constant(site, builder, index)?;
    if let Entry::Dynamic { .. } = site.pool.get(index)? {
        Bootstrap::at(*site, index)?.record_held(Subject::Constant(index), descriptor);
    }
    Ok((value, descriptor))
}

/// Also returns the constant's descriptor.
pub fn load_constant<'a>(
    site: &Site<'a>,
    builder: &mut Builder,
    index: u16,
) -> Result<(Value, &'a str), Failure> {
    let entry = site.pool.get(index)?;
    let descriptor = match entry {
        Entry::Int(_) => "I",
        Entry::Long(_) => "J",
        Entry::Float(_) => "F",
        Entry::Double(_) => "D",
        Entry::String(_) => STRING,
        Entry::Class(_) => return Ok((site.constant(builder, Constant::Class(site.class(index)?)), CLASS)),
        Entry::MethodType(_) => METHOD_TYPE,
        Entry::MethodHandle { .. } => METHOD_HANDLE,
        Entry::Dynamic { descriptor, .. } if descriptor != "V" => {
            site.type_of(descriptor).map(|_| descriptor)?
        }
        _ => return Err("Invalid type in ldc".into()),
    };
    if let Some(literal) = site.literal(&entry) {
        return Ok((site.constant(builder, literal), descriptor));
    }
    Ok((holder::load(site, builder, Subject::Constant(index), descriptor), descriptor))
}

/// What a holder computes.
pub fn compute(site: &Site, builder: &mut Builder, index: u16) -> Result<Value, Failure> {
    match site.pool.get(index)? {
        Entry::MethodType(descriptor) => method_type(site, builder, descriptor),
        Entry::MethodHandle { kind, member } => method_handle(site, builder, kind, &member),
        Entry::Dynamic { .. } => dynamic(&Bootstrap::at(*site, index)?, builder),
        Entry::InvokeDynamic { .. } => {
            let bootstrap = Bootstrap::at(*site, index)?;
            match (bootstrap.method.class, bootstrap.method.name) {
                (scala::SYMBOL_LITERAL, "bootstrap") => scala::symbol(&bootstrap, builder),
                (scala::STRUCTURAL_CALL_SITE, "bootstrap") => scala::structural_cache(&bootstrap, builder),
                _ => custom::link_site(&bootstrap, builder),
            }
        }
        _ => Err("Invalid type in ldc".into()),
    }
}

fn class_constant(site: &Site, builder: &mut Builder, descriptor: &str) -> Result<Value, Failure> {
    Ok(builder.constant(Constant::Class(site.type_of(descriptor)?)))
}

pub fn method_type(site: &Site, builder: &mut Builder, descriptor: &str) -> Result<Value, Failure> {
    let (parameters, result) = model::split_descriptor(descriptor).ok_or("Bad descriptor")?;
    let parameters = parameters.into_iter().map(|parameter| class_constant(site, builder, parameter));
    let parameters = parameters.collect::<Result<Vec<_>, _>>()?;
    let arguments =
        [class_constant(site, builder, result)?, emit::array(builder, "[Ljava/lang/Class;", &parameters)];
    let descriptor = format!("({CLASS}[{CLASS}){METHOD_TYPE}");
    Ok(emit::call(builder, "java/lang/invoke/MethodType", "methodType", &descriptor, &arguments))
}

fn method_handle(site: &Site, builder: &mut Builder, kind: u8, member: &MemberRef) -> Result<Value, Failure> {
    let describe = if kind <= Handle::LAST_FIELD_KIND { class_constant } else { method_type };
    let arguments = [
        builder.constant(Constant::Class(site.host())),
        builder.constant(i32::from(kind)),
        builder.constant(Constant::Class(site.classes.resolve_class(site.method, member.class)?)),
        builder.string(member.name),
        describe(site, builder, member.descriptor)?,
    ];
    let descriptor = format!("({CLASS}I{CLASS}{STRING}{OBJECT}){METHOD_HANDLE}");
    Ok(emit::call(
        builder,
        "java/lang/invoke/MethodHandleNatives",
        "linkMethodHandleConstant",
        &descriptor,
        &arguments,
    ))
}

fn dynamic(bootstrap: &Bootstrap, builder: &mut Builder) -> Result<Value, Failure> {
    let site = &bootstrap.site;
    if bootstrap.method.class != "java/lang/invoke/ConstantBootstraps" {
        return custom::link_constant(bootstrap, builder);
    }
    let (value, descriptor) = match bootstrap.method.name {
        "nullConstant" => (builder.constant(Constant::Null), OBJECT.to_owned()),
        "primitiveClass" => (class_constant(site, builder, bootstrap.name)?, CLASS.to_owned()),
        "enumConstant" | "getStaticFinal" => {
            (static_final(bootstrap, builder)?, bootstrap.descriptor.to_owned())
        }
        "invoke" => {
            let handle = bootstrap.handle(0)?;
            (invoke(bootstrap, builder, &handle, &[], &bootstrap.constants[1..])?, handle.result)
        }
        _ => return custom::link_constant(bootstrap, builder),
    };
    Ok(adapt(builder, value, &descriptor, bootstrap.descriptor))
}

fn static_final(bootstrap: &Bootstrap, builder: &mut Builder) -> Result<Value, Failure> {
    let site = &bootstrap.site;
    let class = match (bootstrap.constants.is_empty(), emit::kind_of(bootstrap.descriptor)) {
        (false, _) => bootstrap.class(0)?,
        (true, Some(kind)) if kind != model::Kind::Reference => {
            emit::class(site.classes, adapt::wrapper(kind))
        }
        (true, _) => site.type_of(bootstrap.descriptor)?,
    };
    let class = &*site.classes.class(class).name;
    let member =
        MemberRef { class, name: bootstrap.name, descriptor: bootstrap.descriptor, is_interface: false };
    let field = site.field(&member, FieldAccess { is_static: true, is_write: false }, 0)?;
    site.initialize(builder, site.classes.field(field).class);
    Ok(site.read(builder, field, &[]))
}

/// As `invokeWithArguments` does, on `leading` and then the constants with these pool indices.
pub fn invoke(
    bootstrap: &Bootstrap,
    builder: &mut Builder,
    handle: &Handle,
    leading: &[(Value, &str)],
    constants: &[u16],
) -> Result<Value, Failure> {
    let site = &bootstrap.site;
    let mut arguments = leading.to_vec();
    for &index in constants {
        arguments.push(load_constant(site, builder, index)?);
    }
    if let Some((last, fixed)) = handle.parameters.split_last()
        && let Some(component) = last.strip_prefix('[')
        && handle.takes_varargs()
        && arguments.len() >= fixed.len()
    {
        let spread = arguments.split_off(fixed.len());
        let elements: Vec<_> =
            spread.into_iter().map(|(value, from)| adapt(builder, value, from, component)).collect();
        arguments.push((emit::array_of_class(builder, site.type_of(last)?, &elements), last));
    }
    if arguments.len() != handle.parameters.len() {
        return Err(bootstrap.rejects("this many arguments"));
    }
    handle.invoke(builder, &arguments)
}
