//! Every method of `java.base`, with all that is generated for it.

use crate::{JDK, assert_well_formed, link_errors, open, operations};
use classpath::{Body, ClassPath};
use frontend::Frontend;
use ir::Op;
use model::{Classes, Hints, MethodId, OrderedSet};
use std::process::Command;

fn class_names(module: &str) -> Vec<String> {
    let mut list = Command::new(JDK.tool("jimage"));
    list.args(["list", "--include", &format!("/{module}/**.class")]).arg(JDK.home.join("lib/modules"));
    let listing = String::from_utf8(list.output().unwrap().stdout).unwrap();
    let names = listing.lines().filter_map(|line| line.trim().strip_suffix(".class"));
    names.filter(|&name| name != "module-info").map(str::to_owned).collect()
}

/// Returns how many methods there were, and their link errors.
fn parse_all(classes: &ClassPath, names: &[String]) -> (usize, Vec<String>) {
    let frontend = Frontend::new(classes);
    let declared = names
        .iter()
        .filter_map(|name| classes.load(name).ok())
        .flat_map(|class| &classes.class(class).methods);
    let has_code = |&method: &MethodId| matches!(classes.body(method), Body::Code(_));
    let mut methods: OrderedSet<_> = declared.copied().filter(has_code).collect();
    let (mut parsed, mut errors) = (0, Vec::new());
    while let Some(&method) = methods.get_index(parsed) {
        parsed += 1;
        let graph = frontend.parse(method);
        assert_well_formed(&graph, classes);
        let name = || classes.describe_method(method);
        errors.extend(link_errors(&graph, classes).iter().map(|error| format!("{error}, from {}", name())));
        for op in operations(&graph) {
            match *op {
                Op::Initialize(class) if classes.class(class).hints.contains(Hints::HIDDEN) => {
                    methods.extend(&classes.class(class).methods);
                }
                Op::Call(callee) if matches!(classes.body(callee), Body::Generated) => {
                    methods.extend([callee])
                }
                _ => {}
            }
        }
    }
    (parsed, errors)
}

#[test]
fn all_of_java_base_parses_and_links() {
    let (methods, mut errors) = parse_all(&open(&[]), &class_names("java.base"));
    // Forms that jlink generated name classes that the JVM generates later.
    errors.retain(|error| {
        !error.starts_with("NoClassDefFoundError: java/lang/invoke/BoundMethodHandle$Species_")
    });
    assert!(methods > 50_000, "only {methods} methods");
    assert_eq!(errors, [""; 0]);
}

/// Unlike `java.base`, it concatenates strings with `invokedynamic` and has dynamic constants.
#[test]
fn all_of_jshell_parses_and_links() {
    let (methods, errors) = parse_all(&open(&[]), &class_names("jdk.jshell"));
    assert!(methods > 1_000, "only {methods} methods");
    assert_eq!(errors, [""; 0]);
}
