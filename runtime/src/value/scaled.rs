//! Reals with an exponent of 64 bits, for products of very many weights.

use super::real::{from_bits, to_bits};
use super::Count;
use crate::base::{At, Result};
use std::fmt;

const STEP_BITS: i64 = 512;
const STEP: f64 = 1.3407807929942597e154;
const ROOT: f64 = 1.157920892373162e77;
/// Below every other, with room for sums.
const SCALE_OF_ZERO: i64 = i64::MIN / 4;

/// `mantissa * STEP^scale`, with a mantissa between `1 / ROOT` and `ROOT` in size. It rounds as an `f64` does.
#[derive(Clone, Copy, PartialEq)]
pub struct Scaled {
    mantissa: f64,
    scale: i64,
}

impl Scaled {
    #[inline]
    fn new(mut mantissa: f64, mut scale: i64) -> Scaled {
        if mantissa == 0.0 {
            return Scaled { mantissa: 0.0, scale: SCALE_OF_ZERO };
        }
        while mantissa.abs() < 1.0 / ROOT {
            (mantissa, scale) = (mantissa * STEP, scale - 1);
        }
        while mantissa.abs() >= ROOT && mantissa.is_finite() {
            (mantissa, scale) = (mantissa / STEP, scale + 1);
        }
        Scaled { mantissa, scale }
    }

    #[inline]
    pub fn of(real: f64) -> Scaled {
        Scaled::new(real, 0)
    }

    /// `mantissa * 2^exponent`
    pub fn of_parts(mantissa: f64, exponent: i64) -> Scaled {
        Scaled::of(mantissa)
            .times(Scaled::new(2f64.powi(exponent.rem_euclid(STEP_BITS) as i32), exponent.div_euclid(STEP_BITS)))
    }

    /// The scale, and below it the mantissa's bits. Those that are not negative are ordered as their codes are.
    pub fn code(self) -> i128 {
        (i128::from(self.scale) << 64) + i128::from(to_bits(self.mantissa))
    }

    /// The bits of a plain `f64` are a code too.
    pub fn of_code(code: i128) -> Scaled {
        Scaled::new(from_bits(code as i64), ((code - i128::from(code as i64)) >> 64) as i64)
    }

    pub fn of_answer(code: &Count) -> Scaled {
        Scaled::of_code(code.to_i128())
    }

    #[inline]
    pub fn plus(self, other: Scaled) -> Scaled {
        let (low, high) = if self.scale < other.scale { (self, other) } else { (other, self) };
        let share = match high.scale - low.scale {
            0 => 1.0,
            1 => 1.0 / STEP,
            _ => 0.0,
        };
        Scaled::new(high.mantissa + share * low.mantissa, high.scale)
    }

    #[inline]
    pub fn times(self, other: Scaled) -> Scaled {
        Scaled::new(self.mantissa * other.mantissa, self.scale + other.scale)
    }

    /// Whether it is no number at all.
    pub fn is_lost(self) -> bool {
        !self.mantissa.is_finite()
    }

    /// The nearest `f64`.
    pub fn rounded(self) -> f64 {
        (0..self.scale.abs().min(3))
            .fold(self.mantissa, |real, _| if self.scale > 0 { real * STEP } else { real / STEP })
    }

    /// `self / whole`, as the nearest `f64`.
    pub fn share_of(self, whole: Scaled) -> f64 {
        Scaled::new(self.mantissa / whole.mantissa, self.scale - whole.scale).rounded()
    }

    /// The `f64`, if one has all its digits.
    pub fn exact(self) -> Option<f64> {
        Some(self.rounded()).filter(|&real| Scaled::of(real) == self && (real.is_normal() || real == 0.0))
    }

    pub fn real(self, at: At) -> Result<f64> {
        let (total, size) = (self, if self.scale < 0 { "small" } else { "large" });
        self.exact()
            .ok_or_else(|| at.fault(format_args!("the answer is about {total}, which is too {size} for a real")))
    }
}

/// In scientific form, to as many digits as a logarithm keeps.
impl fmt::Display for Scaled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let logarithm = self.mantissa.abs().log10() + (self.scale as f64) * (STEP_BITS as f64) * 2f64.log10();
        let places = (12.0 - logarithm.abs().max(1.0).log10()).clamp(0.0, 9.0) as usize;
        let text = format!("{:.places$e}", 10f64.powf(logarithm - logarithm.floor()).copysign(self.mantissa));
        let (digits, carry) = text.split_once('e').unwrap_or((&text, "0"));
        write!(f, "{digits}e{}", logarithm.floor() + carry.parse().unwrap_or(0.0))
    }
}
