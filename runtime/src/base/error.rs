//! The one error type of reading and solving.

use std::fmt;

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An input value is missing, extra, malformed or outside its type.
    Input,
    /// The spec has no value on this input: an overflow, a zero divisor, a cycle and the like.
    Evaluation,
    /// The work needs more memory than there is.
    Memory,
    /// The caller cancelled the work.
    Cancelled,
    /// What was asked has no meaning for this spec, such as the winning moves of a count.
    Request,
}

/// Why an input could not be read or solved. Its `Display` names the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    place: String,
    field: String,
    cause: String,
}

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Whether it is the spec's own, and not a plan's refusal.
    pub(crate) fn is_fault(&self) -> bool {
        self.kind() == ErrorKind::Evaluation && !self.0.place.is_empty()
    }

    pub(crate) fn placed(mut self, place: String) -> Self {
        self.0.place = place;
        self
    }

    /// Adds to the place. An estimate or a cancellation has none.
    pub(crate) fn after(mut self, more: &str) -> Self {
        if matches!(self.kind(), ErrorKind::Input | ErrorKind::Evaluation) {
            self.0.place += if self.0.place.is_empty() { "" } else { ", " };
            self.0.place += more;
        }
        self
    }

    /// Paths grow outwards, as the error leaves each list and record.
    pub(crate) fn inside(mut self, outer: &str) -> Self {
        if self.kind() == ErrorKind::Input {
            let dot = if self.0.field.is_empty() || self.0.field.starts_with('[') { "" } else { "." };
            self.0.field = format!("{outer}{dot}{}", self.0.field);
        }
        self
    }
}

#[cold]
pub fn error(kind: ErrorKind, cause: String) -> Error {
    Error(Box::new(Details { kind, place: String::new(), field: String::new(), cause }))
}

/// Why a fast plan stops. Users never see it: another plan takes over, and finds the values or the true error.
#[cold]
#[inline(never)]
pub fn declined() -> Error {
    error(ErrorKind::Evaluation, "a fast plan declined".into())
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { place, field, cause, .. } = &*self.0;
        if !place.is_empty() {
            write!(f, "{place}: ")?;
        }
        if !field.is_empty() {
            write!(f, "`{field}` ")?;
        }
        f.write_str(cause)
    }
}

impl std::error::Error for Error {}

/// A line and a column of the spec.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct At(pub u32, pub u32);

impl At {
    #[cold]
    #[inline(never)]
    pub fn fault(self, cause: fmt::Arguments) -> Error {
        error(ErrorKind::Evaluation, cause.to_string()).placed(format!("spec line {}, column {}", self.0, self.1))
    }
}

/// The line and column, both from 1, of what follows `before`. LF, CRLF and a lone CR each end a line.
pub fn line_and_column(before: &str) -> (usize, usize) {
    let breaks = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
    let line = before.rsplit(['\n', '\r']).next().unwrap_or("");
    (breaks + 1, line.chars().count() + 1)
}

#[inline(always)]
pub fn attempt<T>(work: impl FnOnce() -> Result<T>) -> Option<T> {
    work().ok()
}
