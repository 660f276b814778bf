//! How much code a call in one method is worth: by the program's profile if that has seen the method, and otherwise by
//! loops, recursion, the call graph and what the JDK's methods do in other programs.

use super::summary::Summary;
use super::survey::{Outlook, Scale, Summaries};
use crate::passes::rare::Certainty;
use crate::passes::size::Size;
use ir::{Dominators, Frequencies, Graph, Loops, Value};
use model::MethodId;

/// By how much a call may grow the code, in the JDK's methods. The others are for each [`Scale`]: in the application's
/// methods, in those that look hot, and in loops of each depth.
const IN_LIBRARY: f64 = 4.0;
const IN_APPLICATION: [f64; 3] = [56.0, 28.0, 14.0];
const IN_HOT_METHOD: [f64; 3] = [70.0, 45.0, 30.0];
const IN_LOOP: [[f64; 2]; 3] = [[130.0, 180.0], [90.0, 130.0], [70.0, 110.0]];
/// A call that a profile finds just hot may add this much. That rises with the root of its count, up to a limit for the
/// program's own profile, and one for the typical one.
const IF_HOT: f64 = 60.0;
const IF_MEASURED_AT_MOST: f64 = 300.0;
const IF_TYPICAL_AT_MOST: [f64; 3] = [90.0, 70.0, 50.0];
/// A call that is made in less than this share of the runs of its loop or method gets less.
const USUAL_SHARE: f64 = 0.125;

/// By how much inlining may grow one method, for each scale and if it is found hot; and the size at which it stops.
const MAX_GROWTH: [Size; 3] = [2000, 1500, 1200];
const MAX_GROWTH_IF_HOT: Size = 2800;
const MAX_SIZE: Size = 4000;
/// The same for a method that may possibly matter and for a remote one, beside a quarter of its own size.
const MAX_GROWTH_IF_POSSIBLE: Size = 150;
const MAX_GROWTH_IF_REMOTE: Size = 60;

/// Where a call stands.
#[derive(Clone, Copy)]
pub(super) struct Site {
    pub call: Value,
    pub is_cold: bool,
    pub loop_depth: u32,
    /// For each entry of the method.
    pub frequency: f64,
    /// Of the runs of its loop, or of the method.
    pub share: f64,
}

