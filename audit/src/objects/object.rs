//! The abstract objects, and their slots.

use super::sets::SetId;
use super::{Heap, Operation, Phase, limits};
use crate::library;
use classpath::{Owner, Subtypes};
use cranelift_entity::entity_impl;
use ir::Value;
use model::{ClassId, Classes, FieldId, Flags, MethodId};
use optimize::Facts;
use smallvec::SmallVec;
use std::sync::Arc;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ObjectId(u32);
entity_impl!(ObjectId);

pub struct Object {
    pub class: ClassId,
    pub kind: Kind,
    /// Nothing can be stored in it.
    pub is_frozen: bool,
    pub phase: Phase,
    pub allocation: Option<Operation>,
    pub(super) slots: SmallVec<[(Slot, SetId); 2]>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    /// By the application, of exactly its class.
    Allocated,
    /// By a method of the JDK, of its class or a subtype.
    Made,
    /// An iterator, a wrapper or the like, whose elements are those of `base`, or its entries.
    View { base: ObjectId, of_entries: bool },
    /// Any instance of one of the application's classes that unseen code has made.
    Outside,
    /// Any instance of a type that is not the application's, and that unseen code has made.
    Unknown,
    /// A `Field`, a `Method`, a handle or an updater.
    Member(Owner),
    /// See [`saturation`](super::saturation).
    Rest,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Slot {
    Field(FieldId),
    /// The elements of an array or of a holder of the JDK, keys included.
    Contents,
    /// The one object that stands for a map's entries.
    Entries,
    /// What an object of the JDK keeps, and does not give back.
    Held,
}

/// What makes two objects the same one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Identity {
    Unique { class: ClassId, kind: Kind, is_frozen: bool },
    Site(MethodId, Value, ClassId, Phase),
    Class(ClassId, Phase),
}

impl Object {
    pub fn base(&self) -> Option<ObjectId> {
        match self.kind {
            Kind::View { base, .. } => Some(base),
            _ => None,
        }
    }

    /// Whether it may be other than one initializer's own.
    pub fn is_late(&self) -> bool {
        !matches!(self.phase, Phase::Initializing(_))
    }

    pub fn is_exact(&self) -> bool {
        matches!(self.kind, Kind::Allocated | Kind::Outside)
    }
}

