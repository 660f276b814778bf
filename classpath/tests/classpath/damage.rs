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
