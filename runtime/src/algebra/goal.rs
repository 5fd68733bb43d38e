//! What a spec asks of its paths, and the answer.

use super::best::Best;
use super::exact;
use super::modular::Modular;
use super::ranked::Ranked;
use super::semiring::{Pass, Semiring};
use super::valuation::Valuation;
use crate::base::{At, Result};
use crate::value::{big_to_int, Count};

/// A match on this has no wildcard, so that the compiler points at each place that a new aggregate must reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Count,
    CountMod(i64),
    Min,
    Max,
    Any,
    Game,
    Grundy,
    Valued(Valuation),
}

impl Goal {
    /// Runs a pass in the goal's semiring.
    pub(crate) fn evaluate<P: Pass>(self, pass: &mut P) -> P::Output {
        match self {
            Goal::Count => exact::widening(pass),
            Goal::CountMod(p) => pass.evaluate(Modular(p)),
            Goal::Min | Goal::Max | Goal::Any => {
                #[cfg(not(bitdp_export))]
                if P::STARTS_NARROW {
                    if let Some(output) =
                        exact::fitting(pass, super::best::ShortBest { sign: self.sign(), overflowed: &false.into() })
                    {
                        return output;
                    }
                }
                pass.evaluate(Best { sign: self.sign() })
            }
            Goal::Valued(valuation) => valuation.evaluate(pass),
            Goal::Game | Goal::Grundy => unreachable!("a game has no total over paths"),
        }
    }

    /// What weights are multiplied by so that the best total is the least: 1 for `min`, -1 for `max`, and else 0.
    pub(crate) fn sign(self) -> i64 {
        i64::from(self == Goal::Min) - i64::from(self == Goal::Max)
    }

    pub(crate) fn counts(self) -> bool {
        matches!(self, Goal::Count | Goal::CountMod(_))
    }

    pub(crate) fn is_game(self) -> bool {
        matches!(self, Goal::Game | Goal::Grundy)
    }

    /// Whether the weights along a path are multiplied, and the paths added up.
    pub(crate) fn adds(self) -> bool {
        matches!(self, Goal::Count | Goal::CountMod(_) | Goal::Valued(Valuation::Sum))
    }

    /// Whether a cycle leaves the answer defined, so long as no move makes a path better.
    pub(crate) fn allows_cycles(self) -> bool {
        match self {
            Goal::Min | Goal::Any => true,
            Goal::Valued(valuation) => valuation.allows_cycles(),
            _ => false,
        }
    }

    /// Where cycles are allowed: whether a move of this amount makes a path better, so that going round might pay.
    pub(crate) fn improves(self, amount: i64) -> bool {
        match self {
            Goal::Valued(_) => Ranked(self).weight(amount) < Ranked(self).one(),
            _ => amount < 0,
        }
    }

    /// The amount of a move with no weight.
    pub(crate) fn unit(self) -> i64 {
        match self {
            Goal::Valued(valuation) => valuation.unit(),
            _ => self.counts().into(),
        }
    }

    /// The amount of two moves in a row, if it fits.
    #[inline]
    pub(crate) fn joined(self, a: i64, b: i64) -> Option<i64> {
        match self {
            Goal::Count | Goal::CountMod(_) => a.checked_mul(b),
            Goal::Min | Goal::Max | Goal::Any | Goal::Game | Goal::Grundy => a.checked_add(b),
            Goal::Valued(valuation) => valuation.joined(a, b),
        }
    }
}

/// What every engine returns. `None` is "no path" under `min`, `max` and `any`, and "lost" in a game.
#[derive(Default)]
pub struct Answer(pub(crate) Option<Count>);

impl Answer {
    pub fn of(number: impl Into<Count>) -> Answer {
        Answer(Some(number.into()))
    }

    pub(crate) fn from_truth(truth: bool) -> Answer {
        Answer(truth.then(Count::default))
    }

    pub fn count(self) -> Count {
        self.0.unwrap_or_default()
    }

    pub fn best(self, at: At) -> Result<Option<i64>> {
        self.0.map(|best| big_to_int(&best, at)).transpose()
    }

    pub fn truth(self) -> bool {
        self.0.is_some()
    }
}
