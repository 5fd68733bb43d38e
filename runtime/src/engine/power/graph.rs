//! The states that have turned up, numbered, and the moves that have been listed for them.

use crate::base::{Result, Run, Stack};
use crate::state::{Index, Model, Moves};
use std::ops::Range;

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub target: usize,
    pub weight: i64,
}

pub(super) struct Graph<'a> {
    model: &'a Model<'a>,
    pub states: Index<'a>,
    pub edges: Stack<'a, Edge>,
    moves: Moves<'a>,
}

impl<'a> Graph<'a> {
    /// The graph, and the edges that lead to its starts.
    pub fn new(model: &'a Model, run: &'a Run) -> Result<(Self, Range<usize>)> {
        let (states, moves) = (Index::new(model.words, run)?, model.start_moves(run)?);
        let mut graph = Graph { model, states, edges: Stack::new(run)?, moves };
        graph.number_moves().map(|starts| (graph, starts))
    }

    /// Appends the edges out of a state.
    pub fn list(&mut self, state: usize, step: i64) -> Result<Range<usize>> {
        self.model.expand(self.states.key(state), step, &mut self.moves)?;
        self.number_moves()
    }

    fn number_moves(&mut self) -> Result<Range<usize>> {
        let first = self.edges.len();
        self.moves.number(&mut self.states, |target, weight| self.edges.push(Edge { target, weight }))?;
        Ok(first..self.edges.len())
    }
}
