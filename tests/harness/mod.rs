//! Running jkiln, the JDK's tools and the executables, for the tests of the whole product.

use std::fs::{self, File};
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::LazyLock;
use std::thread;
use std::time::{Duration, Instant};

use classpath::Jdk;

/// Far more than anything needs: it only turns a hang into a failure.
const TIME_LIMIT: Duration = Duration::from_secs(180);
const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");

pub static JDK: LazyLock<Jdk> = LazyLock::new(|| Jdk::find(None).unwrap_or_else(|error| panic!("{error}")));

#[derive(Debug)]
pub struct Outcome {
    pub status: ExitStatus,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

/// An empty folder under `target`. It stays after the test, so that a failure can be looked into.
pub fn fresh_folder(name: &str) -> PathBuf {
    let folder = Path::new(SCRATCH).join(name);
    if folder.exists() {
        fs::remove_dir_all(&folder).unwrap();
    }
    fs::create_dir_all(&folder).unwrap();
    folder
}

pub fn jkiln() -> Command {
    let mut jkiln = Command::new(env!("CARGO_BIN_EXE_jkiln"));
    jkiln.env("JKILN_CACHE_DIR", Path::new(SCRATCH).join("cache")).env_remove("CLASSPATH");
    jkiln.env_remove("NATIVE_IMAGE_OPTIONS").env_remove("NATIVE_IMAGE_CONFIG_FILE");
    jkiln
}

/// `javac`, `jar` or another of the JDK's tools, set up to start quickly.
pub fn tool(name: &str) -> Command {
    let mut tool = Command::new(JDK.tool(name));
    tool.args(["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"]);
    tool
}

pub fn run(command: &mut Command) -> Outcome {
    // Files, unlike pipes, never fill up, and do not keep us waiting for a process's children.
    let [stdout, stderr] = [(); 2].map(|()| tempfile::tempfile().unwrap());
    command.stdin(Stdio::null()).stdout(stdout.try_clone().unwrap()).stderr(stderr.try_clone().unwrap());
    let mut child = command.spawn().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    let start = Instant::now();
    let status = loop {
        match child.try_wait().unwrap() {
            Some(status) => break status,
            None if start.elapsed() < TIME_LIMIT => thread::sleep(Duration::from_millis(5)),
            None => child.kill().unwrap(),
        }
    };
    let mut stderr = String::from_utf8_lossy(&contents(stderr)).into_owned();
    if start.elapsed() >= TIME_LIMIT {
        stderr += &format!("\n(killed after {TIME_LIMIT:?})");
    }
    Outcome { status, stdout: contents(stdout), stderr }
}

/// Runs a command that must succeed.
pub fn succeed(command: &mut Command) -> Outcome {
    let outcome = run(command);
    assert!(outcome.status.success(), "{command:?} ended with {}\n{}", outcome.status, outcome.stderr);
    outcome
}

fn contents(mut file: File) -> Vec<u8> {
    let mut bytes = Vec::new();
    file.rewind().and_then(|()| file.read_to_end(&mut bytes)).unwrap();
    bytes
}
