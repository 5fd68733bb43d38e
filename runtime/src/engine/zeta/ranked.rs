//! The subset convolution by ranked transforms, in n^2 2^n steps and with no table of all ranks.
//!
//! An index is a high part and a low one. For each high part, the transform on the high bits is summed directly from
//! the operands, which costs 3^h runs in all. The low bits are then transformed, multiplied and transformed back in
//! scratch space that fits the cache, and the result is added to every high part above.

use super::butterfly::{self, alone};
use super::products::{part, Products, GROUP};
use crate::algebra::Ring;
use crate::base::{with_words, Buffer, Result, Run, Vectors, WithWords, Words};
use crate::engine::table::index_mask;
use std::sync::Mutex;

#[derive(Clone, Copy)]
struct Shape<'a, A> {
    ring: A,
    bits: usize,
    low: usize,
    /// The distance between ranks, which is no power of two so that they do not evict each other from the cache.
    pitch: usize,
    sizes: &'a [u8],
    vectors: Vectors,
}

/// Each holds a run of the low parts for each rank: of the two operands, and of the high part alone.
struct Scratch<'r, T>([Buffer<'r, T>; 3]);

fn subsets(of: usize) -> impl Iterator<Item = usize> {
    crate::value::subsets(index_mask(of as i64)).map(|subset| subset.0 as usize)
}

fn size(mask: usize) -> usize {
    mask.count_ones() as usize
}

pub(super) fn convolve<'r, A: Ring + Products>(
    ring: A,
    operands: [&[A::Cell]; 2],
    run: &'r Run,
) -> Result<Buffer<'r, A::Cell>> {
    let (len, bits) = (operands[0].len(), operands[0].len().ilog2() as usize);
    let low = if run.probes().eager { bits.saturating_sub(2) } else { bits.saturating_sub(8).clamp(10, 16).min(bits) };
    let (sizes, pitch) = (&(0..1 << low).map(|mask| size(mask) as u8).collect::<Vec<_>>(), (1 << low) + GROUP);
    let shape = Shape { ring, bits, low, pitch, sizes, vectors: run.vectors() };
    let ranks = || Buffer::new(((bits + 1) * pitch) as u128, run);
    let threads = run.threads_for((len * bits * bits) as f64 / 8.0).min(len >> low);
    let workers = (0..threads).map(|_| Ok(Scratch([ranks()?, ranks()?, ranks()?])));
    let (mut workers, mut result) = (workers.collect::<Result<Vec<_>>>()?, Buffer::new(len as u128, run)?);
    let parts: Vec<_> = result.chunks_mut(1 << low).map(Mutex::new).collect();
    run.share(0..len >> low, &mut workers, |Scratch([a, b, by_high]), high| {
        let _ = run.tick(Some(high as f64 / parts.len() as f64));
        shape.forward(operands[0], high, by_high, a);
        shape.forward(operands[1], high, by_high, b);
        with_words(shape.vectors, Product { shape: &shape, a, b, high });
        shape.back(a, high, by_high, &parts);
    })?;
    drop(parts);
    Ok(result)
}

impl<A: Ring + Products> Shape<'_, A> {
    fn rank<'a>(&self, ranks: &'a mut [A::Cell], rank: usize) -> &'a mut [A::Cell] {
        &mut ranks[rank * self.pitch..][..1 << self.low]
    }

    #[inline(never)]
    fn add_run(&self, to: &mut [A::Cell], from: &[A::Cell], negate: bool) {
        let (ring, pairs) = (self.ring, to.iter_mut().zip(from));
        self.vectors.run(
            #[inline(always)]
            move || match negate {
                false => pairs.for_each(|(to, from)| *to = ring.add(to, from)),
                true => pairs.for_each(|(to, from)| *to = ring.sub(*to, *from)),
            },
        );
    }

    fn forward(&self, operand: &[A::Cell], high: usize, by_high: &mut [A::Cell], ranks: &mut [A::Cell]) {
        let (ring, pitch) = (self.ring, self.pitch);
        by_high[..(size(high) + 1) * pitch].fill(ring.zero());
        subsets(high)
            .for_each(|part| self.add_run(self.rank(by_high, size(part)), &operand[part << self.low..], false));
        ranks[..(size(high) + self.low + 1) * pitch].fill(ring.zero());
        for rank in 0..=size(high) {
            let (from, to) = (self.rank(by_high, rank), &mut ranks[rank * pitch..]);
            for (column, (value, &size)) in from.iter().zip(self.sizes).enumerate() {
                to[usize::from(size) * pitch + column] = *value;
            }
        }
        for rank in 0..=size(high) + self.low {
            alone(self.rank(ranks, rank), &butterfly::up(ring), self.vectors);
        }
    }

    fn back(&self, ranks: &mut [A::Cell], high: usize, by_high: &mut [A::Cell], parts: &[Mutex<&mut [A::Cell]>]) {
        let (ring, pitch) = (self.ring, self.pitch);
        for rank in size(high)..=self.bits {
            alone(self.rank(ranks, rank), &butterfly::down(ring), self.vectors);
        }
        for rank in size(high)..=self.bits - self.low {
            let (from, to) = (&ranks[rank * pitch..], self.rank(by_high, rank));
            for (column, (value, &size)) in to.iter_mut().zip(self.sizes).enumerate() {
                *value = from[usize::from(size) * pitch + column];
            }
        }
        for more in subsets(high ^ (parts.len() - 1)) {
            if let Ok(mut part) = parts[high | more].lock() {
                self.add_run(&mut part, self.rank(by_high, size(high | more)), size(more) % 2 == 1);
            }
        }
    }
}

/// Multiplies the ranks of `a` and `b` as polynomials, into `a`.
struct Product<'a, A: Ring + Products> {
    shape: &'a Shape<'a, A>,
    a: &'a mut [A::Cell],
    b: &'a [A::Cell],
    high: usize,
}

impl<A: Ring + Products> WithWords for Product<'_, A> {
    #[inline(always)]
    fn run<W: Words>(self) {
        let (Shape { ring, bits, low, pitch, .. }, Product { a, b, high, .. }) = (*self.shape, self);
        let mut totals = vec![ring.empty(); (bits + 1) * GROUP];
        let mut reduced = vec![ring.zero(); (bits + 1) * GROUP];
        for first in (0..1 << low).step_by(GROUP) {
            // A set has no subset larger than itself, and ranks below its size never reach a result.
            let least = size(high) + size(first);
            let most = least + low.min(GROUP.ilog2() as usize);
            for rank in least..bits + 1 {
                let pair = |own: usize| [part(a, own * pitch + first), part(b, (rank - own) * pitch + first)];
                let sums = ring.dot::<W>((rank.saturating_sub(most)..most.min(rank) + 1).map(pair));
                totals[rank * GROUP..][..GROUP].copy_from_slice(&sums);
            }
            reduced[..least * GROUP].fill(ring.zero());
            for (reduced, total) in reduced[least * GROUP..].iter_mut().zip(&totals[least * GROUP..]) {
                *reduced = ring.finish(*total);
            }
            for rank in size(high)..=bits {
                a[rank * pitch + first..][..GROUP].copy_from_slice(&reduced[rank * GROUP..][..GROUP]);
            }
        }
    }
}
