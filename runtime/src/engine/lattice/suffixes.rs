//! The guide of a lattice: its whole table, which has the total over the paths that go on from any state.

use super::board::{Board, Place};
use super::choice::is_dense;
use super::layers::Totals;
use super::{numbers, Lattice};
use crate::algebra::{Basis, Goal};
use crate::base::{Result, Run};
use crate::engine::{Guide, Guided, Measure};
use crate::state::Model;
use crate::value::Count;

struct Suffixes<'a> {
    lattice: &'a Lattice<'a>,
    board: &'a Board<'a>,
    tables: Vec<Totals<'a>>,
    /// For an exact count, the moduli of the tables.
    basis: Option<Basis>,
}

impl Guide for Suffixes<'_> {
    fn rest(&mut self, key: &[u64], step: usize) -> Result<Option<Count>> {
        let mut others = key.to_vec();
        let position = self.board.coordinates.position(self.lattice.mask.take(&mut others).0);
        let Some(lane) = self.board.lanes.find(&others) else { return Ok(None) };
        let values = self.tables.iter_mut().map(|totals| totals(Place { position, lane }, step));
        Ok(values.collect::<Result<Option<Vec<_>>>>()?.and_then(|values| match &self.basis {
            Some(basis) => values.iter().any(|&residue| residue != 0).then(|| basis.combine(values.into_iter())),
            None => Some(values[0].into()),
        }))
    }
}

/// Says whether it has called `work`. It does not where a search of the reachable states is the better way.
pub(crate) fn with_suffixes(
    model: &Model,
    lattice: &Lattice,
    measure: Measure,
    run: &Run,
    work: Guided,
) -> Result<bool> {
    let is_plain = |board: &Board| board.stops.is_empty() && board.invalid.is_empty();
    let Some(mut board) = Board::new(model, lattice, run).filter(is_plain) else { return Ok(false) };
    let goal = match measure {
        Measure::Reach => {
            board.moves.retain(|one| one.weight != 0);
            Goal::Any
        }
        Measure::Mass if board.moves.iter().any(|one| one.weight < 0) => return Ok(false),
        Measure::Mass => Goal::Count,
        Measure::Best { .. } => model.goal,
    };
    let Some(tables) = numbers::tables(&board, goal) else { return Ok(false) };
    let (shape, count) = (tables[0].0.shape(&board, run), tables.len());
    if !is_dense(model, lattice, shape.work() * count as f64, shape.bytes(true) * count as f64, run)? {
        return Ok(false);
    }
    let basis = (goal == Goal::Count).then(|| Basis::new(&tables.iter().map(|table| table.1).collect::<Vec<_>>()));
    let tables = tables.iter().zip(0..).map(|((cells, _), round)| cells.tabulate(&board, true, (round, count), run));
    let mut suffixes = Suffixes { lattice, board: &board, tables: tables.collect::<Result<_>>()?, basis };
    work(&mut suffixes).map(|()| true)
}
