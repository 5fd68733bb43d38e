//! Products of real weights: their sum, and the greatest.
//!
//! In lanes, a total is the bits of an `f64`. One that leaves the range of reals is *lost*: it becomes infinite or
//! undefined, and so does any answer that it has a part in. The work is then done again with `Scaled` reals.

use super::goal::Answer;
use super::semiring::{Plain, Semiring};
use crate::value::real::{from_bits, to_bits};
use crate::value::{Count, Scaled};

#[inline(always)]
pub(super) fn product(a: i64, b: i64) -> i64 {
    let product = from_bits(a) * from_bits(b);
    let kept = if product.abs() < f64::MIN_POSITIVE { f64::INFINITY } else { product };
    to_bits(if (from_bits(a) == 0.0) | (from_bits(b) == 0.0) { 0.0 } else { kept })
}

#[derive(Clone, Copy)]
pub struct RealSum;

impl Semiring for RealSum {
    type Value = i64;
    #[inline(always)]
    fn zero(self) -> i64 {
        0
    }
    fn one(self) -> i64 {
        to_bits(1.0)
    }
    #[inline(always)]
    fn weight(self, amount: i64) -> i64 {
        amount
    }
    #[inline(always)]
    fn add(self, a: &i64, b: &i64) -> i64 {
        to_bits(from_bits(*a) + from_bits(*b))
    }
    #[inline(always)]
    fn mul(self, a: &i64, b: &i64) -> i64 {
        product(*a, *b)
    }
    #[inline]
    fn answer(self, total: &i64) -> Answer {
        Answer((*total != 0).then(|| (*total).into()))
    }
}

impl Plain for RealSum {}

/// No weight is negative, so totals are ordered as their bits are, and "no path" is below them all.
#[derive(Clone, Copy)]
pub struct Likeliest;

impl Semiring for Likeliest {
    type Value = i64;
    #[inline(always)]
    fn zero(self) -> i64 {
        -1
    }
    fn one(self) -> i64 {
        to_bits(1.0)
    }
    #[inline(always)]
    fn weight(self, amount: i64) -> i64 {
        amount
    }
    #[inline(always)]
    fn add(self, a: &i64, b: &i64) -> i64 {
        *a.max(b)
    }
    #[inline(always)]
    fn mul(self, a: &i64, b: &i64) -> i64 {
        product(*a, *b) | (a | b) >> 63
    }
    #[inline]
    fn answer(self, total: &i64) -> Answer {
        Answer((*total >= 0).then(|| (*total).into()))
    }
}

impl Plain for Likeliest {}

/// `RealSum` for products of any size.
#[derive(Clone, Copy)]
pub struct ScaledSum {
    /// Whether a negative weight loses the total, since it is no chance.
    pub is_chance: bool,
}

impl Semiring for ScaledSum {
    type Value = Scaled;
    fn zero(self) -> Scaled {
        Scaled::of(0.0)
    }
    fn one(self) -> Scaled {
        Scaled::of(1.0)
    }
    #[inline]
    fn weight(self, amount: i64) -> Scaled {
        Scaled::of(if self.is_chance && amount < 0 { f64::NAN } else { from_bits(amount) })
    }
    #[inline]
    fn add(self, a: &Scaled, b: &Scaled) -> Scaled {
        a.plus(*b)
    }
    #[inline]
    fn mul(self, a: &Scaled, b: &Scaled) -> Scaled {
        if *a == self.zero() || *b == self.zero() {
            return self.zero();
        }
        a.times(*b)
    }
    fn answer(self, total: &Scaled) -> Answer {
        Answer((*total != self.zero()).then(|| Count::wide(total.code())))
    }
}
