use crate::Key;
use std::collections::BTreeMap;
use std::sync::Arc;

/// What one method has done.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Counts {
    pub entries: u64,
    edges: BTreeMap<Key, u64>,
    /// By the name of the receivers' class, which is empty for a direct call and for the rest of many classes.
    calls: BTreeMap<(Key, Arc<str>), u64>,
}

fn increase(counter: &mut u64, count: u64) {
    *counter = counter.saturating_add(count);
}

impl Counts {
    pub fn edge(&self, key: Key) -> u64 {
        self.edges.get(&key).copied().unwrap_or(0)
    }

    /// How often the call was made on each class, by its name as a word. The name is empty where it is unknown.
    pub fn receivers(&self, key: Key) -> impl Iterator<Item = (&str, u64)> {
        let own = self.calls.range((key, Arc::default())..).take_while(move |((other, _), _)| *other == key);
        own.map(|((_, class), &count)| (&**class, count))
    }

    /// The entries and the taken edges together, as a measure of the time spent.
    pub fn work(&self) -> u64 {
        self.edges.values().fold(self.entries, |sum, &count| sum.saturating_add(count))
    }

    pub(crate) fn call_counts(&self) -> impl Iterator<Item = u64> {
        self.calls.values().copied()
    }

    pub(crate) fn add_edge(&mut self, key: Key, count: u64) {
        increase(self.edges.entry(key).or_default(), count);
    }

    pub(crate) fn add_call(&mut self, key: Key, class: Arc<str>, count: u64) {
        increase(self.calls.entry((key, class)).or_default(), count);
    }

    pub(crate) fn add(&mut self, other: &Counts) {
        increase(&mut self.entries, other.entries);
        other.edges.iter().for_each(|(&key, &count)| self.add_edge(key, count));
        other.calls.iter().for_each(|((key, class), &count)| self.add_call(*key, class.clone(), count));
    }
}
