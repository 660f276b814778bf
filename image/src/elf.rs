//! Wraps the code and the image in an ELF object.

use crate::text::Text;
use crate::{Error, Input, cpu};
use abi::platform::Linkage;
use abi::symbols;
use object::write::{Object, Relocation, SectionId, StandardSection, Symbol, SymbolSection};
use object::{
    BinaryFormat, Endianness, RelocationEncoding, RelocationFlags, RelocationKind, SectionKind, SymbolFlags,
    SymbolKind, SymbolScope,
};
use rustc_hash::FxHashMap;

/// Rust's standard library names these functions of libgcc, but the runtime never unwinds. Traps in their place save 20 KB.
const UNWINDER: [&str; 10] = [
    "Backtrace",
    "GetDataRelBase",
    "GetIP",
    "GetIPInfo",
    "GetLanguageSpecificData",
    "GetRegionStart",
    "GetTextRelBase",
    "Resume",
    "SetGR",
    "SetIP",
];

pub fn write(
    input: &Input,
    text: &Text,
    image: &[u8],
    catalog: Option<&[u8]>,
    described: Option<&debuginfo::Program>,
) -> Result<Vec<u8>, Error> {
    let mut object =
        Object::new(BinaryFormat::Elf, cpu::architecture(input.platform.cpu()), Endianness::Little);
    // Within `.text`, long code would come between the runtime and the C library's stubs, which ld cannot bridge.
    let code = if text.is_long {
        object.add_section(Vec::new(), b".jkiln_text".into(), SectionKind::Text)
    } else {
        object.section_id(StandardSection::Text)
    };
    object.set_section_data(code, text.bytes.as_slice(), text.alignment.into());
    // A section of its own keeps the page alignment from spreading to the runtime's data.
    let data = object.add_section(Vec::new(), b".jkiln_image".into(), SectionKind::Data);
    object.set_section_data(data, image, input.platform.cpu().largest_page());
    // Without this, the linker would make the stack executable.
    object.add_section(Vec::new(), b".note.GNU-stack".into(), SectionKind::Other);

    let (in_code, in_data) = (SymbolSection::Section(code), SymbolSection::Section(data));
    object.add_symbol(symbol(symbols::CODE, SymbolKind::Text, in_code));
    // A static glibc needs the real ones.
    for name in UNWINDER.iter().filter(|_| input.platform.linkage != Linkage::Static) {
        let trap = symbol(&format!("_Unwind_{name}"), SymbolKind::Text, in_code);
        object.add_symbol(Symbol { value: Text::TRAP.0.into(), weak: true, ..trap });
    }
    object
        .add_symbol(Symbol { size: image.len() as u64, ..symbol(symbols::IMAGE, SymbolKind::Data, in_data) });
    let constants = object.section_id(StandardSection::ReadOnlyData);
    object.append_section_data(constants, format!("{}\0", input.run_options).as_bytes(), 1);
    object.add_symbol(symbol(abi::options::SYMBOL, SymbolKind::Data, SymbolSection::Section(constants)));
    let value = object.append_section_data(constants, format!("{}\0", input.profile_headings).as_bytes(), 1);
    object.add_symbol(Symbol {
        value,
        ..symbol(abi::profile::METHODS, SymbolKind::Data, SymbolSection::Section(constants))
    });
    if let Some(catalog) = catalog {
        let value = object.append_section_data(constants, catalog, 4);
        object.add_symbol(Symbol {
            value,
            ..symbol(symbols::CATALOG, SymbolKind::Data, SymbolSection::Section(constants))
        });
    }
    if let Some(program) = described {
        describe(input, &mut object, code, text, program)?;
    }

    let mut imported = FxHashMap::default();
    for call in &text.runtime_calls {
        let import = || object.add_symbol(symbol(&call.symbol, SymbolKind::Text, SymbolSection::Undefined));
        let symbol = *imported.entry(&call.symbol).or_insert_with(import);
        let (flags, addend) = cpu::relocation(call.form);
        object.add_relocation(code, Relocation { offset: call.offset.into(), symbol, addend, flags })?;
    }
    Ok(object.write()?)
}

/// Adds what a profiler needs: each method's name, and how to unwind its frames.
fn describe(
    input: &Input,
    object: &mut Object,
    code: SectionId,
    text: &Text,
    program: &debuginfo::Program,
) -> Result<(), Error> {
    for (&method, placed) in text.methods.iter().filter(|(_, placed)| placed.size != 0) {
        let name = debuginfo::symbol_name(program.classes, (input.original)(method));
        object.add_symbol(Symbol {
            value: placed.offset.0.into(),
            size: placed.size.into(),
            scope: SymbolScope::Compilation,
            ..symbol(&name, SymbolKind::Text, SymbolSection::Section(code))
        });
    }
    let (table, symbol) = (debuginfo::unwind_table(program), object.section_symbol(code));
    let section = object.add_section(Vec::new(), b".eh_frame".into(), SectionKind::ReadOnlyData);
    object.set_section_data(section, table.bytes, 8);
    let flags = RelocationFlags::Generic {
        kind: RelocationKind::Relative,
        encoding: RelocationEncoding::Generic,
        size: 32,
    };
    for (offset, target) in table.relocations {
        object.add_relocation(
            section,
            Relocation { offset: offset.into(), symbol, addend: target.into(), flags },
        )?;
    }
    Ok(())
}

fn symbol(name: &str, kind: SymbolKind, section: SymbolSection) -> Symbol {
    let scope = SymbolScope::Linkage;
    Symbol {
        name: name.into(),
        value: 0,
        size: 0,
        kind,
        scope,
        weak: false,
        section,
        flags: SymbolFlags::None,
    }
}
