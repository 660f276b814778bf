//! The options, which follow those of GraalVM's `native-image`.
//!
//! One table drives parsing, `--help`, completion and `docs/options.md`. It has a file for each topic under `topics`,
//! which holds the topic's rows and the settings that they change.

mod parse;
mod sources;
pub mod spec;
mod syntax;
mod topics;
mod value;

use std::ffi::OsString;
use std::path::PathBuf;

pub use parse::Parser;
pub use sources::{expand, from_environment, from_jar};
pub use syntax::{properties, quoted};
pub use topics::*;
pub use value::{Argument, Error, Origin, Value};

/// What the arguments add up to.
#[derive(Default)]
pub struct Options {
    /// The arguments that are not options.
    pub operands: Vec<OsString>,
    pub input: input::Input,
    pub output: output::Output,
    pub target: target::Target,
    pub code: code::Code,
    pub debugging: debugging::Debugging,
    pub initialization: initialization::Initialization,
    #[allow(dead_code)]
    pub content: content::Content,
    pub jdk_data: jdk_data::JdkData,
    pub analysis: analysis::Analysis,
    pub builder: builder::Builder,
    pub run_time: run_time::RunTime,
    pub graalvm: graalvm::GraalVm,
    pub companions: companions::Companions,
    pub from_jar: JarDefaults,
    /// Every argument, in the order in which they took effect.
    pub applied: Vec<Argument>,
    pub warnings: Vec<String>,
    own: Vec<Value>,
}

/// What the first jar's `native-image.properties` names. It counts unless the user names another.
#[derive(Default)]
pub struct JarDefaults {
    pub main_class: Option<String>,
    pub output: Option<PathBuf>,
}

impl Options {
    pub fn ignore(&mut self, error: &Error) {
        self.warnings.push(format!("{}: {}. The build goes on without it", error.what, error.cause));
    }

    /// The last use of one of the command's own options.
    pub fn own(&self, name: &str) -> Option<&Value> {
        self.own.iter().rfind(|value| value.name == name)
    }

    /// Every use of it.
    pub fn all_own(&self, name: &str) -> impl Iterator<Item = &Value> {
        self.own.iter().filter(move |value| value.name == name)
    }
}
