//! What a saturated state stands for: the *pool* of its bound, which holds every class that has entered any flow
//! saturated with that bound. An object that stays among a few flows is thus no receiver of saturated calls.

use super::calls::SiteId;
use super::{FlowId, Solver, Task};
use crate::flows::SlotAccess;
use crate::lattice::{Filter, TypeId, TypeState, Values};
use ir::Stamp;
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Pool {
    /// Every instantiated class: what an unknown value may be.
    All,
    Of(TypeId),
}

/// Hears of each class of a pool that is a subtype of some type.
#[derive(Clone, Copy)]
pub(super) enum Subscriber {
    Instances(FlowId),
    Call(SiteId),
    Slots(FlowId, SlotAccess),
    Pool(TypeId),
}

/// The part of a pool that lies within one type.
#[derive(Default)]
struct Part {
    members: Vec<TypeId>,
    subscribers: Vec<Subscriber>,
}

#[derive(Default)]
pub(super) struct Pools {
    parts: FxHashMap<(Pool, TypeId), Part>,
    /// What has been poured into each bound's pool.
    poured: FxHashSet<(Values, TypeId)>,
    admitted: FxHashSet<(TypeId, TypeId)>,
    /// The flows of parts, or of just the type itself.
    flows: FxHashMap<(Pool, TypeId, bool), FlowId>,
}

impl Solver<'_> {
    /// The classes that a state saturated with `bound` stands for.
    pub fn pool_of(&self, bound: TypeId) -> &[TypeId] {
        self.members(Pool::Of(bound), bound)
    }

    pub(super) fn members(&self, pool: Pool, within: TypeId) -> &[TypeId] {
        self.pools.parts.get(&(pool, within)).map_or(&[], |part| &part.members)
    }

    /// `values` have entered a flow that is saturated with `bound`.
    pub(super) fn pour(&mut self, values: Values, bound: TypeId) {
        if values == Values::Saturated(bound) || !self.pools.poured.insert((values, bound)) {
            return;
        }
        match values {
            Values::Saturated(source) => self.subscribe(Pool::Of(source), bound, Subscriber::Pool(bound)),
            _ => self
                .lattice
                .added_types(values, Values::None)
                .into_iter()
                .for_each(|ty| self.admit(bound, ty)),
        }
    }

    /// The rest waits its turn, since pools can feed each other in long chains.
    fn admit(&mut self, bound: TypeId, ty: TypeId) {
        if self.pools.admitted.insert((bound, ty)) {
            self.tasks.push_back(Task::Join(bound, ty));
        }
    }

    /// Adds a class that is new to the pool.
    pub(super) fn join_pool(&mut self, pool: Pool, ty: TypeId) {
        let mut subscribers = Vec::new();
        for &supertype in &self.lattice.hierarchy[ty].supertypes {
            let part = self.pools.parts.entry((pool, supertype)).or_default();
            part.members.push(ty);
            subscribers.extend_from_slice(&part.subscribers);
        }
        subscribers.into_iter().for_each(|subscriber| self.notify(subscriber, ty));
    }

    pub(super) fn subscribe(&mut self, pool: Pool, within: TypeId, subscriber: Subscriber) {
        let part = self.pools.parts.entry((pool, within)).or_default();
        part.subscribers.push(subscriber);
        part.members.clone().into_iter().for_each(|ty| self.notify(subscriber, ty));
    }

    fn notify(&mut self, subscriber: Subscriber, ty: TypeId) {
        match subscriber {
            Subscriber::Instances(flow) => {
                let instances = self.lattice.only(ty);
                self.add(flow, TypeState::from(instances));
            }
            Subscriber::Call(site) => self.dispatch(site, ty, None),
            Subscriber::Slots(user, access) => self.link_slots(user, access, ty),
            Subscriber::Pool(bound) => self.admit(bound, ty),
        }
    }

    /// The flow of the pool's instances of a type, or of that very class. It too saturates.
    pub(super) fn instances(&mut self, pool: Pool, ty: TypeId, exact: bool) -> FlowId {
        self.pools.flows.get(&(pool, ty, exact)).copied().unwrap_or_else(|| {
            let class = Some(self.lattice.hierarchy[ty].class);
            let flow = self.new_merge(Filter::Within(Stamp { class, exact, non_null: true }));
            self.pools.flows.insert((pool, ty, exact), flow);
            self.subscribe(pool, ty, Subscriber::Instances(flow));
            flow
        })
    }
}
