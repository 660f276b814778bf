//! Copies what the solver would forget, and reads the fixed point into an [`Insight`].

use super::{Action, ActionKind, Analyzed, CallSite, Callee, Insight};
use crate::flows::{FlowGraph, FlowKind, Local, LocalCall, LocalFlow, Position};
use crate::lattice::{Lattice, TypeId, TypeState, Values};
use crate::solver::{Body, FlowId, Solver};
use crate::variant::VariantId;
use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap};
use ir::{Check, Constant, Initialization, Op};
use model::{ClassId, FieldId, MethodId, OrderedMap};
use rustc_hash::FxHashMap;
use std::sync::Arc;

#[derive(Default)]
pub struct Recording {
    /// The latest flows of each variant.
    graphs: SecondaryMap<VariantId, (PrimaryMap<Local, LocalFlow>, Vec<LocalCall>)>,
    methods: OrderedMap<MethodId, Vec<Analyzed>>,
    fields: FxHashMap<FieldId, TypeState>,
    saturated: FxHashMap<(MethodId, TypeId), Arc<[Callee]>>,
}

impl Recording {
    pub fn note(&mut self, variant: VariantId, graph: &FlowGraph) {
        self.graphs[variant] = (graph.flows.clone(), graph.calls.clone());
    }

    pub fn read(&mut self, solver: &Solver, bodies: &[Body]) {
        for (index, body) in bodies.iter().enumerate() {
            let analyzed = self.analyzed(solver, VariantId::new(index), body);
            self.methods.entry(solver.variant(VariantId::new(index)).method).or_default().push(analyzed);
        }
    }

    pub fn finish(self, lattice: Lattice) -> Insight {
        Insight { methods: self.methods, fields: self.fields, lattice }
    }

    fn analyzed(&mut self, solver: &Solver, variant: VariantId, body: &Body) -> Analyzed {
        let (flows, calls) = std::mem::take(&mut self.graphs[variant]);
        let (graph, state) = (&body.graph.decode(), |flow| solver.state(body.flows.get(flow)));
        let frames = graph.states.values().map(|it| (Position::of(it), it.caller));
        let mut analyzed = Analyzed {
            key: solver.variant(variant).key,
            is_stub: solver.variant(variant).key != crate::Key::Original
                && !solver.variants.full.contains_key(&variant),
            flows: flows.iter().map(|(id, &flow)| (flow, state(id))).collect(),
            frames: frames.collect(),
            calls: Vec::new(),
            actions: Vec::new(),
        };
        for (id, flow) in &flows {
            let frames = || analyzed.frames(flow.frame.expand(), graph.method);
            if let FlowKind::Call(index) = flow.kind {
                let LocalCall { method, is_virtual, ref arguments, .. } = calls[index as usize];
                let (callees, bound) = self.callees(solver, body.flows.get(id), method);
                let site = CallSite {
                    method,
                    frames: frames(),
                    is_virtual,
                    is_saturated: bound.is_some(),
                    bound,
                    callees,
                };
                analyzed.calls.push((site, arguments.clone()));
            } else if !state(flow.predicate).is_empty() {
                let kinds = action_kinds(solver, flow.kind, state(id)).into_iter().flatten();
                let actions: Vec<_> = kinds.map(|kind| Action { kind, frames: frames() }).collect();
                analyzed.actions.extend(actions);
            }
            if let FlowKind::Load(field) | FlowKind::Store(field) = flow.kind {
                self.fields.insert(field, solver.field_state(field));
            }
        }
        for &value in graph.reverse_postorder().into_iter().flat_map(|block| &graph.blocks[block].body) {
            if let (Op::Poll, Some(mark)) = (&graph.nodes[value].op, graph.nodes[value].state)
                && !state(body.map.nodes[value].after).is_empty()
            {
                let mark = &graph.states[mark];
                let frames = analyzed.frames(mark.caller, graph.method);
                analyzed.actions.push(Action { kind: ActionKind::Inlined(mark.method), frames });
            }
        }
        analyzed
    }

    /// Also returns the bound of a saturated call.
    fn callees(
        &mut self,
        solver: &Solver,
        call: FlowId,
        method: MethodId,
    ) -> (Arc<[Callee]>, Option<ClassId>) {
        let (site, receivers) = solver.resolution(call);
        let list = |receivers: &[TypeId]| {
            let mut selecting = FxHashMap::default();
            for class in receivers.iter().rev().map(|&ty| solver.lattice.hierarchy[ty].class) {
                selecting.insert(solver.host.program().dispatch(class, method), class);
            }
            let methods = site.callees.iter().map(|&callee| solver.variant(callee).method);
            methods.map(|method| Callee { method, receiver: selecting.get(&Some(method)).copied() }).collect()
        };
        let Values::Saturated(pool) = receivers else {
            return (list(solver.lattice.types(receivers)), None);
        };
        let hierarchy = &solver.lattice.hierarchy;
        let declaring = hierarchy.find(solver.classes().method(method).class);
        let bound = declaring.filter(|&declaring| !hierarchy.is_subtype(pool, declaring)).unwrap_or(pool);
        let shared = self.saturated.entry((method, pool));
        (shared.or_insert_with(|| list(solver.pool_of(pool))).clone(), Some(hierarchy[bound].class))
    }
}

/// What an enabled flow with this state does.
fn action_kinds(solver: &Solver, kind: FlowKind, state: TypeState) -> [Option<ActionKind>; 2] {
    let helper = |helper| ActionKind::Helper(helper, solver.host.program().helper(helper));
    let action = match kind {
        FlowKind::Helper(needed) => Some(helper(needed)),
        FlowKind::Failure(check) => {
            let named = if let Check::Cast(class) = check { Some(ActionKind::Name(class)) } else { None };
            return [(!state.is_empty()).then(|| helper(check.helper())), named];
        }
        FlowKind::Initialize(class) => match solver.host.constants().initialization(class) {
            Initialization::AtRunTime(method) => Some(ActionKind::Initialize(class, method)),
            _ => None,
        },
        FlowKind::New(class) => Some(ActionKind::Allocate(class)),
        FlowKind::Test(Some(class)) | FlowKind::Constant(Constant::Class(class)) => {
            Some(ActionKind::Name(class))
        }
        FlowKind::Load(field) => Some(ActionKind::Read(field)),
        FlowKind::Store(field) => Some(ActionKind::Write(field)),
        _ => None,
    };
    [action, None]
}
