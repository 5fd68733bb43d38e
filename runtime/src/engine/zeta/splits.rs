//! A fold over every way to split each mask in two, in 3^n steps, for the folds that have no transform: a best sum,
//! or parts that depend on the table itself.
//!
//! Masks go in blocks of eight, by the size of their high part. The splits into two smaller blocks are outer products
//! of vectors, shared between threads. The few that involve the block itself follow, one entry at a time.

use super::partitions::{least_parts, NO_SPLIT};
use super::products::{part, Block, Products, BLOCK, DISJOINT};
use crate::algebra::{Bottleneck, Checked, Costs, Modular, RealCosts, SmallModular, Wrapping};
use crate::base::{declined, with_words, Buffer, Result, Run, Vectors, WithWords, Words};
use crate::engine::by_layers;
use crate::engine::table::{index_mask, Dense, Join, Stored, Width, NONE, UNKNOWN};
use crate::value::Mask;

/// Which splits count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Anchor {
    Any,
    /// Those whose first part has the mask's lowest position.
    Lowest,
    /// Those, and the one split of the empty mask.
    LowestIfAny,
}

/// What a split is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Worth {
    /// The product of its parts in a sum, and otherwise their sum.
    BothParts,
    WorsePart,
    /// The sum of two reals, in a best split.
    RealSum,
}

/// The value of one part of a split, by its mask.
#[allow(clippy::large_enum_variant)]
pub enum Operand<'a, 'r> {
    Known(Dense<'r>),
    /// From the table, which has its entry at that mask by then.
    Later(&'a dyn Fn(&Dense, Mask) -> Result<[i64; 1]>),
}

pub struct Splits<'a, 'r> {
    pub join: Join,
    pub anchor: Anchor,
    pub worth: Worth,
    pub operands: [Operand<'a, 'r>; 2],
    /// Whether the mask that is split, and each part, is the complement of the index that it has in its table.
    pub complemented: [bool; 3],
}

/// Sets the table's entry at a mask, given the folds so far.
type Settle<'a, 'r> = &'a dyn Fn(&mut Dense<'r>, &Dense, usize) -> Result<()>;

impl<'r> Splits<'_, 'r> {
    /// The fold for each entry of `like`, which the operands do not read.
    pub fn folds(self, mut like: Dense<'r>) -> Result<Dense<'r>> {
        self.run(&mut like, &|_, _, _| Ok(()))
    }

    /// Fills a table whose definition reads itself and the folds.
    pub fn fill<T: Stored>(
        self,
        mut table: Dense<'r>,
        define: impl Fn(&Dense, &Dense, Mask) -> Result<T>,
    ) -> Result<Dense<'r>> {
        table.open(UNKNOWN);
        let settle: Settle =
            &|table, folds, place| table.put(0, place, &define(table, folds, index_mask(place as i64))?);
        if self.by_least_parts(&mut table, settle)?.is_none() {
            self.run(&mut table, settle)?;
        }
        Ok(table)
    }

