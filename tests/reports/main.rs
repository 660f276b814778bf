//! The reports, as a real build writes them. `tests/reports/browser` tries the page itself.

#[path = "../harness/mod.rs"]
mod harness;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

const SOURCES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/reports");
const ALL_REPORTS: &str = "--emit build-report -H:BuildOutputJSONFile=build.json -H:+PrintAnalysisCallTree";
/// Takes the place of the name `behind`, and is as long.
const MARKUP: &str = "&\"a,\n'";

/// Holds `shapes.jar`.
static INPUT: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = harness::fresh_folder("reports/input");
    let source = Path::new(SOURCES).join("Shapes.java");
    harness::succeed(harness::tool("javac").current_dir(&folder).args(["-d", "classes"]).arg(source));
    let file = folder.join("classes/Shapes.class");
    let mut class = fs::read(&file).unwrap();
    let name = class.windows(MARKUP.len()).position(|bytes| bytes == b"behind").unwrap();
    class[name..][..MARKUP.len()].copy_from_slice(MARKUP.as_bytes());
    fs::write(file, class).unwrap();
    let contents = ["-C", "classes", ".", "-C", SOURCES, "note.txt"];
    harness::succeed(
        harness::tool("jar").current_dir(&folder).args(["cfe", "shapes.jar", "Shapes"]).args(contents),
    );
    folder
});

static BUILT: LazyLock<Build> = LazyLock::new(|| Build::new("all", ALL_REPORTS));

struct Build {
    folder: PathBuf,
    log: String,
}

fn jkiln(folder: &Path, options: &str) -> Command {
    let mut jkiln = harness::jkiln();
    jkiln.current_dir(folder).arg("-jar").arg(INPUT.join("shapes.jar")).args(options.split_whitespace());
    jkiln
}

impl Build {
    fn new(name: &str, options: &str) -> Build {
        let folder = harness::fresh_folder(&format!("reports/{name}"));
        Build { log: harness::succeed(&mut jkiln(&folder, options)).stderr, folder }
    }

    fn bytes(&self, file: &str) -> Vec<u8> {
        fs::read(self.folder.join(file)).unwrap()
    }

    fn text(&self, file: &str) -> String {
        String::from_utf8(self.bytes(file)).unwrap()
    }

    fn statistic(&self, pointer: &str) -> u64 {
        let statistics: Value = serde_json::from_str(&self.text("build.json")).unwrap();
        statistics.pointer(pointer).and_then(Value::as_u64).unwrap_or_else(|| panic!("no {pointer}"))
    }

