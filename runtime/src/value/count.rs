//! Integers of any size.

use super::magnitude;
use crate::base::{error, At, Error, ErrorKind, Result};
use std::cmp::Ordering;
use std::fmt;

/// An exact integer of any size. It prints and parses in decimal.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Count(Repr);

/// A value that fits in `Small` is never `Large`, so equality is structural.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Repr {
    Small(i128),
    Large { negative: bool, limbs: Vec<u64> },
}

const DECIMAL_DIGITS: usize = 18;
const DECIMAL_BASE: u64 = 10u64.pow(DECIMAL_DIGITS as u32);

impl Count {
    pub(crate) fn from_parts(negative: bool, mut limbs: Vec<u64>) -> Count {
        magnitude::trim(&mut limbs);
        let size = limbs.iter().take(2).rev().fold(0, |high, &limb| high << 64 | u128::from(limb));
        let small = if negative { 0i128.checked_sub_unsigned(size) } else { i128::try_from(size).ok() };
        Count(small.filter(|_| limbs.len() <= 2).map_or(Repr::Large { negative, limbs }, Repr::Small))
    }

    pub(crate) fn parts(&self) -> (bool, Vec<u64>) {
        match &self.0 {
            Repr::Small(small) => {
                let mut limbs = vec![small.unsigned_abs() as u64, (small.unsigned_abs() >> 64) as u64];
                magnitude::trim(&mut limbs);
                (*small < 0, limbs)
            }
            Repr::Large { negative, limbs } => (*negative, limbs.clone()),
        }
    }

    pub(crate) fn wide(value: i128) -> Count {
        Count(Repr::Small(value))
    }

    pub(crate) fn parsed(text: &str) -> Option<Count> {
        let digits = text.strip_prefix(['-', '+']).unwrap_or(text).as_bytes();
        if digits.is_empty() || !digits.iter().all(u8::is_ascii_digit) {
            return None;
        }
        let mut value = Vec::new();
        for chunk in digits.rchunks(DECIMAL_DIGITS).rev() {
            let mut next = vec![chunk.iter().fold(0, |sum, digit| sum * 10 + u64::from(digit - b'0'))];
            magnitude::add_scaled(&mut next, &value, DECIMAL_BASE, 0);
            value = next;
        }
        Some(Count::from_parts(text.starts_with('-'), value))
    }

    /// The number of bits in the magnitude.
    pub(crate) fn bits(&self) -> u64 {
        match &self.0 {
            Repr::Small(small) => 128 - u64::from(small.unsigned_abs().leading_zeros()),
            Repr::Large { limbs, .. } => 64 * limbs.len() as u64 - u64::from(limbs[limbs.len() - 1].leading_zeros()),
        }
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        match &self.0 {
            Repr::Small(_) => 0,
            Repr::Large { limbs, .. } => 16 + 8 * limbs.capacity(),
        }
    }

    /// `self += other * factor`, in place where the signs allow.
    #[inline]
    pub(crate) fn add_scaled(&mut self, other: &Count, factor: i64) {
        if let (Repr::Small(a), Repr::Small(b)) = (&mut self.0, &other.0) {
            let more = if factor == 1 { Some(*b) } else { b.checked_mul(factor.into()) };
            if let Some(sum) = more.and_then(|more| a.checked_add(more)) {
                *a = sum;
                return;
            }
        }
        self.add_scaled_large(other, factor);
    }

    fn add_scaled_large(&mut self, other: &Count, factor: i64) {
        match (&mut self.0, &other.0) {
            (Repr::Small(0), _) if factor == 1 => self.clone_from(other),
            (Repr::Large { negative: false, limbs }, Repr::Large { negative: false, limbs: more }) if factor > 0 => {
                magnitude::add_scaled(limbs, more, factor as u64, 0);
            }
            _ => *self = big_add(self, &big_mul(other, &factor.into())),
        }
    }

    /// The value, if it fits in an `i64`.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        match self.0 {
            Repr::Small(small) => i64::try_from(small).ok(),
            Repr::Large { .. } => None,
        }
    }

    /// For a value that is known to fit.
    pub(crate) fn to_i128(&self) -> i128 {
        let Repr::Small(small) = self.0 else { unreachable!("it was made from 128 bits") };
        small
    }

    /// The value, if it fits in a `u128`.
    pub fn to_u128(&self) -> Option<u128> {
        let (negative, limbs) = self.parts();
        (!negative && limbs.len() <= 2).then(|| limbs.iter().rev().fold(0, |high, &limb| high << 64 | u128::from(limb)))
    }
}

