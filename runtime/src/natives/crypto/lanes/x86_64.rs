//! AES-NI and `pclmulqdq`, and their forms for AVX-512.

use super::Lanes;
use std::arch::x86_64::*;

pub type Narrow = __m128i;
pub type Wide = __m512i;

pub fn are_available() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("aes")
        && is_x86_feature_detected!("pclmulqdq")
}

pub fn are_wide() -> bool {
    is_x86_feature_detected!("vaes")
        && is_x86_feature_detected!("vpclmulqdq")
        && is_x86_feature_detected!("avx512bw")
}

/// Compiles a function, and the methods that it inlines, for the instructions of that width.
macro_rules! compiled_for {
    (Narrow: $function:item) => {
        #[target_feature(enable = "avx2,aes,pclmulqdq")]
        $function
    };
    (Wide: $function:item) => {
        #[target_feature(enable = "avx2,aes,pclmulqdq,avx512f,avx512bw,vaes,vpclmulqdq")]
        $function
    };
}
pub(crate) use compiled_for;

macro_rules! lanes {
    ($type:ty, $splat:path, $swap:ident, $product:ident, $($method:ident = $intrinsic:ident),*) => {
        impl Lanes for $type {
            #[inline(always)]
            #[allow(unused_unsafe)]
            unsafe fn splat(block: Narrow) -> Self {
                // SAFETY: the caller's promise, here and below.
                unsafe { $splat(block) }
            }

            #[inline(always)]
            unsafe fn swap_halves(self) -> Self {
                // SAFETY: as above.
                unsafe { $swap::<0x4e>(self) }
            }

            #[inline(always)]
            unsafe fn product<const HALVES: i32>(self, other: Self) -> Self {
                // SAFETY: as above.
                unsafe { $product::<HALVES>(self, other) }
            }

            $(
                #[inline(always)]
                unsafe fn $method(self, other: Self) -> Self {
                    // SAFETY: as above.
                    unsafe { $intrinsic(self, other) }
                }
            )*
        }
    };
}

lanes! {
    Narrow, std::convert::identity, _mm_shuffle_epi32, _mm_clmulepi64_si128,
    xor = _mm_xor_si128, add = _mm_add_epi64, shuffle = _mm_shuffle_epi8,
    encrypt = _mm_aesenc_si128, encrypt_last = _mm_aesenclast_si128,
    decrypt = _mm_aesdec_si128, decrypt_last = _mm_aesdeclast_si128
}

lanes! {
    Wide, _mm512_broadcast_i32x4, _mm512_shuffle_epi32, _mm512_clmulepi64_epi128,
    xor = _mm512_xor_si512, add = _mm512_add_epi64, shuffle = _mm512_shuffle_epi8,
    encrypt = _mm512_aesenc_epi128, encrypt_last = _mm512_aesenclast_epi128,
    decrypt = _mm512_aesdec_epi128, decrypt_last = _mm512_aesdeclast_epi128
}
