//! Runs a table's blocks, a wave at a time, on all cores. A block borrows its own cells mutably and the finished ones
//! shared, so a read that the order has got wrong finds nothing, and stops the work.

use super::blocks::{Blocks, Passes};
use super::geometry::{divided, Geometry};
use super::Dense;
use crate::base::Result;
use crate::batch::{by_width, Cell, Host, Slice, SliceMut, Stop, Width, Worker, UNKNOWN};
use std::ops::Range;
use std::rc::Rc;

/// What the blocks of a wave may read.
struct Finished<'a> {
    geometry: &'a Geometry,
    blocks: &'a Blocks,
    /// The places of the earlier layers, and the cells on both sides of this one.
    known: Range<usize>,
    sides: [Slice<'a>; 2],
    /// This layer, in runs of one block's lanes, of which those of earlier waves are here.
    runs: Vec<Option<Slice<'a>>>,
    per_row: usize,
    /// The rows of a plane.
    rows: usize,
    reads_itself: bool,
}

struct Job<'a> {
    /// The first of its rows in a plane, and its number along them.
    row: usize,
    number: usize,
    /// By plane, and then by row.
    own: Vec<SliceMut<'a>>,
}

struct Block<'a, 'j> {
    finished: &'a Finished<'a>,
    job: Job<'j>,
}

impl Host for Block<'_, '_> {
    fn around(&self, place: usize) -> Option<(usize, Slice<'_>)> {
        let (Finished { geometry, blocks, known, sides, runs, per_row, rows, .. }, job) = (self.finished, &self.job);
        let Some(within) = place.checked_sub(known.end) else {
            let ((first, run), before) =
                (geometry.run_around(place, known)?, by_width!(sides[0], cells => cells.len()));
            let (side, skipped) =
                if run.start < before { (sides[0], 0) } else { (sides[1], before + geometry.layer()) };
            return Some((first, by_width!(side, cells =>> &cells[run.start - skipped..run.end - skipped])));
        };
        let (row, column) = divided(within, blocks.stride(geometry));
        (column < blocks.row_len).then_some(())?;
        let (number, lane) = divided(column, blocks.lanes);
        let found = *runs.get(row * per_row + number)?;
        let own = || {
            let (plane, row) = divided(row, *rows);
            let own = row.checked_sub(job.row).filter(|&own| own < blocks.rows && number == job.number);
            let cells = &job.own[plane * blocks.rows + own.filter(|_| self.finished.reads_itself)?];
            Some(by_width!(cells, cells =>> &cells[..]))
        };
        Some((place - lane, found.or_else(own)?))
    }

    fn cells(&mut self, slot: usize) -> SliceMut<'_> {
        by_width!(&mut self.job.own[slot], cells =>> &mut **cells)
    }

    fn clear(&mut self) {
        for cells in self.job.own.iter_mut().filter(|_| self.finished.reads_itself) {
            by_width!(cells, cells => cells.fill(Cell::narrow(UNKNOWN)));
        }
    }

    fn is_unfinished(&self, place: usize) -> bool {
        let Finished { geometry, blocks, known, reads_itself, .. } = self.finished;
        let number = |within| divided(divided(within, blocks.stride(geometry)).1, blocks.lanes).0;
        *reads_itself && place.checked_sub(known.end).map(number) == Some(self.job.number)
    }
}

/// Gives `take` each run of a layer's cells, and returns the cells on both sides.
fn cut<'a, C>(
    cells: &'a mut [C],
    layer: Range<usize>,
    (blocks, stride): (&Blocks, usize),
    mut take: impl FnMut(&'a mut [C]),
) -> [&'a [C]; 2] {
    let (before, rest) = cells.split_at_mut(layer.start);
    let (own, after) = rest.split_at_mut(layer.len());
    own.chunks_mut(stride).for_each(|row| row[..blocks.row_len].chunks_mut(blocks.lanes).for_each(&mut take));
    [before, after]
}

/// Takes a pass that has no program, given its number and its layer's place.
type InLoops<'a> = &'a dyn Fn(usize, usize, &mut Dense) -> Result<Option<Stop>>;

