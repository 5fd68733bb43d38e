//! Fills a dense table a batch of entries at a time, on several threads.

use super::declined;
use super::dense::{Dense, SEGMENT};
use super::lanes::{Batch, Lanes, LANES};
use super::sheet::{Pass, Sheet, MAX_WORKERS};
use crate::base::{Buffer, Error, Result};
use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Relaxed, Release};

/// The least work in a job that is worth handing to another thread.
const JOB_WORTH: f64 = 2e3;

/// Computes a batch of one table's entries, and stores them.
pub type Define<'a> = &'a (dyn Fn(&mut Lanes) -> Result<()> + Sync);

/// How the entries of a row take their turns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Turns {
    /// They do not need each other.
    Free,
    /// Segments go by the number of positions in their masks, and so do the entries of each.
    BySize,
    /// Segments go likewise, and each is taken in runs of consecutive entries.
    ByRuns,
}

pub struct Schedule<'a> {
    /// The definitions, in the order in which entries with the same indices need each other.
    pub tables: &'a [Define<'a>],
    /// How many of the slowest axes keep one value through a job.
    pub fixed: usize,
    /// How many of the slowest axes the tables go through together; each goes through the others alone.
    pub together: usize,
    pub turns: Turns,
    /// About how many operations an entry takes.
    pub cost: f64,
}

impl<'a> Schedule<'a> {
    /// For a table of `axes` indices whose entries do not need each other.
    pub fn free(axes: usize, cost: f64, tables: &'a [Define<'a>]) -> Self {
        Schedule { tables, fixed: axes - 1, together: axes - 1, turns: Turns::Free, cost }
    }
}

/// The numbers below `len`, by their count of ones.
pub(crate) fn by_size(len: usize, down: bool) -> Vec<Vec<u32>> {
    let mut sizes = vec![Vec::new(); len.ilog2() as usize + 1];
    (0..len as u32).for_each(|number| sizes[number.count_ones() as usize].push(number));
    if down {
        sizes.reverse();
    }
    sizes
}

/// How some rows are cut into jobs.
struct Jobs<'a> {
    schedule: &'a Schedule<'a>,
    rows: Range<usize>,
    width: usize,
    /// The rows of a job, and those that one table goes through alone.
    block: usize,
    alone: usize,
    /// The segments in the order of their jobs; none if a job takes whole rows.
    segments: Vec<u32>,
    /// The batches of a segment, in stages that need only earlier ones; none if they are plain runs.
    stages: Vec<Vec<Batch>>,
}

/// Why a worker stopped.
enum Stop {
    Failed(Error),
    TooNarrow(i64),
}

impl<'r> Dense<'r> {
    /// Whether the rows are long enough for batches to beat single entries.
    pub fn worth_batches(self) -> Result<Self> {
        if self.geometry.width < LANES / 4 && !self.run.probes().eager {
            return Err(declined());
        }
        Ok(self)
    }

    pub fn filled(mut self, schedule: &Schedule) -> Result<Self> {
        self.fill(self.rows(), schedule).map(|()| self)
    }

    /// Fills the next rows.
    pub fn fill(&mut self, rows: Range<usize>, schedule: &Schedule) -> Result<()> {
        let (run, jobs) = (self.run, Jobs::new(self, rows.clone(), schedule));
        let segments = self.geometry.width.div_ceil(SEGMENT);
        let work = rows.len() as f64 * self.geometry.width as f64 * schedule.cost;
        let shared = work >= JOB_WORTH * jobs.count() as f64 || run.probes().eager;
        let threads = if shared { run.threads_for(work / 4.0).min(jobs.count()).min(MAX_WORKERS) } else { 1 };
        let (mut states, mut first) = (Buffer::<u8>::new(rows.len() as u128 * segments as u128, run)?, 0);
        loop {
            let claims = (0..threads).map(|_| AtomicUsize::new(usize::MAX)).collect();
            let (sheet, next) = (Sheet::new(self, rows.clone(), &mut states, claims), AtomicUsize::new(first));
            let mut stops: Vec<Option<(usize, Stop)>> = (0..threads).map(|_| None).collect();
            run.share(stops.iter_mut().enumerate(), &mut vec![(); threads], |(), (worker, stop)| {
                *stop = jobs.work(&mut Lanes::new(&sheet, worker, run), &next);
            })?;
            let stops: Vec<_> = stops.into_iter().flatten().collect();
            let Some(unfinished) = stops.iter().map(|stop| stop.0).min() else { break };
            // Workers that were waiting fail too when one stops, so only a lack of room tells of the cause.
            match stops.into_iter().map(|stop| stop.1).max_by_key(|stop| matches!(stop, Stop::TooNarrow(_))) {
                Some(Stop::TooNarrow(value)) => self.cells.make_room(value, run)?,
                Some(Stop::Failed(error)) => return Err(error),
                None => break,
            }
            for job in unfinished..next.into_inner().min(jobs.count()) {
                jobs.each_segment(job, segments, |row, segment| states[(row - rows.start) * segments + segment] = 0);
            }
            first = unfinished;
        }
        self.known = rows.end.saturating_sub(self.geometry.kept)..rows.end;
        Ok(())
    }
}

