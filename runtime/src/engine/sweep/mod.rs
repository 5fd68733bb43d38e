//! The `sweep` plan: a step is an automaton that reads the old row and the new row one column at a time.
//!
//! A row is cut into two halves. While the automaton crosses one half, the other half and the counters are
//! *passive*, so the crossing is one short *program* of additions, run on vectors whose lanes are passive halves.
//! A step is two such *phases*. Each reads the table once and writes it once, transposed for the next.
//!
//! `columns` lays the automata of the `steps` over the columns, `program` derives a half's additions, `phase` groups the
//! reachable halves into dense blocks, `schedule` lists the phases and sizes them, and `kernel` runs one on `numbers`.
//! Where few of a table's states are reachable, `search` follows the automaton row by row.
//! Where `symmetry` allows, a count takes half of the steps and meets in the `middle`.
//! For queries, `backward` runs the phases `transposed`, `by` splits the last table, and `terms` sums each;
//! `rows` finds states.

mod backward;
mod by;
mod columns;
mod endings;
mod kernel;
#[cfg(not(bitdp_export))]
mod middle;
mod numbers;
mod phase;
mod program;
mod rows;
mod schedule;
mod search;
mod steps;
#[cfg(not(bitdp_export))]
mod symmetry;
#[cfg(not(bitdp_export))]
mod terms;
mod transposed;
mod window;

pub use search::RowSearch;

use super::{require, Attempt, BackwardValues, Engine, Estimate, Measure, Offer, Reach, Rows, Stop, Task};
use crate::algebra::Answer;
use crate::base::Result;
use crate::state::Details;
use crate::value::{Mask, MAX_WIDTH};
use endings::Endings;
use schedule::{Patience, Planned, Schedule};

/// Each step has its place in the schedule.
pub const MAX_SWEPT_STEPS: i64 = 1 << 20;

pub const MAX_COUNTERS: usize = 4;

/// Moves that can be traced are few, and a table or a search takes them quickly.
const TRACED_PATIENCE: usize = 256;

/// An edge is `[from, old letter, new letter, given letter, marks, to]`. Bit `k` of the given letter is this
/// column's cell of the rule's `k`-th given mask; bit `k` of the marks says that its `k`-th tally applies here.
pub struct Automaton {
    pub starts: &'static [u16],
    pub ends: &'static [u16],
    pub edges: &'static [[u16; 6]],
}

/// One way to move. `setup` describes the row at a step, and says whether the rule applies there.
pub struct Rule<'a> {
    pub automaton: &'a Automaton,
    pub setup: &'a dyn Fn(i64, &mut Row) -> Result<bool>,
}

/// An amount for each column, added to a counter or, if there is none, taken as a weight.
struct Tally {
    counter: Option<usize>,
    amounts: Vec<i64>,
}

/// What one rule's automaton needs to know of the input at one step.
pub struct Row {
    width: i64,
    given: Vec<Mask>,
    tallies: Vec<Tally>,
}

impl Row {
    pub fn given(&mut self, mask: Mask) -> Result<()> {
        self.given.push(crate::value::fit(mask, self.width, crate::base::At::default())?);
        Ok(())
    }

    pub fn tally(&mut self, counter: Option<usize>, amount: &dyn Fn(i64) -> Result<i64>) -> Result<()> {
        self.tallies.push(Tally { counter, amounts: (0..self.width).map(amount).collect::<Result<_>>()? });
        Ok(())
    }
}

/// The weight of ending with these counter values, if a path may. The conditions that read only the counter with
/// the given number are lifted.
pub type Finish<'a> = &'a dyn Fn(&[i64], usize) -> Result<Option<i64>>;

pub struct Sweep<'a> {
    pub width: i64,
    /// The automata are right for rows at least this wide.
    pub least_width: i64,
    pub letter_bits: u32,
    /// Where each part that runs along the row starts in a letter.
    pub first_bits: &'a [u32],
    /// The bounds of each counter's type. All counters are 0 before the start.
    pub counters: &'a [(i64, i64)],
    /// From the row of zeros to the first row.
    pub start: &'a [Rule<'a>],
    pub moves: &'a [Rule<'a>],
    /// Whether `moves` are the same at every step.
    pub steady: bool,
    /// From the last row to the row of zeros.
    pub accept: &'a [Rule<'a>],
    /// Whether these counter values are valid; the flag is false for the start.
    pub valid: &'a dyn Fn(&[i64], bool) -> Result<bool>,
    pub finish: Finish<'a>,
}

