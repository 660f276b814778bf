//! SARIF 2.1.0, which code hosts and editors show beside the source.

use crate::baseline::Name;
use crate::{Checklist, Finding, Position, Rule, Step};
use serde_json::{Value, json};

pub fn sarif(checklist: &Checklist) -> String {
    let rules =
        Rule::ALL.map(|rule| json!({ "id": rule.name(), "shortDescription": { "text": rule.summary() } }));
    let accepted = checklist.accepted.iter().map(|accepted| {
        let mut result = result(&accepted.item, "unchanged");
        result["suppressions"] = json!([{ "kind": "external", "justification": accepted.justification }]);
        result
    });
    let stale = checklist.stale.iter().map(|stale| {
        let Name { rule, place } = Name::of(&stale.item);
        json!({ "level": "note", "message": { "text": format!("The baseline's entry {rule} {place} is stale") } })
    });
    let run = json!({
        "tool": { "driver": { "name": "jkiln", "version": env!("CARGO_PKG_VERSION"), "rules": rules } },
        "invocations": [{ "executionSuccessful": true, "toolConfigurationNotifications": Vec::from_iter(stale) }],
        "results": Vec::from_iter(checklist.new.iter().map(|finding| result(finding, "new")).chain(accepted)),
    });
    let schema = "https://json.schemastore.org/sarif-2.1.0.json";
    format!("{:#}\n", json!({ "$schema": schema, "version": "2.1.0", "runs": [run] }))
}

fn result(finding: &Finding, state: &str) -> Value {
    let Finding { key, message, note, .. } = finding;
    let logical = json!([{ "fullyQualifiedName": key.member, "kind": "member" }]);
    let related = (0..)
        .zip(&finding.other_positions)
        .map(|(id, it)| json!({ "id": id, "physicalLocation": location(it) }));
    let flows = [&finding.path, &finding.causes].into_iter().filter(|steps| !steps.is_empty());
    let flow = |steps: &Vec<Step>| json!({ "threadFlows": [{ "locations": Vec::from_iter(steps.iter().map(step)) }] });
    json!({
        "ruleId": key.rule.name(),
        "ruleIndex": key.rule as usize,
        "level": finding.level(),
        "message": text(&format!("{}: {message}.{}", key.member, note.map(|it| format!(" {it}.")).unwrap_or_default())),
        "locations": [{ "physicalLocation": location(&finding.position), "logicalLocations": logical }],
        "relatedLocations": Vec::from_iter(related),
        "codeFlows": Vec::from_iter(flows.map(flow)),
        "partialFingerprints": { "baselineKey/v1": Name::of(key).place },
        "baselineState": state,
    })
}

fn step(step: &Step) -> Value {
    let mut place = json!({ "message": text(&format!("{} {}", step.kind, step.text)) });
    if let Some(position) = &step.position {
        place["physicalLocation"] = location(position);
    }
    json!({ "location": place })
}

/// In a message, braces are placeholders and brackets may start a link.
fn text(text: &str) -> Value {
    json!({ "text": text.replace('{', "{{").replace('}', "}}").replace("](", "\\](") })
}

fn location(position: &Position) -> Value {
    let escape = |byte: u8| match byte.is_ascii_alphanumeric() || b"/._-$".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    let mut location =
        json!({ "artifactLocation": { "uri": String::from_iter(position.file.bytes().map(escape)) } });
    if let Some(line) = position.line {
        location["region"] = json!({ "startLine": line });
    }
    location
}
