//! Solves the blocks in layers of equally many played cells, fullest first, or in one layer for each step.
//!
//! The blocks of a layer are independent, so threads share them. Of a solved block only the lanes that some move from
//! another block reads are kept, each as a *plane*, and a layer is dropped once no move reaches it any more.

use super::block::Kernel;
use super::board::{Board, Move, Place};
use super::cells::Cells;
use crate::error::Result;
use crate::memory::Buffer;
use crate::run::Run;
use std::collections::{BTreeMap, BTreeSet};

/// A block's rows should stay in the second-level cache.
const BLOCK_BYTES: usize = 1 << 17;
const MAX_ROW_CELLS: u32 = 12;
/// The rows of a tile, with one lane and with several.
const TILES: (usize, usize) = (16, 8);

/// The total over the paths that go on from a place at a step.
pub(super) type Totals<'a> = Box<dyn FnMut(Place, usize) -> Result<Option<i64>> + 'a>;

/// How a board is cut into blocks.
pub(super) struct Shape<'a> {
    board: &'a Board<'a>,
    cell_bytes: usize,
    vector: usize,
    row_cells: u32,
    /// For each lane, the cells of a block's number that a move into it plays.
    entrances: Vec<BTreeSet<u128>>,
}

fn binomial(n: u32, k: u32) -> f64 {
    (0..k).fold(1.0, |ways, taken| ways * f64::from(n.saturating_sub(taken)) / f64::from(taken + 1))
}

impl<'a> Shape<'a> {
    /// A vector holds `vector` lanes.
    pub fn new(board: &'a Board, cell_bytes: usize, vector: usize, run: &Run) -> Self {
        let lanes = board.lanes.count();
        let vector = if lanes == 1 { 1 } else { vector };
        let rows = BLOCK_BYTES / (lanes.next_multiple_of(vector) * cell_bytes);
        let row_cells = if run.probes().eager { board.cells / 2 + 1 } else { rows.max(1).ilog2().min(board.cells) };
        let row_cells = row_cells.clamp(TILES.0.ilog2(), MAX_ROW_CELLS);
        let mut entrances = vec![BTreeSet::new(); lanes];
        for one in board.moves.iter().filter(|one| one.plays >> row_cells != 0 || board.steps.is_some()) {
            one.to.map(|lane| entrances[lane].insert(one.plays >> row_cells));
        }
        Shape { board, cell_bytes, vector, row_cells, entrances }
    }

    fn block_cells(&self) -> u32 {
        self.board.cells.saturating_sub(self.row_cells)
    }

    /// How many layers a move can cross.
    fn reach(&self) -> usize {
        self.entrances.iter().flatten().map(|plays| plays.count_ones() as usize).max().unwrap_or(0)
    }

    /// The most memory in use at once. With `keep`, no layer is dropped.
    pub fn bytes(&self, keep: bool) -> f64 {
        let cells = self.block_cells();
        let planes = |played: u32, entrances: &BTreeSet<u128>| {
            let sizes = entrances.iter().map(|plays| plays.count_ones()).filter(|&size| size <= played);
            sizes.map(|size| binomial(cells - size, played - size)).sum::<f64>().min(binomial(cells, played))
        };
        let layers: Vec<f64> =
            (0..=cells).map(|played| self.entrances.iter().map(|lane| planes(played, lane)).sum()).collect();
        let live = match self.board.steps {
            Some(steps) => layers.iter().sum::<f64>() * if keep { steps as f64 } else { 2.0 },
            None if keep => layers.iter().sum(),
            None => layers.windows(self.reach() + 1).map(|live| live.iter().sum()).fold(0.0, f64::max),
        };
        live * ((self.cell_bytes << self.row_cells) + 16) as f64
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
        16.0 * rows + 2.0 * self.board.moves.iter().map(positions).sum::<f64>() / lanes.min(self.vector) as f64
    }

    /// `round` is this table's place among how many.
    pub fn tabulate<C: Cells, const W: usize>(
        self,
        ring: C,
        keep: bool,
        round: (usize, usize),
        run: &'a Run,
    ) -> Result<Totals<'a>> {
        match self.vector {
            1 => Table::<C, 1, { TILES.0 }>::totals(self, ring, keep, round, run),
            _ => Table::<C, W, { TILES.1 }>::totals(self, ring, keep, round, run),
        }
    }
}

struct Layer<'a, T> {
    /// The block and the lane of each plane, in order.
    planes: Vec<(u64, usize)>,
    cells: Buffer<'a, T>,
}

struct Table<'a, C: Cells, const W: usize, const R: usize> {
    shape: Shape<'a>,
    /// One for each step, or one for all.
    kernels: Vec<Kernel<C, W, R>>,
    /// By step, or by the played cells of their blocks.
    layers: BTreeMap<usize, Layer<'a, C::Cell>>,
    run: &'a Run<'a>,
}

