//! The values that a solution gives one choice.

use super::names::Names;
use crate::rules::{Choice, Over};
use crate::state::{joined, Coding, Repr, Value};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Assignment {
    pub choice: Choice,
    /// For each unknown, the last index changing fastest.
    pub values: Vec<Value>,
    /// What each vertex, or each value of the only index, is called, if a file says.
    labels: Vec<Value>,
}

impl Assignment {
    /// `offsets` start with how far each unknown is above its least value.
    pub fn new(choice: &Choice, offsets: &[i64]) -> Assignment {
        let values = offsets[..choice.unknowns()].iter().map(|offset| Value::from(choice.values[0] + offset));
        let values = values.map(|value| choice.coding.map_or(value.clone(), |coding| value.decoded(coding)));
        Assignment { choice: choice.clone(), values: values.collect(), labels: Vec::new() }
    }

    pub fn is_set(&self) -> bool {
        self.choice.coding == Some(Coding::Bool) && !self.choice.indices.is_empty()
    }

    /// The first vertex, or else the first index, and their number.
    fn labelled(&self) -> (i64, usize) {
        match &self.choice.over {
            Over::Edges(graph) | Over::Vertices(graph) => (graph.first, graph.incident.len()),
            Over::Indices => self.choice.indices.first().map_or((0, 0), |ends| (ends[0], self.values.len())),
        }
    }

    /// The name of the vertex, or of the only index, at a place.
    pub fn label(&self, place: usize) -> Value {
        self.labels.get(place).cloned().unwrap_or_else(|| (self.labelled().0 + place as i64).into())
    }

    pub fn named(&self, names: &Names) -> Assignment {
        let ((first, count), name) = (self.labelled(), self.choice.name);
        match self.is_set() && self.choice.indices.len() == 1 {
            true => Assignment {
                labels: (first..).take(count).map(|own| names.value(name, &own.into())).collect(),
                ..self.clone()
            },
            false => Assignment {
                values: self.values.iter().map(|value| names.value(name, value)).collect(),
                ..self.clone()
            },
        }
    }

    fn chosen(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.values.len()).filter(|&place| self.values[place].as_bool() == Some(true))
    }

    /// The indices at which a condition holds, or else a list for each index.
    pub fn value(&self) -> Value {
        let sides: Vec<usize> = self.choice.sides().collect();
        if !self.is_set() {
            return nested(&self.values, &sides);
        }
        let index = |mut place: usize| match &self.choice.over {
            Over::Edges(_) => (place as i64).into(),
            _ if sides.len() == 1 => self.label(place),
            _ => {
                let digits = sides.iter().zip(&self.choice.indices).rev().map(|(&side, ends)| {
                    let digit = place % side;
                    place /= side;
                    ends[0] + digit as i64
                });
                Vec::from_iter(digits).into_iter().rev().collect()
            }
        };
        Value(Repr::Set(self.chosen().map(index).collect()))
    }

    /// Those of each chosen edge, if edges are chosen.
    pub fn ends(&self) -> Option<Vec<[Value; 2]>> {
        let Over::Edges(graph) = &self.choice.over else { return None };
        self.is_set().then(|| self.chosen().map(|edge| graph.pairs[edge].map(|end| self.label(end))).collect())
    }
}

fn nested(values: &[Value], sides: &[usize]) -> Value {
    let Some((&side, inner)) = sides.split_first() else { return values[0].clone() };
    (0..side).map(|place| nested(&values[place * (values.len() / side)..][..values.len() / side], inner)).collect()
}

impl std::fmt::Display for Assignment {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.ends() {
            Some(ends) => {
                write!(f, "{}={{{}}}", self.choice.name, joined(ends.iter().map(|[a, b]| format!("{a}-{b}")), ","))
            }
            None => write!(f, "{}={}", self.choice.name, self.value()),
        }
    }
}
