//! Solves the blocks in layers, fullest first, or in one layer for each step.
//!
//! Of a solved block only the lanes that some move from another block reads are kept, each as a *plane*.

use super::block::{solver, Solver};
use super::board::{Move, Place};
use super::jumps::Cut;
use super::shape::{Shape, TILES};
use crate::algebra::{Answer, Lanes};
use crate::base::{Buffer, Result, Run, Zeroed};
use crate::engine::by_layers;

/// The total over the paths that go on from a place at a step.
pub(super) type Totals<'a> = Box<dyn FnMut(Place, usize) -> Result<Answer> + 'a>;

impl<'a> Shape<'a> {
    /// Only the moves that `counts` passes are made. `round` is this table's place among how many.
    pub fn tabulate<C: Lanes + 'static, const W: usize>(
        self,
        ring: C,
        counts: &dyn Fn(&Move) -> bool,
        keep: bool,
        round: (usize, usize),
        run: &'a Run,
    ) -> Result<Totals<'a>> {
        let (board, vectors) = (&self.board, run.vectors());
        let cut = Cut {
            chunks: board.lanes.count().div_ceil(self.vector),
            row_cells: self.row_cells,
            stepped: board.steps.is_some(),
        };
        let solver = if self.vector == 1 { solver::<C, 1, { TILES.0 }> } else { solver::<C, W, { TILES.1 }> };
        let solvers = self.moves_by_step(counts).iter().map(|moves| solver(ring, moves, cut, vectors)).collect();
        Table { solvers, shape: self, layers: Vec::new(), run }.totals(
            Box::new(move |cell| ring.answer(&cell)),
            keep,
            round,
        )
    }
}

struct Layer<'a, T> {
    planes: Vec<(u64, usize)>,
    cells: Buffer<'a, T>,
}

/// The cells of a layer that is no longer read. Fresh pages take about as long as the work on them.
#[cfg(not(bitdp_export))]
struct Spare<'a, T> {
    cells: Option<Buffer<'a, T>>,
    /// Enough for any layer, or 0 if there is no room for every layer to have so many.
    ample: u128,
    run: &'a Run<'a>,
}

#[cfg(not(bitdp_export))]
impl<'a, T: Zeroed> Spare<'a, T> {
    /// For so many layers at once, unless all are kept.
    fn new(shape: &Shape, layers: Option<usize>, run: &'a Run) -> Self {
        let bytes = shape.bytes(false);
        let fits = layers.is_some_and(|layers| run.has_room((bytes * layers as f64) as u128));
        Spare { cells: None, ample: if fits { bytes as u128 / std::mem::size_of::<T>() as u128 } else { 0 }, run }
    }

    fn take(&mut self, len: usize) -> Result<Buffer<'a, T>> {
        self.cells
            .take()
            .filter(|own| own.len() >= len)
            .map_or_else(|| Buffer::new(self.ample.max(len as u128), self.run), Ok)
    }

    fn put(&mut self, cells: Option<Buffer<'a, T>>) {
        self.cells = cells.filter(|_| self.ample > 0);
    }
}

struct Table<'a, T> {
    shape: Shape<'a>,
    /// One for each step, or one for all.
    solvers: Vec<Solver<T>>,
    /// By step, or by the played cells of their blocks.
    layers: Vec<Option<Layer<'a, T>>>,
    run: &'a Run<'a>,
}

