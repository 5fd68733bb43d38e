//! Solves one block, which fits the first-level cache. A set bit is a valid position whose mover loses.
//!
//! Moves out of the block come first, as whole-vector operations; then moves between its vectors, from the fullest
//! vector down; then the moves inside a vector, repeated until nothing changes.

use super::board::Board;
use super::vector::{self, Vector, ALL, NONE};
use super::Cube;

pub(super) const MAX_CELLS: u32 = vector::CELLS + 8;

/// A cube's cells at one level, as numbers of blocks or of vectors.
#[derive(Clone, Copy)]
struct Level {
    ones: usize,
    zeros: usize,
}

impl Level {
    #[inline(always)]
    fn holds(self, number: usize) -> bool {
        number & (self.ones | self.zeros) == self.ones
    }
}

/// A cube, split by level.
struct Region {
    blocks: Level,
    vectors: Level,
    bits: Vector,
    /// Whether it covers the whole of each block that it touches.
    whole: bool,
}

/// A move, split by level.
struct Jump {
    open: Region,
    block: usize,
    vector: usize,
    bits: u32,
}

pub(super) struct Kernel {
    /// Vectors in a block.
    pub len: usize,
    stops: Vec<Region>,
    invalid: Vec<Region>,
    between_blocks: Vec<Jump>,
    between_vectors: Vec<Jump>,
    inside_vectors: Vec<Jump>,
    /// The cells of a vector's number that a move plays alone and on no condition. These are not listed as jumps.
    plain_vector_cells: usize,
    /// Whether the same holds of all nine cells inside a vector.
    plain_inside: bool,
}

/// A block's positions that have no move, and those that are not valid.
pub(super) struct Scratch {
    stopped: Vec<Vector>,
    invalid: Vec<Vector>,
}

impl Kernel {
    pub fn new(board: &Board) -> Kernel {
        let len = 1 << (board.cells.clamp(vector::CELLS, MAX_CELLS) - vector::CELLS);
        let (block, vector) =
            (|cells: u128| (cells >> MAX_CELLS) as usize, |cells: u128| (cells >> vector::CELLS) as usize % len);
        let region = |cube: &Cube| Region {
            blocks: Level { ones: block(cube.ones), zeros: block(cube.zeros) },
            vectors: Level { ones: vector(cube.ones), zeros: vector(cube.zeros) },
            bits: Vector::of(*cube),
            whole: (cube.ones | cube.zeros) % (1 << MAX_CELLS) == 0,
        };
        let plain = board
            .moves
            .iter()
            .filter(|step| step.plays.count_ones() == 1 && step.open == Cube { ones: 0, zeros: step.plays });
        let plain = plain.fold(0, |cells, step| cells | step.plays) % (1 << MAX_CELLS);
        let plain_inside = plain & 511 == 511;
        let unlisted = if plain_inside { plain } else { plain & !511 };
        let mut jumps = [Vec::new(), Vec::new(), Vec::new()];
        for step in board.moves.iter().filter(|step| step.plays.count_ones() > 1 || step.plays & unlisted == 0) {
            let (block, vector, bits) = (block(step.plays), vector(step.plays), step.plays as u32 & 511);
            let level = if block != 0 { 0 } else { 1 + usize::from(vector == 0) };
            jumps[level].push(Jump { open: region(&step.open), block, vector, bits });
        }
        let [between_blocks, between_vectors, inside_vectors] = jumps;
        let (stops, invalid) = (board.stops.iter().map(region).collect(), board.invalid.iter().map(region).collect());
        let plain_vector_cells = vector(plain);
        Kernel {
            len,
            stops,
            invalid,
            between_blocks,
            between_vectors,
            inside_vectors,
            plain_vector_cells,
            plain_inside,
        }
    }

    pub fn scratch(&self) -> Scratch {
        Scratch { stopped: vec![NONE; self.len], invalid: vec![NONE; self.len] }
    }

