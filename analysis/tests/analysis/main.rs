//! Analyzes programs that are built in memory.

mod generate;
mod heap;
mod interpret;
mod precision;
mod soundness;
mod world;
