//! Adds up a build's options: the defaults, those in jars, and then the user's, which therefore win.

use std::path::{Path, PathBuf};

use crate::driver::{Error, Program};
use crate::options::{self, Argument, Options, Origin, Parser};

const FOLDER: &str = "META-INF/native-image/";
const FILE: &str = "/native-image.properties";

/// The name that jkiln was called by.
pub enum Identity {
    Jkiln,
    NativeImage { home: Option<PathBuf> },
}

impl Identity {
    pub fn defaults(&self) -> Options {
        let mut options = Options::default();
        if let Identity::NativeImage { home } = self {
            options.run_time.follow_graalvm();
            options.builder.jdk.clone_from(home);
        }
        options
    }
}

/// `given` is what `arguments` say alone. It has the class path, which leads to the jars.
pub fn with_jars(
    identity: &Identity,
    parser: &Parser,
    arguments: &[Argument],
    given: &Options,
) -> Result<Options, Error> {
    let mut options = identity.defaults();
    let entries = Program::entries_of(given);
    let files = classpath::texts_in(&entries, FOLDER, FILE)?;
    let exclusions = &given.content.metadata.exclusions;
    let is_excluded = |entry: &Path, name: &str| exclusions.iter().any(|it| it.covers(entry, name));
    for file in files.iter().filter(|file| !is_excluded(&file.path, &file.name)) {
        match options::from_jar(&file.path, &file.name, &file.bytes) {
            Ok(arguments) => parser.apply_from_jar(&arguments, file.is_in_first_entry, &mut options),
            Err(error) => options.ignore(&error),
        }
    }
    parser.apply(arguments, &mut options)?;
    Ok(options)
}

/// What `--dry-run` prints: an argument file that has every option of the build, and where each comes from.
pub fn describe(options: &Options) -> String {
    let (mut text, mut origin) = (String::new(), None::<&Origin>);
    for argument in &options.applied {
        if origin.replace(&argument.origin) != Some(&argument.origin) {
            text += &format!("# From {}\n", argument.origin.to_string().replace(['\n', '\r'], " "));
        }
        text += &options::quoted(&argument.text.to_string_lossy());
        text.push('\n');
    }
    text
}
