//! Fills a table in the plain nested loops that a person would write, on all cores where entries are independent.
//!
//! Cells are atomic and start unknown, so a read that the order has got wrong finds the final value or declines.

use super::geometry::{linear, Extent, Geometry};
use super::recurrence::{Recurrence, Role};
use super::Dense;
use crate::base::{declined, Error, ErrorKind, Result, Run};
use crate::batch::{by_width, return_at, Cell, Cells, Spread, Stored, Width, UNKNOWN};
use crate::engine::by_size;
use std::ops::Range;
use std::sync::atomic::{AtomicI32, AtomicI64, AtomicI8, AtomicUsize, Ordering::Relaxed};

/// About how many operations pass between two looks at the cancel flag, and are handed to a thread at once.
const JOB_WORK: f64 = 1e5;
/// A mask that grows is cut at this many of its highest positions.
const WAVE_BITS: u32 = 8;
/// An error is slow to make, so only this many entries may fail, and one more in so many.
const MAX_FAILURES: (usize, usize) = (1 << 12, 64);

type Shared<'a> = Width<&'a [AtomicI8], &'a [AtomicI32], &'a [AtomicI64]>;

fn shared<'a>(cells: &'a mut Cells) -> Shared<'a> {
    // SAFETY: an atomic has the size of its integer, a buffer is aligned to a cache line, and it is borrowed mutably.
    by_width!(cells, cells =>> unsafe { std::slice::from_raw_parts(cells.as_mut_ptr().cast(), cells.len()) })
}

/// The tables that are being filled, as their definitions read them.
#[derive(Clone, Copy)]
pub struct Filled<'a, const N: usize> {
    cells: Spread<'a, AtomicI8, AtomicI32, AtomicI64>,
    extents: [Extent; N],
    /// Of the first cell in this turn of the ring, and so negative.
    origin: usize,
    plane: usize,
    kept: usize,
}

impl<const N: usize> Filled<'_, N> {
    #[inline(always)]
    fn place(self, indices: [i64; N]) -> Option<usize> {
        let place = linear(&self.extents, self.origin, indices)?;
        // A table of one index is never a ring.
        Some(if N == 1 { place } else { place.min(place.wrapping_add(self.kept)) })
    }

    #[inline(always)]
    pub fn entry<T: Stored, const M: usize>(self, plane: usize, indices: [i64; N]) -> Result<T> {
        if let Some(place) = self.place(indices).map(|place| place.wrapping_add(plane * self.plane)) {
            return_at!(place, self.cells, cells => T::from_cells(#[inline(always)] |part| cells[place + part * self.plane].load(Relaxed)).ok_or_else(declined));
        }
        Err(declined())
    }

    /// Whether the cell is wide enough.
    #[inline(always)]
    fn set(self, place: usize, value: i64) -> bool {
        #[inline(always)]
        fn put<C: Cell>(value: i64, store: impl Fn(C)) -> bool {
            C::holds(value).then(|| store(C::narrow(value))).is_some()
        }
        return_at!(place, self.cells, cells => put(value, |cell| cells[place].store(cell, Relaxed)));
        unreachable!("an entry lies in its table")
    }
}

/// Some entries of one table, which follow each other in the order of filling.
pub struct Stretch<'a> {
    geometry: &'a Geometry,
    cells: Shared<'a>,
    plane: usize,
    /// The place of the first in the first plane, and how many they are.
    first: usize,
    count: usize,
    too_wide: Option<i64>,
    /// The table's failed entries, if it may have some.
    #[cfg(not(bitdp_export))]
    failures: Option<&'a AtomicUsize>,
    run: &'a Run<'a>,
}

