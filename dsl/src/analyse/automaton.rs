//! The automaton of a local condition, and its minimisation.
//!
//! A state is what is still required of the columns to come, as a decision diagram. Reading a column adds each
//! requirement that starts there, fixes that column's variables, and moves the rest one place to the left.

use super::bdd::{Bdd, Diagrams, FALSE, Variable};
use std::collections::{BTreeMap, BTreeSet};

const MAX_STATES: usize = 4096;
const MAX_EDGES: usize = 30_000;

/// What a track of a column holds. The number is its bit in an edge's letter or marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Track {
    /// 1 in the row's columns, and 0 beyond its ends.
    Inside,
    Old(u32),
    New(u32),
    Given(u32),
    Mark(u32),
    /// A `for` mask that the state does not keep.
    Hidden,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Global {
    /// Stands for "this holds at every column not yet read". Its least offset is 0.
    Everywhere(Bdd),
    /// A fact about the whole row, guessed before the first column and checked by the condition.
    Guess(Bdd),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Edge {
    pub from: usize,
    pub old: u16,
    pub new: u16,
    pub given: u16,
    pub marks: u16,
    pub to: usize,
}

/// Each binding of a move is one way from a start to an end. Equal edges are separate ways.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Automaton {
    pub starts: Vec<usize>,
    /// For each state, whether it is an end.
    pub ends: Vec<bool>,
    pub edges: Vec<Edge>,
}

pub(super) struct Builder<'a> {
    pub diagrams: &'a mut Diagrams,
    pub tracks: &'a [Track],
    pub globals: &'a [Global],
}

impl Builder<'_> {
    /// `None` if it grows too large.
    pub fn build(&mut self, condition: Bdd) -> Option<Automaton> {
        let (mut states, mut automaton) = (Vec::new(), Automaton::default());
        // Each way to guess has its own requirements, and so its own states.
        for guesses in self.guesses()? {
            let (start, mut from) = (self.start(condition, &guesses), states.len());
            automaton.starts.push(from);
            let mut own = BTreeMap::from([(start, from)]);
            states.push(start);
            while let Some(&state) = states.get(from) {
                automaton.ends.push(self.diagrams.on_blank(state, |_| true));
                let (required, mut edges) = (self.require(state, &guesses), Vec::new());
                self.letters(required, 0, Edge { from, ..Edge::default() }, &mut edges)?;
                for (edge, rest) in edges {
                    let rest = self.diagrams.shift(rest, -1);
                    let to = *own.entry(rest).or_insert(states.len());
                    states.extend((to == states.len()).then_some(rest));
                    automaton.edges.push(Edge { to, ..edge });
                }
                if states.len() > MAX_STATES || automaton.edges.len() > MAX_EDGES || self.diagrams.exhausted() {
                    return None;
                }
                from += 1;
            }
        }
        Some(automaton.minimised())
    }

    /// Every way to guess, as the value of each guessed global.
    fn guesses(&self) -> Option<Vec<Vec<(Variable, bool)>>> {
        let guessed = (0..).zip(self.globals).filter(|(_, global)| matches!(global, Global::Guess(_)));
        let guessed: Vec<Variable> = guessed.map(|(number, _)| Variable::Global(number)).collect();
        let way =
            |values: usize| guessed.iter().enumerate().map(|(bit, &guess)| (guess, values >> bit & 1 != 0)).collect();
        (guessed.len() <= 8).then(|| (0..1 << guessed.len()).map(way).collect())
    }

    fn guessing(&mut self, function: Bdd, guesses: &[(Variable, bool)]) -> Bdd {
        guesses.iter().fold(function, |function, &(guess, value)| self.diagrams.restrict(function, guess, value))
    }

    /// The state after the blank columns before the row, where the requirements that reach into it begin.
    fn start(&mut self, condition: Bdd, guesses: &[(Variable, bool)]) -> Bdd {
        let reach =
            |global: &Global| if let Global::Everywhere(rule) = global { self.diagrams.reach(*rule).1 } else { 0 };
        let blanks = self.globals.iter().map(reach).max().unwrap_or(0);
        (0..blanks).fold(self.guessing(condition, guesses), |state, _| {
            let required = self.require(state, guesses);
            let blank = |state, track| self.diagrams.restrict(state, Variable::Cell { offset: 0, track }, false);
            let rest = (0..self.tracks.len() as u32).fold(required, blank);
            self.diagrams.shift(rest, -1)
        })
    }

    /// "Holds at every column not yet read" becomes "holds at this one, and at every later one".
    fn require(&mut self, mut state: Bdd, guesses: &[(Variable, bool)]) -> Bdd {
        for (number, global) in (0..).zip(self.globals) {
            if let Global::Everywhere(rule) = *global {
                let (variable, here) = (Variable::Global(number), self.guessing(rule, guesses));
                let [broken, kept] = [false, true].map(|value| self.diagrams.restrict(state, variable, value));
                let (later, rest) = (self.diagrams.variable(variable), self.diagrams.choose(here, kept, broken));
                state = self.diagrams.choose(later, rest, broken);
            }
        }
        state
    }

    /// Each way to fill in the tracks from `track` on that leaves something possible.
    fn letters(&mut self, state: Bdd, track: u32, edge: Edge, found: &mut Vec<(Edge, Bdd)>) -> Option<()> {
        let Some(&kind) = self.tracks.get(track as usize) else {
            found.push((edge, state));
            return (found.len() <= MAX_EDGES).then_some(());
        };
        for value in [false, true].into_iter().filter(|&value| value || kind != Track::Inside) {
            let (rest, mut edge) = (self.diagrams.restrict(state, Variable::Cell { offset: 0, track }, value), edge);
            match kind {
                Track::Old(bit) => edge.old |= u16::from(value) << bit,
                Track::New(bit) => edge.new |= u16::from(value) << bit,
                Track::Given(bit) => edge.given |= u16::from(value) << bit,
                Track::Mark(bit) => edge.marks |= u16::from(value) << bit,
                Track::Inside | Track::Hidden => {}
            }
            if rest != FALSE {
                self.letters(rest, track + 1, edge, found)?;
            }
        }
        Some(())
    }
}

