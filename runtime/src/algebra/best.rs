//! The least sum of weights, each times a goal's `sign`.

use super::goal::Answer;
use super::semiring::Semiring;
use crate::value::{big_add, big_mul, Count};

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
