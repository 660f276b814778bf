use std::num::NonZeroUsize;
use std::path::PathBuf;

use crate::options::spec::{Topic, flag, unneeded, value};
use crate::progress::Verbosity;

#[derive(Default)]
pub struct Builder {
    pub jdk: Option<PathBuf>,
    pub parallelism: Option<NonZeroUsize>,
    pub verbosity: Verbosity,
    pub skips_code_cache: bool,
}

pub const TOPIC: Topic = Topic {
    title: "The builder",
    is_for_jars: false,
    specs: &[
        value(
            "--jdk FOLDER",
            "The JDK 25 whose class library goes into the executable. By default it is found through `JAVA_HOME`, \
             `PATH` or the usual folders",
            |options, value| value.path().map(|home| options.builder.jdk = Some(home)),
        ),
        value(
            "--parallelism=COUNT",
            "Threads to build with, by default one for each CPU. It never changes the executable",
            |options, value| value.number().map(|count| options.builder.parallelism = Some(count)),
        ),
        flag(
            "--no-cache",
            "Neither read nor keep machine code in the cache. It never changes the executable",
            |options| options.builder.skips_code_cache = true,
        ),
        flag("--verbose", "Also name the JDK, and give the analysis's statistics", |options| {
            options.builder.verbosity = Verbosity::Verbose
        }),
        flag("--silent", "Print only warnings and errors", |options| {
            options.builder.verbosity = Verbosity::Silent
        }),
        unneeded("-H:±UnlockExperimentalVMOptions", "No option is locked"),
    ],
};
