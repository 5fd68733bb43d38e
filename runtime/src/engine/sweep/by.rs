//! The answer for every final value of a part, from one sweep: its last table is summed in rows, not as a whole.

use super::endings::Endings;
use super::rows::{entries, Spelling};
use super::schedule::Schedule;
use super::{numbers, planned, unless_it_fails, window, Sweep};
use crate::algebra::Goal;
use crate::base::{Result, Run};
use crate::engine::{Problem, Rows};
use crate::state::{Form, Index, Value};

/// A sweep that is ready to run, with the value that each row of its result belongs to.
pub(crate) struct Split<'a> {
    schedule: Schedule<'a>,
    endings: Endings<'a>,
    values: Vec<Option<Value>>,
}

impl<'a> Split<'a> {
    /// With no part there is one row. `None` leaves the input to a general plan.
    pub fn new(sweep: &Sweep, problem: &Problem, part: Option<usize>, run: &'a Run) -> Result<Option<Self>> {
        let forms = problem.parts.forms();
        let is_counter = |form: &&Form| matches!(form, Form::Int(_));
        let counter =
            part.filter(|&part| is_counter(&&forms[part])).map(|part| forms[..part].iter().filter(is_counter).count());
        let Some(steps) = problem.steps else { return Ok(None) };
        let Some(schedule) = planned(sweep, steps, counter, None, run)? else { return Ok(None) };
        match (part, counter) {
            (None, _) => Ok(Some(Split { endings: Endings::together(&schedule, run)?, schedule, values: vec![None] })),
            (_, Some(counter)) => Split::by_counter(schedule, counter, run).map(Some),
            (Some(part), _) => unless_it_fails(Split::by_row(schedule, sweep, problem, part, run).map(Some)),
        }
    }

    fn by_counter(schedule: Schedule<'a>, counter: usize, run: &'a Run) -> Result<Self> {
        let (last, mut endings) = (schedule.window(schedule.passes.len()), Endings::new(run)?);
        let (low, high) = last[counter];
        for (lane, (values, weight)) in window::values(last).zip(&schedule.endings).enumerate() {
            weight.map_or(Ok(()), |weight| endings.add(lane, weight, (values[counter] - low) as usize))?;
        }
        let values = (low..=high).take(endings.rows).map(|value| Some(value.into())).collect();
        Ok(Split { schedule, endings, values })
    }

    /// Stops before the passes that sum the accepted rows, and asks of each state instead.
    fn by_row(mut schedule: Schedule<'a>, sweep: &Sweep, problem: &Problem, part: usize, run: &'a Run) -> Result<Self> {
        schedule.passes.truncate(schedule.passes.len() - 2);
        let (spelling, form) = (Spelling::new(sweep, problem.parts.forms()), &problem.parts.forms()[part]);
        let lanes: Vec<Vec<i64>> = window::values(schedule.window(schedule.passes.len())).collect();
        let (mut endings, mut values, mut room) = (Endings::new(run)?, Vec::new(), run.lease(0)?);
        let (mut rows, mut key) = (Index::new(problem.model.words, run)?, vec![0; problem.model.words]);
        for (halves, entry) in entries(&schedule.layouts[schedule.layouts.len() - 2]) {
            for (lane, counters) in lanes.iter().enumerate() {
                spelling.write_key(halves, counters, &mut key);
                let Some(weight) = (problem.accept_any)(&key, part)? else { continue };
                let value = Value::read(form, &key);
                key.fill(0);
                value.write(form, &mut key);
                let (row, new) = rows.insert(&key)?;
                if new {
                    room.grow(2 * value.bytes())?;
                    values.push(Some(value));
                }
                endings.add(entry * lanes.len() + lane, weight, row)?;
            }
        }
        Ok(Split { schedule, endings, values })
    }

    /// `goal` is the sweep's own, or a count modulo something in place of an exact one.
    pub fn answers(self, goal: Goal, run: &Run) -> Result<Option<Rows>> {
        let answers = numbers::evaluate(&self.schedule, &self.endings, goal, run)?;
        Ok(answers.map(|answers| self.values.into_iter().zip(answers).collect()))
    }

    /// A bound on the bits of each exact count.
    pub fn bits(&self) -> f64 {
        numbers::growth_bits(&self.schedule).iter().sum::<f64>() + self.endings.bits()
    }
}