impl Automaton {
    /// Drops the states that reach no end, and merges those from which the same ways lead on.
    fn minimised(mut self) -> Automaton {
        let mut live: BTreeSet<usize> = (0..self.ends.len()).filter(|&state| self.ends[state]).collect();
        while self.edges.iter().rev().filter(|edge| live.contains(&edge.to) && live.insert(edge.from)).count() > 0 {}
        self.edges.retain(|edge| live.contains(&edge.to));
        let (mut class, mut classes) = (vec![0; self.ends.len()], 0);
        loop {
            let mut futures = vec![Vec::new(); class.len()];
            self.edges.iter().for_each(|edge| futures[edge.from].push(Edge { from: 0, to: class[edge.to], ..*edge }));
            let (mut numbers, mut merged) = (BTreeMap::new(), Automaton::default());
            for &state in &live {
                futures[state].sort_unstable();
                let count = numbers.len();
                class[state] =
                    *numbers.entry((class[state], self.ends[state], futures[state].clone())).or_insert(count);
                if class[state] == count {
                    merged.ends.push(self.ends[state]);
                    merged.edges.extend(futures[state].iter().map(|edge| Edge { from: count, ..*edge }));
                }
            }
            // With no class split, the numbering is the one that the edges were written in.
            if std::mem::replace(&mut classes, numbers.len()) == numbers.len() {
                merged.starts =
                    self.starts.iter().filter(|start| live.contains(start)).map(|&start| class[start]).collect();
                return merged;
            }
        }
    }

    /// Turns marks that add up into marks that multiply: each way now picks exactly one of its `summed` marks.
    pub(super) fn picking_one_of(self, summed: u16) -> Automaton {
        let (states, mut edges) = (self.ends.len(), Vec::new());
        for edge in self.edges {
            let plain = Edge { marks: edge.marks & !summed, ..edge };
            edges.extend([plain, Edge { from: edge.from + states, to: edge.to + states, ..plain }]);
            let picks = (0..16).map(|bit| 1 << bit).filter(|mark| edge.marks & summed & mark != 0);
            edges.extend(picks.map(|mark| Edge { marks: plain.marks | mark, to: edge.to + states, ..plain }));
        }
        Automaton { starts: self.starts, ends: [vec![false; states], self.ends].concat(), edges }.minimised()
    }
}
