//! Paths by their length: one layer of states for each step.

use crate::algebra::Semiring;
use crate::base::{mix, prefetch, Result, Stack};
use crate::engine::{require, Arrive, Attempt, Forward, Task};
use crate::state::{Index, Lister, Model};

/// How many moves ahead a total is fetched.
const AHEAD: usize = 24;

#[derive(Clone, Copy)]
pub struct Layers<'a> {
    pub task: &'a Task<'a>,
    pub model: &'a Model<'a>,
    /// With none, a path may end in any layer.
    pub steps: Option<i64>,
}

impl<'a> Layers<'a> {
    pub(super) fn of(task: &'a Task) -> Result<Self> {
        Ok(Layers { task, model: task.model, steps: task.steps.map(|_| task.step_count()).transpose()? })
    }
}

/// A few of the states of each layer, to tell how often the same ones come back.
struct Sample<'a> {
    states: Index<'a>,
    visits: usize,
}

impl Sample<'_> {
    /// A cycle fails this in the end, since every layer has a state in the sample.
    fn add(&mut self, layer: &Index) -> Attempt<()> {
        for state in
            (0..layer.count()).filter(|&state| state == 0 || layer.key(state).iter().copied().fold(1, mix) % 256 == 0)
        {
            self.visits += 1;
            self.states.insert(layer.key(state))?;
        }
        require(self.visits <= 3 * self.states.count(), "paths of many lengths lead to the same states")
    }
}

impl Forward for Layers<'_> {
    const STARTS_NARROW: bool = false;

    fn arrivals<S: Semiring>(&mut self, ring: S, arrive: Arrive<S>) -> Attempt<()> {
        let (Layers { task, model, steps }, run) = (*self, self.task.run);
        let index = || Index::new(model.words, run);
        let (mut states, mut next, mut sample) = (index()?, index()?, Sample { states: index()?, visits: 0 });
        let (mut totals, mut sums) = (Stack::new(run)?, Stack::new(run)?);
        let (mut lister, mut _heap) = (Lister::new(model, steps.unwrap_or(0), run), run.lease(0)?);
        for (key, weight) in model.start_moves(run)?.iter() {
            let state = states.insert(key)?.0;
            totals.fill_to(state + 1, ring.zero())?;
            ring.extend(&mut totals[state], &ring.one(), weight);
        }
        for step in 0.. {
            let ends = steps.unwrap_or(step) == step;
            #[cfg(not(bitdp_export))]
            let ends = task.starts_term(step) || ends;
            if ends {
                totals.iter().enumerate().try_for_each(|(state, paths)| arrive(states.key(state), paths))?;
            }
            if steps == Some(step) || totals.is_empty() {
                break;
            }
            let (mut heap, mut seconds) = (run.lease(0)?, 0.0);
            let each = totals.iter().map(S::heap_bytes).max().unwrap_or(0);
            lister.list(states.keys(), steps.map_or(0, |_| step), Some(&mut next), &mut |found| {
                if let Some(steps) = steps {
                    run.tick(Some((step as f64 + found.first as f64 / totals.len() as f64) / steps as f64))?;
                }
                if each > 0 {
                    heap.grow((2 * each * (found.known - sums.len())) as u128)?;
                }
                sums.fill_to(found.known, ring.zero())?;
                let (sums, totals) = (&mut sums[..], &totals[..]);
                for (number, (source, target, weight)) in found.iter().enumerate() {
                    prefetch(sums, *found.targets.get(number + AHEAD).unwrap_or(&0) as usize);
                    ring.extend(&mut sums[target], &totals[source], weight);
                }
                seconds += found.seconds;
                task.spend(found.seconds)
            })?;
            #[cfg(not(bitdp_export))]
            task.foresee_growth(
                seconds,
                next.count() as f64 / states.count() as f64,
                steps.map(|steps| steps - step - 1),
            )?;
            match steps {
                Some(steps) => task.foresee(seconds, [step + 1, steps - step - 1], next.count() <= states.count())?,
                None => sample.add(&states)?,
            }
            (states, next, totals, sums, _heap) = (next, states, sums, totals, heap);
            next.clear();
            sums.truncate(0);
        }
        Ok(())
    }
}
