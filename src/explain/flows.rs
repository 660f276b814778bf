//! `jkiln flows`: which graphs to print.

use super::{Answer, Format, Subject, printable, render};
use analysis::{ActionKind, Insight};
use model::{Classes, MethodId, OrderedSet};

pub fn answer(
    Subject { classes, results, .. }: Subject,
    method: MethodId,
    format: Format,
    depth: usize,
) -> Answer {
    let insight = results.insight().expect("questions are asked in a mode that keeps it");
    let name = printable(&classes.describe_method(method));
    let (mut methods, note) = if results.first_cause(method).is_some() {
        (OrderedSet::from_iter([method]), None)
    } else {
        let inlines =
            |&host: &MethodId| insight.actions(host).any(|it| it.kind == ActionKind::Inlined(method));
        let hosts: OrderedSet<_> = results.methods().iter().copied().filter(inlines).collect();
        if hosts.is_empty() {
            return Answer {
                note: Some(format!("The method {name} is not reachable.")),
                ..Answer::default()
            };
        }
        (hosts, Some(format!("The method {name} is inlined into all its callers, so these are their flows.")))
    };
    add_callees(insight, &mut methods, depth);
    let graphs: Vec<_> = methods.iter().flat_map(|&method| insight.flow_graphs(classes, method)).collect();
    let text = match format {
        Format::Text => render::text(&graphs),
        Format::Dot => render::dot(&graphs),
        Format::Json => render::json(&graphs),
    };
    Answer { is_reachable: true, text, note }
}

fn add_callees(insight: &Insight, methods: &mut OrderedSet<MethodId>, depth: usize) {
    let mut level = 0..methods.len();
    for _ in 0..depth {
        if level.is_empty() {
            break;
        }
        for index in level.clone() {
            let callees = insight.call_sites(methods[index]).flat_map(|site| site.callees.iter());
            methods.extend(callees.map(|callee| callee.method));
        }
        level = level.end..methods.len();
    }
}
