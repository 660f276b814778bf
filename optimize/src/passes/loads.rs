//! Replaces a load by the value that an earlier load or store has seen in the same location.

use super::boxes::boxed_field;
use super::effects::{Writes, family, tracked_place};
use crate::context::World;
use crate::edit::{Aliases, Edit};
use crate::simplify::tidy;
use cranelift_entity::SecondaryMap;
use ir::{Access, Block, Dominators, Graph, Loops, Node, Op, Place, UnaryOp, Value};
use model::{Classes, Kind};

/// How many locations are remembered at one point.
const MAX_LOCATIONS: usize = 48;
/// At a merge of more edges than this, differing values are forgotten.
const MAX_MERGED_EDGES: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Location {
    place: Place,
    object: Option<Value>,
    index: Option<Value>,
}

/// What locations hold, oldest first.
type Memory = Vec<(Location, Value)>;

pub(crate) fn run(graph: &mut Graph, world: World) -> bool {
    let dominators = Dominators::new(graph);
    let mut pass = Pass {
        graph,
        world,
        classes: world.classes,
        dominators: &dominators,
        loops: Loops::new(&dominators),
        at_end: SecondaryMap::new(),
        aliases: Aliases::default(),
        has_replaced: false,
        has_added_params: false,
    };
    for &block in dominators.reverse_postorder() {
        let mut memory = pass.at_start(block);
        for index in 0..pass.graph.blocks[block].body.len() {
            pass.visit(block, pass.graph.blocks[block].body[index], &mut memory);
        }
        pass.at_end[block] = memory;
    }
    pass.aliases.apply(pass.graph, dominators.reverse_postorder());
    if pass.has_added_params && !pass.has_replaced {
        tidy(pass.graph);
    }
    pass.has_replaced
}

/// Makes `load` give `value`, which was stored in a place of this kind and so cut to its size.
pub(super) fn forward(graph: &mut Graph, aliases: &mut Aliases, load: Value, value: Value, kind: Kind) {
    if kind.size() < Kind::Int.size() {
        graph.nodes[load] = Node::new(Op::Unary(UnaryOp::Convert(kind)), &[value], graph.nodes[load].ty);
    } else {
        aliases.replace(load, value);
    }
}

struct Pass<'a> {
    graph: &'a mut Graph,
    world: World<'a>,
    classes: &'a dyn Classes,
    dominators: &'a Dominators,
    loops: Loops,
    at_end: SecondaryMap<Block, Memory>,
    aliases: Aliases,
    has_replaced: bool,
    has_added_params: bool,
}

fn find(memory: &Memory, location: Location) -> Option<Value> {
    memory.iter().find(|entry| entry.0 == location).map(|entry| entry.1)
}

impl Pass<'_> {
    fn at_start(&mut self, block: Block) -> Memory {
        let dominators = self.dominators;
        let entries = dominators.incoming(block).filter(|&(from, _)| !dominators.dominates(block, from));
        // A block that has not been visited, as in an irreducible loop, knows nothing.
        let Some((first, _)) = entries.clone().next() else { return Memory::new() };
        let mut memory = self.at_end[first].clone();
        let own_loop =
            self.loops.innermost(block).map(|id| &self.loops[id]).filter(|found| found.header == block);
        if let Some(found) = own_loop.filter(|_| !memory.is_empty()) {
            let writes = Writes::of_loop(self.graph, &found.blocks, self.world);
            memory.retain(|(location, _)| !writes.may_change(location.place, self.classes));
        }
        let can_merge = own_loop.is_none() && dominators.predecessors(block).len() <= MAX_MERGED_EDGES;
        memory.retain_mut(|(location, value)| {
            let values = entries.clone().map(|(from, _)| find(&self.at_end[from], *location));
            if values.clone().skip(1).all(|other| other == Some(*value)) {
                return true;
            }
            if !can_merge || values.clone().any(|other| other.is_none()) {
                return false;
            }
            entries.clone().zip(values).for_each(|(edge, arg)| self.graph.edge_mut(edge).args.extend(arg));
            *value = self.graph.new_param(block, self.graph.nodes[*value].ty);
            self.has_added_params = true;
            true
        });
        memory
    }

    fn visit(&mut self, block: Block, value: Value, memory: &mut Memory) {
        let node = &self.graph.nodes[value];
        let argument = |index: usize| self.aliases.resolve(node.args[index]);
        let entry = if let Some(place) = tracked_place(&node.op, self.classes) {
            let part = |index| (index < place.argument_count()).then(|| argument(index));
            let location = Location { place, object: part(0), index: part(1) };
            if matches!(node.op, Op::Memory(_, Access::Store(_))) {
                memory.retain(|(other, _)| !self.may_overlap(location, *other));
                (location, argument(place.argument_count()))
            } else if let Some(known) = find(memory, location) {
                forward(self.graph, &mut self.aliases, value, known, place.kind(self.classes));
                self.has_replaced = true;
                return;
            } else {
                (location, value)
            }
        } else if let Some(field) = boxed_field(&node.op, self.classes) {
            (Location { place: Place::Field(field), object: Some(value), index: None }, argument(0))
        } else {
            let mut writes = Writes::default();
            if !memory.is_empty() {
                writes.add_in(&self.graph.blocks[block], value, &node.op, self.world);
            }
            if !writes.is_empty() {
                memory.retain(|(location, _)| !writes.may_change(location.place, self.classes));
            }
            return;
        };
        if memory.len() == MAX_LOCATIONS {
            memory.remove(0);
        }
        memory.push(entry);
    }

    fn may_overlap(&self, a: Location, b: Location) -> bool {
        let is_new = |value| matches!(self.graph.nodes[value].op, Op::New(_) | Op::NewArray(_));
        let is_older = |value| is_new(value) || self.graph.parameters().contains(&value);
        let are_distinct = |(x, y)| x != y && ((is_new(x) && is_older(y)) || (is_new(y) && is_older(x)));
        let differ = |(x, y)| self.graph.constant(x).zip(self.graph.constant(y)).is_some_and(|(x, y)| x != y);
        family(a.place) == family(b.place)
            && !a.object.zip(b.object).is_some_and(are_distinct)
            && !a.index.zip(b.index).is_some_and(differ)
    }
}
