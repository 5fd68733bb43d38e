//! How each aggregate adds paths up. Reals have 256 bits and any exponent, so that only the answer is rounded.

use super::{Machine, Value};
use crate::diagnostic::Span;
use crate::ir::{Goal, Type, VarId};
use bitdp_runtime::{self as rt, Result, Valuation};
use num_bigint::BigInt;
use std::cmp::Ordering;

const PRECISION: u64 = 256;

/// `digits * 2^exponent`. An integer's exponent is 0.
#[derive(Clone, Debug, Default)]
pub(super) struct Number {
    pub digits: BigInt,
    exponent: i64,
}

impl Number {
    fn of_real(real: f64) -> Number {
        let (bits, sign) = (real.to_bits() as i64, if real < 0.0 { -1 } else { 1 });
        let (exponent, fraction) = (bits >> 52 & 0x7ff, bits & ((1 << 52) - 1));
        Number { digits: (sign * (fraction | i64::from(exponent > 0) << 52)).into(), exponent: exponent.max(1) - 1075 }
    }

    /// A real of a moderate size, and the power of two that it is multiplied by.
    pub fn split(&self) -> (f64, i64) {
        let dropped = self.digits.bits().saturating_sub(120);
        (i128::try_from(&self.digits >> dropped).unwrap_or_default() as f64, self.exponent + dropped as i64)
    }

    pub fn is_zero(&self) -> bool {
        self.digits == BigInt::ZERO
    }

    /// The digits of both at one exponent. Those far below the other's are dropped.
    fn aligned(&self, other: &Number) -> (BigInt, BigInt, i64) {
        let own = [self, other].into_iter().filter(|own| !own.is_zero()).map(|own| own.exponent);
        let exponent = own.clone().min().unwrap_or(0).max(own.max().unwrap_or(0) - 16 * PRECISION as i64);
        let digits = |own: &Number| match own.exponent - exponent {
            up @ 0.. => &own.digits << up,
            down => &own.digits / (BigInt::from(1) << (-down).min(own.digits.bits() as i64)),
        };
        (digits(self), digits(other), exponent)
    }

    fn plus(&self, other: &Number) -> Number {
        let (a, b, exponent) = self.aligned(other);
        Number { digits: a + b, exponent }
    }

    fn times(&self, other: &Number) -> Number {
        Number { digits: &self.digits * &other.digits, exponent: self.exponent + other.exponent }
    }

    fn compare(&self, other: &Number) -> Ordering {
        let (a, b, _) = self.aligned(other);
        a.cmp(&b)
    }
}

impl From<BigInt> for Number {
    fn from(digits: BigInt) -> Number {
        Number { digits, exponent: 0 }
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Number) -> bool {
        self.compare(other).is_eq()
    }
}

/// The total over some paths, or `None` if there are none.
pub(super) type Total = Option<Number>;

pub(super) struct Totals<'a> {
    pub goal: &'a Goal,
    pub modulus: Option<i64>,
}

impl Totals<'_> {
    pub fn rounds(&self) -> bool {
        self.goal.valuation().is_some_and(Valuation::rounds)
    }

    /// From the integer that the checker has made of a weight.
    pub fn weight(&self, amount: &BigInt) -> Number {
        match i64::try_from(amount) {
            Ok(bits) if self.rounds() => Number::of_real(f64::from_bits(bits as u64)),
            _ => amount.clone().into(),
        }
    }

    pub fn empty_path(&self) -> Number {
        self.weight(&self.goal.unit_amount().into())
    }

    /// How a better path stands to a worse one, unless paths are added.
    fn better(&self) -> Option<Ordering> {
        match self.goal {
            Goal::Count | Goal::CountMod(_) | Goal::Valued(Valuation::Sum) => None,
            Goal::Min | Goal::Any | Goal::Game | Goal::Grundy => Some(Ordering::Less),
            Goal::Max | Goal::Valued(Valuation::Likeliest) => Some(Ordering::Greater),
            Goal::Valued(Valuation::Cost(sign) | Valuation::Bottleneck(sign) | Valuation::RealBottleneck(sign)) => {
                Some(0.cmp(sign))
            }
        }
    }

    fn is_better(&self, a: &Number, b: &Number) -> bool {
        Some(a.compare(b)) == self.better()
    }

    /// Whether going round is no error, in a graph whose moves have these amounts.
    pub fn allows_cycles<'w>(&self, mut amounts: impl Iterator<Item = &'w BigInt>) -> bool {
        self.goal.allows_cycles() && !amounts.any(|amount| self.is_better(&self.weight(amount), &self.empty_path()))
    }

    /// Some paths, each with one more move.
    pub fn extended(&self, paths: &Number, amount: &BigInt) -> Number {
        let weight = self.weight(amount);
        match self.goal {
            Goal::Count | Goal::CountMod(_) | Goal::Valued(Valuation::Sum | Valuation::Likeliest) => {
                paths.times(&weight)
            }
            Goal::Min | Goal::Max | Goal::Any | Goal::Game | Goal::Grundy | Goal::Valued(Valuation::Cost(_)) => {
                paths.plus(&weight)
            }
            Goal::Valued(Valuation::Bottleneck(_) | Valuation::RealBottleneck(_)) => {
                if self.is_better(paths, &weight) {
                    weight
                } else {
                    paths.clone()
                }
            }
        }
    }

    pub fn add(&self, total: &mut Total, paths: &Total, amount: &BigInt) {
        let Some(more) = paths.as_ref().map(|paths| self.extended(paths, amount)) else { return };
        let mut sum = match total.take() {
            Some(total) if self.better().is_none() => total.plus(&more),
            Some(total) if !self.is_better(&more, &total) => total,
            _ => more,
        };
        if let Some(modulus) = self.modulus {
            sum.digits %= modulus;
        } else if let (true, dropped @ 1..) = (self.rounds(), sum.digits.bits().saturating_sub(PRECISION)) {
            sum = Number { digits: sum.digits >> dropped, exponent: sum.exponent + dropped as i64 };
        }
        *total = Some(sum);
    }
}

impl Machine<'_> {
    pub(super) fn totals<'g>(&mut self, goal: &'g Goal) -> Result<Totals<'g>> {
        Ok(Totals { goal, modulus: if let Goal::CountMod(modulus) = goal { Some(self.int(modulus)?) } else { None } })
    }

    /// The value of `answer`, from the total over all solutions.
    pub(super) fn answer(&mut self, total: Total, totals: &Totals, answer: VarId, span: Span) -> Result<Value> {
        let ty = &self.spec.var(answer).ty;
        match (totals.goal, total) {
            (Goal::Any, total) => Ok(Value::Bool(total.is_some())),
            (_, None) if ty.is_maybe() => Ok(Value::None),
            (Goal::Valued(valuation), total) => {
                let (total, at) = (total.unwrap_or_default(), self.at(span));
                let (mantissa, exponent) = total.split();
                let answer = match i64::try_from(&total.digits) {
                    Ok(amount) if !totals.rounds() => rt::Answer::of(amount),
                    _ => Valuation::answer_of(mantissa, exponent),
                };
                Ok(match ty.present() {
                    Type::Int => answer.into_bottleneck(at)?.map_or(Value::None, Value::Int),
                    _ => answer.into_real(*valuation, at)?.map_or(Value::None, Value::Real),
                })
            }
            (_, total) => self.convert(Value::Big(total.unwrap_or_default().digits), ty.present(), span),
        }
    }
}
