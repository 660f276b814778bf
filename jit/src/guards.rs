//! Turns checks and checkpoints into branches to blocks that deoptimize.

use crate::Request;
use crate::catalog::{Catalog, symbols};
use abi::symbols::NativeStyle;
use cranelift_entity::SecondaryMap;
use deopt::Resumption;
use ir::{
    Access, Block, BlockData, Builder, Check, Condition, Constant, Edge, Exit, Graph, Native, Node, Op,
    Order, Place, Type, Value,
};
use model::Kind;
use std::sync::Arc;

/// Afterwards only those blocks' states have values, so nothing else keeps an object from being replaced.
pub(crate) fn expand(graph: Graph, catalog: &Catalog, validity: u64) -> Graph {
    let mut builder = Builder { classes: catalog, graph, block: Graph::ENTRY, state: None, handler: None };
    let mut positions = SecondaryMap::new();
    for block in builder.graph.reverse_postorder() {
        builder.block = block;
        let data = &mut builder.graph.blocks[block];
        let (body, exit, cold) = (std::mem::take(&mut data.body), std::mem::take(&mut data.exit), data.cold);
        for value in body {
            let node = builder.graph.nodes[value].clone();
            if let (Some(Resumption::Before), Some(state)) = (Resumption::of(&node.op), node.state) {
                let exit = BlockData { exit: Exit::Deoptimize(state), cold: true, ..BlockData::default() };
                let (failed, passed) = (builder.graph.blocks.push(exit), builder.new_block());
                guard(&mut builder, &node, [passed, failed], validity);
                builder.graph.blocks[passed].cold = cold;
                builder.block = passed;
            } else {
                builder.graph.nodes[value].state =
                    node.state.map(|it| optimize::position(&mut builder.graph, it, &mut positions));
                builder.graph.blocks[builder.block].body.push(value);
            }
        }
        builder.exit(exit);
    }
    builder.graph
}

fn guard(builder: &mut Builder, node: &Node, targets: [Block; 2], validity: u64) {
    let [passed, failed] = targets.map(|block| Edge::new(block, &[]));
    let args = &node.args;
    let against_zero = |builder: &mut Builder, condition| {
        let zero = builder.constant(Constant::zero(builder.graph.nodes[args[0]].ty.expect("it is a value")));
        builder.compare(condition, zero, args[0])
    };
    let condition = match node.op {
        Op::Check(Check::NotNull | Check::NotZero) => against_zero(builder, Condition::Ne),
        Op::Check(Check::ArraySize) => against_zero(builder, Condition::Le),
        Op::Check(Check::Bounds) => builder.compare(Condition::Below, args[0], args[1]),
        Op::Check(Check::Cast(class)) => {
            let (is_null, next) = (against_zero(builder, Condition::Eq), builder.new_block());
            builder.exit(Exit::Branch { condition: is_null, edges: [passed.clone(), Edge::new(next, &[])] });
            builder.block = next;
            builder.push(Op::InstanceOf(class), args)
        }
        // While the graph is optimized this is a plain load, which orders nothing and is never reused.
        _ => {
            let args = [builder.constant(Constant::Null), builder.constant(validity as i64)];
            builder.push(Op::Memory(Place::Raw(Kind::Int), Access::Load(Order::Plain)), &args)
        }
    };
    builder.exit(Exit::Branch { condition, edges: [passed, failed] });
}

/// Keeps Cranelift from merging the loads of the validity, and counts them.
pub(crate) fn fix(graph: &mut Graph, request: &Request) -> usize {
    let address = Some(Constant::Long(request.validity as i64));
    let is_guard = |graph: &Graph, value: Value| {
        let node = &graph.nodes[value];
        matches!(node.op, Op::Memory(Place::Raw(_), _)) && graph.constant(node.args[1]) == address
    };
    let mut count = 0;
    for block in graph.reverse_postorder() {
        for index in (0..graph.blocks[block].body.len()).rev() {
            let value = graph.blocks[block].body[index];
            if !is_guard(graph, value) {
                continue;
            }
            graph.nodes[value].op = Op::Memory(Place::Raw(Kind::Int), Access::Load(Order::Ordered));
            if request.is_stressed {
                let number = graph.nodes.push(Node::new(Op::Const(count.into()), &[], Some(Type::I32)));
                graph.blocks[block].body.insert(index, number);
                let native = Op::CallNative(Arc::new(Native {
                    symbol: symbols::STRESS.into(),
                    style: NativeStyle::Leaf,
                }));
                graph.nodes[value] =
                    Node::new(native, &[graph.nodes[value].args[1], number], Some(Type::I32));
            }
            count += 1;
        }
    }
    count as usize
}
