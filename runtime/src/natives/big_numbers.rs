//! `BigInteger`'s inner loops, in words twice as wide as Java's digits, which come most significant first.

use super::vectors::{elements, elements_mut, vectorized};
use crate::api::natives;
use crate::object::Object;

type Array = Option<Object>;

const FIRST: i64 = abi::object::elements_offset(abi::Kind::Int) as i64;

/// Zeroed room for numbers, each with its least significant word first.
struct Scratch {
    short: [u64; 32],
    long: Vec<u64>,
}

impl Scratch {
    #[inline(always)]
    fn new() -> Scratch {
        Scratch { short: [0; _], long: Vec::new() }
    }

    /// Only once.
    #[inline(always)]
    fn split<const N: usize>(&mut self, lengths: [usize; N]) -> [&mut [u64]; N] {
        let total = lengths.iter().sum();
        let mut rest = if total <= self.short.len() {
            &mut self.short[..]
        } else {
            self.long = vec![0; total];
            &mut self.long[..]
        };
        lengths.map(|length| rest.split_off_mut(..length).expect("the total has room for each"))
    }
}

fn words_in(digits: &[u32]) -> usize {
    digits.len().div_ceil(2)
}

#[inline(always)]
fn load<'w>(words: &'w mut [u64], digits: &[u32]) -> &'w [u64] {
    let (odd, pairs) = digits.as_rchunks();
    for (word, &[high, low]) in words.iter_mut().zip(pairs.iter().rev()) {
        *word = u64::from(high) << 32 | u64::from(low);
    }
    if let ([digit], Some(word)) = (odd, words.last_mut()) {
        *word = (*digit).into();
    }
    words
}

#[inline(always)]
fn store(number: &[u64], digits: &mut [u32]) {
    let (odd, pairs) = digits.as_rchunks_mut();
    if let [digit] = odd {
        *digit = number[pairs.len()] as u32;
    }
    for (pair, &word) in pairs.iter_mut().rev().zip(number) {
        *pair = [(word >> 32) as u32, word as u32];
    }
}

/// Adds `factor * words` to the start of `sum`, and writes the carry after that.
#[inline(always)]
fn add_row(sum: &mut [u64], words: &[u64], factor: u64) {
    let mut carry = 0;
    for (sum, &word) in sum.iter_mut().zip(words) {
        (*sum, carry) = word.carrying_mul_add(factor, *sum, carry);
    }
    sum[words.len()] = carry;
}

#[inline(always)]
fn multiply(left: &[u32], right: &[u32], product: &mut [u32]) {
    let (short, long) = if left.len() < right.len() { (left, right) } else { (right, left) };
    let (mut scratch, lengths) = (Scratch::new(), [words_in(short), words_in(long)]);
    let [short_words, long_words, sum] = scratch.split([lengths[0], lengths[1], lengths[0] + lengths[1]]);
    let (short, long) = (load(short_words, short), load(long_words, long));
    for (row, &factor) in short.iter().enumerate() {
        add_row(&mut sum[row..], long, factor);
    }
    store(sum, product);
}

/// The product of two different words is computed once, and doubled.
#[inline(always)]
fn square(digits: &[u32], product: &mut [u32]) {
    let mut scratch = Scratch::new();
    let [words, sum] = scratch.split([words_in(digits), 2 * words_in(digits)]);
    let words = load(words, digits);
    for (row, &factor) in words.iter().enumerate() {
        add_row(&mut sum[2 * row + 1..], &words[row + 1..], factor);
    }
    let (mut shifted_out, mut carry) = (0, false);
    for (pair, &word) in sum.as_chunks_mut::<2>().0.iter_mut().zip(words) {
        let (half, total) =
            (u128::from(pair[1]) << 64 | u128::from(pair[0]), u128::from(word) * u128::from(word));
        let (total, carries) = total.carrying_add(half << 1 | shifted_out, carry);
        (*pair, shifted_out, carry) = ([total as u64, (total >> 64) as u64], half >> 127, carries);
    }
    store(sum, product);
}

