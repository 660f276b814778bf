//! Threads that race for the same objects.

use super::*;
use crate::api::KnownField::{Discovered, Referent};
use crate::api::{Any, Objects};
use crate::mock::{self, Image, MB};
use abi::object::status::HASH_SHIFT;
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use std::sync::atomic::Ordering::Relaxed;

const NODES: usize = 3000;
/// Each lists all nodes in the same order, so threads that take one each meet at every node.
const LISTS: usize = 8;

fn hash(object: Object) -> usize {
    (object.status().load(Relaxed) >> HASH_SHIFT) as usize
}

/// Replaces a node by a new one, whose first slot refers to a leaf that only it knows.
fn renew(m: &mut Mutator, lists: &[Handle<Objects>], index: usize, random: &mut TestRng) {
    m.scope(|m| {
        let node = match random.next_u32() % 16 {
            0 => new_instance(m, Type::Wide, 0),
            1 => new_array(m, Type::Objects, 1 + random.next_u32() as usize % 300),
            _ => new_instance(m, Type::Pair, 0),
        };
        let (node, leaf) = (node.unwrap(), new_instance(m, Type::Object, index as u32).unwrap());
        m.object(node).status().store((index as u32) << HASH_SHIFT, Relaxed);
        slots(m.object(node))[0].store(Some(m.object(leaf)));
        lists.iter().for_each(|&list| m.set_element(list, index, Some(node)));
    });
}

fn new_weak(m: &mut Mutator, referent: Handle, id: usize) -> Handle {
    let weak = new_instance(m, Type::Weak, id as u32).unwrap();
    m.set_reference(weak, Referent, Some(referent));
    m.set_reference(weak, Discovered, Some(weak));
    weak
}

#[test]
fn contested_objects_are_kept_once() {
    let _image = Image::new(256 * MB);
    mock::with_mutator(|m| {
        share_between(m, 4);
        let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[1; 32]);
        let lists = [(); LISTS].map(|()| new_array::<Objects>(m, Type::Objects, NODES).unwrap());
        for round in 0..60 {
            for index in 0..NODES {
                if round == 0 || random.next_u32().is_multiple_of(3) {
                    renew(m, &lists, index, &mut random);
                }
            }
            collect(m, if round % 5 == 4 { Depth::Full } else { Depth::Young });
            let [first, others @ ..] =
                lists.map(|list| Vec::from_iter(slots(m.object(list)).into_iter().flat_map(Slot::load)));
            assert!(others.iter().all(|other| *other == first), "an object was duplicated");
            assert_eq!(first.len(), NODES);
            for (index, node) in first.into_iter().enumerate() {
                assert_eq!((hash(node), slots(node)[0].load().map(id)), (index, Some(index as u32)));
            }
        }
        // No gap and no garbage is left for a heap dump to find.
        heap::lock(m.carrier)
            .inspect(m.carrier, &mut |_, objects| assert_eq!(objects.count(), LISTS + 2 * NODES));
    });
}

#[test]
fn each_thread_reports_the_references_that_it_finds() {
    let _image = Image::new(256 * MB);
    mock::with_mutator(|m| {
        share_between(m, 4);
        let [weaks, kept] = [(); 2].map(|()| new_array::<Objects>(m, Type::Objects, NODES).unwrap());
        for depth in [Depth::Young, Depth::Full].repeat(4) {
            for index in 0..NODES {
                m.scope(|m| {
                    let referent = new_instance(m, Type::Pair, index as u32).unwrap();
                    let weak = new_weak(m, referent, index);
                    m.set_element(weaks, index, Some(weak));
                    m.set_element(kept, index, Some(referent));
                });
            }
            if depth == Depth::Full {
                collect(m, depth);
            }
            (0..NODES).step_by(2).for_each(|index| m.set_element(kept, index, None));
            collect(m, depth);
            let mut pending = Vec::from_iter(heap::lock(m.carrier).pending_references().drain(..).map(id));
            pending.sort_unstable();
            assert_eq!(pending, Vec::from_iter((0..NODES as u32).step_by(2)));
            for index in 0..NODES {
                m.scope(|m| {
                    let referent = m.reference::<Any>(m.element(weaks, index).unwrap(), Referent);
                    assert_eq!(
                        referent.map(|it| m.object(it)),
                        m.element(kept, index).map(|it| m.object(it))
                    );
                });
            }
        }
    });
}