impl Heap<'_> {
    /// What a view shows, or else the object itself.
    pub fn underlying(&self, object: ObjectId) -> ObjectId {
        self.objects[object].base().unwrap_or(object)
    }

    pub(super) fn has_contents(&mut self, object: ObjectId) -> bool {
        let (classes, class) = (self.classes, self.objects[object].class);
        (!self.objects[object].is_exact() && classes.class(class).superclass.is_none())
            || *self.known.holders.entry(class).or_insert_with(|| library::is_holder(classes, class))
    }

    /// Whether its instances have nothing to tell them apart by, as with most enums.
    fn is_plain(&self, class: ClassId) -> bool {
        let is_fixed = |field: FieldId| {
            let (field, classes) = (self.classes.field(field), self.classes);
            let is_value =
                || classes.find_type(&field.descriptor).is_some_and(|it| library::is_value(classes, it));
            &*classes.class(field.class).name == "java/lang/Enum"
                || (field.flags.contains(Flags::FINAL)
                    && (field.kind != model::Kind::Reference || is_value()))
        };
        self.classes.instance_fields(class).into_iter().all(is_fixed)
    }

    pub(super) fn allocate(
        &mut self,
        at: Operation,
        class: ClassId,
        kind: Kind,
        is_frozen: bool,
    ) -> ObjectId {
        let (instance, declared) = (&self.instances[at.instance], self.classes.class(class));
        let (phase, is_own) = (instance.phase, !declared.is_jdk() && declared.component().is_none());
        let site = Identity::Site(instance.body.method(), at.value, class, phase);
        let (identity, limit) = match phase {
            Phase::Initializing(_) if is_own && self.is_plain(class) => (Identity::Class(class, phase), 1),
            Phase::Initializing(_) | Phase::InitializingAny => (site, limits::OBJECTS_OF_SITE_IN_INITIALIZER),
            Phase::Running if !is_own => (site, limits::OBJECTS_OF_SITE),
            Phase::Running if self.copied < limits::COPIES => {
                (Identity::Class(class, phase), limits::OBJECTS_OF_CLASS)
            }
            Phase::Running => (Identity::Class(class, phase), limits::OBJECTS_OF_CLASS_LATER),
        };
        let count = self.known.allocations.entry(identity).or_default();
        *count += 1;
        let mut new = || {
            self.objects.push(Object {
                class,
                kind,
                is_frozen,
                phase,
                allocation: Some(at),
                slots: SmallVec::new(),
            })
        };
        if *count < limit { new() } else { *self.known.objects.entry(identity).or_insert_with(new) }
    }

    pub(super) fn unique(&mut self, class: ClassId, kind: Kind, is_frozen: bool) -> ObjectId {
        let phase =
            if let Kind::View { base, .. } = kind { self.objects[base].phase } else { Phase::Running };
        let new = || {
            self.objects.push(Object {
                class,
                kind,
                is_frozen,
                phase,
                allocation: None,
                slots: SmallVec::new(),
            })
        };
        *self.known.objects.entry(Identity::Unique { class, kind, is_frozen }).or_insert_with(new)
    }

    pub(super) fn view(
        &mut self,
        of: ObjectId,
        class: ClassId,
        of_entries: bool,
        is_frozen: bool,
    ) -> ObjectId {
        let viewed = &self.objects[of];
        let of_entries = of_entries || matches!(viewed.kind, Kind::View { of_entries: true, .. });
        let is_frozen = is_frozen || viewed.is_frozen;
        match viewed.kind {
            Kind::Rest => of,
            Kind::Unknown => self.unique(class, Kind::Unknown, true),
            _ => self.unique(class, Kind::View { base: self.underlying(of), of_entries }, is_frozen),
        }
    }

    /// The objects that stand for any instance of the type.
    pub(super) fn unknown(&mut self, class: ClassId) -> Arc<[ObjectId]> {
        if let Some(known) = self.known.unknowns.get(&class) {
            return known.clone();
        }
        let declared = self.classes.class(class);
        let objects: Arc<[_]> = if !declared.is_jdk() && declared.component().is_none() {
            self.concrete_subtypes(class)
                .into_iter()
                .map(|class| self.unique(class, Kind::Outside, false))
                .collect()
        } else if library::is_followed(self.subject, class) {
            [self.unique(class, Kind::Unknown, true)].into()
        } else {
            [].into()
        };
        self.known.unknowns.insert(class, objects.clone());
        objects
    }

    pub(super) fn concrete_subtypes(&mut self, class: ClassId) -> Vec<ClassId> {
        let classes = self.classes;
        if !self.subject.is_library {
            return self.subject.results.instantiated_subtypes(class).into();
        }
        let hierarchy = self.known.hierarchy.get_or_insert_with(|| Subtypes::of(classes));
        let below = hierarchy
            .below(&[&classes.class(class).name])
            .into_iter()
            .filter_map(|it| classes.find_class(it));
        let is_concrete =
            |&it: &ClassId| !classes.class(it).flags.intersects(Flags::ABSTRACT | Flags::INTERFACE);
        std::iter::once(class).chain(below).filter(is_concrete).collect()
    }

    pub(super) fn slot(&mut self, object: ObjectId, slot: Slot) -> SetId {
        let (object, slot) = match (self.objects[object].kind, slot) {
            (Kind::View { base, of_entries: true }, Slot::Contents) => (base, Slot::Entries),
            (Kind::View { base, .. }, Slot::Contents) => (base, Slot::Contents),
            _ => (object, slot),
        };
        if let Some(&set) = self.known.slots.get(&(object, slot)) {
            return set;
        }
        let class = match slot {
            Slot::Field(field) => self.classes.find_type(&self.classes.field(field).descriptor),
            _ => {
                self.classes.class(self.objects[object].class).component().filter(|_| slot == Slot::Contents)
            }
        };
        // What is stored in a field has been filtered on its way.
        let set = self.new_set(class.filter(|_| slot == Slot::Contents));
        self.known.slots.insert((object, slot), set);
        if self.objects[object].kind != Kind::Rest {
            self.objects[object].slots.push((slot, set));
        }
        if slot == Slot::Entries {
            let entry = self
                .classes
                .find_class("java/util/Map$Entry")
                .map(|class| self.view(object, class, false, false));
            entry.into_iter().for_each(|entry| self.add(set, entry));
        } else if matches!(self.objects[object].kind, Kind::Outside | Kind::Unknown) && slot != Slot::Held {
            self.add_unknown(set, class);
        } else if self.objects[object].kind == Kind::Rest && slot == Slot::Contents {
            self.add(set, object);
        } else if let (Slot::Field(_), Phase::Running, Kind::Allocated) =
            (slot, self.objects[object].phase, self.objects[object].kind)
        {
            let rest = self.rest();
            let all = self.slot(rest, slot);
            self.copy(set, all);
        }
        set
    }

    pub(super) fn static_set(&mut self, field: FieldId) -> SetId {
        if let Some(&set) = self.statics.get(&field) {
            return set;
        }
        let (set, declared) = (self.new_set(None), self.classes.field(field));
        self.statics.insert(field, set);
        if self.classes.class(declared.class).is_jdk() {
            self.add_unknown(set, self.classes.find_type(&declared.descriptor));
        }
        set
    }
}