    /// Where every part that counts costs the same, guesses that the table counts the fewest parts. Each entry is then
    /// computed from its fold, and the guess holds if the rest of a split is worth what it says, at every mask.
    fn by_least_parts(&self, table: &mut Dense<'r>, settle: Settle<'_, 'r>) -> Result<Option<()>> {
        let ([Operand::Known(costs), Operand::Later(rest)], Join::Min, [false, false, false], Worth::BothParts) =
            (&self.operands, self.join, self.complemented, self.worth)
        else {
            return Ok(None);
        };
        let (run, len, mut price) = (table.run, table.width(), NONE);
        let (mut family, _room) = (vec![0u64; len / 64], run.lease(len as u128 / 8)?);
        // A split that may take nothing would need the entry itself.
        if len < 64 || costs.cells.get(0) != NONE && self.anchor != Anchor::Lowest {
            return Ok(None);
        }
        for (mask, cost) in (1..len).map(|mask| (mask, costs.cells.get(mask))).filter(|part| part.1 != NONE) {
            if price != NONE && price != cost {
                return Ok(None);
            }
            (family[mask / 64], price) = (family[mask / 64] | 1 << (mask % 64), cost);
        }
        let mut folds = Dense::of_cells(Width::Byte(Buffer::new(len as u128, run)?), run);
        folds.cells.set(0, NONE, run)?;
        let first = settle(table, &folds, 0).and_then(|()| rest(table, index_mask(0))).map_or(NONE, |cell| cell[0]);
        let is_small = |value: i64| value.unsigned_abs() < 1 << 50;
        let Some(parts) =
            (is_small(first) && is_small(price) && price >= 0).then(|| least_parts(&family, run)).transpose()?
        else {
            table.open(UNKNOWN);
            return Ok(None);
        };
        for (mask, &count) in parts.iter().enumerate().skip(1) {
            let worth = if count == NO_SPLIT { NONE } else { first + price * i64::from(count) };
            folds.cells.set(mask, worth, run)?;
            if !settle(table, &folds, mask)
                .and_then(|()| rest(table, index_mask(mask as i64)))
                .is_ok_and(|cell| cell == [worth])
            {
                table.open(UNKNOWN);
                return Ok(None);
            }
        }
        Ok(Some(()))
    }

    /// Whether every sum of products is sure to fit a word.
    fn sums_fit(&self) -> bool {
        let [Operand::Known(a), Operand::Known(b)] = &self.operands else { return false };
        let sizes = |table: &Dense| {
            (0..table.width())
                .map(|mask| (table.cells.get(mask) as f64).abs())
                .fold((0.0, 0.0), |(sum, most), size| (sum + size, size.max(most)))
        };
        let [(a_sum, a_most), (b_sum, b_most)] = [a, b].map(sizes);
        f64::min(a_sum * b_most, b_sum * a_most) < 9e18
    }

