//! Drops what a graph no longer needs.

use super::map_exit_uses;
use cranelift_entity::packed_option::{PackedOption, ReservedValue};
use cranelift_entity::{EntityRef, EntitySet, PrimaryMap, SecondaryMap};
use ir::{Block, Exit, FrameState, Graph, Node, Op, State, Value};

/// Removes all garbage, and numbers the rest in reverse postorder.
pub fn compact(graph: &mut Graph) {
    let order = graph.reverse_postorder();
    let mut blocks = vec![Graph::ENTRY; graph.blocks.len()];
    let mut values = vec![Value::reserved_value(); graph.nodes.len()];
    let mut count = 0;
    for (index, &block) in order.iter().enumerate() {
        blocks[block.index()] = Block::new(index);
        for value in graph.blocks[block].params.iter().chain(&graph.blocks[block].body) {
            values[value.index()] = Value::new(count);
            count += 1;
        }
    }

    let old = std::mem::take(&mut graph.states);
    let mut kept = SecondaryMap::new();
    kept.resize(old.len());
    let mut states = States { new: PrimaryMap::with_capacity(old.len()), old, kept, values: &values };
    let mut old_nodes = std::mem::replace(&mut graph.nodes, PrimaryMap::with_capacity(count));
    let mut old_blocks = std::mem::replace(&mut graph.blocks, PrimaryMap::with_capacity(order.len()));
    for block in order {
        let mut data = std::mem::take(&mut old_blocks[block]);
        for value in data.params.iter_mut().chain(&mut data.body) {
            let mut node = std::mem::replace(&mut old_nodes[*value], Node::new(Op::Param, &[], None));
            node.args.iter_mut().for_each(|arg| *arg = values[arg.index()]);
            node.state = node.state.map(|state| states.keep(state));
            *value = graph.nodes.push(node);
        }
        map_exit_uses(&mut data.exit, |value| values[value.index()]);
        data.exit.edges_mut().iter_mut().for_each(|edge| edge.target = blocks[edge.target.index()]);
        if let Exit::Deoptimize(state) = &mut data.exit {
            *state = states.keep(*state);
        }
        graph.blocks.push(data);
    }
    graph.states = states.new;
}

struct States<'a> {
    old: PrimaryMap<State, FrameState>,
    new: PrimaryMap<State, FrameState>,
    kept: SecondaryMap<State, PackedOption<State>>,
    values: &'a [Value],
}

impl States<'_> {
    fn keep(&mut self, state: State) -> State {
        if let Some(kept) = self.kept[state].expand() {
            return kept;
        }
        let caller = self.old[state].caller.map(|caller| self.keep(caller));
        let mut values = std::mem::take(&mut self.old[state].values);
        values.iter_mut().flatten().for_each(|value| *value = self.values[value.index()]);
        let kept = self.new.push(FrameState { caller, values, ..self.old[state] });
        self.kept[state] = kept.into();
        kept
    }
}

/// A copy of the state and its callers without their values. `known` has the copies so far.
pub fn position(graph: &mut Graph, state: State, known: &mut SecondaryMap<State, Option<State>>) -> State {
    known[state].unwrap_or_else(|| {
        let FrameState { method, bci, line, caller, .. } = graph.states[state];
        let caller = caller.map(|caller| position(graph, caller, known));
        let copy = graph.states.push(FrameState { bci, line, caller, ..FrameState::somewhere_in(method) });
        *known[state].insert(copy)
    })
}

/// Reduces frame states to source positions and locals, which the code then keeps.
pub fn prune_operands(graph: &mut Graph) {
    for state in graph.states.values_mut() {
        state.values.truncate(state.locals.into());
        (state.stack, state.entry) = (0, None);
    }
}

/// Reduces frame states to source positions, except those from which the code deoptimizes.
pub fn prune_states(graph: &mut Graph) {
    let mut needed = EntitySet::new();
    for block in graph.blocks.values() {
        let mut next = if let Exit::Deoptimize(state) = block.exit { Some(state) } else { None };
        while let Some(state) = next.filter(|&state| needed.insert(state)) {
            next = graph.states.get(state).and_then(|state| state.caller);
        }
    }
    for (_, state) in graph.states.iter_mut().filter(|(id, _)| !needed.contains(*id)) {
        (state.values, state.locals, state.stack, state.entry) = (Vec::new(), 0, 0, None);
    }
}
