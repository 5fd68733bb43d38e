//! The functions of reals, whose results are finite or are errors.

use crate::base::{At, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Sqrt,
    Exp,
    Ln,
    Floor,
    Ceil,
    Round,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
    Atan2,
    Pow,
}

impl Function {
    /// What a spec calls it.
    pub fn name(self) -> String {
        // An export has no `Debug`.
        "sqrt exp ln floor ceil round sin cos tan asin acos atan atan2 pow"
            .split(' ')
            .skip(self as usize)
            .take(1)
            .collect()
    }

    #[inline(always)]
    pub fn apply(self, arguments: &[f64], at: At) -> Result<f64> {
        let (x, y) = (arguments[0], arguments[arguments.len() - 1]);
        let value = match self {
            Function::Sqrt => x.sqrt(),
            Function::Exp => x.exp(),
            Function::Ln => x.ln(),
            Function::Floor => x.floor(),
            Function::Ceil => x.ceil(),
            Function::Round => x.round(),
            Function::Sin => x.sin(),
            Function::Cos => x.cos(),
            Function::Tan => x.tan(),
            Function::Asin => x.asin(),
            Function::Acos => x.acos(),
            Function::Atan => x.atan(),
            // Tables do not keep the sign of a zero, so it must not matter.
            Function::Atan2 => (x + 0.0).atan2(y + 0.0),
            // The compiler may rewrite a constant power, so every caller takes those that it would in this way.
            Function::Pow if y == 2.0 => x * x,
            Function::Pow if y == 0.5 => x.sqrt(),
            Function::Pow => x.powf(y),
        };
        if value.is_finite() {
            return Ok(value);
        }
        let second = if arguments.len() > 1 { format!(", {y:?}") } else { String::new() };
        Err(at.fault(format_args!("{}({x:?}{second}) is not a finite real", self.name())))
    }
}

/// The sizes of the reals whose products neither overflow nor lose digits.
pub const MODERATE: [f64; 2] = [1e-150, 1e90];

/// Declines unless a real is 0 or of a moderate size.
#[inline]
pub fn moderate(value: f64, may_be_negative: bool) -> Result<f64> {
    let size = if may_be_negative { value.abs() } else { value };
    (size == 0.0 || (MODERATE[0]..=MODERATE[1]).contains(&size)).then_some(value).ok_or_else(crate::base::declined)
}

/// An integer that is ordered as the real with these bits is; and back, since this is its own inverse.
#[inline]
pub fn ordered(bits: i64) -> i64 {
    bits ^ (bits >> 63 & i64::MAX)
}

#[inline(always)]
pub fn from_bits(bits: i64) -> f64 {
    f64::from_bits(bits as u64)
}

#[inline(always)]
pub fn to_bits(real: f64) -> i64 {
    real.to_bits() as i64
}
