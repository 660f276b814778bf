//! Standing in for GraalVM: its home, its defaults, and what libraries ship for it.

use std::process::Command;

use crate::{BAD_REQUEST, Project, harness};

/// What `sources/Library.java` needs to compile. As with a `provided` dependency, the build does not get it.
const ANNOTATIONS: [(&str, &str); 6] = [
    (
        "TargetClass",
        "Class<?> value() default Object.class; String className() default \"\"; String[] innerClass() default {};",
    ),
    ("TargetElement", "String name() default \"\"; Class<?>[] onlyWith() default {};"),
    ("RecomputeFieldValue", "enum Kind { FromAlias } Kind kind();"),
    ("Substitute", ""),
    ("Alias", ""),
    ("Inject", ""),
];

const IMAGE_INFO: &str = r#"package org.graalvm.nativeimage;
public class ImageInfo {
    public static String PROPERTY_IMAGE_CODE_KEY, PROPERTY_IMAGE_KIND_KEY;
    public static native boolean inImageCode();
    public static native boolean inImageRuntimeCode();
    public static native boolean inImageBuildtimeCode();
}"#;

#[test]
fn a_home_builds_with_graalvm_s_defaults_and_a_library_s_substitutions() {
    let project = Project::new("home");
    for (name, body) in ANNOTATIONS {
        let head = "package com.oracle.svm.core.annotate; import java.lang.annotation.*; @Retention(RetentionPolicy.RUNTIME)";
        project.write(
            &format!("sdk/com/oracle/svm/core/annotate/{name}.java"),
            format!("{head} public @interface {name} {{ {body} }}"),
        );
    }
    project.write("sdk/org/graalvm/nativeimage/ImageInfo.java", IMAGE_INFO);
    project.write("Library.java", include_str!("sources/Library.java"));
    project.tool("javac -implicit:none -sourcepath sdk -d classes Library.java");

    // The second time renews it, from itself.
    project.build("home graalvm");
    project.build("home graalvm --jdk graalvm");
    let native_image = |arguments: &str| {
        let mut command = Command::new(project.0.join("graalvm/bin/native-image"));
        command.envs(harness::jkiln().get_envs().filter_map(|(name, value)| Some((name, value?))));
        harness::succeed(command.current_dir(&project.0).args(arguments.split_whitespace()))
    };
    assert!(native_image("--version").stdout.starts_with(b"native-image 25."));
    assert!(project.0.join("graalvm/bin/java").is_file());
    let log = native_image("-cp classes -R:MaxHeapSize=32m Library").stderr;
    assert!(log.contains("the substitution Target_Engine.gone is left out"), "{log}");
    assert_eq!(log.matches("warning").count(), 1, "{log}");

    let rest = "true true runtime executable\nsetset1 <inner> part aliased kept\n2 substituted original 42\n";
    assert_eq!(
        project.output_of("library", &["a", "-Dkey=value", "b"]),
        format!("[a, b] value true\n{rest}")
    );
    assert_eq!(
        project.output_of("library", &["-Xmx64m", "--", "-Dkey"]),
        format!("[--, -Dkey] null false\n{rest}")
    );
}

#[test]
fn a_home_replaces_nothing_else() {
    let project = Project::new("occupied");
    let outcome = harness::run(&mut project.jkiln("home classes"));
    assert!(
        outcome.status.code() == Some(BAD_REQUEST) && outcome.stderr.contains("other files"),
        "{}",
        outcome.stderr
    );
    assert!(!project.0.join("classes/bin").exists());
}

#[test]
fn a_feature_is_named_with_the_option_that_skips_it() {
    let project = Project::new("features");
    project.write(
        "classes/META-INF/native-image/a/native-image.properties",
        "Args = --features=a.First,a.Second",
    );
    let mentions = ["a.Second is named in classes!/META-INF/native-image/a/", "--skip-features=a.Second;"];
    project.refuses("-cp classes Hello --skip-features=a.First", BAD_REQUEST, &mentions);
    project.build("-cp classes Hello --skip-features -H:+ReturnAfterAnalysis");
}
