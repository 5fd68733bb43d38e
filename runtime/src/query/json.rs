//! Writes JSON.

use crate::state::{joined, Repr, Value};
use crate::value::Count;

/// Many readers hold a number in a double, which loses digits past this.
const LARGEST_NUMBER: u64 = (1 << 53) - 1;

pub fn text(text: &str) -> String {
    let escaped = text.chars().map(|c| match c {
        '"' | '\\' => format!("\\{c}"),
        '\n' => "\\n".into(),
        ..='\u{1f}' => format!("\\u{:04x}", u32::from(c)),
        _ => c.to_string(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

/// A number, or a string of its digits if a reader might round it.
pub fn integer(value: &Count) -> String {
    match value.to_i64() {
        Some(small) if small.unsigned_abs() <= LARGEST_NUMBER => small.to_string(),
        _ => format!("\"{value}\""),
    }
}

pub(super) fn value(value: &Value) -> String {
    match &value.0 {
        Repr::Int(int) => integer(&(*int).into()),
        Repr::Mask(mask) => array(mask.positions()),
        Repr::List(items) => array(items.iter().map(self::value)),
    }
}

pub(super) fn array<T: std::fmt::Display>(items: impl Iterator<Item = T>) -> String {
    format!("[{}]", joined(items, ","))
}

/// Each member is a name, and a value that is JSON already.
pub fn object<'a>(members: impl IntoIterator<Item = (&'a str, String)>) -> String {
    format!("{{{}}}", joined(members.into_iter().map(|(name, value)| format!("{}:{value}", text(name))), ","))
}
