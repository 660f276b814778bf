//! Random programs give HotSpot's output at `-O0`, at `-O2` and with a profile. A program is a generated method, which
//! runs on twelve inputs; an executable holds many.
//!
//! `RANDOM_PROGRAMS=0..10000` chooses programs by their numbers. Such a wide search neither verifies graphs nor
//! collects at every allocation, unless `RANDOM_THOROUGH` is set. Sources and executables stay in `target/tmp/random`.

#[path = "../harness/comparison.rs"]
mod comparison;
mod grammar;
#[path = "../harness/mod.rs"]
mod harness;

use std::ops::Range;
use std::process::{Command, ExitCode};
use std::{env, fs};

use comparison::{COLLECT_ALWAYS, LEVELS, TOOL_OPTIONS, compare};
use grammar::{Expander, Source};
use harness::JDK;
use libtest_mimic::{Arguments, Failed, Trial};

const HELPERS: usize = 30;
const QUICK_PROGRAMS: Range<u64> = 0..180;
const PROGRAMS_PER_EXECUTABLE: usize = 500;
const SOURCES: [Source; 4] = [
    Source { text: include_str!("statements.grammar"), max_depth: 2 },
    Source { text: include_str!("expressions.grammar"), max_depth: 2 },
    Source { text: include_str!("arrays.grammar"), max_depth: 2 },
    Source { text: include_str!("words.grammar"), max_depth: 0 },
];

fn main() -> ExitCode {
    let chosen = env::var("RANDOM_PROGRAMS").ok().map(|range| {
        let (start, end) = range.split_once("..").expect("RANDOM_PROGRAMS is a range, such as 0..1000");
        start.parse().unwrap()..end.parse().unwrap()
    });
    let is_thorough = chosen.is_none() || env::var_os("RANDOM_THOROUGH").is_some();
    let all = chosen.unwrap_or(QUICK_PROGRAMS);
    let trials = all.clone().step_by(PROGRAMS_PER_EXECUTABLE).map(|first| {
        let programs = first..all.end.min(first + PROGRAMS_PER_EXECUTABLE as u64);
        Trial::test(format!("{programs:?}"), move || check(programs, is_thorough))
    });
    libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code()
}

/// The first number is the seed. With any argument, `main` trains a profile.
fn source(programs: Range<u64>) -> String {
    let mut expander = Expander::new(&SOURCES, programs.start);
    let mut lines = vec!["import java.util.*;\nclass Main extends Support {".to_owned()];
    lines.extend((0..HELPERS).map(|_| expander.expand("helper")));
    let body = |number: u64| if number % 5 < 3 { "body" } else { "arrayBody" };
    lines.extend(
        programs.clone().map(|it| format!("static long method{it}(Input in) {}", expander.expand(body(it)))),
    );
    lines.push("public static void main(String[] arguments) { isTraining = arguments.length > 0;".to_owned());
    lines.extend(programs.map(|it| format!("run({it}, Main::method{it});")));
    lines.join("\n") + "\n}}\n"
}

fn check(programs: Range<u64>, is_thorough: bool) -> Result<(), Failed> {
    let folder = harness::fresh_folder(&format!("random/{}", programs.start));
    // The names of locals show in the messages of `NullPointerException`.
    let has_names = (programs.start / PROGRAMS_PER_EXECUTABLE as u64).is_multiple_of(2);
    fs::write(folder.join("Main.java"), source(programs)).unwrap();
    fs::write(folder.join("Support.java"), include_str!("Support.java")).unwrap();
    let debugging = if has_names { "-g" } else { "-g:source,lines" };
    harness::succeed(harness::tool("javac").current_dir(&folder).args([
        debugging,
        "Main.java",
        "Support.java",
    ]));
    let mut java = Command::new(JDK.tool("java"));
    // Unlike C2, C1 never leaves out an exception's message and trace.
    java.current_dir(&folder).args(["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]);
    // The interpreter loses the message of a null `char[]` once it has fused `iload` and `caload`.
    java.args(["-XX:-RewriteFrequentPairs", "-cp", ".", "Main"]);
    let hotspot = harness::succeed(&mut java);

    let build = |name: &str, option: &str| {
        let mut jkiln = harness::jkiln();
        jkiln.current_dir(&folder).envs(is_thorough.then_some(("JKILN_VERIFY", "1")));
        harness::succeed(jkiln.args([option, "Main", "-o", name]));
        folder.join(name)
    };
    harness::succeed(
        Command::new(build("instrumented", "--pgo-instrument")).current_dir(&folder).arg("train"),
    );
    let by_level = LEVELS.map(|level| build(level, &format!("-{level}")));
    for executable in by_level.into_iter().chain([build("profiled", "--pgo=default.iprof")]) {
        for options in [""].into_iter().chain(is_thorough.then_some(COLLECT_ALWAYS)) {
            let outcome = harness::run(Command::new(&executable).env(TOOL_OPTIONS, options));
            compare(&hotspot, &outcome, &executable, options)?;
        }
    }
    Ok(())
}
