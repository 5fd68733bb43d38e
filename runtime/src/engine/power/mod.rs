//! The `power` plan: a huge number of identical steps, in time that grows with the digits of that number.
//!
//! `lumping` shrinks the graph of the reachable states. Modulo p its totals follow a linear `recurrence`; for any
//! other goal, `matrix` squares it.

mod lumping;
mod matrix;
mod recurrence;

use super::{require, Attempt, Ending, Endings, Engine, Estimate, Offer, Reach, Reason, Rows, Stop, Task};
use crate::algebra::{Answer, Best, BigBest, Exact, Goal};
use crate::base::Lease;
use crate::state::{Edge, Graph};
use crate::value::Count;
use matrix::Squaring;

/// Fewer steps than this are quick to take one by one.
pub const POWER_STEPS: i64 = 256;
/// More than this are out of any other engine's reach.
const HOPELESS_STEPS: f64 = 1e12;

/// A graph with the ending of each state.
#[derive(Clone)]
struct Chain {
    starts: Vec<Edge>,
    moves: Vec<Vec<Edge>>,
    endings: Vec<Ending>,
}

impl Chain {
    fn edges(&self) -> f64 {
        self.moves.iter().map(|moves| moves.len() + 1).sum::<usize>() as f64
    }

    fn rows(&self) -> usize {
        self.endings.iter().flatten().map(|ending| ending.0 + 1).max().unwrap_or(1)
    }
}

/// The binary digits of a count, highest first.
fn digits(steps: Option<&Count>) -> Vec<bool> {
    let limbs = steps.map_or(Vec::new(), |steps| steps.parts().1);
    let digits = limbs.iter().rev().flat_map(|limb| (0..64).rev().map(move |bit| limb >> bit & 1 != 0));
    digits.skip_while(|digit| !digit).collect()
}

/// For steps that are all the same.
pub struct Power;

impl Engine for Power {
    fn name(&self) -> &'static str {
        "power"
    }

    fn offer_answer<'a>(&'a self, task: &'a Task) -> Attempt<Offer<'a, Answer>> {
        offer(task, &|key| task.ending(key), |mut rows| rows.remove(0))
    }

    fn offer_rows<'a>(&'a self, task: &'a Task, rows: &'a Rows) -> Attempt<Offer<'a, Vec<Answer>>> {
        offer(task, &|key| rows.ending(key), |rows| rows)
    }
}

fn offer<'a, T: 'a>(task: &'a Task, endings: Endings, pick: fn(Vec<Answer>) -> T) -> Attempt<Offer<'a, T>> {
    let steps = digits(task.steps).iter().fold(0f64, |steps, &digit| 2.0 * steps + f64::from(u8::from(digit)));
    let steps = steps.min(1e150);
    // This costs about as much as a few dozen steps for each state of another engine's table.
    let least = POWER_STEPS as f64 + task.rival.get().map_or(0.0, |rival| 64.0 * rival.states);
    task.unless_skipped()?;
    require(steps >= least || task.run.probes().eager, "the steps are few")?;
    match plan(task, steps, endings) {
        Ok((estimate, work)) => Offer::sized(estimate, move || work().map(pick)),
        Err(Stop::GaveUp(Reason::RanOutOfMemory(error))) if steps > HOPELESS_STEPS => Err(Stop::Failed(error)),
        Err(stop) => Err(stop),
    }
}

/// The moves of every reachable state.
fn list(graph: &mut Graph, steps: f64, task: &Task, room: &mut Lease) -> Attempt<Vec<Vec<Edge>>> {
    let (mut moves, mut depth, mut depth_end) = (Vec::<Vec<Edge>>::new(), 0.0, graph.states.count());
    while moves.len() < graph.states.count() {
        if moves.len() == depth_end {
            (depth, depth_end) = (depth + 1.0, graph.states.count());
        }
        // No path leaves a state this deep, so an error in its moves would not be the spec's.
        require(depth < steps && graph.states.count() as f64 <= 16.0 * steps, "the states are many for these steps")?;
        let sources: Vec<u32> = (moves.len() as u32..depth_end as u32).take(256).collect();
        room.grow(128 * sources.len() as u128)?;
        moves.resize(moves.len() + sources.len(), Vec::new());
        graph.list(&sources, 0, |source, target, weight| {
            room.grow(64).map(|()| moves[source as usize].push((target, weight)))
        })?;
        task.visit(sources.iter().map(|&source| moves[source as usize].len()).sum())?;
    }
    Ok(moves)
}

type Work<'a> = Box<dyn FnOnce() -> Attempt<Vec<Answer>> + 'a>;

fn plan<'a>(task: &'a Task, steps: f64, endings: Endings) -> Attempt<(Estimate, Work<'a>)> {
    let (run, goal, digits) = (task.run, task.model.goal, digits(task.steps));
    let (mut graph, mut room) = (Graph::new(task.model, false, run)?, run.lease(0)?);
    let moves = list(&mut graph, steps, task, &mut room)?;
    let ends: Vec<_> = (0..moves.len()).map(|state| endings(graph.states.key(state))).collect();
    let endings = ends.iter().map(|end| *end.as_ref().unwrap_or(&None)).collect();
    let whole = Chain { starts: graph.starts.to_vec(), moves, endings };
    let (states, edges) = (whole.moves.len() as f64, whole.edges());
    // An ending that fails is the spec's error only if a path of the right length gets there.
    let failure = ends.iter().find_map(|end| end.as_ref().err()).map(|error| {
        (
            error.clone(),
            Chain { endings: ends.iter().map(|end| end.is_err().then_some((0, 0))).collect(), ..whole.clone() },
        )
    });
    let chain = lumping::lump(whole, run)?;
    let (estimate, words_per_step) = match goal {
        Goal::Count => {
            let words_per_step = matrix::bits_per_step(&chain) / 64.0;
            (matrix::estimate(&chain, &digits, words_per_step), words_per_step)
        }
        Goal::CountMod(_) => (recurrence::estimate(&chain, &digits), 0.0),
        Goal::Min | Goal::Max | Goal::Any | Goal::Game | Goal::Grundy => (matrix::estimate(&chain, &digits, 0.0), 0.0),
    };
    run.lease(if steps > HOPELESS_STEPS { estimate.bytes as u128 } else { 0 })?;
    let moves = steps * (edges * (1.0 + words_per_step * steps / 2.0) + 100.0);
    task.reach.set(Reach { states, moves, is_whole: steps <= HOPELESS_STEPS, ..task.reach.get() });
    let work = move || {
        let (_room, mut squaring) = (room, Squaring { digits: &digits, run, seconds: estimate.seconds, spent: 0.0 });
        if let Some((error, failing)) = failure {
            if squaring.totals(Best { sign: 0 }, &lumping::lump(failing, run)?)?.remove(0).truth() {
                return Err(Stop::Failed(error));
            }
        }
        Ok(match goal {
            Goal::Count => squaring.totals(Exact, &chain)?,
            Goal::CountMod(p) => recurrence::terms(&chain, p, &digits, run)?,
            Goal::Min | Goal::Max | Goal::Any => squaring.totals(BigBest { sign: goal.sign() }, &chain)?,
            Goal::Game | Goal::Grundy => unreachable!("a game has no steps"),
        })
    };
    Ok((estimate, Box::new(work)))
}
