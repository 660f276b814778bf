//! The output is replaced whole or not at all, and nothing is left lying about.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::ExitStatusExt;
use std::process::Command;

use crate::{BUILD_FAILED, OLD_OUTPUT, Project, harness};

const BUILD: &str = "-O0 --enable-sbom -o disk/out";

/// A shell that runs `script`, in which `"$@"` is a build into `disk` with `scratch` for temporary files.
fn shell(project: &Project, launcher: &[&str], script: &str, input: &str) -> harness::Outcome {
    project.write("disk/out", OLD_OUTPUT);
    fs::create_dir_all(project.0.join("scratch")).unwrap();
    let jkiln = project.jkiln(&format!("{BUILD} {input}"));
    let mut shell = Command::new("env");
    shell.args(["--default-signal"]).args(launcher).args(["sh", "-c", script, "sh"]);
    shell.envs(jkiln.get_envs().filter_map(|(name, value)| Some((name, value?))));
    shell.current_dir(&project.0).env("TMPDIR", project.0.join("scratch"));
    harness::run(shell.arg(jkiln.get_program()).args(jkiln.get_args()))
}

fn assert_untouched(project: &Project) {
    assert_eq!(project.text("disk/out"), OLD_OUTPUT);
    let count = |folder| fs::read_dir(project.0.join(folder)).unwrap().count();
    assert_eq!((count("disk"), count("scratch")), (1, 0));
}

fn write_script(project: &Project, file: &str, script: &str) {
    project.write(file, format!("#!/bin/sh\n{script}\n"));
    fs::set_permissions(project.0.join(file), fs::Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn a_signal_while_linking_or_compiling_leaves_nothing() {
    let project = Project::new("signals");
    write_script(&project, "tools/cc", "kill -INT $PPID; exec sleep 5");
    let outcome = shell(&project, &[], r#"PATH=$PWD/tools:$PATH exec "$@""#, "-jar app.jar");
    assert_eq!(outcome.status.signal(), Some(2), "{}", outcome.stderr);
    assert_untouched(&project);

    // The second temporary folder is for the classes that javac is about to write.
    let script =
        r#"(until ls scratch/*/jkiln-* >/dev/null 2>&1; do sleep 0.02; done; kill -TERM $$) & exec "$@""#;
    let outcome = shell(&project, &[], script, "Hello.java");
    assert_eq!(outcome.status.signal(), Some(15), "{}", outcome.stderr);
    assert_untouched(&project);
}

#[test]
fn a_failed_write_leaves_nothing() {
    let project = Project::new("file-size");
    project.refuses("-cp classes Absent", BUILD_FAILED, &[]);
    let outcome =
        shell(&project, &[], r#"trap '' XFSZ; ulimit -f 100; exec "$@" 2>/dev/full"#, "-jar app.jar");
    assert_eq!(outcome.status.code(), Some(BUILD_FAILED));
    assert_untouched(&project);
}

#[test]
fn a_full_disk_leaves_the_old_file() {
    let project = Project::new("full-disk");
    let (launcher, mount) =
        (["unshare", "--map-root-user", "--mount"], "mount -t tmpfs -o size=64k small disk");
    if !shell(&project, &launcher, mount, "").status.success() {
        return eprintln!("skipped: this user cannot mount a small disk in a namespace of its own");
    }
    let script = format!(
        r#"{mount}; echo old >disk/out; "$@"; echo $? $(ls -A disk) $(cat disk/out) $(ls -A scratch)"#
    );
    let outcome = shell(&project, &launcher, &script, "-jar app.jar");
    assert_eq!(String::from_utf8_lossy(&outcome.stdout), "1 out old\n");
    assert!(
        outcome.stderr.contains("cannot write disk/out\n") && outcome.stderr.contains("No space left"),
        "{}",
        outcome.stderr
    );
}
