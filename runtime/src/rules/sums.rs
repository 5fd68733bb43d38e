//! Sums, `any` and `all`, which may read any number of choices, since each of their terms is tabulated alone.

use super::steps::{distinct, Steps};
use super::term::{gathered, Gathered, Term, MAX_CASES};
use super::trace::{Evaluate, Failure, Rules};
use crate::base::{At, Result};

/// Takes the terms of a fold, or of both sides of a comparison.
pub struct Sum<'r, 'a> {
    pub(super) rules: &'r Rules<'a>,
    at: At,
    scale: i64,
    terms: Vec<Term>,
    /// The terms' ranges together.
    span: i128,
    /// Each with the number of terms before it.
    failures: Vec<(Failure, usize)>,
}

type Build<'a> = &'a dyn Fn(&mut Sum) -> Result<()>;

impl Sum<'_, '_> {
    fn too_large(&self) -> crate::base::Error {
        self.rules.past_limit(self.at, "this sum of choices may pass the limit of 2^62 in size")
    }

    pub(super) fn add_term(&mut self, term: Term) -> Result<()> {
        let (least, most) = term.steps.extremes();
        let ends = least.checked_mul(self.scale).zip(most.checked_mul(self.scale)).ok_or_else(|| self.too_large())?;
        self.span += i128::from(ends.0.abs_diff(ends.1));
        self.terms.push(term.mapped(|value| value * self.scale));
        (self.span >> 62 == 0).then_some(()).ok_or_else(|| self.too_large())
    }

    pub fn plus(&mut self, at: At, value: Evaluate) -> Result<()> {
        let (term, failure) = self.rules.tabulate(at, None, value)?;
        self.failures.extend(failure.map(|failure| (failure, self.terms.len())));
        self.add_term(term)
    }

    /// Adds terms, each times a factor.
    pub fn scaled(&mut self, factor: i64, build: Build) -> Result<()> {
        let outer = self.scale;
        self.scale = outer.checked_mul(factor).ok_or_else(|| self.too_large())?;
        build(self).map(|()| self.scale = outer)
    }

    /// Adds a condition of an `any`, and says whether it holds whatever is chosen.
    pub fn settles(&mut self, at: At, holds: &dyn Fn() -> Result<bool>) -> Result<bool> {
        self.plus(at, &|| holds().map(i64::from))?;
        Ok(self.terms.last().is_some_and(|term| term.steps == Steps::level(1)))
    }
}

impl Rules<'_> {
    /// With `stops`, a term is evaluated only if those before it are 0.
    fn terms(&self, at: At, stops: bool, build: Build) -> Result<(Vec<Term>, Option<Failure>)> {
        let mut sum = Sum { rules: self, at, scale: 1, terms: Vec::new(), span: 0, failures: Vec::new() };
        if let Err(error) = build(&mut sum) {
            sum.failures.push(((Term::constant(1), self.deferred(error)?), sum.terms.len()));
        }
        let (quantities, mut fails) = (&mut self.known.borrow_mut().quantities, Vec::new());
        for ((own, _), before) in &sum.failures {
            let excuses = sum.terms[..if stops { *before } else { 0 }].iter().cloned().chain([own.unless(1)]);
            fails.push(quantities.any_of(excuses.collect()).unless(1));
        }
        let failure = sum.failures.into_iter().next().map(|((_, error), _)| (quantities.any_of(fails), error));
        Ok((sum.terms, failure))
    }

    pub fn any_holds(&self, at: At, build: Build) -> Result<bool> {
        let find = || {
            let (terms, failure) = self.terms(at, true, build)?;
            Ok((self.known.borrow_mut().quantities.any_of(terms), failure))
        };
        Ok(self.read_fallible(&find)? != 0)
    }

    /// Whether a sum stands to a bound as an operator such as `<=` says.
    pub fn compare(&self, at: At, operator: &str, bound: i64, build: Build) -> Result<bool> {
        let find = || {
            let (terms, failure) = self.terms(at, false, build)?;
            let mut sum = gathered(terms);
            sum.least -= i128::from(bound);
            let mut holds = ['<', '=', '>'].map(|order| operator.contains(order) != (operator == "!="));
            // `a <= b` and `b >= a` are then of one quantity.
            #[cfg(not(bitdp_without = "refinements"))]
            if sum.terms.first().is_some_and(|first| first.steps.at(0) > 0) {
                let turned = gathered(sum.terms.iter().map(|term| term.mapped(|value| -value)).collect());
                sum = Gathered { least: turned.least - sum.least, ..turned };
                holds.reverse();
            }
            let zero = (-sum.least).clamp(-2, i128::from(sum.span) + 1) as i64;
            let steps = Steps::of([zero.min(0), zero, zero + 1].into_iter().zip(holds.map(i64::from)));
            Ok((self.known.borrow_mut().quantities.of_sum(sum, &steps), failure))
        };
        Ok(self.read_fallible(&find)? != 0)
    }

    /// A sum, or if `divisor` is not 0, any number that leaves the same remainder.
    pub fn total(&self, at: At, divisor: i64, build: Build) -> Result<i64> {
        self.read_fallible(&|| {
            let (terms, failure) = self.terms(at, false, build)?;
            let mut sum = gathered(terms);
            if divisor > 0 && sum.least >= 0 {
                let reduced = gathered(sum.terms.iter().map(|term| term.mapped(|value| value % divisor)).collect());
                sum = Gathered { least: sum.least, ..reduced };
            }
            let mut values = vec![0];
            for term in &sum.terms {
                let levels = term.steps.levels();
                if values.len() * levels.len() > (sum.span as usize).min(16 * MAX_CASES) {
                    values = (0..=sum.span.min(MAX_CASES as i64)).collect();
                    break;
                }
                values = distinct(values.iter().flat_map(|value| levels.iter().map(move |level| value + level)));
            }
            let fits = i64::try_from(sum.least + i128::from(sum.span)).and(i64::try_from(sum.least)).ok();
            let least = fits.filter(|_| values.len() <= MAX_CASES).ok_or_else(|| self.too_many_cases(at))?;
            let steps = Steps::of(values.iter().map(|&value| (value, least + value)));
            Ok((self.known.borrow_mut().quantities.of_sum(sum, &steps), failure))
        })
    }

    /// A sum whose failures are the spec's, wherever the conditions hold.
    pub(crate) fn sum_of(&self, at: At, build: Build) -> Result<Vec<Term>> {
        let (terms, failure) = self.terms(at, false, build)?;
        self.known.borrow_mut().failures.extend(failure);
        Ok(terms)
    }

    /// A binding of `weight` where weights add up, so that each term of a sum is a weight.
    pub fn weigh_terms(&self, at: At, build: Build) -> Result<()> {
        self.sum_of(at, build).map(|terms| self.known.borrow_mut().weights.extend(terms))
    }
}
