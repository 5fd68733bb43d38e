//! Conditions on positions, split into what they ask of a block, of a vector in it, and of that vector's bits.

use super::vector::{self, Vector, NONE};
use crate::base::Map;
use crate::engine::lattice::cubes::{Cube, Guard, Tally};

/// The cells inside a block.
pub(super) const MAX_CELLS: u32 = vector::CELLS + 8;

pub(super) fn block_of(cells: u128) -> usize {
    (cells >> MAX_CELLS) as usize
}

pub(super) fn vector_of(cells: u128) -> usize {
    (cells % (1 << MAX_CELLS)) as usize >> vector::CELLS
}

/// A cube's cells at one level, as numbers of blocks or of vectors.
#[derive(Clone, Copy)]
pub(super) struct Level {
    pub ones: usize,
    pub zeros: usize,
}

impl Level {
    #[inline(always)]
    pub fn holds(self, number: usize) -> bool {
        number & (self.ones | self.zeros) == self.ones
    }
}

pub(super) struct Region {
    pub blocks: Level,
    pub vectors: Level,
    pub bits: Vector,
    /// Whether it covers the whole of each block that it touches.
    pub whole: bool,
}

impl Region {
    pub fn new(cube: &Cube) -> Region {
        Region {
            blocks: Level { ones: block_of(cube.ones), zeros: block_of(cube.zeros) },
            vectors: Level { ones: vector_of(cube.ones), zeros: vector_of(cube.zeros) },
            bits: Vector::of(*cube),
            whole: cube.cells() % (1 << MAX_CELLS) == 0,
        }
    }
}

/// The union of the regions, inside one block. Those that only ask for played cells share one upward closure.
#[inline(always)]
pub(super) fn paint(regions: &[Region], block: usize, set: &mut [Vector]) {
    set.fill(NONE);
    let (here, mut spread) = (regions.iter().filter(|region| region.blocks.holds(block)), false);
    for region in here.clone().filter(|region| region.vectors.zeros == 0) {
        (set[region.vectors.ones], spread) = (set[region.vectors.ones] | region.bits, true);
    }
    for half in (0..set.len().ilog2()).map(|cell| 1 << cell).filter(|_| spread) {
        for pair in set.chunks_exact_mut(2 * half) {
            let (without, with) = pair.split_at_mut(half);
            with.iter_mut().zip(without).for_each(|(with, without)| with.set(*with | *without));
        }
    }
    for region in here.filter(|region| region.vectors.zeros != 0) {
        for number in (0..set.len()).filter(|&number| region.vectors.holds(number)) {
            let painted = set[number] | region.bits;
            set[number].set(painted);
        }
    }
}

/// A guard, as the bits that it lets through.
pub(super) enum Screen<'a> {
    Union {
        regions: Vec<Region>,
        inside: bool,
    },
    /// The bits for each sum of the cells above a vector, and that sum's part for each vector of a block.
    Tally {
        tally: &'a Tally,
        bits: Vec<Vector>,
        sums: Vec<i64>,
    },
}

impl<'a> Screen<'a> {
    pub fn new(guard: &'a Guard, len: usize) -> Self {
        let tally = match guard {
            Guard::Union { cubes, inside } => {
                return Screen::Union { regions: cubes.iter().map(Region::new).collect(), inside: *inside }
            }
            Guard::Tally(tally) => tally,
        };
        let (mut by_sum, mut bits) = (Map::default(), vec![NONE; tally.allowed.len()]);
        (0..512).for_each(|bit| by_sum.entry(tally.sum(bit as u128)).or_insert(NONE).0[bit / 64] |= 1 << (bit % 64));
        for (own, positions) in by_sum {
            let allowed =
                (0..).zip(&mut bits).filter(|(above, _)| tally.allowed.get((above + own) as usize) == Some(&true));
            allowed.for_each(|(_, bits)| *bits = *bits | positions);
        }
        let sums = (0..len as u128).map(|number| tally.empty + tally.sum(number << vector::CELLS)).collect();
        Screen::Tally { tally, bits, sums }
    }

    /// Narrows `open`, which has a vector for each of a block's.
    #[inline(always)]
    pub fn apply(&self, block: usize, open: &mut [Vector], scratch: &mut [Vector]) {
        match self {
            Screen::Union { regions, inside } => {
                paint(regions, block, scratch);
                open.iter_mut()
                    .zip(scratch)
                    .for_each(|(open, set)| open.set(*open & if *inside { *set } else { !*set }));
            }
            Screen::Tally { tally, bits, sums } => {
                let above = tally.sum((block as u128) << MAX_CELLS);
                open.iter_mut().zip(sums).for_each(|(open, sum)| open.set(*open & bits[(above + sum) as usize]));
            }
        }
    }
}
