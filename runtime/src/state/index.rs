//! Numbers distinct keys in the order they turn up. A key is a fixed number of words.

use crate::base::{mix, prefetch, select, Buffer, Result, Run, Stack};

/// Stands for the number of a key that may have none yet.
pub(super) const NEW: i64 = -1;
/// The keys that are looked up together.
const CHUNK: usize = 128;

pub struct Index<'a> {
    words: usize,
    keys: Stack<'a, u64>,
    /// Open addressing, at most half full: a key's number plus one, or 0. Unless they are direct, the bits that no
    /// number needs have some of its hash, so that most other keys are passed with no look at them.
    slots: Buffer<'a, u32>,
    len: usize,
    /// Whether each key is one word and its own slot, which is so once the keys fill much of their range.
    direct: bool,
}

#[inline]
fn hash(key: &[u64]) -> usize {
    key.iter().copied().fold(0, mix) as usize
}

#[inline]
fn tag(hash: usize, last: usize) -> u32 {
    (hash.rotate_left(32) & !last) as u32
}

/// Gives `take` the key in a row. Words that are known to be one or two are compared with no loop.
#[inline(always)]
fn with_key<T>(columns: &[Stack<i64>], row: usize, key: &mut [u64], take: impl FnOnce(&[u64]) -> T) -> T {
    match columns {
        [only] => take(&[only[row] as u64]),
        [first, second] => take(&[first[row] as u64, second[row] as u64]),
        _ => (key.iter_mut().zip(columns).for_each(|(word, column)| *word = column[row] as u64), take(key)).1,
    }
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

    /// About what a key takes to be numbered, which grows once the slots leave the cache.
    pub(super) fn seconds(&self) -> f64 {
        (if self.direct { 3e-9 } else { 8e-9 }) * if self.slots.len() > 1 << 17 { 2.0 } else { 1.0 }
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
        let (mut slot, last) = (hash(key), slots.len() - 1);
        let tag = tag(slot, last);
        loop {
            slot &= last;
            match ((slots[slot] ^ tag) as usize).wrapping_sub(1) {
                _ if slots[slot] == 0 => return Err(Some(slot)),
                number
                    if number < last
                        && self.keys[number * key.len()..][..key.len()].iter().zip(key).all(|(a, b)| a == b) =>
                {
                    return Ok(number)
                }
                _ => slot += 1,
            }
        }
    }

    #[inline(always)]
    pub fn find(&self, key: &[u64]) -> Option<usize> {
        self.probe(key).ok()
    }

    /// The key's number, and whether it is new.
    #[inline(always)]
    pub fn insert(&mut self, key: &[u64]) -> Result<(usize, bool)> {
        match self.probe(key) {
            Ok(number) => Ok((number, false)),
            Err(slot) => self.add(key, slot),
        }
    }

    /// Numbers those keys of some rows that lie in their first two slots, and marks the others.
    /// Each pass has no branch, so its looks do not wait for each other, and leaves in the cache what the next needs.
    fn number_near(&self, columns: &[Stack<i64>], first: usize, numbers: &mut [i64]) {
        if !self.direct && self.len > 0 {
            let (slots, last, words, mut found) = (&self.slots[..], self.slots.len() - 1, self.words, [0; CHUNK]);
            let (found, rows) = (&mut found[..numbers.len()], first..first + numbers.len());
            for column in columns {
                found.iter_mut().zip(&column[rows.clone()]).for_each(|(hash, &word)| *hash = mix(*hash, word as u64));
            }
            found.iter().for_each(|&hash| prefetch(slots, hash as usize & last));
            for own in found.iter_mut() {
                let number = |slot: usize| ((slots[slot & last] ^ tag(*own as usize, last)) as usize).wrapping_sub(1);
                let (near, next) = (number(*own as usize), number((*own as usize).wrapping_add(1)));
                let number = select(near < self.len, near, select(next < self.len, next, 0));
                prefetch(&self.keys, number * words);
                *own = number as u64;
            }
            numbers.iter_mut().zip(&*found).for_each(|(number, &own)| *number = own as i64);
            for (word, column) in columns.iter().enumerate() {
                let keys = &self.keys[word..];
                for ((number, &own), &wanted) in numbers.iter_mut().zip(&*found).zip(&column[rows.clone()]) {
                    *number = select(keys[own as usize * words] == wanted as u64, *number, NEW);
                }
            }
        }
    }

    /// Numbers keys up to the first that has no slot, with no branch on whether one is new.
    fn number_directly(&mut self, keys: &[i64], numbers: &mut [i64]) -> Result<usize> {
        self.keys.fill_to(self.len + numbers.len(), 0)?;
        let (slots, known, mut len, mut done) = (&mut self.slots[..], &mut self.keys[..], self.len, 0);
        for (&key, number) in keys.iter().zip(numbers) {
            prefetch(slots, *keys.get(done + 24).unwrap_or(&0) as usize);
            let Some(slot) = slots.get_mut(key as usize) else { break };
            let (old, is_new) = (*slot, *slot == 0);
            (known[len], len, done) = (key as u64, len + usize::from(is_new), done + 1);
            *slot = select(is_new, len as u32, old);
            *number = i64::from(*slot) - 1;
        }
        self.len = len;
        self.keys.truncate(len);
        Ok(done)
    }

    /// Numbers most of the keys that are known, and marks the others. Each column has one word of them.
    pub(super) fn number_known(&self, columns: &[Stack<i64>], numbers: &mut [i64]) {
        for (first, numbers) in (0..).step_by(CHUNK).zip(numbers.chunks_mut(CHUNK)) {
            self.number_near(columns, first, numbers);
        }
    }

    /// Numbers the keys that are marked, and adds those that are new. `has_looked` says that `number_known` has run.
    pub(super) fn number_new(&mut self, columns: &[Stack<i64>], numbers: &mut [i64], has_looked: bool) -> Result<()> {
        let done = if self.direct { self.number_directly(&columns[0], numbers)? } else { 0 };
        let mut key = vec![0; self.words];
        for (first, numbers) in (done..).step_by(CHUNK).zip(numbers[done..].chunks_mut(CHUNK)) {
            #[cfg(bitdp_export)]
            let rows = 0..numbers.len();
            #[cfg(not(bitdp_export))]
            let rows = self.unnumbered(columns, first, numbers, has_looked).map(usize::from);
            for row in rows {
                numbers[row] = with_key(
                    columns,
                    first + row,
                    &mut key,
                    #[inline(always)]
                    |key| self.insert(key),
                )?
                .0 as i64;
            }
        }
        Ok(())
    }

    /// The rows of a chunk that need a longer look, whose slots are then in the cache.
    fn unnumbered(
        &self,
        columns: &[Stack<i64>],
        first: usize,
        numbers: &mut [i64],
        has_looked: bool,
    ) -> std::iter::Take<std::array::IntoIter<u8, CHUNK>> {
        if !has_looked {
            self.number_near(columns, first, numbers);
        }
        let mut rows = [0u8; CHUNK];
        let count = numbers.iter().enumerate().fold(0, |count, (row, &number)| {
            rows[count % CHUNK] = row as u8;
            count + usize::from(number == NEW)
        });
        for &row in rows[..count].iter().filter(|_| has_looked) {
            let hash = columns.iter().fold(0, |hash, column| mix(hash, column[first + usize::from(row)] as u64));
            prefetch(&self.slots, hash as usize & (self.slots.len() - 1));
        }
        rows.into_iter().take(count)
    }

    #[inline(always)]
    fn add(&mut self, key: &[u64], slot: Option<usize>) -> Result<(usize, bool)> {
        key.iter().try_for_each(|&word| self.keys.push(word))?;
        self.len += 1;
        match slot {
            Some(slot) if self.direct => self.slots[slot] = self.len as u32,
            Some(slot) if 2 * self.len <= self.slots.len() => {
                self.slots[slot] = self.len as u32 | tag(hash(key), self.slots.len() - 1)
            }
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
        let home = |number: usize| if self.direct { self.keys[number] as usize } else { hash(self.key(number)) };
        for number in 0..self.len {
            prefetch(&slots, home((number + 16).min(self.len - 1)) & last);
            let (mut slot, tag) = (home(number) & last, if self.direct { 0 } else { tag(home(number), last) });
            while slots[slot] != 0 {
                slot = (slot + 1) & last;
            }
            slots[slot] = (number as u32 + 1) | tag;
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
