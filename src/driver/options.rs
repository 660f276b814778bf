//! The command line, which follows that of GraalVM's `native-image`.

use std::ffi::{OsStr, OsString};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::{env, fs};

use analysis::Mode;
use clap::Parser;
use clap::error::ErrorKind;
use classpath::{ClassPath, Manifest};
use model::{ClassId, Classes};
use optimize::Level;

use super::{Error, hosted, question, reports};
use crate::explain::Question;

const USAGE: &str = "jkiln [OPTIONS] -jar JAR [OUTPUT]
       jkiln [OPTIONS] [-cp PATH] CLASS [OUTPUT]
       jkiln [OPTIONS] [-cp PATH] FILE.java... [CLASS]
       jkiln why TARGET ARGUMENTS...
       jkiln flows METHOD [--format text|dot|json] [--depth N] ARGUMENTS...
       jkiln api [-o JAR]";

/// Builds a Java program into a standalone Linux executable. @FILE stands for the arguments in FILE.
#[derive(Debug, Parser)]
#[command(name = "jkiln", version, override_usage = USAGE, args_override_self = true)]
pub struct Options {
    #[arg(hide = true)]
    operands: Vec<OsString>,
    /// Build the main class that this jar's manifest names (also -jar)
    #[arg(long)]
    jar: Option<PathBuf>,
    /// Jars, folders and FOLDER/*, separated by colons (also -cp, -classpath) [default: $CLASSPATH, or .]
    #[arg(long, value_name = "PATH")]
    class_path: Vec<OsString>,
    /// The executable to write [default: the jar's name, or the class's in lower case]
    #[arg(short, value_name = "OUTPUT")]
    output: Option<PathBuf>,
    /// -O2 optimizes, -O0 does not; the program behaves the same
    #[arg(short = 'O', default_value = "2", value_parser = parse_level)]
    pub level: Level,
    /// Keep the names of methods in the executable, for profilers and debuggers
    #[arg(short = 'g')]
    pub keep_symbols: bool,
    /// The JDK 25 to take the class library from [default: from JAVA_HOME, PATH or the usual folders]
    #[arg(long, value_name = "FOLDER")]
    pub jdk: Option<PathBuf>,
    /// How many threads to build with [default: one for each CPU]
    #[arg(long, value_name = "COUNT")]
    pub parallelism: Option<NonZeroUsize>,
    /// Write an HTML report on the executable [default FILE: OUTPUT-build-report.html]
    #[arg(long, value_name = "build-report[=FILE]", value_parser = reports::parse_emit)]
    pub emit: Option<reports::Emit>,
    #[arg(short = 'H', value_name = ":OPTION", help = hosted::HELP, value_parser = hosted::parse)]
    pub hosted: Vec<hosted::Hosted>,
    /// Also name the JDK, and give the analysis's statistics
    #[arg(long, overrides_with = "silent")]
    pub verbose: bool,
    /// Print nothing but errors
    #[arg(long)]
    pub silent: bool,
    /// Make the executable test, as it runs, what the analysis has concluded
    #[arg(long)]
    verify_analysis: bool,
    #[arg(skip)]
    pub question: Option<Question>,
}

/// What to build.
#[derive(Debug)]
pub struct Program {
    pub sources: Vec<PathBuf>,
    /// As the user wrote it.
    pub class_path: OsString,
    /// `None` leaves it to the first source file.
    pub main_class: Option<String>,
    output: Option<PathBuf>,
}

fn parse_level(level: &str) -> Result<Level, &'static str> {
    match level {
        "0" | "b" => Ok(Level::None),
        "1" | "2" | "3" | "s" => Ok(Level::Full),
        _ => Err("the levels are -O0 and -O2"),
    }
}

