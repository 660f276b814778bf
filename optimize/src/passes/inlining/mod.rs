//! Inlines from the top down, one level of calls in each round, so that each decision sees what the last round has
//! folded.

mod guards;
mod heat;
mod policy;
mod summary;

pub(crate) use summary::{Summaries, has_loop};

use super::boxes::boxed_field;
use super::size::{self, Size};
use super::{cold, loads};
use crate::context::World;
use crate::edit::{Edit, inline, tried_node};
use crate::simplify;
use guards::Targets;
use ir::{Dominators, Graph, Loops, Op, Stamp, Value};
use model::MethodId;
use policy::{Policy, Site};
use std::sync::Arc;

const MAX_ROUNDS: usize = 12;
/// By how much inlining may grow one method, and the size beyond which it grows none.
const MAX_GROWTH: Size = 1200;
const MAX_SIZE: Size = 4000;
/// Of the test, the branch and the extra call for each target of a virtual call.
const GUARD_SIZE: Size = 8;
const GUARDED_TARGETS: std::ops::RangeInclusive<usize> = 2..=3;

/// Which calls a run looks at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Calls {
    AllButBoxing,
    Boxing,
}

/// Takes a compact graph, and leaves it simplified.
pub(crate) fn run(graph: &mut Graph, world: World, summaries: &Summaries, calls: Calls) -> bool {
    let inliner = Inliner { world, summaries, calls };
    let limit = MAX_SIZE.min(size::of_blocks(graph, graph.blocks.keys()) + MAX_GROWTH);
    for _ in 0..MAX_ROUNDS {
        if inliner.learn_from_callees(graph) {
            inliner.clean_up(graph);
        }
        let chosen = inliner.choose(graph, limit);
        if chosen.is_empty() {
            break;
        }
        inline(graph, &chosen);
        inliner.clean_up(graph);
    }
    false
}

struct Inliner<'a> {
    world: World<'a>,
    summaries: &'a Summaries<'a>,
    calls: Calls,
}

enum Replacement {
    Callee(Arc<summary::Summary>),
    Guards(MethodId, Targets),
}

impl Inliner<'_> {
    fn clean_up(&self, graph: &mut Graph) {
        simplify::run(graph, self.world);
        // What a constructor has stored, such as a lambda, may be the receiver of a call.
        let has = |test: fn(&Op) -> bool| graph.nodes.values().any(|node| test(&node.op));
        if has(|op| matches!(op, Op::New(_))) && has(|op| matches!(op, Op::CallVirtual { .. })) {
            loads::run(graph, self.world.classes);
            simplify::run(graph, self.world);
        }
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
    fn choose(&self, graph: &Graph, limit: Size) -> Vec<(Value, Arc<Graph>)> {
        let is_eligible = |op: &Op| {
            matches!(op, Op::Call(_) | Op::CallVirtual { .. })
                && boxed_field(op, self.world.classes).is_some() == (self.calls == Calls::Boxing)
        };
        if !graph.nodes.values().any(|node| is_eligible(&node.op)) {
            return Vec::new();
        }
        let loops = has_loop(graph).then(|| Loops::new(&Dominators::new(graph)));
        let policy = Policy::new(graph, self.world.classes, self.summaries);
        let mut candidates = Vec::new();
        for (block, data) in graph.blocks.iter() {
            let loop_depth = loops.as_ref().map_or(0, |loops| loops.depth(block));
            for &call in data.body.iter().filter(|&&value| is_eligible(&graph.nodes[value].op)) {
                let site = Site { call, is_cold: data.cold, loop_depth };
                candidates.extend(self.consider(graph, &policy, site).map(|(growth, by)| (site, growth, by)));
            }
        }
        candidates.sort_by_key(|&(site, growth, _)| (std::cmp::Reverse(site.loop_depth), growth));

        let mut room = limit - size::of_blocks(graph, graph.blocks.keys());
        let affordable = candidates.into_iter().filter(|&(_, growth, _)| {
            let fits = growth <= room.max(0);
            room -= if fits { growth } else { 0 };
            fits
        });
        let replacements = affordable.filter_map(|(site, _, replacement)| match replacement {
            Replacement::Callee(callee) => Some((site.call, callee.graph.decode())),
            Replacement::Guards(method, targets) => {
                Some((site.call, targets.dispatcher(self.world, method)?))
            }
        });
        replacements.map(|(call, callee)| (call, Arc::new(callee))).collect()
    }

    fn consider(&self, graph: &Graph, policy: &Policy, site: Site) -> Option<(Size, Replacement)> {
        let growth = |method| {
            let callee = self.summaries.get(method)?;
            Some((policy.growth(site, method, &callee)?, callee))
        };
        match &graph.nodes[site.call].op {
            &Op::Call(method) => growth(method).map(|(growth, callee)| (growth, Replacement::Callee(callee))),
            Op::CallVirtual { method, receivers } if !site.is_cold && !self.summaries.is_for_size => {
                // Guards pay if the next round inlines behind them: in a loop any target, and elsewhere all.
                let targets = Targets::of(self.world, *method, receivers.as_deref())
                    .filter(|targets| GUARDED_TARGETS.contains(&targets.methods().len()))?;
                let growths: Vec<_> =
                    targets.methods().map(|target| growth(target).map(|found| found.0)).collect();
                let inlined = growths.iter().flatten();
                let needed = if site.loop_depth > 0 { 1 } else { growths.len() };
                let total = inlined.clone().sum::<Size>().max(0) + GUARD_SIZE * growths.len() as Size;
                (inlined.count() >= needed).then_some((total, Replacement::Guards(*method, targets)))
            }
            _ => None,
        }
    }
}
