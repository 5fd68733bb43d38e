//! How the two parts of a split are put together, and the splits joined.

use super::arithmetic::{Arithmetic, LargeModulus, SmallModulus};
use super::words::Words;
use crate::engine::table::{NONE, UNKNOWN};

pub(super) const BLOCK: usize = 8;
pub(super) type Block<T> = [T; BLOCK];

/// The pairs of low parts that do not meet: each of their three positions is in one, the other or neither.
pub(super) const DISJOINT: [(usize, usize); 27] = {
    let (mut pairs, mut found, mut pair) = ([(0, 0); 27], 0, 0);
    while pair < BLOCK * BLOCK {
        if (pair / BLOCK) & (pair % BLOCK) == 0 {
            pairs[found] = (pair / BLOCK, pair % BLOCK);
            found += 1;
        }
        pair += 1;
    }
    pairs
};

/// `outer_products` in vectors, where it is cheaper to do every two places than to skip some.
#[inline(always)]
fn in_vectors<'a, W: Words>(
    pairs: impl Iterator<Item = [&'a Block<i64>; 2]>,
    empty: i64,
    add: impl Fn(W, W, W) -> W,
) -> Block<Block<i64>> {
    let (mut totals, mut lanes) = ([W::splat(empty); BLOCK], [[0; BLOCK]; BLOCK]);
    for [a, b] in pairs {
        for x in 0..BLOCK {
            totals[x] = add(totals[x], W::splat(a[x]), W::load(b));
        }
    }
    for x in 0..BLOCK {
        lanes[x] = totals[x].lanes();
    }
    lanes
}

pub(super) trait Semiring: Copy + Send + Sync {
    type Total: Copy + Send;
    const EMPTY: Self::Total;
    /// The part that takes a split out of the fold.
    const ZERO: i64;

    /// A cell as a part, unless it is too large.
    fn part(self, cell: i64) -> Option<i64> {
        Some(cell)
    }
    fn add_term(self, total: Self::Total, a: i64, b: i64) -> Self::Total;
    fn merge(self, a: Self::Total, b: Self::Total) -> Self::Total;
    fn cell(self, total: Self::Total) -> i64;

    /// The total for each two places of a block, over some pairs of blocks. Only places that do not meet are needed.
    #[inline(always)]
    fn outer_products<'a, W: Words>(
        self,
        pairs: impl Iterator<Item = [&'a Block<i64>; 2]>,
    ) -> Block<Block<Self::Total>> {
        let mut totals = [[Self::EMPTY; BLOCK]; BLOCK];
        for [a, b] in pairs {
            for (x, y) in DISJOINT {
                totals[x][y] = self.add_term(totals[x][y], a[x], b[y]);
            }
        }
        totals
    }
}

/// The greatest sum of two parts, each times `sign`.
#[derive(Clone, Copy)]
pub(super) struct Best {
    pub sign: i64,
}

impl Semiring for Best {
    type Total = i64;
    const EMPTY: i64 = 2 * Self::ZERO;
    const ZERO: i64 = -1 << 61;
    #[inline(always)]
    fn part(self, cell: i64) -> Option<i64> {
        if cell == NONE {
            return Some(Self::ZERO);
        }
        (cell.unsigned_abs() < 1 << 59).then(|| cell * self.sign)
    }
    #[inline(always)]
    fn add_term(self, total: i64, a: i64, b: i64) -> i64 {
        total.max(a.wrapping_add(b))
    }
    #[inline(always)]
    fn merge(self, a: i64, b: i64) -> i64 {
        a.max(b)
    }
    #[inline(always)]
    fn cell(self, total: i64) -> i64 {
        if total < -1 << 60 {
            return NONE;
        }
        total * self.sign
    }
    #[inline(always)]
    fn outer_products<'a, W: Words>(self, pairs: impl Iterator<Item = [&'a Block<i64>; 2]>) -> Block<Block<i64>> {
        in_vectors(
            pairs,
            Self::EMPTY,
            #[inline(always)]
            |total: W, a, b| total.max(a.add(b)),
        )
    }
}

/// The exact sum of products. A total that overflows stays at `i128::MIN`.
#[derive(Clone, Copy)]
pub(super) struct Exact;

impl Semiring for Exact {
    type Total = i128;
    const EMPTY: i128 = 0;
    const ZERO: i64 = 0;
    #[inline(always)]
    fn add_term(self, total: i128, a: i64, b: i64) -> i128 {
        self.merge(total, i128::from(a) * i128::from(b))
    }
    #[inline(always)]
    fn merge(self, a: i128, b: i128) -> i128 {
        a.checked_add(b).filter(|_| a != i128::MIN && b != i128::MIN).unwrap_or(i128::MIN)
    }
    fn cell(self, total: i128) -> i64 {
        i64::try_from(total).map_or(UNKNOWN, |total| total.max(UNKNOWN))
    }
}

impl Semiring for SmallModulus {
    type Total = u64;
    const EMPTY: u64 = 0;
    const ZERO: i64 = 0;
    #[inline(always)]
    fn add_term(self, total: u64, a: i64, b: i64) -> u64 {
        self.add_product(total, a as i32, b as i32)
    }
    #[inline(always)]
    fn merge(self, a: u64, b: u64) -> u64 {
        self.add_product(a, self.reduce(b), 1)
    }
    #[inline(always)]
    fn cell(self, total: u64) -> i64 {
        self.reduce(total).into()
    }
    #[inline(always)]
    fn outer_products<'a, W: Words>(self, pairs: impl Iterator<Item = [&'a Block<i64>; 2]>) -> Block<Block<u64>> {
        let totals = in_vectors(
            pairs,
            0,
            #[inline(always)]
            |total: W, a, b| self.add_products(total, a, b),
        );
        totals.map(|totals| totals.map(|total| total as u64))
    }
}

impl Semiring for LargeModulus {
    type Total = u128;
    const EMPTY: u128 = 0;
    const ZERO: i64 = 0;
    #[inline(always)]
    fn add_term(self, total: u128, a: i64, b: i64) -> u128 {
        self.add_product(total, a, b)
    }
    fn merge(self, a: u128, b: u128) -> u128 {
        self.add_product(a, self.reduce(b), 1)
    }
    fn cell(self, total: u128) -> i64 {
        self.reduce(total)
    }
}
