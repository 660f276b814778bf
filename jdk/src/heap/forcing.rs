//! Initializers that options force to run at build time: what they are given, and what they must not capture.

use super::{BootedHeap, Evaluator, boot, invoke, string, text};
use crate::World;
use ir::Constant;
use model::{ClassId, Classes, MethodId};
use snapshot::{BuildNative, Outcome, Reason, Refusal, Timing};

/// The properties that describe the machine or the run. Any other is unset unless `-D` gives it.
const RUN_PREFIXES: [&str; 11] =
    ["file.", "java.", "jdk.", "line.", "native.", "os.", "path.", "stderr.", "stdin.", "stdout.", "sun."];

/// What belongs to one run, by the start of the name of a class or method that deals with it.
const CAPTURES: &[(&str, &[&str])] = &[
    (
        "a random generator",
        &[
            "java/util/Random.",
            "java/util/SplittableRandom",
            "java/util/concurrent/ThreadLocalRandom",
            "java/security/SecureRandom",
            "java/util/UUID.randomUUID",
            "java/util/random/",
            "java/lang/Math.random",
            "java/lang/StrictMath.random",
            "java/lang/Math$Random",
        ],
    ),
    (
        "a file descriptor",
        &[
            "java/io/File",
            "java/io/RandomAccessFile",
            "java/util/zip/ZipFile",
            "java/util/jar/JarFile",
            "java/net/MulticastSocket",
            "java/nio/file/",
            "java/nio/channels/",
            "java/net/Socket",
            "java/net/ServerSocket",
            "java/net/DatagramSocket",
            "java/net/InetAddress",
            "java/lang/ProcessBuilder.start",
            "java/lang/Runtime.exec",
        ],
    ),
    (
        "a thread",
        &[
            "java/lang/Thread.",
            "java/lang/Thread$",
            "java/lang/ThreadBuilders",
            "java/lang/ref/Cleaner.create",
            "java/util/concurrent/CompletableFuture.runAsync",
            "java/util/concurrent/CompletableFuture.supplyAsync",
            "java/util/concurrent/ScheduledThreadPoolExecutor",
            "java/util/Timer.",
            "java/util/concurrent/Executors",
            "java/util/concurrent/ThreadPoolExecutor",
            "java/util/concurrent/ForkJoinPool",
        ],
    ),
    (
        "the environment",
        &["java/lang/System.getenv", "java/lang/System.getPropert", "java/lang/ProcessBuilder.environment"],
    ),
];

/// Why a class that was forced to be initialized at build time is not.
pub struct Unforced {
    pub name: String,
    /// `None` if the builder merely cannot run the initializer.
    pub captures: Option<Captured>,
    /// Lines that lead from the class to the cause.
    pub path: String,
}

#[derive(Clone, Copy)]
pub struct Captured {
    /// Such as "a thread".
    pub what: &'static str,
    /// The forced class, or one that it needs.
    pub initialized: ClassId,
    /// The method of the JDK that the application's code had called.
    pub call: Option<MethodId>,
    /// The class that could not be instantiated or initialized.
    pub class: Option<ClassId>,
}

