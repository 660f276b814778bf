//! Inlines from the top down, one level of calls in each round, so that each decision sees what the last round has
//! folded.

pub(crate) mod clones;
mod distance;
mod guards;
mod heat;
mod pace;
mod policy;
mod portion;
mod summary;
mod survey;
mod trails;
mod uses;

pub(super) use guards::Targets;
pub(crate) use pace::Pace;
pub(crate) use summary::has_loop;
pub(crate) use survey::Summaries;
pub(crate) use trails::Trails;

use super::boxes::boxed_field;
use super::size::{self, Size};
use super::{cold, loads};
use crate::context::World;
use crate::edit::{Edit, inline, tried_node};
use crate::simplify;
use guards::Guards;
use ir::{Graph, Node, Op, Stamp, Value};
use model::{ClassId, MethodId};
use pace::Site;
use policy::Policy;
use portion::Portion;
use std::sync::Arc;
use summary::Summary;
use trails::Role;

/// In a method that is not hot, and in one that is.
const MAX_ROUNDS: [usize; 2] = [12, 20];
/// Of the test, the branch and the extra call for each target of a virtual call.
const GUARD_SIZE: Size = 8;
const MAX_GUARDS: usize = 3;
/// A likely target is tested for if it has this share of the calls that get to its test, and this share of all.
const MIN_GUARD_CHANCE: f64 = 0.3;
const MIN_GUARD_SHARE: f64 = 0.04;
/// And only where the allowance is at least this.
const MIN_FOR_LIKELY_TARGET: f64 = 20.0;
/// A call that is made this much less often than another may take only half of the room that is left.
const MINOR_FREQUENCY: f64 = 0.02;

/// Which calls a run looks at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Calls {
    AllButBoxing,
    Boxing,
}

pub(crate) struct Inliner<'a> {
    pub world: World<'a>,
    pub summaries: &'a Summaries<'a>,
    pub pace: Pace,
    pub trails: &'a mut Trails,
    pub calls: Calls,
}

enum Replacement {
    Callee(Arc<Summary>, Portion),
    Guards(Guards),
}

