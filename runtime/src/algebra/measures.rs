//! Totals over paths that only queries take.

use super::goal::Answer;
use super::semiring::Semiring;
use crate::value::{big_add, big_mul, Count};

/// Whether there is a path with no weight of 0, as 1 or 0.
#[derive(Clone, Copy)]
pub struct Truth;

impl Semiring for Truth {
    type Value = i64;
    #[inline(always)]
    fn zero(self) -> i64 {
        0
    }
    fn one(self) -> i64 {
        1
    }
    fn weight(self, amount: i64) -> i64 {
        i64::from(amount != 0)
    }
    #[inline(always)]
    fn add(self, a: &i64, b: &i64) -> i64 {
        a | b
    }
    #[inline(always)]
    fn mul(self, a: &i64, b: &i64) -> i64 {
        a & b
    }
    fn answer(self, total: &i64) -> Answer {
        Answer::from_truth(*total != 0)
    }
}

/// The exact count, or -1 once a negative weight has had a part in it. A count of 0 is no path.
#[derive(Clone, Copy)]
pub struct Mass;

impl Semiring for Mass {
    type Value = Count;
    fn zero(self) -> Count {
        0.into()
    }
    fn one(self) -> Count {
        1.into()
    }
    fn weight(self, amount: i64) -> Count {
        amount.max(-1).into()
    }
    fn add(self, a: &Count, b: &Count) -> Count {
        if *a.min(b) < self.zero() {
            return (-1).into();
        }
        big_add(a, b)
    }
    fn mul(self, a: &Count, b: &Count) -> Count {
        if *a.min(b) < self.zero() && *a.max(b) != self.zero() {
            return (-1).into();
        }
        big_mul(a, b)
    }
    fn answer(self, total: &Count) -> Answer {
        Answer((*total != self.zero()).then(|| total.clone()))
    }
    fn extend(self, total: &mut Count, paths: &Count, amount: i64) {
        if amount < 0 || *paths.min(total) < self.zero() {
            *total = self.add(total, &self.mul(paths, &self.weight(amount)));
        } else {
            total.add_scaled(paths, amount);
        }
    }
    fn heap_bytes(value: &Count) -> usize {
        value.heap_bytes()
    }
}

/// A bound on the logarithm of the count with every weight's sign dropped. Its answer is that many whole bits.
#[derive(Clone, Copy)]
pub struct Bits;

impl Semiring for Bits {
    type Value = f64;
    fn zero(self) -> f64 {
        f64::NEG_INFINITY
    }
    fn one(self) -> f64 {
        0.0
    }
    fn weight(self, amount: i64) -> f64 {
        (amount as f64).abs().log2()
    }
    fn add(self, a: &f64, b: &f64) -> f64 {
        let (low, high) = (a.min(*b), a.max(*b));
        if !high.is_finite() {
            return high;
        }
        // The last term is more than all that rounding can have lost.
        high + (1.0 + (low - high).exp2()).log2() + (high + 1.0) * 1e-14
    }
    fn mul(self, a: &f64, b: &f64) -> f64 {
        a + b
    }
    fn answer(self, total: &f64) -> Answer {
        Answer::of(total.max(0.0) as i64 + 1)
    }
}
