//! The native methods of the JDK and of the Java support.

mod arenas;
mod big_numbers;
mod continuations;
mod crypto;
mod faults;
mod hubs;
mod management;
mod math;
mod memory;
pub mod os;
mod signals;
mod threads;
mod traces;
pub(crate) mod vectors;
mod verification;
