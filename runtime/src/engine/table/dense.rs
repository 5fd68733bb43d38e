//! A whole table as cells, which the fast plans fill and read.
//!
//! One index runs along a row, and the others number the rows in the order of filling. A value of several cells has a
//! plane for each, and tables that are filled together are further planes.

use super::cells::{by_width, Cells, Slice, Width, UNKNOWN};
use super::{declined, Axis, Stored};
use crate::base::{Buffer, Result, Run};
use std::ops::Range;

/// The most indices of a table that has a fast plan.
pub const MAX_AXES: usize = 6;

/// Rows are filled and shared between threads in segments of this many index bits.
pub const SEGMENT_BITS: u32 = 10;
pub(super) const SEGMENT: usize = 1 << SEGMENT_BITS;

#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    pub low: i64,
    pub len: usize,
    pub down: bool,
    /// In rows. It wraps for an index that falls, and is 0 for the one along a row.
    stride: usize,
}

#[derive(Clone, Default)]
pub(super) struct Geometry {
    pub extents: [Extent; MAX_AXES],
    /// The axes that number the rows, from the slowest.
    pub across: Vec<usize>,
    pub along: usize,
    pub width: usize,
    pub rows: usize,
    origin: usize,
    /// Rows are reused in a ring of this many, if it is less than `rows`.
    pub kept: usize,
}

impl Geometry {
    /// The row and the column of an entry.
    #[inline(always)]
    pub fn locate(&self, indices: &[i64]) -> Option<(usize, usize)> {
        let (mut row, mut column) = (self.origin, 0);
        for (axis, (index, extent)) in indices.iter().zip(&self.extents).enumerate() {
            let offset = index.wrapping_sub(extent.low) as u64;
            if offset >= extent.len as u64 {
                return None;
            }
            row = row.wrapping_add((offset as usize).wrapping_mul(extent.stride));
            column = if axis == self.along { offset as usize } else { column };
        }
        Some((row, column))
    }

    /// Where a row of a plane starts among the cells.
    #[inline(always)]
    pub fn start(&self, plane: usize, row: usize) -> usize {
        (plane * self.kept + if row < self.kept { row } else { row % self.kept }) * self.width
    }

    /// The places of a segment of a row.
    #[inline(always)]
    pub fn segment(&self, plane: usize, row: usize, segment: usize) -> Range<usize> {
        let start = self.start(plane, row);
        start + segment * SEGMENT..start + self.width.min((segment + 1) * SEGMENT)
    }

    /// The indices of a row's first entry.
    pub fn indices(&self, mut row: usize) -> [i64; MAX_AXES] {
        let mut indices = self.extents.map(|extent| extent.low);
        for &axis in self.across.iter().rev() {
            let Extent { len, down, .. } = self.extents[axis];
            indices[axis] += if down { len - 1 - row % len } else { row % len } as i64;
            row /= len;
        }
        indices
    }

    /// The rows that share one value of the slowest index.
    pub fn layer(&self) -> usize {
        self.across.first().map_or(1, |&axis| self.rows / self.extents[axis].len)
    }
}

pub struct Dense<'r> {
    pub(super) geometry: Geometry,
    pub(super) planes: usize,
    /// The rows that have their values.
    pub(super) known: Range<usize>,
    pub(crate) cells: Cells<'r>,
    pub(crate) run: &'r Run<'r>,
}

impl<'r> Dense<'r> {
    /// `order` lists the axes, each with whether it falls: from the slowest, and then the one along a row.
    /// With a `reach`, an entry reads no further back than that on the slowest, and only the last layers are kept.
    pub fn new(
        axes: &[Axis],
        order: &[(usize, bool)],
        planes: usize,
        reach: Option<usize>,
        run: &'r Run,
    ) -> Result<Self> {
        let (mut geometry, mut rows) = (Geometry::default(), 1usize);
        for (rank, &(axis, down)) in order.iter().rev().enumerate() {
            let (low, len) = axes[axis].extent().ok_or_else(declined)?;
            let stride = if rank == 0 { 0 } else { rows };
            geometry.extents[axis] =
                Extent { low, len, down, stride: if down { stride.wrapping_neg() } else { stride } };
            if rank == 0 {
                (geometry.along, geometry.width) = (axis, len);
                continue;
            }
            rows = rows.checked_mul(len).ok_or_else(declined)?;
            geometry.origin += if down { rows - stride } else { 0 };
            geometry.across.insert(0, axis);
        }
        geometry.rows = rows;
        // A spare layer lets one thread start the next while another finishes the last.
        let ring =
            reach.filter(|_| !run.probes().keep_tables).map(|reach| (reach + 2).saturating_mul(geometry.layer()));
        geometry.kept = ring.map_or(rows, |ring| ring.min(rows));
        let len = (geometry.kept as u128 * geometry.width as u128).saturating_mul(planes as u128);
        Ok(Dense { geometry, planes, known: 0..0, cells: Width::Byte(Buffer::new(len, run)?), run })
    }

