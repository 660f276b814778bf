//! Lets each unit be written on its own, and then joins their sections.

use gimli::write::{Address, DwarfUnit, Error, Result, Sections, Writer};
use gimli::{DwEhPe, Encoding, Format, LittleEndian, SectionId};
use object::Architecture;
use rustc_hash::FxHashMap;
use std::ffi::CStr;
use std::ops::Range;

pub const ENCODING: Encoding = Encoding { address_size: 8, format: Format::Dwarf32, version: 5 };

/// Those of which each unit has a part. Strings are shared.
const JOINED: [SectionId; 6] = [
    SectionId::DebugInfo,
    SectionId::DebugAbbrev,
    SectionId::DebugLine,
    SectionId::DebugRngLists,
    SectionId::DebugLocLists,
    SectionId::DebugAranges,
];

#[derive(Clone, Default)]
pub struct Section {
    pub bytes: Vec<u8>,
    /// The offsets of the numbers that are not known yet.
    pub fixups: Vec<(u32, Target)>,
}

#[derive(Clone, Copy)]
pub enum Target {
    /// An offset in the code.
    Code(u32),
    /// An offset in this unit's part of a section.
    Section(SectionId, u32),
    /// See [`Types`](crate::types::Types).
    Type(u32),
}

impl Section {
    pub fn code_address(offset: u32) -> Address {
        Address::Symbol { symbol: 0, addend: offset.into() }
    }

    fn write_fixup(&mut self, target: Target, size: u8) -> Result<()> {
        self.fixups.push((self.bytes.len() as u32, target));
        self.write_udata(0, size)
    }
}

impl Writer for Section {
    type Endian = LittleEndian;

    fn endian(&self) -> LittleEndian {
        LittleEndian
    }

    fn len(&self) -> usize {
        self.bytes.len()
    }

    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.bytes.extend_from_slice(bytes);
        Ok(())
    }

    fn write_at(&mut self, offset: usize, bytes: &[u8]) -> Result<()> {
        self.bytes
            .get_mut(offset..offset + bytes.len())
            .ok_or(Error::OffsetOutOfBounds)?
            .copy_from_slice(bytes);
        Ok(())
    }

    fn write_address(&mut self, address: Address, size: u8) -> Result<()> {
        match address {
            Address::Constant(address) => self.write_udata(address, size),
            Address::Symbol { addend, .. } => self.write_fixup(Target::Code(addend as u32), size),
        }
    }

    fn write_eh_pointer(&mut self, address: Address, _: DwEhPe, _: u8) -> Result<()> {
        self.write_address(address, 4)
    }

    fn write_offset(&mut self, offset: usize, section: SectionId, size: u8) -> Result<()> {
        self.write_fixup(Target::Section(section, offset as u32), size)
    }

    fn write_reference(&mut self, symbol: usize, size: u8) -> Result<()> {
        self.write_fixup(Target::Type(symbol as u32), size)
    }
}

/// One unit's part of each section.
pub struct Written {
    pub sections: Sections<Section>,
    aranges: Section,
}

impl Written {
    /// `code` has the ranges that the unit describes.
    pub fn new(mut unit: DwarfUnit, code: &[Range<u32>]) -> Written {
        let mut written =
            Written { sections: Sections::new(Section::default()), aranges: Section::default() };
        unit.write(&mut written.sections)
            .and_then(|()| written.write_aranges(code))
            .expect("the unit is valid");
        written
    }

    /// gimli has no writer for this index, which is how most tools find an address's unit.
    fn write_aranges(&mut self, code: &[Range<u32>]) -> Result<()> {
        const VERSION: u16 = 2;
        let section = &mut self.aranges;
        section.write_u32(12 + 16 * (code.len() as u32 + 1))?;
        section.write_u16(VERSION)?;
        section.write_offset(0, SectionId::DebugInfo, 4)?;
        section.write(&[ENCODING.address_size, 0, 0, 0, 0, 0])?;
        for range in code {
            section.write_address(Section::code_address(range.start), ENCODING.address_size)?;
            section.write_u64(range.len() as u64)?;
        }
        section.write(&[0; 16])
    }

    fn get(&self, id: SectionId) -> &Section {
        self.sections.get(id).unwrap_or(&self.aranges)
    }
}

/// The sections, complete but for the code's address.
pub struct Dwarf {
    pub(crate) architecture: Architecture,
    /// Their remaining fixups are all of code.
    sections: Vec<(SectionId, Section)>,
}

impl Dwarf {
    /// The unit of `types` comes first, with each type's offset in it.
    pub(crate) fn join(
        architecture: Architecture,
        types: (Written, Vec<u32>),
        others: Vec<Written>,
    ) -> Dwarf {
        let mut sections = Vec::from(JOINED.map(|id| (id, Section::default())));
        let (mut strings, mut string_offsets) = (Section::default(), FxHashMap::default());
        for unit in std::iter::once(&types.0).chain(&others) {
            let starts: Vec<_> = sections.iter().map(|(id, section)| (*id, section.len() as u32)).collect();
            let start = |wanted| starts.iter().find(|&&(id, _)| id == wanted).expect("it is joined").1;
            for (id, joined) in &mut sections {
                joined.bytes.extend_from_slice(&unit.get(*id).bytes);
                for &(at, target) in &unit.get(*id).fixups {
                    let at = start(*id) + at;
                    let value = match target {
                        Target::Code(_) => {
                            joined.fixups.push((at, target));
                            continue;
                        }
                        Target::Type(index) => types.1[index as usize],
                        Target::Section(id @ SectionId::DebugStr, offset) => {
                            let text = CStr::from_bytes_until_nul(&unit.get(id).bytes[offset as usize..]);
                            *string_offsets.entry(text.expect("a string ends")).or_insert_with_key(|text| {
                                let offset = strings.len() as u32;
                                strings.bytes.extend(text.to_bytes_with_nul());
                                offset
                            })
                        }
                        Target::Section(id, offset) => start(id) + offset,
                    };
                    joined.bytes[at as usize..][..4].copy_from_slice(&value.to_le_bytes());
                }
            }
        }
        sections.push((SectionId::DebugStr, strings));
        Dwarf { architecture, sections }
    }

    /// Each section's name and contents, for code that starts at this address.
    pub(crate) fn place(self, code: u64) -> impl Iterator<Item = (&'static str, Vec<u8>)> {
        self.sections.into_iter().map(move |(id, Section { mut bytes, fixups })| {
            for (at, target) in fixups {
                if let Target::Code(offset) = target {
                    bytes[at as usize..][..8].copy_from_slice(&(code + u64::from(offset)).to_le_bytes());
                }
            }
            (id.name(), bytes)
        })
    }
}
