//! The flows that carry a frame state's values to the entry that resumes it.

use super::builder::{Builder, Path};
use super::{FlowGraph, FlowKind, Local, LocalFlow};
use crate::lattice::Filter;
use deopt::Resumption;
use ir::{Entry, Graph, Node, Op};
use model::MethodId;
use optimize::Context;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Transfer {
    /// Gives the method's target this entry.
    Enter { method: MethodId, entry: Entry },
    /// `[x]`: sends a value to that entry.
    Save { method: MethodId, entry: Entry, index: u16 },
    /// What the target of an inlined callee returns is the result of the entry's call.
    Finish { method: MethodId, entry: Entry, callee: MethodId },
    /// In a target: what was saved.
    Restore { entry: Entry, index: u16 },
}

impl Transfer {
    /// The index of the result of the call that an entry is inside.
    pub const RESULT: u16 = u16::MAX;
}

impl FlowGraph {
    /// `graph` has nothing but parameters.
    pub fn stub(graph: &Graph, context: Context) -> FlowGraph {
        let mut stub = FlowGraph::build(graph, context);
        let (inputs, predicate) = ([Local::NEVER; 2], Local::ALWAYS);
        stub.flows.push(LocalFlow {
            kind: FlowKind::Return,
            filter: Filter::ALL,
            inputs,
            predicate,
            frame: None.into(),
        });
        stub
    }
}

impl Builder<'_> {
    /// `outcome` is the result of a call, or the failure of a check.
    pub(super) fn leave_through(&mut self, node: &Node, outcome: Local) {
        let (Some(resumption), Some(state)) = (Resumption::of(&node.op), node.state) else { return };
        let path = Path::under(if matches!(node.op, Op::Check(_)) { outcome } else { self.predicate });
        self.along(path, |builder| {
            let mut callee = None;
            for (entry, state) in deopt::frames(builder.graph, state) {
                let method = state.method;
                builder.add(FlowKind::Transfer(Transfer::Enter { method, entry }), &[]);
                let mut saved: Vec<_> =
                    state.values.iter().flatten().map(|&it| builder.flow_of(it)).zip(0..).collect();
                match callee.replace(method) {
                    Some(callee) => {
                        _ = builder.add(FlowKind::Transfer(Transfer::Finish { method, entry, callee }), &[])
                    }
                    None => saved
                        .extend((resumption == Resumption::Inside).then_some((outcome, Transfer::RESULT))),
                }
                for (value, index) in saved {
                    builder.add(FlowKind::Transfer(Transfer::Save { method, entry, index }), &[value]);
                }
            }
        });
    }

    pub(super) fn transfer(&mut self, transfer: ir::Transfer, node: &Node) -> Local {
        let (entry, index) = match transfer {
            ir::Transfer::Checkpoint | ir::Transfer::WhichEntry => return Local::ALWAYS,
            ir::Transfer::Restore { entry, index } => (entry, index),
            ir::Transfer::Resume(entry) => (entry, Transfer::RESULT),
        };
        let flow = self.add_filtered(
            FlowKind::Transfer(Transfer::Restore { entry, index }),
            Filter::Within(node.stamp),
            &[],
        );
        if index == Transfer::RESULT {
            self.predicate = flow;
        }
        flow
    }
}
