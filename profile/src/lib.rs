//! Profiles as plain data: how often methods were entered, edges taken and calls made, in each calling context.

mod counts;
mod read;

pub use counts::Counts;
pub use read::Fault;

use model::OrderedMap;
use std::borrow::Cow;

/// The most frequent calls, up to this share of all, are hot.
const HOT_SHARE: f64 = 0.99;
/// A run without hot spots spreads that share over most of its calls, and inlining them all gains nothing.
const MOST_HOT_CALLS: usize = 6_000;
/// A call that was made less often than the first is never hot, and one that was made as often as the second always is.
const HOT_COUNTS: std::ops::RangeInclusive<u64> = 200..=1_000_000;
/// A context that has counted less than this tells less than a shorter one.
const SIGNIFICANT: u64 = 50;

/// Names an edge or a call within its method.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key(pub u32);

/// A method of one [`Profile`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Number(usize);

/// A call.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Site {
    pub method: Number,
    pub key: Key,
}

#[derive(Debug, Default)]
pub struct Profile {
    methods: OrderedMap<Box<str>, Method>,
    hot_count: u64,
}

#[derive(Debug, Default)]
struct Method {
    total: Counts,
    /// Sorted by their callers, of which the nearest comes first.
    contexts: Vec<(Box<[Site]>, Counts)>,
}

impl Profile {
    /// `None` if the instrumented executable had no method with this description.
    pub fn find(&self, description: &str) -> Option<Number> {
        self.methods.get_index_of(&*abi::profile::word(description)).map(Number)
    }

    /// In all contexts.
    pub fn total(&self, method: Number) -> &Counts {
        &self.methods[method.0].total
    }

    /// In the contexts that start with as many of these callers as the profile knows enough about.
    pub fn counts(&self, method: Number, callers: &[Site]) -> Cow<'_, Counts> {
        let Method { total, contexts } = &self.methods[method.0];
        let with_prefix = |length: usize| {
            let prefix = &callers[..length];
            let rest = &contexts[contexts.partition_point(|(callers, _)| **callers < *prefix)..];
            let mut sum = Counts::default();
            rest.iter().take_while(|it| it.0.starts_with(prefix)).for_each(|it| sum.add(&it.1));
            (sum.entries >= SIGNIFICANT).then_some(sum)
        };
        (1..=callers.len()).rev().find_map(with_prefix).map_or(Cow::Borrowed(total), Cow::Owned)
    }

    /// How often a call must be made to be among those that matter.
    pub fn hot_count(&self) -> u64 {
        self.hot_count
    }

    fn finish(&mut self) {
        self.methods.values_mut().for_each(|method| method.contexts.sort_by(|a, b| a.0.cmp(&b.0)));
        let mut counts: Vec<_> =
            self.methods.values().flat_map(|method| method.total.call_counts()).collect();
        counts.sort_unstable_by(|a, b| b.cmp(a));
        let mut wanted = HOT_SHARE * counts.iter().map(|&count| count as f64).sum::<f64>();
        let last = counts.iter().copied().find(|&count| {
            wanted -= count as f64;
            wanted <= 0.0
        });
        self.hot_count = last
            .max(counts.get(MOST_HOT_CALLS).copied())
            .unwrap_or(0)
            .clamp(*HOT_COUNTS.start(), *HOT_COUNTS.end());
    }
}
