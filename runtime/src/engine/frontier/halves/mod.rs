//! Runs stages on a table with no keys, where its states are nearly all pairs of two halves.
//!
//! That is so on a planar frontier, and wherever rules tie only neighbours. A stage changes one half, so its `moves` are
//! found for some thousand rows, and each adds a whole row of totals in vector lanes. When the stages reach the other
//! half, the table is transposed. `split` takes the stages in turn, `cut` and `counters` take a state apart, `layout` and
//! `transpose` place the halves, `sums` adds rows, and `arrays` holds the totals.
//!
//! Nothing tests for a plane. A hashed table is cut on trial, and the pass goes back to one if that stops paying.

mod arrays;
mod counters;
mod cut;
mod layout;
mod moves;
mod split;
mod sums;
mod transpose;

pub use sums::RowRing;

use super::pass::Watch;
use super::plan::Plan;
use super::table::Table;
use super::totals::Numbers;
use crate::base::{ErrorKind, Result, Run};
use cut::MAX_SLOTS;
use split::{is_forced, Split, CHANGE_WORK, MAX_ROWS};

/// A cut is tried on a table of so many states, with so many stages to come.
const LEAST_STATES: usize = 1 << 12;
const LEAST_STAGES: usize = 8;
/// The next is tried once hashed tables have taken this many times its work, which doubles each time.
const FIRST_PATIENCE: f64 = 2.0;

pub struct Halves<'a, 'p> {
    plan: &'p Plan,
    numbers: &'p dyn Numbers,
    /// For each stage, the next that is the last, or does not simply go on from the one before it.
    ends: Vec<usize>,
    /// The work that hashed tables are to do before the next trial.
    wait: f64,
    patience: f64,
    run: &'a Run<'a>,
}

impl<'a, 'p> Halves<'a, 'p> {
    pub fn new(plan: &'p Plan, numbers: &'p dyn Numbers, run: &'a Run) -> Self {
        let mut ends = vec![plan.stages.len(); plan.stages.len() + 1];
        for (number, stage) in plan.stages.iter().enumerate().rev() {
            let goes_on = number + 1 < plan.stages.len()
                && stage.right.is_none()
                && stage.left.is_some_and(|left| left + 1 == number);
            ends[number] = if goes_on { ends[number + 1] } else { number };
        }
        let slots = plan.fields.labels.iter().flat_map(|labels| &labels.words).map(|own| own.top / own.bits + 1);
        let is_barred = plan.needs_states || run.probes().fallback || slots.sum::<u32>() as usize >= MAX_SLOTS;
        Halves { plan, numbers, ends, wait: 0.0, patience: if is_barred { f64::INFINITY } else { FIRST_PATIENCE }, run }
    }

    /// Takes some stages after those whose tables these are, if that pays. Says whether `watch` lets the pass go on.
    pub fn take_over(&mut self, tables: &mut Vec<Table<'a>>, watch: Watch) -> Result<bool> {
        let (stages, last) = (tables.len()..self.ends[tables.len()], tables.len() - 1);
        let states = tables[last].state_count();
        self.wait -= 2.0 * states as f64;
        let is_due = states >= LEAST_STATES && stages.len() >= LEAST_STAGES && self.wait <= 0.0;
        if !is_forced(stages.start, self.run).unwrap_or(is_due)
            || self.patience.is_infinite()
            || stages.is_empty()
            || states > MAX_ROWS
        {
            return Ok(true);
        }
        (self.wait, self.patience) = (self.patience * CHANGE_WORK * states as f64, (2.0 * self.patience).min(1e9));
        let mut table = match Split::of(&mut tables[last], self.plan, stages, self.numbers, self.run) {
            Ok(Some(table)) => table,
            Err(cause) if cause.kind() != ErrorKind::Memory => return Err(cause),
            _ => return Ok(true),
        };
        if !table.run_stages(watch)? {
            return Ok(false);
        }
        tables.resize_with(table.next, Table::default);
        tables[table.next - 1] = table.hashed()?;
        Ok(true)
    }
}
