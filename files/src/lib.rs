//! Fills a spec's inputs from the files that people keep. It does no I/O, and no text makes it panic.
//!
//! A format's parser gives a `sheet`, a `graph` or plain `data`. `select` takes from that what an input's type asks for,
//! `inputs` numbers its vertices, and `writer` makes of it the text that a kernel reads.

mod data;
mod formats;
mod graph;
mod inputs;
mod select;
mod sheet;
mod writer;

pub use formats::Format;
pub use inputs::{Filled, Source, fill};

use std::fmt;

/// What is wrong with a file, and where.
#[derive(Debug, PartialEq)]
pub struct Problem {
    /// The file, or the flag.
    pub place: String,
    /// From 1, or 0 for the whole.
    pub line: usize,
    pub cause: String,
}

type Result<T> = std::result::Result<T, Problem>;

fn problem<T>(line: usize, cause: impl Into<String>) -> Result<T> {
    Err(Problem { place: String::new(), line, cause: cause.into() })
}

/// A piece of a file, as a message shows it.
fn quoted(text: &str) -> String {
    let shown: String = text.chars().take(40).collect();
    format!(
        "`{}{}`",
        shown.escape_debug().to_string().replace("\\'", "'"),
        if shown.len() < text.len() { "..." } else { "" }
    )
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            0 => write!(f, "{}: {}", self.place, self.cause),
            line => write!(f, "{} line {line}: {}", self.place, self.cause),
        }
    }
}
