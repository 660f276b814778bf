//! jkiln turns JVM bytecode and the JDK's class library into a standalone executable.
//!
//! `driver` gathers and checks the inputs, and `pipeline` builds from them, or lets `explain` answer a question.

mod driver;
mod explain;
mod host;
mod pipeline;
mod progress;
mod reports;

use std::process::ExitCode;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    driver::run(std::env::args_os())
}
