//! Sessions of a real gdb.

use crate::executables::SOURCES;
use crate::harness;
use regex_lite::{Captures, Regex};
use std::fs;
use std::path::Path;
use std::process::Command;

const SEPARATOR: &str = "-- next command --";

/// Replaces each `«Main.java comment»` by the file and the number of the line that ends with that comment.
fn with_lines(text: &str) -> String {
    let locate = |found: &Captures| {
        let source = fs::read_to_string(Path::new(SOURCES).join(&found[1])).unwrap();
        let index = source.lines().position(|line| line.ends_with(&format!("// {}", &found[2])));
        format!("{}:{}", &found[1], index.unwrap_or_else(|| panic!("no line has {}", &found[0])) + 1)
    };
    Regex::new(r"«(\S+) (.*?)»").unwrap().replace_all(text, locate).into()
}

/// Runs each command, and checks that its output holds the text beside it, in which `…` stands for anything.
pub fn session(executable: &Path, script: &[(&str, &str)]) {
    // Errors belong with the commands that cause them.
    let mut gdb = Command::new("sh");
    gdb.args(["-c", "exec gdb-multiarch \"$@\" 2>&1", "sh", "-nx", "-batch", "-iex"]);
    gdb.arg(format!("add-auto-load-safe-path {}", executable.parent().unwrap().display()));
    for (command, _) in script {
        gdb.args(["-ex", &format!("echo {SEPARATOR}"), "-ex", &with_lines(command)]);
    }
    gdb.arg(executable).current_dir(SOURCES).env("LC_ALL", "C.UTF-8").env_remove("DEBUGINFOD_URLS");
    let outcome = harness::run(&mut gdb);
    let transcript = String::from_utf8_lossy(&outcome.stdout);
    let outputs: Vec<_> = transcript.split(SEPARATOR).skip(1).collect();
    assert!(outputs.len() == script.len() && !transcript.contains("Traceback"), "{transcript}");
    let mismatch = |(&(command, expected), output): (&(&str, &str), &str)| {
        let expected = with_lines(expected);
        let rest = expected.split('…').try_fold(output, |rest, part| Some(rest.split_once(part)?.1));
        (rest.is_none() || (output.contains("Python Exception") && !output.contains("GdbError")))
            .then(|| format!("(gdb) {command}\n{output}expected: {expected}\n"))
    };
    let mismatches: Vec<_> = script.iter().zip(outputs).filter_map(mismatch).collect();
    assert!(mismatches.is_empty(), "\n{}", mismatches.join("\n"));
}
