//! Lists the moves of many states, and numbers their targets.
//!
//! Threads find the moves, and the targets that are known already. One thread then numbers the new targets in order,
//! so the numbers and the first error do not depend on the threads.

use super::index::Index;
use super::model::{Expand, Model, Moves};
#[cfg(not(bitdp_without = "lanes"))]
use super::traced::LANES;
use crate::base::{Result, Run, Stack};
#[cfg(not(bitdp_without = "lanes"))]
use crate::batch::{Host, Program, Slice, Width, Worker};

/// What finding one move takes, in machine operations.
const MOVE_WORK: f64 = 100.0;
/// About how many moves a thread lists at a time.
const BATCH_MOVES: usize = 1 << 13;
const BATCHES_PER_THREAD: usize = 4;
/// The states that are expanded before a trace is worth making, and the fewest that are worth running it on.
const WORTH_TRACING: (usize, usize) = (1 << 11, 16);
/// What a move takes in scalar code, and what is left of that in lanes, which pay for each operation too.
pub const MOVE_SECONDS: f64 = 3e-8;
const TRACED_SECONDS: (f64, f64) = (1e-8, 3e-10);
pub(super) const NEW: u32 = u32::MAX;

/// A move: the place of its source among the keys, and the number of its target.
#[derive(Clone, Copy, Default)]
pub struct Found {
    pub source: u32,
    pub target: u32,
    pub weight: i64,
}

/// Aligned, so that two threads never write to one cache line.
#[repr(align(128))]
struct Batch<'a> {
    /// The first `len` moves count, each with its target's key.
    found: Stack<'a, Found>,
    targets: Stack<'a, u64>,
    len: usize,
    moves: Moves<'a>,
    #[cfg(not(bitdp_without = "lanes"))]
    lanes: (Worker, Vec<i64>),
    seconds: f64,
    outcome: Result<()>,
}

#[cfg(not(bitdp_without = "lanes"))]
struct Collector<'b, 'a> {
    keys: &'b [i64],
    first: u32,
    found: &'b mut Stack<'a, Found>,
    targets: &'b mut Stack<'a, u64>,
    len: Option<usize>,
}

#[cfg(not(bitdp_without = "lanes"))]
impl Collector<'_, '_> {
    /// Keeps the lanes that have a move.
    #[inline(always)]
    fn keep<T: Copy + Into<i64>>(&mut self, keys: &[T], weights: &[T]) -> Option<usize> {
        let mut len = self.len?;
        self.found.fill_to(len + keys.len(), Found::default()).and(self.targets.fill_to(len + keys.len(), 0)).ok()?;
        let (found, targets) = (&mut self.found[..], &mut self.targets[..]);
        for (first, (keys, weights)) in (self.first..).step_by(64).zip(keys.chunks(64).zip(weights.chunks(64))) {
            let mut has_move = [0; 64];
            has_move.iter_mut().zip(keys).for_each(|(has, &key)| *has = u8::from(key.into() >= 0));
            // The product gathers the lowest bits of eight bytes.
            let bits =
                |bytes: &[u8]| bytes.try_into().map_or(0, u64::from_le_bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
            let mut lanes = has_move.chunks(8).rev().fold(0, |lanes, bytes| lanes << 8 | bits(bytes));
            while lanes != 0 {
                let lane = lanes.trailing_zeros();
                found[len] = Found { source: first + lane, target: NEW, weight: weights[lane as usize].into() };
                targets[len] = keys[lane as usize].into() as u64;
                (len, lanes) = (len + 1, lanes & (lanes - 1));
            }
        }
        Some(len)
    }
}

#[cfg(not(bitdp_without = "lanes"))]
impl Host for Collector<'_, '_> {
    fn around(&self, place: usize) -> Option<(usize, Slice<'_>)> {
        (place < self.keys.len()).then_some((0, Width::Word(self.keys)))
    }

