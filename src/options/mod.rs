//! The options, which follow those of GraalVM's `native-image`.
//!
//! One table drives parsing, `--help`, completion and `docs/options.md`. It has a file for each topic under `topics`,
//! which holds the topic's rows and the settings that they change.

mod parse;
mod sources;
pub mod spec;
mod topics;
mod value;

use std::ffi::OsString;

pub use parse::Parser;
pub use sources::expand;
pub use topics::*;
pub use value::{Argument, Error, Origin, Value};

/// What the arguments add up to.
#[derive(Default)]
pub struct Options {
    /// The arguments that are not options.
    pub operands: Vec<OsString>,
    pub input: input::Input,
    pub output: output::Output,
    pub code: code::Code,
    #[allow(dead_code)]
    pub initialization: initialization::Initialization,
    #[allow(dead_code)]
    pub content: content::Content,
    pub analysis: analysis::Analysis,
    pub builder: builder::Builder,
    #[allow(dead_code)]
    pub run_time: run_time::RunTime,
    own: Vec<Value>,
}

impl Options {
    /// The last use of one of the command's own options.
    pub fn own(&self, name: &str) -> Option<&Value> {
        self.own.iter().rfind(|value| value.name == name)
    }
}
