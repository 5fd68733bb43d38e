//! A table's indices, and the place of each entry in the order of filling. A mask counts as its integer.

use crate::base::{At, Error};

/// The values `low..=low + last` of one index, unless `empty`.
#[derive(Clone, Copy)]
pub struct Axis {
    low: i128,
    last: u128,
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
    pub(super) fn bits(self) -> f64 {
        (self.last as f64 + 1.0).log2()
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

pub(super) struct Grid<const N: usize> {
    pub name: &'static str,
    /// Saturates, and places wrap, only in tables far too large to be dense.
    pub len: u128,
    pub axes: [Axis; N],
    order: [(usize, bool); N],
    origin: usize,
    strides: [usize; N],
}

impl<const N: usize> Grid<N> {
    pub fn new(name: &'static str, axes: [Axis; N], order: [(usize, bool); N]) -> Self {
        let (mut len, mut origin, mut strides) = (1u128, 0usize, [0; N]);
        for &(axis, down) in order.iter().rev() {
            let Axis { last, empty, .. } = axes[axis];
            strides[axis] = len as usize;
            if down {
                origin = origin.wrapping_add(strides[axis].wrapping_mul(last as usize));
                strides[axis] = strides[axis].wrapping_neg();
            }
            len = if empty { 0 } else { len.saturating_mul(last.saturating_add(1)) };
        }
        Grid { name, len, axes, order, origin, strides }
    }

    pub fn in_index_order(&self) -> Self {
        Grid::new(self.name, self.axes, std::array::from_fn(|axis| (axis, false)))
    }

    #[inline(always)]
    pub fn place(&self, indices: [i128; N]) -> Option<usize> {
        let mut place = self.origin;
        for ((index, axis), stride) in indices.iter().zip(&self.axes).zip(self.strides) {
            let offset = index.wrapping_sub(axis.low) as u128;
            if offset > axis.last {
                return None;
            }
            place = place.wrapping_add((offset as usize).wrapping_mul(stride));
        }
        Some(place)
    }

    pub fn indices(&self, mut place: usize) -> [i128; N] {
        let mut indices = [0; N];
        for &(axis, down) in self.order.iter().rev() {
            let (low, len) = (self.axes[axis].low, (self.axes[axis].last as usize).saturating_add(1));
            indices[axis] = low + if down { len - 1 - place % len } else { place % len } as i128;
            place /= len;
        }
        indices
    }

    /// Moves to the indices of the next place.
    #[inline(always)]
    pub fn advance(&self, indices: &mut [i128; N]) {
        for &(axis, down) in self.order.iter().rev() {
            let (low, high) = (self.axes[axis].low, self.axes[axis].low + self.axes[axis].last as i128);
            let (first, last, step) = if down { (high, low, -1) } else { (low, high, 1) };
            if indices[axis] != last {
                indices[axis] += step;
                return;
            }
            indices[axis] = first;
        }
    }
}
