//! Writes the image's table of contents, and finds the classes and fields that it names.

use crate::Error;
use crate::code_tables::CodeTables;
use crate::layout::ImageLayout;
use crate::memory::{Memory, encode_fields};
use crate::text::Text;
use abi::header::Header;
use abi::known::{KnownClass, KnownField};
use abi::memory::{ImageAddress, PAGE_SIZE};
use model::Classes;

encode_fields!(Header {
    size,
    code_size,
    scanned_objects,
    card_objects,
    site_index,
    site_bytes,
    positions,
    methods,
    null_messages,
    hubs,
    interned_strings,
    entry_points,
    known_classes,
    known_fields
});

/// The offsets of the [`KnownField`]s.
pub struct Known([u32; KnownField::ALL.len()]);

impl Known {
    pub fn find(classes: &dyn Classes) -> Result<Known, Error> {
        let mut offsets = [0; KnownField::ALL.len()];
        for &known in KnownField::ALL {
            let (class, name) = known.name();
            let field = classes.find_class(class).and_then(|class| classes.find_field(class, name));
            let field = field.ok_or_else(|| Error::Missing(format!("the field {class}.{name}")))?;
            offsets[known as usize] = classes.field(field).offset;
        }
        Ok(Known(offsets))
    }

    pub fn offset(&self, field: KnownField) -> u32 {
        self.0[field as usize]
    }
}

/// Also ends the image.
pub fn write(
    layout: &ImageLayout,
    text: &Text,
    tables: &CodeTables,
    memory: &mut Memory,
) -> Result<(), Error> {
    let classes = layout.input.program.classes();
    let mut known_classes = [ImageAddress::default(); KnownClass::ALL.len()];
    for &known in KnownClass::ALL {
        let hub = classes.find_class(known.name()).and_then(|class| layout.hubs.find(class));
        known_classes[known as usize] = hub.ok_or_else(|| Error::Inconsistent {
            problem: format!("{} has no hub", known.name()),
            path: "the runtime".into(),
        })?;
    }
    let card_objects = memory.table(&layout.objects.card_objects);
    let hubs = memory.table(&layout.hubs.sorted_by_name(classes));
    let interned_strings = memory.table(&layout.objects.interned_strings(layout));
    memory.reserve(0, PAGE_SIZE as usize);
    let header = Header {
        size: memory.bytes().len() as u32,
        code_size: text.bytes.len() as u32,
        scanned_objects: layout.objects.scanned,
        card_objects,
        site_index: tables.site_index,
        site_bytes: tables.site_bytes,
        positions: tables.positions,
        methods: tables.methods,
        null_messages: tables.null_messages,
        hubs,
        interned_strings,
        entry_points: std::array::from_fn(|index| text.offset(layout.input.entry_points[index])),
        known_classes,
        known_fields: layout.known.0,
    };
    memory.at(Memory::HEADER).put(0, header);
    Ok(())
}
