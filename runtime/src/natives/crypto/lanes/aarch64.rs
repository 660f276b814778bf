//! Arm's AES and `pmull`. Its rounds add the key first, so a round as x86 has it takes a zero key and an addition.

use super::Lanes;
use std::arch::aarch64::*;

pub type Narrow = uint8x16_t;
pub type Wide = Narrow;

pub fn are_available() -> bool {
    std::arch::is_aarch64_feature_detected!("aes")
}

pub fn are_wide() -> bool {
    false
}

/// Compiles a function, and the methods that it inlines, for these instructions.
macro_rules! compiled_for {
    ($width:ident: $function:item) => {
        #[target_feature(enable = "aes")]
        $function
    };
}
pub(crate) use compiled_for;

macro_rules! methods {
    ($($method:ident($($argument:ident),*) = $body:expr;)*) => {$(
        #[inline]
        #[target_feature(enable = "aes")]
        #[allow(unused_unsafe)]
        unsafe fn $method($($argument: Self),*) -> Self {
            // SAFETY: the caller's promise.
            unsafe { $body }
        }
    )*};
}

impl Lanes for Narrow {
    #[inline(always)]
    unsafe fn splat(block: Narrow) -> Self {
        block
    }

    #[inline]
    #[target_feature(enable = "aes")]
    unsafe fn product<const HALVES: i32>(self, other: Self) -> Self {
        // SAFETY: the caller's promise; any bits are valid halves.
        unsafe {
            let [left, right] = std::mem::transmute::<[Self; 2], [[u64; 2]; 2]>([self, other]);
            vreinterpretq_u8_p128(vmull_p64(left[HALVES as usize & 1], right[HALVES as usize >> 4]))
        }
    }

    methods! {
        xor(self, other) = veorq_u8(self, other);
        add(self, other) = vreinterpretq_u8_u64(vaddq_u64(vreinterpretq_u64_u8(self), vreinterpretq_u64_u8(other)));
        shuffle(self, order) = vqtbl1q_u8(self, order);
        swap_halves(self) = vextq_u8::<8>(self, self);
        encrypt(self, key) = vaesmcq_u8(vaeseq_u8(self, vdupq_n_u8(0))).xor(key);
        encrypt_last(self, key) = vaeseq_u8(self, vdupq_n_u8(0)).xor(key);
        decrypt(self, key) = vaesimcq_u8(vaesdq_u8(self, vdupq_n_u8(0))).xor(key);
        decrypt_last(self, key) = vaesdq_u8(self, vdupq_n_u8(0)).xor(key);
    }
}
