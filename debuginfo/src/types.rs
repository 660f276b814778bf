//! The unit that holds every type, and the static fields.
//!
//! To a debugger every reference has the 32 bits that it has in the heap, so that a local and a field can be compared.
//! The structure that it points to says how to expand it. An array is a C++ reference instead, since indexing a
//! pointer would have a meaning of its own.

use crate::entries::Entries;
use crate::expressions::constant;
use crate::sections::{ENCODING, Written};
use crate::{ClassLayout, Program, Static, names};
use abi::memory::{REFERENCE_SHIFT, compress};
use abi::object::{HUB_OFFSET, LENGTH_OFFSET, elements_offset};
use gimli::write::{AttributeValue, DebugInfoRef, DwarfUnit, Expression, UnitEntryId};
use gimli::{DebugAbbrev, DebugInfo, DwTag, LittleEndian, SectionId, constants::*};
use model::{ClassId, FieldId, Flags, Kind};
use rustc_hash::FxHashMap;

/// Other units name a type by its index: the primitive types come first, then these two, and then the references.
const HUB: usize = Kind::PRIMITIVES.len();
/// A reference that is not compressed, as a method returns it.
const ADDRESS: usize = HUB + 1;
const FIRST_CLASS: usize = ADDRESS + 1;
const INDEXED_TAGS: [DwTag; 3] = [DW_TAG_base_type, DW_TAG_pointer_type, DW_TAG_reference_type];

// `jkiln-gdb.py` looks these up.
/// With a hub's address, it names the type of the references to its instances.
const HUB_PREFIX: &str = "jkiln_hub_";
const ENUM_CONSTANTS: &str = "jkiln_constants";

pub struct Types<'a> {
    program: &'a Program<'a>,
    /// Indices among the layouts, by the internal names of their classes.
    layouts: FxHashMap<&'a str, usize>,
}

fn reference(index: usize) -> AttributeValue {
    AttributeValue::DebugInfoRef(DebugInfoRef::Symbol(index))
}

impl<'a> Types<'a> {
    pub fn new(program: &'a Program) -> Types<'a> {
        let names = program.layouts.iter().map(|layout| &*program.classes.class(layout.class).name);
        Types { program, layouts: names.zip(0..).collect() }
    }

    pub fn of_descriptor(&self, descriptor: &str) -> AttributeValue {
        match names::kind(descriptor) {
            Kind::Reference => {
                self.of_class(descriptor.strip_prefix('L').map_or(descriptor, |it| it.trim_end_matches(';')))
            }
            kind => reference(kind as usize),
        }
    }

    /// A class that has no hub has no instances either, so `Object` serves for it.
    pub fn of_class(&self, name: &str) -> AttributeValue {
        let index = self.layouts.get(name).or_else(|| self.layouts.get("java/lang/Object"));
        reference(index.map_or(HUB, |index| FIRST_CLASS + index))
    }

    pub fn of_result(kind: Kind) -> AttributeValue {
        reference(if kind == Kind::Reference { ADDRESS } else { kind as usize })
    }

    pub fn statics(&self, class: ClassId) -> &'a [(FieldId, Static)] {
        let index = self.layouts.get(&*self.program.classes.class(class).name);
        index.map_or(&[], |&index| &self.program.layouts[index].statics)
    }

    /// Also gives each type's offset.
    pub fn write(&self) -> (Written, Vec<u32>) {
        let mut unit = DwarfUnit::new(ENCODING);
        let root = unit.describe_root("<types>");
        let primitives = Kind::PRIMITIVES.map(|kind| (kind.name(), kind.size(), encoding(kind)));
        let others = [("jkiln_hub", 4, DW_ATE_unsigned), ("jkiln_address", 8, DW_ATE_unsigned)];
        for (name, size, encoding) in primitives.into_iter().chain(others) {
            let entry = unit.add_named(root, DW_TAG_base_type, name);
            unit.set(entry, DW_AT_byte_size, AttributeValue::Udata(size.into()));
            unit.set(entry, DW_AT_encoding, AttributeValue::Encoding(encoding));
        }
        for layout in &self.program.layouts {
            self.write_class(&mut unit, layout);
            for (field, place) in &layout.statics {
                let name = self.program.classes.describe_field(*field);
                let entry = self.add_static(&mut unit, &name, *field, place);
                unit.set(entry, DW_AT_external, AttributeValue::FlagPresent);
            }
        }
        self.write_enum_constants(&mut unit);
        let null = unit.add_named(root, DW_TAG_variable, "null");
        unit.set(null, DW_AT_type, self.of_class("java/lang/Object"));
        unit.set(null, DW_AT_external, AttributeValue::FlagPresent);
        unit.set(null, DW_AT_location, AttributeValue::Exprloc(constant(0, Kind::Reference)));

        let written = Written::new(unit, &[]);
        let offsets = indexed_offsets(&written).expect("the unit has just been written");
        (written, offsets)
    }

