//! The inner loops of convolutions and splits, for any semiring, and in `Words` for those whose sums are words.

use crate::algebra::{Bottleneck, Checked, Costs, Lanes, Modular, RealCosts, Semiring, SmallModular, Wrapping};
use crate::base::Words;
use crate::engine::table::NONE;

/// Columns that are multiplied together.
pub(super) const GROUP: usize = 16;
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

/// The `N` items from `first` on.
#[inline(always)]
pub(super) fn part<T, const N: usize>(items: &[T], first: usize) -> &[T; N] {
    items[first..first + N].try_into().expect("the slice has N items")
}

pub(super) trait Products: Lanes {
    /// The parts of splits are kept as words.
    fn of_word(word: i64) -> Self::Cell;

    /// A table's cell as a part, unless it is too large.
    #[inline(always)]
    fn part(self, cell: i64) -> Option<i64> {
        Some(cell)
    }

    #[inline(always)]
    fn add_term(self, sum: Self::Sum, a: i64, b: i64) -> Self::Sum {
        self.trim(self.add_product(sum, Self::of_word(a), Self::of_word(b)))
    }

    /// The sum for each two places of a block, over some pairs of blocks. Only places that do not meet are needed.
    #[inline(always)]
    fn outer_products<'a, W: Words>(self, pairs: impl Iterator<Item = [&'a Block<i64>; 2]>) -> Block<Block<Self::Sum>> {
        let mut sums = [[self.empty(); BLOCK]; BLOCK];
        for [a, b] in pairs {
            for (x, y) in DISJOINT {
                sums[x][y] = self.add_term(sums[x][y], a[x], b[y]);
            }
        }
        sums
    }

    /// For each lane, the sum of the products of some pairs.
    #[inline(always)]
    fn dot<'a, W: Words>(self, pairs: impl Iterator<Item = [&'a [Self::Cell; GROUP]; 2]>) -> [Self::Sum; GROUP]
    where
        Self::Cell: 'a,
    {
        let mut sums = [self.empty(); GROUP];
        for [a, b] in pairs {
            for lane in 0..GROUP {
                sums[lane] = self.trim(self.add_product(sums[lane], a[lane], b[lane]));
            }
        }
        sums
    }
}

macro_rules! plain_products {
    ($($ring:ty),*) => {$(
        impl Products for $ring {
            #[inline(always)]
            fn of_word(word: i64) -> Self::Cell {
                word.into()
            }
        }
    )*};
}
plain_products!(Modular, Wrapping<i128>, Checked<'_, i128>);

impl Products for Wrapping<i64> {
    #[inline(always)]
    fn of_word(word: i64) -> i64 {
        word
    }
    #[inline(always)]
    fn outer_products<'a, W: Words>(self, pairs: impl Iterator<Item = [&'a Block<i64>; 2]>) -> Block<Block<i64>> {
        in_vectors(
            pairs,
            0,
            #[inline(always)]
            |sums: W, a, b| sums.add(a.mul(b)),
        )
    }
}

impl Products for Bottleneck {
    #[inline(always)]
    fn of_word(word: i64) -> i64 {
        word
    }
    #[inline(always)]
    fn part(self, cell: i64) -> Option<i64> {
        if cell == NONE {
            return Some(self.zero());
        }
        (cell.abs() < i64::MAX).then(|| self.weight(cell))
    }
    #[inline(always)]
    fn outer_products<'a, W: Words>(self, pairs: impl Iterator<Item = [&'a Block<i64>; 2]>) -> Block<Block<i64>> {
        in_vectors(
            pairs,
            self.empty(),
            #[inline(always)]
            |sums: W, a, b| sums.min(a.max(b)),
        )
    }
}

impl Products for RealCosts {
    #[inline(always)]
    fn of_word(word: i64) -> i64 {
        word
    }
    #[inline(always)]
    fn part(self, cell: i64) -> Option<i64> {
        if cell == NONE {
            return Some(self.zero());
        }
        (f64::from_bits(cell as u64).abs() < f64::MAX / 2.0).then(|| self.weight(cell))
    }
    #[inline(always)]
    fn outer_products<'a, W: Words>(self, pairs: impl Iterator<Item = [&'a Block<i64>; 2]>) -> Block<Block<i64>> {
        in_vectors(
            pairs,
            self.empty(),
            #[inline(always)]
            |sums: W, a, b| sums.min_real_sum(a, b),
        )
    }
}

impl Products for Costs<i64> {
    #[inline(always)]
    fn of_word(word: i64) -> i64 {
        word
    }
    #[inline(always)]
    fn part(self, cell: i64) -> Option<i64> {
        if cell == NONE {
            return Some(self.zero());
        }
        (cell.unsigned_abs() < 1 << 59).then(|| self.weight(cell))
    }
    #[inline(always)]
    fn outer_products<'a, W: Words>(self, pairs: impl Iterator<Item = [&'a Block<i64>; 2]>) -> Block<Block<i64>> {
        in_vectors(
            pairs,
            self.empty(),
            #[inline(always)]
            |sums: W, a, b| sums.min(a.add(b)),
        )
    }
}

#[inline(always)]
fn add_products<W: Words>(ring: SmallModular, sums: W, a: W, b: W) -> W {
    sums.add(a.mul_halves(b)).below(W::splat(ring.ceiling as i64))
}

impl Products for SmallModular {
    #[inline(always)]
    fn of_word(word: i64) -> i32 {
        word as i32
    }
    #[inline(always)]
    fn outer_products<'a, W: Words>(self, pairs: impl Iterator<Item = [&'a Block<i64>; 2]>) -> Block<Block<u64>> {
        let sums = in_vectors(
            pairs,
            0,
            #[inline(always)]
            |sums: W, a, b| add_products(self, sums, a, b),
        );
        sums.map(|sums| sums.map(|sum| sum as u64))
    }
    #[inline(always)]
    fn dot<'a, W: Words>(self, pairs: impl Iterator<Item = [&'a [i32; GROUP]; 2]>) -> [u64; GROUP] {
        let (mut sums, mut lanes) = ([W::splat(0); 2], [0; GROUP]);
        for [a, b] in pairs {
            for (half, sums) in sums.iter_mut().enumerate() {
                *sums = add_products(self, *sums, W::widen(part(a, 8 * half)), W::widen(part(b, 8 * half)));
            }
        }
        let sums = [sums[0].lanes(), sums[1].lanes()];
        for lane in 0..GROUP {
            lanes[lane] = sums[lane / 8][lane % 8] as u64;
        }
        lanes
    }
}
