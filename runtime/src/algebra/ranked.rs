//! Any aggregate that picks one best path, for the searches that need paths in order.

use super::best::{Best, NO_PATH};
use super::goal::{Answer, Goal};
use super::semiring::Semiring;
use super::valuation::Valuation;
use crate::value::real::{from_bits, ordered, to_bits};
use crate::value::{Count, Scaled};

/// A total is a *rank*: the lower, the better. Under a goal that picks no path, all rank alike.
#[derive(Clone, Copy)]
pub struct Ranked(pub Goal);

impl Ranked {
    fn best(self) -> Best {
        Best { sign: self.0.sign() }
    }

    /// The inverse of `answer`.
    pub fn of_answer(self, answer: &Count) -> i128 {
        match self.0 {
            Goal::Valued(Valuation::Likeliest) => -Scaled::of_answer(answer).code(),
            Goal::Valued(Valuation::Cost(_) | Valuation::Bottleneck(_) | Valuation::RealBottleneck(_)) => {
                self.weight(answer.to_i128() as i64)
            }
            _ => i128::from(self.0.sign()) * answer.to_i128(),
        }
    }
}

impl Semiring for Ranked {
    type Value = i128;
    fn zero(self) -> i128 {
        NO_PATH
    }
    #[inline]
    fn one(self) -> i128 {
        match self.0 {
            Goal::Valued(valuation) => self.weight(valuation.unit()),
            _ => 0,
        }
    }
    #[inline]
    fn weight(self, amount: i64) -> i128 {
        match self.0 {
            Goal::Valued(Valuation::Likeliest) => -Scaled::of(from_bits(amount)).code(),
            Goal::Valued(Valuation::Cost(sign)) => ordered(to_bits(sign as f64 * from_bits(amount) + 0.0)).into(),
            Goal::Valued(Valuation::Bottleneck(sign) | Valuation::RealBottleneck(sign)) => (sign * amount).into(),
            _ => self.best().weight(amount),
        }
    }
    #[inline]
    fn add(self, a: &i128, b: &i128) -> i128 {
        *a.min(b)
    }
    #[inline]
    fn mul(self, a: &i128, b: &i128) -> i128 {
        match self.0 {
            Goal::Valued(_) if *a == NO_PATH || *b == NO_PATH => NO_PATH,
            Goal::Valued(Valuation::Likeliest) => -Scaled::of_code(-a).times(Scaled::of_code(-b)).code(),
            Goal::Valued(Valuation::Cost(_)) => {
                ordered(to_bits(from_bits(ordered(*a as i64)) + from_bits(ordered(*b as i64)))).into()
            }
            Goal::Valued(Valuation::Bottleneck(_) | Valuation::RealBottleneck(_)) => *a.max(b),
            _ => self.best().mul(a, b),
        }
    }
    fn answer(self, total: &i128) -> Answer {
        match self.0 {
            Goal::Valued(_) if *total == NO_PATH => Answer(None),
            Goal::Valued(Valuation::Likeliest) => Answer::of(Count::wide(-total)),
            Goal::Valued(Valuation::Cost(sign)) => {
                Answer::of(to_bits(sign as f64 * from_bits(ordered(*total as i64)) + 0.0))
            }
            Goal::Valued(Valuation::Bottleneck(sign) | Valuation::RealBottleneck(sign)) => {
                Answer::of(sign * *total as i64)
            }
            _ => self.best().answer(total),
        }
    }
}