impl<'a, C: Cells, const W: usize, const R: usize> Table<'a, C, W, R> {
    fn totals(shape: Shape<'a>, ring: C, keep: bool, round: (usize, usize), run: &'a Run) -> Result<Totals<'a>> {
        let (board, row_cells) = (shape.board, shape.row_cells);
        let mut moves = vec![Vec::new(); board.steps.unwrap_or(0) + 1];
        board.moves.iter().for_each(|one| moves[board.steps.map_or(0, |_| one.step)].push(one));
        let kernel =
            |moves: &Vec<&Move>| Kernel::new(ring, moves, board.lanes.count(), row_cells, board.steps.is_some());
        let mut table =
            Table::<C, W, R> { kernels: moves.iter().map(kernel).collect(), shape, layers: BTreeMap::new(), run };
        table.fill(keep, round)?;
        let (mut rows, mut held) = (table.rows()?, None);
        Ok(Box::new(move |Place { position, lane }, step| {
            let (block, row) = ((position >> row_cells) as u64, position as usize % (1 << row_cells));
            let step = board.steps.map_or(0, |_| step);
            if let Some(plane) = table.plane(block, lane, step) {
                return Ok(ring.read(plane[row]));
            }
            if held.replace((block, step)) != Some((block, step)) {
                table.solve(block, step, &mut rows, &mut []);
            }
            Ok(ring.read(rows[row * (rows.len() >> row_cells) + lane]))
        }))
    }

    fn rows(&self) -> Result<Buffer<'a, C::Cell>> {
        Buffer::new((self.shape.board.lanes.count().next_multiple_of(W) as u128) << self.shape.row_cells, self.run)
    }

    fn plane(&self, block: u64, lane: usize, step: usize) -> Option<&[C::Cell]> {
        let layer = self.layers.get(&self.shape.board.steps.map_or(block.count_ones() as usize, |_| step))?;
        let number = layer.planes.binary_search(&(block, lane)).ok()?;
        Some(&layer.cells[number << self.shape.row_cells..][..1 << self.shape.row_cells])
    }

    #[inline(never)]
    fn solve(&self, block: u64, step: usize, rows: &mut [C::Cell], kept: &mut [(usize, &mut [C::Cell])]) {
        let planes = |block, lane| self.plane(block, lane, step + 1);
        self.run.vectors().run(
            #[inline(always)]
            || self.kernels[step].solve(block, &planes, rows, kept),
        )
    }

    /// Leaves the layers that the starts read.
    fn fill(&mut self, keep: bool, round: (usize, usize)) -> Result<()> {
        let (board, row_cells, count) = (self.shape.board, self.shape.row_cells, 1u64 << self.shape.block_cells());
        let threads = self.run.threads_for(self.shape.work());
        let mut workers = (0..threads).map(|_| self.rows()).collect::<Result<Vec<_>>>()?;
        let starts = board.starts.iter().map(|(place, _)| (place.position >> row_cells).count_ones() as usize);
        let (last, reach, fullest_start) = match board.steps {
            Some(steps) => (steps, 1, 0),
            None => (self.shape.block_cells() as usize, self.shape.reach(), starts.max().unwrap_or(0)),
        };
        let (total, mut done) = (count as f64 * board.steps.unwrap_or(1) as f64, 0.0);
        for number in (1..=last).rev() {
            self.run.tick(Some((round.0 as f64 + done / total) / round.1 as f64))?;
            let mut planes = Vec::new();
            for block in (0..count).filter(|block| board.steps.is_some() || block.count_ones() as usize == number) {
                let is_read =
                    |entrances: &BTreeSet<u128>| entrances.iter().any(|plays| plays & !u128::from(block) == 0);
                planes.extend(
                    self.shape.entrances.iter().zip(0..).filter(|lane| is_read(lane.0)).map(|lane| (block, lane.1)),
                );
                done += 1.0;
            }
            let mut cells = Buffer::new((planes.len() as u128) << row_cells, self.run)?;
            let mut places = planes.iter().zip(cells.chunks_exact_mut(1 << row_cells)).peekable();
            let jobs = std::iter::from_fn(|| {
                let block = places.peek()?.0 .0;
                let own = std::iter::from_fn(|| places.next_if(|place| place.0 .0 == block));
                Some((block, own.map(|(&(_, lane), plane)| (lane, plane)).collect::<Vec<_>>()))
            });
            let threads = if self.run.probes().eager { threads } else { threads.min(planes.len().div_ceil(16)).max(1) };
            self.run.share(jobs, &mut workers[..threads], |rows, (block, mut kept)| {
                self.solve(block, board.steps.map_or(0, |_| number), rows, &mut kept)
            })?;
            self.layers.insert(number, Layer { planes, cells });
            self.layers.retain(|&other, _| keep || other < number + reach || other <= fullest_start + reach);
        }
        Ok(())
    }
}
