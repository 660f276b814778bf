//! Improves Cranelift's machine code where Cranelift has no way to: it emits only long jumps, aligns no loop, copies
//! the pinned register at each use, and cannot let a fault reach a handler.
//!
//! `listing` decodes a method into lines, `frame` and `peephole` rewrite those, and `assemble` encodes them again.

mod assemble;
mod effects;
mod frame;
mod instruction;
mod listing;
mod peephole;
mod saves;

use crate::Code;
use listing::Listing;

/// What the bytes of a method do not tell.
#[derive(Default)]
pub struct Notes {
    /// One for each call site.
    pub calls: Vec<CallKind>,
    /// Where the blocks of switches end, ascending. A jump table is the last thing in its block.
    pub switch_ends: Vec<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct CallKind {
    pub integer_arguments: u8,
    pub preserves_all: bool,
    /// For a Java method that was called as if it preserved all registers.
    pub saves: Option<Saves>,
    pub returns: bool,
    /// It throws what the runtime throws for an access through null.
    pub reports_null: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Saves {
    pub vectors: bool,
    /// The method has one, which its caller expects in the thread's block.
    pub result: bool,
}

impl CallKind {
    /// Fits any call of a C function.
    const LEAF: CallKind = CallKind {
        integer_arguments: 6,
        preserves_all: false,
        saves: None,
        returns: true,
        reports_null: false,
    };
}

/// `None` if it has an unknown instruction.
pub fn polish(code: Code, notes: &Notes) -> Option<Code> {
    let mut listing = Listing::read(&code, notes)?;
    listing.shorten_frame();
    listing.propagate_copies();
    let live = listing.remove_dead_code();
    listing.hoist_moves(&live);
    let live = listing.remove_dead_code();
    listing.combine(&live);
    listing.straighten_jumps();
    Some(listing.assemble(code, &live))
}
