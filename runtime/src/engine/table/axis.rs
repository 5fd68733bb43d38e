//! A table's indices. A mask counts as its integer.

use crate::base::{At, Error};
use crate::value::Mask;

/// The values `low..=low + last` of one index, unless `empty`.
#[derive(Clone, Copy)]
pub struct Axis {
    pub(super) low: i128,
    pub(super) last: u128,
    empty: bool,
}

pub fn int_axis(low: i64, high: i64) -> Axis {
    match high < low {
        // No index is this large, so every read is outside.
        true => Axis { low: i128::MAX, last: 0, empty: true },
        false => Axis { low: low.into(), last: high.abs_diff(low).into(), empty: false },
    }
}

pub fn mask_axis(width: i64) -> Axis {
    Axis { low: 0, last: crate::value::all(width).0, empty: false }
}

impl Axis {
    pub(crate) fn bits(self) -> f64 {
        (self.last as f64 + 1.0).log2()
    }

    /// Saturates, only in tables far too large to be dense.
    pub(crate) fn entries(axes: &[Axis]) -> u128 {
        axes.iter().map(|axis| if axis.empty { 0 } else { axis.last.saturating_add(1) }).fold(1, u128::saturating_mul)
    }

    /// The least value and the number of values, if a table could hold them all.
    pub(super) fn extent(self) -> Option<(i64, usize)> {
        let len = usize::try_from(self.last).ok().filter(|&last| last as u64 >> 40 == 0 && !self.empty)? + 1;
        Some((self.low as i64, len))
    }
}

#[cold]
pub fn outside(table: &str, indices: &[i128], at: At) -> Error {
    at.fault(format_args!("the index {indices:?} is outside the table `{table}`"))
}

/// A mask as an index. One too large for that is outside every table.
#[inline(always)]
pub fn mask_index(mask: Mask) -> i64 {
    u64::try_from(mask.0).unwrap_or(u64::MAX) as i64
}

#[inline(always)]
pub fn index_mask(index: i64) -> Mask {
    Mask(index as u64 as u128)
}
