//! Decides whether a call is worth the code that inlining it adds.
//!
//! There is no profile, so loops, recursion and the call graph stand in for one. Elsewhere a callee must be hardly larger than
//! its call, or let something else fold.

use super::summary::{Summaries, Summary, Use, use_of};
use crate::edit::exit_uses;
use crate::passes::size::{self, Size};
use cranelift_entity::EntitySet;
use ir::{Graph, Op, Value};
use model::{Classes, Hints, MethodId};

/// By how much a call may grow the code, in the JDK's methods, in the application's, in those that
/// look hot, and in loops of each depth.
const IN_LIBRARY: Size = 4;
const IN_APPLICATION: Size = 14;
const IN_HOT_METHOD: Size = 30;
const IN_LOOP: [Size; 2] = [70, 110];
/// And by how much more, for each of these reasons.
const FOR_CONSTANT: Size = 8;
const FOR_EXACT_RECEIVER: Size = 45;
const FOR_PASSED_LAMBDA: Size = 15;
const FOR_LOCAL_OBJECT: Size = 40;
const FOR_FORCE_INLINE: Size = 25;
const FOR_ONLY_CALL: Size = 60;

/// How often a method may already be among a call's frames.
const MAX_RECURSION: usize = 2;
/// How many calls deep an object is followed, to see whether inlining could keep it local.
const MAX_CONTAINMENT_DEPTH: usize = 3;

/// Where a call stands.
#[derive(Clone, Copy)]
pub(super) struct Site {
    pub call: Value,
    pub is_cold: bool,
    pub loop_depth: u32,
}

pub(super) struct Policy<'a> {
    graph: &'a Graph,
    classes: &'a dyn Classes,
    summaries: &'a Summaries<'a>,
    /// Of the new objects and the results of calls, those that no inlining would keep local.
    escaping: EntitySet<Value>,
    is_recursive: bool,
}

impl<'a> Policy<'a> {
    /// The graph must be compact.
    pub fn new(graph: &'a Graph, classes: &'a dyn Classes, summaries: &'a Summaries<'a>) -> Policy<'a> {
        let is_recursive = graph.nodes.values().any(|node| node.op == Op::Call(graph.method));
        let mut policy = Policy { graph, classes, summaries, escaping: EntitySet::new(), is_recursive };
        policy.escaping.extend(graph.blocks.values().flat_map(|data| exit_uses(&data.exit)));
        for node in graph.nodes.values() {
            for (index, &arg) in node.args.iter().enumerate() {
                let escapes = || match use_of(node, index) {
                    Use::Inspects | Use::Dispatches => false,
                    Use::PassesTo(method) => !policy.contains(method, index, MAX_CONTAINMENT_DEPTH),
                    Use::Escapes => true,
                };
                if matches!(graph.nodes[arg].op, Op::New(_) | Op::Call(_))
                    && !policy.escaping.contains(arg)
                    && escapes()
                {
                    policy.escaping.insert(arg);
                }
            }
        }
        policy
    }

    /// Whether the method is small enough to inline for that parameter's sake, and keeps it to itself.
    fn contains(&self, method: MethodId, index: usize, depth: usize) -> bool {
        self.summaries.get(method).is_some_and(|callee| {
            let uses = &callee.parameters[index];
            let is_passed_safely =
                |&(method, index): &_| depth > 1 && self.contains(method, index, depth - 1);
            !uses.escapes
                && weight(&callee) <= IN_LOOP[0] + FOR_LOCAL_OBJECT
                && uses.passed_to.iter().all(is_passed_safely)
        })
    }

    /// By how much the code grows if the site inlines `method`; `None` if it should not.
    pub fn growth(&self, site: Site, method: MethodId, callee: &Summary) -> Option<Size> {
        let hints = self.classes.method(method).hints;
        let call = &self.graph.nodes[site.call];
        let frames = std::iter::successors(call.state, |&state| self.graph.states[state].caller);
        let frames = frames.map(|state| self.graph.states[state].method);
        let recursion = frames.clone().filter(|&frame| frame == method).count();
        let is_unchecked = self.classes.method(self.graph.method).hints.contains(Hints::UNCHECKED);
        if hints.contains(Hints::DONT_INLINE)
            || callee.deoptimizes
            || recursion > MAX_RECURSION
            || (is_unchecked && (callee.has_loop || !callee.is_leaf))
        {
            return None;
        }
        let saved = size::of_node(self.graph, call);
        if callee.size <= saved && !callee.has_loop {
            return Some(callee.size - saved);
        }
        if site.is_cold || !callee.returns {
            return None;
        }
        let is_moved = |frame| frame == self.graph.method || self.summaries.heat.has_one_caller(frame);
        let is_only_call =
            recursion == 0 && method != self.graph.method && frames.chain([method]).all(is_moved);
        if self.summaries.is_for_size {
            return (is_only_call && callee.size <= FOR_ONLY_CALL).then_some(callee.size - saved);
        }
        let allowance = self.heat(site, callee) / (1 + recursion as Size)
            + self.benefit(site.call, callee)
            + if hints.contains(Hints::FORCE_INLINE) { FOR_FORCE_INLINE } else { 0 }
            + if is_only_call && !callee.has_loop { FOR_ONLY_CALL } else { 0 };
        (weight(callee) - saved <= allowance).then_some(callee.size - saved)
    }

    fn heat(&self, site: Site, callee: &Summary) -> Size {
        let caller = self.classes.class(self.classes.method(self.graph.method).class);
        let allowance = match site.loop_depth as usize {
            0 if self.is_recursive && !caller.is_jdk() => IN_LOOP[0],
            0 if self.summaries.heat.is_hot(self.graph.method) => IN_HOT_METHOD,
            0 if caller.is_jdk() => IN_LIBRARY,
            0 => IN_APPLICATION,
            depth => IN_LOOP[depth.min(IN_LOOP.len()) - 1] / if caller.is_jdk() { 2 } else { 1 },
        };
        // A callee that loops spends little of its time on being called.
        if callee.has_loop { allowance / 2 } else { allowance }
    }

    fn benefit(&self, call: Value, callee: &Summary) -> Size {
        let is_local = |value| !self.escaping.contains(value);
        let arguments = self.graph.nodes[call].args.iter().zip(&callee.parameters).map(|(&arg, uses)| {
            let node = &self.graph.nodes[arg];
            let exact = node.stamp.class.filter(|_| node.stamp.exact);
            let is_lambda =
                exact.is_some_and(|class| self.classes.class(class).hints.contains(Hints::HIDDEN));
            let reasons = [
                (uses.folds && matches!(node.op, Op::Const(_)), FOR_CONSTANT),
                (uses.dispatches && exact.is_some(), FOR_EXACT_RECEIVER),
                (is_lambda && !uses.passed_to.is_empty(), FOR_PASSED_LAMBDA),
                (matches!(node.op, Op::New(_)) && is_local(arg), FOR_LOCAL_OBJECT),
            ];
            reasons.into_iter().filter_map(|(applies, gain)| applies.then_some(gain)).sum::<Size>()
        });
        arguments.sum::<Size>() + if callee.returns_new && is_local(call) { FOR_LOCAL_OBJECT } else { 0 }
    }
}

/// Cold code takes room in the executable, but none in the caches.
fn weight(callee: &Summary) -> Size {
    callee.size - callee.cold_size * 2 / 3
}
