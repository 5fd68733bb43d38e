//! The backward values of a sweep: its tables, filled from the end with the total of the ways to finish from each state.

use super::endings::Endings;
use super::kernel::Kernel;
use super::numbers::{costs, Job, Numbers};
use super::rows::{Directory, Spelling};
use super::schedule::Schedule;
use super::window;
use crate::algebra::{Basis, Goal, LanePass, Lanes, Modular, Semiring, Truth};
use crate::base::{Buffer, Numbering, Result, Run};
use crate::engine::{kept_in_range, require, Attempt, BackwardValues, Checkpoints, Measure, Offer, Recompute, Task};
use crate::value::Count;
use std::rc::Rc;

/// One table for each ring.
type Tables<'a> = Vec<Buffer<'a, i64>>;

struct Transposed<'a, L> {
    schedule: Schedule<'a>,
    rings: Vec<L>,
    run: &'a Run<'a>,
}

impl<'a, L: Semiring<Value = i64>> Recompute for Transposed<'a, L> {
    type Layer = Tables<'a>;

    /// The start takes the first two passes, and each step two more.
    fn before(&mut self, step: usize, after: &Tables<'a>) -> Result<Tables<'a>> {
        let (schedule, run) = (&self.schedule, self.run);
        let passes = [2 * step + 3, 2 * step + 2];
        let [middle, len] = passes.map(|pass| schedule.size(pass - 1));
        let kernels: Vec<_> =
            self.rings.iter().map(|&ring| passes.map(|pass| Kernel::new(ring, schedule, pass))).collect();
        let mut tables: Vec<_> = after.iter().map(|_| None).collect();
        let mut threads = vec![(); run.threads_for(schedule.work(passes[0])).min(after.len())];
        run.share(kernels.iter().zip(after).zip(&mut tables), &mut threads, |(), (([right, left], after), table)| {
            let middle = right.run_backwards(after, middle, run);
            *table = Some(middle.and_then(|middle| left.run_backwards(&middle, len, run)));
        })?;
        tables.into_iter().flatten().collect()
    }

    fn bytes(tables: &Tables) -> usize {
        tables.iter().map(|table| 8 * table.len()).sum()
    }
}

/// `read` gives a total from its lane in each table.
fn build<'a, L: Semiring<Value = i64> + 'a>(
    mut schedule: Schedule<'a>,
    spelling: Spelling,
    rings: Vec<L>,
    read: impl Fn(&Tables, usize) -> Option<Count> + 'a,
    task: &'a Task,
) -> Attempt<BackwardValues<'a>> {
    let (run, goal) = (task.run, task.model.goal);
    // A directory for each distinct layout, and which of those each step has.
    let (mut known, mut directories, mut step_layouts) = (Numbering::default(), Vec::new(), Vec::new());
    let layouts = std::mem::take(&mut schedule.layouts);
    for layout in &layouts {
        let number = known.number(Rc::as_ptr(layout)) as usize;
        if number == directories.len() {
            directories.push(Directory::new(layout, run)?);
        }
        step_layouts.push(number);
    }
    let last = rings.iter().map(|&ring| {
        let mut table = Buffer::new(schedule.endings.len() as u128, run)?;
        for (total, ending) in table.iter_mut().zip(&schedule.endings) {
            *total = ending.map_or(ring.zero(), |weight| ring.weight(weight));
        }
        Ok(table)
    });
    let last = last.collect::<Result<_>>()?;
    let mut layers = Checkpoints::new(Transposed { schedule, rings, run }, last, layouts.len() - 1, run)?;
    if let Goal::Valued(_) = goal {
        let (len, first) = (layers.source.schedule.size(1) as usize, layers.get(0)?.1);
        (0..len).try_for_each(|lane| kept_in_range(goal, &read(first, lane)))?;
    }
    Ok(Box::new(move |key: &[u64], step: usize| {
        let window = layers.source.schedule.window(2 * step + 2);
        let lanes = window::lanes(window) as usize;
        let entry = |lane| Some(directories[step_layouts[step]].entry(spelling.halves(key))? * lanes + lane);
        let Some(lane) = spelling.lane(key, window).and_then(entry) else { return Ok(None) };
        Ok(read(layers.get(step)?.1, lane))
    }))
}

struct InLanes<'a>(Schedule<'a>, Spelling, &'a Task<'a>);

impl<'a> LanePass for InLanes<'a> {
    type Output = Attempt<BackwardValues<'a>>;

    fn with<L: Lanes<Cell = i64> + 'static>(self, ring: L) -> Self::Output {
        build(self.0, self.1, vec![ring], move |tables, lane| ring.answer(&tables[0][lane]).0, self.2)
    }
}

pub(super) fn offer<'a>(
    schedule: Schedule<'a>,
    spelling: Spelling,
    measure: Measure,
    task: &'a Task,
) -> Attempt<Offer<'a, BackwardValues<'a>>> {
    let (run, amounts) = (task.run, || schedule.amounts().chain(schedule.endings.iter().flatten()));
    let endings = Endings::together(&schedule, run)?;
    let job = Job::new(&schedule, &endings, run);
    let numbers = if measure == Measure::Mass && task.model.goal.counts() {
        job.numbers(Goal::Count)?
    } else {
        Numbers::Modulo(1)
    };
    let estimate = job.estimate(numbers);
    let has_chances = measure != Measure::Mass || schedule.is_empty() || amounts().all(|&amount| amount >= 0);
    require(has_chances, "it cannot tell whether a whole move's weight is negative")?;
    match (measure, task.model.goal) {
        _ if schedule.is_empty() => Offer::sized(estimate, || Ok(Box::new(|_: &[u64], _| Ok(None)) as BackwardValues)),
        (Measure::Reach, _) => Offer::sized(estimate, || {
            build(schedule, spelling, vec![Truth], |tables, lane| Truth.answer(&tables[0][lane]).0, task)
        }),
        (_, Goal::Valued(valuation)) => {
            Offer::sized(estimate, move || valuation.in_lanes(InLanes(schedule, spelling, task)))
        }
        (Measure::Goal, _) => {
            let costs = costs(task.model.goal.sign(), amounts())?;
            Offer::sized(estimate, move || {
                build(schedule, spelling, vec![costs], move |tables, lane| costs.answer(&tables[0][lane]).0, task)
            })
        }
        (Measure::Mass, _) => {
            Offer::sized(estimate, move || {
                // A state on a path with some weight has no more ways to finish than the start has.
                let total = Job::new(&schedule, &endings, run).answers(numbers)?.remove(0).count();
                let basis = Basis::covering(62, total.bits() as f64);
                let rings = basis.moduli().map(Modular).collect();
                let read = move |tables: &Tables, lane: usize| {
                    let residues = tables.iter().map(|table| table[lane]);
                    residues.clone().any(|residue| residue != 0).then(|| basis.combine(residues))
                };
                build(schedule, spelling, rings, read, task)
            })
        }
    }
}
