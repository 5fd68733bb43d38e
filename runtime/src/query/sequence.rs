//! The answers for a range of an input that only says how many steps there are.

use super::{json, refusal, Evaluate, Query, Reply, Report, Typed};
use crate::algebra::Answer;
use crate::base::{Options, Result, Run};
use crate::engine::{terms, Problem};
use crate::io::Reader;
use crate::state::Details;
use crate::value::Count;
use std::fmt::Display;
use std::sync::Arc;

/// Comes after each row of a range. Its text is what the spec prints and a newline, or nothing if it must run by itself.
pub const ROW_MARK: &str = "\u{1}row\n";

/// With more steps than this for each row, each is found by itself, perhaps by squaring.
const STEPS_PER_ROW: i64 = 256;
/// Of a recurrence, once states with the same future are one.
const MAX_STATES: usize = 4096;

/// For every number of steps, or for none if that does not pay for so many rows.
pub(super) fn answers(problem: &Problem, details: &Details, rows: i64, run: &Run) -> Result<Vec<Answer>> {
    match problem.steps.and_then(Count::to_i64) {
        Some(steps) if steps / STEPS_PER_ROW < rows => terms::answers(problem, details, run),
        _ => Ok(Vec::new()),
    }
}

/// Twice as many counts as there are states, from the problem's steps on. Those settle their shortest recurrence.
pub(super) fn settling_terms(problem: &Problem, details: &Details, run: &Run) -> Result<Vec<Count>> {
    let none = |reason: &str| refusal(format!("cannot prove a recurrence: {reason}"));
    let period = if details.steady { Some(1) } else { problem.engines.iter().find_map(|engine| engine.period()) };
    let period = period
        .filter(|&period| period > 0)
        .ok_or_else(|| none("the moves read `step`, and are not known to repeat"))?;
    let first = problem.steps.and_then(Count::to_i64).filter(|&first| first < 1 << 20);
    let first = first.ok_or_else(|| none("its first term has too many steps"))? as usize;

    let states = terms::state_count(problem, period, run)?.ok_or_else(|| none("the states are too many to list"))?;
    if states > MAX_STATES {
        return Err(none(&format!("{states} states have different futures, and the limit is {MAX_STATES}")));
    }
    let last = Count::from((first + 2 * states.max(1) - 1) as i64);
    let answers = terms::answers(&Problem { steps: Some(&last), ..*problem }, details, run)?;
    Ok(answers.into_iter().skip(first).map(Answer::count).collect())
}

pub(super) struct Range<'a, I, O> {
    pub read: fn(&mut Reader, &Run) -> Result<I>,
    pub evaluate: Evaluate<I, O>,
    pub text: &'a str,
    /// Those of the other inputs.
    pub settings: &'a [(String, String)],
    pub name: &'a str,
    pub values: std::ops::RangeInclusive<i64>,
}

impl<I, O: Display + Typed> Range<'_, I, O> {
    fn input(&self, value: i64, options: &Options) -> Option<I> {
        let settings = [self.settings, &[(self.name.into(), value.to_string())]].concat();
        (self.read)(&mut Reader::new(self.text, &settings), &Run::new(options)).ok()
    }

    /// Each row with its mark, or no rows if they cannot be found together.
    pub fn rows(&self, options: &Options, is_json: bool) -> Option<String> {
        let last = self.values.clone().rev().find_map(|value| self.input(value, options))?;
        let rows = self.values.end().saturating_sub(*self.values.start()).saturating_add(1);
        let answers = match (self.evaluate)(&last, options, Some(Query::Terms { rows })).ok()? {
            Reply::Reported(Report::Answers(answers)) if !answers.is_empty() => answers,
            _ => return None,
        };
        let options = &Options { shared: Some(Arc::new(answers)), progress: None, ..options.clone() };
        let row = |value| {
            let output = (self.evaluate)(&self.input(value, options)?, options, None).ok()?.output();
            Some(if is_json { json::output(&output.to_string(), &output.typed()) } else { output.to_string() } + "\n")
        };
        Some(self.values.clone().map(|value| row(value).unwrap_or_default() + ROW_MARK).collect())
    }
}
