//! `jkiln doctor`: tries each thing that a build needs.

use std::path::Path;
use std::process::{self, ExitCode, Stdio};
use std::{env, fs};

use classpath::Jdk;

use super::{Command, JDK, print};
use crate::driver::{Error, support};

const GREETING: &str = "jkiln works";

pub const COMMAND: Command = Command {
    name: "doctor",
    operands: &[],
    help: "Check the JDK, the cache and the linker, and build a program for each target. The exit code is 1 if one fails",
    options: &[JDK],
    takes_build_options: false,
    run: |request| {
        let folder = tempfile::tempdir().map_err(Error::scratch(&env::temp_dir(), "TMPDIR"))?;
        let jdk = request.jdk().map_err(|error| error.to_string());
        let mut is_well =
            tell("JDK", jdk.clone().map(|jdk| format!("{} in {}", jdk.version, jdk.home.display())))?;
        if let Ok(jdk) = &jdk {
            let compiled = support::compiled(jdk).map_err(|error| error.to_string());
            is_well &= tell("cache", compiled.map(|_| support::cache_folder().display().to_string()))?;
        }
        is_well &= tell("linker", link(folder.path()))?;
        match jdk {
            Ok(jdk) if is_well => is_well = tell("linux-amd64", build_and_run(&jdk, folder.path()))?,
            _ => _ = print(&row("skipped", "linux-amd64", "it needs all of the above"))?,
        }
        Ok(if is_well { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    },
};

/// Returns whether the check has passed.
fn tell(subject: &str, outcome: Result<String, String>) -> Result<bool, Error> {
    let (Ok(text) | Err(text)) = &outcome;
    print(&row(if outcome.is_ok() { "ok" } else { "FAILED" }, subject, text))?;
    Ok(outcome.is_ok())
}

fn row(verdict: &str, subject: &str, text: &str) -> String {
    format!("{verdict:8}{subject:13}{}\n", text.trim_end().replace('\n', &format!("\n{:19}", "")))
}

fn link(folder: &Path) -> Result<String, String> {
    let cc = |arguments: &[&str]| output_of(process::Command::new("cc").current_dir(folder).args(arguments));
    let written = fs::write(folder.join("empty.c"), "int main(void) { return 0; }\n");
    let linked =
        written.map_err(|cause| cause.to_string()).and_then(|()| cc(&["empty.c", "-static-libgcc", "-lm"]));
    let version = linked.and_then(|_| cc(&["--version"])).map_err(|cause| {
        format!(
            "cc cannot link a C program\n  cause: {cause}\n  fix: install gcc and libc6-dev, or their like"
        )
    })?;
    Ok(version.lines().next().unwrap_or_default().into())
}

fn build_and_run(jdk: &Jdk, folder: &Path) -> Result<String, String> {
    let (source, executable) = (folder.join("Check.java"), folder.join("check"));
    fs::write(&source, format!("void main() {{ System.out.print(\"{GREETING}\"); }}"))
        .map_err(|it| it.to_string())?;
    let mut build = process::Command::new(env::current_exe().map_err(|cause| cause.to_string())?);
    output_of(build.args(["--silent", "--jdk"]).arg(&jdk.home).arg("-o").args([&executable, &source]))?;
    match output_of(&mut process::Command::new(executable))? {
        printed if printed == GREETING => Ok("a program builds and runs".into()),
        printed => Err(format!("a program that should print {GREETING:?} prints {printed:?}")),
    }
}

fn output_of(command: &mut process::Command) -> Result<String, String> {
    let output = command.stdin(Stdio::null()).output().map_err(|cause| cause.to_string())?;
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).trim_end().to_owned();
    if output.status.success() {
        Ok(text(&output.stdout))
    } else {
        Err(format!("{} ({})", text(&output.stderr), output.status))
    }
}
