//! Lists a class's fields for heap dumps and thread dumps.

use crate::layout::ImageLayout;
use abi::fields::{Field, Place};
use abi::memory::ImageAddress;
use abi::object::elements_offset;
use codegen::Layout;
use model::{ClassId, FieldId, Hints, Kind};

/// The bytes that [`Hub::fields`](abi::hub::Hub) points to. Instances lack the fields that nothing uses.
pub fn describe(layout: &ImageLayout, id: ClassId) -> Vec<u8> {
    let classes = layout.classes();
    let class = classes.class(id);
    let has_instances = !layout.hierarchy.instances(id).is_empty();
    let offset = |field| layout.fields.fields(id).find(|&(kept, _)| kept == field).map(|(_, offset)| offset);
    let describe = |&id: &FieldId| {
        let field = classes.field(id);
        let place = match field.is_static() {
            true => static_place(layout, id, class.is_jdk())?,
            false if has_instances => Place::Instance(offset(id)?),
            false => return None,
        };
        Some(Field { name: field.name.as_bytes(), kind: field.kind, place })
    };
    let fields: Vec<_> = class.fields.iter().filter_map(describe).collect();
    let superclass = class.superclass.filter(|&above| classes.class(above).superclass.is_some());
    abi::fields::encode(superclass.and_then(|above| layout.hubs.find(above)).unwrap_or_default(), &fields)
}

/// Of the JDK's static fields, only those that can keep new objects alive are worth their names.
fn static_place(layout: &ImageLayout, id: FieldId, is_jdk: bool) -> Option<Place> {
    let (field, heap) = (layout.classes().field(id), layout.input.heap);
    let in_image = |object| Some(layout.objects.address(object)).filter(|&it| it != ImageAddress::default());
    let is_reference = field.kind == Kind::Reference;
    let cell = heap.cell(id)?;
    if in_image(Some(cell)).is_some() {
        return (is_reference || !is_jdk).then(|| Place::Static(layout.static_field(id)));
    }
    let is_listed = is_reference && !is_jdk && !field.hints.contains(Hints::RESET);
    in_image(is_listed.then(|| heap.reference_at(cell, elements_offset(Kind::Reference)))?)
        .map(Place::Constant)
}
