//! Makes a method count its entries, edges and calls.

use super::keys::{self, Keys};
use crate::edit::{Edit, compact};
use abi::profile::{CALL, ENTER, EdgeCounter};
use abi::symbols::NativeStyle;
use ir::{Access, BinaryOp, Builder, Constant, Graph, Native, Node, Op, Order, Place, Type, Value};
use model::{Classes, Kind};
use profile::Key;
use std::mem::offset_of;
use std::sync::Arc;

/// `number` is the method's place in the profile. The graph is compact, before and after.
pub(crate) fn run(graph: Graph, number: usize, classes: &dyn Classes) -> Graph {
    let keys = Keys::of(&graph, classes);
    let edges = keys.exits.iter().flat_map(|&(block, key)| {
        keys::of_edges(&graph.blocks[block].exit, key)
            .enumerate()
            .map(move |(index, key)| ((block, index), key))
    });
    let edges: Vec<_> = edges.collect();
    let mut builder = Builder { classes, graph, block: Graph::ENTRY, state: None, handler: None };
    let mut calls = keys.calls.iter().zip(0..).peekable();
    let mut context = None;
    for block in builder.graph.blocks.keys() {
        builder.block = block;
        let body = std::mem::take(&mut builder.graph.blocks[block].body);
        let context = *context.get_or_insert_with(|| {
            let args = [number, edges.len(), keys.calls.len()].map(|count| builder.constant(count as i32));
            call_runtime(&mut builder, ENTER, &args, Some(Type::I64))
        });
        for value in body {
            if let Some((&(_, Key(key)), index)) = calls.next_if(|((call, _), _)| *call == value) {
                let node = &builder.graph.nodes[value];
                let receiver = matches!(node.op, Op::CallVirtual { .. }).then(|| node.args[0]);
                let receiver = receiver.unwrap_or_else(|| builder.constant(Constant::Null));
                let [index, key] = [index, key as i32].map(|number| builder.constant(number));
                call_runtime(&mut builder, CALL, &[context, index, key, receiver], None);
            }
            builder.graph.blocks[block].body.push(value);
        }
    }
    for (index, (edge, key)) in edges.into_iter().enumerate() {
        let is_cold = builder.graph.blocks[builder.graph.edge(edge).target].cold;
        builder.block = builder.graph.split_edge(edge, is_cold);
        count_edge(&mut builder, context.expect("a graph has an entry"), index, key);
    }
    compact(&mut builder.graph);
    builder.graph
}

fn call_runtime(builder: &mut Builder, symbol: &str, args: &[Value], result: Option<Type>) -> Value {
    let native = Native { symbol: symbol.into(), style: NativeStyle::Leaf };
    builder.push_node(Node::new(Op::CallNative(Arc::new(native)), args, result))
}

fn count_edge(builder: &mut Builder, context: Value, index: usize, Key(key): Key) {
    let access = |kind, access: fn(Order) -> Access| Op::Memory(Place::Raw(kind), access(Order::Plain));
    let null = builder.constant(Constant::Null);
    let counters = builder.push(access(Kind::Long, Access::Load), &[null, context]);
    let [at_count, at_key] = [offset_of!(EdgeCounter, count), offset_of!(EdgeCounter, key)].map(|offset| {
        let offset = builder.constant(Constant::Long((index * size_of::<EdgeCounter>() + offset) as i64));
        builder.binary(BinaryOp::Add, counters, offset)
    });
    let (key, one) = (builder.constant(key as i32), builder.constant(Constant::Long(1)));
    builder.push(access(Kind::Int, Access::Store), &[null, at_key, key]);
    let count = builder.push(access(Kind::Long, Access::Load), &[null, at_count]);
    let count = builder.binary(BinaryOp::Add, count, one);
    builder.push(access(Kind::Long, Access::Store), &[null, at_count, count]);
}
