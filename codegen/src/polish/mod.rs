//! Improves Cranelift's machine code where Cranelift has no way to: it emits only long jumps, aligns no loop, copies
//! the pinned register at each use, and cannot let a fault reach a handler.
//!
//! `listing` decodes a method into lines, `frame` and `peephole` rewrite those, and `assemble` encodes them again.
//! Those are for x86-64, and `aarch64` does what Arm needs of it.

pub mod aarch64;
mod assemble;
pub(crate) mod effects;
pub(crate) mod frame;
pub(crate) mod instruction;
mod listing;
mod peephole;
mod saves;

use crate::template::Template;
use listing::Listing;

/// What the bytes of a method do not tell.
#[derive(Default)]
pub struct Notes {
    /// One for each call site.
    pub calls: Vec<CallKind>,
    /// Where the blocks of switches end, ascending. A jump table is the last thing in its block.
    pub switch_ends: Vec<u32>,
    /// The offsets of the fences that need only order stores.
    pub store_fences: Vec<u32>,
    pub has_placeholders: bool,
}

/// How much is done.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Polish {
    None,
    /// Encodes the code again, which shortens its jumps and finds its placeholders.
    Jumps,
    /// All that does not make it larger.
    Size,
    Speed,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct CallKind {
    pub integer_arguments: u8,
    /// Whether it has the convention of Java methods.
    pub is_java: bool,
    pub preserves_all: bool,
    /// For a Java method that was called as if it preserved all registers.
    pub saves: Option<Saves>,
    pub returns: bool,
    /// It throws what the runtime throws for an access through null.
    pub reports_null: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Saves {
    pub vectors: bool,
    /// The method has one, which its caller expects in the thread's block.
    pub result: bool,
}

impl CallKind {
    /// Fits any call of a C function.
    const LEAF: CallKind = CallKind {
        integer_arguments: 6,
        is_java: false,
        preserves_all: false,
        saves: None,
        returns: true,
        reports_null: false,
    };
}

/// `None` if it has an unknown instruction.
pub fn polish(code: Template, notes: &Notes, extent: Polish) -> Option<Template> {
    if extent == Polish::None {
        return Some(code);
    }
    let mut listing = Listing::read(&code, notes)?;
    let mut live = vec![0; listing.lines.len()];
    if extent > Polish::Jumps {
        listing.shorten_frame();
        listing.propagate_copies();
        live = listing.remove_dead_code();
        listing.hoist_moves(&live);
        live = listing.remove_dead_code();
        listing.combine(&live);
        listing.straighten_jumps();
    }
    Some(listing.assemble(&code, notes, &live, extent == Polish::Speed))
}
