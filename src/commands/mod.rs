//! The commands, and the choice between them. Each has a file, and a line in [`COMMANDS`].

mod api;
mod completions;
mod help;
mod questions;

use std::ffi::OsString;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use classpath::Jdk;

use crate::driver::{self, Error};
use crate::options::spec::{Spec, own};
use crate::options::{self, Argument, Options, Parser};

const COMMANDS: &[Command] =
    &[questions::WHY, questions::FLOWS, api::COMMAND, completions::COMMAND, help::COMMAND];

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
        eprintln!("error: {error}");
        error.exit_code().into()
    })
}

/// Only the first argument can be a command, so `jkiln -cp . why` still builds a class of that name.
fn dispatch(arguments: impl Iterator<Item = OsString>) -> Result<ExitCode, Error> {
    let mut arguments: Vec<Argument> = options::expand(arguments.skip(1))?;
    let named = COMMANDS.iter().find(|command| arguments.first().is_some_and(|it| it.text == command.name));
    let command = named.inspect(|_| drop(arguments.remove(0))).unwrap_or(&BUILD);
    let mut options = Options::default();
    Parser::new(&[command.options, &[HELP]].concat(), command.takes_build_options)
        .apply(&arguments, &mut options)?;

    let has = |spec: &Spec| spec.names().any(|name| options.own(&name).is_some());
    if has(&HELP) {
        return print(&help::of_command(command));
    }
    if named.is_none() && has(&BUILD.options[0]) {
        return print(&format!("jkiln {}\n", env!("CARGO_PKG_VERSION")));
    }
    let operands = take_operands(command, &mut options)?;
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
