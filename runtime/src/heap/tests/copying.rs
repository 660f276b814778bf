use super::*;
use crate::api::{Bytes, Objects};
use crate::heap::copy::array_copy;
use crate::mock::{self, Image, MB};

const DONE: i32 = -1;

fn copy<S, T>(
    m: &Mutator,
    source: Handle<S>,
    from: usize,
    target: Handle<T>,
    to: usize,
    length: usize,
) -> i32 {
    array_copy(Some(m.object(source)), from as i32, Some(m.object(target)), to as i32, length as i32)
}

fn pairs(m: &mut Mutator, class: Type, length: usize) -> Handle<Objects> {
    let array = new_array(m, class, length).unwrap();
    for index in 0..length {
        m.scope(|m| {
            new_instance(m, Type::Pair, index as u32).map(|pair| m.set_element(array, index, Some(pair)))
        })
        .unwrap();
    }
    array
}

fn ids(m: &Mutator, array: Handle<Objects>) -> Vec<Option<u32>> {
    slots(m.object(array)).into_iter().map(|slot| slot.load().map(id)).collect()
}

#[test]
fn overlapping_bytes_of_every_short_length() {
    let _image = Image::new(16 * MB);
    mock::with_mutator(|m| {
        let array: Handle<Bytes> = new_array(m, Type::Bytes, 100).unwrap();
        for (length, from, to) in (0..80).flat_map(|length| (0..20).map(move |to| (length, 9, to))) {
            let mut expected: Vec<u8> = (0..100).collect();
            m.slice_mut(array).copy_from_slice(&expected);
            expected.copy_within(from..from + length, to);
            assert_eq!(copy(m, array, from, array, to, length), DONE);
            assert_eq!(m.slice(array), expected);
        }
    });
}

#[test]
fn references_overlap_and_mark_their_cards() {
    let _image = Image::new(16 * MB);
    mock::with_mutator(|m| {
        let old = new_array(m, Type::Objects, 3000).unwrap();
        collect(m, Depth::Full);
        m.scope(|m| {
            let young = pairs(m, Type::Pairs, 2000);
            assert_eq!(copy(m, young, 0, old, 500, 2000), DONE);
        });
        let mut expected = ids(m, old);
        for (from, to, length) in [(500, 507, 2000), (600, 3, 1500), (700, 2999, 1)] {
            assert_eq!(copy(m, old, from, old, to, length), DONE);
            expected.copy_within(from..from + length, to);
            collect(m, Depth::Young);
            assert_eq!(ids(m, old), expected);
        }
    });
}

#[test]
fn a_wrong_element_stops_the_copy_there() {
    let _image = Image::new(16 * MB);
    mock::with_mutator(|m| {
        let (source, target) = (pairs(m, Type::Objects, 4), new_array(m, Type::Pairs, 4).unwrap());
        m.set_element(source, 1, None);
        m.set_element(source, 2, Some(source.any()));
        assert_eq!(copy(m, source, 0, target, 0, 4), 2);
        assert_eq!(ids(m, target), [Some(0), None, None, None]);
    });
}

#[test]
fn bad_arguments_are_faults() {
    let _image = Image::new(16 * MB);
    mock::with_mutator(|m| {
        let [bytes, longs, objects] =
            [Type::Bytes, Type::Longs, Type::Objects].map(|class| new_array(m, class, 4).unwrap());
        let instance = new_instance(m, Type::Pair, 4).unwrap();
        for (source, target) in [(bytes, longs), (objects, bytes), (instance, instance), (bytes, instance)] {
            assert_eq!(copy(m, source, 0, target, 0, 0), 0);
        }
        let bytes = Some(m.object(bytes));
        for (from, to, length) in
            [(-1, 0, 0), (0, -1, 0), (0, 0, -1), (5, 0, 0), (0, 3, 2), (i32::MAX, 0, i32::MAX)]
        {
            assert_eq!(array_copy(bytes, from, bytes, to, length), 0);
        }
        assert_eq!((array_copy(None, 0, bytes, 0, 0), array_copy(bytes, 4, bytes, 4, 0)), (0, DONE));
    });
}

#[test]
fn a_clone_in_old_space_keeps_its_young_elements() {
    let _image = Image::new(16 * MB);
    mock::with_mutator(|m| {
        let clone = m.scope(|m| {
            let original = new_array(m, Type::Objects, 400_000).unwrap();
            let young = new_instance(m, Type::Pair, 77).unwrap();
            m.set_element(original, 399_999, Some(young));
            heap::clone(m.carrier, m.object(original)).unwrap()
        });
        let clone = m.handle(clone);
        collect(m, Depth::Young);
        assert_eq!(ids(m, clone)[399_999], Some(77));
    });
}
