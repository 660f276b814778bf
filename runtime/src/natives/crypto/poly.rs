//! Poly1305: a polynomial in the key modulo 2^130 - 5, whose coefficients are the message's blocks.
//!
//! The library's state is closed to wider instructions than its own, and those are several times faster.

const BLOCK: usize = 16;
const LIMB_MASK: u64 = (1 << 44) - 1;
const TOP_MASK: u64 = (1 << 42) - 1;
/// What each whole block has above its bytes, in the top limb.
const BLOCK_END: u64 = 1 << 40;
/// What a product that reaches 2^132 is worth in the lowest limb.
const WRAP: u64 = 20;
const KEY_BITS: u128 = 0x0fff_fffc_0fff_fffc_0fff_fffc_0fff_ffff;

/// Limbs of 44, 44 and 42 bits, the lowest first. Each may be a few bits over.
type Number = [u64; 3];

/// Takes the same time whatever the key and the message.
#[derive(Clone, Copy)]
pub struct Poly1305 {
    factor: Number,
    sum: Number,
    pad: u128,
}

fn split(value: u128) -> Number {
    [value as u64 & LIMB_MASK, (value >> 44) as u64 & LIMB_MASK, (value >> 88) as u64]
}

fn carry([low, middle, top]: [u128; 3]) -> Number {
    let middle = middle + (low >> 44);
    let top = top + (middle >> 44);
    let low = (low as u64 & LIMB_MASK) + (top >> 42) as u64 * 5;
    [low & LIMB_MASK, (middle as u64 & LIMB_MASK) + (low >> 44), top as u64 & TOP_MASK]
}

fn multiply(left: Number, [r0, r1, r2]: Number) -> Number {
    let term = |limb: usize, factor: u64| u128::from(left[limb]) * u128::from(factor);
    let column = |a, b, c| term(0, a) + term(1, b) + term(2, c);
    carry([column(r0, r2 * WRAP, r1 * WRAP), column(r1, r0, r2 * WRAP), column(r2, r1, r0)])
}

impl Poly1305 {
    pub fn new(key: &[u8; 32]) -> Poly1305 {
        let half = |index: usize| u128::from_le_bytes(key.as_chunks().0[index]);
        Poly1305 { factor: split(half(0) & KEY_BITS), sum: [0; 3], pad: half(1) }
    }

    /// Takes whole blocks.
    pub fn update(&mut self, data: &[u8]) {
        #[cfg(target_arch = "x86_64")]
        let data = match data.as_chunks() {
            ([rows @ .., last], rest) if !rows.is_empty() && is_x86_feature_detected!("avx512ifma") => {
                // SAFETY: the processor has the instructions.
                self.sum = unsafe { wide::absorb(self.sum, self.factor, rows, last) };
                rest
            }
            _ => data,
        };
        data.as_chunks().0.iter().for_each(|&block| self.absorb(block, BLOCK_END));
    }

    fn absorb(&mut self, block: [u8; BLOCK], end: u64) {
        let ([s0, s1, s2], [b0, b1, b2]) = (self.sum, split(u128::from_le_bytes(block)));
        self.sum = multiply([s0 + b0, s1 + b1, s2 + b2 + end], self.factor);
    }

    /// `rest` is less than a block.
    pub fn finish(mut self, rest: &[u8]) -> [u8; BLOCK] {
        if !rest.is_empty() {
            let mut block = [0; BLOCK];
            block[..rest.len()].copy_from_slice(rest);
            block[rest.len()] = 1;
            self.absorb(block, 0);
        }
        // The sum is below twice the modulus, and has reached it if adding five carries out of the top.
        let [low, middle, top] = self.sum;
        let excess = (top + ((middle + ((low + 5) >> 44)) >> 44)) >> 42;
        let value = u128::from(low + 5 * excess) + (u128::from(middle) << 44);
        value.wrapping_add(u128::from(top) << 88).wrapping_add(self.pad).to_le_bytes()
    }
}

/// Eight polynomials in the key's eighth power, each of every eighth block.
#[cfg(target_arch = "x86_64")]
mod wide {
    use super::{BLOCK, BLOCK_END, LIMB_MASK, Number, TOP_MASK, WRAP};
    use std::arch::x86_64::*;
    use std::mem::transmute;

    const LANES: usize = 8;

    type Row = [u8; LANES * BLOCK];
    type Numbers = [__m512i; 3];

    /// The three limbs, and then the upper two times [`WRAP`].
    type Factors = [__m512i; 5];

