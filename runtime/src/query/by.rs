//! The answer for every final value of a part, and the counts modulo one number that add up to an exact one.

use super::names::Names;
use super::state::Codec;
use super::{json, typed, State};
use crate::algebra::{Answer, Basis, Goal};
use crate::base::{Result, Run, Stack};
use crate::engine::{choose, Problem, Rows, Task};
use crate::state::{Details, Index, Value};
use crate::value::Count;
use std::cell::RefCell;
use std::fmt;
use std::sync::Arc;

/// The answer over the paths whose last state has one value of a part. It displays as the value and the answer.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tally {
    name: Arc<str>,
    value: Value,
    answer: Count,
    total: Value,
}

impl Tally {
    /// The part's value.
    pub fn value(&self) -> &Value {
        &self.value
    }

    /// The count, or the best total weight. Under `any` it is 1. A real is only in [`Tally::total`], and is 0 here.
    pub fn answer(&self) -> &Count {
        &self.answer
    }

    /// The answer, of whatever type.
    pub fn total(&self) -> &Value {
        &self.total
    }

    /// In the order of the values, without those whose answer is that of no path.
    pub(super) fn of_rows(name: &str, goal: Goal, rows: impl IntoIterator<Item = (Value, Answer)>) -> Vec<Tally> {
        let name = Arc::<str>::from(name);
        let tally = |(value, answer): (Value, Answer)| {
            let total =
                typed::of_answer(goal, answer.0.filter(|answer| !goal.counts() || *answer != Count::default())?);
            let answer = total.as_big().unwrap_or(i64::from(goal == Goal::Any).into());
            Some(Tally { name: name.clone(), value, answer, total })
        };
        let mut tallies: Vec<Tally> = rows.into_iter().filter_map(tally).collect();
        tallies.sort_unstable_by(|a, b| a.value.cmp(&b.value));
        tallies
    }

    pub(super) fn named(self, names: &Names) -> Tally {
        Tally { value: names.value(&self.name, &self.value), ..self }
    }

    /// A JSON object on one line, as in `{"by":{"kings":2},"answer":78}`.
    pub fn to_json(&self) -> String {
        let answer = json::value(&self.total);
        json::object([("by", State::new().with(&self.name, self.value.clone()).to_json()), ("answer", answer)])
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.value, self.total)
    }
}

/// Lets `work` sort paths by the part of this name. Gives its result, and the value of each row.
fn with_rows<'r, T>(
    task: &Task<'r>,
    details: &Details,
    name: Option<&str>,
    work: impl FnOnce(&Rows) -> Result<T>,
) -> Result<(T, Stack<'r, Value>)> {
    let (codec, words) = (Codec::new(details), task.model.words);
    let part = name.map_or(Ok(usize::MAX), |name| codec.part(name))?;
    let known = RefCell::new((Index::new(words, task.run)?, Stack::new(task.run)?, vec![0; words]));
    let number = &|key: &[u64]| {
        let (Some(form), (rows, values, alone)) = (codec.forms.get(part), &mut *known.borrow_mut()) else {
            return Ok(0);
        };
        let value = codec.value(part, key);
        alone.fill(0);
        value.write(form, alone);
        let (row, is_new) = rows.insert(alone)?;
        if is_new {
            values.lease.grow(2 * value.bytes())?;
            values.push(value)?;
        }
        Ok(row)
    };
    Ok((work(&Rows { details, part, number })?, known.into_inner().1))
}

pub(super) fn tallies(problem: &Problem, details: &Details, name: &str, run: &Run) -> Result<Vec<Tally>> {
    let task = &Task::new(problem, run);
    let (answers, values) =
        with_rows(task, details, Some(name), |rows| choose(task, &|engine| engine.offer_rows(task, rows)))?;
    Ok(Tally::of_rows(name, task.model.goal, values.iter().cloned().zip(answers)))
}

/// The moduli for counts of so many bits. The last is a spare, which checks the others.
pub(super) fn covering(bits: f64) -> Vec<Count> {
    Basis::covering(62, bits + 61.9).moduli().map(Count::from).collect()
}

pub(super) fn moduli(problem: &Problem, details: &Details, name: Option<&str>, run: &Run) -> Result<Vec<Count>> {
    let task = &Task::new(problem, run);
    let (bits, _) = with_rows(task, details, name, |rows| choose(task, &|engine| engine.offer_bound(task, rows)))?;
    Ok(covering(bits))
}
