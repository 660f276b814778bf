//! What `tests/programs/binary-changes` cannot compare with HotSpot, which checks the rest of linking.

use std::fs;

use classpath::LinkErrorKind;
use model::Classes;

use crate::{Workspace, method};

#[test]
fn a_cycle_of_superclasses_is_named_after_where_it_is_entered() {
    let workspace = Workspace::new();
    workspace.compile("-d first", &[("First.java", "class A extends B {} class B {}")]);
    workspace.compile("-d second", &[("Second.java", "class A {} class B extends A {}")]);
    fs::remove_file(workspace.path("first/B.class")).unwrap();
    let classes = workspace.open(&["first", "second"]);
    for name in ["A", "B"] {
        assert_eq!(classes.load(name), Err(LinkErrorKind::ClassCircularity.error(name)));
    }
}

#[test]
fn the_application_cannot_add_to_a_package_of_the_jdk() {
    let workspace = Workspace::new();
    let source = ("org/w3c/dom/Extra.java", "package org.w3c.dom; class Extra {} class Node {}");
    workspace.compile("--limit-modules java.base -d classes", &[source]);
    let classes = workspace.open(&["classes"]);
    assert!(classes.class(classes.load("org/w3c/dom/Node").unwrap()).is_jdk());
    assert_eq!(classes.find_class("org/w3c/dom/Extra"), None);
}

#[test]
fn a_package_private_method_is_overridden_only_through_its_package() {
    let workspace = Workspace::new();
    workspace.compile(
        "-d classes",
        &[
            ("p/Base.java", "package p; public class Base { void run() {} }"),
            ("p/Opens.java", "package p; public class Opens extends q.Hides { public void run() {} }"),
            ("q/Hides.java", "package q; public class Hides extends p.Base { public void run() {} }"),
            ("q/Last.java", "package q; public class Last extends p.Opens { public void run() {} }"),
        ],
    );
    let classes = workspace.open(&["classes"]);
    let select =
        |receiver| classes.select(classes.load(receiver).unwrap(), method(&classes, "p/Base", "run"));
    for (receiver, selected) in [("q/Hides", "p/Base"), ("p/Opens", "p/Opens"), ("q/Last", "q/Last")] {
        assert_eq!(select(receiver), Some(method(&classes, selected, "run")));
    }
    assert_eq!(select("java/lang/String"), None);
}
