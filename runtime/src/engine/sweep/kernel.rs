//! Runs one pass over one table: load a few passive halves into slots that stay in cache, run the program, store.

use super::phase::Block;
use super::program::{Op, SCALE};
use super::schedule::Schedule;
use super::window::{self, Stretch};
use crate::algebra::Semiring;
use crate::base::{prefetch, Buffer, Result, Run};

const VECTOR: usize = 8;
/// Lanes in all slots together, if the program allows: about a quarter of a second-level cache.
const CACHED_LANES: usize = 1 << 15;
/// Loads lie too far apart for the processor to foresee them, so each is asked for this many loads early.
const LOADS_AHEAD: usize = 12;

/// Reads a lane as `(own & keep) + (below >> shift & take)`, which is how a digit receives its carry.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub own: &'a [i64],
    pub keep: i64,
    pub below: &'a [i64],
    pub shift: u32,
    pub take: i64,
}

impl<'a> Source<'a> {
    pub fn plain(own: &'a [i64]) -> Self {
        Source { own, keep: -1, below: own, shift: 0, take: 0 }
    }
}

/// One thread's slots, and the bits of the largest value that it has written.
pub(super) struct Worker<'a> {
    slots: Buffer<'a, i64>,
    pub magnitude: i64,
}

/// How many passive halves share the slots.
pub(super) fn batch(block: &Block, lanes: usize) -> usize {
    let wanted = (CACHED_LANES / block.slots.max(1)).clamp(2 * VECTOR, 16 * VECTOR) / VECTOR * VECTOR;
    (wanted / lanes.max(1)).clamp(1, block.passives)
}

pub(super) fn workers<'a>(schedule: &Schedule, run: &'a Run) -> Result<Vec<Worker<'a>>> {
    let (mut len, mut work) = (0, 0f64);
    for (number, pass) in schedule.passes.iter().enumerate() {
        let lanes = window::lanes(schedule.window(number)) as usize;
        let needed =
            |block: &Block| (batch(block, lanes) * lanes).next_multiple_of(VECTOR) as u128 * block.slots as u128;
        len = pass.phase.blocks.iter().map(needed).fold(len, u128::max);
        work = work.max(schedule.work(number));
    }
    (0..run.threads_for(work)).map(|_| Ok(Worker { slots: Buffer::new(len, run)?, magnitude: 0 })).collect()
}

pub(super) struct Kernel<'a, L> {
    pub ring: L,
    pub blocks: &'a [Block],
    pub weights: Vec<i64>,
    /// Lanes of an entry before and after.
    pub lanes: (usize, usize),
    pub stretches: Vec<Vec<Stretch>>,
    work: f64,
}

impl<'a, L: Semiring<Value = i64>> Kernel<'a, L> {
    pub fn new(ring: L, schedule: &'a Schedule, number: usize) -> Self {
        let (pass, from, to) = (&schedule.passes[number], schedule.window(number), schedule.window(number + 1));
        let product =
            |amounts: &Vec<i64>| amounts.iter().fold(ring.one(), |all, &one| ring.mul(&all, &ring.weight(one)));
        Kernel {
            ring,
            blocks: &pass.phase.blocks,
            weights: pass.weights.iter().map(product).collect(),
            lanes: (window::lanes(from) as usize, window::lanes(to) as usize),
            stretches: pass
                .phase
                .shifts
                .iter()
                .map(|&shift| window::stretches(from, shift, to, &pass.barred))
                .collect(),
            work: schedule.work(number),
        }
    }

    /// Writes the whole next table to the front of `table`. With `measure`, the workers note its magnitude.
    pub fn run(
        &self,
        source: Source,
        table: &mut [i64],
        measure: bool,
        workers: &mut [Worker],
        run: &Run,
    ) -> Result<()> {
        let (mut rest, vectors) = (table, run.vectors());
        let jobs = self.blocks.iter().flat_map(|block| {
            let (each, batch) = (block.entries * self.lanes.1, batch(block, self.lanes.0));
            let own;
            (own, rest) = std::mem::take(&mut rest).split_at_mut(block.passives * each);
            let passives = batch * (1 + (1 << 16) / (1 + block.steps() * batch * self.lanes.0));
            own.chunks_mut((passives * each).max(1)).enumerate().map(move |(job, out)| (block, job * passives, out))
        });
        let threads = run.threads_for(self.work).min(workers.len());
        run.share(jobs, &mut workers[..threads], |worker, (block, first, out): (&Block, usize, &mut [i64])| {
            vectors.run(
                #[inline(always)]
                || {
                    let (each, batch) = (block.entries * self.lanes.1, batch(block, self.lanes.0));
                    for (number, out) in out.chunks_mut(batch * each).enumerate() {
                        let used = out.len() / each * self.lanes.0;
                        let stride = used.next_multiple_of(VECTOR);
                        load(block, source, (first + number * batch, self.lanes.0), used, &mut worker.slots);
                        self.execute(&block.ops, stride, &mut worker.slots);
                        self.store(block, &worker.slots, stride, out);
                        if measure {
                            worker.magnitude |= out.iter().fold(0, |bits, value| bits | value ^ value >> 63);
                        }
                    }
                },
            )
        })
    }

