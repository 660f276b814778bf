//! An argument, where it came from, and the ways to read an option's value.

use std::ffi::OsString;
use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

/// A mistake in the arguments.
#[derive(Debug, thiserror::Error)]
#[error("{what}\n  cause: {cause}\n  fix: {fix}")]
pub struct Error {
    pub what: String,
    pub cause: String,
    pub fix: String,
}

impl Error {
    pub fn new(what: impl Into<String>, cause: impl Into<String>, fix: impl Into<String>) -> Error {
        Error { what: what.into(), cause: cause.into(), fix: fix.into() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    CommandLine,
    Variable(&'static str),
    File(PathBuf),
    /// A `native-image.properties` in a jar or folder of the class path.
    Jar {
        entry: PathBuf,
        file: String,
    },
}

impl Origin {
    pub fn is_jar(&self) -> bool {
        matches!(self, Origin::Jar { .. })
    }

    /// What follows an argument in a message.
    pub(super) fn remark(&self) -> String {
        if *self == Origin::CommandLine { String::new() } else { format!(" (from {self})") }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Origin::CommandLine => write!(out, "the command line"),
            Origin::Variable(name) => write!(out, "{name}"),
            Origin::File(path) => write!(out, "{}", path.display()),
            Origin::Jar { entry, file } => write!(out, "{}!/{}", entry.display(), file.escape_debug()),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Argument {
    pub text: OsString,
    pub origin: Origin,
}

/// An option as it was given.
#[derive(Clone, Debug)]
pub struct Value {
    /// Which of its names was used.
    pub name: String,
    /// One for each placeholder; none if an optional value was left out.
    pub words: Vec<OsString>,
    pub origin: Origin,
    pub(super) typed: String,
    pub(super) usage: &'static str,
}

impl Value {
    pub fn invalid(&self, cause: impl Into<String>) -> Error {
        self.refusal(cause, format!("write {}", self.usage))
    }

    pub fn refusal(&self, cause: impl Into<String>, fix: impl Into<String>) -> Error {
        Error::new(format!("cannot use {self}"), cause, fix)
    }

    /// Empty if it was left out.
    pub fn raw(&self) -> OsString {
        self.words.first().cloned().unwrap_or_default()
    }

    /// Empty if it was left out.
    pub fn text(&self) -> Result<&str, Error> {
        self.word(0)
    }

    pub fn word(&self, position: usize) -> Result<&str, Error> {
        let word = self.words.get(position).map_or(Some(""), |word| word.to_str());
        word.ok_or_else(|| self.invalid("it is not UTF-8 text"))
    }

    pub fn path(&self) -> Result<PathBuf, Error> {
        let path = Some(self.raw()).filter(|path| !path.is_empty());
        path.map(PathBuf::from).ok_or_else(|| self.invalid("it names no file"))
    }

    /// The parts between commas.
    pub fn list(&self) -> Result<Vec<String>, Error> {
        Ok(self.text()?.split(',').map(str::trim).filter(|part| !part.is_empty()).map(Into::into).collect())
    }

    pub fn number<T: FromStr>(&self) -> Result<T, Error> {
        self.text()?.parse().map_err(|_| self.invalid("that is not a whole number in its range"))
    }

    /// Letter case does not matter.
    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T, Error> {
        let text = self.text()?;
        let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        chosen.map(|&(_, choice)| choice).ok_or_else(|| {
            let names: Vec<_> = choices.iter().map(|&(name, _)| name).collect();
            self.invalid(match names.split_last() {
                Some((last, others @ [_, ..])) => format!("the choices are {} and {last}", others.join(", ")),
                _ => format!("the only choice is {}", names.concat()),
            })
        })
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}", self.typed, self.origin.remark())
    }
}
