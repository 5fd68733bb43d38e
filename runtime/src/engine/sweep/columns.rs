//! The rules of one step, laid over the columns as one automaton with its given masks filled in.
//!
//! It is built from the last column backwards, which drops the states that cannot reach an end and merges those
//! with the same future. Before the first column and after the last, the only state is 0.

use super::{Row, Rule, MAX_COUNTERS};
use crate::base::{heap_bytes, Map, Numbering};
use std::collections::BTreeMap;

/// What a move adds to each counter.
pub(super) type Shift = [i32; MAX_COUNTERS];

/// All that shapes a rule's programs at a step: its given masks and counter amounts, but not its weights.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Pattern {
    rule: usize,
    given: Vec<u128>,
    /// For each tally that is not a weight: its counter, and its amount in each column.
    tallies: Vec<Option<(usize, Vec<i32>)>>,
}

/// Keeps the sum over a row's columns and tallies inside an `i32`.
const MAX_AMOUNT: u64 = 1 << 19;

impl Pattern {
    pub fn new(rule: usize, row: &Row) -> Option<Pattern> {
        let narrow = |amount: &i64| (amount.unsigned_abs() <= MAX_AMOUNT).then_some(*amount as i32);
        let tallies = row.tallies.iter().map(|tally| match tally.counter {
            Some(counter) => Some(Some((counter, tally.amounts.iter().map(narrow).collect::<Option<_>>()?))),
            None => Some(None),
        });
        let given = row.given.iter().map(|mask| mask.0).collect();
        Some(Pattern { rule, given, tallies: tallies.collect::<Option<_>>()? })
    }
}

/// The tallies of one rule, as bits, whose weights an edge takes in one column.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Weight {
    pub rule: usize,
    pub column: usize,
    pub marks: u16,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Edge {
    pub old: u16,
    pub new: u16,
    pub to: u32,
    pub shift: Shift,
    /// An index into `Columns::weights`.
    pub weight: Option<u32>,
}

struct Column {
    /// Sorted by state and old letter.
    edges: Vec<Edge>,
    /// Where the edges of each state and old letter start, and where the last end.
    firsts: Vec<usize>,
}

pub(super) struct Columns {
    columns: Vec<Column>,
    letter_bits: u32,
    pub weights: Vec<Weight>,
    /// For each counter, whether some edge lowers it, and whether some edge raises it.
    pub changes: [[bool; 2]; MAX_COUNTERS],
}

impl Column {
    fn new(states: Vec<Vec<Edge>>, letter_bits: u32) -> Column {
        let mut firsts = vec![0; (states.len() << letter_bits) + 1];
        for (state, edges) in states.iter().enumerate() {
            edges.iter().for_each(|edge| firsts[(state << letter_bits) + usize::from(edge.old) + 1] += 1);
        }
        (1..firsts.len()).for_each(|place| firsts[place] += firsts[place - 1]);
        Column { edges: states.concat(), firsts }
    }
}

impl Columns {
    pub fn new(rules: &[Rule], patterns: &[Pattern], width: usize, letter_bits: u32) -> Columns {
        let automaton = |pattern: &Pattern| rules[pattern.rule].automaton;
        let mut weights = Numbering::default();
        let mut columns = Vec::new();
        // The merged state, after the column in hand, of each live state of each rule.
        let mut later: Map<(usize, u16), u32> = patterns
            .iter()
            .flat_map(|pattern| automaton(pattern).ends.iter().map(|&end| ((pattern.rule, end), 0)))
            .collect();
        for column in (0..width).rev() {
            let mut futures = BTreeMap::<(usize, u16), Vec<Edge>>::new();
            for pattern in patterns {
                let (rule, starts) = (pattern.rule, automaton(pattern).starts);
                let here = pattern.given.iter().rev().fold(0, |letter, mask| letter << 1 | (mask >> column & 1) as u16);
                for &[from, old, new, _, marks, to] in automaton(pattern).edges.iter().filter(|edge| edge[3] == here) {
                    let Some(&to) = later.get(&(rule, to)) else { continue };
                    let (shift, marks) = pattern.split(marks, column);
                    let weight = (marks != 0).then(|| weights.number(Weight { rule, column, marks }));
                    let edge = Edge { old, new, to, shift, weight };
                    match column {
                        0 => futures
                            .entry((0, 0))
                            .or_default()
                            .extend(starts.iter().filter(|&&s| s == from).map(|_| edge)),
                        _ => futures.entry((rule, from)).or_default().push(edge),
                    }
                }
            }
            let mut states = Numbering::default();
            let merged = futures.into_iter().map(|(state, mut future)| {
                future.sort_unstable();
                (state, states.number(future))
            });
            later = merged.collect();
            columns.push(Column::new(states.items, letter_bits));
        }
        columns.reverse();
        let signs = |counter: usize| {
            columns.iter().flat_map(|column| &column.edges).map(move |edge| edge.shift[counter].signum())
        };
        let changes = std::array::from_fn(|counter| [-1, 1].map(|sign| signs(counter).any(|own| own == sign)));
        Columns { columns, letter_bits, weights: weights.items, changes }
    }

    pub fn bytes(&self) -> usize {
        let of_column = |column: &Column| heap_bytes(&column.edges) + heap_bytes(&column.firsts);
        heap_bytes(&self.weights) + heap_bytes(&self.columns) + self.columns.iter().map(of_column).sum::<usize>()
    }

    #[inline]
    pub fn from(&self, column: usize, state: u32, old: u16) -> &[Edge] {
        let (Column { edges, firsts }, place) =
            (&self.columns[column], ((state as usize) << self.letter_bits) + usize::from(old));
        firsts.get(place + 1).map_or(&[], |&end| &edges[firsts[place]..end])
    }
}

impl Pattern {
    /// What these marks add to the counters, and which of them are weights.
    fn split(&self, marks: u16, column: usize) -> (Shift, u16) {
        let (mut shift, mut weights) = (Shift::default(), 0);
        for (mark, tally) in self.tallies.iter().enumerate().filter(|(mark, _)| marks >> mark & 1 != 0) {
            match tally {
                Some((counter, amounts)) => shift[*counter] += amounts[column],
                None => weights |= 1 << mark,
            }
        }
        (shift, weights)
    }
}