    /// Names each by its reference, since the executable has their names only if the program reads those.
    fn write_enum_constants(&self, unit: &mut DwarfUnit) {
        let all = unit.add_named(unit.unit.root(), DW_TAG_enumeration_type, ENUM_CONSTANTS);
        unit.set(all, DW_AT_byte_size, AttributeValue::Udata(4));
        unit.set(all, DW_AT_enum_class, AttributeValue::FlagPresent);
        for (field, place) in self.program.layouts.iter().flat_map(|layout| &layout.statics) {
            let field = self.program.classes.field(*field);
            if let (true, &Static::Constant(address)) = (field.flags.contains(Flags::ENUM), place) {
                let constant = unit.add_named(all, DW_TAG_enumerator, &field.name);
                unit.set(constant, DW_AT_const_value, AttributeValue::Udata(compress(address).into()));
            }
        }
    }

    pub fn add_static(
        &self,
        unit: &mut DwarfUnit,
        name: &str,
        field: FieldId,
        place: &Static,
    ) -> UnitEntryId {
        let field = self.program.classes.field(field);
        let location = match *place {
            // Unlike `DW_OP_addr`, this does not move with the executable.
            Static::At(address) => {
                let mut location = Expression::new();
                location.op_constu(address.0.into());
                location
            }
            Static::Constant(bits) => constant(bits, field.kind),
        };
        let entry = unit.add_named(unit.unit.root(), DW_TAG_variable, name);
        unit.set(entry, DW_AT_type, self.of_descriptor(&field.descriptor));
        unit.set(entry, DW_AT_location, AttributeValue::Exprloc(location));
        entry
    }

    fn write_class(&self, unit: &mut DwarfUnit, layout: &ClassLayout) {
        let (classes, root) = (self.program.classes, unit.unit.root());
        let class = classes.class(layout.class);
        let mut expanded = Expression::new();
        expanded.op(DW_OP_push_object_address);
        expanded.op_constu(REFERENCE_SHIFT.into());
        expanded.op(DW_OP_shl);
        let structure = unit.add_named(root, DW_TAG_structure_type, &names::class(classes, layout.class));
        let size = class.element().map_or(layout.size, elements_offset);
        unit.set(structure, DW_AT_byte_size, AttributeValue::Udata(size.into()));
        unit.set(structure, DW_AT_data_location, AttributeValue::Exprloc(expanded));

        let mut members = vec![("<hub>".to_owned(), reference(HUB), HUB_OFFSET)];
        for (index, &(field, offset)) in layout.fields.iter().enumerate() {
            let declared = classes.field(field);
            let is_hidden =
                layout.fields[index + 1..].iter().any(|it| classes.field(it.0).name == declared.name);
            let name = if is_hidden { classes.describe_field(field) } else { declared.name.to_string() };
            members.push((name, self.of_descriptor(&declared.descriptor), offset));
        }
        if let (Some(component), Some(kind)) = (class.component(), class.element()) {
            let elements = unit.unit.add(root, DW_TAG_array_type);
            let element = match kind {
                Kind::Reference => self.of_class(&classes.class(component).name),
                kind => reference(kind as usize),
            };
            unit.set(elements, DW_AT_type, element);
            unit.unit.add(elements, DW_TAG_subrange_type);
            members.push(("length".into(), reference(Kind::Int as usize), LENGTH_OFFSET));
            members.push(("data".into(), AttributeValue::UnitRef(elements), size));
        }
        for (name, ty, offset) in members {
            let member = unit.add_named(structure, DW_TAG_member, &name);
            unit.set(member, DW_AT_type, ty);
            unit.set(member, DW_AT_data_member_location, AttributeValue::Udata(offset.into()));
        }

        let tag = if class.element().is_some() { DW_TAG_reference_type } else { DW_TAG_pointer_type };
        let pointer = unit.unit.add(root, tag);
        unit.set(pointer, DW_AT_type, AttributeValue::UnitRef(structure));
        unit.set(pointer, DW_AT_byte_size, AttributeValue::Udata(Kind::Reference.size().into()));
        let alias = unit.add_named(root, DW_TAG_typedef, &format!("{HUB_PREFIX}{:x}", layout.hub.0));
        unit.set(alias, DW_AT_type, AttributeValue::UnitRef(pointer));
    }
}

fn encoding(kind: Kind) -> gimli::DwAte {
    match kind {
        Kind::Boolean => DW_ATE_boolean,
        Kind::Char => DW_ATE_UTF,
        Kind::Float | Kind::Double => DW_ATE_float,
        _ => DW_ATE_signed,
    }
}

/// gimli does not tell where it has put an entry.
fn indexed_offsets(written: &Written) -> gimli::Result<Vec<u32>> {
    let bytes = |id| written.sections.get(id).map_or(&[][..], |section| &section.bytes);
    let info = DebugInfo::new(bytes(SectionId::DebugInfo), LittleEndian);
    let header = info.header_from_offset(gimli::DebugInfoOffset(0))?;
    let abbreviations =
        header.abbreviations(&DebugAbbrev::new(bytes(SectionId::DebugAbbrev), LittleEndian))?;
    let (mut entries, mut offsets) = (header.entries(&abbreviations), Vec::new());
    while let Some(entry) = entries.next_dfs()? {
        offsets.extend(INDEXED_TAGS.contains(&entry.tag()).then_some(entry.offset().0 as u32));
    }
    Ok(offsets)
}
