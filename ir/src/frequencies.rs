//! How often edges are taken and blocks run, from measured chances where edges have them, and otherwise by guessing.

use crate::{Block, Condition, Constant, Dominators, Exit, Graph, LoopId, Loops, Op};
use cranelift_entity::SecondaryMap;

/// What an edge without a chance weighs beside an ordinary one, if it leads to a cold block, leaves a loop, or needs
/// two values to be equal or one to be negative.
const TO_COLD: f64 = 0.001;
const OUT_OF_LOOP: f64 = 0.1;
const ON_SPECIAL_VALUE: f64 = 0.6;
/// The most iterations that a loop is believed to make, if it has a measured edge and if it has none.
const MAX_MEASURED_TRIPS: f64 = 1e9;
const MAX_GUESSED_TRIPS: f64 = 32.0;

/// The share of its block's runs that take an edge: the upper half of an `f32`, or zero if it is unknown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Chance(pub(crate) u16);

impl Chance {
    pub fn new(share: f64) -> Chance {
        Chance((((share.clamp(1.0 / MAX_MEASURED_TRIPS, 1.0) as f32).to_bits() + (1 << 15)) >> 16) as u16)
    }

    pub fn get(self) -> Option<f64> {
        (self.0 != 0).then(|| f32::from_bits(u32::from(self.0) << 16).into())
    }
}

/// For each time that the method is entered.
pub struct Frequencies {
    blocks: SecondaryMap<Block, f64>,
    /// For each of a block's edges; they add up to one.
    shares: Vec<f64>,
    first_shares: SecondaryMap<Block, usize>,
}

impl Frequencies {
    /// Wu and Larus's propagation: how often a loop repeats follows from how much of one run comes back.
    pub fn new(graph: &Graph, dominators: &Dominators, loops: &Loops) -> Frequencies {
        let count = graph.blocks.len();
        let mut found = Frequencies {
            blocks: SecondaryMap::new(),
            shares: Vec::with_capacity(2 * count),
            first_shares: SecondaryMap::new(),
        };
        found.blocks.resize(count);
        found.first_shares.resize(count);
        for &block in dominators.reverse_postorder() {
            found.first_shares[block] = found.shares.len();
            append_shares(graph, block, loops, &mut found.shares);
        }
        let mut trips = SecondaryMap::with_default(1.0);
        for (_, inner) in loops.iter() {
            found.spread(&inner.blocks, dominators, &trips);
            let back =
                dominators.incoming(inner.header).filter(|it| dominators.dominates(inner.header, it.0));
            let returning: f64 = back.map(|edge| found.of_edge(edge)).sum();
            let mut edges = inner.blocks.iter().flat_map(|&block| graph.blocks[block].exit.edges());
            let is_measured = edges.any(|edge| edge.chance.get().is_some());
            let limit = if is_measured { MAX_MEASURED_TRIPS } else { MAX_GUESSED_TRIPS };
            trips[inner.header] = 1.0 / (1.0 - returning).max(1.0 / limit);
        }
        found.spread(dominators.reverse_postorder(), dominators, &trips);
        found
    }

    pub fn of(&self, block: Block) -> f64 {
        self.blocks[block]
    }

    /// Of the block's edge with this index.
    pub fn of_edge(&self, (block, index): (Block, usize)) -> f64 {
        self.blocks[block] * self.shares[self.first_shares[block] + index]
    }

    /// Runs the first block once, and follows the forward edges.
    fn spread(&mut self, blocks: &[Block], dominators: &Dominators, trips: &SecondaryMap<Block, f64>) {
        self.blocks[blocks[0]] = 1.0;
        for &block in &blocks[1..] {
            let is_forward =
                |&(from, _): &(Block, usize)| dominators.position(from) < dominators.position(block);
            let arriving: f64 =
                dominators.incoming(block).filter(is_forward).map(|it| self.of_edge(it)).sum();
            self.blocks[block] = arriving * trips[block];
        }
    }
}

fn append_shares(graph: &Graph, block: Block, loops: &Loops, shares: &mut Vec<f64>) {
    let data = &graph.blocks[block];
    let edges = data.exit.edges();
    match data.exit {
        Exit::Jump(_) => return shares.push(1.0),
        Exit::Try { .. } => return shares.extend([1.0, 0.0]),
        _ => {}
    }
    let special = special_edge(graph, &data.exit);
    let guess = |index: usize| {
        let target = edges[index].target;
        let leaves = |id: LoopId| !loops.contains(id, target);
        match () {
            () if graph.blocks[target].cold && !data.cold => TO_COLD,
            () if loops.innermost(block).is_some_and(leaves) => OUT_OF_LOOP,
            () if special == Some(index) => ON_SPECIAL_VALUE,
            () => 1.0,
        }
    };
    // An edit may have replaced some edges. Those share what the others leave.
    let left = (1.0 - edges.iter().filter_map(|edge| edge.chance.get()).sum::<f64>()).max(TO_COLD);
    let guessed: f64 = (0..edges.len()).filter(|&index| edges[index].chance.get().is_none()).map(guess).sum();
    let weight = |index: usize| edges[index].chance.get().unwrap_or_else(|| left * guess(index) / guessed);
    let total: f64 = (0..edges.len()).map(weight).sum();
    shares.extend((0..edges.len()).map(|index| weight(index) / total));
}

fn special_edge(graph: &Graph, exit: &Exit) -> Option<usize> {
    let &Exit::Branch { condition, .. } = exit else { return None };
    let node = &graph.nodes[condition];
    match node.op {
        Op::Compare(Condition::Eq) => Some(0),
        Op::Compare(Condition::Ne) => Some(1),
        Op::Compare(Condition::Lt) if graph.constant(node.args[1]).is_some_and(Constant::is_zero) => Some(0),
        _ => None,
    }
}
