//! Joins the frames that arrive at a node, with a block parameter only where a live slot's values differ.

use super::Parser;
use super::frame::{Frame, Operand, Slot};
use super::references::{ReferenceType, Source};
use crate::bytecode::{Invalid, Loops, NodeId, NodeKind};
use ir::{Block, Edge, Exit, Graph, Stamp, Type};
use smallvec::SmallVec;
use std::cmp::Reverse;

/// Edges that leave with the same frame. Their target is filled in when its block exists.
pub struct Arrival {
    /// Each is a block, and an index among its exit's edges.
    pub edges: SmallVec<[(Block, usize); 1]>,
    pub frame: Frame,
}

/// A node that has been parsed, but where more edges may arrive.
#[derive(Clone)]
pub struct Header {
    block: Block,
    frame: Frame,
    /// The slots that are parameters.
    parameters: Vec<usize>,
}

pub fn pending_edge() -> Edge {
    Edge::new(Graph::ENTRY, &[])
}

impl Parser<'_> {
    /// Ends the current block with a jump that takes the current frame along.
    pub(super) fn jump(&mut self, target: NodeId) -> Result<(), Invalid> {
        self.builder.exit(Exit::Jump(pending_edge()));
        let frame = std::mem::take(&mut self.frame);
        self.leave(0, target, frame)
    }

    /// Leads one edge of the current block's exit to `target`.
    pub(super) fn leave(&mut self, edge: usize, target: NodeId, frame: Frame) -> Result<(), Invalid> {
        self.arrive(target, Arrival { edges: [(self.builder.block, edge)].into(), frame })
    }

    pub(super) fn arrive(&mut self, target: NodeId, arrival: Arrival) -> Result<(), Invalid> {
        let Some(header) = &self.headers[target] else {
            let arrivals = &mut self.arrivals[target.as_u32() as usize];
            if arrivals.is_empty() {
                self.ready.push(Reverse(target));
            }
            arrivals.push(arrival);
            return Ok(());
        };
        check_depths(&header.frame, &arrival.frame)?;
        for &index in &header.parameters {
            let fits = match (header.frame.slots[index], arrival.frame.slots[index]) {
                (Slot::Operand(parameter), Slot::Operand(argument)) if parameter.ty == argument.ty => {
                    self.references.join(parameter.reference, argument.reference)
                }
                _ => false,
            };
            if !fits {
                return Err("Inconsistent types in a loop".into());
            }
        }
        connect(&mut self.builder.graph, &arrival, header.block, &header.parameters);
        Ok(())
    }

    /// Starts the node's block, and makes its frame the current one.
    pub(super) fn enter(&mut self, node: NodeId) -> Result<(), Invalid> {
        let mut arrivals = std::mem::take(&mut self.arrivals[node.as_u32() as usize]);
        let is_landing = matches!(self.flow.nodes[node].kind, NodeKind::Landing);
        let is_header = match self.loops {
            Loops::Natural(written) => written[node].is_some(),
            Loops::Irreducible => true,
        };
        let is_straight = arrivals.len() == 1 && !is_header;
        if is_straight
            && let (from, _) = arrivals[0].edges[0]
            && let Exit::Jump(_) = self.builder.graph.blocks[from].exit
        {
            self.builder.block = from;
            self.frame = arrivals.swap_remove(0).frame;
            return Ok(());
        }

        let block = self.builder.new_block();
        self.builder.block = block;
        if is_landing {
            self.builder.add_param(block, Type::Ref);
        }
        if is_straight {
            connect(&mut self.builder.graph, &arrivals[0], block, &[]);
            self.frame = arrivals.swap_remove(0).frame;
            return Ok(());
        }
        let parameters = self.merge(node, &arrivals)?;
        for arrival in &arrivals {
            connect(&mut self.builder.graph, arrival, block, &parameters);
        }
        if is_header {
            self.headers[node] = Some(Box::new(Header { block, frame: self.frame.clone(), parameters }));
        }
        Ok(())
    }

    /// Sets the current frame, and returns the slots that have become parameters.
    fn merge(&mut self, node: NodeId, arrivals: &[Arrival]) -> Result<Vec<usize>, Invalid> {
        let mut frame = arrivals[0].frame.clone();
        for Arrival { frame: other, .. } in &arrivals[1..] {
            check_depths(&frame, other)?;
            frame.is_cold &= other.is_cold;
            frame.is_this_uninitialized |= other.is_this_uninitialized;
            let common = frame.locks.iter().zip(&other.locks).take_while(|(a, b)| a == b).count();
            frame.locks.truncate(common);
        }
        if let Loops::Irreducible = self.loops {
            // Only the method's own lock is sure to be defined on the edges that are still to come.
            frame.locks = self.method_lock.into_iter().collect();
        }

        let mut parameters = Vec::new();
        for index in 0..frame.slots.len() {
            let is_stack = index >= frame.locals;
            let may_change = match self.loops {
                Loops::Natural(written) => {
                    written[node].as_ref().is_some_and(|written| is_stack || written.contains(index))
                }
                Loops::Irreducible => true,
            };
            let first = frame.slots[index];
            let slots = arrivals.iter().map(|arrival| arrival.frame.slots[index]);
            if first == Slot::Empty || !may_change && slots.clone().all(|slot| slot == first) {
                continue;
            }
            if !slots.clone().all(|slot| slot.is_like(first)) {
                if is_stack {
                    return Err("Mismatched stack types".into());
                }
                frame.slots[index] = Slot::Empty;
            } else if let Slot::Operand(mut merged) = first {
                let operands = slots.filter_map(Slot::operand);
                if may_change || operands.clone().any(|operand| operand.value != merged.value) {
                    if !is_stack && !self.live[node].contains(index) {
                        frame.slots[index] = Slot::Empty;
                        continue;
                    }
                    merged.value = self.builder.add_param(self.builder.block, merged.ty);
                    parameters.push(index);
                    if !may_change {
                        self.describe_parameter(merged, operands.clone());
                    }
                }
                merged.non_null = !may_change && operands.clone().all(|operand| operand.non_null);
                if merged.ty == Type::Ref {
                    merged.reference = self.merge_references(merged.reference, operands, may_change);
                }
                frame.slots[index] = Slot::Operand(merged);
            }
        }
        self.frame = frame;
        Ok(parameters)
    }

    /// Records what all of a parameter's arguments have in common.
    fn describe_parameter(&mut self, parameter: Operand, mut arguments: impl Iterator<Item = Operand>) {
        match parameter.ty {
            Type::I32 if arguments.all(|argument| self.booleans.contains(argument.value)) => {
                self.booleans.insert(parameter.value);
            }
            Type::Ref => {
                let nodes = &mut self.builder.graph.nodes;
                let stamps = arguments.map(|argument| nodes[argument.value].stamp);
                let common = stamps.reduce(|a, b| Stamp {
                    class: a.class.filter(|_| a.class == b.class),
                    exact: a.exact && b.exact && a.class == b.class,
                    non_null: a.non_null && b.non_null,
                });
                nodes[parameter.value].stamp = common.unwrap_or_default();
            }
            _ => {}
        }
    }

    fn merge_references(
        &mut self,
        first: ReferenceType,
        operands: impl Iterator<Item = Operand> + Clone,
        may_change: bool,
    ) -> ReferenceType {
        let types = operands.map(|operand| operand.reference);
        // An object under construction has to be the same one on every edge.
        let is_final = !may_change || self.is_trusted || self.references.is_uninitialized(first);
        if is_final && types.clone().all(|ty| ty == first) {
            first
        } else {
            self.references.add(Source::Merge(types.collect()))
        }
    }
}

fn check_depths(a: &Frame, b: &Frame) -> Result<(), Invalid> {
    if a.stack_depth() == b.stack_depth() { Ok(()) } else { Err("Inconsistent stack height".into()) }
}

fn connect(graph: &mut Graph, arrival: &Arrival, target: Block, parameters: &[usize]) {
    for &(from, edge) in &arrival.edges {
        let operands = parameters.iter().filter_map(|&index| arrival.frame.slots[index].operand());
        graph.blocks[from].exit.edges_mut()[edge] =
            Edge::passing(target, operands.map(|it| it.value).collect());
    }
}
