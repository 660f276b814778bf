//! Which objects each reference of the application may hold: an inclusion-based points-to analysis.
//!
//! An [`Object`] stands for what one allocation makes in one [`Instance`] of its method. A method has an instance
//! for each [`Phase`] and, within `limits`, for each receiver or caller. Calls are resolved as receivers arrive.

mod calls;
mod instances;
mod library;
mod limits;
mod object;
mod reflection;
mod roots;
mod saturation;
mod sets;

pub use instances::{Cause, Instance, InstanceId, Operation, Phase};
pub use object::{Kind, Object, ObjectId, Slot};

use crate::Subject;
use crate::body::Body;
use crate::library::operations::{self, Inquiry};
use calls::{Site, SiteId};
use classpath::ClassPath;
use cranelift_entity::PrimaryMap;
use instances::Context;
use model::{ClassId, FieldId, MethodId, OrderedMap, OrderedSet};
use object::Identity;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use sets::{Set, SetId};
use std::collections::VecDeque;
use std::sync::Arc;

pub struct Heap<'a> {
    pub subject: &'a Subject<'a>,
    pub classes: &'a ClassPath,
    pub objects: PrimaryMap<ObjectId, Object>,
    pub instances: PrimaryMap<InstanceId, Instance>,
    /// The instances of each reachable method.
    pub methods: OrderedMap<MethodId, Vec<InstanceId>>,
    /// Where each lambda's class is used.
    pub lambdas: FxHashMap<ClassId, Operation>,
    /// The objects that the JDK keeps in order to call them later.
    pub callbacks: OrderedSet<ObjectId>,
    statics: OrderedMap<FieldId, SetId>,
    sets: PrimaryMap<SetId, Set>,
    sites: PrimaryMap<SiteId, Site>,

    changed_sets: VecDeque<SetId>,
    new_instances: VecDeque<InstanceId>,
    /// How many operations have been copied, after initialization and during it.
    copied: usize,
    copied_in_initializers: usize,
    /// The calls that had no receiver when they were made.
    unresolved: Vec<SiteId>,

    initialized: FxHashSet<ClassId>,
    known: Known,
}

/// Answers that are worth keeping.
#[derive(Default)]
struct Known {
    bodies: FxHashMap<MethodId, Arc<Body>>,
    instances: FxHashMap<(MethodId, Phase, Context), InstanceId>,
    contexts: FxHashMap<(MethodId, Phase), usize>,
    objects: FxHashMap<Identity, ObjectId>,
    allocations: FxHashMap<Identity, usize>,
    unknowns: FxHashMap<ClassId, Arc<[ObjectId]>>,
    subtypes: FxHashMap<(ClassId, ClassId), bool>,
    holders: FxHashMap<ClassId, bool>,
    targets: FxHashMap<(ClassId, MethodId), Option<MethodId>>,
    overrides: FxHashMap<(ClassId, ClassId), Arc<[MethodId]>>,
    operations: FxHashMap<MethodId, Arc<operations::Operation>>,
    links: FxHashSet<(SiteId, InstanceId)>,
    inquiries: FxHashSet<(ObjectId, Phase, Inquiry)>,
    hierarchy: Option<classpath::Subtypes>,
    phases: FxHashMap<MethodId, usize>,
    placeholders: FxHashMap<ClassId, Vec<(FieldId, FieldId)>>,
    rest: Option<ObjectId>,
    slots: FxHashMap<(ObjectId, Slot), SetId>,
    hubs: FxHashMap<MethodId, saturation::Hub>,
}

impl<'a> Heap<'a> {
    pub fn of(subject: &'a Subject<'a>) -> Heap<'a> {
        let covered = Vec::from_iter(subject.coverage.methods());
        let bodies =
            covered.into_par_iter().map(|method| (method, Arc::new(Body::of(subject, method)))).collect();

        let mut heap = Heap {
            subject,
            classes: subject.classes,
            objects: PrimaryMap::new(),
            instances: PrimaryMap::new(),
            methods: OrderedMap::default(),
            lambdas: FxHashMap::default(),
            callbacks: OrderedSet::default(),
            statics: OrderedMap::default(),
            sets: PrimaryMap::new(),
            sites: PrimaryMap::new(),
            changed_sets: VecDeque::new(),
            new_instances: VecDeque::new(),
            copied: 0,
            copied_in_initializers: 0,
            unresolved: Vec::new(),
            initialized: FxHashSet::default(),
            known: Known { bodies, ..Known::default() },
        };
        heap.enter();
        heap.solve();
        while heap.fill_gaps() {
            heap.solve();
        }
        heap
    }

    fn solve(&mut self) {
        loop {
            if let Some(instance) = self.new_instances.pop_front() {
                self.constrain(instance);
            } else if let Some(set) = self.changed_sets.pop_front() {
                self.propagate(set);
            } else {
                return;
            }
        }
    }

    /// The static fields of references that reachable code uses, with what they hold.
    pub fn statics(&self) -> impl Iterator<Item = (FieldId, &[ObjectId])> {
        self.statics.iter().map(|(&field, &set)| (field, self.sets[set].objects()))
    }

    /// What the object refers to.
    pub fn parts(&self, object: ObjectId) -> impl Iterator<Item = (Slot, ObjectId)> {
        let object = &self.objects[object];
        // What passes through a function does not stay in it.
        let is_kept = move |slot| {
            slot != Slot::Contents
                || object.kind != Kind::Made
                || !operations::is_function(self.classes, object.class)
        };
        let slots = object.slots.iter().filter(move |&&(slot, _)| slot != Slot::Entries && is_kept(slot));
        let held = slots.flat_map(|&(slot, set)| self.sets[set].objects().iter().map(move |&it| (slot, it)));
        held.chain(object.base().map(|base| (Slot::Held, base)))
    }

    /// The roots, and all that they refer to through the slots that `follows` accepts.
    pub fn closure(
        &self,
        roots: impl IntoIterator<Item = ObjectId>,
        follows: impl Fn(ObjectId, Slot) -> bool,
    ) -> cranelift_entity::EntitySet<ObjectId> {
        let mut reached = cranelift_entity::EntitySet::new();
        let mut pending = Vec::from_iter(roots.into_iter().filter(|&root| reached.insert(root)));
        while let Some(holder) = pending.pop() {
            let parts =
                self.parts(holder).filter(|&(slot, part)| !reached.contains(part) && follows(holder, slot));
            let parts = Vec::from_iter(parts.map(|(_, part)| part));
            pending.extend(parts.into_iter().filter(|&part| reached.insert(part)));
        }
        reached
    }
}
