//! The moves of some rows over one stage, or over several while they stay few.

use super::counters::of_gains;
use super::layout::Layout;
use super::sums::{RowRing, Sums};
use crate::base::{Result, Run, Stack};
use crate::engine::frontier::fields::Fields;
use crate::engine::frontier::jobs::{Expansion, Job, Worker};
use crate::engine::frontier::plan::{Plan, Stage};
use crate::engine::frontier::table::{Shard, Table};

/// A pass over the totals costs about as much as a term for each. So it takes in stages up to so many terms for a row.
const MAX_TERMS: f64 = 4.2;
/// The rows whose moves are in hand at once.
const CHUNK: usize = 1 << 8;

#[derive(Clone, Copy)]
pub struct Move {
    pub row: u32,
    pub weight: u64,
}

pub struct Moves<'a, 'p> {
    ring: &'p dyn RowRing,
    is_exact: bool,
    /// Its one shard has the key that each leads to.
    targets: Table<'a>,
    list: Stack<'a, Move>,
    later: Stack<'a, Move>,
    worker: Worker<'a>,
    job: Job<'a>,
    run: &'a Run<'a>,
}

/// Some stages, taken at once.
pub struct Stride<'a> {
    pub stages: usize,
    /// The moves that they would try for a state of a hashed table, in all.
    pub tried: f64,
    pub sums: Sums<'a>,
}

impl<'a, 'p> Moves<'a, 'p> {
    pub fn new(words: usize, ring: &'p dyn RowRing, is_exact: bool, run: &'a Run) -> Result<Self> {
        let (targets, list, later) =
            (Table { shards: vec![Shard::new(run)?], words, width: 0 }, Stack::new(run)?, Stack::new(run)?);
        Ok(Moves { ring, is_exact, targets, list, later, worker: Worker::new(run)?, job: Job::new(run)?, run })
    }

    /// Starts with each of some rows staying where it is.
    fn start(&mut self, layout: &Layout, mut rows: impl Iterator<Item = usize>) -> Result<()> {
        let (keys, weight) = (&mut self.targets.shards[0].keys, self.ring.one_word());
        keys.truncate(0);
        self.list.truncate(0);
        rows.try_for_each(|row| {
            layout.rows.keys.key(row)[..layout.words].iter().try_for_each(|&word| keys.push(word))?;
            self.list.push(Move { row: row as u32, weight })
        })
    }

    fn take(&mut self, stage: &Stage, fields: &Fields) -> Result<()> {
        self.job.blocks.push([0..self.list.len(), 0..1]);
        let (vectors, left, words) = (self.run.vectors(), &self.targets, fields.words);
        Expansion { stage, fields, vectors, shards: 1, left, right: None }.work(&mut self.worker, &mut self.job)?;
        let keys = &mut self.targets.shards[0].keys;
        keys.truncate(0);
        self.later.truncate(0);
        for one in self.job.moves_into(0).chunks_exact(words + 1) {
            let (Move { row, weight }, amount) =
                (self.list[(one[words] >> 32) as usize], stage.weights.get(one[words] as u32 as usize));
            self.later
                .push(Move { row, weight: amount.map_or(weight, |&amount| self.ring.weighted(weight, amount)) })?;
            one[..words].iter().try_for_each(|&word| keys.push(word))?;
        }
        std::mem::swap(&mut self.list, &mut self.later);
        Ok(())
    }

    /// Finds a layout's later rows, after the stage `first` and maybe more. A sample of the rows says how many.
    pub fn stride(&mut self, layout: &mut Layout<'a>, plan: &Plan, first: usize) -> Result<Stride<'a>> {
        let (count, mut stages, mut tried) = (layout.rows.keys.count(), Vec::new(), 0.0);
        self.start(layout, (0..count).step_by((count / CHUNK) | 1))?;
        let sample = self.list.len() as f64;
        for stage in &plan.stages[first..layout.cut.end] {
            let (stage, before) = (of_gains(stage, &layout.cut.counters), self.list.len() as f64);
            self.take(&stage, &plan.fields)?;
            tried += self.job.tried as f64 / before.max(1.0);
            // A digit has room for one weight.
            let is_last = (self.list.len() as f64).powi(2) > MAX_TERMS * sample * before
                || self.is_exact && !stage.weights.is_empty();
            stages.push(stage);
            if is_last {
                break;
            }
        }
        layout.clear_later();
        for chunk in (0..count).step_by(CHUNK) {
            self.start(layout, chunk..count.min(chunk + CHUNK))?;
            stages.iter().try_for_each(|stage| self.take(stage, &plan.fields))?;
            layout.add_moves(&self.targets.shards[0].keys, &self.list)?;
        }
        Ok(Stride { stages: stages.len(), tried, sums: layout.later_sums()? })
    }
}
