//! Links the application's calls to its own methods.

use super::instances::Context;
use super::library::Exchange;
use super::sets::{SetId, Use};
use super::{Cause, Heap, InstanceId, Kind, ObjectId, Operation, Phase};
use crate::library;
use cranelift_entity::entity_impl;
use ir::Op;
use model::{ClassId, Classes, Flags, MethodId, OrderedSet};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SiteId(u32);
entity_impl!(SiteId);

pub struct Site {
    pub at: Operation,
    /// The method that the call names.
    pub method: MethodId,
    /// The application's methods that it runs, directly or as callbacks.
    pub callees: SmallVec<[InstanceId; 2]>,
    /// If it runs code of the JDK.
    pub exchange: Option<Exchange>,
    pub has_receivers: bool,
    /// The class of the latest receiver that got no context, and its callee.
    pub shortcut: Option<(ClassId, InstanceId)>,
}

impl Heap<'_> {
    fn site_at(&self, at: Operation) -> Option<&Site> {
        let sites = &self.instances[at.instance].sites;
        Some(&self.sites[sites[sites.binary_search_by_key(&at.value, |&(value, _)| value).ok()?].1])
    }

    /// The application's methods that a call runs, directly or as callbacks.
    pub fn callees(&self, at: Operation) -> impl Iterator<Item = InstanceId> {
        self.site_at(at).into_iter().flat_map(|site| site.callees.iter().copied())
    }

    /// Those of each of the application's methods, callbacks included.
    pub fn callers(&self) -> FxHashMap<MethodId, OrderedSet<MethodId>> {
        let mut callers = FxHashMap::<_, OrderedSet<_>>::default();
        for site in self.sites.values() {
            for &callee in &site.callees {
                callers
                    .entry(self.instances[callee].body.method())
                    .or_default()
                    .insert(self.body(site.at).method());
            }
        }
        callers
    }

    /// The method of the JDK that a call runs on this receiver, if it does not run the application's.
    pub fn library_target(&self, at: Operation, receiver: ObjectId) -> Option<MethodId> {
        let target = match self.node(at).op {
            Op::CallVirtual { method, .. } if self.objects[receiver].is_exact() => {
                (*self.known.targets.get(&(self.objects[receiver].class, method))?)?
            }
            Op::Call(method) | Op::CallVirtual { method, .. } => method,
            _ => return None,
        };
        library::is_jdk(self.classes, target).then_some(target)
    }

    /// The calls that run code of the JDK, with the methods that they name.
    pub fn library_calls(&self) -> impl Iterator<Item = (Operation, MethodId)> {
        self.sites.values().filter(|site| site.exchange.is_some()).map(|site| (site.at, site.method))
    }

    pub(super) fn argument_set(&self, site: SiteId, index: usize) -> Option<SetId> {
        let at = self.sites[site].at;
        self.instances[at.instance].set(*self.node(at).args.get(index)?)
    }

    pub(super) fn result_set(&self, site: SiteId) -> Option<SetId> {
        let at = self.sites[site].at;
        self.instances[at.instance].set(at.value)
    }

    pub(super) fn phase(&self, site: SiteId) -> Phase {
        self.instances[self.sites[site].at.instance].phase
    }

    pub(super) fn call(&mut self, at: Operation, method: MethodId) {
        let site = self.sites.push(Site {
            at,
            method,
            callees: SmallVec::new(),
            exchange: None,
            has_receivers: false,
            shortcut: None,
        });
        self.instances[at.instance].sites.push((at.value, site));
        let receivers = self.argument_set(site, 0).filter(|_| !self.classes.method(method).is_static());

        match receivers {
            Some(receivers) => {
                self.unresolved.push(site);
                self.attach(receivers, Use::Receive(site));
            }
            None if library::is_jdk(self.classes, method) => self.call_library(site, None),
            None => self.link(site, method, None),
        }
    }

    pub(super) fn receive(&mut self, site: SiteId, object: ObjectId) {
        let Site { at, method, shortcut, .. } = self.sites[site];
        if let Some((_, callee)) = shortcut.filter(|&(class, _)| class == self.objects[object].class) {
            return self.give_receiver(callee, object);
        }
        self.as_instance_of(self.classes.method(method).class, object, |heap, receiver| {
            heap.sites[site].has_receivers = true;
            let class = heap.objects[receiver].class;
            let target = match heap.node(at).op {
                Op::CallVirtual { .. } if heap.objects[receiver].kind == Kind::Rest => {
                    heap.dispatch_on_rest(site);
                    Some(method).filter(|&it| library::is_jdk(heap.classes, it))
                }
                Op::CallVirtual { .. } if heap.objects[receiver].is_exact() => *heap
                    .known
                    .targets
                    .entry((class, method))
                    .or_insert_with(|| heap.classes.select(class, method)),
                _ => Some(method),
            };
            match target {
                Some(target) if library::is_jdk(heap.classes, target) => {
                    heap.call_library(site, Some(receiver))
                }
                Some(target)
                    if heap.objects[receiver].kind == Kind::Outside && heap.is_ruled_out(site, target) => {}
                Some(target) => heap.link(site, target, Some(receiver)),
                None => {}
            }
        });
    }

    /// Whether the type flows have seen the caller, and no call of the method.
    pub(super) fn is_ruled_out(&self, site: SiteId, method: MethodId) -> bool {
        let coverage = self.subject.coverage;
        !coverage.has(method)
            && self.is_seen_by_flows(self.phase(site))
            && coverage.has(self.body(self.sites[site].at).method())
    }

    fn link(&mut self, site: SiteId, method: MethodId, receiver: Option<ObjectId>) {
        let at = self.sites[site].at;
        if self.classes.method(method).flags.contains(Flags::NATIVE) {
            let result = library::signature(self.classes, method).1;
            return self.result_set(site).into_iter().for_each(|set| self.add_unknown(set, result));
        }
        let Some(callee) = self.link_callee(site, method, receiver, self.phase(site), Cause::Call(at)) else {
            return;
        };
        for index in usize::from(receiver.is_some())..self.node(at).args.len() {
            self.copy(self.argument_set(site, index), self.parameter_set(callee, index));
        }
        self.copy(self.instances[callee].result, self.result_set(site));
    }

    /// Gives the callee its receiver, and returns it if it is new to the site.
    pub(super) fn link_callee(
        &mut self,
        site: SiteId,
        method: MethodId,
        receiver: Option<ObjectId>,
        phase: Phase,
        cause: Cause,
    ) -> Option<InstanceId> {
        let callee =
            self.instance(method, phase, receiver.map_or(Context::Caller(site), Context::Receiver), cause);
        receiver.into_iter().for_each(|receiver| self.give_receiver(callee, receiver));
        if let (Some(receiver), Context::Any, Cause::Call(_)) =
            (receiver, self.instances[callee].context, cause)
        {
            self.sites[site].shortcut = Some((self.objects[receiver].class, callee));
        }
        // Most calls have one callee for all their receivers.
        let is_new =
            self.sites[site].callees.last() != Some(&callee) && self.known.links.insert((site, callee));
        is_new.then(|| self.sites[site].callees.push(callee)).map(|()| callee)
    }

    pub(super) fn give_receiver(&mut self, callee: InstanceId, receiver: ObjectId) {
        if self.objects[receiver].kind == Kind::Outside {
            self.initialize(self.objects[receiver].class, self.instances[callee].cause);
        }
        self.parameter_set(callee, 0).into_iter().for_each(|this| self.add(this, receiver));
    }

    pub(super) fn parameter_set(&self, instance: InstanceId, index: usize) -> Option<SetId> {
        let instance = &self.instances[instance];
        instance.set(*instance.body.graph.parameters().get(index)?)
    }
}
