//! Makes one stage's table, in rounds. First each job finds the moves of some states, and sorts them by their targets'
//! shards. Then each shard numbers its targets and adds their totals up. Jobs and shards depend on the tables' sizes
//! alone, so the threads change nothing, not even the last digit of a real.

use super::fields::Fields;
use super::ops::Op;
use super::pairs::{sorted_sides, Block, Sides};
use super::plan::Stage;
use super::rows::{Rows, Scratch, BATCH};
use super::table::{Shard, Table, MAX_SHARDS, SHARD_SHIFT};
use super::totals::{Factor, Numbers};
use crate::base::{error, ErrorKind, Result, Run, Stack, Vectors};

/// About the states of a shard, which then stays in the cache, and the most that a job starts from.
const SHARD_STATES: usize = 1 << 13;
/// The machine operations for a move.
const MOVE_OPERATIONS: f64 = 200.0;

/// Moves in columns: the words of the target, and then the origin.
type Bucket<'a> = Vec<Stack<'a, i64>>;

/// Is told of each round: the moves that were tried, the table so far, and for each shard the targets and origins of the
/// moves that arrived. It says whether to go on.
pub type Observe<'o> =
    &'o mut dyn FnMut(usize, &Table, &mut dyn Iterator<Item = (usize, &[i64], &[i64])>) -> Result<bool>;

struct Job<'a> {
    /// With no join, one block of states on the left.
    blocks: Vec<Block>,
    buckets: Vec<Bucket<'a>>,
    tried: usize,
    outcome: Result<()>,
}

/// The rows at each depth of the branches.
struct Worker {
    levels: Vec<Rows>,
    scratch: Scratch,
}

/// Keeps its buffers from one stage to the next.
pub struct Runner<'a, 'p> {
    fields: &'p Fields,
    numbers: &'p dyn Numbers,
    run: &'a Run<'a>,
    workers: Vec<Worker>,
    jobs: Vec<Job<'a>>,
    /// For each shard: the numbers of the round's targets.
    targets: Vec<(Stack<'a, i64>, Result<()>)>,
    spare: Vec<Shard<'a>>,
}

/// What the jobs of a stage share.
struct Expansion<'e> {
    stage: &'e Stage,
    fields: &'e Fields,
    vectors: Vectors,
    shards: usize,
}

