//! Greatest common divisors, and the powers and inverses of residues and big integers.

use super::count::{big_div_rem, big_mul, big_sub, Count};
use super::int::{abs, mod_mul};
use crate::base::{At, Result};

/// The largest power of a big integer, in bits.
const MAX_POWER_BITS: u128 = 1 << 22;

pub fn gcd(mut a: i64, mut b: i64, at: At) -> Result<i64> {
    while b != 0 {
        (a, b) = (b, a.wrapping_rem(b));
    }
    abs(a, at)
}

pub fn big_abs(value: &Count) -> Count {
    big_sub(&Count::default(), value).max(value.clone())
}

pub fn big_gcd(a: &Count, b: &Count, at: At) -> Result<Count> {
    let (mut a, mut b) = (a.clone(), b.clone());
    while b != Count::default() {
        let rest = big_div_rem(&a, &b, at)?.1;
        a = std::mem::replace(&mut b, rest);
    }
    Ok(big_abs(&a))
}

/// The inverse of `value` modulo `p`, if they have no common factor.
pub fn inverse(value: i64, p: i64) -> Option<i64> {
    let (mut a, mut b) = ((i128::from(value), 1i128), (i128::from(p), 0));
    while b.0 != 0 {
        (a, b) = (b, (a.0 % b.0, a.1 - a.0 / b.0 * b.1));
    }
    (a.0 == 1).then(|| a.1.rem_euclid(p.into()) as i64)
}

/// A residue to any power. A negative one is a power of its inverse.
pub fn mod_pow(base: i64, exponent: &Count, p: i64, at: At) -> Result<i64> {
    let (is_negative, limbs) = exponent.parts();
    let fault = || at.fault(format_args!("{base} has no inverse modulo {p}, so nothing can be divided by it"));
    let base = if is_negative { inverse(base, p).ok_or_else(fault)? } else { base };
    Ok((0..exponent.bits() as usize).rev().fold(1 % p, |power, bit| {
        let square = mod_mul(power, power, p);
        if limbs[bit / 64] >> (bit % 64) & 1 != 0 {
            mod_mul(square, base, p)
        } else {
            square
        }
    }))
}

pub fn big_pow(base: &Count, exponent: i64, at: At) -> Result<Count> {
    if exponent < 0 {
        return Err(at.fault(format_args!("pow({base}, {exponent}) has a negative exponent")));
    } else if u128::from(base.bits().max(1) - 1) * exponent as u128 > MAX_POWER_BITS {
        return Err(at.fault(format_args!("this power has more bits than the limit of {MAX_POWER_BITS}")));
    }
    Ok((0..63).rev().fold(1.into(), |power, bit| {
        let square = big_mul(&power, &power);
        if exponent >> bit & 1 != 0 {
            big_mul(&square, base)
        } else {
            square
        }
    }))
}

/// The nearest real.
pub fn big_to_real(value: &Count, at: At) -> Result<f64> {
    let real = (value.bits() <= 1024).then(|| value.to_string().parse().ok()).flatten();
    super::finite(real.unwrap_or(f64::INFINITY), at)
}
