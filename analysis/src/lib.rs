//! The points-to analysis, which decides what the executable contains.
//!
//! It is context-insensitive and field-sensitive, and works in waves. The methods that have just become
//! reachable are prepared and turned into flow graphs in parallel (`prepare`, `flows`). The `solver` then links
//! those in and propagates type states (`lattice`), deciding class initializers and scanning the image heap as
//! live code comes to need them, which finds the next wave's methods. At the fixed point, `strengthen` writes
//! the results into the graphs, or `verify` tests of them.
//!
//! On request, `insight` keeps the call graph and the flows, in which `explain` finds why something is reachable.

mod causes;
mod closed_world;
mod coverage;
mod explain;
mod flows;
mod host;
mod insight;
mod lattice;
mod limits;
mod mode;
mod prepare;
mod results;
mod solver;
mod statistics;
mod strengthen;
mod variant;
mod verify;

pub use causes::Cause;
pub use coverage::Coverage;
pub use explain::{Explainer, Origin, Step};
pub use flows::Position;
pub use host::{Changes, Host, Roots};
pub use insight::{
    Action, ActionKind, CallSite, CallView, Callee, FlowView, Frames, Insight, MethodView, PositionView,
    StateView,
};
pub use limits::{Budget, Limits};
pub use mode::Mode;
pub use results::Results;
pub use solver::FieldUse;
pub use statistics::Statistics;
pub use variant::{Key, Variant};

use cranelift_entity::EntityRef;
use flows::FlowGraph;
use insight::Recording;
use ir::Encoded;
use prepare::{Candidates, Preparer};
use rayon::prelude::*;
use solver::Solver;
use strengthen::Strengthener;
use tracing::info_span;
use variant::{Marked, VariantId, VariantPreparer};

pub fn analyze(host: &mut dyn Host, roots: &Roots, limits: &Limits) -> Results {
    analyze_in(Mode::Build, host, roots, limits)
}

pub fn analyze_in(mode: Mode, host: &mut dyn Host, roots: &Roots, limits: &Limits) -> Results {
    let mut recording = mode.keeps_insight().then(Recording::default);
    let mut solver = Solver::new(host, roots, limits);
    let (candidates, marked) = (Candidates::default(), Marked::default());
    loop {
        let wave = solver.solve();
        solver.host.progress(solver.causes.variants.len());
        if wave.is_empty() {
            break;
        }
        let preparer = Preparer { mode, host: solver.host, limits, candidates: &candidates };
        let prepare = |&variant| {
            let Variant { method, key } = solver.variant(variant);
            let _span = info_span!("prepare", method = solver.classes().describe_method(method)).entered();
            let (graph, mut flows) = match key {
                Key::Original => {
                    let graph = preparer.prepare(method);
                    let flows = FlowGraph::build(&graph, preparer.context());
                    (graph, flows)
                }
                _ => VariantPreparer { preparer: &preparer, marked: &marked }
                    .prepare(Variant { method, key }, solver.variants.full.get(&variant).map(|it| &it.1))?,
            };
            if limits.rapid {
                flows.drop_predicates();
            }
            Ok((flows, Encoded::new(&graph)))
        };
        let prepared: Vec<_> = info_span!("wave").in_scope(|| wave.par_iter().map(prepare).collect());
        let _span = info_span!("install").entered();
        for (variant, prepared) in wave.into_iter().zip(prepared) {
            match prepared {
                Ok((flows, graph)) => {
                    recording.iter_mut().for_each(|recording| recording.note(variant, &flows));
                    solver.keep_constant_arrays(variant, &flows);
                    solver.install(variant, graph, flows);
                }
                Err(undecided) => solver.postpone(variant, undecided),
            }
        }
    }
    rayon::spawn(move || drop(candidates));

    let bodies = solver.take_bodies();
    recording.iter_mut().for_each(|recording| recording.read(&solver, &bodies));
    let coverage = (mode == Mode::Audit).then(|| Coverage::read(&solver, &bodies));
    let measure = |body| Statistics::of(&solver, body);
    let statistics = limits
        .keep_statistics
        .then(|| bodies.par_iter().map(measure).reduce(Default::default, Statistics::join));
    let strengthener = Strengthener::new(&solver);
    let finish = |(index, body)| match (mode, solver.variant(VariantId::new(index)).key) {
        (Mode::Explain | Mode::Audit, _) => None,
        (Mode::Verify, Key::Original) => Some(Encoded::new(&verify::instrument(&solver, body))),
        (_, key) => Some(Encoded::new(&strengthener.strengthen(body, key))),
    };
    let graphs =
        info_span!("strengthen").in_scope(|| bodies.into_par_iter().enumerate().filter_map(finish).collect());
    Results::new(solver, graphs, recording, statistics, coverage)
}
