//! The rows of the build report that say how each `invokedynamic` and dynamic constant was linked.

use crate::host::Host;
use analysis::Results;
use jdk::{LinkedSite, Way};
use model::{Classes, OrderedSet};
use optimize::Facts;
use report::page::DynamicSite;

/// Those in methods that the executable has, on their own or inlined. The application's come first.
pub fn dynamic_sites(classes: &dyn Classes, host: &Host, results: &Results) -> Vec<DynamicSite> {
    let mut live: OrderedSet<_> = results.methods().iter().copied().collect();
    for graph in results.methods().iter().filter_map(|&method| results.graph(method)) {
        live.extend(graph.states.values().map(|state| state.method));
    }
    // A site that has been lowered to a constant leaves no frame behind.
    let mut sites = host.heap.linked_sites();
    let class_of = |site: &LinkedSite| classes.class(classes.method(site.method).class);
    sites.retain(|site| live.contains(&site.method) || (site.is_held && !class_of(site).is_jdk()));
    sites
        .sort_by_cached_key(|site| (class_of(site).is_jdk(), classes.describe_method(site.method), site.bci));
    let row = |site: LinkedSite| {
        let (class, name) = (class_of(&site), &classes.method(site.method).name);
        let file = class.source_file.as_deref().filter(|_| site.line != 0);
        let position = file.map_or_else(String::new, |file| format!(" ({file}:{})", site.line));
        let (way, reason) = match site.way {
            Way::Offline => ("offline", String::new()),
            Way::Evaluated => ("evaluated", String::new()),
            Way::Late(reason) => ("late", reason.lines().next().unwrap_or_default().to_owned()),
        };
        DynamicSite {
            place: format!("{}.{name}{position}", class.java_name()),
            bootstrap: site.bootstrap,
            way,
            reason,
        }
    };
    sites.into_iter().map(row).collect()
}
