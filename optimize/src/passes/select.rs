//! Turns a branch that only chooses between two cheap values into `Select`s.

use super::effects::can_speculate;
use super::size::{self, Size};
use ir::{BinaryOp, Block, Dominators, Edge, Exit, Graph, Node, Op, Type, Value};

/// Of each arm, which now always runs.
const MAX_ARM_SIZE: Size = 1;
const MAX_SELECTS: usize = 2;
/// A branch that goes one way less often than this is predicted well, and then cheaper.
const MIN_CHANCE: f64 = 0.05;

pub(crate) fn run(graph: &mut Graph) -> bool {
    let dominators = Dominators::new(graph);
    let blocks = dominators.reverse_postorder().iter().rev();
    blocks.filter(|&&block| convert(graph, &dominators, block).is_some()).count() > 0
}

/// The nodes on the way from a branch to its merge, and the edge that arrives there.
fn arm(graph: &Graph, dominators: &Dominators, edge: &Edge) -> Option<(Vec<Value>, Edge)> {
    if dominators.predecessors(edge.target).len() > 1 {
        return Some((Vec::new(), edge.clone()));
    }
    let data = &graph.blocks[edge.target];
    let Exit::Jump(onward) = &data.exit else { return None };
    let is_cheap = |&value: &Value| {
        let node = &graph.nodes[value];
        can_speculate(node)
            && !matches!(node.op, Op::InstanceOf(_) | Op::Binary(BinaryOp::Div | BinaryOp::Rem))
    };
    let is_simple = !data.cold && data.params.is_empty() && data.body.iter().all(is_cheap);
    (is_simple && size::of_block(graph, edge.target) <= MAX_ARM_SIZE)
        .then(|| (data.body.clone(), onward.clone()))
}

fn convert(graph: &mut Graph, dominators: &Dominators, block: Block) -> Option<()> {
    let Exit::Branch { condition, edges: [first, second] } = &graph.blocks[block].exit else { return None };
    if [first, second].iter().any(|edge| edge.chance.get().is_some_and(|it| it < MIN_CHANCE)) {
        return None;
    }
    let (condition, (first_body, mut merged)) = (*condition, arm(graph, dominators, first)?);
    let (second_body, other) = arm(graph, dominators, second)?;
    let choices = merged.args.iter().zip(&other.args).filter(|(x, y)| x != y);
    // The processor has no conditional move for floating point.
    let is_float = |(&x, _)| matches!(graph.nodes[x].ty, Some(Type::F32 | Type::F64));
    if merged.target != other.target || choices.clone().count() > MAX_SELECTS || choices.clone().any(is_float)
    {
        return None;
    }
    graph.blocks[block].body.extend(first_body.into_iter().chain(second_body));
    for (x, y) in merged.args.iter_mut().zip(other.args).filter(|(x, y)| **x != *y) {
        *x = graph.nodes.push(Node::new(Op::Select, &[condition, *x, y], graph.nodes[y].ty));
        graph.blocks[block].body.push(*x);
    }
    graph.blocks[block].exit = Exit::Jump(merged);
    Some(())
}
