use super::*;
use crate::api::{Bytes, Exception, Failure, Objects};
use crate::heap::sizing::{GRACE, INITIAL_EDEN};
use crate::mock::{self, Image, MB};

/// Grows a list until an allocation fails.
fn fill(m: &mut Mutator, list: Handle<Objects>) -> Failure {
    loop {
        let added = m.scope(|m| {
            let link = new_instance(m, Type::Wide, 0)?;
            slots(m.object(link))[0].store(m.element(list, 0).map(|head| m.object(head)));
            m.set_element(list, 0, Some(link));
            Ok(())
        });
        if let Err(failure) = added {
            return failure;
        }
    }
}

/// The heap's pages that are in memory, in bytes.
pub fn resident(m: &Mutator) -> u64 {
    let start = heap::lock(m.carrier).eden.start;
    let in_memory = |page: u64| {
        let mut state = 0;
        // SAFETY: it writes one byte for one page, and fails for one that is not mapped.
        (unsafe { libc::mincore(page as *mut _, 4096, &mut state) } == 0)
            .then_some(u64::from(state & 1) * 4096)
    };
    (start..).step_by(4096).map_while(in_memory).sum()
}

#[test]
fn a_full_heap_fails_near_its_limit_and_recovers() {
    const LIMIT: u64 = 64 * MB;
    let _image = Image::new(LIMIT);
    mock::with_mutator(|m| {
        let list = new_array(m, Type::Objects, 1).unwrap();
        for threads in [1, 4] {
            share_between(m, threads);
            assert_eq!(fill(m, list), Failure::new(Exception::OutOfMemory, "Java heap space"));
            assert!((LIMIT * 19 / 20..=LIMIT).contains(&heap::lock(m.carrier).used()));
            assert!(resident(m) < LIMIT * 9 / 8);
            assert!(new_instance(m, Type::Pair, 0).is_ok(), "there is no room to make the error");
            m.set_element(list, 0, None);
        }
        heap::lock(m.carrier).collect_fully(m.carrier);
        assert!(resident(m) < LIMIT / 2);
    });
}

#[test]
fn ignoring_the_error_does_not_grow_the_heap_for_ever() {
    let _image = Image::new(4 * MB);
    mock::with_mutator(|m| {
        let list = new_array(m, Type::Objects, 1).unwrap();
        for _ in 0..40 {
            fill(m, list);
        }
        assert!(heap::lock(m.carrier).used() <= 4 * MB + GRACE);
        m.set_element(list, 0, None);
        assert!(new_array::<Bytes>(m, Type::Bytes, 3 * MB as usize).is_ok());
    });
}

#[test]
fn arrays_that_cannot_exist_fail_cleanly() {
    let _image = Image::new(16 * MB);
    mock::with_mutator(|m| {
        let mut message = |length| new_array::<Bytes>(m, Type::Longs, length).err()?.message;
        assert_eq!(message(i32::MAX as usize).unwrap(), "Requested array size exceeds VM limit");
        assert_eq!(message(i32::MAX as usize - 2).unwrap(), "Java heap space");
        assert_eq!(message(1_900_000), None);
    });
}

#[test]
fn eden_grows_only_when_objects_survive() {
    let _image = Image::new(512 * MB);
    mock::with_mutator(|m| {
        let kept = new_array(m, Type::Objects, 20_000).unwrap();
        let mut eden_after_allocating = |is_kept: bool| {
            for index in 0..20_000 {
                m.scope(|m| {
                    let object = new_instance(m, Type::Wide, 0).unwrap();
                    m.set_element(kept, if is_kept { index } else { 0 }, Some(object));
                });
            }
            heap::lock(m.carrier).eden.capacity()
        };
        assert!(eden_after_allocating(false) <= 2 * INITIAL_EDEN);
        assert!(eden_after_allocating(true) >= 4 * INITIAL_EDEN);
    });
}

#[test]
fn strings_keep_their_text_through_collections() {
    let _image = Image::new(4 * MB);
    mock::with_mutator(|m| {
        heap::lock(m.carrier).is_stressed = true;
        let strings = ["", "plain", "café", "π😀"].map(|text| (text, m.new_string(text).unwrap()));
        for (text, string) in strings {
            assert_eq!(m.string(string), text);
            assert_eq!(m.characters(string).is_utf16, text.starts_with('π'));
        }
    });
}
