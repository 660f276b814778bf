//! The collector, threads, unwinding and native methods of every executable.
//!
//! Objects move only while every thread is at a safepoint or inside [`api::Mutator::blocking`]. Native methods
//! are safe Rust on top of [`api`]; the other modules are the unsafe core beneath it.
#![allow(unsafe_code)]

pub mod api;
mod diagnostics;
mod heap;
mod image;
#[cfg(test)]
mod mock;
pub mod natives;
mod object;
pub mod process;
mod profile;
mod stack;
mod start;
mod threads;

pub use image::{cpu_level, hub_of, is_in_image};
pub use process::page_size;
pub use stack::{code_address, installed};
