//! What would go if an item went: all that it dominates.

use super::{ItemId, Page};
use petgraph::algo::dominators;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::DfsPostOrder;

impl Page {
    /// Sets each item's `keeper` and `kept_bytes`.
    pub(super) fn find_keepers(&mut self) {
        let start = NodeIndex::new(self.items.len());
        let mut graph = DiGraph::<(), ()>::new();
        (0..=start.index()).for_each(|_| _ = graph.add_node(()));
        for (source, needs) in self.items.iter().map(|item| &item.needs).chain([&self.roots]).enumerate() {
            graph
                .extend_with_edges(needs.iter().map(|need| (NodeIndex::new(source), NodeIndex::new(need.0))));
        }
        let dominators = dominators::simple_fast(&graph, start);
        self.items.iter_mut().for_each(|item| item.kept_bytes = item.bytes);
        // An item comes before its dominators in this order.
        let mut order = DfsPostOrder::new(&graph, start);
        while let Some(node) = order.next(&graph) {
            if let Some(keeper) = dominators.immediate_dominator(node).filter(|&keeper| keeper != start) {
                self.items[node.index()].keeper = Some(ItemId(keeper.index()));
                self.items[keeper.index()].kept_bytes += self.items[node.index()].kept_bytes;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::page::{Item, ItemId, Page};

    fn reachable_bytes(page: &Page, without: Option<ItemId>) -> usize {
        let (mut seen, mut pending) = (std::collections::BTreeSet::new(), page.roots.clone());
        while let Some(item) = pending.pop() {
            if Some(item) != without && seen.insert(item) {
                pending.extend(&page.items[item.0].needs);
            }
        }
        seen.iter().map(|item| page.items[item.0].bytes).sum()
    }

    #[test]
    fn an_item_keeps_what_removing_it_would_cut_off() {
        for seed in 0..200 {
            let mut random = fastrand::Rng::with_seed(seed);
            let count = random.usize(2..40);
            let mut page = Page { roots: vec![ItemId(0), ItemId(1)], ..Page::default() };
            for id in 0..count {
                let needs = (0..random.usize(..2)).map(|_| ItemId(random.usize(..count))).collect();
                page.items.push(Item { bytes: random.usize(1..1000), needs, ..Item::default() });
                page.items[random.usize(..id.max(1))].needs.push(ItemId(id));
            }
            page.find_keepers();
            for (id, item) in page.items.iter().enumerate() {
                let cut_off = reachable_bytes(&page, None) - reachable_bytes(&page, Some(ItemId(id)));
                assert_eq!(item.kept_bytes, cut_off, "seed {seed}, item {id}");
            }
        }
    }
}
