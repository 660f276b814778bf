//! The full collection: marks old space in a bitmap, then slides what is live to its start.
//!
//! The young spaces must be empty.

mod bitmap;
mod mark;
mod slide;

use super::Root;
use super::cards::OldSpace;
use super::parallel::Crew;
use crate::object::Object;
use bitmap::Bitmap;

pub use bitmap::table_size;

/// How hard a collection tries, in rising order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Thoroughness {
    /// Leaves a little garbage, where that saves moving much that is live.
    Quick,
    Exact,
    ClearingSoft,
}

/// Returns whether it kept the referent of any soft reference. `tables` is the address of [`table_size`] zero bytes.
pub fn collect(
    old: &mut OldSpace,
    tables: u64,
    thoroughness: Thoroughness,
    (roots, pending): (&[Root], &mut Vec<Object>),
    crew: &mut Crew,
) -> bool {
    let mut bitmap = Bitmap::new(&old.space, tables);
    let has_kept_soft = mark::mark(&bitmap, thoroughness < Thoroughness::ClearingSoft, roots, pending, crew);
    bitmap.count();
    slide::slide(&bitmap, old, thoroughness, (roots, pending), crew);
    has_kept_soft
}
