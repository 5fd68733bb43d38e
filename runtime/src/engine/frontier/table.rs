//! A stage's states with their totals, in shards that threads fill apart.
//!
//! A shard mostly fits the cache, and about half of the keys that it is given are new. So unlike an `Index`, it keeps its
//! slots sparse and takes no branch on whether a key is known.

use crate::base::{error, prefetch, select, ErrorKind, Result, Run, Stack};

/// A state's number has its shard above this many bits.
pub const SHARD_SHIFT: usize = 26;
#[cfg(not(bitdp_without = "refinements"))]
pub const MAX_SHARDS: usize = 64;
#[cfg(bitdp_without = "refinements")]
pub const MAX_SHARDS: usize = 1;
/// A shard with more slots is out of the cache, and lets them fill further.
const CACHED_SLOTS: usize = 1 << 17;

/// Its highest bits choose a shard, and those below them a slot.
#[inline(always)]
pub fn hash(key: &[u64]) -> u64 {
    key.iter().fold(0, |hash, word| {
        let mixed = (hash ^ word).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        (mixed ^ mixed >> 32).wrapping_mul(0x94d0_49bb_1331_11eb)
    })
}

/// Runs `work`, which must be `#[inline(always)]`, with the usual numbers of words as constants.
#[inline(always)]
pub fn unrolled<T>(words: usize, mut work: impl FnMut(usize) -> T) -> T {
    match words {
        1 => work(1),
        2 => work(2),
        #[cfg(not(bitdp_without = "refinements"))]
        3 => work(3),
        _ => work(words),
    }
}

pub struct Shard<'a> {
    pub count: usize,
    pub keys: Stack<'a, u64>,
    pub totals: Stack<'a, u64>,
    /// Open addressing: a key's number plus one, or 0.
    slots: Stack<'a, u32>,
}

#[derive(Default)]
pub struct Table<'a> {
    pub shards: Vec<Shard<'a>>,
    /// Those of a key, and of a total.
    pub words: usize,
    pub width: usize,
}

impl<'a> Shard<'a> {
    pub fn new(run: &'a Run) -> Result<Self> {
        Ok(Shard { count: 0, keys: Stack::new(run)?, totals: Stack::new(run)?, slots: Stack::new(run)? })
    }

    pub fn empty(&mut self) {
        self.count = 0;
        self.totals.truncate(0);
        self.slots.truncate(0);
    }

    /// Frees what only filling needs.
    pub fn seal(&mut self) -> Result<()> {
        Stack::new(self.slots.lease.run).map(|none| self.slots = none)
    }

    /// Makes room for this many more keys.
    pub fn prepare(&mut self, words: usize, more: usize) -> Result<()> {
        let most = self.count + more;
        if most >> SHARD_SHIFT != 0 {
            return Err(error(ErrorKind::Memory, "a table has more states than the limit".into()));
        }
        self.keys.fill_to((most + 1) * words, 0)?;
        let wanted = (2 * most).max((3 * most).min(CACHED_SLOTS)).next_power_of_two();
        if self.slots.len() < wanted {
            self.slots.truncate(0);
            self.slots.fill_to(wanted, 0)?;
            for (number, key) in (1..).zip(self.keys.chunks_exact(words).take(self.count)) {
                let mut slot = (hash(key) >> 26) as usize;
                while self.slots[slot & (wanted - 1)] != 0 {
                    slot += 1;
                }
                self.slots[slot & (wanted - 1)] = number;
            }
        }
        Ok(())
    }

    /// Numbers the keys of some moves, each of which is a key and one more word. There must be room for all.
    pub fn number(&mut self, words: usize, moves: &[u64], numbers: &mut [u32]) {
        let (slots, keys, last) = (&mut self.slots[..], &mut self.keys[..], self.count);
        let (mut count, mask) = (last, slots.len() - 1);
        unrolled(
            words,
            #[inline(always)]
            |words| {
                for (one, number) in moves.chunks_exact(words + 1).zip(&mut *numbers) {
                    *number = ((hash(&one[..words]) >> 26) as usize & mask) as u32;
                }
                for (place, one) in moves.chunks_exact(words + 1).enumerate() {
                    #[cfg(not(bitdp_without = "refinements"))]
                    if mask >= CACHED_SLOTS && place + 16 < numbers.len() {
                        prefetch(slots, numbers[place + 16] as usize);
                        prefetch(
                            keys,
                            (slots[numbers[place + 8] as usize] as usize).wrapping_sub(1).wrapping_mul(words),
                        );
                    }
                    let mut slot = numbers[place] as usize;
                    let known = loop {
                        let known = slots[slot] as usize;
                        let other = &keys[known.saturating_sub(1) * words..][..words];
                        if select(known == 0, 0, other.iter().zip(one).fold(0, |differs, (a, b)| differs | a ^ b)) == 0
                        {
                            break known;
                        }
                        slot = (slot + 1) & mask;
                    };
                    keys[count * words..][..words].copy_from_slice(&one[..words]);
                    let (found, is_new) = (select(known == 0, count, known.wrapping_sub(1)) as u32, known == 0);
                    (slots[slot], numbers[place], count) = (found + 1, found, count + usize::from(is_new));
                }
            },
        );
        self.count = count;
    }
}

impl Table<'_> {
    pub fn state_count(&self) -> usize {
        self.shards.iter().map(|shard| shard.count).sum()
    }

    /// The numbers of each shard's states.
    pub fn ranges(&self) -> impl Iterator<Item = std::ops::Range<usize>> + '_ {
        self.shards
            .iter()
            .enumerate()
            .map(|(number, shard)| number << SHARD_SHIFT..(number << SHARD_SHIFT) + shard.count)
    }

    pub fn states(&self) -> impl Iterator<Item = u32> + '_ {
        self.ranges().flatten().map(|state| state as u32)
    }

    /// `words` is the table's own, which a caller may know as a constant.
    #[inline(always)]
    pub fn key_of(&self, state: u32, words: usize) -> &[u64] {
        &self.shards[state as usize >> SHARD_SHIFT].keys[state as usize % (1 << SHARD_SHIFT) * words..][..words]
    }

    #[inline(always)]
    pub fn total_of(&self, state: u32, width: usize) -> &[u64] {
        &self.shards[state as usize >> SHARD_SHIFT].totals[state as usize % (1 << SHARD_SHIFT) * width..][..width]
    }
}
