//! The values that tables hold, and their form as cells.

use super::cells::{Cell, NONE, UNKNOWN};
use crate::base::{declined, Result};
use crate::value::{Count, Mask};
use std::mem::size_of;

/// How a value lies in cells.
#[derive(Clone, Copy)]
pub struct Storage {
    /// How many it takes, or 0 for the types that have no such form.
    pub cells: usize,
    pub(crate) is_real: bool,
    pub(crate) is_maybe: bool,
    pub(crate) is_list: bool,
}

const ONE_CELL: Storage = Storage { cells: 1, is_real: false, is_maybe: false, is_list: false };

pub trait Stored: Clone {
    const STORAGE: Storage = Storage { cells: 0, ..ONE_CELL };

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
pub fn cells<T: Stored, const K: usize>(value: T) -> Result<[i64; K]> {
    let cells = std::array::from_fn(|part| value.cell(part));
    if cells.contains(&UNKNOWN) {
        return Err(declined());
    }
    Ok(cells)
}

macro_rules! one_cell {
    ($kind:ty, $form:expr, $from:expr, $to:expr) => {
        impl Stored for $kind {
            const STORAGE: Storage = $form;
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
one_cell!(i64, ONE_CELL, |cell| cell, |value: i64| value.max(UNKNOWN));
one_cell!(char, ONE_CELL, |cell| char::from_u32(cell as u32).unwrap_or_default(), |own| own as i64);
one_cell!(bool, ONE_CELL, |cell| cell != 0, i64::from);
// The bits of `NONE` are those of -0, which adding 0 turns into 0.
one_cell!(f64, Storage { is_real: true, ..ONE_CELL }, |cell| f64::from_bits(cell as u64), |real: f64| (real + 0.0)
    .to_bits()
    as i64);
one_cell!(Mask, ONE_CELL, |cell| Mask(cell as u64 as u128), |mask: Mask| i64::try_from(mask.0).unwrap_or(UNKNOWN));

impl<T: Stored> Stored for Option<T> {
    const STORAGE: Storage = Storage { is_maybe: true, ..T::STORAGE };
    #[inline(always)]
    fn from_cells<C: Cell>(cell: impl Fn(usize) -> C) -> Option<Self> {
        let first = cell(0);
        let value = T::from_cells(
            #[inline(always)]
            |part| if part == 0 { first } else { cell(part) },
        );
        (value.is_some() || first.into() == C::LEAST).then_some(value)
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
    const STORAGE: Storage = Storage { cells: N * T::STORAGE.cells, is_list: true, ..T::STORAGE };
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
impl Stored for crate::io::Printed {}
