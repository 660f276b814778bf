//! One object, the *rest*, stands for all that a full set has turned away.
//!
//! Its fields hold what those of all objects made after initialization hold, so a static's object is still followed
//! through it. A call on it runs every implementation that the type flows have reached.

use super::calls::SiteId;
use super::instances::Context;
use super::sets::SetId;
use super::{Cause, Heap, Kind, ObjectId, Phase};
use crate::library::{self, OBJECT};
use model::{Classes, MethodId, OrderedSet};
use std::sync::Arc;

/// The parameters and then the result that all calls of one method on the rest share.
pub type Hub = Arc<[SetId]>;

impl Heap<'_> {
    pub(super) fn rest(&mut self) -> ObjectId {
        if let Some(rest) = self.known.rest {
            return rest;
        }
        let class = self.classes.find_class(OBJECT).expect("every program has java.lang.Object");
        let rest = self.unique(class, Kind::Rest, false);
        *self.known.rest.insert(rest)
    }

    /// Initializers seldom get this far, and following them would copy the whole program.
    pub(super) fn dispatch_on_rest(&mut self, site: SiteId) {
        if self.phase(site) == Phase::Running {
            let hub = self.hub(site, self.sites[site].method);
            (1..hub.len() - 1).for_each(|index| self.copy(self.argument_set(site, index), hub[index]));
            self.copy(hub[hub.len() - 1], self.result_set(site));
        }
    }

    fn hub(&mut self, site: SiteId, method: MethodId) -> Hub {
        if let Some(known) = self.known.hubs.get(&method) {
            return known.clone();
        }
        let (classes, subject, rest) = (self.classes, self.subject, self.rest());
        let (parameters, result) = library::signature(classes, method);
        let hub: Hub = parameters.iter().chain([&result]).map(|&class| self.new_set(class)).collect();
        self.known.hubs.insert(method, hub.clone());
        let targets = self
            .concrete_subtypes(classes.method(method).class)
            .into_iter()
            .filter_map(|it| classes.select(it, method));
        let is_reached = |&it: &MethodId| {
            !library::is_jdk(classes, it) && (subject.is_library || subject.coverage.has(it))
        };
        for target in OrderedSet::from_iter(targets.filter(is_reached)) {
            let callee =
                self.instance(target, Phase::Running, Context::Any, Cause::Call(self.sites[site].at));
            self.initialize(classes.method(target).class, Cause::Initialize(self.sites[site].at));
            self.give_receiver(callee, rest);
            (1..parameters.len()).for_each(|index| self.copy(hub[index], self.parameter_set(callee, index)));
            self.copy(self.instances[callee].result, hub[parameters.len()]);
        }
        hub
    }
}
