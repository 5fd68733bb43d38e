//! Arithmetic that is right or is an error: on `int`, `real` and `int mod p`.
//!
//! Messages take copies (`{ a }`), so that the hot path keeps its operands in registers.

use crate::base::{At, Error, Result};

const ADVICE: &str = "convert an operand with `as big`, or to a residue with `as (int mod p)`";

#[cold]
#[inline(never)]
fn overflow(a: i64, operator: &str, b: i64, at: At) -> Error {
    match (operator, b) {
        ("/" | "%", 0) => at.fault(format_args!("division by zero: {a} {operator} 0")),
        _ => at.fault(format_args!("overflow: {a} {operator} {b} does not fit in 64 bits; {ADVICE}")),
    }
}

#[inline]
pub fn add(a: i64, b: i64, at: At) -> Result<i64> {
    a.checked_add(b).ok_or_else(|| overflow(a, "+", b, at))
}

#[inline]
pub fn sub(a: i64, b: i64, at: At) -> Result<i64> {
    a.checked_sub(b).ok_or_else(|| overflow(a, "-", b, at))
}

#[inline]
pub fn mul(a: i64, b: i64, at: At) -> Result<i64> {
    a.checked_mul(b).ok_or_else(|| overflow(a, "*", b, at))
}

#[inline]
pub fn div(a: i64, b: i64, at: At) -> Result<i64> {
    // Many processors divide 32 bits several times as fast as 64.
    if (a | b) >> 32 == 0 && b != 0 {
        return Ok(i64::from(a as u32 / b as u32));
    }
    a.checked_div(b).ok_or_else(|| overflow(a, "/", b, at))
}

#[inline]
pub fn rem(a: i64, b: i64, at: At) -> Result<i64> {
    if b == -1 {
        return Ok(0);
    }
    Ok(a - div(a, b, at).map_err(|_| overflow(a, "%", b, at))? * b)
}

#[inline]
pub fn abs(value: i64, at: At) -> Result<i64> {
    value.checked_abs().map_or_else(|| sub(0, value, at), Ok)
}

/// The powers of the small bases, or 0 where they do not fit. A number's digits are read with them in inner loops.
#[cfg(not(bitdp_export))]
static POWERS: [[i64; 64]; 11] = {
    let (mut powers, mut place) = ([[0; 64]; 11], 0);
    while place < 11 * 64 {
        if let Some(power) = ((place / 64) as i64).checked_pow(place as u32 % 64) {
            powers[place / 64][place % 64] = power;
        }
        place += 1;
    }
    powers
};

#[inline]
pub fn pow(base: i64, exponent: i64, at: At) -> Result<i64> {
    #[cfg(not(bitdp_export))]
    if let (0..=10, 0..=63) = (base, exponent) {
        if let power @ 1.. = POWERS[base as usize][exponent as usize] {
            return Ok(power);
        }
    }
    any_power(base, exponent, at)
}

fn any_power(base: i64, exponent: i64, at: At) -> Result<i64> {
    if exponent < 0 {
        return Err(at.fault(format_args!("pow({base}, {exponent}) has a negative exponent")));
    }
    // Past 64 only the bases 0, 1 and -1 fit, and for them only the parity matters.
    let small = exponent.min(64 + exponent % 2) as u32;
    base.checked_pow(small)
        .ok_or_else(|| at.fault(format_args!("overflow: pow({base}, {exponent}) does not fit in 64 bits; {ADVICE}")))
}

#[inline]
pub fn shift(by: i64, at: At) -> Result<u32> {
    if by < 0 {
        return Err(at.fault(format_args!("a shift by {}, which is negative", { by })));
    }
    Ok(by.min(128) as u32)
}

#[inline]
pub fn shl(a: i64, by: i64, at: At) -> Result<i64> {
    i64::try_from(i128::from(a) << shift(by, at)?.min(64)).map_err(|_| overflow(a, "<<", by, at))
}

#[inline]
pub fn shr(a: i64, by: i64, at: At) -> Result<i64> {
    Ok(a >> shift(by, at)?.min(63))
}

#[inline]
pub fn within(value: i64, low: i64, high: i64, at: At) -> Result<i64> {
    if (low..=high).contains(&value) {
        return Ok(value);
    }
    Err(at.fault(format_args!("{} is outside {}", { value }, range_text(low, high))))
}

pub fn range_text(low: i64, high: i64) -> String {
    match high {
        i64::MAX => format!("{low}.."),
        _ => format!("{low}..={high}"),
    }
}

/// A result of arithmetic on reals, which is never infinite or undefined.
#[inline]
pub fn finite(value: f64, at: At) -> Result<f64> {
    if value.is_finite() {
        return Ok(value);
    }
    Err(at.fault(format_args!("a division by zero or an overflow gives the real {}", { value })))
}

pub fn real_to_int(value: f64, at: At) -> Result<i64> {
    i64::try_from(value as i128).map_err(|_| at.fault(format_args!("overflow: {value} does not fit in an int")))
}

#[inline]
pub fn int_to_char(code: i64, at: At) -> Result<char> {
    let letter = u32::try_from(code).ok().and_then(char::from_u32);
    letter.ok_or_else(|| at.fault(format_args!("{} is the code point of no character", { code })))
}

pub fn modulus(p: i64, at: At) -> Result<i64> {
    if p >= 1 {
        return Ok(p);
    }
    Err(at.fault(format_args!("a modulus must be at least 1, but is {p}")))
}

#[inline]
pub fn residue(value: i64, p: i64) -> i64 {
    value.rem_euclid(p)
}

#[inline]
pub fn mod_add(a: i64, b: i64, p: i64) -> i64 {
    let sum = (a as u64).wrapping_add(b as u64);
    sum.min(sum.wrapping_sub(p as u64)) as i64
}

#[inline]
pub fn mod_sub(a: i64, b: i64, p: i64) -> i64 {
    mod_add(a, p.wrapping_sub(b), p)
}

/// Like the two above, this takes any integers without a panic, since lanes that are off hold no residues.
#[inline]
pub fn mod_mul(a: i64, b: i64, p: i64) -> i64 {
    let (a, b, p) = (a as u64, b as u64, p as u64);
    if p >> 32 == 0 {
        return (a.wrapping_mul(b) % p) as i64;
    }
    (u128::from(a) * u128::from(b) % u128::from(p)) as i64
}