/// Goes on from `next`, the place of a layer and the number of a wave among those of all passes, to the place `end`,
/// unless a block stops.
pub(super) fn fill<'a>(
    blocks: &Blocks,
    program_at: &mut dyn FnMut(usize) -> Result<Rc<Passes<'a>>>,
    in_loops: InLoops,
    next: &mut (usize, usize),
    end: usize,
    table: &mut Dense,
) -> Result<Option<Stop>> {
    let (run, geometry, waves, reads_itself) =
        (table.run, &table.geometry.clone(), blocks.waves(), blocks.reads_itself());
    let stride = blocks.stride(geometry);
    let (per_row, rows) = (blocks.row_len.div_ceil(blocks.lanes), geometry.plane / stride);
    // The wave of each block of a row, and its rank there.
    let mut turns = vec![(0, 0); per_row];
    for (wave, numbers) in waves.iter().enumerate() {
        numbers.iter().enumerate().for_each(|(rank, &number)| turns[number] = (wave, rank));
    }
    // For each pass.
    let mut workers: Vec<Vec<(Worker, Option<Stop>)>> = Vec::new();
    let mut last = None;
    while next.0 < end {
        let (start, (pass, wave), passes) = (next.0, divided(next.1, waves.len()), program_at(next.0)?);
        if !last.replace(passes.clone()).is_some_and(|last| Rc::ptr_eq(&last, &passes)) {
            workers.resize_with(passes.0.len(), Vec::new);
            workers.iter_mut().flatten().for_each(|worker| worker.0.forget());
        }
        let ((program, planes), numbers, workers) = (&passes.0[pass], &waves[wave], &mut workers[pass]);
        let following =
            if next.1 + 1 < passes.0.len() * waves.len() { (start, next.1 + 1) } else { (start + geometry.layer(), 0) };
        let Some(program) = program else {
            match in_loops(pass, start, table)? {
                None => *next = following,
                stop => return Ok(stop),
            }
            continue;
        };
        let done = waves[..wave].iter().map(Vec::len).sum::<usize>() as f64 / per_row as f64;
        run.tick(Some((start as f64 + done * geometry.layer() as f64) / geometry.len as f64))?;
        let job = |row| numbers.iter().map(move |&number| Job { row, number, own: Vec::new() });
        let (mut jobs, mut runs) = ((0..rows).step_by(blocks.rows).flat_map(job).collect::<Vec<_>>(), Vec::new());
        let mut take = |cells| {
            let (row, number) = divided(runs.len(), per_row);
            let ((plane, row), (turn, rank)) = (divided(row, rows), turns[number]);
            runs.push(match cells {
                _ if plane >= planes.end => None,
                cells if turn == wave && plane >= planes.start => {
                    (jobs[divided(row, blocks.rows).0 * numbers.len() + rank].own.push(cells), None).1
                }
                cells => Some(by_width!(cells, cells =>> &*cells)).filter(|_| turn < wave || plane < planes.start),
            })
        };
        let layer = start % geometry.kept..start % geometry.kept + geometry.layer();
        let sides = match &mut table.cells {
            Width::Byte(cells) => cut(cells, layer, (blocks, stride), |run| take(Width::Byte(run))).map(Width::Byte),
            Width::Half(cells) => cut(cells, layer, (blocks, stride), |run| take(Width::Half(run))).map(Width::Half),
            Width::Word(cells) => cut(cells, layer, (blocks, stride), |run| take(Width::Word(run))).map(Width::Word),
        };
        let known = geometry.held(start + 1).start..start;
        let finished = &Finished { geometry, blocks, known, sides, runs, per_row, rows, reads_itself };
        let threads =
            if jobs.len() > 1 { run.threads_for(program.work(blocks.lanes) * jobs.len() as f64 * 8.0) } else { 1 };
        workers.resize_with(threads.max(workers.len()), Default::default);
        run.share(jobs.into_iter(), &mut workers[..threads], |(worker, stop), job| {
            if stop.is_none() {
                let parameters = blocks.parameters(geometry, start + job.row * stride + job.number * blocks.lanes);
                let count = by_width!(&job.own[0], cells => cells.len());
                *stop = program.run(&parameters, count, worker, &mut Block { finished, job }).err();
            }
        })?;
        if let Some(stop) = workers.iter().filter_map(|worker| worker.1).max() {
            return Ok(Some(stop));
        }
        *next = following;
    }
    table.known = geometry.held(end);
    Ok(None)
}
