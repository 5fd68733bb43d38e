//! Each step's automaton and weights, from what the rules read of the input there.

use super::columns::{Columns, Pattern};
use super::{Row, Rule, Sweep};
use crate::base::{heap_bytes, Lease, Map};
use crate::engine::{Attempt, Reason};
use std::rc::Rc;

/// For each of a step's `Columns::weights`, the amounts that make it up.
pub(super) type Weights = Vec<Vec<i64>>;

/// A step's automaton, by its number, and its weights.
pub(super) struct Step {
    pub number: usize,
    pub columns: Rc<Columns>,
    pub weights: Rc<Weights>,
}

pub(super) struct Steps<'a> {
    sweep: &'a Sweep<'a>,
    count: i64,
    known: Map<(usize, Vec<Pattern>), (usize, Rc<Columns>)>,
    /// The latest step, and its place.
    last: (i64, Option<Step>),
}

impl<'a> Steps<'a> {
    pub fn new(sweep: &'a Sweep<'a>, count: i64) -> Self {
        Steps { sweep, count, known: Map::default(), last: (i64::MIN, None) }
    }

    /// The start is at -1, and the end at the count of steps.
    #[inline]
    pub fn at(&mut self, place: i64, lease: &mut Lease) -> Attempt<&Step> {
        let (stage, rules, step) = match place {
            -1 => (0, self.sweep.start, 0),
            _ if place == self.count => (2, self.sweep.accept, 0),
            _ => (1, self.sweep.moves, place),
        };
        if place != self.last.0 && !(self.sweep.steady && step > 0) {
            self.last = (place, Some(self.lay_out(stage, rules, step, lease)?));
        }
        Ok(self.last.1.as_ref().expect("the steps start from the first"))
    }

    /// `stage` tells the rules of the start, the moves and the end apart.
    fn lay_out(&mut self, stage: usize, rules: &[Rule], step: i64, lease: &mut Lease) -> Attempt<Step> {
        let (width, mut rows, mut patterns) = (self.sweep.width, Vec::new(), Vec::new());
        for (number, rule) in rules.iter().enumerate() {
            let mut row = Row { width, given: Vec::new(), tallies: Vec::new() };
            if (rule.setup)(step, &mut row)? {
                patterns
                    .push(Pattern::new(number, &row).ok_or(Reason::Unfit("a counter gains too much in one column"))?);
            }
            rows.push(row);
        }
        let count = self.known.len();
        let laid = |(_, patterns): &(usize, Vec<Pattern>)| {
            (count, Rc::new(Columns::new(rules, patterns, width as usize, self.sweep.letter_bits)))
        };
        let (number, columns) = self.known.entry((stage, patterns)).or_insert_with_key(laid).clone();
        let weights = columns.weights.iter().map(|weight| {
            let marked = rows[weight.rule].tallies.iter().enumerate().filter(|(mark, _)| weight.marks >> mark & 1 != 0);
            marked.map(|(_, tally)| tally.amounts[weight.column]).collect()
        });
        let weights: Weights = weights.collect();
        let weight_bytes = heap_bytes(&weights) + weights.iter().map(heap_bytes).sum::<usize>();
        lease.grow((weight_bytes + if number == count { columns.bytes() } else { 0 }) as u128)?;
        Ok(Step { number, weights: Rc::new(weights), columns })
    }
}
