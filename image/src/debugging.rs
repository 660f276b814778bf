//! What an executable tells debuggers and profilers: its build id, and with `-g` all that `debuginfo` writes.

use crate::layout::ImageLayout;
use crate::text::Text;
use crate::{Error, Image, cpu};
use abi::memory::ImageAddress;
use codegen::source_map::Location;
use codegen::{Goal, Layout};
use debuginfo::{ClassLayout, Compiled, Program, SeparateFile, Sources, Static};
use model::{ClassId, FieldId};
use object::read::elf::ElfFile64;
use object::{LittleEndian, Object};
use rayon::prelude::*;
use std::fs::{self, File};
use std::io;
use std::os::unix::fs::FileExt;
use std::path::Path;

/// Makes the linker leave room for a build id. Its own hashes take ten times as long.
pub const BUILD_ID_OPTION: &str = "-Wl,--build-id=0x00000000000000000000000000000000";

pub fn program<'a>(layout: &'a ImageLayout, text: &'a Text, sources: &'a dyn Sources) -> Program<'a> {
    let methods =
        text.methods.iter().filter(|(_, placed)| placed.size != 0).filter_map(|(&method, placed)| {
            let map = placed.code.as_ref()?.source_map.as_deref()?;
            let method = (layout.input.original)(method);
            Some(Compiled { method, range: placed.offset.0..placed.offset.0 + placed.size, map })
        });
    let has_instances =
        |&&class: &&ClassId| !matches!(layout.classes().class(class).shape, model::Shape::Primitive(_));
    let classes = Vec::from_iter(layout.hubs.classes().iter().filter(has_instances));
    Program {
        architecture: cpu::architecture(layout.input.platform.cpu()),
        classes: layout.classes(),
        sources,
        code: &text.bytes,
        methods: methods.collect(),
        layouts: classes.into_par_iter().map(|&class| class_layout(layout, class)).collect(),
    }
}

fn class_layout(layout: &ImageLayout, class: ClassId) -> ClassLayout {
    let declared = layout.classes().class(class).fields.iter().copied();
    let statics = declared.filter(|&field| layout.classes().field(field).is_static());
    ClassLayout {
        class,
        hub: layout.hub(class),
        size: layout.instance_size(class),
        fields: layout.fields.fields(class).collect(),
        statics: statics.filter_map(|field| Some((field, static_field(layout, field)?))).collect(),
    }
}

/// `None` if its value is unknown, or is an object that the executable lacks.
fn static_field(layout: &ImageLayout, id: FieldId) -> Option<Static> {
    let (field, heap) = (layout.classes().field(id), layout.input.heap);
    let in_image = |object| Some(layout.objects.address(object)).filter(|&it| it != ImageAddress::default());
    if in_image(heap.cell(id)).is_some() {
        return Some(Static::At(layout.static_field(id)));
    }
    // No code writes it, unless that was dropped because nothing reads it, which `-O0` does only in the JDK.
    let is_unwritten = layout.input.goal == Goal::Plainness && !layout.classes().class(field.class).is_jdk();
    let in_cell = || heap.elements(heap.cell(id).filter(|_| is_unwritten)?).pop();
    let value = layout.input.constants.static_value(id).or_else(in_cell)?;
    let bits = Location::bits_of(value, |object| in_image(heap.object(object)))?;
    Some(Static::Constant(bits))
}

impl Image {
    /// Completes the executable that [`link`](crate::link) has written.
    pub fn seal(&mut self, output: &Path, debug_file: Option<SeparateFile>) -> Result<(), Error> {
        let seal = || {
            let (mut bytes, mut file) = (fs::read(output)?, File::options().write(true).open(output)?);
            let (offset, id) = (build_id_offset(&bytes)?, xxhash_rust::xxh3::xxh3_128(&bytes).to_le_bytes());
            bytes[offset..][..id.len()].copy_from_slice(&id);
            file.write_all_at(&id, offset as u64)?;
            self.dwarf.take().map_or(Ok(()), |dwarf| dwarf.attach(&bytes, &mut file, debug_file))
        };
        seal().map_err(|source| Error::Write { path: output.into(), source })
    }
}

fn build_id_offset(executable: &[u8]) -> io::Result<usize> {
    let id = ElfFile64::<LittleEndian>::parse(executable)
        .and_then(|elf| elf.build_id())
        .map_err(io::Error::other)?;
    let id = id.ok_or_else(|| io::Error::other("the linker has left out the build id"))?;
    Ok(id.as_ptr().addr() - executable.as_ptr().addr())
}
