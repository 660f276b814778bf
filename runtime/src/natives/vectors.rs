//! Loops over arrays that the processor runs many elements at a time.
//!
//! Each takes places as `Unsafe` names them. `jkiln.vm.Vectors` has checked the ranges.

use super::os::memory::place;
use crate::api::natives;
use crate::object::Object;

/// Elements that are tested together, without a branch between them, so that the compiler uses vector
/// instructions.
const BLOCK: usize = 32;

pub(super) fn elements<'a, E>(array: Option<Object>, offset: i64, count: i32) -> &'a [E] {
    // SAFETY: the range is checked and aligned, and a leaf has no safepoint.
    unsafe { std::slice::from_raw_parts(place(array, offset).cast(), count as usize) }
}

pub(super) fn elements_mut<'a, E>(array: Option<Object>, offset: i64, count: i32) -> &'a mut [E] {
    // SAFETY: as in `elements`; a source and its target are never the same array.
    unsafe { std::slice::from_raw_parts_mut(place(array, offset).cast(), count as usize) }
}

/// How many elements there are before the first that `stops`.
#[inline]
fn span<E: Copy>(elements: &[E], stops: impl Fn(E) -> bool) -> usize {
    let blocks = elements.as_chunks::<BLOCK>().0.iter();
    let passed =
        BLOCK * blocks.take_while(|block| !block.iter().fold(false, |any, &item| any | stops(item))).count();
    passed + elements[passed..].iter().take_while(|&&item| !stops(item)).count()
}

/// Copies up to the first character with a bit in `forbidden`.
fn narrow(source: &[u16], target: &mut [u8], forbidden: u16) -> usize {
    let count = span(source, |unit| unit & forbidden != 0);
    target.iter_mut().zip(&source[..count]).for_each(|(byte, &unit)| *byte = unit as u8);
    count
}

fn first_difference(left: &[u8], right: &[u8]) -> Option<usize> {
    let blocks = left.as_chunks::<BLOCK>().0.iter().zip(right.as_chunks::<BLOCK>().0);
    let passed = BLOCK * blocks.take_while(|(left, right)| left == right).count();
    let words = left[passed..].as_chunks::<8>().0.iter().zip(right[passed..].as_chunks::<8>().0);
    let passed = passed + 8 * words.take_while(|(left, right)| left == right).count();
    Some(passed + left[passed..].iter().zip(&right[passed..]).position(|(left, right)| left != right)?)
}

/// The C library has chosen its loop for the processor already, and adds nothing to an executable.
#[inline]
pub(crate) fn find_byte(bytes: &[u8], wanted: u8) -> Option<usize> {
    // SAFETY: the range is the slice's.
    let found = unsafe { libc::memchr(bytes.as_ptr().cast(), wanted.into(), bytes.len()) };
    (!found.is_null()).then(|| found as usize - bytes.as_ptr() as usize)
}

/// Finds an occurrence that starts on a whole unit of that many bytes.
fn find(text: &[u8], wanted: &[u8], unit: usize) -> Option<usize> {
    let mut start = 0;
    loop {
        let found = start + memchr::memmem::find(&text[start..], wanted)?;
        if found % unit == 0 {
            return Some(found / unit);
        }
        start = found + 1;
    }
}

/// Java's polynomial hash. The products in a group are independent, which a chain of `31 * hash` is not.
#[inline]
fn hash<E: Copy + Into<i32>>(elements: &[E], initial: i32) -> i32 {
    const GROUP: usize = 8;
    let power = |exponent: usize| 31i32.wrapping_pow(exponent as u32);
    let weights: [i32; GROUP] = std::array::from_fn(|index| power(GROUP - 1 - index));
    let (groups, rest) = elements.as_chunks::<GROUP>();
    let hash = groups.iter().fold(initial, |hash, group| {
        let terms = group.iter().zip(weights).map(|(&element, weight)| weight.wrapping_mul(element.into()));
        hash.wrapping_mul(power(GROUP)).wrapping_add(terms.fold(0, i32::wrapping_add))
    });
    rest.iter().fold(hash, |hash, &element| hash.wrapping_mul(31).wrapping_add(element.into()))
}

fn index(found: Option<usize>) -> i32 {
    found.map_or(-1, |index| index as i32)
}

