//! The files that go with an executable.

use serde_json::{Value, json};

use crate::jars::zip;
use crate::{Project, harness};

#[test]
fn the_bill_of_materials_and_the_notices_have_the_jars_that_contribute() {
    let project = Project::new("companions");
    let pom = |name: &str| format!("#Made by Maven\ngroupId=org.example\nartifactId={name}\nversion=1.0+b\n");
    let class = |name: &str| project.read(&format!("classes/{name}.class"));
    let (own, shaded, greeting, hello) =
        (pom("greeting"), pom("swallowed"), class("Greeting"), class("Hello"));
    project.write(
        "lib/greeting-1.0.jar",
        zip([
            ("Greeting.class", &greeting[..]),
            ("META-INF/LICENSE.txt", b"The terms of the greeting"),
            ("META-INF/maven/org.example/greeting/pom.properties", own.as_bytes()),
            ("META-INF/maven/org.example/swallowed/pom.properties", shaded.as_bytes()),
        ]),
    );
    project.write(
        "lib/unused-2.jar",
        zip([("NoMain.class", &class("NoMain")[..]), ("LICENSE", b"Unused terms")]),
    );
    let main = "repository/com/example/hello/3.1/hello-3.1.jar";
    project.write(main, zip([("Hello.class", &hello[..])]));
    project
        .build(&format!("-O0 -cp {main}:lib/* Hello --enable-sbom --notices -H:+GenerateBuildArtifactsFile"));

    let parse = |file| serde_json::from_slice::<Value>(&project.read(file)).unwrap();
    let components = &parse("hello.sbom.json")["components"];
    let names: Vec<_> =
        components.as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()).collect();
    assert_eq!(names, ["hello", "greeting", "openjdk", "jkiln-runtime"]);
    assert_eq!(components[0]["purl"], "pkg:maven/com.example/hello@3.1");
    assert_eq!(components[1]["purl"], "pkg:maven/org.example/greeting@1.0%2Bb");
    assert_eq!(components[1]["components"][0]["name"], "swallowed");
    assert_eq!(components[2]["version"], *harness::JDK.version);
    let sum = harness::succeed(std::process::Command::new("sha256sum").arg(project.0.join(main))).stdout;
    assert_eq!(components[0]["hashes"][0]["content"], *String::from_utf8_lossy(&sum[..64]));

    let notices = project.text("hello-notices.txt");
    for text in ["Classpath Exception", "The terms of the greeting", "hello-3.1.jar", "zlib-rs"] {
        assert!(notices.contains(text), "{text}");
    }
    assert!(!notices.contains("Unused terms"));
    let others = ["hello.sbom.json", "hello-notices.txt", "build-artifacts.json"];
    assert_eq!(parse("build-artifacts.json"), json!({ "executables": ["hello"], "build_info": others }));
}

#[test]
fn the_runtime_s_notices_name_the_crates_that_it_links() {
    let mut cargo = std::process::Command::new(env!("CARGO"));
    cargo.args(["tree", "--frozen", "-p", "jit-runtime", "-e", "normal,no-proc-macro", "--prefix", "none"]);
    let crates = String::from_utf8(harness::succeed(&mut cargo).stdout).unwrap();
    let notices = include_str!("../../src/companions/runtime-notices.txt");
    for name in crates.lines().filter(|line| !line.contains("(/")).filter_map(|line| line.split(' ').next()) {
        assert!(notices.contains(&format!("-- {name} (")), "{name} is missing: see scripts/notices.py");
    }
}
