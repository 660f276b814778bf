//! Links the methods' flow graphs into one, and propagates type states through it until nothing changes.
//!
//! The solver runs on one thread and takes its work first come, first served, which is what makes the results
//! reproducible.

mod arena;
mod bodies;
mod calls;
mod evaluate;
mod fields;
mod heap;
mod instances;
mod pools;
mod slots;
mod variants;

pub use bodies::{Body, FlowRange};
pub use calls::Site;
pub use fields::FieldUse;

use crate::causes::{Causes, ReadCause};
use crate::flows::{FlowKind, Local};
use crate::lattice::{Filter, ImageObject, Lattice, Remainder, TypeId, TypeState, Values};
use crate::variant::VariantId;
use crate::{Host, Limits, Roots};
use arena::Arena;
use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};
use ir::Stamp;
use model::{ClassId, Classes, FieldId, ObjectId, OrderedSet};
use pools::Pool;
use rustc_hash::FxHashSet;
use std::collections::VecDeque;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct FlowId(u32);
entity_impl!(FlowId, "flow");

impl FlowId {
    const ALWAYS: FlowId = FlowId(0);
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct LinkId(u32);
entity_impl!(LinkId, "link");

struct Flow {
    kind: FlowKind,
    filter: Filter,
    inputs: [FlowId; 2],
    state: TypeState,
    /// The receivers or arrays that the flow has been linked for.
    handled: Values,
    /// None for a flow that methods share, such as a field's.
    owner: PackedOption<VariantId>,
    first_link: PackedOption<LinkId>,
    /// The list of the flows that wait for this one as their predicate.
    first_waiting: PackedOption<FlowId>,
    next_waiting: PackedOption<FlowId>,
    is_queued: bool,
    /// It belongs to a graph that has been replaced.
    is_retired: bool,
}

/// An entry in the list of those that depend on a flow's state.
#[derive(Clone, Copy)]
struct Link {
    target: FlowId,
    role: Role,
    next: PackedOption<LinkId>,
}

#[derive(Clone, Copy)]
enum Role {
    /// The target takes the state.
    Use,
    /// The target is evaluated again.
    Observer,
}

enum Task {
    Enable(FlowId),
    Propagate(FlowId),
    ScanObject(ImageObject),
    ScanField(FieldId),
    ScanSlot(ImageObject, FieldId),
    /// The second type joins the pool of the first.
    Join(TypeId, TypeId),
}

pub struct Solver<'a> {
    pub host: &'a mut dyn Host,
    limits: &'a Limits,
    pub lattice: Lattice,
    pub causes: Causes,
    /// The classes that need a hub and a mirror.
    pub reached: OrderedSet<ClassId>,
    flows: Arena<FlowId, Flow>,
    links: Arena<LinkId, Link>,
    tasks: VecDeque<Task>,
    methods: PrimaryMap<VariantId, bodies::MethodFlows>,
    /// The variants whose graphs the next waves prepare.
    pending: VecDeque<VariantId>,
    pub variants: variants::Variants,
    calls: calls::Calls,
    types: SecondaryMap<TypeId, instances::TypeFlows>,
    fields: SecondaryMap<FieldId, fields::FieldFlows>,
    slots: slots::Slots,
    pools: pools::Pools,
    /// The flows that have been linked to a [`Remainder`] of their filter, with the bound that it was cut from.
    remainders: FxHashSet<(FlowId, TypeId)>,
    objects: SecondaryMap<ObjectId, PackedOption<ImageObject>>,
    heap_ids: PrimaryMap<ImageObject, ObjectId>,
    object_class: ClassId,
}

