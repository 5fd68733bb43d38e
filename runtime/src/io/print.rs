//! The printed forms of values.

use crate::value::{Count, Mask};
use std::fmt::{self, Formatter};
use std::io::Write;

/// Items that are printed before their text is passed on.
const PIECE: usize = 8192;

pub trait Show {
    fn show(&self, text: &mut Vec<u8>);

    /// What stands between such items of a list.
    #[inline(always)]
    fn separator(&self) -> &'static [u8] {
        b" "
    }

    /// Writes the text a piece at a time, if it may be long.
    fn write(&self, out: &mut Formatter) -> fmt::Result {
        let mut text = Vec::new();
        self.show(&mut text);
        pass_on(&text, out)
    }
}

fn pass_on(text: &[u8], out: &mut Formatter) -> fmt::Result {
    out.write_str(std::str::from_utf8(text).map_err(|_| fmt::Error)?)
}

impl Show for i64 {
    #[inline(always)]
    fn show(&self, text: &mut Vec<u8>) {
        super::decimal::push_int(*self, text);
    }
}

macro_rules! show_displayed {
    ($($kind:ty),*) => {$(
        impl Show for $kind {
            fn show(&self, text: &mut Vec<u8>) {
                // Writing to a `Vec` cannot fail.
                let _ = write!(text, "{}", self);
            }
        }
    )*};
}
show_displayed!(bool, &str, Mask, Count);

impl Show for char {
    fn show(&self, text: &mut Vec<u8>) {
        text.extend(self.encode_utf8(&mut [0; 4]).bytes());
    }

    fn separator(&self) -> &'static [u8] {
        b""
    }
}

impl Show for f64 {
    fn show(&self, text: &mut Vec<u8>) {
        // What rounds to zero has no sign.
        let _ = write!(text, "{:.9}", if self.abs() < 5e-10 { 0.0 } else { *self });
    }
}

impl<T: Show> Show for Option<T> {
    #[inline(always)]
    fn show(&self, text: &mut Vec<u8>) {
        match self {
            Some(value) => value.show(text),
            None => "none".show(text),
        }
    }
}

impl<T: Show> Show for Vec<T> {
    fn show(&self, text: &mut Vec<u8>) {
        joined(self, T::separator, text);
    }

    fn write(&self, out: &mut Formatter) -> fmt::Result {
        in_pieces(self, T::separator, out)
    }
}

impl<T: Show, const N: usize> Show for [T; N] {
    fn show(&self, text: &mut Vec<u8>) {
        joined(self, T::separator, text);
    }
}

fn joined<T: Show>(items: &[T], separator: impl Fn(&T) -> &'static [u8] + Copy, text: &mut Vec<u8>) {
    for (index, item) in items.iter().enumerate() {
        if index > 0 {
            text.extend_from_slice(separator(item));
        }
        item.show(text);
    }
}

fn in_pieces<T: Show>(items: &[T], separator: impl Fn(&T) -> &'static [u8] + Copy, out: &mut Formatter) -> fmt::Result {
    let mut text = Vec::new();
    items.chunks(PIECE).try_for_each(|piece| {
        joined(piece, separator, &mut text);
        pass_on(&text, out)?;
        text.clear();
        text.extend_from_slice(separator(&piece[0]));
        Ok(())
    })
}

/// Writes lines with no final newline, a piece at a time, so that a long output is never whole in memory.
pub struct Lines<'a, 'b> {
    out: &'a mut Formatter<'b>,
    started: bool,
}

impl<'a, 'b> Lines<'a, 'b> {
    pub fn new(out: &'a mut Formatter<'b>) -> Self {
        Lines { out, started: false }
    }

    fn start(&mut self) -> fmt::Result {
        self.out.write_str(if std::mem::replace(&mut self.started, true) { "\n" } else { "" })
    }

    pub fn line<T: Show>(&mut self, value: &T) -> fmt::Result {
        self.start().and_then(|()| value.write(self.out))
    }

    pub fn lines<T: Show>(&mut self, values: &[T]) -> fmt::Result {
        if values.is_empty() {
            return Ok(());
        }
        self.start().and_then(|()| in_pieces(values, |_| b"\n", self.out))
    }
}
