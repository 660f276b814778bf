//! `jkiln doctor`: tries each thing that a build needs.

use std::path::Path;
use std::process::{self, ExitCode, Stdio};
use std::{env, fs};

use abi::platform::Cpu;
use classpath::Jdk;
use image::Linker;

use super::{Command, JDK, print};
use crate::driver::{Error, support};
use crate::runtimes::Runtime;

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
        is_well &= tell("linker", link(Cpu::HOST, folder.path()))?;
        let jdk = jdk.ok().filter(|_| is_well).ok_or("it needs all of the above");
        for cpu in Cpu::ALL {
            let target = format!("linux-{}", cpu.java_name());
            // Most users never build for the other processor, so what only that needs may be missing.
            let is_equipped = |jdk| match cpu {
                Cpu::HOST => Ok(jdk),
                _ => Runtime::of(cpu)
                    .map_err(|it| it.to_string())
                    .and_then(|_| link(cpu, folder.path()))
                    .map(|_| jdk),
            };
            match jdk.as_ref().map_err(|&it| it.to_owned()).and_then(is_equipped) {
                Ok(jdk) => is_well &= tell(&target, build_and_run(jdk, cpu, &target, folder.path()))?,
                Err(reason) => _ = print(&row("skipped", &target, &reason))?,
            }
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
    format!("{verdict:8}{subject:15}{}\n", text.trim_end().replace('\n', &format!("\n{:21}", "")))
}

fn link(cpu: Cpu, folder: &Path) -> Result<String, String> {
    let Linker { program, installation } = Linker::of(cpu);
    let cc =
        |arguments: &[&str]| output_of(process::Command::new(&program).current_dir(folder).args(arguments));
    let written = fs::write(folder.join("empty.c"), "int main(void) { return 0; }\n");
    let linked =
        written.map_err(|cause| cause.to_string()).and_then(|()| cc(&["empty.c", "-static-libgcc", "-lm"]));
    let version = linked.and_then(|_| cc(&["--version"])).map_err(|cause| {
        format!(
            "{program} cannot link a C program\n  cause: {cause}\n  fix: run `{installation}`, or its like"
        )
    })?;
    Ok(version.lines().next().unwrap_or_default().into())
}

fn build_and_run(jdk: &Jdk, cpu: Cpu, target: &str, folder: &Path) -> Result<String, String> {
    let (source, executable) = (folder.join("Check.java"), folder.join(target));
    fs::write(&source, format!("void main() {{ System.out.print(\"{GREETING}\"); }}"))
        .map_err(|it| it.to_string())?;
    let mut build = process::Command::new(env::current_exe().map_err(|cause| cause.to_string())?);
    build
        .args(["--silent", "--target", target, "--jdk"])
        .arg(&jdk.home)
        .arg("-o")
        .args([&executable, &source]);
    let mut run = process::Command::new(&executable);
    if cpu != Cpu::HOST {
        // So the emulator needs none of the other processor's libraries.
        build.arg("--static");
        run = process::Command::new(format!("qemu-{}", cpu.name()));
        run.args(["-cpu", "max"]).arg(&executable);
    }
    output_of(&mut build)?;
    let emulator = run.get_program().display().to_string();
    if cpu != Cpu::HOST && output_of(process::Command::new(&emulator).arg("--version")).is_err() {
        return Ok(format!("a program builds; running it here would need {emulator}"));
    }
    match output_of(&mut run)? {
        printed if printed != GREETING => {
            Err(format!("a program that should print {GREETING:?} prints {printed:?}"))
        }
        _ if cpu == Cpu::HOST => Ok("a program builds and runs".into()),
        _ => Ok(format!("a program builds, and runs under {emulator}")),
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
