//! The arithmetic of one 64-bit lane.

use crate::value::{mod_add, mod_mul};

pub(super) trait Lanes: Copy + Send + Sync {
    /// The total of no paths.
    const ZERO: i64 = 0;
    fn one(self) -> i64;
    fn add(self, a: i64, b: i64) -> i64;
    fn scale(self, value: i64, weight: i64) -> i64;
    /// An amount from the spec, as `scale` takes it.
    fn weight(self, amount: i64) -> i64;
}

/// One digit of an exact count. The caller leaves enough spare bits that a pass's true result fits.
#[derive(Clone, Copy)]
pub(super) struct Digits;

impl Lanes for Digits {
    fn one(self) -> i64 {
        1
    }
    #[inline(always)]
    fn add(self, a: i64, b: i64) -> i64 {
        a.wrapping_add(b)
    }
    #[inline(always)]
    fn scale(self, value: i64, weight: i64) -> i64 {
        value.wrapping_mul(weight)
    }
    fn weight(self, amount: i64) -> i64 {
        amount
    }
}

#[derive(Clone, Copy)]
pub(super) struct Residues(pub i64);

impl Lanes for Residues {
    fn one(self) -> i64 {
        1 % self.0
    }
    #[inline(always)]
    fn add(self, a: i64, b: i64) -> i64 {
        mod_add(a, b, self.0)
    }
    #[inline(always)]
    fn scale(self, value: i64, weight: i64) -> i64 {
        mod_mul(value, weight, self.0)
    }
    fn weight(self, amount: i64) -> i64 {
        amount.rem_euclid(self.0)
    }
}

/// Whether there is a path with no weight of 0.
#[derive(Clone, Copy)]
pub(super) struct Truths;

impl Lanes for Truths {
    fn one(self) -> i64 {
        1
    }
    #[inline(always)]
    fn add(self, a: i64, b: i64) -> i64 {
        a | b
    }
    #[inline(always)]
    fn scale(self, value: i64, weight: i64) -> i64 {
        value & weight
    }
    fn weight(self, amount: i64) -> i64 {
        i64::from(amount != 0)
    }
}

/// The least sum of weights times `sign`. No sum passes `MAX_COST`, so "no path" can drift from `ZERO` by no
/// more than that and is still told apart.
#[derive(Clone, Copy)]
pub(super) struct Costs {
    sign: i64,
}

pub(super) const MAX_COST: i64 = 1 << 60;

impl Costs {
    /// `None` if a path with all of these amounts could pass `MAX_COST`.
    pub fn new<'a>(sign: i64, amounts: impl Iterator<Item = &'a i64>) -> Option<Costs> {
        let most: u128 = amounts.map(|amount| u128::from(amount.unsigned_abs())).sum();
        (most <= MAX_COST as u128).then_some(Costs { sign })
    }
}

impl Lanes for Costs {
    const ZERO: i64 = 4 * MAX_COST;
    fn one(self) -> i64 {
        0
    }
    #[inline(always)]
    fn add(self, a: i64, b: i64) -> i64 {
        a.min(b)
    }
    #[inline(always)]
    fn scale(self, value: i64, weight: i64) -> i64 {
        value.wrapping_add(weight)
    }
    fn weight(self, amount: i64) -> i64 {
        self.sign * amount
    }
}
