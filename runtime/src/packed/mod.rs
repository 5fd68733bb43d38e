//! The `packed` plan: a game on one mask whose cells each change at most once, with one bit for each position.
//!
//! `board` renumbers the cells so that every move sets bits. The lowest nine index the bits of a vector, the next
//! eight the vectors of a block, and the rest the blocks. `layers` orders the blocks and `block` solves one.

mod block;
mod board;
mod layers;
mod vector;

use crate::error::{error, ErrorKind, Result};
use crate::model::{Answer, Model};
use crate::run::Run;
use crate::sparse::game;
use crate::Mask;
use board::Board;

/// More moves than this are quicker to find from each position than to try at all of them.
const MAX_MOVES: usize = 1 << 12;
const MAX_CUBES: usize = 1 << 22;

/// The positions that have all of `ones` and none of `zeros`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cube {
    ones: u128,
    zeros: u128,
}

/// A game as lists of cubes.
#[derive(Default)]
pub struct Rules {
    /// Where a move is open, and what it makes of the empty and of the full position.
    moves: Vec<(Cube, u128, u128)>,
    stops: Vec<Cube>,
    invalid: Vec<Cube>,
}

fn listed<T>(list: &mut Vec<T>, limit: usize, ones: Mask, zeros: Mask, item: impl Fn(Cube) -> T) -> Result<()> {
    if list.len() >= limit {
        return Err(error(ErrorKind::Evaluation, "too many cubes for the packed plan".into()));
    }
    list.extend((ones.0 & zeros.0 == 0).then(|| item(Cube { ones: ones.0, zeros: zeros.0 })));
    Ok(())
}

impl Rules {
    /// A move that treats each cell on its own, so that its effect on the empty and the full position says it all.
    pub fn allow(&mut self, ones: Mask, zeros: Mask, from_empty: Mask, from_full: Mask) -> Result<()> {
        listed(&mut self.moves, MAX_MOVES, ones, zeros, |cube| (cube, from_empty.0, from_full.0))
    }

    /// Positions with no move.
    pub fn stop(&mut self, ones: Mask, zeros: Mask) -> Result<()> {
        listed(&mut self.stops, MAX_CUBES, ones, zeros, |cube| cube)
    }

    /// Positions that no move may enter.
    pub fn forbid(&mut self, ones: Mask, zeros: Mask) -> Result<()> {
        listed(&mut self.invalid, MAX_CUBES, ones, zeros, |cube| cube)
    }
}

/// A hash table takes about this long, and this many bytes, for a state; a packed table takes one unit and one bit.
const SPARSE_COST: f64 = 2048.0;
const SPARSE_BYTES: f64 = 24.0;

/// Solves a `game` whose state is one mask of this width. `list` describes it, and may fail or turn out not to fit
/// the plan; then, and where few positions are reachable, `model` goes to the `sparse` plan.
pub fn packed(model: &Model, width: i64, list: &dyn Fn(&mut Rules) -> Result<()>, run: &Run) -> Result<Answer> {
    let (starts, mut rules) = (model.start_moves(run)?, Rules::default());
    let start =
        starts.iter().next().map(|(key, _)| key.iter().rev().fold(0, |high, &low| high << 64 | u128::from(low)));
    let listed = !run.probes().fallback && list(&mut rules).is_ok();
    let Some(board) = start.filter(|_| listed).and_then(|start| Board::new(&rules, start, crate::all(width).0)) else {
        return game(model, false, run);
    };
    let (positions, reachable) = (2f64.powi(board.cells as i32), board.reachable_at_least());
    let few = reachable * SPARSE_COST < positions && board.cells > layers::ALWAYS_PACKED && !run.probes().eager;
    let bytes = layers::bytes(&board);
    if run.has_room(bytes as u128) && !few {
        return layers::solve(&board, run).map(Answer::from_truth);
    }
    if !run.has_room((reachable * SPARSE_BYTES) as u128) {
        if run.has_room(bytes as u128) {
            return layers::solve(&board, run).map(Answer::from_truth);
        }
        run.announce("packed", Some([positions, positions, bytes]))?;
        return Err(run.refusal("needs", bytes.min(reachable * SPARSE_BYTES)));
    }
    match game(model, true, run) {
        Err(error) if error.kind() == ErrorKind::Memory && run.has_room(bytes as u128) => {
            layers::solve(&board, run).map(Answer::from_truth)
        }
        result => result,
    }
}
