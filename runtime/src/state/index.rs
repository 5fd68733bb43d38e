//! Numbers distinct keys in the order they turn up. A key is a fixed number of words.

use super::lister::{Found, NEW};
use crate::base::{mix, prefetch, select, Buffer, Result, Run, Stack};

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

    pub(super) fn is_direct(&self) -> bool {
        self.direct
    }

    pub fn keys(&self) -> &[u64] {
        &self.keys
    }

    /// The key's number, or else the slot where it belongs, if there is one.
    #[inline(always)]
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
                Some(number) if self.keys[number * key.len()..][..key.len()].iter().zip(key).all(|(a, b)| a == b) => {
                    return Ok(number)
                }
                Some(_) => slot += 1,
            }
        }
    }

    pub fn find(&self, key: &[u64]) -> Option<usize> {
        self.probe(key).ok()
    }

    /// The key's number, and whether it is new.
    #[inline(always)]
    pub fn insert(&mut self, key: &[u64]) -> Result<(usize, bool)> {
        self.probe(key).map_or_else(|slot| self.add(key, slot), |number| Ok((number, false)))
    }

    /// Starts to fetch the slot of the move far ahead, and the key in the slot of a nearer one.
    #[inline(always)]
    fn look_ahead(&self, keys: &[u64]) {
        if self.words == 1 && self.slots.len() > 1 << 17 && keys.len() > 24 {
            let slot = |key: u64| if self.direct { key as usize } else { hash(&[key]) } & (self.slots.len() - 1);
            prefetch(&self.slots, slot(keys[24]));
            if !self.direct {
                prefetch(&self.keys, self.slots[slot(keys[12])] as usize);
            }
        }
    }

    /// Numbers the targets of some moves that are known. `keys` are theirs.
    pub(super) fn number_known(&self, keys: &[u64], moves: &mut [Found]) {
        for (place, one) in moves.iter_mut().enumerate() {
            self.look_ahead(&keys[place..]);
            one.target = self.find(&keys[place * self.words..][..self.words]).map_or(NEW, |known| known as u32);
        }
    }

    /// Numbers targets up to the first that has no slot, with no branch on whether one is new.
    fn number_directly(&mut self, keys: &[u64], moves: &mut [Found]) -> Result<usize> {
        self.keys.fill_to(self.len + moves.len(), 0)?;
        let (slots, known, mut len, mut done) = (&mut self.slots[..], &mut self.keys[..], self.len, 0);
        for (&key, one) in keys.iter().zip(moves) {
            prefetch(slots, *keys.get(done + 24).unwrap_or(&0) as usize);
            let Some(slot) = slots.get_mut(key as usize) else { break };
            (known[len], len, done) = (key, len + usize::from(*slot == 0), done + 1);
            *slot = select(*slot == 0, len as u32, *slot);
            one.target = *slot - 1;
        }
        self.len = len;
        self.keys.truncate(len);
        Ok(done)
    }

    /// Numbers the targets that have no number yet, and adds those that are new.
    pub(super) fn number_new(&mut self, keys: &[u64], moves: &mut [Found]) -> Result<()> {
        let done = if self.direct { self.number_directly(keys, moves)? } else { 0 };
        for (place, one) in moves.iter_mut().enumerate().skip(done).filter(|one| one.1.target == NEW) {
            self.look_ahead(&keys[place..]);
            // Words that are known to be one are compared with no loop.
            let found = match self.words {
                1 => self.insert(&[keys[place]]),
                words => self.insert(&keys[place * words..][..words]),
            };
            one.target = found?.0 as u32;
        }
        Ok(())
    }

    #[inline(always)]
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
        if self.direct && self.len < self.slots.len() / 16 {
            self.keys.iter().for_each(|&key| self.slots[key as usize] = 0);
        } else if let Some(few) =
            (self.len < self.slots.len() / 1024).then(|| Buffer::new(64, self.keys.lease.run).ok()).flatten()
        {
            self.slots = few;
        } else {
            self.slots.fill(0);
        }
        self.keys.truncate(0);
        self.len = 0;
    }
}
