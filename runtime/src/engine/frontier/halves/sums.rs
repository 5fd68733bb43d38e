//! Makes one array of totals from another. Each new row is a sum of terms, most of which are whole rows.

use crate::algebra::Semiring;
use crate::base::{prefetch, Result, Run, Stack, Vectors};
use crate::engine::frontier::totals::{InRing, Packed};
use std::sync::Arc;

/// About the totals that a job writes.
const JOB_CELLS: usize = 1 << 14;
/// The paired terms that are taken together, and how many pairs early their sources are asked for.
const TILE_ROWS: usize = 16;
const PAIRS_AHEAD: usize = 16;

pub struct Pairs {
    /// Places in the source, after a term's start, each with the column that it is added to.
    pub places: Vec<[u32; 2]>,
    /// The most that add to one column.
    pub fan_in: u32,
}

/// Work for one thread while the others add.
pub type Beside<'b> = &'b mut (dyn FnMut() + Send);

#[derive(Clone, Copy)]
pub enum Columns {
    /// So many, each to its own place.
    Same(u32),
    /// The number of some `Pairs`.
    Paired(u32),
}

#[derive(Clone, Copy)]
pub struct Term {
    pub start: u32,
    pub columns: Columns,
    pub weight: u64,
}

pub struct Sums<'a> {
    /// Where each row's totals start, and its terms; and then where they end.
    starts: Stack<'a, [u32; 2]>,
    terms: Stack<'a, Term>,
    pairs: Vec<Arc<Pairs>>,
    /// Whether terms read down the columns of the source.
    pub is_transposed: bool,
    /// How many more bits than any in the source an integer may have.
    pub growth: f64,
}

/// A semiring whose totals are one word.
pub trait RowRing: Sync {
    fn is_zero(&self, total: i64) -> bool;
    fn one_word(&self) -> u64;
    fn weighted(&self, weight: u64, amount: i64) -> u64;
    /// Fills `totals`, which are the rows from `first` on.
    fn fill(&self, sums: &Sums, first: usize, source: &[i64], totals: &mut [i64], vectors: Vectors);
}

impl<'a> Sums<'a> {
    /// `starts` has where each row starts, and then the end. Each term comes after its row.
    pub fn new(starts: &[u32], terms: &[(u32, Term)], pairs: &[Arc<Pairs>], run: &'a Run) -> Result<Self> {
        let mut sums = Sums {
            starts: Stack::new(run)?,
            terms: Stack::new(run)?,
            pairs: pairs.to_vec(),
            is_transposed: false,
            growth: 0.0,
        };
        starts.iter().try_for_each(|&start| sums.starts.push([start, 0]))?;
        terms.iter().for_each(|&(row, _)| sums.starts[row as usize][1] += 1);
        (1..starts.len()).for_each(|row| sums.starts[row][1] += sums.starts[row - 1][1]);
        sums.terms.fill_to(terms.len(), Term { start: 0, columns: Columns::Same(0), weight: 0 })?;
        // Whole rows come first, since the first two need no sum to add to.
        for is_whole in [false, true] {
            for &(row, term) in terms.iter().rev().filter(|own| matches!(own.1.columns, Columns::Same(_)) == is_whole) {
                let first = &mut sums.starts[row as usize][1];
                *first -= 1;
                sums.terms[*first as usize] = term;
            }
        }
        sums.growth = sums.largest_sum().log2();
        Ok(sums)
    }

    pub fn cell_count(&self) -> usize {
        self.starts[self.starts.len() - 1][0] as usize
    }

    pub fn term_count(&self) -> usize {
        self.terms.len()
    }

    /// If every total in the source is 1, and so is the sign of every weight.
    fn largest_sum(&self) -> f64 {
        let of_term = |term: &Term| {
            (term.weight as i64 as f64).abs()
                * match term.columns {
                    Columns::Same(_) => 1.0,
                    Columns::Paired(number) => self.pairs[number as usize].fan_in.into(),
                }
        };
        let of_row = |ends: &[[u32; 2]]| self.terms[ends[0][1] as usize..ends[1][1] as usize].iter().map(of_term).sum();
        self.starts.windows(2).map(of_row).fold(1.0, f64::max)
    }

    pub fn run(
        &self,
        ring: &dyn RowRing,
        source: &[i64],
        mut rest: &mut [i64],
        beside: Beside,
        run: &Run,
    ) -> Result<()> {
        let mut row = 0;
        // Neighbours among transposed rows read the same lines of the cache.
        let least = if self.is_transposed { TILE_ROWS } else { 1 };
        let jobs = std::iter::from_fn(|| {
            let (first, start) = (row, self.starts[row][0] as usize);
            let count = self.starts[first..].partition_point(|own| (own[0] as usize) < start + JOB_CELLS);
            row = (first + count.max(least)).min(self.starts.len() - 1);
            let own;
            (own, rest) = std::mem::take(&mut rest).split_at_mut(self.starts[row][0] as usize - start);
            (row > first).then_some((first, own))
        });
        let workers = &mut vec![(); run.threads_for(8.0 * self.cell_count() as f64)];
        run.share([Err(beside)].into_iter().chain(jobs.map(Ok)), workers, |(), job| match job {
            Ok((first, totals)) => ring.fill(self, first, source, totals, run.vectors()),
            Err(beside) => beside(),
        })
    }
}

