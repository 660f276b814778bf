//! `--target`, `-march` and `--static`. The differential tests run more programs on the other processor.

#[path = "../harness/emulation.rs"]
mod emulation;
#[path = "../harness/mod.rs"]
mod harness;

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use abi::platform::Cpu;
use emulation::{OTHER, emulator, target_option};
use harness::{JDK, Outcome};

static CLASSES: LazyLock<PathBuf> = LazyLock::new(|| {
    let classes = harness::fresh_folder("targets/classes");
    let sources = ["tests/targets/Tour.java", "tests/targets/Server.java", "examples/Hello.java"];
    let mut javac = harness::tool("javac");
    harness::succeed(javac.current_dir(env!("CARGO_MANIFEST_DIR")).arg("-d").arg(&classes).args(sources));
    classes
});

static HOTSPOT_TOUR: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let mut java = Command::new(JDK.tool("java"));
    java.current_dir(harness::fresh_folder("targets/hotspot")).arg("-cp").arg(&*CLASSES).arg("Tour");
    harness::succeed(&mut java).stdout
});

/// The command that builds `executable`, which is alone in its folder.
fn builder(name: &str, main_class: &str) -> (Command, PathBuf) {
    let executable = harness::fresh_folder(&format!("targets/{name}")).join("program");
    let mut jkiln = harness::jkiln();
    jkiln.arg("-cp").arg(&*CLASSES).arg(main_class).arg("-o").arg(&executable);
    (jkiln, executable)
}

fn build(name: &str, main_class: &str, options: &[&str]) -> PathBuf {
    let (mut jkiln, executable) = builder(name, main_class);
    harness::succeed(jkiln.args(options));
    executable
}

fn emulate(cpu: Cpu, options: &[&str], executable: &Path) -> Outcome {
    harness::run(emulator(cpu).args(options).arg(executable).current_dir(executable.parent().unwrap()))
}

fn assert_tours(outcome: &Outcome, machine: &str) {
    assert!(outcome.status.success() && outcome.stderr.contains(machine), "{outcome:?}");
    assert_eq!(String::from_utf8_lossy(&outcome.stdout), String::from_utf8_lossy(&HOTSPOT_TOUR));
}

/// The builds share the code cache, which must keep the levels apart.
fn check_oldest_processor(cpu: Cpu, model: &str) {
    let target = target_option(cpu);
    let usual = build(&format!("usual-{model}"), "Tour", &[&target]);
    let refusal = emulate(cpu, &["-cpu", model], &usual);
    let names_both =
        [cpu.default_level().name(), "-march=compatibility"].map(|it| refusal.stderr.contains(it));
    assert_eq!((refusal.status.code(), names_both), (Some(1), [true; 2]), "{refusal:?}");
    let compatible = build(&format!("compatible-{model}"), "Tour", &["-march=compatibility", &target]);
    assert_tours(&emulate(cpu, &["-cpu", model], &compatible), cpu.java_name());
}

#[test]
#[cfg_attr(not(any(has_both_targets, target_arch = "x86_64")), ignore = "jkiln lacks that runtime")]
fn the_oldest_x86_gets_a_message_or_compatible_code() {
    check_oldest_processor(Cpu::X86_64, "Opteron_G1");
}

#[test]
#[cfg_attr(not(any(has_both_targets, target_arch = "aarch64")), ignore = "jkiln lacks that runtime")]
fn the_oldest_arm_gets_a_message_or_compatible_code() {
    check_oldest_processor(Cpu::Aarch64, "cortex-a53");
}

#[test]
#[cfg_attr(not(any(has_both_targets, target_arch = "aarch64")), ignore = "jkiln lacks that runtime")]
fn arm_code_runs_with_every_page_size_and_beyond_the_reach_of_a_branch() {
    let (mut jkiln, executable) = builder("far", "Tour");
    harness::succeed(jkiln.args(["--target=linux-aarch64", "--static"]).env("JKILN_CODE_GAP_MIB", "130"));
    assert!(fs::metadata(&executable).unwrap().len() > 130 << 20);
    for page in ["4096", "16384", "65536"] {
        assert_tours(
            &emulate(Cpu::Aarch64, &["-p", page], &executable),
            &format!("aarch64 with pages of {page}\n"),
        );
    }
    fs::remove_file(executable).unwrap();
}

