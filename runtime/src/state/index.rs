//! Numbers distinct keys in the order they turn up. A key is a fixed number of words.

use crate::base::{mix, Buffer, Result, Run, Stack};

pub struct Index<'a> {
    words: usize,
    keys: Stack<'a, u64>,
    /// Open addressing, at most half full: a key's number plus one, or 0.
    slots: Buffer<'a, u32>,
    len: usize,
    /// Whether each key is one word and its own slot, which is so once the keys fill much of their range.
    direct: bool,
}

#[inline]
fn hash(key: &[u64]) -> usize {
    key.iter().copied().fold(0, mix) as usize
}

impl<'a> Index<'a> {
    pub fn new(words: usize, run: &'a Run) -> Result<Self> {
        Ok(Index { words, keys: Stack::new(run)?, slots: Buffer::new(64, run)?, len: 0, direct: false })
    }

    pub fn count(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn key(&self, number: usize) -> &[u64] {
        &self.keys[number * self.words..][..self.words]
    }

    /// The key's number, or else the slot where it belongs, if there is one.
    #[inline]
    fn probe(&self, key: &[u64]) -> std::result::Result<usize, Option<usize>> {
        let slots = &*self.slots;
        if self.direct {
            let slot = Some(key[0] as usize).filter(|_| key[0] < slots.len() as u64);
            return slot.and_then(|slot| (slots[slot] as usize).checked_sub(1)).ok_or(slot);
        }
        let mut slot = hash(key);
        loop {
            slot &= slots.len() - 1;
            match (slots[slot] as usize).checked_sub(1) {
                None => return Err(Some(slot)),
                Some(number) if self.key(number).iter().zip(key).all(|(a, b)| a == b) => return Ok(number),
                Some(_) => slot += 1,
            }
        }
    }

    pub fn find(&self, key: &[u64]) -> Option<usize> {
        self.probe(key).ok()
    }

    /// The key's number, and whether it is new.
    #[inline]
    pub fn insert(&mut self, key: &[u64]) -> Result<(usize, bool)> {
        self.probe(key).map_or_else(|slot| self.add(key, slot), |number| Ok((number, false)))
    }

    fn add(&mut self, key: &[u64], slot: Option<usize>) -> Result<(usize, bool)> {
        key.iter().try_for_each(|&word| self.keys.push(word))?;
        self.len += 1;
        match slot {
            Some(slot) if self.direct || 2 * self.len <= self.slots.len() => self.slots[slot] = self.len as u32,
            _ => self.rebuild()?,
        }
        Ok((self.len - 1, true))
    }

    #[cold]
    fn rebuild(&mut self) -> Result<()> {
        let run = self.keys.lease.run;
        if self.len > 1 << 30 {
            return Err(crate::base::error(
                crate::base::ErrorKind::Memory,
                "more than 2^30 states, which is the limit".into(),
            ));
        }
        let hashed = (2 * self.len as u128).next_power_of_two();
        let range = (u128::from(self.keys.iter().fold(0, |all, word| all | word)) + 1).next_power_of_two();
        self.direct = self.words == 1 && range <= (8 * hashed).min(1 << 30);
        let mut slots = Buffer::<u32>::new(if self.direct { range } else { hashed }, run)?;
        let last = slots.len() - 1;
        for number in 0..self.len {
            let mut slot = if self.direct { self.keys[number] as usize } else { hash(self.key(number)) & last };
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
