//! Removes needless parameters, dead code and needless jumps.

use crate::edit::{Aliases, Edit, argument, tried_node};
use cranelift_entity::EntityRef;
use ir::{Access, Block, Dominators, Edge, Exit, Graph, Node, Op, Order, Value};

pub(crate) fn tidy(graph: &mut Graph) {
    with(graph, &Dominators::new(graph));
}

/// Returns whether another walk may now find more.
pub(super) fn with(graph: &mut Graph, dominators: &Dominators) -> bool {
    let has_replaced = replace_trivial_params(graph, dominators);
    let has_lost_handler = remove_dead_code(graph, dominators);
    merge_blocks(graph, dominators);
    let has_lost_branch = skip_empty_blocks(graph, dominators);
    has_replaced | has_lost_handler | has_lost_branch
}

/// Replaces each parameter that only ever receives one value, or itself. Returns whether one was a loop's: the
/// walk sees through the others.
fn replace_trivial_params(graph: &mut Graph, dominators: &Dominators) -> bool {
    let mut aliases = Aliases::default();
    let mut has_replaced_in_loop = false;
    loop {
        let (mut has_replaced, mut has_loop) = (false, false);
        for &block in &dominators.reverse_postorder()[1..] {
            let latest = dominators.predecessors(block).last();
            let is_header =
                latest.is_some_and(|&from| dominators.position(from) >= dominators.position(block));
            has_loop |= is_header;
            for (index, &param) in graph.blocks[block].params.iter().enumerate() {
                let input = |edge| argument(graph, edge, index).map(|value| aliases.resolve(value));
                let mut inputs = dominators.incoming(block).map(input).filter(|&input| input != Some(param));
                if aliases.resolve(param) == param
                    && let Some(Some(first)) = inputs.next()
                    && inputs.all(|input| input == Some(first))
                {
                    aliases.replace(param, first);
                    has_replaced = true;
                    has_replaced_in_loop |= is_header;
                }
            }
        }
        if !(has_replaced && has_loop) {
            break;
        }
    }
    for &block in &dominators.reverse_postorder()[1..] {
        replace_twin_params(graph, dominators, block, &mut aliases);
    }
    aliases.apply(graph, dominators.reverse_postorder());
    has_replaced_in_loop
}

/// Replaces each parameter that receives the same as one shortly before it.
fn replace_twin_params(graph: &Graph, dominators: &Dominators, block: Block, aliases: &mut Aliases) {
    const MAX_DISTANCE: usize = 8;
    let params = &graph.blocks[block].params;
    for (index, &param) in params.iter().enumerate().skip(1) {
        let input = |edge, index| argument(graph, edge, index).map(|value| aliases.resolve(value));
        let is_twin =
            |&other: &usize| dominators.incoming(block).all(|edge| input(edge, other) == input(edge, index));
        if aliases.resolve(param) == param
            && let Some(twin) = (index.saturating_sub(MAX_DISTANCE)..index).find(is_twin)
            && aliases.resolve(params[twin]) != param
        {
            aliases.replace(param, params[twin]);
        }
    }
}

fn is_removable(node: &Node) -> bool {
    node.op.is_pure()
        || matches!(node.op, Op::Memory(_, Access::Load(Order::Plain)) | Op::Thread(_) | Op::New(_))
}

/// Returns whether a handler has lost an edge.
fn remove_dead_code(graph: &mut Graph, dominators: &Dominators) -> bool {
    let live = find_live(graph, dominators);
    let mut has_lost_handler = false;
    for &block in &dominators.reverse_postorder()[1..] {
        let mut params = std::mem::take(&mut graph.blocks[block].params);
        if !params.iter().all(|param| live[param.index()]) {
            for edge in dominators.incoming(block) {
                let args = &mut graph.edge_mut(edge).args;
                let mut receivers = params[params.len() - args.len()..].iter();
                args.retain(|_| receivers.next().is_some_and(|param| live[param.index()]));
            }
            params.retain(|param| live[param.index()]);
        }
        graph.blocks[block].params = params;
    }
    for &block in dominators.reverse_postorder() {
        if tried_node(&graph.blocks[block]).is_some_and(|last| !live[last.index()]) {
            graph.drop_handler(block);
            has_lost_handler = true;
        }
        graph.blocks[block].body.retain(|value| live[value.index()]);
    }
    has_lost_handler
}

