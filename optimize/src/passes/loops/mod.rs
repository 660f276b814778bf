//! Takes work out of loops, and reshapes them.
//!
//! `body` and `progression` analyze a loop, and `prelude` writes code to run before it. The others are passes.

mod body;
pub(crate) mod carry;
pub(crate) mod chains;
pub(crate) mod closed_form;
pub(crate) mod exits;
pub(crate) mod hoist;
pub(crate) mod peel;
mod prelude;
mod progression;
pub(crate) mod rotate;
pub(super) mod strips;
mod sum;
pub(crate) mod unroll;
pub(crate) mod unswitch;
pub(crate) mod vectorize;
pub(crate) mod version;

use body::Body;

use super::size::{self, Size};
use crate::context::World;
use crate::edit::{Duplicator, EdgeId, Edit};
use ir::{Block, Check, Dominators, Edge, Exit, Graph, Loop, Loops, Node, Op, Place, Value};
use model::{ClassId, Classes};

/// Whether a method's loops are worth more code.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Heat {
    Lukewarm,
    Hot,
}

impl Heat {
    /// Run-time compilation, which has no facts, must be quick.
    fn of(graph: &Graph, world: World) -> Heat {
        let is_application = || !world.classes.class(world.classes.method(graph.method).class).is_jdk();
        if world.facts.is_some() && (world.is_hot || is_application()) { Heat::Hot } else { Heat::Lukewarm }
    }

    /// Whether the loop is hot, and not known to make fewer iterations than `trips` on average.
    fn expects(self, graph: &Graph, found: &Loop, trips: f64) -> bool {
        let edges = found.blocks.iter().flat_map(|&block| graph.blocks[block].exit.edges());
        let mut chances =
            edges.filter_map(|edge| edge.chance.get().filter(|_| !found.blocks.contains(&edge.target)));
        self == Heat::Hot && chances.all(|leaving| leaving * trips <= 1.0)
    }
}

/// A graph's loops, and those that a pass works on. Inner loops come first.
struct Nest {
    dominators: Dominators,
    loops: Loops,
    headers: Vec<Block>,
}

impl Nest {
    /// Gives each loop that is wanted and not cold a preheader: a block that is its only way in, and just jumps there.
    fn new(graph: &mut Graph, is_wanted: impl Fn(&Graph, &Loop) -> bool) -> Nest {
        let nest = Nest::of(graph, is_wanted);
        let mut has_inserted = false;
        for &header in &nest.headers {
            if nest.preheader(graph, header).is_none() {
                let is_entry = |&(from, _): &EdgeId| !nest.dominators.dominates(header, from);
                insert_block(graph, &nest.dominators.incoming(header).filter(is_entry).collect::<Vec<_>>());
                has_inserted = true;
            }
        }
        if has_inserted { Nest::of(graph, |_, found| nest.headers.contains(&found.header)) } else { nest }
    }

    /// A loop that starts with a handler counts as cold.
    fn of(graph: &Graph, is_wanted: impl Fn(&Graph, &Loop) -> bool) -> Nest {
        let dominators = Dominators::new(graph);
        let loops = Loops::new(&dominators);
        let is_exceptional = |(from, index): EdgeId| graph.blocks[from].exit.is_exceptional(index);
        let chosen = loops.iter().map(|(_, found)| found).filter(|found| {
            !graph.blocks[found.header].cold
                && !dominators.incoming(found.header).any(is_exceptional)
                && is_wanted(graph, found)
        });
        Nest { headers: chosen.map(|found| found.header).collect(), loops, dominators }
    }

    fn preheader(&self, graph: &Graph, header: Block) -> Option<Block> {
        let (from, _) = self.dominators.sole_entry(header)?;
        matches!(graph.blocks[from].exit, Exit::Jump(_)).then_some(from)
    }

    /// The wanted loops, each with its preheader.
    fn entered(&self, graph: &Graph) -> Vec<(&Loop, Block)> {
        let entered = |&header: &Block| {
            Some((&self.loops[self.loops.innermost(header)?], self.preheader(graph, header)?))
        };
        self.headers.iter().filter_map(entered).collect()
    }
}

