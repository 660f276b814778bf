//! `jkiln audit`, on the programs beside this file.
//!
//! In `cases`, a comment `// finds RULE #MEMBER [in $Nested] [low] [partly]` marks the line of each finding that is
//! expected, and there must be no others.

#[path = "../harness/mod.rs"]
mod harness;

use serde_json::Value;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

const NEW_FINDINGS: i32 = 1;
const BAD_REQUEST: i32 = 20;
const HEADING: &str = "# jkiln audit baseline, version 1\n";

static LIBRARY: LazyLock<PathBuf> =
    LazyLock::new(|| compile("library", &["lib/Library.java"].map(PathBuf::from)));

fn here(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/audit").join(path)
}

fn compile(program: &str, sources: &[PathBuf]) -> PathBuf {
    let folder = harness::fresh_folder(&format!("audit/{program}"));
    let mut javac = harness::tool("javac");
    harness::succeed(
        javac.current_dir(here(program)).args(["-g", "-sourcepath", ".", "-d"]).arg(&folder).args(sources),
    );
    folder
}

/// Returns the exit code, the standard output and the standard error.
fn audit(classes: &Path, arguments: &str) -> (i32, String, String) {
    let outcome = harness::run(
        harness::jkiln().current_dir(classes).args(["audit", "-cp", "."]).args(arguments.split(' ')),
    );
    (outcome.status.code().unwrap(), String::from_utf8(outcome.stdout).unwrap(), outcome.stderr)
}

fn json(classes: &Path, arguments: &str) -> Value {
    let (_, stdout, stderr) = audit(classes, arguments);
    serde_json::from_str(&stdout).unwrap_or_else(|_| panic!("{stdout}{stderr}"))
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().unwrap().iter()
}

fn marked_in(source: &Path) -> Vec<String> {
    let (class, code) = (source.file_stem().unwrap().display(), fs::read_to_string(source).unwrap());
    let marks =
        (1..).zip(code.lines()).filter_map(|(line, code)| Some((line, code.split_once("// finds ")?.1)));
    let describe = |(line, mark): (u32, &str)| {
        let words: Vec<_> = mark.split(' ').collect();
        let nested = words.iter().find(|word| word.starts_with('$')).unwrap_or(&"");
        let (rank, partly) = (if words.contains(&"low") { "low" } else { "high" }, words.contains(&"partly"));
        format!("cases/{class}.java:{line} {} cases.{class}{nested}{} {rank} {partly}", words[0], words[1])
    };
    marks.flat_map(|(line, marks)| marks.split("; ").map(move |mark| (line, mark))).map(describe).collect()
}

#[test]
fn the_rules_find_what_is_marked_and_nothing_else() {
    let sources: Vec<_> = fs::read_dir(here("cases")).unwrap().map(|entry| entry.unwrap().path()).collect();
    let report =
        json(&compile("cases", &sources), "--format json --identity-of cases.Identities.Spec cases.Main");
    let describe = |it: &Value| {
        let (file, line, partly) = (
            text(&it["position"]["file"]),
            &it["position"]["line"],
            text(&it["message"]).contains("only some paths"),
        );
        format!("{file}:{line} {} {} {} {partly}", text(&it["rule"]), text(&it["member"]), text(&it["rank"]))
    };
    let found = BTreeSet::from_iter(list(&report["findings"]).map(describe));
    let marked = BTreeSet::from_iter(sources.iter().flat_map(|source| marked_in(source)));
    let (missing, false_ones) =
        (Vec::from_iter(marked.difference(&found)), Vec::from_iter(found.difference(&marked)));
    assert!(missing.is_empty() && false_ones.is_empty(), "missing: {missing:#?}\nfalse: {false_ones:#?}");
    assert!(list(&report["findings"]).is_sorted_by_key(|it| it["rank"] == "low"));

    let finding = |member: &str| list(&report["findings"]).find(|it| it["member"] == member).unwrap();
    let steps =
        |steps| Vec::from_iter(list(steps).map(|it| format!("{} {}", text(&it["kind"]), text(&it["text"]))));
    let row = finding("cases.Mutable#ROW");
    let write = "write of an element in cases.Mutable#run";
    assert_eq!(
        steps(&row["path"]),
        [
            "static cases.Mutable#ROW holds a cases.Mutable$Row, made",
            "field cases.Mutable$Row#cells holds a int[], made",
            write
        ]
    );
    assert_eq!(steps(&row["causes"]), ["entry cases.Main#main", "call cases.Mutable#run", write]);
    assert!(text(&finding("cases.Caches#INTERNED")["note"]).contains("intern table"));
    let early = finding("cases.Lifetimes#neverRead");
    assert!(
        text(&early["message"]).contains("local strong")
            && text(&early["note"]).contains("Reference.reachabilityFence")
    );
}

