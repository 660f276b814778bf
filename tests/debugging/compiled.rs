//! Code that is compiled at run time.

use crate::executables::{build, output_of};
use crate::{gdb, perf};
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

/// At `-O0`, where the code that it replaces would keep dead locals.
static EXECUTABLE: LazyLock<PathBuf> = LazyLock::new(|| build("compiled", &["-g", "-O0", "Compiled.java"]));

#[test]
fn deoptimization_revives_no_dead_reference() {
    assert_eq!(
        output_of(Command::new(&*EXECUTABLE).arg("leave")),
        "compiled true false, collected true, 100000000\n"
    );
}

#[test]
fn gdb_unwinds_through_it() {
    gdb::session(
        &EXECUTABLE,
        &[
            ("break «Compiled.java collects»", "Breakpoint 1"),
            ("run spin", "Compiled.isCollected"),
            ("bt", "jkiln.jit.CallTarget.call…Compiled.main (…) at «Compiled.java calls target»"),
        ],
    );
}

#[test]
fn perf_names_it_and_finds_its_callers() {
    perf::check_stacks(&EXECUTABLE, "fp", "the spinner [compiled]", &["Compiled.main"]);
}
