//! Every folder of `tests/programs` is a program whose executables, at `-O0` and at `-O2`, must give the standard
//! output and the exit code that HotSpot gives. `cargo test --test differential NAME` runs one.
//!
//! | File | Meaning |
//! |---|---|
//! | `Main.java` | The program, compiled together with the sources beside it and the packages that it uses |
//! | `changed/` | Sources that are compiled afterwards and replace classes, to provoke linkage errors |
//! | `Generate.java` | Runs after compiling, and may write or delete class files in the folder that its argument names |
//! | `res/` | Goes on the class path |
//! | `options` | More options for jkiln, one on each line |
//! | `args` | The arguments, one on each line |
//! | `env` | `NAME=value` lines, set for the runs and not for the build; `JAVA_TOOL_OPTIONS` goes here |
//! | `stress` | Each line is added to `JAVA_TOOL_OPTIONS` for one more run of the executables. If the file is empty, that run collects at every allocation |
//! | `verify` | It is also built with `--verify-analysis`, as `NAME::verified`. With `JKILN_VERIFY_PROGRAMS` set, every program is |
//! | `emulate` | It is also built for the other processor and run under QEMU, as `NAME::O2-emulated`, with these lines in place of `stress`. With `JKILN_EMULATE_PROGRAMS` set, every program is, at both levels and with `stress` |
//! | `unemulated` | Says why QEMU cannot run it. Its emulated runs are skipped |

#[path = "harness/comparison.rs"]
mod comparison;
#[path = "harness/emulation.rs"]
mod emulation;
mod harness;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::sync::{Arc, LazyLock, OnceLock};
use std::{env, fs};

use abi::platform::Cpu;
use comparison::{COLLECT_ALWAYS, LEVELS, TOOL_OPTIONS, compare};
use harness::{JDK, Outcome};
use libtest_mimic::{Arguments, Failed, Trial};

const VERIFIED: &str = "verified";

static EMULATES_ALL: LazyLock<bool> = LazyLock::new(|| env::var_os("JKILN_EMULATE_PROGRAMS").is_some());

/// Every program may use jkiln's Java API.
static API: LazyLock<PathBuf> = LazyLock::new(|| {
    let jar = harness::fresh_folder("api").join("api.jar");
    harness::succeed(harness::jkiln().args(["api", "-o"]).arg(&jar));
    jar
});

