//! The answer for every number of steps, from one sweep: each table between two steps is summed.

use super::by::of_states;
use super::endings::Endings;
use super::numbers::{Job, Numbers};
use super::rows::Spelling;
use super::schedule::{Patience, Planned, Schedule};
use super::Sweep;
use crate::algebra::Answer;
use crate::base::Map;
use crate::engine::{kept_in_range, require, Attempt, Offer, Reason, Stop, Task};
use crate::state::Details;

use std::cell::RefCell;
use std::rc::Rc;

/// The endings of so many tables are kept, since tables soon repeat.
const KEPT_ENDINGS: usize = 4;

fn terms(schedule: &Schedule, spelling: &Spelling, numbers: Numbers, task: &Task) -> Attempt<Vec<Answer>> {
    let (state, none) = (RefCell::new((Vec::new(), Map::default())), Endings::new(task.run)?);
    let watch = &|pass: usize, sum: &dyn Fn(&Endings) -> Vec<Answer>| {
        let Some(steps) = (pass / 2).checked_sub(1).filter(|_| pass % 2 == 0) else { return Ok(()) };
        let ((terms, known), table) =
            (&mut *state.borrow_mut(), (Rc::as_ptr(&schedule.layouts[steps]), schedule.window(pass)));
        if !known.contains_key(&table) {
            known.retain(|_, own: &mut (usize, _)| own.0 + KEPT_ENDINGS > steps);
            known.insert(table, (steps, of_states(schedule, steps, spelling, &|key| task.ending(key), task)?));
        }
        terms.push(sum(&known[&table].1).pop().unwrap_or_default());
        Ok(())
    };
    let mut job = Job::new(schedule, &none, task.run);
    job.watch = watch;
    job.answers(numbers)?;
    let terms = state.into_inner().0;
    terms.iter().try_for_each(|answer| kept_in_range(task.model.goal, &answer.0))?;
    Ok(terms)
}

pub(super) fn offer<'a>(sweep: &'a Sweep, task: &'a Task, details: &Details) -> Attempt<Offer<'a, Vec<Answer>>> {
    // No counter's value is left out for being too far from an ending.
    let lifted = Sweep { finish: &|_, _| Ok(Some(1)), ..*sweep };
    let planned = Schedule::plan(&lifted, sweep.admit(task)?, usize::MAX, Patience::WithForcedRows, task.run);
    let Planned::Whole(mut schedule) = planned.map_err(Stop::speculative)? else {
        return Err(Reason::Unfit("its planning would take long").into());
    };
    let count = schedule.passes.len();
    let filled = (0..count).position(|pass| schedule.size(pass) == 0).unwrap_or(count);
    schedule.passes.truncate(filled.min(count - 2));
    let (none, spelling) = (Endings::new(task.run)?, Spelling::new(sweep, details.parts.forms()));
    let job = Job::new(&schedule, &none, task.run);
    let numbers = job.numbers(task.model.goal)?;
    require(!matches!(numbers, Numbers::Moduli(_)), "it would take one modulus at a time")?;
    Offer::sized(job.estimate(numbers), move || terms(&schedule, &spelling, numbers, task).map_err(Stop::speculative))
}
