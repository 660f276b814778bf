//! Puts before a loop over arrays a [vector loop](ir::vector), which does most of its iterations.
//!
//! The loop must have lost its checks, and so cannot throw. It stays, for the last few iterations and for arrays that
//! overlap in the wrong way.

mod accesses;
mod branches;
mod lanes;
mod reductions;

use super::body::has_no_effect;
use super::prelude::Prelude;
use super::progression::Progression;
use super::unroll::mark_as_remainder;
use super::{Heat, Nest, is_small, size_of};
use crate::context::World;
use crate::edit::Edit;
use crate::passes::size::Size;
use accesses::Accesses;
use ir::{BinaryOp, Block, Condition, Dominators, Edge, Exit, Graph, Loop, Node, Op, Type, Value};
use lanes::Lanes;
use model::Classes;
use reductions::Reduction;

const MAX_LOOP_SIZE: Size = 100;
const MAX_BLOCKS: usize = 16;
const MIN_TRIPS: i64 = 16;
/// So many iterations run between two polls.
const STRIP: i64 = 1 << 16;

pub(crate) fn run(graph: &mut Graph, world: World) -> bool {
    let (classes, heat) = (world.classes, Heat::of(graph, world));
    let nest = Nest::new(graph, |graph, found| {
        let is_plain = |&block: &Block| {
            let data = &graph.blocks[block];
            let mut ops = data.body.iter().map(|&value| &graph.nodes[value].op);
            matches!(data.exit, Exit::Jump(_) | Exit::Branch { .. })
                && ops.all(|op| op.is_pure() || matches!(op, Op::Memory(..)))
        };
        is_small(graph, found, MAX_LOOP_SIZE)
            && found.blocks.len() <= MAX_BLOCKS
            && found.blocks.iter().all(is_plain)
            && has_no_effect(graph, found.header)
            && heat.expects(graph, found, MIN_TRIPS as f64)
    });
    let mut has_changed = false;
    for (found, preheader) in nest.entered(graph) {
        let prelude = Prelude::new(graph, &nest, found, preheader);
        has_changed |=
            Vectorizer { prelude, dominators: &nest.dominators, found, classes }.run(preheader).is_some();
    }
    has_changed
}

struct Vectorizer<'a> {
    prelude: Prelude<'a>,
    dominators: &'a Dominators,
    found: &'a Loop,
    classes: &'a dyn Classes,
}

/// What one of the header's parameters does.
enum Variable {
    Counts(Progression),
    Reduces(Reduction),
}

/// The iterations of one vector loop. Both are `I64`s.
#[derive(Clone, Copy)]
struct Strip {
    done: Value,
    count: Value,
}

impl Vectorizer<'_> {
    /// Changes nothing that can be reached until it is sure to succeed.
    fn run(mut self, preheader: Block) -> Option<()> {
        let (header, entry) = (self.found.header, self.prelude.entry.clone());
        let back_edge = self
            .prelude
            .body
            .only_back_edge()
            .filter(|_| self.prelude.body.leaves_by_header(self.prelude.graph))?;
        let test = self.prelude.exit_test(header)?;
        let trips = self.prelude.trips(&test);
        if trips.as_constant().is_some_and(|trips| trips < MIN_TRIPS) {
            return None;
        }
        self.prelude.guard_at_most(&MIN_TRIPS.into(), &trips);
        let accesses = self.guard_accesses(&trips)?;
        let params = self.prelude.graph.blocks[header].params.clone();
        let nexts = self.prelude.graph.edge(back_edge).args.clone();
        let variable = |(&param, next)| match self.prelude.progression(param) {
            Some(progression) => Some(Variable::Counts(progression)),
            None => self.reduction(param, next).map(Variable::Reduces),
        };
        let variables: Vec<_> = params.iter().zip(nexts).map(variable).collect::<Option<_>>()?;

        // It has a parameter for each of the header's, and then the number of iterations that are done.
        let strips = self.prelude.graph.new_block(Exit::Unreachable, false);
        let types: Vec<_> =
            params.iter().map(|&param| self.prelude.type_of(param)).chain([Type::I64]).collect();
        let mut state: Vec<_> =
            types.into_iter().map(|ty| self.prelude.graph.new_param(strips, Some(ty))).collect();
        let (done, zero) = (state.pop()?, self.prelude.constant(0i64));
        let total = self.prelude.value_of(&trips, Type::I64);
        let before = self.prelude.mark();
        let done = self.strip(&accesses, &variables, &mut state, done, total)?;

        let left = self.prelude.binary(BinaryOp::Sub, total, done);
        let least = self.prelude.constant(MIN_TRIPS);
        let condition = self.prelude.compare(Condition::Le, least, left);
        let onward = [Edge::new(strips, &[&state[..], &[done]].concat()), Edge::new(header, &state)];
        self.prelude.graph.blocks[strips].exit = Exit::Branch { condition, edges: onward };
        self.prelude.append_since(before, strips);
        self.prelude.graph.blocks[preheader].exit =
            Exit::Jump(Edge::new(strips, &[&entry.args[..], &[zero]].concat()));
        self.prelude.place(preheader, &entry);
        mark_as_remainder(self.prelude.graph, &test);
        Some(())
    }

    /// Runs one strip, and advances `state` past it. Returns the number of iterations that are then done.
    fn strip(
        &mut self,
        accesses: &Accesses,
        variables: &[Variable],
        state: &mut [Value],
        done: Value,
        total: Value,
    ) -> Option<Value> {
        let left = self.prelude.binary(BinaryOp::Sub, total, done);
        let left = self.prelude.with_number(BinaryOp::Min, left, STRIP);
        // The granule is known only once the steps are.
        let mask = self.prelude.push(Op::Param, &[], Type::I64);
        let strip = Strip { done, count: self.prelude.binary(BinaryOp::And, left, mask) };

        // A vector loop has one result, so each reduction reads the arrays again.
        let reductions = variables.iter().enumerate().filter_map(|(index, variable)| match variable {
            Variable::Reduces(reduction) => Some(Some((index, reduction))),
            Variable::Counts(_) => None,
        });
        let mut passes: Vec<_> = reductions.collect();
        match passes.len() {
            0 if accesses.has_stores() => passes.push(None),
            1 => {}
            2.. if !accesses.has_stores() => {}
            _ => return None,
        }
        let (mut granule, mut cost) = (1, 0.0);
        for pass in passes {
            let (vector, inputs) = Lanes::build(self, accesses, strip, pass.map(|it| it.1))?;
            (granule, cost) = (granule.max(vector.granule()), cost + lanes::cost(&vector));
            let ty = vector.reduction().map(|(_, kind)| kind.into());
            let result = self.prelude.push_node(Node::new(Op::Vector(vector.into()), &inputs, ty));
            if let Some((index, reduction)) = pass {
                state[index] = reduction.accumulate(&mut self.prelude, state[index], result);
            }
        }
        self.prelude.graph.nodes[mask].op = Op::Const((-i64::from(granule)).into());
        let done = self.prelude.binary(BinaryOp::Add, done, strip.count);
        for (value, variable) in state.iter_mut().zip(variables) {
            if let &Variable::Counts(progression) = variable {
                *value = self.prelude.advance(progression, done);
            }
        }
        (cost < f64::from(size_of(self.prelude.graph, self.found))).then_some(done)
    }
}
