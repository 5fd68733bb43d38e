//! The least sum of weights, each times a goal's `sign`.

use super::goal::Answer;
use super::semiring::Semiring;
use crate::base::select;
use crate::value::{big_add, big_mul, Count};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// 128 bits hold the sum of 2^63 weights, so only the final answer can overflow.
#[derive(Clone, Copy)]
pub struct Best {
    pub sign: i64,
}

pub const NO_PATH: i128 = i128::MAX;

impl Semiring for Best {
    type Value = i128;
    fn zero(self) -> i128 {
        NO_PATH
    }
    fn one(self) -> i128 {
        0
    }
    #[inline]
    fn weight(self, amount: i64) -> i128 {
        i128::from(self.sign) * i128::from(amount)
    }
    #[inline]
    fn add(self, a: &i128, b: &i128) -> i128 {
        *a.min(b)
    }
    #[inline]
    fn mul(self, a: &i128, b: &i128) -> i128 {
        if *a == NO_PATH || *b == NO_PATH {
            return NO_PATH;
        }
        a + b
    }
    fn answer(self, total: &i128) -> Answer {
        Answer((*total != NO_PATH).then(|| Count::wide(total * i128::from(self.sign))))
    }
}

/// `Best` for as long as weights and sums are below `SHORT` in size. The flag is set when one is not.
#[derive(Clone, Copy)]
pub struct ShortBest<'a> {
    pub sign: i64,
    pub overflowed: &'a AtomicBool,
}

/// "No path" plus anything is then still far above any sum, and twice it fits a word.
const SHORT: i64 = 1 << 59;
const NO_SHORT_PATH: i64 = 6 * SHORT;

impl ShortBest<'_> {
    /// The total of a sum of two values, given the bits of the weights in it.
    #[inline(always)]
    fn total(self, sum: i64, ones: i64) -> i64 {
        let has_path = sum < NO_SHORT_PATH / 2;
        if (ones | select(has_path, sum ^ sum >> 63, 0)) >= SHORT {
            self.overflowed.store(true, Relaxed);
            return 0;
        }
        select(has_path, sum, NO_SHORT_PATH)
    }
}

impl Semiring for ShortBest<'_> {
    type Value = i64;
    fn zero(self) -> i64 {
        NO_SHORT_PATH
    }
    fn one(self) -> i64 {
        0
    }
    #[inline(always)]
    fn weight(self, amount: i64) -> i64 {
        self.weighted_sum([(&0, amount)].into_iter())
    }
    #[inline(always)]
    fn add(self, a: &i64, b: &i64) -> i64 {
        *a.min(b)
    }
    #[inline(always)]
    fn mul(self, a: &i64, b: &i64) -> i64 {
        self.total(a + b, 0)
    }
    fn answer(self, total: &i64) -> Answer {
        Answer((*total != NO_SHORT_PATH).then(|| (total * self.sign).into()))
    }
    #[inline(always)]
    fn extend(self, total: &mut i64, paths: &i64, amount: i64) {
        *total = self.weighted_sum([(paths, amount)].into_iter()).min(*total);
    }
    #[inline(always)]
    fn weighted_sum<'v>(self, terms: impl Iterator<Item = (&'v i64, i64)>) -> i64 {
        let (least, ones) = terms.fold((NO_SHORT_PATH, 0), |(least, ones), (paths, amount)| {
            (least.min(paths.wrapping_add(amount.wrapping_mul(self.sign))), ones | amount ^ amount >> 63)
        });
        self.total(least, ones)
    }
    fn overflowed(self) -> bool {
        self.overflowed.load(Relaxed)
    }
}

/// `Best` for paths of any length. Its values are answers, so the sign only orders them.
#[derive(Clone, Copy)]
pub struct BigBest {
    pub sign: i64,
}

impl Semiring for BigBest {
    type Value = Option<Count>;
    fn zero(self) -> Option<Count> {
        None
    }
    fn one(self) -> Option<Count> {
        Some(0.into())
    }
    fn weight(self, amount: i64) -> Option<Count> {
        Some(big_mul(&amount.into(), &self.sign.abs().into()))
    }
    fn add(self, a: &Option<Count>, b: &Option<Count>) -> Option<Count> {
        (if a.is_none() || b.is_some() && (b < a) == (self.sign > 0) { b } else { a }).clone()
    }
    fn mul(self, a: &Option<Count>, b: &Option<Count>) -> Option<Count> {
        Some(big_add(a.as_ref()?, b.as_ref()?))
    }
    fn answer(self, total: &Option<Count>) -> Answer {
        Answer(total.clone())
    }
}
