//! Small sets of numbers, with the whole-set operations that data-flow problems need.

use smallvec::SmallVec;

/// The last word is never zero, so equal sets compare equal.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Bits(SmallVec<[u64; 2]>);

impl Clone for Bits {
    /// The derived one would go word by word.
    #[inline]
    fn clone(&self) -> Bits {
        Bits(SmallVec::from_slice(&self.0))
    }
}

impl Bits {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn contains(&self, index: usize) -> bool {
        self.word(index / 64) >> (index % 64) & 1 != 0
    }

    pub fn insert(&mut self, index: usize) {
        self.grow(index / 64 + 1);
        self.0[index / 64] |= 1 << (index % 64);
    }

    pub fn remove(&mut self, index: usize) {
        if let Some(word) = self.0.get_mut(index / 64) {
            *word &= !(1 << (index % 64));
            self.trim();
        }
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn add_all(&mut self, other: &Bits) {
        self.grow(other.0.len());
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word |= other);
    }

    pub fn and(&self, other: &Bits) -> Bits {
        self.masked(|index| other.word(index))
    }

    pub fn without(&self, other: &Bits) -> Bits {
        self.masked(|index| !other.word(index))
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> + '_ {
        self.0.iter().enumerate().flat_map(|(index, &word)| {
            let nonzero = |word: u64| (word != 0).then_some(word);
            std::iter::successors(nonzero(word), move |word| nonzero(word & (word - 1)))
                .map(move |word| index * 64 + word.trailing_zeros() as usize)
        })
    }

    pub fn first_absent(&self) -> usize {
        let full = self.0.iter().take_while(|&&word| word == u64::MAX).count();
        full * 64 + self.word(full).trailing_ones() as usize
    }

    fn word(&self, index: usize) -> u64 {
        self.0.get(index).copied().unwrap_or(0)
    }

    fn masked(&self, mask: impl Fn(usize) -> u64) -> Bits {
        let mut result = self.clone();
        result.0.iter_mut().enumerate().for_each(|(index, word)| *word &= mask(index));
        result.trim();
        result
    }

    fn grow(&mut self, words: usize) {
        if self.0.len() < words {
            self.0.resize(words, 0);
        }
    }

    fn trim(&mut self) {
        while self.0.last() == Some(&0) {
            self.0.pop();
        }
    }
}

impl Extend<usize> for Bits {
    fn extend<I: IntoIterator<Item = usize>>(&mut self, indices: I) {
        indices.into_iter().for_each(|index| self.insert(index));
    }
}

impl FromIterator<usize> for Bits {
    fn from_iter<I: IntoIterator<Item = usize>>(indices: I) -> Bits {
        let mut bits = Bits::default();
        bits.extend(indices);
        bits
    }
}
