//! Where checks and branches have shown that a reference is not null, which stamps cannot say.

use ir::{Block, Check, Condition, Constant, Dominators, Exit, Graph, Op, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub struct NonNull {
    dominators: Dominators,
    /// The blocks in which each value is proved, with the number of nodes before the proof holds.
    proofs: FxHashMap<Value, SmallVec<[(Block, usize); 2]>>,
}

impl NonNull {
    pub fn of(graph: &Graph) -> NonNull {
        let (dominators, mut proofs) = (Dominators::new(graph), FxHashMap::<_, SmallVec<_>>::default());
        for &id in dominators.reverse_postorder() {
            let block = &graph.blocks[id];
            let tried = block.body.len().saturating_sub(usize::from(matches!(block.exit, Exit::Try { .. })));
            for (&value, count) in block.body[..tried].iter().zip(1..) {
                checked(graph, value)
                    .into_iter()
                    .for_each(|object| proofs.entry(object).or_default().push((id, count)));
            }
            let on_edge = match block.exit {
                Exit::Try { .. } => {
                    block.body.last().and_then(|&last| checked(graph, last)).map(|object| (object, 0))
                }
                Exit::Branch { condition, .. } => tested(graph, condition),
                _ => None,
            };
            if let Some((object, edge)) = on_edge
                && let target = block.exit.edges()[edge].target
                && dominators.sole_entry(target) == Some((id, edge))
            {
                proofs.entry(object).or_default().push((target, 0));
            }
        }
        NonNull { dominators, proofs }
    }

    /// After the first `count` nodes of `block`.
    pub fn holds(&self, object: Value, (block, count): (Block, usize)) -> bool {
        let applies = |&(at, after): &(Block, usize)| {
            if at == block { after <= count } else { self.dominators.dominates(at, block) }
        };
        self.proofs.get(&object).is_some_and(|proofs| proofs.iter().any(applies))
    }
}

fn checked(graph: &Graph, node: Value) -> Option<Value> {
    (graph.nodes[node].op == Op::Check(Check::NotNull)).then(|| graph.nodes[node].args[0])
}

/// The reference that is not null on one edge of a branch, and that edge.
fn tested(graph: &Graph, condition: Value) -> Option<(Value, usize)> {
    let node = &graph.nodes[condition];
    match node.op {
        Op::InstanceOf(_) => Some((node.args[0], 0)),
        Op::Compare(condition) if graph.constant(node.args[1]) == Some(Constant::Null) => {
            Some((node.args[0], usize::from(condition == Condition::Eq)))
        }
        _ => None,
    }
}
