//! Lays out and writes each class's [`Hub`], with its type-test slots and its dispatch table.

use crate::dispatch::{Dispatch, Selectors};
use crate::hierarchy::Hierarchy;
use crate::layout::ImageLayout;
use crate::memory::{Memory, encode_fields};
use crate::reach::Uses;
use crate::text::Text;
use crate::type_tests::TypeTests;
use crate::{Error, Input};
use abi::hub::{Hub, Shape, TypeTest, dispatch_offset, slot_offset};
use abi::known::KnownField;
use abi::memory::ImageAddress;
use abi::object;
use ir::Constant;
use model::{ClassId, Classes, Kind, OrderedSet};
use rustc_hash::FxHashSet;

const HUB_ALIGNMENT: usize = 8;

encode_fields!(TypeTest { slot, start, count });
encode_fields!(Hub {
    size,
    shape,
    element,
    test,
    mirror,
    component,
    references,
    reference_count,
    name,
    source_file,
    fields
});

pub struct Hubs {
    classes: OrderedSet<ClassId>,
    addresses: Vec<ImageAddress>,
    type_tests: TypeTests,
    pub dispatch: Dispatch,
}

pub fn classes_with_hubs(input: &Input, uses: &Uses) -> OrderedSet<ClassId> {
    let cells = uses.statics.keys().filter_map(|&field| input.heap.cell(field));
    let listed = input.classes.iter().chain(input.instantiated).chain(&uses.hubs).copied();
    let with_components =
        |class| std::iter::successors(Some(class), |&class| input.program.classes().class(class).component());
    listed.chain(cells.map(|cell| input.heap.class_of(cell))).flat_map(with_components).collect()
}

/// What decides the sizes of the hubs.
pub struct Numbering {
    classes: OrderedSet<ClassId>,
    type_tests: TypeTests,
    dispatch: Dispatch,
}

impl Numbering {
    pub fn new(
        hierarchy: &Hierarchy,
        classes: OrderedSet<ClassId>,
        selectors: &Selectors,
    ) -> Result<Numbering, Error> {
        let _span = tracing::info_span!("number classes").entered();
        let type_tests = TypeTests::number(hierarchy, &Vec::from_iter(classes.iter().copied()))?;
        Ok(Numbering { classes, type_tests, dispatch: Dispatch::colour(selectors) })
    }
}

impl Hubs {
    pub fn place(Numbering { classes, type_tests, dispatch }: Numbering, memory: &mut Memory) -> Hubs {
        let place = |&class| {
            memory.reserve(type_tests.slots.len() * size_of::<u16>(), 1);
            memory.reserve(dispatch_offset(dispatch.table(class).len() as u32) as usize, HUB_ALIGNMENT)
        };
        let addresses = classes.iter().map(place).collect();
        Hubs { classes, addresses, type_tests, dispatch }
    }

    pub fn classes(&self) -> &OrderedSet<ClassId> {
        &self.classes
    }

    pub fn count(&self) -> usize {
        self.classes.len()
    }

    pub fn find(&self, class: ClassId) -> Option<ImageAddress> {
        Some(self.addresses[self.classes.get_index_of(&class)?])
    }

    pub fn address(&self, class: ClassId) -> ImageAddress {
        self.addresses[self.index(class)]
    }

    pub fn test(&self, class: ClassId) -> TypeTest {
        self.type_tests.tests[self.index(class)]
    }

    fn index(&self, class: ClassId) -> usize {
        self.classes.get_index_of(&class).expect("every class that is used has a hub")
    }

    pub fn write(&self, layout: &ImageLayout, text: &Text, memory: &mut Memory) {
        let classes = layout.input.program.classes();
        let frames = text.compiled().flat_map(|(_, code)| code.frames.values());
        let with_code: FxHashSet<_> = frames.map(|frame| classes.method(frame.method).class).collect();
        for (index, (&class, &address)) in self.classes.iter().zip(&self.addresses).enumerate() {
            let hub = self.describe(layout, class, with_code.contains(&class), memory);
            memory.at(address).put(0, hub);
            for (slot, values) in (0..).zip(&self.type_tests.slots) {
                memory
                    .at(ImageAddress(address.0.wrapping_add_signed(slot_offset(slot))))
                    .put(0, values[index]);
            }
            for (entry, target) in (0..).zip(self.dispatch.table(class)) {
                let offset = target.map_or(Text::TRAP, |target| text.offset(target));
                memory.at(address).put(dispatch_offset(entry) as usize, offset);
            }
        }
    }

    fn describe(&self, layout: &ImageLayout, id: ClassId, has_code: bool, memory: &mut Memory) -> Hub {
        let classes = layout.input.program.classes();
        let (class, shape) = (classes.class(id), shape_of(classes, id));
        let referent = layout.known.field(KnownField::Referent);
        let is_strong = |field| {
            classes.field(field).kind == Kind::Reference && (shape == Shape::Instance || field != referent)
        };
        let fields = layout.fields.fields(id);
        let mut references: Vec<_> =
            fields.filter_map(|(field, offset)| is_strong(field).then_some(offset)).collect();
        references.sort_unstable();
        let source_file = class.source_file.as_deref().filter(|_| has_code);
        Hub {
            size: class.element().map_or(layout.fields.instance_size(id), object::elements_offset),
            shape,
            element: class.element().unwrap_or(Kind::Boolean),
            test: self.test(id),
            mirror: layout.objects.address(layout.input.heap.object(Constant::Class(id))),
            component: class.component().map(|component| self.address(component)).unwrap_or_default(),
            references: memory.shared(&references),
            reference_count: references.len() as u32,
            name: memory.text(&class.java_name()),
            source_file: source_file.map(|name| memory.text(name)).unwrap_or_default(),
            fields: memory.shared(&crate::field_names::describe(layout, id)),
        }
    }
}

fn shape_of(classes: &dyn Classes, class: ClassId) -> Shape {
    let class = classes.class(class);
    match &*class.name {
        _ if class.element().is_some() => Shape::Array,
        "java/lang/ref/SoftReference" => Shape::SoftReference,
        "java/lang/ref/WeakReference" => Shape::WeakReference,
        "java/lang/ref/PhantomReference" => Shape::PhantomReference,
        "java/lang/ref/FinalReference" => Shape::FinalReference,
        _ => class.superclass.map_or(Shape::Instance, |superclass| shape_of(classes, superclass)),
    }
}
