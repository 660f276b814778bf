//! GCM's hash. With each block's bytes reversed and the key times x, it is POLYVAL (RFC 8452), whose reduction takes
//! two more products. A group of blocks is multiplied by the key's powers and then reduced once.

use super::lanes::{self, Lanes, Wide, block, compiled_for};

/// The field's polynomial, without its highest term.
const POLYNOMIAL: u128 = 0xc2 << 120 | 1;
/// How many powers the JDK's table has room for, after the key.
const POWERS: usize = 8;

/// A sum of products that is not yet reduced: its low, middle and high parts.
struct Sum<V>([V; 3]);

impl<V: Lanes> Sum<V> {
    #[inline(always)]
    unsafe fn of(left: V, right: V) -> Self {
        // SAFETY: the caller's promise.
        unsafe {
            let middle = left.product::<0x01>(right).xor(left.product::<0x10>(right));
            Sum([left.product::<0x00>(right), middle, left.product::<0x11>(right)])
        }
    }

    #[inline(always)]
    unsafe fn plus(self, Sum([low, middle, high]): Self) -> Self {
        // SAFETY: the caller's promise.
        unsafe { Sum([self.0[0].xor(low), self.0[1].xor(middle), self.0[2].xor(high)]) }
    }

    #[inline(always)]
    unsafe fn reduce(self) -> V {
        let Sum([low, middle, high]) = self;
        // SAFETY: the caller's promise.
        unsafe {
            let polynomial = V::splat(block(POLYNOMIAL));
            let middle = middle.xor(low.swap_halves()).xor(low.product::<0x10>(polynomial));
            high.xor(middle.swap_halves()).xor(middle.product::<0x10>(polynomial))
        }
    }
}

/// Absorbs as many whole groups as there are, and returns the rest. The powers descend to the first.
#[inline(always)]
unsafe fn absorb<'b, V: Lanes>(hash: &mut u128, powers: &[V], blocks: &'b [[u8; 16]]) -> &'b [[u8; 16]] {
    let groups = blocks.chunks_exact(powers.len() * V::BLOCKS);
    let rest = groups.remainder();
    for group in groups {
        // SAFETY: the caller's promise; the group has a vector for each power.
        unsafe {
            let group = group.as_ptr().cast::<V>();
            let first = group.read_unaligned().reverse_bytes().xor(V::of(&[*hash, 0, 0, 0]));
            let mut sum = Sum([V::splat(block(0)); 3]);
            for (index, &power) in powers.iter().enumerate().skip(1) {
                sum = sum.plus(Sum::of(group.add(index).read_unaligned().reverse_bytes(), power));
            }
            *hash = sum.plus(Sum::of(first, powers[0])).reduce().fold();
        }
    }
    rest
}

fn number([high, low]: [u64; 2]) -> u128 {
    u128::from(high) << 64 | u128::from(low)
}

fn halves(number: u128) -> [u64; 2] {
    [(number >> 64) as u64, number as u64]
}

compiled_for! { Narrow:
    /// `table` is the key, and then zeros in which this keeps its powers. It needs [`lanes::are_available`].
    pub unsafe fn update(state: &mut [u64; 2], table: &mut [u64; 2 + 2 * POWERS], mut blocks: &[[u8; 16]]) {
        let (mut hash, table) = (number(*state), table.as_chunks_mut::<2>().0);
        let key = number(table[0]);
        let key = key << 1 ^ POLYNOMIAL & (key >> 127).wrapping_neg();
        // SAFETY: the caller's promise.
        unsafe {
            if blocks.len() >= POWERS {
                if number(table[POWERS]) != key {
                    let mut power = block(key);
                    for entry in table[1..].iter_mut().rev() {
                        *entry = halves(power.fold());
                        power = Sum::of(power, block(key)).reduce();
                    }
                }
                let powers: [u128; POWERS] = std::array::from_fn(|index| number(table[1 + index]));
                if blocks.len() >= 4 * POWERS && lanes::are_wide() {
                    blocks = absorb_wide(&mut hash, &powers, blocks);
                }
                blocks = absorb(&mut hash, &powers.map(block), blocks);
            }
            absorb(&mut hash, &[block(key)], blocks);
        }
        *state = halves(hash);
    }
}

compiled_for! { Wide:
    unsafe fn absorb_wide<'b>(hash: &mut u128, powers: &[u128; POWERS], blocks: &'b [[u8; 16]]) -> &'b [[u8; 16]] {
        // SAFETY: the caller's promise.
        unsafe {
            let (mut all, eighth) = ([Wide::of(&powers[4..]); 8], Wide::splat(block(powers[0])));
            all[6] = Wide::of(powers);
            for index in (0..6).rev() {
                all[index] = Sum::of(all[index + 2], eighth).reduce();
            }
            absorb(hash, &all, blocks)
        }
    }
}
