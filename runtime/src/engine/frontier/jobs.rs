//! Finds the moves out of some states, or some pairs of them, and sorts them by the shards of their targets.

use super::fields::Fields;
use super::ops::Op;
use super::pairs::{Block, Sides};
use super::plan::Stage;
use super::rows::{Rows, Scratch, BATCH};
use super::table::{hash, unrolled, Table, MAX_SHARDS};
use crate::base::{Result, Run, Stack, Vectors};

/// Rows are compacted only if so many operations follow.
const LEAST_LATER: usize = 6;

pub struct Job<'a> {
    /// With no join, the left ranges are states.
    pub blocks: Vec<Block>,
    /// Each is its target's key, and its *origin*: the state on the left above the pick or the state on the right.
    moves: Stack<'a, u64>,
    /// Where each shard's moves end, in words.
    ends: [usize; MAX_SHARDS],
    pub tried: usize,
    pub outcome: Result<()>,
}

pub struct Worker<'a> {
    /// The rows at each depth of the branches.
    levels: Vec<Rows>,
    found: Found<'a>,
}

struct Found<'a> {
    scratch: Scratch,
    /// Those of the branches in hand.
    values: Vec<usize>,
    /// The job's moves so far, in their first `len` words.
    moves: Stack<'a, u64>,
    len: usize,
    shards: Stack<'a, u8>,
    tried: usize,
}

/// What the jobs of a stage share.
pub struct Expansion<'e> {
    pub stage: &'e Stage,
    pub fields: &'e Fields,
    pub vectors: Vectors,
    pub shards: usize,
    pub left: &'e Table<'e>,
    pub right: Option<(&'e Table<'e>, &'e Sides<'e>)>,
}

impl<'a> Job<'a> {
    pub fn new(run: &'a Run) -> Result<Self> {
        Ok(Job { blocks: Vec::new(), moves: Stack::new(run)?, ends: [0; MAX_SHARDS], tried: 0, outcome: Ok(()) })
    }

    pub fn moves_into(&self, shard: usize) -> &[u64] {
        &self.moves[shard.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[shard]]
    }
}

impl<'a> Worker<'a> {
    pub fn new(run: &'a Run) -> Result<Self> {
        let (moves, shards) = (Stack::new(run)?, Stack::new(run)?);
        Ok(Worker {
            levels: Vec::new(),
            found: Found { scratch: Scratch::new(), values: Vec::new(), moves, len: 0, shards, tried: 0 },
        })
    }
}

