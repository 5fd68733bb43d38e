//! The `transfer` plan: a state's moves are listed once for each kind of step, and a step is a sparse product.

#[cfg(not(bitdp_export))]
mod labels;
#[cfg(not(bitdp_export))]
mod phases;
mod product;
mod rows;
mod walk;

#[cfg(not(bitdp_export))]
pub use labels::Labelled;

use super::{Attempt, Engine, Forward, Offer, Rows, Task};
use crate::algebra::Answer;
use crate::base::Result;
use walk::Walk;

/// What a listed move takes in each step, at the least.
const PRODUCT_SECONDS: f64 = 1.2e-9;

pub struct Transfer<'a> {
    /// All that the moves read of a step, as text. Steps with the same text have the same moves.
    pub kind: &'a dyn Fn(i64) -> Result<String>,
}

impl Engine for Transfer<'_> {
    fn name(&self) -> &'static str {
        "transfer"
    }

    fn offer_answer<'a>(&'a self, task: &'a Task) -> Attempt<Offer<'a, Answer>> {
        task.offer_search(PRODUCT_SECONDS, || Walk::new(self, task)?.total(task))
    }

    fn offer_rows<'a>(&'a self, task: &'a Task, rows: &'a Rows) -> Attempt<Offer<'a, Vec<Answer>>> {
        task.offer_search(PRODUCT_SECONDS, || Walk::new(self, task)?.row_totals(task, &|key| rows.ending(key)))
    }

    #[cfg(not(bitdp_export))]
    fn offer_terms<'a>(&'a self, task: &'a Task, _: &crate::state::Details) -> Attempt<Offer<'a, Vec<Answer>>> {
        task.offer_search(PRODUCT_SECONDS, || Walk::new(self, task)?.terms(task))
    }

    fn offer_bound<'a>(&'a self, task: &'a Task, rows: &'a Rows) -> Attempt<Offer<'a, f64>> {
        task.offer_search(PRODUCT_SECONDS, || Walk::new(self, task)?.bound(task, &|key| rows.ending(key)))
    }
}
