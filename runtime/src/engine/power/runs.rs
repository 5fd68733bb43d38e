//! Steps that are the same but for a few: long runs of them, each taken by squaring.
//!
//! The moves are traced for a range of steps. If the trace does not read the step, the range is one run.

use super::matrix::{self, Squaring};
use super::{digits, Chain};
use crate::algebra::Answer;
use crate::engine::{require, Attempt, Endings, Estimate, Stop, Task};
use crate::state::{Graph, Lister};

/// Fewer steps than this, in all and for each run, are taken one by one.
const FEWEST_STEPS: (i64, i64) = (1 << 14, 64);
/// Finding a run takes about as long as this many steps of few states.
const STEPS_PER_TRACE: i64 = 256;
const MAX_RUNS: usize = 1 << 12;
const MAX_STATES: usize = 1 << 11;

/// The first step of each run, and then the number of steps.
fn boundaries(task: &Task, steps: i64) -> Attempt<Vec<i64>> {
    let (mut ends, mut firsts, eager) = (vec![steps], vec![0], task.run.probes().eager);
    while let (Some(&end), Some(&first)) = (ends.last(), firsts.last()) {
        let is_steady = |traced: &dyn crate::state::Compile| {
            traced.compile(first, end - 1, false).is_ok_and(|(program, _)| program.is_steady())
        };
        if end - first <= 1 || task.model.traced.is_some_and(is_steady) {
            firsts.extend(ends.pop());
        } else {
            ends.push(first + (end - first) / 2);
        }
        let are_long = firsts.len() as i64 <= (512.max(first / FEWEST_STEPS.1) * 4).min(steps / STEPS_PER_TRACE);
        require(firsts.len() <= MAX_RUNS && (are_long || eager), "too many steps differ")?;
        task.spend(1e-4)?;
    }
    Ok(firsts)
}

pub(super) fn plan<'a>(task: &'a Task, endings: Endings) -> Attempt<(Estimate, super::Work<'a>)> {
    let (steps, run) = (task.step_count()?, task.run);
    require(task.model.traced.is_some(), "the steps differ")?;
    require(steps >= if run.probes().eager { 1 } else { FEWEST_STEPS.0 }, "the steps are few")?;
    let firsts = boundaries(task, steps)?;
    let (mut graph, mut lister) = (Graph::new(task.model, false, run)?, Lister::new(task.model, steps, run));
    let (mut listed, mut room) = (vec![Vec::new(); firsts.len() - 1], run.lease(0)?);
    while listed.iter().any(|moves| moves.len() < graph.states.count()) {
        for (moves, &step) in listed.iter_mut().zip(&firsts) {
            require(graph.states.count() <= MAX_STATES, "the states are many for these steps")?;
            let (known, keys) = (moves.len(), graph.states.keys()[moves.len() * task.model.words..].to_vec());
            room.grow(64 * (graph.states.count() - known) as u128)?;
            moves.resize(graph.states.count(), Vec::new());
            let listing = lister.list(&keys, step, Some(&mut graph.states), &mut |found| {
                room.grow(32 * found.targets.len() as u128)?;
                found.iter().for_each(|(source, target, weight)| moves[known + source].push((target as u32, weight)));
                task.spend(found.seconds)
            });
            listing.map_err(Stop::speculative)?;
        }
    }
    let endings: crate::base::Result<_> =
        (0..graph.states.count()).map(|state| endings(graph.states.key(state))).collect();
    let chain = Chain {
        starts: graph.starts.to_vec(),
        moves: Vec::new(),
        endings: endings.map_err(|error| Stop::from(error).speculative())?,
    };
    let (mut kinds, mut runs) = (Vec::<Chain>::new(), Vec::<(usize, i64)>::new());
    for (mut moves, ends) in listed.into_iter().zip(firsts.windows(2)) {
        moves.iter_mut().for_each(|moves| moves.sort_unstable());
        let kind = kinds.iter().position(|kind| kind.moves == moves).unwrap_or(kinds.len());
        kinds.extend((kind == kinds.len()).then(|| Chain { moves, ..chain.clone() }));
        match runs.last_mut() {
            Some(last) if last.0 == kind => last.1 += ends[1] - ends[0],
            _ => runs.push((kind, ends[1] - ends[0])),
        }
    }
    let mut estimate = Estimate { states: chain.endings.len() as f64, ..Estimate::default() };
    for (number, kind) in kinds.iter().enumerate() {
        let own = || runs.iter().filter(|run| run.0 == number).map(|run| run.1);
        let longest = own().max().unwrap_or(0);
        if matrix::is_short(kind, longest as f64) {
            estimate.seconds += own().sum::<i64>() as f64 * kind.edges() * 3e-9;
        } else {
            let digits = digits(Some(&longest.into()));
            let squaring = matrix::estimate(kind, &digits, task.model.goal);
            estimate.seconds += squaring.seconds;
            estimate.bytes += squaring.bytes * digits.len() as f64 / 4.0;
        }
    }
    let work = move || -> Attempt<Vec<Answer>> {
        let runs: Vec<_> = runs.iter().map(|&(kind, len)| (kind, digits(Some(&len.into())))).collect();
        let (_room, mut squaring) = (room, Squaring { runs: &runs, run, seconds: estimate.seconds, spent: 0.0 });
        Ok(squaring.answers(task.model.goal, &kinds)?)
    };
    Ok((estimate, Box::new(work)))
}
