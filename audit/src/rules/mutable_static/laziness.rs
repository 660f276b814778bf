//! Tells the writes that fill a cache from others, by the test that guards them.

use crate::body::{Body, Extent};
use crate::library::{matches, names};
use crate::objects::{Heap, Operation};
use cranelift_entity::SecondaryMap;
use ir::{Access, Block, Condition, Dominators, Exit, Graph, Op, Place, Value};
use model::MethodId;
use rustc_hash::FxHashMap;

const LOOKUPS: &[&str] = &["contains", "containsKey", "get", "getAcquire", "putIfAbsent"];
const FILLS: &[&str] = &["compareAndSet", "lazySet", "put", "set"];

/// From the least alarming to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Purpose {
    /// It empties a collection, which says nothing about what fills that.
    Eviction,
    /// It fills a field or an element that was empty.
    Cache,
    /// It adds an entry that was missing.
    Table,
    State,
}

pub struct Guards<'a> {
    heap: &'a Heap<'a>,
    /// For each node of a method, the purpose that a write has there.
    purposes: FxHashMap<MethodId, SecondaryMap<Value, Option<Purpose>>>,
}

impl<'a> Guards<'a> {
    pub fn new(heap: &'a Heap<'a>) -> Guards<'a> {
        Guards { heap, purposes: FxHashMap::default() }
    }

    pub fn purpose(&mut self, at: Operation) -> Purpose {
        let (heap, body) = (self.heap, self.heap.body(at));
        self.purposes.entry(body.method()).or_insert_with(|| purposes(heap, body))[at.value]
            .unwrap_or(Purpose::State)
    }
}

fn purposes(heap: &Heap, body: &Body) -> SecondaryMap<Value, Option<Purpose>> {
    let (graph, dominators) = (&*body.graph, Dominators::new(&body.graph));
    let name = |value: Value| match graph.nodes[value].op {
        Op::Call(method) | Op::CallVirtual { method, .. } => names(heap.classes, method).1,
        _ => "",
    };
    let stored = |(_, value): (Block, Value)| match graph.nodes[value].op {
        Op::Memory(place, Access::Store(_)) => Some(place),
        _ => None,
    };
    let stored: Vec<Place> = body.operations(Extent::Whole).filter_map(stored).collect();
    // A value that the method goes on to replace, if it is null, zero or false.
    let is_probe = |value: Value| match graph.nodes[value].op {
        Op::Memory(place, Access::Load(_)) => stored.contains(&place),
        _ => matches(name(value), LOOKUPS),
    };
    let mut is_guarded = SecondaryMap::<Block, bool>::new();
    for &block in dominators.reverse_postorder() {
        let absent = dominators.sole_entry(block).and_then(|(from, edge)| absent_value(graph, from, edge));
        is_guarded[block] = dominators.idom(block).is_some_and(|parent| is_guarded[parent])
            || absent.is_some_and(|value| {
                is_probe(value) || merged_values(graph, &dominators, value).any(is_probe)
            });
    }
    let mut purposes = SecondaryMap::new();
    for (block, value) in body.operations(Extent::Whole) {
        let node = &graph.nodes[value];
        purposes[value] = match name(value) {
            "computeIfAbsent" | "putIfAbsent" => Some(Purpose::Table),
            "clear" | "poll" | "remove" => Some(Purpose::Eviction),
            "compareAndSet" if node.args.iter().any(|&it| graph.constant(it) == Some(ir::Constant::Null)) => {
                Some(Purpose::Cache)
            }
            _ if !is_guarded[block] || node.args.last().is_some_and(|&it| is_count(graph, it)) => None,
            "" => Some(Purpose::Cache),
            name => {
                matches(name, FILLS).then_some(if name == "put" { Purpose::Table } else { Purpose::Cache })
            }
        };
    }
    purposes
}

/// The value that is null, zero, false or a placeholder along this edge.
fn absent_value(graph: &Graph, from: Block, edge: usize) -> Option<Value> {
    let Exit::Branch { condition, .. } = graph.blocks[from].exit else { return None };
    let node = &graph.nodes[condition];
    let is_sentinel = |value: Value| match graph.nodes[value].op {
        Op::Const(constant) => constant.is_zero() || constant.integer() == Some(-1),
        Op::Memory(Place::Static(_), _) => graph.nodes[value].ty == Some(ir::Type::Ref),
        _ => false,
    };
    match node.op {
        Op::Compare(test @ (Condition::Eq | Condition::Ne)) => {
            (is_sentinel(node.args[1]) && (test == Condition::Eq) == (edge == 0)).then_some(node.args[0])
        }
        _ => (edge == 1).then_some(condition),
    }
}

/// The arguments of a block's parameter.
fn merged_values<'a>(
    graph: &'a Graph,
    dominators: &'a Dominators,
    value: Value,
) -> impl Iterator<Item = Value> {
    let blocks = dominators.reverse_postorder().iter().filter(move |_| graph.nodes[value].op == Op::Param);
    let found = blocks.filter_map(move |&block| {
        Some((block, graph.blocks[block].params.iter().position(|&it| it == value)?))
    });
    found.flat_map(move |(block, index)| {
        dominators
            .incoming(block)
            .filter_map(move |(from, edge)| graph.blocks[from].exit.edges()[edge].args.get(index).copied())
    })
}

/// Whether it is a field's value plus something, as in a count of misses.
fn is_count(graph: &Graph, value: Value) -> bool {
    let node = &graph.nodes[value];
    matches!(node.op, Op::Binary(ir::BinaryOp::Add | ir::BinaryOp::Sub))
        && matches!(graph.nodes[node.args[0]].op, Op::Memory(..))
        && graph.constant(node.args[1]).is_some()
}
