//! The values that tables hold, and their form as cells.

use super::cells::{Cell, NONE, UNKNOWN};
use super::declined;
use crate::base::Result;
use crate::value::{Count, Mask};
use std::mem::size_of;

/// Toggled in the bits of a real, so that the cells of `NONE` and `UNKNOWN` fall on no finite one.
const REAL_MARK: i64 = 0x7ff8 << 48;

pub trait Stored: Clone {
    /// How many cells a value takes, or 0 for the types that have no such form.
    const CELLS: usize = 0;

    fn from_cells<C: Cell>(_: impl Fn(usize) -> C) -> Option<Self> {
        None
    }

    /// `UNKNOWN` if the value does not fit.
    fn cell(&self, _: usize) -> i64 {
        UNKNOWN
    }

    fn heap_bytes(&self) -> usize {
        0
    }
}

#[inline(always)]
pub fn real_cell(value: f64) -> i64 {
    value.to_bits() as i64 ^ REAL_MARK
}

#[inline(always)]
pub fn cell_real(cell: i64) -> f64 {
    f64::from_bits((cell ^ REAL_MARK) as u64)
}

#[inline(always)]
pub fn cells<T: Stored, const K: usize>(value: T) -> Result<[i64; K]> {
    let cells = std::array::from_fn(|part| value.cell(part));
    if cells.contains(&UNKNOWN) {
        return Err(declined());
    }
    Ok(cells)
}

#[inline(always)]
pub fn from_cells<T: Stored, const K: usize>(cells: [i64; K]) -> Result<T> {
    T::from_cells(
        #[inline(always)]
        |part| cells[part],
    )
    .ok_or_else(declined)
}

macro_rules! one_cell {
    ($kind:ty, $from:expr, $to:expr) => {
        impl Stored for $kind {
            const CELLS: usize = 1;
            #[inline(always)]
            fn from_cells<C: Cell>(cell: impl Fn(usize) -> C) -> Option<Self> {
                Some(cell(0).into()).filter(|&cell| cell > C::LEAST + 1).map($from)
            }
            #[inline(always)]
            fn cell(&self, _: usize) -> i64 {
                $to(*self)
            }
        }
    };
}
one_cell!(i64, |cell| cell, |value: i64| value.max(UNKNOWN));
one_cell!(bool, |cell| cell != 0, i64::from);
one_cell!(f64, cell_real, real_cell);
one_cell!(Mask, |cell| Mask(cell as u64 as u128), |mask: Mask| i64::try_from(mask.0).unwrap_or(UNKNOWN));

impl<T: Stored> Stored for Option<T> {
    const CELLS: usize = T::CELLS;
    #[inline(always)]
    fn from_cells<C: Cell>(cell: impl Fn(usize) -> C) -> Option<Self> {
        // With no branch on `none`, the cache misses of many reads overlap.
        let present = cell(0).into() != C::LEAST;
        let value = T::from_cells(
            #[inline(always)]
            |part| crate::base::select(present, cell(part), C::default()),
        )?;
        Some(present.then_some(value))
    }
    #[inline(always)]
    fn cell(&self, part: usize) -> i64 {
        self.as_ref().map_or(NONE, |value| value.cell(part))
    }
    fn heap_bytes(&self) -> usize {
        self.as_ref().map_or(0, T::heap_bytes)
    }
}

impl<T: Stored + Copy, const N: usize> Stored for [T; N] {
    const CELLS: usize = N * T::CELLS;
    #[inline(always)]
    fn from_cells<C: Cell>(cell: impl Fn(usize) -> C) -> Option<Self> {
        let mut items = [T::from_cells(|_| cell(0))?; N];
        for (part, item) in items.iter_mut().enumerate().skip(1) {
            *item = T::from_cells(|_| cell(part))?;
        }
        Some(items)
    }
    #[inline(always)]
    fn cell(&self, part: usize) -> i64 {
        self[part].cell(0)
    }
}

impl<T: Stored> Stored for Vec<T> {
    fn heap_bytes(&self) -> usize {
        16 + self.capacity() * size_of::<T>() + self.iter().map(T::heap_bytes).sum::<usize>()
    }
}

impl Stored for &'static str {}
impl Stored for Count {}
