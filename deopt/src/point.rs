//! The places where a frame can be resumed.

use ir::{Block, Exit, FrameState, Graph, State};
use model::{MethodId, OrderedSet};

/// Names a frame state of a parsed graph in terms that survive inlining and optimization.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Point {
    pub method: MethodId,
    pub bci: u16,
    /// With its locks, which tell a synchronized method's prologue from its first bytecode.
    pub slots: usize,
    /// Otherwise it is before the bytecode, which has had no effect yet.
    pub is_inside_call: bool,
}

impl Point {
    pub(crate) fn of(state: &FrameState, is_inside_call: bool) -> Point {
        Point { method: state.method, bci: state.bci, slots: state.values.len(), is_inside_call }
    }
}

/// Those of every frame from which `graph` deoptimizes.
pub fn points(graph: &Graph) -> OrderedSet<Point> {
    exits(graph).into_iter().flat_map(|(_, state)| frames(graph, state)).map(|(point, _)| point).collect()
}

pub(crate) fn exits(graph: &Graph) -> Vec<(Block, State)> {
    let state = |block| match graph.blocks[block].exit {
        Exit::Deoptimize(state) => Some((block, state)),
        _ => None,
    };
    graph.reverse_postorder().into_iter().filter_map(state).collect()
}

/// From the innermost frame to the outermost.
pub(crate) fn frames(graph: &Graph, innermost: State) -> impl Iterator<Item = (Point, State)> {
    std::iter::successors(Some(innermost), |&state| graph.states[state].caller)
        .map(move |state| (Point::of(&graph.states[state], state != innermost), state))
}
