//! Random graphs, compared with a model after collections of every kind.

use super::*;
use crate::mock::{self, Image, MB, STATIC_COUNT};
use abi::object::status::HASH_SHIFT;
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

/// What an object should be. Its index in the model is also its identity hash.
struct Node {
    class: Type,
    size: u64,
    edges: BTreeMap<usize, usize>,
}

struct Graph {
    random: TestRng,
    nodes: Vec<Node>,
    /// Each is an `Object[]` with the range of it that this graph may use, and its node.
    roots: [(Handle, Range<usize>, usize); 2],
}

fn node_of(object: Object) -> usize {
    (object.status().load(Relaxed) >> HASH_SHIFT) as usize
}

fn payload(array: Object) -> &'static mut [u8] {
    // SAFETY: the callers pass byte arrays, and drop the slice before the next collection.
    unsafe { std::slice::from_raw_parts_mut(array.pointer(12), array.length() as usize) }
}

impl Graph {
    fn new(m: &mut Mutator, statics: Object, share: Range<usize>, seed: u8) -> Graph {
        let local = new_array(m, Type::Objects, 64).unwrap();
        let root = || Node { class: Type::Objects, size: 0, edges: BTreeMap::new() };
        let random = TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]);
        Graph {
            random,
            nodes: vec![root(), root()],
            roots: [(local, 0..64, 0), (m.handle(statics), share, 1)],
        }
    }

    fn below(&mut self, bound: usize) -> usize {
        self.random.next_u32() as usize % bound
    }

    fn allocate(&mut self, m: &mut Mutator) -> Handle {
        let (class, length) = match self.below(1000) {
            0 => (Type::Bytes, self.below(400_000)),
            1 => (Type::Objects, self.below(50_000)),
            2..100 => (Type::Bytes, self.below(300)),
            100..200 => (Type::Objects, self.below(200)),
            200..250 => (Type::Wide, 0),
            _ => (Type::Pair, 0),
        };
        let is_array = matches!(class, Type::Bytes | Type::Objects);
        let handle = if is_array { new_array(m, class, length) } else { new_instance(m, class, 0) }.unwrap();
        let (object, node) = (m.object(handle), self.nodes.len());
        assert_eq!(object.status().swap((node as u32) << HASH_SHIFT, Relaxed), 0);
        assert!(slots(object).iter().all(|slot| slot.load().is_none()), "new memory is not zero");
        if class == Type::Bytes {
            assert!(payload(object).iter().all(|&byte| byte == 0), "new memory is not zero");
            payload(object).fill(node as u8);
        }
        self.nodes.push(Node { class, size: object.size(), edges: BTreeMap::new() });
        handle
    }

    /// A slot at the end of a random walk, with its owner's node and its index there.
    fn pick_slot(&mut self, m: &Mutator) -> (Slot, usize, usize) {
        let which = self.below(2);
        let (array, share, node) = self.roots[which].clone();
        let index = share.start + self.below(share.len());
        // SAFETY: the share lies within the array.
        let mut place = (unsafe { m.object(array).element(index as u32) }, node, index);
        while self.below(8) != 0
            && let Some(object) = place.0.load()
            && let slots = slots(object)
            && !slots.is_empty()
        {
            let index = self.below(slots.len());
            place = (slots[index], node_of(object), index);
        }
        place
    }

    fn mutate(&mut self, m: &mut Mutator) {
        let value = match self.below(8) {
            0 => None,
            1 | 2 => self.pick_slot(m).0.load(),
            _ => m.scope(|m| {
                let new = self.allocate(m);
                Some(m.object(new))
            }),
        };
        let (slot, owner, index) = self.pick_slot(m);
        slot.store(value);
        match value {
            Some(object) => self.nodes[owner].edges.insert(index, node_of(object)),
            None => self.nodes[owner].edges.remove(&index),
        };
    }

    fn verify(&self, m: &Mutator) {
        let mut seen = BTreeMap::new();
        let mut work: Vec<_> =
            self.roots.iter().map(|(array, share, node)| (m.object(*array), share.clone(), *node)).collect();
        while let Some((object, share, node)) = work.pop() {
            for (index, slot) in
                slots(object).into_iter().enumerate().filter(|(index, _)| share.contains(index))
            {
                assert_eq!(slot.load().map(node_of), self.nodes[node].edges.get(&index).copied());
                let Some(target) = slot.load() else { continue };
                if let Some(earlier) = seen.insert(node_of(target), target) {
                    assert_eq!(earlier, target, "an object was duplicated");
                    continue;
                }
                let expected = &self.nodes[node_of(target)];
                assert_eq!((target.class(), target.size()), (expected.class.class(), expected.size));
                if expected.class == Type::Bytes {
                    assert!(payload(target).iter().all(|&byte| byte == node_of(target) as u8));
                }
                work.push((target, 0..usize::MAX, node_of(target)));
            }
        }
    }

    fn churn(&mut self, m: &mut Mutator, steps: usize) {
        for _ in 0..steps {
            self.mutate(m);
            match self.below(4000) {
                0 => collect(m, Depth::Full),
                1..8 => collect(m, Depth::Young),
                8 => {}
                _ => continue,
            }
            self.verify(m);
        }
        self.verify(m);
    }
}

#[test]
fn graphs_survive_collections() {
    for seed in 0..6 {
        let image = Image::new(if seed % 2 == 0 { 16 * MB } else { 256 * MB });
        mock::with_mutator(|m| {
            share_between(m, if seed < 2 { 1 } else { 4 });
            Graph::new(m, image.statics, 0..STATIC_COUNT as usize, seed).churn(m, 30_000)
        });
    }
}

#[test]
fn graphs_survive_a_collection_at_every_allocation() {
    let image = Image::new(16 * MB);
    mock::with_mutator(|m| {
        heap::lock(m.carrier).is_stressed = true;
        Graph::new(m, image.statics, 0..STATIC_COUNT as usize, 7).churn(m, 5_000);
        assert!(heap::lock(m.carrier).history.count() > 3_000);
    });
}

#[test]
fn threads_collect_under_each_other() {
    let image = Image::new(64 * MB);
    let statics = image.statics;
    mock::with_mutator(|m| share_between(m, 4));
    std::thread::scope(|scope| {
        for thread in 0..6 {
            let share = 50 * thread..50 * (thread + 1);
            scope.spawn(move || {
                mock::with_mutator(|m| Graph::new(m, statics, share, thread as u8).churn(m, 10_000))
            });
        }
    });
}
