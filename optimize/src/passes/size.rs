//! Estimates of the size of machine code, in instructions.

use ir::{Access, Block, Check, Exit, Graph, Node, Op, Type};

pub(crate) type Size = i32;

pub(super) fn of_node(graph: &Graph, node: &Node) -> Size {
    let arguments = node.args.len() as Size;
    let stores_reference = || node.args.last().is_some_and(|&last| graph.nodes[last].ty == Some(Type::Ref));
    match node.op {
        Op::Param | Op::Const(_) | Op::KeepAlive | Op::Fence(_) => 0,
        Op::Memory(_, Access::Load(_)) => 1,
        Op::Memory(..) if stores_reference() => 4,
        Op::Check(Check::NotNull | Check::NotZero | Check::ArraySize) => 2,
        Op::Check(Check::Bounds) | Op::InstanceOf(_) | Op::Initialize(_) => 3,
        Op::Check(Check::Cast(_) | Check::Store) | Op::IsSubtype => 6,
        Op::Call(_) | Op::Clone | Op::ArrayCopy => 3 + arguments,
        Op::CallVirtual { .. } | Op::CallNative(_) => 6 + arguments,
        Op::New(_) | Op::MonitorEnter | Op::MonitorExit => 10,
        Op::NewArray(_) | Op::NewArrayLike => 14,
        _ => 1,
    }
}

pub(super) fn of_block(graph: &Graph, block: Block) -> Size {
    let data = &graph.blocks[block];
    let exit = match &data.exit {
        Exit::Jump(_) | Exit::Return(_) | Exit::Unreachable => 0,
        Exit::Switch { edges, .. } => 2 + edges.len() as Size,
        _ => 1,
    };
    exit + data.body.iter().map(|&value| of_node(graph, &graph.nodes[value])).sum::<Size>()
}

pub(super) fn of_blocks(graph: &Graph, blocks: impl IntoIterator<Item = Block>) -> Size {
    blocks.into_iter().map(|block| of_block(graph, block)).sum()
}
