//! Sets of objects, and the constraints that make them grow.

use super::calls::SiteId;
use super::{Heap, Kind, Object, ObjectId, Operation, Slot, limits};
use crate::library::OBJECT;
use crate::library::operations::Inquiry;
use cranelift_entity::entity_impl;
use model::{ClassId, Classes};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

/// Up to this size, searching a set beats a table.
const SEARCHED: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct SetId(u32);
entity_impl!(SetId);

#[derive(Default)]
pub struct Set {
    /// In the order of their arrival.
    objects: SmallVec<[ObjectId; 4]>,
    members: Option<Box<FxHashSet<ObjectId>>>,
    /// How many of the objects its uses have seen.
    propagated: u32,
    /// How many of them were made after initialization.
    late: u32,
    is_saturated: bool,
    filter: Option<ClassId>,
    uses: Vec<Use>,
}

/// What to do with each object of a set.
#[derive(Clone, Copy)]
pub enum Use {
    Copy(SetId),
    Load(Slot, SetId),
    Store(Slot, SetId),
    Receive(SiteId),
    /// The JDK has it as an instance of this type, and may call those of its methods.
    CallBack(SiteId, ClassId),
    Inquire(SiteId, Inquiry),
    View {
        class: ClassId,
        is_frozen: bool,
        result: SetId,
    },
    Clone(Operation, SetId),
}

impl Set {
    pub fn objects(&self) -> &[ObjectId] {
        &self.objects
    }

    fn has(&self, object: ObjectId) -> bool {
        self.members
            .as_ref()
            .map_or_else(|| self.objects.contains(&object), |members| members.contains(&object))
    }
}

