//! Random programs give HotSpot's output at `-O0` and `-O2`, and with a collection at every allocation.
//!
//! `RANDOM_PROGRAMS=100..130` chooses the seeds. The sources and executables stay in `target/tmp/random/SEED`.

#[path = "../harness/comparison.rs"]
mod comparison;
mod grammar;
#[path = "../harness/mod.rs"]
mod harness;

use std::process::{Command, ExitCode};
use std::{env, fs};

use comparison::{COLLECT_ALWAYS, LEVELS, TOOL_OPTIONS, compare};
use grammar::{Expander, Source};
use harness::JDK;
use libtest_mimic::{Arguments, Failed, Trial};

const HELPERS: usize = 30;
const METHODS: usize = 150;
const SOURCES: [Source; 3] = [
    Source { text: include_str!("statements.grammar"), max_depth: 2 },
    Source { text: include_str!("expressions.grammar"), max_depth: 2 },
    Source { text: include_str!("words.grammar"), max_depth: 0 },
];

fn main() -> ExitCode {
    let seeds = env::var("RANDOM_PROGRAMS").unwrap_or("0..1".to_owned());
    let (start, end) = seeds.split_once("..").expect("RANDOM_PROGRAMS is a range, such as 100..130");
    let seeds = start.parse::<u64>().unwrap()..end.parse().unwrap();
    let trials = seeds.map(|seed| Trial::test(format!("seed-{seed}"), move || check(seed))).collect();
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn program(seed: u64) -> String {
    let mut expander = Expander::new(&SOURCES, seed);
    let mut lines = vec!["import java.util.*;\nclass Main extends Support {".to_owned()];
    lines.extend((0..HELPERS).map(|_| expander.expand("helper")));
    lines.extend(
        (0..METHODS).map(|it| format!("static long method{it}(Input in) {}", expander.expand("body"))),
    );
    lines.push("public static void main(String[] arguments) {".to_owned());
    lines.extend((0..METHODS).map(|it| format!("run({it}, Main::method{it});")));
    lines.join("\n") + "\n}}\n"
}

fn check(seed: u64) -> Result<(), Failed> {
    let folder = harness::fresh_folder(&format!("random/{seed}"));
    fs::write(folder.join("Main.java"), program(seed)).unwrap();
    fs::write(folder.join("Support.java"), include_str!("Support.java")).unwrap();
    // The names of locals show in the messages of `NullPointerException`.
    let debugging = if seed.is_multiple_of(2) { "-g" } else { "-g:source,lines" };
    harness::succeed(harness::tool("javac").current_dir(&folder).args([
        debugging,
        "Main.java",
        "Support.java",
    ]));
    let mut java = Command::new(JDK.tool("java"));
    // Unlike C2, C1 never leaves out an exception's message and trace.
    java.current_dir(&folder).args(["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp", ".", "Main"]);
    let hotspot = harness::succeed(&mut java);

    for level in LEVELS {
        let mut jkiln = harness::jkiln();
        jkiln.current_dir(&folder).env("JKILN_VERIFY", "1");
        harness::succeed(jkiln.args([&format!("-{level}"), "Main", "-o", level]));
        let executable = folder.join(level);
        for options in ["", COLLECT_ALWAYS] {
            let outcome = harness::run(Command::new(&executable).env(TOOL_OPTIONS, options));
            compare(&hotspot, &outcome, &executable, options)?;
        }
    }
    Ok(())
}
