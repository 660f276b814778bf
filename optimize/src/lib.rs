//! The passes over IR.
//!
//! - `edit` has the mechanisms, which decide nothing: inlining a call, copying blocks, repairing SSA form.
//! - `simplify` does all that never makes code worse. The analysis runs it too.
//! - `guidance` connects graphs with profiles.
//! - `passes` has the rest, which `optimizer` lists in order.

mod context;
mod edit;
mod guidance;
mod optimizer;
mod passes;
mod simplify;

pub use context::{Context, Facts};
pub use edit::{Duplicator, compact, inline, position, prune_states, split_block};
pub use guidance::{Declarer, Guidance, profile_headings};
pub use optimizer::{Activity, Level, Optimizer};
pub use passes::boxes::boxed_field;
pub use simplify::simplify;
