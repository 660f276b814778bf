//! Finds the objects that never leave the method.

use super::deoptimizes;
use crate::edit::{exit_uses, tried_node};
use crate::passes::boxes::boxed_field;
use crate::passes::effects::is_referent;
use cranelift_entity::{EntitySet, SecondaryMap};
use ir::{Access, Block, Graph, Node, Op, Place, Value};
use model::{Classes, OrderedMap};
use rustc_hash::FxHashSet;

const MAX_ARRAY_LENGTH: i32 = 4096;
/// How many of an object's fields or elements may be accessed.
const MAX_SLOTS: usize = 96;

/// A field, or the element with this index.
pub(super) type Slot = (Place, i32);
/// The objects to replace, each with the slots that are accessed.
pub(super) type Objects = OrderedMap<Value, Vec<Slot>>;

pub(super) fn int_constant(graph: &Graph, value: Value) -> Option<i32> {
    graph.constant(value)?.integer()?.try_into().ok()
}

/// The slot of its first argument that a node loads or stores.
pub(super) fn accessed_slot(graph: &Graph, node: &Node, classes: &dyn Classes) -> Option<Slot> {
    let Op::Memory(place, Access::Load(_) | Access::Store(_)) = node.op else { return None };
    match (place, &graph.nodes[*node.args.first()?]) {
        (Place::Field(field), Node { op: Op::New(_), .. }) if !is_referent(field, classes) => {
            Some((place, 0))
        }
        (Place::Element(_), Node { op: Op::NewArray(_), args, .. }) => {
            let index = int_constant(graph, node.args[1])?;
            (0..int_constant(graph, args[0])?).contains(&index).then_some((place, index))
        }
        _ => None,
    }
}

/// One new object is stored in another, in the block where that one first exists.
struct Link {
    holder: Value,
    slot: Slot,
    held: Value,
}

pub(super) fn find_local(graph: &Graph, classes: &dyn Classes) -> Objects {
    let mut order = graph.reverse_postorder();
    order.retain(|&block| !deoptimizes(graph, block));
    let values =
        || order.iter().flat_map(|&block| graph.blocks[block].body.iter().map(move |&it| (block, it)));
    let is_candidate = |value: Value| match &graph.nodes[value] {
        Node { op: Op::New(_), .. } => true,
        Node { op: Op::NewArray(_), args, .. } => {
            int_constant(graph, args[0]).is_some_and(|length| (0..=MAX_ARRAY_LENGTH).contains(&length))
        }
        node => boxed_field(&node.op, classes).is_some(),
    };
    let (mut objects, mut homes) = (Objects::default(), SecondaryMap::<Value, Option<Block>>::new());
    for (block, value) in values().filter(|&(_, value)| is_candidate(value)) {
        objects.insert(value, Vec::new());
        let data = &graph.blocks[block];
        homes[value] =
            Some(if tried_node(data) == Some(value) { data.exit.edges()[0].target } else { block });
    }
    if objects.is_empty() {
        return objects;
    }
    let (mut links, mut used_later, mut seen_states) = (Vec::new(), FxHashSet::default(), EntitySet::new());
    for (block, value) in values() {
        let node = &graph.nodes[value];
        let mut kept = 0;
        if let Some(slot) = accessed_slot(graph, node, classes)
            && let Some(slots) = objects.get_mut(&node.args[0])
        {
            let (holder, stored) = (node.args[0], node.args.get(slot.0.argument_count()).copied());
            if !slots.contains(&slot) {
                slots.push(slot);
            }
            kept = usize::from(slots.len() <= MAX_SLOTS);
            match stored.filter(|_| homes[holder] == Some(block)) {
                Some(held) if kept == 1 && homes[held].is_some() => {
                    links.push(Link { holder, slot, held });
                    kept = node.args.len();
                }
                Some(_) => {}
                None => _ = used_later.insert((holder, slot)),
            }
        } else if matches!(node.op, Op::MonitorEnter | Op::MonitorExit) {
            // Others may lock a cached box.
            kept = usize::from(!matches!(graph.nodes[node.args[0]].op, Op::Call(_)));
        }
        let states = std::iter::successors(node.state, |&state| graph.states[state].caller);
        let in_states = states
            .take_while(|&it| seen_states.insert(it))
            .flat_map(|it| graph.states[it].values.iter().flatten());
        node.args[kept..].iter().chain(in_states).for_each(|escaping| _ = objects.swap_remove(escaping));
    }
    order
        .iter()
        .flat_map(|&block| exit_uses(&graph.blocks[block].exit))
        .for_each(|it| _ = objects.swap_remove(&it));

    // A link whose slot is not used later matters only to a deoptimization. So cycles can be replaced too.
    loop {
        let count = objects.len();
        for &Link { holder, slot, held } in &links {
            if !objects.contains_key(&holder) || used_later.contains(&(holder, slot)) {
                objects.swap_remove(&held);
            }
        }
        if objects.len() == count {
            return objects;
        }
    }
}
