//! Initializers that options force to run at build time: what they are given, and what they must not capture.

use super::{BootedHeap, Evaluator, boot, invoke, string, text};
use crate::World;
use ir::Constant;
use model::{ClassId, Classes};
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
            "java/lang/Math$Random",
        ],
    ),
    (
        "a file descriptor",
        &[
            "java/io/File",
            "java/io/RandomAccessFile",
            "java/nio/file/",
            "java/nio/channels/",
            "java/net/Socket",
            "java/net/ServerSocket",
            "java/net/DatagramSocket",
            "java/net/InetAddress",
            "java/lang/ProcessBuilder",
            "java/lang/Runtime.exec",
        ],
    ),
    (
        "a thread",
        &[
            "java/lang/Thread.",
            "java/lang/Thread$",
            "java/util/Timer.",
            "java/util/concurrent/Executors",
            "java/util/concurrent/ThreadPoolExecutor",
            "java/util/concurrent/ForkJoinPool",
        ],
    ),
    ("the environment", &["java/lang/System.getenv", "java/lang/System.getPropert"]),
];

/// Why a class that was forced to be initialized at build time is not.
pub struct Unforced {
    pub name: String,
    /// Such as "a thread". `None` if the builder merely cannot run the initializer.
    pub captures: Option<&'static str>,
    /// Lines that lead from the class to the cause.
    pub path: String,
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
            unforced.captures = self.captured(refusal);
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

    /// Judged by the last thing that the application's own code did.
    fn captured(&self, refusal: &Refusal) -> Option<&'static str> {
        let classes = self.world.classes;
        let name_of = |class| &classes.class(class).name;
        let in_jdk = refusal.frames.iter().rev().map(|&method| classes.method(method));
        let entered = in_jdk.take_while(|method| classes.class(method.class).is_jdk()).last();
        let name = match (entered, refusal.reason) {
            (Some(method), _) => format!("{}.{}", name_of(method.class), method.name),
            (None, Reason::Needs(class) | Reason::Creates(class)) => {
                let mut lineage =
                    std::iter::successors(Some(class), |&class| classes.class(class).superclass);
                format!("{}.", name_of(lineage.find(|&class| classes.class(class).is_jdk())?))
            }
            (None, Reason::CurrentThread) => "java/lang/Thread.".into(),
            (None, _) => return None,
        };
        CAPTURES
            .iter()
            .find(|(_, starts)| starts.iter().any(|start| name.starts_with(start)))
            .map(|&(what, _)| what)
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
