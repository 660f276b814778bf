//! Decides whether a call is worth the code that inlining it adds.
//!
//! The [`Pace`] gives an allowance for saving the call. Beyond that, a callee must let something else fold.

use super::pace::{Pace, Site};
use super::portion::Portion;
use super::summary::{Offer, Summary};
use super::survey::Summaries;
use super::uses::{Use, use_of};
use crate::edit::exit_uses;
use crate::passes::size::{self, Size};
use cranelift_entity::EntitySet;
use ir::{Graph, Op, Value};
use model::{Classes, Hints, MethodId};

/// By how much more a call may grow the code, for each of these reasons.
const FOR_CONSTANT: Size = 8;
const FOR_EXACT_RECEIVER: Size = 45;
const FOR_PASSED_LAMBDA: Size = 15;
const FOR_LOCAL_OBJECT: Size = 40;
const FOR_FORCE_INLINE: Size = 25;
const FOR_ONLY_CALL: Size = 60;

/// A head is only worth its tests where the allowance is at least this.
const MIN_FOR_HEAD: f64 = 20.0;
/// A callee that takes more edges than this for each call spends hardly any time on being called.
const LONG_WORK: f64 = 60.0;
/// How often a method may already be among a call's frames.
const MAX_RECURSION: usize = 2;
/// How many calls deep an object is followed, and through how large methods, to see whether inlining could keep it local.
const MAX_CONTAINMENT_DEPTH: usize = 3;
const MAX_CONTAINER_SIZE: Size = 110;

pub(super) struct Policy<'a> {
    graph: &'a Graph,
    classes: &'a dyn Classes,
    summaries: &'a Summaries<'a>,
    pace: Pace,
    /// Of the new objects and the results of calls, those that no inlining would keep local.
    escaping: EntitySet<Value>,
    is_recursive: bool,
}

impl<'a> Policy<'a> {
    /// The graph must be compact.
    pub fn new(graph: &'a Graph, summaries: &'a Summaries<'a>, pace: Pace) -> Policy<'a> {
        let is_recursive = graph.nodes.values().any(|node| node.op == Op::Call(graph.method));
        let (classes, escaping) = (summaries.world.classes, EntitySet::new());
        let mut policy = Policy { graph, classes, summaries, pace, escaping, is_recursive };
        // An object that escapes in a cold block only is made there.
        for data in graph.blocks.values().filter(|data| !data.cold) {
            policy.escaping.extend(exit_uses(&data.exit));
            for node in data.body.iter().map(|&value| &graph.nodes[value]) {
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
                && weight(&callee.offers[0]) <= MAX_CONTAINER_SIZE
                && uses.passed_to.iter().all(is_passed_safely)
        })
    }

    pub fn allowance(&self, site: Site) -> f64 {
        if site.is_cold { 0.0 } else { self.pace.allowance(site, self.is_recursive) }
    }

    /// What the site should inline of `method`, if anything, and by how much the code then grows.
    pub fn judge(&self, site: Site, method: MethodId, callee: &Summary) -> Option<(Portion, Size)> {
        let hints = self.classes.method(method).hints;
        let call = &self.graph.nodes[site.call];
        let frames = std::iter::successors(call.state, |&state| self.graph.states[state].caller);
        let frames = frames.map(|state| self.graph.states[state].method);
        let recursion = frames.clone().filter(|&frame| frame == method).count();
        let is_unchecked = self.classes.method(self.graph.method).hints.contains(Hints::UNCHECKED);
        if hints.contains(Hints::DONT_INLINE)
            || callee.deoptimizes
            || (is_unchecked && (callee.has_loop || !callee.is_leaf))
        {
            return None;
        }
        let saved = size::of_node(self.graph, call);
        if callee.size <= saved && !callee.has_loop && recursion <= MAX_RECURSION {
            return Some((Portion::Usual, callee.size - saved));
        }
        if site.is_cold || !callee.returns {
            return None;
        }
        let is_moved = |frame| frame == self.graph.method || self.summaries.heat.has_one_caller(frame);
        let is_only_call =
            recursion == 0 && method != self.graph.method && frames.chain([method]).all(is_moved);
        if let Pace::Frugal = self.pace {
            let is_idle_too = callee.observed.as_ref().is_none_or(|it| !it.is_recorded);
            return (is_only_call && is_idle_too && !callee.has_loop && callee.size <= FOR_ONLY_CALL)
                .then_some((Portion::Usual, callee.size - saved));
        }
        let for_call = self.allowance(site);
        let for_folding = self.benefit(site.call, callee)
            + if hints.contains(Hints::FORCE_INLINE) { FOR_FORCE_INLINE } else { 0 }
            + if is_only_call && !callee.has_loop { FOR_ONLY_CALL } else { 0 };
        let fits = |offer: &&Offer| {
            let allowance = match offer.portion {
                Portion::Usual if recursion > MAX_RECURSION => return false,
                Portion::Head if for_call < MIN_FOR_HEAD => return false,
                Portion::Head => for_call,
                Portion::Usual => {
                    for_call * call_share(offer, callee) / (1 + recursion) as f64
                        + f64::from(for_folding) * self.pace.relevance(site)
                }
            };
            f64::from(weight(offer) - saved) <= allowance
        };
        callee.offers.iter().find(fits).map(|offer| (offer.portion, offer.size - saved))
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

/// How much of the allowance is left for a callee that loops, and so spends less of its time on being called.
fn call_share(offer: &Offer, callee: &Summary) -> f64 {
    match callee.observed.as_ref().filter(|it| it.is_recorded) {
        _ if !offer.has_loop => 1.0,
        Some(observed) if observed.work_per_entry() > LONG_WORK => 0.15,
        Some(_) => 0.8,
        None => 0.5,
    }
}

/// Cold code takes room in the executable, but none in the caches.
fn weight(offer: &Offer) -> Size {
    offer.size - offer.cold_size * 2 / 3
}
