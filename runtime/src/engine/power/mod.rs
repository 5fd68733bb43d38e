//! The `power` plan: a huge number of steps that repeat, in time that grows with the digits of that number.
//!
//! The reachable states make a `chain`. Modulo p its totals follow a linear `recurrence`; for any
//! other goal, `matrix` squares it. Steps that are the same but for a few are cut into `runs`.

mod matrix;
mod recurrence;
#[cfg(not(bitdp_without = "lanes"))]
mod runs;

use super::chain::{list, lump, Chain};
use super::{require, Attempt, Endings, Engine, Estimate, Offer, Reach, Reason, Rows, Stop, Task};
use crate::algebra::{Answer, Goal};
use crate::state::Graph;
use crate::value::Count;
use matrix::Squaring;

#[cfg(not(bitdp_export))]
pub use recurrence::shortest as shortest_recurrence;

/// Fewer steps than this are quick to take one by one.
pub const POWER_STEPS: i64 = 256;
/// More than this are out of any other engine's reach.
const HOPELESS_STEPS: f64 = 1e12;

/// The binary digits of a count, highest first.
fn digits(steps: Option<&Count>) -> Vec<bool> {
    let limbs = steps.map_or(Vec::new(), |steps| steps.parts().1);
    let digits = limbs.iter().rev().flat_map(|limb| (0..64).rev().map(move |bit| limb >> bit & 1 != 0));
    digits.skip_while(|digit| !digit).collect()
}

/// The number that has these digits, or about.
fn number(digits: &[bool]) -> f64 {
    digits.iter().fold(0f64, |steps, &digit| 2.0 * steps + f64::from(u8::from(digit))).min(1e150)
}

pub struct Power {
    /// After how many steps the moves repeat, if they are known to.
    pub period: Option<i64>,
}

impl Engine for Power {
    fn name(&self) -> &'static str {
        "power"
    }

    #[cfg(not(bitdp_export))]
    fn period(&self) -> Option<i64> {
        self.period
    }

    fn offer_answer<'a>(&'a self, task: &'a Task) -> Attempt<Offer<'a, Answer>> {
        offer(task, self.period, &|key| task.ending(key), |mut rows| rows.remove(0))
    }

    fn offer_rows<'a>(&'a self, task: &'a Task, rows: &'a Rows) -> Attempt<Offer<'a, Vec<Answer>>> {
        offer(task, self.period, &|key| rows.ending(key), |rows| rows)
    }
}

fn offer<'a, T: 'a>(
    task: &'a Task,
    period: Option<i64>,
    endings: Endings,
    pick: fn(Vec<Answer>) -> T,
) -> Attempt<Offer<'a, T>> {
    let steps = number(&digits(task.steps));
    task.unless_skipped()?;
    let Some(period) = period.filter(|&period| period > 0 && (period == 1 || task.step_count().is_ok())) else {
        #[cfg(not(bitdp_without = "lanes"))]
        if task.step_count().is_ok() {
            let (estimate, work) = runs::plan(task, endings)?;
            return Offer::sized(estimate, move || work().map(pick));
        }
        return Err(Reason::NotOffered.into());
    };
    // This costs about as much as a few dozen steps for each state of another engine's table.
    let least = POWER_STEPS as f64 + task.rival.get().map_or(0.0, |rival| 64.0 * rival.states);
    require(steps >= least * period as f64 || task.run.probes().eager, "the steps are few")?;
    match plan(task, steps, period, endings) {
        Ok((estimate, work)) => Offer::sized(estimate, move || work().map(pick)),
        Err(Stop::GaveUp(Reason::RanOutOfMemory(error))) if steps > HOPELESS_STEPS => Err(Stop::Failed(error)),
        Err(stop) => Err(stop),
    }
}

type Work<'a> = Box<dyn FnOnce() -> Attempt<Vec<Answer>> + 'a>;

fn plan<'a>(task: &'a Task, steps: f64, period: i64, endings: Endings) -> Attempt<(Estimate, Work<'a>)> {
    let (run, goal, digits) = (task.run, task.model.goal, digits(task.steps));
    let (mut graph, mut room) = (Graph::new(task.model, false, run)?, run.lease(0)?);
    let (members, moves) = list(&mut graph, steps, period, task, &mut room)?;
    let ends: Vec<_> = members.iter().map(|&state| endings(graph.states.key(state as usize))).collect();
    let endings = ends.iter().map(|end| *end.as_ref().unwrap_or(&None)).collect();
    let whole = Chain { starts: graph.starts.to_vec(), moves, endings };
    let (states, edges) = (whole.moves.len() as f64 / period as f64, whole.edges() / period as f64);
    // An ending that fails is the spec's error only if a path of the right length gets there.
    let failure = ends.iter().find_map(|end| end.as_ref().err()).map(|error| {
        (
            error.clone(),
            Chain { endings: ends.iter().map(|end| end.is_err().then_some((0, 0))).collect(), ..whole.clone() },
        )
    });
    let chain = lump(whole, run)?;
    let words_per_step = if goal == Goal::Count { matrix::bits_per_step(&chain) / 64.0 } else { 0.0 };
    let estimate = match goal {
        Goal::CountMod(_) => recurrence::estimate(&chain, &digits),
        Goal::Count | Goal::Min | Goal::Max | Goal::Any | Goal::Game | Goal::Grundy | Goal::Valued(_) => {
            matrix::estimate(&chain, &digits, goal)
        }
    };
    run.lease(if steps > HOPELESS_STEPS { estimate.bytes as u128 } else { 0 })?;
    let moves = steps * (edges * (1.0 + words_per_step * steps / 2.0) + 100.0);
    task.reach.set(Reach { states, moves, is_whole: steps <= HOPELESS_STEPS, ..task.reach.get() });
    let work = move || {
        let runs = [(0, digits)];
        let (_room, mut squaring) = (room, Squaring { runs: &runs, run, seconds: estimate.seconds, spent: 0.0 });
        if let Some((error, failing)) = failure {
            if squaring.reaches(&lump(failing, run)?)? {
                return Err(Stop::Failed(error));
            }
        }
        if let Goal::CountMod(p) = goal {
            return Ok(recurrence::terms(&chain, p, &runs[0].1, run)?);
        }
        Ok(squaring.answers(goal, &[chain])?)
    };
    Ok((estimate, Box::new(work)))
}
