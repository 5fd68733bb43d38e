//! Numbers distinct items in the order they turn up.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hash, Hasher};

#[inline]
pub fn mix(hash: u64, word: u64) -> u64 {
    let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ (product as u64).rotate_left(32)
}

/// A multiplication for each word. The standard hasher would take most of the time that a small input does.
#[derive(Default)]
pub struct WordHasher(u64);

impl Hasher for WordHasher {
    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        for word in bytes.chunks(8) {
            let short = || word.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
            self.write_u64(word.try_into().map_or_else(|_| short(), u64::from_le_bytes));
        }
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        self.0 = mix(self.0, word);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// Only for looking up: its order must not reach a result.
pub type Map<K, V> = HashMap<K, V, BuildHasherDefault<WordHasher>>;

pub struct Numbering<T> {
    numbers: Map<T, u32>,
    pub items: Vec<T>,
}

impl<T> Default for Numbering<T> {
    fn default() -> Self {
        Numbering { numbers: Map::default(), items: Vec::new() }
    }
}

impl<T: Eq + Hash + Clone> Numbering<T> {
    pub fn number(&mut self, item: T) -> u32 {
        *self.numbers.entry(item).or_insert_with_key(|item| {
            self.items.push(item.clone());
            self.items.len() as u32 - 1
        })
    }
}
