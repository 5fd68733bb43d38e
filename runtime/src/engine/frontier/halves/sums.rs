//! Makes one array of totals from another. Each new row is a sum of terms, most of which are whole rows.

use crate::algebra::Semiring;
use crate::base::{prefetch, Result, Run, Stack, Vectors};
use crate::engine::frontier::totals::{InRing, Packed};

/// About the totals that a job writes.
const JOB_CELLS: usize = 1 << 15;

/// Places in the source, after a term's start, each with the column that it is added to.
pub type Pairs = Vec<[u32; 2]>;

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
    /// Whether terms read down the columns of the source.
    pub is_transposed: bool,
}

/// A semiring whose totals are one word.
pub trait RowRing: Sync {
    fn is_zero(&self, total: i64) -> bool;
    fn one_word(&self) -> u64;
    fn weighted(&self, weight: u64, amount: i64) -> u64;
    /// Fills `totals`, which are the rows from `first` on.
    fn fill(&self, sums: &Sums, first: usize, pairs: &[Pairs], source: &[i64], totals: &mut [i64], vectors: Vectors);
}

impl<'a> Sums<'a> {
    /// `starts` has where each row starts, and then the end. Each term comes after its row.
    pub fn new(starts: &[u32], terms: &[(u32, Term)], run: &'a Run) -> Result<Self> {
        let mut sums = Sums { starts: Stack::new(run)?, terms: Stack::new(run)?, is_transposed: false };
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
        Ok(sums)
    }

    pub fn cell_count(&self) -> usize {
        self.starts[self.starts.len() - 1][0] as usize
    }

/// How many times the largest integer in the source a new one can be, where `fan_in` is that of each `Pairs`.
pub fn growth(&self, fan_in: &[u32]) -> f64 {
let of_term = |term: &Term| (term.weight as i64 as f64).abs() * match term.columns { Columns::Same(_) => 1.0, Columns::Paired(number) => fan_in[number as usize].into() };
let of_row = |ends: &[[u32; 2]]| self.terms[ends[0][1] as usize..ends[1][1] as usize].iter().map(of_term).sum();
self.starts.windows(2).map(of_row).fold(1.0, f64::max)
}

    pub fn run(&self, ring: &dyn RowRing, pairs: &[Pairs], source: &[i64], mut rest: &mut [i64], run: &Run) -> Result<()> {
        let mut row = 0;
        // Neighbours among transposed rows read the same lines of the cache.
        let least = if self.is_transposed { 64 } else { 1 };
        let jobs = std::iter::from_fn(|| {
            let (first, start) = (row, self.starts[row][0] as usize);
            let count = self.starts[first..].partition_point(|own| (own[0] as usize) < start + JOB_CELLS);
            row = (first + count.max(least)).min(self.starts.len() - 1);
            let own;
            (own, rest) = std::mem::take(&mut rest).split_at_mut(self.starts[row][0] as usize - start);
            (row > first).then_some((first, own))
        });
        let workers = &mut vec![(); run.threads_for(8.0 * self.cell_count() as f64)];
        run.share(jobs, workers, |(), (first, totals)| ring.fill(self, first, pairs, source, totals, run.vectors()))
    }
}

#[inline(always)]
fn value<V: Packed>(word: i64) -> V {
    V::unpacked((word as u64).into())
}

#[inline(always)]
fn add_term(row: &mut [i64], term: &Term, pairs: &[Pairs], source: &[i64], add: impl Fn(i64, i64) -> i64) {
    let source = &source[term.start as usize..];
    match term.columns {
        Columns::Same(len) => row.iter_mut().zip(&source[..len as usize]).for_each(|(own, &more)| *own = add(*own, more)),
        Columns::Paired(number) => {
            for &[from, to] in &pairs[number as usize] {
                row[to as usize] = add(row[to as usize], source[from as usize]);
            }
        }
    }
}

impl<S: Semiring> RowRing for InRing<S>
where
    S::Value: Packed,
{
    /// The best sum of no path may have drifted.
fn is_zero(&self, total: i64) -> bool {
value::<S::Value>(total) == self.0.zero() || self.0.answer(&value(total)).0.is_none()
}

    fn one_word(&self) -> u64 {
        self.0.one().packed() as u64
    }

    fn weighted(&self, weight: u64, amount: i64) -> u64 {
        self.0.mul(&value(weight as i64), &self.0.weight(amount)).packed() as u64
    }

    fn fill(&self, sums: &Sums, first: usize, pairs: &[Pairs], source: &[i64], mut rest: &mut [i64], vectors: Vectors) {
        let (ring, zero, one) = (self.0, self.0.zero().packed() as i64, self.one_word());
        vectors.run(
            #[inline(always)]
            || {
                let add = |a: i64, b: i64| ring.add(&value(a), &value(b)).packed() as i64;
                for ends in sums.starts[first..].windows(2) {
                    if rest.is_empty() {
                        return;
                    }
                    let (row, len) = (std::mem::take(&mut rest), ends[1][0] - ends[0][0]);
                    let (row, later) = row.split_at_mut(len as usize);
                    let terms = &sums.terms[ends[0][1] as usize..ends[1][1] as usize];
                    let whole = |place: usize| match terms.get(place) {
                        Some(&Term { start, columns: Columns::Same(own), weight }) if own == len && weight == one => {
                            Some(&source[start as usize..][..len as usize])
                        }
                        _ => None,
                    };
                    let taken = match (whole(0), whole(1)) {
                        (Some(a), Some(b)) => {
                            row.iter_mut().zip(a.iter().zip(b)).for_each(|(own, (&a, &b))| *own = add(a, b));
                            2
                        }
                        (Some(a), None) => (row.copy_from_slice(a), 1).1,
                        _ => (row.fill(zero), 0).1,
                    };
                    for term in &terms[taken..] {
if let (Columns::Paired(number), true) = (term.columns, sums.is_transposed) {
// Each of eight neighbours asks for its share of the lines that later ones read.
let (start, own) = (term.start as usize, pairs[number as usize].iter());
own.skip(start % 8).step_by(8).for_each(|pair| prefetch(source, start + pair[0] as usize + 16));
}
if term.weight == one { add_term(row, term, pairs, source, add) } else {
let weight = value(term.weight as i64);
add_term(row, term, pairs, source, #[inline(always)] |a, b| add(a, ring.mul(&value(b), &weight).packed() as i64))
}
}
                    rest = later;
                }
            },
        )
    }
}
