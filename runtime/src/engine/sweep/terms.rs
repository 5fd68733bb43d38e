//! The answer for every number of steps, from one sweep: each table between two steps is summed.

use super::by::of_states;
use super::endings::Endings;
use super::numbers::{Job, Numbers};
use super::rows::Spelling;
use super::schedule::{Patience, Planned, Schedule};
use super::Sweep;
use crate::algebra::{Answer, BigBest, Exact, LanePass, Lanes, Modular, Semiring};
use crate::base::{Buffer, Map, Result};
use crate::engine::{kept_in_range, Attempt, Offer, Reason, Stop, Task};
use crate::state::Details;
use crate::value::Count;
use std::cell::RefCell;
use std::rc::Rc;

/// The endings of so many tables are kept, since tables soon repeat.
const KEPT_ENDINGS: usize = 4;

#[derive(Clone, Copy)]
struct Summing<'a> {
    schedule: &'a Schedule<'a>,
    spelling: &'a Spelling,
    task: &'a Task<'a>,
}

impl Summing<'_> {
    /// `run` takes a job through its passes, and `total` sums a table's digits.
    fn terms<T>(
        self,
        run: impl FnOnce(&Job) -> Result<T>,
        total: impl Fn(&Endings, &[Buffer<i64>]) -> Option<Answer>,
    ) -> Result<Vec<Answer>> {
        let (Summing { schedule, spelling, task }, state) = (self, RefCell::new((Vec::new(), Map::default())));
        let watch = &|pass: usize, digits: &[Buffer<i64>]| {
            let Some(steps) = (pass / 2).checked_sub(1).filter(|_| pass % 2 == 0) else { return Ok(()) };
            let ((terms, known), table) =
                (&mut *state.borrow_mut(), (Rc::as_ptr(&schedule.layouts[steps]), schedule.window(pass)));
            if !known.contains_key(&table) {
                known.retain(|_, own: &mut (usize, _)| own.0 + KEPT_ENDINGS > steps);
                known.insert(table, (steps, of_states(schedule, steps, spelling, &|key| task.ending(key), task)?));
            }
            terms.push(total(&known[&table].1, digits).unwrap_or_default());
            Ok(())
        };
        let none = Endings::new(task.run)?;
        let mut job = Job::new(schedule, &none, task.run);
        job.watch = watch;
        run(&job)?;
        Ok(state.into_inner().0)
    }

    fn in_ring<S: Semiring<Value = i64>>(self, ring: S) -> Result<Vec<Answer>> {
        let total = |endings: &Endings, table: &[Buffer<i64>]| {
            Some(ring.answer(&endings.totals(ring, |lane| table[0][lane]).pop()?))
        };
        self.terms(|job| job.last_table(ring, (0, 1)).map(drop), total)
    }

    fn answers(self, numbers: Numbers) -> Attempt<Vec<Answer>> {
        let answers = match numbers {
            Numbers::Digits(bits, most) => self.terms(
                |job| job.by_digits(bits, most),
                |endings, digits| {
                    let mut sums =
                        digits.iter().rev().map(|digit| endings.totals(Exact, |lane| digit[lane].into()).pop());
                    let shifted = |higher: Count, sum: Option<Count>| {
                        sum.map(|mut sum| (sum.add_scaled(&higher, 1 << bits), sum).1)
                    };
                    sums.try_fold(Count::default(), shifted).map(Answer::of)
                },
            )?,
            Numbers::Moduli(_) => return Err(Reason::Unfit("it would take one modulus at a time").into()),
            Numbers::Modulo(p) => self.in_ring(Modular(p))?,
            Numbers::Best(costs, sign) => self.terms(
                |job| job.last_table(costs, (0, 1)).map(drop),
                |endings, table| {
                    endings.totals(BigBest { sign }, |lane| costs.answer(&table[0][lane]).0).pop().map(Answer)
                },
            )?,
            Numbers::Valued(valuation) => valuation.in_lanes(self)?,
        };
        answers.iter().try_for_each(|answer| kept_in_range(self.task.model.goal, &answer.0))?;
        Ok(answers)
    }
}

impl LanePass for Summing<'_> {
    type Output = Result<Vec<Answer>>;

    fn with<L: Lanes<Cell = i64>>(self, ring: L) -> Self::Output {
        self.in_ring(ring)
    }
}

pub(super) fn offer<'a>(sweep: &'a Sweep, task: &'a Task, details: &Details) -> Attempt<Offer<'a, Vec<Answer>>> {
    // No counter's value is left out for being too far from an ending.
    let lifted = Sweep { finish: &|_, _| Ok(Some(1)), ..*sweep };
    let planned = Schedule::plan(&lifted, sweep.admit(task)?, usize::MAX, Patience::WithTangles, task.run);
    let Planned::Whole(mut schedule) = planned.map_err(Stop::speculative)? else {
        return Err(Reason::Unfit("its planning would take long").into());
    };
    let count = schedule.passes.len();
    let filled = (0..count).position(|pass| schedule.size(pass) == 0).unwrap_or(count);
    schedule.passes.truncate(filled.min(count - 2));
    let (none, spelling) = (Endings::new(task.run)?, Spelling::new(sweep, details.parts.forms()));
    let job = Job::new(&schedule, &none, task.run);
    let numbers = job.numbers(task.model.goal)?;
    Offer::sized(job.estimate(numbers), move || {
        Summing { schedule: &schedule, spelling: &spelling, task }.answers(numbers).map_err(Stop::speculative)
    })
}
