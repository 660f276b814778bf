//! Sums in 64-bit arithmetic, kept apart from the graph so that their terms can cancel.

use ir::{Graph, Value};
use smallvec::{SmallVec, smallvec};

/// Each term is an integer value, widened if it is an `I32`, with its factor.
#[derive(Clone, Default)]
pub(super) struct Sum {
    pub terms: SmallVec<[(Value, i64); 2]>,
    pub constant: i64,
}

impl Sum {
    pub fn of(graph: &Graph, value: Value) -> Sum {
        match graph.constant(value).and_then(|it| it.integer()) {
            Some(constant) => constant.into(),
            None => Sum { terms: smallvec![(value, 1)], constant: 0 },
        }
    }

    pub fn as_constant(&self) -> Option<i64> {
        self.terms.is_empty().then_some(self.constant)
    }

    pub fn times(&self, factor: i64) -> Sum {
        Sum::default().plus_times(self, factor)
    }

    pub fn plus(&self, other: impl Into<Sum>) -> Sum {
        self.plus_times(&other.into(), 1)
    }

    pub fn minus(&self, other: &Sum) -> Sum {
        self.plus_times(other, -1)
    }

    fn plus_times(&self, other: &Sum, factor: i64) -> Sum {
        let mut sum = self.clone();
        sum.constant = sum.constant.wrapping_add(other.constant.wrapping_mul(factor));
        for &(value, own) in &other.terms {
            match sum.terms.iter_mut().find(|term| term.0 == value) {
                Some(term) => term.1 = term.1.wrapping_add(own.wrapping_mul(factor)),
                None => sum.terms.push((value, own.wrapping_mul(factor))),
            }
        }
        sum.terms.retain(|term| term.1 != 0);
        sum
    }
}

impl From<i64> for Sum {
    fn from(constant: i64) -> Sum {
        Sum { constant, ..Sum::default() }
    }
}