impl Sweep<'_> {
    /// The number of steps, if the automata can take this input.
    fn admit(&self, task: &Task) -> Attempt<i64> {
        task.unless_skipped()?;
        let is_narrow = self.width <= MAX_WIDTH && (self.width + 1) / 2 * i64::from(self.letter_bits) <= 64;
        require(self.width >= self.least_width && is_narrow, "the rows are too short or too long")?;
        let steps = task.steps.and_then(|steps| steps.to_i64()).unwrap_or(i64::MAX);
        require(steps <= MAX_SWEPT_STEPS, "the steps are too many").map(|()| steps)
    }

    /// Plans, with the conditions on the counter `lifted` left out, and `then` makes the offer.
    fn offer<'a, T: 'a>(
        &'a self,
        task: &'a Task,
        lifted: usize,
        patience: Patience,
        then: impl FnOnce(Schedule<'a>) -> Attempt<Offer<'a, T>> + 'a,
    ) -> Attempt<Offer<'a, T>> {
        match Schedule::plan(self, self.admit(task)?, lifted, patience, task.run).map_err(Stop::speculative)? {
            Planned::Costly(estimate) => {
                Offer::planning(estimate, move || self.offer(task, lifted, Patience::Full, then))
            }
            Planned::Whole(schedule) => {
                // The spec's own loops may try every row to find the few that follow, so they get no trial.
                task.reach.set(Reach { moves: f64::INFINITY, ..task.reach.get() });
                then(schedule).map_err(Stop::speculative)
            }
        }
    }
}

impl Engine for Sweep<'_> {
    fn name(&self) -> &'static str {
        "sweep"
    }

    fn offer_answer<'a>(&'a self, task: &'a Task) -> Attempt<Offer<'a, Answer>> {
        let patience = Patience::Least(task.model.traced.map_or(16, |_| TRACED_PATIENCE));
        self.offer(task, usize::MAX, patience, |mut schedule| {
            #[cfg(not(bitdp_export))]
            if task.model.goal.counts() {
                schedule.halve(self, task.run);
            }
            schedule.layouts = Vec::new();
            let endings = Endings::together(&schedule, task.run)?;
            numbers::offer(schedule, endings, task, |mut rows| rows.remove(0))
        })
    }

    fn offer_rows<'a>(&'a self, task: &'a Task, rows: &'a Rows) -> Attempt<Offer<'a, Vec<Answer>>> {
        self.offer(task, by::counter(rows), Patience::WithForcedRows, |mut schedule| {
            let endings = by::endings(self, &mut schedule, rows, task)?;
            numbers::offer(schedule, endings, task, |rows| rows)
        })
    }

    #[cfg(not(bitdp_export))]
    fn offer_terms<'a>(&'a self, task: &'a Task, details: &Details) -> Attempt<Offer<'a, Vec<Answer>>> {
        terms::offer(self, task, details)
    }

    /// Residue files hold the moduli, so this never gives way to an engine with another bound.
    fn offer_bound<'a>(&'a self, task: &'a Task, rows: &'a Rows) -> Attempt<Offer<'a, f64>> {
        self.offer(task, by::counter(rows), Patience::Full, |mut schedule| {
            let ending = by::endings(self, &mut schedule, rows, task)?.bits();
            let bits = numbers::growth_bits(&schedule).iter().sum::<f64>() + ending;
            Offer::sized(Estimate::default(), move || Ok(bits))
        })
    }

    fn offer_backward<'a>(
        &'a self,
        task: &'a Task,
        details: &'a Details,
        measure: Measure,
    ) -> Attempt<Offer<'a, BackwardValues<'a>>> {
        self.offer(task, usize::MAX, Patience::WithForcedRows, move |schedule| {
            backward::offer(schedule, rows::Spelling::new(self, details.parts.forms()), measure, task)
        })
    }
}
