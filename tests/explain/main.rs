//! `jkiln why`, `jkiln flows` and `--verify-analysis`, on the programs beside this file.
//!
//! After an intended change to the flows, `JKILN_BLESS=1 cargo test --test explain` rewrites `golden/`.

#[path = "../harness/mod.rs"]
mod harness;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

const NOT_REACHABLE: i32 = 1;
const BAD_REQUEST: i32 = 20;

static SHAPES: LazyLock<PathBuf> = LazyLock::new(|| compile("shapes"));

fn here(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/explain").join(path)
}

fn compile(program: &str) -> PathBuf {
    let folder = harness::fresh_folder(&format!("explain/{program}"));
    harness::succeed(harness::tool("javac").arg("-d").arg(&folder).arg(here(program).join("Main.java")));
    folder
}

/// Asks about `shapes`, and returns the exit code, the standard output and the standard error.
fn ask(question: &str) -> (i32, String, String) {
    let class_path = env::join_paths([SHAPES.clone(), here("shapes/res")]).unwrap();
    let mut jkiln = harness::jkiln();
    jkiln.current_dir(&*SHAPES).args(question.split(' ')).arg("-cp").arg(class_path).arg("Main");
    let outcome = harness::run(&mut jkiln);
    assert!(!SHAPES.join("main").exists(), "a question must not write an executable");
    (outcome.status.code().unwrap(), String::from_utf8(outcome.stdout).unwrap(), outcome.stderr)
}

fn answer(question: &str) -> String {
    let (code, stdout, stderr) = ask(question);
    assert_eq!(code, 0, "{question}\n{stdout}{stderr}");
    stdout
}

fn assert_golden(name: &str, actual: &str) {
    let file = here("golden").join(name);
    if env::var_os("JKILN_BLESS").is_some() {
        fs::write(&file, actual).unwrap();
    }
    let expected = fs::read_to_string(&file).unwrap();
    assert!(expected == actual, "{} differs from\n{actual}", file.display());
}

/// The program that compares initializers with HotSpot's proves nothing unless these two have run early.
#[test]
fn pure_initializers_run_at_build_time() {
    let program = here("../programs/invisible-initialization/Main.java");
    for (class, time) in [("Shared", "build"), ("Pure", "build"), ("ReadsElement", "run")] {
        let outcome =
            harness::succeed(harness::jkiln().args(["why", &format!("Main${class}")]).arg(&program));
        let answer = String::from_utf8(outcome.stdout).unwrap();
        assert!(answer.contains(&format!("Main${class} is initialized at {time} time")), "{answer}");
    }
}

#[test]
fn why_gives_the_shortest_chain() {
    let targets = "Main.shared Square.corners Metre.name Main.nested Main.overloaded(I) Circle Shape Clock \
                   Main.favourite Main.writtenOnly data/first.txt /data/second.txt";
    let answers: String = targets.split(' ').map(|target| answer(&format!("why {target}"))).collect();
    // The launcher's lines, and the natives under the clock, are no concern of this test.
    let own: String = answers.split_inclusive('\n').filter(|line| !line.contains("jkiln.vm.")).collect();
    assert_golden("why.txt", &own);
    assert_eq!(
        answers.matches("\n  entry      jkiln.vm.Launcher.run()V\n").count(),
        targets.split(' ').count()
    );
    assert!(answers.contains("\nClock is initialized at run time: its initializer calls "), "{answers}");
    assert!(answer("why Table").ends_with("Table is initialized at build time.\n"));
}

#[test]
fn why_denies_what_is_dead_even_if_it_was_inlined() {
    let targets = ["Main.deadHelper", "Triangle.corners", "Triangle", "Main.untouched", "data/third.txt"];
    for target in targets.into_iter().chain(["javax.swing.JButton"]) {
        let (code, stdout, _) = ask(&format!("why {target}"));
        assert_eq!(code, NOT_REACHABLE, "{stdout}");
        assert!(stdout.contains(target) && stdout.contains(" is not "), "{stdout}");
    }
}

#[test]
fn a_bad_name_gets_suggestions() {
    for (question, suggestion) in [
        ("why Main.hepler", "Main.helper"),
        ("why HashMap", "java.util.HashMap"),
        ("why first.txt", "data/first.txt"),
        ("why Main.overloaded", "Main.overloaded(J)I"),
        ("flows Main.helper(J)", "Main.helper(I)I"),
    ] {
        let (code, stdout, stderr) = ask(question);
        assert_eq!((code, &*stdout), (BAD_REQUEST, ""), "{question}");
        assert!(stderr.lines().any(|line| line.trim() == suggestion), "{stderr}");
    }
    assert_eq!(ask("flows Main.main --format svg").0, BAD_REQUEST);
}

#[test]
fn flows_match_the_golden_text() {
    assert_golden("describe.txt", &answer("flows Main.describe --depth 1"));
    assert_golden("counter.txt", &answer("flows Counter.advance"));
}

#[test]
fn flows_of_an_inlined_method_are_its_callers() {
    assert!(answer("flows Main.nested").starts_with("Main.main("));
    assert_eq!(ask("flows Main.deadHelper").0, NOT_REACHABLE);
}

#[test]
fn the_formats_show_the_same_graph() {
    let [text, dot, json] = ["text", "dot", "json"]
        .map(|format| answer(&format!("flows Main.describe --depth 9 --format {format}")));
    let graphs: Vec<serde_json::Value> = serde_json::from_str(&json).unwrap();
    let flows: Vec<_> = graphs.iter().flat_map(|graph| graph["flows"].as_array().unwrap()).collect();
    assert_eq!((graphs.len(), dot.matches("subgraph").count()), (3, 3));
    assert_eq!([text.matches("\n  #").count(), dot.matches("[label=\"#").count()], [flows.len(); 2]);
    let call = flows.iter().find(|flow| flow["kind"] == "call").unwrap();
    assert_eq!(call["call"]["callees"], serde_json::json!(["Circle.corners()I", "Square.corners()I"]));
    assert_eq!(call["position"][0]["line"], 29);
}

#[test]
fn a_wrong_state_stops_a_verifying_executable() {
    let folder = compile("unsound");
    for level in ["-O0", "-O2"] {
        harness::succeed(harness::jkiln().current_dir(&folder).args(["--verify-analysis", level, "Main"]));
        let run = |damage| harness::run(Command::new(folder.join("main")).arg(damage));
        let intact = run("none");
        assert_eq!((intact.status.code(), &*intact.stdout), (Some(0), &b"0\ntrue\ntrue\n"[..]));
        let intruder = "an instance of Main$Intruder";
        for (damage, found, line) in [("constant", "7", 28), ("class", intruder, 29), ("null", intruder, 30)]
        {
            let outcome = run(damage);
            let report =
                format!("ruled out this value of a field: {found}\n\tat Main.main(Main.java:{line})\n");
            assert!(outcome.stderr.contains(&report), "{level} {damage}\n{}", outcome.stderr);
            assert_eq!(outcome.status.code(), Some(abi::verification::EXIT_CODE));
        }
    }
}
