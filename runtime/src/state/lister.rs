//! Lists the moves of many states, and numbers their targets.
//!
//! Threads find the moves, and the targets that are known already. One thread then numbers the new targets in order,
//! so the numbers and the first error do not depend on the threads.

use super::index::{Index, NEW};
use super::model::{Expand, Model, Moves};
#[cfg(not(bitdp_without = "lanes"))]
use super::traced::{InLanes, Listing};
use crate::base::{Result, Run, Stack};

/// The most states of a block of lanes.
pub(super) const LANES: usize = 1024;
/// What finding one move takes, in machine operations.
const MOVE_WORK: f64 = 30.0;
/// About how many moves a thread lists at a time.
const BATCH_MOVES: usize = 1 << 12;
const BATCHES_PER_THREAD: usize = 8;
/// The states that are expanded before a trace is worth making.
const WORTH_TRACING: usize = 1 << 10;
/// What a move takes in scalar code.
pub const MOVE_SECONDS: f64 = 3e-8;

/// Some moves, and about how long they took to list.
pub struct Found<'a> {
    /// The place of each one's source among the keys, less `first`.
    pub sources: &'a [i64],
    pub first: usize,
    pub weights: &'a [i64],
    /// The number of each one's target or, if there is no index, its key of one word.
    pub targets: &'a [i64],
    /// How many states the index has now.
    pub known: usize,
    pub seconds: f64,
}

impl Found<'_> {
    /// Each move's source, target and weight.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (usize, usize, i64)> + '_ {
        let all = self.sources.iter().zip(self.targets).zip(self.weights);
        all.map(|((&source, &target), &weight)| (self.first + source as usize, target as usize, weight))
    }
}

/// Aligned, so that two threads never write to one cache line.
#[repr(align(128))]
pub(super) struct Batch<'a> {
    /// The sources, the weights, and each word of the targets' keys. The first `len` rows count.
    pub columns: Vec<Stack<'a, i64>>,
    pub len: usize,
    pub seconds: f64,
    numbers: Stack<'a, i64>,
    moves: Moves<'a>,
    #[cfg(not(bitdp_without = "lanes"))]
    pub lanes: InLanes,
    outcome: Result<()>,
}

impl<'a> Batch<'a> {
    fn new(words: usize, run: &'a Run) -> Result<Self> {
        Ok(Batch {
            columns: (0..words + 2).map(|_| Stack::new(run)).collect::<Result<_>>()?,
            len: 0,
            seconds: 0.0,
            numbers: Stack::new(run)?,
            moves: Moves::new(words, run)?,
            #[cfg(not(bitdp_without = "lanes"))]
            lanes: InLanes::default(),
            outcome: Ok(()),
        })
    }

    fn one_by_one(&mut self, expand: Expand, keys: &[u64], step: i64) -> Result<()> {
        let (words, (sources, others)) = (self.moves.words, self.columns.split_at_mut(1));
        sources[0].truncate(0);
        self.moves.entries.truncate(0);
        for (source, key) in (0..).zip(keys.chunks_exact(words)) {
            self.numbers.lease.run.tick(None)?;
            expand.append(key, step, &mut self.moves)?;
            sources[0].fill_to(self.moves.iter().len(), source)?;
        }
        self.len = sources[0].len();
        for (column, word) in others.iter_mut().zip([words].into_iter().chain(0..)) {
            column.fill_to(self.len, 0)?;
            let entries = self.moves.entries.chunks_exact(words + 1);
            column.iter_mut().zip(entries).for_each(|(cell, entry)| *cell = entry[word] as i64);
        }
        self.seconds = (self.len / 2 + 3 * keys.len()) as f64 * MOVE_SECONDS;
        Ok(())
    }

    /// Numbers the targets that are known, and marks the others.
    fn look_up(&mut self, known: Option<&Index>) -> Result<()> {
        self.numbers.truncate(0);
        self.numbers.fill_to(self.len, NEW)?;
        #[cfg(not(bitdp_export))]
        known.into_iter().for_each(|known| known.number_known(&self.columns[2..], &mut self.numbers));
        Ok(())
    }
}

pub struct Lister<'a> {
    model: &'a Model<'a>,
    run: &'a Run<'a>,
    batches: Vec<Batch<'a>>,
    /// Without this, a move's source may be given wrongly, and one that repeats another may be left out.
    #[cfg(not(bitdp_without = "lanes"))]
    pub has_sources: bool,
    /// The mean of the last round.
    moves_per_state: usize,
    #[cfg(not(bitdp_without = "lanes"))]
    listings: [Option<Listing<'a>>; 2],
    #[cfg(not(bitdp_without = "lanes"))]
    endings: Option<Batch<'a>>,
    /// The last step, and how many more states are expanded before the moves are traced.
    untraced: Option<(i64, usize)>,
}

impl<'a> Lister<'a> {
    pub fn new(model: &'a Model, steps: i64, run: &'a Run) -> Self {
        let untraced = Some(((steps - 1).max(0), if run.probes().eager { 0 } else { WORTH_TRACING }));
        Lister {
            model,
            run,
            batches: Vec::new(),
            #[cfg(not(bitdp_without = "lanes"))]
            has_sources: true,
            moves_per_state: BATCH_MOVES,
            #[cfg(not(bitdp_without = "lanes"))]
            listings: [None, None],
            #[cfg(not(bitdp_without = "lanes"))]
            endings: None,
            untraced: untraced.filter(|_| !run.probes().scalar && !run.probes().fallback),
        }
    }

