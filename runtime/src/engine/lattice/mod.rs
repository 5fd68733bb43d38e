//! The `lattice` plan: a mask whose cells each change at most once, beside small further parts.
//!
//! `rules` lists the moves once for all masks, and `board` renumbers the cells so that every move sets bits. `layers`
//! orders the blocks of the table, `block` solves one with `jumps`, and `numbers` picks its `cells`. Moves that cannot be listed
//! take a plain `walk`. `choice` hands an input with few reachable states to `sparse`.

mod block;
pub(crate) mod board;
mod by;
mod cells;
pub(crate) mod choice;
pub(crate) mod cubes;
mod jumps;
mod layers;
mod numbers;
mod rules;
pub(crate) mod shape;
mod suffixes;
mod walk;

pub(crate) use by::by_lanes;
pub use rules::{Open, Rules};
pub(crate) use suffixes::with_suffixes;

use crate::algebra::{with_ring, Answer, Goal};
use crate::base::{Result, Run};
use crate::engine::sparse::{game, paths, stepped};
use crate::state::{MaskPart, Model};
use crate::value::Count;
use board::Board;
use choice::{choose, Dense};

/// Lists rules for the states that have this key's other parts.
pub type List<'a> = &'a dyn Fn(&[u64], &Open, &mut Rules) -> Result<()>;

pub struct Listing<'a> {
    /// Whether the lists read `Open::level`.
    pub levelled: bool,
    pub moves: List<'a>,
    pub accept: List<'a>,
}

pub struct Lattice<'a> {
    pub mask: &'a MaskPart,
    /// The bits of a key.
    pub bits: usize,
    pub steps: Option<&'a Count>,
    pub listing: Option<Listing<'a>>,
}

/// An entry of a walk's table takes at most this, and a move this many operations.
const WALK_BYTES: f64 = 36.0;
const WALK_WORK: f64 = 25.0;

pub fn lattice(model: &Model, lattice: &Lattice, run: &Run) -> Result<Answer> {
    let board = Board::new(model, lattice, run);
    let is_game = matches!(model.goal, Goal::Game | Goal::Grundy);
    let search = |model: &Model| match lattice.steps {
        Some(steps) => stepped(model, steps, run),
        None if is_game => game(model, board.is_some(), run),
        None => paths(model, run),
    };
    let dense = match board.as_ref().and_then(|board| Some((board, numbers::tables(board, model.goal)?))) {
        Some((board, tables)) => {
            let (shape, solve) = (tables[0].0.shape(board, run), &|| numbers::solve(board, model.goal, &tables, run));
            let states = 2f64.powi(board.cells as i32) * board.lanes.count() as f64;
            let (work, bytes) = (shape.work() * tables.len() as f64, shape.bytes(false));
            return choose(model, lattice, Dense { plan: "lattice", states, work, bytes, solve }, &search, run);
        }
        // A search stops at a game's first winning move, and indexes its states directly once they are dense.
        None if is_game => return search(model),
        None => 2f64.powi(lattice.bits as i32),
    };
    let solve =
        &|| with_ring!(model.goal, ring => walk::walk(ring, model, lattice, run))?.map_or_else(|| search(model), Ok);
    let work = dense * WALK_WORK * (1.0 + f64::from(lattice.mask.width()) / 2.0);
    choose(
        model,
        lattice,
        Dense { plan: "lattice", states: dense, work, bytes: dense * WALK_BYTES, solve },
        &search,
        run,
    )
}
