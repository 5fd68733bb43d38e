//! The count of a schedule that meets in the middle: over all rows, the product of two tables' totals.

use super::schedule::Schedule;
use crate::algebra::Semiring;
use crate::base::{Buffer, Result, Run};

/// So many entries of each digit stay in the cache.
const CHUNK: usize = 1 << 10;

pub(super) struct Meeting<'a> {
    /// The passes that lead to the table which the last one meets, and the entries of either.
    passes: usize,
    len: usize,
    /// That table's digits, unless it is the last.
    kept: Vec<Buffer<'a, i64>>,
    run: &'a Run<'a>,
}

impl<'a> Meeting<'a> {
    pub fn of(schedule: &Schedule, run: &'a Run) -> Option<Self> {
        schedule.middle.map(|passes| Meeting { passes, len: schedule.size(passes - 1) as usize, kept: Vec::new(), run })
    }

    /// Is shown the table before each pass.
    pub fn see(&mut self, pass: usize, digits: &[Buffer<i64>]) -> Result<()> {
        for digit in digits.iter().filter(|_| pass == self.passes) {
            let mut copy = Buffer::new(self.len as u128, self.run)?;
            copy.copy_from_slice(&digit[..self.len]);
            self.kept.push(copy);
        }
        Ok(())
    }

    /// Takes the last table's digits of these many bits, none of which is negative.
    pub fn total<S: Semiring>(&self, ring: S, digits: &[Buffer<i64>], bits: u32) -> Result<S::Value> {
        let others = if self.kept.is_empty() { digits } else { &self.kept };
        // For each place, the sums of the low and of the high words of its products.
        let mut workers = vec![vec![[0u128; 2]; digits.len() + others.len()]; self.run.threads_for(self.len as f64)];
        self.run.share((0..self.len).step_by(CHUNK), &mut workers, |sums, first| {
            let range = first..self.len.min(first + CHUNK);
            for (place, digit) in digits.iter().enumerate() {
                for (sum, other) in sums[place..].iter_mut().zip(others) {
                    *sum =
                        digit[range.clone()].iter().zip(&other[range.clone()]).fold(*sum, |[low, high], (&a, &b)| {
                            let product = u128::from(a as u64) * u128::from(b as u64);
                            [low + u128::from(product as u64), high + (product >> 64)]
                        });
                }
            }
        })?;
        let shifted = |value: S::Value, bits: u32| ring.mul(&value, &ring.weight(1 << bits));
        let of_place = |place: usize| {
            let [low, high]: [u128; 2] = [0, 1].map(|word| workers.iter().map(|sums| sums[place][word]).sum());
            let high = high + (low >> 64);
            let pieces = [high >> 96, high >> 64, high >> 32, high, low >> 32, low];
            pieces
                .iter()
                .fold(ring.zero(), |all, &piece| ring.add(&shifted(all, 32), &ring.weight((piece as u32).into())))
        };
        Ok((0..workers[0].len()).rev().fold(ring.zero(), |all, place| ring.add(&shifted(all, bits), &of_place(place))))
    }
}
