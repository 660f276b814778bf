//! The list of passes, and its driver.
//!
//! Three environment variables help in finding a faulty pass:
//!
//! - `JKILN_VERIFY` verifies the graph after each one.
//! - `JKILN_SKIP_PASSES=a,b` leaves out those with these names; `survey` is that of the call graph, `typical` the
//!   JDK's profile, `clone` the cloning of callees, and `outline` the outlining of throws.
//! - `JKILN_PRINT=text` prints, after each one, the graphs of the methods whose descriptions hold the text.

use crate::context::{Context, Facts, World};
use crate::edit::{compact, prune_operands, prune_states};
use crate::guidance::Guidance;
use crate::passes::escape::sink::{self, Until};
use crate::passes::escape::{merged_boxes, merged_fields, merged_objects};
use crate::passes::inlining::clones::Clones;
use crate::passes::inlining::{Calls, Inliner, Pace, Summaries, Trails, has_loop};
use crate::passes::loops::{
    carry, chains, closed_form, exits, has_loop_without_calls, hoist, peel, rotate, unroll, unswitch,
    vectorize, version,
};
use crate::passes::outline::Outlines;
use crate::passes::{cold, escape, ignored_failures, loads, polls, rare, select};
use crate::simplify;
use ir::{Constant, Graph};
use model::{ClassId, MethodId};
use std::sync::Arc;

/// `simplify` follows each pass that returns true.
const PASSES: &[Pass] = &[
    Pass::new("inline", |graph, it| it.inline(graph, Calls::AllButBoxing)),
    Pass::new("loads", |graph, it| loads::run(graph, it.world)),
    Pass::new("unroll-fully", |graph, it| peel::all_iterations(graph, it.world))
        .up_to(2)
        .for_tight_loops()
        .copying(),
    // Replacing one object frees those that only it held.
    Pass::new("escape", |graph, it| escape::run(graph, it.world.classes)).up_to(6),
    Pass::new("merged-objects", |graph, it| it.replace_objects(graph, merged_objects::run)).up_to(2),
    Pass::new("merged-fields", |graph, it| {
        it.replace_objects(graph, |graph| merged_fields::run(graph, it.world))
    })
    .up_to(2),
    Pass::new("merged-boxes", |graph, it| {
        it.replace_objects(graph, |graph| merged_boxes::run(graph, it.world.classes, it.placeholders))
    }),
    Pass::new("sink", |graph, it| {
        it.replace_objects(graph, |graph| sink::run(graph, it.world.classes, Until::ItEscapes))
    })
    .up_to(3)
    .copying(),
    Pass::new("inline-boxing", |graph, it| it.inline(graph, Calls::Boxing)),
    Pass::new("delay", |graph, it| sink::run(graph, it.world.classes, Until::ItIsUsed)),
    Pass::new("rare", |graph, it| rare::run(graph, it.pace.certainty())),
    Pass::new("hoist", |graph, it| hoist::run(graph, it.world)).for_loops(),
    Pass::new("induction", |graph, it| simplify::use_induction(graph, it.world)).for_loops(),
    Pass::new("closed-form", |graph, _| closed_form::run(graph)).up_to(4).for_tight_loops().copying(),
    Pass::new("peel", |graph, it| peel::first_iteration(graph, it.world)).for_tight_loops().copying(),
    Pass::new("unswitch", |graph, it| unswitch::run(graph, it.world)).for_tight_loops().copying(),
    Pass::new("version-nests", |graph, it| version::run_on_nests(graph, it.world))
        .for_tight_loops()
        .copying(),
    Pass::new("version", |graph, it| version::run(graph, it.world)).for_tight_loops().copying(),
    Pass::new("unswitch", |graph, it| unswitch::run(graph, it.world)).for_tight_loops().copying(),
    Pass::new("vectorize", |graph, it| vectorize::run(graph, it.world)).for_tight_loops().copying(),
    Pass::new("unroll", |graph, it| unroll::run(graph, it.world)).for_tight_loops().copying(),
    Pass::new("chains", |graph, it| chains::run(graph, it.world)).for_tight_loops().copying(),
    Pass::new("rotate", |graph, _| rotate::run(graph)).for_loops().copying(),
    Pass::new("hoist", |graph, it| hoist::run(graph, it.world)).for_loops(),
    Pass::new("loads", |graph, it| loads::run(graph, it.world)).for_loops(),
    Pass::new("carry", |graph, it| carry::run(graph, it.world)).for_tight_loops().copying(),
    Pass::new("ignored-failures", |graph, it| ignored_failures::run(graph, it.world)).copying(),
    Pass::new("select", |graph, _| select::run(graph)),
    Pass::new("cold", |graph, _| cold::run(graph)),
];

