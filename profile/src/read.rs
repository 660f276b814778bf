//! Reads the format that docs/profiles.md describes.

use crate::{Counts, Key, Number, Profile, Site};
use abi::profile::{CONTEXT_DEPTH, TITLE, VERSION};
use rustc_hash::FxHashMap;
use std::sync::Arc;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("it is in JSON, as GraalVM's profiles are")]
    Json,
    #[error("it does not start with `{TITLE}`")]
    Foreign,
    #[error("it has the format's version {0}, which only a later jkiln knows")]
    Version(u32),
    #[error("it has been cut short")]
    Truncated,
    #[error("it has been changed or damaged, and no longer fits its checksum")]
    Checksum,
    #[error("its line {0} is malformed")]
    Line(usize),
}

/// A line that is not blank, with its number.
type Line<'a> = (&'a str, usize);

impl Profile {
    /// Adds a file's counts to these. Returns the descriptions of the methods outside the JDK that ran.
    pub fn add<'a>(&mut self, text: &'a str) -> Result<Vec<&'a str>, Fault> {
        let lines = checked_lines(text)?;
        let heading =
            |line: &'a str| line.split_once(' ').filter(|(word, _)| matches!(*word, "method" | "jdk"));
        let number = |(_, name): (_, &str)| {
            let entry = self.methods.entry(name.into());
            let number = Number(entry.index());
            entry.or_default();
            number
        };
        let numbers: Vec<_> = lines.iter().filter_map(|line| heading(line.0)).map(number).collect();
        let mut reader = Reader { numbers: &numbers, classes: FxHashMap::default() };
        let (mut methods, mut ran) = (numbers.iter(), Vec::new());
        for section in lines.chunk_by(|_, next| heading(next.0).is_none()) {
            let (kind, name) = heading(section[0].0).ok_or(Fault::Line(section[0].1))?;
            let method = &mut self.methods[methods.next().expect("each heading has a number").0];
            for lines in section[1..].chunk_by(|_, next| !next.0.starts_with("entries")) {
                let (callers, counts) = reader.context(lines)?;
                method.total.add(&counts);
                method.contexts.extend((!callers.is_empty()).then_some((callers, counts)));
            }
            ran.extend((kind == "method" && section.len() > 1).then_some(name));
        }
        self.finish();
        Ok(ran)
    }
}

/// Those between the first and the last.
fn checked_lines(text: &str) -> Result<Vec<Line<'_>>, Fault> {
    let mut lines = text.lines().map(str::trim).zip(1..).filter(|line| !line.0.is_empty());
    let first = lines.next().ok_or(Fault::Truncated)?;
    match first.0.strip_prefix(TITLE).and_then(|version| version.trim().parse().ok()) {
        Some(VERSION) => {}
        Some(version) if version > VERSION => return Err(Fault::Version(version)),
        _ if first.0.starts_with('{') => return Err(Fault::Json),
        _ => return Err(Fault::Foreign),
    }
    let mut lines: Vec<_> = lines.collect();
    let stated = lines.pop().and_then(|last| last.0.strip_prefix("end ")).ok_or(Fault::Truncated)?;
    let mut checksum = flate2::Crc::new();
    for (line, _) in [&first].into_iter().chain(&lines) {
        checksum.update(line.as_bytes());
        checksum.update(b"\n");
    }
    if u32::from_str_radix(stated, 16) == Ok(checksum.sum()) { Ok(lines) } else { Err(Fault::Checksum) }
}

fn key(word: &str) -> Option<Key> {
    u32::from_str_radix(word, 16).ok().map(Key)
}

struct Reader<'a> {
    /// Of the file's methods, in its order.
    numbers: &'a [Number],
    classes: FxHashMap<&'a str, Arc<str>>,
}

impl<'a> Reader<'a> {
    fn context(&mut self, lines: &[Line<'a>]) -> Result<(Box<[Site]>, Counts), Fault> {
        let mut counts = Counts::default();
        let callers = self.entries(lines[0].0, &mut counts).ok_or(Fault::Line(lines[0].1))?;
        for &(line, number) in &lines[1..] {
            self.count(line, &mut counts).ok_or(Fault::Line(number))?;
        }
        Ok((callers, counts))
    }

    fn entries(&self, line: &str, counts: &mut Counts) -> Option<Box<[Site]>> {
        let mut words = line.strip_prefix("entries ")?.split(' ');
        counts.entries = words.next()?.parse().ok()?;
        let site = |word: &str| {
            let (method, call) = word.split_once(':')?;
            Some(Site { method: *self.numbers.get(method.parse::<usize>().ok()?)?, key: key(call)? })
        };
        words.take(CONTEXT_DEPTH).map(site).collect()
    }

    fn count(&mut self, line: &'a str, counts: &mut Counts) -> Option<()> {
        let mut words = line.split(' ');
        match (words.next()?, key(words.next()?)?, words.next()?.parse().ok()?) {
            ("edge", key, count) => counts.add_edge(key, count),
            ("call", key, count) => {
                let class =
                    self.classes.entry(words.next().unwrap_or_default()).or_insert_with_key(|&it| it.into());
                counts.add_call(key, class.clone(), count);
            }
            _ => return None,
        }
        words.next().is_none().then_some(())
    }
}
