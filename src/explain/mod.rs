//! The commands that ask the analysis a question instead of building: `why` and `flows`.

mod flows;
mod render;
mod target;
mod why;

pub use target::NameError;

use crate::host::Host;
use analysis::Results;
use classpath::ClassPath;

#[derive(Clone, Debug)]
pub enum Question {
    Why { target: String },
    Flows { method: String, format: Format, depth: usize },
}

#[derive(Clone, Copy, Debug)]
pub enum Format {
    Text,
    Dot,
    Json,
}

#[derive(Default)]
pub struct Answer {
    pub is_reachable: bool,
    pub text: String,
    /// For standard error, so that `text` stays in its format.
    pub note: Option<String>,
}

/// A program, and what the analysis found in it.
#[derive(Clone, Copy)]
pub struct Subject<'a, 'world> {
    pub classes: &'a ClassPath,
    pub host: &'a Host<'world>,
    pub results: &'a Results,
}

impl Question {
    pub fn answer(&self, subject: Subject) -> Result<Answer, NameError> {
        Ok(match *self {
            Question::Why { ref target } => why::answer(subject, &target::find_any(subject, target)?),
            Question::Flows { ref method, format, depth } => {
                flows::answer(subject, target::find_method(subject, method)?, format, depth)
            }
        })
    }
}

/// Class files may put anything into a name, and it must neither start a line nor steer the terminal.
fn printable(text: &str) -> String {
    let mut printable = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() { printable.extend(c.escape_default()) } else { printable.push(c) }
    }
    printable
}

fn join_lines(lines: &[String]) -> String {
    lines.iter().map(|line| printable(line) + "\n").collect()
}
