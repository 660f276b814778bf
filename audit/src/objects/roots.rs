//! Where code starts to run: the entries, and what the type flows have found beyond the model of the JDK.

use super::instances::Context;
use super::{Cause, Heap, InstanceId, Kind, ObjectId, Phase};
use crate::{Entry, library};
use model::{ClassId, Classes, Flags, MethodId};

impl Heap<'_> {
    pub(super) fn enter(&mut self) {
        let classes = self.classes;
        // What a library's callers can get hold of, and call its entries on.
        let exposed = self.new_set(None);
        for &Entry { class, method } in self.subject.entries {
            let instance = self.call_from_outside(method, Cause::Entry);
            self.initialize(class, Cause::Entry);
            if classes.method(method).is_static() {
                self.copy(self.instances[instance].result, exposed);
                continue;
            }
            let receivers = if self.subject.is_library {
                self.unknown(class).to_vec()
            } else {
                vec![self.outside(class)]
            };
            for receiver in receivers {
                self.construct(receiver);
                let own = self.objects[receiver].class;
                if let Some(target) =
                    classes.select(own, method).filter(|_| &*classes.method(method).name != "<init>")
                {
                    let target = self.call_from_outside(target, Cause::Entry);
                    self.give_receiver(target, receiver);
                }
            }
            if self.subject.is_library && &*classes.method(method).name != "<init>" {
                for &field in classes.class(class).fields.iter().filter(|&&it| classes.field(it).is_static())
                {
                    let singleton = self.static_set(field);
                    self.copy(singleton, exposed);
                }
                self.copy(exposed, self.parameter_set(instance, 0));
            }
        }
    }

    fn outside(&mut self, class: ClassId) -> ObjectId {
        self.unique(class, Kind::Outside, false)
    }

    fn construct(&mut self, object: ObjectId) {
        let classes = self.classes;
        let is_wanted = |&&method: &&MethodId| {
            &*classes.method(method).name == "<init>"
                && (self.subject.is_library || self.subject.coverage.has(method))
        };
        for &constructor in
            Vec::from_iter(classes.class(self.objects[object].class).methods.iter().filter(is_wanted))
        {
            let instance = self.call_from_outside(constructor, Cause::Entry);
            self.give_receiver(instance, object);
        }
    }

    /// With unknown arguments, but for the receiver.
    fn call_from_outside(&mut self, method: MethodId, cause: Cause) -> InstanceId {
        let instance = self.instance(method, Phase::Running, Context::Any, cause);
        let types = library::signature(self.classes, method).0.into_iter().enumerate();
        for (index, class) in types.skip(usize::from(!self.classes.method(method).is_static())) {
            self.parameter_set(instance, index).into_iter().for_each(|set| self.add_unknown(set, class));
        }
        instance
    }

    /// Goes on where the model of the JDK has lost track, and returns whether that has changed anything.
    pub(super) fn fill_gaps(&mut self) -> bool {
        let has_work = |heap: &Self| !heap.new_instances.is_empty() || !heap.changed_sets.is_empty();
        [Self::add_reflected, Self::add_receivers, Self::add_callbacks].into_iter().any(|fill| {
            fill(self);
            has_work(self)
        })
    }

    fn add_reflected(&mut self) {
        for &method in self.subject.reflected {
            let declared = self.classes.method(method);
            if self.subject.coverage.has(method) && !self.methods.contains_key(&method) {
                let instance = self.call_from_outside(method, Cause::Reflection);
                self.initialize(declared.class, Cause::Reflection);
                if &*declared.name == "<init>" {
                    let object = self.outside(declared.class);
                    self.give_receiver(instance, object);
                } else if !declared.is_static() {
                    self.give_known_receivers(instance, declared.class);
                }
            }
        }
    }

    /// For the calls that have none, such as those on a caught exception.
    fn add_receivers(&mut self) {
        for site in std::mem::take(&mut self.unresolved) {
            let (method, phase) = (self.sites[site].method, self.phase(site));
            if self.sites[site].has_receivers {
                continue;
            }
            let declared = self.classes.method(method);
            let is_bound = matches!(self.node(self.sites[site].at).op, ir::Op::Call(_));
            if library::is_jdk(self.classes, method) {
                self.call_library(site, None);
            } else if self.is_seen_by_flows(phase) || (is_bound && !declared.flags.contains(Flags::ABSTRACT))
            {
                self.unknown(declared.class).iter().for_each(|&object| self.receive(site, object));
            }
        }
    }

    /// The methods that the JDK calls on objects that the application has made.
    fn add_callbacks(&mut self) {
        let made = rustc_hash::FxHashSet::from_iter(self.objects.values().map(|object| object.class));
        for method in self.subject.coverage.methods() {
            if let Some(analysis::Cause::Dispatch { caller, receiver, .. }) =
                self.subject.results.first_cause(method)
                && library::is_jdk(self.classes, caller)
                && !self.methods.contains_key(&method)
                && made.contains(&receiver)
            {
                let instance = self.call_from_outside(method, Cause::Library);
                self.give_known_receivers(instance, receiver);
            }
        }
    }

    fn give_known_receivers(&mut self, instance: InstanceId, class: ClassId) {
        for object in self.objects.keys() {
            if self.objects[object].is_exact() && self.is_subtype(self.objects[object].class, class) {
                self.give_receiver(instance, object);
            }
        }
    }
}