    /// One of the page's blocks of data.
    fn block(&self, id: &str) -> Value {
        let html = self.text("shapes-build-report.html");
        let packed = html.split_once(&format!(r#" id="{id}">"#)).unwrap().1.split_once('<').unwrap().0;
        let packed = BASE64_STANDARD.decode(packed).unwrap();
        serde_json::from_reader(flate2::read::GzDecoder::new(&packed[..])).unwrap()
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn index(value: &Value) -> usize {
    value.as_u64().unwrap() as usize
}

/// The index of the item with this kind, class and name.
fn find(page: &Value, kind: &str, class: &str, name: &str) -> usize {
    let matches = |item: &Value| {
        item["kind"] == kind
            && item["name"] == name
            && page["classes"][index(&item["class"])]["name"] == class
    };
    list(&page["items"]).iter().position(matches).unwrap_or_else(|| panic!("no {kind} {class}.{name}"))
}

#[test]
fn without_a_terminal_each_stage_has_one_plain_line() {
    let words: Vec<_> = BUILT.log.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!(words.join(" "), "load boot analyze compile link report Wrote Wrote Wrote Built");
    assert!(!BUILT.log.contains(['\u{1b}', '\r']));
}

#[test]
fn the_statistics_describe_the_executable() {
    assert_eq!(BUILT.statistic("/image_details/total_bytes"), BUILT.bytes("shapes").len() as u64);
    let [reachable, compiled] =
        ["/analysis_results/methods/reachable", "/image_details/code_area/compilation_units"]
            .map(|pointer| BUILT.statistic(pointer));
    assert!(
        BUILT.log.contains(&format!(" {reachable} methods, "))
            && BUILT.log.contains(&format!(" {compiled} methods in "))
    );
    assert!(reachable < BUILT.statistic("/analysis_results/methods/total"));
    assert!(BUILT.statistic("/analysis_results/methods/reflection") > 0);
    assert_eq!(BUILT.statistic("/image_details/image_heap/resources/count"), 1);
    assert_eq!(BUILT.statistic("/image_details/image_heap/resources/bytes"), 12);
    assert!(BUILT.statistic("/resource_usage/memory/peak_rss_bytes") > 0);
}

#[test]
fn reports_change_nothing_and_do_not_depend_on_the_threads() {
    let single = Build::new("single", &format!("{ALL_REPORTS} --parallelism=1"));
    for file in ["shapes-build-report.html", "reports/call_tree_shapes.txt"] {
        assert!(single.bytes(file) == BUILT.bytes(file), "{file} differs");
    }
    let plain = Build::new("plain", "--silent");
    assert!(plain.bytes("shapes") == BUILT.bytes("shapes"));
    assert_eq!(fs::read_dir(plain.folder).unwrap().count(), 1);
}

#[test]
fn the_call_tree_expands_each_reachable_method_once() {
    let tree = BUILT.text("reports/call_tree_shapes.txt");
    let ids =
        |key| tree.split(key).skip(1).map(|rest| rest.split(' ').next().unwrap().parse::<u64>().unwrap());
    let mut expanded: Vec<_> = ids(" id=").collect();
    expanded.sort_unstable();
    assert_eq!(expanded, Vec::from_iter(0..BUILT.statistic("/analysis_results/methods/reachable")));
    assert!(ids(" id-ref=").all(|id| id < expanded.len() as u64));
    assert!(tree.lines().skip(1).all(|line| line.contains("── ")));
    let mut call = tree
        .lines()
        .skip_while(|line| !line.contains("interfacially calls Shapes$Shape.area(int):long @bci="));
    assert!(call.nth(1).unwrap().contains("├── is implemented by Shapes$"));
}

#[test]
fn the_call_tables_join_up() {
    let build = Build::new(
        "tables",
        "-H:+PrintAnalysisCallTree -H:PrintAnalysisCallTreeType=CSV -H:+ReturnAfterAnalysis",
    );
    assert!(!build.folder.join("shapes").exists());
    let [methods, invokes, targets] = ["methods", "invokes", "targets"].map(|table| {
        let file = build.folder.join(format!("reports/call_tree_{table}.csv"));
        csv::Reader::from_path(file).unwrap().into_records().map(Result::unwrap).collect::<Vec<_>>()
    });
    let row = |id: &str| id.parse::<usize>().unwrap();
    let name = |id: &str| format!("{}.{}", &methods[row(id)][2], &methods[row(id)][1]);
    let calls = targets.iter().map(|target| (&invokes[row(&target[0])], name(&target[1])));
    let calls: BTreeSet<_> = calls
        .map(|(call, callee)| format!("{} {} {callee} {}", name(&call[1]), name(&call[3]), &call[4]))
        .collect();
    assert!(calls.contains("Shapes.total Shapes$Shape.area Shapes$Square.area false"));
    assert!(calls.contains("Shapes.total Shapes$Shape.area Shapes$Triangle.area false"));
    assert!(calls.contains(&format!("Shapes.gate Shapes.{MARKUP} Shapes.{MARKUP} true")));
}

#[test]
fn the_page_accounts_for_the_image_and_every_chain_ends() {
    let page = BUILT.block("data");
    let items = list(&page["items"]);
    let bytes = |is_code| {
        items
            .iter()
            .filter(|it| (it["kind"] == "method") == is_code)
            .map(|it| index(&it["bytes"]))
            .sum::<usize>()
    };
    let heap = BUILT.statistic("/image_details/image_heap/bytes") as usize;
    assert_eq!(bytes(false) + index(&page["metadata_bytes"]), heap);
    // The rest is padding between methods.
    let code = BUILT.statistic("/image_details/code_area/bytes") as usize;
    assert!((code * 9 / 10..=code).contains(&bytes(true)));
    let unkept = items.iter().filter(|item| item["keeper"].is_null());
    assert_eq!(unkept.map(|item| index(&item["kept_bytes"])).sum::<usize>(), bytes(true) + bytes(false));
    for item in items {
        let chain =
            std::iter::successors(Some(item), |it| Some(&items[it["cause"]["from"].as_u64()? as usize]));
        assert!(chain.take(items.len()).count() < items.len());
    }
}

#[test]
fn the_page_tells_causes_keepers_flows_and_initialization() {
    let page = BUILT.block("data");
    let (items, classes) = (&page["items"], &page["classes"]);
    let method = |name: &str| find(&page, "method", "Shapes", name);
    let (gate, total) = (method("gate(int)"), method("total(List)"));
    assert_eq!(items[method(&format!("{MARKUP}(int)"))]["keeper"], gate);
    assert_eq!(items[method("shared(int)")]["keeper"], method("main(String[])"));
    assert!(index(&items[gate]["kept_bytes"]) > 5000 * 8, "the table goes with the gate");
    assert_eq!(
        page["origins"][index(&classes[index(&items[gate]["class"])]["origin"])]["name"],
        "shapes.jar"
    );

    let area = find(&page, "method", "Shapes$Square", "area(int)");
    let cause = &items[area]["cause"];
    assert_eq!((index(&cause["from"]), cause["at"].as_str()), (total, Some("Shapes.total(Shapes.java:53)")));
    assert_eq!(classes[index(&cause["receiver"])]["instance"]["at"], "Shapes.main(Shapes.java:40)");

    let block = BUILT.block(&format!("flows-{}", items[total]["flow_block"]));
    let flows = list(&list(&block).iter().find(|entry| entry[0] == total).unwrap()[1][0]["flows"]);
    assert!(flows.iter().any(|flow| flow["state"] == "{Shapes$Square, Shapes$Triangle}"));
    assert!(flows.iter().any(|flow| list(&flow["callees"]).contains(&area.into())));

    let initialization =
        |name| &list(classes).iter().find(|class| class["name"] == name).unwrap()["initialization"];
    assert_eq!(initialization("Shapes$Table")["time"], "build");
    assert!(initialization("Shapes$Clock")["reason"].as_str().unwrap().contains("nanoTime"));
}

#[test]
fn coarser_analyses_reach_more_and_the_program_still_runs() {
    let output = |build: &Build| harness::succeed(&mut Command::new(build.folder.join("shapes"))).stdout;
    for option in ["-H:+RapidTypeAnalysis", "-H:-InlineBeforeAnalysis", "-H:TypeFlowSaturationCutoff=0"] {
        let build = Build::new("coarse", &format!("{option} -O0 -H:BuildOutputJSONFile=build.json"));
        let reachable = |build: &Build| build.statistic("/analysis_results/methods/reachable");
        assert!(reachable(&build) > reachable(&BUILT), "{option}");
        assert_eq!(output(&build), output(&BUILT));
    }
}

#[test]
fn a_report_that_cannot_be_written_stops_the_build_before_it_starts() {
    let folder = harness::fresh_folder("reports/refused");
    for (options, complaint) in [
        ("--emit nothing", "build-report=FILE"),
        ("-H:+NoSuchOption", "no such option"),
        ("-H:PrintAnalysisCallTreeType=XML", "TXT and CSV"),
        ("-H:BuildOutputJSONFile=missing/build.json", "there is no folder missing"),
        ("--emit build-report=./shapes", "another of its files"),
        ("--emit build-report=../input/shapes.jar", "one of the inputs"),
        ("--emit build-report -H:+ReturnAfterAnalysis", "makes none"),
    ] {
        let outcome = harness::run(&mut jkiln(&folder, options));
        assert!(
            outcome.status.code() == Some(20) && outcome.stderr.contains(complaint),
            "{options}: {outcome:?}"
        );
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    }
}

/// The methods of that program's class `Sites` are named after the way in which they should link.
#[test]
fn the_page_says_which_way_each_site_is_linked() {
    let folder = harness::fresh_folder("reports/linking");
    let sources = Path::new(SOURCES).join("../programs/linking");
    let run = |command: &mut Command| harness::succeed(command.current_dir(&folder));
    run(harness::jkiln().arg("api"));
    run(harness::tool("javac")
        .args(["-cp", "api.jar", "-d", "classes", "--source-path"])
        .arg(&sources)
        .args(["Main.java", "Linkers.java"].map(|file| sources.join(file))));
    run(Command::new(harness::JDK.tool("java")).arg(sources.join("Generate.java")).arg("classes"));
    let log = run(harness::jkiln().args([
        "-O0",
        "-cp",
        "classes",
        "Main",
        "-o",
        "shapes",
        "--emit",
        "build-report",
    ]))
    .stderr;

    let data = Build { folder: folder.clone(), log }.block("data");
    let ways = |has: &dyn Fn(&str) -> bool| -> Vec<_> {
        let sites = list(&data["dynamic_sites"]).iter().filter(|site| has(site["place"].as_str().unwrap()));
        sites.map(|site| (site["way"].as_str().unwrap(), site["reason"].as_str().unwrap())).collect()
    };
    assert_eq!(ways(&|place| place.ends_with("$evaluated")), [("evaluated", ""); 5]);
    let late = ways(&|place| place.ends_with("$late") || place == "Sites.impure$twin");
    assert!(
        late.len() == 8 && late.iter().all(|&(way, reason)| way == "late" && !reason.is_empty()),
        "{late:?}"
    );
    for twin in ["greet$world", "describe$all", "scaled$twice", "scaledConstant$seven", "announced$now"] {
        assert_eq!(ways(&|place| place.ends_with(twin)), [("offline", "")], "{twin}");
    }
    assert_eq!(
        ways(&|place| place.starts_with("LinkedProxies$$Proxy") && place.ends_with(".add")),
        [("evaluated", "")]
    );
    let lambdas = ways(&|place| place.starts_with("Functions.run (Functions.java:"));
    assert!(lambdas.len() > 10 && lambdas.iter().all(|&(way, _)| way == "offline"), "{lambdas:?}");
}
