//! The writes to static fields and to the objects that those reach, apart from those of initialization.

use super::laziness::{Guards, Purpose};
use crate::library::effects::{Effects, is_mutator};
use crate::library::{self, OBJECT, names};
use crate::objects::{Cause, Heap, Kind, ObjectId, Operation, Phase};
use crate::shared::Shared;
use classpath::Owner;
use ir::{Access, Op, Place};
use model::{Classes, FieldId, MethodId, OrderedMap};

#[derive(Clone, Copy)]
pub struct Write {
    pub at: Operation,
    pub purpose: Purpose,
    /// If it writes one by reflection.
    field: Option<FieldId>,
}

/// For each place, the first write of the most alarming purpose.
#[derive(Default)]
pub struct Writes {
    pub statics: OrderedMap<FieldId, Write>,
    pub objects: OrderedMap<ObjectId, Write>,
}

struct Search<'a> {
    heap: &'a Heap<'a>,
    shared: &'a Shared,
    guards: Guards<'a>,
    effects: Effects<'a>,
    writes: Writes,
}

impl Write {
    pub fn describe(&self, heap: &Heap) -> String {
        match (self.field, &heap.node(self.at).op) {
            (Some(field), _) | (_, &Op::Memory(Place::Field(field) | Place::Static(field), _)) => {
                format!("of {}", heap.field_name(field))
            }
            (_, &Op::Call(method) | &Op::CallVirtual { method, .. }) => {
                format!("by {}", heap.short_name(method))
            }
            _ => "of an element".into(),
        }
    }
}

impl Writes {
    pub fn of(heap: &Heap, shared: &Shared) -> Writes {
        let (guards, effects) = (Guards::new(heap), Effects::new(heap.subject));
        let mut search = Search { heap, shared, guards, effects, writes: Writes::default() };
        for (at, node) in heap.operations() {
            match node.op {
                Op::Memory(_, Access::Load(_)) => {}
                Op::Memory(Place::Static(field), _) => search.write_static(at, field, None),
                Op::Memory(Place::Field(field), _) => search.write_field(at, 0, field, None),
                Op::Memory(..) => {
                    let arrays =
                        heap.argument(at, 0).iter().filter(|&&it| heap.objects[it].kind != Kind::Outside);
                    arrays.for_each(|&array| search.write_object(at, 0, array, None));
                }
                _ => {}
            }
        }
        heap.library_calls().for_each(|(at, method)| search.call(at, method));
        search.writes
    }
}

impl Search<'_> {
    fn call(&mut self, at: Operation, method: MethodId) {
        let (heap, classes) = (self.heap, self.heap.classes);
        let (name, has_receiver) = (names(classes, method).1, !classes.method(method).is_static());
        for &receiver in heap.argument(at, 0).iter().filter(|_| has_receiver && name != "<init>") {
            let base = heap.underlying(receiver);
            if let Kind::Member(Owner::Field(field)) = heap.objects[receiver].kind {
                match classes.field(field).is_static() {
                    _ if !is_mutator(name) || name == "setAccessible" => {}
                    true => self.write_static(at, field, Some(field)),
                    false => self.write_field(at, 1, field, Some(field)),
                }
            } else if (self.shared.has(receiver) || self.shared.has(base))
                && !library::is_inert(classes, heap.objects[receiver].class)
                && heap.library_target(at, receiver).is_some_and(|target| self.effects.changes(target, 0))
            {
                self.write_object(at, 0, receiver, None);
                if is_mutator(name) && !heap.objects[receiver].is_frozen {
                    self.write_object(at, 0, base, None);
                }
            }
        }
        // `System.arraycopy` and `Array.set` take any object.
        let is_erased =
            |index: usize| library::signature(classes, method).0[index] == classes.find_class(OBJECT);
        let is_array = |object: ObjectId| {
            classes.class(heap.objects[object].class).component().is_some()
                || !heap.objects[object].is_exact()
        };
        for index in usize::from(has_receiver)..heap.node(at).args.len() {
            for &object in heap.argument(at, index).iter().filter(|&&it| !heap.objects[it].is_frozen) {
                let base = heap.underlying(object);
                if self.shared.has(base)
                    && self.effects.changes(method, index)
                    && (!is_erased(index) || is_array(base))
                {
                    self.write_object(at, index, base, None);
                }
            }
        }
    }

    fn write_static(&mut self, at: Operation, field: FieldId, reflected: Option<FieldId>) {
        if !is_within(
            self.heap.instances[at.instance].phase,
            Phase::Initializing(self.heap.classes.field(field).class),
        ) {
            let write = Write { at, purpose: self.guards.purpose(at), field: reflected };
            keep(&mut self.writes.statics, field, write);
        }
    }

    fn write_field(&mut self, at: Operation, argument: usize, field: FieldId, reflected: Option<FieldId>) {
        let (heap, class) = (self.heap, self.heap.classes.field(field).class);
        for &object in heap.argument(at, argument) {
            if self.shared.has(object) && heap.classes.is_subtype(heap.objects[object].class, class) {
                self.write_object(at, argument, object, reflected);
            }
        }
    }

    fn write_object(&mut self, at: Operation, argument: usize, id: ObjectId, field: Option<FieldId>) {
        if !self.shared.has(id)
            || self.writes.objects.get(&id).is_some_and(|known| known.purpose == Purpose::State)
        {
            return;
        }
        let (object, phase) = (&self.heap.objects[id], self.heap.instances[at.instance].phase);
        let is_creation = match (object.phase, phase) {
            (Phase::Running, _) => {
                self.is_fresh(Operation { value: self.heap.node(at).args[argument], ..at })
            }
            (own, _) => is_within(phase, own),
        };
        if !object.is_frozen && !is_creation {
            keep(&mut self.writes.objects, id, Write { at, purpose: self.guards.purpose(at), field });
        }
    }

    /// Whether the value is an object that this method or its first caller has just made, or a part of one.
    fn is_fresh(&self, value: Operation) -> bool {
        let (heap, instance) = (self.heap, &self.heap.instances[value.instance]);
        let parameter = instance.body.graph.parameters().iter().position(|&it| it == value.value);
        let argument = |at: Operation, index: usize| Operation { value: heap.node(at).args[index], ..at };
        match (&heap.node(value).op, parameter, instance.cause) {
            (_, Some(0), _) if &*heap.classes.method(instance.body.method()).name == "<init>" => true,
            (_, Some(index), Cause::Call(call)) => self.is_fresh(argument(call, index)),
            (Op::Memory(Place::Field(_), _), ..) => self.is_fresh(argument(value, 0)),
            (Op::New(_) | Op::NewArray(_), ..) => true,
            _ => heap
                .objects_of(value.instance, value.value)
                .iter()
                .all(|&it| heap.objects[it].allocation == Some(value)),
        }
    }
}

/// Whether code of the first phase may be part of the second, which is an initializer's.
fn is_within(phase: Phase, initializer: Phase) -> bool {
    phase != Phase::Running
        && (phase == initializer || [phase, initializer].contains(&Phase::InitializingAny))
}

fn keep<K: std::hash::Hash + Eq>(writes: &mut OrderedMap<K, Write>, place: K, write: Write) {
    let kept = writes.entry(place).or_insert(write);
    if write.purpose > kept.purpose {
        *kept = write;
    }
}
