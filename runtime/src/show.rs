//! The printed forms of values.

use crate::{Count, Mask};
use std::io::Write;

pub trait Show {
    fn show(&self, text: &mut Vec<u8>);
}

impl Show for i64 {
    /// Tables print millions of these, and `write!` would take most of the run.
    #[inline]
    fn show(&self, text: &mut Vec<u8>) {
        let (mut digits, mut first, mut rest) = ([b'-'; 20], 20, self.unsigned_abs());
        while rest != 0 || first == 20 {
            first -= 1;
            digits[first] = b'0' + (rest % 10) as u8;
            rest /= 10;
        }
        text.extend_from_slice(&digits[first - usize::from(*self < 0)..]);
    }
}

macro_rules! show_as {
    ($format:literal: $($kind:ty),*) => {$(
        impl Show for $kind {
            fn show(&self, text: &mut Vec<u8>) {
                // Writing to a `Vec` cannot fail.
                let _ = write!(text, $format, self);
            }
        }
    )*};
}
show_as!("{}": bool, &str, Mask, Count);
show_as!("{:.9}": f64);

impl<T: Show> Show for Option<T> {
    fn show(&self, text: &mut Vec<u8>) {
        match self {
            Some(value) => value.show(text),
            None => "none".show(text),
        }
    }
}

impl<T: Show> Show for Vec<T> {
    fn show(&self, text: &mut Vec<u8>) {
        joined(self, b' ', text);
    }
}

impl<T: Show, const N: usize> Show for [T; N] {
    fn show(&self, text: &mut Vec<u8>) {
        joined(self, b' ', text);
    }
}

fn joined<T: Show>(items: &[T], separator: u8, text: &mut Vec<u8>) {
    for (index, item) in items.iter().enumerate() {
        if index > 0 {
            text.push(separator);
        }
        item.show(text);
    }
}

/// Writes lines with no final newline, a piece at a time, so that a long output is never whole in memory.
pub struct Lines<'a, 'b> {
    out: &'a mut std::fmt::Formatter<'b>,
    started: bool,
}

impl<'a, 'b> Lines<'a, 'b> {
    pub fn new(out: &'a mut std::fmt::Formatter<'b>) -> Self {
        Lines { out, started: false }
    }

    pub fn line<T: Show>(&mut self, value: &T) -> std::fmt::Result {
        self.lines(std::slice::from_ref(value))
    }

    pub fn lines<T: Show>(&mut self, values: &[T]) -> std::fmt::Result {
        let mut text = Vec::new();
        for piece in values.chunks(4096) {
            text.clear();
            if std::mem::replace(&mut self.started, true) {
                text.push(b'\n');
            }
            joined(piece, b'\n', &mut text);
            self.out.write_str(std::str::from_utf8(&text).map_err(|_| std::fmt::Error)?)?;
        }
        Ok(())
    }
}