#[test]
#[cfg_attr(not(has_both_targets), ignore = "jkiln lacks the other runtime")]
fn a_missing_cross_linker_gets_the_command_that_installs_it() {
    let (mut jkiln, executable) = builder("no-linker", "Hello");
    jkiln.arg(target_option(OTHER)).arg("--jdk").arg(&JDK.home).env("PATH", executable.parent().unwrap());
    let Outcome { status, stderr, .. } = harness::run(&mut jkiln);
    let linker = format!("{}-linux-gnu-gcc", OTHER.name());
    assert!(
        status.code() == Some(1) && stderr.contains(&linker) && stderr.contains("apt install gcc-"),
        "{stderr}"
    );
    assert!(!executable.exists());
}

#[test]
fn options_that_contradict_each_other_get_a_fix() {
    let (other, foreign_level) = (target_option(OTHER), format!("-march={}", OTHER.default_level().name()));
    for (options, hint) in [
        (&["--libc=musl"][..], "add --static"),
        (&["--libc=bionic", "--static"], "glibc and musl"),
        (&["--target=darwin-aarch64"], "linux-aarch64"),
        (&[&foreign_level], Cpu::HOST.default_level().name()),
        (&["-march=native", &other], OTHER.default_level().name()),
    ] {
        let Outcome { status, stderr, .. } = harness::run(builder("refused", "Hello").0.args(options));
        assert!(status.code() == Some(20) && stderr.contains(hint), "{options:?}: {status}\n{stderr}");
    }
}

/// Starts the server with its own folder as the root, and returns the body of its answer.
fn ask(server: &Path, host: &str) -> String {
    let mut process = Command::new("unshare")
        .args(["--map-root-user", "--root"])
        .args([server.parent().unwrap(), "/program".as_ref(), host.as_ref()])
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut port, mut answer) = (String::new(), String::new());
    BufReader::new(process.stdout.take().unwrap()).read_line(&mut port).unwrap();
    let mut socket = TcpStream::connect(format!("127.0.0.1:{}", port.trim())).unwrap();
    socket.write_all(b"GET / HTTP/1.0\r\n\r\n").unwrap();
    socket.read_to_string(&mut answer).unwrap();
    assert!(process.wait().unwrap().success());
    answer.split_once("\r\n\r\n").unwrap().1.into()
}

#[test]
fn a_static_server_runs_in_an_empty_root_and_looks_names_up_in_files() {
    let (mut jkiln, server) = builder("root", "Server");
    let notices = harness::fresh_folder("targets/notices").join("notices.txt");
    jkiln.arg(format!("--notices={}", notices.display()));
    let build = harness::succeed(jkiln.args(["--static", "--libc=musl", "-march=native", "-Ob"]));
    assert!(build.stderr.contains("has glibc inside"), "{build:?}");
    assert!(fs::read_to_string(notices).unwrap().contains("GNU C Library"));
    if !harness::run(Command::new("unshare").args(["--map-root-user", "true"])).status.success() {
        // Past the test harness, which hides what a passing test prints.
        return std::io::stderr().write_all(b"skipped: an empty root needs user namespaces\n").unwrap();
    }
    assert_eq!(ask(&server, "127.0.0.1"), "? at /127.0.0.1");

    let etc = server.with_file_name("etc");
    fs::create_dir(&etc).unwrap();
    fs::write(etc.join("hosts"), "127.0.0.1 kiln.test\n").unwrap();
    fs::write(etc.join("passwd"), "potter:x:0:0::/:/bin/false\n").unwrap();
    // It names only libraries, which the executable must not try to load.
    fs::write(etc.join("nsswitch.conf"), "hosts: myhostname\npasswd: systemd\n").unwrap();
    assert_eq!(ask(&server, "kiln.test"), "potter at kiln.test/127.0.0.1");
}
