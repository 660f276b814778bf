//! Lays out and links the executable.
//!
//! Code holds the addresses of objects and hubs as immediates. So [`build`] first finds the methods and what
//! they refer to, then lays that out, and only then compiles. The tables that describe the code come last.

mod archive;
mod code_tables;
mod cpu;
mod debugging;
mod dispatch;
mod elf;
mod embedding;
mod error;
mod field_names;
mod fields;
mod header;
mod hierarchy;
mod hubs;
mod inventory;
mod layout;
mod libraries;
mod link;
mod memory;
mod objects;
mod order;
mod reach;
#[cfg(test)]
mod tests;
mod text;
mod trace;
mod type_tests;

pub use archive::runtime_symbols;
pub use cpu::Linker;
pub use embedding::Embedding;
pub use error::Error;
pub use inventory::{HeapRoot, Holdings, Inventory};
pub use link::link;

use abi::platform::Platform;
use ir::{Constants, Graph, Program};
use model::{ClassId, FieldId, MethodId};
use tracing::info_span;

/// A thread takes no more methods than this at once. Their costs differ so much that a larger share could leave it
/// working alone.
const BATCH: usize = 8;

pub struct Input<'a> {
    pub program: &'a dyn Program,
    pub constants: &'a dyn Constants,
    pub heap: &'a snapshot::Heap<'a>,
    /// Those that need a hub and a mirror, in a reproducible order.
    pub classes: &'a [ClassId],
    pub instantiated: &'a [ClassId],
    pub is_read: &'a (dyn Fn(FieldId) -> bool + Sync),
    /// Whether instances have the field even if no compiled code names it.
    pub keeps_field: &'a (dyn Fn(FieldId) -> bool + Sync),
    /// Whether such a field must stay at its [`offset`](model::Field::offset).
    pub keeps_offset: &'a (dyn Fn(FieldId) -> bool + Sync),
    /// In the order of [`EntryPoint::ALL`](abi::known::EntryPoint::ALL).
    pub entry_points: &'a [MethodId],
    /// A method's final graph, or `None` if it is never called. Asked once per method, on any thread.
    pub graph: &'a (dyn Fn(MethodId) -> Option<Graph> + Sync),
    /// The method that one is a clone of, or else itself.
    pub original: &'a (dyn Fn(MethodId) -> MethodId + Sync),
    /// Code lies in this order first, so that what runs most lies together.
    pub rank: &'a (dyn Fn(MethodId) -> u8 + Sync),
    /// See [`abi::profile::METHODS`].
    pub profile_headings: &'a str,
    /// The bytecode indices at which a method holds each of its locks.
    pub locked_ranges: &'a (dyn Fn(MethodId) -> Vec<std::ops::Range<u16>> + Sync),
    /// Whether frames keep their descriptors and bytecode indices, for `StackWalker`.
    pub describes_frames: bool,
    pub platform: Platform,
    pub goal: codegen::Goal,
    /// Has the code of earlier builds, and takes this one's.
    pub memo: &'a dyn codegen::Memo,
    pub embedding: Option<&'a dyn Embedding>,
    /// For debug information, if the executable is to have that.
    pub sources: Option<&'a dyn debuginfo::Sources>,
    pub take_inventory: bool,
    /// See [`abi::options`].
    pub run_options: &'a str,
    /// Told, on any thread, how many methods have their code, and out of how many.
    pub progress: &'a (dyn Fn(usize, usize) + Sync),
}

pub struct Image {
    /// An ELF object, in which only the runtime's symbols are unresolved.
    pub object: Vec<u8>,
    pub statistics: Statistics,
    pub inventory: Option<Inventory>,
    keep_symbols: bool,
    dwarf: Option<debuginfo::Dwarf>,
    platform: Platform,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Statistics {
    pub methods: usize,
    pub code_bytes: usize,
    pub objects: usize,
    pub object_bytes: usize,
    pub hubs: usize,
    /// Hubs, names and the tables that describe code.
    pub metadata_bytes: usize,
}

pub fn build(input: &Input) -> Result<Image, Error> {
    let hierarchy = hierarchy::Hierarchy::new(input.program.classes(), input.instantiated);
    let reach::Reach { mut graphs, selectors, uses } = reach::Reach::find(input, &hierarchy)?;

    let span = info_span!("lay out").entered();
    let known = header::Known::find(input.program.classes())?;
    let order = order::Order::new(input.program.classes(), hubs::classes_with_hubs(input, &uses));
    graphs.sort_by_cached_key(|&(method, _)| ((input.rank)(method), order.of_method(method)));
    let used = || uses.fields.iter().chain(known.fields()).copied();
    let holders = used().map(|field| input.program.classes().field(field).class);
    let fields =
        fields::FieldLayout::new(input, order.sorted.iter().copied().chain(holders), &used().collect());
    let (traced, numbering) = rayon::join(
        || trace::trace(input, &uses, &fields, &known),
        || hubs::Numbering::new(&hierarchy, order.sorted.clone(), &selectors),
    );
    let mut memory = memory::Memory::new();
    let objects = objects::Objects::place(input, traced?, &order, &mut memory);
    // Start-up makes all that follows the objects read-only.
    memory.reserve(0, input.platform.cpu().largest_page() as usize);
    let hubs = hubs::Hubs::place(numbering?, &mut memory);
    memory.check_size()?;
    drop(span);

    let layout = layout::ImageLayout {
        input,
        hierarchy: &hierarchy,
        known: &known,
        fields: &fields,
        objects: &objects,
        hubs: &hubs,
    };
    let (text, indexes) = rayon::join(
        || text::Text::compile(&layout, graphs),
        || {
            let _span = info_span!("write objects").entered();
            objects.write(&layout, &mut memory);
            header::Indexes::write(&layout, &mut memory)
        },
    );
    let text = text?;

    let _span = info_span!("write tables").entered();
    hubs.write(&layout, &text, &mut memory);
    let tables = code_tables::write(&layout, &text, &mut memory);
    header::write(&layout, &text, &tables, &indexes, &mut memory)?;
    memory.check_size()?;

    let statistics = Statistics {
        methods: text.compiled().count(),
        code_bytes: text.bytes.len(),
        objects: objects.count(),
        object_bytes: objects.size,
        hubs: hubs.count(),
        metadata_bytes: memory.bytes().len() - objects.size,
    };
    let catalog = input.embedding.map(|it| embedding::write(it, &layout, &text, &selectors));
    let described = input.sources.map(|sources| debugging::program(&layout, &text, sources));
    let (object, dwarf) = rayon::join(
        || elf::write(input, &text, memory.bytes(), catalog.as_deref(), described.as_ref()),
        || described.as_ref().map(|it| info_span!("write DWARF").in_scope(|| debuginfo::describe(it))),
    );
    let inventory = input.take_inventory.then(|| Inventory::take(input, &text, &objects.traced));
    Ok(Image {
        object: object?,
        statistics,
        inventory,
        keep_symbols: dwarf.is_some(),
        dwarf,
        platform: input.platform,
    })
}
