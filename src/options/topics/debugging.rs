use crate::options::spec::{Topic, flag, switch, unneeded, value};

#[derive(Default)]
pub struct Debugging {
    pub is_enabled: bool,
    /// The debug information, if there is any, has a file of its own.
    pub is_separate: bool,
}

pub const TOPIC: Topic = Topic {
    title: "Debugging",
    is_for_jars: false,
    specs: &[
        flag("-g", "Add debug information for gdb and perf. The code stays the same", |options| {
            options.debugging.is_enabled = true
        }),
        flag("--debug-file", "Like `-g`, but write the information to `OUTPUT.debug`", |options| {
            options.debugging = Debugging { is_enabled: true, is_separate: true }
        }),
        value("-H:GenerateDebugInfo=LEVEL", "Any level but 0 is the same as `-g`", |options, value| {
            value.number().map(|level: u32| options.debugging.is_enabled = level != 0)
        }),
        switch(
            "-H:±StripDebugInfo",
            "Whether `-g` writes to `OUTPUT.debug`. By default it does not",
            |options, is_on| options.debugging.is_separate = is_on,
        ),
        unneeded(
            "-H:±PreserveFramePointer, -H:±DeleteLocalSymbols, -H:±SourceLevelDebug",
            "Frames are always linked, `-g` keeps all symbols, and `-O0` all locals",
        ),
        unneeded(
            "-H:DebugInfoSourceSearchPath=PATH, -H:DebugInfoSourceCacheRoot=FOLDER",
            "Sources are not copied. Name their folders with gdb's `directory`",
        ),
    ],
};
