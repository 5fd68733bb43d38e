//! Arithmetic for one lane, with no branch, so that a loop over the lanes becomes vector code.
//!
//! An operation that cannot give the exact result, in a lane that is `on`, leaves a mark. The fast plan then declines,
//! and the general plan finds the value or the error. Masks are integers here, of at most 62 positions.

use super::cells::{NONE, UNKNOWN};
use super::declined;
use crate::base::Result;
use std::cell::Cell;

/// From here on, reals cannot estimate the quotient of a product, and the lanes go one by one.
const WIDE_MODULUS: i64 = 1 << 48;

/// The marks of one lane.
#[derive(Default)]
pub struct Checks(Cell<bool>);

#[inline(always)]
pub fn pick<T>(condition: bool, then: T, otherwise: T) -> T {
    if condition {
        then
    } else {
        otherwise
    }
}

/// Rounds a real of less than 2^51 to the nearest integer. Unlike `as`, this has a vector form everywhere.
#[inline(always)]
fn nearest(value: f64) -> i64 {
    const BIAS: f64 = (3u64 << 51) as f64;
    ((value + BIAS).to_bits() as i64).wrapping_sub(BIAS.to_bits() as i64)
}

#[inline(always)]
pub fn lane_mod_mul(a: i64, b: i64, p: i64) -> i64 {
    if p >= WIDE_MODULUS {
        return crate::value::mod_mul(a, b, p);
    }
    let quotient = nearest(a as f64 * b as f64 * (1.0 / p as f64));
    let rest = a.wrapping_mul(b).wrapping_sub(quotient.wrapping_mul(p));
    rest.wrapping_add(p & rest >> 63)
}

/// Every position of a width.
#[inline(always)]
pub fn lane_width(width: i64) -> Result<i64> {
    (0..=62).contains(&width).then(|| (1 << width) - 1).ok_or_else(declined)
}

#[inline(always)]
pub fn lane_has(mask: i64, position: i64) -> bool {
    mask & 1i64.wrapping_shl(position as u32) != 0
}

/// `failed` is the union of every lane's `Checks::failed`.
#[inline(always)]
pub fn passed(failed: i64) -> Result<()> {
    if failed != 0 {
        return Err(declined());
    }
    Ok(())
}

impl Checks {
    #[inline(always)]
    pub fn failed(&self) -> i64 {
        self.0.get().into()
    }

    /// Leaves a mark if `sign` is negative.
    #[inline(always)]
    fn mark(&self, sign: i64, on: bool) {
        self.need((), sign >= 0, on);
    }

    #[inline(always)]
    pub fn need<T>(&self, value: T, holds: bool, on: bool) -> T {
        self.0.set(self.0.get() | on & !holds);
        value
    }

    #[inline(always)]
    pub fn known(&self, cell: i64, on: bool) -> i64 {
        self.need(cell, cell != UNKNOWN, on)
    }

    /// The cell of a value that is `present`, or else of `none`.
    #[inline(always)]
    pub fn cell(&self, value: i64, present: bool) -> i64 {
        pick(present, self.need(value, value > UNKNOWN, present), NONE)
    }

    #[inline(always)]
    pub fn add(&self, a: i64, b: i64, on: bool) -> i64 {
        let sum = a.wrapping_add(b);
        self.mark((a ^ sum) & (b ^ sum), on);
        sum
    }

    #[inline(always)]
    pub fn sub(&self, a: i64, b: i64, on: bool) -> i64 {
        let difference = a.wrapping_sub(b);
        self.mark((a ^ b) & (a ^ difference), on);
        difference
    }

    #[inline(always)]
    pub fn mul(&self, a: i64, b: i64, on: bool) -> i64 {
        self.need(a.wrapping_mul(b), (a as f64 * b as f64).abs() < 9.2e18, on)
    }

    #[inline(always)]
    pub fn div(&self, a: i64, b: i64, on: bool) -> i64 {
        // A real has too few digits for a whole quotient, so the second estimate is of what the first one left.
        let (size, by) = (a.wrapping_abs(), b.wrapping_abs());
        let inverse = 1.0 / by as f64;
        let rough = nearest(size as f64 * (inverse / 65536.0)) << 16;
        let near = rough.wrapping_add(nearest(size.wrapping_sub(rough.wrapping_mul(by)) as f64 * inverse));
        let quotient = near.wrapping_add(size.wrapping_sub(near.wrapping_mul(by)) >> 63);
        let safe = ((size | by) as u64 >> 62 == 0) & (b != 0);
        self.need(pick((a ^ b) < 0, quotient.wrapping_neg(), quotient), safe, on)
    }

    #[inline(always)]
    pub fn rem(&self, a: i64, b: i64, on: bool) -> i64 {
        a.wrapping_sub(self.div(a, b, on).wrapping_mul(b))
    }

    #[inline(always)]
    pub fn residue(&self, value: i64, p: i64, on: bool) -> i64 {
        if p >= WIDE_MODULUS {
            return crate::value::residue(value, p);
        }
        let rest = self.rem(value, p, on);
        rest.wrapping_add(p & rest >> 63)
    }

    /// A value's bit in the set that `mex` keeps.
    #[inline(always)]
    pub fn seen(&self, value: i64, on: bool) -> i64 {
        pick(value < 0, 0, self.bit(value.max(0), on))
    }

    #[inline(always)]
    pub fn shl(&self, a: i64, by: i64, on: bool) -> i64 {
        let shifted = a.wrapping_shl(by as u32);
        self.need(shifted, ((by as u64) < 64) & (shifted.wrapping_shr(by as u32) == a), on)
    }

    /// `<<` on a mask whose width has these positions.
    #[inline(always)]
    pub fn shift_up(&self, mask: i64, by: i64, all: i64, on: bool) -> i64 {
        self.mark(by, on);
        mask.wrapping_shl(by.min(63) as u32) & all
    }

    #[inline(always)]
    pub fn shr(&self, a: i64, by: i64, on: bool) -> i64 {
        self.mark(by, on);
        a.wrapping_shr(by.min(63) as u32)
    }

    #[inline(always)]
    pub fn bit(&self, position: i64, on: bool) -> i64 {
        self.need(1i64.wrapping_shl(position as u32), (position as u64) < 63, on)
    }

    #[inline(always)]
    pub fn finite(&self, value: f64, on: bool) -> f64 {
        self.need(value, value.abs() <= f64::MAX, on)
    }
}