fn size_of(graph: &Graph, found: &Loop) -> Size {
    size::of_blocks(graph, found.blocks.iter().copied())
}

fn is_small(graph: &Graph, found: &Loop, limit: Size) -> bool {
    found.is_innermost && size_of(graph, found) <= limit
}

/// The operations in those of the blocks that are not cold.
fn hot_ops<'a>(graph: &'a Graph, blocks: &'a [Block]) -> impl Iterator<Item = &'a Op> {
    let blocks = blocks.iter().map(|&block| &graph.blocks[block]).filter(|data| !data.cold);
    blocks.flat_map(|data| &data.body).map(|&value| &graph.nodes[value].op)
}

/// The class of the array that a value is, wherever it is defined.
fn array_class(graph: &Graph, value: Value, classes: &dyn Classes) -> Option<ClassId> {
    graph.nodes[value].stamp.class.filter(|&class| classes.class(class).component().is_some())
}

/// Of an access to an element, or of a range check.
fn index_of(node: &Node) -> Option<Value> {
    match node.op {
        Op::Memory(Place::Element(_), _) => Some(node.args[1]),
        Op::Check(Check::Bounds) => Some(node.args[0]),
        _ => None,
    }
}

/// Most loop passes leave all other loops alone.
pub(crate) fn has_loop_without_calls(graph: &Graph) -> bool {
    let is_wanted = |graph: &Graph, found: &Loop| found.is_innermost && !has_hot_call(graph, &found.blocks);
    !Nest::of(graph, is_wanted).headers.is_empty()
}

/// Beside a call, a loop's own overhead hardly matters.
fn has_hot_call(graph: &Graph, blocks: &[Block]) -> bool {
    hot_ops(graph, blocks).any(|op| matches!(op, Op::Call(_) | Op::CallVirtual { .. } | Op::CallNative(_)))
}

/// Leads `edges`, which have one target, through a new empty block.
fn insert_block(graph: &mut Graph, edges: &[EdgeId]) -> Block {
    let first = graph.edge(edges[0]);
    let mut onward = Edge::new(first.target, &first.args);
    let block = graph.new_block(Exit::Unreachable, false);
    if let &[only] = edges {
        graph.edge_mut(only).redirect(Edge::new(block, &[]));
    } else {
        for (arg, param) in onward.args.iter_mut().zip(graph.blocks[onward.target].params.clone()) {
            *arg = graph.new_param(block, graph.nodes[param].ty);
        }
        edges.iter().for_each(|&edge| graph.edge_mut(edge).target = block);
    }
    graph.blocks[block].exit = Exit::Jump(onward);
    block
}

/// Leads `entry` to a copy of the loop. Returns the copy's blocks, in the order of the loop's.
fn copy_loop(duplicator: &mut Duplicator, graph: &mut Graph, found: &Loop, entry: EdgeId) -> Vec<Block> {
    let first = graph.blocks.len();
    duplicator.copy(graph, &found.blocks, entry);
    graph.blocks.keys().skip(first).collect()
}

/// Leads `entry` to a copy of one iteration, which goes on at `next`.
fn copy_iteration(
    duplicator: &mut Duplicator,
    graph: &mut Graph,
    found: &Loop,
    entry: EdgeId,
    next: Block,
) -> Vec<Block> {
    let copies = copy_loop(duplicator, graph, found, entry);
    retarget(graph, &copies, copies[0], next);
    copies
}

fn retarget(graph: &mut Graph, blocks: &[Block], old: Block, new: Block) {
    for &block in blocks {
        let edges = graph.blocks[block].exit.edges_mut().iter_mut();
        edges.filter(|edge| edge.target == old).for_each(|edge| edge.target = new);
    }
}

/// Replaces the block's branch by one of its edges.
fn decide(graph: &mut Graph, (block, index): EdgeId) {
    let edge = graph.edge((block, index));
    graph.blocks[block].exit = Exit::Jump(Edge::new(edge.target, &edge.args));
}
