//! Where each entry of a dense table lies among its cells.
//!
//! The slowest axes number the *layers*, which are stored in the order of filling. A layer has a *plane* for each cell
//! of an entry, and for each further table that is filled with it.

use super::pair::Numbered;
use super::Axis;
use crate::base::{declined, Result};
use crate::batch::{Term, Tracer};
use std::ops::Range;
use std::sync::Arc;

/// The most indices of a dense table.
pub const MAX_AXES: usize = 8;

#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    pub low: i64,
    pub len: usize,
    /// Negative for an index that falls.
    pub stride: i64,
}

#[derive(Clone, Default)]
pub(super) struct Geometry {
    pub extents: [Extent; MAX_AXES],
    /// From the slowest axis to the fastest.
    pub order: Vec<usize>,
    pub origin: usize,
    pub planes: usize,
    /// The cells of one plane of a layer, and of the whole table.
    pub plane: usize,
    pub len: usize,
    /// The cells that share a value of the slowest index.
    pub slab: usize,
    /// Places wrap round at this many cells, if it is less than `len`.
    pub kept: usize,
    /// If the fastest axis is a mask whose low positions are stored by their number: the place of each set of them.
    pub ranks: Vec<i32>,
    /// The unused cells after each row.
    pub padding: usize,
    /// If two indices are stored by their numbers. The extents are then those of the numbers.
    #[cfg(not(bitdp_without = "lanes"))]
    pub pair: Option<Arc<Numbered>>,
}

/// The quotient and the remainder. Most sizes are powers of two, and a division takes as long as a short strip.
#[inline(always)]
pub(super) fn divided(number: usize, size: usize) -> (usize, usize) {
    match size.is_power_of_two() {
        true => (number >> size.trailing_zeros(), number & (size - 1)),
        false if number < size => (0, number),
        false => (number / size, number % size),
    }
}

/// The place of an entry in the first plane, before any ranking or wrapping.
#[inline(always)]
pub(super) fn linear<const N: usize>(extents: &[Extent], origin: usize, indices: [i64; N]) -> Option<usize> {
    let mut place = origin;
    for (index, extent) in indices.into_iter().zip(extents) {
        let offset = index.wrapping_sub(extent.low) as u64;
        if offset >= extent.len as u64 {
            return None;
        }
        place = place.wrapping_add(offset.wrapping_mul(extent.stride as u64) as usize);
    }
    Some(place)
}

/// The parts of a geometry that place an entry.
#[derive(Clone, Copy)]
pub(super) struct Places<'a, const N: usize> {
    extents: [Extent; N],
    origin: usize,
    ranks: &'a [i32],
    fastest: usize,
    #[cfg(not(bitdp_without = "lanes"))]
    pair: Option<&'a Numbered>,
}

impl<const N: usize> Places<'_, N> {
    /// The place of an entry in the first plane, before any wrapping.
    #[inline(always)]
    pub fn of(self, indices: [i64; N]) -> Option<usize> {
        #[cfg(not(bitdp_without = "lanes"))]
        if let Some(pair) = self.pair {
            let mut numbers = indices;
            return pair.number(&mut numbers).and_then(|()| linear(&self.extents, self.origin, numbers));
        }
        let (place, low) = (linear(&self.extents, self.origin, indices)?, self.ranks.len().wrapping_sub(1));
        if self.ranks.is_empty() {
            return Some(place);
        }
        let set = (0..N).fold(0, |set, axis| if axis == self.fastest { indices[axis] as usize } else { set }) & low;
        Some(place - set + self.ranks[set] as usize)
    }
}