fn find_live(graph: &Graph, dominators: &Dominators) -> Vec<bool> {
    let mut live = vec![false; graph.nodes.len()];
    // Most graphs have only positions for states, and then those need no visit.
    let has_values = graph.states.values().any(|state| !state.values.is_empty());
    let mut live_states = vec![false; if has_values { graph.states.len() } else { 0 }];
    let mut use_state = |mut next: Option<ir::State>, pending: &mut Vec<Value>| {
        while let Some(state) =
            next.filter(|state| has_values && !std::mem::replace(&mut live_states[state.index()], true))
        {
            pending.extend(graph.states[state].values.iter().flatten());
            next = graph.states[state].caller;
        }
    };
    let mut owners = vec![(Graph::ENTRY, 0u32); graph.nodes.len()];
    let mut pending = Vec::with_capacity(graph.nodes.len() + 8);
    for &block in dominators.reverse_postorder() {
        let data = &graph.blocks[block];
        data.params.iter().zip(0..).for_each(|(param, index)| owners[param.index()] = (block, index));
        pending.extend(data.body.iter().filter(|&&value| !is_removable(&graph.nodes[value])));
        pending.extend(data.exit.operand());
        match &data.exit {
            Exit::Try { edges: [_, handler] } => pending.push(graph.blocks[handler.target].params[0]),
            Exit::Deoptimize(state) => use_state(Some(*state), &mut pending),
            _ => {}
        }
    }
    while let Some(value) = pending.pop() {
        if std::mem::replace(&mut live[value.index()], true) {
            continue;
        }
        let node = &graph.nodes[value];
        if matches!(node.op, Op::Param) {
            let (block, index) = owners[value.index()];
            pending
                .extend(dominators.incoming(block).filter_map(|edge| argument(graph, edge, index as usize)));
        }
        pending.extend(node.args.iter().filter(|arg| !live[arg.index()]));
        use_state(node.state, &mut pending);
    }
    live
}

fn merge_blocks(graph: &mut Graph, dominators: &Dominators) {
    for &block in dominators.reverse_postorder() {
        while let Exit::Jump(Edge { target, .. }) = graph.blocks[block].exit
            && dominators.predecessors(target).len() == 1
        {
            let next = std::mem::take(&mut graph.blocks[target]);
            let data = &mut graph.blocks[block];
            data.body.extend(next.body);
            data.exit = next.exit;
            data.cold |= next.cold && block != Graph::ENTRY;
        }
    }
}

/// Leads edges past blocks that only jump. Returns whether a branch is left with one way to go.
fn skip_empty_blocks(graph: &mut Graph, dominators: &Dominators) -> bool {
    let mut has_lost_branch = false;
    for &block in dominators.reverse_postorder().iter().rev() {
        for index in 0..graph.blocks[block].exit.edges().len() {
            if !graph.blocks[block].exit.is_exceptional(index)
                && let Some(onward) = skip(graph, dominators, graph.edge((block, index)))
            {
                graph.edge_mut((block, index)).redirect(onward);
            }
        }
        if let Exit::Branch { edges: [first, second], .. } = &graph.blocks[block].exit
            && first.is_like(second)
        {
            graph.blocks[block].exit = Exit::Jump(first.clone());
            has_lost_branch = true;
        }
    }
    has_lost_branch
}

fn skip(graph: &Graph, dominators: &Dominators, edge: &Edge) -> Option<Edge> {
    let empty = &graph.blocks[edge.target];
    let Exit::Jump(onward) = &empty.exit else { return None };
    let keeps_coldness = |target: Block| !empty.cold || graph.blocks[target].cold;
    // Its parameters can have uses only in the blocks that it dominates.
    let hides_params = || empty.params.is_empty() || !dominators.dominates(edge.target, onward.target);
    if !(empty.body.is_empty() && keeps_coldness(onward.target) && hides_params()) {
        return None;
    }
    let passed =
        |value| empty.params.iter().position(|&param| param == value).map_or(value, |i| edge.args[i]);
    Some(Edge::passing(onward.target, onward.args.iter().map(|&value| passed(value)).collect()))
}
