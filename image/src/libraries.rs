//! Spares an executable from loading parts of glibc that it does not use.
//!
//! The linker decides which libraries are needed before it drops unused code, so the runtime's natives would make
//! every program load `libm`, at seven system calls and a dozen page faults.

use object::elf::{DT_NEEDED, FileHeader64, SHT_DYNAMIC};
use object::read::elf::{Dyn, FileHeader, SectionHeader};
use object::{LittleEndian, ReadCache};
use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;
use std::path::Path;

/// All their symbols have versions, so an executable that asks for no version of theirs uses none.
const OPTIONAL: [&[u8]; 3] = [b"libm.so.6", b"libdl.so.2", b"libpthread.so.0"];

pub fn drop_unused_libraries(executable: &Path) -> io::Result<()> {
    let file = File::options().read(true).write(true).open(executable)?;
    match shortened_table(&ReadCache::new(&file)).map_err(io::Error::other)? {
        Some((offset, table)) => file.write_all_at(&table, offset),
        None => Ok(()),
    }
}

/// The dynamic section's place in the file, and its new contents.
fn shortened_table(data: &ReadCache<&File>) -> object::Result<Option<(u64, Vec<u8>)>> {
    let sections = FileHeader64::<LittleEndian>::parse(data)?.sections(LittleEndian, data)?;
    let dynamic = sections.iter().find(|section| section.sh_type(LittleEndian) == SHT_DYNAMIC);
    let (Some(dynamic), Some((mut needs, names))) = (dynamic, sections.gnu_verneed(LittleEndian, data)?)
    else {
        return Ok(None);
    };
    let names = sections.strings(LittleEndian, data, names)?;
    let mut unused = OPTIONAL.to_vec();
    while let Some((need, _)) = needs.next()? {
        let library = need.file(LittleEndian, names)?;
        unused.retain(|&name| name != library);
    }
    let mut table = Vec::new();
    for entry in dynamic.dynamic(LittleEndian, data)?.map_or(&[][..], |(entries, _)| entries) {
        if entry.d_tag(LittleEndian) != DT_NEEDED || !unused.contains(&entry.string(LittleEndian, names)?) {
            table.extend_from_slice(object::bytes_of(entry));
        }
    }
    Ok(Some((dynamic.sh_offset(LittleEndian), table)))
}
