use std::fs;

use classpath::{Body, ClassPath, Error, Owner};
use model::{Classes, Flags, Hints, MethodId};

use crate::{Workspace, method, repository};

const STACK: &str = "java/util/Stack";

/// Compiles a patch of `Stack` with the real annotations.
fn patched(members: &str) -> ClassPath {
    let workspace = Workspace::new();
    for name in ["Alias", "Internal", "Mutable", "Original", "Patch", "Reads", "Replace"] {
        let file = format!("jkiln/vm/{name}.java");
        workspace
            .write(&format!("sources/{file}"), fs::read(repository().join("jdk/java").join(&file)).unwrap());
    }
    let source = format!(
        "package java.util; import jkiln.vm.*; @Patch @Internal final class Stack_Test {{ {members} }}"
    );
    workspace
        .compile("--patch-module java.base=sources -d support", &[("java/util/Stack_Test.java", &source)]);
    workspace.open(&[])
}

fn bytecode(classes: &ClassPath, method: MethodId) -> Vec<u8> {
    match classes.body(method) {
        Body::Code(code) => code.bytes.to_vec(),
        _ => panic!("{} has no bytecode", classes.describe_method(method)),
    }
}

#[test]
fn members_are_added_replaced_and_annotated() {
    let classes = patched(
        r#"@Alias @Mutable static long serialVersionUID;
        @Alias int elementCount;
        Stack_Test[] others;
        @Replace Object pop() { return null; }
        @Original("pop") native Object oldPop();
        @Replace native boolean empty();
        @Reads("serialVersionUID") static long version() { Runnable task = () -> {}; return 1; }"#,
    );
    assert_eq!(classes.check_patches(), Ok(()));
    assert_eq!(classes.find_class("java/util/Stack_Test"), None);
    let stack = classes.load(STACK).unwrap();

    let others = classes.field(classes.find_field(stack, "others").unwrap());
    assert_eq!((&*others.descriptor, others.hints), ("[Ljava/util/Stack;", Hints::ADDED));
    let version = classes.find_field(stack, "serialVersionUID").unwrap();
    assert_eq!(classes.field(version).hints, Hints::MUTABLE);
    assert!(classes.constant_value(version).is_some());
    assert_eq!(classes.field_reader(version), Some(method(&classes, STACK, "version")));
    assert!(classes.method(method(&classes, STACK, "lambda$version$0_Test")).hints.contains(Hints::ADDED));

    let (pop, old_pop) = (method(&classes, STACK, "pop"), method(&classes, STACK, "oldPop"));
    let describe = |method| (classes.method(method).flags, classes.method(method).hints);
    assert_eq!(describe(pop), (Flags::PUBLIC, Hints::SUPPORT | Hints::HIDDEN));
    assert_eq!(describe(old_pop), (Flags::PRIVATE | Flags::SYNCHRONIZED, Hints::ADDED));
    assert_eq!(describe(method(&classes, STACK, "peek")).1, Hints::empty());
    assert!(matches!(classes.body(method(&classes, STACK, "empty")), Body::Native));
    assert!(classes.attribute(Owner::Method(pop), "Signature").is_some());

    let plain = Workspace::new().open(&[]);
    assert_eq!(bytecode(&classes, old_pop), bytecode(&plain, method(&plain, STACK, "pop")));
    assert_ne!(bytecode(&classes, pop), bytecode(&classes, old_pop));
}

#[test]
fn each_member_that_does_not_fit_is_reported() {
    let classes = patched(
        "@Alias int absent; @Replace int pop() { return 0; } @Alias static native Object peek();
        boolean empty() { return true; } static Object state = new Object();",
    );
    let Err(Error::Patches { faults }) = classes.check_patches() else { panic!("the patch was accepted") };
    let members: Vec<_> = faults.iter().map(|fault| fault.split(['.', '(', ':']).nth(1).unwrap()).collect();
    assert_eq!(members, ["<clinit>", "absent", "empty", "peek", "pop"]);
}
