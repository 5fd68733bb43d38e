//! Counts modulo a number.

use super::goal::Answer;
use super::semiring::{Lanes, Ring, Semiring};
use crate::value::{mod_add, mod_mul, mod_sub};

#[derive(Clone, Copy)]
pub struct Modular(pub i64);

impl Semiring for Modular {
    type Value = i64;
    #[inline(always)]
    fn zero(self) -> i64 {
        0
    }
    #[inline(always)]
    fn one(self) -> i64 {
        i64::from(self.0 > 1)
    }
    #[inline]
    fn weight(self, amount: i64) -> i64 {
        amount.rem_euclid(self.0)
    }
    #[inline(always)]
    fn add(self, a: &i64, b: &i64) -> i64 {
        mod_add(*a, *b, self.0)
    }
    #[inline(always)]
    fn mul(self, a: &i64, b: &i64) -> i64 {
        mod_mul(*a, *b, self.0)
    }
    #[inline]
    fn answer(self, total: &i64) -> Answer {
        Answer::of(*total)
    }
    #[inline]
    fn extend(self, total: &mut i64, paths: &i64, amount: i64) {
        *total = self.add(total, &if amount == 1 { *paths } else { self.mul(paths, &self.weight(amount)) });
    }
}

impl Lanes for Modular {
    type Cell = i64;
    type Sum = u128;
    #[inline(always)]
    fn empty(self) -> u128 {
        0
    }
    #[inline(always)]
    fn add_product(self, sum: u128, a: i64, b: i64) -> u128 {
        sum + u128::from(a as u64) * u128::from(b as u64)
    }
    #[inline(always)]
    fn trim(self, sum: u128) -> u128 {
        sum.min(sum.wrapping_sub(u128::from(self.0 as u64) << 64))
    }
    fn needs_trim(self, amounts: impl Iterator<Item = i64>) -> bool {
        amounts.map(|amount| self.weight(amount) as u128).sum::<u128>() >> 63 != 0
    }
    #[inline(always)]
    fn finish(self, sum: u128) -> i64 {
        (sum % u128::from(self.0 as u64)) as i64
    }
}

impl Ring for Modular {
    #[inline(always)]
    fn sub(self, a: i64, b: i64) -> i64 {
        mod_sub(a, b, self.0)
    }
}

/// A modulus below `2^31`, which needs only the 32-bit products that every set of vector instructions has.
#[derive(Clone, Copy)]
pub struct SmallModular {
    p: u32,
    inverse: f64,
    /// A multiple of `p` near `2^62`, which a trimmed sum is below.
    pub ceiling: u64,
}

impl SmallModular {
    pub const BITS: u32 = 31;

    pub fn new(p: i64) -> Option<Self> {
        let ceiling = (1u64 << 62).next_multiple_of(p as u64);
        (p >> Self::BITS == 0).then(|| SmallModular { p: p as u32, inverse: 1.0 / p as f64, ceiling })
    }
}

impl Semiring for SmallModular {
    type Value = i32;
    #[inline(always)]
    fn zero(self) -> i32 {
        0
    }
    #[inline(always)]
    fn one(self) -> i32 {
        i32::from(self.p > 1)
    }
    fn weight(self, amount: i64) -> i32 {
        amount.rem_euclid(self.p.into()) as i32
    }
    #[inline(always)]
    fn add(self, a: &i32, b: &i32) -> i32 {
        let sum = a.wrapping_add(*b) as u32;
        sum.min(sum.wrapping_sub(self.p)) as i32
    }
    #[inline(always)]
    fn mul(self, a: &i32, b: &i32) -> i32 {
        self.finish(self.add_product(0, *a, *b))
    }
    #[inline]
    fn answer(self, total: &i32) -> Answer {
        Answer::of(i64::from(*total))
    }
}

impl Lanes for SmallModular {
    type Cell = i32;
    type Sum = u64;
    #[inline(always)]
    fn empty(self) -> u64 {
        0
    }
    #[inline(always)]
    fn add_product(self, sum: u64, a: i32, b: i32) -> u64 {
        sum.wrapping_add(u64::from(a as u32) * u64::from(b as u32))
    }
    #[inline(always)]
    fn trim(self, sum: u64) -> u64 {
        sum.min(sum.wrapping_sub(self.ceiling))
    }
    fn needs_trim(self, amounts: impl Iterator<Item = i64>) -> bool {
        amounts.map(|amount| self.weight(amount) as u64).sum::<u64>() >> Self::BITS != 0
    }
    /// A trimmed sum of at most 2^32 products has a quotient below 2^47, which a float rounds to within one.
    #[inline(always)]
    fn finish(self, sum: u64) -> i32 {
        const ROUNDING: f64 = (1u64 << 52) as f64;
        let quotient = (sum as i64 as f64 * self.inverse + ROUNDING).to_bits() as u32;
        let rest = (sum as u32).wrapping_sub(quotient.wrapping_mul(self.p));
        rest.min(rest.wrapping_add(self.p)) as i32
    }
}

impl Ring for SmallModular {
    #[inline(always)]
    fn sub(self, a: i32, b: i32) -> i32 {
        let difference = a.wrapping_sub(b) as u32;
        difference.min(difference.wrapping_add(self.p)) as i32
    }
}