impl Geometry {
    /// `order` has each axis with whether it falls, and its first `layered` number the layers. With a `reach`, an
    /// entry reads no further back than that on the slowest axis, and no earlier slab is kept. A row is the axes from the rank that
    /// `rows` gives, with its padding.
    pub fn new(
        axes: &[Axis],
        order: &[(usize, bool)],
        layered: usize,
        planes: usize,
        reach: Option<usize>,
        rows: (usize, usize),
    ) -> Result<Self> {
        let mut geometry = Geometry {
            order: order.iter().map(|axis| axis.0).collect(),
            planes,
            len: 1,
            padding: rows.1,
            ..Geometry::default()
        };
        for rank in (0..=order.len()).rev() {
            if let Some(&(axis, down)) = order.get(rank) {
                let ((low, len), stride) = (axes[axis].extent().ok_or_else(declined)?, geometry.len);
                (geometry.slab, geometry.len) =
                    (stride, stride.checked_mul(len).filter(|&all| all >> 50 == 0).ok_or_else(declined)?);
                geometry.extents[axis] =
                    Extent { low, len, stride: if down { -(stride as i64) } else { stride as i64 } };
                geometry.origin += if down { geometry.len - stride } else { 0 };
            }
            geometry.len += if rank == rows.0 { rows.1 } else { 0 };
            if rank == layered {
                (geometry.plane, geometry.len) = (geometry.len, geometry.len * planes);
            }
        }
        let ring = reach.filter(|_| layered > 0).map(|reach| (reach + 1).saturating_mul(geometry.slab));
        geometry.kept = ring.map_or(geometry.len, |ring| ring.min(geometry.len));
        Ok(geometry)
    }

    pub fn layer(&self) -> usize {
        self.plane * self.planes
    }

    #[inline(always)]
    pub fn places<const N: usize>(&self) -> Places<'_, N> {
        Places {
            extents: std::array::from_fn(|axis| self.extents.get(axis).copied().unwrap_or_default()),
            origin: self.origin,
            ranks: &self.ranks,
            fastest: if N == 1 { 0 } else { self.order.last().copied().unwrap_or(0) },
            #[cfg(not(bitdp_without = "lanes"))]
            pair: self.pair.as_deref().filter(|_| N > 1),
        }
    }

    /// The inverse of `linear`.
    pub fn indices(&self, mut place: usize) -> [i64; MAX_AXES] {
        let mut indices = [0; MAX_AXES];
        for &axis in &self.order {
            let Extent { low, len, stride } = self.extents[axis];
            let (offset, rest) = divided(place, stride.unsigned_abs() as usize);
            // The planes of a layer lie between two axes.
            let offset = divided(offset, len).1;
            (indices[axis], place) = (low + if stride < 0 { len - 1 - offset } else { offset } as i64, rest);
        }
        indices
    }

    /// The places that are still held once those before `end` are filled, or are being filled.
    pub fn held(&self, end: usize) -> Range<usize> {
        if self.kept == self.len {
            0..end
        } else {
            end.next_multiple_of(self.slab).saturating_sub(self.kept)..end
        }
    }

    /// Those of the `known` places that lie in one run of cells with this one: the first, and their cells.
    pub fn run_around(&self, place: usize, known: &Range<usize>) -> Option<(usize, Range<usize>)> {
        known.contains(&place).then(|| {
            let turn = place - divided(place, self.kept).1;
            let first = turn.max(known.start);
            (first, first - turn..(known.end - turn).min(self.kept))
        })
    }

    /// `Places::of`, in a trace.
    pub fn traced(&self, lanes: &Tracer, plane: usize, indices: &[Term]) -> Term {
        let (mut place, mut indices) = (lanes.of((self.origin + plane * self.plane) as i64), indices.to_vec());
        self.pair.iter().for_each(|pair| pair.traced(lanes, &mut indices));
        for (axis, (&index, &Extent { low, len, stride })) in indices.iter().zip(&self.extents).enumerate() {
            let mut offset = lanes.sub(lanes.within(index, low, low + (len as i64 - 1)), lanes.of(low));
            if !self.ranks.is_empty() && self.order.last() == Some(&axis) {
                let last = self.ranks.len() as i64 - 1;
                let rank = lanes.listed(&self.ranks, last, lanes.and(offset, lanes.of(last)));
                offset = lanes.add(lanes.and(offset, lanes.of(!last)), rank);
            }
            place = lanes.add(place, lanes.mul(offset, lanes.of(stride)));
        }
        place
    }
}
