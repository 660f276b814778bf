//! Runs the files in `passes`. Each starts with `# passes:` and their names: `simplify` alone is what the analysis
//! runs, and `all` is the whole list. Comments within a graph then say what its result must look like:
//!
//! - `# has: text` and `# lacks: text`
//! - `# twice: text` and `# once: text`
//! - `# loops have: text` and `# loops lack: text`, about the hot blocks of loops
//!
//! Numbers are removed from the names of values, blocks and states first.

use crate::{Everything, context};
use ir::{Dominators, Graph, Loops, Sample};
use optimize::{Level, Optimizer};
use std::path::Path;

fn without_numbers(text: &str) -> String {
    let mut result = String::new();
    for c in text.chars() {
        if !(c.is_ascii_digit() && [" v", "(v", "block", "state"].iter().any(|name| result.ends_with(name))) {
            result.push(c);
        }
    }
    result
}

fn hot_loops(graph: &Graph, text: &str) -> String {
    let loops = Loops::new(&Dominators::new(graph));
    let blocks = graph.reverse_postorder().into_iter().zip(text.split("\nblock").skip(1));
    blocks
        .filter(|&(block, _)| loops.depth(block) > 0 && !graph.blocks[block].cold)
        .map(|(_, text)| text)
        .collect()
}

/// Returns the expectations that fail.
fn run_file(source: &str) -> Vec<String> {
    let sample = Sample::parse(source).unwrap_or_else(|error| panic!("{error}"));
    let passes =
        source.lines().next().and_then(|line| line.strip_prefix("# passes: ")).expect("a list of passes");
    let facts = Everything::new(&sample);
    let runs = |name: &str| passes == "all" || passes.split(' ').any(|listed| listed == name);
    let optimizer = Optimizer::new(context(&sample), &facts, Level::Full).verifying().with_only(runs);
    let mut failures = Vec::new();
    for (graph, written) in sample.graphs().zip(source.split("\ngraph ").skip(1)) {
        ir::verify(graph, &sample).unwrap_or_else(|fault| panic!("{fault}"));
        let mut graph = Graph::clone(graph);
        if passes == "simplify" {
            optimize::simplify(&mut graph, context(&sample));
            ir::verify(&graph, &sample).unwrap_or_else(|fault| panic!("{fault}"));
        } else {
            graph = optimizer.optimize(graph.method).expect("it has a graph");
        }
        let printed = ir::print(&graph, &sample);
        let (text, loops) = (without_numbers(&printed), without_numbers(&hot_loops(&graph, &printed)));
        for expectation in written.lines().filter_map(|line| line.trim().strip_prefix("# ")) {
            let expectation = &expectation.replace("\\n", "\n");
            let holds = match expectation.split_once(": ") {
                Some(("has", part)) => text.contains(part),
                Some(("lacks", part)) => !text.contains(part),
                Some(("once", part)) => text.matches(part).count() == 1,
                Some(("twice", part)) => text.matches(part).count() == 2,
                Some(("loops have", part)) => loops.contains(part),
                Some(("loops lack", part)) => !loops.is_empty() && !loops.contains(part),
                _ if expectation.starts_with(char::is_uppercase) => true,
                _ => panic!("`{expectation}` is neither an expectation nor a sentence"),
            };
            failures.extend((!holds).then(|| format!("expected `{expectation}` of\n{printed}")));
        }
    }
    failures
}

macro_rules! files {
    ($($name:ident),*) => {$(
        #[test]
        fn $name() {
            let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/optimize/passes");
            let failures = run_file(&std::fs::read_to_string(folder.join(concat!(stringify!($name), ".ir"))).unwrap());
            assert!(failures.is_empty(), "{}", failures.join("\n"));
        }
    )*};
}

files!(simplify, inline, loads, escape, induction, loops, select, polls);
files!(version, peel, unswitch, unroll, closed_form, vectorize, carry, chains);
files!(partial_escape, effects, chances);
