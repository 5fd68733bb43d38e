//! Solves one block, which fits the first-level cache. A set bit is a valid position whose mover loses; under `any`,
//! one from which a path is accepted. Either way a position *hits* if one of its moves leads to a set bit.
//!
//! Moves out of the block come first, as whole-vector operations; then moves between its vectors, from the fullest
//! vector down; then the moves inside a vector, repeated until nothing changes.

use super::region::{block_of, paint, vector_of, Region, Screen, MAX_CELLS};
use super::vector::{self, Vector, ALL, NONE};
use crate::lattice::board::{Board, Move};
use crate::lattice::cubes::Cube;

/// A move, split by level.
struct Jump<'a> {
    open: Region,
    screens: Vec<Screen<'a>>,
    block: usize,
    vector: usize,
    bits: u32,
    /// Where a jump with screens has its open bits in `Scratch::open`.
    slot: usize,
}

pub(super) struct Kernel<'a> {
    /// Vectors in a block.
    pub len: usize,
    is_game: bool,
    stops: Vec<Region>,
    invalid: Vec<Region>,
    endings: Vec<Jump<'a>>,
    between_blocks: Vec<Jump<'a>>,
    between_vectors: Vec<Jump<'a>>,
    inside_vectors: Vec<Jump<'a>>,
    slots: usize,
    /// The cells of a vector's number that a move plays alone and on no condition. These are not listed as jumps.
    plain_vector_cells: usize,
    /// Whether the same holds of all nine cells inside a vector.
    plain_inside: bool,
}

/// Sets of a block's positions.
pub(super) struct Scratch {
    stopped: Vec<Vector>,
    invalid: Vec<Vector>,
    accepted: Vec<Vector>,
    open: Vec<Vector>,
}

impl Jump<'_> {
    #[inline(always)]
    fn screen(&self, block: usize, open: &mut [Vector], scratch: &mut [Vector]) {
        if !self.screens.is_empty() {
            let open = &mut open[self.slot..][..scratch.len()];
            open.fill(self.open.bits);
            self.screens.iter().for_each(|screen| screen.apply(block, open, scratch));
        }
    }

    #[inline(always)]
    fn open_bits(&self, number: usize, open: &[Vector]) -> Vector {
        if self.screens.is_empty() {
            self.open.bits
        } else {
            open[self.slot + number]
        }
    }
}

impl<'a> Kernel<'a> {
    pub fn new(board: &'a Board, is_game: bool) -> Self {
        let len = 1 << (board.cells.clamp(vector::CELLS, MAX_CELLS) - vector::CELLS);
        let is_plain = |one: &&Move| {
            one.plays.count_ones() == 1 && one.open == Cube { ones: 0, zeros: one.plays } && one.guards.is_empty()
        };
        let plain = board.moves.iter().filter(is_plain).fold(0, |cells, one| cells | one.plays) % (1 << MAX_CELLS);
        let plain_inside = plain & 511 == 511;
        let unlisted = if plain_inside { plain } else { plain & !511 };
        let mut moves: Vec<&Move> =
            board.moves.iter().filter(|one| one.plays.count_ones() != 1 || one.plays & unlisted == 0).collect();
        moves.sort_unstable();
        moves.dedup();
        // The jumps that are done before the vectors' turn share the first slot.
        let (mut jumps, mut slots) = ([Vec::new(), Vec::new(), Vec::new(), Vec::new()], 1);
        for one in moves {
            let (block, vector, bits) = (block_of(one.plays), vector_of(one.plays), one.plays as u32 & 511);
            let level = [one.to.is_none(), block != 0, vector != 0].iter().take_while(|found| !**found).count();
            let screens: Vec<_> = one.guards.iter().map(|guard| Screen::new(guard, len)).collect();
            let own_slot = usize::from(level > 1 && !screens.is_empty());
            jumps[level].push(Jump {
                open: Region::new(&one.open),
                screens,
                block,
                vector,
                bits,
                slot: own_slot * slots * len,
            });
            slots += own_slot;
        }
        let [endings, between_blocks, between_vectors, inside_vectors] = jumps;
        let [stops, invalid] = [&board.stops, &board.invalid].map(|cubes| cubes.iter().map(Region::new).collect());
        let plain_vector_cells = vector_of(plain);
        Kernel {
            len,
            is_game,
            stops,
            invalid,
            endings,
            between_blocks,
            between_vectors,
            inside_vectors,
            slots,
            plain_vector_cells,
            plain_inside,
        }
    }