impl Heap<'_> {
    pub(super) fn new_set(&mut self, filter: Option<ClassId>) -> SetId {
        self.sets.push(Set { filter, ..Set::default() })
    }

    pub(super) fn add(&mut self, set: SetId, object: ObjectId) {
        match self.sets[set].filter {
            _ if (self.sets[set].is_saturated && self.turns_away(set, object))
                || self.sets[set].has(object) => {}
            None => self.insert(set, object),
            Some(class) => self.as_instance_of(class, object, |heap, object| {
                if !heap.sets[set].has(object) {
                    heap.insert(set, object);
                }
            }),
        }
    }

    /// `None` is `Object`.
    pub(super) fn add_unknown(&mut self, set: SetId, class: Option<ClassId>) {
        if let Some(class) = class.or_else(|| self.classes.find_class(OBJECT)) {
            self.unknown(class).iter().for_each(|&object| self.add(set, object));
        }
    }

    /// Acts on the object if it can be an instance of the class. An unknown one is narrowed first.
    pub(super) fn as_instance_of(
        &mut self,
        class: ClassId,
        object: ObjectId,
        mut act: impl FnMut(&mut Self, ObjectId),
    ) {
        let (own, kind) = (self.objects[object].class, self.objects[object].kind);
        if kind == Kind::Rest || self.is_subtype(own, class) {
            return act(self, object);
        }
        if self.objects[object].is_exact() || !self.is_subtype(class, own) {
            return;
        }
        let wanted = self.classes.class(class);
        if kind == Kind::Unknown {
            self.unknown(class).iter().for_each(|&object| act(self, object));
        } else if wanted.is_jdk() || wanted.component().is_some() {
            act(self, object);
        }
    }

    pub(super) fn is_subtype(&mut self, class: ClassId, supertype: ClassId) -> bool {
        let test = || self.classes.is_subtype(class, supertype);
        class == supertype || *self.known.subtypes.entry((class, supertype)).or_insert_with(test)
    }

    fn turns_away(&self, set: SetId, object: ObjectId) -> bool {
        let (set, object) = (&self.sets[set], &self.objects[object]);
        let most = if self.sets.len() < limits::SETS { limits::SET } else { limits::SET_LATER };
        let is_full = set.objects.len() >= most.all || (set.late >= most.late && object.is_late());
        is_full
            && !self.subject.identity_of.iter().any(|&wanted| self.classes.is_subtype(object.class, wanted))
    }

    fn insert(&mut self, id: SetId, mut object: ObjectId) {
        if self.turns_away(id, object) {
            object = self.rest();
            if std::mem::replace(&mut self.sets[id].is_saturated, true) || self.sets[id].has(object) {
                return;
            }
        }
        let set = &mut self.sets[id];
        set.late += u32::from(self.objects[object].is_late());
        if set.propagated as usize == set.objects.len() {
            self.changed_sets.push_back(id);
        }
        set.objects.push(object);
        match &mut set.members {
            Some(members) => _ = members.insert(object),
            None if set.objects.len() > SEARCHED => {
                set.members.insert(Box::default()).extend(set.objects.iter().copied())
            }
            None => {}
        }
    }

    /// Applies the use to each object that the set has, and will have.
    pub(super) fn attach(&mut self, set: impl Into<Option<SetId>>, action: Use) {
        let Some(set) = set.into() else { return };
        self.sets[set].uses.push(action);
        for index in 0..self.sets[set].propagated as usize {
            self.apply(action, self.sets[set].objects[index]);
        }
    }

    pub(super) fn copy(&mut self, from: impl Into<Option<SetId>>, to: impl Into<Option<SetId>>) {
        let from = from.into();
        if let Some(to) = to.into().filter(|&to| Some(to) != from) {
            self.attach(from, Use::Copy(to));
        }
    }

    pub(super) fn propagate(&mut self, id: SetId) {
        let set = &mut self.sets[id];
        let (news, uses) = (set.propagated as usize..set.objects.len(), set.uses.len());
        set.propagated = news.end as u32;
        for index in 0..uses {
            let action = self.sets[id].uses[index];
            news.clone().for_each(|new| self.apply(action, self.sets[id].objects[new]));
        }
    }

    fn apply(&mut self, action: Use, object: ObjectId) {
        match action {
            Use::Copy(to) => self.add(to, object),
            Use::Load(slot, to) => self.with_slot(object, slot, |heap, object| {
                let from = heap.slot(object, slot);
                heap.copy(from, to);
            }),
            Use::Store(slot, from) => {
                self.with_slot(object, slot, |heap, object| heap.store(object, slot, from))
            }
            Use::Receive(site) => self.receive(site, object),
            Use::CallBack(site, class) => self.call_back(site, object, class),
            Use::Inquire(site, inquiry) => self.inquire(site, object, inquiry),
            Use::View { class, is_frozen, result } => {
                let view = self.view(object, class, false, is_frozen);
                self.add(result, view);
            }
            Use::Clone(at, result) => self.duplicate(at, object, result),
        }
    }

    fn with_slot(&mut self, object: ObjectId, slot: Slot, mut act: impl FnMut(&mut Self, ObjectId)) {
        match slot {
            Slot::Field(field) => self.as_instance_of(self.classes.field(field).class, object, act),
            _ if !self.has_contents(object) => {}
            _ => act(self, object),
        }
    }

    pub(super) fn store(&mut self, object: ObjectId, slot: Slot, from: SetId) {
        let Object { is_frozen, kind, .. } = self.objects[object];
        if !is_frozen && (kind != Kind::Rest || matches!(slot, Slot::Field(_))) {
            let to = self.slot(object, slot);
            self.copy(from, to);
        }
    }

    pub(super) fn duplicate(&mut self, at: Operation, original: ObjectId, result: SetId) {
        let (class, kind) = (self.objects[original].class, self.objects[original].kind);
        // A copy of a copy is no different, and a loop would make them without end.
        if matches!(kind, Kind::Unknown | Kind::Rest) || self.objects[original].allocation == Some(at) {
            return self.add(result, original);
        }
        let kind = if self.objects[original].is_exact() { Kind::Allocated } else { Kind::Made };
        let copy = self.allocate(at, class, kind, false);
        let is_own = |&field: &_| {
            let field = self.classes.field(field);
            field.kind == model::Kind::Reference && !self.classes.class(field.class).is_jdk()
        };
        let fields = Vec::from_iter(self.classes.instance_fields(class).into_iter().filter(is_own));
        for slot in fields.into_iter().map(Slot::Field).chain([Slot::Contents]) {
            let (from, to) = (self.slot(original, slot), self.slot(copy, slot));
            self.copy(from, to);
        }
        self.add(result, copy);
    }
}
