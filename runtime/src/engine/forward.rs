//! Answers from any engine that pushes totals forwards from the starts.

use super::offer::{Attempt, Ending};
use super::task::Task;
use crate::algebra::{Answer, Bits, Pass, Semiring};
use crate::base::{Result, Run, Stack};

/// Takes a state's key, and the total of the paths that end there.
pub type Arrive<'a, S> = &'a mut dyn FnMut(&[u64], &<S as Semiring>::Value) -> Result<()>;

pub type Endings<'a> = &'a dyn Fn(&[u64]) -> Result<Ending>;

pub trait Forward: Sized {
    /// As for a `Pass`.
    const STARTS_NARROW: bool;

    /// Gives each state in which a path may end.
    fn arrivals<S: Semiring>(&mut self, ring: S, arrive: Arrive<S>) -> Attempt<()>;

    fn total(self, task: &Task) -> Attempt<Answer> {
        Ok(self.row_totals(task, &|key| task.ending(key))?.pop().unwrap_or_default())
    }

    fn row_totals(self, task: &Task, endings: Endings) -> Attempt<Vec<Answer>> {
        task.model.goal.evaluate(&mut Summing { forward: self, endings, run: task.run })
    }

    #[cfg(not(bitdp_export))]
    fn terms(self, task: &Task) -> Attempt<Vec<Answer>> {
        task.term.set(Some(0));
        Wide(self)
            .row_totals(task, &|key| Ok((task.model.accept)(key)?.and_then(|weight| Some((task.term.get()?, weight)))))
    }

    fn bound(self, task: &Task, endings: Endings) -> Attempt<f64> {
        let rows = Summing { forward: self, endings, run: task.run }.evaluate(Bits)?;
        Ok(rows.into_iter().filter_map(|bits| bits.count().to_i64()).max().unwrap_or(0) as f64)
    }
}

/// One that goes on in wider numbers would leave its earlier arrivals behind.
#[cfg(not(bitdp_export))]
struct Wide<F>(F);

#[cfg(not(bitdp_export))]
impl<F: Forward> Forward for Wide<F> {
    const STARTS_NARROW: bool = false;

    fn arrivals<S: Semiring>(&mut self, ring: S, arrive: Arrive<S>) -> Attempt<()> {
        self.0.arrivals(ring, arrive)
    }
}

struct Summing<'a, F> {
    forward: F,
    endings: Endings<'a>,
    run: &'a Run<'a>,
}

impl<F: Forward> Pass for Summing<'_, F> {
    type Output = Attempt<Vec<Answer>>;
    const STARTS_NARROW: bool = F::STARTS_NARROW;

    fn evaluate<S: Semiring>(&mut self, ring: S) -> Self::Output {
        let mut totals = Stack::new(self.run)?;
        self.forward.arrivals(ring, &mut |key, paths| {
            let Some((row, weight)) = (self.endings)(key)? else { return Ok(()) };
            if row >= totals.len() {
                totals.lease.grow(S::heap_bytes(paths) as u128)?;
                totals.fill_to(row + 1, ring.zero())?;
            }
            ring.extend(&mut totals[row], paths, weight);
            Ok(())
        })?;
        Ok(totals.iter().map(|total| ring.answer(total)).collect())
    }

    fn answers(output: &Self::Output) -> &[Answer] {
        output.as_deref().unwrap_or(&[])
    }
}
