//! The numbers that convolutions are computed in.

use super::butterfly::Butterfly;
use super::words::Words;
use crate::base::Zeroed;
use crate::value::{mod_add, mod_mul, mod_sub};

/// Columns that are multiplied together.
pub(super) const GROUP: usize = 16;

pub(super) trait Arithmetic: Copy + Send + Sync {
    type Number: Zeroed + Default;
    /// A sum of products, which is reduced only once.
    type Total: Copy + Default;
    fn add(self, a: Self::Number, b: Self::Number) -> Self::Number;
    fn sub(self, a: Self::Number, b: Self::Number) -> Self::Number;
    fn add_product(self, total: Self::Total, a: Self::Number, b: Self::Number) -> Self::Total;
    fn reduce(self, total: Self::Total) -> Self::Number;

    #[inline(always)]
    fn mul(self, a: Self::Number, b: Self::Number) -> Self::Number {
        self.reduce(self.add_product(Self::Total::default(), a, b))
    }

    /// The step of the sum over subsets, and of its inverse.
    fn up(self) -> impl Butterfly<Self::Number> {
        move |low, high| (low, self.add(low, high))
    }

    fn down(self) -> impl Butterfly<Self::Number> {
        move |low, high| (low, self.sub(high, low))
    }

    /// For each lane, the sum of the products of some pairs.
    #[inline(always)]
    fn dot<'a, W: Words>(self, pairs: impl Iterator<Item = [&'a [Self::Number; GROUP]; 2]>) -> [Self::Total; GROUP]
    where
        Self::Number: 'a,
    {
        let mut totals = [Self::Total::default(); GROUP];
        for [a, b] in pairs {
            for lane in 0..GROUP {
                totals[lane] = self.add_product(totals[lane], a[lane], b[lane]);
            }
        }
        totals
    }
}

/// The `N` items from `first` on.
#[inline(always)]
pub(super) fn part<T, const N: usize>(items: &[T], first: usize) -> &[T; N] {
    items[first..first + N].try_into().expect("the slice has N items")
}

/// Residues of any modulus below 2^31, with 32-bit products alone, which every set of vector instructions has.
#[derive(Clone, Copy)]
pub(super) struct SmallModulus {
    p: u32,
    /// The greatest multiple of `p` up to 2^63, which totals stay below.
    ceiling: u64,
    /// 1 and 2^32 as residues, each with its share of `p` in 32 binary places.
    places: [(u32, u32); 2],
}

impl SmallModulus {
    pub fn new(p: i64) -> Option<Self> {
        let p = u64::from(i32::try_from(p).ok()?.unsigned_abs());
        let places = [1 % p, (1 << 32) % p].map(|place| (place as u32, ((place << 32) / p) as u32));
        Some(SmallModulus { p: p as u32, ceiling: (1 << 63) / p * p, places })
    }

    #[inline(always)]
    pub fn add_products<W: Words>(self, totals: W, a: W, b: W) -> W {
        totals.add(a.mul_halves(b)).below(W::splat(self.ceiling as i64))
    }

    #[inline(always)]
    fn below(self, value: u32) -> u32 {
        value.min(value.wrapping_sub(self.p))
    }

    /// Shoup's product: the quotient's estimate is short by at most 1.
    #[inline(always)]
    fn times(self, value: u32, (factor, share): (u32, u32)) -> u32 {
        let quotient = ((u64::from(value) * u64::from(share)) >> 32) as u32;
        self.below(value.wrapping_mul(factor).wrapping_sub(quotient.wrapping_mul(self.p)))
    }
}

impl Arithmetic for SmallModulus {
    type Number = i32;
    type Total = u64;
    #[inline(always)]
    fn add(self, a: i32, b: i32) -> i32 {
        self.below(a.wrapping_add(b) as u32) as i32
    }
    #[inline(always)]
    fn sub(self, a: i32, b: i32) -> i32 {
        let difference = a.wrapping_sub(b) as u32;
        difference.min(difference.wrapping_add(self.p)) as i32
    }
    #[inline(always)]
    fn add_product(self, total: u64, a: i32, b: i32) -> u64 {
        let sum = total.wrapping_add(u64::from(a as u32) * u64::from(b as u32));
        sum.min(sum.wrapping_sub(self.ceiling))
    }
    #[inline(always)]
    fn dot<'a, W: Words>(self, pairs: impl Iterator<Item = [&'a [i32; GROUP]; 2]>) -> [u64; GROUP] {
        let (mut totals, mut lanes) = ([W::splat(0); 2], [0; GROUP]);
        for [a, b] in pairs {
            for (half, totals) in totals.iter_mut().enumerate() {
                *totals = self.add_products(*totals, W::widen(part(a, 8 * half)), W::widen(part(b, 8 * half)));
            }
        }
        let totals = [totals[0].lanes(), totals[1].lanes()];
        for lane in 0..GROUP {
            lanes[lane] = totals[lane / 8][lane % 8] as u64;
        }
        lanes
    }
    #[inline(always)]
    fn reduce(self, total: u64) -> i32 {
        self.add(
            self.times(total as u32, self.places[0]) as i32,
            self.times((total >> 32) as u32, self.places[1]) as i32,
        )
    }
}

#[derive(Clone, Copy)]
pub(super) struct LargeModulus(pub i64);

impl Arithmetic for LargeModulus {
    type Number = i64;
    type Total = u128;
    #[inline(always)]
    fn add(self, a: i64, b: i64) -> i64 {
        mod_add(a, b, self.0)
    }
    #[inline(always)]
    fn sub(self, a: i64, b: i64) -> i64 {
        mod_sub(a, b, self.0)
    }
    #[inline(always)]
    fn add_product(self, total: u128, a: i64, b: i64) -> u128 {
        let sum = total + u128::from(a as u64) * u128::from(b as u64);
        sum.min(sum.wrapping_sub(u128::from(self.0 as u64) << 64))
    }
    #[inline(always)]
    fn reduce(self, total: u128) -> i64 {
        (total % u128::from(self.0 as u64)) as i64
    }
    fn mul(self, a: i64, b: i64) -> i64 {
        mod_mul(a, b, self.0)
    }
}

/// Integers that wrap, which gives the exact result wherever a bound shows that it fits.
#[derive(Clone, Copy)]
pub(super) struct Word;

#[derive(Clone, Copy)]
pub(super) struct DoubleWord;

macro_rules! wrapping {
    ($name:ident, $number:ty) => {
        impl Arithmetic for $name {
            type Number = $number;
            type Total = $number;
            #[inline(always)]
            fn add(self, a: $number, b: $number) -> $number {
                a.wrapping_add(b)
            }
            #[inline(always)]
            fn sub(self, a: $number, b: $number) -> $number {
                a.wrapping_sub(b)
            }
            #[inline(always)]
            fn add_product(self, total: $number, a: $number, b: $number) -> $number {
                total.wrapping_add(a.wrapping_mul(b))
            }
            #[inline(always)]
            fn reduce(self, total: $number) -> $number {
                total
            }
        }
    };
}
wrapping!(Word, i64);
wrapping!(DoubleWord, i128);
