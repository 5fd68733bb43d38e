//! Checks that an input value is inside its type. The reader adds the line; `solve` uses them as they are.

use crate::base::{error, Error, ErrorKind, Result};
use crate::value::{all, range_text, Count, Mask};

#[cold]
pub fn bad(cause: String) -> Error {
    error(ErrorKind::Input, cause)
}

pub fn check_field(name: &str, check: impl FnOnce() -> Result<()>) -> Result<()> {
    check().map_err(|error| error.inside(name))
}

#[inline]
pub fn check_int(value: i64, low: i64, high: i64) -> Result<()> {
    if (low..=high).contains(&value) {
        return Ok(());
    }
    Err(bad(format!("is {}, outside {}", { value }, range_text(low, high))))
}

pub fn check_big(value: &Count, low: &Count, high: &Count) -> Result<()> {
    if (low..=high).contains(&value) {
        return Ok(());
    }
    Err(bad(format!("is {value}, outside {low}..={high}")))
}

pub fn check_char(letter: char, low: char, high: char) -> Result<()> {
    if letter == char::REPLACEMENT_CHARACTER {
        return Err(bad("has bytes that are not UTF-8".into()));
    } else if (low..=high).contains(&letter) {
        return Ok(());
    }
    Err(bad(format!("is {letter:?}, outside {low:?}..={high:?}")))
}

pub fn check_real(value: f64) -> Result<()> {
    if value.is_finite() {
        return Ok(());
    }
    Err(bad(format!("is {value}, which is not a finite number")))
}

pub fn check_mask(value: Mask, width: i64) -> Result<()> {
    if value & all(width) == value {
        return Ok(());
    }
    Err(bad(format!("has position {}, outside its width of {width}", value.0.ilog2())))
}

/// `check_list` for integers, with a quick pass for when all are right.
pub fn check_ints(list: &[i64], len: Option<i64>, bounds: impl Fn() -> Result<[i64; 2]>) -> Result<()> {
    if bounds().is_ok_and(|bounds| all_within(list, bounds)) && len.unwrap_or(list.len() as i64) == list.len() as i64 {
        return Ok(());
    }
    check_list(list, len, |&value| bounds().and_then(|[low, high]| check_int(value, low, high)))
}

fn all_within(list: &[i64], [low, high]: [i64; 2]) -> bool {
    crate::base::Vectors::widest(None).run(
        #[inline(always)]
        move || list.iter().fold(true, |all, &value| all & (low <= value) & (value <= high)),
    )
}

/// `len` is `None` for a list with an end mark.
pub fn check_list<T>(list: &[T], len: Option<i64>, check: impl Fn(&T) -> Result<()>) -> Result<()> {
    if let Some(len) = len.filter(|&len| len != list.len() as i64) {
        return Err(bad(format!("has {} items, but its length must be {len}", list.len())));
    }
    let mut items = list.iter().enumerate();
    items.try_for_each(|(index, item)| check(item).map_err(|error| error.inside(&format!("[{index}]"))))
}
