//! Sets of positions, and the loops over them.

use crate::base::{At, Result};
use std::fmt;
use std::ops::{BitAnd, BitOr, BitXor};

/// The widest mask.
pub const MAX_WIDTH: i64 = 128;

/// A set of positions in `0..128`. As an integer, position `i` is worth `2^i`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Mask(pub(crate) u128);

impl Mask {
    /// The mask whose integer value is `bits`.
    #[inline]
    pub const fn new(bits: u128) -> Self {
        Mask(bits)
    }

    /// The mask's integer value.
    #[inline]
    pub const fn bits(self) -> u128 {
        self.0
    }

    /// The positions in the set, lowest first.
    #[inline]
    pub fn positions(self) -> impl Iterator<Item = i64> + Clone {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            (rest != 0).then(|| {
                let position = rest.trailing_zeros();
                rest &= rest - 1;
                i64::from(position)
            })
        })
    }
}

impl From<u128> for Mask {
    fn from(bits: u128) -> Self {
        Mask(bits)
    }
}

impl From<Mask> for u128 {
    fn from(mask: Mask) -> Self {
        mask.0
    }
}

impl fmt::Display for Mask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

macro_rules! set_operator {
    ($name:ident, $method:ident) => {
        impl $name for Mask {
            type Output = Mask;
            #[inline]
            fn $method(self, other: Mask) -> Mask {
                Mask(self.0.$method(other.0))
            }
        }
    };
}
set_operator!(BitAnd, bitand);
set_operator!(BitOr, bitor);
set_operator!(BitXor, bitxor);

pub const EMPTY: Mask = Mask(0);

/// Where a word has one bit for each mask of six positions: those that lack each position.
pub const WITHOUT: [u64; 6] = [
    0x5555_5555_5555_5555,
    0x3333_3333_3333_3333,
    0x0f0f_0f0f_0f0f_0f0f,
    0x00ff_00ff_00ff_00ff,
    0x0000_ffff_0000_ffff,
    0x0000_0000_ffff_ffff,
];

#[inline]
pub fn width(width: i64, at: At) -> Result<i64> {
    if (0..=MAX_WIDTH).contains(&width) {
        return Ok(width);
    }
    Err(at.fault(format_args!("a mask's width must be in 0..={MAX_WIDTH}, but is {}", { width })))
}

/// Every position of a width that has been checked.
#[inline]
pub fn all(width: i64) -> Mask {
    Mask(1u128.checked_shl(width as u32).unwrap_or(0).wrapping_sub(1))
}

/// Tells the compiler that a mask has no position from 64 on.
#[inline(always)]
pub fn short(mask: Mask) -> Mask {
    Mask(mask.0 as u64 as u128)
}

/// The same, for a fast plan, which declines otherwise.
#[inline(always)]
pub fn if_short(mask: Mask) -> Result<Mask> {
    Some(short(mask)).filter(|&short| short == mask).ok_or_else(crate::base::declined)
}

/// `positions`, for a mask that is short.
#[inline(always)]
pub fn short_positions(mask: Mask) -> impl Iterator<Item = i64> + Clone {
    let mut rest = mask.0 as u64;
    std::iter::from_fn(move || {
        let position = std::num::NonZeroU64::new(rest)?.trailing_zeros();
        rest &= rest - 1;
        Some(i64::from(position))
    })
}

/// `subsets`, for a mask that is short.
#[inline(always)]
pub fn short_subsets(of: Mask) -> impl Iterator<Item = Mask> + Clone {
    let of = of.0 as u64;
    std::iter::successors(Some(0), move |&last: &u64| (last != of).then(|| last.wrapping_sub(of) & of))
        .map(|bits| Mask(bits.into()))
}

/// `bit`, for a position of a mask that is short.
#[inline(always)]
pub fn short_bit(position: i64) -> Mask {
    Mask(1u64.wrapping_shl(position as u32).into())
}

#[inline]
pub fn full(count: i64, at: At) -> Result<Mask> {
    width(count, at).map(all)
}

#[inline]
pub fn bit(position: i64, at: At) -> Result<Mask> {
    if (0..MAX_WIDTH).contains(&position) {
        return Ok(Mask(1 << position));
    }
    Err(at.fault(format_args!("a mask's position must be in 0..{MAX_WIDTH}, but is {}", { position })))
}

#[inline]
pub fn has(mask: Mask, position: i64, width: i64, at: At) -> Result<bool> {
    if (0..width).contains(&position) {
        let word = if position < 64 { mask.0 as u64 } else { (mask.0 >> 64) as u64 };
        return Ok(word.wrapping_shr(position as u32) & 1 != 0);
    }
    Err(at.fault(format_args!("position {} is outside a mask of width {}", { position }, { width })))
}

#[inline]
pub fn lowest(mask: Mask) -> Mask {
    Mask(mask.0 & mask.0.wrapping_neg())
}

#[inline]
pub fn popcount(mask: Mask) -> i64 {
    i64::from(mask.0.count_ones())
}

#[inline]
pub fn fit(mask: Mask, width: i64, at: At) -> Result<Mask> {
    if mask & all(width) == mask {
        return Ok(mask);
    }
    Err(at.fault(format_args!("position {} is outside a mask of width {}", mask.0.ilog2(), { width })))
}

#[inline]
pub fn shift_up(mask: Mask, by: i64, width: i64, at: At) -> Result<Mask> {
    Ok(Mask(mask.0.checked_shl(super::int::shift(by, at)?).unwrap_or(0)) & all(width))
}

/// `<<` on a mask with no width, which may not lose a position.
#[inline]
pub fn shift_up_whole(mask: Mask, by: i64, at: At) -> Result<Mask> {
    let shifted = shift_up(mask, by, MAX_WIDTH, at)?;
    if popcount(shifted) == popcount(mask) {
        return Ok(shifted);
    }
    Err(at.fault(format_args!("overflow: {} << {} passes {MAX_WIDTH} positions", { mask }, { by })))
}

#[inline]
pub fn shift_down(mask: Mask, by: i64, at: At) -> Result<Mask> {
    Ok(Mask(mask.0.checked_shr(super::int::shift(by, at)?).unwrap_or(0)))
}

#[inline]
pub fn mask_to_int(mask: Mask, at: At) -> Result<i64> {
    i64::try_from(mask.0).map_err(|_| at.fault(format_args!("overflow: the mask {} does not fit in an int", { mask })))
}

#[inline]
pub fn int_to_mask(value: i64, at: At) -> Result<Mask> {
    u128::try_from(value).map(Mask).map_err(|_| at.fault(format_args!("{} is negative, so it is no mask", { value })))
}

/// The subsets of `of` in increasing order, from the empty one.
#[inline]
pub fn subsets(of: Mask) -> impl Iterator<Item = Mask> + Clone {
    std::iter::successors(Some(EMPTY), move |&last| (last != of).then(|| Mask(last.0.wrapping_sub(of.0) & of.0)))
}
