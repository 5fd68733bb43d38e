//! The best path by its worst weight.

use super::goal::Answer;
use super::semiring::{Plain, Semiring};

/// The size of the amount of a move with no weight. Every weight is smaller, and a table's cell can hold it.
pub const NO_WEIGHT: i64 = i64::MAX - 2;

/// Weights are multiplied by the sign, so that the least of the greatest is wanted. None may be `i64::MAX` in size.
#[derive(Clone, Copy)]
pub struct Bottleneck {
    pub sign: i64,
}

impl Semiring for Bottleneck {
    type Value = i64;
    #[inline(always)]
    fn zero(self) -> i64 {
        i64::MAX
    }
    fn one(self) -> i64 {
        -i64::MAX
    }
    #[inline(always)]
    fn weight(self, amount: i64) -> i64 {
        self.sign * amount
    }
    #[inline(always)]
    fn add(self, a: &i64, b: &i64) -> i64 {
        *a.min(b)
    }
    #[inline(always)]
    fn mul(self, a: &i64, b: &i64) -> i64 {
        *a.max(b)
    }
    #[inline]
    fn answer(self, total: &i64) -> Answer {
        Answer((*total != i64::MAX).then(|| (self.sign * total).into()))
    }
}

impl Plain for Bottleneck {}