natives!(
    mod jkiln_vm_Vectors {
        fn countAscii(array: Option<Object>, offset: i64, count: i32) -> i32 {
            span(elements::<i8>(array, offset, count), i8::is_negative) as i32
        }

        fn widen(source: Option<Object>, from: i64, target: Option<Object>, to: i64, count: i32) {
            let pairs =
                elements_mut::<u16>(target, to, count).iter_mut().zip(elements::<u8>(source, from, count));
            pairs.for_each(|(unit, &byte)| *unit = byte.into())
        }

        fn narrow(
            source: Option<Object>,
            from: i64,
            target: Option<Object>,
            to: i64,
            count: i32,
            limit: i32,
        ) -> i32 {
            super::narrow(elements(source, from, count), elements_mut(target, to, count), !(limit as u16))
                as i32
        }

        fn findByte(array: Option<Object>, offset: i64, count: i32, wanted: i32) -> i32 {
            index(find_byte(elements(array, offset, count), wanted as u8))
        }

        fn findChar(array: Option<Object>, offset: i64, count: i32, wanted: i32) -> i32 {
            let passed = span(elements::<u16>(array, offset, count), |unit| unit == wanted as u16);
            index((passed < count as usize).then_some(passed))
        }

        fn findRun(
            array: Option<Object>,
            offset: i64,
            size: i32,
            run: Option<Object>,
            run_offset: i64,
            run_size: i32,
            unit: i32,
        ) -> i32 {
            index(find(elements(array, offset, size), elements(run, run_offset, run_size), unit as usize))
        }

        fn mismatch(
            left: Option<Object>,
            left_offset: i64,
            right: Option<Object>,
            right_offset: i64,
            size: i32,
        ) -> i32 {
            index(first_difference(elements(left, left_offset, size), elements(right, right_offset, size)))
        }

        fn hashUnsignedBytes(array: Option<Object>, offset: i64, count: i32, initial: i32) -> i32 {
            hash(elements::<u8>(array, offset, count), initial)
        }

        fn hashBytes(array: Option<Object>, offset: i64, count: i32, initial: i32) -> i32 {
            hash(elements::<i8>(array, offset, count), initial)
        }

        fn hashChars(array: Option<Object>, offset: i64, count: i32, initial: i32) -> i32 {
            hash(elements::<u16>(array, offset, count), initial)
        }

        fn hashInts(array: Option<Object>, offset: i64, count: i32, initial: i32) -> i32 {
            hash(elements::<i32>(array, offset, count), initial)
        }

        fn fill(array: Option<Object>, offset: i64, count: i32, value: i8) {
            elements_mut(array, offset, count).fill(value)
        }
    }
);

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn narrowing_stops_at_the_first_wide_character(units in vec(0..260u16, 0..200)) {
            let mut bytes = vec![0; units.len()];
            let count = narrow(&units, &mut bytes, !0xff);
            let expected: Vec<u8> = units.iter().map_while(|&unit| unit.try_into().ok()).collect();
            prop_assert_eq!(&bytes[..count], expected);
            prop_assert!(bytes[count..].iter().all(|&byte| byte == 0));
        }

        #[test]
        fn the_first_difference_is_found(left in vec(any::<u8>(), 0..200), changed in 0..250usize) {
            let mut right = left.clone();
            right.iter_mut().skip(changed).step_by(3).for_each(|byte| *byte ^= 1);
            prop_assert_eq!(first_difference(&left, &right), (changed < left.len()).then_some(changed));
        }

        #[test]
        fn a_run_starts_on_a_whole_character(
            text in vec(any::<[bool; 2]>(), 0..40),
            run in vec(any::<[bool; 2]>(), 1..3),
        ) {
            let bytes = |units: &[[bool; 2]]| Vec::from_iter(units.concat().into_iter().map(u8::from));
            let expected = text.windows(run.len()).position(|window| window == run);
            prop_assert_eq!(find(&bytes(&text), &bytes(&run), 2), expected);
        }

        #[test]
        fn the_hash_is_javas(elements in vec(any::<i8>(), 0..100), initial: i32) {
            let step = |hash: i32, &byte: &i8| hash.wrapping_mul(31).wrapping_add(byte.into());
            let expected = elements.iter().fold(initial, step);
            prop_assert_eq!(hash(&elements, initial), expected);
        }
    }
}
