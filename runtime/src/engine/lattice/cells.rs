//! The arithmetic of a table's cells, each written so that a loop over lanes becomes vector code.

use super::board::Move;
use crate::base::Zeroed;
use crate::value::{mod_add, mod_mul};

pub(super) trait Cells: Copy + Sync + 'static {
    type Cell: Zeroed;
    /// A total that is still being added to.
    type Sum: Copy;
    const EMPTY: Self::Sum;
    /// The weight of a move that is not there, and the value of a state with no path.
    const NONE: Self::Cell;
    /// The value of a path that has ended.
    fn one(self) -> Self::Cell;
    /// The weight of a move of this amount beside those of weight `known`.
    fn join(self, known: Self::Cell, amount: i64) -> Self::Cell;
    fn add(self, sum: Self::Sum, value: Self::Cell, weight: Self::Cell) -> Self::Sum;
    /// Makes room in a sum for the next `add`, or for `finish`.
    #[inline(always)]
    fn trim(self, sum: Self::Sum) -> Self::Sum {
        sum
    }
    /// Whether a sum of all these moves could need that.
    fn needs_trimming(self, _: &[&Move]) -> bool {
        false
    }
    fn finish(self, sum: Self::Sum) -> Self::Cell;
    fn read(self, cell: Self::Cell) -> Option<i64>;
}

/// The least sum of weights times `sign`. No path sums to more than `most`, and whatever is above it is no path.
#[derive(Clone, Copy)]
pub(super) struct Costs<T> {
    sign: i64,
    most: T,
}

macro_rules! costs {
    ($cell:ty, $none:expr, $add:ident) => {
        impl Costs<$cell> {
            /// `None` unless sums in `-least..=most` stay apart from "no path" plus a weight.
            pub fn new(sign: i64, least: u128, most: u128) -> Option<Self> {
                (least + most < $none as u128).then_some(Costs { sign, most: most as $cell })
            }
        }

        impl Cells for Costs<$cell> {
            type Cell = $cell;
            type Sum = $cell;
            const EMPTY: $cell = $none;
            const NONE: $cell = $none;
            fn one(self) -> $cell {
                0
            }
            fn join(self, known: $cell, amount: i64) -> $cell {
                known.min((self.sign * amount) as $cell)
            }
            #[inline(always)]
            fn add(self, sum: $cell, value: $cell, weight: $cell) -> $cell {
                sum.min(value.$add(weight))
            }
            #[inline(always)]
            fn finish(self, sum: $cell) -> $cell {
                if sum > self.most {
                    $none
                } else {
                    sum
                }
            }
            fn read(self, cell: $cell) -> Option<i64> {
                (cell <= self.most).then_some(self.sign * i64::from(cell))
            }
        }
    };
}
// Only 16-bit lanes saturate in one instruction; wider ones leave room for "no path" twice.
costs!(i16, i16::MAX, saturating_add);
costs!(i32, i32::MAX / 2, wrapping_add);
costs!(i64, i64::MAX / 2, wrapping_add);

/// Counts modulo a number below `2^31`, reduced once for each state.
#[derive(Clone, Copy)]
pub(super) struct SmallResidues {
    p: u32,
    inverse: f64,
    /// A multiple of `p` near `2^62`, which keeps a sum below that.
    excess: u64,
}

impl SmallResidues {
    pub const BITS: u32 = 31;

    pub fn new(p: i64) -> Option<Self> {
        let excess = (1u64 << 62).next_multiple_of(p as u64);
        (p >> Self::BITS == 0).then(|| SmallResidues { p: p as u32, inverse: 1.0 / p as f64, excess })
    }
}

impl Cells for SmallResidues {
    type Cell = u32;
    type Sum = u64;
    const EMPTY: u64 = 0;
    const NONE: u32 = 0;
    fn one(self) -> u32 {
        1 % self.p
    }
    fn join(self, known: u32, amount: i64) -> u32 {
        (known + amount.rem_euclid(self.p.into()) as u32) % self.p
    }
    #[inline(always)]
    fn add(self, sum: u64, value: u32, weight: u32) -> u64 {
        sum.wrapping_add(u64::from(value) * u64::from(weight))
    }
    #[inline(always)]
    fn trim(self, sum: u64) -> u64 {
        sum.min(sum.wrapping_sub(self.excess))
    }
    fn needs_trimming(self, moves: &[&Move]) -> bool {
        moves.iter().map(|one| u64::from(self.join(0, one.weight))).sum::<u64>() >> Self::BITS != 0
    }
    /// A sum of at most 2^19 products has a quotient below 2^41, which a float rounds to within one.
    #[inline(always)]
    fn finish(self, sum: u64) -> u32 {
        const ROUNDING: f64 = (1u64 << 52) as f64;
        let quotient = (sum as i64 as f64 * self.inverse + ROUNDING).to_bits() as u32;
        let rest = (sum as u32).wrapping_sub(quotient.wrapping_mul(self.p));
        rest.min(rest.wrapping_add(self.p))
    }
    fn read(self, cell: u32) -> Option<i64> {
        Some(cell.into())
    }
}

#[derive(Clone, Copy)]
pub(super) struct LargeResidues(pub i64);

impl Cells for LargeResidues {
    type Cell = i64;
    type Sum = i64;
    const EMPTY: i64 = 0;
    const NONE: i64 = 0;
    fn one(self) -> i64 {
        1
    }
    fn join(self, known: i64, amount: i64) -> i64 {
        mod_add(known, amount.rem_euclid(self.0), self.0)
    }
    #[inline(always)]
    fn add(self, sum: i64, value: i64, weight: i64) -> i64 {
        mod_add(sum, if weight <= 1 { value * weight } else { mod_mul(value, weight, self.0) }, self.0)
    }
    #[inline(always)]
    fn finish(self, sum: i64) -> i64 {
        sum
    }
    fn read(self, cell: i64) -> Option<i64> {
        Some(cell)
    }
}

/// A Grundy value as a single bit. It is at most the number of cells left, so it fits.
#[derive(Clone, Copy)]
pub(super) struct Nimbers;

impl Cells for Nimbers {
    type Cell = i64;
    type Sum = i64;
    const EMPTY: i64 = 0;
    const NONE: i64 = 0;
    fn one(self) -> i64 {
        0
    }
    fn join(self, _: i64, _: i64) -> i64 {
        !0
    }
    #[inline(always)]
    fn add(self, sum: i64, value: i64, weight: i64) -> i64 {
        sum | value & weight
    }
    #[inline(always)]
    fn finish(self, sum: i64) -> i64 {
        !sum & sum.wrapping_add(1)
    }
    fn read(self, cell: i64) -> Option<i64> {
        Some(cell.trailing_zeros().into())
    }
}
