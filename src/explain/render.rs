//! Flow graphs as text, DOT and JSON.

use super::{join_lines, printable};
use analysis::{FlowView, MethodView};
use model::OrderedMap;

pub fn text(graphs: &[MethodView]) -> String {
    let mut lines = Vec::new();
    for graph in graphs {
        lines.extend((!lines.is_empty()).then(String::new));
        lines.push(title(graph));
        for flow in &graph.flows {
            lines.push(format!("  {} = {}", heading(flow), state(flow)));
            let arguments = flow.call.iter().flat_map(|call| &call.arguments);
            let details = [
                position(flow),
                numbers("if", flow.predicate.map(Some)),
                numbers("arguments", arguments.copied()),
                numbers("uses", flow.uses.iter().copied().map(Some)),
                numbers("observers", flow.observers.iter().copied().map(Some)),
            ];
            let details: Vec<_> = details.into_iter().flatten().collect();
            lines.extend((!details.is_empty()).then(|| format!("      {}", details.join("; "))));
            lines.extend(callees(flow).map(|callee| format!("      calls {callee}")));
        }
    }
    join_lines(&lines)
}

/// Use edges are solid, observer edges dashed, predicates dotted, and those to callees bold.
pub fn dot(graphs: &[MethodView]) -> String {
    let mut lines = vec!["digraph flows {".to_owned(), "  node [shape=box, fontname=monospace];".to_owned()];
    // Whether each method has a graph here. Its index names its node.
    let mut methods: OrderedMap<&str, bool> = graphs.iter().map(|graph| (&*graph.method, true)).collect();
    let mut edges = Vec::new();
    for (number, graph) in graphs.iter().enumerate() {
        let node = |flow: usize| format!("g{number}f{flow}");
        lines.push(format!("  subgraph cluster_{number} {{"));
        let method = methods.entry(&graph.method).index();
        lines.push(format!("    m{method} [label={}, shape=plaintext];", label([title(graph)])));
        for flow in &graph.flows {
            let this = node(flow.id);
            let style = match (flow.enabled, is_saturated(flow)) {
                (false, _) => ", color=gray, fontcolor=gray",
                (true, true) => ", color=red",
                (true, false) => "",
            };
            let label = label([heading(flow), state(flow)].into_iter().chain(position(flow)));
            lines.push(format!("    {this} [label={label}{style}];"));
            edges.extend(flow.uses.iter().map(|&user| format!("  {this} -> {};", node(user))));
            edges
                .extend(flow.observers.iter().map(|&it| format!("  {this} -> {} [style=dashed];", node(it))));
            edges.extend(flow.predicate.map(|it| format!("  {} -> {this} [style=dotted];", node(it))));
            for callee in callees(flow) {
                let entry = methods.entry(callee);
                edges.push(format!("  {this} -> m{} [style=bold];", entry.index()));
                entry.or_insert(false);
            }
        }
        lines.push("  }".to_owned());
    }
    for (index, (&method, _)) in methods.iter().enumerate().filter(|(_, (_, is_drawn))| !**is_drawn) {
        lines.push(format!("  m{index} [label={}, style=rounded];", label([method.to_owned()])));
    }
    lines.extend(edges);
    lines.push("}".to_owned());
    join_lines(&lines)
}

pub fn json(graphs: &[MethodView]) -> String {
    serde_json::to_string_pretty(graphs).expect("views have no maps, so they always serialize") + "\n"
}

/// A quoted string in which Graphviz finds neither escapes nor entities.
fn label(lines: impl IntoIterator<Item = String>) -> String {
    let escape =
        |line: String| printable(&line).replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;");
    format!("\"{}\"", lines.into_iter().map(|line| escape(line) + r"\l").collect::<String>())
}

fn title(graph: &MethodView) -> String {
    format!("{} [{}{}]", graph.method, graph.variant, if graph.is_stub { ", stub" } else { "" })
}

fn heading(flow: &FlowView) -> String {
    let is_virtual = flow.call.as_ref().is_some_and(|call| call.is_virtual);
    let filter = flow.filter.as_ref().map(|filter| format!("<{filter}>")).unwrap_or_default();
    let words = [
        &*format!("#{}", flow.id),
        if is_virtual { "virtual" } else { "" },
        flow.kind,
        &flow.subject,
        &filter,
    ];
    words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

fn state(flow: &FlowView) -> String {
    let notes = [
        (flow.state.saturated, ", saturated"),
        (flow.call.as_ref().is_some_and(|call| call.saturated), ", saturated receiver"),
        (!flow.enabled, ", disabled"),
    ];
    notes.into_iter().filter(|note| note.0).fold(flow.state.to_string(), |text, note| text + note.1)
}

fn is_saturated(flow: &FlowView) -> bool {
    flow.state.saturated || flow.call.as_ref().is_some_and(|call| call.saturated)
}

/// None if it tells no more than the graph's title does.
fn position(flow: &FlowView) -> Option<String> {
    let frames: Vec<_> = flow.position.iter().map(ToString::to_string).collect();
    let is_known = frames.len() > 1 || flow.position.first()?.line.is_some();
    is_known.then(|| format!("at {}", frames.join(" in ")))
}

fn callees(flow: &FlowView) -> impl Iterator<Item = &str> {
    flow.call.iter().flat_map(|call| &call.callees).map(String::as_str)
}

/// A missing flow is any primitive.
fn numbers(name: &str, flows: impl IntoIterator<Item = Option<usize>>) -> Option<String> {
    let flows: String =
        flows.into_iter().map(|flow| flow.map_or(" any".into(), |id| format!(" #{id}"))).collect();
    (!flows.is_empty()).then(|| format!("{name}{flows}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    const ODD_NAME: &str = "a\"];\n\\N&lt;<b>\u{1b}[0m\\";

    fn graphs() -> [MethodView; 1] {
        let flow = FlowView { kind: "load", subject: ODD_NAME.into(), enabled: true, ..FlowView::default() };
        [MethodView {
            method: ODD_NAME.into(),
            variant: "Original".into(),
            is_stub: false,
            flows: vec![flow],
        }]
    }

    #[test]
    fn names_stay_text() {
        let label = r##"g0f0 [label="#0 load a\"];\\n\\N&amp;lt;<b>\\u{1b}[0m\\\l{}\l"];"##;
        assert!(dot(&graphs()).lines().any(|line| line.trim() == label), "{}", dot(&graphs()));
        let parsed: serde_json::Value = serde_json::from_str(&json(&graphs())).unwrap();
        assert_eq!(parsed[0]["flows"][0]["subject"], ODD_NAME);
        assert_eq!(text(&graphs()).matches(char::is_control).count(), 2);
    }
}
