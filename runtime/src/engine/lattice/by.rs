//! The answer for every final value of a part beside the mask: one table for each value, with only its endings.

use super::board::Board;
use super::choice::is_dense;
use super::{numbers, Lattice, List, Listing};
use crate::base::{Numbering, Result, Run};
use crate::engine::Rows;
use crate::state::{Model, Value};

/// `read` gives the part's value in a key. `None` where one pass over the reachable states is the better way.
pub(crate) fn by_lanes(
    model: &Model,
    lattice: &Lattice,
    read: &dyn Fn(&[u64]) -> Value,
    run: &Run,
) -> Result<Option<Rows>> {
    let (Some(board), Some(listing)) = (Board::new(model, lattice, run), &lattice.listing) else { return Ok(None) };
    let Some(tables) = numbers::tables(&board, model.goal) else { return Ok(None) };
    let (shape, mut values) = (tables[0].0.shape(&board, run), Numbering::default());
    for ending in board.moves.iter().filter(|one| one.to.is_none()) {
        values.number(Some(read(board.lanes.key(ending.from))));
    }
    let work = shape.work() * (tables.len() * values.items.len()) as f64;
    if !is_dense(model, lattice, work, shape.bytes(false), run)? {
        return Ok(None);
    }
    let solved = values.items.into_iter().map(|value| {
        let has_it = |key: &[u64]| Some(read(key)) == value;
        let accept: List = &|key, open, rules| if has_it(key) { (listing.accept)(key, open, rules) } else { Ok(()) };
        let lattice = Lattice { listing: Some(Listing { accept, ..*listing }), ..*lattice };
        let model = Model { accept: &|key| if has_it(key) { (model.accept)(key) } else { Ok(None) }, ..*model };
        super::lattice(&model, &lattice, run).map(|answer| (value.clone(), answer))
    });
    solved.collect::<Result<_>>().map(Some)
}
