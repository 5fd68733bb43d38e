//! A whole table as cells, which the fast plans fill and read.

use super::geometry::{divided, Geometry, Places};
use super::Axis;
use crate::base::{declined, prefetch, select, Buffer, Result, Run};
use crate::batch::{
    by_width, failed_cell, least, raw, return_at, survey, Bounds, Cell, Cells, Slice, Source, Spread, Stored, Term,
    Tracer, Width, UNKNOWN,
};
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::OnceLock;

pub struct Dense<'r> {
    pub(super) geometry: Geometry,
    /// The places that have their values.
    pub(super) known: Range<usize>,
    /// If entries may fail: about how many have, or have read one that has. They are unknown.
    #[cfg(not(bitdp_export))]
    pub(super) failures: Option<AtomicUsize>,
    /// Whether it has one index, which is the place of an entry's only cell.
    is_flat: bool,
    /// Those of its integers and of its reals, once it is whole.
    #[cfg(not(bitdp_without = "lanes"))]
    bounds: [OnceLock<Bounds>; 2],
    pub(crate) cells: Cells<'r>,
    pub(crate) run: &'r Run<'r>,
}

/// What a read needs, as a copy that a loop can keep in registers.
#[derive(Clone, Copy)]
pub struct View<'a, const N: usize> {
    cells: Slice<'a>,
    places: Places<'a, N>,
    /// The known cells, if the table is flat.
    flat: Spread<'a, i8, i32, i64>,
    /// The first place that is known, and how many are.
    known: [usize; 2],
    /// The place of the first cell, in the turn of the ring that has the first known place.
    turn: usize,
    kept: usize,
    plane: usize,
}

