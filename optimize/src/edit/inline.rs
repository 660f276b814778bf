//! Replaces calls by their callees' code.

use super::{Edit, map_exit_uses, tried_node};
use cranelift_entity::EntityRef;
use ir::{Block, BlockData, Edge, Exit, Graph, Node, Op, State, Value};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Replaces each call by the graph beside it. A callee's frame states get the call's as their caller, its nodes
/// without a state take the call's own, and what it throws goes to the call's handler. The call's value becomes
/// a block parameter that receives the result.
pub fn inline(graph: &mut Graph, calls: &[(Value, Arc<Graph>)]) {
    let callees: FxHashMap<Value, &Graph> = calls.iter().map(|(call, callee)| (*call, &**callee)).collect();
    let mut blocks = graph.reverse_postorder();

    let total = |count: fn(&Graph) -> usize| calls.iter().map(|(_, callee)| count(callee)).sum::<usize>();
    graph.nodes.reserve(total(|callee| callee.nodes.len()));
    graph.blocks.reserve(total(|callee| callee.blocks.len() + 1));
    graph.states.reserve(total(|callee| callee.states.len()));

    // Only exceptions may lead to a handler, so an inlined `Throw` needs another way into its code.
    let mut catchers = FxHashMap::default();
    let tried = |block: &BlockData| tried_node(block).is_some_and(|last| callees.contains_key(&last));
    let handlers = blocks.iter().filter(|&&block| tried(&graph.blocks[block]));
    for handler in handlers.map(|&block| graph.edge((block, 1)).target).collect::<Vec<_>>() {
        catchers.entry(handler).or_insert_with(|| {
            blocks.push(graph.split_at_start(handler));
            blocks[blocks.len() - 1]
        });
    }

    for block in blocks {
        // From the last call to the first, so that each node moves once.
        for index in (0..graph.blocks[block].body.len()).rev() {
            let call = graph.blocks[block].body[index];
            if let Some(callee) = callees.get(&call) {
                let handler = (tried_node(&graph.blocks[block]) == Some(call)).then(|| {
                    let edge = graph.edge((block, 1)).clone();
                    graph.drop_handler(block);
                    Handler { catcher: catchers[&edge.target], edge }
                });
                replace_call(graph, block, index, callee, handler);
            }
        }
    }
}

struct Handler {
    edge: Edge,
    /// The same code as the edge's target, but for jumps.
    catcher: Block,
}

fn replace_call(graph: &mut Graph, block: Block, index: usize, callee: &Graph, handler: Option<Handler>) {
    let data = &mut graph.blocks[block];
    let (call, cold) = (data.body[index], data.cold);
    let (body, exit) = (data.body.split_off(index + 1), std::mem::take(&mut data.exit));
    data.body.pop();
    let result = Node { stamp: graph.nodes[call].stamp, ..Node::new(Op::Param, &[], graph.nodes[call].ty) };
    let Node { args, ty, state, .. } = std::mem::replace(&mut graph.nodes[call], result);
    let after =
        graph.blocks.push(BlockData { params: ty.map(|_| call).into_iter().collect(), body, exit, cold });

    let entry = append(graph, callee, state);
    graph.blocks[block].exit = Exit::Jump(Edge::passing(entry, args));
    for original in callee.reverse_postorder() {
        let block = Block::new(entry.index() + original.index());
        let data = &mut graph.blocks[block];
        data.cold |= cold;
        match (&data.exit, &handler) {
            (Exit::Return(result), _) => data.exit = Exit::Jump(Edge::new(after, result.as_slice())),
            (&Exit::Throw(exception), Some(Handler { edge, catcher })) => {
                let args = std::iter::once(exception).chain(edge.args.iter().copied()).collect();
                data.exit = Exit::Jump(Edge::passing(*catcher, args));
            }
            _ => {}
        }
        if let Some(handler) = &handler {
            catch_in(graph, block, &handler.edge);
        }
    }
}

/// Copies all of `callee` to the end of `graph`, and returns its entry.
fn append(graph: &mut Graph, callee: &Graph, call_state: Option<State>) -> Block {
    let (first_value, first_block, first_state) = (graph.nodes.len(), graph.blocks.len(), graph.states.len());
    let moved = |value: Value| Value::new(first_value + value.index());
    let moved_state = |state: State| State::new(first_state + state.index());
    for mut state in callee.states.values().cloned() {
        state.caller = state.caller.map(moved_state).or(call_state);
        state.values.iter_mut().flatten().for_each(|value| *value = moved(*value));
        graph.states.push(state);
    }
    for mut node in callee.nodes.values().cloned() {
        node.args.iter_mut().for_each(|arg| *arg = moved(*arg));
        node.state = node.state.map(moved_state).or(call_state.filter(|_| node.op.can_throw()));
        graph.nodes.push(node);
    }
    for mut data in callee.blocks.values().cloned() {
        data.params.iter_mut().chain(&mut data.body).for_each(|value| *value = moved(*value));
        map_exit_uses(&mut data.exit, moved);
        for edge in data.exit.edges_mut() {
            edge.target = Block::new(first_block + edge.target.index());
        }
        if let Exit::Deoptimize(state) = &mut data.exit {
            *state = moved_state(*state);
        }
        graph.blocks.push(data);
    }
    Block::new(first_block)
}

/// Splits `block` after each node that would throw to the caller, which now throws to `handler`.
fn catch_in(graph: &mut Graph, block: Block, handler: &Edge) {
    let data = &graph.blocks[block];
    for index in (0..data.body.len() - usize::from(tried_node(data).is_some())).rev() {
        let data = &mut graph.blocks[block];
        if graph.nodes[data.body[index]].op.can_throw() {
            let (body, exit) = (data.body.split_off(index + 1), std::mem::take(&mut data.exit));
            let rest = BlockData { params: Vec::new(), body, exit, cold: data.cold };
            let rest = graph.blocks.push(rest);
            graph.blocks[block].exit = Exit::Try { edges: [Edge::new(rest, &[]), handler.clone()] };
        }
    }
}
