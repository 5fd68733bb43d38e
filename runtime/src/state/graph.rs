//! The reachable states of a model, by number, and their moves.

use super::index::Index;
use super::model::{Model, Moves};
use crate::base::{Result, Run, Stack};
use std::ops::Range;

/// A move's target and weight.
pub type Edge = (u32, i64);

pub struct Graph<'a> {
    pub model: &'a Model<'a>,
    pub run: &'a Run<'a>,
    /// The states that have turned up.
    pub states: Index<'a>,
    pub starts: Stack<'a, Edge>,
    /// Whether `edges` keeps what it finds, while there is plenty of room. They must be the same at every step.
    pub keeps: bool,
    /// The moves that are kept, and after them those of the latest state.
    edges: Stack<'a, Edge>,
    /// Where the moves of each of the first few states are.
    kept: Stack<'a, Range<usize>>,
    moves: Moves<'a>,
}

impl<'a> Graph<'a> {
    pub fn new(model: &'a Model, keeps: bool, run: &'a Run) -> Result<Self> {
        let (mut states, mut starts, moves) =
            (Index::new(model.words, run)?, Stack::new(run)?, model.start_moves(run)?);
        moves.number(&mut states, &mut starts)?;
        let (edges, kept) = (Stack::new(run)?, Stack::new(run)?);
        Ok(Graph { model, run, states, starts, keeps, edges, kept, moves })
    }

    pub fn edges(&mut self, state: u32, step: usize) -> Result<&[Edge]> {
        if let Some(kept) = self.kept.get(state as usize) {
            return Ok(&self.edges[kept.clone()]);
        }
        self.run.tick(None)?;
        let first = self.kept.last().map_or(0, |kept| kept.end);
        self.edges.truncate(first);
        self.model.expand(self.states.key(state as usize), step as i64, &mut self.moves)?;
        self.moves.number(&mut self.states, &mut self.edges)?;
        if self.keeps && state as usize == self.kept.len() {
            self.kept.push(first..self.edges.len())?;
            self.keeps = self.run.has_room(8 * std::mem::size_of_val(&self.edges[..]) as u128);
        }
        Ok(&self.edges[first..])
    }
}
