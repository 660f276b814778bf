//! Code that comes from a memo, or has had placeholders, is the code that the graph would have got anyway.

use crate::machine::Machine;
use crate::polish::load;
use codegen::{Compiler, Goal, Layout, Memo, Workspace};
use ir::Constant;
use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Mutex;

#[derive(Default)]
struct Table(Mutex<HashMap<u128, Vec<u8>>>);

impl Memo for Table {
    fn get(&self, key: u128) -> Option<Cow<'_, [u8]>> {
        self.0.lock().unwrap().get(&key).cloned().map(Cow::Owned)
    }

    fn put(&self, key: u128, bytes: Vec<u8>) {
        self.0.lock().unwrap().insert(key, bytes);
    }
}

/// A method that returns `v1`.
fn method(name: &str, parameters: &str, body: &str) -> String {
    let descriptor = if parameters.is_empty() { "(I)LNode;" } else { "(ILNode;)LNode;" };
    format!("graph static Node.{name}{descriptor} {{\nblock0(v0: i32{parameters}):\n{body}\nreturn v1\n}}\n")
}

#[test]
fn only_methods_that_differ_in_nothing_but_addresses_share_a_template() {
    // A number that could pass for a placeholder binds the method to its addresses.
    let bound = |class| {
        format!(
            "v2: i32 = const 1644183552\nv3: ref! = new {class}\nstore field Node.value v3 v2\nv1: ref = select v0 v3 v3"
        )
    };
    let methods = [
        method("a", "", "v1: ref! = new Node"),
        method("b", "", "v1: ref! = new Leaf"),
        method("c", "", "v1: ref = const class Node"),
        method("d", ", v1: ref", ""),
        method("e", "", &bound("Node")),
        method("f", "", &bound("Leaf")),
    ];
    let (world, graphs) = load(&methods.concat());
    let (compiler, table, workspace) = (
        Compiler::new(abi::platform::CpuLevel::X86V3, Goal::Speed),
        Table::default(),
        &mut Workspace::default(),
    );
    for graph in graphs[..methods.len()].iter().cycle().take(2 * methods.len()) {
        let codes = [
            compiler.compile_with(&table, graph, &world, workspace),
            compiler.compile(graph, &world, workspace),
        ];
        let [remembered, fresh] = codes.map(|code| format!("{:?}", code.unwrap()));
        assert_eq!(remembered, fresh);
    }
    assert_eq!(table.0.lock().unwrap().len(), methods.len() - 1);
}

#[test]
fn an_address_is_patched_where_a_conditional_move_reads_it() {
    let body = "v2: ref = const class Node\nv3: ref = const class Leaf\nv1: ref = select v0 v2 v3";
    let (world, graphs) = load(&method("choose", "", body));
    for goal in Machine::GOALS {
        for (condition, class) in [(1, world.node), (0, world.leaf)] {
            let [result, _] =
                Machine::load(&world, &graphs, goal).run(graphs[0].method, [condition, 0]).unwrap();
            assert_eq!(result, world.object(Constant::Class(class)).0.into());
        }
    }
}
