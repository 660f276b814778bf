//! Links calls to their callees.

use super::pools::{Pool, Subscriber};
use super::{FlowId, Solver};
use crate::causes::CallCause;
use crate::flows::{FlowKind, LocalCall, Position};
use crate::lattice::{Filter, TypeId, Values};
use crate::variant::{Key, Variant, VariantId};
use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{PrimaryMap, entity_impl};
use ir::Constant;
use model::MethodId;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

/// Looking through this many costs less than one look into a large table.
const SEARCHED_CALLEES: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SiteId(u32);
entity_impl!(SiteId, "site");

/// A call in a method, or the one that stands in for all saturated calls of a method on the same bound.
pub struct Site {
    caller: VariantId,
    position: Position,
    method: MethodId,
    is_virtual: bool,
    arguments: SmallVec<[FlowId; 4]>,
    result: FlowId,
    pub callees: SmallVec<[VariantId; 2]>,
    /// The site that stands in for this one.
    shared: PackedOption<SiteId>,
}

impl Site {
    pub(super) fn new(
        caller: VariantId,
        call: &LocalCall,
        arguments: SmallVec<[FlowId; 4]>,
        result: FlowId,
    ) -> Site {
        let LocalCall { method, is_virtual, position, .. } = *call;
        let (callees, shared) = (SmallVec::new(), None.into());
        Site { caller, position, method, is_virtual, arguments, result, callees, shared }
    }
}

#[derive(Default)]
pub(super) struct Calls {
    sites: PrimaryMap<SiteId, Site>,
    /// The callees after each site's first [`SEARCHED_CALLEES`].
    linked: FxHashSet<(SiteId, VariantId)>,
    shared: FxHashMap<(MethodId, TypeId, Key), SiteId>,
    /// The sites that each shared one stands in for.
    members: FxHashMap<SiteId, Vec<SiteId>>,
    watched: Vec<(SiteId, MethodId)>,
    reported: FxHashMap<(SiteId, MethodId), SmallVec<[Option<Constant>; 4]>>,
}

impl Calls {
    pub fn add(&mut self, site: Site) -> SiteId {
        self.sites.push(site)
    }

    fn is_new_link(&mut self, site: SiteId, callee: VariantId) -> bool {
        let callees = &self.sites[site].callees;
        !callees.iter().take(SEARCHED_CALLEES).any(|&linked| linked == callee)
            && (callees.len() < SEARCHED_CALLEES || self.linked.insert((site, callee)))
    }
}

