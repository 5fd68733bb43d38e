//! The answers for every number of steps up to some, from one run.

use super::chain::{list, lump, Chain};
use super::{choose, Problem, Reason, Stop, Task};
use crate::algebra::Answer;
use crate::base::{Result, Run};
use crate::state::{Details, Graph};

/// A graph is listed up to this depth, and up to 16 times as many states.
const MAX_DEPTH: f64 = 65536.0;

/// One for each number of steps, from 0 to the problem's.
pub fn answers(problem: &Problem, details: &Details, run: &Run) -> Result<Vec<Answer>> {
    let task = &Task::new(problem, run);
    let mut answers = choose(task, &|engine| engine.offer_terms(task, details))?;
    answers.resize_with(task.step_count()? as usize + 1, Answer::default);
    Ok(answers)
}

/// From those of an input that differs only in its steps, if the run's options have them.
pub(super) fn known_answer(problem: &Problem, run: &Run) -> Option<Answer> {
    run.shared::<Vec<Answer>>()?.get(problem.steps?.to_i64()? as usize).map(|known| Answer(known.0.clone()))
}

/// The states of moves that repeat after `period` steps, with those that have the same future as one. `None` if they are
/// too many to list.
pub fn state_count(problem: &Problem, period: i64, run: &Run) -> Result<Option<usize>> {
    let (task, mut room) = (&Task::new(problem, run), run.lease(0)?);
    let mut graph = Graph::new(problem.model, false, run)?;
    let (members, moves) = match list(&mut graph, MAX_DEPTH, period, task, &mut room) {
        Ok(listed) => listed,
        Err(Stop::Failed(error) | Stop::GaveUp(Reason::RanOutOfMemory(error))) => return Err(error),
        Err(Stop::GaveUp(_)) => return Ok(None),
    };
    let endings = members.iter().map(|&state| task.ending(graph.states.key(state as usize))).collect::<Result<_>>()?;
    Ok(Some(lump(Chain { starts: graph.starts.to_vec(), moves, endings }, run)?.moves.len()))
}
