//! The loop of every transform: an operation on each pair of cells whose indices differ in one bit, for each bit.

use crate::algebra::Ring;
use crate::base::{Result, Run, Vectors};

/// Cells whose low bits are done by shuffling, those that fit the first cache, and those that make a thread's job.
const SHUFFLED: usize = 1 << 8;
const NEAR: usize = 1 << 12;
const JOB: usize = 1 << 16;

/// From the cell without a bit and the one with it, their new values.
trait Pair<T>: Fn(T, T) -> (T, T) + Copy + Sync {}
impl<T, F: Fn(T, T) -> (T, T) + Copy + Sync> Pair<T> for F {}

/// The two loops of a function of a pair. They alone are compiled for each function.
pub(super) trait Butterfly<T>: Sync {
    fn low_bits(&self, cells: &mut [T], vectors: Vectors);
    fn apply(&self, runs: Runs<T>, vectors: Vectors);
}

impl<T: Copy, F: Fn(T, T) -> (T, T) + Copy + Sync> Butterfly<T> for F {
    fn low_bits(&self, cells: &mut [T], vectors: Vectors) {
        low_bits(cells, *self, vectors);
    }

    fn apply(&self, runs: Runs<T>, vectors: Vectors) {
        let pair = *self;
        vectors.run(
            #[inline(always)]
            move || match runs {
                Runs::Two([low, high]) => one_bit(low, high, pair),
                Runs::Four([a, b, c, d]) => two_bits(a, b, c, d, pair),
            },
        );
    }
}

/// The step of the sum over subsets.
pub(super) fn up<R: Ring>(ring: R) -> impl Butterfly<R::Cell> {
    move |low, high| (low, ring.add(&low, &high))
}

/// The step of its inverse.
pub(super) fn down<R: Ring>(ring: R) -> impl Butterfly<R::Cell> {
    move |low, high| (low, ring.sub(high, low))
}

/// Does the lowest bit and rotates it to the top. Pairs within a vector are hard on a compiler, and this is not.
#[inline(always)]
fn rotate<T: Copy>(from: &[T; SHUFFLED], to: &mut [T; SHUFFLED], pair: impl Pair<T>) {
    for place in 0..SHUFFLED / 2 {
        (to[place], to[place + SHUFFLED / 2]) = pair(from[2 * place], from[2 * place + 1]);
    }
}

#[inline(always)]
fn one_bit<T: Copy>(low: &mut [T], high: &mut [T], pair: impl Pair<T>) {
    low.iter_mut().zip(high).for_each(|(low, high)| (*low, *high) = pair(*low, *high));
}

#[inline(always)]
fn two_bits<T: Copy>(a: &mut [T], b: &mut [T], c: &mut [T], d: &mut [T], pair: impl Pair<T>) {
    for (((a, b), c), d) in a.iter_mut().zip(b).zip(c).zip(d) {
        let (low, high) = (pair(*a, *b), pair(*c, *d));
        ((*a, *c), (*b, *d)) = (pair(low.0, high.0), pair(low.1, high.1));
    }
}

/// Runs that stand to each other by one index bit, or by two.
pub(super) enum Runs<'a, T> {
    Two([&'a mut [T]; 2]),
    Four([&'a mut [T]; 4]),
}

/// The work on the bit worth `stride`, and on the next if there is one, in runs of at most `JOB / 4` cells.
fn runs<T>(cells: &mut [T], stride: usize) -> impl Iterator<Item = Runs<'_, T>> {
    cells.chunks_mut(4 * stride).flat_map(move |block| {
        let mut quarters = block.chunks_mut(stride).map(|quarter| quarter.chunks_mut(JOB / 4));
        let (mut a, mut b, mut c, mut d) = (quarters.next(), quarters.next(), quarters.next(), quarters.next());
        std::iter::from_fn(move || {
            let (a, b) = (a.as_mut()?.next()?, b.as_mut()?.next()?);
            Some(match c.as_mut().zip(d.as_mut()) {
                Some((c, d)) => Runs::Four([a, b, c.next()?, d.next()?]),
                None => Runs::Two([a, b]),
            })
        })
    })
}

fn strides(from: usize, len: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(from), |stride| Some(4 * stride)).take_while(move |&stride| stride < len)
}

fn low_bits<T: Copy>(cells: &mut [T], pair: impl Pair<T>, vectors: Vectors) {
    vectors.run(
        #[inline(always)]
        move || {
            // Arrays of this function's own are plainly apart from each other and from the cells.
            let (mut odd, mut even) = ([cells[0]; SHUFFLED], [cells[0]; SHUFFLED]);
            for block in cells.chunks_exact_mut(SHUFFLED) {
                let Ok::<&mut [T; SHUFFLED], _>(block) = block.try_into() else { continue };
                rotate(block, &mut odd, pair);
                for _ in 0..std::hint::black_box(SHUFFLED.ilog2() / 2 - 1) {
                    rotate(&odd, &mut even, pair);
                    rotate(&even, &mut odd, pair);
                }
                rotate(&odd, block, pair);
            }
        },
    );
}

/// The whole transform on one thread. The length is a power of two.
pub(super) fn alone<T: Copy>(cells: &mut [T], pair: &dyn Butterfly<T>, vectors: Vectors) {
    let high_bits = |cells: &mut [T], from: usize| {
        strides(from, cells.len()).for_each(|stride| runs(cells, stride).for_each(|runs| pair.apply(runs, vectors)));
    };
    if cells.len() < SHUFFLED {
        return high_bits(cells, 1);
    }
    for near in cells.chunks_mut(NEAR) {
        pair.low_bits(near, vectors);
        high_bits(near, SHUFFLED);
    }
    high_bits(cells, NEAR);
}

pub(super) fn shared<T: Copy + Send>(cells: &mut [T], pair: &dyn Butterfly<T>, run: &Run) -> Result<()> {
    let (workers, vectors) = (&mut vec![(); run.threads_for(2.0 * cells.len() as f64)], run.vectors());
    run.share(cells.chunks_mut(JOB), workers, |(), job| alone(job, pair, vectors))?;
    strides(JOB, cells.len())
        .try_for_each(|stride| run.share(runs(cells, stride), workers, |(), runs| pair.apply(runs, vectors)))
}
