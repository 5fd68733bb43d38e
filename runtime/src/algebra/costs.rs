//! The least sum of weights, in cells as narrow as a bound on it allows.

use super::goal::Answer;
use super::semiring::{Lanes, Semiring};

/// `Best` in narrow cells. No path sums to more than `most`, and whatever is above it is no path.
/// `new` gives `None` unless sums in `-least..=most` stay apart from "no path" plus such a sum.
#[derive(Clone, Copy)]
pub struct Costs<T> {
    sign: i64,
    most: T,
}

macro_rules! costs {
    ($cell:ty, $none:expr, $add:ident) => {
        impl Costs<$cell> {
            pub fn new(sign: i64, least: u128, most: u128) -> Option<Self> {
                (least + most < $none as u128).then_some(Costs { sign, most: most as $cell })
            }
        }

        impl Semiring for Costs<$cell> {
            type Value = $cell;
            #[inline(always)]
            fn zero(self) -> $cell {
                $none
            }
            fn one(self) -> $cell {
                0
            }
            #[inline(always)]
            fn weight(self, amount: i64) -> $cell {
                (self.sign * amount) as $cell
            }
            #[inline(always)]
            fn add(self, a: &$cell, b: &$cell) -> $cell {
                (*a).min(*b)
            }
            #[inline(always)]
            fn mul(self, a: &$cell, b: &$cell) -> $cell {
                a.$add(*b)
            }
            #[inline]
            fn is_zero(self, total: &Self::Value) -> bool {
                self.answer(total).0.is_none()
            }
            fn answer(self, total: &$cell) -> Answer {
                Answer((*total <= self.most).then(|| (self.sign * i64::from(*total)).into()))
            }
        }

        impl Lanes for Costs<$cell> {
            type Cell = $cell;
            type Sum = $cell;
            #[inline(always)]
            fn empty(self) -> $cell {
                $none
            }
            #[inline(always)]
            fn add_product(self, sum: $cell, a: $cell, b: $cell) -> $cell {
                sum.min(a.$add(b))
            }
            #[inline(always)]
            fn finish(self, sum: $cell) -> $cell {
                if sum > self.most {
                    $none
                } else {
                    sum
                }
            }
        }
    };
}
// Only 16-bit lanes saturate in one instruction; wider ones leave room for "no path" twice.
costs!(i16, i16::MAX, saturating_add);
costs!(i32, i32::MAX / 2, wrapping_add);
costs!(i64, i64::MAX / 2, wrapping_add);
