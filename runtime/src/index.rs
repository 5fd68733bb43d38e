//! Numbers distinct keys in the order they turn up. A key is a fixed number of words.

use crate::error::Result;
use crate::memory::{Buffer, Stack};
use crate::run::Run;

pub struct Index<'a> {
    words: usize,
    keys: Stack<'a, u64>,
    /// Open addressing, at most half full: a key's number plus one, or 0.
    slots: Buffer<'a, u32>,
    len: usize,
}

#[inline]
fn hash(key: &[u64]) -> usize {
    key.iter().fold(0, |hash: u64, &word| {
        let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
        (product >> 64) as u64 ^ (product as u64).rotate_left(32)
    }) as usize
}

impl<'a> Index<'a> {
    pub fn new(words: usize, run: &'a Run) -> Result<Self> {
        Ok(Index { words, keys: Stack::new(run)?, slots: Buffer::new(64, run)?, len: 0 })
    }

    pub fn count(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn key(&self, number: usize) -> &[u64] {
        &self.keys[number * self.words..][..self.words]
    }

    /// The key's number, or else the slot where it belongs.
    #[inline]
    fn probe(&self, key: &[u64]) -> std::result::Result<usize, usize> {
        let (slots, mut slot) = (&*self.slots, hash(key));
        loop {
            slot &= slots.len() - 1;
            match (slots[slot] as usize).checked_sub(1) {
                None => return Err(slot),
                Some(number) if self.key(number).iter().zip(key).all(|(a, b)| a == b) => return Ok(number),
                Some(_) => slot += 1,
            }
        }
    }

    /// The key's number, and whether it is new.
    #[inline]
    pub fn insert(&mut self, key: &[u64]) -> Result<(usize, bool)> {
        let slot = match self.probe(key) {
            Ok(number) => return Ok((number, false)),
            Err(slot) => slot,
        };
        key.iter().try_for_each(|&word| self.keys.push(word))?;
        self.len += 1;
        self.slots[slot] = self.len as u32;
        if 2 * self.len > self.slots.len() {
            self.double()?;
        }
        Ok((self.len - 1, true))
    }

    #[cold]
    fn double(&mut self) -> Result<()> {
        let run = self.keys.lease.run;
        if self.len > 1 << 30 {
            return Err(crate::error(crate::ErrorKind::Memory, "more than 2^30 states, which is the limit".into()));
        }
        let mut slots = Buffer::<u32>::new(2 * self.slots.len() as u128, run)?;
        let last = slots.len() - 1;
        for number in 0..self.len {
            let mut slot = hash(self.key(number)) & last;
            while slots[slot] != 0 {
                slot = (slot + 1) & last;
            }
            slots[slot] = number as u32 + 1;
        }
        self.slots = slots;
        Ok(())
    }

    pub fn clear(&mut self) {
        self.keys.truncate(0);
        self.slots.fill(0);
        self.len = 0;
    }
}