struct Pass {
    name: &'static str,
    run: fn(&mut Graph, &mut Job) -> bool,
    /// How often it runs while it keeps finding work.
    max_runs: usize,
    needs: Needs,
    copies_code: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Needs {
    Nothing,
    Loop,
    LoopWithoutCalls,
}

impl Pass {
    const fn new(name: &'static str, run: fn(&mut Graph, &mut Job) -> bool) -> Pass {
        Pass { name, run, max_runs: 1, needs: Needs::Nothing, copies_code: false }
    }

    const fn up_to(self, max_runs: usize) -> Pass {
        Pass { max_runs, ..self }
    }

    const fn copying(self) -> Pass {
        Pass { copies_code: true, ..self }
    }

    const fn for_loops(self) -> Pass {
        Pass { needs: Needs::Loop, ..self }
    }

    const fn for_tight_loops(self) -> Pass {
        Pass { needs: Needs::LoopWithoutCalls, ..self }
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
    clones: Option<Clones<'a>>,
    outlines: Option<Outlines<'a>>,
    instruments: bool,
    placeholders: &'a [(ClassId, Constant)],
    verifies: bool,
    skipped: Vec<String>,
    printed: Option<String>,
}

/// What the passes know about the one method that they work on.
struct Job<'a> {
    world: World<'a>,
    summaries: Option<&'a Summaries<'a>>,
    placeholders: &'a [(ClassId, Constant)],
    pace: Pace,
    trails: Trails,
}

/// How much a method runs, by the program's profile or by a guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Activity {
    Hot,
    Ordinary,
    Idle,
}

impl Job<'_> {
    fn inline(&mut self, graph: &mut Graph, calls: Calls) -> bool {
        let Job { world, pace, ref mut trails, .. } = *self;
        self.summaries.is_some_and(|summaries| Inliner { world, summaries, pace, trails, calls }.run(graph))
    }

    /// Runs a pass that keeps objects from meeting or escaping, and then replaces those.
    fn replace_objects(&self, graph: &mut Graph, pass: impl FnOnce(&mut Graph) -> bool) -> bool {
        let has_changed = pass(graph);
        if has_changed {
            simplify::run(graph, self.world);
            loads::run(graph, self.world);
            simplify::run(graph, self.world);
            escape::run(graph, self.world.classes);
        }
        has_changed
    }
}

