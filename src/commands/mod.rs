//! The commands, and the choice between them. Each has a file, and a line in [`COMMANDS`].

mod api;
mod audit;
mod completions;
mod doctor;
mod gather;
mod help;
mod home;
mod questions;

use std::ffi::OsString;
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use classpath::Jdk;

use crate::driver::{self, Error};
use crate::options::spec::{Spec, own};
use crate::options::{self, Argument, Options, Parser};
use crate::progress::tell;
use gather::Identity;

const COMMANDS: &[Command] = &[
    questions::WHY,
    questions::FLOWS,
    audit::COMMAND,
    api::COMMAND,
    home::COMMAND,
    doctor::COMMAND,
    completions::COMMAND,
    help::COMMAND,
];

pub struct Command {
    pub name: &'static str,
    /// The placeholder of each operand that it requires. They come before those of a build.
    pub operands: &'static [&'static str],
    /// A sentence of Markdown without its full stop.
    pub help: &'static str,
    /// Made with [`own`], and read with [`Options::own`].
    pub options: &'static [Spec],
    pub takes_build_options: bool,
    pub run: fn(Request) -> Result<ExitCode, Error>,
}

pub struct Request {
    /// One for each of [`Command::operands`].
    pub operands: Vec<OsString>,
    pub options: Options,
}

impl Request {
    /// For a command that has the option [`JDK`].
    fn jdk(&self) -> Result<Jdk, Error> {
        let named = self.options.own("--jdk").map(|home| home.path()).transpose()?;
        Ok(Jdk::find(named.as_deref())?)
    }
}

const JDK: Spec = own("--jdk FOLDER", "As for a build");

/// What jkiln does when no command is named.
const BUILD: Command = Command {
    name: "",
    operands: &[],
    help: "Builds a Java program into a standalone Linux executable",
    options: &[own("-version, -V, --version", "Print the version")],
    takes_build_options: true,
    run: |request| driver::run(request.options, None),
};

const HELP: Spec = own("-h, -help, --help", "Print this help");

pub fn run(arguments: impl Iterator<Item = OsString>) -> ExitCode {
    dispatch(arguments).unwrap_or_else(|error| {
        tell(&format!("error: {error}"));
        error.exit_code().into()
    })
}

/// Only the first argument can be a command, so `jkiln -cp . why` still builds a class of that name.
fn dispatch(mut arguments: impl Iterator<Item = OsString>) -> Result<ExitCode, Error> {
    let program = PathBuf::from(arguments.next().unwrap_or_default());
    let identity = match program.ends_with(home::ALIAS) {
        true => Identity::NativeImage { home: home::of_program(&program) },
        false => Identity::Jkiln,
    };
    let mut arguments: Vec<Argument> = options::expand(arguments)?;
    let is_named = |command: &&Command| arguments.first().is_some_and(|first| first.text == command.name);
    let named = COMMANDS.iter().find(is_named).filter(|_| matches!(identity, Identity::Jkiln));
    let command = named.inspect(|_| drop(arguments.remove(0))).unwrap_or(&BUILD);
    if command.takes_build_options {
        arguments.splice(..0, options::from_environment()?);
    }
    let parser = Parser::new(&[command.options, &[HELP]].concat(), command.takes_build_options);
    let mut options = identity.defaults();
    parser.apply(&arguments, &mut options)?;

    let has = |spec: &Spec| spec.names().any(|name| options.own(&name).is_some());
    if has(&HELP) {
        return print(&help::of_command(command));
    }
    if named.is_none() && has(&BUILD.options[0]) {
        return print(&match identity {
            Identity::Jkiln => format!("jkiln {}\n", env!("CARGO_PKG_VERSION")),
            Identity::NativeImage { .. } => home::version(options.builder.jdk.as_deref())?,
        });
    }
    if command.takes_build_options {
        options = gather::with_jars(&identity, &parser, &arguments, &options)?;
    }
    let operands = take_operands(command, &mut options)?;
    if options.builder.is_dry_run {
        options.warnings.iter().for_each(|warning| tell(&format!("warning: {warning}")));
        return print(&gather::describe(&options));
    }
    let _scratch = driver::scratch::start();
    (command.run)(Request { operands, options })
}

fn take_operands(command: &Command, options: &mut Options) -> Result<Vec<OsString>, options::Error> {
    let (given, wanted) = (&mut options.operands, command.operands);
    let cause = match (wanted.get(given.len()), given.get(wanted.len())) {
        (Some(missing), _) => format!("{missing} is missing"),
        (_, Some(extra)) if !command.takes_build_options => format!("it does not take {}", extra.display()),
        _ => return Ok(given.drain(..wanted.len()).collect()),
    };
    let fix = format!("write {}", help::usage(command));
    Err(options::Error::new(format!("cannot run jkiln {}", command.name), cause, fix))
}

/// Writes a command's result to standard output.
pub fn print(text: &str) -> Result<ExitCode, Error> {
    match io::stdout().write_all(text.as_bytes()) {
        // A reader such as `head` may have seen enough.
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => Err(Error::Print(cause)),
        _ => Ok(ExitCode::SUCCESS),
    }
}
