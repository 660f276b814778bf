use super::*;
use crate::api::KnownField::{Discovered, Referent};
use crate::api::{Any, Bytes};
use crate::mock::{self, Image, MB};

fn new_reference<T>(m: &mut Mutator, class: Type, id: u32, referent: Handle<T>, has_queue: bool) -> Handle {
    let reference = new_instance(m, class, id).unwrap();
    m.set_reference(reference, Referent, Some(referent));
    m.set_reference(reference, Discovered, has_queue.then_some(reference));
    reference
}

/// Drops the referent's handle, so that only the reference has it.
fn new_sole_reference(m: &mut Mutator, class: Type, id: u32, has_queue: bool, age: Option<Depth>) -> Handle {
    let reference = m.scope(|m| {
        let referent = new_instance(m, Type::Pair, id).unwrap();
        let reference = new_reference(m, class, id, referent, has_queue);
        age.into_iter().for_each(|depth| collect(m, depth));
        m.object(reference)
    });
    m.handle(reference)
}

fn referent_id(m: &mut Mutator, reference: Handle) -> Option<u32> {
    m.scope(|m| m.reference::<Any>(reference, Referent).map(|referent| id(m.object(referent))))
}

fn take_pending(m: &Mutator) -> Vec<u32> {
    heap::lock(m.carrier).pending_references().drain(..).map(id).collect()
}

#[test]
fn unreachable_referents_are_cleared_and_queued_once() {
    let _image = Image::new(16 * MB);
    mock::with_mutator(|m| {
        for (age, depth) in
            [(None, Depth::Young), (Some(Depth::Young), Depth::Young), (Some(Depth::Full), Depth::Full)]
        {
            for (class, has_queue) in [(Type::Weak, false), (Type::Weak, true), (Type::Phantom, true)] {
                let reference = new_sole_reference(m, class, 5, has_queue, age);
                assert_eq!(referent_id(m, reference), Some(5));
                collect(m, depth);
                assert_eq!(referent_id(m, reference), None);
                collect(m, Depth::Full);
                assert_eq!(take_pending(m), if has_queue { vec![5] } else { vec![] });
            }
        }
    });
}

#[test]
fn a_reachable_referent_is_followed_even_from_old_space() {
    let _image = Image::new(16 * MB);
    mock::with_mutator(|m| {
        let reference = new_sole_reference(m, Type::Weak, 1, false, Some(Depth::Full));
        let referent = new_instance(m, Type::Pair, 2).unwrap();
        m.set_reference(reference, Referent, Some(referent));
        for depth in [Depth::Young, Depth::Young, Depth::Young, Depth::Young, Depth::Full] {
            collect(m, depth);
            assert_eq!(
                m.reference::<Any>(reference, Referent).map(|found| m.object(found)),
                Some(m.object(referent))
            );
        }
    });
}

#[test]
fn soft_references_go_only_when_memory_runs_out() {
    let _image = Image::new(16 * MB);
    mock::with_mutator(|m| {
        let soft = m.scope(|m| {
            let cache = new_array::<Bytes>(m, Type::Bytes, 10 * MB as usize).unwrap();
            let soft = new_reference(m, Type::Soft, 9, cache, true);
            m.object(soft)
        });
        let soft = m.handle(soft);
        collect(m, Depth::Full);
        assert!(referent_id(m, soft).is_some());
        new_array::<Bytes>(m, Type::Bytes, 10 * MB as usize).unwrap();
        assert_eq!((referent_id(m, soft), take_pending(m)), (None, vec![9]));
    });
}
