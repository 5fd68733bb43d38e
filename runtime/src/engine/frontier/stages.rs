//! Makes one stage's table, in rounds. First each job finds the moves of some states. Then each shard numbers their
//! targets and adds their totals up. Jobs and shards depend on the tables' sizes alone, so the threads change nothing, not
//! even the last digit of a real.

use super::fields::Fields;
use super::jobs::{Expansion, Job, Worker};
use super::pairs::sorted_sides;
use super::pass::{Report, Watch};
use super::plan::Stage;
use super::table::{Shard, Table, MAX_SHARDS};
use super::totals::{Arrivals, Factor, Numbers};
use crate::base::{Result, Run, Stack};

/// About the states of a shard, which then stays in the cache.
const SHARD_STATES: usize = 1 << 13;
/// About the moves that a job tries.
const JOB_MOVES: usize = 1 << 13;
/// The machine operations for a move.
const MOVE_OPERATIONS: f64 = 200.0;

/// A round that has just ended.
#[derive(Clone, Copy)]
pub struct Round<'r> {
    jobs: &'r [Job<'r>],
    targets: &'r [(Stack<'r, u32>, Result<()>)],
    words: usize,
}

impl<'r> Round<'r> {
    pub fn tried(self) -> usize {
        self.jobs.iter().map(|job| job.tried).sum()
    }

    /// Those into one shard.
    pub fn arrivals(self, shard: usize) -> impl Iterator<Item = Arrivals<'r>> {
        arriving(self.jobs, shard, self.words).map(move |(moves, places)| Arrivals {
            targets: &self.targets[shard].0[places],
            moves,
            words: self.words,
        })
    }
}

