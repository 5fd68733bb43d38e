//! The reachable states of a model, by number, and their moves.

use super::index::Index;
use super::model::{Expand, Model, Moves};
use crate::base::{Result, Run, Stack};
use std::ops::Range;

/// A move's target and weight.
pub type Edge = (u32, i64);

/// What finding one move takes, in machine operations.
const MOVE_WORK: f64 = 500.0;
/// About how many moves a thread lists at a time.
const BATCH_MOVES: usize = 1 << 9;
const BATCHES_PER_THREAD: usize = 8;
const NEW: u32 = u32::MAX;

/// Aligned, so that two threads never write to one cache line.
#[repr(align(128))]
struct Batch<'a> {
    moves: Moves<'a>,
    /// Each move's source, and its target's number or `NEW`.
    ends: Stack<'a, (u32, u32)>,
    outcome: Result<()>,
}

impl Batch<'_> {
    fn fill(&mut self, expand: Expand, states: &Index, sources: &[u32], step: i64) {
        self.moves.entries.truncate(0);
        self.ends.truncate(0);
        self.outcome = sources.iter().try_for_each(|&source| {
            self.ends.lease.run.tick(None)?;
            expand.append(states.key(source as usize), step, &mut self.moves)?;
            self.ends.fill_to(self.moves.iter().len(), (source, NEW))
        });
        // In a loop of their own, the searches wait for memory together.
        for ((key, _), (_, target)) in self.moves.iter().zip(self.ends.iter_mut()) {
            *target = states.find(key).map_or(NEW, |known| known as u32);
        }
    }
}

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
    batches: Vec<Batch<'a>>,
    /// The mean of the last round of `list`.
    moves_per_state: usize,
}

impl<'a> Graph<'a> {
    pub fn new(model: &'a Model, keeps: bool, run: &'a Run) -> Result<Self> {
        let (mut states, mut starts, moves) =
            (Index::new(model.words, run)?, Stack::new(run)?, model.start_moves(run)?);
        moves.number(&mut states, &mut starts)?;
        let (edges, kept, batches) = (Stack::new(run)?, Stack::new(run)?, Vec::new());
        Ok(Graph { model, run, states, starts, keeps, edges, kept, moves, batches, moves_per_state: BATCH_MOVES })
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

    /// Gives `take` the source, the target and the weight of each move out of `sources`.
    ///
    /// Threads find the moves, and the targets that are known already. One thread then numbers the new targets in
    /// order, so the numbers and the first error do not depend on the threads.
    pub fn list(
        &mut self,
        mut sources: &[u32],
        step: i64,
        mut take: impl FnMut(u32, u32, i64) -> Result<()>,
    ) -> Result<()> {
        let (words, run) = (self.model.words, self.run);
        let threads = run.threads_for(sources.len() as f64 * self.moves_per_state as f64 * MOVE_WORK);
        while !sources.is_empty() {
            let each = BATCH_MOVES.div_ceil(self.moves_per_state);
            let (round, rest) = sources.split_at(sources.len().min(each * BATCHES_PER_THREAD * threads));
            let count = round.len().div_ceil(each);
            for _ in self.batches.len()..count {
                self.batches.push(Batch { moves: Moves::new(words, run)?, ends: Stack::new(run)?, outcome: Ok(()) });
            }
            let (states, jobs) = (&self.states, self.batches.iter_mut().zip(round.chunks(each)));
            match self.model.moves {
                Expand::Shared { append } => run.share(jobs, &mut vec![(); threads], |(), (batch, sources)| {
                    batch.fill(Expand::Shared { append }, states, sources, step)
                })?,
                local => jobs.for_each(|(batch, sources)| batch.fill(local, states, sources, step)),
            }
            let mut moves = 0;
            for batch in &self.batches[..count] {
                batch.outcome.clone()?;
                for ((key, weight), &(source, target)) in batch.moves.iter().zip(batch.ends.iter()) {
                    take(source, if target == NEW { self.states.insert(key)?.0 as u32 } else { target }, weight)?;
                }
                moves += batch.ends.len();
            }
            (self.moves_per_state, sources) = (moves / round.len() + 1, rest);
        }
        Ok(())
    }
}
