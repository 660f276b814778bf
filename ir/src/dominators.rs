//! The shape of a graph's control flow: block order, predecessors and the dominator tree.

use crate::{Block, Graph};
use cranelift_entity::EntityRef;
use std::ops::Range;

/// Describes the reachable blocks as they were when it was made or refreshed.
#[derive(Default)]
pub struct Dominators {
    order: Vec<Block>,
    /// Indexed by block.
    places: Vec<TreePlace>,
    predecessors: Vec<Block>,
    /// For each of `predecessors`, which of its edges is meant.
    edge_indices: Vec<u32>,
    children: Vec<Block>,
}

#[derive(Clone)]
struct TreePlace {
    /// In reverse postorder.
    position: u32,
    idom: Block,
    predecessors: Range<u32>,
    children: Range<u32>,
    /// The preorder numbers of the block and of all that it dominates.
    subtree: Range<u32>,
}

const UNREACHABLE: u32 = u32::MAX;

#[inline]
fn widen(range: &Range<u32>) -> Range<usize> {
    range.start as usize..range.end as usize
}

impl Dominators {
    pub fn new(graph: &Graph) -> Dominators {
        let mut tree = Dominators::default();
        tree.compute(graph);
        tree
    }

    /// Follows the changes to the graph. That costs little if its edges are the same.
    pub fn refresh(&mut self, graph: &Graph) {
        if !self.describes(graph) {
            self.compute(graph);
        }
    }

    /// Whether the graph has just the edges that it had.
    pub fn describes(&self, graph: &Graph) -> bool {
        let edges = |block| graph.blocks[block].exit.edges();
        let is_intact = |&block: &Block| {
            self.incoming(block)
                .all(|(from, index)| edges(from).get(index).is_some_and(|it| it.target == block))
        };
        self.places.len() == graph.blocks.len()
            && self.order.iter().map(|&block| edges(block).len()).sum::<usize>() == self.predecessors.len()
            && self.order.iter().all(is_intact)
    }

    fn compute(&mut self, graph: &Graph) {
        let unreachable = TreePlace {
            position: UNREACHABLE,
            idom: Graph::ENTRY,
            predecessors: 0..0,
            children: 0..0,
            subtree: 0..0,
        };
        graph.write_reverse_postorder(&mut self.order);
        self.places.clear();
        self.places.resize(graph.blocks.len(), unreachable);
        self.list_predecessors(graph);
        self.find_idoms();
        self.list_children();
    }

    /// The reachable blocks, each before its successors except along back edges.
    pub fn reverse_postorder(&self) -> &[Block] {
        &self.order
    }

    #[inline]
    pub fn is_reachable(&self, block: Block) -> bool {
        self.places.get(block.index()).is_some_and(|place| place.position != UNREACHABLE)
    }

    /// A reachable block's index in [`Dominators::reverse_postorder`].
    #[inline]
    pub fn position(&self, block: Block) -> usize {
        self.place(block).position as usize
    }

    /// One for each reachable edge to `block`, in reverse postorder.
    #[inline]
    pub fn predecessors(&self, block: Block) -> &[Block] {
        &self.predecessors[widen(&self.place(block).predecessors)]
    }

