//! The command line of `why` and `flows`, which take the arguments of a build after their own, and their output.

use std::ffi::OsString;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use clap::{Args, Command, FromArgMatches, Parser, Subcommand};

use super::{Error, Options};
use crate::explain::{Answer, Question};

/// Only the first argument can be a command, so `jkiln -cp . why` still builds a class of that name.
pub fn parse(arguments: Vec<OsString>) -> Result<Options, clap::Error> {
    let first = arguments.get(1).and_then(|first| first.to_str());
    let Some(name) = first.filter(|first| Question::has_subcommand(first)) else {
        return Options::try_parse_from(arguments);
    };
    let with_build_arguments = |own: Command| {
        let about = own.get_about().cloned().unwrap_or_default();
        let operand = own.get_positionals().map(|it| it.get_id().as_str().to_uppercase()).collect::<String>();
        let usage = format!("jkiln {name} {operand} [OPTIONS] <what to build, as for jkiln itself>");
        Options::augment_args(own).about(about).override_usage(usage)
    };
    let command =
        Question::augment_subcommands(Command::new("jkiln")).mut_subcommand(name, with_build_arguments);
    let matches = command.try_get_matches_from(&arguments)?;
    let mut options = Options::from_arg_matches(matches.subcommand_matches(name).unwrap_or(&matches))?;
    options.question = Some(Question::from_arg_matches(&matches)?);
    Ok(options)
}

pub fn print(answer: &Answer) -> Result<ExitCode, Error> {
    answer.note.iter().for_each(|note| eprintln!("{note}"));
    match io::stdout().write_all(answer.text.as_bytes()) {
        // A reader such as `head` may have seen enough.
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => Err(Error::Print(cause)),
        _ => Ok(if answer.is_reachable { ExitCode::SUCCESS } else { ExitCode::FAILURE }),
    }
}