    pub fn scratch(&self) -> Scratch {
        let [stopped, invalid, accepted, open] = [1, 1, 1, self.slots].map(|sets| vec![NONE; sets * self.len]);
        Scratch { stopped, invalid, accepted, open }
    }

    /// The bit of every position of a block, if that is the same and known without a search.
    pub fn uniform(&self, block: usize) -> Option<bool> {
        let here = |region: &&Region| region.blocks.holds(block);
        if self.invalid.iter().filter(here).any(|region| region.whole) {
            return Some(false);
        }
        let over = self.is_game && self.stops.iter().filter(here).any(|region| region.whole);
        (over && !self.invalid.iter().any(|region| here(&region))).then_some(true)
    }

    /// `solved` gives a block that a move leads to. The positions in `taken` count as invalid, and the result joins them.
    #[inline(always)]
    pub fn solve<'t>(
        &self,
        block: usize,
        solved: impl Fn(usize) -> &'t [Vector],
        table: &mut [Vector],
        taken: &mut [Vector],
        scratch: &mut Scratch,
    ) {
        let (len, open) = (table.len(), &mut scratch.open[..]);
        let (stopped, invalid, accepted) =
            (&mut scratch.stopped[..len], &mut scratch.invalid[..len], &mut scratch.accepted[..len]);
        let here = |jump: &&Jump| jump.open.blocks.holds(block);
        // Until its turn comes, a vector of the table holds the positions that are known to hit.
        table.fill(NONE);
        if !self.is_game {
            accepted.fill(NONE);
        }
        for jump in self.endings.iter().filter(here) {
            jump.screen(block, open, stopped);
            for number in (0..len).filter(|&number| jump.open.vectors.holds(number)) {
                accepted[number] = accepted[number] | jump.open_bits(number, open);
            }
        }
        for jump in self.between_blocks.iter().filter(here) {
            let target = solved(block | jump.block);
            if jump.open.whole && jump.screens.is_empty() {
                table.iter_mut().zip(target).for_each(|(hit, target)| *hit = *hit | *target);
            } else {
                jump.screen(block, open, stopped);
                for number in (0..len).filter(|&number| jump.open.vectors.holds(number)) {
                    table[number] =
                        table[number] | target[number | jump.vector].before(jump.bits) & jump.open_bits(number, open);
                }
            }
        }
        let [between_vectors, inside_vectors] =
            [&self.between_vectors, &self.inside_vectors].map(|jumps| jumps.iter().filter(here).collect::<Vec<_>>());
        between_vectors.iter().chain(&inside_vectors).for_each(|jump| jump.screen(block, open, stopped));
        paint(&self.stops, block, stopped);
        if !self.invalid.is_empty() || !taken.is_empty() {
            paint(&self.invalid, block, invalid);
            invalid.iter_mut().zip(&*taken).for_each(|(invalid, taken)| *invalid = *invalid | *taken);
        }
        let flip = if self.is_game { ALL } else { NONE };
        for number in (0..len).rev() {
            let (stopped, valid, mut hit) = (stopped[number], !invalid[number], table[number]);
            if self.is_game && (!(stopped | hit) & valid).is_empty() {
                table[number] = stopped & valid;
                continue;
            }
            let mut unplayed = self.plain_vector_cells & !number;
            while unplayed != 0 {
                hit = hit | table[number | unplayed & unplayed.wrapping_neg()];
                unplayed &= unplayed - 1;
            }
            let is_open = |jump: &&&Jump| jump.open.vectors.holds(number);
            for jump in between_vectors.iter().filter(is_open) {
                hit = hit | table[number | jump.vector].before(jump.bits) & jump.open_bits(number, open);
            }
            let surely_set = valid & if self.is_game { stopped } else { accepted[number] | hit & !stopped };
            let undecided = !(stopped | hit) & valid;
            let mut set = surely_set | undecided & flip;
            table[number] = loop {
                let mut hit = if self.plain_inside { set.before_any_cell() } else { NONE };
                for jump in inside_vectors.iter().filter(is_open) {
                    hit = hit | set.before(jump.bits) & jump.open_bits(number, open);
                }
                let next = surely_set | undecided & (hit ^ flip);
                if (next ^ set).is_empty() {
                    break set;
                }
                set = next;
            };
        }
        taken.iter_mut().zip(table).for_each(|(taken, set)| *taken = *taken | *set);
    }
}