impl BootedHeap<'_> {
    /// The classes whose initializers are forced to run at build time and cannot, sorted by name.
    pub fn unforced(&self) -> Vec<Unforced> {
        let classes = self.world.classes;
        let mut all: Vec<_> = classes.loaded_classes().filter_map(|class| self.why_unforced(class)).collect();
        all.sort_by(|one, other| one.name.cmp(&other.name));
        all
    }

    /// Whether the class's initialization has come up, in the analysis or in another initializer.
    pub fn is_decided(&self, class: ClassId) -> bool {
        self.evaluator.is_decided(class)
    }

    fn why_unforced(&self, class: ClassId) -> Option<Unforced> {
        let classes = self.world.classes;
        if self.world.launch.initialization.timing(classes.class(class)) != Timing::BuildTime {
            return None;
        }
        let (mut unforced, mut seen) = (
            Unforced { name: classes.class(class).java_name(), captures: None, path: String::new() },
            Vec::new(),
        );
        let mut next = Some((class, self.evaluator.refusal(class)?));
        while let Some((class, refusal)) = next.take().filter(|(class, _)| !seen.contains(class)) {
            seen.push(class);
            let (name, reason) = (classes.class(class).java_name(), refusal.reason.describe(classes));
            let frames = boot::describe_frames(self.world, &refusal.frames);
            unforced.path += &format!("  the initializer of {name} {reason}\n{frames}");
            unforced.captures = self.captured(class, refusal);
            // What the JDK's classes read for themselves, such as the default locale, is not the program's doing.
            if let (Reason::Needs(other), None) = (refusal.reason, unforced.captures) {
                next = self
                    .evaluator
                    .refusal(other)
                    .filter(|_| !classes.class(other).is_jdk())
                    .map(|it| (other, it));
            }
        }
        Some(unforced)
    }

    /// Judged by the last thing that the application's own code did, and by the constructors to which that one delegates.
    fn captured(&self, initialized: ClassId, refusal: &Refusal) -> Option<Captured> {
        let classes = self.world.classes;
        let is_jdk = |class| classes.class(class).is_jdk();
        let own_frames = refusal
            .frames
            .iter()
            .rposition(|&it| !is_jdk(classes.method(it).class))
            .map_or(0, |last| last + 1);
        let calls = &refusal.frames[own_frames..];
        let class = match refusal.reason {
            Reason::Needs(class) | Reason::Creates(class) => Some(class),
            _ => None,
        };
        let methods = calls.iter().map(|&it| classes.method(it));
        let constructors = methods.clone().take_while(|it| &*it.name == "<init>").count();
        let of_call = methods
            .take(constructors.max(1))
            .map(|it| format!("{}.{}", classes.class(it.class).name, it.name));
        let of_class =
            std::iter::successors(class, |&it| classes.class(it).superclass).find(|&it| is_jdk(it));
        let of_class = of_class.map(|it| format!("{}.", classes.class(it).name));
        let of_thread = (refusal.reason == Reason::CurrentThread).then(|| "java/lang/Thread.".into());
        let sort = |name: String| {
            CAPTURES.iter().find(|(_, starts)| starts.iter().any(|start| name.starts_with(start)))
        };
        let &(what, _) = of_call.chain(of_class.or(of_thread).filter(|_| calls.is_empty())).find_map(sort)?;
        Some(Captured { what, initialized, call: calls.first().copied(), class })
    }

    /// Whether an initializer has read the `-D` option of that name.
    pub fn has_read_property(&self, name: &str) -> bool {
        self.world.knowledge().given_properties.contains(name)
    }
}

/// The natives of `jkiln.vm.Given`, which describes them.
pub(super) fn native<'a>(name: &str) -> Option<BuildNative<World<'a>>> {
    Some(match name {
        "isForced" => |evaluator, _| Ok((evaluator.timing() == Timing::BuildTime).into()),
        "property" => |evaluator, args| property(evaluator, args),
        "variable" => |evaluator, args| variable(evaluator, args),
        _ => return None,
    })
}

fn property(evaluator: &mut Evaluator, args: &[Constant]) -> Outcome<Constant> {
    let (world, timing) = (evaluator.machine, evaluator.timing());
    let Some(name) = text(evaluator, args[0]).filter(|_| timing != Timing::Inferred) else {
        return Ok(Constant::Null);
    };
    let value = match world.launch.initialization.properties.get(&name) {
        Some(value) => {
            world.knowledge().given_properties.insert(name);
            string(evaluator, value)
        }
        None if timing != Timing::BuildTime || name.starts_with("user.") => return Ok(Constant::Null),
        None => match invoke(evaluator, "jkiln/vm/Given", "sameInEveryRun", args)? {
            Constant::Null if RUN_PREFIXES.iter().any(|prefix| name.starts_with(prefix)) => {
                return Ok(Constant::Null);
            }
            value => value,
        },
    };
    evaluator.array_of(world.class(crate::names::STRING), &[value])
}

fn variable(evaluator: &mut Evaluator, args: &[Constant]) -> Outcome<Constant> {
    let name = text(evaluator, args[0]).filter(|_| evaluator.timing() != Timing::Inferred);
    let value = name.and_then(|name| evaluator.machine.launch.initialization.environment.get(&name));
    Ok(value.map_or(Constant::Null, |value| string(evaluator, value)))
}