impl<'a, T: Zeroed + 'a> Table<'a, T> {
    fn totals(mut self, read: Box<dyn Fn(T) -> Answer>, keep: bool, round: (usize, usize)) -> Result<Totals<'a>> {
        self.fill(keep, round)?;
        let (mut rows, mut held, row_cells) = (self.rows()?, None, self.shape.row_cells);
        Ok(Box::new(move |Place { position, lane }, step| {
            let (block, row) = ((position >> row_cells) as u64, position as usize % (1 << row_cells));
            let step = self.shape.board.steps.map_or(0, |_| step);
            if let Some(plane) = self.plane(block, lane, step) {
                return Ok(read(plane[row]));
            }
            if held.replace((block, step)) != Some((block, step)) {
                self.solve(block, step, &mut rows, &mut []);
            }
            Ok(read(rows[row * (rows.len() >> row_cells) + lane]))
        }))
    }

    fn rows(&self) -> Result<Buffer<'a, T>> {
        let Shape { board, vector, row_cells, .. } = &self.shape;
        Buffer::new((board.lanes.count().next_multiple_of(*vector) as u128) << row_cells, self.run)
    }

    fn plane(&self, block: u64, lane: usize, step: usize) -> Option<&[T]> {
        let layer = self.layers.get(self.shape.board.steps.map_or(block.count_ones() as usize, |_| step))?.as_ref()?;
        let number = layer.planes.binary_search(&(block, lane)).ok()?;
        Some(&layer.cells[number << self.shape.row_cells..][..1 << self.shape.row_cells])
    }

    fn solve(&self, block: u64, step: usize, rows: &mut [T], kept: &mut [(usize, &mut [T])]) {
        self.solvers[step](block, &|block, lane| self.plane(block, lane, step + 1), rows, kept)
    }

    /// Leaves the layers that the starts read.
    fn fill(&mut self, keep: bool, round: (usize, usize)) -> Result<()> {
        let (board, row_cells, block_cells) =
            (self.shape.board.clone(), self.shape.row_cells, self.shape.block_cells());
        let threads = self.run.threads_for(self.shape.work());
        let mut workers = (0..threads).map(|_| self.rows()).collect::<Result<Vec<_>>>()?;
        let starts = board.starts.iter().map(|(place, _)| (place.position >> row_cells).count_ones() as usize);
        let (last, reach, fullest_start) = match board.steps {
            Some(steps) => (steps, 1, 0),
            None => (block_cells as usize, self.shape.reach(), starts.max().unwrap_or(0)),
        };
        self.layers.resize_with(last + 1, || None);
        let run = self.run;
        let tick = |done: f64| run.tick(Some((round.0 as f64 + done) / round.1 as f64));
        #[cfg(not(bitdp_export))]
        let mut spare = Spare::new(&self.shape, (!keep).then_some(reach + fullest_start + 2), run);
        let mut solve = |number: usize, blocks: &[usize]| {
            let planes = self.shape.planes(blocks);
            #[cfg(not(bitdp_export))]
            let mut cells = spare.take(planes.len() << row_cells)?;
            #[cfg(bitdp_export)]
            let mut cells = Buffer::new((planes.len() as u128) << row_cells, run)?;
            let mut places = planes.iter().zip(cells.chunks_exact_mut(1 << row_cells)).peekable();
            let jobs = std::iter::from_fn(|| {
                let block = places.peek()?.0 .0;
                let own = std::iter::from_fn(|| places.next_if(|place| place.0 .0 == block));
                Some((block, own.map(|(&(_, lane), plane)| (lane, plane)).collect::<Vec<_>>()))
            });
            let threads = if self.run.probes().eager { threads } else { threads.min(planes.len().div_ceil(8)).max(1) };
            self.run.share(jobs, &mut workers[..threads], |rows, (block, mut kept)| {
                self.solve(block, board.steps.map_or(0, |_| number), rows, &mut kept)
            })?;
            self.layers[number] = Some(Layer { planes, cells });
            if !keep && number > fullest_start {
                #[cfg(not(bitdp_export))]
                spare.put(self.layers.get_mut(number + reach).and_then(Option::take).map(|layer| layer.cells));
                self.layers.truncate(number + reach);
            }
            Ok(())
        };
        let Some(steps) = board.steps else {
            return by_layers(block_cells, (1..=block_cells).rev(), 1.0, &tick, |size, blocks| {
                solve(size as usize, blocks)
            });
        };
        let blocks: Vec<usize> = (0..1 << block_cells).collect();
        (1..=steps)
            .rev()
            .try_for_each(|step| tick(1.0 - step as f64 / steps as f64).and_then(|()| solve(step, &blocks)))
    }
}
