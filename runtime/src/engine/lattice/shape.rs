//! How a board is cut into blocks, and what its table costs.

use super::board::{Board, Move};
use crate::base::{Map, Run};
use crate::engine::{binomial, most_live};
use std::sync::Arc;

/// A block's rows should stay in the second-level cache.
const BLOCK_BYTES: usize = 1 << 17;
const MAX_ROW_CELLS: u32 = 12;
/// The rows of a tile, with one lane and with several.
pub(super) const TILES: (usize, usize) = (16, 8);

pub(super) struct Shape<'a> {
    pub board: Arc<Board<'a>>,
    cell_bytes: usize,
    pub vector: usize,
    pub row_cells: u32,
    /// For each lane, the cells of a block's number that a move into it plays.
    entrances: Vec<Vec<u128>>,
}

impl<'a> Shape<'a> {
    /// A vector holds `vector` lanes.
    pub fn new(board: Arc<Board<'a>>, cell_bytes: usize, vector: usize, run: &Run) -> Self {
        let lanes = board.lanes.count();
        let vector = if lanes == 1 { 1 } else { vector };
        let rows = BLOCK_BYTES / (lanes.next_multiple_of(vector) * cell_bytes);
        let row_cells = if run.probes().eager { board.cells / 2 + 1 } else { rows.max(1).ilog2().min(board.cells) };
        let row_cells = row_cells.clamp(TILES.0.ilog2(), MAX_ROW_CELLS);
        let mut entrances = vec![Vec::new(); lanes];
        for one in board.moves.iter().filter(|one| one.plays >> row_cells != 0 || board.steps.is_some()) {
            one.to.into_iter().for_each(|lane| entrances[lane].push(one.plays >> row_cells));
        }
        for entrances in &mut entrances {
            entrances.sort_unstable();
            entrances.dedup();
        }
        Shape { board, cell_bytes, vector, row_cells, entrances }
    }

    pub fn block_cells(&self) -> u32 {
        self.board.cells.saturating_sub(self.row_cells)
    }

    /// How many layers a move can cross.
    pub fn reach(&self) -> usize {
        self.entrances.iter().flatten().map(|plays| plays.count_ones() as usize).max().unwrap_or(0)
    }

    /// The most memory in use at once. With `keep`, no layer is dropped.
    pub fn bytes(&self, keep: bool) -> f64 {
        let cells = self.block_cells();
        let planes = |played: u32, entrances: &Vec<u128>| {
            let sizes = entrances.iter().map(|plays| plays.count_ones()).filter(|&size| size <= played);
            sizes.map(|size| binomial(cells - size, played - size)).sum::<f64>().min(binomial(cells, played))
        };
        let (reach, steps) = match self.board.steps {
            Some(steps) => (cells as usize, if keep { steps } else { 2 }),
            None => (if keep { cells as usize } else { self.reach() }, 1),
        };
        let live = most_live(cells, reach, |played| self.entrances.iter().map(|lane| planes(played, lane)).sum());
        // A layer lists its blocks, even if it keeps nothing of them.
        live * steps as f64 * ((self.cell_bytes << self.row_cells) + 16) as f64 + 8.0 * 2f64.powi(cells as i32)
    }

    /// An estimate, in operations.
    pub fn work(&self) -> f64 {
        let (cells, lanes) = (self.board.cells, self.board.lanes.count());
        let positions = |one: &Move| {
            let (ones, free) = (one.open.ones.count_ones(), cells - one.open.cells().count_ones());
            let count = one.level.map_or(2f64.powi(free as i32), |level| binomial(free, level.saturating_sub(ones)));
            count * (1 + 8 * one.guards.len()) as f64
        };
        let rows = 2f64.powi(cells as i32) * (lanes.div_ceil(self.vector) * self.board.steps.unwrap_or(1)) as f64;
        // Moves that differ only in the lane of a vector that they leave are made together.
        let mut known = Map::default();
        let is_first = |one: &&Move| {
            known
                .insert(
                    (one.step, one.from / self.vector, one.to, one.plays, one.open.cells(), one.open.ones, one.level),
                    (),
                )
                .is_none()
        };
        let jumps = self.board.moves.iter().filter(is_first).map(positions).sum::<f64>();
        (16.0 * rows + 2.0 * jumps) * if lanes == 1 { 1.0 } else { 2.5 }
    }

    pub fn moves_by_step(&self, counts: &dyn Fn(&Move) -> bool) -> Vec<Vec<&Move>> {
        let mut moves = vec![Vec::new(); self.board.steps.unwrap_or(0) + 1];
        self.board
            .moves
            .iter()
            .filter(|one| counts(one))
            .for_each(|one| moves[self.board.steps.map_or(0, |_| one.step)].push(one));
        moves
    }

    /// The block and the lane of each plane of some blocks, in order.
    pub fn planes(&self, blocks: &[usize]) -> Vec<(u64, usize)> {
        let is_read =
            |&(block, lane): &(u64, usize)| self.entrances[lane].iter().any(|plays| plays & !u128::from(block) == 0);
        blocks
            .iter()
            .flat_map(|&block| (0..self.entrances.len()).map(move |lane| (block as u64, lane)))
            .filter(is_read)
            .collect()
    }
}