    /// Whether the mover loses, if that is the same all over a block and known without a search.
    pub fn uniform(&self, block: usize) -> Option<bool> {
        let here = |region: &&Region| region.blocks.holds(block);
        if self.invalid.iter().filter(here).any(|region| region.whole) {
            return Some(false);
        }
        let over = self.stops.iter().filter(here).any(|region| region.whole);
        (over && !self.invalid.iter().any(|region| here(&region))).then_some(true)
    }

    /// `solved` gives a block that a move leads to.
    #[inline(always)]
    pub fn solve<'a>(
        &self,
        block: usize,
        solved: impl Fn(usize) -> &'a [Vector],
        table: &mut [Vector],
        scratch: &mut Scratch,
    ) {
        let (stopped, invalid) = (&mut scratch.stopped[..table.len()], &mut scratch.invalid[..table.len()]);
        paint(&self.stops, block, stopped);
        if !self.invalid.is_empty() {
            paint(&self.invalid, block, invalid);
        }
        // Until its turn comes, a vector of the table holds the positions that are known to be won.
        table.fill(NONE);
        for jump in self.between_blocks.iter().filter(|jump| jump.open.blocks.holds(block)) {
            let lost = solved(block | jump.block);
            if jump.open.whole {
                table.iter_mut().zip(lost).for_each(|(won, lost)| *won = *won | *lost);
            } else {
                for number in (0..table.len()).filter(|&number| jump.open.vectors.holds(number)) {
                    table[number] = table[number] | lost[number | jump.vector].before(jump.bits) & jump.open.bits;
                }
            }
        }
        for number in (0..table.len()).rev() {
            let (stopped, valid) = (stopped[number], !invalid[number]);
            let mut won = table[number];
            if (!(stopped | won) & valid).is_empty() {
                table[number] = stopped & valid;
                continue;
            }
            let mut unplayed = self.plain_vector_cells & !number;
            while unplayed != 0 {
                won = won | table[number | unplayed & unplayed.wrapping_neg()];
                unplayed &= unplayed - 1;
            }
            let open = |jump: &&Jump| jump.open.blocks.holds(block) && jump.open.vectors.holds(number);
            for jump in self.between_vectors.iter().filter(open) {
                won = won | table[number | jump.vector].before(jump.bits) & jump.open.bits;
            }
            let (surely_lost, undecided) = (stopped & valid, !(stopped | won) & valid);
            let mut lost = surely_lost | undecided;
            table[number] = loop {
                let mut winning = if self.plain_inside { lost.before_any_cell() } else { NONE };
                for jump in self.inside_vectors.iter().filter(open) {
                    winning = winning | lost.before(jump.bits) & jump.open.bits;
                }
                let next = surely_lost | undecided & !winning;
                if (next & !lost | lost & !next).is_empty() {
                    break lost;
                }
                lost = next;
            };
        }
    }
}

/// The union of the regions, inside one block. Those that only ask for played cells share one upward closure.
#[inline(always)]
fn paint(regions: &[Region], block: usize, set: &mut [Vector]) {
    set.fill(NONE);
    let here = regions.iter().filter(|region| region.blocks.holds(block));
    for region in here.clone().filter(|region| region.vectors.zeros == 0) {
        set[region.vectors.ones] = set[region.vectors.ones] | region.bits;
    }
    for half in (0..set.len().ilog2()).map(|cell| 1 << cell) {
        for pair in set.chunks_exact_mut(2 * half) {
            let (without, with) = pair.split_at_mut(half);
            with.iter_mut().zip(without).for_each(|(with, without)| *with = *with | *without);
        }
    }
    for region in here.filter(|region| region.vectors.zeros != 0) {
        for number in (0..set.len()).filter(|&number| region.vectors.holds(number)) {
            set[number] = set[number] | region.bits;
        }
    }
}

/// A block in which the mover always loses, or never does.
pub(super) fn uniform_block(lost: bool, len: usize) -> Vec<Vector> {
    vec![if lost { ALL } else { NONE }; len]
}
