//! The reachable states of any model, by number, for the inquiries that no fast plan answers.

use crate::algebra::{Goal, NO_PATH};
use crate::base::{Result, Run, Stack};
use crate::state::{Index, Model, Moves};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

/// A move's target and weight.
pub(super) type Edge = (u32, i64);
/// The least sum of weights, and the fewest moves that have it.
pub(super) type Distance = (i128, usize);

pub(super) struct Graph<'a> {
    pub model: &'a Model<'a>,
    pub states: Index<'a>,
    pub starts: Stack<'a, Edge>,
    pub run: &'a Run<'a>,
    /// The moves that are kept, and after them those of the latest state.
    edges: Stack<'a, Edge>,
    /// Where the moves of each of the first few states are.
    kept: Stack<'a, Range<usize>>,
    keeps: bool,
    moves: Moves<'a>,
}

impl<'a> Graph<'a> {
    /// With `keeps`, the moves are the same at every step, and are kept while there is plenty of room.
    pub fn new(model: &'a Model, keeps: bool, run: &'a Run) -> Result<Self> {
        let (mut states, mut starts, moves) =
            (Index::new(model.words, run)?, Stack::new(run)?, model.start_moves(run)?);
        moves.number(&mut states, |start, weight| starts.push((start as u32, weight)))?;
        Ok(Graph { model, states, starts, run, edges: Stack::new(run)?, kept: Stack::new(run)?, keeps, moves })
    }

    fn accept(&self, state: u32) -> Result<Option<i64>> {
        (self.model.accept)(self.states.key(state as usize))
    }

    pub fn moves(&mut self, state: u32, step: usize) -> Result<&[Edge]> {
        if let Some(kept) = self.kept.get(state as usize) {
            return Ok(&self.edges[kept.clone()]);
        }
        self.run.tick(None)?;
        let first = self.kept.last().map_or(0, |kept| kept.end);
        self.edges.truncate(first);
        self.model.expand(self.states.key(state as usize), step as i64, &mut self.moves)?;
        self.moves.number(&mut self.states, |target, weight| self.edges.push((target as u32, weight)))?;
        if self.keeps && state as usize == self.kept.len() {
            self.kept.push(first..self.edges.len())?;
            self.keeps = self.run.has_room(8 * std::mem::size_of_val(&self.edges[..]) as u128);
        }
        Ok(&self.edges[first..])
    }

    /// Finds every state of a model with no `steps`, and gives an order in which no move goes back, if there is one.
    /// The cycles that leave the aggregate without a value are errors, so the others have no negative move.
    pub fn sources_first(&mut self) -> Result<Option<Stack<'a, u32>>> {
        let (mut entering, mut order) = (Stack::<u32>::new(self.run)?, Stack::new(self.run)?);
        let (mut state, mut done, mut stays) = (0, 0, false);
        entering.fill_to(self.states.count(), 0)?;
        while (state as usize) < self.states.count() {
            for &(target, _) in self.moves(state, 0)? {
                entering.fill_to(target as usize + 1, 0)?;
                entering[target as usize] += u32::from(target != state);
                stays |= target == state;
            }
            state += 1;
        }
        (0..state).filter(|&state| entering[state as usize] == 0).try_for_each(|state| order.push(state))?;
        while let Some(&state) = order.get(done) {
            for &(target, _) in self.moves(state, 0)?.iter().filter(|edge| edge.0 != state) {
                entering[target as usize] -= 1;
                if entering[target as usize] == 0 {
                    order.push(target)?;
                }
            }
            done += 1;
        }
        match self.model.goal {
            _ if done == entering.len() && !stays => {}
            Goal::Game | Goal::Grundy => drop(crate::engine::sparse::game(self.model, false, self.run)?),
            _ => drop(crate::engine::sparse::paths(self.model, self.run)?),
        }
        Ok((done == entering.len()).then_some(order))
    }

    /// Where the moves form a cycle: each state's distance from the starts or, `backwards`, to an ending.
    pub fn distances(&mut self, backwards: bool) -> Result<Stack<'a, Distance>> {
        let (mut edges, mut distances, mut queue) = (Stack::new(self.run)?, Stack::new(self.run)?, BinaryHeap::new());
        for state in 0..self.states.count() as u32 {
            for &(target, weight) in self.moves(state, 0)? {
                edges.push(if backwards { (target, state, weight) } else { (state, target, weight) })?;
            }
            if backwards {
                queue.extend(self.accept(state)?.map(|weight| Reverse(((weight.into(), 0), state))));
            }
        }
        if !backwards {
            queue.extend(self.starts.iter().map(|&(start, weight)| Reverse(((weight.into(), 0), start))));
        }
        edges.sort_unstable();
        distances.fill_to(self.states.count(), (NO_PATH, 0))?;
        let _room = self.run.lease(48 * (queue.len() + edges.len()) as u128)?;
        while let Some(Reverse(((sum, moves), state))) = queue.pop() {
            if distances[state as usize].0 == NO_PATH {
                self.run.tick(None)?;
                distances[state as usize] = (sum, moves);
                let own =
                    edges[edges.partition_point(|edge| edge.0 < state)..].iter().take_while(|edge| edge.0 == state);
                queue.extend(own.map(|&(_, next, weight)| Reverse(((sum + i128::from(weight), moves + 1), next))));
            }
        }
        Ok(distances)
    }
}
