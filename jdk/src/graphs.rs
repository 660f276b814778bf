//! The graphs that have been parsed so far.

use crate::World;
use dashmap::DashMap;
use ir::{Encoded, Graph, Op};
use model::MethodId;
use rustc_hash::FxBuildHasher;
use snapshot::Machine;
use std::sync::{Arc, OnceLock};

pub(crate) type Graphs = DashMap<MethodId, Arc<OnceLock<Parsed>>, FxBuildHasher>;

pub(crate) struct Parsed {
    /// Encoded, since most are asked for just once or twice.
    graph: Encoded,
    /// The methods that it calls directly, and the initializers that it triggers.
    leads_to: Box<[MethodId]>,
}

impl World<'_> {
    /// Parses the method, and what preparing and enabling its graph will most likely need.
    pub fn parse_ahead(&self, method: MethodId) {
        self.with_parsed(method, |parsed, _| {
            parsed.leads_to.iter().for_each(|&next| self.with_parsed(next, |_, _| ()))
        });
    }

    pub(crate) fn parsed_graph(&self, method: MethodId) -> Graph {
        self.with_parsed(method, |parsed, fresh| fresh.unwrap_or_else(|| parsed.graph.decode()))
    }

    /// `then` also gets the graph itself, if this call has made it.
    fn with_parsed<T>(&self, method: MethodId, then: impl FnOnce(&Parsed, Option<Graph>) -> T) -> T {
        let slot = self.graphs.entry(method).or_default().clone();
        let mut fresh = None;
        let parsed = slot.get_or_init(|| {
            let graph = fresh.insert(self.make_graph(method));
            let mut leads_to = Vec::from_iter(graph.nodes.values().filter_map(|node| match node.op {
                Op::Call(callee) => Some(callee),
                Op::Initialize(class) => self.class_initializer(class),
                _ => None,
            }));
            leads_to.dedup();
            Parsed { graph: Encoded::new(graph), leads_to: leads_to.into() }
        });
        then(parsed, fresh)
    }
}
