//! Moves an allocation down to where its object is needed.
//!
//! An object that escapes on some paths only gets a copy at the start of each, and the original can then be replaced. One
//! that is allocated before its constructor's arguments are computed moves behind those, so that it need not survive their
//! calls, and is still known to be young when it is filled.

use super::declared_stamp;
use super::objects::{Slot, accessed_slot, int_constant};
use crate::edit::{Duplicator, EdgeId, Edit, tried_node};
use crate::passes::boxes::boxed_field;
use ir::{Access, Block, Dominators, Exit, Frequencies, Graph, Loops, Node, Op, Order, Place, Value};
use model::{Classes, OrderedMap, OrderedSet};
use rustc_hash::FxHashSet;

const MAX_ARRAY_LENGTH: i32 = 8;
const MAX_SLOTS: usize = 16;
const MAX_COPIES: usize = 3;
/// The copies together may be made this much as often as the original.
const MAX_SHARE: f64 = 0.7;
/// An object that lives through more blocks than this is left alone.
const MAX_LIVE_BLOCKS: usize = 400;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Until {
    ItEscapes,
    ItIsUsed,
}

/// Before a node of a block, or before its exit; or on one of its edges.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Point {
    In(Block, usize),
    On(EdgeId),
}

impl Point {
    fn block(self) -> Block {
        let (Point::In(block, _) | Point::On((block, _))) = self;
        block
    }
}

struct Object {
    home: (Block, usize),
    /// Where it must exist, in the order of each block.
    needs: Vec<Point>,
    /// The blocks that access it otherwise.
    accesses: Vec<Block>,
    stored: OrderedSet<Slot>,
}

pub(crate) fn run(graph: &mut Graph, classes: &dyn Classes, until: Until) -> bool {
    // Code that deoptimizes makes its objects in its own way.
    if graph.states.values().any(|state| !state.values.is_empty()) {
        return false;
    }
    let mut objects = find(graph, classes, until);
    let mut insertions = OrderedMap::<Point, Vec<Value>>::default();
    let mut duplicator = Duplicator::default();
    objects.retain(|_, object| {
        let (home, index) = object.home;
        let allocates = |&value: &Value| {
            graph.nodes[value].op.can_throw() && !matches!(graph.nodes[value].op, Op::Check(_))
        };
        match object.needs.iter().find(|point| point.block() == home) {
            Some(&Point::In(_, first)) => {
                until == Until::ItIsUsed && graph.blocks[home].body[index + 1..first].iter().any(allocates)
            }
            _ => !object.needs.is_empty() && object.stored.len() <= MAX_SLOTS,
        }
    });
    if objects.is_empty() {
        return false;
    }
    let dominators = Dominators::new(graph);
    let frequencies = Frequencies::new(graph, &dominators, &Loops::new(&dominators));
    for (&value, object) in &objects {
        let Some((points, before)) = object.frontier(graph, &dominators) else { continue };
        let frequency = |point: &Point| match *point {
            Point::In(block, _) => frequencies.of(block),
            Point::On(edge) => frequencies.of_edge(edge),
        };
        let pays = match until {
            Until::ItEscapes => {
                points.len() <= MAX_COPIES
                    && points.iter().map(frequency).sum::<f64>() <= MAX_SHARE * frequencies.of(object.home.0)
            }
            Until::ItIsUsed => matches!(points[..], [Point::In(..)]),
        };
        if pays && object.may_fail_at(graph, &points, &before) {
            for point in points {
                let copy = object.copy(graph, value, classes, insertions.entry(point).or_default());
                duplicator.redefine(value, copy);
            }
        }
    }
    insert(graph, insertions);
    duplicator.finish(graph)
}

fn find(graph: &Graph, classes: &dyn Classes, until: Until) -> OrderedMap<Value, Object> {
    let is_candidate = |node: &Node| match node.op {
        Op::New(_) => true,
        _ if until == Until::ItIsUsed => false,
        Op::NewArray(_) => {
            int_constant(graph, node.args[0]).is_some_and(|it| (0..=MAX_ARRAY_LENGTH).contains(&it))
        }
        _ => boxed_field(&node.op, classes).is_some(),
    };
    let mut objects = OrderedMap::<Value, Object>::default();
    if !graph.nodes.values().any(is_candidate) {
        return objects;
    }
    for block in graph.reverse_postorder() {
        let data = &graph.blocks[block];
        for (index, &value) in data.body.iter().enumerate() {
            let node = &graph.nodes[value];
            let slot = accessed_slot(graph, node, classes).filter(|_| until == Until::ItEscapes);
            for (position, arg) in node.args.iter().enumerate() {
                let Some(object) = objects.get_mut(arg) else { continue };
                match slot.filter(|_| position == 0) {
                    Some(slot) => {
                        object.accesses.push(block);
                        object
                            .stored
                            .extend(matches!(node.op, Op::Memory(_, Access::Store(_))).then_some(slot));
                    }
                    None => object.needs.push(Point::In(block, index)),
                }
            }
            if is_candidate(node) && !data.cold && tried_node(data) != Some(value) {
                let (needs, accesses, stored) = Default::default();
                objects.insert(value, Object { home: (block, index), needs, accesses, stored });
            }
        }
        let on_edges = data.exit.edges().iter().enumerate();
        let on_edges = on_edges
            .flat_map(|(index, edge)| edge.args.iter().map(move |&it| (it, Point::On((block, index)))));
        for (value, point) in
            data.exit.operand().map(|it| (it, Point::In(block, data.body.len()))).into_iter().chain(on_edges)
        {
            objects.get_mut(&value).into_iter().for_each(|object| object.needs.push(point));
        }
    }
    objects
}

