//! What the results are for.

use ir::{FrameState, Graph, Node, Op};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Build,
    /// The same graphs as `Build`, and an [`Insight`](crate::Insight).
    Report,
    /// An [`Insight`](crate::Insight) that also tells which inlined calls are live, and no graphs.
    Explain,
    /// A [`Coverage`](crate::Coverage) of the application's code, and no graphs.
    Audit,
    /// Graphs that test the results as they run, instead of relying on them.
    Verify,
}

impl Mode {
    /// Whether it has a use for the positions of operations that cannot throw.
    pub fn wants_all_positions(self) -> bool {
        matches!(self, Mode::Explain | Mode::Audit | Mode::Verify)
    }

    pub(crate) fn keeps_insight(self) -> bool {
        matches!(self, Mode::Report | Mode::Explain)
    }

    /// What to inline for the callee. Simplification may leave nothing of its code, so `Explain` starts it with a
    /// mark that stays for as long as the place is reachable: a safepoint, which the analysis otherwise never meets.
    pub(crate) fn inlined(self, mut callee: Arc<Graph>) -> Arc<Graph> {
        if self == Mode::Explain {
            let graph = Arc::make_mut(&mut callee);
            let state = Some(graph.states.push(FrameState::somewhere_in(graph.method)));
            let mark = graph.nodes.push(Node { state, ..Node::new(Op::Poll, &[], None) });
            graph.blocks[Graph::ENTRY].body.insert(0, mark);
        }
        callee
    }
}
