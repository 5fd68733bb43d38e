//! How the last table is summed into answers.

use super::schedule::Schedule;
use crate::algebra::{Exact, Semiring};
use crate::base::{Buffer, Result, Run, Stack};
use crate::value::Count;

/// The lanes of the last table that count, each with its weight and the row of the result that it goes to.
pub(super) struct Endings<'a> {
    terms: Stack<'a, (usize, i64, usize)>,
    pub rows: usize,
}

impl<'a> Endings<'a> {
    pub fn new(run: &'a Run) -> Result<Self> {
        Ok(Endings { terms: Stack::new(run)?, rows: 0 })
    }

    /// The schedule's own endings, in one row.
    pub fn together(schedule: &Schedule, run: &'a Run) -> Result<Self> {
        let mut endings = Endings { rows: 1, ..Endings::new(run)? };
        let mut lanes = schedule.endings.iter().enumerate();
        lanes.try_for_each(|(lane, weight)| weight.map_or(Ok(()), |weight| endings.add(lane, weight, 0)))?;
        Ok(endings)
    }

    pub fn add(&mut self, lane: usize, weight: i64, row: usize) -> Result<()> {
        self.rows = self.rows.max(row + 1);
        self.terms.push((lane, weight, row))
    }

    /// A bound on the bits that summing adds to a count.
    pub fn bits(&self) -> f64 {
        self.terms.iter().map(|&(_, weight, _)| (weight as f64).abs()).sum::<f64>().max(1.0).log2() + 1.0
    }

    /// `read` gives a lane's total.
    pub fn totals<S: Semiring>(&self, ring: S, read: impl Fn(usize) -> S::Value) -> Vec<S::Value> {
        let mut totals = vec![ring.zero(); self.rows];
        self.terms.iter().for_each(|&(lane, weight, row)| ring.extend(&mut totals[row], &read(lane), weight));
        totals
    }

    /// The exact totals of a table that has digits of so many bits.
    pub fn counts(&self, digits: &[Buffer<i64>], bits: u32) -> Vec<Count> {
        let mut totals = vec![Count::default(); self.rows];
        for digit in digits.iter().rev() {
            let higher = std::mem::replace(&mut totals, self.totals(Exact, |lane| digit[lane].into()));
            totals.iter_mut().zip(higher).for_each(|(total, higher)| total.add_scaled(&higher, 1 << bits));
        }
        totals
    }
}
