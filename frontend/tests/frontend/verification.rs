//! Code that the JVM's verifier rejects, and odd code that it accepts.

use crate::assembler::opcode::*;
use crate::assembler::*;

fn assert_rejected(code: &[u8], reason: &str) {
    let errors = parse(code, &[]).errors;
    assert!(
        matches!(&errors[..], [error] if error.starts_with(&format!("VerifyError: {reason}"))),
        "{errors:?}"
    );
}

fn assert_accepted(code: &[u8]) {
    assert_eq!(parse(code, &[]).errors, [""; 0]);
}

#[test]
fn malformed_code() {
    assert_rejected(&[255], "Bad instruction");
    assert_rejected(&[ILOAD], "Bad instruction");
    assert_rejected(&[GOTO, 0, 1], "Illegal target");
    assert_rejected(&[ICONST_0], "Control flow falls through");
    assert_rejected(&[RET, 3], "ret uses");
}

#[test]
fn kinds_and_depths() {
    assert_rejected(&[IRETURN], "Operand stack underflow");
    assert_rejected(&[ICONST_0; 7], "Operand stack overflow");
    assert_rejected(&[ACONST_NULL, IRETURN], "Bad type on operand stack");
    assert_rejected(&[ACONST_NULL, ARETURN], "Wrong return type");
    assert_rejected(&[LCONST_0, POP], "Bad type on operand stack");
    assert_rejected(&[ILOAD, 3, IRETURN], "Bad local variable type");
    assert_rejected(&[ILOAD, 6, IRETURN], "Illegal local");
    assert_rejected(&[LCONST_0, LSTORE, 3, ICONST_0, ISTORE, 4, LLOAD, 3], "Bad local variable type");
}

#[test]
fn merges() {
    assert_rejected(&[ILOAD, 0, IFEQ, 0, 4, ICONST_0, ICONST_0, IRETURN], "Inconsistent stack height");
    assert_rejected(&[ILOAD, 0, POP, ACONST_NULL, ASTORE, 0, GOTO, 255, 250], "Inconsistent types");
    // A local may change its type in a loop that never reads it.
    assert_accepted(&[ACONST_NULL, ASTORE, 0, GOTO, 255, 253]);
}

#[test]
fn reference_classes() {
    assert_rejected(&[ALOAD, 2, INVOKEVIRTUAL, 0, STRING_LENGTH, IRETURN], "Bad type");
    assert_rejected(&[ALOAD, 2, ICONST_0, IALOAD, IRETURN], "Bad type");
    assert_rejected(&[ALOAD, 2, ATHROW], "Bad type");
    assert_accepted(&[ALOAD, 2, CHECKCAST, 0, STRING_CLASS, INVOKEVIRTUAL, 0, STRING_LENGTH, IRETURN]);
    // The cast happens on only one of the paths, although both carry the same value.
    #[rustfmt::skip]
    assert_rejected(
        &[ALOAD, 2, ILOAD, 0, IFEQ, 0, 6, CHECKCAST, 0, STRING_CLASS, INVOKEVIRTUAL, 0, STRING_LENGTH, IRETURN],
        "Bad type",
    );
}

#[test]
fn objects_under_construction() {
    assert_rejected(&[NEW, 0, OBJECT_CLASS, CHECKCAST, 0, STRING_CLASS, ICONST_0, IRETURN], "Bad type");
    assert_rejected(&[NEW, 0, STRING_CLASS, INVOKESPECIAL, 0, OBJECT_CONSTRUCTOR], "Bad operand type");
    assert_rejected(&[ALOAD, 2, INVOKESPECIAL, 0, OBJECT_CONSTRUCTOR], "Bad operand type");
    // It stays on the stack throughout a loop.
    #[rustfmt::skip]
    assert_accepted(&[
        NEW, 0, OBJECT_CLASS, DUP, IINC, 0, 1, ILOAD, 0, IFLT, 255, 251,
        INVOKESPECIAL, 0, OBJECT_CONSTRUCTOR, CHECKCAST, 0, STRING_CLASS, ICONST_0, IRETURN,
    ]);
}

#[test]
fn a_missing_class_fails_only_where_it_is_used() {
    let parsed = parse(&[ILOAD, 0, IFEQ, 0, 7, NEW, 0, MISSING_CLASS, POP, ICONST_0, IRETURN], &[]);
    assert_eq!(parsed.errors, ["NoClassDefFoundError: Missing"]);
    assert!(parsed.graph.blocks.values().any(|block| matches!(block.exit, ir::Exit::Return(_))));
}
