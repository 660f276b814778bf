use jdk::{AssertionScope, Assertions};
use optimize::Level;
use std::path::PathBuf;

use crate::options::spec::{Topic, flag, value};

pub struct Code {
    pub level: Level,
    /// See [`optimize::Guidance`].
    pub is_lavish: bool,
    pub instruments: bool,
    pub profiles: Vec<PathBuf>,
    pub max_runtime_compiled: Option<usize>,
    pub assertions: Assertions,
}

impl Default for Code {
    fn default() -> Code {
        Code {
            level: Level::Full,
            is_lavish: false,
            instruments: false,
            profiles: Vec::new(),
            max_runtime_compiled: None,
            assertions: Assertions::default(),
        }
    }
}

pub const TOPIC: Topic = Topic {
    title: "Code",
    is_for_jars: true,
    specs: &[
        flag("-O0", "Do not optimize. The program behaves the same", |options| {
            options.code.level = Level::None
        }),
        flag("-O1, -O2", "Optimize. This is the default", |options| {
            (options.code.level, options.code.is_lavish) = (Level::Full, false)
        }),
        flag(
            "-O3",
            "Inline a large program as freely as a small one, for a longer build and more code",
            |options| (options.code.level, options.code.is_lavish) = (Level::Full, true),
        ),
        flag("-Ob", "Build quickly, for the edit loop. The code is slower", |options| {
            options.code.level = Level::Quick
        }),
        flag("-Os", "Optimize for size", |options| options.code.level = Level::Size),
        flag(
            "--pgo-instrument",
            "Build an executable that writes its profile to `default.iprof` when it exits",
            |options| options.code.instruments = true,
        ),
        value("--pgo[=FILES]", "Optimize with these profiles, or with `default.iprof`", |options, value| {
            let files = if value.words.is_empty() {
                vec![abi::profile::DEFAULT_FILE.into()]
            } else {
                value.list()?
            };
            if files.is_empty() {
                return Err(value.invalid("it names no file"));
            }
            options.code.profiles.extend(files.into_iter().map(PathBuf::from));
            Ok(())
        }),
        value(
            "--max-runtime-compile-methods=COUNT",
            "Fail if more methods than this can be compiled at run time. By default there is no limit",
            |options, value| value.number().map(|count| options.code.max_runtime_compiled = Some(count)),
        ),
        value(
            "-ea, -enableassertions[:NAME]",
            "Enable the application's assertions, or those of a class or of `PACKAGE...`",
            |options, value| {
                value
                    .text()
                    .map(|name| options.code.assertions.options.push((AssertionScope::named(name), true)))
            },
        ),
        value(
            "-da, -disableassertions[:NAME]",
            "Disable them, and leave their code out. With neither option, `JAVA_TOOL_OPTIONS` decides in each run",
            |options, value| {
                value
                    .text()
                    .map(|name| options.code.assertions.options.push((AssertionScope::named(name), false)))
            },
        ),
        flag("-esa, -enablesystemassertions", "Enable the JDK's assertions", |options| {
            options.code.assertions.options.push((AssertionScope::System, true))
        }),
        flag("-dsa, -disablesystemassertions", "Disable them, which is the default", |options| {
            options.code.assertions.options.push((AssertionScope::System, false))
        }),
    ],
};
