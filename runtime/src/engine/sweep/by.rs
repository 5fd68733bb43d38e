//! The answer for every final value of a part, from one sweep: its last table is summed in rows, not as a whole.

use super::endings::Endings;
use super::rows::{entries, Spelling};
use super::schedule::Schedule;
use super::{window, Sweep};
use crate::base::Result;
use crate::engine::{Rows, Task};
use crate::state::Form;

/// The part's number among the counters, or `usize::MAX` if it is not one.
pub(super) fn counter(rows: &Rows) -> usize {
    let (forms, is_counter) = (rows.details.parts.forms(), |form: &&Form| matches!(form, Form::Int(_)));
    forms.get(rows.part).filter(is_counter).map_or(usize::MAX, |_| forms[..rows.part].iter().filter(is_counter).count())
}

pub(super) fn endings<'a>(sweep: &Sweep, schedule: &mut Schedule, rows: &Rows, task: &Task<'a>) -> Result<Endings<'a>> {
    let (spelling, mut key) = (Spelling::new(sweep, rows.details.parts.forms()), vec![0; task.model.words]);
    if rows.part == usize::MAX || counter(rows) != usize::MAX {
        let mut endings = Endings::new(task.run)?;
        let lanes = window::values(schedule.window(schedule.passes.len())).zip(&schedule.endings).enumerate();
        for (lane, counters, weight) in
            lanes.filter_map(|(lane, (counters, weight))| Some((lane, counters, (*weight)?)))
        {
            spelling.write_key([0, 0], &counters, &mut key);
            endings.add(lane, weight, (rows.number)(&key)?)?;
        }
        return Ok(endings);
    }
    // Stops before the passes that sum the accepted rows, and asks of each state instead.
    schedule.passes.truncate(schedule.passes.len() - 2);
    of_states(schedule, schedule.layouts.len() - 2, &spelling, &|key| rows.ending(key), task)
}

/// Those of the table after so many steps.
pub(super) fn of_states<'a>(
    schedule: &Schedule,
    steps: usize,
    spelling: &Spelling,
    ending: crate::engine::Endings,
    task: &Task<'a>,
) -> Result<Endings<'a>> {
    let (mut endings, mut key) = (Endings::new(task.run)?, vec![0; task.model.words]);
    let lanes: Vec<Vec<i64>> = window::values(schedule.window(2 * steps + 2)).collect();
    for (halves, entry) in entries(&schedule.layouts[steps]) {
        for (lane, counters) in lanes.iter().enumerate() {
            spelling.write_key(halves, counters, &mut key);
            ending(&key)?.map_or(Ok(()), |(row, weight)| endings.add(entry * lanes.len() + lane, weight, row))?;
        }
    }
    Ok(endings)
}
