//! The rewrites of machine code that change how a method works, rather than its encoding.

use crate::machine::Machine;
use crate::world::World;
use codegen::{Compiler, Goal, Workspace};
use ir::Graph;

pub fn load(text: &str) -> (World, Vec<Graph>) {
    let mut world = World::new();
    world.classes.read(text).unwrap();
    let graphs =
        world.classes.graphs().map(|graph| Graph::clone(graph)).chain(world.support_graphs()).collect();
    (world, graphs)
}

#[test]
fn an_access_does_the_null_check_and_reaches_the_handler() {
    let (world, graphs) = load(
        "graph static Node.get(LNode;I)I {
         block0(v0: ref, v1: i32):
             v2: ref! = new Node
             store field Node.value v2 v1
             call Node.<clinit>()V
             check.not_null v0
             try block1 block2
         block1:
             v3: i32 = load field Node.value v0
             return v3
         block2(v4: ref!):
             v5: i32 = load field Node.value v2
             return v5
         }",
    );
    let code = Compiler::new(abi::platform::CpuLevel::X86V3, Goal::Speed)
        .compile(&graphs[0], &world, &mut Workspace::default())
        .unwrap();
    let helper = codegen::Target::Method(codegen::Layout::helper(&world, ir::Helper::NullPointer));
    assert!(code.relocations.iter().all(|call| call.target != helper), "the check was not folded");
    let [result, _] =
        Machine::load(&world, &graphs, Machine::DEFAULT).run(graphs[0].method, [0, 42]).unwrap();
    assert_eq!(result as i32, 42);
}

#[test]
fn a_rare_call_in_a_loop_keeps_integers_floats_and_references() {
    let (world, graphs) = load(
        "graph static Node.sum(I)J {
         block0(v0: i32):
             v1: f64 = const 1.5
             v2: ref! = new Node
             v3: i32 = const 1
             v4: i64 = const 0
             jump block1(v0, v1, v2, v4)
         block1(v10: i32, v11: f64, v12: ref!, v13: i64):
             v14: i32 = and v10 v3
             branch v14 block2 block3(v12)
         block2 cold:
             v15: ref! = call Node.grow(LNode;D)LNode; v12 v11
             jump block3(v15)
         block3(v20: ref!):
             v21: i32 = load field Node.value v20
             v22: i64 = to_long v21
             v23: i64 = add v13 v22
             v24: f64 = add v11 v1
             v25: i32 = sub v10 v3
             branch v25 block1(v25, v24, v20, v23) block4
         block4:
             return v23
         }
         graph static Node.grow(LNode;D)LNode; {
         block0(v0: ref!, v1: f64):
             poll
             v2: f64 = mul v1 v1
             v3: i32 = to_int v2
             v4: i32 = load field Node.value v0
             v5: i32 = add v3 v4
             v6: ref! = new Node
             store field Node.value v6 v5
             return v6
         }",
    );
    let (mut step, mut value, mut sum) = (1.5f64, 0, 0);
    for count in (1..=9).rev() {
        value += (count & 1) * (step * step) as u64;
        (step, sum) = (step + 1.5, sum + value);
    }
    for goal in Machine::GOALS {
        assert_eq!(Machine::load(&world, &graphs, goal).run(graphs[0].method, [9, 0]).unwrap()[0], sum);
    }
}
