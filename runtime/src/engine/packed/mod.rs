//! The `packed` plan: a `lattice` of one mask whose values are truths, with one bit for each position.
//!
//! The lowest nine cells index the bits of a `vector`, the next eight the vectors of a block, and the rest the blocks.
//! `region` and `jumps` split conditions and moves by these levels, `layers` orders the blocks, and `block` solves one.

mod block;
mod jumps;
mod layers;
mod region;
mod vector;

use crate::algebra::{Answer, Goal};
use crate::base::{Result, Run};
use crate::engine::lattice::board::{Board, Move};
use crate::engine::lattice::choice::{choose, Dense};
use crate::engine::lattice::Lattice;
use crate::engine::sparse::{game, paths};
use crate::state::Model;

/// Solves `game`, `grundy` or `any`. Where a move turns out not to fit the plan, `model` goes to `sparse`.
pub fn packed(model: &Model, lattice: &Lattice, run: &Run) -> Result<Answer> {
    let fits = |board: &Board| {
        board.starts.len() == 1 && board.moves.iter().all(|one| one.is_exact() && !Move::may_stall(one))
    };
    let board = Board::new(model, lattice, run).filter(fits);
    let search =
        |model: &Model| if model.goal == Goal::Any { paths(model, run) } else { game(model, board.is_some(), run) };
    let Some(board) = &board else { return search(model) };
    let (states, work, bytes) = (2f64.powi(board.cells as i32), layers::work(board), layers::bytes(board, model.goal));
    let solve = &|| layers::solve(board, model.goal, run);
    choose(model, lattice, Dense { plan: "packed", states, work, bytes, solve }, &search, run)
}
