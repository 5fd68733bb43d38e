//! Checks a path that a kernel has shown against the definition of the moves.

use super::totals::Totals;
use super::{Machine, Value};
use crate::ir::{Goal, Paths};
use bitdp_runtime::Result;
use num_bigint::BigInt;
use std::collections::BTreeMap;

/// A path as a kernel writes it: for each state, the JSON of each part.
pub type Shown = Vec<Vec<String>>;

/// How many paths have each weight, which is an integer.
pub type Weights = BTreeMap<BigInt, BigInt>;

fn json(value: &Value) -> String {
    let array = |items: Vec<String>| format!("[{}]", items.join(","));
    match value {
        Value::Mask(mask) => array(mask.positions().map(|position| position.to_string()).collect()),
        Value::List(items) => array(items.iter().map(json).collect()),
        Value::Int(int) if int.unsigned_abs() >> 53 != 0 => format!("\"{int}\""),
        _ => value.to_string(),
    }
}

/// The paths, each extended by a move of each of these weights.
fn extended(paths: &Weights, weights: &[BigInt], goal: &Goal) -> Weights {
    let mut longer = Weights::new();
    for ((total, count), weight) in paths.iter().flat_map(|paths| weights.iter().map(move |weight| (paths, weight))) {
        *longer.entry(Totals { goal, modulus: None }.extended(&total.clone().into(), weight).digits).or_default() +=
            count;
    }
    longer
}

impl Machine<'_> {
    /// The accepted paths through these states. Two bindings that lead to one state are two paths.
    pub(super) fn replay(&mut self, paths: &Paths, shown: &Shown) -> Result<Weights> {
        let steps = paths.steps.as_ref().map(|steps| self.eval(steps)).transpose()?;
        if shown.is_empty() || steps.is_some_and(|steps| *steps.big() != BigInt::from(shown.len() - 1)) {
            return Ok(Weights::new());
        }
        let (mut state, mut so_far) =
            (Vec::new(), Weights::from([(Totals { goal: &paths.goal, modulus: None }.empty_path().digits, 1.into())]));
        for (step, next) in (-1..).zip(shown) {
            self.vars[paths.step.0] = Value::Int(step);
            let moves = self.moves(paths, if step < 0 { &paths.starts } else { &paths.transitions }, &state)?;
            let fitting =
                moves.into_iter().filter(|(target, _)| target.iter().map(json).eq(next.iter().map(String::as_str)));
            let (mut targets, weights): (Vec<_>, Vec<_>) = fitting.unzip();
            let Some(target) = targets.pop() else { return Ok(Weights::new()) };
            (state, so_far) = (target, extended(&so_far, &weights, &paths.goal));
        }
        self.enter(paths, &state);
        if !self.holds(&paths.accept)? {
            return Ok(Weights::new());
        }
        Ok(extended(&so_far, &[self.weight(&paths.accept_weight)?], &paths.goal))
    }
}
