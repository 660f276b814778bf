//! Ways to change a graph that keep its meaning, and leave to the caller whether they pay.

mod aliases;
mod compact;
mod duplicate;
mod inline;
mod ssa;

pub(crate) use aliases::Aliases;
pub use compact::{compact, position, prune_operands, prune_states};
pub use duplicate::Duplicator;
pub use inline::inline;
pub(crate) use ssa::{Ssa, Variable};

use ir::{Block, BlockData, Constant, Edge, Exit, FrameState, Graph, Node, Op, State, Type, Value};

/// One of a block's edges, by its index.
pub(crate) type EdgeId = (Block, usize);

pub(crate) trait Edit {
    fn edge(&self, edge: EdgeId) -> &Edge;
    fn edge_mut(&mut self, edge: EdgeId) -> &mut Edge;
    /// An empty block that ends in `exit`.
    fn new_block(&mut self, exit: Exit, cold: bool) -> Block;
    /// Appends a parameter, for which the caller must give each edge an argument.
    fn new_param(&mut self, block: Block, ty: Option<Type>) -> Value;
    /// A node that is in no block yet.
    fn new_constant(&mut self, constant: Constant) -> Value;
    /// Turns a `Try` whose last node is gone, or no longer throws, into a jump.
    fn drop_handler(&mut self, block: Block);
    /// Ends `block` with the node that its body now ends with, which never returns.
    fn end_with_throw(&mut self, block: Block, keeps_handler: bool);
    /// Leads the edge through a new empty block, which it returns.
    fn split_edge(&mut self, edge: EdgeId, cold: bool) -> Block;
    /// Moves all of `block` to a new block, which it returns, and leaves only a jump to that.
    fn split_at_start(&mut self, block: Block) -> Block;
}

impl Edit for Graph {
    fn edge(&self, (block, index): EdgeId) -> &Edge {
        &self.blocks[block].exit.edges()[index]
    }

    fn edge_mut(&mut self, (block, index): EdgeId) -> &mut Edge {
        &mut self.blocks[block].exit.edges_mut()[index]
    }

    fn new_block(&mut self, exit: Exit, cold: bool) -> Block {
        self.blocks.push(BlockData { exit, cold, ..BlockData::default() })
    }

    fn new_param(&mut self, block: Block, ty: Option<Type>) -> Value {
        let param = self.nodes.push(Node::new(Op::Param, &[], ty));
        self.blocks[block].params.push(param);
        param
    }

    fn new_constant(&mut self, constant: Constant) -> Value {
        self.nodes.push(Node::new(Op::Const(constant), &[], Some(constant.ty())))
    }

    fn drop_handler(&mut self, block: Block) {
        if let Exit::Try { edges: [normal, _] } = &self.blocks[block].exit {
            self.blocks[block].exit = Exit::Jump(normal.clone());
        }
    }

    fn end_with_throw(&mut self, block: Block, keeps_handler: bool) {
        if keeps_handler {
            let nowhere = self.new_block(Exit::Unreachable, true);
            *self.edge_mut((block, 0)) = Edge::new(nowhere, &[]);
        } else {
            self.blocks[block].exit = Exit::Unreachable;
        }
    }

    fn split_edge(&mut self, edge: EdgeId, cold: bool) -> Block {
        let block = self.new_block(Exit::Jump(self.edge(edge).clone()), cold);
        self.edge_mut(edge).redirect(Edge::new(block, &[]));
        block
    }

    fn split_at_start(&mut self, block: Block) -> Block {
        let data = std::mem::take(&mut self.blocks[block]);
        let rest = self.blocks.push(data);
        let mut edge = Edge::new(rest, &[]);
        for param in self.blocks[rest].params.clone() {
            let copy = self.nodes.push(self.nodes[param].clone());
            self.blocks[block].params.push(copy);
            edge.args.push(copy);
        }
        self.blocks[block].exit = Exit::Jump(edge);
        self.blocks[block].cold = self.blocks[rest].cold;
        rest
    }
}

/// Moves the block's nodes from `index` on, and its exit, to a new block, to which it then jumps.
pub fn split_block(graph: &mut Graph, block: Block, index: usize) -> Block {
    let rest = graph.blocks.next_key();
    let data = &mut graph.blocks[block];
    let exit = std::mem::replace(&mut data.exit, Exit::Jump(Edge::new(rest, &[])));
    let data = BlockData { params: Vec::new(), body: data.body.split_off(index), exit, cold: data.cold };
    graph.blocks.push(data)
}

/// The argument that `edge` gives to the parameter with this index; `None` for a caught exception.
pub(crate) fn argument(graph: &Graph, edge: EdgeId, param: usize) -> Option<Value> {
    let skipped = usize::from(graph.blocks[edge.0].exit.is_exceptional(edge.1));
    Some(graph.edge(edge).args[param.checked_sub(skipped)?])
}

/// The node that throws to the block's handler, if it has one.
pub(crate) fn tried_node(block: &BlockData) -> Option<Value> {
    block.body.last().copied().filter(|_| matches!(block.exit, Exit::Try { .. }))
}

/// The values that an exit uses, its edges' arguments included.
pub(crate) fn exit_uses(exit: &Exit) -> impl Iterator<Item = Value> + '_ {
    exit.operand().into_iter().chain(exit.edges().iter().flat_map(|edge| edge.args.iter().copied()))
}

/// Maps the values of a state and of its callers. Nodes share states, so one that changes is copied.
pub(crate) fn map_state_values(
    graph: &mut Graph,
    state: State,
    map: &mut impl FnMut(&mut Graph, Value) -> Value,
) -> State {
    let caller = graph.states[state].caller.map(|caller| map_state_values(graph, caller, map));
    let mut values = graph.states[state].values.clone();
    values.iter_mut().flatten().for_each(|value| *value = map(graph, *value));
    let old = &graph.states[state];
    if (caller, &values) == (old.caller, &old.values) {
        return state;
    }
    graph.states.push(FrameState { caller, values, ..*old })
}

pub(crate) fn map_exit_uses(exit: &mut Exit, mut map: impl FnMut(Value) -> Value) {
    if let Some(operand) = exit.operand_mut() {
        *operand = map(*operand);
    }
    for arg in exit.edges_mut().iter_mut().flat_map(|edge| &mut edge.args) {
        *arg = map(*arg);
    }
}
