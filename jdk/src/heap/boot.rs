//! Boots the JDK as the JVM does, but at build time.

use super::{Evaluator, invoke, string, text};
use crate::names::{CLASS, STRING};
use crate::{BootError, World};
use ir::Constant;
use model::{Classes, MethodId};
use snapshot::{Outcome, Stop};

const SYSTEM: &str = "java/lang/System";
const THREAD: &str = "java/lang/Thread";
const THREAD_GROUP: &str = "java/lang/ThreadGroup";

/// Classes that everything else depends on, whose initializers register themselves in shared state or read the JDK's
/// own tuning properties.
const INITIALIZED_WITH_BOOT: &[&str] = &[
    "java/lang/reflect/Method",
    "java/lang/reflect/Field",
    "java/lang/reflect/Constructor",
    "java/lang/ref/Reference",
    "java/lang/ref/SoftReference",
    "java/lang/Throwable",
    "java/lang/Integer$IntegerCache",
    // Its cycle with the descriptors of primitive types works only from this end.
    "java/lang/constant/ConstantDescs",
    "jkiln/data/Factories",
    "jkiln/vm/Catalog",
    "jkiln/vm/ClassInitialization",
    "jkiln/vm/Continuations",
    "jkiln/vm/Faults",
    "jkiln/vm/Launcher",
    "jkiln/vm/Monitors",
    "jkiln/vm/MonitorQueues",
    "jkiln/vm/Status",
    "jkiln/vm/Threads",
    "jkiln/vm/VirtualBlocking",
];

pub(super) fn boot<'a>(world: &'a World<'a>) -> Result<Evaluator<'a, 'a>, BootError> {
    let failure = |cause: String, trace| BootError { cause, trace };
    let mut evaluator =
        Evaluator::new(world).ok_or_else(|| failure("has no core classes".into(), String::new()))?;
    if let Err(stop) = run_phases(&mut evaluator) {
        let cause = match stop {
            Stop::Abandon(reason) => reason.describe(world.classes),
            Stop::Throw(exception) => format!("throws {}", describe_exception(&mut evaluator, exception)),
        };
        return Err(failure(cause, describe_frames(world, evaluator.stopped_at())));
    }
    evaluator.finish_boot();
    super::substitutions::settle_conditions(&mut evaluator);
    Ok(evaluator)
}

fn run_phases(evaluator: &mut Evaluator) -> Outcome<()> {
    let world = evaluator.machine;
    initialize(evaluator, &[STRING, SYSTEM, CLASS, THREAD_GROUP, THREAD])?;
    let system_group = invoke(evaluator, THREAD_GROUP, "<init>()", &[])?;
    let name = string(evaluator, "main");
    let priority = evaluator.get(Constant::Null, world.field(THREAD, "MAX_PRIORITY"))?;
    let group_arguments = [system_group, name, priority, false.into()];
    let group = invoke(
        evaluator,
        THREAD_GROUP,
        "<init>(Ljava/lang/ThreadGroup;Ljava/lang/String;IZ",
        &group_arguments,
    )?;
    // The constructor asks for the current thread, which is this one.
    let thread = evaluator.new_instance(world.class(THREAD))?;
    evaluator.main_thread = *world.main_thread.get_or_init(|| thread);
    evaluator.call(
        world.method(THREAD, "<init>(Ljava/lang/ThreadGroup;Ljava/lang/String;)"),
        &[thread, group, name],
    )?;

    initialize(
        evaluator,
        &["java/lang/Module", "java/lang/reflect/AccessibleObject", "java/lang/ref/Reference"],
    )?;
    invoke(evaluator, SYSTEM, "initPhase1", &[])?;
    super::modules::prepare(evaluator)?;
    // The second phase itself only wraps this in code that prints a failure.
    let layer = invoke(evaluator, "jdk/internal/module/ModuleBootstrap", "boot", &[])?;
    evaluator.set(Constant::Null, world.field(SYSTEM, "bootLayer"), layer)?;
    invoke(evaluator, "jdk/internal/misc/VM", "initLevel(I", &[2.into()])?;
    invoke(evaluator, SYSTEM, "initPhase3", &[])?;
    initialize(evaluator, INITIALIZED_WITH_BOOT)
}

fn initialize(evaluator: &mut Evaluator, classes: &[&str]) -> Outcome<()> {
    classes.iter().try_for_each(|name| evaluator.initialize(evaluator.machine.class(name)))
}

fn describe_exception(evaluator: &mut Evaluator, exception: Constant) -> String {
    let class = evaluator.classes.class(evaluator.heap.class_of_constant(exception)).java_name();
    let message = evaluator.get(exception, evaluator.machine.field("java/lang/Throwable", "detailMessage"));
    format!("{class}: {}", message.ok().and_then(|message| text(evaluator, message)).unwrap_or_default())
}

/// A line for each frame, innermost first.
pub(super) fn describe_frames(world: &World, frames: &[MethodId]) -> String {
    frames.iter().rev().map(|&method| format!("    at {}\n", world.classes.describe_method(method))).collect()
}
