//! Finds the methods to compile, which are fewer than the analysis reached: inlining has absorbed many.

use crate::dispatch::Selectors;
use crate::hierarchy::Hierarchy;
use crate::{BATCH, Error, Input};
use codegen::Need;
use ir::{Constant, Encoded, Initialization};
use model::{ClassId, FieldId, MethodId, OrderedMap, OrderedSet};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use tracing::info_span;

pub struct Reach {
    /// `None` for a method that is named but never called.
    pub graphs: Vec<(MethodId, Option<Encoded>)>,
    pub selectors: Selectors,
    pub uses: Uses,
}

/// What the code refers to, with the first method that does.
#[derive(Default)]
pub struct Uses {
    pub objects: OrderedMap<Constant, MethodId>,
    pub statics: OrderedMap<FieldId, MethodId>,
    pub fields: Vec<FieldId>,
    /// The classes whose hubs are needed, perhaps without their mirrors.
    pub hubs: OrderedSet<ClassId>,
}

struct Search<'a> {
    input: &'a Input<'a>,
    hierarchy: &'a Hierarchy<'a>,
    methods: OrderedSet<MethodId>,
    met: FxHashSet<Need>,
    selectors: Selectors,
    uses: Uses,
}

impl Reach {
    /// Works in waves, each optimized in parallel and then read in order.
    pub fn find(input: &Input, hierarchy: &Hierarchy) -> Result<Reach, Error> {
        let mut search = Search {
            input,
            hierarchy,
            methods: input.entry_points.iter().copied().collect(),
            met: FxHashSet::default(),
            selectors: Selectors::default(),
            uses: Uses::default(),
        };
        for (need, user) in input.embedding.iter().flat_map(|embedding| embedding.needs()) {
            search.meet(need, user)?;
        }
        let mut graphs = Vec::new();
        while graphs.len() < search.methods.len() {
            let wave: Vec<_> = search.methods.as_slice()[graphs.len()..].iter().copied().collect();
            let optimize = |method| {
                let classes = input.program.classes();
                let _span = info_span!("optimize", method = classes.describe_method(method)).entered();
                let graph = (input.graph)(method);
                let needs = graph.iter().flat_map(|graph| codegen::needs(graph, classes));
                let needs: Vec<_> = needs.filter(|need| !search.met.contains(need)).collect();
                (method, graph.as_ref().map(Encoded::new), needs)
            };
            let optimized: Vec<_> = info_span!("wave")
                .in_scope(|| wave.into_par_iter().with_max_len(BATCH).map(optimize).collect());
            let _span = info_span!("follow").entered();
            for (method, graph, needs) in optimized {
                graphs.push((method, graph));
                needs.into_iter().try_for_each(|need| search.meet(need, method))?;
            }
        }
        Ok(Reach { graphs, selectors: search.selectors, uses: search.uses })
    }
}

impl Search<'_> {
    fn meet(&mut self, need: Need, user: MethodId) -> Result<(), Error> {
        if !self.met.insert(need.clone()) {
            return Ok(());
        }
        let (program, classes) = (self.input.program, self.input.program.classes());
        let inconsistent = |class, problem| Error::Inconsistent {
            problem: format!("{} {problem}", classes.class(class).java_name()),
            path: classes.describe_method(user),
        };
        match need {
            Need::Method(method) => _ = self.methods.insert(method),
            Need::Helper(helper) => _ = self.methods.insert(program.helper(helper)),
            Need::Dispatch(method, receivers) => {
                let all = self.hierarchy.instances(classes.method(method).class);
                let targets = self.selectors.entry(method).or_default();
                for &receiver in receivers.as_deref().unwrap_or(all) {
                    if !targets.contains_key(&receiver)
                        && let Some(target) = program.dispatch(receiver, method)
                    {
                        targets.insert(receiver, target);
                        self.methods.insert(target);
                    }
                }
            }
            Need::Initializer(class) => match self.input.constants.initialization(class) {
                Initialization::Done => {}
                Initialization::AtRunTime(method) => {
                    self.methods.insert(method);
                    self.meet(Need::Object(Constant::Class(class)), user)?;
                }
                Initialization::Undecided => {
                    return Err(inconsistent(class, "was never considered for initialization"));
                }
            },
            Need::Object(object) => _ = self.uses.objects.insert(object, user),
            Need::Field(field) => self.uses.fields.push(field),
            Need::Static(field) => _ = self.uses.statics.insert(field, user),
            Need::Allocation(class) if !self.hierarchy.instances(class).contains(&class) => {
                return Err(inconsistent(class, "is allocated, but not listed as instantiated"));
            }
            Need::InstanceTest(class) if self.hierarchy.instances(class).len() <= 1 => {}
            Need::Allocation(class) | Need::InstanceTest(class) | Need::Frame(class) => {
                self.uses.hubs.insert(class);
            }
        }
        Ok(())
    }
}
