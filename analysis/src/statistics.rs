//! Figures by which one analysis can be compared with another.

use crate::solver::{Body, Solver};
use ir::Op;
use std::fmt;

#[derive(Clone, Copy, Debug, Default)]
pub struct Statistics {
    /// The virtual calls that have a callee, and those of them that have only one.
    pub virtual_calls: usize,
    pub bound_calls: usize,
    /// The operations in all the graphs as they were analyzed, and in the largest.
    pub operations: usize,
    pub largest_graph: usize,
}

impl Statistics {
    pub(crate) fn of(solver: &Solver, body: &Body) -> Statistics {
        let mut own = Statistics::default();
        let graph = body.graph.decode();
        for &value in graph.reverse_postorder().into_iter().flat_map(|it| &graph.blocks[it].body) {
            match graph.nodes[value].op {
                Op::Const(_) => continue,
                Op::CallVirtual { .. } => {
                    let (site, _) = solver.resolution(body.flows.get(body.map.nodes[value].result));
                    own.virtual_calls += usize::from(!site.callees.is_empty());
                    own.bound_calls += usize::from(site.callees.len() == 1);
                }
                _ => {}
            }
            own.operations += 1;
        }
        Statistics { largest_graph: own.operations, ..own }
    }

    pub(crate) fn join(self, other: Statistics) -> Statistics {
        Statistics {
            virtual_calls: self.virtual_calls + other.virtual_calls,
            bound_calls: self.bound_calls + other.bound_calls,
            operations: self.operations + other.operations,
            largest_graph: self.largest_graph.max(other.largest_graph),
        }
    }
}

impl fmt::Display for Statistics {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Statistics { virtual_calls, bound_calls, operations, largest_graph } = self;
        write!(out, "{bound_calls} bound of {virtual_calls} virtual calls, ")?;
        write!(out, "{operations} operations, {largest_graph} in the largest graph")
    }
}