impl Expansion<'_> {
    /// Applies the operations up to the next branch, and gives that one's place.
    fn straight(&self, mut place: usize, rows: &mut Rows, values: &[usize], scratch: &mut Scratch) -> usize {
        self.vectors.run(
            #[inline(always)]
            || loop {
                match self.stage.ops.get(place) {
                    None | Some(Op::Branch(..)) => return place,
                    Some(&Op::SkipUnless { depth, value, count }) => {
                        place += if values[depth] == value { 0 } else { count }
                    }
                    Some(op) => rows.apply(op, self.fields, scratch),
                }
                place += 1;
            },
        )
    }

    /// Takes the first of `levels` through the operations from this place on. `values` are those of the branches so far.
    fn expand(
        &self,
        place: usize,
        levels: &mut [Rows],
        values: &mut Vec<usize>,
        scratch: &mut Scratch,
        job: &mut Job,
    ) -> Result<()> {
        let ([rows, deeper @ ..], words) = (levels, self.fields.words) else { return Ok(()) };
        let place = self.straight(place, rows, values, scratch);
        job.tried += rows.len;
        rows.compact(words + 1);
        let Some(&Op::Branch(unknown, size)) = self.stage.ops.get(place) else {
            let pick =
                self.stage.branches.iter().zip(&*values).fold(0, |pick, (branch, value)| pick * branch.1 + value);
            return self.scatter(rows, pick as u64, &mut job.buckets);
        };
        job.tried -= rows.len;
        for value in (0..size).filter(|_| rows.len > 0) {
            for (copy, column) in deeper[0].columns.iter_mut().zip(&rows.columns[..=words]) {
                copy[..rows.len].copy_from_slice(&column[..rows.len]);
            }
            deeper[0].len = rows.len;
            deeper[0].dead[..rows.len].fill(0);
            deeper[0].assign(self.fields.of[unknown], value as u64);
            values.push(value);
            self.expand(place + 1, deeper, values, scratch, job)?;
            values.pop();
        }
        Ok(())
    }

    fn scatter(&self, rows: &mut Rows, pick: u64, buckets: &mut [Bucket]) -> Result<()> {
        let (words, mut hashes) = (self.fields.words, [0u64; BATCH]);
        let hashes = &mut hashes[..rows.len];
        for column in rows.columns[..words].iter().filter(|_| self.shards > 1) {
            hashes
                .iter_mut()
                .zip(column)
                .for_each(|(hash, word)| *hash = (*hash ^ word ^ word >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9));
        }
        for (word, column) in rows.columns[..=words].iter().enumerate() {
            let more = if word == words { pick } else { 0 };
            for (hash, value) in hashes.iter().zip(column) {
                buckets[(hash >> 58) as usize & (self.shards - 1)][word].push((value | more) as i64)?;
            }
        }
        Ok(())
    }

    fn work(&self, worker: &mut Worker, job: &mut Job, left: &Table, right: Option<(&Table, &Sides)>) -> Result<()> {
        let (Worker { levels, scratch }, words) = (worker, self.fields.words);
        levels.resize_with(levels.len().max(self.stage.branches.len() + 1), || Rows::new(2 * words + 1));
        job.buckets.iter_mut().flatten().for_each(|column| column.truncate(0));
        (job.tried, levels[0].len) = (0, 0);
        let blocks = std::mem::take(&mut job.blocks);
        let mut flush = |levels: &mut [Rows]| {
            let Rows { columns, dead, len } = &mut levels[0];
            for row in 0..*len {
                let origin = columns[words][row];
                left.key_of((origin >> 32) as u32)
                    .iter()
                    .zip(&mut columns[..])
                    .for_each(|(&word, column)| column[row] = word);
                let key = right.map_or(&[][..], |right| right.0.key_of(origin as u32));
                key.iter().zip(&mut columns[words + 1..]).for_each(|(&word, column)| column[row] = word);
            }
            dead[..*len].fill(0);
            self.expand(0, levels, &mut Vec::new(), scratch, job).map(|()| levels[0].len = 0)
        };
        for [lefts, rights] in blocks {
            for a in lefts {
                for b in rights.clone() {
                    let rows = &mut levels[0];
                    rows.columns[words][rows.len] =
                        right.map_or((a as u64) << 32, |(_, sides)| sides[0][a] << 32 | sides[1][b] & 0xffff_ffff);
                    rows.len += 1;
                    if rows.len == BATCH {
                        flush(levels)?;
                    }
                }
            }
        }
        flush(levels)
    }
}

impl<'a, 'p> Runner<'a, 'p> {
    pub fn new(fields: &'p Fields, numbers: &'p dyn Numbers, run: &'a Run) -> Self {
        Runner { fields, numbers, run, workers: Vec::new(), jobs: Vec::new(), targets: Vec::new(), spare: Vec::new() }
    }

