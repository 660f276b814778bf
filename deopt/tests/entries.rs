//! What entries restore, and what the check of frame states refuses. The programs `jit-*` run deoptimizing code.

use deopt::{Unannotated, check_states, mark, speculate, target};
use ir::{Entry, Graph, Node, Op, Sample, Transfer, Type};

const SOURCE: &str = "class T
    field T.count I static
    method T.other()J static
    graph static T.run([II)J {
    block0(v0: ref!, v1: i32):
        monitor_enter v0
        v2: i32 = load static T.count
        check.bounds v1 v2 at state0
        v3: i64 = call T.other()J at state0
        monitor_exit v0
        return v3
    state0 = T.run([II)J bci 5 line 0
    }";

fn marked(sample: &Sample) -> Graph {
    let mut graph = Graph::clone(sample.graphs().next().unwrap());
    mark(&mut graph);
    ir::verify(&graph, sample).unwrap();
    graph
}

/// A target has no parameters until it is lowered, and the verifier expects its method's.
fn verify(target: &Graph, sample: &Sample) {
    let mut graph = target.clone();
    let parameters = [Type::Ref, Type::I32].map(|ty| graph.nodes.push(Node::new(Op::Param, &[], Some(ty))));
    graph.blocks[Graph::ENTRY].params = parameters.into();
    ir::verify(&graph, sample).unwrap();
}

fn entry_of(graph: &Graph, is_wanted: impl Fn(&Op) -> bool) -> Entry {
    let state = graph.nodes.values().find(|node| is_wanted(&node.op)).unwrap().state.unwrap();
    graph.states[state].entry.unwrap()
}

fn restored(target: &Graph) -> Vec<Type> {
    let restores =
        target.nodes.values().filter(|node| matches!(node.op, Op::Transfer(Transfer::Restore { .. })));
    restores.filter_map(|node| node.ty).collect()
}

fn has(graph: &Graph, is_wanted: impl Fn(&Op) -> bool) -> bool {
    graph.nodes.values().any(|node| is_wanted(&node.op))
}

#[test]
fn an_entry_before_a_check_restores_its_arguments_and_runs_it_again() {
    let sample = Sample::parse(SOURCE).unwrap();
    let graph = marked(&sample);
    let entry = entry_of(&graph, |op| matches!(op, Op::Check(_)));
    let target = target(&graph, |it| it == entry);
    verify(&target, &sample);
    assert_eq!(restored(&target), [Type::Ref, Type::I32, Type::I32]);
    assert!(has(&target, |op| matches!(op, Op::Check(_))));
    assert!(!has(&target, |op| matches!(op, Op::MonitorEnter | Op::Memory(..))));
}

#[test]
fn an_entry_inside_a_call_restores_only_what_follows_it() {
    let sample = Sample::parse(SOURCE).unwrap();
    let graph = marked(&sample);
    let entry = entry_of(&graph, |op| matches!(op, Op::Call(_)));
    let target = target(&graph, |it| it == entry);
    verify(&target, &sample);
    assert_eq!(restored(&target), [Type::Ref]);
    assert!(has(&target, |op| *op == Op::Transfer(Transfer::Resume(entry))));
    assert!(has(&target, |op| *op == Op::MonitorExit) && !has(&target, |op| matches!(op, Op::Call(_))));
}

#[test]
fn the_check_finds_a_missing_entry_and_a_wrong_slot() {
    let sample = Sample::parse(SOURCE).unwrap();
    let graph = marked(&sample);
    let mut speculative = graph.clone();
    speculate(&mut speculative, &Unannotated);
    let whole = target(&graph, |_| true);
    assert_eq!(check_states([&speculative], [&whole], &sample), Ok(()));

    let call = entry_of(&graph, |op| matches!(op, Op::Call(_)));
    let missing = check_states([&speculative], [&target(&graph, |it| it != call)], &sample).unwrap_err();
    assert_eq!((missing.entry, &*missing.problem), (call, "its target has no such entry"));

    let number = speculative.parameters()[1];
    speculative
        .states
        .values_mut()
        .filter(|it| it.entry == Some(call))
        .for_each(|it| it.values = vec![Some(number)]);
    let wrong = check_states([&speculative], [&whole], &sample).unwrap_err();
    assert_eq!(wrong.problem, "slot 0 must hold Some(Ref), not Some(I32)");
}