/// Montgomery's step of `modPow`: `left * right / 2^bits` modulo `modulus`. `inverse`
/// is minus the inverse of the modulus's lowest word.
#[inline(always)]
fn multiply_and_reduce<'p>(
    left: &[u32],
    right: &[u32],
    modulus: &[u32],
    inverse: u64,
    product: impl FnOnce() -> &'p mut [u32],
) {
    let (mut scratch, length, mut overflow) = (Scratch::new(), words_in(modulus), false);
    let [left_words, right_words, modulus_words, sum] = scratch.split([length; 4]);
    let (left, right) = (&load(left_words, left)[..length], load(right_words, right));
    let (modulus, sum) = (&load(modulus_words, modulus)[..length], &mut sum[..length]);
    for &factor in right {
        let (low, mut product_carry) = left[0].carrying_mul(factor, sum[0]);
        let quotient = low.wrapping_mul(inverse);
        let (_, mut reduction_carry) = modulus[0].carrying_mul(quotient, low);
        for index in 1..length {
            let word;
            (word, product_carry) = left[index].carrying_mul_add(factor, sum[index], product_carry);
            (sum[index - 1], reduction_carry) =
                modulus[index].carrying_mul_add(quotient, word, reduction_carry);
        }
        (sum[length - 1], overflow) = product_carry.carrying_add(reduction_carry, overflow);
    }
    // It subtracts the modulus or zero, so that the time does not tell which.
    let is_below =
        sum.iter().zip(modulus).fold(false, |borrow, (&word, &limit)| word.borrowing_sub(limit, borrow).1);
    let (mask, mut borrow) = (std::hint::black_box(u64::from(overflow | !is_below)).wrapping_neg(), false);
    for (word, &limit) in sum.iter_mut().zip(modulus) {
        (*word, borrow) = word.borrowing_sub(limit & mask, borrow);
    }
    // It may be one of the factors.
    store(sum, product());
}

/// Each digit of the target is made of two neighbours in the source, shifted left.
#[inline(always)]
fn shift(source: &[u32], target: &mut [u32], distance: u32) {
    for ((digit, &high), &low) in target.iter_mut().zip(source).zip(&source[1..]) {
        *digit = high << distance | low >> (u32::BITS - distance);
    }
}

natives!(
    mod jkiln_vm_BigNumbers {
        fn multiply(left: Array, left_length: i32, right: Array, right_length: i32, product: Array) {
            let (left, right) = (elements(left, FIRST, left_length), elements(right, FIRST, right_length));
            vectorized!(|_| super::multiply(
                left,
                right,
                elements_mut(product, FIRST, left_length + right_length)
            ))
        }

        fn square(number: Array, length: i32, product: Array) {
            vectorized!(|_| super::square(
                elements(number, FIRST, length),
                elements_mut(product, FIRST, 2 * length)
            ))
        }

        fn multiplyAndReduce(
            left: Array,
            right: Array,
            modulus: Array,
            length: i32,
            inverse: i64,
            product: Array,
        ) {
            let [left, right, modulus] = [left, right, modulus].map(|array| elements(array, FIRST, length));
            vectorized!(|_| multiply_and_reduce(left, right, modulus, inverse as u64, || elements_mut(
                product, FIRST, length
            )))
        }

        fn shift(source: Array, target: Array, to: i64, count: i32, distance: i32) {
            let (source, target) = (elements(source, FIRST, count + 1), elements_mut(target, to, count));
            vectorized!(|_| super::shift(source, target, distance as u32))
        }
    }
);

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::collection::vec;
    use proptest::prelude::*;

    fn digits() -> impl Strategy<Value = Vec<u32>> {
        vec(prop_oneof![Just(u32::MAX), Just(0), any::<u32>()], 1..40)
    }

    fn by_digits(left: &[u32], right: &[u32]) -> Vec<u32> {
        let mut product = vec![0; left.len() + right.len()];
        for (row, &factor) in left.iter().enumerate().rev() {
            for (column, &digit) in right.iter().enumerate().rev() {
                (product[row + column + 1], product[row]) =
                    digit.carrying_mul_add(factor, product[row + column + 1], product[row]);
            }
        }
        product
    }

    proptest! {
        #![proptest_config(crate::natives::vectors::tests::seeded())]

        #[test]
        fn products_are_those_of_long_multiplication(left in digits(), right in digits()) {
            let (mut product, mut squared) = (vec![1; left.len() + right.len()], vec![1; 2 * left.len()]);
            multiply(&left, &right, &mut product);
            square(&left, &mut squared);
            prop_assert_eq!((product, squared), (by_digits(&left, &right), by_digits(&left, &left)));
        }
    }
}
