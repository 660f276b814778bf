//! Marks as cold what a profile has found to be rare.
//!
//! A cold block stays cold, even if the branch to it folds. So this waits until inlining has folded what it can.

use super::cold;
use crate::edit::{EdgeId, Edit};
use cranelift_entity::SecondaryMap;
use ir::{Block, Dominators, Edge, Frequencies, Graph, Loops};

/// An edge is rare if its own chance is below the first of these, and what follows it runs in less than such a share of the
/// runs of its loop or method: the second, or the third if it may still run often.
const MAX_CHANCE: f64 = 0.02;
const MAX_SHARE: f64 = 0.01;
const MAX_SHARE_IF_BUSY: f64 = 0.0005;
/// Beside a hot call, what runs this often is busy.
const BUSY: f64 = 0.1;

#[derive(Clone, Copy)]
pub(crate) enum Certainty {
    /// The chances are those of other programs.
    Typical,
    /// They are this program's, in which the method has this hotness.
    Measured(f64),
    /// The method is only being judged for inlining.
    Callee,
}

pub(crate) fn run(graph: &mut Graph, certainty: Certainty) -> bool {
    let edges = edges(graph, certainty);
    edges.iter().for_each(|&edge| _ = graph.split_edge(edge, true));
    if !edges.is_empty() {
        cold::run(graph);
    }
    false
}

pub(crate) fn edges(graph: &Graph, certainty: Certainty) -> Vec<EdgeId> {
    let mut unlikely = Vec::new();
    for (block, data) in graph.blocks.iter().filter(|(_, data)| data.exit.edges().len() > 1 && !data.cold) {
        // Together, the cases of a large switch may be all that it does.
        let limit = MAX_CHANCE / (data.exit.edges().len() / 4).max(1) as f64;
        let is_unlikely =
            |edge: &Edge| edge.chance.get().is_some_and(|it| it < limit) && !graph.blocks[edge.target].cold;
        unlikely.extend(
            data.exit.edges().iter().enumerate().filter(|it| is_unlikely(it.1)).map(|it| (block, it.0)),
        );
    }
    if unlikely.is_empty() {
        return unlikely;
    }
    let dominators = Dominators::new(graph);
    let loops = Loops::new(&dominators);
    let frequencies = Frequencies::new(graph, &dominators, &loops);
    // A loop that is seldom entered may still run long.
    let mut peaks = SecondaryMap::<Block, f64>::new();
    for &block in dominators.reverse_postorder().iter().rev() {
        peaks[block] =
            dominators.children(block).iter().fold(frequencies.of(block), |peak, &it| peak.max(peaks[it]));
    }
    unlikely.retain(|&edge @ (block, _)| {
        let target = graph.edge(edge).target;
        if !dominators.is_reachable(block) {
            return false;
        }
        let is_own = dominators.sole_entry(target) == Some(edge);
        let peak = if is_own { peaks[target] } else { frequencies.of_edge(edge) };
        let around = loops.around(block).find(|&it| loops.contains(it, target));
        let share = peak / around.map_or(1.0, |it| frequencies.of(loops[it].header));
        share
            < match certainty {
                Certainty::Measured(hotness) if peak * hotness < BUSY => MAX_SHARE,
                Certainty::Callee => MAX_SHARE,
                Certainty::Measured(_) | Certainty::Typical => MAX_SHARE_IF_BUSY,
            }
    });
    unlikely
}
