//! The file of accepted findings, which users keep and edit.
//!
//! A line is a rule, a member with any subject after a colon, and a justification, with blank space between them.

use crate::{Key, Rule};
use std::collections::BTreeMap;
use std::fmt::{self, Write};

const VERSION: &str = "1";
const HEADING: &str = "# jkiln audit baseline, version";
/// The justification of an entry that nobody has justified yet.
pub const UNJUSTIFIED: &str = "TODO";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Baseline {
    pub(crate) entries: BTreeMap<Name, Entry>,
    /// The comments after the last entry.
    trailer: Vec<String>,
    /// The first line that is not text, and could not be written back as it was.
    garbled: Option<usize>,
}

/// A key as it is written.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Name {
    pub rule: &'static str,
    pub place: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    pub justification: String,
    /// The comments above it.
    pub comments: Vec<String>,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum BaselineError {
    #[error("it lacks the line `{HEADING} {VERSION}`")]
    NoVersion,
    #[error("it has version {}, and this jkiln knows version {VERSION}", .0.escape_debug())]
    Version(String),
    #[error("line {line} starts with `{}`, which is no rule", word.escape_debug())]
    Rule { line: usize, word: String },
    #[error("line {0} names no member")]
    Member(usize),
    #[error("line {0} is not UTF-8 text")]
    Encoding(usize),
}

impl BaselineError {
    pub fn fix(&self) -> &'static str {
        match self {
            BaselineError::NoVersion => "put that line back and save it as UTF-8, or name another file",
            BaselineError::Version(_) => "use the jkiln that wrote it",
            BaselineError::Rule { .. } | BaselineError::Member(_) => {
                "write `RULE pkg.Class#member justification` on one line, or start a comment with #"
            }
            BaselineError::Encoding(_) => "save the file as UTF-8",
        }
    }
}

impl Name {
    /// Blank space and colons, which the names in a class file may have, are escaped as in a URL.
    pub fn of(key: &Key) -> Name {
        let mut place = String::new();
        for (part, separator) in
            [(&key.member, ""), (&key.subject, ":")].into_iter().filter(|(it, _)| !it.is_empty())
        {
            place += separator;
            for c in part.chars() {
                match c.is_whitespace()
                    || c.is_control()
                    || matches!(c, '%' | ':' | char::REPLACEMENT_CHARACTER)
                {
                    true => c.to_string().bytes().for_each(|byte| _ = write!(place, "%{byte:02X}")),
                    false => place.push(c),
                }
            }
        }
        Name { rule: key.rule.name(), place }
    }

    /// What is escaped stays so.
    pub fn key(&self) -> Option<Key> {
        let (member, subject) = self.place.split_once(':').unwrap_or((&self.place, ""));
        let rule = Rule::ALL.into_iter().find(|rule| rule.name() == self.rule)?;
        Some(Key { rule, member: member.into(), subject: subject.into() })
    }
}

impl Baseline {
    pub fn parse(bytes: &[u8]) -> Result<Baseline, BaselineError> {
        let text = encoding_rs::UTF_8.decode(bytes).0.replace("\r\n", "\n");
        let lines =
            || (1..).zip(text.split(['\n', '\r']).map(str::trim)).filter(|(_, line)| !line.is_empty());
        match lines().find_map(|(_, line)| version_in(line)) {
            Some(VERSION) => {}
            Some(other) => return Err(BaselineError::Version(other.into())),
            None if lines().next().is_some() => return Err(BaselineError::NoVersion),
            None => {}
        }
        let garbled =
            lines().find(|(_, line)| line.contains(char::REPLACEMENT_CHARACTER)).map(|(number, _)| number);
        let mut baseline = Baseline { garbled, ..Baseline::default() };
        for (number, line) in lines().filter(|(_, line)| version_in(line).is_none()) {
            match line.starts_with('#') {
                true => baseline.trailer.push(line.into()),
                false => baseline.add(number, line)?,
            }
        }
        Ok(baseline)
    }

    fn add(&mut self, number: usize, line: &str) -> Result<(), BaselineError> {
        let (word, rest) = first_word(line);
        let (place, justification) = first_word(rest);
        let rule = Rule::ALL.iter().map(|rule| rule.name()).find(|name| name.eq_ignore_ascii_case(word));
        let rule =
            rule.ok_or_else(|| BaselineError::Rule { line: number, word: word.chars().take(40).collect() })?;
        if place.contains(char::REPLACEMENT_CHARACTER) {
            return Err(BaselineError::Encoding(number));
        }
        if !place.contains('#') || place.starts_with('#') {
            return Err(BaselineError::Member(number));
        }
        // A merge may repeat a line, with another justification.
        let entry = self.entries.entry(Name { rule, place: place.into() }).or_default();
        entry.comments.append(&mut self.trailer);
        match &*entry.justification {
            "" | UNJUSTIFIED => entry.justification = justification.into(),
            known if known.contains(justification) || justification == UNJUSTIFIED => {}
            known => entry.justification = format!("{known}; {justification}"),
        }
        Ok(())
    }

