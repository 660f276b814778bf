//! Graphs as text, for debugging and for tests.

mod print;

pub use print::print;
