//! The processor's instructions for AES and for carry-less products, on one block or on four at once.
//!
//! RustCrypto's `aes` cannot take the round keys that the JDK has expanded, nor `ghash` its running value.

#[cfg_attr(target_arch = "x86_64", path = "x86_64.rs")]
#[cfg_attr(target_arch = "aarch64", path = "aarch64.rs")]
mod cpu;

pub(super) use cpu::compiled_for;
pub use cpu::{Narrow, Wide, are_available, are_wide};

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
