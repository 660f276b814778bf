//! Replaces objects that never leave the method by a variable for each field, and drops their locks.
//!
//! A block that ends in a deoptimization may use such an object in any way: it starts by making the real one.

mod materialize;
pub(crate) mod merged_boxes;
pub(crate) mod merged_fields;
pub(crate) mod merged_objects;
mod objects;
pub(crate) mod sink;

use super::loads::forward;
use crate::edit::{Aliases, Edit, Ssa, Variable, tried_node};
use ir::{Block, Constant, Dominators, Exit, Graph, Place, Stamp, Type, Value};
use model::{Classes, Kind};
use objects::{Objects, Slot, accessed_slot};
use rustc_hash::FxHashMap;

pub(crate) fn run(graph: &mut Graph, classes: &dyn Classes) -> bool {
    let objects = objects::find_local(graph, classes);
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
    let (exits, mut blocks): (Vec<_>, Vec<_>) =
        dominators.reverse_postorder().iter().partition(|&&block| deoptimizes(graph, block));
    let locks = materialize::held_locks(graph, &dominators, &objects, !exits.is_empty());
    let mut pass =
        Pass { classes, objects, variables, ssa, aliases: Aliases::default(), open_loads: Vec::new() };
    blocks.retain(|&block| pass.rewrite(graph, block));

    for OpenLoad { load, block, variable, place } in std::mem::take(&mut pass.open_loads) {
        let value = pass.ssa.at_start(graph, variable, block);
        forward(graph, &mut pass.aliases, load, value, place.kind(classes));
    }
    exits.into_iter().for_each(|block| pass.materialize(graph, block, &locks[block]));
    let Pass { ssa, aliases, .. } = pass;
    ssa.finish(graph);
    aliases.apply(graph, dominators.reverse_postorder());
    blocks.into_iter().for_each(|block| graph.drop_handler(block));
    for &block in dominators.reverse_postorder() {
        graph.blocks[block].body.retain(|&value| aliases.resolve(value) == value);
    }
    true
}

fn deoptimizes(graph: &Graph, block: Block) -> bool {
    matches!(graph.blocks[block].exit, Exit::Deoptimize(_))
}

fn declared_stamp(place: Place, classes: &dyn Classes) -> Stamp {
    let field = if let Place::Field(field) = place { Some(classes.field(field)) } else { None };
    let reference = field.filter(|field| field.kind == Kind::Reference);
    Stamp::declared(reference.and_then(|field| classes.find_type(&field.descriptor)))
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
