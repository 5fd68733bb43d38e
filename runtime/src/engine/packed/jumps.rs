//! A board's moves, sorted by the level of the table that they cross.

use super::region::{block_of, vector_of, Region, Screen, MAX_CELLS};
use super::vector::{self, Vector};
use crate::engine::lattice::board::{Board, Move};
use crate::engine::lattice::cubes::Cube;

/// A move, split by level.
pub(super) struct Jump<'a> {
    pub open: Region,
    pub screens: Vec<Screen<'a>>,
    pub block: usize,
    pub vector: usize,
    pub bits: u32,
    /// Where a jump with screens has its open bits in `Scratch::open`.
    pub slot: usize,
}

pub(super) struct Kernel<'a> {
    /// Vectors in a block.
    pub len: usize,
    pub is_game: bool,
    pub stops: Vec<Region>,
    pub invalid: Vec<Region>,
    pub endings: Vec<Jump<'a>>,
    pub between_blocks: Vec<Jump<'a>>,
    pub between_vectors: Vec<Jump<'a>>,
    pub inside_vectors: Vec<Jump<'a>>,
    pub slots: usize,
    pub layers: Vec<Vec<usize>>,
    /// The cells of a vector's number that a move plays alone and on no condition. These are not listed as jumps.
    pub plain_vector_cells: usize,
    /// The positions that lack each cell inside a vector, if the same holds of all nine.
    pub plain_inside: Option<[Vector; vector::CELLS as usize]>,
}

impl Jump<'_> {
    #[inline(always)]
    pub fn screen(&self, block: usize, open: &mut [Vector], scratch: &mut [Vector]) {
        if !self.screens.is_empty() {
            let open = &mut open[self.slot..][..scratch.len()];
            open.fill(self.open.bits);
            self.screens.iter().for_each(|screen| screen.apply(block, open, scratch));
        }
    }

    #[inline(always)]
    pub fn open_bits(&self, number: usize, open: &[Vector]) -> Vector {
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
            layers: (0..=len.ilog2())
                .rev()
                .map(|played| (0..len).filter(|n| n.count_ones() == played).collect())
                .collect(),
            plain_vector_cells,
            plain_inside: plain_inside
                .then(|| std::array::from_fn(|cell| Vector::of(Cube { ones: 0, zeros: 1 << cell }))),
        }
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
}