#[inline(always)]
fn value<V: Packed>(word: i64) -> V {
    V::unpacked((word as u64).into())
}

/// A paired term in a job: its `Pairs`, its start, its row's start, and its weight.
type Scatter = (u32, usize, usize, u64);

/// Takes terms with the same pairs together, which in a transposition read the same lines of the cache.
#[inline(always)]
fn scatter(
    terms: &[Scatter],
    pairs: &[[u32; 2]],
    source: &[i64],
    totals: &mut [i64],
    add: impl Fn(i64, i64, u64) -> i64,
) {
    for (place, &[from, to]) in pairs.iter().enumerate() {
        if let Some(later) =
            pairs.get(place + PAIRS_AHEAD).filter(|later| later[0].abs_diff(from) > 4 * PAIRS_AHEAD as u32)
        {
            for term in (0..terms.len()).step_by(8).chain([terms.len() - 1]) {
                prefetch(source, terms[term].1 + later[0] as usize);
            }
        }
        for &(_, start, row, weight) in terms {
            let own = &mut totals[row + to as usize];
            *own = add(*own, source[start + from as usize], weight);
        }
    }
}

impl<S: Semiring> RowRing for InRing<S>
where
    S::Value: Packed,
{
    fn is_zero(&self, total: i64) -> bool {
        self.0.is_zero(&value(total))
    }

    fn one_word(&self) -> u64 {
        self.0.one().packed() as u64
    }

    fn weighted(&self, weight: u64, amount: i64) -> u64 {
        self.0.mul(&value(weight as i64), &self.0.weight(amount)).packed() as u64
    }

    fn fill(&self, sums: &Sums, first: usize, source: &[i64], totals: &mut [i64], vectors: Vectors) {
        let (ring, zero, one) = (self.0, self.0.zero().packed() as i64, self.one_word());
        let add = |a: i64, b: i64| ring.add(&value(a), &value(b)).packed() as i64;
        let add_times = |a, b, weight: u64| add(a, ring.mul(&value(b), &value(weight as i64)).packed() as i64);
        let (mut paired, base, count) = (Vec::<Scatter>::new(), sums.starts[first][0], totals.len() as u32);
        vectors.run(
            #[inline(always)]
            || {
                for ends in sums.starts[first..].windows(2).take_while(|ends| ends[0][0] - base < count) {
                    let [start, end] = [ends[0][0], ends[1][0]].map(|cell| (cell - base) as usize);
                    let (row, terms) = (&mut totals[start..end], &sums.terms[ends[0][1] as usize..ends[1][1] as usize]);
                    let whole = |place: usize| match terms.get(place) {
                        Some(&Term { start: from, columns: Columns::Same(len), weight })
                            if len as usize == end - start && weight == one =>
                        {
                            Some(&source[from as usize..][..len as usize])
                        }
                        _ => None,
                    };
                    let taken = match (whole(0), whole(1)) {
                        (Some(a), Some(b)) => {
                            (row.iter_mut().zip(a.iter().zip(b)).for_each(|(own, (&a, &b))| *own = add(a, b)), 2).1
                        }
                        (Some(a), None) => (row.copy_from_slice(a), 1).1,
                        _ => (row.fill(zero), 0).1,
                    };
                    for &Term { start: from, columns, weight } in &terms[taken..] {
                        let len = match columns {
                            Columns::Same(len) => len,
                            Columns::Paired(number) => {
                                paired.push((number, from as usize, start, weight));
                                continue;
                            }
                        };
                        let cells = row.iter_mut().zip(&source[from as usize..][..len as usize]);
                        match weight == one {
                            true => cells.for_each(|(own, &more)| *own = add(*own, more)),
                            false => cells.for_each(|(own, &more)| *own = add_times(*own, more, weight)),
                        }
                    }
                }
            },
        );
        paired.sort_unstable();
        let mut rest = &paired[..];
        while let Some(&(number, ..)) = rest.first() {
            let (terms, later) = rest.split_at(rest.iter().take(TILE_ROWS).take_while(|term| term.0 == number).count());
            match terms.iter().all(|term| term.3 == one) {
                true => scatter(terms, &sums.pairs[number as usize].places, source, totals, |a, b, _| add(a, b)),
                false => scatter(terms, &sums.pairs[number as usize].places, source, totals, add_times),
            }
            rest = later;
        }
    }
}
