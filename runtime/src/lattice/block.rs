//! Solves one block: the positions that differ in their lowest cells, each a *row* of one value for each lane.
//!
//! A value is the total over the paths that go on from a state. Moves that differ only in the lane that they leave
//! are one *jump*: it reads one value and adds it, times a vector of weights, to `W` lanes at once.

use super::board::Move;
use super::cells::Cells;
use super::cubes::{Cube, Guard};
use std::array::from_fn;
use std::collections::BTreeMap;
use std::sync::Arc;

pub(super) const MAX_ROW_CELLS: u32 = 12;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Jump {
    open: Cube,
    plays: u128,
    to: Option<usize>,
    guards: Vec<Arc<Guard>>,
}

/// Up to 64 jumps, so that a set of them is a word.
struct Batch<T, const W: usize> {
    jumps: Vec<Jump>,
    weights: Vec<[T; W]>,
    /// The cells that each jump plays inside a block, and the lane that it reads.
    targets: [(u32, u32); 64],
    /// The jumps that are open, by the low and by the high six cells of a row.
    open: [[u64; 64]; 2],
    guarded: u64,
}

/// A batch's jumps that are open in one block: those that stay in it, and the others with what they read.
struct Route<'a, T, const W: usize> {
    batch: &'a Batch<T, W>,
    inner: u64,
    outer: u64,
    sources: [&'a [T]; 64],
}

/// The values of one lane of a solved block, by row, if they are kept.
pub(super) type Planes<'a, T> = &'a dyn Fn(u64, usize) -> Option<&'a [T]>;

pub(super) struct Kernel<C: Cells, const W: usize> {
    ring: C,
    row_cells: u32,
    chunks: usize,
    /// By level, if the moves have levels, and then by chunk of `W` lanes.
    batches: Vec<Vec<Batch<C::Cell, W>>>,
    levelled: bool,
    /// Whether every jump reads another table, that of the next step.
    stepped: bool,
    /// Whether a jump may read the row that it adds to.
    stalls: bool,
    ended: Vec<C::Cell>,
}

fn set_of(jumps: &[Jump], test: impl Fn(&Jump) -> bool) -> u64 {
    jumps.iter().rev().fold(0, |set, jump| set << 1 | u64::from(test(jump)))
}

#[inline(always)]
fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as usize % 64);
        set &= set.wrapping_sub(1);
        member
    })
}

impl<T, const W: usize> Batch<T, W> {
    fn new((jumps, weights): (Vec<Jump>, Vec<[T; W]>), row_cells: u32) -> Self {
        let rows = (1 << row_cells) - 1;
        let open = [0, 6].map(|shift| {
            let mut open = [set_of(&jumps, |_| true); 64];
            for cell in (0..6).filter(|cell| cell + shift < row_cells) {
                let [needing, barred] = [true, false].map(|one| {
                    set_of(&jumps, |jump| if one { jump.open.ones } else { jump.open.zeros } >> (cell + shift) & 1 != 0)
                });
                open.iter_mut()
                    .zip(0..)
                    .for_each(|(open, row)| *open &= !if row >> cell & 1 == 0 { needing } else { barred });
            }
            open
        });
        let target = |jump: &Jump| ((jump.plays & rows) as u32, jump.to.unwrap_or(0) as u32);
        let targets = from_fn(|number| jumps.get(number).map_or((0, 0), target));
        Batch { guarded: set_of(&jumps, |jump| !jump.guards.is_empty()), jumps, weights, targets, open }
    }
}

impl<C: Cells, const W: usize> Kernel<C, W> {
    pub fn new(ring: C, moves: &[&Move], lanes: usize, row_cells: u32, stepped: bool) -> Self {
        let (chunks, levels) = (lanes.div_ceil(W), moves.iter().filter_map(|one| one.level).max());
        let mut groups: Vec<_> = (0..chunks * (levels.unwrap_or(0) as usize + 1)).map(|_| BTreeMap::new()).collect();
        for one in moves {
            let jump = Jump { open: one.open, plays: one.plays, to: one.to, guards: one.guards.clone() };
            let group = &mut groups[one.level.unwrap_or(0) as usize * chunks + one.from / W];
            let weight = &mut group.entry(jump).or_insert([C::NONE; W])[one.from % W];
            *weight = ring.join(*weight, one.weight);
        }
        let batches = groups.into_iter().map(|group| {
            let (count, mut jumps) = (group.len().div_ceil(64), group.into_iter());
            (0..count).map(|_| Batch::new(jumps.by_ref().take(64).unzip(), row_cells)).collect()
        });
        let (stalls, ended) = (moves.iter().any(|one| one.may_stall()), vec![ring.one(); 1 << row_cells]);
        Kernel {
            ring,
            row_cells,
            chunks,
            batches: batches.collect(),
            levelled: levels.is_some(),
            stepped,
            stalls,
            ended,
        }
    }

