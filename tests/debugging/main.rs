//! Drives gdb and perf over executables with debug information, and has LLVM verify that.

mod compiled;
mod emulated;
#[path = "../harness/emulation.rs"]
mod emulation;
mod executables;
mod gdb;
#[path = "../harness/mod.rs"]
#[allow(dead_code)]
mod harness;
mod optimized;
mod perf;
mod unoptimized;
