//! Checks at build time that every frame state of speculative code can be resumed.

use crate::marking::{Resumption, frames};
use ir::{Entry, Exit, Graph, Op, Transfer, Type};
use model::{Classes, MethodId, OrderedMap};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{user} cannot deoptimize to {entry} of {method}: {problem}")]
pub struct Mismatch {
    pub user: String,
    pub method: String,
    pub entry: Entry,
    pub problem: String,
}

/// `targets` are as the analysis has left them.
pub fn check_states<'a>(
    speculative: impl IntoIterator<Item = &'a Graph>,
    targets: impl IntoIterator<Item = &'a Graph>,
    classes: &dyn Classes,
) -> Result<(), Mismatch> {
    let targets: OrderedMap<MethodId, _> =
        targets.into_iter().map(|it| (it.method, slots_by_entry(it))).collect();
    for graph in speculative {
        let nodes = graph.nodes.values().filter(|node| Resumption::of(&node.op).is_some());
        for (entry, state) in nodes.filter_map(|node| node.state).flat_map(|state| frames(graph, state)) {
            let supplied = |index: u16| graph.nodes[(*state.values.get(usize::from(index))?)?].ty;
            let problem = match targets.get(&state.method).and_then(|entries| entries.get(&entry)) {
                None => Some("its target has no such entry".to_owned()),
                Some(slots) => slots
                    .iter()
                    .find(|&&(index, ty)| supplied(index) != ty)
                    .map(|(index, ty)| format!("slot {index} must hold {ty:?}, not {:?}", supplied(*index))),
            };
            if let Some(problem) = problem {
                let [user, method] = [graph.method, state.method].map(|it| classes.describe_method(it));
                return Err(Mismatch { user, method, entry, problem });
            }
        }
    }
    Ok(())
}

fn slots_by_entry(target: &Graph) -> OrderedMap<Entry, Vec<(u16, Option<Type>)>> {
    let mut entries = OrderedMap::<_, Vec<_>>::default();
    if let Exit::Switch { keys, .. } = &target.blocks[Graph::ENTRY].exit {
        entries.extend(keys.iter().map(|&key| (Entry::from_u32(key as u32), Vec::new())));
    }
    for node in target.nodes.values() {
        if let Op::Transfer(Transfer::Restore { entry, index }) = node.op {
            entries.entry(entry).or_default().push((index, node.ty));
        }
    }
    entries
}
