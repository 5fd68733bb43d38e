//! A batch of entries that generated code computes side by side.
//!
//! The entries differ only along a row, within one segment. A short batch repeats its last entry in the spare lanes.

use super::cells::{by_width, Cell, Slice, UNKNOWN};
use super::dense::{MAX_AXES, SEGMENT};
use super::sheet::{Pass, Sheet};
use super::{declined, Stored};
use crate::base::{Result, Run, Vectors};

pub const LANES: usize = 64;

/// A value for each lane.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row<T>(pub [T; LANES]);

#[inline(always)]
pub fn row<T: Copy>(value: T) -> Row<T> {
    Row([value; LANES])
}

/// The columns of a batch within its segment.
#[derive(Clone, Copy)]
pub(super) struct Batch {
    pub columns: [u16; LANES],
    pub count: usize,
    pub consecutive: bool,
}

impl Batch {
    pub fn of(columns: &[u32]) -> Batch {
        let count = columns.len();
        Batch { columns: std::array::from_fn(|lane| columns[lane.min(count - 1)] as u16), count, consecutive: false }
    }

    #[inline(always)]
    pub fn run(first: usize, count: usize) -> Batch {
        let columns = std::array::from_fn(|lane| first as u16 + (lane as i16).min(count as i16 - 1) as u16);
        Batch { columns, count, consecutive: true }
    }

    #[inline(always)]
    pub fn write<C: Cell>(&self, cells: &mut [C], values: &Row<i64>) -> Option<i64> {
        if !values.0.iter().fold(true, |all, &value| all & C::holds(value)) {
            return values.0.iter().copied().filter(|&value| !C::holds(value)).max_by_key(|value| value.unsigned_abs());
        }
        let mut narrow = [C::default(); LANES];
        narrow.iter_mut().zip(&values.0).for_each(|(cell, &value)| *cell = C::narrow(value));
        match &mut cells[self.columns[0].into()..] {
            rest if self.consecutive && self.count == LANES => rest[..LANES].copy_from_slice(&narrow),
            _ => self.columns[..self.count].iter().zip(narrow).for_each(|(&at, cell)| cells[usize::from(at)] = cell),
        }
        None
    }
}

pub struct Lanes<'a> {
    pub(super) sheet: &'a Sheet<'a>,
    pub(super) pass: Pass,
    pub(super) run: &'a Run<'a>,
    pub(super) too_wide: Option<i64>,
    pub(super) vectors: Vectors,
    row: usize,
    segment: usize,
    /// Those of the segment's first entry.
    indices: [i64; MAX_AXES],
    pub(super) first: i64,
    pub(super) batch: Batch,
}

/// A caller's progress function may panic, and the other workers would wait for this one's job for ever.
impl Drop for Lanes<'_> {
    fn drop(&mut self) {
        self.sheet.stopped.fetch_or(std::thread::panicking(), std::sync::atomic::Ordering::Relaxed);
    }
}

impl<'a> Lanes<'a> {
    pub(super) fn new(sheet: &'a Sheet<'a>, worker: usize, run: &'a Run) -> Self {
        let (pass, batch, indices) = (Pass { worker, job: 0, oldest: 0, block: None }, Batch::run(0, 1), [0; MAX_AXES]);
        Lanes { sheet, pass, run, too_wide: None, vectors: run.vectors(), row: 0, segment: 0, indices, first: 0, batch }
    }

    pub(super) fn enter(&mut self, row: usize, segment: usize) {
        let geometry = self.sheet.geometry;
        (self.row, self.segment, self.indices) = (row, segment, geometry.indices(row));
        self.indices[geometry.along] += (segment * SEGMENT) as i64;
        self.first = self.indices[geometry.along];
    }

    pub(super) fn load(&mut self, batch: &Batch) {
        self.batch = *batch;
    }

    /// Runs `work` compiled for the processor's vectors. It must be `#[inline(always)]`.
    #[inline]
    pub fn vectorised(&mut self, work: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let vectors = self.vectors;
        vectors.run(
            #[inline(always)]
            || work(self),
        )
    }

    /// The indices of the segment's first entry.
    #[inline(always)]
    pub fn indices<const N: usize>(&self) -> [i64; N] {
        std::array::from_fn(|axis| self.indices[axis])
    }

    /// A lane's own index along the row.
    #[inline(always)]
    pub fn own(&self, lane: usize) -> i64 {
        self.first.wrapping_add(self.batch.columns[lane].into())
    }

    /// The index of the segment's first entry, and the batch's columns from there.
    #[inline(always)]
    pub(super) fn columns(&self) -> (i64, &[u16]) {
        (self.first, &self.batch.columns[..self.batch.count])
    }

    /// Computes what has no vector form, one lane at a time, for the lanes that are on.
    #[inline(never)]
    pub fn each<T: Stored, const K: usize>(
        &self,
        on: &Row<i64>,
        value: impl Fn(i64) -> Result<T>,
    ) -> Result<[Row<i64>; K]> {
        let (mut rows, count) = ([row(0); K], self.batch.count);
        for lane in (0..count).filter(|&lane| on.0[lane] != 0) {
            let cells: [i64; K] = super::cells(value(self.own(lane))?)?;
            rows.iter_mut().zip(cells).for_each(|(row, cell)| row.0[lane] = cell);
        }
        rows.iter_mut().for_each(|row| self.pad(row));
        self.run.tick(None).map(|()| rows)
    }

    #[inline(always)]
    pub(super) fn pad(&self, row: &mut Row<i64>) {
        let last = row.0[self.batch.count - 1];
        row.0[self.batch.count..].fill(last);
    }

    #[inline(never)]
    pub fn store(&mut self, plane: usize, values: &Row<i64>) -> Result<()> {
        self.too_wide = self.vectors.run(
            #[inline(always)]
            || self.sheet.write(&mut self.pass, (plane, self.row, self.segment), &self.batch, values),
        );
        self.too_wide.map_or(Ok(()), |_| Err(declined()))
    }

    /// One entry of the tables that are being filled.
    #[inline(always)]
    pub fn entry<T: Stored, const N: usize>(&self, plane: usize, indices: [i64; N]) -> Result<T> {
        let (row, column) = self.sheet.geometry.locate(&indices).ok_or_else(declined)?;
        let found = T::from_cells(
            #[inline(always)]
            |part| cell(self.sheet.segment(&self.pass, plane + part, row, column / SEGMENT), column),
        );
        found.ok_or_else(declined)
    }
}

#[inline(always)]
pub(super) fn cell(segment: Option<Slice>, column: usize) -> i64 {
    segment.map_or(UNKNOWN, |cells| by_width!(cells, cells => cells[column % SEGMENT].widen()))
}
