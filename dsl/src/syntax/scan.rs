//! One linear pass before the grammar: it blanks comments, matches brackets, and enforces the limits that keep the
//! recursive parser shallow.

use crate::diagnostic::{Checked, Span};
use crate::limits::{MAX_NAME_BYTES, MAX_NESTING, MAX_SPEC_BYTES, MAX_STATEMENTS};

/// The text with each comment's bytes turned into spaces, so that spans stay true.
pub(super) fn blank_comments(text: &str) -> Checked<String> {
    if text.len() > MAX_SPEC_BYTES {
        return Err(Span::default().last_error(format!("the spec is larger than the limit of {MAX_SPEC_BYTES} bytes")));
    }
    let (mut code, mut open) = (String::with_capacity(text.len()), Vec::<(char, Span)>::new());
    let mut statements = 0;
    while let Some(first) = text[code.len()..].chars().next() {
        let (rest, here) = (&text[code.len()..], Span { start: code.len(), end: code.len() + first.len_utf8() });
        let comment = match rest.get(..2) {
            Some("//") => rest.find('\n').unwrap_or(rest.len()),
            Some("/*") => block_comment(rest).ok_or_else(|| here.last_error("this comment is never closed"))?,
            _ => 0,
        };
        if comment > 0 {
            code.extend(rest[..comment].bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
            continue;
        }
        statements += usize::from(first == ';' && open.is_empty());
        let len = match first {
            _ if statements > MAX_STATEMENTS => {
                return Err(here.last_error(format!("the spec has more statements than the limit of {MAX_STATEMENTS}")));
            }
            '"' => string(rest).ok_or_else(|| here.last_error("this string is never closed"))?,
            '\'' => character(rest).ok_or_else(|| {
                here.error("expected one character between single quotes").hint("a string is written \"like this\"")
            })?,
            '(' | '[' | '{' if open.len() == MAX_NESTING => {
                return Err(here.last_error(format!("brackets are nested deeper than the limit of {MAX_NESTING}")));
            }
            '(' | '[' | '{' => {
                open.push((first, here));
                1
            }
            ')' | ']' | '}' => match open.pop() {
                Some(('(', _)) if first == ')' => 1,
                Some(('[', _)) if first == ']' => 1,
                Some(('{', _)) if first == '}' => 1,
                Some((opener, span)) => return Err(span.error(format!("this `{opener}` is closed by `{first}`"))),
                None => return Err(here.error(format!("this `{first}` closes nothing"))),
            },
            _ => word(rest, here)?.max(first.len_utf8()),
        };
        code.push_str(&rest[..len]);
    }
    match open.pop() {
        Some((opener, span)) => Err(span.error(format!("this `{opener}` is never closed"))),
        None => Ok(code),
    }
}

fn word(text: &str, here: Span) -> Checked<usize> {
    match text.bytes().take_while(|byte| byte.is_ascii_alphanumeric() || *byte == b'_').count() {
        len if len <= MAX_NAME_BYTES => Ok(len),
        _ => {
            Err(here.last_error(format!("this name or number is longer than the limit of {MAX_NAME_BYTES} characters")))
        }
    }
}

/// Block comments nest, as in Rust.
fn block_comment(text: &str) -> Option<usize> {
    let (mut depth, mut end) = (1, 2);
    while depth > 0 {
        (depth, end) = match text.as_bytes().get(end..end + 2)? {
            b"/*" => (depth + 1, end + 2),
            b"*/" => (depth - 1, end + 2),
            _ => (depth, end + 1),
        };
    }
    Some(end)
}

fn string(text: &str) -> Option<usize> {
    let mut end = 1;
    loop {
        match text.as_bytes().get(end)? {
            b'"' => return Some(end + 1),
            b'\\' => end += 2,
            _ => end += 1,
        }
    }
}

fn character(text: &str) -> Option<usize> {
    let (end, quote) = text.char_indices().nth(2 + usize::from(text[1..].starts_with('\\')))?;
    (quote == '\'').then_some(end + 1)
}
