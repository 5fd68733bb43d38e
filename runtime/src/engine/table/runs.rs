//! A run of consecutive masks whose entries need each other. What they need from outside the run has been folded in
//! vector lanes, and only the rest is computed one entry at a time.

use super::cells::UNKNOWN;
use super::lanes::{row, Lanes, Row, LANES};
use super::{cells, declined, from_cells, Stored};
use crate::base::Result;

/// The lanes by their number of positions, so that the processor can overlap those that follow each other.
const BY_SIZE: [u8; LANES] = {
    let (mut lanes, mut found, mut turn) = ([0; LANES], 0, 0);
    while found < LANES {
        if (turn % LANES).count_ones() as usize == turn / LANES {
            lanes[found] = (turn % LANES) as u8;
            found += 1;
        }
        turn += 1;
    }
    lanes
};

/// The entries of the run so far.
#[derive(Clone, Copy)]
pub struct Near<'a, const K: usize> {
    planes: &'a [Row<i64>; K],
    first: i64,
    along: usize,
}

impl<const K: usize> Near<'_, K> {
    /// The compiler has shown that the read is of this table and this row.
    #[inline(always)]
    pub fn entry<T: Stored, const N: usize>(self, _: usize, indices: [i64; N]) -> Result<T> {
        let lane = (indices[if N == 1 { 0 } else { self.along }] ^ self.first) as usize;
        if lane >= LANES {
            return Err(declined());
        }
        from_cells::<T, K>(std::array::from_fn(|plane| self.planes[plane].0[lane]))
    }
}

impl Lanes<'_> {
    /// Computes and stores the batch's entries, given each one's lane and mask. `define` must be `#[inline(always)]`.
    #[inline(always)]
    pub fn in_turn<T: Stored, const K: usize>(
        &mut self,
        define: impl Fn(Near<K>, usize, i64) -> Result<T>,
    ) -> Result<()> {
        let (geometry, count, first) = (self.sheet.geometry, self.batch.count, self.own(0));
        let (along, mut planes) = (geometry.along, [row(UNKNOWN); K]);
        let flip = if geometry.extents[along].down { count - 1 } else { 0 };
        for lane in
            BY_SIZE.iter().map(|&lane| usize::from(lane)).filter(|&lane| lane < count).map(|lane| (lane ^ flip) % LANES)
        {
            let entry: [i64; K] = cells(define(Near { planes: &planes, first, along }, lane, first | lane as i64)?)?;
            (0..K).for_each(|plane| planes[plane].0[lane] = entry[plane]);
        }
        planes.iter_mut().enumerate().try_for_each(|(plane, values)| {
            self.pad(values);
            self.store(plane, values)
        })
    }
}
