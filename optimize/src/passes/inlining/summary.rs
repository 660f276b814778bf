//! Each method's simplified graph, and what inlining it would cost and gain.
//!
//! A summary depends on its own method's code alone, so it is the same whichever thread asks first.

use super::guards::Targets;
use super::heat::Heat;
use crate::context::{Facts, World};
use crate::edit::{exit_uses, prune_states};
use crate::passes::cold;
use crate::passes::size::{self, Size};
use crate::simplify;
use dashmap::DashMap;
use ir::{Access, BinaryOp, Dominators, Encoded, Exit, Graph, Loops, Node, Op, Place, Value};
use model::MethodId;
use rustc_hash::FxBuildHasher;
use std::sync::Arc;

pub(crate) struct Summaries<'a> {
    world: World<'a>,
    facts: &'a dyn Facts,
    known: DashMap<MethodId, Option<Arc<Summary>>, FxBuildHasher>,
    pub(super) heat: Heat,
    /// Only calls whose inlining makes the code no larger are to be inlined.
    pub is_for_size: bool,
}

pub(crate) struct Summary {
    pub graph: Encoded,
    pub(super) size: Size,
    pub(super) cold_size: Size,
    pub(super) has_loop: bool,
    /// It has no node that could call anything.
    pub(super) is_leaf: bool,
    pub(super) returns: bool,
    /// All that it returns, it has allocated.
    pub(super) returns_new: bool,
    pub(super) deoptimizes: bool,
    pub(super) parameters: Vec<Uses>,
    pub(super) calls: Vec<Call>,
}

/// A method that one call may run.
pub(super) struct Call {
    pub callee: MethodId,
    /// How many there are for this call.
    pub targets: u32,
    pub is_in_loop: bool,
    pub is_cold: bool,
}

/// What a method does with one of its parameters.
#[derive(Clone, Default)]
pub(super) struct Uses {
    /// A constant would fold something.
    pub folds: bool,
    /// Its exact class would bind a call.
    pub dispatches: bool,
    pub escapes: bool,
    /// The methods that it is passed to, each with its index there.
    pub passed_to: Vec<(MethodId, usize)>,
}

/// What a node does with one of its arguments, if that is an object.
pub(super) enum Use {
    Inspects,
    Dispatches,
    PassesTo(MethodId),
    Escapes,
}

pub(super) fn use_of(node: &Node, index: usize) -> Use {
    match node.op {
        Op::Call(method) => Use::PassesTo(method),
        Op::CallVirtual { .. } if index == 0 => Use::Dispatches,
        Op::Memory(Place::Field(_) | Place::Element(_), Access::Load(_) | Access::Store(_)) if index == 0 => {
            Use::Inspects
        }
        Op::Check(_) | Op::Compare(_) | Op::InstanceOf(_) | Op::ClassOf | Op::Length => Use::Inspects,
        Op::MonitorEnter | Op::MonitorExit => Use::Inspects,
        _ => Use::Escapes,
    }
}

impl<'a> Summaries<'a> {
    pub fn new(world: World<'a>, facts: &'a dyn Facts) -> Summaries<'a> {
        Summaries { world, facts, known: DashMap::default(), heat: Heat::default(), is_for_size: false }
    }

    /// Summarizes every method, in parallel.
    pub fn survey(&mut self) {
        self.heat = Heat::new(self.facts.methods(), self, self.world.classes);
    }

    /// `None` if the method is never called.
    pub fn get(&self, method: MethodId) -> Option<Arc<Summary>> {
        if let Some(known) = self.known.get(&method) {
            return known.clone();
        }
        let summary = self.facts.graph(method).map(|graph| {
            let mut graph = Arc::unwrap_or_clone(graph);
            prune_states(&mut graph);
            simplify::run(&mut graph, self.world);
            cold::run(&mut graph);
            Arc::new(Summary::new(&graph, self.world))
        });
        self.known.insert(method, summary.clone());
        summary
    }
}

/// Of a compact graph, whose blocks are in reverse postorder.
pub(crate) fn has_loop(graph: &Graph) -> bool {
    graph.blocks.iter().any(|(block, data)| data.exit.edges().iter().any(|edge| edge.target <= block))
}

impl Summary {
    fn new(graph: &Graph, world: World) -> Summary {
        let exits = || graph.blocks.values().map(|data| &data.exit);
        let results =
            || exits().filter_map(|exit| if let Exit::Return(result) = exit { Some(*result) } else { None });
        let is_new = |value: Value| matches!(graph.nodes[value].op, Op::New(_));
        let calls = |op: &Op| op.can_throw() || matches!(op, Op::CallNative(_) | Op::ArrayCopy);
        Summary {
            graph: Encoded::new(graph),
            size: size::of_blocks(graph, graph.blocks.keys()),
            cold_size: size::of_blocks(graph, graph.blocks.keys().filter(|&block| graph.blocks[block].cold)),
            has_loop: has_loop(graph),
            is_leaf: !graph.nodes.values().any(|node| calls(&node.op))
                && !exits().any(|exit| matches!(exit, Exit::Throw(_))),
            returns: exits().any(|exit| matches!(exit, Exit::Return(_) | Exit::Deoptimize(_))),
            returns_new: results().all(|result| result.is_some_and(is_new)),
            deoptimizes: exits().any(|exit| matches!(exit, Exit::Deoptimize(_))),
            parameters: parameter_uses(graph),
            calls: list_calls(graph, world),
        }
    }
}

/// Without the virtual calls that have many receivers.
fn list_calls(graph: &Graph, world: World) -> Vec<Call> {
    let loops = has_loop(graph).then(|| Loops::new(&Dominators::new(graph)));
    let mut calls = Vec::new();
    for (block, data) in graph.blocks.iter() {
        let is_in_loop = loops.as_ref().is_some_and(|loops| loops.depth(block) > 0);
        let call =
            |callee, targets: usize| Call { callee, targets: targets as u32, is_in_loop, is_cold: data.cold };
        for &value in &data.body {
            match &graph.nodes[value].op {
                Op::Call(callee) => calls.push(call(*callee, 1)),
                Op::CallVirtual { method, receivers } => {
                    let Some(targets) = Targets::of(world, *method, receivers.as_deref()) else { continue };
                    calls.extend(targets.methods().map(|callee| call(callee, targets.methods().len())));
                }
                _ => {}
            }
        }
    }
    calls
}

/// In a compact graph, the parameters are the first values.
fn parameter_uses(graph: &Graph) -> Vec<Uses> {
    let mut all = vec![Uses::default(); graph.parameters().len()];
    for node in graph.nodes.values() {
        for (index, arg) in node.args.iter().enumerate() {
            let Some(uses) = all.get_mut(arg.as_u32() as usize) else { continue };
            uses.folds |= match node.op {
                Op::Compare(_) => graph.constant(node.args[1 - index]).is_some(),
                Op::Binary(BinaryOp::Div | BinaryOp::Rem) => index == 1,
                Op::InstanceOf(_) | Op::IsSubtype => true,
                _ => false,
            };
            match use_of(node, index) {
                Use::Inspects => {}
                Use::Dispatches => uses.dispatches = true,
                Use::PassesTo(method) => uses.passed_to.push((method, index)),
                Use::Escapes => uses.escapes = true,
            }
        }
    }
    for exit in graph.blocks.values().map(|data| &data.exit) {
        for value in exit_uses(exit) {
            let Some(uses) = all.get_mut(value.as_u32() as usize) else { continue };
            uses.folds |= exit.operand() == Some(value) && !exit.edges().is_empty();
            uses.escapes = true;
        }
    }
    all
}