    /// Fails if writing it would lose some of what was read.
    pub fn check_rewritable(&self) -> Result<(), BaselineError> {
        self.garbled.map_or(Ok(()), |line| Err(BaselineError::Encoding(line)))
    }

    /// Its comments go to the end.
    pub(crate) fn remove(&mut self, name: &Name) {
        self.trailer.extend(self.entries.remove(name).into_iter().flat_map(|entry| entry.comments));
    }
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

fn version_in(line: &str) -> Option<&str> {
    let mut words = line.split_whitespace();
    HEADING.split(' ').all(|word| words.next() == Some(word)).then(|| words.next()).flatten()
}

impl fmt::Display for Baseline {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{HEADING} {VERSION}")?;
        for (Name { rule, place }, Entry { justification, comments }) in &self.entries {
            comments.iter().try_for_each(|comment| writeln!(out, "{comment}"))?;
            writeln!(
                out,
                "{rule} {place}  {}",
                if justification.is_empty() { UNJUSTIFIED } else { justification }
            )?;
        }
        self.trailer.iter().try_for_each(|comment| writeln!(out, "{comment}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLEAN: &str = "# jkiln audit baseline, version 1\n# Reviewed for 2.0\n\
        mutable-static a.B#table  Filled once: “safe”, see #12\nprocess-global a.B#run:System.exit  TODO\n";

    #[test]
    fn it_reads_the_same_however_it_was_saved() {
        let utf16 = |unit: fn(u16) -> [u8; 2]| {
            Vec::from_iter(format!("\u{feff}{CLEAN}").encode_utf16().flat_map(unit))
        };
        let mut lines: Vec<_> = CLEAN.lines().collect();
        lines.rotate_left(1);
        let texts = [
            format!("\u{feff}{CLEAN}"),
            CLEAN.replace('\n', "\r\n"),
            CLEAN.replace('\n', "\r"),
            CLEAN.replace('\n', " \t\n\n  "),
            CLEAN.replace("  ", "\t").replace("static ", "static\u{a0}"),
            CLEAN.trim_end().into(),
            lines.join("\n"),
            format!("{CLEAN}mutable-static a.B#table\n"),
        ];
        for bytes in texts
            .map(String::into_bytes)
            .into_iter()
            .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
        {
            assert_eq!(Baseline::parse(&bytes).unwrap().to_string(), CLEAN);
        }
    }

    #[test]
    fn faults_are_named() {
        let parse = |from, to| Baseline::parse(CLEAN.replace(from, to).as_bytes());
        assert_eq!(parse("version 1", "version 2"), Err(BaselineError::Version("2".into())));
        assert_eq!(parse("# jkiln", "#"), Err(BaselineError::NoVersion));
        assert_eq!(parse("once: ", "once:\n"), Err(BaselineError::Rule { line: 4, word: "“safe”,".into() }));
        assert_eq!(parse("a.B#table", "table"), Err(BaselineError::Member(3)));
        assert_eq!(Baseline::parse(b" \n"), Ok(Baseline::default()));
    }

    #[test]
    fn a_justification_in_another_encoding_is_read_but_never_overwritten() {
        let baseline =
            Baseline::parse(&[CLEAN.as_bytes(), b"static-lock a.B#m f\xfcr immer\n"].concat()).unwrap();
        assert_eq!(
            (baseline.entries.len(), baseline.check_rewritable()),
            (3, Err(BaselineError::Encoding(5)))
        );
    }

    #[test]
    fn any_names_come_back_distinct() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut word = || {
            String::from_iter((0..random.usize(..4)).filter_map(|_| {
                random.choice(['a', '#', ':', '%', ' ', '\n', '\r', '\u{a0}', 'é', '\u{fffd}'])
            }))
        };
        let mut key = |rule| Key { rule, member: format!("a{}#{}", word(), word()), subject: word() };
        let keys =
            std::collections::BTreeSet::from_iter(Rule::ALL.into_iter().cycle().take(600).map(&mut key));
        let entry = Entry { justification: "why not".into(), comments: Vec::new() };
        let baseline = Baseline {
            entries: keys.iter().map(|key| (Name::of(key), entry.clone())).collect(),
            ..Baseline::default()
        };
        assert_eq!(baseline.entries.len(), keys.len());
        assert_eq!(Baseline::parse(baseline.to_string().as_bytes()), Ok(baseline));
    }
}
