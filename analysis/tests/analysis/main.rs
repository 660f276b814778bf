//! Analyzes programs that are built in memory.

mod explanations;
mod generate;
mod heap;
mod interpret;
mod precision;
mod soundness;
mod world;
