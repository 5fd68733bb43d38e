//! The one interface of the engines for an aggregate.
//!
//! An engine is asked for one of five things. It makes an `Offer`, with an estimate, or gives a `Reason` not to. The
//! offer's work may give up too, and another engine then takes over.

use super::backward::{BackwardValues, Measure};
use super::task::Task;
use crate::algebra::{Answer, Goal};
use crate::base::{Error, ErrorKind, Result};
use crate::state::Details;
use crate::value::Count;

pub trait Engine {
    /// What `explain` calls it.
    fn name(&self) -> &'static str;

    /// Whether it takes the model with other starts or another modulus too, as queries ask.
    fn takes_variants(&self) -> bool {
        true
    }

    fn offer_answer<'a>(&'a self, task: &'a Task) -> Attempt<Offer<'a, Answer>>;

    /// The answer of each row. Last rows that have no path may be left out.
    fn offer_rows<'a>(&'a self, _: &'a Task, _: &'a Rows) -> Attempt<Offer<'a, Vec<Answer>>> {
        Err(Reason::NotOffered.into())
    }

    /// The answer for each number of steps, from 0 to the task's. Last ones that have no path may be left out.
    #[cfg(not(bitdp_export))]
    fn offer_terms<'a>(&'a self, _: &'a Task, _: &Details) -> Attempt<Offer<'a, Vec<Answer>>> {
        Err(Reason::NotOffered.into())
    }

    /// After how many steps the moves repeat, if it knows.
    #[cfg(not(bitdp_export))]
    fn period(&self) -> Option<i64> {
        None
    }

    /// A bound on the bits of every row's exact count.
    fn offer_bound<'a>(&'a self, _: &'a Task, _: &'a Rows) -> Attempt<Offer<'a, f64>> {
        Err(Reason::NotOffered.into())
    }

    fn offer_backward<'a>(&'a self, _: &'a Task, _: &'a Details, _: Measure) -> Attempt<Offer<'a, BackwardValues<'a>>> {
        Err(Reason::NotOffered.into())
    }
}

/// Sorts paths into rows by one part of their last state, with the conditions on that part alone lifted.
pub struct Rows<'a> {
    pub details: &'a Details<'a>,
    /// With `usize::MAX`, all paths are in row 0.
    pub part: usize,
    /// Reads only that part of the key. Rows are numbered as they turn up.
    pub number: &'a dyn Fn(&[u64]) -> Result<usize>,
}

/// The row and the weight of the paths that end in a state, if they may.
pub type Ending = Option<(usize, i64)>;

impl Rows<'_> {
    pub fn ending(&self, key: &[u64]) -> Result<Ending> {
        (self.details.accept_any)(key, self.part)?.map(|weight| Ok(((self.number)(key)?, weight))).transpose()
    }
}

#[derive(Clone, Copy, Default)]
pub struct Estimate {
    pub states: f64,
    /// By the clock, with the run's threads.
    pub seconds: f64,
    pub bytes: f64,
}

type Deferred<'a, T> = Box<dyn FnOnce() -> Attempt<T> + 'a>;

pub(super) enum Work<'a, T> {
    Sized(Deferred<'a, T>),
    Search(Deferred<'a, T>),
    Planning(Deferred<'a, Offer<'a, T>>),
}

pub struct Offer<'a, T> {
    pub(super) estimate: Estimate,
    pub(super) work: Work<'a, T>,
}

impl<'a, T> Offer<'a, T> {
    /// Work whose size is known.
    pub fn sized(estimate: Estimate, work: impl FnOnce() -> Attempt<T> + 'a) -> Attempt<Self> {
        Ok(Offer { estimate, work: Work::Sized(Box::new(work)) })
    }

    /// Work that takes `least` or any amount more. It must call `Task::spend`, since it may be run as a trial.
    pub fn search(least: Estimate, work: impl FnOnce() -> Attempt<T> + 'a) -> Attempt<Self> {
        Ok(Offer { estimate: least, work: Work::Search(Box::new(work)) })
    }

    /// Planning that is too costly to do unasked, and leads to the real offer.
    pub fn planning(estimate: Estimate, work: impl FnOnce() -> Attempt<Self> + 'a) -> Attempt<Self> {
        Ok(Offer { estimate, work: Work::Planning(Box::new(work)) })
    }
}

/// Why an engine does not take an input, or gives it up.
pub enum Reason {
    /// It does not give what is asked for, or a probe has turned it off.
    NotOffered,
    /// The input is outside what it takes, as the text says.
    Unfit(&'static str),
    /// It evaluates expressions that no path may reach, and one failed. Only an engine that follows the paths can tell
    /// whether that is the spec's error.
    Fails(Error),
    /// Its estimate, in bytes, is more than there is.
    TooLarge(f64),
    RanOutOfMemory(Error),
    /// The reachable states are too many for any search to stand in for a table that did not fit.
    TooManyStates,
    /// It would take at least these seconds, and another engine fewer.
    Dearer(f64),
    /// It was on trial, and has spent its share of another engine's time. It is asked again if that one gives up.
    OutOfTime,
}

pub enum Stop {
    GaveUp(Reason),
    /// The spec's own error, or a cancellation: no other engine is tried.
    Failed(Error),
}

pub type Attempt<T> = std::result::Result<T, Stop>;

impl From<Reason> for Stop {
    fn from(reason: Reason) -> Stop {
        Stop::GaveUp(reason)
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Stop {
        match error.kind() {
            ErrorKind::Memory => Reason::RanOutOfMemory(error).into(),
            _ => Stop::Failed(error),
        }
    }
}

impl Stop {
    /// For work that evaluates the spec where no path may go.
    pub fn speculative(self) -> Stop {
        match self {
            Stop::Failed(error) if error.kind() == ErrorKind::Evaluation => Reason::Fails(error).into(),
            stop => stop,
        }
    }
}

/// Gives up unless `condition` holds. `otherwise` ends the sentence "not this engine, because".
pub fn require(condition: bool, otherwise: &'static str) -> Attempt<()> {
    condition.then_some(()).ok_or(Reason::Unfit(otherwise).into())
}

/// Gives up if a total from vector lanes has left the range of reals.
pub fn kept_in_range(goal: Goal, total: &Option<Count>) -> Attempt<()> {
    match goal {
        Goal::Valued(valuation) => require(!valuation.is_lost(total), "a product leaves the range of reals"),
        _ => Ok(()),
    }
}
