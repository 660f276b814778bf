//! The report of an audit: one HTML file without scripts, in the style of the build report.

use audit::{Checklist, Finding, Rule, Step};
use std::fmt::Write;

const STYLES: [&str; 2] = [include_str!("../assets/page.css"), include_str!("../assets/findings.css")];

pub fn findings_page(name: &str, checklist: &Checklist) -> String {
    let (name, builder) = (escape(name), crate::BUILDER);
    let mut page = format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{name}: audit</title>\n<style>\n{}</style>\n\
         <header><div><h1>{name}</h1><p class=\"faint\">{} · {builder}</p></div></header>\n<article>\n",
        STYLES.concat(),
        checklist.summary(),
    );
    let mut section = |title: &str, introduction: &str, items: Vec<String>| {
        if !items.is_empty() {
            let count = items.len();
            _ = writeln!(
                page,
                "<h2>{title} ({count})</h2>\n<p class=\"faint\">{introduction}.</p>\n{}",
                items.concat()
            );
        }
    };
    for rule in Rule::ALL {
        let findings = checklist.new.iter().filter(|it| it.key.rule == rule);
        section(rule.name(), rule.summary(), findings.map(|it| details(it, &it.message)).collect());
    }
    let accepted = checklist
        .accepted
        .iter()
        .map(|it| details(&it.item, &format!("{}: {}", it.item.key.rule.name(), it.justification)));
    section("Accepted", "The baseline has these", accepted.collect());
    let stale = checklist.stale.iter().map(|it| {
        let [member, subject, why] =
            [&it.item.member, &it.item.subject, &it.justification].map(|text| escape(text));
        format!("<p>{} <code>{member} {subject}</code> {why}</p>\n", it.item.rule.name())
    });
    section("Stale", "The baseline has these, and the program no longer does", stale.collect());
    page + "</article>\n"
}

fn details(finding: &Finding, remark: &str) -> String {
    let positions =
        std::iter::once(&finding.position).chain(&finding.other_positions).map(ToString::to_string);
    let chain = |title: &str, steps: &[Step]| {
        let items =
            steps.iter().map(|step| format!("<li><span>{}</span>{}", step.kind, escape(&step.describe())));
        if steps.is_empty() {
            String::new()
        } else {
            format!("<h3>{title}</h3><ol>{}</ol>", String::from_iter(items))
        }
    };
    format!(
        "<details class=\"{}\"><summary><code>{}</code> {}. <span class=\"faint\">{}</span></summary>\n<p>At {}</p>{}{}</details>\n",
        finding.level(),
        escape(&finding.key.member),
        escape(remark),
        finding.note.map(|note| format!("{note}.")).unwrap_or_default(),
        escape(&Vec::from_iter(positions).join(", ")),
        chain("Path", &finding.path),
        chain("Reached by", &finding.causes),
    )
}

/// For the content of an element.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
