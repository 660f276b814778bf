//! Holds an audit's findings against a baseline.

use crate::baseline::{Baseline, Name, UNJUSTIFIED};
use crate::{Finding, Key, Rule};
use serde::Serialize;
use std::collections::BTreeSet;

/// Which findings an audit looks for. A baseline's other entries are not stale.
#[derive(Clone, Debug, Default)]
pub struct Scope {
    /// None means all, as for `packages`.
    pub rules: Vec<Rule>,
    /// Each is a package with its subpackages, or a class with its nested classes.
    pub packages: Vec<String>,
    pub excluded_packages: Vec<String>,
    pub identity_of: Vec<String>,
}

impl Scope {
    pub fn has_rule(&self, rule: Rule) -> bool {
        self.rules.is_empty() || self.rules.contains(&rule)
    }

    pub fn has(&self, key: &Key) -> bool {
        let covers = |name: &String| {
            key.member.strip_prefix(name).is_some_and(|rest| rest.starts_with(['.', '$', '#']))
        };
        self.has_rule(key.rule)
            && (self.packages.is_empty() || self.packages.iter().any(covers))
            && !self.excluded_packages.iter().any(covers)
            && (key.rule != Rule::Identity || self.identity_of.contains(&key.subject))
    }
}

#[derive(Default, Serialize)]
pub struct Checklist {
    /// Those that the baseline lacks.
    #[serde(rename = "findings")]
    pub new: Vec<Finding>,
    pub accepted: Vec<Justified<Finding>>,
    /// The baseline's entries that no finding matches.
    pub stale: Vec<Justified<Key>>,
}

#[derive(Serialize)]
pub struct Justified<T> {
    #[serde(flatten)]
    pub item: T,
    pub justification: String,
}

impl<T> Justified<T> {
    pub fn is_justified(&self) -> bool {
        !["", UNJUSTIFIED].contains(&&*self.justification)
    }
}

impl Checklist {
    /// Also brings the baseline up to date, for a caller that wants to write it.
    pub fn new(findings: Vec<Finding>, baseline: &mut Baseline, scope: &Scope) -> Checklist {
        let mut checklist = Checklist::default();
        let found = BTreeSet::from_iter(findings.iter().map(|finding| Name::of(&finding.key)));
        for (name, entry) in baseline.entries.clone().into_iter().filter(|(name, _)| !found.contains(name)) {
            if let Some(key) = name.key().filter(|key| scope.has(key)) {
                checklist.stale.push(Justified { item: key, justification: entry.justification });
                baseline.remove(&name);
            }
        }
        for finding in findings {
            match baseline.entries.get(&Name::of(&finding.key)) {
                Some(entry) => checklist
                    .accepted
                    .push(Justified { item: finding, justification: entry.justification.clone() }),
                None => checklist.new.push(finding),
            }
        }
        baseline
            .entries
            .extend(checklist.new.iter().map(|finding| (Name::of(&finding.key), Default::default())));
        checklist
    }

    /// Such as "2 new findings, 1 accepted".
    pub fn summary(&self) -> String {
        let count = |number: usize, one: &str, many: &str| {
            format!("{number} {}", if number == 1 { one } else { many })
        };
        if self.accepted.is_empty() && self.stale.is_empty() {
            return count(self.new.len(), "finding", "findings");
        }
        let unjustified = self.accepted.iter().filter(|it| !it.is_justified()).count();
        let remark =
            if unjustified > 0 { format!(" ({unjustified} without a justification)") } else { String::new() };
        let stale = if self.stale.is_empty() {
            String::new()
        } else {
            format!(", {}", count(self.stale.len(), "stale entry", "stale entries"))
        };
        format!(
            "{}, {} accepted{remark}{stale}",
            count(self.new.len(), "new finding", "new findings"),
            self.accepted.len()
        )
    }
}
