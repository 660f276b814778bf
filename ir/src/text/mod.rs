//! Graphs as text, for debugging and for tests.
//!
//! ```text
//! graph Box.get(LBox;)I {
//! block0(v0: ref of Box):                     # `ref!` is not null, and `exactly Box` has no subtype
//!     check.not_null v0 at state0             # a node without a result needs no name
//!     v1: i32 = load field Box.value v0
//!     branch v1 block1(v1) chance 0.75 block2 # a profile gives edges their chances
//! block1(v2: i32):
//!     return v2
//! block2 cold:
//!     unreachable
//! state0 = Box.get(LBox;)I bci 1 line 7 locals 1 stack 1 v0 _
//! }
//! ```

mod declarations;
mod line;
mod parse;
mod print;
mod vector;

pub use line::ParseError;
pub use parse::parse;
pub use print::print;
