//! Replaces a parameter that is only ever read from by one for each field that is read. The objects that met there,
//! such as a value that a loop replaces in each iteration, can then be replaced themselves.

use super::declared_stamp;
use crate::context::World;
use crate::edit::{Aliases, EdgeId, Edit, argument};
use crate::passes::boxes::boxed_field;
use crate::passes::effects::{Writes, tracked_place};
use cranelift_entity::{EntitySet, SecondaryMap};
use ir::{Access, Block, Dominators, Graph, Node, Op, Order, Place, Type, Value};
use model::{FieldId, OrderedMap, OrderedSet};
use rustc_hash::FxHashMap;

const MAX_FIELDS: usize = 8;

/// Parameters that pass their objects on to each other.
#[derive(Default)]
struct Web {
    /// Each with its block and its index there.
    params: OrderedMap<Value, (Block, usize)>,
    fields: OrderedSet<FieldId>,
    /// What enters from outside.
    inputs: Vec<Value>,
}

/// How a graph uses its values.
#[derive(Default)]
struct Uses {
    places: SecondaryMap<Value, Option<(Block, usize)>>,
    /// The parameters that each one is passed to.
    passed_to: FxHashMap<Value, Vec<Value>>,
    /// The loads from each parameter.
    loads: FxHashMap<Value, Vec<(Value, FieldId)>>,
    /// Used in some other way than these, and than by the stores that fill a new object in its own block.
    otherwise: EntitySet<Value>,
}

pub(crate) fn run(graph: &mut Graph, world: World) -> bool {
    let is_made = |value: Value| {
        let op = &graph.nodes[value].op;
        matches!(op, Op::New(_)) || boxed_field(op, world.classes).is_some()
    };
    let edges = graph.blocks.values().flat_map(|data| data.exit.edges());
    if !edges.flat_map(|edge| &edge.args).any(|&arg| is_made(arg)) {
        return false;
    }
    let dominators = Dominators::new(graph);
    let (uses, writes) = Uses::of(graph, &dominators, world);
    let (mut seen, mut webs) = (EntitySet::new(), Vec::new());
    for &block in &dominators.reverse_postorder()[1..] {
        for &param in graph.blocks[block].params.iter().filter(|&&it| graph.nodes[it].ty == Some(Type::Ref)) {
            if !seen.contains(param) {
                let web = Web::around(param, graph, &dominators, &uses, &mut seen);
                let is_useful = |web: &Web| {
                    web.inputs.iter().any(|&input| is_made(input) && !uses.otherwise.contains(input))
                        && web.can_load_early(graph, world, &uses, &writes)
                };
                webs.extend(web.filter(is_useful));
            }
        }
    }
    let (mut aliases, mut detours) = (Aliases::default(), FxHashMap::default());
    webs.iter().for_each(|web| web.split(graph, &dominators, world, &uses, &mut aliases, &mut detours));
    aliases.apply(graph, &graph.reverse_postorder());
    !webs.is_empty()
}

impl Uses {
    /// Also gives what may change in objects once they are filled.
    fn of(graph: &Graph, dominators: &Dominators, world: World) -> (Uses, Writes) {
        let (mut uses, mut writes) = (Uses::default(), Writes::default());
        uses.otherwise.extend(graph.states.values().flat_map(|state| state.values.iter().flatten().copied()));
        for &block in dominators.reverse_postorder() {
            let data = &graph.blocks[block];
            data.params
                .iter()
                .enumerate()
                .for_each(|(index, &param)| uses.places[param] = Some((block, index)));
            for &value in &data.body {
                let node = &graph.nodes[value];
                uses.places[value] = Some((block, 0));
                let is_filled = |object: Value| {
                    matches!(graph.nodes[object].op, Op::New(_))
                        && uses.places[object].is_some_and(|it| it.0 == block)
                };
                let skipped = match (tracked_place(&node.op, world.classes), &node.op) {
                    (Some(Place::Field(field)), Op::Memory(_, Access::Load(_))) => {
                        uses.loads.entry(node.args[0]).or_default().push((value, field));
                        1
                    }
                    (Some(Place::Field(_)), _) if is_filled(node.args[0]) => 1,
                    _ => {
                        writes.add_in(data, value, &node.op, world);
                        0
                    }
                };
                uses.otherwise.extend(node.args[skipped..].iter().copied());
            }
            uses.otherwise.extend(data.exit.operand());
            for edge in data.exit.edges() {
                for (&arg, &param) in
                    edge.args.iter().rev().zip(graph.blocks[edge.target].params.iter().rev())
                {
                    uses.passed_to.entry(arg).or_default().push(param);
                }
            }
        }
        (uses, writes)
    }
}

