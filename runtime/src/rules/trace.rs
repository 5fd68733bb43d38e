//! Finds what an expression is as a function of the choices, by evaluating it.
//!
//! Each thing that the expression reads is first given its least value. The expression is then evaluated again with the
//! next value of its last read, and so on, depth first. So it is tabulated over just what it reads, and whatever the
//! language can say needs no second meaning.

use super::choice::Choice;
use super::term::{Case, Quantities, Term, MAX_CASES};

use crate::base::{At, Error, Lease, Result, Run};
use std::cell::{Cell, RefCell};

/// The most reads in one evaluation, and in all cases of an expression.
const MAX_READS: [usize; 2] = [1 << 12, 1 << 21];

/// A condition under which an expression has no value, and why it then has none.
pub type Failure = (Term, Error);

pub(super) type Evaluate<'a> = &'a dyn Fn() -> Result<i64>;

/// One read of the evaluation in hand.
struct Read {
    term: u32,
    /// The term's values that are still to try, the present one last.
    values: Vec<i64>,
}

/// An expression that is being tabulated.
#[derive(Default)]
struct Frame {
    at: At,
    reads: Vec<Read>,
    /// How many of them the evaluation has repeated so far.
    done: usize,
}

pub struct Known<'a> {
    pub quantities: Quantities,
    /// Each with its first unknown.
    pub choices: Vec<(Choice, usize)>,
    pub conditions: Vec<Term>,
    pub weights: Vec<Term>,
    pub failures: Vec<Failure>,
    pub room: Lease<'a>,
}

pub struct Rules<'a> {
    pub(crate) run: &'a Run<'a>,
    pub(crate) known: RefCell<Known<'a>>,
    frames: RefCell<Vec<Frame>>,
    /// Whether the error in hand is a limit, and no failure of the spec's.
    is_refused: Cell<bool>,
}

impl<'a> Rules<'a> {
    pub fn new(run: &'a Run) -> Result<Self> {
        let (quantities, choices, conditions, weights, failures, frames, is_refused) = Default::default();
        let known = Known { quantities, choices, conditions, weights, failures, room: run.lease(0)? }.into();
        Ok(Rules { run, known, frames, is_refused })
    }

    pub(super) fn past_limit(&self, at: At, cause: &str) -> Error {
        self.is_refused.set(true);
        at.fault(format_args!("{}", { cause }))
    }

    pub(super) fn too_many_cases(&self, at: At) -> Error {
        let hint = "only `any`, `all` and sums that are compared may read more";
        self.past_limit(at, &format!("this reads too many choices, with over {} cases in all; {}", MAX_CASES, { hint }))
    }

    /// The error back, if it is the spec's own, which counts only where the choices lead to it.
    pub(super) fn deferred(&self, error: Error) -> Result<Error> {
        if error.is_fault() && !self.is_refused.get() {
            return Ok(error);
        }
        Err(error)
    }

    /// The value of a term in the evaluation in hand. `find` is called only when the read is new.
    pub(super) fn read_term(&self, find: &mut dyn FnMut() -> Result<Term>) -> Result<i64> {
        if self.frames.borrow().last().is_some_and(|frame| frame.done == frame.reads.len()) {
            let term = find()?;
            let mut values = term.steps.levels();
            values.reverse();
            let term = if values.len() == 1 { u32::MAX } else { self.known.borrow_mut().quantities.read.number(term) };
            if let Some(Frame { at, reads, .. }) = self.frames.borrow_mut().last_mut() {
                if reads.len() == MAX_READS[0] {
                    return Err(self.too_many_cases(*at));
                }
                let earlier = reads.iter().find(|read| read.term == term && term != u32::MAX);
                reads.push(match earlier.and_then(|read| read.values.last()) {
                    Some(&value) => Read { term: u32::MAX, values: vec![value] },
                    None => Read { term, values },
                });
            }
        }
        let frames = &mut *self.frames.borrow_mut();
        let frame = frames.last_mut().expect("choices are read only in rules");
        frame.done += 1;
        Ok(frame.reads[frame.done - 1].values.last().copied().unwrap_or(0))
    }

    /// `read_term` for a term that may fail.
    pub(super) fn read_fallible(&self, find: &dyn Fn() -> Result<(Term, Option<Failure>)>) -> Result<i64> {
        let mut found = None;
        let fails = self.read_term(&mut || {
            let (_, failure) = found.insert(find()?);
            Ok(failure.as_ref().map_or(Term::constant(0), |failure| failure.0.clone()))
        })?;
        let mut again = || found.take().map_or_else(find, Ok);
        match fails {
            0 => self.read_term(&mut || Ok(again()?.0)),
            _ => Err(again()?.1.expect("it fails as it did before").1),
        }
    }

    /// An expression as a term. Where it fails it has the value `otherwise`, or else one that it has elsewhere.
    pub(super) fn tabulate(
        &self,
        at: At,
        otherwise: Option<i64>,
        expression: Evaluate,
    ) -> Result<(Term, Option<Failure>)> {
        let (mut cases, mut failed, mut error) = (Vec::<Case>::new(), Vec::new(), None);
        self.run.tick(None)?;
        self.frames.borrow_mut().push(Frame { at, reads: Vec::new(), done: 0 });
        let mut read_count = 0;
        loop {
            let value = expression().map(Ok).or_else(|error| self.deferred(error).map(Err))?;
            let frames = &mut *self.frames.borrow_mut();
            let Frame { mut reads, .. } = frames.pop().unwrap_or_default();
            read_count += reads.len();
            let known = reads.iter().filter(|read| read.term != u32::MAX);
            cases.push((known.map(|read| (read.term, read.values[read.values.len() - 1])).collect(), 0));
            failed.push(value.map_err(|own| error.get_or_insert(own)).ok());
            while reads.last_mut().is_some_and(|read| (read.values.pop(), read.values.is_empty()).1) {
                reads.pop();
            }
            if reads.is_empty() {
                break;
            } else if cases.len() == MAX_CASES || read_count > MAX_READS[1] {
                return Err(self.too_many_cases(at));
            }
            frames.push(Frame { at, reads, done: 0 });
        }
        let known = &mut *self.known.borrow_mut();
        known.room.grow(200 + 8 * cases.len() as u128)?;
        let mut term_of = |value: &dyn Fn(Option<i64>) -> i64| {
            cases.iter_mut().zip(&failed).for_each(|(case, own)| case.1 = value(*own));
            known.quantities.of_cases(&cases)
        };
        let otherwise = otherwise.or(failed.iter().flatten().next().copied()).unwrap_or(0);
        Ok((
            term_of(&|value| value.unwrap_or(otherwise)),
            error.map(|error| (term_of(&|value| value.is_none().into()), error)),
        ))
    }

    /// A binding of `valid`. One that fails rejects nothing.
    pub fn require(&self, at: At, holds: &dyn Fn() -> Result<bool>) -> Result<()> {
        let (term, failure) = self.tabulate(at, Some(1), &|| holds().map(i64::from))?;
        let known = &mut *self.known.borrow_mut();
        known.failures.extend(failure);
        #[cfg(not(bitdp_without = "refinements"))]
        if let Some(conditions) = known.quantities.joint(&term) {
            known.conditions.extend(conditions);
            return Ok(());
        }
        known.conditions.push(term);
        Ok(())
    }

    /// A binding of `weight`.
    pub fn weigh(&self, at: At, amount: Evaluate) -> Result<()> {
        let (term, failure) = self.tabulate(at, None, amount)?;
        let known = &mut *self.known.borrow_mut();
        known.weights.push(term);
        known.failures.extend(failure);
        Ok(())
    }
}
