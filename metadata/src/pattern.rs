//! Globs and Java's regular expressions, over the paths of resources.

use regex_lite::{Regex, escape};

#[derive(Clone, Debug)]
pub enum Pattern {
    /// Most entries name one file, which needs no search.
    Exactly(String),
    Matching(Regex),
}

impl PartialEq for Pattern {
    fn eq(&self, other: &Pattern) -> bool {
        match (self, other) {
            (Pattern::Exactly(one), Pattern::Exactly(other)) => one == other,
            (Pattern::Matching(one), Pattern::Matching(other)) => one.as_str() == other.as_str(),
            _ => false,
        }
    }
}

impl Pattern {
    pub fn matches(&self, path: &str) -> bool {
        match self {
            Pattern::Exactly(name) => name == path,
            Pattern::Matching(regex) => regex.is_match(path),
        }
    }

    /// `*` stays within a folder, `**` stands for any number of folders, and `\*` is a star.
    pub fn glob(glob: &str) -> Result<Pattern, String> {
        let glob = glob.trim_start_matches('/');
        if !glob.replace("\\*", "").contains('*') {
            return Ok(Pattern::Exactly(glob.replace("\\*", "*")));
        }
        let within_folder = |piece: &str| piece.split('*').map(escape).collect::<Vec<_>>().join("[^/]*");
        let mut regex = String::new();
        for level in glob.split_inclusive('/') {
            match level {
                "**/" => regex += "(?:.*/)?",
                "**" => regex += ".*",
                _ => regex += &level.split("\\*").map(within_folder).collect::<Vec<_>>().join("\\*"),
            }
        }
        whole(&regex, glob)
    }

    /// It must match the whole path.
    pub fn regex(java: &str) -> Result<Pattern, String> {
        let quoted = java.strip_prefix("\\Q").and_then(|rest| rest.strip_suffix("\\E"));
        match quoted.filter(|name| !name.contains("\\E")) {
            Some(name) => Ok(Pattern::Exactly(name.trim_start_matches('/').into())),
            None => whole(&without_quotations(java), java),
        }
    }

    /// It may match any part of the path.
    pub fn search(java: &str) -> Result<Pattern, String> {
        whole(&format!(".*(?:{}).*", without_quotations(java)), java)
    }
}

fn whole(regex: &str, written: &str) -> Result<Pattern, String> {
    Regex::new(&format!("^(?:{regex})$"))
        .map(Pattern::Matching)
        .map_err(|error| format!("cannot use the pattern {written}: {error}"))
}

/// Only Java has `\Q...\E`.
fn without_quotations(java: &str) -> String {
    let (mut regex, mut rest) = (String::new(), java);
    while let Some((before, after)) = rest.split_once('\\') {
        regex += before;
        if let Some(quotation) = after.strip_prefix('Q') {
            let (text, after) = quotation.split_once("\\E").unwrap_or((quotation, ""));
            regex += &escape(text);
            rest = after;
        } else {
            let mut characters = after.chars();
            regex.push('\\');
            regex.extend(characters.next());
            rest = characters.as_str();
        }
    }
    regex + rest
}