impl<const N: usize> View<'_, N> {
    /// Where an entry's first cell is, if it is known.
    #[inline(always)]
    pub(super) fn place(self, indices: [i64; N]) -> Option<usize> {
        let [first, len] = self.known;
        let place = self.places.of(indices).filter(|place| place.wrapping_sub(first) < len)? - self.turn;
        Some(place.min(place.wrapping_sub(self.kept)))
    }

    #[inline(always)]
    pub(super) fn get<T: Stored>(self, plane: usize, indices: [i64; N]) -> Option<T> {
        if let (1, Ok(place)) = (N, usize::try_from(indices[0] as u64)) {
            return_at!(place, self.flat, cells => T::from_cells(#[inline(always)] |_| cells[place]));
        }
        let place = self.place(indices)?;
        by_width!(self.cells, cells => T::from_cells(#[inline(always)] |part| cells[(plane + part) * self.plane + place]))
    }

    #[inline(always)]
    pub fn entry<T: Stored, const M: usize>(self, plane: usize, indices: [i64; N]) -> Result<T> {
        self.get(plane, indices).ok_or_else(declined)
    }
}

impl<'r> Dense<'r> {
    /// In index order, with this many cells for an entry.
    pub fn new(axes: &[Axis], planes: usize, run: &'r Run) -> Result<Self> {
        let order: Vec<_> = (0..axes.len()).map(|axis| (axis, false)).collect();
        Dense::holding(0, Geometry::new(axes, &order, 0, planes, None, (0, 0))?, run)
    }

    /// With cells that are wide enough for a value.
    pub(super) fn holding(value: i64, geometry: Geometry, run: &'r Run) -> Result<Self> {
        let cells = match geometry.kept as u128 {
            len if i8::holds(value) => Width::Byte(Buffer::new(len, run)?),
            len if i32::holds(value) => Width::Half(Buffer::new(len, run)?),
            len => Width::Word(Buffer::new(len, run)?),
        };
        Ok(Dense::with(geometry, cells, run))
    }

    fn with(geometry: Geometry, cells: Cells<'r>, run: &'r Run) -> Self {
        let Geometry { extents: [first, ..], kept, ranks, .. } = &geometry;
        let is_flat =
            (first.low, first.stride, first.len, ranks.len()) == (0, 1, *kept, 0) && geometry.order.len() == 1;
        Dense {
            geometry,
            known: 0..0,
            #[cfg(not(bitdp_export))]
            failures: Some(0.into()),
            is_flat,
            #[cfg(not(bitdp_without = "lanes"))]
            bounds: Default::default(),
            cells,
            run,
        }
    }

    /// A table over the masks of some width, from its cells.
    pub(crate) fn of_cells(cells: Cells<'r>, run: &'r Run) -> Self {
        let len = by_width!(&cells, cells => cells.len());
        let geometry = Geometry::new(&[super::int_axis(0, len as i64 - 1)], &[(0, false)], 0, 1, None, (0, 0));
        Dense { known: 0..len, ..Dense::with(geometry.unwrap_or_default(), cells, run) }
    }

    /// For a plan that sets entries one at a time: every entry can be read from now on, and has this cell.
    pub(crate) fn open(&mut self, cell: i64) {
        self.known = 0..self.geometry.len;
        if cell != 0 {
            self.cells.mark(cell);
        }
    }

    /// Makes the cells that lanes have marked unknown.
    pub(super) fn forget_failed(&mut self) {
        let mark = failed_cell(least(&self.cells));
        by_width!(&mut self.cells, cells => for cell in cells.iter_mut() {
            *cell = select(raw(*cell) == mark, Cell::narrow(UNKNOWN), *cell);
        });
        #[cfg(not(bitdp_export))]
        self.failures.replace(1.into());
    }

    /// For a transform, which reads cells with no check.
    pub fn complete(self) -> Result<Self> {
        #[cfg(not(bitdp_export))]
        self.failures.iter().all(|count| count.load(Relaxed) == 0).then_some(()).ok_or_else(declined)?;
        Ok(self)
    }

    pub(crate) fn width(&self) -> usize {
        self.geometry.plane
    }

    #[inline(always)]
    pub fn view<const N: usize>(&self) -> View<'_, N> {
        let (geometry, Range { start, end }) = (&self.geometry, self.known.clone());
        View {
            cells: by_width!(&self.cells, cells =>> &cells[..]),
            places: geometry.places(),
            flat: by_width!(&self.cells, cells =>> &cells[..if self.is_flat { end } else { 0 }]).spread(),
            known: [start, end - start],
            turn: start - divided(start, geometry.kept).1,
            kept: geometry.kept,
            plane: geometry.plane,
        }
    }

    /// One read. The commonest kind needs too little of a view to make one.
    #[inline(always)]
    pub(super) fn get<T: Stored, const N: usize>(&self, plane: usize, indices: [i64; N]) -> Option<T> {
        if N == 1 && self.is_flat {
            let place = Some(indices[0] as usize).filter(|_| (indices[0] as u64) < self.known.end as u64)?;
            return by_width!(&self.cells, cells => T::from_cells(#[inline(always)] |_| cells[place]));
        }
        self.view().get(plane, indices)
    }

    /// `get`, for any type and any indices.
    #[inline(always)]
    pub(super) fn wide_get<T: Stored, const N: usize>(&self, plane: usize, indices: [i128; N]) -> Option<T> {
        let are_narrow = indices.iter().all(|&index| i64::try_from(index).is_ok());
        (T::STORAGE.cells > 0 && N <= super::MAX_AXES).then_some(())?;
        self.get(plane, indices.map(|index| index as i64)).filter(|_| are_narrow)
    }

    #[inline(always)]
    pub(crate) fn put<T: Stored>(&mut self, plane: usize, place: usize, value: &T) -> Result<()> {
        (0..T::STORAGE.cells).try_for_each(|part| match value.cell(part) {
            UNKNOWN => Err(declined()),
            cell => self.cells.set((plane + part) * self.geometry.plane + place, cell, self.run),
        })
    }

    #[inline(always)]
    pub fn entry<T: Stored, const N: usize>(&self, plane: usize, indices: [i64; N]) -> Result<T> {
        self.get(plane, indices).ok_or_else(declined)
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, place: usize) {
        by_width!(&self.cells, cells => prefetch(cells, place));
    }

    /// `entry`, in a trace.
    pub fn read<'a, T: Stored>(&'a self, lanes: &Tracer<'a>, plane: usize, indices: &[Term]) -> Term {
        let (is_real, least) = (T::STORAGE.is_real, least(&self.cells));
        let bounds = || match self.known.end == self.geometry.len {
            true => *self.bounds[usize::from(is_real)]
                .get_or_init(|| survey(by_width!(&self.cells, cells =>> &cells[..]), is_real, self.run.vectors())),
            false => Bounds::new(least + 2, !least),
        };
        let cells = lanes.borrowed(
            (self as *const Self as usize, usize::MAX - usize::from(is_real)),
            || self,
            || (least, bounds()),
        );
        lanes.read(cells, T::STORAGE, self.geometry.traced(lanes, plane, indices), self.geometry.plane)
    }
}

impl Source for Dense<'_> {
    fn around(&self, place: usize) -> Option<(usize, Slice<'_>)> {
        let (first, run) = self.geometry.run_around(place, &self.known)?;
        Some((first, by_width!(&self.cells, cells =>> &cells[run])))
    }
}
