//! Short ways to add entries to a unit.

use crate::names;
use gimli::constants::*;
use gimli::write::{AttributeValue, DwarfUnit, UnitEntryId};

pub trait Entries {
    fn set(&mut self, entry: UnitEntryId, name: DwAt, value: AttributeValue);
    fn add_named(&mut self, parent: UnitEntryId, tag: DwTag, name: &str) -> UnitEntryId;
    fn describe_root(&mut self, name: &str) -> UnitEntryId;
}

impl Entries for DwarfUnit {
    fn set(&mut self, entry: UnitEntryId, name: DwAt, value: AttributeValue) {
        self.unit.get_mut(entry).set(name, value);
    }

    fn add_named(&mut self, parent: UnitEntryId, tag: DwTag, name: &str) -> UnitEntryId {
        let (entry, name) = (self.unit.add(parent, tag), self.strings.add(names::printable(name.into())));
        self.set(entry, DW_AT_name, AttributeValue::StringRef(name));
        entry
    }

    fn describe_root(&mut self, name: &str) -> UnitEntryId {
        let root = self.unit.root();
        let producer = concat!("jkiln ", env!("CARGO_PKG_VERSION"));
        for (attribute, text) in [(DW_AT_name, name), (DW_AT_producer, producer)] {
            let text = self.strings.add(text);
            self.set(root, attribute, AttributeValue::StringRef(text));
        }
        self.set(root, DW_AT_language, AttributeValue::Language(DW_LANG_Java));
        root
    }
}
