//! What takes up the space in an image, for reports.

use crate::Input;
use crate::text::Text;
use crate::trace::{Cause, Traced};
use model::{ClassId, FieldId, MethodId, ObjectId, OrderedMap, OrderedSet};

#[derive(Default)]
pub struct Inventory {
    /// The bytes of each compiled method's code.
    pub methods: OrderedMap<MethodId, usize>,
    /// Each object belongs to the root that is nearest to it.
    pub objects: OrderedMap<ObjectId, HeapRoot>,
    pub roots: OrderedMap<HeapRoot, Holdings>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum HeapRoot {
    Static(FieldId),
    Mirror(ClassId),
    /// The constants in a method's code.
    Code(MethodId),
}

#[derive(Default)]
pub struct Holdings {
    pub objects: usize,
    pub bytes: usize,
    /// The other roots whose objects these refer to.
    pub refers_to: OrderedSet<HeapRoot>,
}

impl Inventory {
    pub(crate) fn take(input: &Input, text: &Text, traced: &Traced) -> Inventory {
        let mut inventory = Inventory::default();
        for (method, _) in text.compiled() {
            *inventory.methods.entry((input.original)(method)).or_default() +=
                text.methods[&method].size as usize;
        }
        for (&object, &cause) in &traced.objects {
            let root = match cause {
                Cause::Cell(field) => HeapRoot::Static(field),
                Cause::Mirror(class) => HeapRoot::Mirror(class),
                Cause::Code(method) => HeapRoot::Code((input.original)(method)),
                Cause::Field(holder, _) | Cause::Element(holder, _) => inventory.objects[&holder],
            };
            inventory.objects.insert(object, root);
        }
        for (&object, &cause) in &traced.objects {
            let root = inventory.objects[&object];
            let holdings = inventory.roots.entry(root).or_default();
            holdings.objects += 1;
            holdings.bytes += traced.size(input, object);
            let references = traced.fields[&input.heap.class_of(object)].references(input, object, cause);
            let targets =
                references.filter_map(|(_, target, _)| Some(inventory.objects[&traced.resolve(target?)]));
            holdings.refers_to.extend(targets.filter(|&other| other != root));
        }
        inventory
    }
}
