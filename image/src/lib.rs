//! Lays out and links the executable.
//!
//! Code holds the addresses of objects and hubs as immediates. So [`build`] first finds the methods and what
//! they refer to, then lays that out, and only then compiles. The tables that describe the code come last.

mod archive;
mod code_tables;
mod dispatch;
mod elf;
mod error;
mod header;
mod hierarchy;
mod hubs;
mod inventory;
mod layout;
mod link;
mod memory;
mod objects;
mod reach;
#[cfg(test)]
mod tests;
mod text;
mod trace;
mod type_tests;

pub use archive::runtime_symbols;
pub use error::Error;
pub use inventory::{HeapRoot, Holdings, Inventory};
pub use link::link;

use ir::{Constants, Graph, Program};
use model::{ClassId, FieldId, MethodId};

pub struct Input<'a> {
    pub program: &'a dyn Program,
    pub constants: &'a dyn Constants,
    pub heap: &'a snapshot::Heap<'a>,
    /// Those that need a hub and a mirror, in a reproducible order.
    pub classes: &'a [ClassId],
    pub instantiated: &'a [ClassId],
    pub is_read: &'a (dyn Fn(FieldId) -> bool + Sync),
    /// In the order of [`EntryPoint::ALL`](abi::known::EntryPoint::ALL).
    pub entry_points: &'a [MethodId],
    /// A method's final graph, or `None` if it is never called. Asked once per method, on any thread.
    pub graph: &'a (dyn Fn(MethodId) -> Option<Graph> + Sync),
    pub optimize: bool,
    /// Names each method's code in the executable, for debuggers and profilers.
    pub keep_symbols: bool,
    pub take_inventory: bool,
    /// Told, on any thread, how many methods have their code, and out of how many.
    pub progress: &'a (dyn Fn(usize, usize) + Sync),
}

pub struct Image {
    /// An ELF object, in which only the runtime's symbols are unresolved.
    pub object: Vec<u8>,
    pub statistics: Statistics,
    pub inventory: Option<Inventory>,
    keep_symbols: bool,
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
    let reach::Reach { graphs, selectors, uses } = reach::Reach::find(input, &hierarchy)?;
    let known = header::Known::find(input.program.classes())?;

    let mut memory = memory::Memory::new();
    let objects = objects::Objects::place(input, trace::trace(input, &uses)?, &mut memory);
    let hubs = hubs::Hubs::place(input, &hierarchy, &uses, &selectors, &mut memory)?;
    memory.check_size()?;

    let layout =
        layout::ImageLayout { input, hierarchy: &hierarchy, known: &known, objects: &objects, hubs: &hubs };
    let text = text::Text::compile(&layout, graphs)?;

    objects.write(&layout, &mut memory);
    hubs.write(&layout, &text, &mut memory);
    let tables = code_tables::write(&layout, &text, &mut memory);
    header::write(&layout, &text, &tables, &mut memory)?;
    memory.check_size()?;

    let statistics = Statistics {
        methods: text.compiled().count(),
        code_bytes: text.bytes.len(),
        objects: objects.count(),
        object_bytes: objects.size,
        hubs: hubs.count(),
        metadata_bytes: memory.bytes().len() - objects.size,
    };
    let object = elf::write(input, &text, memory.bytes())?;
    let inventory = input.take_inventory.then(|| Inventory::take(input, &text, &objects.traced));
    Ok(Image { object, statistics, inventory, keep_symbols: input.keep_symbols })
}
