//! The moves of some rows over one stage, or over several while they stay few.

use super::counters::{of_gains, SplitCounter};
use super::sums::RowRing;
use crate::base::{Result, Run, Stack};
use crate::engine::frontier::jobs::{Expansion, Job, Worker};
use crate::engine::frontier::plan::Plan;
use crate::engine::frontier::table::{Shard, Table};
use std::ops::Range;

/// A pass over the totals costs about as much as a term for each. So it takes in stages up to so many terms for a row.
const MAX_TERMS: f64 = 4.2;

#[derive(Clone, Copy)]
pub struct Move {
    pub row: u32,
    pub weight: u64,
}

pub struct Moves<'a> {
    /// Its one shard has the key that each leads to.
    targets: Table<'a>,
    pub list: Stack<'a, Move>,
/// The moves that those stages try for a state, in all.
pub tried: f64,
    later: Stack<'a, Move>,
    worker: Worker<'a>,
    job: Job<'a>,
    run: &'a Run<'a>,
}

impl<'a> Moves<'a> {
    pub fn new(words: usize, run: &'a Run) -> Result<Self> {
        let (targets, (list, later)) = (Table { shards: vec![Shard::new(run)?], words, width: 0 }, (Stack::new(run)?, Stack::new(run)?));
        Ok(Moves { targets, list, tried: 0.0, later, worker: Worker::new(run)?, job: Job::new(run)?, run })
    }

    pub fn keys(&self) -> &[u64] {
        &self.targets.shards[0].keys
    }

    /// Takes the first of `stages`, and maybe more. A row is a key and one more word. Gives the stage that is next.
    pub fn find(&mut self, rows: &[u64], plan: &Plan, (stages, counters): (Range<usize>, &[SplitCounter]), ring: &dyn RowRing, is_exact: bool) -> Result<usize> {
        let (words, weight) = (self.targets.words, ring.one_word());
        let (count, mut next) = (rows.len() / (words + 1), stages.start);
        self.list.truncate(0); self.tried = 0.0;
        (0..count as u32).try_for_each(|row| self.list.push(Move { row, weight }))?;
        take_keys(&mut self.targets, rows)?;
        for stage in &plan.stages[stages] {
            let (stage, before) = (&*of_gains(stage, counters), self.list.len() as f64);
            self.job.blocks.push([0..self.list.len(), 0..1]);
            let (fields, vectors, left) = (&plan.fields, self.run.vectors(), &self.targets);
            Expansion { stage, fields, vectors, shards: 1, left, right: None }.work(&mut self.worker, &mut self.job)?;
            self.later.truncate(0);
            for origin in self.job.moves_into(0).chunks_exact(words + 1).map(|one| one[words]) {
                let Move { row, weight } = self.list[(origin >> 32) as usize];
                let amount = stage.weights.get(origin as u32 as usize);
                self.later.push(Move { row, weight: amount.map_or(weight, |&amount| ring.weighted(weight, amount)) })?;
            }
            std::mem::swap(&mut self.list, &mut self.later);
            take_keys(&mut self.targets, self.job.moves_into(0))?;
            (next, self.tried) = (next + 1, self.tried + self.job.tried as f64 / before.max(1.0));
            // A digit has room for one weight.
            let after = self.list.len() as f64;
            if after * after > MAX_TERMS * count as f64 * before || is_exact && !stage.weights.is_empty() {
                break;
            }
        }
        Ok(next)
    }
}

fn take_keys(table: &mut Table, entries: &[u64]) -> Result<()> {
    let (words, shard) = (table.words, &mut table.shards[0]);
    shard.count = entries.len() / (words + 1);
    shard.keys.fill_to(shard.count * words, 0)?;
    for (key, entry) in shard.keys.chunks_exact_mut(words).zip(entries.chunks_exact(words + 1)) {
        key.iter_mut().zip(entry).for_each(|(word, &own)| *word = own);
    }
    Ok(())
}