impl Options {
    pub fn from_arguments(arguments: impl Iterator<Item = OsString>) -> Result<Options, clap::Error> {
        let arguments = arguments.map(expand_argument_file).collect::<Result<Vec<_>, _>>()?;
        let arguments = arguments.into_iter().flatten().map(|argument| match argument.to_str() {
            Some("-cp" | "-classpath") => "--class-path".into(),
            Some("-jar") => "--jar".into(),
            Some("-help") => "--help".into(),
            Some("-version") => "--version".into(),
            _ => argument,
        });
        question::parse(arguments.collect())
    }

    pub fn mode(&self) -> Mode {
        match (&self.question, self.verify_analysis) {
            (Some(_), _) => Mode::Explain,
            (None, true) => Mode::Verify,
            (None, false) => Mode::Build,
        }
    }

    pub fn program(&self) -> Result<Program, Error> {
        let is_source = |operand: &PathBuf| operand.extension().is_some_and(|extension| extension == "java");
        let (sources, others): (Vec<_>, Vec<_>) =
            self.operands.iter().map(PathBuf::from).partition(is_source);
        let mut others = others.into_iter();
        let main_class = match &self.jar {
            Some(jar) => Some(manifest_main_class(jar)?),
            None => others.next().map(|name| name.display().to_string()),
        };
        match &main_class {
            None if sources.is_empty() => return Err(Error::NoProgram),
            Some(name) if is_input_file(Path::new(name)) => {
                return Err(Error::FileAsClass(name.clone()));
            }
            _ => {}
        }
        let named_after_jar = || self.jar.as_ref()?.file_stem().map(PathBuf::from);
        let output = self.output.clone().or_else(|| others.next()).or_else(named_after_jar);
        if let Some(extra) = others.next() {
            return Err(Error::ExtraArgument(extra.display().to_string()));
        }

        let mut paths: Vec<_> = self.jar.iter().map(OsString::from).chain(self.class_path.clone()).collect();
        if paths.is_empty() && sources.is_empty() {
            paths.push(env::var_os("CLASSPATH").filter(|path| !path.is_empty()).unwrap_or(".".into()));
        }
        Ok(Program { sources, class_path: paths.join(OsStr::new(":")), main_class, output })
    }
}

/// `@FILE` stands for the words in the file, which may have quotes and `#` comments.
fn expand_argument_file(argument: OsString) -> Result<Vec<OsString>, clap::Error> {
    let Some(file) = argument.to_str().and_then(|argument| argument.strip_prefix('@')) else {
        return Ok(vec![argument]);
    };
    let refuse = |cause: &str| {
        let fix = "check the path, and that the file is UTF-8 text with all its quotes closed";
        clap::Error::raw(
            ErrorKind::Io,
            format!("cannot read arguments from {file}\n  cause: {cause}\n  fix: {fix}\n"),
        )
    };
    let text = fs::read_to_string(file).map_err(|cause| refuse(&cause.to_string()))?;
    let text = text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n");
    let words = shlex::split(&text).ok_or_else(|| refuse("a quote is not closed"))?;
    Ok(words.into_iter().map(OsString::from).collect())
}

/// Whether it is an existing source, class or jar file.
pub fn is_input_file(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["class", "jar", "java"].iter().any(|known| extension.eq_ignore_ascii_case(known)) && path.is_file()
}

fn manifest_main_class(jar: &Path) -> Result<String, Error> {
    Manifest::of_jar(jar)?
        .main_class()
        .map(str::to_owned)
        .ok_or_else(|| Error::NoManifestMain(jar.to_owned()))
}

impl Program {
    /// The parts of the class path. As for `java`, an empty part is the current folder.
    pub fn entries(&self) -> impl Iterator<Item = PathBuf> {
        let entries = env::split_paths(&self.class_path)
            .filter(|_| self.sources.is_empty() || !self.class_path.is_empty());
        entries.map(|entry| if entry.as_os_str().is_empty() { ".".into() } else { entry })
    }

    pub fn output(&self, classes: &ClassPath, main_class: ClassId) -> PathBuf {
        self.output.clone().unwrap_or_else(|| classes.class(main_class).java_name().to_lowercase().into())
    }
}