    fn run(&self, table: &mut Dense<'r>, settle: Settle<'_, 'r>) -> Result<Dense<'r>> {
        let costs = |sign| Costs::<i64>::new(sign, 1 << 60, 1 << 60).expect("a word has room for two parts");
        match (self.join, self.worth) {
            (join, Worth::WorsePart) => {
                self.in_ring(Bottleneck { sign: if join == Join::Min { 1 } else { -1 } }, table, settle)
            }
            (join, Worth::RealSum) => {
                self.in_ring(RealCosts { sign: if join == Join::Min { 1.0 } else { -1.0 } }, table, settle)
            }
            (Join::Min, _) => self.in_ring(costs(1), table, settle),
            (Join::Max, _) => self.in_ring(costs(-1), table, settle),
            (Join::Sum, _) if self.sums_fit() => self.in_ring(Wrapping::<i64>::default(), table, settle),
            (Join::Sum, _) => self.in_ring(Checked::<i128>::new(&false.into()), table, settle),
            (Join::SumMod(p), _) => match SmallModular::new(p) {
                Some(ring) => self.in_ring(ring, table, settle),
                None => self.in_ring(Modular(p), table, settle),
            },
        }
    }

    fn in_ring<S: Products>(&self, ring: S, table: &mut Dense<'r>, settle: Settle<'_, 'r>) -> Result<Dense<'r>> {
        let (run, len) = (table.run, table.width());
        let flips = self.complemented.map(|complemented| if complemented { len - 1 } else { 0 });
        let part = |side: usize, mask: usize, table: &Dense| {
            let cell = match &self.operands[side] {
                Operand::Known(values) => values.cells.get(mask ^ flips[side + 1]),
                Operand::Later(value) => value(table, index_mask((mask ^ flips[side + 1]) as i64)).ok()?[0],
            };
            ring.part(cell)
        };
        let mut folds = Dense::of_cells(Width::Byte(Buffer::new(len as u128, run)?), run);
        let mut parts = Parts::new(ring, self, len, run)?;
        let _lists = run.lease((len / BLOCK * std::mem::size_of::<[S::Sum; BLOCK]>() / 2) as u128)?;
        let cell = |sum| match ring.answer(&ring.finish(sum)).0 {
            Some(total) => total.to_i64().filter(|_| !ring.overflowed()).map_or(UNKNOWN, |total| total.max(UNKNOWN)),
            None => NONE,
        };
        let cells = len.div_ceil(BLOCK).ilog2();
        by_layers(cells, 0..=cells, 2.0, &|done| run.tick(Some(done)), |_, blocks| {
            for (&block, totals) in blocks.iter().zip(parts.across_blocks(blocks, run)?) {
                let first = block * BLOCK;
                for (mask, total) in (first..len).zip(totals) {
                    let total = parts.within_block(mask, total, |side| part(side, mask, table));
                    folds.cells.set(mask ^ flips[0], total.map_or(UNKNOWN, cell), run)?;
                    settle(table, &folds, mask ^ flips[0])?;
                    for side in 0..2 {
                        parts.values[side][mask] = part(side, mask, table).ok_or_else(declined)?;
                    }
                }
                parts.note(block);
            }
            Ok(())
        })?;
        Ok(folds)
    }
}

/// The operands' values so far.
struct Parts<'r, S> {
    ring: S,
    anchor: Anchor,
    /// The part that takes a split out of the fold.
    nothing: i64,
    values: [Buffer<'r, i64>; 2],
    /// For each operand, the blocks in which some value counts, for as long as they are few.
    live: [Vec<u32>; 2],
    most_live: usize,
}

impl<'r, S: Products> Parts<'r, S> {
    fn new(ring: S, splits: &Splits, len: usize, run: &'r Run) -> Result<Self> {
        let values = [Buffer::new(len.max(BLOCK) as u128, run)?, Buffer::new(len.max(BLOCK) as u128, run)?];
        let (anchor, nothing) = (splits.anchor, ring.part(splits.join.empty()).unwrap_or_default());
        Ok(Parts { ring, anchor, nothing, values, live: Default::default(), most_live: len / BLOCK / 4 + 1 })
    }

    fn note(&mut self, block: usize) {
        for (live, values) in self.live.iter_mut().zip(&self.values) {
            if block > 0 && live.len() < self.most_live && values[block * BLOCK..][..BLOCK] != [self.nothing; BLOCK] {
                live.push(block as u32);
            }
        }
    }

    #[inline(always)]
    fn counts(&self, first: usize, mask: usize) -> bool {
        match self.anchor {
            Anchor::Any => true,
            anchor => first & mask & mask.wrapping_neg() != 0 || mask == 0 && anchor == Anchor::LowestIfAny,
        }
    }

    /// Adds the splits that leave the high part whole. `own` gives an operand at the mask itself, if it can yet.
    #[inline(always)]
    fn within_block(&self, mask: usize, mut total: S::Sum, own: impl Fn(usize) -> Option<i64>) -> Option<S::Sum> {
        let ([a, b], low) = ([&self.values[0][..], &self.values[1]], mask % BLOCK);
        if mask == 0 {
            return match self.counts(0, 0).then(|| (own(0), own(1))) {
                Some((Some(a), Some(b))) => Some(self.ring.add_term(total, a, b)),
                Some((a, b)) if a != Some(self.nothing) && b != Some(self.nothing) => None,
                _ => Some(total),
            };
        }
        let mut small = low;
        while small != 0 {
            let large = mask ^ small;
            if large != 0 && self.counts(small, mask) {
                total = self.ring.add_term(total, a[small], b[large]);
            }
            if large >= BLOCK && self.counts(large, mask) {
                total = self.ring.add_term(total, a[large], b[small]);
            }
            small = (small - 1) & low;
        }
        if b[0] != self.nothing {
            total = self.ring.add_term(total, own(0)?, b[0]);
        }
        if a[0] != self.nothing && self.anchor == Anchor::Any {
            total = self.ring.add_term(total, a[0], own(1)?);
        }
        Some(total)
    }

    /// For each mask of each block, the total of the splits that divide its high part.
    fn across_blocks(&self, blocks: &[usize], run: &Run) -> Result<Vec<[S::Sum; BLOCK]>> {
        let (mut totals, splits) = (vec![[self.ring.empty(); BLOCK]; blocks.len()], 1usize << blocks[0].count_ones());
        // Where few blocks of an operand count, it is quicker to look through those than through the subsets.
        let sparse = (0..2).filter(|&side| self.live[side].len() < self.most_live.min(4 * splits));
        let sparse = sparse.min_by_key(|&side| self.live[side].len());
        let work = sparse.map_or(8 * splits, |side| self.live[side].len() + 64);
        let (job, vectors) = ((1 << 16) / work + 1, run.vectors());
        let workers = &mut vec![Vec::new(); run.threads_for((blocks.len() * work) as f64)];
        run.share(blocks.chunks(job).zip(totals.chunks_mut(job)), workers, |firsts, (blocks, totals)| {
            for (&block, totals) in blocks.iter().zip(totals).filter(|&(&block, _)| block != 0) {
                *totals = self.block(block as u32, sparse, firsts, vectors);
            }
        })?;
        Ok(totals)
    }

    fn block(&self, block: u32, sparse: Option<usize>, firsts: &mut Vec<u32>, vectors: Vectors) -> [S::Sum; BLOCK] {
        let (ring, lowest, mut totals) = (self.ring, block & block.wrapping_neg(), [self.ring.empty(); BLOCK]);
        let (mut products, mut anchored) = ([[self.ring.empty(); BLOCK]; BLOCK], self.ring.empty());
        firsts.clear();
        if let Some(side) = sparse {
            let inside = self.live[side].iter().filter(|&&part| part & !block == 0);
            firsts.extend(inside.map(|&part| if side == 0 { part } else { block ^ part }));
        } else {
            let mut part = 0u32;
            firsts.extend((2..1u32 << block.count_ones()).map(|_| (part = part.wrapping_sub(block) & block, part).1));
        }
        if firsts.is_empty() {
            return totals;
        }
        with_words(vectors, BlockSplits { parts: self, block, firsts, totals: &mut products });
        for (x, y) in DISJOINT.into_iter().filter(|(x, y)| self.counts(*x, x | y)) {
            totals[x | y] = ring.trim(ring.add_product(totals[x | y], ring.finish(products[x][y]), ring.one()));
        }
        if self.anchor != Anchor::Any {
            // With no low position, the lowest is in the high part.
            let [a, b] = [&self.values[0][..], &self.values[1]];
            for &first in firsts.iter().filter(|&&first| first & lowest != 0) {
                anchored = self.ring.add_term(anchored, a[first as usize * BLOCK], b[(block ^ first) as usize * BLOCK]);
            }
            totals[0] = anchored;
        }
        totals
    }
}

/// The splits of a block with these first high parts.
struct BlockSplits<'a, S: Products> {
    parts: &'a Parts<'a, S>,
    block: u32,
    firsts: &'a [u32],
    totals: &'a mut Block<Block<S::Sum>>,
}

impl<S: Products> WithWords for BlockSplits<'_, S> {
    #[inline(always)]
    fn run<W: Words>(self) {
        let ([a, b], block) = ([&self.parts.values[0][..], &self.parts.values[1]], self.block);
        let pair = |&first: &u32| [part(a, first as usize * BLOCK), part(b, (block ^ first) as usize * BLOCK)];
        *self.totals = self.parts.ring.outer_products::<W>(self.firsts.iter().map(pair));
    }
}
