//! The sum of the products of weights, in each kind of number but residues.

use super::goal::Answer;
use super::semiring::{Lanes, Plain, Ring, Semiring};
use crate::value::{big, big_add, big_mul, Count};
use std::marker::PhantomData;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

#[derive(Clone, Copy)]
pub struct Exact;

impl Semiring for Exact {
    type Value = Count;
    fn zero(self) -> Count {
        0.into()
    }
    fn one(self) -> Count {
        1.into()
    }
    fn weight(self, amount: i64) -> Count {
        amount.into()
    }
    fn add(self, a: &Count, b: &Count) -> Count {
        big_add(a, b)
    }
    fn mul(self, a: &Count, b: &Count) -> Count {
        big_mul(a, b)
    }
    fn answer(self, total: &Count) -> Answer {
        Answer::of(total.clone())
    }
    #[inline]
    fn extend(self, total: &mut Count, paths: &Count, amount: i64) {
        total.add_scaled(paths, amount);
    }
    fn widened(self, count: &Count) -> Count {
        count.clone()
    }
    fn heap_bytes(value: &Count) -> usize {
        value.heap_bytes()
    }
}

/// Exact for as long as counts fit a `T`. The flag is set when one does not.
#[derive(Clone, Copy)]
pub struct Checked<'a, T>(&'a AtomicBool, PhantomData<T>);

impl<'a, T: Default> Checked<'a, T> {
    pub fn new(overflowed: &'a AtomicBool) -> Self {
        Checked(overflowed, PhantomData)
    }

    #[inline]
    fn fitted(self, result: Option<T>) -> T {
        result.unwrap_or_else(|| {
            self.0.store(true, Relaxed);
            T::default()
        })
    }
}

/// Exact wherever a bound shows that the final result fits a `T`.
#[derive(Clone, Copy, Default)]
pub struct Wrapping<T>(pub PhantomData<T>);

macro_rules! integers {
    ($($ring:ty, $int:ty, |$own:ident, $a:ident, $b:ident| $add:expr, $mul:expr, $overflowed:expr;)*) => {$(
        impl Semiring for $ring {
            type Value = $int;
            #[inline(always)]
            fn zero(self) -> $int {
                0
            }
            fn one(self) -> $int {
                1
            }
            #[inline(always)]
            fn weight(self, amount: i64) -> $int {
                amount.into()
            }
            #[inline(always)]
            fn add($own, $a: &$int, $b: &$int) -> $int {
                $add
            }
            #[inline(always)]
            fn mul($own, $a: &$int, $b: &$int) -> $int {
                $mul
            }
            #[inline]
            fn answer(self, total: &$int) -> Answer {
                Answer::of(Count::wide((*total).into()))
            }
            fn overflowed($own) -> bool {
                $overflowed
            }
        }

        impl Plain for $ring {}
    )*};
}
integers! {
    Checked<'_, i64>, i64, |self, a, b| self.fitted(a.checked_add(*b)), self.fitted(a.checked_mul(*b)), self.0.load(Relaxed);
    Checked<'_, i128>, i128, |self, a, b| self.fitted(a.checked_add(*b)), self.fitted(a.checked_mul(*b)), self.0.load(Relaxed);
    Wrapping<i64>, i64, |self, a, b| a.wrapping_add(*b), a.wrapping_mul(*b), false;
    Wrapping<i128>, i128, |self, a, b| a.wrapping_add(*b), a.wrapping_mul(*b), false;
}

impl<T: std::ops::Not<Output = T>> Ring for Wrapping<T>
where
    Self: Lanes<Cell = T>,
{
    #[inline(always)]
    fn sub(self, a: T, b: T) -> T {
        !self.add(&!a, &b)
    }
}

/// The count with every weight's sign dropped, in floating point. It has no answer once it is not finite.
#[derive(Clone, Copy)]
pub struct Approximate;

impl Semiring for Approximate {
    type Value = f64;
    #[inline(always)]
    fn zero(self) -> f64 {
        0.0
    }
    fn one(self) -> f64 {
        1.0
    }
    fn weight(self, amount: i64) -> f64 {
        (amount as f64).abs()
    }
    #[inline(always)]
    fn add(self, a: &f64, b: &f64) -> f64 {
        a + b
    }
    #[inline(always)]
    fn mul(self, a: &f64, b: &f64) -> f64 {
        a * b
    }
    fn answer(self, total: &f64) -> Answer {
        Answer(total.is_finite().then(|| big(&format!("{total:.0}"))))
    }
}

impl Plain for Approximate {}
