//! What run-time compilation does that HotSpot cannot be the oracle for. The programs `jit-*` have the rest.

#[path = "../harness/mod.rs"]
#[allow(dead_code)]
mod harness;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

fn source(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

fn lifecycle() -> PathBuf {
    source("tests/compilation/Lifecycle.java")
}

fn output_of(command: &mut Command) -> String {
    String::from_utf8(harness::succeed(command).stdout).unwrap()
}

fn has_cranelift(executable: &Path) -> bool {
    fs::read(executable).unwrap().windows(9).any(|bytes| bytes == b"cranelift")
}

fn refusal(name: &str, arguments: &[PathBuf]) -> String {
    let executable = harness::fresh_folder(&format!("compilation/{name}")).join("main");
    let outcome = harness::run(harness::jkiln().args(arguments).arg("-o").arg(&executable));
    assert!(!executable.exists());
    outcome.stderr
}

#[test]
fn hot_targets_are_compiled_in_the_background_and_their_code_is_freed() {
    let executable = harness::fresh_folder("compilation/lifecycle").join("main");
    harness::succeed(harness::jkiln().arg(lifecycle()).arg("-o").arg(&executable));
    let outcome =
        harness::succeed(Command::new(&executable).env("JAVA_TOOL_OPTIONS", "-Djkiln.jit.trace=true"));
    assert_eq!(
        String::from_utf8(outcome.stdout).unwrap(),
        "cold false\nhot true true false\ninvalidated false null false\nhot from a loop true\ninstalled true\nfreed true true\n"
    );
    for line in ["[jit] adder: compiled to ", "[jit] adder: invalidated by the assumption passing"] {
        assert!(outcome.stderr.contains(line), "{}", outcome.stderr);
    }
    assert!(has_cranelift(&executable));
}

#[test]
fn a_program_without_a_call_target_has_no_compiler() {
    let folder = harness::fresh_folder("compilation/unused");
    let program = r#"void main() {
        var assumption = new jkiln.jit.Assumption("a");
        assumption.invalidate();
        IO.println(assumption.isValid() || jkiln.jit.Directives.inCompiledCode());
    }"#;
    fs::write(folder.join("Unused.java"), program).unwrap();
    harness::succeed(harness::jkiln().current_dir(&folder).args(["Unused.java", "-o", "main"]));
    assert_eq!(output_of(&mut Command::new(folder.join("main"))), "false\n");
    assert!(!has_cranelift(&folder.join("main")));
}

#[test]
fn a_blocked_call_fails_the_build_with_its_chain() {
    let message = refusal("blocked", &[source("tests/compilation/Unfit.java")]);
    let chain = "    at Unfit.describeAll(Unfit.java:12)\n    at Unfit.execute(Unfit.java:6)\n  fix: put @Boundary on Unfit.describeAll";
    assert!(message.contains("java.lang.String.format") && message.contains(chain), "{message}");
}

#[test]
fn too_many_methods_fail_the_build_with_a_chain() {
    let message = refusal("many", &["--max-runtime-compile-methods=1".into(), lifecycle()]);
    for part in
        ["allows 1", "too many is Lifecycle.sum", "at Lifecycle$Adder.execute(Lifecycle.java:", "@Boundary"]
    {
        assert!(message.contains(part), "{message}");
    }
}

#[test]
fn flows_and_why_show_variants_and_stubs() {
    let flows = output_of(harness::jkiln().args(["flows", "Lifecycle.sum"]).arg(lifecycle()));
    for part in ["[Original]", "[RuntimeCompiled]", "[DeoptTarget]", " enter Lifecycle.sum", " restore entry"]
    {
        assert!(flows.contains(part), "{part} is missing from\n{flows}");
    }
    let why = output_of(harness::jkiln().args(["why", "Lifecycle.interpreted"]).arg(lifecycle()));
    for line in ["Its RuntimeCompiled variant is a stub.", "Its DeoptTarget variant is a stub."] {
        assert!(why.contains(line), "{why}");
    }
}