impl<'a> Jobs<'a> {
    fn new(table: &Dense, rows: Range<usize>, schedule: &'a Schedule) -> Self {
        let geometry = &table.geometry;
        let rows_after = |axes: usize| geometry.across[axes..].iter().map(|&axis| geometry.extents[axis].len).product();
        let (count, down) = (geometry.width.div_ceil(SEGMENT), geometry.extents[geometry.along].down);
        let len = geometry.width.min(SEGMENT);
        let stages = match schedule.turns {
            Turns::Free => Vec::new(),
            Turns::BySize => {
                by_size(len, down).iter().map(|masks| masks.chunks(LANES).map(Batch::of).collect()).collect()
            }
            Turns::ByRuns => {
                let (count, flip) = (len.min(LANES), if down { len.saturating_sub(LANES) } else { 0 });
                vec![(0..len).step_by(LANES).map(|first| Batch::run(first ^ flip, count)).collect()]
            }
        };
        let segments = match (schedule.turns, schedule.tables) {
            (Turns::Free, [_]) => (0..count as u32).collect(),
            (Turns::Free, _) => Vec::new(),
            _ => by_size(count, down).concat(),
        };
        let (block, alone) = (rows_after(schedule.fixed), rows_after(schedule.together));
        Jobs { schedule, rows, width: geometry.width, block, alone, segments, stages }
    }

    fn per_block(&self) -> usize {
        self.segments.len().max(1)
    }

    fn count(&self) -> usize {
        self.rows.len() / self.block * self.per_block()
    }

    /// The rows and the segments of a job, out of `all` in a row.
    fn area(&self, job: usize, all: usize) -> (Range<usize>, Range<usize>) {
        let first = self.rows.start + job / self.per_block() * self.block;
        let segment = self.segments.get(job % self.per_block()).map(|&segment| segment as usize);
        (first..first + self.block, segment.map_or(0..all, |segment| segment..segment + 1))
    }

    fn each_segment(&self, job: usize, all: usize, mut visit: impl FnMut(usize, usize)) {
        let (rows, segments) = self.area(job, all);
        rows.for_each(|row| segments.clone().for_each(|segment| visit(row, segment)));
    }

    /// Does jobs until there are none, or else gives the one that stopped.
    fn work(&self, lanes: &mut Lanes, next: &AtomicUsize) -> Option<(usize, Stop)> {
        let (sheet, worker) = (lanes.sheet, lanes.pass.worker);
        // No other worker may take a job that is claimed but not yet published for one that has ended.
        sheet.jobs[worker].store(0, Release);
        loop {
            let job = next.fetch_add(1, std::sync::atomic::Ordering::AcqRel);
            if job >= self.count() {
                sheet.jobs[worker].store(usize::MAX, Release);
                return None;
            }
            sheet.jobs[worker].store(job, Release);
            if let Err(error) = self.job(lanes, job) {
                sheet.stopped.store(true, Relaxed);
                return Some((job, lanes.too_wide.map_or(Stop::Failed(error), Stop::TooNarrow)));
            }
        }
    }

    fn job(&self, lanes: &mut Lanes, job: usize) -> Result<()> {
        let (sheet, geometry) = (lanes.sheet, lanes.sheet.geometry);
        let (rows, segments) = self.area(job, sheet.segments);
        let done = (rows.start as f64 + (job % self.per_block() * self.block) as f64 / self.per_block() as f64)
            / geometry.rows as f64;
        lanes.run.tick((job % 16 == 0).then_some(done))?;
        // The jobs before `needed` must end before this one starts.
        let (mut oldest, mut needed) = (0, 0);
        if geometry.kept < geometry.rows {
            // This layer takes the place of one that only layers before the last one read.
            let (layer, first) = (geometry.layer(), rows.start - rows.start % geometry.layer());
            oldest = (first + 2 * layer).saturating_sub(geometry.kept);
            needed = first.saturating_sub(layer + self.rows.start) / self.block * self.per_block();
        }
        let by_size = self.schedule.turns != Turns::Free;
        if by_size {
            let size = |job: usize| self.segments[job % self.per_block()].count_ones();
            let earlier = |segment: &u32| segment.count_ones() != size(job);
            needed = job - job % self.per_block() + self.segments[..job % self.per_block()].partition_point(earlier);
        }
        if !sheet.wait(needed, || needed == 0) {
            return Err(declined());
        }
        lanes.pass = Pass { job, oldest, block: by_size.then(|| rows.clone()), ..lanes.pass };
        self.each_segment(job, sheet.segments, |row, segment| sheet.hold(&mut lanes.pass, row, segment));
        for stage in 0..self.stages.len().max(1) {
            for first in rows.clone().step_by(self.alone) {
                for define in self.schedule.tables {
                    for row in first..first + self.alone {
                        segments.clone().try_for_each(|segment| self.segment(lanes, *define, stage, row, segment))?;
                    }
                }
            }
        }
        self.each_segment(job, sheet.segments, |row, segment| sheet.release(row, segment));
        Ok(())
    }

    fn segment(&self, lanes: &mut Lanes, define: Define, stage: usize, row: usize, segment: usize) -> Result<()> {
        lanes.enter(row, segment);
        let mut batch = |batch: &Batch| {
            lanes.load(batch);
            define(lanes)
        };
        match self.stages.get(stage) {
            Some(batches) => batches.iter().try_for_each(batch),
            None => {
                let len = SEGMENT.min(self.width - segment * SEGMENT);
                // A whole batch is quicker than a short one, so the last overlaps the one before.
                let count = len.min(LANES);
                (0..len).step_by(LANES).try_for_each(|first| batch(&Batch::run(first.min(len - count), count)))
            }
        }
    }
}
