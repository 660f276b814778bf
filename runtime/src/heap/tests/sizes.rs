//! How the spaces follow what a program does.

use super::limits::resident;
use super::*;
use crate::api::{Bytes, Objects};
use crate::mock::{self, Image, MB};

fn full_collections(m: &Mutator) -> u64 {
    heap::lock(m.carrier).history.series[Depth::Full as usize].count
}

fn drop_arrays(m: &mut Mutator, count: usize, size: u64) {
    (0..count).for_each(|_| m.scope(|m| assert!(new_array::<Bytes>(m, Type::Bytes, size as usize).is_ok())));
}

fn keep_arrays(m: &mut Mutator, count: usize, size: u64) -> Handle<Objects> {
    let kept = new_array(m, Type::Objects, count).unwrap();
    for index in 0..count {
        m.scope(|m| {
            let array = new_array(m, Type::Bytes, size as usize).unwrap();
            m.set_element(kept, index, Some(array));
        });
    }
    kept
}

#[test]
fn large_arrays_that_die_young_stop_causing_full_collections() {
    let _image = Image::new(512 * MB);
    mock::with_mutator(|m| {
        drop_arrays(m, 200, 3 * MB);
        assert_eq!(full_collections(m), 1);
    });
}

#[test]
fn memory_goes_back_after_a_peak_although_nothing_is_promoted() {
    let _image = Image::new(512 * MB);
    mock::with_mutator(|m| {
        m.scope(|m| {
            keep_arrays(m, 20_000, 4000);
            collect(m, Depth::Full);
        });
        assert!(resident(m) > 76 * MB);
        drop_arrays(m, 100_000, 30_000);
        assert!(resident(m) < 40 * MB);
    });
}

#[test]
fn a_little_garbage_moves_nothing_unless_the_program_asks() {
    let _image = Image::new(512 * MB);
    mock::with_mutator(|m| {
        let kept = keep_arrays(m, 1000, 4000);
        collect(m, Depth::Full);
        let last = |m: &Mutator| slots(m.object(kept))[999].load();
        let before = (last(m), heap::lock(m.carrier).used());
        m.set_element(kept, 0, None);
        collect(m, Depth::Full);
        assert_eq!((last(m), heap::lock(m.carrier).used()), before);
        heap::lock(m.carrier).collect_fully(m.carrier);
        assert_eq!(heap::lock(m.carrier).used(), before.1 - 4016);
    });
}

#[test]
fn what_keeps_surviving_bypasses_the_survivor_spaces() {
    let _image = Image::new(512 * MB);
    mock::with_mutator(|m| {
        let mut survivors_after = |is_kept: bool| {
            let kept = keep_arrays(m, 100, 2000);
            collect(m, Depth::Young);
            (0..100).filter(|_| !is_kept).for_each(|index| m.set_element(kept, index, None));
            heap::lock(m.carrier).usage()[1].used
        };
        assert!([false; 6].map(&mut survivors_after).iter().all(|&used| used > 0));
        assert!([true; 6].map(&mut survivors_after).contains(&0));
    });
}
