//! AES on the JDK's round keys, which are big-endian words. Those for decrypting start with the last round's.
//!
//! Every function needs [`lanes::are_available`], and valid [`Blocks`].

use super::lanes::{self, Lanes, Narrow, Wide, block, compiled_for};

const BLOCK: usize = 16;
const MOST_KEYS: usize = 15;

/// The two ranges are the same, or the JDK has seen to it that no block is overwritten before it is read.
#[derive(Clone, Copy)]
pub struct Blocks {
    pub source: *const u8,
    pub target: *mut u8,
    pub count: usize,
}

impl Blocks {
    #[inline(always)]
    unsafe fn read<V>(&self) -> V {
        // SAFETY: the caller has checked the count.
        unsafe { self.source.cast::<V>().read_unaligned() }
    }

    /// Also moves on.
    #[inline(always)]
    unsafe fn write<V>(&mut self, value: V) {
        // SAFETY: the caller has checked the count.
        unsafe { self.target.cast::<V>().write_unaligned(value) };
        (self.source, self.target) =
            (self.source.wrapping_add(size_of::<V>()), self.target.wrapping_add(size_of::<V>()));
        self.count -= size_of::<V>() / BLOCK;
    }
}

/// In the order of their use.
struct Keys<V> {
    keys: [V; MOST_KEYS],
    last: usize,
}

impl<V: Lanes> Keys<V> {
    #[inline(always)]
    unsafe fn new(words: &[u32], first: usize) -> Self {
        let rounds = words.as_chunks::<4>().0;
        // SAFETY: the caller's promise; any bits are valid keys.
        unsafe {
            let mut keys = [V::splat(block(0)); MOST_KEYS];
            for (key, round) in keys.iter_mut().zip(rounds[first..].iter().chain(&rounds[..first])) {
                let round = round.as_ptr().cast::<Narrow>().read_unaligned();
                *key = V::splat(round.shuffle(block(0x0c0d0e0f_08090a0b_04050607_00010203)));
            }
            Keys { keys, last: rounds.len().min(MOST_KEYS) - 1 }
        }
    }

    /// Several at a time, so that their rounds overlap.
    #[inline(always)]
    unsafe fn apply<const ENCRYPTS: bool, const N: usize>(&self, mut group: [V; N]) -> [V; N] {
        // SAFETY: the caller's promise.
        unsafe {
            for value in &mut group {
                *value = value.xor(self.keys[0]);
            }
            for &key in &self.keys[1..self.last] {
                for value in &mut group {
                    *value = if ENCRYPTS { value.encrypt(key) } else { value.decrypt(key) };
                }
            }
            let key = self.keys[self.last];
            for value in &mut group {
                *value = if ENCRYPTS { value.encrypt_last(key) } else { value.decrypt_last(key) };
            }
        }
        group
    }

    /// Does as many whole groups as there are. The counter's low half must not overflow.
    #[inline(always)]
    unsafe fn count<const N: usize>(&self, blocks: &mut Blocks, counter: &mut u128) {
        // SAFETY: the caller's promise.
        unsafe {
            let (mut next, step) =
                (V::splat(block(*counter)).add(V::of(&[0, 1, 2, 3])), V::splat(block(V::BLOCKS as u128)));
            while blocks.count >= N * V::BLOCKS {
                let mut group = [next; N];
                for value in &mut group {
                    (*value, next) = (next.reverse_bytes(), next.add(step));
                }
                for stream in self.apply::<true, N>(group) {
                    blocks.write(stream.xor(blocks.read()));
                }
                *counter = counter.wrapping_add((N * V::BLOCKS) as u128);
            }
        }
    }
}

compiled_for! { Narrow:
    /// With a chain, in CBC mode.
    pub unsafe fn encrypt(words: &[u32], mut blocks: Blocks, chain: Option<&mut [u8; BLOCK]>) {
        // SAFETY: the caller's promise.
        unsafe {
            let keys = Keys::<Narrow>::new(words, 0);
            let mut previous = block(chain.as_deref().copied().map_or(0, u128::from_le_bytes));
            while chain.is_none() && blocks.count >= 8 {
                blocks.write(keys.apply::<true, 8>(blocks.read()));
            }
            while blocks.count > 0 {
                let [encrypted] = keys.apply::<true, 1>([previous.xor(blocks.read())]);
                blocks.write(encrypted);
                previous = if chain.is_some() { encrypted } else { previous };
            }
            chain.into_iter().for_each(|chain| *chain = previous.fold().to_le_bytes());
        }
    }
}

compiled_for! { Narrow:
    /// With a chain, in CBC mode.
    pub unsafe fn decrypt(words: &[u32], mut blocks: Blocks, chain: Option<&mut [u8; BLOCK]>) {
        let mut previous = chain.as_deref().map(|&chain| block(u128::from_le_bytes(chain)));
        // SAFETY: the caller's promise.
        unsafe {
            let keys = Keys::<Narrow>::new(words, 1);
            decrypt_groups::<8>(&keys, &mut blocks, &mut previous);
            decrypt_groups::<1>(&keys, &mut blocks, &mut previous);
        }
        chain.zip(previous).into_iter().for_each(|(chain, previous)| *chain = previous.fold().to_le_bytes());
    }
}

#[inline(always)]
unsafe fn decrypt_groups<const N: usize>(
    keys: &Keys<Narrow>,
    blocks: &mut Blocks,
    previous: &mut Option<Narrow>,
) {
    while blocks.count >= N {
        // SAFETY: the caller's promise.
        unsafe {
            let encrypted: [Narrow; N] = blocks.read();
            let mut plain = keys.apply::<false, N>(encrypted);
            if let Some(previous) = previous {
                for index in 0..N {
                    plain[index] = plain[index].xor(std::mem::replace(previous, encrypted[index]));
                }
            }
            blocks.write(plain);
        }
    }
}

compiled_for! { Narrow:
    /// In counter mode, with a big-endian counter.
    pub unsafe fn count(words: &[u32], mut blocks: Blocks, counter: &mut [u8; BLOCK]) {
        let mut number = u128::from_be_bytes(*counter);
        // SAFETY: the caller's promise.
        unsafe {
            let may_carry = (number as u64).checked_add(blocks.count as u64).is_none();
            if !may_carry && blocks.count >= 16 && lanes::are_wide() {
                count_wide(words, &mut blocks, &mut number);
            }
            if blocks.count > 0 {
                let keys = Keys::<Narrow>::new(words, 0);
                if !may_carry {
                    keys.count::<8>(&mut blocks, &mut number);
                }
                while blocks.count > 0 {
                    let [stream] = keys.apply::<true, 1>([block(number).reverse_bytes()]);
                    blocks.write(stream.xor(blocks.read()));
                    number = number.wrapping_add(1);
                }
            }
        }
        *counter = number.to_be_bytes();
    }
}

compiled_for! { Wide:
    unsafe fn count_wide(words: &[u32], blocks: &mut Blocks, counter: &mut u128) {
        // SAFETY: the caller's promise.
        unsafe {
            let keys = Keys::<Wide>::new(words, 0);
            keys.count::<8>(blocks, counter);
            keys.count::<1>(blocks, counter);
        }
    }
}
