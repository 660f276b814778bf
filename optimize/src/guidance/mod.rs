//! Connects graphs with profiles: `keys` names their branches and calls, `instrument` makes them count, and an
//! [`Observed`] method hands the counts back as chances and receivers.

mod instrument;
mod keys;

pub(crate) use instrument::run as instrument;

use crate::context::World;
use ir::{Chance, Graph, Op, Type, Value};
use keys::Keys;
use model::{ClassId, Classes, Hints, MethodId};
use profile::{Counts, Number, Profile, Site};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::sync::Arc;

/// How much the optimizer may spend, and what it knows about the program's runs.
#[derive(Clone, Copy, Default)]
pub struct Guidance<'a> {
    /// Of this program.
    pub recorded: Option<&'a Arc<Profile>>,
    /// Of the JDK's methods, in other programs.
    pub typical: Option<&'a Arc<Profile>>,
    /// The code is to record a profile.
    pub instruments: bool,
    /// A large program is to be inlined as freely as a small one.
    pub is_lavish: bool,
    /// Without it, no method is cloned and nothing is outlined.
    pub declarer: Option<&'a dyn Declarer>,
}

/// Makes methods that only the optimizer has code for.
pub trait Declarer: Sync {
    /// One that is like `original` in all but its code.
    fn declare_clone(&self, original: MethodId) -> MethodId;

    /// A static one without a result, which stack traces leave out and which does not test the stack.
    fn declare_outline(&self, parameters: &[Type]) -> MethodId;
}

/// The lines that name these methods in a profile, for an instrumented executable to write.
pub fn profile_headings(methods: &[MethodId], classes: &dyn Classes) -> String {
    let heading = |&method: &MethodId| {
        let kind = if classes.class(classes.method(method).class).is_jdk() { "jdk" } else { "method" };
        format!("{kind} {}\n", abi::profile::word(&classes.describe_method(method)))
    };
    methods.iter().map(heading).collect()
}

/// A method that must not call the runtime, since it runs where the stack may be full.
pub(crate) fn is_uncounted(method: MethodId, classes: &dyn Classes) -> bool {
    let method = classes.method(method);
    (method.hints | classes.class(method.class).hints).contains(Hints::UNCHECKED)
}

/// A chain of calls, the nearest first.
pub(crate) type Callers = SmallVec<[Site; abi::profile::CONTEXT_DEPTH]>;

/// A method that has run in one of the profiles.
pub(crate) struct Observed {
    profile: Arc<Profile>,
    method: Number,
    keys: Keys,
    /// The profile is this program's own.
    pub is_recorded: bool,
}

/// What a profile says about one call.
#[derive(Clone, Default)]
pub(crate) struct CallCounts {
    /// The callee's calling context.
    pub callers: Callers,
    /// Each class with its share of the calls, the largest first.
    pub receivers: Vec<(ClassId, f64)>,
}

/// The instantiated classes, by their names in profiles.
#[derive(Default)]
pub(crate) struct ClassNames(FxHashMap<String, ClassId>);

impl ClassNames {
    pub fn new(world: World) -> ClassNames {
        let all = world.classes.find_class("java/lang/Object").and_then(|object| world.instances_of(object));
        let entry = |&class| (abi::profile::word(&world.classes.class(class).java_name()), class);
        ClassNames(all.unwrap_or_default().iter().map(entry).collect())
    }
}

impl<'a> Guidance<'a> {
    /// Also says whether the program's own profile has found that the method does not run.
    pub(crate) fn observe(&self, graph: &Graph, classes: &dyn Classes) -> (Option<Observed>, bool) {
        let is_jdk = classes.class(classes.method(graph.method).class).is_jdk();
        let find = |profile: Option<&'a Arc<Profile>>| {
            let profile = profile.filter(|_| !is_uncounted(graph.method, classes))?;
            Some((profile, profile.find(&classes.describe_method(graph.method))?))
        };
        let recorded = find(self.recorded);
        let has_run = recorded.filter(|(profile, method)| profile.total(*method).entries > 0);
        let observed =
            has_run.or_else(|| find(self.typical.filter(|_| is_jdk))).map(|(profile, method)| Observed {
                profile: profile.clone(),
                method,
                keys: Keys::of(graph, classes),
                is_recorded: has_run.is_some(),
            });
        (observed, recorded.is_some() && has_run.is_none())
    }
}

impl Observed {
    fn total(&self) -> &Counts {
        self.profile.total(self.method)
    }

    /// How often the method is entered. One is often enough for a call to be hot.
    pub fn hotness(&self) -> f64 {
        self.total().entries as f64 / self.profile.hot_count() as f64
    }

    /// How many edges are taken for each entry.
    pub fn work_per_entry(&self) -> f64 {
        self.total().work() as f64 / self.total().entries.max(1) as f64
    }

    /// How many edges it takes in all, on the scale of [`Observed::hotness`].
    pub fn work(&self) -> f64 {
        self.hotness() * self.work_per_entry()
    }

    /// Gives the edges of the method's graph their chances when it is called like this, and describes its calls.
    pub fn annotate(
        &self,
        graph: &mut Graph,
        callers: &[Site],
        names: &ClassNames,
    ) -> Vec<(Value, CallCounts)> {
        let callers = if self.is_recorded { callers } else { &[] };
        let counts = self.profile.counts(self.method, callers);
        for &(block, key) in &self.keys.exits {
            let exit = &mut graph.blocks[block].exit;
            let pair = |key| (counts.edge(key) as f64, self.total().edge(key) as f64);
            let pairs: SmallVec<[_; 2]> = keys::of_edges(exit, key).map(pair).collect();
            let (here, anywhere) = pairs.iter().fold((0.0, 0.0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
            // One imagined run, shared as in the wider context, keeps a few runs from seeming certain.
            for (edge, (own, general)) in exit.edges_mut().iter_mut().zip(&pairs).filter(|_| anywhere > 0.0) {
                let prior = (general + 1.0 / pairs.len() as f64) / (anywhere + 1.0);
                edge.chance = Chance::new((own + prior) / (here + 1.0));
            }
        }
        let describe = |&(call, key): &(Value, _)| {
            let own = Site { method: self.method, key };
            let chain = [own].into_iter().chain(callers.iter().copied().take_while(|&site| site != own));
            let callers =
                chain.take(if self.is_recorded { abi::profile::CONTEXT_DEPTH } else { 0 }).collect();
            let mut receivers = Vec::new();
            if matches!(graph.nodes[call].op, Op::CallVirtual { .. }) {
                let all: f64 = counts.receivers(key).map(|(_, count)| count as f64).sum();
                let share = |(name, count)| Some((*names.0.get(name)?, count as f64 / all.max(1.0)));
                receivers.extend(counts.receivers(key).filter_map(share));
                receivers.sort_by(|a, b| b.1.total_cmp(&a.1));
            }
            (call, CallCounts { callers, receivers })
        };
        self.keys.calls.iter().map(describe).collect()
    }
}
