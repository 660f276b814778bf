//! Metadata from jars and options, the errors for what is left out, and recording them.

#[path = "../harness/mod.rs"]
mod harness;

use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

const MISSING_METADATA: i32 = 172;

/// The class path: a folder with the program and some resources, and a jar with the plug-ins.
static COMPILED: LazyLock<String> = LazyLock::new(|| {
    let folder = harness::fresh_folder("metadata/compiled");
    let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/metadata/program");
    let sources = ["Main.java", "Plugins.java"].map(|name| sources.join(name));
    harness::succeed(harness::tool("javac").arg("-d").arg(folder.join("classes")).args(sources));
    for (file, text) in [
        ("data/a.txt", "a"),
        ("data/deep/b.md", "b"),
        ("data/c.txt", "c"),
        ("texts.properties", "greeting=hi"),
    ] {
        write(&folder.join("classes"), file, text);
    }
    harness::succeed(harness::tool("jar").current_dir(&folder).args([
        "cf",
        "plugins.jar",
        "-C",
        "classes",
        "plugins",
    ]));
    fs::remove_dir_all(folder.join("classes/plugins")).unwrap();
    format!("{0}/classes:{0}/plugins.jar", folder.display())
});

fn write(folder: &Path, file: &str, text: &str) {
    fs::create_dir_all(folder.join(file).parent().unwrap()).unwrap();
    fs::write(folder.join(file), text).unwrap();
}

/// Builds `main` in the folder, with `library` there on the class path.
fn build(folder: &Path, options: &[&str]) -> Command {
    fs::create_dir_all(folder.join("library")).unwrap();
    let mut jkiln = harness::jkiln();
    jkiln.current_dir(folder).args(["-O0", "-o", "main", "-cp"]).arg(format!("{}:library", *COMPILED));
    jkiln.args(options).arg("Main");
    jkiln
}

fn run(folder: &Path, options: &str, lookups: &[&str]) -> (Vec<String>, harness::Outcome) {
    let mut main = Command::new(folder.join("main"));
    let outcome = harness::run(main.current_dir(folder).env("JAVA_TOOL_OPTIONS", options).args(lookups));
    (String::from_utf8_lossy(&outcome.stdout).lines().map(String::from).collect(), outcome)
}

