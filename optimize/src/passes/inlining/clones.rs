//! Gives a hot call that is too large to inline a copy of its callee, in which the classes of arguments and some constants
//! are known. All calls that know the same share one copy.

use super::pace::{Pace, Site};
use super::survey::Summaries;
use crate::context::World;
use crate::edit::{Aliases, Edit, tried_node};
use crate::guidance::Declarer;
use crate::passes::size::Size;
use dashmap::DashMap;
use ir::{Block, Check, Constant, Dominators, Graph, Op, Stamp, Value};
use model::{ClassId, Hints, MethodId};
use rustc_hash::{FxBuildHasher, FxHashMap};

const MAX_SIZE: Size = 600;
/// The call must have at least this allowance for inlining.
const MIN_ALLOWANCE: f64 = 50.0;
/// Through how many calls an argument is followed, to see whether its class would bind one.
const MAX_DEPTH: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Given {
    Instance(Stamp),
    Number(Constant),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Specialty {
    pub method: MethodId,
    /// By the parameters' indices.
    arguments: Vec<(usize, Given)>,
}

pub(crate) struct Clones<'a> {
    declarer: &'a dyn Declarer,
    by_specialty: DashMap<Specialty, MethodId, FxBuildHasher>,
    specialties: DashMap<MethodId, Specialty, FxBuildHasher>,
}

impl<'a> Clones<'a> {
    pub fn new(declarer: &'a dyn Declarer) -> Clones<'a> {
        Clones { declarer, by_specialty: DashMap::default(), specialties: DashMap::default() }
    }

    /// `None` if the method is no clone.
    pub fn specialty(&self, method: MethodId) -> Option<Specialty> {
        self.specialties.get(&method).map(|it| it.clone())
    }

    /// Redirects calls to clones. No pass may follow that asks about callees.
    pub fn assign(&self, graph: &mut Graph, summaries: &Summaries, pace: Pace, is_clone: bool) {
        let may_gain = |node: &ir::Node| {
            let Op::Call(method) = node.op else { return false };
            let wants = |index| wants_class(summaries, method, index, MAX_DEPTH);
            summaries.get(method).is_some_and(|callee| {
                callee.size <= MAX_SIZE
                    && !summaries.world.classes.method(method).hints.contains(Hints::UNCHECKED)
                    && callee.parameters.iter().enumerate().any(|(index, uses)| uses.divides || wants(index))
            })
        };
        if !(is_clone || pace.is_hot()) {
            return;
        }
        let mut sites = Site::all(graph, may_gain);
        // A callee that loops may be called seldom, and still gain in every iteration.
        sites.retain(|&site| {
            let callee = || {
                if let Op::Call(method) = graph.nodes[site.call].op { summaries.get(method) } else { None }
            };
            let work =
                || callee()?.observed.as_ref().filter(|it| it.is_recorded).map(|it| it.work_per_entry());
            let weighed =
                Site { frequency: site.frequency * work().map_or(1.0, |it| (it / 8.0).max(1.0)), ..site };
            !site.is_cold
                && (pace.allowance(weighed, false) >= MIN_ALLOWANCE
                    || (is_clone && pace.relevance(site) >= 1.0))
        });
        if sites.is_empty() {
            return;
        }
        let casts = Casts::of(graph);
        for Site { call, .. } in sites {
            if let Some(specialty) = specialty_of(graph, call, summaries, &casts) {
                let clone = *self.by_specialty.entry(specialty.clone()).or_insert_with(|| {
                    let clone = self.declarer.declare_clone(specialty.method);
                    self.specialties.insert(clone, specialty);
                    clone
                });
                graph.nodes[call].op = Op::Call(clone);
            }
        }
    }
}

impl Specialty {
    /// Makes the method's graph rely on it.
    pub fn apply(&self, graph: &mut Graph, world: World) {
        let mut aliases = Aliases::default();
        for &(index, given) in &self.arguments {
            let parameter = graph.parameters()[index];
            match given {
                Given::Instance(stamp) => {
                    graph.nodes[parameter].stamp = world.both(graph.nodes[parameter].stamp, stamp)
                }
                Given::Number(number) => {
                    let constant = graph.new_constant(number);
                    graph.blocks[Graph::ENTRY].body.insert(0, constant);
                    aliases.replace(parameter, constant);
                }
            }
        }
        aliases.apply(graph, &graph.reverse_postorder());
    }
}

fn wants_class(summaries: &Summaries, method: MethodId, index: usize, depth: usize) -> bool {
    summaries.get(method).is_some_and(|callee| {
        let uses = &callee.parameters[index];
        let is_wanted = |&(method, index): &_| depth > 1 && wants_class(summaries, method, index, depth - 1);
        uses.dispatches || uses.passed_to.iter().any(is_wanted)
    })
}

fn specialty_of(graph: &Graph, call: Value, summaries: &Summaries, casts: &Casts) -> Option<Specialty> {
    let Op::Call(method) = graph.nodes[call].op else { return None };
    let (callee, world) = (summaries.get(method)?, summaries.world);
    let given = |(index, &arg): (usize, &Value)| {
        let node = &graph.nodes[arg];
        if let Some(number) = graph.constant(arg).filter(|it| it.integer().is_some()) {
            return callee.parameters[index].divides.then_some((index, Given::Number(number)));
        }
        let cast = casts.before(arg, call).map(|class| Stamp::declared(Some(class)));
        let exact = [node.stamp].into_iter().chain(cast).map(|it| world.sharpen(it)).find(|it| it.exact)?;
        // Callers share a clone whether or not they know about null.
        let stamp = Stamp { non_null: false, ..exact };
        wants_class(summaries, method, index, MAX_DEPTH).then_some((index, Given::Instance(stamp)))
    };
    let arguments: Vec<_> = graph.nodes[call].args.iter().enumerate().filter_map(given).collect();
    (!arguments.is_empty()).then_some(Specialty { method, arguments })
}

/// The casts that have passed, which stamps do not tell.
struct Casts {
    dominators: Dominators,
    /// Of each call and each cast.
    places: FxHashMap<Value, (Block, usize)>,
    by_object: FxHashMap<Value, Vec<(Value, ClassId)>>,
}

impl Casts {
    fn of(graph: &Graph) -> Casts {
        let (places, by_object) = Default::default();
        let mut casts = Casts { dominators: Dominators::new(graph), places, by_object };
        for &block in casts.dominators.reverse_postorder() {
            let data = &graph.blocks[block];
            for (index, &value) in data.body.iter().enumerate() {
                match graph.nodes[value].op {
                    Op::Check(Check::Cast(class)) if tried_node(data) != Some(value) => {
                        casts.by_object.entry(graph.nodes[value].args[0]).or_default().push((value, class));
                    }
                    Op::Call(_) => {}
                    _ => continue,
                }
                casts.places.insert(value, (block, index));
            }
        }
        casts
    }

    fn before(&self, object: Value, call: Value) -> impl Iterator<Item = ClassId> {
        let (block, index) = self.places[&call];
        let has_passed = move |&&(cast, _): &&(Value, ClassId)| match self.places[&cast] {
            (own, earlier) if own == block => earlier < index,
            (own, _) => self.dominators.dominates(own, block),
        };
        self.by_object.get(&object).into_iter().flatten().filter(has_passed).map(|cast| cast.1)
    }
}
