//! The reachable methods, and the graphs that are installed in them.

use super::{FlowId, Site, Solver, Task};
use crate::causes::CallCause;
use crate::flows::{FlowGraph, FlowKind, FlowMap, Local, Undecided};
use crate::lattice::{Filter, TypeState, Values};
use crate::variant::{Variant, VariantId};
use ir::{Check, Constant, Encoded, Helper, Initialization};
use model::{ClassId, Kind, MethodId};
use std::ops::Range;

/// Callers link to the parameters and the result, which outlast any one body.
pub(super) struct MethodFlows {
    pub parameters: Box<[FlowId]>,
    pub result: FlowId,
    body: Option<Body>,
    undecided: Undecided,
    /// How many bodies it has had.
    preparations: usize,
    is_pending: bool,
    /// Generated code or the runtime calls it, with any arguments.
    is_entry: bool,
}

/// A prepared graph, and where its flows are.
pub struct Body {
    pub graph: Encoded,
    pub map: FlowMap,
    pub flows: FlowRange,
}

#[derive(Clone)]
pub struct FlowRange(Range<u32>);

impl FlowRange {
    pub fn get(&self, local: Local) -> FlowId {
        match local.as_u32().checked_sub(Local::SHARED as u32) {
            Some(index) => FlowId(self.0.start + index),
            None => FlowId(local.as_u32()),
        }
    }
}