impl Expansion<'_> {
    /// Applies the operations up to the next branch, and gives that one's place.
    fn straight(&self, mut place: usize, rows: &mut Rows, Found { values, scratch, tried, .. }: &mut Found) -> usize {
        self.vectors.run(
            #[inline(always)]
            || loop {
                match self.stage.ops.get(place) {
                    None | Some(Op::Branch(..)) => return place,
                    #[cfg(not(bitdp_without = "refinements"))]
                    Some(&Op::SkipUnless { depth, value, count }) => {
                        place += if values[depth] == value { 0 } else { count }
                    }
                    Some(op) => rows.apply(op, self.fields, scratch),
                }
                // Dropped rows would cost every later operation its time.
                #[cfg(not(bitdp_without = "refinements"))]
                if matches!(self.stage.ops[place], Op::Count(..)) && rows.is_half_dead() {
                    let mut later = self.stage.ops[place + 1..].iter().take(LEAST_LATER);
                    if later.len() == LEAST_LATER && later.all(|op| !matches!(op, Op::Branch(..))) {
                        *tried += rows.len;
                        rows.compact(if self.right.is_some() { 2 * self.fields.words } else { self.fields.words } + 1);
                        *tried -= rows.len;
                    }
                }
                place += 1;
            },
        )
    }

    /// Takes the first of `levels` through the operations from this place on.
    fn expand(&self, place: usize, levels: &mut [Rows], found: &mut Found) -> Result<()> {
        let ([rows, deeper @ ..], words) = (levels, self.fields.words) else { return Ok(()) };
        let place = self.straight(place, rows, found);
        let Some(&Op::Branch(unknown, size, stride)) = self.stage.ops.get(place) else { return self.keep(rows, found) };
        rows.compact(words + 1);
        for value in (0..size).filter(|_| rows.len > 0) {
            for (copy, column) in deeper[0].columns.iter_mut().zip(&rows.columns[..=words]) {
                copy[..rows.len].copy_from_slice(&column[..rows.len]);
            }
            deeper[0].len = rows.len;
            deeper[0].columns[words][..rows.len].iter_mut().for_each(|origin| *origin += value as u64 * stride);
            deeper[0].dead[..rows.len].fill(0);
            deeper[0].assign(self.fields.of[unknown], value as u64);
            found.values.push(value);
            self.expand(place + 1, deeper, found)?;
            found.values.pop();
        }
        Ok(())
    }

    /// Adds the rows that are left to the moves.
    fn keep(&self, rows: &Rows, found: &mut Found) -> Result<()> {
        found.moves.fill_to(found.len + rows.len * (self.fields.words + 1), 0)?;
        found.tried += rows.len;
        let (moves, mut len) = (&mut found.moves[found.len..], 0);
        unrolled(
            self.fields.words,
            #[inline(always)]
            |words| {
                let columns = &rows.columns[..=words];
                for row in 0..rows.len.min(BATCH) {
                    let one = &mut moves[len..][..=words];
                    one.iter_mut().zip(columns).for_each(|(word, column)| *word = column[row]);

                    len += (words + 1) * usize::from(rows.dead[row] == 0);
                }
            },
        );
        found.len += len;
        Ok(())
    }

    /// Reads the keys of the rows whose origins are set, and expands them.
    fn flush(&self, Worker { levels, found }: &mut Worker) -> Result<()> {
        let Rows { columns, dead, len } = &mut levels[0];
        unrolled(
            self.fields.words,
            #[inline(always)]
            |words| {
                let (own, [origins, others @ ..]) = columns.split_at_mut(words) else { return };
                for (row, &origin) in origins[..*len].iter().enumerate() {
                    self.left
                        .key_of((origin >> 32) as u32, words)
                        .iter()
                        .zip(&mut *own)
                        .for_each(|(&word, column)| column[row] = word);
                    if let Some((right, _)) = self.right {
                        right
                            .key_of(origin as u32, words)
                            .iter()
                            .zip(&mut *others)
                            .for_each(|(&word, column)| column[row] = word);
                    }
                }
            },
        );
        dead[..*len].fill(0);
        self.expand(0, levels, found).map(|()| levels[0].len = 0)
    }

    pub fn work(&self, worker: &mut Worker, job: &mut Job) -> Result<()> {
        let words = self.fields.words;
        worker.levels.resize_with(worker.levels.len().max(self.stage.branches.len() + 1), || Rows::new(2 * words + 1));
        (worker.found.len, worker.found.tried) = (0, 0);
        for [lefts, rights] in job.blocks.drain(..) {
            // With no join, one pass over the states does for all.
            let (outer, inner) = if self.right.is_some() { (lefts, rights) } else { (rights, lefts) };
            for a in outer {
                let mut rest = inner.clone();
                while !rest.is_empty() {
                    let Rows { columns, len, .. } = &mut worker.levels[0];
                    let (count, origins) = (rest.len().min(BATCH - *len), columns[words][*len..].iter_mut());
                    match self.right {
                        Some((_, [left, right])) => origins
                            .zip(&right[rest.clone()])
                            .for_each(|(origin, b)| *origin = left[a] << 32 | b & 0xffff_ffff),
                        None => origins.zip(rest.clone()).for_each(|(origin, state)| *origin = (state as u64) << 32),
                    }
                    (rest.start, *len) = (rest.start + count, *len + count);
                    if *len == BATCH {
                        self.flush(worker)?;
                    }
                }
            }
        }
        self.flush(worker)?;
        self.sort(&mut worker.found, job)
    }

    fn sort(&self, found: &mut Found, job: &mut Job) -> Result<()> {
        job.moves.fill_to(found.len, 0)?;
        (job.ends, job.tried) = ([found.len; MAX_SHARDS], found.tried);
        #[cfg(not(bitdp_without = "refinements"))]
        if self.shards > 1 {
            return self.sort_by_shards(found, job);
        }
        job.moves[..found.len].copy_from_slice(&found.moves[..found.len]);
        Ok(())
    }

    #[cfg(not(bitdp_without = "refinements"))]
    fn sort_by_shards(&self, Found { moves, len, shards, .. }: &mut Found, job: &mut Job) -> Result<()> {
        shards.fill_to(*len / (self.fields.words + 1), 0)?;
        job.ends.fill(0);
        let (sorted, ends, last) = (&mut job.moves[..], &mut job.ends, self.shards - 1);
        unrolled(
            self.fields.words,
            #[inline(always)]
            |words| {
                for (one, shard) in moves[..*len].chunks_exact(words + 1).zip(&mut shards[..]) {
                    *shard = ((hash(&one[..words]) >> 58) as usize & last) as u8;
                    ends[usize::from(*shard) % MAX_SHARDS] += words + 1;
                }
                ends.iter_mut().fold(0, |start, end| start + std::mem::replace(end, start));
                for (one, &shard) in moves[..*len].chunks_exact(words + 1).zip(&shards[..]) {
                    let end = &mut ends[usize::from(shard) % MAX_SHARDS];
                    sorted[*end..][..=words].copy_from_slice(one);
                    *end += words + 1;
                }
            },
        );
        Ok(())
    }
}
