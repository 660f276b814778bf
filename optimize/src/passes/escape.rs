//! Replaces objects that never leave the method by a variable for each field, and drops their locks.

use super::boxes::boxed_field;
use super::effects::is_referent;
use super::loads::forward;
use crate::edit::{Aliases, Edit, Ssa, Variable, exit_uses, tried_node};
use ir::{Access, Block, Constant, Dominators, Graph, Node, Op, Place, Stamp, Type, Value};
use model::{Classes, Kind, OrderedMap};
use rustc_hash::FxHashMap;

const MAX_ARRAY_LENGTH: i32 = 16;

/// A field, or the element with this index.
type Slot = (Place, i32);
/// The objects to replace, each with the slots that are accessed.
type Objects = OrderedMap<Value, Vec<Slot>>;

pub(crate) fn run(graph: &mut Graph, classes: &dyn Classes) -> bool {
    let objects = find_local_objects(graph, classes);
    if objects.is_empty() {
        return false;
    }
    let dominators = Dominators::new(graph);
    let mut ssa = Ssa::new(&dominators);
    let mut variables = FxHashMap::default();
    for (&object, slots) in &objects {
        for &slot in slots {
            variables.insert(
                (object, slot),
                ssa.declare(Some(slot.0.kind(classes).into()), declared_stamp(slot.0, classes)),
            );
        }
    }
    let mut pass =
        Pass { classes, objects, variables, ssa, aliases: Aliases::default(), open_loads: Vec::new() };
    let mut blocks = dominators.reverse_postorder().to_vec();
    blocks.retain(|&block| pass.rewrite(graph, block));

    let Pass { mut ssa, mut aliases, open_loads, .. } = pass;
    for OpenLoad { load, block, variable, place } in open_loads {
        let value = ssa.at_start(graph, variable, block);
        forward(graph, &mut aliases, load, value, place.kind(classes));
    }
    ssa.finish(graph);
    aliases.apply(graph, dominators.reverse_postorder());
    blocks.into_iter().for_each(|block| graph.drop_handler(block));
    for &block in dominators.reverse_postorder() {
        graph.blocks[block].body.retain(|&value| aliases.resolve(value) == value);
    }
    true
}

fn declared_stamp(place: Place, classes: &dyn Classes) -> Stamp {
    let field = if let Place::Field(field) = place { Some(classes.field(field)) } else { None };
    let reference = field.filter(|field| field.kind == Kind::Reference);
    Stamp::declared(reference.and_then(|field| classes.find_type(&field.descriptor)))
}

fn int_constant(graph: &Graph, value: Value) -> Option<i32> {
    graph.constant(value)?.integer()?.try_into().ok()
}

/// The slot of its first argument that a node loads or stores.
fn accessed_slot(graph: &Graph, node: &Node, classes: &dyn Classes) -> Option<Slot> {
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

fn find_local_objects(graph: &Graph, classes: &dyn Classes) -> Objects {
    let order = graph.reverse_postorder();
    let values = || order.iter().flat_map(|&block| &graph.blocks[block].body).copied();
    let is_candidate = |&value: &Value| match &graph.nodes[value] {
        Node { op: Op::New(_), .. } => true,
        Node { op: Op::NewArray(_), args, .. } => {
            int_constant(graph, args[0]).is_some_and(|length| (0..=MAX_ARRAY_LENGTH).contains(&length))
        }
        node => boxed_field(&node.op, classes).is_some(),
    };
    let mut objects: Objects = values().filter(is_candidate).map(|value| (value, Vec::new())).collect();
    if objects.is_empty() {
        return objects;
    }
    for node in values().map(|value| &graph.nodes[value]) {
        let slot = accessed_slot(graph, node, classes);
        if let Some((slot, slots)) = slot.and_then(|slot| Some((slot, objects.get_mut(&node.args[0])?)))
            && !slots.contains(&slot)
        {
            slots.push(slot);
        }
        // Others may lock a cached box.
        let locks = matches!(node.op, Op::MonitorEnter | Op::MonitorExit)
            && !matches!(graph.nodes[node.args[0]].op, Op::Call(_));
        for escaping in &node.args[usize::from(slot.is_some() || locks)..] {
            objects.swap_remove(escaping);
        }
    }
    let in_states = graph.states.values().flat_map(|state| state.values.iter().flatten().copied());
    for escaping in order.iter().flat_map(|&block| exit_uses(&graph.blocks[block].exit)).chain(in_states) {
        objects.swap_remove(&escaping);
    }
    objects
}

/// A load of what an earlier block has stored.
struct OpenLoad {
    load: Value,
    block: Block,
    variable: Variable,
    place: Place,
}

struct Pass<'a> {
    classes: &'a dyn Classes,
    objects: Objects,
    variables: FxHashMap<(Value, Slot), Variable>,
    ssa: Ssa<'a>,
    aliases: Aliases,
    open_loads: Vec<OpenLoad>,
}

impl Pass<'_> {
    /// Turns the block's allocations and stores into definitions. Returns whether its handler is now needless.
    fn rewrite(&mut self, graph: &mut Graph, block: Block) -> bool {
        let tried = tried_node(&graph.blocks[block]);
        let mut body = Vec::new();
        for value in std::mem::take(&mut graph.blocks[block].body) {
            if let Some(slots) = self.objects.get(&value) {
                for &slot in slots {
                    let zero = graph.new_constant(Constant::zero(Type::from(slot.0.kind(self.classes))));
                    self.ssa.define(self.variables[&(value, slot)], block, zero);
                    body.push(zero);
                }
                continue;
            }
            let node = &graph.nodes[value];
            let Some(&object) = node.args.first().filter(|object| self.objects.contains_key(*object)) else {
                body.push(value);
                continue;
            };
            let Some(slot @ (place, _)) = accessed_slot(graph, node, self.classes) else { continue };
            let variable = self.variables[&(object, slot)];
            if let Some(&stored) = node.args.get(place.argument_count()) {
                self.ssa.define(variable, block, stored);
                continue;
            }
            body.push(value);
            match self.ssa.defined_in(variable, block) {
                Some(stored) => forward(graph, &mut self.aliases, value, stored, place.kind(self.classes)),
                None => self.open_loads.push(OpenLoad { load: value, block, variable, place }),
            }
        }
        graph.blocks[block].body = body;
        tried.is_some() && graph.blocks[block].body.last() != tried.as_ref()
    }
}
