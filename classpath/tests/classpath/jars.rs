use std::fs;

use classpath::{ClassPath, Manifest};

use crate::Workspace;

fn texts(classes: &ClassPath, name: &str) -> Vec<String> {
    classes.resource(name).into_iter().map(|resource| String::from_utf8(resource.bytes).unwrap()).collect()
}

#[test]
fn manifests_and_wildcards_extend_the_class_path_in_order() {
    let workspace = Workspace::new();
    for name in ["first", "second", "side folder"] {
        workspace.write(&format!("{name}/data/which"), name);
    }
    let main_class = "a.very.long.name.".repeat(6) + "Main";
    workspace.write(
        "manifest",
        format!("Main-Class: {main_class}\nClass-Path: absent.jar ../side%20folder/ a.jar\n"),
    );
    workspace.run("jar cfm lib/a.jar manifest -C first .");
    workspace.run("jar cf0 lib/b.jar -C second .");
    let launcher =
        [b"#!/bin/sh\nexec java -jar \"$0\"\n".to_vec(), fs::read(workspace.path("lib/b.jar")).unwrap()];
    workspace.write("lib/b.jar", launcher.concat());

    let classes = workspace.open(&["lib/*"]);
    assert_eq!(texts(&classes, "data/which"), ["first", "side folder", "second"]);
    assert_eq!(classes.resource_names(), ["META-INF/MANIFEST.MF", "data/which"]);
    assert!(classes.resource("../manifest").is_empty());
    assert_eq!(Manifest::of_jar(&workspace.path("lib/a.jar")).unwrap().main_class(), Some(&*main_class));
}

#[test]
fn a_multi_release_jar_gives_the_newest_version_that_fits() {
    let workspace = Workspace::new();
    workspace.write("files/which", "base");
    for version in [9, 25, 26] {
        workspace.write(&format!("files/META-INF/versions/{version}/which"), version.to_string());
    }
    workspace.write("manifest", "Multi-Release: true\n");
    workspace.run("jar cf plain.jar -C files .");
    workspace.run("jar cfm multi.jar manifest -C files .");
    assert_eq!(texts(&workspace.open(&["plain.jar", "multi.jar"]), "which"), ["base", "25"]);
}
