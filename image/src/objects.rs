//! Gives the traced objects their addresses, and copies them into the image.

use crate::Input;
use crate::layout::ImageLayout;
use crate::memory::Memory;
use crate::order::Order;
use crate::trace::{Cause, Traced};
use abi::header::Table;
use abi::known::KnownField;
use abi::memory::{CARD_SHIFT, ImageAddress, OBJECT_ALIGNMENT, compress};
use abi::object::{HEADER_SIZE, HUB_OFFSET, LENGTH_OFFSET, elements_offset};
use ir::Initialization;
use model::{Kind, ObjectId};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

const CARD_SIZE: usize = 1 << CARD_SHIFT;

/// In the order of their addresses. Each page that a run writes costs it a fault and a copy, so the objects
/// that start-up is likely to write lie together, and apart from those that hardly ever change.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    PrimitiveCells,
    ReferenceCells,
    /// Those of the classes that the executable initializes.
    WrittenMirrors,
    Mirrors,
    WithReferences,
    Literals,
    WithoutReferences,
}

pub struct Objects {
    pub traced: Traced,
    addresses: FxHashMap<ObjectId, ImageAddress>,
    pub scanned: Table,
    /// All but the cells and mirrors.
    pub ordinary: Table,
    /// For each card of `scanned`, the object that covers its first byte.
    pub card_objects: Vec<ImageAddress>,
    /// Of all the objects, in bytes.
    pub size: usize,
}

impl Objects {
    pub fn place(input: &Input, traced: Traced, places: &Order, memory: &mut Memory) -> Objects {
        let heap = input.heap;
        let is_initialized_late =
            |class| matches!(input.constants.initialization(class), Initialization::AtRunTime(_));
        let group = |object, cause| match (cause, traced.fields[&heap.class_of(object)].has_references) {
            (Cause::Cell(_), false) => Group::PrimitiveCells,
            (Cause::Cell(_), true) => Group::ReferenceCells,
            (_, false) => Group::WithoutReferences,
            _ if heap.mirrored(object).is_some_and(is_initialized_late) => Group::WrittenMirrors,
            _ if heap.mirrored(object).is_some() => Group::Mirrors,
            _ if heap.is_interned(object) => Group::Literals,
            _ => Group::WithReferences,
        };
        let placed = traced.objects.iter().zip(places.of_objects(&traced));
        let mut order =
            Vec::from_iter(placed.map(|((&object, &cause), place)| (group(object, cause), place, object)));
        order.par_sort_by_key(|&(group, place, _)| (group, place));
        let order = Vec::from_iter(order.into_iter().map(|(group, _, object)| (group, object)));
        let (before, rest) =
            order.split_at(order.partition_point(|&(group, _)| group < Group::ReferenceCells));
        let (scanned, after) =
            rest.split_at(rest.partition_point(|&(group, _)| group < Group::WithoutReferences));

        let addresses = FxHashMap::with_capacity_and_hasher(order.len(), Default::default());
        let mut objects = Objects {
            traced,
            addresses,
            scanned: Table::default(),
            ordinary: Table::default(),
            card_objects: Vec::new(),
            size: 0,
        };
        before.iter().for_each(|&(_, object)| _ = objects.reserve(input, object, memory));
        let start = memory.reserve(0, CARD_SIZE);
        let mut length = 0;
        for &(_, object) in scanned {
            let address = objects.reserve(input, object, memory);
            length += objects.traced.size(input, object);
            objects.card_objects.resize(length.div_ceil(CARD_SIZE), address);
        }
        objects.scanned = Table { start, length: length as u32 };
        after.iter().for_each(|&(_, object)| _ = objects.reserve(input, object, memory));
        let end = memory.reserve(0, 1);
        let first = order.iter().find(|&&(group, _)| group > Group::Mirrors);
        let start = first.map_or(end, |(_, object)| objects.addresses[object]);
        objects.ordinary = Table { start, length: end.0 - start.0 };
        objects
    }

    fn reserve(&mut self, input: &Input, object: ObjectId, memory: &mut Memory) -> ImageAddress {
        let size = self.traced.size(input, object);
        let address = memory.reserve(size, OBJECT_ALIGNMENT as usize);
        self.addresses.insert(object, address);
        self.size += size;
        address
    }

    pub fn count(&self) -> usize {
        self.addresses.len()
    }

    /// Zero for an object that is not in the image.
    pub fn address(&self, object: Option<ObjectId>) -> ImageAddress {
        object.and_then(|object| self.addresses.get(&object)).copied().unwrap_or_default()
    }

    pub fn write(&self, layout: &ImageLayout, memory: &mut Memory) {
        let (input, heap, classes) = (layout.input, layout.input.heap, layout.input.program.classes());
        for (&object, &cause) in &self.traced.objects {
            let (address, class) = (self.addresses[&object], heap.class_of(object));
            let (bytes, fields) = (heap.bytes(object), &self.traced.fields[&class]);
            let kept = match classes.class(class).element() {
                None => &bytes[..HEADER_SIZE as usize],
                Some(_) if cause.is_empty_cell(input) => &bytes[..LENGTH_OFFSET as usize + 4],
                Some(_) => bytes,
            };
            let mut copy = memory.at(address);
            copy.put_bytes(0, kept);
            copy.put(HUB_OFFSET as usize, layout.hubs.address(class));
            for &(offset, field) in &fields.copied {
                let field = classes.field(field);
                copy.put_bytes(
                    offset as usize,
                    &bytes[field.offset as usize..][..field.kind.size() as usize],
                );
            }
            for (offset, target, _) in fields.references(input, object, cause) {
                copy.put(
                    offset as usize,
                    compress(self.address(target.map(|target| self.traced.resolve(target))).0.into()),
                );
            }
            if let Some(mirrored) = heap.mirrored(object) {
                copy.put(layout.known_offset(KnownField::ClassHub) as usize, layout.hubs.address(mirrored));
            }
        }
    }

    /// Each with the bytes of its value.
    pub fn interned_strings<'a>(
        &self,
        layout: &ImageLayout<'a>,
    ) -> impl Iterator<Item = (&'a [u8], ImageAddress)> {
        let heap = layout.input.heap;
        let offset = layout.input.program.classes().field(layout.known.field(KnownField::StringValue)).offset;
        let interned = self.traced.objects.keys().copied().filter(|&object| heap.is_interned(object));
        interned.filter_map(move |string| {
            let value = heap.reference_at(string, offset)?;
            let bytes =
                &heap.bytes(value)[elements_offset(Kind::Byte) as usize..][..heap.length(value) as usize];
            Some((bytes, self.addresses[&string]))
        })
    }
}