impl Site {
    /// Those of the nodes that `is_wanted`.
    pub fn all(graph: &Graph, is_wanted: impl Fn(&ir::Node) -> bool) -> Vec<Site> {
        if !graph.nodes.values().any(&is_wanted) {
            return Vec::new();
        }
        if let [only] = graph.blocks.values().as_slice() {
            let calls = only.body.iter().filter(|&&value| is_wanted(&graph.nodes[value]));
            return calls
                .map(|&call| Site { call, is_cold: only.cold, loop_depth: 0, frequency: 1.0, share: 1.0 })
                .collect();
        }
        let dominators = Dominators::new(graph);
        let loops = Loops::new(&dominators);
        let frequencies = Frequencies::new(graph, &dominators, &loops);
        let mut sites = Vec::new();
        for &block in dominators.reverse_postorder() {
            let (data, frequency) = (&graph.blocks[block], frequencies.of(block));
            let around = loops.innermost(block).map_or(1.0, |it| frequencies.of(loops[it].header));
            let (loop_depth, share) = (loops.depth(block), frequency / around.max(1.0));
            let calls = data.body.iter().filter(|&&value| is_wanted(&graph.nodes[value]));
            sites.extend(calls.map(|&call| Site { call, is_cold: data.cold, loop_depth, frequency, share }));
        }
        sites
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Pace {
    /// Only what makes the code no larger is done.
    Frugal,
    /// `hotness` is how often the method is entered and `work` how many edges it takes, where one is enough for a hot call.
    Measured {
        hotness: f64,
        work: f64,
    },
    Guessed(Guess),
}

#[derive(Clone, Copy)]
pub(crate) struct Guess {
    scale: usize,
    outlook: Outlook,
    is_jdk: bool,
    has_loop: bool,
    outside_loops: f64,
    /// Its hotness in the typical profile.
    typical: f64,
}

fn by_count(hotness: f64) -> f64 {
    IF_HOT * hotness.sqrt()
}

impl Pace {
    /// A clone is made only for a call that looks hot.
    pub fn of(method: MethodId, summary: &Summary, summaries: &Summaries, is_clone: bool) -> Pace {
        let observed = summary.observed.as_ref();
        if let Some(observed) = observed.filter(|it| it.is_recorded) {
            return Pace::Measured { hotness: observed.hotness(), work: observed.work() };
        }
        let is_typical = observed.is_some_and(|it| it.work() >= 1.0);
        let outlook = match () {
            () if summary.is_idle && !is_clone => Outlook::Remote,
            () if is_clone || is_typical => Outlook::Likely,
            () => summaries.outlook(method),
        };
        // It may run after all, and then a loop is where that would hurt.
        if outlook == Outlook::Remote && !summary.has_loop {
            return Pace::Frugal;
        }
        let (classes, declared) = (summaries.world.classes, summaries.world.classes.method(method));
        let is_jdk = classes.class(declared.class).is_jdk();
        let runs_once = matches!(&*declared.name, "main" | "<clinit>");
        let is_sparing = summary.is_idle || (is_jdk && !is_clone && !is_typical);
        let scale = if is_sparing { Scale::Large } else { summaries.scale } as usize;
        let outside_loops = match () {
            () if outlook == Outlook::Remote => 0.0,
            () if is_clone || summaries.heat.is_hot(method) => IN_HOT_METHOD[scale],
            () if is_jdk => IN_LIBRARY,
            () if runs_once => IN_APPLICATION[Scale::Large as usize],
            () => IN_APPLICATION[scale],
        };
        let typical = observed.filter(|_| !summary.is_idle).map_or(0.0, |it| it.hotness());
        Pace::Guessed(Guess { scale, outlook, is_jdk, has_loop: summary.has_loop, outside_loops, typical })
    }

    /// Whether it pays to copy code in order to save branches.
    pub fn is_hot(self) -> bool {
        match self {
            Pace::Frugal => false,
            Pace::Measured { work, .. } => work >= 1.0,
            Pace::Guessed(_) if self.saves_space() => false,
            Pace::Guessed(guess) => {
                guess.typical >= 1.0
                    || guess.outside_loops >= IN_HOT_METHOD[1]
                    || (guess.has_loop && !guess.is_jdk)
            }
        }
    }

    /// Whether small code counts for more than fast code, outside loops.
    pub fn saves_space(self) -> bool {
        match self {
            Pace::Frugal => true,
            Pace::Measured { .. } => false,
            Pace::Guessed(guess) => guess.outlook != Outlook::Likely,
        }
    }

    pub fn certainty(self) -> Certainty {
        if let Pace::Measured { hotness, .. } = self {
            Certainty::Measured(hotness)
        } else {
            Certainty::Typical
        }
    }

    /// Up to which size a method of this size may grow.
    pub(super) fn limit(self, size: Size) -> Size {
        match self {
            Pace::Measured { .. } if self.is_hot() => {
                (size + MAX_GROWTH_IF_HOT).min(MAX_SIZE.max(size + size / 3))
            }
            Pace::Guessed(Guess { outlook: Outlook::Possible, .. }) => {
                size + size / 4 + MAX_GROWTH_IF_POSSIBLE
            }
            Pace::Guessed(Guess { outlook: Outlook::Remote, .. }) => size + size / 4 + MAX_GROWTH_IF_REMOTE,
            // A huge method with a loop is likely to be an interpreter, a parser or the like.
            Pace::Guessed(guess) if guess.has_loop && !guess.is_jdk => {
                MAX_SIZE.min(size + MAX_GROWTH[guess.scale]).max(size + size / 4)
            }
            Pace::Guessed(guess) => MAX_SIZE.min(size + MAX_GROWTH[guess.scale]),
            _ => MAX_SIZE.min(size + MAX_GROWTH[Scale::Large as usize]),
        }
    }

    /// By how much inlining may grow the code at this site, for the sake of the call alone.
    pub(super) fn allowance(self, site: Site, is_recursive: bool) -> f64 {
        match self {
            Pace::Frugal => 0.0,
            Pace::Measured { hotness, .. } => by_count(hotness * site.frequency).min(IF_MEASURED_AT_MOST),
            Pace::Guessed(Guess { scale, outlook, is_jdk, outside_loops, typical, .. }) => {
                let is_sparing = is_jdk || outlook == Outlook::Remote;
                let in_loop =
                    |depth: usize| IN_LOOP[scale][depth.min(2) - 1] / if is_sparing { 2.0 } else { 1.0 };
                let guessed = match site.loop_depth as usize {
                    0 if is_recursive && !is_sparing => IN_LOOP[Scale::Large as usize][0],
                    0 => outside_loops,
                    depth => in_loop(depth).max(outside_loops),
                };
                (guessed * self.relevance(site))
                    .max(by_count(typical * site.frequency).min(IF_TYPICAL_AT_MOST[scale]))
            }
        }
    }

    /// How much it counts, up to one, that inlining at this site would let something else fold.
    pub(super) fn relevance(self, site: Site) -> f64 {
        let usualness = match self {
            Pace::Frugal => 0.0,
            // What folds may be in the method's loops.
            Pace::Measured { hotness, work } => {
                (hotness * site.frequency).max(work * site.share.min(1.0) / 100.0)
            }
            Pace::Guessed(Guess { outlook: Outlook::Remote, .. }) if site.loop_depth == 0 => 0.0,
            Pace::Guessed(_) => site.share,
        };
        (usualness / USUAL_SHARE).sqrt().min(1.0)
    }
}
