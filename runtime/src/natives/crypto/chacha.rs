//! ChaCha20's key stream.

use chacha20::ChaCha20;
use chacha20::cipher::{KeyIvInit, StreamCipher, StreamCipherSeek};

const BLOCK: usize = 64;
/// The JDK asks for this many at a time.
const BLOCKS: usize = 16;
/// Where the state has its parts, in words.
const KEY: usize = 4;
const COUNTER: usize = 12;
const NONCE: usize = 13;

pub type Stream = [u8; BLOCKS * BLOCK];

/// Fails if the counter would overflow.
pub fn fill(state: &[u32; 16], stream: &mut Stream) -> bool {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx512f") && state[COUNTER] < u32::MAX - BLOCKS as u32 {
        // SAFETY: the processor has the instructions.
        unsafe { wide::fill(state, stream) };
        return true;
    }
    fill_anywhere(state, stream)
}

fn fill_anywhere(state: &[u32; 16], stream: &mut Stream) -> bool {
    let key: [u8; 32] = std::array::from_fn(|index| state[KEY + index / 4].to_le_bytes()[index % 4]);
    let nonce: [u8; 12] = std::array::from_fn(|index| state[NONCE + index / 4].to_le_bytes()[index % 4]);
    let mut cipher = ChaCha20::new(&key.into(), &nonce.into());
    cipher.try_seek(u64::from(state[COUNTER]) * BLOCK as u64).is_ok()
        && cipher.try_write_keystream(stream).is_ok()
}

/// Each register holds one word of all sixteen blocks.
#[cfg(target_arch = "x86_64")]
mod wide {
    use super::{BLOCK, COUNTER, Stream};
    use std::arch::x86_64::*;

    macro_rules! mix {
        ($words:ident, $sum:literal += $term:literal, $target:literal <<= $bits:literal) => {
            $words[$sum] = _mm512_add_epi32($words[$sum], $words[$term]);
            $words[$target] = _mm512_rol_epi32::<$bits>(_mm512_xor_si512($words[$target], $words[$sum]));
        };
    }

    macro_rules! quarter_rounds {
        ($words:ident, $([$a:literal $b:literal $c:literal $d:literal])*) => {$(
            mix!($words, $a += $b, $d <<= 16);
            mix!($words, $c += $d, $b <<= 12);
            mix!($words, $a += $b, $d <<= 8);
            mix!($words, $c += $d, $b <<= 7);
        )*};
    }

    #[target_feature(enable = "avx512f")]
    pub fn fill(state: &[u32; 16], stream: &mut Stream) {
        let mut start = [_mm512_setzero_si512(); 16];
        for index in 0..16 {
            start[index] = _mm512_set1_epi32(state[index] as i32);
        }
        let numbers = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
        start[COUNTER] = _mm512_add_epi32(start[COUNTER], numbers);
        let mut words = start;
        for _ in 0..10 {
            quarter_rounds!(words, [0 4 8 12] [1 5 9 13] [2 6 10 14] [3 7 11 15]);
            quarter_rounds!(words, [0 5 10 15] [1 6 11 12] [2 7 8 13] [3 4 9 14]);
        }
        for index in 0..16 {
            words[index] = _mm512_add_epi32(words[index], start[index]);
        }
        // Four perfect shuffles transpose them.
        let firsts = _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
        let seconds = _mm512_add_epi32(firsts, _mm512_set1_epi32(8));
        for _ in 0..4 {
            let old = words;
            for index in 0..8 {
                words[2 * index] = _mm512_permutex2var_epi32(old[index], firsts, old[index + 8]);
                words[2 * index + 1] = _mm512_permutex2var_epi32(old[index], seconds, old[index + 8]);
            }
        }
        for (block, words) in stream.as_chunks_mut::<BLOCK>().0.iter_mut().zip(words) {
            // SAFETY: a block has the size of a register.
            unsafe { _mm512_storeu_si512(block.as_mut_ptr().cast(), words) };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    proptest::proptest! {
        #[test]
        fn agrees_with_the_library(mut state: [u32; 16]) {
            state[..KEY].copy_from_slice(&[0x6170_7865, 0x3320_646e, 0x7962_2d32, 0x6b20_6574]);
            let (mut ours, mut theirs) = ([0; _], [0; _]);
            assert_eq!((fill(&state, &mut ours), ours), (fill_anywhere(&state, &mut theirs), theirs));
        }
    }
}
