//! What a method does with its parameters, and so what it would gain from knowing them.

use crate::edit::exit_uses;
use ir::{Access, BinaryOp, Graph, Node, Op, Place};
use model::MethodId;

/// What a method does with one of its parameters.
#[derive(Clone, Default)]
pub(super) struct Uses {
    /// A constant would fold something.
    pub folds: bool,
    /// A constant would save a division.
    pub divides: bool,
    /// Its exact class would bind a call.
    pub dispatches: bool,
    pub escapes: bool,
    /// The methods that it is passed to, each with its index there.
    pub passed_to: Vec<(MethodId, usize)>,
}

/// What a node does with one of its arguments, if that is an object.
pub(super) enum Use {
    Inspects,
    Dispatches,
    PassesTo(MethodId),
    Escapes,
}

pub(super) fn use_of(node: &Node, index: usize) -> Use {
    match node.op {
        Op::Call(method) => Use::PassesTo(method),
        Op::CallVirtual { .. } if index == 0 => Use::Dispatches,
        Op::Memory(Place::Field(_) | Place::Element(_), Access::Load(_) | Access::Store(_)) if index == 0 => {
            Use::Inspects
        }
        Op::Check(_) | Op::Compare(_) | Op::InstanceOf(_) | Op::ClassOf | Op::Length => Use::Inspects,
        Op::MonitorEnter | Op::MonitorExit => Use::Inspects,
        _ => Use::Escapes,
    }
}

/// In a compact graph, the parameters are the first values.
pub(super) fn of_parameters(graph: &Graph) -> Vec<Uses> {
    let mut all = vec![Uses::default(); graph.parameters().len()];
    for node in graph.nodes.values() {
        for (index, arg) in node.args.iter().enumerate() {
            let Some(uses) = all.get_mut(arg.as_u32() as usize) else { continue };
            uses.divides |= index == 1 && matches!(node.op, Op::Binary(BinaryOp::Div | BinaryOp::Rem));
            uses.folds |= match node.op {
                Op::Compare(_) => graph.constant(node.args[1 - index]).is_some(),
                Op::Binary(BinaryOp::Div | BinaryOp::Rem) => index == 1,
                Op::InstanceOf(_) | Op::IsSubtype => true,
                _ => false,
            };
            match use_of(node, index) {
                Use::Inspects => {}
                Use::Dispatches => uses.dispatches = true,
                Use::PassesTo(method) => uses.passed_to.push((method, index)),
                Use::Escapes => uses.escapes = true,
            }
        }
    }
    for exit in graph.blocks.values().map(|data| &data.exit) {
        for value in exit_uses(exit) {
            let Some(uses) = all.get_mut(value.as_u32() as usize) else { continue };
            uses.folds |= exit.operand() == Some(value) && !exit.edges().is_empty();
            uses.escapes = true;
        }
    }
    all
}