    /// The table of the empty state.
    pub fn first_table(&self) -> Result<Table<'a>> {
        let (mut shard, one) = (Shard::new(self.fields.words, self.run)?, self.numbers.unit_words());
        shard.index.insert(&vec![0; self.fields.words])?;
        one.iter().try_for_each(|&word| shard.totals.push(word))?;
        Ok(Table { shards: vec![shard], width: one.len() })
    }

    /// Keeps the memory of a table that is no longer needed, for the next.
    pub fn recycle(&mut self, table: Table<'a>) {
        self.spare = table.shards;
    }

    /// `None` if `observe` has stopped it.
    pub fn fill(
        &mut self,
        stage: &Stage,
        left: &Table,
        right: Option<&Table>,
        observe: Observe,
    ) -> Result<Option<Table<'a>>> {
        let (run, words, numbers) = (self.run, self.fields.words, self.numbers);
        let picks = right.map_or(stage.branches.iter().map(|branch| branch.1).product(), Table::state_count);
        let (count, moves) = (left.state_count(), left.state_count() as f64 * picks as f64);
        let size = right.map_or(count * (1 + picks / 16), |_| {
            (4 * count.max(picks)).min(moves as usize).max((moves.sqrt() * 16.0) as usize).min(moves as usize)
        });
        let least = if size > SHARD_STATES / 4 || run.probes().eager { 2 } else { 1 };
        let shards = (size / SHARD_STATES).next_power_of_two().clamp(least, MAX_SHARDS);
        let factor = right.map_or(
            if stage.weights.is_empty() { Factor::One } else { Factor::Amounts(&stage.weights) },
            Factor::Totals,
        );
        let mut table =
            Table { shards: std::mem::take(&mut self.spare), width: numbers.width_after(left, factor, moves) };
        table.shards.truncate(shards);
        for shard in &mut table.shards {
            shard.index.clear();
            shard.totals.truncate(0);
        }
        for _ in table.shards.len()..shards {
            table.shards.push(Shard::new(words, run)?);
        }
        for _ in self.jobs.len()..shards {
            self.jobs.push(Job { blocks: Vec::new(), buckets: Vec::new(), tried: 0, outcome: Ok(()) });
            self.targets.push((Stack::new(run)?, Ok(())));
        }
        for job in &mut self.jobs[..shards] {
            for _ in job.buckets.len()..shards {
                job.buckets.push((0..=words).map(|_| Stack::new(run)).collect::<Result<_>>()?);
            }
        }
        let threads = run.threads_for(size as f64 * MOVE_OPERATIONS).min(shards);
        self.workers
            .resize_with(self.workers.len().max(threads), || Worker { levels: Vec::new(), scratch: Scratch::new() });
        let (sides, mut blocks) =
            right.map(|right| sorted_sides(stage, self.fields, [left, right], run)).transpose()?.unzip();
        let share =
            right.map_or(count.div_ceil(shards).clamp(1, (SHARD_STATES / (1 + picks / 16)).max(1)), |_| SHARD_STATES);
        let mut ranges = left.shards.iter().enumerate().flat_map(|(number, shard)| {
            let (first, end) = (number << SHARD_SHIFT, (number << SHARD_SHIFT) + shard.index.count());
            (first..end).step_by(share.div_ceil(4)).map(move |start| [start..end.min(start + share.div_ceil(4)), 0..1])
        });
        let expansion = Expansion { stage, fields: self.fields, vectors: run.vectors(), shards };
        let (zero, width) = (numbers.zero_words(table.width), table.width);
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
                return Ok(Some(table));
            }
            let (jobs, workers) = (&mut self.jobs[..busy], &mut self.workers[..threads]);
            run.share(jobs.iter_mut(), workers, |worker, job| {
                job.outcome = expansion.work(worker, job, left, right.zip(sides.as_ref()))
            })?;
            jobs.iter().try_for_each(|job| job.outcome.clone())?;
            let (jobs, work) = (&*jobs, table.shards.iter_mut().zip(&mut self.targets).enumerate());
            run.share(work, workers, |_, (number, (shard, (targets, outcome)))| {
                targets.truncate(0);
                *outcome = jobs.iter().map(|job| &job.buckets[number]).try_for_each(|bucket| {
                    let (first, origins) = (targets.len(), &bucket[words]);
                    targets.fill_to(first + origins.len(), -1)?;
                    shard.index.number_new(&bucket[..words], &mut targets[first..], false)?;
                    if shard.index.count() >> SHARD_SHIFT != 0 {
                        return Err(error(ErrorKind::Memory, "more states in a table than the limit".into()));
                    }
                    let known = shard.totals.len();
                    shard.totals.fill_to(shard.index.count() * width, 0)?;
                    if zero.iter().any(|&word| word != 0) {
                        shard.totals[known..]
                            .iter_mut()
                            .zip(zero.iter().cycle())
                            .for_each(|(word, &zero)| *word = zero);
                    }
                    numbers.add_moves(&mut shard.totals, width, [&targets[first..], origins], left, factor);
                    Ok(())
                });
            })?;
            self.targets[..shards].iter().try_for_each(|own| own.1.clone())?;
            let mut arrivals = self.targets[..shards].iter().enumerate().flat_map(|(number, (targets, _))| {
                let mut rest = &targets[..];
                jobs.iter().map(move |job| {
                    let (origins, own) = (&job.buckets[number][words][..], rest);
                    rest = &rest[origins.len()..];
                    (number, &own[..origins.len()], origins)
                })
            });
            if !observe(jobs.iter().map(|job| job.tried).sum(), &table, &mut arrivals)? {
                return Ok(None);
            }
        }
    }
}
