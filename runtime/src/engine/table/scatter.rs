//! Folds records into a table by key, in one pass over the records.

use super::Dense;
use crate::base::{declined, Result};
use crate::batch::{Cell, NONE, UNKNOWN};
use crate::value::mod_add;

/// How the values of a fold are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Join {
    Sum,
    SumMod(i64),
    Min,
    Max,
}

impl Join {
    /// The cell of a fold of nothing.
    pub(crate) fn empty(self) -> i64 {
        match self {
            Join::Sum | Join::SumMod(_) => 0,
            Join::Min | Join::Max => NONE,
        }
    }
}

/// Values wait in groups of this many, so that the cache misses of their entries overlap.
const WAITING: usize = 256;

pub struct Scatter<'r> {
    table: Dense<'r>,
    join: Join,
    waiting: Vec<(usize, i64)>,
}

impl<'r> Scatter<'r> {
    pub fn new(mut table: Dense<'r>, join: Join) -> Self {
        table.open(join.empty());
        Scatter { table, join, waiting: Vec::with_capacity(WAITING) }
    }

    /// `None` for a key outside the table, which no entry has.
    #[inline(always)]
    pub fn place<const N: usize>(&self, key: [i64; N]) -> Option<usize> {
        self.table.view().place(key)
    }

    #[inline(always)]
    pub fn add(&mut self, place: usize, [cell]: [i64; 1]) -> Result<()> {
        self.table.prefetch(place);
        self.waiting.push((place, cell));
        if self.waiting.len() == WAITING {
            return self.flush();
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        for (place, cell) in self.waiting.drain(..) {
            let old = self.table.cells.get(place);
            let new = match self.join {
                Join::Sum => old.checked_add(cell).filter(|&sum| sum > UNKNOWN).ok_or_else(declined)?,
                Join::SumMod(p) => mod_add(old, cell, p),
                Join::Min => old.lesser(cell),
                Join::Max => old.max(cell),
            };
            self.table.cells.set(place, new, self.table.run)?;
        }
        self.table.run.tick(None)
    }

    pub fn finish(mut self) -> Result<Dense<'r>> {
        self.flush().map(|()| self.table)
    }
}
