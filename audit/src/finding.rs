//! What an audit reports, as plain data.

use serde::{Serialize, Serializer};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Rule {
    MutableStatic,
    StaticLock,
    ProcessGlobal,
    UnclosedResource,
    Identity,
    EarlyCollection,
}

impl Rule {
    pub const ALL: [Rule; 6] = [
        Rule::MutableStatic,
        Rule::StaticLock,
        Rule::ProcessGlobal,
        Rule::UnclosedResource,
        Rule::Identity,
        Rule::EarlyCollection,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Rule::MutableStatic => "mutable-static",
            Rule::StaticLock => "static-lock",
            Rule::ProcessGlobal => "process-global",
            Rule::UnclosedResource => "unclosed-resource",
            Rule::Identity => "identity",
            Rule::EarlyCollection => "early-collection",
        }
    }

    pub fn summary(self) -> &'static str {
        match self {
            Rule::MutableStatic => "A static field is written after initialization, or reaches state that is",
            Rule::StaticLock => "A lock is shared by all the runs in a process",
            Rule::ProcessGlobal => "The code uses or changes something that belongs to the whole process",
            Rule::UnclosedResource => {
                "Some path neither closes a file, socket or thread pool nor hands it on"
            }
            Rule::Identity => "The code depends on the identity of a class's instances",
            Rule::EarlyCollection => {
                "A local does not keep alive an object that a weak reference or cleaner watches"
            }
        }
    }
}

impl Serialize for Rule {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(self.name())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Rank {
    High,
    /// It looks harmless, for the reason in the finding's note.
    Low,
}

/// What identifies a finding. It has no line, so it survives edits elsewhere.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Key {
    pub rule: Rule,
    /// `pkg.Class#name`
    pub member: String,
    /// Tells apart the findings of one rule in one member, such as `System.exit` and `System.out`.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub subject: String,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Position {
    /// Below the root of the sources, such as `pkg/Class.java`.
    pub file: String,
    /// A class file need not have lines.
    pub line: Option<u16>,
}

impl fmt::Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}", self.file)?;
        self.line.map_or(Ok(()), |line| write!(out, ":{line}"))
    }
}

/// One link of a chain of causes.
#[derive(Clone, Debug, Serialize)]
pub struct Step {
    /// One word, such as `call` or `write`.
    pub kind: &'static str,
    pub text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub position: Option<Position>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    #[serde(flatten)]
    pub key: Key,
    pub rank: Rank,
    pub message: String,
    /// Why it ranks low, or how to mend it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<&'static str>,
    pub position: Position,
    /// Where else the member does the same.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub other_positions: Vec<Position>,
    /// From a static field to its mutable state.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub path: Vec<Step>,
    /// From an entry point.
    pub causes: Vec<Step>,
}

impl Step {
    /// Without its kind.
    pub fn describe(&self) -> String {
        self.position.as_ref().map_or(self.text.clone(), |position| format!("{} at {position}", self.text))
    }
}

impl Finding {
    /// Its rank, as compilers and SARIF call it.
    pub fn level(&self) -> &'static str {
        match self.rank {
            Rank::High => "warning",
            Rank::Low => "note",
        }
    }

    pub(crate) fn ranked_low(self, note: &'static str) -> Finding {
        Finding { rank: Rank::Low, note: Some(note), ..self }
    }
}

/// Keeps the highest-ranking and then the first of those with the same key, and sorts them for a reader.
pub fn merged(mut findings: Vec<Finding>) -> Vec<Finding> {
    findings.sort_by(|a, b| (&a.key, a.rank, &a.position).cmp(&(&b.key, b.rank, &b.position)));
    findings.dedup_by(|other, kept| {
        let is_same = other.key == kept.key;
        if is_same && other.position != kept.position && !kept.other_positions.contains(&other.position) {
            kept.other_positions.push(other.position.clone());
        }
        is_same
    });
    findings.sort_by_key(|finding| finding.rank);
    findings
}
