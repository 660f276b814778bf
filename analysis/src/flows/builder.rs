//! The state of building a flow graph, and the steps that operations and control flow share.

use super::{FlowGraph, FlowKind, Local, LocalFlow};
use crate::lattice::Filter;
use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntitySet, SecondaryMap};
use ir::{Constant, Constants, Graph, Stamp, State, Type, Value};
use model::Classes;
use optimize::Context;
use rustc_hash::FxHashMap;

/// A condition that splits the values of one reference.
#[derive(Clone, Copy)]
pub(super) struct Test {
    pub subject: Value,
    /// Its values where the condition holds, and where it does not.
    pub sides: [Local; 2],
}

/// One way for control to go on.
#[derive(Clone, Copy, Default)]
pub(super) struct Path {
    pub predicate: Local,
    /// A value of which more is known on this path, and its flow there.
    pub narrowed: Option<(Value, Local)>,
}

impl Path {
    pub fn under(predicate: Local) -> Path {
        Path { predicate, narrowed: None }
    }

    /// Taken if any of the value passes into `flow`.
    pub fn narrowing(value: Value, flow: Local) -> Path {
        Path { predicate: flow, narrowed: Some((value, flow)) }
    }
}

pub(super) struct Builder<'a> {
    pub graph: &'a Graph,
    pub classes: &'a dyn Classes,
    pub constants: &'a dyn Constants,
    pub out: FlowGraph,
    /// These two are given to each new flow.
    pub predicate: Local,
    pub frame: Option<State>,
    /// The graph is a runtime-compiled variant's.
    pub has_entries: bool,
    pub tests: FxHashMap<Value, Test>,
    /// Each value's flow at this point of the dominator tree.
    current: SecondaryMap<Value, PackedOption<Local>>,
    /// What to restore in `current` on the way back up.
    shadowed: Vec<(Value, PackedOption<Local>)>,
    seen_states: EntitySet<State>,
}

impl FlowGraph {
    pub fn build(graph: &Graph, context: Context) -> FlowGraph {
        let mut builder = Builder {
            graph,
            classes: context.program.classes(),
            constants: context.constants,
            out: FlowGraph::default(),
            predicate: Local::ALWAYS,
            frame: None,
            has_entries: graph.states.values().any(|state| state.entry.is_some()),
            tests: FxHashMap::default(),
            current: SecondaryMap::with_capacity(graph.nodes.len()),
            shadowed: Vec::new(),
            seen_states: EntitySet::new(),
        };
        for _ in 0..Local::SHARED {
            builder.add(FlowKind::Merge, &[]);
        }
        builder.out.frame_classes.insert(builder.classes.method(graph.method).class);
        builder.walk();
        builder.out
    }
}

impl Builder<'_> {
    pub fn add(&mut self, kind: FlowKind, inputs: &[Local]) -> Local {
        self.add_filtered(kind, Filter::ALL, inputs)
    }

    pub fn add_filtered(&mut self, kind: FlowKind, filter: Filter, inputs: &[Local]) -> Local {
        let inputs = std::array::from_fn(|index| inputs.get(index).copied().unwrap_or(Local::NEVER));
        self.out.flows.push(LocalFlow {
            kind,
            filter,
            inputs,
            predicate: self.predicate,
            frame: self.frame.into(),
        })
    }

    pub fn narrow(&mut self, flow: Local, filter: Filter) -> Local {
        self.add_filtered(FlowKind::Copy, filter, &[flow])
    }

    /// Any value that the node could have.
    pub fn unknown(&mut self, ty: Option<Type>, stamp: Stamp) -> Local {
        match ty {
            Some(Type::Ref) => self.add_filtered(FlowKind::Unknown, Filter::Within(stamp), &[]),
            _ => Local::ALWAYS,
        }
    }

    pub fn define(&mut self, value: Value, flow: Local) {
        self.current[value] = flow.into();
        self.out.map.nodes[value].result = flow;
    }

    /// A constant gets its flow where it is used, so that an object which only dead code uses stays out of
    /// the image.
    pub fn flow_of(&mut self, value: Value) -> Local {
        match (self.current[value].expand(), self.graph.constant(value)) {
            (Some(flow), _) => flow,
            (None, Some(constant)) => {
                let flow = self.add(FlowKind::Constant(constant), &[]);
                self.rename(value, flow);
                flow
            }
            (None, None) => unreachable!("{value} is used where its definition does not dominate"),
        }
    }

    fn rename(&mut self, value: Value, flow: Local) {
        self.shadowed.push((value, std::mem::replace(&mut self.current[value], flow.into())));
    }

    pub fn follow(&mut self, path: Path) {
        self.predicate = path.predicate;
        if let Some((value, flow)) = path.narrowed {
            self.rename(value, flow);
        }
    }

    pub fn scope(&self) -> usize {
        self.shadowed.len()
    }

    /// Forgets what was learned since [`Builder::scope`] returned `scope`.
    pub fn leave(&mut self, scope: usize) {
        for (value, flow) in self.shadowed.drain(scope..).rev() {
            self.current[value] = flow;
        }
    }

    /// Runs `build` as if control had taken `path`.
    pub fn along(&mut self, path: Path, build: impl FnOnce(&mut Self)) {
        let (scope, predicate) = (self.scope(), self.predicate);
        self.follow(path);
        build(self);
        self.leave(scope);
        self.predicate = predicate;
    }

    /// The paths on which an `I32` is not zero, and on which it is.
    pub fn split(&mut self, condition: Value) -> [Path; 2] {
        if let Some(&Test { subject, sides }) = self.tests.get(&condition) {
            return sides.map(|side| {
                let is_here = self.out.flows[side].predicate == self.predicate;
                Path::narrowing(subject, if is_here { side } else { self.narrow(side, Filter::ALL) })
            });
        }
        let flow = self.flow_of(condition);
        [Filter::Unequal(0), Filter::Equal(0)].map(|filter| self.guard(flow, filter))
    }

    /// The path on which a primitive passes the filter.
    pub fn guard(&mut self, flow: Local, filter: Filter) -> Path {
        Path::under(if flow == Local::ALWAYS { self.predicate } else { self.narrow(flow, filter) })
    }

    /// Makes sure that the image will have what a frame state and its callers name.
    pub fn cover_frames(&mut self, mut next: Option<State>) {
        let graph = self.graph;
        while let Some(state) = next.filter(|&state| self.seen_states.insert(state)) {
            let frame = &graph.states[state];
            self.out.frame_classes.insert(self.classes.method(frame.method).class);
            for constant in frame.values.iter().filter_map(|&value| graph.constant(value?)) {
                if constant.ty() == Type::Ref && constant != Constant::Null {
                    // Nodes share states, so the current predicate does not speak for every user.
                    let flow = self.add(FlowKind::Constant(constant), &[]);
                    self.out.flows[flow].predicate = Local::ALWAYS;
                }
            }
            next = frame.caller;
        }
    }
}
