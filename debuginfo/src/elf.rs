//! Changes the sections of an ELF file that are not loaded, which lie at its end.

use object::elf::{FileHeader64, SHF_ALLOC, SHT_NOBITS, SHT_NOTE, SHT_PROGBITS, SHT_SYMTAB, SectionHeader64};
use object::read::elf::{FileHeader, ProgramHeader, SectionHeader, Sym};
use object::{LittleEndian as Le, U32, U64};
use std::io::{self, Write};

const NAMES: &[u8] = b".shstrtab";

#[derive(Clone, Copy)]
pub struct Section<'a> {
    pub name: &'a [u8],
    pub header: SectionHeader64<Le>,
    /// `None` for one that stays where it is.
    contents: Option<&'a [u8]>,
    /// The name of the section that its header links to.
    link: &'a [u8],
}

pub struct Linked<'a> {
    pub header: FileHeader64<Le>,
    /// Where the part of the file that is loaded ends.
    pub loaded: usize,
    /// Without the one that has their names.
    pub sections: Vec<Section<'a>>,
}

pub fn find_symbol(executable: &[u8], name: &str) -> object::Result<Option<std::ops::Range<u64>>> {
    let symbols = FileHeader64::<Le>::parse(executable)?
        .sections(Le, executable)?
        .symbols(Le, executable, SHT_SYMTAB)?;
    // Global symbols come last.
    let found = symbols.iter().rfind(|symbol| symbol.name(Le, symbols.strings()) == Ok(name.as_bytes()));
    Ok(found.map(|symbol| symbol.st_value(Le)..symbol.st_value(Le) + symbol.st_size(Le)))
}

impl<'a> Linked<'a> {
    pub fn parse(bytes: &'a [u8]) -> object::Result<Linked<'a>> {
        let header = *FileHeader64::<Le>::parse(bytes)?;
        let ends = header.program_headers(Le, bytes)?.iter().map(|it| it.p_offset(Le) + it.p_filesz(Le));
        let table = header.sections(Le, bytes)?;
        let mut sections = Vec::new();
        for section in table.iter().skip(1) {
            let is_loaded = section.sh_flags(Le) & u64::from(SHF_ALLOC) != 0;
            let link =
                table.section(section.link(Le)).and_then(|it| table.section_name(Le, it)).unwrap_or_default();
            let contents = (!is_loaded).then(|| section.data(Le, bytes)).transpose()?;
            sections.push(Section {
                name: table.section_name(Le, section)?,
                header: *section,
                contents,
                link,
            });
        }
        sections.retain(|section| section.name != NAMES);
        Ok(Linked { header, loaded: ends.max().unwrap_or(0) as usize, sections })
    }
}

impl<'a> Section<'a> {
    pub fn new(name: &'a str, contents: &'a [u8]) -> Section<'a> {
        let header = SectionHeader64 {
            sh_type: U32::new(Le, SHT_PROGBITS),
            sh_addralign: U64::new(Le, 1),
            ..empty_header()
        };
        Section { name: name.as_bytes(), header, contents: Some(contents), link: b"" }
    }

    pub fn note(name: &'a str, contents: &'a [u8]) -> Section<'a> {
        let mut section = Section::new(name, contents);
        (section.header.sh_type, section.header.sh_addralign) = (U32::new(Le, SHT_NOTE), U64::new(Le, 4));
        section
    }

    /// For a separate file, which of all that is loaded has only the notes, for their build id.
    pub fn without_loaded_contents(mut self, executable: &'a [u8]) -> Section<'a> {
        if self.contents.is_none() && self.header.sh_type(Le) == SHT_NOTE {
            self.contents = self.header.data(Le, executable).ok();
        } else if self.contents.is_none() {
            (self.header.sh_type, self.header.sh_offset) = (U32::new(Le, SHT_NOBITS), U64::default());
        }
        self
    }
}

fn empty_header() -> SectionHeader64<Le> {
    *object::from_bytes(&[0; size_of::<SectionHeader64<Le>>()]).expect("the size fits").0
}

/// The end of a file.
pub struct Tail<'a> {
    /// Each with the padding before it.
    contents: Vec<(usize, &'a [u8])>,
    /// The names of the sections, and their headers.
    table: Vec<u8>,
}

/// Places the sections that have contents from offset `start` on.
pub fn arrange(
    mut header: FileHeader64<Le>,
    start: usize,
    sections: Vec<Section>,
) -> (FileHeader64<Le>, Tail) {
    let (mut tail, mut end) = (Tail { contents: Vec::new(), table: vec![0] }, start);
    let mut headers = vec![empty_header()];
    for section in &sections {
        let link = sections.iter().position(|other| other.name == section.link).map_or(0, |index| index + 1);
        let mut entry = SectionHeader64 { sh_link: U32::new(Le, link as u32), ..section.header };
        entry.sh_name.set(Le, tail.table.len() as u32);
        tail.table.extend([section.name, b"\0"].concat());
        if let Some(contents) = section.contents {
            let offset = end.next_multiple_of(8);
            (entry.sh_offset, entry.sh_size) =
                (U64::new(Le, offset as u64), U64::new(Le, contents.len() as u64));
            tail.contents.push((offset - end, contents));
            end = offset + contents.len();
        }
        headers.push(entry);
    }
    let mut names =
        SectionHeader64 { sh_type: U32::new(Le, object::elf::SHT_STRTAB), ..Section::new("", &[]).header };
    names.sh_name.set(Le, tail.table.len() as u32);
    tail.table.extend([NAMES, b"\0"].concat());
    (names.sh_offset, names.sh_size) = (U64::new(Le, end as u64), U64::new(Le, tail.table.len() as u64));
    headers.push(names);

    tail.table.resize((end + tail.table.len()).next_multiple_of(8) - end, 0);
    header.e_shoff.set(Le, (end + tail.table.len()) as u64);
    header.e_shnum.set(Le, headers.len() as u16);
    header.e_shstrndx.set(Le, headers.len() as u16 - 1);
    tail.table.extend(object::bytes_of_slice(&headers));
    (header, tail)
}

impl Tail<'_> {
    pub fn write(&self, file: &mut impl Write) -> io::Result<()> {
        for &(padding, contents) in &self.contents {
            file.write_all(&[0; 8][..padding])?;
            file.write_all(contents)?;
        }
        file.write_all(&self.table)
    }
}
