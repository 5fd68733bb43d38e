//! An input that holds several cases.

use super::reader::Reader;
use super::validate::bad;
use crate::base::{Error, Result};

/// What ends the cases.
#[derive(Clone, Copy)]
pub enum End<'a> {
    Count(i64),
    Input,
    /// These values, which are no case.
    Mark(&'a str),
}

/// Says in which case an error arose.
pub fn in_case<T>(case: i64, work: impl FnOnce() -> Result<T>) -> Result<T> {
    work().map_err(|error: Error| error.after(&format!("case {case}")))
}

impl Reader<'_> {
    /// Passes over a mark, if it comes next.
    fn takes(&mut self, mark: &str) -> bool {
        let before = self.position;
        let is_there = mark.split_whitespace().all(|word| self.token().is_ok_and(|token| token == word));
        if !is_there {
            self.position = before;
        }
        is_there
    }

    /// Gives `read` the number of each case, from 1.
    pub fn cases<T>(&mut self, end: End, mut read: impl FnMut(&mut Self, i64) -> Result<T>) -> Result<Vec<T>> {
        if let End::Count(count @ ..=-1) = end {
            return Err(self.here(bad(format!("there would be {count} cases"))));
        }
        let mut cases = Vec::new();
        loop {
            let (case, before) = (cases.len() as i64 + 1, self.position);
            // Settings alone make one case.
            let is_set = case == 1 && !self.settings.is_empty() && self.rest().is_empty();
            match end {
                End::Count(count) if case > count => return Ok(cases),
                End::Count(_) => {}
                _ if is_set => return in_case(case, || read(self, case)).map(|only| vec![only]),
                End::Input if self.rest().is_empty() => return Ok(cases),
                End::Input => {}
                End::Mark(mark) if self.takes(mark) => return Ok(cases),
                End::Mark(mark) if self.rest().is_empty() => {
                    self.start = self.text.trim_end().len();
                    return Err(self.here(bad(format!("the input ends here, with no `{mark}` after the last case"))));
                }
                End::Mark(_) => {}
            }
            cases.push(in_case(case, || read(self, case))?);
            match end {
                End::Count(_) => self.note_item(before)?,
                // What is left is then reported as extra.
                _ if self.position == before => return Ok(cases),
                _ => {}
            }
        }
    }
}

pub fn check_cases(given: usize, count: i64) -> Result<()> {
    (given as i64 == count).then_some(()).ok_or_else(|| bad(format!("there are {given} cases, but must be {count}")))
}
