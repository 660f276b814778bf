//! The shape and validity of graphs. What they compute is compared with HotSpot by `tests/programs`.

mod assembler;
mod class_library;
mod random;
mod shapes;
mod verification;

use classpath::{ClassPath, Jdk};
use ir::{Constant, Graph, Op};
use model::Classes;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

static JDK: LazyLock<Jdk> = LazyLock::new(|| Jdk::find(None).unwrap());

/// The part of the Java support that the frontend calls.
static SUPPORT: LazyLock<PathBuf> = LazyLock::new(|| {
    let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("../jdk/java");
    let output = Path::new(env!("CARGO_TARGET_TMPDIR")).join("frontend-support");
    let files = ["jkiln/vm/Concat", "jkiln/vm/Linkage", "jkiln/vm/Unboxing", "java/lang/String_Parts"];
    let status = Command::new(JDK.tool("javac"))
        .arg(format!("--patch-module=java.base={}", sources.display()))
        .args(["-XDstringConcat=inline", "-implicit:none", "-d"])
        .arg(&output)
        .args(files.map(|file| sources.join(file).with_extension("java")))
        .status();
    assert!(status.unwrap().success());
    output
});

fn open(entries: &[PathBuf]) -> ClassPath {
    ClassPath::open(&JDK, &SUPPORT, entries).unwrap()
}

fn operations(graph: &Graph) -> impl Iterator<Item = &Op> {
    let values = graph.reverse_postorder().into_iter().flat_map(|block| &graph.blocks[block].body);
    values.map(|&value| &graph.nodes[value].op)
}

/// The errors that a graph throws in place of code that could not be linked: each class with its message.
fn link_errors(graph: &Graph, classes: &dyn Classes) -> Vec<String> {
    let errors = graph.nodes.values().filter_map(|node| {
        let Op::Call(callee) = node.op else { return None };
        let callee = classes.method(callee);
        let Constant::String(message) = graph.constant(*node.args.first()?)? else { return None };
        let message = String::from_utf16_lossy(classes.text(message));
        let is_thrower = &*classes.class(callee.class).name == "jkiln/vm/Linkage";
        is_thrower.then(|| format!("{}: {message}", callee.name.trim_start_matches("throw")))
    });
    errors.collect()
}

/// Beyond what `ir::verify` demands: operations that throw have states, and parameters are needed.
fn assert_well_formed(graph: &Graph, classes: &dyn Classes) {
    let fail = |why: &dyn std::fmt::Display| panic!("{why}\n{}", ir::print(graph, classes));
    if let Err(fault) = ir::verify(graph, classes) {
        fail(&fault);
    }
    if !graph.states.is_empty()
        && graph.nodes.values().any(|node| node.op.can_throw() && node.state.is_none())
    {
        fail(&"a node has no state");
    }
    let mut received = model::OrderedMap::<_, model::OrderedSet<&ir::Value>>::default();
    for edge in graph.blocks.values().flat_map(|block| block.exit.edges()) {
        for (parameter, argument) in graph.blocks[edge.target].params.iter().rev().zip(edge.args.iter().rev())
        {
            received.entry(parameter).or_default().extend((parameter != argument).then_some(argument));
        }
    }
    if let Some((parameter, _)) = received.iter().find(|(_, arguments)| arguments.len() < 2) {
        fail(&format!("{parameter} is trivial"));
    }
}
