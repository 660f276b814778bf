//! Deoptimization by calls, as transformations of IR. The stack is never rewritten.
//!
//! 1. [`mark`] numbers the places where a method can be resumed, its *entries*, and lists in each one's frame state
//!    the values that are live there. Both variants of the method are made from that graph, so they agree.
//! 2. [`speculate`] makes the variant that is compiled at run time, and [`target`] the one that resumes its frames.
//! 3. After the analysis, [`Declarations::lower`] makes a target read its values from a [`record`].

mod annotations;
mod check;
mod liveness;
mod marking;
pub mod record;
mod speculative;
mod target;

pub use annotations::{Annotations, Directive, Explosion, Role, Unannotated, Unfolded};
pub use check::{Mismatch, check_states};
pub use liveness::Liveness;
pub use marking::{Resumption, frames, mark, synchronizes};
pub use record::Declarations;
pub use speculative::speculate;
pub use target::target;
