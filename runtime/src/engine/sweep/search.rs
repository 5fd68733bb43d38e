//! `sparse`, with the moves read off a sweep's automaton: the spec's own loop may try all 2^n rows to find the next.
//!
//! It wins where few of the table's states are reachable: where one row forces the next, where a counter's type bars
//! most rows, and where counters take few of very many values.

use super::steps::{Step, Steps};
use super::{Sweep, MAX_COUNTERS};
use crate::algebra::{Answer, Goal};
use crate::engine::sparse::Layers;
use crate::engine::{
    require, Attempt, BackwardValues, Engine, Estimate, Forward, Measure, Offer, Reason, Rows, Stop, Task,
};
use crate::state::{Details, Expand, Model, Moves};
use std::cell::{Cell, RefCell};

pub(super) const EDGE_SECONDS: f64 = 5e-9;
/// With no table to go back to, a step may follow this many edges. Past that the rows are free, and far too many.
const MAX_EDGES: f64 = 3e7;
/// A search seldom beats a sweep that is ready to run, and then by far, so it gets only this much of a usual trial.
const PLANNED_SHARE: f64 = 0.1;
/// More steps than this, if they are all the same, are left to `power`.
const MAX_STEADY_STEPS: i64 = 1 << 12;

/// Follows a step's automaton along one row. A key is the row, in one word or two, and then each counter.
struct Walk<'a, 'b> {
    sweep: &'a Sweep<'a>,
    step: &'a Step,
    /// Which counters `valid` is asked about: those after a move, those at the start, or none.
    moved: Option<bool>,
    goal: Goal,
    counters: [i64; MAX_COUNTERS],
    edges_left: &'a mut u64,
    moves: &'a mut Moves<'b>,
}

impl Walk<'_, '_> {
    /// Whether some counter has left its type for good.
    fn is_lost(&self, is_whole: bool) -> bool {
        let mut counters = self.sweep.counters.iter().zip(self.counters).zip(self.step.columns.changes);
        counters.any(|((&(low, high), value), [falls, rises])| {
            value < low && (is_whole || !rises) || value > high && (is_whole || !falls)
        })
    }

    #[inline(never)]
    fn arrive(&mut self, row: u128, weight: i64) -> Attempt<()> {
        let values = &self.counters[..self.sweep.counters.len()];
        if !self.is_lost(true) && self.moved.map_or(Ok(true), |moved| (self.sweep.valid)(values, moved))? {
            let row = (0..self.moves.words - values.len()).map(|word| (row >> (64 * word)) as i64);
            row.chain(values.iter().copied())
                .chain([weight])
                .try_for_each(|word| self.moves.entries.push(word as u64))?;
        }
        Ok(())
    }

    /// The row is new before `first`, and old from there on. A column's last edge is followed with no call.
    fn go_on(&mut self, first: usize, mut state: u32, mut row: u128, mut weight: i64) -> Attempt<()> {
        let (&Sweep { width, letter_bits, counters: types, .. }, step) = (self.sweep, self.step);
        for column in first..width as usize {
            let place = column as u32 * letter_bits;
            let edges = step.columns.from(column, state, (row >> place) as u16 & ((1 << letter_bits) - 1));
            if edges.is_empty() || !types.is_empty() && self.is_lost(false) {
                return Ok(());
            }
            *self.edges_left = self.edges_left.checked_sub(edges.len() as u64).ok_or(Reason::OutOfTime)?;
            let (before, counters) = ((row, weight), self.counters);
            for (rank, edge) in edges.iter().enumerate() {
                (state, row, weight) = (edge.to, before.0 ^ u128::from(edge.old ^ edge.new) << place, before.1);
                for &amount in edge.weight.map_or(&[][..], |weight| &step.weights[weight as usize]) {
                    weight = self.goal.joined(weight, amount).ok_or(Reason::Unfit("a weight passes 64 bits"))?;
                }
                (0..types.len()).for_each(|own| self.counters[own] = counters[own] + i64::from(edge.shift[own]));
                if rank + 1 < edges.len() {
                    self.go_on(column + 1, state, row, weight)?;
                }
            }
        }
        self.arrive(row, weight)
    }
}

pub struct RowSearch<'a> {
    pub sweep: &'a Sweep<'a>,
}

/// Whether the best offer is a sweep that is ready to run.
fn is_planned(task: &Task) -> bool {
    task.reach.get().moves.is_infinite() && task.budget().is_finite()
}

