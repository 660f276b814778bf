//! Each method's simplified graph, and what inlining it would cost and gain.
//!
//! A summary depends on its own method's code and profile alone, so it is the same whichever thread asks first.

use super::distance::Distance;
use super::guards::Targets;
use super::pace;
use super::portion::Portion;
use super::trails::Trails;
use super::uses::{self, Uses};
use crate::context::World;
use crate::edit::EdgeId;
use crate::guidance::{ClassNames, Observed};
use crate::optimizer::Activity;
use crate::passes::effects::OwnWrites;
use crate::passes::size::{self, Size};
use crate::passes::{cold, rare};
use crate::simplify;
use ir::{Encoded, Exit, Graph, Op, Value};
use model::MethodId;
use profile::Site;

pub(crate) struct Summary {
    graph: Encoded,
    pub(super) observed: Option<Observed>,
    /// The program's profile has found that it does not run.
    pub(super) is_idle: bool,
    pub(super) size: Size,
    /// The ways to inline it, the most complete first.
    pub(super) offers: Vec<Offer>,
    pub(super) has_loop: bool,
    /// It has no node that could call anything.
    pub(super) is_leaf: bool,
    pub(super) returns: bool,
    /// All that it returns, it has allocated.
    pub(super) returns_new: bool,
    pub(super) deoptimizes: bool,
    pub(super) parameters: Vec<Uses>,
    pub(super) calls: Vec<Call>,
    /// The methods that it calls on many receivers.
    pub(super) wide_calls: Vec<(MethodId, Distance)>,
    /// `None` if it may change anything.
    pub writes: Option<Box<OwnWrites>>,
}

pub(super) struct Offer {
    pub portion: Portion,
    left_out: Vec<EdgeId>,
    pub size: Size,
    pub cold_size: Size,
    pub has_loop: bool,
}

/// A method that one call may run.
pub(super) struct Call {
    pub callee: MethodId,
    /// How many there are for this call.
    pub targets: u32,
    pub is_in_loop: bool,
    pub is_cold: bool,
    pub distance: Distance,
}

/// Of a compact graph, whose blocks are in reverse postorder.
pub(crate) fn has_loop(graph: &Graph) -> bool {
    graph.blocks.iter().any(|(block, data)| data.exit.edges().iter().any(|edge| edge.target <= block))
}

impl Summary {
    pub(super) fn new(
        mut graph: Graph,
        world: World,
        (observed, is_idle): (Option<Observed>, bool),
    ) -> Summary {
        let encoded = Encoded::new(&graph);
        observed.iter().for_each(|it| _ = it.annotate(&mut graph, &[], &ClassNames::default()));
        let exits = || graph.blocks.values().map(|data| &data.exit);
        let results =
            || exits().filter_map(|exit| if let Exit::Return(result) = exit { Some(*result) } else { None });
        let is_new = |value: Value| matches!(graph.nodes[value].op, Op::New(_));
        let calls = |op: &Op| op.can_throw() || matches!(op, Op::CallNative(_) | Op::ArrayCopy);
        let (direct_calls, wide_calls) = list_calls(&graph, world);
        Summary {
            graph: encoded,
            is_idle,
            size: size::of_blocks(&graph, graph.blocks.keys()),
            offers: offers(&graph, world, observed.is_some()),
            observed,
            has_loop: has_loop(&graph),
            is_leaf: !graph.nodes.values().any(|node| calls(&node.op))
                && !exits().any(|exit| matches!(exit, Exit::Throw(_))),
            returns: exits().any(|exit| matches!(exit, Exit::Return(_) | Exit::Deoptimize(_))),
            returns_new: results().all(|result| result.is_some_and(is_new)),
            deoptimizes: exits().any(|exit| matches!(exit, Exit::Deoptimize(_))),
            parameters: uses::of_parameters(&graph),
            calls: direct_calls,
            wide_calls,
            writes: OwnWrites::of(&graph, world).map(Box::new),
        }
    }

    pub fn activity(&self) -> Activity {
        match &self.observed {
            _ if self.is_idle => Activity::Idle,
            Some(it) if it.is_recorded && it.work() >= 1.0 => Activity::Hot,
            _ => Activity::Ordinary,
        }
    }

    /// The edges that an offered portion does not follow.
    pub(super) fn left_out(&self, portion: Portion) -> &[EdgeId] {
        self.offers.iter().find(|offer| offer.portion == portion).map_or(&[], |offer| &offer.left_out)
    }

    /// Its graph, with what the profile says about it when it has these callers.
    pub fn instance(&self, callers: &[Site], names: &ClassNames, trails: &mut Trails) -> Graph {
        let mut graph = self.graph.decode();
        let calls = self.observed.as_ref().map(|it| it.annotate(&mut graph, callers, names));
        for (call, counts) in calls.unwrap_or_default() {
            graph.nodes[call].tag = trails.start(counts);
        }
        graph
    }
}

fn offers(graph: &Graph, world: World, has_chances: bool) -> Vec<Offer> {
    let measure = |portion, left_out, graph: &Graph| {
        let is_cold = |&block: &ir::Block| graph.blocks[block].cold;
        let (size, has_loop) = (size::of_blocks(graph, graph.blocks.keys()), has_loop(graph));
        Offer {
            portion,
            left_out,
            size,
            cold_size: size::of_blocks(graph, graph.blocks.keys().filter(is_cold)),
            has_loop,
        }
    };
    let offer = |portion: Portion| {
        let edges = portion.left_out(graph)?;
        if edges.is_empty() && !has_chances {
            return Some(measure(portion, edges, graph));
        }
        let mut graph = graph.clone();
        super::portion::cut(&mut graph, &edges, world.classes, None);
        rare::run(&mut graph, rare::Certainty::Callee);
        simplify::run(&mut graph, world);
        cold::run(&mut graph);
        Some(measure(portion, edges, &graph))
    };
    [Portion::Usual, Portion::Head].into_iter().filter_map(offer).collect()
}

fn list_calls(graph: &Graph, world: World) -> (Vec<Call>, Vec<(MethodId, Distance)>) {
    let (mut calls, mut wide) = (Vec::new(), Vec::new());
    for site in pace::Site::all(graph, |node| matches!(node.op, Op::Call(_) | Op::CallVirtual { .. })) {
        let distance = Distance::of_call(site.frequency, site.is_cold);
        let call = |callee, targets: usize| Call {
            callee,
            targets: targets as u32,
            is_in_loop: site.loop_depth > 0,
            is_cold: site.is_cold,
            distance: distance.among(targets),
        };
        match &graph.nodes[site.call].op {
            Op::Call(callee) => calls.push(call(*callee, 1)),
            Op::CallVirtual { method, receivers } => match Targets::few(world, *method, receivers.as_deref())
            {
                Some(targets) => {
                    calls.extend(targets.methods().map(|callee| call(callee, targets.methods().len())))
                }
                None => wide.push((*method, distance)),
            },
            _ => {}
        }
    }
    (calls, wide)
}
