//! The best sum of reals, each as its bits.

use super::goal::Answer;
use super::semiring::{Plain, Semiring};
use crate::value::real::from_bits;

/// Weights are multiplied by the sign, so that the least is wanted. Sums round, so `mul` is associative only where they
/// are exact. For a table, an engine may add just the two reals that the spec does.
#[derive(Clone, Copy)]
pub struct RealCosts {
    pub sign: f64,
}

impl Semiring for RealCosts {
    type Value = i64;
    #[inline(always)]
    fn zero(self) -> i64 {
        f64::INFINITY.to_bits() as i64
    }
    fn one(self) -> i64 {
        0
    }
    #[inline(always)]
    fn weight(self, amount: i64) -> i64 {
        (self.sign * from_bits(amount)).to_bits() as i64
    }
    #[inline(always)]
    fn add(self, a: &i64, b: &i64) -> i64 {
        *if from_bits(*a) < from_bits(*b) { a } else { b }
    }
    #[inline(always)]
    fn mul(self, a: &i64, b: &i64) -> i64 {
        (from_bits(*a) + from_bits(*b)).to_bits() as i64
    }
    /// Adding 0 turns -0 into 0.
    #[inline]
    fn answer(self, total: &i64) -> Answer {
        Answer((*total != self.zero()).then(|| self.mul(&self.weight(*total), &0).into()))
    }
}

impl Plain for RealCosts {}