#[test]
fn a_library_is_audited_from_its_entries() {
    let members = |arguments: &str| {
        let report = json(&LIBRARY, &format!("--format json {arguments}"));
        Vec::from_iter(
            list(&report["findings"]).map(|it| text(&it["member"]).rsplit('#').next().unwrap().to_owned()),
        )
        .join(" ")
    };
    assert_eq!(
        members("--entry lib.Library#process --exclude-package lib.internal"),
        "afterCallback overloaded steps whenVerbose"
    );
    assert_eq!(
        members("--entry lib.Library#remember --entry lib.Library#process(I)"),
        "NAMES SHARED made overloaded"
    );
    assert_eq!(
        members("--entry lib.Library#* --package lib.internal --rule static-lock,process-global"),
        "count"
    );
}

#[test]
fn mistakes_are_refused_with_their_fix() {
    fs::write(LIBRARY.join("newer"), HEADING.replace('1', "2")).unwrap();
    for (arguments, message) in [
        ("--entry lib.Library#proces", "did you mean\n    lib.Library#process"),
        ("--entry Library#process", "did you mean\n    lib.Library"),
        ("--entry lib.Library.process", "write --entry 'com.example.Library#run'"),
        ("--identity-of Util lib.Library", "lib.internal.Util"),
        ("--package lib.internl lib.Library", "did you mean\n    lib.internal"),
        ("--rule mutable lib.Library", "the choices are mutable-static, "),
        ("--update-baseline lib.Library", "add --baseline FILE"),
        ("--baseline absent lib.Library", "create it with --update-baseline"),
        ("--baseline newer --update-baseline lib.Library", "it has version 2"),
    ] {
        let (code, stdout, stderr) = audit(&LIBRARY, arguments);
        assert!(
            code == BAD_REQUEST && stdout.is_empty() && stderr.contains(message),
            "{arguments}: {code}\n{stderr}"
        );
    }
}

#[test]
fn a_baseline_fails_only_new_findings_and_keeps_its_justifications() {
    let file = LIBRARY.join("checklist");
    let justified = "mutable-static lib.Library#elsewhere  <b>Only</b> a statistic\n";
    let out_of_scope = "identity lib.Library#same:lib.Library  Another audit's\n";
    let saved =
        format!("\u{feff}{HEADING}static-lock lib.Library#gone  Was needed\n{justified}{out_of_scope}")
            .replace('\n', "\r\n");
    fs::write(&file, &saved).unwrap();
    let arguments = "--baseline checklist --entry lib.Library#other --entry lib.Library#main";

    let (code, stdout, _) = audit(&LIBRARY, &format!("{arguments} --emit build-report=page.html"));
    let expected = "lib/Library.java:36: warning: process-global lib.Library#main\n  System.exit ends the process.\n    \
                    entry      lib.Library#main\n    use        System.exit at lib/Library.java:36\n\n\
                    stale: static-lock lib.Library#gone  Was needed\n1 new finding, 1 accepted, 1 stale entry\n";
    assert_eq!((code, &*stdout), (NEW_FINDINGS, expected));
    assert_eq!(fs::read_to_string(&file).unwrap(), saved);
    let page = fs::read_to_string(LIBRARY.join("page.html")).unwrap();
    for part in
        ["lib.Library#main", "System.exit at lib/Library.java:36", "&lt;b&gt;Only", "lib.Library#gone"]
    {
        assert!(page.contains(part), "{part} is not in\n{page}");
    }

    assert_eq!(audit(&LIBRARY, &format!("{arguments} --update-baseline")).0, 0);
    let added = "process-global lib.Library#main:System.exit  TODO\n";
    assert_eq!(fs::read_to_string(&file).unwrap(), [HEADING, out_of_scope, justified, added].concat());

    let (code, sarif, _) = audit(&LIBRARY, &format!("{arguments} --format sarif"));
    let sarif: Value = serde_json::from_str(&sarif).unwrap();
    let (run, result) = (&sarif["runs"][0], &sarif["runs"][0]["results"][0]);
    assert_eq!((code, text(&sarif["version"]), list(&run["results"]).count()), (0, "2.1.0", 2));
    assert_eq!(
        run["tool"]["driver"]["rules"][result["ruleIndex"].as_u64().unwrap() as usize]["id"],
        result["ruleId"]
    );
    assert_eq!(result["suppressions"][0]["justification"], "<b>Only</b> a statistic");
    assert_eq!(result["locations"][0]["physicalLocation"]["region"]["startLine"], 34);
    assert!(!LIBRARY.join("lib.library").exists(), "an audit writes no executable");
}
