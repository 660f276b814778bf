//! jkiln turns JVM bytecode and the JDK's class library into a standalone executable.
//!
//! `commands` and `options` read the command line.
//! `driver` gathers and checks the inputs, and `pipeline` builds from them, or lets `explain` answer a question.

mod allocator;
mod code_cache;
mod commands;
mod companions;
mod compilation;
mod debugging;
mod demands;
mod driver;
mod explain;
mod host;
mod linking_report;
mod lookahead;
mod options;
mod pipeline;
mod profiles;
mod progress;
mod reports;
mod runtimes;

use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: allocator::Allocator = allocator::Allocator;

fn main() -> ExitCode {
    commands::run(std::env::args_os())
}
