//! How the path aggregates add paths up and extend them by a move.

use super::goal::Answer;
use crate::value::{mod_add, mod_mul, Count};
use std::cell::Cell;
use std::marker::PhantomData;

pub trait Ring: Copy {
    type Value: Clone + PartialEq;
    /// The total of no paths.
    fn zero(self) -> Self::Value;
    /// The total of the empty path.
    fn one(self) -> Self::Value;
    /// Adds to `total` the paths of `paths`, each extended by a move of this weight.
    fn extend(self, total: &mut Self::Value, paths: &Self::Value, weight: i64);
    fn answer(self, total: Self::Value) -> Answer;
    fn heap_bytes(_: &Self::Value) -> usize {
        0
    }
    /// Whether some total so far is wrong, because it did not fit.
    fn overflowed(self) -> bool {
        false
    }
}

/// Exact counts for as long as they fit a `T`. The flag is set when one does not.
#[derive(Clone, Copy)]
pub struct Fitting<'a, T>(&'a Cell<bool>, PhantomData<T>);

impl<'a, T> Fitting<'a, T> {
    pub fn new(overflowed: &'a Cell<bool>) -> Self {
        overflowed.set(false);
        Fitting(overflowed, PhantomData)
    }
}

macro_rules! fitting {
    ($($int:ty),*) => {$(
        impl Ring for Fitting<'_, $int> {
            type Value = $int;
            fn zero(self) -> $int {
                0
            }
            fn one(self) -> $int {
                1
            }
            #[inline]
            fn extend(self, total: &mut $int, paths: &$int, weight: i64) {
                let more = if weight == 1 { Some(*paths) } else { paths.checked_mul(weight.into()) };
                match more.and_then(|more| total.checked_add(more)) {
                    Some(sum) => *total = sum,
                    None => self.0.set(true),
                }
            }
            fn answer(self, total: $int) -> Answer {
                Answer(Some(Count::wide(total.into())))
            }
            fn overflowed(self) -> bool {
                self.0.get()
            }
        }
    )*};
}
fitting!(i64, i128);

/// Takes a state's key, and the total of the paths that end there.
pub type Arrive<'a, R> = &'a mut dyn FnMut(&[u64], &<R as Ring>::Value) -> crate::base::Result<()>;

#[derive(Clone, Copy)]
pub struct Exact;

impl Ring for Exact {
    type Value = Count;
    fn zero(self) -> Count {
        0.into()
    }
    fn one(self) -> Count {
        1.into()
    }
    #[inline]
    fn extend(self, total: &mut Count, paths: &Count, weight: i64) {
        total.add_scaled(paths, weight);
    }
    fn answer(self, total: Count) -> Answer {
        Answer(Some(total))
    }
    fn heap_bytes(value: &Count) -> usize {
        value.heap_bytes()
    }
}

#[derive(Clone, Copy)]
pub struct Modular(pub i64);

impl Ring for Modular {
    type Value = i64;
    fn zero(self) -> i64 {
        0
    }
    fn one(self) -> i64 {
        1 % self.0
    }
    #[inline]
    fn extend(self, total: &mut i64, paths: &i64, weight: i64) {
        let paths = if weight == 1 { *paths } else { mod_mul(*paths, weight.rem_euclid(self.0), self.0) };
        *total = mod_add(*total, paths, self.0);
    }
    fn answer(self, total: i64) -> Answer {
        Answer(Some(total.into()))
    }
}

/// The least total of weights times a goal's `sign`. 128 bits hold the sum of 2^63 weights, so only the final answer
/// can overflow.
#[derive(Clone, Copy)]
pub struct Best {
    pub sign: i128,
}

pub const NO_PATH: i128 = i128::MAX;

impl Ring for Best {
    type Value = i128;
    fn zero(self) -> i128 {
        NO_PATH
    }
    fn one(self) -> i128 {
        0
    }
    #[inline]
    fn extend(self, total: &mut i128, paths: &i128, weight: i64) {
        if *paths != NO_PATH {
            *total = (*total).min(paths + self.sign * i128::from(weight));
        }
    }
    fn answer(self, total: i128) -> Answer {
        Answer((total != NO_PATH).then(|| Count::wide(total * self.sign)))
    }
}

/// Evaluates `$work` with `$ring` bound to the ring of a path goal.
macro_rules! with_ring {
    ($goal:expr, $ring:ident => $work:expr) => {
        match $goal {
            $crate::algebra::Goal::Count => {
                let $ring = $crate::algebra::Exact;
                $work
            }
            $crate::algebra::Goal::CountMod(p) => {
                let $ring = $crate::algebra::Modular(p);
                $work
            }
            goal => {
                let $ring = $crate::algebra::Best { sign: goal.sign().into() };
                $work
            }
        }
    };
}
pub(crate) use with_ring;
