//! Adds the debug sections to a linked executable, or puts them in a file of their own. That is much faster than
//! having the linker copy and relocate them.

use crate::cpu::Cpu;
use crate::elf::{Linked, Section, arrange, find_symbol};
use crate::{Dwarf, exceptions, unwind};
use object::elf::FileHeader64;
use object::read::elf::SectionHeader;
use object::{LittleEndian as Le, U16, U64, bytes_of};
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::Path;

/// The kind of an entry of `.debug_gdb_scripts` that holds Python, and then its name.
const SCRIPT_HEADER: &str = "\x04jkiln-gdb.py\n";
const SCRIPT: &str = include_str!("jkiln-gdb.py");
const SYMBOL_TABLES: [&[u8]; 2] = [b".symtab", b".strtab"];
/// The space for code that is compiled at run time.
const INSTALLED_CODE: &str = "jkiln_installed_code";

pub struct SeparateFile<'a> {
    pub path: &'a Path,
    /// What it will be called, beside the executable.
    pub name: OsString,
}

impl Dwarf {
    /// `file` holds the `executable`, and is changed in place.
    pub fn attach(
        self,
        executable: &[u8],
        file: &mut File,
        separate: Option<SeparateFile>,
    ) -> io::Result<()> {
        let Linked { header, loaded, mut sections } = Linked::parse(executable).map_err(io::Error::other)?;
        let symbol = |name| find_symbol(executable, name).map_err(io::Error::other);
        let code = symbol(abi::symbols::CODE)?
            .ok_or_else(|| io::Error::other("the linker has left out the symbols"))?;
        let cpu = Cpu::of(self.architecture);
        let mut added: Vec<_> = self.place(code.start).collect();
        added.push((".debug_gdb_scripts", [SCRIPT_HEADER, SCRIPT, "\0"].concat().into()));
        added.extend(
            symbol(INSTALLED_CODE)?.map(|space| (".debug_frame", unwind::for_linked_frames(cpu, space))),
        );
        let added = added
            .iter()
            .filter(|(_, bytes)| !bytes.is_empty())
            .map(|(name, bytes)| Section::new(name, bytes));

        let named = |name: &str| sections.iter().find(|section| section.name == name.as_bytes());
        let base = named(exceptions::BASE).map(|section| section.header.sh_addr(Le));
        let probe =
            symbol(abi::symbols::THROW)?.map(|throw| exceptions::probe(cpu, throw, base.unwrap_or(0)));
        sections.extend(probe.as_deref().map(|probe| Section::note(exceptions::PROBES, probe)));
        sections.extend(base.is_none().then(|| Section::new(exceptions::BASE, &[0])));

        let link;
        if let Some(SeparateFile { path, name }) = separate {
            let all = sections.iter().map(|section| section.without_loaded_contents(executable)).chain(added);
            let bare = FileHeader64 { e_phoff: U64::default(), e_phnum: U16::default(), ..header };
            let mut summed = flate2::CrcWriter::new(File::create_new(path)?);
            let (header, tail) = arrange(bare, size_of_val(&bare), all.collect());
            summed.write_all(bytes_of(&header))?;
            tail.write(&mut summed)?;
            link = debug_link(name.into_encoded_bytes(), summed.crc().sum());
            sections.retain(|section| !SYMBOL_TABLES.contains(&section.name));
            sections.push(Section::new(".gnu_debuglink", &link));
        } else {
            sections.extend(added);
        }
        let (header, tail) = arrange(header, loaded, sections);
        file.set_len(loaded as u64)?;
        file.rewind()?;
        file.write_all(bytes_of(&header))?;
        file.seek(io::SeekFrom::End(0))?;
        tail.write(file)
    }
}

fn debug_link(name: Vec<u8>, checksum: u32) -> Vec<u8> {
    let mut link = name;
    link.resize((link.len() + 1).next_multiple_of(4), 0);
    link.extend(checksum.to_le_bytes());
    link
}