impl Solver<'_> {
    pub fn variant(&self, id: VariantId) -> Variant {
        *id.entry(&self.causes.variants).0
    }

    pub fn take_bodies(&mut self) -> Vec<Body> {
        self.methods.values_mut().map(|method| method.body.take().expect("no variant is pending")).collect()
    }

    pub(super) fn reach_variant(&mut self, variant: Variant, cause: CallCause) -> VariantId {
        if let Some(id) = VariantId::find(variant, &self.causes.variants) {
            return id;
        }
        self.causes.variants.insert(variant, cause);
        let class = self.classes().method(variant.method).class;
        self.host.class_used(class);
        let count = self.classes().method(variant.method).signature.parameters.len();
        let method = MethodFlows {
            parameters: (0..count).map(|_| self.new_merge(Filter::ALL)).collect(),
            result: self.new_merge(Filter::ALL),
            body: None,
            undecided: Undecided::default(),
            preparations: 0,
            is_pending: true,
            is_entry: false,
        };
        let id = self.methods.push(method);
        self.pending.push_back(id);
        self.host.expect(variant.method);
        id
    }

    /// Gives a variant its body, in place of any earlier one. What that one has caused stays.
    pub fn install(&mut self, variant: VariantId, graph: Encoded, local: FlowGraph) {
        if let Some(stale) = self.methods[variant].body.take() {
            stale.flows.0.for_each(|flow| self.flows[FlowId(flow)].is_retired = true);
        }
        let start = self.flows.next_key().as_u32();
        let range = FlowRange(start..start + (local.flows.len() - Local::SHARED) as u32);
        for (id, flow) in local.flows.iter().skip(Local::SHARED) {
            let kind = match flow.kind {
                FlowKind::Call(index) => {
                    let call = &local.calls[index as usize];
                    let arguments = call.arguments.iter().map(|&argument| range.get(argument)).collect();
                    FlowKind::Call(
                        self.calls.add(Site::new(variant, call, arguments, range.get(id))).as_u32(),
                    )
                }
                FlowKind::Parameter(index) => {
                    // It then saturates with no wider bound.
                    self.flows[self.methods[variant].parameters[usize::from(index)]].filter = flow.filter;
                    flow.kind
                }
                kind => kind,
            };
            let id = self.new_flow(kind, flow.filter, flow.inputs.map(|input| range.get(input)));
            self.flows[id].owner = variant.into();
        }
        let acting = || local.flows.iter().filter(|(_, flow)| flow.kind != FlowKind::Merge);
        let unconditional = acting().filter(|(_, flow)| flow.predicate == Local::ALWAYS);
        self.tasks.extend(unconditional.map(|(id, _)| Task::Enable(range.get(id))));
        // Backwards, so that each list of waiting flows is in the order of the code.
        for (id, flow) in acting().rev().filter(|(_, flow)| flow.predicate != Local::ALWAYS) {
            let (id, predicate) = (range.get(id), range.get(flow.predicate));
            self.flows[id].next_waiting =
                std::mem::replace(&mut self.flows[predicate].first_waiting, id.into());
        }
        for &class in &local.frame_classes {
            self.reach_class(class);
            self.host.class_inlined(class);
        }

        let method = &mut self.methods[variant];
        method.body = Some(Body { graph, map: local.map, flows: range });
        method.undecided = local.undecided;
        method.preparations += 1;
        method.is_pending = false;
    }

    pub(super) fn prepare_again(&mut self, variant: VariantId) {
        if !std::mem::replace(&mut self.methods[variant].is_pending, true) {
            self.pending.push_back(variant);
        }
    }

    pub(super) fn add_root(&mut self, method: MethodId) {
        self.enter(method, CallCause::Root, 0);
    }

    /// `object` is the first argument, if that is a reference. The others may be anything.
    pub(super) fn call_helper(&mut self, helper: Helper, user: VariantId, object: FlowId) {
        let method = self.host.program().helper(helper);
        let takes_object =
            self.classes().method(method).signature.parameters.first() == Some(&Kind::Reference);
        let callee = self.enter(method, CallCause::Helper { user, helper }, takes_object.into());
        if takes_object {
            self.connect(object, self.methods[callee].parameters[0]);
        }
    }

    /// Runs once, when the check's flow first shows that it can fail.
    pub(super) fn fail(&mut self, check: Check, failure: FlowId) {
        if std::mem::replace(&mut self.flows[failure].handled, Values::AnyPrimitive) != Values::None {
            return;
        }
        let object = if check == Check::Store { self.flows[failure].inputs[1] } else { failure };
        self.call_helper(check.helper(), self.owner(failure), object);
        if let Check::Cast(class) = check {
            self.reach_class(class);
        }
    }

    pub(super) fn initialize(&mut self, class: ClassId, user: VariantId) {
        if let Initialization::AtRunTime(method) = self.host.constants().initialization(class) {
            self.reach_class(class);
            self.enter(method, CallCause::Initializer { user, class }, 0);
        }
    }

    /// All but the first `known` arguments may be anything.
    fn enter(&mut self, method: MethodId, cause: CallCause, known: usize) -> VariantId {
        let variant = self.reach_variant(Variant::original(method), cause);
        if !std::mem::replace(&mut self.methods[variant].is_entry, true) {
            let declared = self.classes().method(method);
            let kinds = declared.signature.parameters.clone();
            let types = model::split_descriptor(&declared.descriptor).unwrap_or_default().0;
            let mut classes: Vec<_> = types.into_iter().map(|ty| self.classes().find_type(ty)).collect();
            classes.splice(..0, (!declared.is_static()).then_some(Some(declared.class)));
            for ((&kind, class), parameter) in
                kinds.iter().zip(classes).zip(self.methods[variant].parameters.clone()).skip(known)
            {
                match kind {
                    Kind::Reference => self.add_any_reference(parameter, class),
                    _ => self.add(parameter, TypeState::ANY_PRIMITIVE),
                }
            }
        }
        variant
    }

    pub(super) fn decide(&mut self, class: ClassId) {
        if self.host.constants().initialization(class) == Initialization::Undecided {
            tracing::info_span!("initialize", class = self.classes().class(class).java_name())
                .in_scope(|| self.host.decide(class));
        }
    }

    /// Decides a class that live code needs, and lets control go on, unless one of the class's objects can now
    /// be folded into the graph. Then the graph is prepared again before the code that uses the object is
    /// enabled: a constant handle, say, must collapse before its generic code is reached.
    pub(super) fn pass_decision(&mut self, flow: FlowId, class: ClassId) {
        self.decide(class);
        let variant = self.owner(flow);
        let is_stale = self.methods[variant].undecided.loaded_statics.iter().any(|&field| {
            self.classes().field(field).class == class
                && matches!(
                    self.host.constants().static_value(field),
                    Some(Constant::Object(_) | Constant::Class(_) | Constant::String(_))
                )
        });
        if !is_stale {
            return self.add(flow, TypeState::ANY_PRIMITIVE);
        }
        self.prepare_again(variant);
        if self.methods[variant].preparations >= self.limits.lazy_preparations {
            for class in std::mem::take(&mut self.methods[variant].undecided.classes) {
                self.decide(class);
            }
        }
    }
}