    fn store(&mut self, _: usize, _: std::ops::Range<usize>, values: [Slice; 2]) {
        self.len = self.found.lease.run.vectors().run_scalar(
            #[inline(always)]
            || match values {
                [Width::Half(keys), Width::Half(weights)] => self.keep(keys, weights),
                [Width::Word(keys), Width::Word(weights)] => self.keep(keys, weights),
                _ => None,
            },
        );
    }
}

impl Batch<'_> {
    /// `None` if a lane fails, which scalar code will explain.
    #[cfg(not(bitdp_without = "lanes"))]
    fn in_lanes(&mut self, program: &Program, keys: &[u64], first: u32, step: i64) -> Option<()> {
        let Batch { found, targets, lanes: (worker, lanes), .. } = self;
        lanes.clear();
        lanes.extend(keys.iter().map(|&key| key as i64));
        lanes.resize(keys.len().next_multiple_of(16), lanes[0]);
        let mut collector = Collector { keys: lanes, first, found, targets, len: Some(0) };
        program.run(&[step], keys.len(), worker, &mut collector).ok()?;
        self.len = collector.len?;
        self.seconds = self.len as f64 * TRACED_SECONDS.0 + program.work(keys.len()) * TRACED_SECONDS.1;
        Some(())
    }

    fn one_by_one(&mut self, expand: Expand, keys: &[u64], first: u32, step: i64) -> Result<()> {
        self.found.truncate(0);
        self.targets.truncate(0);
        for (source, key) in (first..).zip(keys.chunks_exact(self.moves.words)) {
            self.found.lease.run.tick(None)?;
            self.moves.entries.truncate(0);
            expand.append(key, step, &mut self.moves)?;
            for (key, weight) in self.moves.iter() {
                key.iter().try_for_each(|&word| self.targets.push(word))?;
                self.found.push(Found { source, target: NEW, weight })?;
            }
        }
        self.len = self.found.len();
        self.seconds = (self.len + 2 * keys.len()) as f64 * MOVE_SECONDS;
        Ok(())
    }
}

type Take<'a, E> = &'a mut dyn FnMut(&[Found], &[u64], usize, f64) -> std::result::Result<(), E>;

pub struct Lister<'a> {
    model: &'a Model<'a>,
    run: &'a Run<'a>,
    batches: Vec<Batch<'a>>,
    /// The mean of the last round.
    moves_per_state: usize,
    #[cfg(not(bitdp_without = "lanes"))]
    program: Option<Program<'a>>,
    /// The last step, and how many more states are expanded before the moves are traced.
    untraced: Option<(i64, usize)>,
}

impl<'a> Lister<'a> {
    pub fn new(model: &'a Model, steps: i64, run: &'a Run) -> Self {
        let untraced = Some(((steps - 1).max(0), if run.probes().eager { 0 } else { WORTH_TRACING.0 }));
        Lister {
            model,
            run,
            batches: Vec::new(),
            moves_per_state: BATCH_MOVES,
            #[cfg(not(bitdp_without = "lanes"))]
            program: None,
            untraced: untraced.filter(|_| !run.probes().scalar && !run.probes().fallback),
        }
    }

    /// Gives `take` the moves out of the states with these keys, and about how long they took to list.
    pub fn list<E: From<crate::base::Error>>(
        &mut self,
        keys: &[u64],
        step: i64,
        targets: &mut Index,
        mut take: impl FnMut(&[Found], usize, f64) -> std::result::Result<(), E>,
    ) -> std::result::Result<(), E> {
        self.list_keys(keys, step, Some(targets), &mut |moves, _, count, seconds| take(moves, count, seconds))
    }

