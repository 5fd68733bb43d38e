//! For rows whose halves are *tangled*: few pairs of them go together, as when the first row forces all the others.
//!
//! No program then has passengers to share it, and planning costs more than visiting the rows one by one. So `sparse`
//! is tried, with moves read off the automaton: the spec's own loop may try all 2^n rows to find the one that follows.

use super::steps::{Step, Steps};
use super::{unless_it_fails, Sweep};
use crate::algebra::Answer;
use crate::base::{declined, At, ErrorKind, Result, Run};
use crate::state::{Expand, Model, Moves};
use std::cell::RefCell;

/// A step may follow this many edges for each column of each row that is expected. Past that, rows have become free.
const EDGES: usize = 8;

/// Follows a step's automaton along one row.
struct Walk<'a, 'b> {
    sweep: &'a Sweep<'a>,
    step: &'a Step,
    budget: &'a mut usize,
    moves: &'a mut Moves<'b>,
}

impl Walk<'_, '_> {
    /// The row is new before `column`, and old from there on.
    fn go_on(&mut self, column: usize, state: u32, row: u128, weight: i64) -> Result<()> {
        let (&Sweep { goal, width, letter_bits, .. }, step) = (self.sweep, self.step);
        if column == width as usize {
            (0..self.moves.words).try_for_each(|word| self.moves.entries.push((row >> (64 * word)) as u64))?;
            return self.moves.entries.push(weight as u64);
        }
        let place = column as u32 * letter_bits;
        let join = |all: i64, &one: &i64| if goal.counts() { all.checked_mul(one) } else { all.checked_add(one) };
        for edge in step.columns.from(column, state, (row >> place) as u16 & ((1 << letter_bits) - 1)) {
            let amounts = edge.weight.map_or(&[][..], |weight| &step.weights[weight as usize]);
            let weight = amounts.iter().try_fold(weight, join);
            let Some((weight, left)) = weight.zip(self.budget.checked_sub(1)) else { return Err(declined()) };
            *self.budget = left;
            self.go_on(column + 1, edge.to, row ^ u128::from(edge.old ^ edge.new) << place, weight)?;
        }
        Ok(())
    }
}

/// For a sweep with no counters, and about this many rows at each step. `None` leaves the input to the sweep.
pub(super) fn search(sweep: &Sweep, count: i64, rows: usize, run: &Run) -> Result<Option<Answer>> {
    let allowance = rows.max(1 << 10) * EDGES * sweep.width as usize;
    let progress = RefCell::new((Steps::new(sweep, count), run.lease(0)?, i64::MIN, 0));
    let append = |key: &[u64], place: i64, moves: &mut Moves| {
        let (steps, lease, budgeted, budget) = &mut *progress.borrow_mut();
        if std::mem::replace(budgeted, place) != place {
            *budget = if place == count || (sweep.valid)(&[], place >= 0)? { allowance } else { 0 };
        }
        let (step, row) = (steps.at(place, lease)?, key.iter().rfold(0, |row, &word| row << 64 | u128::from(word)));
        Walk { sweep, step: step.ok_or_else(declined)?, budget, moves }.go_on(0, 0, row, sweep.goal.counts().into())
    };
    let model = Model {
        goal: sweep.goal,
        at: At::default(),
        words: 1 + usize::from(sweep.width * i64::from(sweep.letter_bits) > 64),
        starts: &|moves| append(&[], -1, moves),
        moves: Expand::Local { append: &append },
        accept: &|_| (sweep.finish)(&[], usize::MAX),
        describe: &|_| String::new(),
    };
    // The end is one step more, to the row of zeros.
    match crate::engine::sparse::stepped(&model, &(count + 1).into(), run) {
        Err(error) if error.kind() == ErrorKind::Memory => Ok(None),
        outcome => unless_it_fails(outcome.map(Some)),
    }
}
