//! Readies the graphs of the variants that run-time compilation needs.
//!
//! Both start from one *marked* graph, which is made once, after all the classes that it names have been decided. Only
//! intrinsics and handles are expanded in it, since those have no code of their own that could run.

use crate::flows::FlowGraph;
use crate::prepare::{Candidate, Preparer};
use crate::{Key, Variant};
use dashmap::DashMap;
use deopt::{Annotations, Role, Unfolded};
use ir::{Builder, Constants, Entry, Graph, Helper, Initialization, Op, Place, Program, Value};
use model::{ClassId, Classes, MethodId};
use optimize::Context;
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::sync::Arc;

/// The classes that must be decided before the graph can be made.
pub type Undecided = Vec<ClassId>;

#[derive(Default)]
pub struct Marked(DashMap<MethodId, Arc<Graph>, FxBuildHasher>);

pub struct VariantPreparer<'a> {
    pub preparer: &'a Preparer<'a>,
    pub marked: &'a Marked,
}

impl VariantPreparer<'_> {
    /// `entries` is `None` for a stub.
    pub fn prepare(
        &self,
        variant: Variant,
        entries: Option<&FxHashSet<Entry>>,
    ) -> Result<(Graph, FlowGraph), Undecided> {
        let context = self.preparer.context();
        let graph = match (variant.key, entries) {
            (_, None) => {
                let graph = Builder::new(context.program.classes(), variant.method).graph;
                let flows = FlowGraph::stub(&graph, context);
                return Ok((graph, flows));
            }
            (Key::DeoptTarget, Some(entries)) => {
                deopt::target(&*self.marked(variant.method)?, |it| entries.contains(&it))
            }
            _ => self.with_inlining(variant.method)?,
        };
        let flows = FlowGraph::build(&graph, context);
        Ok((graph, flows))
    }

    fn annotations(&self) -> &dyn Annotations {
        self.preparer.host.annotations()
    }

    fn in_context<T>(&self, specializes: bool, work: impl FnOnce(Context) -> T) -> T {
        let (Context { program, constants }, annotations) = (self.preparer.context(), self.annotations());
        let program = &Restrained { program, annotations, specializes };
        work(Context { program, constants: &Unfolded { constants, annotations } })
    }

    fn marked(&self, method: MethodId) -> Result<Arc<Graph>, Undecided> {
        if let Some(known) = self.marked.0.get(&method) {
            return Ok(known.clone());
        }
        let is_expanded = |candidate: &Candidate| candidate.is_forced;
        let mut graph =
            self.in_context(true, |context| self.preparer.prepare_in(method, context, is_expanded));
        let Context { program, constants } = self.preparer.context();
        let named = graph.nodes.values().filter_map(|node| match node.op {
            Op::Initialize(class) => Some(class),
            Op::Memory(Place::Static(field), _) => Some(program.classes().field(field).class),
            _ => None,
        });
        let undecided: Undecided =
            named.filter(|&it| constants.initialization(it) == Initialization::Undecided).collect();
        if !undecided.is_empty() {
            return Err(undecided);
        }
        deopt::mark(&mut graph);
        Ok(self.marked.0.entry(method).or_insert(Arc::new(graph)).clone())
    }

    fn speculative(&self, method: MethodId) -> Result<Graph, Undecided> {
        let mut graph = Arc::unwrap_or_clone(self.marked(method)?);
        deopt::speculate(&mut graph, self.annotations());
        self.in_context(false, |context| optimize::simplify(&mut graph, context));
        Ok(graph)
    }

    /// An inlined callee keeps its entries, so its values still reach its own deoptimization target.
    fn with_inlining(&self, method: MethodId) -> Result<Graph, Undecided> {
        let (mut graph, limits) = (self.speculative(method)?, self.preparer.limits);
        let mut allowance = limits.growth;
        for depth in 0..limits.trivial_leaf.depth + limits.tiny.depth {
            let mut calls = Vec::new();
            for (call, node) in graph.nodes.iter() {
                let Op::Call(callee) = node.op else { continue };
                let mut frames = std::iter::successors(node.state, |&state| graph.states[state].caller);
                let is_recursive = frames.any(|state| graph.states[state].method == callee);
                if is_recursive
                    || self.annotations().role(callee) != Role::Candidate
                    || self.preparer.host.watches(callee)
                {
                    continue;
                }
                let callee = self.speculative(callee)?;
                let size = self.preparer.measure(&callee);
                let fits = match depth < limits.trivial_leaf.depth {
                    true => size.fits(limits.trivial_leaf) || size.fits(limits.trivial_caller),
                    false => size.fits(limits.tiny),
                };
                if fits && !size.has_loop && size.nodes <= allowance {
                    allowance -= size.nodes;
                    calls.push((call, self.preparer.mode.inlined(Arc::new(callee))));
                }
            }
            if calls.is_empty() {
                break;
            }
            optimize::inline(&mut graph, &calls);
            self.in_context(false, |context| optimize::simplify(&mut graph, context));
        }
        Ok(graph)
    }
}

/// Once a graph is marked, a call that is replaced would take its entry with it. Before that, a blocked call must stay
/// to be seen.
struct Restrained<'a> {
    program: &'a dyn Program,
    annotations: &'a dyn Annotations,
    specializes: bool,
}

impl Program for Restrained<'_> {
    fn classes(&self) -> &dyn Classes {
        self.program.classes()
    }

    fn graph(&self, method: MethodId) -> Arc<Graph> {
        self.program.graph(method)
    }

    fn dispatch(&self, receiver: ClassId, method: MethodId) -> Option<MethodId> {
        self.program.dispatch(receiver, method)
    }

    fn helper(&self, helper: Helper) -> MethodId {
        self.program.helper(helper)
    }

    fn specialize(&self, graph: &Graph, call: Value, constants: &dyn Constants) -> Option<Graph> {
        let is_blocked =
            matches!(graph.nodes[call].op, Op::Call(it) if self.annotations.role(it) == Role::Blocked);
        let is_frequent = || graph.blocks.values().any(|block| !block.cold && block.body.contains(&call));
        (self.specializes && !(is_blocked && is_frequent()))
            .then(|| self.program.specialize(graph, call, constants))?
    }
}
