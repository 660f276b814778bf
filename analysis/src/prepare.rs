//! Readies a method's graph for the analysis: simplified, and with small callees inlined. Inlining gives
//! helpers such as `String.valueOf` a copy for each caller, which keeps their callers' types apart.

use crate::{Budget, Coverage, Host, Limits, Mode};
use abi::symbols::NativeStyle;
use dashmap::DashMap;
use ir::{Exit, Graph, Initialization, Node, Op, Place, Value};
use model::{Flags, Hints, MethodId};
use optimize::Context;
use rayon::prelude::*;
use rustc_hash::FxBuildHasher;
use std::sync::Arc;

/// Simplification rarely shrinks a graph by more than this factor, so larger ones are not tried.
const SHRINKAGE: usize = 4;

/// The verdicts on callees, kept from wave to wave.
#[derive(Default)]
pub struct Candidates(DashMap<MethodId, Option<Candidate>, FxBuildHasher>);

#[derive(Clone)]
pub struct Candidate {
    graph: Arc<Graph>,
    nodes: usize,
    /// How many inlinings may enclose a call of it.
    depth: usize,
    is_intrinsic: bool,
    /// It is an intrinsic, or `@ForceInline`.
    pub is_forced: bool,
}

#[derive(Default)]
pub struct Size {
    pub nodes: usize,
    calls: usize,
    /// It allocates, or calls the runtime in a way that needs a frame.
    is_heavy: bool,
    pub has_loop: bool,
    has_frameless_node: bool,
    /// It may shrink once a class has been decided.
    is_provisional: bool,
}

pub struct Preparer<'a> {
    pub mode: Mode,
    pub host: &'a dyn Host,
    pub limits: &'a Limits,
    pub candidates: &'a Candidates,
}

