//! Loops over arrays that the processor runs many elements at a time.
//!
//! Each takes places as `Unsafe` names them. `jkiln.vm.Vectors` has checked the ranges. The loops are plain Rust that the
//! compiler vectorizes, so they serve every processor.

mod base64;
mod hash;
mod search;
mod sort;

use super::os::memory::place;
use crate::api::natives;
use crate::object::Object;
use hash::hash;
use search::{Unit, find_run, first_pair};

pub(crate) use search::find_byte;

type Array = Option<Object>;

/// The offset of the elements of a `byte[]`.
const FIRST: i64 = abi::object::elements_offset(abi::Kind::Byte) as i64;

pub(super) fn elements<'a, E>(array: Array, offset: i64, count: i32) -> &'a [E] {
    // SAFETY: the range is checked and aligned, and a leaf has no safepoint.
    unsafe { std::slice::from_raw_parts(place(array, offset).cast(), count as usize) }
}

pub(super) fn elements_mut<'a, E>(array: Array, offset: i64, count: i32) -> &'a mut [E] {
    // SAFETY: as in `elements`; a source and its target are never the same array.
    unsafe { std::slice::from_raw_parts_mut(place(array, offset).cast(), count as usize) }
}

/// Compiles an expression for the widest vectors that the processor has, and names whether those are worth long code.
/// Few processors lack AVX2, and every executable carries their loops too.
macro_rules! vectorized {
    (|$has_vectors:pat_param| $body:expr) => {{
        #[cfg(target_arch = "x86_64")]
        if crate::process::has_x86_v3() {
            // SAFETY: the processor has these instructions.
            unsafe {
                crate::natives::vectors::with_x86_v3(
                    #[inline(always)]
                    || {
                        let $has_vectors = true;
                        $body
                    },
                )
            }
        } else {
            crate::natives::vectors::rarely(
                #[inline(always)]
                || {
                    let $has_vectors = false;
                    $body
                },
            )
        }
        #[cfg(not(target_arch = "x86_64"))]
        {
            let $has_vectors = true;
            $body
        }
    }};
}
pub(super) use vectorized;

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,fma")]
pub(super) fn with_x86_v3<R>(body: impl FnOnce() -> R) -> R {
    body()
}

#[cfg(target_arch = "x86_64")]
#[cold]
#[inline(never)]
pub(super) fn rarely<R>(body: impl FnOnce() -> R) -> R {
    body()
}

/// It works in groups, of which the last may overlap the one before.
#[inline(always)]
fn convert<S: Copy, T>(source: &[S], target: &mut [T], has_vectors: bool, step: impl Fn(S) -> T) {
    const GROUP: usize = 16;
    let count = source.len().min(target.len());
    if count < GROUP || !has_vectors {
        // The compiler would vectorize a counted loop.
        let mut pairs = target.iter_mut().zip(source);
        while let Some((to, &from)) = std::hint::black_box(pairs.next()) {
            *to = step(from);
        }
        return;
    }
    let mut at = 0;
    while at < count {
        at = at.min(count - GROUP);
        let group: [S; GROUP] = *source[at..].first_chunk().expect("it is in range");
        for (to, from) in target[at..][..GROUP].iter_mut().zip(group) {
            *to = step(from);
        }
        at += GROUP;
    }
}

/// Copies up to the first character with a bit in `forbidden`.
#[inline(always)]
fn narrow(source: &[u16], target: &mut [u8], forbidden: u16, has_vectors: bool) -> usize {
    let count = first_pair(source, source, has_vectors, |unit, _| unit & forbidden != 0);
    convert(&source[..count], target, has_vectors, |unit| unit as u8);
    count
}

#[inline(always)]
fn first_difference<L: Unit, R: Unit>(left: &[L], right: &[R], has_vectors: bool) -> i32 {
    index_below(first_pair(left, right, has_vectors, |left, right| left.into() != right.into()), left.len())
}

fn index_below(index: usize, count: usize) -> i32 {
    if index < count { index as i32 } else { -1 }
}

fn index(found: Option<usize>) -> i32 {
    found.map_or(-1, |index| index as i32)
}

