//! The list of passes, and its driver.
//!
//! Three environment variables help in finding a faulty pass:
//!
//! - `JKILN_VERIFY` verifies the graph after each one.
//! - `JKILN_SKIP_PASSES=a,b` leaves out those with these names; `heat` is the survey of the call graph.
//! - `JKILN_PRINT=text` prints, after each one, the graphs of the methods whose descriptions hold the text.

use crate::context::{Context, Facts, World};
use crate::edit::{compact, prune_operands, prune_states};
use crate::passes::escape::{merged_boxes, merged_objects};
use crate::passes::inlining::{self, Calls, Summaries, has_loop};
use crate::passes::loops::{closed_form, hoist, peel, rotate, unroll, unswitch, vectorize, version};
use crate::passes::{cold, escape, loads, polls, select};
use crate::simplify;
use ir::{Constant, Graph};
use model::{ClassId, MethodId};
use std::sync::Arc;

/// `simplify` follows each pass that returns true.
const PASSES: &[Pass] = &[
    Pass::new("inline", |graph, it| it.inline(graph, Calls::AllButBoxing)),
    Pass::new("loads", |graph, it| loads::run(graph, it.world.classes)),
    Pass::new("unroll-fully", |graph, it| peel::all_iterations(graph, it.world))
        .up_to(2)
        .for_loops()
        .copying(),
    // Replacing one object frees those that only it held.
    Pass::new("escape", |graph, it| escape::run(graph, it.world.classes)).up_to(6),
    Pass::new("merged-objects", |graph, it| it.replace_objects(graph, merged_objects::run)).up_to(2),
    Pass::new("merged-boxes", |graph, it| {
        it.replace_objects(graph, |graph| merged_boxes::run(graph, it.world.classes, it.placeholders))
    }),
    Pass::new("inline-boxing", |graph, it| it.inline(graph, Calls::Boxing)),
    Pass::new("hoist", |graph, it| hoist::run(graph, it.world.classes)).for_loops(),
    Pass::new("induction", |graph, it| simplify::use_induction(graph, it.world)).for_loops(),
    Pass::new("closed-form", |graph, _| closed_form::run(graph)).up_to(4).for_loops().copying(),
    Pass::new("peel", |graph, it| peel::first_iteration(graph, it.world)).for_loops().copying(),
    Pass::new("unswitch", |graph, it| unswitch::run(graph, it.world)).for_loops().copying(),
    Pass::new("version-nests", |graph, it| version::run_on_nests(graph, it.world)).for_loops().copying(),
    Pass::new("version", |graph, it| version::run(graph, it.world)).for_loops().copying(),
    Pass::new("unswitch", |graph, it| unswitch::run(graph, it.world)).for_loops().copying(),
    Pass::new("vectorize", |graph, it| vectorize::run(graph, it.world)).for_loops().copying(),
    Pass::new("unroll", |graph, it| unroll::run(graph, it.world)).for_loops().copying(),
    Pass::new("rotate", |graph, _| rotate::run(graph)).for_loops().copying(),
    Pass::new("hoist", |graph, it| hoist::run(graph, it.world.classes)).for_loops(),
    Pass::new("loads", |graph, it| loads::run(graph, it.world.classes)).for_loops(),
    Pass::new("select", |graph, _| select::run(graph)),
    Pass::new("cold", |graph, _| cold::run(graph)),
];

struct Pass {
    name: &'static str,
    run: fn(&mut Graph, &Optimizer) -> bool,
    /// How often it runs while it keeps finding work.
    max_runs: usize,
    needs_loop: bool,
    copies_code: bool,
}

impl Pass {
    const fn new(name: &'static str, run: fn(&mut Graph, &Optimizer) -> bool) -> Pass {
        Pass { name, run, max_runs: 1, needs_loop: false, copies_code: false }
    }

    const fn up_to(self, max_runs: usize) -> Pass {
        Pass { max_runs, ..self }
    }

    const fn copying(self) -> Pass {
        Pass { copies_code: true, ..self }
    }

    const fn for_loops(self) -> Pass {
        Pass { needs_loop: true, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// Only places safepoints.
    None,
    /// Likewise, but its graphs need no frame states.
    Quick,
    /// Without the passes and the inlining that trade size for speed.
    Size,
    Full,
}

/// Any number of threads may share one. Its results do not depend on the order in which they ask.
pub struct Optimizer<'a> {
    world: World<'a>,
    level: Level,
    /// Nothing is inlined without them.
    summaries: Option<Summaries<'a>>,
    placeholders: &'a [(ClassId, Constant)],
    verifies: bool,
    skipped: Vec<String>,
    printed: Option<String>,
}

impl<'a> Optimizer<'a> {
    pub fn new(context: Context<'a>, facts: &'a dyn Facts, level: Level) -> Optimizer<'a> {
        let mut optimizer = Optimizer::without_inlining(context, Some(facts), level);
        let summaries = optimizer.summaries.insert(Summaries::new(optimizer.world, facts));
        summaries.is_for_size = level == Level::Size;
        if matches!(level, Level::Size | Level::Full) && !optimizer.skipped.iter().any(|name| name == "heat")
        {
            summaries.survey();
        }
        optimizer
    }