impl Preparer<'_> {
    pub fn context(&self) -> Context<'_> {
        Context { program: self.host.program(), constants: self.host.constants() }
    }

    pub fn prepare(&self, method: MethodId) -> Graph {
        self.prepare_in(method, self.context(), |_| true)
    }

    pub fn prepare_in(
        &self,
        method: MethodId,
        context: Context,
        inlines: impl Fn(&Candidate) -> bool,
    ) -> Graph {
        let mut graph = self.simplified(self.host.program().graph(method), context);
        let mut allowance = self.limits.growth;
        for depth in 0.. {
            let mut calls = Vec::new();
            for (call, callee) in self.choices(&graph, depth) {
                if inlines(&callee) && (callee.is_intrinsic || callee.nodes <= allowance) {
                    allowance = allowance.saturating_sub(callee.nodes);
                    calls.push((call, self.mode.inlined(callee.graph)));
                }
            }
            if calls.is_empty() {
                break;
            }
            optimize::inline(&mut graph, &calls);
            optimize::simplify(&mut graph, context);
        }
        graph
    }

    fn simplified(&self, parsed: Arc<Graph>, context: Context) -> Graph {
        let mut graph = Arc::unwrap_or_clone(parsed);
        let classes = context.program.classes();
        if self.mode == Mode::Audit && !classes.class(classes.method(graph.method).class).is_jdk() {
            Coverage::mark(&mut graph);
        }
        if !self.limits.keep_frame_states {
            optimize::prune_states(&mut graph);
        }
        optimize::simplify(&mut graph, context);
        graph
    }

    /// Judging a callee parses it. Predicates make many waves narrow, so that too is done in parallel.
    fn choices(&self, graph: &Graph, depth: usize) -> Vec<(Value, Candidate)> {
        let values = graph.reverse_postorder().into_iter().flat_map(|block| &graph.blocks[block].body);
        let calls: Vec<Value> =
            values.copied().filter(|&it| matches!(graph.nodes[it].op, Op::Call(_))).collect();
        let choose = |call| Some((call, self.choose(graph, &graph.nodes[call], depth)?));
        calls.into_par_iter().filter_map(choose).collect()
    }

    fn choose(&self, graph: &Graph, call: &Node, depth: usize) -> Option<Candidate> {
        let Op::Call(callee) = call.op else { return None };
        let mut frames = std::iter::successors(call.state, |&state| graph.states[state].caller);
        if callee == graph.method || frames.any(|state| graph.states[state].method == callee) {
            return None;
        }
        // A frame cannot be inlined into a call that has none to be its caller.
        let has_frame = |node: &Node| node.op.can_throw() && node.state.is_some();
        let fits =
            |candidate: &Candidate| call.state.is_some() || !candidate.graph.nodes.values().any(has_frame);
        self.candidate(callee).filter(|candidate| depth < candidate.depth && fits(candidate))
    }

    fn candidate(&self, method: MethodId) -> Option<Candidate> {
        if let Some(known) = self.candidates.0.get(&method) {
            return known.clone();
        }
        // Threads that race here get the same verdict, since the host does not change during a wave.
        let (verdict, is_final) = self.judge(method);
        if is_final {
            self.candidates.0.insert(method, verdict.clone());
        }
        verdict
    }

    /// Also says whether the verdict is worth keeping.
    fn judge(&self, method: MethodId) -> (Option<Candidate>, bool) {
        let program = self.host.program();
        let info = program.classes().method(method);
        if info.hints.contains(Hints::DONT_INLINE)
            || self.host.watches(method)
            || self.host.annotations().is_entrance(method)
        {
            return (None, true);
        }
        let parsed = program.graph(method);
        let size = self.measure(&parsed);
        let is_intrinsic =
            size.has_frameless_node || (info.flags.contains(Flags::NATIVE) && parsed.states.is_empty());
        let is_forced = is_intrinsic || info.hints.contains(Hints::FORCE_INLINE);
        let budget = if is_forced { self.limits.forced } else { self.limits.tiny };
        if !is_intrinsic && size.nodes > SHRINKAGE * budget.nodes {
            return (None, true);
        }
        let graph = self.simplified(parsed, self.context());
        let size = self.measure(&graph);
        // Once inlined, the calls of an unchecked method would run under the caller's stack check.
        let needs_own_frame = info.hints.contains(Hints::UNCHECKED) && size.calls > 0;
        let is_simple = is_forced || !(size.is_heavy || size.has_loop);
        if needs_own_frame || !(is_intrinsic || (is_simple && size.fits(budget))) {
            return (None, !size.is_provisional);
        }
        (
            Some(Candidate {
                graph: Arc::new(graph),
                nodes: size.nodes,
                depth: budget.depth,
                is_intrinsic,
                is_forced,
            }),
            true,
        )
    }

    pub fn measure(&self, graph: &Graph) -> Size {
        let mut size = Size::default();
        let mut passed = cranelift_entity::EntitySet::with_capacity(graph.blocks.len());
        for block in graph.reverse_postorder() {
            passed.insert(block);
            let data = &graph.blocks[block];
            size.has_loop |= data.exit.edges().iter().any(|edge| passed.contains(edge.target));
            if matches!(data.exit, Exit::Branch { .. } | Exit::Switch { .. } | Exit::Try { .. }) {
                size.nodes += data.exit.edges().len() - 1;
            }
            data.body.iter().for_each(|&value| self.count(&graph.nodes[value], &mut size));
        }
        size
    }

    fn count(&self, node: &Node, size: &mut Size) {
        size.has_frameless_node |= node.op.can_throw() && node.state.is_none();
        match node.op {
            Op::Const(_) | Op::Check(_) | Op::Poll | Op::Transfer(_) => return,
            Op::Call(_) | Op::CallVirtual { .. } | Op::MonitorEnter | Op::MonitorExit => size.calls += 1,
            Op::CallNative(ref native) if native.style == NativeStyle::Full => {
                size.calls += 1;
                size.is_heavy = true;
            }
            Op::New(_) | Op::NewArray(_) | Op::NewArrayLike | Op::Clone => size.is_heavy = true,
            Op::Memory(Place::Static(field), _) => {
                let class = self.host.program().classes().field(field).class;
                size.is_provisional |=
                    self.host.constants().initialization(class) == Initialization::Undecided;
            }
            Op::Statement => return,
            _ => {}
        }
        size.nodes += 1;
    }
}

impl Size {
    pub fn fits(&self, budget: Budget) -> bool {
        self.nodes <= budget.nodes && self.calls <= budget.calls
    }
}
