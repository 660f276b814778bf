//! The builds of `Main.java` that the tests share.

use crate::harness;
use object::{Object, ObjectSection};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

pub const SOURCES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/debugging");

pub static CLASSES: LazyLock<PathBuf> = LazyLock::new(|| {
    let classes = harness::fresh_folder("debugging/classes");
    harness::succeed(
        harness::tool("javac").current_dir(SOURCES).args(["-g", "Main.java", "-d"]).arg(&classes),
    );
    classes
});
/// From the sources, which `-g` has javac compile with the names of their locals.
pub static UNOPTIMIZED: LazyLock<PathBuf> =
    LazyLock::new(|| build("unoptimized", &["-g", "-O0", "Main.java"]));
pub static OPTIMIZED: LazyLock<PathBuf> = LazyLock::new(|| from_classes("optimized", &["--debug-file"]));

pub fn from_classes(name: &str, options: &[&str]) -> PathBuf {
    build(name, &[options, &["-cp", CLASSES.to_str().unwrap(), "Main"]].concat())
}

pub fn build(name: &str, arguments: &[&str]) -> PathBuf {
    let executable = harness::fresh_folder(&format!("debugging/{name}")).join("main");
    harness::succeed(harness::jkiln().current_dir(SOURCES).args(arguments).arg("-o").arg(&executable));
    executable
}

pub fn output_of(command: &mut Command) -> String {
    String::from_utf8(harness::succeed(command).stdout).unwrap()
}

pub fn section(file: &Path, name: &str) -> Option<Vec<u8>> {
    let bytes = fs::read(file).unwrap();
    Some(object::File::parse(&*bytes).unwrap().section_by_name(name)?.data().unwrap().to_vec())
}

pub fn verify(file: &Path) {
    let outcome = harness::run(Command::new("llvm-dwarfdump").arg("--verify").arg(file));
    let report = String::from_utf8_lossy(&outcome.stdout) + outcome.stderr.as_str();
    assert!(outcome.status.success() && !report.contains("warning"), "{report:.3000}");
    assert!(report.matches("Verifying unit").count() > 50, "{report}");
}
