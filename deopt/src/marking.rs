//! Numbers the places where a method can be resumed.
//!
//! An entry names a node, and restores the values that are live there. Unlike a bytecode index and the JVM's slots,
//! that also serves the middle of an intrinsic, of a linked bootstrap and of a copied subroutine.

use crate::liveness::{Liveness, uses};
use cranelift_entity::EntitySet;
use ir::{
    Access, Check, Dominators, Entry, Exit, FrameState, Graph, Node, Op, Order, State, Transfer, Value,
};

/// Where the code goes on, relative to a node that has an entry.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Resumption {
    /// The node has had no effect, and runs again.
    Before,
    /// The node is a call whose callee is under way, or has just ended.
    Inside,
}

impl Resumption {
    pub fn of(op: &Op) -> Option<Resumption> {
        match op {
            // No other operation can test a store, so speculative code keeps this check and its handler.
            Op::Check(Check::Store) => None,
            Op::Check(_) | Op::Transfer(Transfer::Checkpoint) => Some(Resumption::Before),
            Op::Call(_) | Op::CallVirtual { .. } => Some(Resumption::Inside),
            _ => None,
        }
    }
}

/// The frames that a deoptimization from this state resumes, innermost first. The other states of the chain are
/// those of intrinsics and handles, which are part of their caller's graph in every variant.
pub fn frames(graph: &Graph, innermost: State) -> impl Iterator<Item = (Entry, &FrameState)> {
    let states = std::iter::successors(Some(&graph.states[innermost]), |it| Some(&graph.states[it.caller?]));
    states.filter_map(|state| Some((state.entry?, state)))
}

/// Gives an entry to each check, call and checkpoint.
pub fn mark(graph: &mut Graph) {
    optimize::prune_states(graph);
    for block in graph.blocks.values_mut() {
        block.body.retain(|&value| graph.nodes[value].op != Op::Statement);
    }
    let dominators = Dominators::new(graph);
    add_checkpoints(graph, &dominators);
    let liveness = Liveness::of(graph, &dominators);
    let frameless = graph.states.push(FrameState::somewhere_in(graph.method));
    let mut entries = (0..).map(Entry::from_u32);
    for &block in dominators.reverse_postorder() {
        let mut live = liveness.at_exit(graph, &graph.blocks[block].exit);
        for value in graph.blocks[block].body.clone().into_iter().rev() {
            live.swap_remove(&value);
            let node = &graph.nodes[value];
            let (resumption, position) = (Resumption::of(&node.op), node.state.unwrap_or(frameless));
            let after = (resumption == Some(Resumption::Inside)).then(|| live.clone());
            live.extend(uses(graph, node));
            if resumption.is_some() {
                let values = after.as_ref().unwrap_or(&live).iter().copied().map(Some).collect();
                graph.nodes[value].state = Some(with_entry(graph, position, entries.next(), values));
            } else {
                graph.nodes[value].state = node.op.can_throw().then_some(position);
            }
        }
    }
    optimize::compact(graph);
}

/// Copies a chain of positions. Its outermost is the method's own, and gets the entry.
fn with_entry(graph: &mut Graph, position: State, entry: Option<Entry>, values: Vec<Option<Value>>) -> State {
    let copy = graph.states[position].clone();
    let state = match copy.caller {
        Some(caller) => FrameState { caller: Some(with_entry(graph, caller, entry, values)), ..copy },
        None if copy.method == graph.method => FrameState { entry, values, ..copy },
        None => {
            let own = FrameState { entry, values, ..FrameState::somewhere_in(graph.method) };
            FrameState { caller: Some(graph.states.push(own)), ..copy }
        }
    };
    graph.states.push(state)
}

/// Besides after calls, compiled code must notice its invalidation in loops, and wherever it may learn what another
/// thread has done.
fn add_checkpoints(graph: &mut Graph, dominators: &Dominators) {
    let mut starts = EntitySet::new();
    for &block in dominators.reverse_postorder() {
        let data = &graph.blocks[block];
        for edge in data.exit.edges() {
            if dominators.position(edge.target) <= dominators.position(block) {
                starts.insert(edge.target);
            }
        }
        let mut ends: Vec<_> =
            (0..data.body.len()).filter(|&index| synchronizes(&graph.nodes[data.body[index]].op)).collect();
        if let Exit::Try { edges: [normal, _] } = &data.exit
            && ends.pop_if(|last| *last + 1 == data.body.len()).is_some()
        {
            starts.insert(normal.target);
        }
        for index in ends.into_iter().rev() {
            let checkpoint = checkpoint(graph);
            graph.blocks[block].body.insert(index + 1, checkpoint);
        }
    }
    for block in starts.iter() {
        let checkpoint = checkpoint(graph);
        graph.blocks[block].body.insert(0, checkpoint);
    }
}

fn checkpoint(graph: &mut Graph) -> Value {
    graph.nodes.push(Node::new(Op::Transfer(Transfer::Checkpoint), &[], None))
}

/// Whether a checkpoint follows the operation.
pub fn synchronizes(op: &Op) -> bool {
    match *op {
        Op::Memory(_, Access::Load(order)) | Op::Fence(order) => order != Order::Plain,
        Op::Memory(_, access) => !matches!(access, Access::Store(_)),
        Op::MonitorEnter | Op::Initialize(_) => true,
        _ => op.can_throw() && matches!(op, Op::CallNative(_)),
    }
}
