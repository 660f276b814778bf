//! What is known about each value at the point that the walk has reached.

use super::range::Range;
use crate::context::World;
use cranelift_entity::{EntityRef, PrimaryMap, entity_impl};
use ir::{Constant, Graph, Node, Op, Stamp, Value};
use smallvec::{SmallVec, smallvec};

/// How many bounds one proof may look at.
const PROOF_STEPS: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct Known {
    /// For an integer.
    pub range: Range,
    /// These two are for a reference.
    pub stamp: Stamp,
    pub is_null: bool,
}

impl Known {
    /// What the node says about itself.
    pub fn of(node: &Node) -> Known {
        let known = Known { range: Range::of_type(node.ty), stamp: node.stamp, is_null: false };
        match node.op {
            Op::Const(Constant::Null) => Known { is_null: true, stamp: Stamp::default(), ..known },
            Op::Const(constant) => match constant.integer() {
                Some(value) => Known { range: Range::exactly(value), ..known },
                None => {
                    Known { stamp: Stamp { non_null: constant.ty() == ir::Type::Ref, ..node.stamp }, ..known }
                }
            },
            _ => known,
        }
    }

    /// For a value that is one or the other.
    pub fn either(self, other: Known, world: World) -> Known {
        let stamp = match (self.is_null, other.is_null) {
            (true, _) => Stamp { non_null: false, ..other.stamp },
            (_, true) => Stamp { non_null: false, ..self.stamp },
            _ => world.either(self.stamp, other.stamp),
        };
        Known { range: self.range.union(other.range), stamp, is_null: self.is_null && other.is_null }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct BoundId(u32);
entity_impl!(BoundId);

/// A value is at most `limit + offset`, in arithmetic that does not wrap.
struct Bound {
    limit: Value,
    offset: i64,
    /// The same value's next older bound.
    next: Option<BoundId>,
}

#[derive(Clone, Copy)]
struct Entry {
    known: Known,
    bounds: Option<BoundId>,
}

/// The point to which [`Knowledge::forget`] returns.
#[derive(Clone, Copy)]
pub(super) struct Mark(usize);

pub(super) struct Knowledge {
    /// Indexed by value.
    entries: Vec<Entry>,
    bounds: PrimaryMap<BoundId, Bound>,
    /// The entries that refinements have overwritten.
    undo: Vec<(Value, Entry)>,
}

impl Knowledge {
    pub fn new(graph: &Graph) -> Knowledge {
        // With room for the constants that folding adds.
        let mut entries = Vec::with_capacity(graph.nodes.len() + 8);
        entries.extend(graph.nodes.values().map(|node| Entry { known: Known::of(node), bounds: None }));
        Knowledge { entries, bounds: PrimaryMap::new(), undo: Vec::with_capacity(16) }
    }

    /// Makes room for the graph's newest node.
    pub fn add(&mut self, node: &Node) {
        self.entries.push(Entry { known: Known::of(node), bounds: None });
    }

    pub fn get(&self, value: Value) -> Known {
        self.entries[value.index()].known
    }

    pub fn range(&self, value: Value) -> Range {
        self.get(value).range
    }

    pub fn stamp(&self, value: Value) -> Stamp {
        self.get(value).stamp
    }

    /// Records what holds wherever the value exists.
    pub fn define(&mut self, value: Value, known: Known) {
        self.entries[value.index()].known = known;
    }

    /// Gives access to what holds until it is forgotten.
    pub fn refine(&mut self, value: Value) -> &mut Known {
        self.undo.push((value, self.entries[value.index()]));
        &mut self.entries[value.index()].known
    }

    pub fn mark(&self) -> Mark {
        Mark(self.undo.len())
    }

    pub fn forget(&mut self, mark: Mark) {
        for (value, entry) in self.undo.drain(mark.0..).rev() {
            self.entries[value.index()] = entry;
        }
    }

    pub fn narrow(&mut self, value: Value, range: Range) {
        let old = self.range(value);
        if !old.is_within(range) {
            self.refine(value).range = old.intersect(range);
        }
    }

    /// Records that `x <= y + offset`.
    pub fn assume_at_most(&mut self, x: Value, y: Value, offset: i64) {
        self.narrow(x, Range::new(i64::MIN, self.range(y).high.saturating_add(offset)));
        self.narrow(y, Range::new(self.range(x).low.saturating_sub(offset), i64::MAX));
        if self.range(x).single().is_none() && self.range(y).single().is_none() {
            self.refine(x);
            let bounds = &mut self.entries[x.index()].bounds;
            *bounds = Some(self.bounds.push(Bound { limit: y, offset, next: *bounds }));
        }
    }

    /// Whether `x <= y + offset` follows from ranges and from a short chain of bounds.
    pub fn is_at_most(&self, x: Value, y: Value, offset: i64) -> bool {
        let least = i128::from(self.range(y).low);
        // Each says that `x` is at most the value plus `offset`, plus the excess.
        let mut found: SmallVec<[(Value, i128); 8]> = smallvec![(x, -i128::from(offset))];
        let (mut next, mut steps) = (0, 0);
        while let Some(&(value, excess)) = found.get(next) {
            next += 1;
            if (value == y && excess <= 0) || i128::from(self.range(value).high) + excess <= least {
                return true;
            }
            let mut bounds = self.entries[value.index()].bounds;
            while let Some(bound) = bounds.filter(|_| steps < PROOF_STEPS).map(|id| &self.bounds[id]) {
                let excess = excess + i128::from(bound.offset);
                if !found.iter().any(|&(seen, better)| seen == bound.limit && better <= excess) {
                    found.push((bound.limit, excess));
                }
                (bounds, steps) = (bound.next, steps + 1);
            }
        }
        false
    }
}