impl Stretch<'_> {
    /// Leaves an entry unknown, since nothing may need it. Before any fault, a read that declines shows a wrong order.
    #[cold]
    fn tolerate(&self, error: Error) -> Result<()> {
        #[cfg(not(bitdp_export))]
        if let Some(failures) = self.failures {
            let is_due = error.is_fault() || error.kind() == ErrorKind::Evaluation && failures.load(Relaxed) > 0;
            if is_due && failures.fetch_add(1, Relaxed) < MAX_FAILURES.0 + self.geometry.len / MAX_FAILURES.1 {
                return Ok(());
            }
        }
        Err(error)
    }

    /// Computes and stores them. `define` must be `#[inline(always)]`.
    #[inline(always)]
    pub fn each<T: Stored, const N: usize>(&mut self, define: impl Fn(Filled<N>, [i64; N]) -> Result<T>) -> Result<()> {
        let (geometry, first) = (self.geometry, self.geometry.indices(self.first));
        let origin = geometry.origin.wrapping_sub(self.first - self.first % geometry.kept);
        let (extents, fastest) = (std::array::from_fn(|axis| geometry.extents[axis]), geometry.order[N - 1]);
        let own = Filled { cells: self.cells.spread(), extents, origin, plane: geometry.plane, kept: geometry.kept };
        let Extent { len, stride, .. } = geometry.extents[fastest];
        let step: [i64; N] = std::array::from_fn(|axis| if axis == fastest { stride.signum() } else { 0 });
        let (mut start, mut left, stride) = (first, self.count, stride.unsigned_abs() as usize);
        let (mut place, mut in_row) =
            (self.first % geometry.kept + self.plane * geometry.plane, len - self.first / stride % len);
        self.run.vectors().run_scalar(
            #[inline(always)]
            || loop {
                let mut indices: [i64; N] = std::array::from_fn(|axis| start[axis]);
                for _ in 0..in_row.min(left) {
                    match define(own, indices) {
                        Ok(value) => {
                            for part in 0..T::STORAGE.cells {
                                let cell = value.cell(part);
                                if cell == UNKNOWN || !own.set(place + part * own.plane, cell) {
                                    self.too_wide = Some(cell).filter(|_| cell != UNKNOWN);
                                    return Err(declined());
                                }
                            }
                        }
                        Err(error) => self.tolerate(error)?,
                    }
                    (indices, place) =
                        (std::array::from_fn(|axis| indices[axis].wrapping_add(step[axis])), place + stride);
                }
                (left, in_row) = (left.saturating_sub(in_row), len);
                if left == 0 {
                    return Ok(());
                }
                next_row(geometry, &mut start);
                place = own.place(std::array::from_fn(|axis| start[axis])).unwrap_or(0) + self.plane * own.plane;
            },
        )
    }
}

/// Moves to the first entry of the next run along the fastest axis.
fn next_row(geometry: &Geometry, indices: &mut [i64]) {
    for (rank, &axis) in geometry.order.iter().rev().enumerate() {
        let Extent { low, len, stride } = geometry.extents[axis];
        let high = low + (len as i64 - 1);
        let (first, last) = if stride < 0 { (high, low) } else { (low, high) };
        if rank > 0 && indices[axis] != last {
            return indices[axis] += stride.signum();
        }
        indices[axis] = first;
    }
}

