//! Packs the targets of virtual calls into one short table per class.
//!
//! Class and interface methods are treated alike. Two called methods share an index if, on every receiver
//! that they have in common, they select the same target.

use model::{ClassId, MethodId, OrderedMap};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;

/// For each method that is called virtually, what it selects on each possible receiver.
pub type Selectors = OrderedMap<MethodId, OrderedMap<ClassId, MethodId>>;

#[derive(Default)]
pub struct Dispatch {
    indices: FxHashMap<MethodId, u32>,
    tables: FxHashMap<ClassId, Vec<Option<MethodId>>>,
}

impl Dispatch {
    /// The methods with the most receivers get the lowest indices, which keeps most tables short.
    pub fn colour(selectors: &Selectors) -> Dispatch {
        let mut dispatch = Dispatch::default();
        let mut order: Vec<_> = selectors.iter().collect();
        order.sort_by_key(|(_, targets)| Reverse(targets.len()));
        for (&method, targets) in order {
            let tables: Vec<_> =
                targets.iter().map(|(&class, &target)| (dispatch.table(class), target)).collect();
            let fits = |&index: &usize| {
                tables
                    .iter()
                    .all(|&(table, target)| table.get(index).copied().flatten().is_none_or(|m| m == target))
            };
            let index = (0..).find(fits).expect("every table is free beyond its end");
            for (&class, &target) in targets {
                let table = dispatch.tables.entry(class).or_default();
                table.resize(table.len().max(index + 1), None);
                table[index] = Some(target);
            }
            dispatch.indices.insert(method, index as u32);
        }
        dispatch
    }

    pub fn index(&self, method: MethodId) -> u32 {
        self.indices[&method]
    }

    pub fn table(&self, class: ClassId) -> &[Option<MethodId>] {
        self.tables.get(&class).map_or(&[], Vec::as_slice)
    }
}
