//! Profiles from a real perf.

use crate::executables::output_of;
use crate::harness;
use std::fs;
use std::path::Path;
use std::process::Command;

/// Runs `executable spin`. Some samples must be in the `leaf`, and each of those must have all the `callers`.
pub fn check_stacks(executable: &Path, unwinding: &str, leaf: &str, callers: &[&str]) {
    let data = executable.with_file_name("perf.data");
    let record = |program: &Path| {
        let mut perf = Command::new("perf");
        perf.args([
            "record",
            "--no-buildid-cache",
            "-e",
            "cpu-clock:u",
            "-F",
            "200",
            "--call-graph",
            unwinding,
            "-o",
        ]);
        harness::run(
            perf.arg(&data).arg(program).arg("spin").env("JAVA_TOOL_OPTIONS", "-Djkiln.jit.perfMap=true"),
        )
    };
    let probe = record(Path::new("true"));
    if !probe.status.success() {
        return eprintln!("skipped, since this system does not let perf record: {}", probe.stderr);
    }
    assert!(record(executable).status.success());
    let samples =
        output_of(Command::new("perf").args(["script", "--no-inline", "-F", "pid,ip,sym", "-i"]).arg(&data));
    _ = fs::remove_file(format!("/tmp/perf-{}.map", samples.split_whitespace().next().unwrap()));

    let stacks: Vec<_> = samples.split("\n\n").filter(|stack| stack.contains(leaf)).collect();
    assert!(!stacks.is_empty(), "{samples:.2000}");
    for stack in stacks {
        assert!(callers.iter().all(|caller| stack.contains(caller)), "{stack}");
    }
}
