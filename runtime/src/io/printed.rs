//! Values that have become text: a joined line, a formatted real, or a number that stands in place of a word.

use super::print::Show;
use crate::base::{At, Result};
use crate::value::Count;
use std::fmt;

const MAX_PLACES: i64 = 100;

/// Text that a spec has put together.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Printed {
    text: String,
    pub(crate) number: Option<Number>,
}

/// What a text stands for, which `--json` gives in its place.
#[derive(Clone, Debug, PartialEq)]
pub enum Number {
    Integer(Count),
    Real(f64),
}

impl Printed {
    /// The text.
    pub fn as_str(&self) -> &str {
        &self.text
    }
}

pub fn join(parts: &[&dyn Show]) -> Printed {
    let mut text = Vec::new();
    parts.iter().for_each(|part| part.show(&mut text));
    Printed { text: String::from_utf8(text).unwrap_or_default(), number: None }
}

pub fn printed_integer(value: impl Into<Count>) -> Printed {
    let value = value.into();
    Printed { text: value.to_string(), number: Some(Number::Integer(value)) }
}

pub fn printed_real(value: f64) -> Printed {
    Printed { number: Some(Number::Real(value)), ..join(&[&value]) }
}

fn places(places: i64, at: At) -> Result<usize> {
    let fault = || at.fault(format_args!("the number of decimal places must be in 0..={MAX_PLACES}, but is {places}"));
    (0..=MAX_PLACES).contains(&places).then_some(places as usize).ok_or_else(fault)
}

pub fn fixed(value: f64, wanted: i64, at: At) -> Result<Printed> {
    let text = format!("{value:.*}", places(wanted, at)?);
    // What rounds to zero has no sign.
    let is_zero = text.bytes().all(|byte| b"-0.".contains(&byte));
    Ok(Printed { text: if is_zero { text.replace('-', "") } else { text }, number: Some(Number::Real(value)) })
}

/// As C prints it, which is what judges expect: `1.50e+03`.
pub fn scientific(value: f64, wanted: i64, at: At) -> Result<Printed> {
    let text = format!("{:.*e}", places(wanted, at)?, value + 0.0);
    let (digits, exponent) = text.split_once('e').unwrap_or_default();
    let text = format!("{digits}e{:+03}", exponent.parse().unwrap_or(0));
    Ok(Printed { text, number: Some(Number::Real(value)) })
}

impl Show for Printed {
    fn show(&self, text: &mut Vec<u8>) {
        text.extend(self.text.bytes());
    }
}

impl fmt::Display for Printed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}