    /// A table over the masks of some width, from its cells.
    pub(crate) fn of_cells(cells: Cells<'r>, run: &'r Run) -> Self {
        let mut geometry = Geometry { width: by_width!(&cells, cells => cells.len()), ..Geometry::default() };
        (geometry.extents[0].len, geometry.rows, geometry.kept) = (geometry.width, 1, 1);
        Dense { geometry, planes: 1, known: 0..1, cells, run }
    }

    /// For a plan that sets entries one at a time: every entry can be read from now on, and has this cell.
    pub(crate) fn open(&mut self, cell: i64) {
        self.known = 0..self.geometry.rows;
        if cell != 0 {
            self.cells.mark(cell);
        }
    }

    pub fn rows(&self) -> Range<usize> {
        0..self.geometry.rows
    }

    pub(crate) fn width(&self) -> usize {
        self.geometry.width
    }

    pub fn indices<const N: usize>(&self, row: usize) -> [i64; N] {
        let indices = self.geometry.indices(row);
        std::array::from_fn(|axis| indices[axis])
    }

    /// The place of an entry in the first plane, if it is inside the table.
    #[inline(always)]
    pub fn place<const N: usize>(&self, indices: [i64; N]) -> Option<usize> {
        if N == 1 {
            let column = indices[0].wrapping_sub(self.geometry.extents[0].low) as u64;
            return (column < self.geometry.width as u64).then_some(column as usize);
        }
        let (row, column) = self.geometry.locate(&indices)?;
        self.known.contains(&row).then(|| self.geometry.start(0, row) + column)
    }

    #[inline(always)]
    pub(crate) fn value<T: Stored>(&self, plane: usize, place: usize) -> Option<T> {
        let size = self.geometry.kept * self.geometry.width;
        by_width!(&self.cells, cells => T::from_cells(#[inline(always)] |part| cells[(plane + part) * size + place]))
    }

    #[inline(always)]
    pub(crate) fn put<T: Stored>(&mut self, plane: usize, place: usize, value: &T) -> Result<()> {
        (0..T::CELLS).try_for_each(|part| match value.cell(part) {
            UNKNOWN => Err(declined()),
            cell => self.cells.set((plane + part) * self.geometry.kept * self.geometry.width + place, cell, self.run),
        })
    }

    #[inline(always)]
    pub fn entry<T: Stored, const N: usize>(&self, plane: usize, indices: [i64; N]) -> Result<T> {
        let Some(place) = self.place(indices) else { return Err(declined()) };
        self.value(plane, place).ok_or_else(declined)
    }

    /// `entry`, for the only table of its group, with one mask for an index and one cell for an entry.
    #[inline(always)]
    pub fn at_mask<T: Stored>(&self, mask: crate::value::Mask) -> Result<T> {
        self.flat(usize::try_from(mask.0).unwrap_or(usize::MAX)).ok_or_else(declined)
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, place: usize) {
        by_width!(&self.cells, cells => crate::base::prefetch(cells, place));
    }

    /// Whether, in a table of one index, that index is the place of the entry's only cell.
    #[inline(always)]
    pub(super) fn is_flat(&self) -> bool {
        self.planes == 1 && self.geometry.extents[0].low == 0
    }

    #[inline(always)]
    pub(super) fn flat<T: Stored>(&self, place: usize) -> Option<T> {
        by_width!(&self.cells, cells => {
            let cell = *cells.get(place)?;
            T::from_cells(|_| cell)
        })
    }

    #[inline(always)]
    pub(super) fn segment(&self, plane: usize, row: usize, segment: usize) -> Option<Slice<'_>> {
        let places = self.geometry.segment(plane, row, segment);
        self.known.contains(&row).then(|| by_width!(&self.cells, cells =>> &cells[places]))
    }
}

/// A mask as an index or a lane. One too large for that is outside every table.
#[inline(always)]
pub fn mask_index(mask: crate::value::Mask) -> i64 {
    u64::try_from(mask.0).unwrap_or(u64::MAX) as i64
}

#[inline(always)]
pub fn index_mask(index: i64) -> crate::value::Mask {
    crate::value::Mask(index as u64 as u128)
}
