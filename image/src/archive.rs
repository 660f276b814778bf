//! Reads the runtime's archive, and strips what Rust's standard library brings along for its own backtraces.

use crate::{Error, cpu};
use abi::platform::Cpu;
use object::LittleEndian;
use object::elf::{FileHeader64, SHT_RELA, SectionHeader64};
use object::read::archive::ArchiveFile;
use object::read::elf::{FileHeader, SectionHeader};
use rustc_hash::FxHashSet;

/// Formats a backtrace after a panic. It alone needs the DWARF reader, the demangler and their decompressor.
const BACKTRACE_PRINTER: &str = "DisplayBacktrace";

/// The symbols of jkiln's that the archive defines.
pub fn runtime_symbols(runtime_archive: &[u8]) -> Result<FxHashSet<String>, Error> {
    let index =
        ArchiveFile::parse(runtime_archive).and_then(|archive| archive.symbols()).map_err(Error::Archive)?;
    let mut names = FxHashSet::default();
    for symbol in index.into_iter().flatten() {
        let name = symbol.map_err(Error::Archive)?.name();
        if name.starts_with(b"jkiln_") {
            names.insert(String::from_utf8_lossy(name).into_owned());
        }
    }
    Ok(names)
}

/// The runtime prints no backtrace of its own and never unwinds, but stable Rust has no option to leave out either.
/// This empties the printer and, unless a debugger needs them, the unwinding tables. The linker then collects all
/// that only they refer to. A panic still prints its message.
pub fn without_backtraces(archive: &[u8], cpu: Cpu, keeps_tables: bool) -> Result<Vec<u8>, Error> {
    let mut stripped = archive.to_vec();
    for member in ArchiveFile::parse(archive).map_err(Error::Archive)?.members() {
        let member = member.map_err(Error::Archive)?;
        let object = member.data(archive).map_err(Error::Archive)?;
        strip(object, &mut stripped[member.file_range().0 as usize..], cpu, keeps_tables)
            .map_err(Error::Archive)?;
    }
    Ok(stripped)
}

/// `copy` starts with the bytes of `object`.
fn strip(object: &[u8], copy: &mut [u8], cpu: Cpu, keeps_tables: bool) -> object::Result<()> {
    type Section = SectionHeader64<LittleEndian>;
    let Ok(header) = FileHeader64::<LittleEndian>::parse(object) else { return Ok(()) };
    let sections = header.sections(LittleEndian, object)?;
    for (index, section) in sections.iter().enumerate() {
        let name = String::from_utf8_lossy(sections.section_name(LittleEndian, section)?);
        let is_relocations = section.sh_type(LittleEndian) == SHT_RELA;
        let is_printer = name.trim_start_matches(".rela").starts_with(".text")
            && name.contains(BACKTRACE_PRINTER)
            && name.ends_with("3fmt");
        if name.ends_with(".eh_frame") && !keeps_tables || is_printer && is_relocations {
            let at = header.e_shoff(LittleEndian) as usize + index * size_of::<Section>();
            copy[at + std::mem::offset_of!(Section, sh_size)..][..size_of::<u64>()].fill(0);
        } else if is_printer {
            let return_ok = cpu::return_zero(cpu);
            copy[section.sh_offset(LittleEndian) as usize..][..return_ok.len()].copy_from_slice(return_ok);
        }
    }
    Ok(())
}
