//! The processor's instructions for AES and for carry-less products, on one block or on four at once.
//!
//! RustCrypto's `aes` cannot take the round keys that the JDK has expanded, nor `ghash` its running value.

use std::arch::x86_64::*;

pub type Narrow = __m128i;
pub type Wide = __m512i;

pub fn are_available() -> bool {
    is_x86_feature_detected!("aes") && is_x86_feature_detected!("pclmulqdq")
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
pub(super) use compiled_for;

/// Blocks side by side, each a little-endian number.
///
/// # Safety
/// Each method needs the instructions of its width.
pub trait Lanes: Copy {
    const BLOCKS: usize = size_of::<Self>() / 16;
    unsafe fn splat(block: Narrow) -> Self;
    unsafe fn xor(self, other: Self) -> Self;
    /// Adds each half on its own.
    unsafe fn add(self, other: Self) -> Self;
    unsafe fn shuffle(self, order: Self) -> Self;
    unsafe fn swap_halves(self) -> Self;
    unsafe fn encrypt(self, key: Self) -> Self;
    unsafe fn encrypt_last(self, key: Self) -> Self;
    unsafe fn decrypt(self, key: Self) -> Self;
    unsafe fn decrypt_last(self, key: Self) -> Self;
    /// Bit 0 of `HALVES` picks this one's half, and bit 4 the other's.
    unsafe fn product<const HALVES: i32>(self, other: Self) -> Self;

    #[inline(always)]
    unsafe fn reverse_bytes(self) -> Self {
        // SAFETY: the caller's promise.
        unsafe { self.shuffle(Self::splat(block(0x000102030405060708090a0b0c0d0e0f))) }
    }

    /// From the first of these numbers.
    #[inline(always)]
    fn of(numbers: &[u128]) -> Self {
        // SAFETY: any bits are valid, and there are enough.
        unsafe { numbers[..Self::BLOCKS].as_ptr().cast::<Self>().read_unaligned() }
    }

    /// The sum of its blocks, without carries.
    #[inline(always)]
    fn fold(self) -> u128 {
        // SAFETY: it consists of that many blocks.
        unsafe { std::slice::from_raw_parts((&raw const self).cast::<u128>(), Self::BLOCKS) }
            .iter()
            .fold(0, |sum, it| sum ^ it)
    }
}

#[inline(always)]
pub fn block(number: u128) -> Narrow {
    Narrow::of(&[number])
}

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
