//! `process-global`: uses of what belongs to the whole process.

use super::{called, static_read};
use crate::library::{matches, names};
use crate::objects::{Heap, Operation};
use crate::{Finding, Rule};
use model::Classes;

/// Reading is harmless until another run changes the value.
const READS: &str =
    "It only reads or prints, which matters once another run changes or captures the same thing";

struct Global {
    /// What the members do.
    effect: &'static str,
    is_passive: bool,
    /// Classes, each with its methods or fields.
    members: &'static [(&'static str, &'static [&'static str])],
}

const fn active(effect: &'static str, members: &'static [(&str, &[&str])]) -> Global {
    Global { effect, is_passive: false, members }
}

const fn passive(effect: &'static str, members: &'static [(&str, &[&str])]) -> Global {
    Global { effect, is_passive: true, members }
}

const SYSTEM: &str = "java/lang/System";
const RUNTIME: &str = "java/lang/Runtime";

const GLOBALS: &[Global] = &[
    active("ends the process", &[(SYSTEM, &["exit"]), (RUNTIME, &["exit", "halt"])]),
    active(
        "can change the system properties",
        &[(SYSTEM, &["clearProperty", "getProperties", "setPropert*"])],
    ),
    passive(
        "reads a system property",
        &[
            (SYSTEM, &["getProperty"]),
            ("java/lang/Boolean", &["getBoolean"]),
            ("java/lang/Integer", &["getInteger"]),
            ("java/lang/Long", &["getLong"]),
        ],
    ),
    active("replaces a standard stream", &[(SYSTEM, &["setErr", "setIn", "setOut"])]),
    passive(
        "uses a standard stream",
        &[
            (SYSTEM, &["console", "err", "in", "out"]),
            ("java/io/FileDescriptor", &["err", "in", "out"]),
            ("java/lang/IO", &["*"]),
            ("java/lang/ProcessBuilder", &["inheritIO"]),
            ("java/lang/Thread", &["dumpStack"]),
            ("java/lang/Throwable", &["printStackTrace"]),
        ],
    ),
    active("changes the process's shutdown hooks", &[(RUNTIME, &["addShutdownHook", "removeShutdownHook"])]),
    active("keeps a file until the process ends", &[("java/io/File", &["deleteOnExit"])]),
    active(
        "uses the process's loggers",
        &[
            (SYSTEM, &["getLogger"]),
            ("java/util/logging/LogManager", &["*"]),
            ("java/util/logging/Logger", &["getGlobal", "getLogger", "global"]),
        ],
    ),
    active("changes the default locale", &[("java/util/Locale", &["setDefault"])]),
    passive("reads the default locale", &[("java/util/Locale", &["getDefault"])]),
    active("changes the default time zone", &[("java/util/TimeZone", &["setDefault"])]),
    passive(
        "reads the default time zone",
        &[
            ("java/time/Clock", &["systemDefaultZone"]),
            ("java/time/ZoneId", &["systemDefault"]),
            ("java/util/TimeZone", &["getDefault"]),
        ],
    ),
    active(
        "changes a default of the process",
        &[
            ("java/lang/Thread", &["setDefaultUncaughtExceptionHandler"]),
            (
                "java/net/",
                &[
                    "setContentHandlerFactory",
                    "setDefault",
                    "setFollowRedirects",
                    "setURLStreamHandlerFactory",
                ],
            ),
            ("java/security/Security", &["addProvider", "insertProviderAt", "removeProvider", "setProperty"]),
            ("javax/net/ssl/", &["setDefault*"]),
        ],
    ),
    active(
        "uses the network",
        &[
            ("com/sun/net/httpserver/", &["create"]),
            ("java/net/DatagramSocket", &["<init>"]),
            ("java/net/InetAddress", &["getAllByName", "getByName", "getLocalHost", "isReachable"]),
            ("java/net/MulticastSocket", &["<init>"]),
            ("java/net/NetworkInterface", &["getBy*", "getNetworkInterfaces", "networkInterfaces"]),
            ("java/net/ServerSocket", &["<init>"]),
            ("java/net/Socket", &["<init>"]),
            ("java/net/URL", &["getContent", "openConnection", "openStream"]),
            ("java/net/http/HttpClient", &["newBuilder", "newHttpClient", "newWebSocketBuilder", "send*"]),
            ("java/nio/channels/AsynchronousServerSocketChannel", &["open"]),
            ("java/nio/channels/AsynchronousSocketChannel", &["open"]),
            ("java/nio/channels/DatagramChannel", &["open"]),
            ("java/nio/channels/ServerSocketChannel", &["open"]),
            ("java/nio/channels/SocketChannel", &["open"]),
            ("java/rmi/", &["bind", "createRegistry", "getRegistry", "lookup", "rebind"]),
            ("javax/net/", &["createServerSocket", "createSocket"]),
        ],
    ),
];

pub fn find(heap: &Heap) -> Vec<Finding> {
    let mut seen = rustc_hash::FxHashSet::default();
    let candidates = heap.operations().filter(|&(at, _)| seen.insert((heap.body(at).method(), at.value)));
    candidates.filter_map(|(at, _)| judge(heap, at)).collect()
}

fn judge(heap: &Heap, at: Operation) -> Option<Finding> {
    let classes = heap.classes;
    let (class, name) = match static_read(heap, at).map(|field| classes.field(field)) {
        Some(field) => (field.class, &*field.name),
        None => called(heap, at)
            .map(|method| classes.method(method))
            .map(|method| (method.class, &*method.name))?,
    };
    let class = Some(classes.class(class)).filter(|class| class.is_jdk())?;
    let has = |&(owner, members): &(&str, &[&str])| matches(&class.name, &[owner]) && matches(name, members);
    let global = GLOBALS
        .iter()
        .find(|global| global.members.iter().any(has))
        .filter(|_| !is_redirected(heap, at, name))?;
    let subject = format!("{}.{name}", class.name.rsplit('/').next()?);
    let message = format!("{subject} {}", global.effect);
    let finding = heap.finding(Rule::ProcessGlobal, at, subject.clone(), message, ("use", subject));
    Some(if global.is_passive { finding.ranked_low(READS) } else { finding })
}

/// A stack trace may be printed to any stream, and a resource's URL needs no network.
fn is_redirected(heap: &Heap, at: Operation, name: &str) -> bool {
    let arguments = &heap.node(at).args;
    let source = arguments.first().and_then(|&value| called(heap, Operation { value, ..at }));
    match name {
        "printStackTrace" => arguments.len() > 1,
        _ => source.is_some_and(|method| {
            matches(names(heap.classes, method).1, &["getResource*", "getSystemResource"])
        }),
    }
}
