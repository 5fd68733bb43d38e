//! The aggregates whose totals fit a word however many paths there are: those over reals, and the bottlenecks.
//!
//! Engines carry a weight as an *amount* of 64 bits. A real's amount is its bits, and its answer a `Scaled` code.

use super::bottleneck::{Bottleneck, NO_WEIGHT};
use super::goal::{Answer, Goal};
use super::products::{product, Likeliest, RealSum, ScaledSum};
use super::ranked::Ranked;
use super::real_costs::RealCosts;
use super::semiring::{Lanes, Pass, Semiring};
use crate::base::{At, Result};
use crate::value::real::{from_bits, ordered, to_bits};
use crate::value::{Count, Scaled};

/// With the most steps, a sum of such weights is still finite.
const MAX_COST: f64 = 1e200;
const MAX_COST_STEPS: u64 = 332;
/// Each step adds a relative error of about 1e-16 to a product.
const MAX_PRODUCT_STEPS: i64 = 10_000_000_000;

/// A sign is 1 if the least path is wanted, and -1 if the greatest is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Valuation {
    Sum,
    Likeliest,
    Cost(i64),
    Bottleneck(i64),
    RealBottleneck(i64),
}

/// Work that can be done in any semiring whose values are words.
pub trait LanePass {
    type Output;

    fn with<L: Lanes<Cell = i64> + 'static>(self, ring: L) -> Self::Output;
}

impl<P: Pass> LanePass for &mut P {
    type Output = P::Output;

    fn with<L: Lanes<Cell = i64>>(self, ring: L) -> P::Output {
        self.evaluate(ring)
    }
}

impl Valuation {
    /// That of a real weight.
    #[inline]
    pub fn amount(self, weight: f64, at: At) -> Result<i64> {
        match self {
            Valuation::Likeliest if weight < 0.0 => {
                Err(at.fault(format_args!("this weight is {weight:?}, and `max of product` takes no negative one")))
            }
            Valuation::Cost(_) if weight.abs() > MAX_COST => {
                Err(at.fault(format_args!("this weight is {weight:?}, past the limit of {MAX_COST:e} in size")))
            }
            Valuation::RealBottleneck(_) => Ok(ordered(to_bits(weight + 0.0))),
            _ => Ok(to_bits(weight + 0.0)),
        }
    }

    /// The amount of a move with no weight.
    pub fn unit(self) -> i64 {
        match self {
            Valuation::Sum | Valuation::Likeliest => to_bits(1.0),
            Valuation::Cost(_) => 0,
            Valuation::Bottleneck(sign) | Valuation::RealBottleneck(sign) => -sign * NO_WEIGHT,
        }
    }

    /// The amount of two moves in a row, if it has one.
    pub(crate) fn joined(self, a: i64, b: i64) -> Option<i64> {
        match self {
            Valuation::Sum | Valuation::Likeliest => Some(product(a, b)).filter(|&bits| from_bits(bits).is_finite()),
            Valuation::Cost(_) => Some(to_bits(from_bits(a) + from_bits(b))),
            Valuation::Bottleneck(sign) | Valuation::RealBottleneck(sign) => Some(sign * (sign * a).max(sign * b)),
        }
    }

    /// Whether the order of the work shows in the last digits of an answer.
    pub fn rounds(self) -> bool {
        matches!(self, Valuation::Sum | Valuation::Likeliest | Valuation::Cost(_))
    }

    pub fn allows_cycles(self) -> bool {
        !matches!(self, Valuation::Sum | Valuation::Cost(-1))
    }

    pub fn admit_steps(self, steps: &Count, at: At) -> Result<()> {
        let limit = match self {
            Valuation::Sum | Valuation::Likeliest if *steps > MAX_PRODUCT_STEPS.into() => "10^10",
            Valuation::Cost(_) if steps.bits() > MAX_COST_STEPS => "2^332",
            _ => return Ok(()),
        };
        Err(at.fault(format_args!("over reals, `steps` past {limit} would leave too few digits right")))
    }

    /// Whether an answer from lanes must be found again with wider numbers.
    pub(crate) fn is_lost(self, answer: &Option<Count>) -> bool {
        self.rounds() && answer.as_ref().is_some_and(|code| Scaled::of_answer(code).is_lost())
    }

    /// Whether these are left out of the runtime's build, since no kernel names one.
    const IS_ABSENT: bool = cfg!(all(bitdp_without = "valuations", not(bitdp_export)));

    pub(crate) fn in_lanes<P: LanePass>(self, pass: P) -> P::Output {
        if Self::IS_ABSENT {
            unreachable!("no kernel names a valuation");
        }
        match self {
            Valuation::Sum => pass.with(RealSum),
            Valuation::Likeliest => pass.with(Likeliest),
            Valuation::Cost(sign) => pass.with(RealCosts { sign: sign as f64 }),
            Valuation::Bottleneck(sign) | Valuation::RealBottleneck(sign) => pass.with(Bottleneck { sign }),
        }
    }

    pub(crate) fn evaluate<P: Pass>(self, pass: &mut P) -> P::Output {
        if Self::IS_ABSENT {
            unreachable!("no kernel names a valuation");
        } else if P::STARTS_NARROW {
            let output = self.in_lanes(&mut *pass);
            if !P::answers(&output).iter().any(|answer| self.is_lost(&answer.0)) {
                return output;
            }
        }
        match self {
            Valuation::Sum => pass.evaluate(ScaledSum { is_chance: false }),
            _ => pass.evaluate(Ranked(Goal::Valued(self))),
        }
    }

    /// The answer of some answers, each extended by a move of its amount.
    pub(crate) fn total(self, terms: impl Iterator<Item = (Option<Count>, i64)>) -> Answer {
        let terms = terms.filter_map(|(paths, amount)| Some((paths?, amount)));
        match self {
            Valuation::Sum => {
                let ring = ScaledSum { is_chance: false };
                ring.answer(&ring.sum_of(terms.map(|(paths, amount)| (Scaled::of_answer(&paths), amount))))
            }
            _ => {
                let ring = Ranked(Goal::Valued(self));
                ring.answer(&ring.sum_of(terms.map(|(paths, amount)| (ring.of_answer(&paths), amount))))
            }
        }
    }

    /// The amount of a bottleneck's answer. A path with no weight beats all others, and counts as 0 if the least is wanted.
    pub(crate) fn bottleneck(answer: &Count) -> Option<i64> {
        answer.to_i64().filter(|&amount| amount < NO_WEIGHT).map(|amount| if amount <= -NO_WEIGHT { 0 } else { amount })
    }

    /// The answer for a real total of `mantissa * 2^exponent`.
    pub fn answer_of(mantissa: f64, exponent: i64) -> Answer {
        Answer::of(Count::wide(Scaled::of_parts(mantissa, exponent).code()))
    }
}

impl Answer {
    /// That of a bottleneck of integers.
    pub fn into_bottleneck(self, at: At) -> Result<Option<i64>> {
        const UNWEIGHED: &str = "the best path has no weight, and so no least one; give `start` or `accept` a weight";
        let amount = |answer| Valuation::bottleneck(&answer).ok_or_else(|| at.fault(format_args!("{UNWEIGHED}")));
        self.0.map(amount).transpose()
    }

    pub fn into_real(self, valuation: Valuation, at: At) -> Result<Option<f64>> {
        match valuation {
            Valuation::RealBottleneck(_) => Ok(self.into_bottleneck(at)?.map(|amount| from_bits(ordered(amount)))),
            _ => self.0.map(|code| Scaled::of_answer(&code).real(at)).transpose(),
        }
    }
}
