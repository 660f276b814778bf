//! What the analysis keeps, on request, for those who want to see into it: every edge of the call graph, and
//! every method's flows with their final states. An ordinary build keeps first causes alone.

mod flow_view;
mod record;

pub use flow_view::{CallView, FlowView, MethodView, PositionView, StateView};
pub(crate) use record::Recording;

use crate::flows::{Local, LocalFlow, Position};
use crate::lattice::{Lattice, TypeState};
use crate::variant::Key;
use cranelift_entity::{EntityRef, PrimaryMap};
use ir::{Constant, Helper, State};
use model::{ClassId, FieldId, MethodId, OrderedMap};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::sync::Arc;

/// Where an operation is: its own method first, then each call through which that was inlined.
pub type Frames = SmallVec<[Position; 2]>;

/// A live call.
#[derive(Clone, Debug)]
pub struct CallSite {
    /// The method that the call names.
    pub method: MethodId,
    pub frames: Frames,
    pub is_virtual: bool,
    /// Its receivers outgrew [`Limits::saturation`](crate::Limits), so it calls every class in their pool.
    pub is_saturated: bool,
    /// If it is saturated, the type of which those are subtypes.
    pub bound: Option<ClassId>,
    /// Saturated calls of one method on one bound share this list. Tell that by its address, and a walk over
    /// the call graph stays linear.
    pub callees: Arc<[Callee]>,
}

#[derive(Clone, Copy, Debug)]
pub struct Callee {
    pub method: MethodId,
    /// For a virtual call, the first class of receivers that selects the method.
    pub receiver: Option<ClassId>,
}

/// Something other than a call that live code does.
#[derive(Clone, Debug)]
pub struct Action {
    pub kind: ActionKind,
    pub frames: Frames,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ActionKind {
    /// A call that was inlined before the analysis. Only [`Mode::Explain`](crate::Mode) notes these.
    Inlined(MethodId),
    /// An operation calls the helper, which is this method.
    Helper(Helper, MethodId),
    /// The method initializes the class at run time.
    Initialize(ClassId, MethodId),
    Allocate(ClassId),
    /// A cast, a type test or a class literal.
    Name(ClassId),
    Read(FieldId),
    Write(FieldId),
}

pub struct Insight {
    methods: OrderedMap<MethodId, Vec<Analyzed>>,
    fields: FxHashMap<FieldId, TypeState>,
    lattice: Lattice,
}

/// One variant of a method, at the fixed point.
struct Analyzed {
    key: Key,
    is_stub: bool,
    flows: Vec<(LocalFlow, TypeState)>,
    frames: PrimaryMap<State, (Position, Option<State>)>,
    /// Every call, live or not, with the flows of its arguments.
    calls: Vec<(CallSite, SmallVec<[Local; 4]>)>,
    actions: Vec<Action>,
}

impl Insight {
    /// The calls of a reachable method that have any callee, in the order of its code.
    pub fn call_sites(&self, method: MethodId) -> impl Iterator<Item = &CallSite> {
        let sites = self.variants(method).iter().flat_map(|variant| &variant.calls).map(|(site, _)| site);
        sites.filter(|site| !site.callees.is_empty())
    }

    pub fn actions(&self, method: MethodId) -> impl Iterator<Item = &Action> {
        self.variants(method).iter().flat_map(|variant| &variant.actions)
    }

    /// Every call, with a way to tell which of its arguments are constants.
    pub(crate) fn calls_with_constants(
        &self,
        method: MethodId,
    ) -> impl Iterator<Item = (&CallSite, impl Fn() -> Vec<Option<Constant>>)> {
        self.variants(method).iter().flat_map(move |variant| {
            let constant = move |flow: &Local| self.lattice.constant(variant.flows[flow.index()].1);
            variant
                .calls
                .iter()
                .map(move |(site, arguments)| (site, move || arguments.iter().map(constant).collect()))
        })
    }

    /// Its variants besides the original, each with whether it is a stub.
    pub fn other_variants(&self, method: MethodId) -> impl Iterator<Item = (Key, bool)> {
        self.variants(method).iter().filter(|it| it.key != Key::Original).map(|it| (it.key, it.is_stub))
    }

    fn variants(&self, method: MethodId) -> &[Analyzed] {
        self.methods.get(&method).map_or(&[], Vec::as_slice)
    }
}

impl Analyzed {
    fn frames(&self, innermost: Option<State>, method: MethodId) -> Frames {
        let states = std::iter::successors(innermost, |&state| self.frames[state].1);
        let mut frames: Frames = states.map(|state| self.frames[state].0).collect();
        if frames.last().is_none_or(|outermost| outermost.method != method) {
            frames.push(Position::somewhere_in(method));
        }
        frames
    }
}
