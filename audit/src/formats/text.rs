//! For a terminal. The caller makes each line printable.

use crate::{Checklist, Finding, Key, Step};

pub fn lines(checklist: &Checklist) -> Vec<String> {
    let mut lines = Vec::from_iter(checklist.new.iter().flat_map(finding));
    for stale in &checklist.stale {
        let Key { rule, member, subject } = &stale.item;
        let separator = if subject.is_empty() { "" } else { ":" };
        lines.push(format!("stale: {} {member}{separator}{subject}  {}", rule.name(), stale.justification));
    }
    lines.push(checklist.summary());
    lines
}

fn finding(finding: &Finding) -> Vec<String> {
    let Finding { key, position, message, note, other_positions, path, causes, .. } = finding;
    let mut lines = vec![format!("{position}: {}: {} {}", finding.level(), key.rule.name(), key.member)];
    lines.push(format!("  {message}.{}", note.map(|note| format!(" {note}.")).unwrap_or_default()));
    lines.extend(other_positions.iter().map(|position| format!("  Also at {position}.")));
    let steps = |steps: &[Step]| {
        Vec::from_iter(steps.iter().map(|step| format!("    {:<10} {}", step.kind, step.describe())))
    };
    if !path.is_empty() {
        lines.extend(steps(path));
        lines.push("  Reached by:".into());
    }
    // The path has shown the write already.
    lines.extend(steps(
        &causes[..causes.len() - usize::from(path.last().is_some_and(|step| step.kind == "write"))],
    ));
    lines.push(String::new());
    lines
}