    /// `list`, which gives the targets' keys too, and numbers them only if there is an index.
    pub fn list_keys<E: From<crate::base::Error>>(
        &mut self,
        keys: &[u64],
        step: i64,
        mut targets: Option<&mut Index>,
        take: Take<E>,
    ) -> std::result::Result<(), E> {
        let (words, run, mut first) = (self.model.words, self.run, 0);
        let count = keys.len() / words;
        self.untraced = self.untraced.and_then(|(last, left)| {
            #[cfg(not(bitdp_without = "lanes"))]
            if left < count {
                self.program = self.model.traced.and_then(|traced| traced.compile(0, last).ok());
            }
            Some((last, left.checked_sub(count)?))
        });
        while first < count {
            let threads = run.threads_for(((count - first) * self.moves_per_state) as f64 * MOVE_WORK);
            let mut each = BATCH_MOVES.div_ceil(self.moves_per_state);
            #[cfg(not(bitdp_without = "lanes"))]
            if self.program.is_some() {
                each = each.next_multiple_of(128).min(LANES);
            }
            let round = (count - first).min(if threads > 1 { each * BATCHES_PER_THREAD * threads } else { each });
            self.find(
                &keys[first * words..][..round * words],
                first,
                each,
                step,
                targets.as_deref().filter(|known| threads > 1 && !known.is_direct()),
                threads,
            )?;
            let mut moves = 0;
            for batch in &mut self.batches[..round.div_ceil(each)] {
                batch.outcome.clone()?;
                let (found, keys) = (&mut batch.found[..batch.len], &batch.targets[..batch.len * words]);
                targets.iter_mut().try_for_each(|targets| targets.number_new(keys, found))?;
                take(found, keys, targets.as_deref().map_or(0, Index::count), batch.seconds)?;
                moves += batch.len;
            }
            (self.moves_per_state, first) = (moves / round + 1, first + round);
        }
        Ok(())
    }

    /// Fills a batch for `each` of the states, and looks their targets up among those that are `known`.
    fn find(
        &mut self,
        keys: &[u64],
        first: usize,
        each: usize,
        step: i64,
        known: Option<&Index>,
        threads: usize,
    ) -> Result<()> {
        let (words, run) = (self.model.words, self.run);
        for _ in self.batches.len()..keys.len().div_ceil(each * words) {
            self.batches.push(Batch {
                found: Stack::new(run)?,
                targets: Stack::new(run)?,
                len: 0,
                moves: Moves::new(words, run)?,
                #[cfg(not(bitdp_without = "lanes"))]
                lanes: Default::default(),
                seconds: 0.0,
                outcome: Ok(()),
            });
        }
        #[cfg(not(bitdp_without = "lanes"))]
        let program = self.program.as_ref().filter(|_| keys.len() >= WORTH_TRACING.1 || run.probes().eager);
        let chunks = || (first as u32..).step_by(each).zip(keys.chunks(each * words));
        let (shared, moves) = (self.model.moves.shared(), self.model.moves);
        let work = |(): &mut (), (batch, (first, keys)): (&mut Batch, (u32, &[u64]))| {
            batch.outcome = Err(crate::base::declined());
            #[cfg(not(bitdp_without = "lanes"))]
            if program.and_then(|program| batch.in_lanes(program, keys, first, step)).is_some() {
                batch.outcome = Ok(());
            }
            if let (Err(_), Some(append)) = (&batch.outcome, shared) {
                batch.outcome = batch.one_by_one(Expand::Shared { append }, keys, first, step);
            }
            if let (Ok(()), Some(known)) = (&batch.outcome, known) {
                known.number_known(&batch.targets, &mut batch.found[..batch.len]);
            }
        };
        let mut jobs = self.batches.iter_mut().zip(chunks());
        match threads {
            1 => jobs.try_for_each(|job| run.tick(None).map(|()| work(&mut (), job)))?,
            _ => run.share(jobs, &mut vec![(); threads], work)?,
        }
        for (batch, (first, keys)) in self.batches.iter_mut().zip(chunks()).filter(|job| job.0.outcome.is_err()) {
            batch.one_by_one(moves, keys, first, step)?;
            batch.outcome = Ok(());
        }
        Ok(())
    }
}
