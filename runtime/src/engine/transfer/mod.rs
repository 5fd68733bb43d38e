//! The `transfer` plan: a state's moves are listed once for each kind of step, and a step is a sparse product.

mod listing;
mod product;
mod walk;

use crate::algebra::{with_ring, Answer, Arrive, Exact, Fitting, Goal, Ring};
use crate::base::{ErrorKind, Result, Run};
use crate::engine::sparse::stepped;
use crate::state::Model;
use crate::value::{big_to_int, Count};
use product::Layer;
use std::cell::Cell;
use walk::Walk;

/// All that the moves read of a step, as text. Steps with the same text have the same moves.
pub type StepKind<'a> = &'a dyn Fn(i64) -> Result<String>;

/// Fewer steps than this are quick to take one by one.
pub const POWER_STEPS: i64 = 256;

/// For steps that are all the same, and may be many.
pub fn power_or_transfer(model: &Model, steps: &Count, run: &Run) -> Result<Answer> {
    if (*steps >= POWER_STEPS.into() || run.probes().eager) && !run.probes().fallback {
        if let Some(answer) = crate::engine::power::power(model, steps, run)? {
            return Ok(answer);
        }
    }
    transfer(model, steps, None, run)
}

/// With no `kind`, every step is the same. A graph that outgrows memory leaves the input to `sparse`.
pub fn transfer(model: &Model, steps: &Count, kind: Option<StepKind>, run: &Run) -> Result<Answer> {
    run.announce("transfer", None)?;
    let count = big_to_int(steps, model.at)?;
    let walked = Walk::new(model, count, kind, run).and_then(|mut walk| match model.goal {
        Goal::Count => widening(&mut walk, run),
        goal => with_ring!(goal, ring => walk.answer(ring, &mut Layer::origin(ring, goal, run)?)),
    });
    match walked {
        Ok(Some(answer)) => Ok(answer),
        Err(error) if error.kind() != ErrorKind::Memory => Err(error),
        _ => stepped(model, steps, run),
    }
}

/// An exact count goes on in wider numbers, from the step at which it outgrows the quicker ones.
fn widening<'a>(walk: &mut Walk<'a>, run: &'a Run) -> Result<Option<Answer>> {
    let overflowed = Cell::new(false);
    let ring = Fitting::<i64>::new(&overflowed);
    let mut layer = Layer::origin(ring, Goal::Count, run)?;
    let answer = walk.answer(ring, &mut layer)?;
    if !ring.overflowed() {
        return Ok(answer);
    }
    let (ring, mut layer) = (Fitting::<i128>::new(&overflowed), layer.widen(i128::from)?);
    let answer = walk.answer(ring, &mut layer)?;
    if !ring.overflowed() {
        return Ok(answer);
    }
    walk.answer(Exact, &mut layer.widen(Count::wide)?)
}

/// Gives each state in which a path ends, or else says that `sparse` would be better.
pub(crate) fn arrivals<R: Ring>(ring: R, model: &Model, steps: i64, run: &Run, arrive: Arrive<R>) -> Result<bool> {
    Walk::new(model, steps, None, run)?.arrivals(ring, &mut Layer::origin(ring, model.goal, run)?, arrive)
}