impl Web {
    /// `None` if one of the parameters is needed as an object.
    fn around(
        first: Value,
        graph: &Graph,
        dominators: &Dominators,
        uses: &Uses,
        seen: &mut EntitySet<Value>,
    ) -> Option<Web> {
        let (mut web, mut pending, mut is_plain) = (Web::default(), vec![first], true);
        while let Some(param) = pending.pop() {
            let (block, index) = uses.places[param].expect("it is reachable");
            if !seen.insert(param) {
                is_plain &= web.params.contains_key(&param);
                continue;
            }
            web.params.insert(param, (block, index));
            web.fields.extend(uses.loads.get(&param).into_iter().flatten().map(|load| load.1));
            pending.extend(uses.passed_to.get(&param).into_iter().flatten());
            is_plain &= !uses.otherwise.contains(param);
            for edge in dominators.incoming(block) {
                let input = argument(graph, edge, index)
                    .filter(|_| !graph.blocks[edge.0].exit.is_exceptional(edge.1));
                let is_merge =
                    |&it: &Value| graph.nodes[it].op == Op::Param && !graph.parameters().contains(&it);
                match input {
                    Some(input) if is_merge(&input) && !uses.otherwise.contains(input) => pending.push(input),
                    Some(input) => web.inputs.push(input),
                    None => is_plain = false,
                }
            }
        }
        (is_plain && (1..=MAX_FIELDS).contains(&web.fields.len())).then_some(web)
    }

    /// Whether each input has the fields, and they hold on its edge what they hold later.
    fn can_load_early(&self, graph: &Graph, world: World, uses: &Uses, writes: &Writes) -> bool {
        self.inputs.iter().all(|&input| {
            let stamp = world.sharpen(graph.nodes[input].stamp);
            let is_private = matches!(graph.nodes[input].op, Op::New(_))
                && !uses.otherwise.contains(input)
                && uses.passed_to[&input].iter().all(|param| self.params.contains_key(param));
            self.fields.iter().all(|&field| {
                stamp.non_null
                    && world.is_instance(stamp, world.classes.field(field).class) == Some(true)
                    && (is_private || !writes.may_change(Place::Field(field), world.classes))
            })
        })
    }

    /// `detours` has the blocks that edges have been led through, for their loads.
    fn split(
        &self,
        graph: &mut Graph,
        dominators: &Dominators,
        world: World,
        uses: &Uses,
        aliases: &mut Aliases,
        detours: &mut FxHashMap<EdgeId, Block>,
    ) {
        let node = |op, args: &[Value], field: FieldId| Node {
            stamp: declared_stamp(Place::Field(field), world.classes),
            ..Node::new(op, args, Some(world.classes.field(field).kind.into()))
        };
        let mut parts = FxHashMap::default();
        for (&param, &(block, _)) in &self.params {
            for &field in &self.fields {
                let part = graph.nodes.push(node(Op::Param, &[], field));
                graph.blocks[block].params.push(part);
                parts.insert((param, field), part);
            }
            for &(load, field) in uses.loads.get(&param).into_iter().flatten() {
                aliases.replace(load, parts[&(param, field)]);
            }
        }
        for &(block, index) in self.params.values() {
            for edge in dominators.incoming(block) {
                let from =
                    *detours.entry(edge).or_insert_with(|| graph.split_edge(edge, graph.blocks[edge.0].cold));
                let input = graph.edge((from, 0)).args[index];
                for &field in &self.fields {
                    let part = parts.get(&(input, field)).copied().unwrap_or_else(|| {
                        let load = node(
                            Op::Memory(Place::Field(field), Access::Load(Order::Plain)),
                            &[input],
                            field,
                        );
                        let load = graph.nodes.push(load);
                        graph.blocks[from].body.push(load);
                        load
                    });
                    graph.edge_mut((from, 0)).args.push(part);
                }
            }
        }
    }
}
