//! No damaged input causes a panic, and none is mistaken for good.

use std::fs;

use classpath::{ClassPath, Entry, LinkErrorKind};
use model::Classes;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::{JDK, Workspace};

const SAMPLE: &str = r#"
public class Sample implements Runnable {
    static final String TEXT = "zero \0, pair 😀, lone \ud800";
    static final long WIDE = 1L << 40;
    double größe;
    public void run() {
        try { Runnable task = () -> größe++; task.run(); } catch (RuntimeException e) { throw new Error("a" + e); }
    }
}"#;

fn sample() -> Workspace {
    let workspace = Workspace::new();
    workspace.compile("-d classes", &[("Sample.java", SAMPLE)]);
    workspace
}

/// Overwrites a few bytes of a file, again and again.
fn with_mutations(workspace: &Workspace, file: &str, check: impl Fn()) {
    let original = fs::read(workspace.path(file)).unwrap();
    let config =
        Config { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let byte = prop_oneof![any::<u8>(), 0..24u8];
    let result =
        TestRunner::new(config).run(&prop::collection::vec((any::<Index>(), byte), 1..4), |changes| {
            let mut bytes = original.clone();
            for (index, byte) in changes {
                *index.get_mut(&mut bytes) = byte;
            }
            workspace.write(file, bytes);
            check();
            Ok(())
        });
    result.unwrap();
}

#[test]
fn modified_utf8_is_decoded_exactly() {
    let workspace = sample();
    let classes = workspace.open(&["classes"]);
    let class = classes.load("Sample").unwrap();
    let expected = "zero \0, pair 😀, lone ".encode_utf16().chain([0xD800]).collect();
    assert_eq!(
        classes.constant_value(classes.find_field(class, "TEXT").unwrap()),
        Some(Entry::String(expected))
    );
    assert!(classes.find_field(class, "größe").is_some());
}

#[test]
fn every_truncation_is_reported() {
    let workspace = sample();
    let bytes = fs::read(workspace.path("classes/Sample.class")).unwrap();
    for length in 0..bytes.len() {
        workspace.write("classes/Sample.class", &bytes[..length]);
        let classes = workspace.open(&["classes"]);
        assert_eq!(classes.load("Sample").unwrap_err().kind, LinkErrorKind::ClassFormat);
        assert_eq!(classes.damaged().len(), 1);
    }
}

#[test]
fn a_mutated_class_is_reported_or_usable() {
    let workspace = sample();
    with_mutations(&workspace, "classes/Sample.class", || {
        let classes = workspace.open(&["classes"]);
        match classes.load("Sample") {
            Err(error) if error.kind == LinkErrorKind::ClassFormat => assert_eq!(classes.damaged().len(), 1),
            Err(_) => {}
            Ok(class) => {
                let pool = classes.pool(class).unwrap();
                for &from in &classes.class(class).methods {
                    assert!(!matches!(classes.body(from), classpath::Body::Fails(_)));
                    for index in pool.indices() {
                        if let Entry::Member(member) = pool.get(index).unwrap() {
                            let _ =
                                (classes.resolve_field(from, &member), classes.resolve_method(from, &member));
                        }
                    }
                }
            }
        }
    });
}

#[test]
fn a_mutated_jar_never_yields_wrong_bytes() {
    let workspace = sample();
    workspace.run("jar cf sample.jar -C classes .");
    let original = fs::read(workspace.path("classes/Sample.class")).unwrap();
    with_mutations(&workspace, "sample.jar", || {
        if let Ok(classes) =
            ClassPath::open(&JDK, &workspace.path("support"), &[workspace.path("sample.jar")])
        {
            assert!(classes.resource("Sample.class").iter().all(|resource| resource.bytes == original));
        }
    });
}

#[test]
fn a_jdk_with_a_mutated_index_is_reported_or_usable() {
    let workspace = Workspace::new();
    let original = fs::read(JDK.modules()).unwrap();
    workspace.write("jdk/lib/modules", &original);
    let jdk = classpath::Jdk { home: workspace.path("jdk"), ..JDK.clone() };
    let file = fs::File::options().write(true).open(jdk.modules()).unwrap();
    let index = &original[..1 << 20];
    let config =
        Config { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    // Few of the index's bytes matter to any one class, and all of the header's do.
    let changes =
        prop::collection::vec((prop_oneof![1 => 0..28usize, 2000 => 0..index.len()], any::<u8>()), 0..3000);
    let result = TestRunner::new(config).run(&changes, |changes| {
        let mut bytes = index.to_vec();
        changes.into_iter().for_each(|(position, byte)| bytes[position] = byte);
        std::os::unix::fs::FileExt::write_all_at(&file, &bytes, 0).unwrap();
        match ClassPath::open(&jdk, &workspace.path("support"), &[]) {
            Err(error) => assert!(matches!(error, classpath::Error::DamagedJdk { .. }), "{error}"),
            Ok(classes) => {
                for name in
                    classes.jdk_paths().take(50).filter_map(|it| it.strip_suffix(".class").map(str::to_owned))
                {
                    assert!(classes.find_class(&name).is_none_or(|class| *classes.class(class).name == name));
                }
            }
        }
        Ok(())
    });
    result.unwrap();
}

#[test]
fn a_mutated_substitution_is_reported_applied_or_left_out() {
    let workspace = sample();
    let annotation = |name: &str, body: &str| {
        let head = "package com.oracle.svm.core.annotate; import java.lang.annotation.*; @Retention(RetentionPolicy.RUNTIME)";
        format!("{head} public @interface {name} {{ {body} }}")
    };
    let substitution = r#"import com.oracle.svm.core.annotate.*;
        @TargetClass(className = "Sample") class Target {
            @RecomputeFieldValue(kind = RecomputeFieldValue.Kind.FromAlias) static long WIDE = 1;
            @Substitute public void run() { Runnable task = () -> WIDE++; }
        }"#;
    let sources = [
        ("TargetClass.java", &*annotation("TargetClass", "String className();")),
        ("Substitute.java", &annotation("Substitute", "")),
        (
            "RecomputeFieldValue.java",
            &annotation("RecomputeFieldValue", "enum Kind { FromAlias } Kind kind();"),
        ),
        ("Target.java", substitution),
    ];
    workspace.compile("-d classes", &sources);
    fs::remove_dir_all(workspace.path("classes/com")).unwrap();
    let is_applied = || {
        let mut classes = workspace.open(&["classes"]);
        classes.find_substitutions();
        classes.find_class("Sample").is_some_and(|class| classes.class_initializer(class).is_some())
    };
    assert!(is_applied());
    with_mutations(&workspace, "classes/Target.class", || _ = is_applied());
}