    #[target_feature(enable = "avx512ifma")]
    pub fn absorb(sum: Number, factor: Number, rows: &[Row], last: &Row) -> Number {
        let mut powers = [factor; LANES];
        for lane in (1..LANES).rev() {
            powers[lane - 1] = super::multiply(powers[lane], factor);
        }
        let mut sums = sum.map(|limb| _mm512_maskz_set1_epi64(1, limb as i64));
        let highest = factors([powers[0]; LANES]);
        for row in rows {
            sums = step(sums, row, &highest);
        }
        super::carry(step(sums, last, &factors(powers)).map(|limbs| _mm512_reduce_add_epi64(limbs) as u128))
    }

    fn factors(numbers: [Number; LANES]) -> Factors {
        let limbs = [(0, 1), (1, 1), (2, 1), (1, WRAP), (2, WRAP)];
        // SAFETY: any bits are valid for both types.
        unsafe { transmute(limbs.map(|(limb, scale)| numbers.map(|number| number[limb] * scale))) }
    }

    /// Adds a row, and multiplies.
    #[inline]
    #[target_feature(enable = "avx512ifma")]
    fn step(sums: Numbers, row: &Row, &[r0, r1, r2, wrapped1, wrapped2]: &Factors) -> Numbers {
        let (add, or) = (|a, b| _mm512_add_epi64(a, b), |a, b| _mm512_or_si512(a, b));
        let keep = |limbs, mask: u64| _mm512_and_si512(limbs, _mm512_set1_epi64(mask as i64));
        // SAFETY: any bytes are valid for both types.
        let [first, second] = unsafe { transmute::<Row, [__m512i; 2]>(*row) };
        let evens = _mm512_setr_epi64(0, 2, 4, 6, 8, 10, 12, 14);
        let lows = _mm512_permutex2var_epi64(first, evens, second);
        let highs = _mm512_permutex2var_epi64(first, add(evens, _mm512_set1_epi64(1)), second);
        let h0 = add(sums[0], keep(lows, LIMB_MASK));
        let h1 =
            add(sums[1], keep(or(_mm512_srli_epi64::<44>(lows), _mm512_slli_epi64::<20>(highs)), LIMB_MASK));
        let h2 = add(sums[2], or(_mm512_srli_epi64::<24>(highs), _mm512_set1_epi64(BLOCK_END as i64)));

        // A product comes as its low 52 bits and the rest.
        let column = |a, b, c| {
            let (mut low, mut high) = (_mm512_setzero_si512(), _mm512_setzero_si512());
            for (limb, factor) in [(h2, c), (h0, a), (h1, b)] {
                low = _mm512_madd52lo_epu64(low, limb, factor);
                high = _mm512_madd52hi_epu64(high, limb, factor);
            }
            (low, high)
        };
        let (low, over_low) = column(r0, wrapped2, wrapped1);
        let (middle, over_middle) = column(r1, r0, wrapped2);
        let (top, over_top) = column(r2, r1, r0);
        let middle = add(middle, add(_mm512_srli_epi64::<44>(low), _mm512_slli_epi64::<8>(over_low)));
        let top = add(top, add(_mm512_srli_epi64::<44>(middle), _mm512_slli_epi64::<8>(over_middle)));
        let excess = add(_mm512_srli_epi64::<42>(top), _mm512_slli_epi64::<10>(over_top));
        let low = add(keep(low, LIMB_MASK), add(excess, _mm512_slli_epi64::<2>(excess)));
        [
            keep(low, LIMB_MASK),
            add(keep(middle, LIMB_MASK), _mm512_srli_epi64::<44>(low)),
            keep(top, TOP_MASK),
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use poly1305::universal_hash::KeyInit;
    use proptest::prelude::*;

    fn check(key: [u8; 32], message: &[u8], cut: usize) {
        let (blocks, rest) = message.split_at(message.len() / BLOCK * BLOCK);
        let (first, second) = blocks.split_at((cut * BLOCK).min(blocks.len()));
        let mut ours = Poly1305::new(&key);
        ours.update(first);
        ours.update(second);
        assert_eq!(ours.finish(rest)[..], poly1305::Poly1305::new(&key.into()).compute_unpadded(message)[..]);
    }

    /// Extreme bytes make the longest carries.
    fn byte() -> impl Strategy<Value = u8> {
        prop_oneof![Just(u8::MAX), any::<u8>()]
    }

    proptest! {
        #[test]
        fn agrees_with_the_library(key in prop::array::uniform32(byte()), message in prop::collection::vec(byte(), 0..900), cut in 0..40_usize) {
            check(key, &message, cut);
            check([u8::MAX; 32], &vec![u8::MAX; message.len()], cut);
        }
    }

    #[test]
    fn reduces_sums_around_the_modulus() {
        let mut one = [0; 32];
        one[0] = 1;
        for last in 0xf0..=u8::MAX {
            let mut message = [u8::MAX; 2 * BLOCK];
            message[0] = last;
            check(one, &message, 0);
        }
    }
}