impl RowSearch<'_> {
    fn admit(&self, task: &Task) -> Attempt<i64> {
        let steps = self.sweep.admit(task)?;
        require(!self.sweep.steady || steps <= MAX_STEADY_STEPS, "the steps are many and all the same")?;
        require(!is_planned(task) || !self.sweep.counters.is_empty(), "the table holds only reachable states")
            .map(|()| steps)
    }

    fn search(&self, count: i64, task: &Task) -> Attempt<Answer> {
        let (sweep, is_trial) = (self.sweep, task.budget().is_finite());
        // A trial ends at the first step that takes more than its share.
        let share = if is_planned(task) { PLANNED_SHARE } else { 1.0 } / (count + 2) as f64;
        let allowance = if is_trial { share * task.budget() / EDGE_SECONDS } else { MAX_EDGES };
        let row_words = 1 + usize::from(sweep.width * i64::from(sweep.letter_bits) > 64);
        let counters =
            |key: &[u64]| std::array::from_fn(|counter| key.get(row_words + counter).map_or(0, |&word| word as i64));
        let (progress, stop) =
            (RefCell::new((Steps::new(sweep, count), task.run.lease(0)?, i64::MIN, 0)), Cell::new(None));
        let append = |key: &[u64], place: i64, moves: &mut Moves| {
            let (steps, lease, allowed, edges_left) = &mut *progress.borrow_mut();
            if std::mem::replace(allowed, place) != place {
                *edges_left = allowance as u64;
            }
            let row = key.iter().take(row_words).rfold(0, |row, &word| row << 64 | u128::from(word));
            let (moved, goal) = ((place < count).then_some(place >= 0), task.model.goal);
            let walked = steps.at(place, lease).and_then(|step| {
                Walk { sweep, step, moved, goal, counters: counters(key), edges_left, moves }.go_on(
                    0,
                    0,
                    row,
                    goal.unit(),
                )
            });
            // A model can stop only with an error, so the reason waits beside it.
            walked.map_err(|reason| (stop.set(Some(reason)), crate::base::declined()).1)
        };
        let model = &Model {
            words: row_words + sweep.counters.len(),
            starts: &|moves| append(&[], -1, moves),
            moves: Expand::Local { append: &append },
            traced: None,
            ..*task.model
        };
        let ending = |key: &[u64]| {
            let counters: [i64; MAX_COUNTERS] = counters(key);
            Ok((sweep.finish)(&counters[..sweep.counters.len()], usize::MAX)?.map(|weight| (0, weight)))
        };
        // The end is one step more, to the row of zeros.
        match (Layers { task, model, steps: Some(count + 1) })
            .row_totals(task, &ending)
            .map_err(|other| stop.take().unwrap_or(other))
        {
            Ok(mut rows) => Ok(rows.pop().unwrap_or_default()),
            Err(Stop::GaveUp(Reason::OutOfTime)) if !is_trial && task.spend(0.0).is_ok() => {
                Err(Reason::TooManyStates.into())
            }
            Err(Stop::GaveUp(Reason::RanOutOfMemory(_))) => Err(Reason::TooManyStates.into()),
            Err(stop) => Err(stop.speculative()),
        }
    }

    /// A query that no table can take goes to the spec's own moves, but only once the states are known to be few.
    fn scout<T>(&self, task: &Task) -> Attempt<T> {
        if task.budget().is_infinite() {
            self.search(self.admit(task)?, task)?;
        }
        Err(Reason::NotOffered.into())
    }
}

impl Engine for RowSearch<'_> {
    fn name(&self) -> &'static str {
        "sparse"
    }

    fn offer_answer<'a>(&'a self, task: &'a Task) -> Attempt<Offer<'a, Answer>> {
        let steps = self.admit(task)?;
        Offer::search(Estimate::default(), move || self.search(steps, task))
    }

    fn offer_rows<'a>(&'a self, task: &'a Task, _: &'a Rows) -> Attempt<Offer<'a, Vec<Answer>>> {
        self.scout(task)
    }

    fn offer_bound<'a>(&'a self, task: &'a Task, _: &'a Rows) -> Attempt<Offer<'a, f64>> {
        self.scout(task)
    }

    fn offer_backward<'a>(
        &'a self,
        task: &'a Task,
        _: &'a Details,
        _: Measure,
    ) -> Attempt<Offer<'a, BackwardValues<'a>>> {
        self.scout(task)
    }
}