    #[inline(always)]
    fn execute(&self, ops: &[Op], stride: usize, slots: &mut [i64]) {
        let ring = self.ring;
        for &Op { to, a, b } in ops {
            let (to, a) = (to as usize * stride, a as usize * stride);
            if b & SCALE == 0 {
                for lane in (0..stride / VECTOR).map(|vector| vector * VECTOR) {
                    let (a, b) = (vector(slots, a + lane), vector(slots, b as usize * stride + lane));
                    put(slots, to + lane, std::array::from_fn(|lane| ring.add(&a[lane], &b[lane])));
                }
            } else {
                let weight = self.weights[(b ^ SCALE) as usize];
                for lane in (0..stride / VECTOR).map(|vector| vector * VECTOR) {
                    let a = vector(slots, a + lane);
                    put(slots, to + lane, std::array::from_fn(|lane| ring.mul(&a[lane], &weight)));
                }
            }
        }
    }

    #[inline(always)]
    fn store(&self, block: &Block, slots: &[i64], stride: usize, out: &mut [i64]) {
        let (ring, (before, after)) = (self.ring, self.lanes);
        let each = block.entries * after;
        let one_to_one = block.stores.len() == block.entries;
        if self.lanes == (1, 1) && one_to_one && self.stretches.iter().all(|stretches| stretches.len() == 1) {
            // A tile of entries at a time, so that its slots are still in the first-level cache for every passive.
            for (tile, stores) in block.stores.chunks(64).enumerate() {
                for (passive, out) in out.chunks_exact_mut(each).enumerate() {
                    for (entry, store) in out[tile * 64..].iter_mut().zip(stores) {
                        *entry = slots[store.slot as usize * stride + passive];
                    }
                }
            }
            return;
        }
        for (passive, out) in out.chunks_exact_mut(each).enumerate() {
            out.fill(ring.zero());
            for store in &block.stores {
                for stretch in &self.stretches[store.shift as usize] {
                    let from = &slots[store.slot as usize * stride + passive * before + stretch.from..][..stretch.len];
                    let to = &mut out[store.entry as usize * after + stretch.to..][..stretch.len];
                    let whole = stretch.len / VECTOR * VECTOR;
                    for lane in (0..whole / VECTOR).map(|vector| vector * VECTOR) {
                        let (a, b) = (vector(to, lane), vector(from, lane));
                        put(to, lane, std::array::from_fn(|lane| ring.add(&a[lane], &b[lane])));
                    }
                    for lane in 0..stretch.len % VECTOR {
                        to[whole + lane] = ring.add(&to[whole + lane], &from[whole + lane]);
                    }
                }
            }
        }
    }
}

/// Loads whole vectors. Lanes past `used` hold other entries' values, which are computed with and never stored.
#[inline(always)]
fn load(block: &Block, source: Source, (first, lanes): (usize, usize), used: usize, slots: &mut [i64]) {
    let stride = used.next_multiple_of(VECTOR);
    for (number, &(entry, slot)) in block.loads.iter().enumerate() {
        let later = block.loads.get(number + LOADS_AHEAD).map_or(entry, |load| load.0);
        prefetch(source.own, (later + first) * lanes);
        prefetch(source.below, (later + first) * lanes);
        for lane in (0..stride / VECTOR).map(|vector| vector * VECTOR) {
            prefetch(source.own, (later + first) * lanes + lane + VECTOR - 1);
            prefetch(source.below, (later + first) * lanes + lane + VECTOR - 1);
            let from = (entry + first) * lanes + lane;
            let (own, below) = (vector(source.own, from), vector(source.below, from));
            let digit = |lane: usize| (own[lane] & source.keep).wrapping_add(below[lane] >> source.shift & source.take);
            put(slots, slot as usize * stride + lane, std::array::from_fn(digit));
        }
    }
}

/// Tables have this many spare lanes, for the last vector that `load` reads.
pub(super) const PADDING: u128 = VECTOR as u128;

#[inline(always)]
fn vector(lanes: &[i64], first: usize) -> [i64; VECTOR] {
    let mut vector = [0; VECTOR];
    vector.copy_from_slice(&lanes[first..first + VECTOR]);
    vector
}

#[inline(always)]
fn put(lanes: &mut [i64], first: usize, vector: [i64; VECTOR]) {
    lanes[first..first + VECTOR].copy_from_slice(&vector);
}
