//! Entries that need others of their own row, computed one at a time.
//!
//! Vectors gain nothing here: the entries that are independent lie apart, and loop over different positions. Taking
//! masks of one size together makes every loop's length predictable, and lets the processor overlap the entries.

use super::cells::{by_width, Cell, Width};
use super::dense::{Geometry, SEGMENT};
use super::lanes::{row, Lanes};
use super::{cells, declined, Stored};
use crate::base::Result;

/// The tables that are being filled, as far as one job may read them: the rows before its own, and in its own rows
/// the segments that are subsets of its own, or supersets if the masks fall. Its job waits for those before it starts.
#[derive(Clone, Copy)]
pub struct Earlier<'a> {
    cells: Width<*mut i8, *mut i32, *mut i64>,
    geometry: &'a Geometry,
    planes: usize,
    plane_len: usize,
    /// The oldest row that is kept, and the bounds of the job's.
    rows: [usize; 3],
    /// A column of the job's rows, with `flip` toggled, may have none of the `barred` bits.
    flip: u64,
    barred: u64,
}

impl Earlier<'_> {
    #[inline(always)]
    pub fn entry<T: Stored, const N: usize>(self, plane: usize, indices: [i64; N]) -> Result<T> {
        let is_earlier = |column: u64| (column ^ self.flip) & self.barred == 0;
        let place = if N == 1 {
            is_earlier(indices[0] as u64).then_some(indices[0] as usize)
        } else {
            let [oldest, first, end] = self.rows;
            let found = self.geometry.locate(&indices);
            let found = found
                .filter(|&(row, column)| (oldest..end).contains(&row) && (row < first || is_earlier(column as u64)));
            found.map(|(row, column)| self.geometry.start(0, row) + column)
        };
        let Some(place) = place.filter(|_| plane.saturating_add(T::CELLS.max(1)) <= self.planes) else {
            return Err(declined());
        };
        // SAFETY: the place is inside a plane, in a segment that is done or is this job's, which is not writing now.
        let value =
            by_width!(self.cells, cells => unsafe { read(cells.add(plane * self.plane_len + place), self.plane_len) });
        value.ok_or_else(declined)
    }
}

/// # Safety
/// `T::CELLS` cells may be read, from `first` on and `plane_len` apart.
#[inline(always)]
unsafe fn read<T: Stored, C: Cell>(first: *const C, plane_len: usize) -> Option<T> {
    T::from_cells(
        #[inline(always)]
        // SAFETY: anyone may implement `Stored`, so the part is checked here. The caller vouches for the rest.
        |part| if part < T::CELLS { unsafe { *first.add(part * plane_len) } } else { C::default() },
    )
}

impl Lanes<'_> {
    /// Computes and stores the batch's entries, given each one's mask. `define` must be `#[inline(always)]`.
    #[inline(always)]
    pub fn one_by_one<T: Stored, const K: usize>(
        &mut self,
        plane: usize,
        define: impl Fn(Earlier, i64) -> Result<T>,
    ) -> Result<()> {
        let (geometry, (cells_now, planes)) = (self.sheet.geometry, self.sheet.cells());
        let (last, block) = (geometry.width as u64 - 1, self.pass.block.clone().ok_or_else(declined)?);
        let flip = if geometry.extents[geometry.along].down { last } else { 0 };
        let barred = !((self.own(0) as u64 ^ flip | (SEGMENT as u64 - 1)) & last);
        let (rows, plane_len) = ([self.pass.oldest, block.start, block.end], geometry.kept * geometry.width);
        let mut values = [row(0); K];
        self.vectors.run_scalar(
            #[inline(always)]
            || {
                // The loop is compiled for each width, from which Rust's compiler learns what cannot overflow.
                let (first, columns) = self.columns();
                macro_rules! each {
                    ($cells:expr) => {
                        for (lane, &column) in columns.iter().enumerate() {
                            let earlier = Earlier { cells: $cells, geometry, planes, plane_len, rows, flip, barred };
                            let entry: [i64; K] = cells(define(earlier, first | i64::from(column))?)?;
                            (0..K).for_each(|part| values[part].0[lane] = entry[part]);
                        }
                    };
                }
                match cells_now {
                    Width::Byte(cells) => each!(Width::Byte(cells)),
                    Width::Half(cells) => each!(Width::Half(cells)),
                    Width::Word(cells) => each!(Width::Word(cells)),
                }
                Ok(())
            },
        )?;
        values.iter().zip(plane..).try_for_each(|(values, plane)| self.store(plane, values))
    }
}

#[cfg(test)]
#[test]
fn a_value_cannot_read_past_its_cells() {
    #[derive(Clone)]
    struct Greedy([i64; 2]);
    impl Stored for Greedy {
        const CELLS: usize = 1;
        fn from_cells<C: Cell>(cell: impl Fn(usize) -> C) -> Option<Self> {
            Some(Greedy([cell(0).into(), cell(1).into()]))
        }
    }
    // SAFETY: the one cell of a `Greedy` may be read.
    assert_eq!(unsafe { read::<Greedy, i64>([7, 9].as_ptr(), 1) }.unwrap().0, [7, 0]);
}