/// The result of `operation`, if it and both operands are small.
#[inline]
fn small(a: &Count, b: &Count, operation: fn(i128, i128) -> Option<i128>) -> Option<Count> {
    let (Repr::Small(a), Repr::Small(b)) = (&a.0, &b.0) else { return None };
    operation(*a, *b).map(Count::wide)
}

pub fn big_add(a: &Count, b: &Count) -> Count {
    if let Some(sum) = small(a, b, i128::checked_add) {
        return sum;
    }
    let (mut a, mut b) = (a.parts(), b.parts());
    if magnitude::compare(&a.1, &b.1).is_lt() {
        std::mem::swap(&mut a, &mut b);
    }
    if a.0 == b.0 {
        magnitude::add_scaled(&mut a.1, &b.1, 1, 0);
    } else {
        magnitude::subtract(&mut a.1, &b.1);
    }
    Count::from_parts(a.0, a.1)
}

pub fn big_sub(a: &Count, b: &Count) -> Count {
    big_add(a, &big_mul(b, &(-1).into()))
}

pub fn big_mul(a: &Count, b: &Count) -> Count {
    if let Some(product) = small(a, b, i128::checked_mul) {
        return product;
    }
    let (a, b, mut product) = (a.parts(), b.parts(), Vec::new());
    for (offset, &factor) in b.1.iter().enumerate() {
        magnitude::add_scaled(&mut product, &a.1, factor, offset);
    }
    Count::from_parts(a.0 != b.0, product)
}

/// The quotient, rounded towards zero, and the remainder.
pub fn big_div_rem(a: &Count, b: &Count, at: At) -> Result<(Count, Count)> {
    let ((a_negative, mut quotient), (b_negative, divisor)) = (a.parts(), b.parts());
    if divisor.is_empty() {
        return Err(at.fault(format_args!("division by zero: {a} / 0")));
    }
    let rest = magnitude::divide(&mut quotient, &divisor);
    Ok((Count::from_parts(a_negative != b_negative, quotient), Count::from_parts(a_negative, rest)))
}

/// A constant that the compiler wrote in decimal.
pub fn big(digits: &str) -> Count {
    Count::parsed(digits).unwrap_or_default()
}

pub fn big_residue(value: &Count, p: i64) -> i64 {
    let (negative, mut limbs) = value.parts();
    let rest = magnitude::divide_small(&mut limbs, p as u64) as i64;
    (if negative { -rest } else { rest }).rem_euclid(p)
}

pub fn int_to_big(value: i64) -> Count {
    value.into()
}

pub fn big_to_int(value: &Count, at: At) -> Result<i64> {
    value.to_i64().ok_or_else(|| at.fault(format_args!("overflow: {value} does not fit in 64 bits")))
}

impl Default for Count {
    fn default() -> Self {
        Count(Repr::Small(0))
    }
}

impl From<i64> for Count {
    #[inline]
    fn from(value: i64) -> Self {
        Count::wide(value.into())
    }
}

impl Ord for Count {
    fn cmp(&self, other: &Self) -> Ordering {
        match (&self.0, &other.0) {
            (Repr::Small(a), Repr::Small(b)) => a.cmp(b),
            (Repr::Large { negative: false, limbs: a }, Repr::Large { negative: false, limbs: b })
            | (Repr::Large { negative: true, limbs: b }, Repr::Large { negative: true, limbs: a }) => {
                magnitude::compare(a, b)
            }
            (Repr::Large { negative: true, .. }, _) | (Repr::Small(_), Repr::Large { negative: false, .. }) => {
                Ordering::Less
            }
            _ => Ordering::Greater,
        }
    }
}

impl PartialOrd for Count {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl std::str::FromStr for Count {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Count::parsed(text).ok_or_else(|| error(ErrorKind::Input, format!("`{text}` is not an integer")))
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (negative, mut rest) = self.parts();
        let mut chunks = Vec::new();
        while !rest.is_empty() {
            chunks.push(magnitude::divide_small(&mut rest, DECIMAL_BASE));
        }
        let mut digits = chunks.pop().unwrap_or(0).to_string();
        digits.extend(chunks.iter().rev().map(|chunk| format!("{chunk:0DECIMAL_DIGITS$}")));
        f.pad_integral(!negative, "", &digits)
    }
}

impl fmt::Debug for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