    pub fn without_inlining(
        context: Context<'a>,
        facts: Option<&'a dyn Facts>,
        level: Level,
    ) -> Optimizer<'a> {
        let setting = |name| std::env::var(name).ok();
        Optimizer {
            world: World::new(context, facts),
            level,
            summaries: None,
            placeholders: &[],
            verifies: setting("JKILN_VERIFY").is_some(),
            skipped: setting("JKILN_SKIP_PASSES")
                .iter()
                .flat_map(|it| it.split(','))
                .map(String::from)
                .collect(),
            printed: setting("JKILN_PRINT"),
        }
    }

    /// Lets boxes of these classes lose their identity. The program must never see the instances.
    pub fn with_placeholders(self, placeholders: &'a [(ClassId, Constant)]) -> Optimizer<'a> {
        Optimizer { placeholders, ..self }
    }

    /// Makes it panic, naming the pass, if one leaves a faulty graph.
    pub fn verifying(self) -> Optimizer<'a> {
        Optimizer { verifies: true, ..self }
    }

    /// Makes it leave out the passes whose names `runs` rejects.
    pub fn with_only(self, runs: impl Fn(&str) -> bool) -> Optimizer<'a> {
        let skipped =
            PASSES.iter().map(|pass| pass.name).filter(|name| !runs(name)).map(String::from).collect();
        Optimizer { skipped, ..self }
    }

    /// The method's graph, ready for code generation. `None` if it is never called.
    pub fn optimize(&self, method: MethodId) -> Option<Graph> {
        let facts = self.world.facts?;
        if self.verifies || self.printed.is_some() {
            self.inspect(&*facts.graph(method)?, "analysis");
        }
        Some(self.finish(match (self.level, &self.summaries) {
            (Level::Size | Level::Full, Some(summaries)) => summaries.get(method)?.graph.decode(),
            _ => Arc::unwrap_or_clone(facts.graph(method)?),
        }))
    }

    /// Readies any graph that is simplified for code generation.
    pub fn finish(&self, mut graph: Graph) -> Graph {
        if matches!(self.level, Level::Size | Level::Full) {
            graph = self.run_passes(graph);
        }
        match self.level {
            Level::None => prune_operands(&mut graph),
            _ => prune_states(&mut graph),
        }
        polls::run(&mut graph, self.world);
        self.inspect(&graph, "polls");
        graph
    }

    fn inline(&self, graph: &mut Graph, calls: Calls) -> bool {
        self.summaries.as_ref().is_some_and(|summaries| inlining::run(graph, self.world, summaries, calls))
    }

    /// Runs a pass that keeps objects from meeting, and then replaces those.
    fn replace_objects(&self, graph: &mut Graph, pass: impl FnOnce(&mut Graph) -> bool) -> bool {
        let has_changed = pass(graph);
        if has_changed {
            simplify::run(graph, self.world);
            loads::run(graph, self.world.classes);
            simplify::run(graph, self.world);
            escape::run(graph, self.world.classes);
        }
        has_changed
    }

    fn run_passes(&self, mut graph: Graph) -> Graph {
        self.inspect(&graph, "simplify");
        for pass in PASSES.iter().filter(|pass| !self.skipped.iter().any(|name| name == pass.name)) {
            if (pass.needs_loop && !has_loop(&graph)) || (pass.copies_code && self.level == Level::Size) {
                continue;
            }
            for _ in 0..pass.max_runs {
                let size = (graph.blocks.len(), graph.nodes.len());
                let has_changed = (pass.run)(&mut graph, self);
                self.inspect(&graph, pass.name);
                if !has_changed {
                    // Each pass starts from a compact graph, without the last one's scaffolding.
                    if size != (graph.blocks.len(), graph.nodes.len()) {
                        simplify::tidy(&mut graph);
                        compact(&mut graph);
                    }
                    break;
                }
                simplify::run(&mut graph, self.world);
                self.inspect(&graph, "simplify");
            }
        }
        graph
    }

    /// Prints and verifies the graph, if the environment asks for that.
    pub fn inspect(&self, graph: &Graph, pass: &str) {
        let classes = self.world.classes;
        if self.printed.as_ref().is_some_and(|text| classes.describe_method(graph.method).contains(text)) {
            eprintln!("# after {pass}\n{}", ir::print(graph, classes));
        }
        if self.verifies
            && let Err(fault) = ir::verify(graph, classes)
        {
            panic!("after {pass}: {fault}\n{}", ir::print(graph, classes));
        }
    }
}
