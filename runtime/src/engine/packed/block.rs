//! Solves one block, which fits the first-level cache. A set bit is a valid position whose mover loses; under `any`,
//! one from which a path is accepted. Either way a position *hits* if one of its moves leads to a set bit.
//!
//! Moves out of the block come first, as whole-vector operations. Then the vectors take turns in layers of equally many
//! played cells, fullest first: the moves between them, and the moves inside each, repeated until nothing changes.
//! A layer's vectors are independent, so the processor overlaps their work.

use super::jumps::{Jump, Kernel};
use super::region::paint;
use super::vector::{Vector, ALL, NONE};

/// Sets of a block's positions, and the vectors that may still change.
pub(super) struct Scratch {
    stopped: Vec<Vector>,
    invalid: Vec<Vector>,
    accepted: Vec<Vector>,
    open: Vec<Vector>,
    unsettled: Vec<usize>,
}

impl Kernel<'_> {
    pub fn scratch(&self) -> Scratch {
        let [stopped, invalid, accepted, open] = [1, 1, 1, self.slots].map(|sets| vec![NONE; sets * self.len]);
        Scratch { stopped, invalid, accepted, open, unsettled: vec![0; self.len] }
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
        self.leave(block, solved, table, scratch);
        let [between, inside] = [&self.between_vectors, &self.inside_vectors]
            .map(|jumps| jumps.iter().filter(|jump| jump.open.blocks.holds(block)).collect::<Vec<_>>());
        for jump in between.iter().chain(&inside) {
            jump.screen(block, &mut scratch.open, &mut scratch.stopped);
        }
        paint(&self.stops, block, &mut scratch.stopped);
        if !self.invalid.is_empty() || !taken.is_empty() {
            paint(&self.invalid, block, &mut scratch.invalid);
            unite(&mut scratch.invalid, taken);
        }
        for layer in &self.layers {
            let unsettled = self.open_layer(layer, &between, table, scratch);
            self.settle(unsettled, &inside, table, scratch);
        }
        unite(taken, table);
    }

    /// Puts in `table` the positions that hit by a move out of the block, and finds those that are accepted.
    #[inline(always)]
    fn leave<'t>(
        &self,
        block: usize,
        solved: impl Fn(usize) -> &'t [Vector],
        table: &mut [Vector],
        scratch: &mut Scratch,
    ) {
        let (Scratch { stopped: spare, accepted, open, .. }, len) = (scratch, table.len());
        let here = |jump: &&Jump| jump.open.blocks.holds(block);
        if !self.is_game {
            accepted.fill(NONE);
        }
        for jump in self.endings.iter().filter(here) {
            jump.screen(block, open, spare);
            for number in (0..len).filter(|&number| jump.open.vectors.holds(number)) {
                let ends = accepted[number] | jump.open_bits(number, open);
                accepted[number].set(ends);
            }
        }
        let is_whole = |jump: &&Jump| jump.open.whole && jump.screens.is_empty();
        let jumps = self.between_blocks.iter().filter(here);
        let whole: Vec<_> = jumps.clone().filter(is_whole).map(|jump| solved(block | jump.block)).collect();
        // Reading all at once hides the wait for memory.
        for (number, hit) in table.iter_mut().enumerate() {
            let mut all = NONE;
            for target in &whole {
                all = all | target[number];
            }
            hit.set(all);
        }
        for jump in jumps.filter(|jump| !is_whole(jump)) {
            let target = solved(block | jump.block);
            jump.screen(block, open, spare);
            for number in (0..len).filter(|&number| jump.open.vectors.holds(number)) {
                let hit = table[number] | target[number | jump.vector].before(jump.bits) & jump.open_bits(number, open);
                table[number].set(hit);
            }
        }
    }

    /// Gives each vector of a layer its first guess, and returns how many have undecided positions. From here on, a
    /// vector's `stopped` holds its positions that are surely set, and its `accepted` those that are undecided.
    #[inline(always)]
    fn open_layer(&self, layer: &[usize], jumps: &[&Jump], table: &mut [Vector], scratch: &mut Scratch) -> usize {
        let (len, mut count, plain_cells, is_game) = (table.len(), 0, self.plain_vector_cells, self.is_game);
        let (stops, invalid, accepted) =
            (&mut scratch.stopped[..len], &scratch.invalid[..len], &mut scratch.accepted[..len]);
        for &number in layer {
            let (stopped, valid, mut hit) = (stops[number], !invalid[number], table[number]);
            let mut unplayed = plain_cells & !number;
            while unplayed != 0 {
                hit = hit | table[number | unplayed & unplayed.wrapping_neg()];
                unplayed &= unplayed - 1;
            }
            for jump in jumps {
                if jump.open.vectors.holds(number) {
                    hit = hit | table[number | jump.vector].before(jump.bits) & jump.open_bits(number, &scratch.open);
                }
            }
            let surely_set = valid & if is_game { stopped } else { accepted[number] | hit & !stopped };
            let undecided = !(stopped | hit) & valid;
            table[number] = if is_game { surely_set | undecided } else { surely_set };
            (stops[number], accepted[number], scratch.unsettled[count]) = (surely_set, undecided, number);
            count += usize::from(!undecided.is_empty());
        }
        count
    }

    #[inline(always)]
    fn settle(&self, count: usize, jumps: &[&Jump], table: &mut [Vector], scratch: &mut Scratch) {
        let (surely_set, undecided) = (&scratch.stopped[..table.len()], &scratch.accepted[..table.len()]);
        let flip = if self.is_game { ALL } else { NONE };
        if let (Some(lacking), []) = (self.plain_inside, jumps) {
            return repeat(
                count,
                &mut scratch.unsettled,
                table,
                #[inline(always)]
                |number, set| surely_set[number] | undecided[number] & (set.before_any_cell(&lacking) ^ flip),
            );
        }
        let open = &scratch.open;
        repeat(
            count,
            &mut scratch.unsettled,
            table,
            #[inline(always)]
            |number, set| {
                let mut hit = if let Some(lacking) = &self.plain_inside { set.before_any_cell(lacking) } else { NONE };
                for jump in jumps {
                    if jump.open.vectors.holds(number) {
                        hit = hit | set.before(jump.bits) & jump.open_bits(number, open);
                    }
                }
                surely_set[number] | undecided[number] & (hit ^ flip)
            },
        );
    }
}

/// Improves the first `count` vectors of a list, in rounds, until none changes.
#[inline(always)]
fn repeat(mut count: usize, list: &mut [usize], table: &mut [Vector], improve: impl Fn(usize, Vector) -> Vector) {
    while count > 0 {
        for rank in 0..std::mem::take(&mut count) {
            let (number, set) = (list[rank], table[list[rank]]);
            let next = improve(number, set);
            (table[number], list[count]) = (next, number);
            count += usize::from(!(next ^ set).is_empty());
        }
    }
}

/// Adds a set to `union`, as far as both go.
#[inline(always)]
fn unite(union: &mut [Vector], set: &[Vector]) {
    union.iter_mut().zip(set).for_each(|(union, set)| union.set(*union | *set));
}
