//! The JVM's services to code that runs at build time. Any other native method ends the evaluation.

use super::{Evaluator, catalog, proxies, string, text};
use crate::World;
use crate::names::{BUILD, CATALOG, CLASS, STRING, UNSAFE};
use ir::Constant;
use model::{ClassId, Classes, Kind};
use snapshot::{BuildNative, Outcome};

const MATH: &str = "java/lang/Math";
const NOTHING: Outcome<Constant> = Ok(Constant::Null);

pub(super) fn find<'a>(names: (&str, &str)) -> Option<BuildNative<World<'a>>> {
    let native: BuildNative<World<'a>> = match names {
        (BUILD, "isBooting") => |evaluator, _| Ok(evaluator.is_trusted().into()),
        (BUILD, "requireRunTime") => {
            |evaluator, _| if evaluator.is_trusted() { NOTHING } else { evaluator.refuse() }
        }
        (BUILD, "settle") => |evaluator, args| {
            evaluator.settle(args[0]);
            Ok(args[0])
        },
        ("jkiln/vm/Unsupported" | "jkiln/vm/LeftOut", _) => |evaluator, _| evaluator.refuse(),
        ("jkiln/vm/Given", name) => return super::forcing::native(name),
        ("jkiln/vm/IdentityHash", "of") => |evaluator, args| Ok(evaluator.identity_hash(args[0]).into()),
        ("jkiln/vm/Monitors", "await" | "holdsLock") => |evaluator, _| evaluator.refuse(),
        ("jkiln/vm/Monitors", "notify") => {
            |evaluator, _| if evaluator.is_trusted() { NOTHING } else { evaluator.refuse() }
        }
        (STRING, "intern") => |evaluator, args| Ok(evaluator.heap.intern(args[0])),
        (MATH, "sin") => |_, args| Ok(double(args[0]).sin().into()),
        (MATH, "cos") => |_, args| Ok(double(args[0]).cos().into()),
        (MATH, "tan") => |_, args| Ok(double(args[0]).tan().into()),
        (MATH, "exp") => |_, args| Ok(double(args[0]).exp().into()),
        (MATH, "log") => |_, args| Ok(double(args[0]).ln().into()),
        (MATH, "power") => |_, args| Ok(double(args[0]).powf(double(args[1])).into()),
        (CLASS, "getPrimitiveClass") => |evaluator, args| primitive_class(evaluator, args),
        (CLASS, "desiredAssertionStatus") => |evaluator, args| assertion_status(evaluator, args),
        ("jdk/internal/module/ModuleBootstrap", "warn") => |evaluator, args| {
            evaluator.machine.knowledge().warnings.extend(text(evaluator, args[0]));
            NOTHING
        },
        (CLASS, "getName") => |evaluator, args| {
            let class = mirrored(evaluator, args[0])?;
            Ok(string(evaluator, &evaluator.classes.class(class).java_name()))
        },
        (CLASS, "initialize" | "isInitialized") => |evaluator, args| {
            let class = mirrored(evaluator, args[0])?;
            evaluator.initialize(class).map(|()| true.into())
        },
        ("jkiln/vm/Hubs", "find") => |evaluator, args| {
            let class = text(evaluator, args[0]).and_then(|name| evaluator.machine.class_named(&name));
            Ok(class.map_or(Constant::Null, Constant::Class))
        },
        ("java/lang/Module", "defineModule0") => |evaluator, args| define_module(evaluator, args),
        ("jdk/internal/reflect/Reflection", "getCallerClass") => |evaluator, _| caller_class(evaluator),
        (UNSAFE, "objectFieldOffset1") => |evaluator, args| field_offset(evaluator, args),
        ("java/lang/reflect/ProxyPrototypes", "define") => |evaluator, args| proxies::define(evaluator, args),
        ("java/lang/ClassLoader", "defineClass0") => |evaluator, args| super::hidden::define(evaluator, args),
        (CATALOG, "read") => |evaluator, args| catalog::read(evaluator, args),
        _ => return None,
    };
    Some(native)
}

fn double(constant: Constant) -> f64 {
    match constant {
        Constant::Double(bits) => f64::from_bits(bits),
        _ => unreachable!("the graph has been type-checked"),
    }
}

fn mirrored(evaluator: &Evaluator, mirror: Constant) -> Outcome<ClassId> {
    match mirror {
        Constant::Class(class) => Ok(class),
        _ => evaluator.refuse(),
    }
}

/// An initializer that only sets `$assertionsDisabled` by it may have any answer, since nothing reads that field.
fn assertion_status(evaluator: &mut Evaluator, args: &[Constant]) -> Outcome<Constant> {
    let (world, class) = (evaluator.machine, mirrored(evaluator, args[0])?);
    let mut callers = evaluator.frames().iter().rev().take(2);
    match world.launch.settings.assertions.status(world.classes.class(class)) {
        Some(status) => Ok(status.into()),
        None if callers.any(|&caller| world.asserting_class(caller).is_some()) => Ok(false.into()),
        None => evaluator.refuse(),
    }
}

fn primitive_class(evaluator: &mut Evaluator, args: &[Constant]) -> Outcome<Constant> {
    let name = text(evaluator, args[0]).unwrap_or_default();
    let letter = Kind::PRIMITIVES.iter().find(|kind| kind.name() == name).map_or('V', |kind| kind.letter());
    evaluator
        .classes
        .find_type(&letter.to_string())
        .map_or_else(|| evaluator.refuse(), |class| Ok(Constant::Class(class)))
}

fn define_module(evaluator: &mut Evaluator, args: &[Constant]) -> Outcome<Constant> {
    let name = evaluator.get(args[0], evaluator.machine.field("java/lang/Module", "name"))?;
    evaluator.machine.knowledge().modules.entry(text(evaluator, name).unwrap_or_default()).or_insert(args[0]);
    NOTHING
}

fn caller_class(evaluator: &Evaluator) -> Outcome<Constant> {
    let mut callers = evaluator.frames().iter().rev().skip(2);
    Ok(callers
        .find_map(|&method| evaluator.machine.as_caller(method))
        .map_or(Constant::Null, Constant::Class))
}

fn field_offset(evaluator: &mut Evaluator, args: &[Constant]) -> Outcome<Constant> {
    let class = mirrored(evaluator, args[1])?;
    let Some(field) = text(evaluator, args[2]).and_then(|name| evaluator.classes.find_field(class, &name))
    else {
        return evaluator.refuse();
    };
    evaluator.machine.knowledge().opened.push(field);
    Ok(Constant::Long(evaluator.classes.field(field).offset.into()))
}