/// Fills the layers at these places.
pub(super) fn fill(recurrence: &Recurrence, places: Range<usize>, table: &mut Dense) -> Result<()> {
    let (geometry, run) = (table.geometry.clone(), table.run);
    let (entries, tables) = (places.start / geometry.planes..places.end / geometry.planes, recurrence.tables);
    let job = (JOB_WORK / recurrence.cost).ceil() as usize;
    let shares_layers = geometry.plane >= 4 * job || run.probes().eager && geometry.plane > 4;
    // Tables that are filled together take turns at each layer.
    let piece = if tables.len() > 1 && !shares_layers { geometry.plane } else { job };
    let is_sized = matches!(recurrence.order[0].1, Role::Growing | Role::Shrinking)
        && places.len() == geometry.len
        && run.threads_for(entries.len() as f64 * recurrence.cost) > 1;
    // Entries are taken in slabs if those take turns in a ring, and else all at once.
    let step =
        if geometry.kept < geometry.len { (geometry.slab / geometry.planes).min(entries.len()) } else { entries.len() };
    for first in entries.clone().step_by(step.max(1)) {
        let (start, own) = (first * geometry.planes % geometry.kept, first..first + step);
        by_width!(&mut table.cells, cells => cells[start..start + step * geometry.planes].fill(Cell::narrow(UNKNOWN)));
        let mut wave = |numbers, jobs: &[Range<usize>]| wave(recurrence, numbers, jobs, piece, table);
        if shares_layers {
            for layer in own.step_by(geometry.plane) {
                let jobs: Vec<_> = pieces(layer..layer + geometry.plane, job).collect();
                (0..tables.len()).try_for_each(|number| wave(number..number + 1, &jobs))?;
            }
        } else if is_sized && geometry.kept == geometry.len {
            let count = geometry.extents[geometry.order[0]]
                .len
                .min(1 << WAVE_BITS)
                .min((step / job).next_power_of_two().max(2));
            let piece = |&number: &usize| number * (step / count)..(number + 1) * (step / count);
            by_size(count, false)
                .iter()
                .try_for_each(|numbers| wave(0..tables.len(), &numbers.iter().map(piece).collect::<Vec<_>>()))?;
        } else {
            wave(0..tables.len(), &[own])?;
        }
    }
    table.known = geometry.held(places.end);
    Ok(())
}

/// Fills one table's entries in the layer at a place.
#[cfg(not(bitdp_without = "lanes"))]
pub(super) fn fill_layer(recurrence: &Recurrence, number: usize, place: usize, table: &mut Dense) -> Result<()> {
    let (first, job) = (place / table.geometry.planes, (JOB_WORK / recurrence.cost).ceil() as usize);
    let jobs = Vec::from_iter(pieces(first..first + table.geometry.plane, job));
    wave(recurrence, number..number + 1, &jobs, job, table)
}

fn pieces(all: Range<usize>, len: usize) -> impl Iterator<Item = Range<usize>> {
    all.clone().step_by(len).map(move |first| first..all.end.min(first + len))
}

/// Does jobs that do not need each other, again with wider cells if those are too narrow.
fn wave(
    recurrence: &Recurrence,
    numbers: Range<usize>,
    jobs: &[Range<usize>],
    piece: usize,
    table: &mut Dense,
) -> Result<()> {
    let (run, geometry) = (table.run, &table.geometry);
    let tables = Vec::from_iter(numbers.map(|number| (recurrence.plane(number), recurrence.tables[number].each)));
    let work = jobs.iter().map(Range::len).sum::<usize>() as f64 * recurrence.cost;
    loop {
        let mut stops: Vec<Option<(Option<i64>, Error)>> =
            vec![None; if jobs.len() > 1 { run.threads_for(work) } else { 1 }];
        let cells = shared(&mut table.cells);
        run.share(jobs.iter(), &mut stops, |stop, job| {
            for entries in pieces(job.clone(), piece) {
                let first = entries.start / geometry.plane * geometry.layer() + entries.start % geometry.plane;
                for &(plane, each) in &tables {
                    let mut stretch = Stretch {
                        geometry,
                        cells,
                        plane,
                        first,
                        count: entries.len(),
                        too_wide: None,
                        #[cfg(not(bitdp_export))]
                        failures: table.failures.as_ref(),
                        run,
                    };
                    let mut work = || {
                        run.tick((jobs.len() == 1).then(|| first as f64 / geometry.len as f64))
                            .and_then(|()| each(&mut stretch))
                    };
                    if stop.is_some() {
                        return;
                    } else if let Err(error) = work() {
                        *stop = Some((stretch.too_wide, error));
                    }
                }
            }
        })?;
        match stops.into_iter().flatten().max_by_key(|stop| stop.0.map(i64::unsigned_abs)) {
            None => return Ok(()),
            Some((Some(value), _)) => table.cells.make_room(value, run)?,
            Some((None, error)) => return Err(error),
        }
    }
}
