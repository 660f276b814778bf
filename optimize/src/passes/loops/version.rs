//! Gives a small loop a version without checks, behind guards which prove that none of them can fail.
//!
//! Where a guard does not hold, a cold copy of the loop runs as it was, so exceptions keep their order.

mod hoisting;
mod ranges;

use super::prelude::Prelude;
use super::{Heat, Nest, copy_loop, decide, has_hot_call, insert_block, is_small, size_of};
use crate::context::World;
use crate::edit::{Aliases, Duplicator, EdgeId, Edit, tried_node};
use crate::passes::size::Size;
use ir::{Block, Dominators, Edge, Exit, Graph, Loop, Value};
use rustc_hash::{FxHashMap, FxHashSet};

const MAX_LOOP_SIZE: Size = 160;
const MAX_NEST_SIZE: Size = 100;

pub(crate) fn run(graph: &mut Graph, world: World) -> bool {
    version(graph, world, |graph, found| is_small(graph, found, MAX_LOOP_SIZE))
}

/// Takes the loops just around innermost ones, whose guards then have less to test each time.
pub(crate) fn run_on_nests(graph: &mut Graph, world: World) -> bool {
    let heat = Heat::of(graph, world);
    let loops = Nest::of(graph, |_, _| false).loops;
    version(graph, world, |graph, found| {
        !found.is_innermost
            && found.blocks.iter().all(|&block| loops.depth(block) <= found.depth + 1)
            && size_of(graph, found) <= MAX_NEST_SIZE
            && heat.expects(graph, found, 4.0)
    })
}

/// No two wanted loops may overlap.
fn version(graph: &mut Graph, world: World, is_wanted: impl Fn(&Graph, &Loop) -> bool) -> bool {
    let nest =
        Nest::new(graph, |graph, found| is_wanted(graph, found) && !has_hot_call(graph, &found.blocks));
    let mut chosen = nest.entered(graph);
    chosen.retain(|&(found, preheader)| Plan::new(graph, world, &nest, found, preheader).saves_checks());

    let mut duplicator = Duplicator::default();
    let mut slow_entries = FxHashMap::default();
    for (found, preheader) in chosen {
        let fast = insert_block(graph, &[(preheader, 0)]);
        let slow = graph.new_block(graph.blocks[fast].exit.clone(), true);
        let condition = graph.new_constant(true.into());
        graph.blocks[preheader].body.push(condition);
        graph.blocks[preheader].exit =
            Exit::Branch { condition, edges: [fast, slow].map(|it| Edge::new(it, &[])) };
        for copy in copy_loop(&mut duplicator, graph, found, (slow, 0)) {
            graph.blocks[copy].cold = true;
        }
        slow_entries.insert(found.header, slow);
    }
    if !duplicator.finish(graph) {
        return false;
    }

    // Copying has renamed values, so the plans are made anew.
    let nest = Nest::of(graph, |_, found| slow_entries.contains_key(&found.header));
    let mut aliases = Aliases::default();
    for (found, preheader) in nest.entered(graph) {
        let plan = Plan::new(graph, world, &nest, found, preheader);
        plan.apply(found, preheader, slow_entries[&found.header], &mut aliases);
    }
    aliases.apply(graph, &graph.reverse_postorder());
    true
}

/// Making one only adds garbage to the graph.
struct Plan<'a> {
    prelude: Prelude<'a>,
    world: World<'a>,
    /// The loads and lengths that leave the loop, each with its copy.
    hoisted: FxHashMap<Value, Value>,
    /// The checks that go.
    removed: FxHashSet<Value>,
    /// The edges that their branches always take.
    decided: Vec<EdgeId>,
    /// The branches that get a new condition, which stands in no block yet, and take that edge if it holds.
    restated: Vec<(EdgeId, Value)>,
}

impl<'a> Plan<'a> {
    fn new(graph: &'a mut Graph, world: World<'a>, nest: &Nest, found: &Loop, preheader: Block) -> Plan<'a> {
        let (hoisted, removed, decided, restated) = Default::default();
        let prelude = Prelude::new(graph, nest, found, preheader);
        let mut plan = Plan { prelude, world, hoisted, removed, decided, restated };
        let guarded = plan.hoist_invariants(found, &nest.dominators);
        plan.remove_range_checks(&guarded, &nest.dominators);
        plan
    }

    fn saves_checks(&self) -> bool {
        !self.removed.is_empty() || !self.decided.is_empty()
    }

    /// Whether every iteration runs the block, or data decides that. Then a correct program must expect it in any
    /// iteration, so guards on its behalf hardly fail.
    fn may_always_run(&mut self, block: Block, dominators: &Dominators, earlier: &[Block]) -> bool {
        if self.prelude.body.always.contains(&block) {
            return true;
        }
        let Some(above) = dominators.idom(block).filter(|it| earlier.contains(it)) else { return false };
        let is_foreseeable = match self.prelude.graph.blocks[above].exit {
            Exit::Branch { .. } if self.passing_edge(above).is_some() => false,
            Exit::Branch { condition: value, .. } | Exit::Switch { value, .. } => {
                let args = self.prelude.graph.nodes[value].args.clone();
                self.prelude.fixed(value).is_some()
                    || (!args.is_empty() && args.iter().all(|&arg| self.prelude.progression(arg).is_some()))
            }
            _ => false,
        };
        !is_foreseeable && !self.prelude.graph.blocks[block].cold
    }

    /// Of a branch whose other edge leads to a throw, or else to cold code where no profile has made it so.
    fn passing_edge(&self, block: Block) -> Option<EdgeId> {
        let graph = &*self.prelude.graph;
        let Exit::Branch { edges, .. } = &graph.blocks[block].exit else { return None };
        let fails = |edge: &Edge| {
            let onward = |&block: &Block| match &graph.blocks[block].exit {
                Exit::Jump(edge) | Exit::Try { edges: [edge, _] } => Some(edge.target),
                _ => None,
            };
            let mut path = std::iter::successors(Some(edge.target), onward).take(8);
            graph.blocks[edge.target].cold
                && (edge.chance.get().is_none()
                    || path.any(|it| matches!(graph.blocks[it].exit, Exit::Throw(_) | Exit::Unreachable)))
        };
        (fails(&edges[0]) != fails(&edges[1])).then(|| (block, usize::from(fails(&edges[0]))))
    }

    fn apply(mut self, found: &Loop, preheader: Block, slow: Block, aliases: &mut Aliases) {
        self.prelude.place(preheader, &Edge::new(slow, &[]));
        let graph = self.prelude.graph;
        for &block in &found.blocks {
            if tried_node(&graph.blocks[block]).is_some_and(|last| self.removed.contains(&last)) {
                graph.drop_handler(block);
            }
            graph.blocks[block].body.retain(|value| !self.removed.contains(value));
        }
        self.hoisted.into_iter().for_each(|(value, copy)| aliases.replace(value, copy));
        for ((block, index), condition) in self.restated {
            let edges = [index, 1 - index].map(|index| graph.edge((block, index)).clone());
            graph.blocks[block].body.push(condition);
            graph.blocks[block].exit = Exit::Branch { condition, edges };
        }
        self.decided.into_iter().for_each(|edge| decide(graph, edge));
    }
}
