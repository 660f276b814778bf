//! Flow graphs, cut down to what the page draws.

use super::ItemId;
use analysis::{FlowView, MethodView};
use serde::Serialize;

/// A saturated call may have thousands, which the page lists elsewhere.
const LISTED_CALLEES: usize = 20;

#[derive(Serialize)]
pub struct FlowGraph {
    pub variant: String,
    pub flows: Vec<Flow>,
}

/// As [`FlowView`], with the position and the state in words.
#[derive(Default, Serialize)]
pub struct Flow {
    pub kind: &'static str,
    pub subject: String,
    pub filter: Option<String>,
    pub position: Vec<String>,
    pub state: String,
    pub saturated: bool,
    pub enabled: bool,
    pub predicate: Option<usize>,
    pub uses: Vec<usize>,
    pub observers: Vec<usize>,
    pub callees: Vec<ItemId>,
    pub callee_count: usize,
}

impl FlowGraph {
    /// `item_of` finds a method by its description.
    pub(super) fn new(view: MethodView, item_of: impl Fn(&str) -> Option<ItemId>) -> FlowGraph {
        let flow = |flow: FlowView| {
            let callees = flow.call.as_ref().map_or(&[][..], |call| &call.callees);
            Flow {
                callees: callees.iter().take(LISTED_CALLEES).filter_map(|name| item_of(name)).collect(),
                callee_count: callees.len(),
                position: flow.position.iter().map(ToString::to_string).collect(),
                state: flow.state.to_string(),
                saturated: flow.state.saturated || flow.call.is_some_and(|call| call.saturated),
                kind: flow.kind,
                subject: flow.subject,
                filter: flow.filter,
                enabled: flow.enabled,
                predicate: flow.predicate,
                uses: flow.uses,
                observers: flow.observers,
            }
        };
        FlowGraph { variant: view.variant, flows: view.flows.into_iter().map(flow).collect() }
    }
}
