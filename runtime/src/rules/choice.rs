//! A `choose` statement: one unknown for each index.

use super::steps::Steps;
use super::term::{Quantity, Term, MAX_CASES};
use super::trace::Rules;
use crate::base::{At, Result};
use crate::state::Coding;
use crate::value::{within, Multigraph};

const MAX_UNKNOWNS: usize = 1 << 22;

/// What a choice has an unknown for, if that is part of a graph.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Over {
    Indices,
    Edges(Multigraph),
    Vertices(Multigraph),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Choice {
    pub name: &'static str,
    /// The least value of each index, and the greatest.
    pub indices: Vec<[i64; 2]>,
    pub values: [i64; 2],
    pub coding: Option<Coding>,
    pub over: Over,
}

impl Choice {
    pub(crate) fn sides(&self) -> impl Iterator<Item = usize> + '_ {
        self.indices.iter().map(|&ends| size(ends))
    }

    /// The row and the column of each unknown, if it has those: on a grid, or by its two longest indices.
    pub(super) fn cells(&self) -> Vec<[usize; 2]> {
        let (mut sides, mut stride) = (Vec::new(), self.unknowns());
        for side in self.sides().filter(|_| self.unknowns() > 0) {
            stride /= side;
            sides.push((side, stride));
        }
        while let Some(shortest) = (0..sides.len()).min_by_key(|&place| sides[place].0).filter(|_| sides.len() > 2) {
            sides.remove(shortest);
        }
        match (&self.over, &sides[..]) {
            (Over::Edges(graph), _) if graph.columns > 0 => {
                graph.pairs.iter().map(|pair| [pair[0] / graph.columns, pair[0] % graph.columns]).collect()
            }
            (Over::Vertices(graph), _) if graph.columns > 0 => {
                (0..graph.incident.len()).map(|own| [own / graph.columns, own % graph.columns]).collect()
            }
            (_, &[a, b]) => (0..self.unknowns()).map(|own| [a, b].map(|(side, stride)| own / stride % side)).collect(),
            _ => Vec::new(),
        }
    }

    pub(crate) fn unknowns(&self) -> usize {
        self.sides().fold(1, usize::saturating_mul)
    }
}

fn size([low, high]: [i64; 2]) -> usize {
    (i128::from(high) - i128::from(low) + 1).clamp(0, u32::MAX.into()) as usize
}

/// How many unknowns a choice has, if they and those `before` are within the limits.
pub fn unknown_count(indices: &[[i64; 2]], values: [i64; 2], before: usize, at: At) -> Result<usize> {
    let count = indices.iter().fold(1usize, |count, &ends| count.saturating_mul(size(ends)));
    if count.saturating_add(before) > MAX_UNKNOWNS
        || size(values) > MAX_CASES
        || indices.iter().any(|&ends| size(ends) > MAX_UNKNOWNS)
    {
        return Err(at.fault(format_args!(
            "this is past the limit of {} unknowns, each with {} values",
            { MAX_UNKNOWNS },
            { MAX_CASES }
        )));
    }
    Ok(count)
}

impl Rules<'_> {
    /// Choices are numbered in the order of these calls, which come before any rule.
    pub fn choose(&self, choice: Choice, at: At) -> Result<()> {
        let known = &mut *self.known.borrow_mut();
        let first = known.quantities.all.items.len();
        let count = unknown_count(&choice.indices, choice.values, first, at)?;
        known.room.grow((count * (600 + 32 * size(choice.values))) as u128)?;
        for unknown in first..first + count {
            known.quantities.all.number((Quantity::Unknown(unknown), size(choice.values) as i64 - 1));
        }
        known.choices.push((choice, first));
        Ok(())
    }

    /// The value of the unknown at a place in a choice.
    pub(super) fn unknown(&self, choice: usize, place: usize) -> Term {
        let (Choice { values, .. }, first) = &self.known.borrow().choices[choice];
        Term { quantity: first + place, steps: Steps::of((0..).zip(values[0]..=values[1].max(values[0]))) }
    }

    pub fn chosen(&self, choice: usize, indices: &[i64], at: At) -> Result<i64> {
        let mut place = 0;
        for (&index, &ends) in indices.iter().zip(&self.known.borrow().choices[choice].0.indices) {
            place = place * size(ends) + (within(index, ends[0], ends[1], at)? - ends[0]) as usize;
        }
        self.read_term(&mut || Ok(self.unknown(choice, place)))
    }
}
