//! The commands that ask the analysis a question instead of building: `why`, `flows` and `audit`.

mod audit;
mod flows;
mod render;
mod target;
mod why;

pub use audit::{Audit, add_roots};
pub use target::NameError;

use crate::host::Host;
use crate::pipeline::Job;
use ::audit::Entry;
use analysis::{Mode, Results};
use classpath::ClassPath;

#[derive(Clone, Debug)]
pub enum Question {
    Why { target: String },
    Flows { method: String, format: Format, depth: usize },
    Audit(Box<Audit>),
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
    pub fn mode(&self) -> Mode {
        if let Question::Audit(_) = self { Mode::Audit } else { Mode::Explain }
    }

    /// The methods that take the place of `main`, if there are any.
    pub fn entries(&self, classes: &ClassPath) -> Result<Vec<Entry>, NameError> {
        if let Question::Audit(audit) = self { audit.find_entries(classes) } else { Ok(Vec::new()) }
    }

    pub fn answer(&self, job: &Job, subject: Subject) -> Result<Answer, NameError> {
        Ok(match *self {
            Question::Audit(ref audit) => {
                let main = job.main_method.map(|method| Entry { class: job.main_class, method });
                audit.run(
                    subject,
                    &[job.entries, main.as_slice()].concat(),
                    job.companions.executable.into(),
                )?;
                Answer::default()
            }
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

pub fn join_lines(lines: &[String]) -> String {
    lines.iter().map(|line| printable(line) + "\n").collect()
}
