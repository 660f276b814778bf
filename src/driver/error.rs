use std::io;
use std::path::{Path, PathBuf};

use classpath::LinkError;

use crate::{options, pipeline};

// The exit codes are those of GraalVM's `native-image`, which build tools know.
const BUILD_FAILED: u8 = 1;
const BAD_REQUEST: u8 = 20;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "there is nothing to build\n  cause: no main class, jar or source file was given\n  \
         fix: run `jkiln -jar app.jar`, `jkiln -cp PATH Main` or `jkiln Main.java`; see --help"
    )]
    NoProgram,
    #[error(
        "unexpected argument {0}\n  cause: the main class and the output have been named already\n  \
         fix: remove it; arguments for the program are given to the executable"
    )]
    ExtraArgument(String),
    #[error(
        "{0} is not a class name\n  cause: it is a file, given in the place of the main class\n  \
         fix: use -jar FILE for a jar, -cp FOLDER NAME for a class, and the extension .java for a source"
    )]
    FileAsClass(String),
    #[error(
        "{0} has no main class\n  cause: its manifest has no Main-Class attribute\n  \
         fix: name the class: jkiln -cp {0} CLASS"
    )]
    NoManifestMain(PathBuf),
    #[error(
        "the module {0} has no main class\n  cause: its descriptor names none\n  fix: name the class: -m {0}/CLASS"
    )]
    NoModuleMain(String),
    #[error(transparent)]
    Modules(#[from] jdk::ModuleError),
    #[error(
        "cannot load the main class {name}\n  cause: {cause}\n  \
         fix: check its name and package, and that -cp has the jars or folders of it and its supertypes"
    )]
    MainClass { name: String, cause: LinkError },
    #[error(
        "cannot load the main class {name}\n  cause: {cause}, and {entry} on the class path does not exist\n  \
         fix: correct that path"
    )]
    AbsentEntry { name: String, cause: LinkError, entry: PathBuf },
    #[error(
        "cannot tell the main class of {file}\n  cause: {count} of its classes have a main method\n  \
         fix: declare one, or name the class after the file"
    )]
    SourceMain { file: PathBuf, count: usize },
    #[error(
        "cannot launch {name}\n  cause: {cause}\n  fix: declare `public static void main(String[] args)` in it"
    )]
    MainMethod { name: String, cause: &'static str },
    #[error("cannot write {path}\n  cause: {cause}\n  fix: name another output with -o")]
    Output { path: PathBuf, cause: String },
    #[error("cannot write {path}\n  cause: {cause}\n  fix: make room on its disk, or write to another")]
    Write { path: PathBuf, cause: io::Error },
    #[error(
        "cannot write the report {path}\n  cause: {cause}\n  fix: name another place for it, or for the output"
    )]
    Report { path: PathBuf, cause: String },
    #[error("cannot write the reports\n  cause: {0}\n  fix: ask for them in a build of their own")]
    ReportConflict(&'static str),
    #[error(
        "cannot write to {path}\n  cause: {cause}\n  fix: set {variable} to a folder that you can write to"
    )]
    Scratch { path: PathBuf, cause: io::Error, variable: &'static str },
    #[error("cannot run {path}\n  cause: {cause}\n  fix: reinstall the JDK, or name another with --jdk")]
    NoJavac { path: PathBuf, cause: io::Error },
    #[error(
        "the sources do not compile\n  cause: javac reports\n{0}\n  fix: correct them, or add what they use to -cp"
    )]
    Sources(String),
    #[error(
        "jkiln's Java support does not compile with this JDK\n  cause: javac reports\n{0}\n  \
         fix: name another JDK with --jdk"
    )]
    Support(String),
    #[error(
        "the build has failed\n  cause: -Werror, and the warnings above\n  fix: mend what they name, or drop -Werror"
    )]
    Warnings,
    #[error(
        "cannot build {0}\n  cause: it is a Spring Boot jar, whose launcher defines classes at run time\n  \
         fix: unpack it, and build its Start-Class with -cp 'BOOT-INF/classes:BOOT-INF/lib/*'"
    )]
    NestedJars(PathBuf),
    #[error("cannot print the answer\n  cause: {0}\n  fix: send standard output somewhere else")]
    Print(io::Error),
    #[error("cannot start the build's threads\n  cause: {0}\n  fix: ask for fewer with --parallelism=")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    #[error("{}", .0.iter().map(ToString::to_string).collect::<Vec<_>>().join("\nerror: "))]
    Damaged(Vec<classpath::Error>),
    #[error(transparent)]
    Runtime(#[from] crate::runtimes::Missing),
    #[error(transparent)]
    Usage(#[from] options::Error),
    #[error(transparent)]
    Input(#[from] classpath::Error),
    #[error(transparent)]
    Metadata(#[from] metadata::Error),
    #[error(transparent)]
    Build(#[from] pipeline::Error),
}

impl Error {
    /// For `map_err`, where the environment variable decides what `path` is.
    pub fn scratch(path: &Path, variable: &'static str) -> impl Fn(io::Error) -> Error {
        move |cause| Error::Scratch { path: path.to_owned(), cause, variable }
    }

    pub fn exit_code(&self) -> u8 {
        use crate::profiles::Error::Conflict;
        use classpath::Error::Unreadable;
        match self {
            Error::NoProgram
            | Error::Usage(_)
            | Error::ExtraArgument(_)
            | Error::FileAsClass(_)
            | Error::NoModuleMain(_)
            | Error::Modules(_)
            | Error::AbsentEntry { .. }
            | Error::Output { .. }
            | Error::Build(pipeline::Error::Name(_) | pipeline::Error::UnknownData(_))
            | Error::Build(pipeline::Error::Profile(Conflict(_) | crate::profiles::Error::Unreadable(..)))
            | Error::Report { .. }
            | Error::ReportConflict(_)
            | Error::Input(Unreadable { .. }) => BAD_REQUEST,
            _ => BUILD_FAILED,
        }
    }
}
