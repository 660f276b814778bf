//! Sorting numbers, with the standard library's partitions and networks, which have no branches to mispredict.

use smallvec::SmallVec;

/// The bits of an integer or of a float.
pub trait Key: Copy + Ord {
    /// Between a float's bits and an integer that sorts as it does, either way.
    fn flip(self) -> Self;
}

macro_rules! keys {
    ($($type:ty),*) => {$(
        impl Key for $type {
            fn flip(self) -> Self {
                self ^ (self >> (Self::BITS - 1)) & Self::MAX
            }
        }
    )*};
}
keys!(i32, i64);

/// It sorts a copy, as the library may panic if another thread changes the numbers meanwhile.
pub fn sort<K: Key>(numbers: &mut [K], are_floats: bool) {
    let order = |key: K| if are_floats { key.flip() } else { key };
    let mut keys = SmallVec::<[K; 256]>::from_slice(numbers);
    keys.iter_mut().for_each(|key| *key = order(*key));
    keys.sort_unstable();
    numbers.iter_mut().zip(&keys).for_each(|(number, &key)| *number = order(key));
}
