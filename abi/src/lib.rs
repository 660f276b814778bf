//! Layouts and table formats shared by the builder and the runtime.

pub mod code_map;
pub mod fields;
pub mod header;
pub mod hub;
mod kind;
pub mod known;
pub mod memory;
pub mod object;
pub mod options;
pub mod platform;
pub mod profile;
pub mod symbols;
pub mod thread;
pub mod verification;

pub use kind::Kind;