impl Solver<'_> {
    /// The site that knows the callees of a call's flow, and the call's receivers if it is virtual.
    pub fn resolution(&self, call: FlowId) -> (&Site, Values) {
        let FlowKind::Call(site) = self.flows[call].kind else { unreachable!("{call} is not a call") };
        let site = SiteId(site);
        (&self.calls.sites[self.calls.sites[site].shared.expand().unwrap_or(site)], self.flows[call].handled)
    }

    pub(super) fn enable_call(&mut self, id: SiteId) {
        let Site { caller, position, method, is_virtual, result, .. } = self.calls.sites[id];
        if is_virtual && self.limits.rapid {
            let declaring = self.type_of(self.classes().method(method).class);
            self.update_call(id, Values::Saturated(declaring));
        } else if is_virtual {
            self.flows[result].inputs[0] = self.calls.sites[id].arguments[0];
            self.observe_inputs(result, 1);
        } else {
            let callee = self.reach_variant(Variant::original(method), CallCause::Call { caller, position });
            self.link_callee(id, callee);
        }
    }

    /// Links a virtual call for the receivers that are new to it.
    pub(super) fn update_call(&mut self, id: SiteId, receivers: Values) {
        let handled = std::mem::replace(&mut self.flows[self.calls.sites[id].result].handled, receivers);
        match receivers {
            _ if receivers == handled => {}
            Values::Saturated(bound) => self.share(id, bound),
            Values::Object(object) => self.dispatch(id, self.lattice.objects[object].ty, Some(receivers)),
            _ => {
                // The callee of a constant receiver knows that one object alone.
                let known = if matches!(handled, Values::Object(_)) { Values::None } else { handled };
                for ty in self.lattice.added_types(receivers, known) {
                    self.dispatch(id, ty, None);
                }
            }
        }
    }

    /// Links the callee for one class of receivers, and gives it that class alone, or just the `constant`.
    pub(super) fn dispatch(&mut self, id: SiteId, ty: TypeId, constant: Option<Values>) {
        let Site { caller, position, method, result, .. } = self.calls.sites[id];
        let receiver = self.lattice.hierarchy[ty].class;
        let Some(target) = self.host.program().dispatch(receiver, method) else { return };
        let is_saturated = self.flows[result].kind == FlowKind::Merge;
        let cause = CallCause::Dispatch { caller, position, receiver, is_saturated };
        let callee = self.reach_variant(Variant::original(target), cause);
        if self.calls.is_new_link(id, callee) {
            self.link_callee(id, callee);
        }
        let receivers = constant.unwrap_or_else(|| self.lattice.only(ty));
        let others = self.variants.receivers.get(&(self.variant(caller).key, callee)).cloned();
        for variant in std::iter::once(callee).chain(others.into_iter().flatten()) {
            if let Some(&this) = self.methods[variant].parameters.first() {
                self.add(this, receivers.into());
            }
        }
    }

    fn link_flows(&mut self, id: SiteId, callee: VariantId, passes_arguments: bool) {
        let site = &self.calls.sites[id];
        let pairs = site.arguments.iter().copied().zip(self.methods[callee].parameters.iter().copied());
        let pairs: SmallVec<[_; 8]> =
            pairs.skip(site.is_virtual.into()).filter(|_| passes_arguments).collect();
        let result = site.result;
        for (argument, parameter) in pairs {
            self.connect(argument, parameter);
        }
        self.connect(self.methods[callee].result, result);
    }

    fn link_callee(&mut self, id: SiteId, callee: VariantId) {
        let Site { caller, position, ref mut callees, .. } = self.calls.sites[id];
        callees.push(callee);
        self.link_flows(id, callee, true);
        self.link_variants(callee, caller, position, |solver, other, passes| {
            solver.link_flows(id, other, passes)
        });
        let method = self.variant(callee).method;
        if self.host.watches(method) {
            self.calls.watched.push((id, method));
        }
    }

    /// Hands a saturated call over to the shared site, so that each callee is linked once and not once a call.
    fn share(&mut self, id: SiteId, bound: TypeId) {
        let Site { caller, method, result, .. } = self.calls.sites[id];
        let declaring = self.type_of(self.classes().method(method).class);
        let key = (method, bound, self.variant(caller).key);
        let shared = self.calls.shared.get(&key).copied().unwrap_or_else(|| {
            let shared = self.new_shared_site(id);
            self.calls.shared.insert(key, shared);
            let pool = if self.limits.rapid { Pool::All } else { Pool::Of(bound) };
            self.subscribe(pool, declaring, Subscriber::Call(shared));
            shared
        });
        if std::mem::replace(&mut self.calls.sites[id].shared, shared.into()) == shared.into() {
            return;
        }
        self.calls.members.entry(shared).or_default().push(id);
        for index in 1..self.calls.sites[id].arguments.len() {
            self.connect(self.calls.sites[id].arguments[index], self.calls.sites[shared].arguments[index]);
        }
        self.connect(self.calls.sites[shared].result, result);
    }

    fn new_shared_site(&mut self, first: SiteId) -> SiteId {
        let descriptor = &self.classes().method(self.calls.sites[first].method).descriptor;
        let (parameters, result) = model::split_descriptor(descriptor).unwrap_or_default();
        let filters: Vec<_> = parameters.iter().map(|parameter| self.declared(parameter)).collect();
        let result = self.new_merge(self.declared(result));
        let arguments =
            [Filter::ALL].into_iter().chain(filters).map(|filter| self.new_merge(filter)).collect();
        let (callees, shared) = (SmallVec::new(), None.into());
        self.calls.add(Site { arguments, result, callees, shared, ..self.calls.sites[first] })
    }

    /// Tells the host of the watched calls that are new, or whose constant arguments have changed.
    pub(super) fn report_watched_calls(&mut self) {
        for &(linked, callee) in &self.calls.watched {
            for &id in self.calls.members.get(&linked).map_or(std::slice::from_ref(&linked), Vec::as_slice) {
                let site = &self.calls.sites[id];
                let states = site.arguments.iter().map(|&argument| self.flows[argument].state);
                if self.flows[site.result].is_retired || states.clone().any(|state| state.is_empty()) {
                    continue;
                }
                let arguments: SmallVec<_> = states.map(|state| self.lattice.constant(state)).collect();
                if self.calls.reported.get(&(id, callee)) != Some(&arguments) {
                    self.host.observe(site.position.method, callee, &arguments);
                    self.calls.reported.insert((id, callee), arguments);
                }
            }
        }
    }
}
