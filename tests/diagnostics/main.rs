//! What an executable says when things go wrong: thread dumps, the collector's log, heap dumps and crash reports.

#[path = "../harness/mod.rs"]
mod harness;

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

static EXECUTABLE: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = harness::fresh_folder("diagnostics/build");
    let executable = folder.join("main");
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/diagnostics/Main.java");
    harness::succeed(harness::tool("javac").arg("-d").arg(&folder).arg(source));
    harness::succeed(harness::jkiln().arg("-cp").arg(&folder).args(["Main", "-o"]).arg(&executable));
    executable
});

fn program(way: &str, options: &str) -> Command {
    let mut command = Command::new(&*EXECUTABLE);
    command.arg(way).env("JAVA_TOOL_OPTIONS", options);
    command
}

/// The lines of two dumps in a row, each up to one that starts with `last`.
fn dump_twice(way: &str, last: &str) -> [String; 2] {
    let mut child = program(way, "").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert_eq!(lines.next().unwrap(), "ready");
    let dumps = [(); 2].map(|()| {
        harness::succeed(Command::new("sh").args(["-c", &format!("kill -QUIT {}", child.id())]));
        lines.by_ref().take_while(|line| !line.starts_with(last)).map(|line| line + "\n").collect()
    });
    child.kill().and_then(|()| child.wait()).unwrap();
    dumps
}

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        rest = rest
            .split_once(part)
            .unwrap_or_else(|| panic!("{part:?} is missing or out of place in:\n{text}"))
            .1;
    }
}

#[test]
fn a_thread_dump_shows_states_locks_and_deadlocks() {
    for dump in dump_twice("hang", "Found 1 deadlock.") {
        let thread = |name: &str| dump.split("\n\n").find(|it| it.starts_with(&format!("\"{name}"))).unwrap();
        let (builder, sync) =
            ("(a java.lang.StringBuilder)", "(a java.util.concurrent.locks.ReentrantLock$NonfairSync)");
        let own_frame = "\n\tat Main.lambda$hang$0(Main.java:35)\n\t- locked <0x";
        assert_in_order(
            thread("first"),
            &["daemon", "WAITING (parking)", "- parking to wait for", sync, own_frame, builder],
        );
        assert_in_order(
            thread("second 二"),
            &["BLOCKED (on object monitor)", "- waiting to lock <0x", builder],
        );
        let own_frame = "(Main.java:26)\n\t- locked <0x";
        assert_in_order(
            thread("waiter"),
            &["- waiting on", own_frame, "(a [I)", "Class for Main)\n\tat Main.lambda"],
        );
        assert_in_order(
            thread("sleeper"),
            &["TIMED_WAITING (sleeping)", "java.lang.Thread.sleep(java.base/Thread.java:"],
        );
        assert_in_order(
            thread("ForkJoinPool"),
            &["Carrying virtual", "Continuation.run", "Mounted virtual", "(Main.java:44)"],
        );
        let (_, deadlock) = dump.split_once("Found one Java-level deadlock:").unwrap();
        assert_in_order(
            deadlock,
            &["\"first\":", "ownable synchronizer", "by \"second", "lock monitor", "by \"first\""],
        );
        assert!(!deadlock.contains("bystander"));
    }
}

#[test]
fn a_running_thread_dumps_itself() {
    for dump in dump_twice("spin", "\tat Main.main") {
        assert_in_order(&dump, &["Full thread dump", "\"main\" #", "RUNNABLE", "\tat Main.spin(Main.java:5"]);
        assert_eq!(dump.matches(" nid=").count(), 1, "no thread was started for it");
    }
}

#[test]
fn a_full_heap_is_logged_and_dumped_and_the_program_goes_on() {
    let folder = harness::fresh_folder("diagnostics/dump");
    let options = "-Xmx8m -XX:+PrintGC -XX:+HeapDumpOnOutOfMemoryError -XX:HeapDumpPath=.";
    let outcome = harness::succeed(program("leak", options).current_dir(&folder));
    assert_in_order(
        &outcome.stderr,
        &["s][info][gc] GC(0) Pause Young (Allocation Failure) ", "K->", "Pause Full"],
    );
    let text = String::from_utf8(outcome.stdout).unwrap();
    assert_in_order(
        &text,
        &["Java heap space\nDumping heap to ./java_pid", ".hprof ...", "file created [", "caught"],
    );

    let file = fs::read_dir(&folder).unwrap().next().unwrap().unwrap();
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o077, 0, "others cannot read it");
    let bytes = fs::read(file.path()).unwrap();
    let (mut rest, mut last_tag) = (&bytes.strip_prefix(b"JAVA PROFILE 1.0.2\0").unwrap()[12..], 0);
    while let Some(([tag, _, _, _, _, length @ ..], body)) = rest.split_first_chunk::<9>() {
        (last_tag, rest) = (*tag, &body[u32::from_be_bytes(*length) as usize..]);
    }
    assert_eq!((last_tag, rest.len()), (0x2c, 0), "its records add up");
    for text in ["Main$Leak", "ballast", "LEAKS", "leak 500"] {
        assert!(bytes.windows(text.len()).any(|window| window == text.as_bytes()), "{text}");
    }
}

#[test]
fn a_dump_replaces_no_file_and_the_process_can_exit_after_it() {
    let file = harness::fresh_folder("diagnostics/exit").join("taken.hprof");
    fs::write(&file, "earlier").unwrap();
    let options =
        "-Xmx8m -XX:+ExitOnOutOfMemoryError -XX:+HeapDumpOnOutOfMemoryError -XX:HeapDumpPath=taken.hprof";
    let outcome = harness::run(program("leak", options).current_dir(file.parent().unwrap()));
    let ending = "Unable to create taken.hprof: File exists\nTerminating due to java.lang.OutOfMemoryError: Java heap space\n";
    assert!(outcome.stdout.ends_with(ending.as_bytes()));
    assert_eq!((outcome.status.code(), fs::read_to_string(file).unwrap()), (Some(3), "earlier".into()));
}

#[test]
fn a_crash_shows_the_java_frames() {
    let outcome = harness::run(program("crash", "").current_dir(harness::fresh_folder("diagnostics/crash")));
    assert_eq!(outcome.status.signal(), Some(11));
    let frames = "Java frames:\n\tat Main.crash(Main.java:67)\n\tat Main.crash(Main.java:67)\n\tat Main.main";
    assert_in_order(
        &outcome.stderr,
        &["SIGSEGV", "address=0x0000000000008", "Current thread: \"main\"", frames],
    );
}
