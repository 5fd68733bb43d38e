//! A stage's states with their totals, in shards that threads fill apart.

use crate::base::{Result, Run, Stack};
use crate::state::Index;

/// A state's number has its shard above this many bits.
pub const SHARD_SHIFT: usize = 26;
pub const MAX_SHARDS: usize = 64;

pub struct Shard<'a> {
    pub index: Index<'a>,
    pub totals: Stack<'a, u64>,
}

#[derive(Default)]
pub struct Table<'a> {
    pub shards: Vec<Shard<'a>>,
    /// The words of a total.
    pub width: usize,
}

impl<'a> Shard<'a> {
    pub fn new(words: usize, run: &'a Run) -> Result<Self> {
        Ok(Shard { index: Index::new(words, run)?, totals: Stack::new(run)? })
    }
}

impl Table<'_> {
    pub fn state_count(&self) -> usize {
        self.shards.iter().map(|shard| shard.index.count()).sum()
    }

    pub fn states(&self) -> impl Iterator<Item = u32> + '_ {
        let own =
            |(number, shard): (usize, &Shard)| number << SHARD_SHIFT..(number << SHARD_SHIFT) + shard.index.count();
        self.shards.iter().enumerate().flat_map(own).map(|state| state as u32)
    }

    #[inline(always)]
    pub fn key_of(&self, state: u32) -> &[u64] {
        self.shards[state as usize >> SHARD_SHIFT].index.key(state as usize % (1 << SHARD_SHIFT))
    }

    /// `width` is the table's own, which a caller may know as a constant.
    #[inline(always)]
    pub fn total_of(&self, state: u32, width: usize) -> &[u64] {
        &self.shards[state as usize >> SHARD_SHIFT].totals[state as usize % (1 << SHARD_SHIFT) * width..][..width]
    }
}
