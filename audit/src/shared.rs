//! What static fields reach, and by which paths.

use crate::Step;
use crate::objects::{Heap, Kind, ObjectId, Slot};
use model::{Classes, FieldId, Flags, Hints, OrderedMap};

/// The objects that the application's static fields reach, the nearest first, each with the last step to it.
pub struct Shared(pub OrderedMap<ObjectId, Holder>);

#[derive(Clone, Copy)]
pub enum Holder {
    Static(FieldId),
    Object(ObjectId, Slot),
}

impl Shared {
    pub fn of(heap: &Heap) -> Shared {
        let mut holders = OrderedMap::default();
        let hold = |holders: &mut OrderedMap<_, _>, object: ObjectId, holder| {
            if !matches!(heap.objects[object].kind, Kind::Unknown | Kind::Rest) {
                holders.entry(object).or_insert(holder);
            }
        };
        for (field, objects) in heap.statics().filter(|&(field, _)| is_declared(heap, field)) {
            objects.iter().for_each(|&object| hold(&mut holders, object, Holder::Static(field)));
        }
        let mut index = 0;
        while let Some((&holder, _)) = holders.get_index(index) {
            heap.parts(holder)
                .for_each(|(slot, part)| hold(&mut holders, part, Holder::Object(holder, slot)));
            index += 1;
        }
        Shared(holders)
    }

    pub fn has(&self, object: ObjectId) -> bool {
        self.0.contains_key(&object)
    }

    /// The static field nearest to the object, and the way from it.
    pub fn path(&self, heap: &Heap, mut object: ObjectId) -> (FieldId, Vec<Step>) {
        let mut steps = Vec::new();
        loop {
            steps.insert(0, holding(heap, self.0[&object], object));
            match self.0[&object] {
                Holder::Static(field) => return (field, steps),
                Holder::Object(holder, _) => object = holder,
            }
        }
    }
}

/// Whether the application's source declares the field.
pub fn is_declared(heap: &Heap, field: FieldId) -> bool {
    let (field, classes) = (heap.classes.field(field), heap.classes);
    let class = classes.class(field.class);
    !class.is_jdk() && !class.hints.contains(Hints::HIDDEN) && !field.flags.contains(Flags::SYNTHETIC)
}

/// One step of a path through the heap.
pub fn holding(heap: &Heap, holder: Holder, object: ObjectId) -> Step {
    let (class, position) = (heap.type_name(heap.objects[object].class), heap.objects[object].allocation);
    let (kind, text) = match holder {
        Holder::Static(field) => ("static", format!("{} holds a {class}", heap.field_name(field))),
        Holder::Object(_, Slot::Field(field)) => {
            ("field", format!("{} holds a {class}", heap.field_name(field)))
        }
        Holder::Object(_, Slot::Held) => ("part", format!("is a {class}")),
        Holder::Object(..) => ("element", format!("is a {class}")),
    };
    Step {
        kind,
        text: text + if position.is_some() { ", made" } else { "" },
        position: position.map(|at| heap.position(at)),
    }
}