natives!(
    mod jkiln_vm_Vectors {
        fn countAscii(array: Array, offset: i64, count: i32) -> i32 {
            let bytes = elements::<u8>(array, offset, count);
            vectorized!(|it| first_pair(bytes, bytes, it, |byte, _| !byte.is_ascii()) as i32)
        }

        fn widen(source: Array, from: i64, target: Array, to: i64, count: i32) {
            let (source, target) = (elements::<u8>(source, from, count), elements_mut(target, to, count));
            vectorized!(|it| convert(source, target, it, u16::from))
        }

        fn narrow(source: Array, from: i64, target: Array, to: i64, count: i32, limit: i32) -> i32 {
            let (source, target) = (elements(source, from, count), elements_mut(target, to, count));
            vectorized!(|it| super::narrow(source, target, !(limit as u16), it) as i32)
        }

        fn findByte(array: Array, offset: i64, count: i32, wanted: i32) -> i32 {
            index(find_byte(elements(array, offset, count), wanted as u8))
        }

        fn findChar(array: Array, offset: i64, count: i32, wanted: i32) -> i32 {
            let text = elements::<u16>(array, offset, count);
            vectorized!(|it| index_below(
                first_pair(text, text, it, |unit, _| unit == wanted as u16),
                text.len()
            ))
        }

        fn findBytes(array: Array, offset: i64, count: i32, run: Array, length: i32) -> i32 {
            let (text, run) = (elements::<u8>(array, offset, count), elements::<u8>(run, FIRST, length));
            vectorized!(|it| index(find_run(text, run, it)))
        }

        fn findChars(array: Array, offset: i64, count: i32, run: Array, length: i32) -> i32 {
            let (text, run) = (elements::<u16>(array, offset, count), elements::<u16>(run, FIRST, length));
            vectorized!(|it| index(find_run(text, run, it)))
        }

        fn findBytesInChars(array: Array, offset: i64, count: i32, run: Array, length: i32) -> i32 {
            let (text, run) = (elements::<u16>(array, offset, count), elements::<u8>(run, FIRST, length));
            vectorized!(|it| index(find_run(text, run, it)))
        }

        fn mismatch(left: Array, left_offset: i64, right: Array, right_offset: i64, size: i32) -> i32 {
            let (left, right) =
                (elements::<u8>(left, left_offset, size), elements::<u8>(right, right_offset, size));
            vectorized!(|it| first_difference(left, right, it))
        }

        fn mismatchBytesAndChars(bytes: Array, chars: Array, count: i32) -> i32 {
            let (bytes, chars) = (elements::<u8>(bytes, FIRST, count), elements::<u16>(chars, FIRST, count));
            vectorized!(|it| first_difference(chars, bytes, it))
        }

        fn hashUnsignedBytes(array: Array, offset: i64, count: i32, initial: i32) -> i32 {
            vectorized!(|it| hash(elements::<u8>(array, offset, count), initial, it))
        }

        fn hashBytes(array: Array, offset: i64, count: i32, initial: i32) -> i32 {
            vectorized!(|it| hash(elements::<i8>(array, offset, count), initial, it))
        }

        fn hashChars(array: Array, offset: i64, count: i32, initial: i32) -> i32 {
            vectorized!(|it| hash(elements::<u16>(array, offset, count), initial, it))
        }

        fn hashShorts(array: Array, offset: i64, count: i32, initial: i32) -> i32 {
            vectorized!(|it| hash(elements::<i16>(array, offset, count), initial, it))
        }

        fn hashInts(array: Array, offset: i64, count: i32, initial: i32) -> i32 {
            vectorized!(|it| hash(elements::<i32>(array, offset, count), initial, it))
        }

        fn fill(array: Array, offset: i64, count: i32, value: i8) {
            elements_mut(array, offset, count).fill(value)
        }

        fn encodeBase64(source: Array, from: i64, groups: i32, target: Array, to: i64, is_url: bool) {
            base64::encode(elements(source, from, 3 * groups), elements_mut(target, to, 4 * groups), is_url)
        }

        fn decodeBase64(source: Array, from: i64, groups: i32, target: Array, to: i64, is_url: bool) -> i32 {
            base64::decode(elements(source, from, 4 * groups), elements_mut(target, to, 3 * groups), is_url)
                as i32
        }

        fn sortWords(array: Array, offset: i64, count: i32, are_floats: bool) {
            sort::sort::<i32>(elements_mut(array, offset, count), are_floats)
        }

        fn sortDoubleWords(array: Array, offset: i64, count: i32, are_floats: bool) {
            sort::sort::<i64>(elements_mut(array, offset, count), are_floats)
        }
    }
);

#[cfg(test)]
pub(super) mod tests;
