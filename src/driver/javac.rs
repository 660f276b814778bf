//! Running the JDK's compiler.

use std::env;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use classpath::Jdk;
use tempfile::TempDir;

use super::{Error, Program};

/// The user's settings for other Java programs, which must not change what is built.
const IGNORED_VARIABLES: [&str; 4] = ["CLASSPATH", "JAVA_TOOL_OPTIONS", "JDK_JAVAC_OPTIONS", "_JAVA_OPTIONS"];

/// A `javac` that writes its classes to `destination`.
pub fn command(jdk: &Jdk, destination: &Path) -> Command {
    let mut javac = Command::new(jdk.tool("javac"));
    // javac ends before the optimizing compiler or a parallel collector could pay off.
    javac.args(["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-encoding", "UTF-8", "-proc:none"]);
    javac.arg("-d").arg(destination);
    for variable in IGNORED_VARIABLES {
        javac.env_remove(variable);
    }
    javac
}

/// `rejected` makes the error from javac's messages.
pub fn run(javac: &mut Command, rejected: fn(String) -> Error) -> Result<(), Error> {
    let path = PathBuf::from(javac.get_program());
    let failed = |cause| Error::NoJavac { path: path.clone(), cause };
    let (mut reader, writer) = io::pipe().map_err(failed)?;
    let child = javac.stdout(writer.try_clone().map_err(failed)?).stderr(writer).spawn().map_err(failed)?;
    // The pipe ends only once the command has let go of it too.
    javac.stdout(Stdio::null()).stderr(Stdio::null());
    let mut messages = Vec::new();
    let (read, status) = super::scratch::supervise(child, || reader.read_to_end(&mut messages));
    if read.and(status).map_err(failed)?.success() {
        return Ok(());
    }
    Err(rejected(String::from_utf8_lossy(&messages).trim_end().to_owned()))
}

/// Compiles the program's sources, and those beside them that they use, into a temporary folder.
pub fn compile_program(
    jdk: &Jdk,
    program: &Program,
    api: PathBuf,
    names_locals: bool,
) -> Result<TempDir, Error> {
    let mut folders = Vec::new();
    for source in &program.sources {
        source.metadata().map_err(|cause| classpath::Error::unreadable(source, &cause))?;
        folders.push(Path::new(".").join(source).with_file_name(""));
    }
    let classes = TempDir::with_prefix("jkiln-").map_err(Error::scratch(&env::temp_dir(), "TMPDIR"))?;
    let class_path: Vec<PathBuf> =
        [classes.path().to_owned(), api].into_iter().chain(program.entries()).collect();
    let mut javac = command(jdk, classes.path());
    javac.args(names_locals.then_some("-g"));
    for (option, paths) in [("--class-path", class_path), ("--source-path", folders)] {
        let paths: Vec<_> = paths.iter().map(|path| path.as_os_str()).collect();
        javac.arg(option).arg(paths.join(":".as_ref()));
    }
    run(
        javac.args(super::platform::javac_options(&program.settings)).args(&program.sources),
        Error::Sources,
    )?;
    Ok(classes)
}