#[test]
fn entries_come_from_the_class_path_and_from_options() {
    let folder = harness::fresh_folder("metadata/sources");
    let callable =
        r#""allPublicConstructors": true, "methods": [{"name": "describe", "parameterTypes": ["int[]"]}]"#;
    let current = format!(
        r#"{{"reflection": [
            {{"condition": {{"typeReached": "Main"}}, "type": "plugins.Plugins$Current", "fields": [{{"name": "size"}}], {callable}}},
            {{"condition": {{"typeReached": "plugins.Plugins$Excluded"}}, "type": "plugins.Plugins$Conditional", {callable}}},
            {{"type": {{"proxy": ["plugins.Plugins$Service"]}}}}, {{"type": "plugins.Plugins$Service"}},
            {{"type": "plugins.Plugins$Current[]"}}, {{"type": "not.OnTheClassPath"}}
        ], "resources": [{{"glob": "**/*.md"}}]}}"#
    );
    let legacy = |class| format!(r#"[{{"name": "plugins.Plugins${class}", {callable}}}]"#);
    write(&folder, "library/META-INF/native-image/a/reachability-metadata.json", &current);
    write(&folder, "library/META-INF/native-image/b/reflect-config.json", &legacy("Excluded"));
    write(&folder, "given/reflect-config.json", &legacy("Legacy"));
    let options = [
        "--exact-reachability-metadata",
        "-H:ConfigurationFileDirectories=given",
        "--exclude-config",
        "library$",
        "^/META-INF/native-image/b/",
        "-H:IncludeResources=data/.*\\.txt",
        "-H:ExcludeResources=.*/c\\.txt",
        "-H:IncludeResourceBundles=texts",
    ];
    harness::succeed(&mut build(&folder, &options));

    let (lookups, expected): (Vec<_>, Vec<_>) = [
        ("call:plugins.Plugins$Current", "Current2"),
        ("field:plugins.Plugins$Current", "3"),
        ("array:plugins.Plugins$Current", "[Lplugins.Plugins$Current;"),
        ("call:plugins.Plugins$Legacy", "Legacy2"),
        ("proxy:plugins.Plugins$Service", "proxied"),
        ("bundle:texts", "hi"),
        ("resource:data/a.txt", "a"),
        ("resource:data/deep/b.md", "b"),
        ("resource:data/deep", "b.md"),
        ("resource:data/absent.txt", "null"),
        ("count:plugins.Absent", "ClassNotFoundException"),
    ]
    .into_iter()
    .unzip();
    let (lines, outcome) = run(&folder, "", &lookups);
    assert_eq!(
        (lines, outcome.status.code()),
        (expected.iter().map(|it| it.to_string()).collect(), Some(0)),
        "{outcome:?}"
    );

    for (lookup, entry) in [
        ("call:plugins.Plugins$Conditional", r#"{"type": "plugins.Plugins$Conditional""#),
        ("call:plugins.Plugins$Excluded", r#"{"type": "plugins.Plugins$Excluded""#),
        ("array:plugins.Plugins$Legacy", r#"{"type": "plugins.Plugins$Legacy[]"}"#),
        ("proxy:java.lang.CharSequence", r#"{"type": {"proxy": ["java.lang.CharSequence"]}}"#),
        ("resource:data/c.txt", r#"{"glob": "data/c.txt"} to "resources""#),
        ("resource:data", r#"{"glob": "data/**"}"#),
    ] {
        let (lines, outcome) = run(&folder, "", &[lookup]);
        assert_eq!(
            (lines, outcome.status.code()),
            (vec!["Error".into()], Some(MISSING_METADATA)),
            "{lookup}"
        );
        assert!(outcome.stderr.contains(entry), "{}", outcome.stderr);
    }
}

#[test]
fn a_recording_of_misses_brings_them_in() {
    let folder = harness::fresh_folder("metadata/recording");
    harness::succeed(&mut build(&folder, &[]));
    let record = "-Djkiln.recordMissed=reachability-metadata.json";
    let lookups = [
        "count:plugins.Plugins$Base",
        "resource:data/a.txt",
        "field:plugins.Plugins$Current",
        "resource:data/deep",
    ];
    // The second run adds to the file of the first.
    for part in [&lookups[..2], &lookups[1..]] {
        assert_eq!(run(&folder, record, part).0, vec!["Error"; part.len()]);
    }

    write(&folder, "own.json", "{}");
    let (_, outcome) = run(&folder, "-Djkiln.recordMissed=own.json", &lookups);
    assert!(outcome.stderr.contains("cannot record lookups in own.json"), "{}", outcome.stderr);
    assert_eq!(fs::read_to_string(folder.join("own.json")).unwrap(), "{}");

    harness::succeed(&mut build(&folder, &["-H:ConfigurationFileDirectories=."]));
    let (lines, outcome) = run(&folder, "", &lookups);
    assert_eq!(lines, ["1", "a", "3", "b.md"], "{}", outcome.stderr);
}

#[test]
fn why_names_the_option_that_preserves_a_method() {
    let mut why = harness::jkiln();
    why.args(["why", "plugins.Plugins$Base.describe", "-H:Preserve=package=plugins", "-cp"])
        .arg(&*COMPILED)
        .arg("Main");
    let answer = String::from_utf8(harness::succeed(&mut why).stdout).unwrap();
    assert!(answer.contains("Reflection may call it, since -H:Preserve names it"), "{answer}");
}

#[test]
fn a_malformed_file_stops_the_build() {
    let folder = harness::fresh_folder("metadata/malformed");
    write(
        &folder,
        "library/META-INF/native-image/reflect-config.json",
        "[\n{\"name\": \"a.B\",\n\"fields\": 1}]",
    );
    let outcome = harness::run(&mut build(&folder, &[]));
    assert_eq!(outcome.status.code(), Some(1));
    let expected = "library/META-INF/native-image/reflect-config.json is malformed at line 3";
    assert!(
        outcome.stderr.contains(expected) && outcome.stderr.contains("expected a sequence"),
        "{}",
        outcome.stderr
    );
}
