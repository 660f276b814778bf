//! What `ldc` loads. A constant that takes code to compute is the only field of a hidden class, whose
//! initializer computes it once, at build time where possible.

use super::handle::Handle;
use super::{Bootstrap, hidden_class_name, hidden_member};
use crate::bytecode::FieldAccess;
use crate::emit::{self, OBJECT, STRING};
use crate::failure::Failure;
use crate::link::Site;
use crate::{Definition, Frontend, adapt};
use classpath::{Body, Entry, MemberRef, NewClass, NewMember};
use ir::{Builder, Constant, Exit, Graph, Op, Value};
use model::{ClassId, Classes, Flags, Hints, MethodId};

const CLASS: &str = "Ljava/lang/Class;";
const METHOD_TYPE: &str = "Ljava/lang/invoke/MethodType;";
const METHOD_HANDLE: &str = "Ljava/lang/invoke/MethodHandle;";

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
    let holder = holder(site, index, descriptor);
    builder.push(Op::Initialize(holder), &[]);
    Ok((builder.load(site.classes.class(holder).fields[0], &[]), descriptor))
}

/// The initializer is generated only when it is asked for, since a constant may refer to itself.
fn holder(site: &Site, index: u16, descriptor: &str) -> ClassId {
    let classes = site.classes;
    let user = classes.method(site.method);
    // Each patch has a pool of its own.
    let patch = user.hints.contains(Hints::SUPPORT).then_some((&user.name, &user.descriptor));
    let name = hidden_class_name(site, "Constant", (index, patch));
    *site.frontend.generated.classes.entry(name.clone()).or_insert_with(|| {
        let field = hidden_member("VALUE", descriptor, Flags::STATIC | Flags::FINAL);
        let class = classes.define_class(NewClass {
            flags: Flags::empty(),
            name,
            host: site.host(),
            superclass: emit::class(classes, "java/lang/Object"),
            interfaces: Vec::new(),
            fields: vec![NewMember { hints: Hints::empty(), ..field }],
            methods: vec![hidden_member("<clinit>", "()V", Flags::STATIC)],
        });
        let definition = Definition::Constant { user: site.method, index };
        site.frontend.definitions.insert(classes.class(class).methods[0], definition);
        class
    })
}

pub fn initialize_holder(frontend: &Frontend, initializer: MethodId, user: MethodId, index: u16) -> Graph {
    let classes = frontend.classes;
    let Body::Code(code) = classes.body(user) else { unreachable!("only bytecode loads constants") };
    let site = Site { frontend, classes, method: user, pool: code.pool, bci: 0 };
    let mut builder = Builder::new(classes, initializer).with_frame();
    let value = emit::catch(
        &mut builder,
        |builder| compute(&site, builder, index),
        |builder, exception| {
            emit::call(
                builder,
                emit::LINKAGE,
                "throwBootstrapFailure",
                "(Ljava/lang/Throwable;)V",
                &[exception],
            );
            builder.exit(Exit::Unreachable);
        },
    );
    match value {
        Ok(value) => {
            builder.store(classes.class(classes.method(initializer).class).fields[0], &[value]);
            builder.exit(Exit::Return(None));
        }
        Err(failure) => failure.throw(&mut builder),
    }
    builder.graph
}

fn compute(site: &Site, builder: &mut Builder, index: u16) -> Result<Value, Failure> {
    match site.pool.get(index)? {
        Entry::MethodType(descriptor) => method_type(site, builder, descriptor),
        Entry::MethodHandle { kind, member } => method_handle(site, builder, kind, &member),
        Entry::Dynamic { bootstrap, name, descriptor } => {
            dynamic(&Bootstrap::new(*site, bootstrap, name, descriptor)?, builder)
        }
        _ => Err("Invalid type in ldc".into()),
    }
}

fn class_constant(site: &Site, builder: &mut Builder, descriptor: &str) -> Result<Value, Failure> {
    Ok(builder.constant(Constant::Class(site.type_of(descriptor)?)))
}

fn method_type(site: &Site, builder: &mut Builder, descriptor: &str) -> Result<Value, Failure> {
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
        return Err(bootstrap.unsupported());
    }
    let (value, descriptor) = match bootstrap.method.name {
        "nullConstant" => (builder.constant(Constant::Null), OBJECT.to_owned()),
        "primitiveClass" => (class_constant(site, builder, bootstrap.name)?, CLASS.to_owned()),
        "enumConstant" | "getStaticFinal" => {
            (static_final(bootstrap, builder)?, bootstrap.descriptor.to_owned())
        }
        "invoke" => invoke(bootstrap, builder)?,
        _ => return Err(bootstrap.unsupported()),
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

/// Also returns the descriptor of the result.
fn invoke(bootstrap: &Bootstrap, builder: &mut Builder) -> Result<(Value, String), Failure> {
    let site = &bootstrap.site;
    let handle = bootstrap.handle(0)?;
    let arguments = bootstrap.constants[1..].iter().map(|&index| load_constant(site, builder, index));
    let mut arguments = arguments.collect::<Result<Vec<_>, _>>()?;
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
        return Err(bootstrap.rejects("this many arguments for its method handle"));
    }
    Ok((handle.invoke(builder, &arguments)?, handle.result.clone()))
}
