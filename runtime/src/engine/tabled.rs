//! The `table` plan: paths restated as a recurrence over all states, which is filled as a spec's own tables are.

use super::table::{Axis, Cost, Dense, Pair, Recurrence};
use super::{offer_table, require, Attempt, Engine, Estimate, Offer, Reach, Reason, Task, BRIEF_SECONDS};
use crate::algebra::Answer;
use crate::base::{declined, ErrorKind, Result, Run};
use crate::state::MaskPart;
use std::cell::Cell;

/// The fewest operations that an entry takes, and the most entries of any table.
const LEAST_WORK: f64 = 2.0;
const MAX_ENTRIES: f64 = (1u64 << 44) as f64;
/// Tests force this plan on kernels that are not optimised, whose plain loops would take minutes over more.
#[cfg(not(bitdp_export))]
const MAX_EAGER_WORK: f64 = 2e8;

/// Notes what the table would cost, and declines; or, once that is known, fills it.
pub struct Filler {
    cost: Cell<Option<Cost>>,
    pair: Option<Pair>,
}

impl Filler {
    fn noted(&self, cost: impl FnOnce() -> Result<Cost>) -> Result<Cost> {
        self.cost.get().map_or_else(|| cost().and_then(|cost| (self.cost.set(Some(cost)), Err(declined())).1), Ok)
    }

    pub fn fill<'a, 'r: 'a>(&self, recurrence: &Recurrence<'a>, run: &'r Run<'r>) -> Result<Dense<'r>> {
        match self.pair {
            Some(pair) => {
                self.noted(|| recurrence.cost_of_pair(pair, run)).and_then(|_| recurrence.fill_pair(pair, run))
            }
            None => recurrence.fill_once(self.noted(|| recurrence.cost(run))?.is_traced, run),
        }
    }

    /// For a table that takes transforms. `work` gives the operations for each entry from the bits of its mask.
    pub fn transforms(&self, axes: &[Axis], work: impl Fn(f64) -> f64) -> Result<()> {
        let (entries, bits) = (Axis::entries(axes) as f64, axes.iter().map(|axis| axis.bits()).fold(0.0, f64::max));
        self.noted(|| Ok(Cost { work: entries * work(bits), bytes: 16.0 * entries, is_traced: true })).map(drop)
    }
}

pub struct Tabled<'a> {
    pub axes: &'a dyn Fn() -> Result<Vec<Axis>>,
    /// A mask whose cells each change at most once.
    pub mask: Option<&'a MaskPart>,
    pub pair: Option<Pair>,
    /// The aggregate's value. A condition is 0 if it holds.
    pub answer: &'a dyn Fn(&Filler) -> Result<Option<i64>>,
}

impl Tabled<'_> {
    /// A failure may lie where no path goes, so only a cancellation is final.
    fn attempt(&self, filler: &Filler) -> Attempt<Option<Option<i64>>> {
        match (self.answer)(filler) {
            Err(error) if error.kind() == ErrorKind::Cancelled || error.kind() == ErrorKind::Memory => {
                Err(error.into())
            }
            outcome => Ok(outcome.ok()),
        }
    }
}

impl Engine for Tabled<'_> {
    fn name(&self) -> &'static str {
        "table"
    }

    fn takes_variants(&self) -> bool {
        false
    }

    fn offer_answer<'a>(&'a self, task: &'a Task) -> Attempt<Offer<'a, Answer>> {
        const FAILS: Reason = Reason::Unfit("a value of some state fails or is too large, or the moves go round");
        task.unless_skipped()?;
        let pair = self.pair;
        let entries =
            |axes: Vec<Axis>| Some(Axis::entries(&axes) as f64 * pair.map_or(Some(1.0), |pair| pair.share(&axes))?);
        let states = (self.axes)().ok().and_then(entries).unwrap_or(f64::INFINITY);
        require(states <= MAX_ENTRIES, "the parts of the state have too many values")?;
        let least = Estimate {
            states,
            seconds: task.run.seconds(states * LEAST_WORK),
            bytes: task.steps.map_or(states, |_| 0.0),
        };
        let plan = move || {
            let filler = Filler { cost: Cell::new(None), pair };
            self.attempt(&filler)?;
            let Cost { work, bytes, is_traced } = filler.cost.get().ok_or(FAILS)?;
            #[cfg(not(bitdp_export))]
            require(is_traced || work <= MAX_EAGER_WORK || !task.run.probes().eager, "it would take a test too long")?;
            // Exact counts over masks soon need cells of twice the usual width.
            #[cfg(not(bitdp_export))]
            let bytes =
                if self.mask.is_some() && task.model.goal == crate::algebra::Goal::Count { 2.0 * bytes } else { bytes };
            let estimate = Estimate { states, seconds: task.run.seconds(work + 4.0 * bytes), bytes };
            let fill = move || {
                let answer = self.attempt(&filler)?;
                #[cfg(not(bitdp_export))]
                if answer.is_none() && task.run.probes().insist_on_lanes {
                    return Err(declined().into());
                }
                Ok(Answer(answer.ok_or(FAILS)?.map(Into::into)))
            };
            match self.mask {
                Some(mask) => {
                    let (offer, reach) = (offer_table(task, mask, estimate, fill), task.reach.get());
                    let are_few =
                        !is_traced && task.steps.is_none() && reach.states > 0.0 && 8.0 * reach.states < states;
                    (task.reach.set(Reach { are_few, ..reach }), offer).1
                }
                None => Offer::sized(estimate, fill),
            }
        };
        // Planning takes milliseconds, so only a search that is briefer is tried before it.
        if least.seconds > BRIEF_SECONDS
            && task.run.has_room(least.bytes as u128)
            && !task.has_rival_within(least.seconds)
        {
            return plan();
        }
        Offer::planning(least, plan)
    }
}
