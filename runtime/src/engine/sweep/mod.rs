//! The `sweep` plan: a step is an automaton that reads the old row and the new row one column at a time.
//!
//! A row is cut into two halves. While the automaton crosses one half, the other half and the counters are only
//! passengers, so the crossing is one short *program* of additions, run on vectors whose lanes are passengers.
//! A step is two such *phases*. Each reads the table once and writes it once, transposed for the next.
//!
//! `columns` lays the automata of the `steps` over the columns, `program` derives a half's additions, `phase` groups the
//! reachable halves into dense blocks, `schedule` lists the phases and sizes them, and `kernel` runs one on `lanes`.
//! Rows that make no blocks are `tangled`.
//! For showing solutions, `suffixes` runs the phases `transposed`, and `by` splits the last table; `rows` finds states.

mod by;
mod columns;
mod endings;
mod kernel;
mod lanes;
mod numbers;
mod phase;
mod program;
mod rows;
mod schedule;
mod steps;
mod suffixes;
mod tangled;
mod transposed;
mod window;

pub(crate) use by::Split;
pub(crate) use suffixes::suffixes;

use crate::algebra::{Answer, Goal};
use crate::base::{ErrorKind, Result, Run};
use crate::value::{Count, Mask};
use endings::Endings;
use schedule::{Schedule, Search};

pub const MAX_COUNTERS: usize = 4;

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
    pub goal: Goal,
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

/// `None` leaves the input to a general plan: it is outside what a sweep takes, or some expression fails on it,
/// and only a plan that follows the paths knows whether any of them meets that failure.
pub fn sweep(sweep: &Sweep, steps: &Count, run: &Run) -> Result<Option<Answer>> {
    let mut found = None;
    let search = &mut |steps, rows| {
        found = tangled::search(sweep, steps, rows, run)?;
        Ok(found.is_some())
    };
    let Some(mut schedule) = planned(sweep, steps, None, Some(search), run)? else { return Ok(found) };
    schedule.layouts = Vec::new();
    let answers = numbers::evaluate(&schedule, &Endings::together(&schedule, run)?, sweep.goal, run)?;
    Ok(answers.and_then(|mut answers| answers.pop()))
}

fn planned<'a>(
    sweep: &Sweep,
    steps: &Count,
    lifted: Option<usize>,
    search: Option<Search>,
    run: &'a Run,
) -> Result<Option<Schedule<'a>>> {
    if run.probes().fallback {
        return Ok(None);
    }
    unless_it_fails(Schedule::new(sweep, steps, lifted.unwrap_or(usize::MAX), search, run))
}

fn unless_it_fails<T>(result: Result<Option<T>>) -> Result<Option<T>> {
    result.or_else(|error| if error.kind() == ErrorKind::Evaluation { Ok(None) } else { Err(error) })
}
