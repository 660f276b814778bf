//! Describes an executable to debuggers and profilers.
//!
//! `types` writes one DWARF unit with every class's layout, and `unit` one for each source file, with the `lines` and
//! `scopes` of its methods. They are written in parallel, and `sections` joins them. The linker never sees them:
//! `executable` adds them to its output. Only `cpu` knows registers and instructions.

mod cpu;
mod elf;
mod entries;
mod exceptions;
mod executable;
mod expressions;
mod lines;
mod names;
mod scopes;
mod sections;
mod types;
mod unit;
mod unwind;

pub use executable::SeparateFile;
pub use names::symbol_name;
pub use sections::Dwarf;
pub use unwind::{UnwindTable, unwind_table};

use abi::memory::ImageAddress;
use codegen::SourceMap;
use model::{ClassId, Classes, FieldId, Hints, MethodId, OrderedMap};
use object::Architecture;
use rayon::prelude::*;
use std::ops::Range;

/// The generated code, and what it is made from.
pub struct Program<'a> {
    pub architecture: Architecture,
    pub classes: &'a dyn Classes,
    pub sources: &'a dyn Sources,
    pub code: &'a [u8],
    /// In address order.
    pub methods: Vec<Compiled<'a>>,
    /// One for each class that has a hub.
    pub layouts: Vec<ClassLayout>,
}

impl Program<'_> {
    fn code_of(&self, method: &Compiled) -> &[u8] {
        &self.code[method.range.start as usize..method.range.end as usize]
    }

    /// The method that a debugger shows in its place. A lambda's class gives way to the body that it has inlined, or a
    /// step into that would first stop in a method without a source.
    fn shown(&self, compiled: &Compiled) -> MethodId {
        let (places, is_hidden) =
            (&compiled.map.places, self.classes.method(compiled.method).hints.contains(Hints::HIDDEN));
        let statement = compiled.map.spans.iter().find(|(_, point)| is_hidden && point.statement.is_some());
        let first = statement.map(|(_, point)| &places[point.place]);
        first
            .filter(|it| it.caller.is_some_and(|call| places[call].caller.is_none()))
            .map_or(compiled.method, |it| it.method)
    }
}

pub struct Compiled<'a> {
    pub method: MethodId,
    /// Within the program's code.
    pub range: Range<u32>,
    pub map: &'a SourceMap,
}

pub struct ClassLayout {
    pub class: ClassId,
    pub hub: ImageAddress,
    pub size: u32,
    /// With their offsets. The inherited ones come first.
    pub fields: Vec<(FieldId, u32)>,
    pub statics: Vec<(FieldId, Static)>,
}

pub enum Static {
    At(ImageAddress),
    /// The value's bits, which for a reference are an address.
    Constant(u64),
}

/// What class files say about their sources.
pub trait Sources: Sync {
    /// Relative to a root of sources, such as `com/example/Main.java`.
    fn file(&self, method: MethodId) -> Option<String>;
    fn variables(&self, method: MethodId) -> Variables<'_>;
}

#[derive(Default)]
pub struct Variables<'a> {
    pub named: Vec<Variable<'a>>,
    /// The slots that the method assigns to.
    pub written: Vec<u16>,
}

pub struct Variable<'a> {
    pub name: &'a str,
    pub descriptor: &'a str,
    pub slot: u16,
    /// Bytecode indices.
    pub scope: Range<u16>,
}

pub fn describe(program: &Program) -> Dwarf {
    let files: Vec<_> =
        program.methods.par_iter().map(|it| names::file(program, program.shown(it))).collect();
    let mut by_file = OrderedMap::<_, Vec<_>>::default();
    for (file, method) in files.into_iter().zip(&program.methods) {
        by_file.entry(file).or_default().push(method);
    }
    let (types, by_file) = (types::Types::new(program), Vec::from_iter(by_file));
    let write = |(file, methods): &(String, Vec<_>)| unit::write(program, &types, file, methods);
    let (first, others) = rayon::join(|| types.write(), || by_file.par_iter().map(write).collect());
    Dwarf::join(program.architecture, first, others)
}
