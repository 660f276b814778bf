//! The barriers in Arm code. An emulator on x86-64 keeps accesses in order, and would not miss them.

use crate::polish::load;
use abi::platform::CpuLevel;
use codegen::{Code, Compiler, Goal, Layout, Target, Workspace};

/// A mask, a pattern and a name, for the instructions that the memory model is about. Others are left out.
const NAMES: [(u32, u32, &str); 11] = [
    (0xffff_ffff, 0xd503_3abf, "dmb.st"),
    (0xffff_ffff, 0xd503_3bbf, "dmb"),
    (0x3fff_fc00, 0x08df_fc00, "ldar"),
    (0x3fff_fc00, 0x089f_fc00, "stlr"),
    (0x3fff_fc00, 0x085f_fc00, "ldaxr"),
    (0x3fe0_fc00, 0x0800_fc00, "stlxr"),
    (0x3fe0_fc00, 0x08e0_fc00, "casal"),
    (0x3fe0_fc00, 0x38e0_0000, "ldaddal"),
    // Of 32 bits: a hub, an `int` or a reference.
    (0xfec0_0000, 0xb800_0000, "str"),
    (0xfec0_0000, 0x3800_0000, "card"),
    (0xfc00_0000, 0x9400_0000, "call"),
];
const RET: u32 = 0xd65f_03c0;

fn compile(level: CpuLevel, goal: Goal, body: &str) -> (Code, Target) {
    let (world, graphs) = load(&format!(
        "class Box\nfield Box.value I final\n\
         graph static Node.test(LNode;LNode;I)V {{\nblock0(v0: ref, v1: ref, v2: i32):\n{}\nreturn\n}}",
        body.replace("; ", "\n")
    ));
    let code = Compiler::new(level, goal).compile(&graphs[0], &world, &mut Workspace::default()).unwrap();
    (code, Target::Method(world.helper(ir::Helper::NullPointer)))
}

/// The path up to the return, after which the slow paths lie, must be the same for every goal.
fn assert_emits(level: CpuLevel, body: &str, expected: &str) {
    for goal in [Goal::Plainness, Goal::BuildTime, Goal::Speed] {
        let (code, _) = compile(level, goal, body);
        let words = code.bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word));
        let name = |word| NAMES.iter().find(|&&(mask, pattern, _)| word & mask == pattern).map(|it| it.2);
        let names: Vec<_> = words.take_while(|&word| word != RET).filter_map(name).collect();
        assert_eq!(names.join(" "), expected, "{goal:?}: {body}");
    }
}

#[test]
fn ordered_accesses_acquire_and_release() {
    for (body, expected) in [
        ("v3: i32 = load.volatile field Node.value v0", "ldar"),
        ("v3: ref = load.ordered field Node.next v0", "ldar"),
        ("store.volatile field Node.value v0 v2", "stlr"),
        ("store.ordered static Node.counter v2", "stlr"),
        ("store.volatile field Node.next v0 v1", "stlr card"),
        ("store field Node.next v0 v1", "str card"),
        ("fence.ordered", "dmb"),
        ("fence.volatile", "dmb"),
        ("initialize Node", "ldar"),
    ] {
        assert_emits(CpuLevel::Armv8_1, body, expected);
    }
}

/// Locks are made of these.
#[test]
fn atomic_updates_do_both_at_each_level() {
    for (body, instruction) in [
        ("v3: i32 = compare_exchange field Node.value v0 v2 v2", "casal"),
        ("v3: i32 = exchange field Node.value v0 v2", "ldaxr stlxr"),
        ("v3: i32 = fetch_add field Node.value v0 v2", "ldaddal"),
    ] {
        assert_emits(CpuLevel::Armv8_1, body, instruction);
        assert_emits(CpuLevel::Armv8, body, "ldaxr stlxr");
    }
}

#[test]
fn a_fence_comes_before_whatever_may_publish_a_new_object() {
    for (rest, expected) in [
        ("store field Node.value v3 v2", "str str dmb.st"),
        ("store field Node.value v3 v2; store field Node.next v0 v3", "str str dmb.st str card"),
        ("call Node.test(LNode;LNode;I)V v3 v1 v2", "str dmb.st call"),
        // One fence serves objects that refer only to each other.
        (
            "v4: ref! = new Node; store field Node.next v4 v3; store field Node.next v0 v4",
            "str str str dmb.st str card",
        ),
        // An object that is already shared publishes what is stored in it.
        (
            "v4: ref! = new Node; store.volatile field Node.next v0 v4; store field Node.next v4 v3",
            "str str stlr card dmb.st str",
        ),
    ] {
        assert_emits(CpuLevel::Armv8_1, &format!("v3: ref! = new Node; {rest}"), expected);
    }
}

#[test]
fn a_constructor_fences_its_final_fields() {
    let constructs = "store field Box.value v0 v2; fence.plain";
    assert_emits(CpuLevel::Armv8_1, constructs, "str dmb.st");
    assert_emits(
        CpuLevel::Armv8_1,
        &format!("{constructs}; store field Node.next v1 v0"),
        "str dmb.st str card",
    );
    assert_emits(CpuLevel::Armv8_1, "fence.plain", "");
}

#[test]
fn only_an_access_that_follows_at_once_does_the_null_check() {
    let access = "v3: i32 = load field Node.value v0; store static Node.counter v3";
    for (between, is_folded) in [("", true), ("store field Node.value v1 v2; ", false)] {
        let (code, helper) =
            compile(CpuLevel::Armv8_1, Goal::Speed, &format!("check.not_null v0; {between}{access}"));
        let calls_helper = code.relocations.iter().any(|call| call.target == helper);
        let faults = code.sites.iter().any(|site| site.return_offset % 4 == abi::code_map::FAULT_DISTANCE);
        assert_eq!((faults, calls_helper), (is_folded, !is_folded));
    }
}