impl Object {
    /// The first point on each path from which the object exists, and the blocks that are entered without it.
    fn frontier(&self, graph: &Graph, dominators: &Dominators) -> Option<(Vec<Point>, Vec<Block>)> {
        let home = self.home.0;
        // The blocks at whose start it is live.
        let mut live = OrderedSet::default();
        let mut pending: Vec<_> =
            self.needs.iter().map(|point| point.block()).chain(self.accesses.iter().copied()).collect();
        while let Some(block) = pending.pop() {
            if block != home && live.insert(block) {
                pending.extend(dominators.predecessors(block));
            }
            if live.len() > MAX_LIVE_BLOCKS {
                return None;
            }
        }
        // Of those, the ones at whose start it may exist already.
        let mut real = FxHashSet::default();
        let successors = |block: Block| graph.blocks[block].exit.edges().iter().map(|edge| edge.target);
        for &point in &self.needs {
            match point {
                Point::In(block, _) => pending.extend(successors(block)),
                Point::On(edge) => pending.push(graph.edge(edge).target),
            }
        }
        while let Some(block) = pending.pop() {
            if live.contains(&block) && real.insert(block) {
                pending.extend(successors(block));
            }
        }
        let before: Vec<_> =
            [home].into_iter().chain(live.into_iter().filter(|it| !real.contains(it))).collect();
        let mut points = Vec::new();
        for &block in &before {
            if let Some(&first) =
                self.needs.iter().find(|it| matches!(it, Point::In(own, _) if *own == block))
            {
                points.push(first);
                continue;
            }
            for (index, target) in successors(block).enumerate() {
                if real.contains(&target) || self.needs.contains(&Point::On((block, index))) {
                    points.push(Point::On((block, index)));
                }
            }
        }
        Some((points, before))
    }

    /// Whether running out of memory at these points, without a handler, leaves no lock held and skips no `finally`.
    fn may_fail_at(&self, graph: &Graph, points: &[Point], before: &[Block]) -> bool {
        let has_handler = |data: &ir::BlockData| matches!(data.exit, Exit::Try { .. });
        let has_handlers = graph.blocks.values().any(has_handler);
        let is_harmless = |&value: &Value| match graph.nodes[value].op {
            Op::MonitorEnter | Op::MonitorExit => false,
            Op::Memory(_, access) => matches!(access, Access::Load(_) | Access::Store(Order::Plain)),
            Op::Call(_) | Op::CallVirtual { .. } | Op::CallNative(_) => !has_handlers,
            _ => true,
        };
        before.iter().all(|&block| {
            let data = &graph.blocks[block];
            let start = if block == self.home.0 { self.home.1 + 1 } else { 0 };
            let stop = |point: &Point| {
                if let Point::In(own, index) = *point { (own == block).then_some(index) } else { None }
            };
            let stop = points.iter().find_map(stop);
            let passes_exit = stop.is_none_or(|index| index + 1 == data.body.len());
            !(passes_exit && has_handler(data))
                && data.body[start..stop.unwrap_or(data.body.len())].iter().all(is_harmless)
        })
    }

    /// Appends the nodes that make a copy of `original`, and returns that.
    fn copy(
        &self,
        graph: &mut Graph,
        original: Value,
        classes: &dyn Classes,
        nodes: &mut Vec<Value>,
    ) -> Value {
        let copy = graph.nodes.push(graph.nodes[original].clone());
        let mut stores = vec![copy];
        for &(place, index) in &self.stored {
            let index = matches!(place, Place::Element(_)).then(|| graph.new_constant(index.into()));
            let args = |object, value: Option<Value>| {
                Vec::from_iter([Some(object), index, value].into_iter().flatten())
            };
            let load = Op::Memory(place, Access::Load(Order::Plain));
            let load = Node::new(load, &args(original, None), Some(place.kind(classes).into()));
            let load = graph.nodes.push(Node { stamp: declared_stamp(place, classes), ..load });
            nodes.extend(index.into_iter().chain([load]));
            let store =
                Node::new(Op::Memory(place, Access::Store(Order::Plain)), &args(copy, Some(load)), None);
            stores.push(graph.nodes.push(store));
        }
        // Its constructor's fence has stayed behind.
        stores.extend(
            (!self.stored.is_empty())
                .then(|| graph.nodes.push(Node::new(Op::Fence(Order::Plain), &[], None))),
        );
        nodes.extend(stores);
        copy
    }
}

fn insert(graph: &mut Graph, mut insertions: OrderedMap<Point, Vec<Value>>) {
    // From the end of each block, so that the indices stay true.
    insertions
        .sort_by_key(|point, _| std::cmp::Reverse(if let Point::In(_, index) = *point { index } else { 0 }));
    for (point, nodes) in insertions {
        match point {
            Point::In(block, index) => _ = graph.blocks[block].body.splice(index..index, nodes),
            Point::On(edge) => {
                let is_cold = graph.blocks[edge.0].cold || graph.blocks[graph.edge(edge).target].cold;
                let block = graph.split_edge(edge, is_cold);
                graph.blocks[block].body = nodes;
            }
        }
    }
}
