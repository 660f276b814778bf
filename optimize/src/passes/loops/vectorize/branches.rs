//! Restates what branches within the loop choose as `Select`s. These nodes stand in no block.

use super::Vectorizer;
use ir::{Block, Edge, Exit, Node, Op, Type, Value};

impl Vectorizer<'_> {
    /// A node that varies, and is only there to be turned into lanes.
    pub(super) fn sketch(&mut self, op: Op, args: &[Value], ty: Type) -> Value {
        let value = self.prelude.graph.nodes.push(Node::new(op, args, Some(ty)));
        self.prelude.body.varying.insert(value);
        value
    }

    /// The value itself, unless it is a parameter of a merge.
    pub(super) fn unmerged(&mut self, value: Value) -> Value {
        let graph = &*self.prelude.graph;
        let owner =
            |&block: &Block| Some((block, graph.blocks[block].params.iter().position(|&it| it == value)?));
        let merge = self.found.blocks[1..].iter().find_map(owner);
        let chosen =
            merge.and_then(|(merge, index)| self.chosen_after(self.dominators.idom(merge)?, merge, index));
        chosen.map_or(value, |chosen| self.unmerged(chosen))
    }

    /// What `merge` receives once `block` has run. `None` if no path leads there.
    fn chosen_after(&mut self, block: Block, merge: Block, index: usize) -> Option<Value> {
        let exit = self.prelude.graph.blocks[block].exit.clone();
        let mut along = |edge: &Edge| {
            let position = |block| self.dominators.position(block);
            let is_between = (position(block) + 1..position(merge)).contains(&position(edge.target));
            match () {
                () if edge.target == merge => Some(edge.args[index]),
                () if is_between && self.prelude.body.contains(edge.target) => {
                    self.chosen_after(edge.target, merge, index)
                }
                () => None,
            }
        };
        match &exit {
            Exit::Branch { condition, edges } => match (along(&edges[0]), along(&edges[1])) {
                (Some(x), Some(y)) if x != y => {
                    Some(self.sketch(Op::Select, &[*condition, x, y], self.prelude.type_of(x)))
                }
                (x, y) => x.or(y),
            },
            _ => along(exit.edges().first()?),
        }
    }
}
