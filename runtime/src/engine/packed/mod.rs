//! The `packed` plan: a `lattice` of one mask whose values are truths, with one bit for each position.
//!
//! The lowest nine cells index the bits of a `vector`, the next eight the vectors of a block, and the rest the blocks.
//! `region` and `jumps` split conditions and moves by these levels, `layers` orders the blocks, and `block` solves one.

mod block;
mod jumps;
mod layers;
mod region;
mod vector;

use super::lattice::board::Board;
use super::lattice::cubes::Guard;
use super::lattice::{offer_backward, Lattice};
use super::{offer_table, require, Attempt, BackwardValues, Engine, Estimate, Measure, Offer, Task};
use crate::algebra::Answer;
use crate::state::Details;

/// What a tally takes to prepare, for each sum above a vector and each in it.
const SCREEN_SECONDS: f64 = 5e-10;

/// For `game`, `grundy` and `any`.
pub struct Packed<'a> {
    pub lattice: &'a Lattice<'a>,
}

impl Engine for Packed<'_> {
    fn name(&self) -> &'static str {
        "packed"
    }

    fn offer_answer<'a>(&'a self, task: &'a Task) -> Attempt<Offer<'a, Answer>> {
        let (board, goal) = (Board::new(self.lattice, task)?, task.model.goal);
        let is_exact = board.moves.iter().all(|one| one.is_exact() && !one.may_stall());
        require(board.starts.len() == 1 && is_exact, "there are several starts, or a move may play a cell twice")?;
        let (states, seconds) = (2f64.powi(board.cells as i32), task.run.seconds(layers::work(&board)));
        let sums = board.moves.iter().flat_map(|one| &one.guards).map(|guard| match &**guard {
            Guard::Tally(tally) => tally.allowed.len(),
            Guard::Union { .. } => 0,
        });
        let seconds = seconds + sums.map(|sums| (sums * sums.min(512)) as f64).sum::<f64>() * SCREEN_SECONDS;
        let estimate = Estimate { states, seconds, bytes: layers::bytes(&board, goal) };
        offer_table(task, self.lattice.mask, estimate, move || Ok(layers::solve(&board, goal, task.run)?))
    }

    fn offer_backward<'a>(
        &'a self,
        task: &'a Task,
        _: &'a Details,
        measure: Measure,
    ) -> Attempt<Offer<'a, BackwardValues<'a>>> {
        offer_backward(self.lattice, task, measure)
    }
}
