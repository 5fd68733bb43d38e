//! The `sparse` plan: only reachable states, in a hash table, with no recursion on the call stack.

mod backward;
mod distances;
mod frontier;
mod layers;
mod levels;
mod order;
mod search;
mod seen;
mod shortest;

pub use layers::Layers;

use super::{Attempt, BackwardValues, Engine, Forward, Measure, Offer, Reason, Rows, Stop, Task, MOVE_SECONDS};
use crate::algebra::{Answer, Goal};
use crate::state::Details;
use order::InOrder;

/// For paths of a fixed length.
pub struct SparseSteps;

impl Engine for SparseSteps {
    fn name(&self) -> &'static str {
        "sparse"
    }

    fn offer_answer<'a>(&'a self, task: &'a Task) -> Attempt<Offer<'a, Answer>> {
        task.offer_search(task.move_seconds(), || Layers::of(task)?.total(task))
    }

    fn offer_rows<'a>(&'a self, task: &'a Task, rows: &'a Rows) -> Attempt<Offer<'a, Vec<Answer>>> {
        task.offer_search(MOVE_SECONDS, || Layers::of(task)?.row_totals(task, &|key| rows.ending(key)))
    }

    #[cfg(not(bitdp_export))]
    fn offer_terms<'a>(&'a self, task: &'a Task, _: &Details) -> Attempt<Offer<'a, Vec<Answer>>> {
        task.offer_search(task.move_seconds(), || Layers::of(task)?.terms(task))
    }

    fn offer_bound<'a>(&'a self, task: &'a Task, rows: &'a Rows) -> Attempt<Offer<'a, f64>> {
        task.offer_search(MOVE_SECONDS, || Layers::of(task)?.bound(task, &|key| rows.ending(key)))
    }

    fn offer_backward<'a>(
        &'a self,
        task: &'a Task,
        details: &'a Details,
        measure: Measure,
    ) -> Attempt<Offer<'a, BackwardValues<'a>>> {
        task.offer_search(MOVE_SECONDS, move || backward::of_paths(task, details.steady, measure))
    }
}

/// For paths of any length.
pub struct SparsePaths {
    /// Whether the spec shows that no weight of a move or of an ending is negative.
    pub only_rises: bool,
    /// Whether it shows that all moves weigh the same.
    pub is_even: bool,
}

impl SparsePaths {
    /// The searches in batches give up on some graphs, which a depth-first one then takes.
    fn answer(&self, task: &Task) -> Attempt<Answer> {
        let is_unfit =
            |attempt: &Attempt<Answer>| matches!(attempt, Err(Stop::GaveUp(Reason::Unfit(_) | Reason::NotOffered)));
        let mut attempt = Err(Reason::NotOffered.into());
        if matches!(task.model.goal, Goal::Min | Goal::Any) && task.unless_skipped().is_ok() {
            attempt = levels::breadth_first(task, self);
            if is_unfit(&attempt) {
                attempt = frontier::nearest(task, self.only_rises);
            }
        }
        if is_unfit(&attempt) && task.unless_skipped().is_ok() {
            attempt = Layers::of(task)?.total(task);
        }
        if is_unfit(&attempt) {
            search::paths(task)
        } else {
            attempt
        }
    }
}

impl Engine for SparsePaths {
    fn name(&self) -> &'static str {
        "sparse"
    }

    fn offer_answer<'a>(&'a self, task: &'a Task) -> Attempt<Offer<'a, Answer>> {
        task.offer_search(task.move_seconds(), || self.answer(task))
    }

    fn offer_rows<'a>(&'a self, task: &'a Task, rows: &'a Rows) -> Attempt<Offer<'a, Vec<Answer>>> {
        task.offer_search(MOVE_SECONDS, || InOrder(task).row_totals(task, &|key| rows.ending(key)))
    }

    fn offer_bound<'a>(&'a self, task: &'a Task, rows: &'a Rows) -> Attempt<Offer<'a, f64>> {
        task.offer_search(MOVE_SECONDS, || InOrder(task).bound(task, &|key| rows.ending(key)))
    }

    fn offer_backward<'a>(
        &'a self,
        task: &'a Task,
        _: &'a Details,
        measure: Measure,
    ) -> Attempt<Offer<'a, BackwardValues<'a>>> {
        task.offer_search(MOVE_SECONDS, move || backward::of_paths(task, true, measure))
    }
}

/// The last resort of `SparsePaths` alone, which is all that a short export has room for.
pub struct DepthFirst;

impl Engine for DepthFirst {
    fn name(&self) -> &'static str {
        "sparse"
    }

    fn offer_answer<'a>(&'a self, task: &'a Task) -> Attempt<Offer<'a, Answer>> {
        task.offer_search(MOVE_SECONDS, || search::paths(task))
    }
}

pub struct SparseGame;

impl Engine for SparseGame {
    fn name(&self) -> &'static str {
        "sparse"
    }

    fn offer_answer<'a>(&'a self, task: &'a Task) -> Attempt<Offer<'a, Answer>> {
        // A small game with a cycle is always refused.
        task.offer_search(MOVE_SECONDS, || search::game(task, if task.reach.get().is_acyclic { 0 } else { 1 << 12 }))
    }

    fn offer_backward<'a>(
        &'a self,
        task: &'a Task,
        _: &'a Details,
        _: Measure,
    ) -> Attempt<Offer<'a, BackwardValues<'a>>> {
        task.offer_search(MOVE_SECONDS, || backward::of_game(task))
    }
}
