//! Inlines only the quick ways through a method. Where it has had no effect yet, any other way can be replaced by a call
//! of the whole method, which then starts again.

use crate::edit::{EdgeId, Edit};
use crate::passes::rare::{self, Certainty};
use crate::passes::size::{self, Size};
use cranelift_entity::{EntitySet, SecondaryMap};
use ir::{Access, Block, Builder, Dominators, Edge, Exit, Frequencies, Graph, Loops, Op, Tag};
use model::Classes;

/// A smaller method has no portion worth leaving out.
const MIN_SIZE: Size = 16;
/// A head has tests up to this size, each of which leads to a return within that size.
const MAX_TESTS: Size = 20;
const MAX_RETURN: Size = 8;
/// At least this share of the calls must return from the head.
const MIN_HEAD_SHARE: f64 = 0.3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Portion {
    /// All but what a profile has found to be rare.
    Usual,
    /// The early returns.
    Head,
}

impl Portion {
    /// The edges of a compact graph that this portion does not follow. `None` if there is no such portion.
    pub fn left_out(self, graph: &Graph) -> Option<Vec<EdgeId>> {
        let has_choice = matches!(graph.blocks[Graph::ENTRY].exit, Exit::Branch { .. } | Exit::Switch { .. });
        if !has_choice
            || has_effect(graph, Graph::ENTRY)
            || size::of_blocks(graph, graph.blocks.keys()) < MIN_SIZE
        {
            return (self == Portion::Usual).then(Vec::new);
        }
        let (repeatable, rest) = (repeatable(graph), Rest::of(graph));
        if self == Portion::Head {
            return head(graph, &repeatable, &rest);
        }
        // After a call that may return, less is known than after a throw.
        let pays = |&edge: &EdgeId| {
            let Rest { size, returns } = rest[graph.edge(edge).target];
            repeatable[edge.0].is_some() && returns && size > 2 * MAX_RETURN
        };
        Some(rare::edges(graph, Certainty::Callee).into_iter().filter(pays).collect())
    }
}

/// Leads the edges to a call of the graph's own method, which has this tag.
pub(super) fn cut(graph: &mut Graph, edges: &[EdgeId], classes: &dyn Classes, tag: Option<Tag>) {
    if edges.is_empty() {
        return;
    }
    let replay = graph.new_block(Exit::Unreachable, false);
    let mut builder = Builder::resume(classes, graph.take(), replay);
    let call = builder.call(builder.graph.method, &builder.parameters());
    builder.graph.nodes[call].tag = tag;
    *graph = builder.finish(Some(call));
    edges.iter().for_each(|&edge| graph.edge_mut(edge).redirect(Edge::new(replay, &[])));
}

fn has_effect(graph: &Graph, block: Block) -> bool {
    let data = &graph.blocks[block];
    let is_harmless = |op: &Op| {
        op.is_pure()
            || matches!(op, Op::Memory(_, Access::Load(_)) | Op::Check(_) | Op::Initialize(_) | Op::Thread(_))
    };
    matches!(data.exit, Exit::Try { .. })
        || !data.body.iter().all(|&value| is_harmless(&graph.nodes[value].op))
}

/// For each block at whose end the method can still start again, how much work that would repeat.
fn repeatable(graph: &Graph) -> SecondaryMap<Block, Option<Size>> {
    let mut work = SecondaryMap::with_default(Some(0));
    for (block, data) in graph.blocks.iter() {
        data.exit
            .edges()
            .iter()
            .filter(|edge| edge.target <= block)
            .for_each(|edge| work[edge.target] = None);
    }
    for (block, data) in graph.blocks.iter() {
        let before = work[block].filter(|_| !has_effect(graph, block));
        work[block] = before.map(|before| before + size::of_block(graph, block));
        for edge in data.exit.edges().iter().filter(|edge| edge.target > block) {
            work[edge.target] = work[edge.target].zip(work[block]).map(|(other, own)| other.max(own));
        }
    }
    work
}

/// A block and all that can follow it.
#[derive(Clone, Copy)]
struct Rest {
    /// What several ways lead to is counted for each.
    size: Size,
    returns: bool,
}

impl Rest {
    fn of(graph: &Graph) -> SecondaryMap<Block, Rest> {
        // A back edge finds this.
        let mut all = SecondaryMap::with_default(Rest { size: Size::MAX, returns: true });
        for (block, data) in graph.blocks.iter().rev() {
            let own =
                Rest { size: size::of_block(graph, block), returns: matches!(data.exit, Exit::Return(_)) };
            all[block] =
                data.exit.edges().iter().map(|edge| all[edge.target]).fold(own, |sum, next: Rest| Rest {
                    size: sum.size.saturating_add(next.size),
                    returns: sum.returns || next.returns,
                });
        }
        all
    }
}

fn head(
    graph: &Graph,
    repeatable: &SecondaryMap<Block, Option<Size>>,
    rest: &SecondaryMap<Block, Rest>,
) -> Option<Vec<EdgeId>> {
    let is_end = |block: Block| rest[block].size <= MAX_RETURN;
    let mut tests = EntitySet::new();
    for (block, data) in graph.blocks.iter().rev() {
        let leads_out =
            |edge: &Edge| tests.contains(edge.target) || (is_end(edge.target) && rest[edge.target].returns);
        if !is_end(block)
            && repeatable[block].is_some_and(|work| work <= MAX_TESTS)
            && data.exit.edges().iter().any(leads_out)
        {
            tests.insert(block);
        }
    }
    if !tests.contains(Graph::ENTRY) {
        return None;
    }
    let edges = |block: Block| (0..graph.blocks[block].exit.edges().len()).map(move |index| (block, index));
    let is_left =
        |&edge: &EdgeId| !tests.contains(graph.edge(edge).target) && !is_end(graph.edge(edge).target);
    let left: Vec<_> =
        graph.blocks.keys().filter(|&it| tests.contains(it)).flat_map(edges).filter(is_left).collect();
    let dominators = Dominators::new(graph);
    let frequencies = Frequencies::new(graph, &dominators, &Loops::new(&dominators));
    let replayed: f64 = left.iter().map(|&edge| frequencies.of_edge(edge)).sum();
    (!left.is_empty() && replayed <= 1.0 - MIN_HEAD_SHARE).then_some(left)
}