    /// The predecessors, each with the index of the edge among its exit's.
    pub fn incoming(&self, block: Block) -> impl Iterator<Item = (Block, usize)> + Clone + '_ {
        widen(&self.place(block).predecessors).map(|i| (self.predecessors[i], self.edge_indices[i] as usize))
    }

    /// The nearest other block through which every path to `block` leads.
    #[inline]
    pub fn idom(&self, block: Block) -> Option<Block> {
        (block != Graph::ENTRY && self.is_reachable(block)).then(|| self.place(block).idom)
    }

    /// The blocks whose [`Dominators::idom`] this is, in reverse postorder.
    #[inline]
    pub fn children(&self, block: Block) -> &[Block] {
        &self.children[widen(&self.place(block).children)]
    }

    /// Whether every path to the reachable `block` leads through `dominator`, which may be the block itself.
    #[inline]
    pub fn dominates(&self, dominator: Block, block: Block) -> bool {
        self.place(dominator).subtree.contains(&self.place(block).subtree.start)
    }

    /// The only edge to `block` that is no back edge, if there is just one: it dominates all that `block` does.
    pub fn sole_entry(&self, block: Block) -> Option<(Block, usize)> {
        let mut entries = self.incoming(block).filter(|&(from, _)| !self.dominates(block, from));
        entries.next().filter(|_| entries.next().is_none())
    }

    #[inline]
    fn place(&self, block: Block) -> &TreePlace {
        &self.places[block.index()]
    }

    fn list_predecessors(&mut self, graph: &Graph) {
        for (position, &block) in self.order.iter().enumerate() {
            self.places[block.index()].position = position as u32;
            for edge in graph.blocks[block].exit.edges() {
                self.places[edge.target.index()].predecessors.end += 1;
            }
        }
        let total = self.reserve(|place| &mut place.predecessors);
        self.predecessors.resize(total, Graph::ENTRY);
        self.edge_indices.resize(total, 0);
        for &block in &self.order {
            for (index, edge) in graph.blocks[block].exit.edges().iter().enumerate() {
                let end = &mut self.places[edge.target.index()].predecessors.end;
                self.predecessors[*end as usize] = block;
                self.edge_indices[*end as usize] = index as u32;
                *end += 1;
            }
        }
    }

    /// Turns counts, held as `0..count`, into empty ranges that have room to grow. Returns their sum.
    fn reserve(&mut self, range: impl Fn(&mut TreePlace) -> &mut Range<u32>) -> usize {
        let mut total = 0;
        for &block in &self.order {
            let count = std::mem::replace(range(&mut self.places[block.index()]), total..total).end;
            total += count;
        }
        total as usize
    }

    /// Cooper, Harvey and Kennedy's iteration. One round is enough unless a loop is irreducible.
    fn find_idoms(&mut self) {
        for round in 0.. {
            let (mut changed, mut has_loop) = (false, false);
            for position in 1..self.order.len() {
                let block = self.order[position];
                // The latest come first, so that the climb up a long chain of predecessors is made only once.
                let known = self.predecessors(block).iter().rev().copied().filter(|&from| {
                    has_loop |= self.position(from) >= position;
                    round > 0 || self.position(from) < position
                });
                let idom = known.reduce(|a, b| self.common_dominator(a, b)).unwrap_or(Graph::ENTRY);
                changed |= std::mem::replace(&mut self.places[block.index()].idom, idom) != idom;
            }
            if !has_loop || (round > 0 && !changed) {
                break;
            }
        }
    }

    pub fn common_dominator(&self, mut a: Block, mut b: Block) -> Block {
        while a != b {
            if self.position(a) > self.position(b) {
                a = self.place(a).idom;
            } else {
                b = self.place(b).idom;
            }
        }
        a
    }

    fn list_children(&mut self) {
        self.order.iter().for_each(|block| self.places[block.index()].subtree = 0..1);
        for block in self.order[1..].iter().rev() {
            let TreePlace { idom, subtree, .. } = self.places[block.index()].clone();
            self.places[idom.index()].subtree.end += subtree.end;
            self.places[idom.index()].children.end += 1;
        }
        let total = self.reserve(|place| &mut place.children);
        self.children.resize(total, Graph::ENTRY);
        for &block in &self.order[1..] {
            let parent = self.places[self.places[block.index()].idom.index()].clone();
            let start = match self.children[widen(&parent.children)].last() {
                Some(sibling) => self.places[sibling.index()].subtree.end,
                None => parent.subtree.start + 1,
            };
            self.children[parent.children.end as usize] = block;
            let place = &mut self.places[block.index()];
            place.subtree = start..start + place.subtree.end;
            let idom = place.idom;
            self.places[idom.index()].children.end += 1;
        }
    }
}
