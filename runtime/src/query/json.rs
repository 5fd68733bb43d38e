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
        Repr::Big(big) => integer(big),
        Repr::Mask(mask) => array(mask.positions()),
        Repr::List(items) | Repr::Set(items) => array(items.iter().map(self::value)),
        Repr::Bool(truth) => truth.to_string(),
        Repr::Char(letter) => text(&letter.to_string()),
        Repr::Text(own) => text(own),
        // These are the fewest digits that read back as the same real.
        Repr::Real(_) => value.as_real().map_or_else(|| text(&value.to_string()), |real| format!("{real:?}")),
        Repr::None => "null".into(),
    }
}

/// What a spec prints, and its typed answer.
pub fn output(printed: &str, answer: &Value) -> String {
    object([("output", text(printed)), ("answer", value(answer))])
}

pub fn array<T: std::fmt::Display>(items: impl Iterator<Item = T>) -> String {
    format!("[{}]", joined(items, ","))
}

/// Each member is a name, and a value that is JSON already.
pub fn object<'a>(members: impl IntoIterator<Item = (&'a str, String)>) -> String {
    format!("{{{}}}", joined(members.into_iter().map(|(name, value)| format!("{}:{value}", text(name))), ","))
}