    /// Gives `take` the place of each of these keys in which a path may end, and the weight of that.
    pub fn endings(&mut self, keys: &[u64], take: &mut dyn FnMut(usize, i64)) -> Result<()> {
        let words = self.model.words;
        for (first, keys) in (0..).step_by(LANES).zip(keys.chunks(LANES * words)) {
            let mut ask = |state: usize| {
                (self.model.accept)(&keys[state * words..][..words])
                    .map(|end| end.into_iter().for_each(|weight| take(first + state, weight)))
            };
            #[cfg(not(bitdp_without = "lanes"))]
            if let Some(listing) = &self.listings[1] {
                let batch = self.endings.take().map_or_else(|| Batch::new(words, self.run), Ok)?;
                let batch = self.endings.insert(batch);
                if listing.list(keys, 0, batch).is_some() {
                    batch.columns[0][..batch.len].iter().try_for_each(|&state| ask(state as usize))?;
                    continue;
                }
            }
            (0..keys.len() / words).try_for_each(ask)?;
        }
        Ok(())
    }

    /// Gives `take` the moves out of the states with these keys. Their targets join the index, if there is one.
    pub fn list<E: From<crate::base::Error>>(
        &mut self,
        keys: &[u64],
        step: i64,
        mut index: Option<&mut Index>,
        take: &mut dyn FnMut(Found) -> std::result::Result<(), E>,
    ) -> std::result::Result<(), E> {
        let (words, run, mut first) = (self.model.words, self.run, 0);
        let count = keys.len() / words;
        self.untraced = self.untraced.and_then(|(last, left)| {
            #[cfg(not(bitdp_without = "lanes"))]
            if left < count {
                self.listings =
                    self.model.traced.map_or([None, None], |traced| Listing::both(traced, last, self.has_sources));
            }
            Some((last, left.checked_sub(count)?))
        });
        while first < count {
            let work = ((count - first) * self.moves_per_state) as f64 * MOVE_WORK;
            let threads = run.planned_threads(work);
            let each = BATCH_MOVES.div_ceil(self.moves_per_state);
            #[cfg(not(bitdp_without = "lanes"))]
            let each = self.listings[0].as_ref().map_or(each, |listing| listing.lanes(each));
            let round = (count - first).min(if threads > 1 { each * BATCHES_PER_THREAD * threads } else { each });
            let known = index.as_deref().map(|known| Some(known).filter(|known| threads > 1 && !known.is_direct()));
            self.find(&keys[first * words..][..round * words], each, step, known, run.threads_for(work))?;
            let (mut moves, has_looked) = (0, matches!(known, Some(Some(_))));
            for (first, batch) in (first..).step_by(each).zip(&mut self.batches[..round.div_ceil(each)]) {
                let Batch { columns, numbers, len, seconds, .. } = batch;
                index.iter_mut().try_for_each(|index| index.number_new(&columns[2..], numbers, has_looked))?;
                let (targets, known) =
                    index.as_deref().map_or((&columns[2][..*len], 0), |index| (numbers, index.count()));
                *seconds += index.as_deref().map_or(0.0, |index| index.seconds() * *len as f64);
                take(Found {
                    sources: &columns[0][..*len],
                    first,
                    weights: &columns[1][..*len],
                    targets,
                    known,
                    seconds: *seconds,
                })?;
                moves += *len;
            }
            (self.moves_per_state, first) = (moves / round + 1, first + round);
        }
        Ok(())
    }

    /// Fills a batch for `each` of the states. If their targets get numbers, it may look for those that are `known`.
    fn find(
        &mut self,
        keys: &[u64],
        each: usize,
        step: i64,
        known: Option<Option<&Index>>,
        threads: usize,
    ) -> Result<()> {
        let (words, run) = (self.model.words, self.run);
        for _ in self.batches.len()..keys.len().div_ceil(each * words) {
            self.batches.push(Batch::new(words, run)?);
        }
        #[cfg(not(bitdp_without = "lanes"))]
        let listing = self.listings[0].as_ref();
        let (shared, moves) = (self.model.moves.shared(), self.model.moves);
        let look_up = |batch: &mut Batch| known.map_or(Ok(()), |known| batch.look_up(known));
        let work = |(): &mut (), (batch, keys): (&mut Batch, &[u64])| {
            let mut outcome = Err(crate::base::declined());
            #[cfg(not(bitdp_without = "lanes"))]
            if listing.and_then(|listing| listing.list(keys, step, batch)).is_some() {
                outcome = Ok(());
            }
            if let (Err(_), Some(append)) = (&outcome, shared) {
                outcome = batch.one_by_one(Expand::Shared { append }, keys, step);
            }
            batch.outcome = outcome.and_then(|()| look_up(batch));
        };
        let mut jobs = self.batches.iter_mut().zip(keys.chunks(each * words));
        match threads {
            1 => jobs.try_for_each(|job| run.tick(None).map(|()| work(&mut (), job)))?,
            _ => run.share(jobs, &mut vec![(); threads], work)?,
        }
        let mut failed = self.batches.iter_mut().zip(keys.chunks(each * words)).filter(|job| job.0.outcome.is_err());
        failed.try_for_each(|(batch, keys)| batch.one_by_one(moves, keys, step).and_then(|()| look_up(batch)))
    }
}