impl<'a> Optimizer<'a> {
    pub fn new(context: Context<'a>, facts: &'a dyn Facts, level: Level) -> Optimizer<'a> {
        Optimizer::guided(context, facts, level, Guidance::default())
    }

    pub fn guided(
        context: Context<'a>,
        facts: &'a dyn Facts,
        level: Level,
        guidance: Guidance<'a>,
    ) -> Optimizer<'a> {
        let mut optimizer = Optimizer::without_inlining(context, Some(facts), level);
        let runs = |name| !optimizer.skipped.iter().any(|skipped| skipped == name);
        let guidance = Guidance { typical: guidance.typical.filter(|_| runs("typical")), ..guidance };
        let mut summaries = Summaries::new(optimizer.world, facts, guidance);
        if matches!(level, Level::Size | Level::Full) && runs("survey") {
            summaries.survey();
        }
        let clones = level == Level::Full && !guidance.instruments && runs("clone");
        let outlines = matches!(level, Level::Size | Level::Full) && runs("outline");
        optimizer.clones = guidance.declarer.filter(|_| clones).map(Clones::new);
        optimizer.outlines =
            guidance.declarer.filter(|_| outlines).map(|it| Outlines::new(it, context.program));
        Optimizer { summaries: Some(summaries), instruments: guidance.instruments, ..optimizer }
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
            clones: None,
            outlines: None,
            instruments: false,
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
        if let Some(outline) = self.outlines.as_ref().and_then(|it| it.graph(method)) {
            return Some(outline);
        }
        let specialty = self.clones.as_ref().and_then(|clones| clones.specialty(method));
        let method = specialty.as_ref().map_or(method, |it| it.method);
        if self.verifies || self.printed.is_some() {
            self.inspect(&*facts.graph(method)?, "analysis");
        }
        let needs_summary = self.instruments || matches!(self.level, Level::Size | Level::Full);
        let Some(summaries) = self.summaries.as_ref().filter(|_| needs_summary) else {
            return Some(self.finish(Arc::unwrap_or_clone(facts.graph(method)?)));
        };
        let (summary, is_clone) = (summaries.get(method)?, specialty.is_some());
        let pace = if self.level == Level::Full {
            Pace::of(method, &summary, summaries, is_clone)
        } else {
            Pace::Frugal
        };
        let world = World { effects: Some(&summaries.effects), is_hot: pace.is_hot(), ..self.world };
        let mut job = Job { world, summaries: Some(summaries), pace, ..self.job() };
        let mut graph = summary.instance(&[], &summaries.names, &mut job.trails);
        if let Some(specialty) = specialty {
            specialty.apply(&mut graph, world);
            simplify::run(&mut graph, world);
        }
        let mut graph = self.run(graph, &mut job);
        self.clones.iter().for_each(|clones| clones.assign(&mut graph, summaries, pace, is_clone));
        self.outlines.iter().for_each(|outlines| outlines.extract(&mut graph));
        self.inspect(&graph, "outline");
        // That tells the code generator to save space.
        graph.blocks[Graph::ENTRY].cold |= self.level == Level::Full && pace.saves_space();
        Some(graph)
    }

    /// Readies any graph that is simplified for code generation.
    pub fn finish(&self, graph: Graph) -> Graph {
        self.run(graph, &mut self.job())
    }

    /// The method that this one is a clone of, or else itself.
    pub fn original(&self, method: MethodId) -> MethodId {
        self.clones.as_ref().and_then(|clones| clones.specialty(method)).map_or(method, |it| it.method)
    }

    pub fn activity(&self, method: MethodId) -> Activity {
        if self.outlines.as_ref().is_some_and(|it| it.contains(method)) {
            return Activity::Idle;
        }
        self.summaries.as_ref().map_or(Activity::Ordinary, |it| it.activity(self.original(method)))
    }

    fn job(&self) -> Job<'_> {
        let pace =
            if self.level == Level::Full { Pace::Measured { hotness: 0.0, work: 0.0 } } else { Pace::Frugal };
        Job {
            world: self.world,
            summaries: None,
            placeholders: self.placeholders,
            pace,
            trails: Trails::default(),
        }
    }

    fn run(&self, mut graph: Graph, job: &mut Job) -> Graph {
        if matches!(self.level, Level::Size | Level::Full) {
            graph = self.run_passes(graph, job);
        }
        match self.level {
            Level::None => prune_operands(&mut graph),
            _ => prune_states(&mut graph),
        }
        polls::run(&mut graph, job.world);
        if self.level == Level::Full && has_loop(&graph) {
            exits::run(&mut graph);
        }
        self.inspect(&graph, "polls");
        graph
    }

    fn run_passes(&self, mut graph: Graph, job: &mut Job) -> Graph {
        self.inspect(&graph, "simplify");
        let runs = |pass: &&Pass| !self.skipped.iter().any(|name| name == pass.name);
        // It is asked once for each row of passes that need it.
        let mut has_tight_loop = None;
        for pass in PASSES.iter().filter(runs) {
            has_tight_loop = has_tight_loop.filter(|_| pass.needs == Needs::LoopWithoutCalls);
            let has_work = match pass.needs {
                _ if pass.copies_code && matches!(job.pace, Pace::Frugal) => false,
                Needs::Nothing => true,
                Needs::Loop => has_loop(&graph),
                Needs::LoopWithoutCalls => {
                    *has_tight_loop.get_or_insert_with(|| has_loop(&graph) && has_loop_without_calls(&graph))
                }
            };
            if !has_work {
                continue;
            }
            for _ in 0..pass.max_runs {
                let size = (graph.blocks.len(), graph.nodes.len());
                let has_changed = (pass.run)(&mut graph, job);
                self.inspect(&graph, pass.name);
                if !has_changed {
                    // Each pass starts from a compact graph, without the last one's scaffolding.
                    if size != (graph.blocks.len(), graph.nodes.len()) {
                        simplify::tidy(&mut graph);
                        compact(&mut graph);
                    }
                    break;
                }
                simplify::run(&mut graph, job.world);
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
