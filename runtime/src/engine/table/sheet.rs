//! A table while threads fill it.
//!
//! Jobs are claimed in order, and each writes segments of its own. A segment is read only by its job, or once it is
//! marked done. A reader waits for earlier jobs alone, so the earliest never waits; if the segment belongs to a later
//! one, the order was wrong, and the read finds no value.

use super::cells::{by_width, Cell, Slice, Width, UNKNOWN};
use super::dense::{Dense, Geometry, SEGMENT};
use super::lanes::{Batch, Row};
use crate::base::Buffer;
use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicUsize};

const DONE: u8 = u8::MAX;
pub(super) const MAX_WORKERS: usize = DONE as usize - 1;

pub(super) struct Sheet<'a> {
    pub geometry: &'a Geometry,
    cells: Width<*mut i8, *mut i32, *mut i64>,
    planes: usize,
    /// The rows that are being filled. Those before are done.
    rows: Range<usize>,
    /// For each segment of `rows`: 0, or the number of the worker that holds it plus one, or `DONE`.
    states: &'a [AtomicU8],
    pub segments: usize,
    /// For each worker, at most the number of its job.
    pub jobs: Vec<AtomicUsize>,
    pub stopped: AtomicBool,
}

// SAFETY: the pointer is to cells that the sheet borrows mutably, and `states` keeps each thread to its own.
unsafe impl Sync for Sheet<'_> {}

/// What a job may touch. `Sheet`'s callers make one for each worker, and give no two jobs the same segment.
#[derive(Clone)]
pub(super) struct Pass {
    pub worker: usize,
    pub job: usize,
    /// The first row that is sure not to be reused while the job runs.
    pub oldest: usize,
    /// If its masks go by size: its rows, in which the segments of every earlier size are done, like the rows before.
    pub block: Option<Range<usize>>,
}

impl<'a> Sheet<'a> {
    /// `states` is zeroed or left from an earlier try, with a byte for each segment of `rows`.
    pub fn new(table: &'a mut Dense, rows: Range<usize>, states: &'a mut Buffer<u8>, jobs: Vec<AtomicUsize>) -> Self {
        let cells = by_width!(&mut table.cells, cells =>> cells.as_mut_ptr());
        // SAFETY: `AtomicU8` has the layout of `u8`, and the bytes are borrowed mutably for as long.
        let states = unsafe { std::slice::from_raw_parts(states.as_mut_ptr().cast(), states.len()) };
        let (geometry, planes, stopped) = (&table.geometry, table.planes, AtomicBool::new(false));
        Sheet { geometry, cells, planes, rows, states, segments: geometry.width.div_ceil(SEGMENT), jobs, stopped }
    }

    /// The first cell, and the number of planes.
    pub fn cells(&self) -> (Width<*mut i8, *mut i32, *mut i64>, usize) {
        (self.cells, self.planes)
    }

    #[inline(always)]
    fn state(&self, row: usize, segment: usize) -> Option<&AtomicU8> {
        self.states.get(row.wrapping_sub(self.rows.start).checked_mul(self.segments)? + segment)
    }

    /// Waits until every job before this one has ended, or `enough` holds. It is false if the work has stopped.
    pub fn wait(&self, job: usize, enough: impl Fn() -> bool) -> bool {
        for round in 0u64.. {
            if enough() || self.jobs.iter().all(|other| other.load(Acquire) >= job) || self.stopped.load(Relaxed) {
                break;
            }
            if round < 200 {
                std::hint::spin_loop();
            } else {
                std::thread::yield_now();
            }
        }
        !self.stopped.load(Relaxed)
    }

    #[cold]
    #[inline(never)]
    fn wait_for(&self, pass: &Pass, state: &AtomicU8) -> bool {
        let done = || state.load(Acquire) == DONE;
        self.wait(pass.job, done) && done()
    }

    #[inline(always)]
    pub fn segment(&self, pass: &Pass, plane: usize, row: usize, segment: usize) -> Option<Slice<'_>> {
        let ready = row < self.rows.start || {
            let state = self.state(row, segment)?;
            let seen = state.load(Acquire);
            seen == DONE || usize::from(seen) == pass.worker + 1 || self.wait_for(pass, state)
        };
        if !ready || row < pass.oldest || plane >= self.planes || segment >= self.segments {
            return None;
        }
        let places = self.geometry.segment(plane, row, segment);
        // SAFETY: the places are inside the cells. They are done and not yet reused, so that nobody writes them, or
        // they are this worker's, which drops the slice before it writes again.
        Some(
            by_width!(self.cells, cells =>> unsafe { std::slice::from_raw_parts(cells.add(places.start), places.len()) }),
        )
    }

    /// The cells of a segment that this worker holds.
    fn held<C>(&self, pass: &Pass, cells: *mut C, (plane, row, segment): (usize, usize, usize)) -> *mut [C] {
        let holder = self.state(row, segment).map(|state| usize::from(state.load(Relaxed)));
        assert!(holder == Some(pass.worker + 1) && plane < self.planes);
        let places = self.geometry.segment(plane, row, segment);
        std::ptr::slice_from_raw_parts_mut(cells.wrapping_add(places.start), places.len())
    }

    /// Takes a segment for a job. Its entries start unknown.
    pub fn hold(&self, pass: &mut Pass, row: usize, segment: usize) {
        self.state(row, segment).into_iter().for_each(|state| state.store(pass.worker as u8 + 1, Relaxed));
        for plane in 0..self.planes {
            // SAFETY: nobody else touches a segment that this worker holds, and `pass` is borrowed mutably.
            by_width!(self.cells, cells => unsafe { &mut *self.held(pass, cells, (plane, row, segment)) }.fill(Cell::narrow(UNKNOWN)));
        }
    }

    pub fn release(&self, row: usize, segment: usize) {
        self.state(row, segment).into_iter().for_each(|state| state.store(DONE, Release));
    }

    /// Writes a batch, or else gives a value that its cells are too narrow for.
    #[inline(always)]
    pub fn write(&self, pass: &mut Pass, at: (usize, usize, usize), batch: &Batch, values: &Row<i64>) -> Option<i64> {
        // SAFETY: as in `hold`.
        by_width!(self.cells, cells => batch.write(unsafe { &mut *self.held(pass, cells, at) }, values))
    }
}
