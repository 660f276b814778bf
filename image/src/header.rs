//! Writes the image's table of contents, and finds the classes and fields that it names.

use crate::Error;
use crate::code_tables::CodeTables;
use crate::layout::ImageLayout;
use crate::memory::{Memory, encode_fields};
use crate::text::Text;
use abi::header::{Header, Index, Table};
use abi::known::{KnownClass, KnownField};
use abi::memory::ImageAddress;
use model::{Classes, FieldId};

encode_fields!(Index { hashes, addresses });
encode_fields!(Header {
    size,
    code_size,
    cpu_level,
    linkage,
    scanned_objects,
    card_objects,
    ordinary_objects,
    site_index,
    site_bytes,
    stack_maps,
    positions,
    methods,
    null_messages,
    hubs,
    interned_strings,
    entry_points,
    known_classes,
    known_fields
});

/// In the order of [`KnownField::ALL`].
pub struct Known(Vec<FieldId>);

impl Known {
    pub fn find(classes: &dyn Classes) -> Result<Known, Error> {
        let find = |known: &KnownField| {
            let (class, name) = known.name();
            let field = classes.find_class(class).and_then(|class| classes.find_field(class, name));
            field.ok_or_else(|| Error::Missing(format!("the field {class}.{name}")))
        };
        KnownField::ALL.iter().map(find).collect::<Result<_, _>>().map(Known)
    }

    pub fn fields(&self) -> &[FieldId] {
        &self.0
    }

    pub fn field(&self, field: KnownField) -> FieldId {
        self.0[field as usize]
    }
}

/// The tables through which the runtime finds objects and hubs.
pub struct Indexes {
    card_objects: Table,
    hubs: Index,
    interned_strings: Index,
}

impl Indexes {
    pub fn write(layout: &ImageLayout, memory: &mut Memory) -> Indexes {
        let classes = layout.input.program.classes();
        let hubs =
            layout.hubs.classes().iter().map(|&it| (classes.class(it).java_name(), layout.hubs.address(it)));
        Indexes {
            card_objects: memory.table(&layout.objects.card_objects),
            hubs: write_index(hubs, memory),
            interned_strings: write_index(layout.objects.interned_strings(layout), memory),
        }
    }
}

fn write_index(
    entries: impl Iterator<Item = (impl AsRef<[u8]>, ImageAddress)>,
    memory: &mut Memory,
) -> Index {
    let mut entries = Vec::from_iter(entries.map(|(key, address)| (Index::hash(key.as_ref()), address)));
    entries.sort_unstable();
    let (hashes, addresses): (Vec<_>, Vec<_>) = entries.into_iter().unzip();
    Index { hashes: memory.table(&hashes), addresses: memory.table(&addresses) }
}

/// Also ends the image.
pub fn write(
    layout: &ImageLayout,
    text: &Text,
    tables: &CodeTables,
    &Indexes { card_objects, hubs, interned_strings }: &Indexes,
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
    let platform = layout.input.platform;
    memory.reserve(0, platform.cpu().largest_page() as usize);
    let header = Header {
        size: memory.bytes().len() as u32,
        code_size: text.bytes.len() as u32,
        cpu_level: platform.level,
        linkage: platform.linkage,
        scanned_objects: layout.objects.scanned,
        card_objects,
        ordinary_objects: layout.objects.ordinary,
        site_index: tables.site_index,
        site_bytes: tables.site_bytes,
        stack_maps: tables.stack_maps,
        positions: tables.positions,
        methods: tables.methods,
        null_messages: tables.null_messages,
        hubs,
        interned_strings,
        entry_points: std::array::from_fn(|index| text.offset(layout.input.entry_points[index])),
        known_classes,
        known_fields: std::array::from_fn(|index| layout.known_offset(KnownField::ALL[index])),
    };
    memory.at(Memory::HEADER).put(0, header);
    Ok(())
}
