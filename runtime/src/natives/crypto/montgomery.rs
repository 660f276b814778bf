//! Montgomery multiplication, the step of `BigInteger.modPow`, in words twice as wide as Java's.

/// The JDK multiplies longer numbers itself.
const MOST_WORDS: usize = 256;

/// The least significant word first.
type Number = smallvec::SmallVec<[u64; MOST_WORDS]>;

/// Java's digits come most significant first, and there is an even number of them.
fn load(digits: &[u32]) -> Number {
    digits.as_chunks().0.iter().rev().map(|&[high, low]| u64::from(high) << 32 | u64::from(low)).collect()
}

pub fn store(number: &[u64], digits: &mut [u32]) {
    for (pair, &word) in digits.as_chunks_mut().0.iter_mut().rev().zip(number) {
        *pair = [(word >> 32) as u32, word as u32];
    }
}

/// `left * right / 2^bits` modulo `modulus`. `inverse` is minus the inverse of the modulus's lowest word.
pub fn multiply(left: &[u32], right: &[u32], modulus: &[u32], inverse: u64) -> Number {
    let (left, right, modulus) = (load(left), load(right), load(modulus));
    let mut result: Number = smallvec::smallvec![0; modulus.len()];
    let (length, mut overflow) = (modulus.len(), false);
    let (left, modulus, sum) = (&left[..length], &modulus[..], &mut result[..length]);
    for &factor in &right {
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
    result
}