    fn route<'a>(
        &'a self,
        batch: &'a Batch<C::Cell, W>,
        block: u64,
        planes: Planes<'a, C::Cell>,
    ) -> Route<'a, C::Cell, W> {
        let mut route = Route { batch, inner: 0, outer: 0, sources: [&[]; 64] };
        let high = |cells: u128| (cells >> self.row_cells) as u64;
        for (number, jump) in batch.jumps.iter().enumerate() {
            let (target, open) = (block | high(jump.plays), block & high(jump.open.cells()) == high(jump.open.ones));
            match jump.to {
                _ if !open => {}
                Some(_) if target == block && !self.stepped => route.inner |= 1 << number,
                to => {
                    let source = to.map_or(Some(&self.ended[..]), |lane| planes(target, lane));
                    route.outer |= u64::from(source.is_some()) << number;
                    route.sources[number] = source.unwrap_or(&[]);
                }
            }
        }
        route
    }

    /// Fills `rows`, and copies each of the lanes in `kept` to its plane.
    #[inline(always)]
    pub fn solve<'a>(
        &'a self,
        block: u64,
        planes: Planes<'a, C::Cell>,
        rows: &mut [C::Cell],
        kept: &mut [(usize, &mut [C::Cell])],
    ) {
        let (ring, chunks, stride) = (self.ring, self.chunks, self.chunks * W);
        let (first, levels) =
            if self.levelled { (block.count_ones() as usize, self.row_cells as usize + 1) } else { (0, 1) };
        let of_group =
            |group: usize| self.batches.get(group).into_iter().flatten().map(|batch| self.route(batch, block, planes));
        let routes: Vec<Vec<_>> =
            (first * chunks..(first + levels) * chunks).map(|group| of_group(group).collect()).collect();
        for row in (0..1usize << self.row_cells).rev() {
            if self.stalls {
                rows[row * stride..][..stride].fill(C::NONE);
            }
            let level = if self.levelled { row.count_ones() as usize } else { 0 };
            for (chunk, routes) in routes[level * chunks..][..chunks].iter().enumerate() {
                let mut sums = [C::EMPTY; W];
                for Route { batch, inner, outer, sources } in routes {
                    let mut open = batch.open[0][row % 64] & batch.open[1][row / 64 % 64];
                    if batch.guarded != 0 {
                        open ^= batch.barred(open & (inner | outer), u128::from(block) << self.row_cells | row as u128);
                    }
                    for jump in members(open & outer) {
                        let (value, weights) =
                            (sources[jump][row | batch.targets[jump].0 as usize], &batch.weights[jump]);
                        (0..W).for_each(|lane| sums[lane] = ring.add(sums[lane], value, weights[lane]));
                    }
                    for jump in members(open & inner) {
                        let ((plays, to), weights) = (batch.targets[jump], &batch.weights[jump]);
                        let value = rows[(row | plays as usize) * stride + to as usize];
                        (0..W).for_each(|lane| sums[lane] = ring.add(sums[lane], value, weights[lane]));
                    }
                }
                let values = &mut rows[row * stride + chunk * W..][..W];
                (0..W).for_each(|lane| values[lane] = ring.finish(sums[lane]));
            }
            kept.iter_mut().for_each(|(lane, plane)| plane[row] = rows[row * stride + *lane]);
        }
    }
}

impl<T, const W: usize> Batch<T, W> {
    /// Those of these jumps whose guards fail at a position.
    #[inline(never)]
    fn barred(&self, jumps: u64, position: u128) -> u64 {
        let fails = |&jump: &usize| !self.jumps[jump].guards.iter().all(|guard| guard.holds(position));
        members(jumps & self.guarded).filter(fails).fold(0, |barred, jump| barred | 1 << jump)
    }
}
