//! Proves that a count can meet in the middle.
//!
//! If a step joins two rows in as many ways forwards as backwards, and a path ends as it begins, then the ways to finish
//! from a row are the ways to reach it. So half of the steps do, and the count is a sum of products of two tables.

use super::columns::Columns;
use super::schedule::Schedule;
use super::steps::Steps;
use super::Sweep;
use crate::base::{Numbering, Run};
use std::rc::Rc;

/// A proof that would compare more sets of runs in one column, or more letters, is given up.
const MAX_RUNS: usize = 256;
const MAX_LETTER_BITS: u32 = 3;
/// A schedule with less work is not worth a proof.
const LEAST_WORK: f64 = 1e7;

/// An automaton over pairs of letters: from a column and a state, one next state for each run.
type Reader<'a> = &'a dyn Fn(usize, [u32; 2], [u16; 2]) -> Option<Vec<[u32; 2]>>;

/// Whether two automata have as many runs as each other, on every word.
fn agree(readers: [Reader; 2], width: usize, letters: &[[u16; 2]]) -> Option<()> {
    let mut runs = vec![[vec![[0, 1]], vec![[0, 1]]]];
    for column in 0..width {
        let mut next = Numbering::default();
        for (own, &letter) in runs.iter().flat_map(|own| letters.iter().map(move |letter| (own, letter))) {
            let mut after = [Vec::new(), Vec::new()];
            for side in 0..2 {
                for &state in &own[side] {
                    after[side].extend(readers[side](column, state, letter)?);
                }
                after[side].sort_unstable();
                (after[side].len() <= MAX_RUNS).then_some(())?;
            }
            ((next.number(after) as usize) < MAX_RUNS).then_some(())?;
        }
        runs = next.items;
    }
    runs.iter().all(|[a, b]| a.len() == b.len()).then_some(())
}

fn after(columns: &Columns, column: usize, state: u32, [old, new]: [u16; 2]) -> impl Iterator<Item = u32> + '_ {
    columns.from(column, state, old).iter().filter(move |edge| edge.new == new).map(|edge| edge.to)
}

/// After how many steps, if 0 or 1, the totals of the rows are the weights with which they end.
fn steps_to_ending([start, step, end]: [&Columns; 3], width: usize, letters: u16) -> Option<usize> {
    // The runs on a pair of rows, if some step leads to the first. The states of all such steps go along as a mask.
    let of_reached = |columns: &Columns, column, [state, leading]: [u32; 2], pair: [u16; 2]| {
        let states = (0..32).filter(|state| leading >> state & 1 != 0);
        let mut next =
            states.flat_map(|from| (0..letters).flat_map(move |old| after(step, column, from, [old, pair[0]])));
        let leading = next.try_fold(0, |all, to| Some(all | 1u32.checked_shl(to)?))?;
        Some(after(columns, column, state, pair).filter(|_| leading != 0).map(|to| [to, leading]).collect())
    };
    let pairs = Vec::from_iter((0..letters * letters).map(|pair| [pair / letters, pair % letters]));
    let backwards: Reader = &|column, state, [old, new]| of_reached(step, column, state, [new, old]);
    agree([&|column, state, pair| of_reached(step, column, state, pair), backwards], width, &pairs)?;
    let started = |column, state, row| after(start, column, state, [0, row]);
    let reached: [Reader; 2] = [
        &|column, [state, _], [row, _]| Some(started(column, state, row).map(|to| [to, 0]).collect()),
        // The second state starts at 1, as a mask does.
        &|column, [first, second], [row, _]| {
            let stepped = |old, to| after(step, column, second - 1, [old, row]).map(move |next| [to, next + 1]);
            Some(
                (0..letters).flat_map(|old| started(column, first, old).flat_map(move |to| stepped(old, to))).collect(),
            )
        },
    ];
    let (ending, rows): (Reader, _) =
        (&|column, state, pair| of_reached(end, column, state, pair), Vec::from_iter((0..letters).map(|row| [row, 0])));
    reached.iter().position(|&reached| agree([ending, reached], width, &rows).is_some())
}

impl Schedule<'_> {
    /// Leaves out the second half of the passes, if the first has their totals.
    pub fn halve(&mut self, sweep: &Sweep, run: &Run) -> Option<()> {
        let work: f64 = (0..self.passes.len()).map(|pass| self.work(pass)).sum();
        let (steps, is_plain) = (self.layouts.len() - 2, sweep.steady && sweep.counters.is_empty());
        let is_free = self.passes.iter().all(|pass| pass.weights.is_empty() && pass.barred.is_empty());
        let is_worth = work > LEAST_WORK || run.probes().eager;
        (is_plain && is_free && is_worth && steps > 1 && sweep.letter_bits <= MAX_LETTER_BITS).then_some(())?;
        let (mut laid, mut lease) = (Steps::new(sweep, steps as i64), run.lease(0).ok()?);
        let [start, step, end] =
            [-1, 0, steps as i64].map(|place| Some(laid.at(place, &mut lease).ok()?.columns.clone()));
        let both = steps + steps_to_ending([&*start?, &*step?, &*end?], sweep.width as usize, 1 << sweep.letter_bits)?;
        let (fewer, more) = (both / 2, both.div_ceil(2));
        Rc::ptr_eq(&self.layouts[fewer], &self.layouts[more]).then(|| {
            self.passes.truncate(2 * more + 2);
            self.middle = Some(2 * fewer + 2);
        })
    }
}
