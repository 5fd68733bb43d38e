//! The one interface through which engines add paths up.

use super::goal::Answer;
use crate::base::Zeroed;
use crate::value::Count;

/// `add` joins alternative paths, and `mul` joins consecutive ones.
///
/// The laws, which hold of answers while totals stay in the instance's range: both operations are associative and
/// commutative, with the identities `zero` and `one`; `mul` distributes over `add`; and `zero` times anything is `zero`.
pub trait Semiring: Copy + Send + Sync {
    /// A total over some paths, or a move's weight.
    type Value: Clone + PartialEq + Send + Sync;

    /// The total of no paths.
    fn zero(self) -> Self::Value;
    /// The total of the empty path.
    fn one(self) -> Self::Value;
    /// The total of one move, from the weight that the spec gives it.
    fn weight(self, amount: i64) -> Self::Value;
    fn add(self, a: &Self::Value, b: &Self::Value) -> Self::Value;
    fn mul(self, a: &Self::Value, b: &Self::Value) -> Self::Value;
    fn answer(self, total: &Self::Value) -> Answer;

    /// Adds to `total` the paths of `paths`, each extended by a move of this weight.
    #[inline]
    fn extend(self, total: &mut Self::Value, paths: &Self::Value, amount: i64) {
        *total = self.add(total, &self.mul(paths, &self.weight(amount)));
    }

    /// The total of some paths, each extended by a move of its weight.
    #[inline(always)]
    fn weighted_sum<'v>(self, terms: impl Iterator<Item = (&'v Self::Value, i64)>) -> Self::Value
    where
        Self::Value: 'v,
    {
        let mut sum = self.zero();
        terms.for_each(|(paths, amount)| self.extend(&mut sum, paths, amount));
        sum
    }

    /// `weighted_sum`, of totals that are not kept anywhere.
    fn sum_of(self, terms: impl IntoIterator<Item = (Self::Value, i64)>) -> Self::Value {
        let mut total = self.zero();
        terms.into_iter().for_each(|(paths, amount)| self.extend(&mut total, &paths, amount));
        total
    }

    /// Whether it is the total of no paths, which an instance may hold in several ways.
    fn is_zero(self, total: &Self::Value) -> bool {
        *total == self.zero()
    }

    /// Whether some total so far is wrong, because it did not fit.
    fn overflowed(self) -> bool {
        false
    }

    /// The answer of a total that fitted the narrower semiring which ran before this one.
    fn widened(self, count: &Count) -> Self::Value {
        self.weight(count.to_i64().expect("only `Exact` follows 128 bits"))
    }

    fn heap_bytes(_: &Self::Value) -> usize {
        0
    }
}

/// A semiring whose values are plain cells, so that a loop over them becomes vector code.
///
/// The law: `finish` of a sum that is trimmed after each `add_product` is the sum of those products.
pub trait Lanes: Semiring<Value = <Self as Lanes>::Cell> {
    type Cell: Zeroed + PartialEq;
    /// A sum of products that is not yet reduced to a cell.
    type Sum: Copy + Send;

    fn empty(self) -> Self::Sum;
    fn add_product(self, sum: Self::Sum, a: Self::Cell, b: Self::Cell) -> Self::Sum;
    fn finish(self, sum: Self::Sum) -> Self::Cell;

    /// Makes room in a sum for the next product, or for `finish`.
    #[inline(always)]
    fn trim(self, sum: Self::Sum) -> Self::Sum {
        sum
    }

    /// Whether a sum of any cells times these weights could need that.
    fn needs_trim(self, _amounts: impl Iterator<Item = i64>) -> bool {
        false
    }
}

/// A semiring whose sums need no reducing, and which so has `Lanes` as it is.
pub trait Plain: Semiring {}

impl<S: Plain> Lanes for S
where
    S::Value: Zeroed,
{
    type Cell = S::Value;
    type Sum = S::Value;
    #[inline(always)]
    fn empty(self) -> S::Value {
        self.zero()
    }
    #[inline(always)]
    fn add_product(self, sum: S::Value, a: S::Value, b: S::Value) -> S::Value {
        self.add(&sum, &self.mul(&a, &b))
    }
    #[inline(always)]
    fn finish(self, sum: S::Value) -> S::Value {
        sum
    }
}

/// A semiring that can subtract, as the inverse of a transform must. The law: `sub` undoes `add`.
pub trait Ring: Lanes {
    fn sub(self, a: Self::Cell, b: Self::Cell) -> Self::Cell;
}

/// Work that can be done in any semiring. `Goal::evaluate` picks it.
pub trait Pass {
    type Output;
    /// Whether an exact count or a best sum is first tried in words. A pass may then stop as soon as they overflow, and
    /// is run again in wider ones. That does not pay where the time goes on finding the moves anew.
    const STARTS_NARROW: bool;

    fn evaluate<S: Semiring>(&mut self, ring: S) -> Self::Output;

    /// Those that a pass which starts narrow has found.
    fn answers(_: &Self::Output) -> &[Answer] {
        &[]
    }
}
