//! A table that grows without moving what it holds. Copying all the flows would set the build's peak of memory.

use cranelift_entity::EntityRef;
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

const CHUNK: usize = 1 << 14;

pub(super) struct Arena<K, V> {
    chunks: Vec<Vec<V>>,
    length: usize,
    key: PhantomData<K>,
}

impl<K: EntityRef, V> Arena<K, V> {
    pub fn new() -> Self {
        Arena { chunks: Vec::new(), length: 0, key: PhantomData }
    }

    pub fn next_key(&self) -> K {
        K::new(self.length)
    }

    pub fn push(&mut self, value: V) -> K {
        if self.length.is_multiple_of(CHUNK) {
            self.chunks.push(Vec::with_capacity(CHUNK));
        }
        self.chunks[self.length / CHUNK].push(value);
        self.length += 1;
        K::new(self.length - 1)
    }
}

impl<K: EntityRef, V> Index<K> for Arena<K, V> {
    type Output = V;

    fn index(&self, key: K) -> &V {
        &self.chunks[key.index() / CHUNK][key.index() % CHUNK]
    }
}

impl<K: EntityRef, V> IndexMut<K> for Arena<K, V> {
    fn index_mut(&mut self, key: K) -> &mut V {
        &mut self.chunks[key.index() / CHUNK][key.index() % CHUNK]
    }
}