impl Inliner<'_> {
    /// Takes a compact graph, and leaves it simplified.
    pub fn run(&mut self, graph: &mut Graph) -> bool {
        let limit = self.pace.limit(size::of_blocks(graph, graph.blocks.keys()));
        let mut may_fold = false;
        for _ in 0..MAX_ROUNDS[usize::from(self.pace.is_hot())] {
            if self.learn_from_callees(graph) {
                may_fold = self.clean_up(graph);
            }
            let mut chosen = self.choose(graph, limit);
            if chosen.is_empty() && std::mem::take(&mut may_fold) {
                self.settle(graph);
                chosen = self.choose(graph, limit);
            }
            if chosen.is_empty() {
                break;
            }
            let graphs =
                chosen.into_iter().map(|(call, by)| (call, Arc::new(self.make(&graph.nodes[call], by))));
            let graphs: Vec<_> = graphs.collect();
            inline(graph, &graphs);
            may_fold = self.clean_up(graph);
        }
        if may_fold {
            self.settle(graph);
        }
        false
    }

    /// What one round of simplification leaves, that after the next round of inlining finds. Returns whether there may be any.
    fn clean_up(&self, graph: &mut Graph) -> bool {
        let mut may_fold = simplify::once(graph, self.world);
        // What a constructor has stored, such as a lambda, may be the receiver of a call.
        let has = |test: fn(&Op) -> bool| graph.nodes.values().any(|node| test(&node.op));
        if has(|op| matches!(op, Op::New(_))) && has(|op| matches!(op, Op::CallVirtual { .. })) {
            let count = graph.nodes.len();
            if loads::run(graph, self.world) || graph.nodes.len() != count {
                may_fold = simplify::once(graph, self.world);
            }
        }
        cold::run(graph);
        may_fold
    }

    fn settle(&self, graph: &mut Graph) {
        simplify::run(graph, self.world);
        cold::run(graph);
    }

    /// Cuts the code after calls that never return, and stamps new boxes. Returns whether that changed anything.
    fn learn_from_callees(&self, graph: &mut Graph) -> bool {
        let mut has_changed = false;
        for block in graph.blocks.keys() {
            for index in 0..graph.blocks[block].body.len() {
                let call = graph.blocks[block].body[index];
                let node = &mut graph.nodes[call];
                let Op::Call(method) = node.op else { continue };
                if !node.stamp.non_null && boxed_field(&node.op, self.world.classes).is_some() {
                    node.stamp = Stamp::exactly(self.world.classes.method(method).class);
                    has_changed = true;
                }
                let callee = self.summaries.get(method);
                if callee.as_ref().is_some_and(|callee| callee.returns) {
                    continue;
                }
                let data = &graph.blocks[block];
                let keeps_handler = callee.is_some() && tried_node(data) == Some(call);
                let kept = index + usize::from(callee.is_some());
                let after = if keeps_handler { &graph.blocks[graph.edge((block, 0)).target] } else { data };
                if after.exit != ir::Exit::Unreachable
                    || after.body.len() > if keeps_handler { 0 } else { kept }
                {
                    graph.blocks[block].body.truncate(kept);
                    graph.end_with_throw(block, keeps_handler);
                    has_changed = true;
                }
                break;
            }
        }
        has_changed
    }

    /// The calls to replace in this round, as long as the graph stays within `limit`.
    fn choose(&self, graph: &Graph, limit: Size) -> Vec<(Value, Replacement)> {
        let sites = Site::all(graph, |node| {
            matches!(node.op, Op::Call(_) | Op::CallVirtual { .. })
                && boxed_field(&node.op, self.world.classes).is_some() == (self.calls == Calls::Boxing)
                && self.role(node) != Role::Replay
        });
        if sites.is_empty() {
            return Vec::new();
        }
        let policy = Policy::new(graph, self.summaries, self.pace);
        let consider = |site| self.consider(graph, &policy, site).map(|(growth, by)| (site, growth, by));
        let mut candidates: Vec<_> = sites.into_iter().filter_map(consider).collect();
        let worth =
            |&(site, growth, _): &(Site, Size, _)| site.frequency / f64::from(growth.max(0) + GUARD_SIZE);
        candidates.sort_by(|a, b| worth(b).total_cmp(&worth(a)));

        let top = candidates.iter().fold(0.0, |top, it| it.0.frequency.max(top));
        let mut room = limit - size::of_blocks(graph, graph.blocks.keys());
        // Later rounds need room for the calls in the most frequent callees.
        let reserved = room / 2;
        candidates.retain(|&(site, growth, _)| {
            let fits =
                growth <= (room - if site.frequency < top * MINOR_FREQUENCY { reserved } else { 0 }).max(0);
            room -= if fits { growth } else { 0 };
            fits
        });
        candidates.into_iter().map(|(site, _, by)| (site.call, by)).collect()
    }

    fn role(&self, call: &Node) -> Role {
        self.trails.get(call.tag).map_or(Role::Ordinary, |trail| trail.role)
    }

    fn consider(&self, graph: &Graph, policy: &Policy, site: Site) -> Option<(Size, Replacement)> {
        let node = &graph.nodes[site.call];
        match &node.op {
            &Op::Call(method) => {
                let callee = self.summaries.get(method)?;
                let (portion, growth) = policy.judge(site, method, &callee)?;
                Some((growth, Replacement::Callee(callee, portion)))
            }
            Op::CallVirtual { method, receivers }
                if policy.allowance(site) > 0.0 && self.role(node) == Role::Ordinary =>
            {
                let (call, growth) = ((*method, receivers.as_deref()), |target| {
                    Some(policy.judge(site, target, &*self.summaries.get(target)?)?.1)
                });
                let observed = self.trails.get(node.tag).map_or(&[][..], |trail| &trail.counts.receivers);
                let is_measured = matches!(self.pace, Pace::Measured { .. }) && !observed.is_empty();
                let is_warm = policy.allowance(site) >= MIN_FOR_LIKELY_TARGET;
                let likely = || self.guard_likely(call, observed, growth).filter(|_| is_warm);
                let guards = match is_measured && is_warm {
                    true => likely(),
                    false => self.guard_all(call, site, growth).or_else(likely),
                }?;
                Some((GUARD_SIZE * (guards.len() + 1) as Size, Replacement::Guards(guards)))
            }
            _ => None,
        }
    }

    /// Guards pay if the next round inlines behind them: in a loop any target, and elsewhere all.
    fn guard_all(
        &self,
        call: Virtual,
        site: Site,
        growth: impl Fn(MethodId) -> Option<Size>,
    ) -> Option<Guards> {
        let targets =
            Targets::few(self.world, call.0, call.1).filter(|it| it.methods().len() <= MAX_GUARDS)?;
        let needed = if site.loop_depth > 0 { 1 } else { targets.methods().len() };
        (targets.methods().filter_map(growth).count() >= needed)
            .then(|| Guards::new(self.world, call, &targets, targets.methods().collect(), false))?
    }

    /// Without `observed` receivers, the JDK's targets are as likely as they are frequent in other programs.
    fn guard_likely(
        &self,
        call @ (method, listed): Virtual,
        observed: &[(ClassId, f64)],
        growth: impl Fn(MethodId) -> Option<Size>,
    ) -> Option<Guards> {
        let hotness = |target| self.summaries.get(target)?.observed.as_ref().map(|it| it.hotness());
        let targets = match observed {
            [] => Targets::guessed(self.world, method, listed, |target| hotness(target).unwrap_or(0.0))?,
            _ => Targets::weighed(self.world, method, listed, observed.iter().copied()),
        };
        let mut wanted: Vec<_> = targets.methods().collect();
        wanted.sort_by(|&a, &b| targets.weight(b).total_cmp(&targets.weight(a)));
        wanted.truncate(if observed.is_empty() { 1 } else { MAX_GUARDS });
        let mut left = 1.0;
        wanted.retain(|&target| {
            let share = targets.weight(target);
            let pays = share >= MIN_GUARD_SHARE.max(MIN_GUARD_CHANCE * left) && growth(target).is_some();
            left -= if pays { share } else { 0.0 };
            pays
        });
        // Only this program's own profile can tell that the other receivers are rare.
        let guards = Guards::new(self.world, call, &targets, wanted, true)?;
        Some(if matches!(self.pace, Pace::Measured { .. }) && !observed.is_empty() {
            guards
        } else {
            guards.doubted()
        })
    }

    fn make(&mut self, call: &Node, replacement: Replacement) -> Graph {
        match replacement {
            Replacement::Guards(guards) => {
                guards.graph(self.world, [call.tag, self.trails.fork(call.tag, Role::Fallback)])
            }
            Replacement::Callee(callee, portion) => {
                let callers =
                    self.trails.get(call.tag).map(|it| it.counts.callers.clone()).unwrap_or_default();
                let mut graph = callee.instance(&callers, &self.summaries.names, self.trails);
                let left_out = callee.left_out(portion);
                let tag = if left_out.is_empty() { None } else { self.trails.fork(call.tag, Role::Replay) };
                portion::cut(&mut graph, left_out, self.world.classes, tag);
                graph
            }
        }
    }
}

/// A virtual call's method, and its receivers if the analysis has listed them.
type Virtual<'a> = (MethodId, Option<&'a [ClassId]>);
