use jdk::{AssertionScope, Assertions};
use optimize::Level;

use crate::options::spec::{Topic, flag, refused, value};

pub struct Code {
    pub level: Level,
    pub max_runtime_compiled: Option<usize>,
    pub assertions: Assertions,
}

impl Default for Code {
    fn default() -> Code {
        Code { level: Level::Full, max_runtime_compiled: None, assertions: Assertions::default() }
    }
}

const NO_PROFILES: &str = "There is no profile-guided optimization";

pub const TOPIC: Topic = Topic {
    title: "Code",
    is_for_jars: true,
    specs: &[
        flag("-O0", "Do not optimize. The program behaves the same", |options| {
            options.code.level = Level::None
        }),
        flag("-O1, -O2", "Optimize. This is the default", |options| options.code.level = Level::Full),
        flag("-O3", "The same as `-O2`", |options| options.code.level = Level::Full),
        flag("-Ob", "Build quickly, for the edit loop. The code is slower", |options| {
            options.code.level = Level::Quick
        }),
        flag("-Os", "Optimize for size", |options| options.code.level = Level::Size),
        refused("--pgo-instrument", NO_PROFILES),
        refused("--pgo[=FILES]", NO_PROFILES),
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