impl<'a> Solver<'a> {
    pub fn new(host: &'a mut dyn Host, roots: &Roots, limits: &'a Limits) -> Solver<'a> {
        let object_class = host.program().classes().find_class("java/lang/Object");
        let mut solver = Solver {
            host,
            limits,
            lattice: Lattice::new(limits.saturation),
            causes: Causes::default(),
            reached: OrderedSet::default(),
            flows: Arena::new(),
            links: Arena::new(),
            tasks: VecDeque::new(),
            methods: PrimaryMap::new(),
            pending: VecDeque::new(),
            variants: variants::Variants::default(),
            calls: calls::Calls::default(),
            types: SecondaryMap::new(),
            fields: SecondaryMap::new(),
            slots: slots::Slots::default(),
            pools: pools::Pools::default(),
            remainders: FxHashSet::default(),
            objects: SecondaryMap::new(),
            heap_ids: PrimaryMap::new(),
            object_class: object_class.expect("every program has java.lang.Object"),
        };
        for _ in 0..Local::SHARED {
            solver.new_merge(Filter::ALL);
        }
        solver.flows[FlowId::ALWAYS].state = TypeState::ANY_PRIMITIVE;
        roots.methods.iter().for_each(|&method| solver.add_root(method));
        roots.instantiated.iter().for_each(|&class| solver.add_root_class(class));
        roots.open_fields.iter().for_each(|&field| solver.open(field));
        for &field in &roots.cleared_fields {
            solver.read(field, ReadCause::Open);
            solver.overwrite(field);
            solver.add_zero(field);
        }
        solver
    }

    /// Works until a method's graph is needed, and returns a wave of those that are. None means the fixed point.
    pub fn solve(&mut self) -> Vec<VariantId> {
        let _span = tracing::info_span!("solve").entered();
        loop {
            while let Some(task) = self.tasks.pop_front() {
                match task {
                    Task::Enable(flow) => self.enable(flow),
                    Task::Propagate(flow) => self.propagate(flow),
                    Task::ScanObject(object) => self.scan_object(object),
                    Task::ScanField(field) => self.scan_field(field),
                    Task::ScanSlot(object, field) => self.scan_slot(Some(object), field),
                    Task::Join(bound, ty) => self.join_pool(Pool::Of(bound), ty),
                }
            }
            if !self.pending.is_empty() {
                return self.pending.drain(..self.pending.len().min(self.limits.wave)).collect();
            }
            self.report_watched_calls();
            let changes = self.host.take_changes();
            if changes.is_empty() {
                return Vec::new();
            }
            self.apply(&changes);
        }
    }

    pub fn state(&self, flow: FlowId) -> TypeState {
        self.flows[flow].state
    }

    pub fn classes(&self) -> &dyn Classes {
        self.host.program().classes()
    }

    fn type_of(&mut self, class: ClassId) -> TypeId {
        self.lattice.hierarchy.intern(self.host.program().classes(), class)
    }

    fn owner(&self, flow: FlowId) -> VariantId {
        self.flows[flow].owner.expect("only the flows of methods act")
    }

    fn new_flow(&mut self, kind: FlowKind, filter: Filter, inputs: [FlowId; 2]) -> FlowId {
        self.flows.push(Flow {
            kind,
            filter,
            inputs,
            state: TypeState::EMPTY,
            handled: Values::None,
            owner: None.into(),
            first_link: None.into(),
            first_waiting: None.into(),
            next_waiting: None.into(),
            is_queued: false,
            is_retired: false,
        })
    }

    fn new_merge(&mut self, filter: Filter) -> FlowId {
        self.new_flow(FlowKind::Merge, filter, [FlowId::ALWAYS; 2])
    }

    /// Adds as much of `state` to the flow as passes its filter.
    fn add(&mut self, id: FlowId, state: TypeState) {
        let Flow { filter, state: old, is_retired, .. } = self.flows[id];
        if state == old || state.is_empty() || is_retired {
            return;
        }
        if state == TypeState::ANY_PRIMITIVE && !old.null && filter == Filter::ALL {
            return self.set_state(id, state);
        }
        let filtered = self.lattice.filter(self.host.program().classes(), filter, state);
        let joined = self.lattice.join(old, filtered.state, filtered.bound);
        if joined != old {
            self.set_state(id, joined);
        }
        if let Values::Saturated(bound) = self.state(id).values {
            [old.values, filtered.state.values].into_iter().for_each(|values| self.pour(values, bound));
        }
        if let Some(Remainder { wide, within, exact }) = filtered.remainder
            && self.remainders.insert((id, wide))
        {
            let source = self.instances(Pool::Of(wide), within, exact);
            self.connect(source, id);
        }
    }

    fn set_state(&mut self, id: FlowId, state: TypeState) {
        let flow = &mut self.flows[id];
        flow.state = state;
        if !std::mem::replace(&mut flow.is_queued, true) {
            self.tasks.push_back(Task::Propagate(id));
        }
    }

    /// Lets in what a field or a parameter of this type can hold. The flow then saturates with no wider bound.
    fn declared(&self, descriptor: &str) -> Filter {
        let is_reference = descriptor.starts_with(['L', '[']);
        Filter::Within(Stamp::declared(is_reference.then(|| self.classes().find_type(descriptor)).flatten()))
    }

    /// From now on, `target` gets all that `source` holds.
    fn connect(&mut self, source: FlowId, target: FlowId) {
        self.link(source, target, Role::Use);
        self.add(target, self.state(source));
    }

    fn link(&mut self, source: FlowId, target: FlowId, role: Role) {
        let flow = &mut self.flows[source];
        let is_final = source.as_u32() < Local::SHARED as u32
            || flow.state == TypeState::ANY_PRIMITIVE
            || (matches!(flow.kind, FlowKind::Constant(_) | FlowKind::New(_)) && !flow.state.is_empty());
        if !is_final {
            flow.first_link = self.links.push(Link { target, role, next: flow.first_link }).into();
        }
    }

    fn propagate(&mut self, id: FlowId) {
        let flow = &mut self.flows[id];
        flow.is_queued = false;
        let (state, mut next_link, mut next_waiting) =
            (flow.state, flow.first_link, flow.first_waiting.take());
        if let FlowKind::Failure(check) = flow.kind {
            self.fail(check, id);
        }
        while let Some(waiting) = next_waiting {
            self.tasks.push_back(Task::Enable(waiting));
            next_waiting = self.flows[waiting].next_waiting.expand();
        }
        while let Some(link) = next_link.expand() {
            let Link { target, role, next } = self.links[link];
            match role {
                Role::Use => self.add(target, state),
                Role::Observer => self.evaluate(target),
            }
            next_link = next;
        }
    }
}
