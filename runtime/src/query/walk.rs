//! A walk takes the model's moves in the order of their bindings, and asks the backward values what lies beyond each.

use super::refusal;
use crate::base::{Lease, Result};
use crate::engine::{choose, BackwardValues, Measure, Task};
use crate::state::{Details, Model, Moves, Value};
use crate::value::Count;

/// The longest path that is shown.
const MAX_MOVES: i64 = 1 << 22;

/// One way to go on from a state that can lead to an accepted path.
pub(super) struct Choice<'a> {
    /// `None` ends the path.
    pub target: Option<&'a [u64]>,
    pub weight: i64,
    /// The backward value from the target on.
    pub rest: Count,
    pub moves_left: usize,
}

pub(super) struct Walk<'a> {
    model: &'a Model<'a>,
    measure: Measure,
    values: BackwardValues<'a>,
    moves: Moves<'a>,
    pub steps: Option<usize>,
    /// For a whole path as a caller sees it, and for what an engine keeps of each step.
    _room: Lease<'a>,
}

impl<'a> Walk<'a> {
    pub fn new(task: &'a Task, details: &'a Details, measure: Measure) -> Result<Self> {
        let steps = task.steps.map(|steps| match steps.to_i64() {
            Some(steps @ ..=MAX_MOVES) => Ok(steps as usize),
            _ => Err(refusal(format!("a path of {steps} moves is too long to show; the limit is {MAX_MOVES}"))),
        });
        let (model, steps, blank) = (task.model, steps.transpose()?, vec![0; task.model.words]);
        let state: u128 = details.parts.forms().iter().map(|form| Value::read(form, &blank).bytes()).sum();
        let _room = task.run.lease(steps.unwrap_or(0) as u128 * (128 + 2 * state))?;
        let values = choose(task, &|engine| engine.offer_backward(task, details, measure))?;
        Ok(Walk { model, measure, values, moves: Moves::new(model.words, task.run)?, steps, _room })
    }

    pub fn has_cycles(&self) -> bool {
        self.values.has_cycles()
    }

    /// Gives `take` each choice after a path of `len` states that ends in `key`, until it returns false.
    /// Ending comes first. A path of no states has the starts for its choices.
    pub fn choices(&mut self, key: &[u64], len: usize, mut take: impl FnMut(Choice) -> Result<bool>) -> Result<()> {
        let (model, multiplies) = (self.model, self.measure != Measure::Goal);
        let is_last = self.steps.map(|steps| len > steps);
        if len > 0 && is_last != Some(false) {
            if let Some(weight) = (model.accept)(key)?.filter(|&weight| weight != 0 || !multiplies) {
                if !take(Choice { target: None, weight, rest: i64::from(multiplies).into(), moves_left: 0 })? {
                    return Ok(());
                }
            }
        }
        match len {
            0 => self.moves = model.start_moves(self.moves.entries.lease.run)?,
            _ if is_last == Some(true) => return Ok(()),
            _ => model.expand(key, self.steps.map_or(0, |_| len as i64 - 1), &mut self.moves)?,
        }
        for (target, weight) in self.moves.iter().filter(|&(_, weight)| weight != 0 || !multiplies) {
            let Some(rest) = self.values.rest(target, len)? else { continue };
            if !take(Choice { target: Some(target), weight, rest, moves_left: 1 + self.values.moves_left(target) })? {
                break;
            }
        }
        Ok(())
    }
}
