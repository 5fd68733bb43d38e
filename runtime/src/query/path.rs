//! One solution.

use super::assignment::Assignment;
use super::names::Names;
use super::state::{Codec, State};
use super::{json, picture, typed};
use crate::algebra::{Answer, Goal, Valuation};
use crate::base::{Result, Run};
use crate::engine::Problem;
use crate::state::{joined, Details, Form, Value};
use crate::value::{big_mul, big_residue, Count};
use std::fmt;
use std::sync::Arc;

/// What the paths of one problem have in common.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Style {
    /// What a path's total is called, if it has one.
    label: Option<&'static str>,
    /// For each part, the width of its masks.
    pub widths: Vec<u32>,
    /// Whether it is a row problem: it has `steps`, and a part that is a mask or a list.
    pub has_rows: bool,
    /// Whether all paths start from the same empty row, which is then no part of a board.
    pub starts_empty: bool,
    /// Whether its states are the entries of tables, and so differ in their parts.
    pub has_entries: bool,
}

/// The states of an accepted path, with its weight. It displays on one line.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Path {
    states: Vec<State>,
    weight: Count,
    total: Value,
    pub(super) style: Arc<Style>,
    /// In a spec with choices.
    pub(super) assignments: Vec<Assignment>,
}

impl Path {
    fn new(states: Vec<State>, total: Value, style: Arc<Style>) -> Path {
        Path { states, weight: total.as_big().unwrap_or_default(), total, style, assignments: Vec::new() }
    }

    pub(super) fn of_entries(entries: Vec<State>, value: Value) -> Path {
        Path::new(entries, value, Arc::new(Style { label: Some("value"), has_entries: true, ..Style::default() }))
    }

    /// A solution of choices that is worth as much as this path.
    pub(super) fn of_choices(&self, assignments: Vec<Assignment>) -> Path {
        let state = assignments.iter().fold(State::new(), |state, own| state.with(own.choice.name, own.value()));
        Path { assignments, ..Path::new(vec![state], self.total.clone(), self.style.clone()) }
    }

    pub(super) fn named(&self, names: &Names) -> Path {
        if !self.assignments.is_empty() {
            return self.of_choices(self.assignments.iter().map(|own| own.named(names)).collect());
        }

        Path::new(self.states.iter().map(|state| names.state(state)).collect(), self.total.clone(), self.style.clone())
    }

    /// Every state, the start first. In the solution of a table, each is an entry with its indices and bindings.
    /// A solution of choices is one state, with a part for each choice.
    pub fn states(&self) -> &[State] {
        &self.states
    }

    /// Under `count`, the product of the path's weights. Under `min` and `max`, their sum or their bottleneck. Otherwise 0,
    /// as it is for a real, which is only in [`Path::total`].
    pub fn weight(&self) -> &Count {
        &self.weight
    }

    /// What the path is worth under the aggregate, of whatever type.
    pub fn total(&self) -> &Value {
        &self.total
    }

    /// A JSON object on one line: `path`, and beside it the `weight` of a count or the `value` of a `min` or a `max`.
    /// A solution of choices has `choices` in place of `path`, and `ends` if it chooses edges.
    pub fn to_json(&self) -> String {
        let states = match self.assignments.is_empty() {
            true => ("path", json::array(self.states.iter().map(State::to_json))),
            false => ("choices", self.states[0].to_json()),
        };
        let pairs =
            |ends: Vec<[Value; 2]>| json::array(ends.iter().map(|pair| json::array(pair.iter().map(json::value))));
        let ends: Vec<_> =
            self.assignments.iter().filter_map(|own| Some((own.choice.name, pairs(own.ends()?)))).collect();
        let ends = (!ends.is_empty()).then(|| ("ends", json::object(ends)));
        json::object(
            [states].into_iter().chain(ends).chain(self.style.label.map(|label| (label, json::value(&self.total)))),
        )
    }

    /// The path drawn in characters, a line for each state, with no final newline.
    pub fn to_board(&self) -> String {
        picture::board(self)
    }

    /// An SVG document that draws these paths side by side.
    pub fn svg(paths: &[Path]) -> String {
        picture::svg(paths)
    }

    /// As in `value 21`, unless that says nothing.
    pub(super) fn caption(&self) -> Option<String> {
        let label = self.style.label.filter(|&label| label != "weight" || self.weight != 1.into())?;
        Some(format!("{label} {}", self.total))
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let own =
            if self.assignments.is_empty() { joined(&self.states, " -> ") } else { joined(&self.assignments, " ") };
        f.write_str(&joined(self.caption().into_iter().chain([own]), ": "))
    }
}

fn mask_width(form: &Form) -> u32 {
    match form {
        Form::Int(_) | Form::Big(_) => 0,
        Form::Mask(mask) => mask.width(),
        Form::List(items) => items.first().map_or(0, mask_width),
    }
}

/// Makes a problem's paths from their keys and weights.
pub(super) struct Maker {
    pub codec: Codec,
    style: Arc<Style>,
    goal: Goal,
    modulus: Option<i64>,
}

impl Maker {
    pub fn new(problem: &Problem, details: &Details, run: &Run) -> Result<Maker> {
        let (codec, goal, starts) = (Codec::new(details), problem.model.goal, problem.model.start_moves(run)?);
        let label = match goal {
            Goal::Count | Goal::CountMod(_) | Goal::Valued(Valuation::Sum) => Some("weight"),
            Goal::Min | Goal::Max | Goal::Valued(_) => Some("value"),
            Goal::Any | Goal::Game | Goal::Grundy => None,
        };
        let rows = || codec.forms.iter().filter(|form| !matches!(form, Form::Int(_) | Form::Big(_)));
        let blank = vec![0; problem.model.words];
        let is_empty = |key| rows().all(|row| Value::read(row, key) == Value::read(row, &blank));
        let has_rows = problem.steps.is_some() && rows().count() > 0;
        let starts_empty = has_rows && starts.iter().count() == 1 && starts.iter().all(|(key, _)| is_empty(key));
        let style = Arc::new(Style {
            label,
            widths: codec.forms.iter().map(mask_width).collect(),
            has_rows,
            starts_empty,
            has_entries: false,
        });
        let modulus = match goal {
            Goal::CountMod(p) if details.residue_weights => Some(p),
            _ => None,
        };
        Ok(Maker { codec, style, goal, modulus })
    }

    pub fn path<'k>(&self, keys: impl Iterator<Item = &'k [u64]>, weights: impl Iterator<Item = i64>) -> Path {
        let total = match self.goal {
            Goal::Valued(valuation) => {
                let empty = Answer::of(valuation.unit());
                let total = weights.fold(empty, |paths, weight| valuation.total([(paths.0, weight)].into_iter()));
                typed::of_answer(self.goal, total.count())
            }
            Goal::Count | Goal::CountMod(_) => {
                let total = weights.filter(|&weight| weight != 1).fold(1.into(), |all, one| big_mul(&all, &one.into()));
                self.modulus.map_or(total.clone(), |p| big_residue(&total, p).into()).into()
            }
            _ => Count::wide(weights.map(i128::from).sum()).into(),
        };
        Path::new(keys.map(|key| self.codec.state(key)).collect(), total, self.style.clone())
    }
}
