//! Folds records into a table by key, in one pass over the records.

use super::cells::{by_width, NONE, UNKNOWN};
use super::{declined, Dense};
use crate::error::Result;
use crate::int::mod_add;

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
        self.table.place(key)
    }

    #[inline(always)]
    pub fn add(&mut self, place: usize, [cell]: [i64; 1]) -> Result<()> {
        self.waiting.push((place, cell));
        if self.waiting.len() == WAITING {
            return self.flush();
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        let places = self.waiting.iter().map(|waiting| waiting.0);
        std::hint::black_box(
            by_width!(&self.table.cells, cells => places.fold(0, |all, place| all ^ cells[place] as u8)),
        );
        for (place, cell) in self.waiting.drain(..) {
            self.table.join(self.join, place, cell)?;
        }
        self.table.run.tick(None)
    }

    pub fn finish(mut self) -> Result<Dense<'r>> {
        self.flush().map(|()| self.table)
    }
}

impl Dense<'_> {
    /// Joins each entry of a table of one index with all before it.
    pub fn running(mut self, join: Join) -> Result<Self> {
        let mut total = join.empty();
        for place in 0..self.width() {
            total = self.join(join, place, total)?;
        }
        Ok(self)
    }

    #[inline(always)]
    fn join(&mut self, join: Join, place: usize, cell: i64) -> Result<i64> {
        let old = self.cells.get(place);
        let new = match join {
            Join::Sum => old.checked_add(cell).filter(|&sum| sum > UNKNOWN).ok_or_else(declined)?,
            Join::SumMod(p) => mod_add(old, cell, p),
            // Less one, `NONE` wraps round to the greatest.
            Join::Min => old.wrapping_sub(1).min(cell.wrapping_sub(1)).wrapping_add(1),
            Join::Max => old.max(cell),
        };
        self.cells.set(place, new, self.run).map(|()| new)
    }
}
