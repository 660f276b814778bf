//! CRCs of long inputs. Carry-less products fold all but the end into a few blocks with the same remainder, and the
//! libraries, whose loops are narrower, do the rest.

use super::lanes::{self, Lanes, Wide, block, compiled_for};

/// Vectors whose products overlap.
const STREAMS: usize = 4;
const STEP: usize = STREAMS * size_of::<Wide>();

type Update = fn(u32, &[u8]) -> u32;

pub fn crc32(sum: u32, bytes: &[u8]) -> u32 {
    update::<0xedb8_8320>(sum, bytes, zlib_rs::crc32::crc32)
}

pub fn crc32c(sum: u32, bytes: &[u8]) -> u32 {
    update::<0x82f6_3b78>(sum, bytes, crc32c::crc32c_append)
}

/// The polynomial's bits are reflected.
#[inline(always)]
fn update<const POLYNOMIAL: u32>(sum: u32, bytes: &[u8], finish: Update) -> u32 {
    if bytes.len() < 2 * STEP || !lanes::are_available() || !lanes::are_wide() {
        return finish(sum, bytes);
    }
    let factors = const { [factors(POLYNOMIAL, STEP), factors(POLYNOMIAL, size_of::<Wide>())] };
    let (vectors, rest) = bytes.as_chunks();
    // SAFETY: the processor has the instructions.
    let folded = unsafe { fold(!sum, vectors, factors) };
    finish(finish(!0, &folded), rest)
}

/// What moves each half of a block that many bytes on: a power of x, modulo the polynomial.
const fn factors(polynomial: u32, distance: usize) -> u128 {
    const fn power(polynomial: u32, exponent: usize) -> u128 {
        let (mut remainder, mut done) = (1 << 31, 0);
        while done < exponent {
            remainder = remainder >> 1 ^ if remainder & 1 == 0 { 0 } else { polynomial };
            done += 1;
        }
        (remainder as u128) << 1
    }
    power(polynomial, 8 * distance - 32) << 64 | power(polynomial, 8 * distance + 32)
}

type Bytes = [u8; size_of::<Wide>()];

compiled_for! { Wide:
    unsafe fn fold(state: u32, vectors: &[Bytes], factors: [u128; 2]) -> Bytes {
        // SAFETY: the caller's promise; any bits are a vector.
        unsafe {
            let read = |bytes: &Bytes| std::mem::transmute::<Bytes, Wide>(*bytes);
            let carry = |sum: Wide, by: Wide, next: Wide| sum.product::<0x00>(by).xor(sum.product::<0x11>(by)).xor(next);
            let (far, near) = (Wide::splat(block(factors[0])), Wide::splat(block(factors[1])));
            let (steps, rest) = vectors.as_chunks::<STREAMS>();
            let mut sums = steps[0].each_ref().map(read);
            sums[0] = sums[0].xor(Wide::of(&[state.into(), 0, 0, 0]));
            for step in &steps[1..] {
                for stream in 0..STREAMS {
                    sums[stream] = carry(sums[stream], far, read(&step[stream]));
                }
            }
            let mut sum = sums[0];
            for next in sums[1..].iter().copied().chain(rest.iter().map(read)) {
                sum = carry(sum, near, next);
            }
            std::mem::transmute::<Wide, Bytes>(sum)
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn folding_changes_no_sum() {
        let bytes = Vec::from_iter((0..1500_u32).map(|index| (index.wrapping_mul(0x9e37_79b1) >> 24) as u8));
        for (start, sum) in (0..bytes.len()).step_by(7).zip((0_u32..).map(|it| it.wrapping_mul(0x0123_4567)))
        {
            assert_eq!(super::crc32(sum, &bytes[start..]), zlib_rs::crc32::crc32(sum, &bytes[start..]));
            assert_eq!(super::crc32c(sum, &bytes[start..]), crc32c::crc32c_append(sum, &bytes[start..]));
        }
    }
}
