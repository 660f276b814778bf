use std::num::NonZeroUsize;
use std::path::PathBuf;

use super::initialization::add_property;
use crate::options::spec::{Topic, flag, unneeded, value};
use crate::progress::Verbosity;

#[derive(Default)]
pub struct Builder {
    pub jdk: Option<PathBuf>,
    pub parallelism: Option<NonZeroUsize>,
    pub verbosity: Verbosity,
    pub skips_code_cache: bool,
    pub is_dry_run: bool,
    pub fails_on_warnings: bool,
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
        flag("--verbose, --diagnostics-mode", "Also name the JDK, and give the analysis's statistics", |options| {
            options.builder.verbosity = Verbosity::Verbose
        }),
        flag("--silent", "Print only warnings and errors", |options| {
            options.builder.verbosity = Verbosity::Silent
        }),
        flag("-Werror", "Fail, and write nothing, if there is a warning", |options| options.builder.fails_on_warnings = true),
        flag("--dry-run", "Print every argument and where it comes from, instead of building", |options| {
            options.builder.is_dry_run = true
        }),
        value("--color[=always|never|auto]", "Whether progress on a terminal is coloured", |_, value| {
            let choice = value.choice(&[("", Some(true)), ("always", Some(true)), ("never", Some(false)), ("auto", None)]);
            let choice = choice.map_err(|_| value.invalid("the choices are always, never and auto"))?;
            choice.into_iter().for_each(console::set_colors_enabled_stderr);
            Ok(())
        }),
        value(
            "-J<OPTION>",
            "`-J-Dname=value` is the same as `-Dname=value`. The others do nothing, since the builder has no JVM",
            |options, value| value.text()?.strip_prefix("-D").map_or(Ok(()), |it| add_property(options, value, it)),
        )
        .also_for_jars(),
        unneeded("-H:±ReportExceptionStackTraces", "An error always shows the way to its cause"),
        unneeded("-H:±BuildOutputColorful, -H:±BuildOutputProgress, -H:±BuildOutputLinks", "The output suits its terminal"),
        unneeded("-H:DeadlockWatchdogInterval=MINUTES", "The builder has no watchdog"),
        unneeded("-H:±UnlockExperimentalVMOptions", "No option is locked"),
    ],
};
