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
    pub returns: bool,
    /// It throws what the runtime throws for an access through null.
    pub reports_null: bool,
}

impl CallKind {
    /// Fits any call of a C function.
    const LEAF: CallKind =
        CallKind { integer_arguments: 6, preserves_all: false, returns: true, reports_null: false };
}

/// Gives the code back as an error if it has an unknown instruction.
pub fn polish(code: Code, notes: &Notes) -> Result<Code, Box<Code>> {
    let Some(mut listing) = Listing::read(&code, notes) else { return Err(code.into()) };
    listing.shorten_frame();
    listing.propagate_copies();
    let live = listing.remove_dead_code();
    listing.combine(&live);
    listing.straighten_jumps();
    Ok(listing.assemble(code))
}
