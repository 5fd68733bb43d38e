//! The total over the paths that go on from any state, which steers listing and sampling.

use super::board::{Board, Place};
use super::choice::is_dense;
use super::{numbers, Lattice};
use crate::error::Result;
use crate::model::{Goal, Model};
use crate::run::Run;
use crate::{residues, Count};

/// From a reachable state's key and its step. A count is never `None`.
pub type Suffixes<'a> = &'a mut dyn FnMut(&[u64], i64) -> Result<Option<Count>>;

/// Calls `work` with the totals under `model.goal`. `None` where a search of the reachable states is the better way.
pub fn with_suffixes<T>(
    model: &Model,
    lattice: &Lattice,
    run: &Run,
    work: impl FnOnce(Suffixes) -> Result<T>,
) -> Result<Option<T>> {
    let board = (!run.probes().fallback).then(|| Board::new(model, lattice, run)).flatten();
    let board = board.as_ref().filter(|board| board.stops.is_empty() && board.invalid.is_empty());
    let Some((board, tables)) = board.and_then(|board| Some((board, numbers::tables(board, model.goal)?))) else {
        return Ok(None);
    };
    let (shape, count) = (tables[0].0.shape(board, run), tables.len());
    if !is_dense(model, lattice, shape.work() * count as f64, shape.bytes(true) * count as f64, run)? {
        return Ok(None);
    }
    let kept =
        tables.iter().zip(0..).map(|((cells, p), round)| Ok((cells.tabulate(board, true, (round, count), run)?, *p)));
    let mut kept = kept.collect::<Result<Vec<_>>>()?;
    let mut suffixes = |key: &[u64], step: i64| {
        let mut rest = key.to_vec();
        let position = board.coordinates.position(lattice.mask.take(&mut rest).0);
        let Some(lane) = board.lanes.find(&rest) else { return Ok(None) };
        let values = kept
            .iter_mut()
            .map(|(totals, p)| Ok(totals(Place { position, lane }, step as usize)?.map(|value| (value, *p))));
        let values = values.collect::<Result<Option<Vec<_>>>>()?;
        Ok(values.map(|values| if model.goal == Goal::Count { residues::combine(&values) } else { values[0].0.into() }))
    };
    work(&mut suffixes).map(Some)
}