/// Keeps its buffers from one stage to the next.
pub struct Runner<'a, 'p> {
    fields: &'p Fields,
    numbers: &'p dyn Numbers,
    run: &'a Run<'a>,
    workers: Vec<Worker<'a>>,
    jobs: Vec<Job<'a>>,
    /// For each shard: the numbers of the round's targets.
    targets: Vec<(Stack<'a, u32>, Result<()>)>,
    spare: Vec<Shard<'a>>,
}

/// The moves of a round into one shard, job by job, each with the places of its targets' numbers.
fn arriving<'j>(
    jobs: &'j [Job],
    shard: usize,
    words: usize,
) -> impl Iterator<Item = (&'j [u64], std::ops::Range<usize>)> + 'j {
    jobs.iter()
        .map(move |job| job.moves_into(shard))
        .filter(|moves| !moves.is_empty())
        .scan(0, move |end, moves| Some((moves, std::mem::replace(end, *end + moves.len() / (words + 1))..*end)))
}

impl<'a, 'p> Runner<'a, 'p> {
    pub fn new(fields: &'p Fields, numbers: &'p dyn Numbers, run: &'a Run) -> Self {
        Runner { fields, numbers, run, workers: Vec::new(), jobs: Vec::new(), targets: Vec::new(), spare: Vec::new() }
    }

    /// Keeps the memory of a table that is no longer needed, for the next.
    pub fn recycle(&mut self, table: Table<'a>) {
        self.spare = table.shards;
    }

    /// An empty table for about this many states, with the jobs and the workers for it. Gives the number of those too.
    fn empty_table(&mut self, states: usize, width: usize) -> Result<(Table<'a>, usize)> {
        let (run, mut shards) = (self.run, std::mem::take(&mut self.spare));
        let least = 1 + usize::from(states > SHARD_STATES / 4 || run.probes().eager);
        let count = (states / SHARD_STATES).max(least).next_power_of_two().min(MAX_SHARDS);
        let threads = run.threads_for(states as f64 * MOVE_OPERATIONS).min(count);
        shards.truncate(count);
        shards.iter_mut().for_each(Shard::empty);
        for _ in shards.len()..count {
            shards.push(Shard::new(run)?);
        }
        for _ in self.jobs.len()..count {
            self.jobs.push(Job::new(run)?);
            self.targets.push((Stack::new(run)?, Ok(())));
        }
        for _ in self.workers.len()..threads {
            self.workers.push(Worker::new(run)?);
        }
        Ok((Table { shards, words: self.fields.words, width }, threads))
    }

    /// `None` if `watch` has stopped it.
    pub fn fill(
        &mut self,
        stage: &Stage,
        left: &Table,
        right: Option<&Table>,
        watch: Watch,
    ) -> Result<Option<Table<'a>>> {
        let (run, fields, words, numbers) = (self.run, self.fields, self.fields.words, self.numbers);
        let (count, picks) = (
            left.state_count(),
            right.map_or(stage.branches.iter().map(|branch| branch.1).product(), Table::state_count),
        );
        let moves = count as f64 * picks as f64;
        let weights = if stage.weights.is_empty() { Factor::One } else { Factor::Amounts(&stage.weights) };
        let factor = right.map_or(weights, Factor::Totals);
        let states = right
            .map_or(count * (1 + picks / 16), |_| moves.min(16.0 * moves.sqrt()).max(count.max(picks) as f64) as usize);
        let (mut table, threads) = self.empty_table(states, numbers.width_after(left, factor, moves))?;
        let (shards, width, zero) = (table.shards.len(), table.width, numbers.zero_words(table.width));
        let (sides, mut blocks) =
            right.map(|right| sorted_sides(stage, fields, [left, right], run)).transpose()?.unzip();
        let share = right.map_or(count.div_ceil(shards).clamp(1, (JOB_MOVES / (2 + picks / 8)).max(1)), |_| JOB_MOVES);
        let piece = share.div_ceil(4);
        let mut ranges = left
            .ranges()
            .flat_map(|own| own.clone().step_by(piece).map(move |start| [start..own.end.min(start + piece), 0..1]));
        let expansion =
            Expansion { stage, fields, vectors: run.vectors(), shards, left, right: right.zip(sides.as_ref()) };
        loop {
            let mut busy = 0;
            for job in &mut self.jobs[..shards] {
                let mut pairs = 0;
                while pairs < share {
                    let next = blocks
                        .as_mut()
                        .zip(sides.as_ref())
                        .map_or_else(|| ranges.next(), |(blocks, sides)| blocks.next_block(sides, share));
                    let Some(block) = next else { break };
                    pairs += block[0].len() * block[1].len();
                    job.blocks.push(block);
                }
                busy += usize::from(!job.blocks.is_empty());
            }
            if busy == 0 {
                #[cfg(not(bitdp_without = "refinements"))]
                watch(Report::End(stage, &table))?;
                return Ok(Some(table));
            }
            let (jobs, workers) = (&mut self.jobs[..busy], &mut self.workers[..threads]);
            run.share(jobs.iter_mut(), workers, |worker, job| job.outcome = expansion.work(worker, job))?;
            jobs.iter().try_for_each(|job| job.outcome.clone())?;
            let (jobs, work) = (&*jobs, table.shards.iter_mut().zip(&mut self.targets).enumerate());
            run.share(work, workers, |_, (number, (shard, (targets, outcome)))| {
                // Most of these states are to come, and room for them at once saves moving those that are there.
                let expected = (count.max(picks) / shards).saturating_sub(shard.count);
                *outcome = arriving(jobs, number, words).try_for_each(|(moves, places)| {
                    targets.fill_to(places.end, 0)?;
                    shard.prepare(words, if places.start == 0 { expected.max(places.len()) } else { places.len() })?;
                    shard.number(words, moves, &mut targets[places.clone()]);
                    let known = shard.totals.len();
                    shard.totals.fill_to(shard.count * width, 0)?;
                    if zero.iter().any(|&word| word != 0) {
                        shard.totals[known..].chunks_exact_mut(width).for_each(|total| total.copy_from_slice(&zero));
                    }
                    numbers.add_moves(
                        &mut shard.totals,
                        width,
                        Arrivals { targets: &targets[places], moves, words },
                        left,
                        factor,
                    );
                    Ok(())
                });
            })?;
            self.targets[..shards].iter().try_for_each(|own| own.1.clone())?;
            #[cfg(not(bitdp_without = "refinements"))]
            if !watch(Report::Round(stage, Round { jobs, targets: &self.targets, words }, &table))? {
                return Ok(None);
            }
        }
    }
}
