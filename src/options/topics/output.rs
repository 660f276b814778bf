use std::path::PathBuf;

use crate::options::spec::{Topic, refused, value};

#[derive(Default)]
pub struct Output {
    pub file: Option<PathBuf>,
    /// What a relative `file` is relative to.
    pub folder: Option<PathBuf>,
}

pub const TOPIC: Topic = Topic {
    title: "Output",
    is_for_jars: false,
    specs: &[
        value(
            "-o FILE",
            "The executable, replaced only once the build has succeeded. The default is the jar's name, or the \
             class's in lower case",
            |options, value| value.path().map(|file| options.output.file = Some(file)),
        ),
        value("-H:Name=FILE", "The same as `-o`", |options, value| {
            value.path().map(|file| options.output.file = Some(file))
        }),
        value("-H:Path=FOLDER", "The folder for the executable", |options, value| {
            value.path().map(|folder| options.output.folder = Some(folder))
        }),
        refused("--shared", "jkiln makes executables, and no shared libraries"),
        refused("-H:LayerCreate=LAYER", "An executable is built in one piece, without layers"),
        refused("-H:LayerUse=LAYER", "An executable is built in one piece, without layers"),
    ],
};