fn main() -> ExitCode {
    let program = |folder: PathBuf| {
        let name = folder.file_name().unwrap().display().to_string();
        Arc::new(Program { name, folder, reference: OnceLock::new() })
    };
    let folders = children(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/programs"));
    let programs: Vec<_> = folders.into_iter().map(program).collect();
    // Level by level, so that no thread waits for another's run of HotSpot.
    let mut trials = Vec::new();
    let verifies_all = env::var_os("JKILN_VERIFY_PROGRAMS").is_some();
    for level in LEVELS.into_iter().chain([VERIFIED]) {
        let has_level =
            |it: &&Arc<Program>| level != VERIFIED || verifies_all || it.folder.join("verify").exists();
        for program in programs.iter().filter(has_level).cloned() {
            trials.push(Trial::test(format!("{}::{level}", program.name), move || {
                program.check(level, Cpu::HOST)
            }));
        }
    }
    for level in LEVELS {
        let is_chosen =
            |it: &&Arc<Program>| *EMULATES_ALL || level == "O2" && it.folder.join("emulate").exists();
        for program in programs.iter().filter(is_chosen).cloned() {
            let name = format!("{}::{level}-emulated", program.name);
            let is_skipped = !cfg!(has_both_targets) || program.folder.join("unemulated").exists();
            let trial = Trial::test(name, move || program.check(level, emulation::OTHER));
            trials.push(trial.with_ignored_flag(is_skipped));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

struct Program {
    name: String,
    folder: PathBuf,
    reference: OnceLock<Reference>,
}

/// What the levels share.
struct Reference {
    work: PathBuf,
    class_path: OsString,
    hotspot: Outcome,
}

impl Program {
    fn check(&self, level: &str, cpu: Cpu) -> Result<(), Failed> {
        let Reference { work, class_path, hotspot } = self.reference.get_or_init(|| self.run_on_hotspot());
        let label = if cpu == Cpu::HOST { level.to_owned() } else { format!("{level}-emulated") };
        let executable = work.join(&label);
        let option = if level == VERIFIED { "--verify-analysis".to_owned() } else { format!("-{level}") };
        let mut build = harness::jkiln();
        build.arg(emulation::target_option(cpu)).args(self.lines("options").unwrap_or_default());
        harness::succeed(build.arg(option).arg("-cp").arg(class_path).arg("Main").arg("-o").arg(&executable));

        let mut runs = vec![None];
        if cpu != Cpu::HOST && !*EMULATES_ALL {
            runs.extend(self.lines("emulate").into_iter().flatten().map(Some));
        } else if let Some(stresses) = self.lines("stress").filter(|_| level != VERIFIED) {
            runs.extend(
                if stresses.is_empty() { vec![COLLECT_ALWAYS.to_owned()] } else { stresses }
                    .into_iter()
                    .map(Some),
            );
        }
        for options in runs {
            let mut command = Command::new(&executable);
            if cpu != Cpu::HOST {
                command = emulation::emulator(cpu);
                command.arg(&executable);
            }
            let mut outcome = self.run(command, &label, options.as_deref());
            if cpu != Cpu::HOST
                && let Ok(text) = str::from_utf8(&outcome.stdout)
            {
                // `os.arch` rightly differs.
                outcome.stdout = text.replace(cpu.java_name(), Cpu::HOST.java_name()).into();
            }
            compare(hotspot, &outcome, &executable, &options.unwrap_or_default())?;
        }
        Ok(())
    }

    fn run_on_hotspot(&self) -> Reference {
        let work = harness::fresh_folder(&format!("programs/{}", self.name));
        let classes = work.join("classes");
        let generator = self.folder.join("Generate.java");
        let with_api = env::join_paths([&classes, &*API]).unwrap();
        let is_source = |file: &PathBuf| file.extension() == Some("java".as_ref()) && *file != generator;
        let folders = [self.folder.clone(), self.folder.join("changed")];
        for folder in folders.iter().filter(|folder| folder.exists()) {
            let mut javac = harness::tool("javac");
            javac.args(["-encoding", "UTF-8", "--source-path"]).arg(folder).arg("-cp").arg(&with_api);
            harness::succeed(
                javac.arg("-d").arg(&classes).args(children(folder).into_iter().filter(is_source)),
            );
        }
        if generator.exists() {
            harness::succeed(
                Command::new(JDK.tool("java")).arg("-cp").arg(&*API).arg(generator).arg(&classes),
            );
        }

        let entries = [classes, self.folder.join("res")].into_iter().filter(|entry| entry.exists());
        let class_path = env::join_paths(entries).unwrap();
        let mut java = Command::new(JDK.tool("java"));
        let mut paths = class_path.clone();
        if uses_api(&self.folder) {
            paths.extend([":".as_ref(), API.as_os_str()]);
        }
        java.arg("-cp").arg(paths).arg("Main");
        let hotspot = self.run(java, "hotspot", None);
        assert!(!hotspot.stdout.is_empty(), "there is no output to compare with:\n{}", hotspot.stderr);
        Reference { work, class_path, hotspot }
    }

    /// Each run starts in an empty folder.
    fn run(&self, mut command: Command, label: &str, extra_options: Option<&str>) -> Outcome {
        command.current_dir(harness::fresh_folder(&format!("programs/{}/run-{label}", self.name)));
        command.args(self.lines("args").unwrap_or_default()).env_remove(TOOL_OPTIONS);
        let lines = self.lines("env").unwrap_or_default();
        let variables = lines.iter().filter_map(|line| line.split_once('='));
        command.envs(variables.clone());
        if let Some(extra) = extra_options {
            let given =
                variables.into_iter().find(|&(name, _)| name == TOOL_OPTIONS).map_or("", |(_, value)| value);
            command.env(TOOL_OPTIONS, format!("{given} {extra}").trim_start());
        }
        harness::run(&mut command)
    }

    fn lines(&self, file: &str) -> Option<Vec<String>> {
        Some(fs::read_to_string(self.folder.join(file)).ok()?.lines().map(str::to_owned).collect())
    }
}

/// Other programs run without it, since they may print their class path.
fn uses_api(folder: &Path) -> bool {
    children(folder)
        .iter()
        .any(|file| fs::read_to_string(file).is_ok_and(|text| text.contains("import jkiln.")))
}

fn children(folder: &Path) -> Vec<PathBuf> {
    let mut children: Vec<_> = fs::read_dir(folder).unwrap().map(|child| child.unwrap().path()).collect();
    children.sort();
    children
}
