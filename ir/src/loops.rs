//! Natural loops. A cycle with several entries is none, and its blocks count as part of the loop around it.

use crate::{Block, Dominators};
use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LoopId(u32);
entity_impl!(LoopId, "loop");

pub struct Loop {
    pub header: Block,
    pub parent: Option<LoopId>,
    /// One for an outermost loop.
    pub depth: u32,
    /// In reverse postorder, so the header is first; with those of nested loops.
    pub blocks: Vec<Block>,
    pub is_innermost: bool,
}

pub struct Loops {
    loops: PrimaryMap<LoopId, Loop>,
    innermost: SecondaryMap<Block, Option<LoopId>>,
}

impl Loops {
    pub fn new(dominators: &Dominators) -> Loops {
        let mut found = Loops { loops: PrimaryMap::new(), innermost: SecondaryMap::new() };
        let mut pending = Vec::new();
        for &header in dominators.reverse_postorder().iter().rev() {
            let predecessors = dominators.predecessors(header).iter();
            pending.extend(predecessors.filter(|&&from| dominators.dominates(header, from)));
            if !pending.is_empty() {
                found.add(header, &mut pending, dominators);
            }
        }
        for id in found.loops.keys().rev() {
            found.loops[id].depth = found.loops[id].parent.map_or(0, |parent| found.loops[parent].depth) + 1;
        }
        for &block in dominators.reverse_postorder() {
            let mut around = found.innermost[block];
            while let Some(id) = around {
                found.loops[id].blocks.push(block);
                around = found.loops[id].parent;
            }
        }
        found
    }

    /// Walks back to the header from the sources of its back edges, which `pending` holds.
    fn add(&mut self, header: Block, pending: &mut Vec<Block>, dominators: &Dominators) {
        let id =
            self.loops.push(Loop { header, parent: None, depth: 0, blocks: Vec::new(), is_innermost: true });
        self.innermost[header] = Some(id);
        while let Some(block) = pending.pop() {
            match self.around(block).last() {
                None => {
                    self.innermost[block] = Some(id);
                    pending.extend(dominators.predecessors(block));
                }
                Some(nested) if nested != id => {
                    self.loops[nested].parent = Some(id);
                    self.loops[id].is_innermost = false;
                    pending.extend(dominators.predecessors(self.loops[nested].header));
                }
                Some(_) => {}
            }
        }
    }

    /// Each loop comes before the loops around it.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (LoopId, &Loop)> {
        self.loops.iter()
    }

    pub fn is_empty(&self) -> bool {
        self.loops.is_empty()
    }

    pub fn innermost(&self, block: Block) -> Option<LoopId> {
        self.innermost[block]
    }

    /// The loops that hold `block`, from the innermost outwards.
    pub fn around(&self, block: Block) -> impl Iterator<Item = LoopId> + '_ {
        std::iter::successors(self.innermost[block], |&id| self.loops[id].parent)
    }

    /// How many loops hold `block`.
    pub fn depth(&self, block: Block) -> u32 {
        self.innermost[block].map_or(0, |id| self.loops[id].depth)
    }

    pub fn contains(&self, id: LoopId, block: Block) -> bool {
        self.around(block).any(|around| around == id)
    }
}

impl std::ops::Index<LoopId> for Loops {
    type Output = Loop;

    fn index(&self, id: LoopId) -> &Loop {
        &self.loops[id]
    }
}
