//! What a target's entries restore, and which cannot be built. `codegen`'s tests run deoptimizing code.

use deopt::{Declarations, Point, Problem, Targets};
use ir::{Op, Sample, Type};
use model::{Classes, MethodId};

struct Only(MethodId);

impl Declarations for Only {
    fn target(&self, _: MethodId) -> MethodId {
        self.0
    }

    fn resumer(&self, _: Option<Type>) -> MethodId {
        self.0
    }
}

/// The operations of the target of a method with this body, which has one entry at bytecode 5.
fn target(body: &str, state: &str, is_inside_call: bool) -> Result<Vec<Op>, Problem> {
    let sample = Sample::parse(&format!(
        "class T
         field T.count I static
         method T.target([Ljava/lang/Object;)V static
         method T.other()V static
         graph static T.run([II)V {{
         block0(v0: ref!, v1: i32):
             {body}
             return
         state0 = T.run([II)V bci 5 line 0 locals 2 stack 0 {state}
         }}"
    ))
    .unwrap();
    let parsed = sample.graphs().next().unwrap();
    let point = Point { method: parsed.method, bci: 5, slots: state.split(' ').count(), is_inside_call };
    let declared = Only(sample.class(sample.find_class("T").unwrap()).methods[0]);
    let (_, graphs) = Targets::build(&sample, &declared, [point]).map_err(|error| error.problem)?;
    ir::verify(&graphs[0], &sample).unwrap();
    Ok(graphs[0].nodes.values().map(|node| node.op.clone()).collect())
}

#[test]
fn a_locked_object_comes_from_its_own_slot() {
    let body = "monitor_enter v0\n call T.other()V at state0\n monitor_exit v0";
    let operations = target(body, "_ v1 v0", true).unwrap();
    assert!(operations.contains(&Op::MonitorExit) && !operations.contains(&Op::MonitorEnter));
    assert!(matches!(target(body, "_ v1", true), Err(Problem::OutsideFrame(_))));
}

#[test]
fn only_pure_values_are_computed_again() {
    let checked =
        |length| target(&format!("v2: i32 = {length}\n check.bounds v1 v2 at state0"), "v0 v1", false);
    assert!(checked("length v0").unwrap().contains(&Op::Length));
    assert!(matches!(checked("load static T.count"), Err(Problem::OutsideFrame(_))));
}

#[test]
fn an_entry_inside_a_call_needs_exactly_one() {
    let twice = "call T.other()V at state0\n call T.other()V at state0";
    assert!(target(twice, "v0 v1", false).is_ok());
    assert_eq!(target(twice, "v0 v1", true), Err(Problem::Ambiguous));
    assert_eq!(target("check.not_zero v1 at state0", "v0 v1", true), Err(Problem::NoEntry));
}
