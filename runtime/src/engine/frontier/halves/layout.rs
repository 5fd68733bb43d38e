//! Where each state's total is. A row is an active half, and a column a passive one.
//!
//! Halves that go together are a *block*, in which every row has every column. So only halves have keys, and the moves
//! of a row are found once for all its states.

use super::cut::Cut;
use super::moves::Move;
use super::sums::{Columns, Pairs, Sums, Term};
use crate::base::{heap_bytes, Lease, Result, Run, Stack};
use crate::state::Index;
use std::sync::Arc;

/// Active halves, each with its block as one more word.
pub struct Rows<'a> {
    pub keys: Index<'a>,
    /// Where each row's totals start, and then their end.
    pub starts: Stack<'a, u32>,
}

pub struct Layout<'a> {
    pub cut: Cut,
    pub rows: Rows<'a>,
    /// Those that the latest moves lead to, and their terms.
    pub later: Rows<'a>,
    terms: Stack<'a, (u32, Term)>,
    pub words: usize,
    /// The passive halves, the block and the column of each, and each block's own.
    pub halves: Index<'a>,
    pub places: Stack<'a, [u32; 2]>,
    pub blocks: Vec<Vec<u32>>,
    /// A move may join or close ports, and so change the passive half too. Such an *effect* is known by what it leaves of
    /// the ports, its block and that one's size. Each has the blocks that it leads to.
    effects: Index<'a>,
    outcomes: Vec<Vec<(u32, Columns)>>,
    pub pairs: Vec<Arc<Pairs>>,
    /// Zeros, for counting the pairs of each column.
    counts: Vec<u32>,
    pub lease: Lease<'a>,
}

impl<'a> Rows<'a> {
    fn new(words: usize, run: &'a Run) -> Result<Self> {
        Ok(Rows { keys: Index::new(words + 1, run)?, starts: Stack::new(run)? })
    }

    pub fn cell_count(&self) -> usize {
        self.starts[self.starts.len() - 1] as usize
    }

    pub fn cells(&self, row: usize) -> std::ops::Range<usize> {
        self.starts[row] as usize..self.starts[row + 1] as usize
    }

    pub fn place(&mut self, blocks: &[Vec<u32>]) -> Result<()> {
        let lengths = || {
            (0..self.keys.count()).filter_map(|row| self.keys.key(row).last()).map(|&own| blocks[own as usize].len())
        };
        let cells: usize = lengths().sum();
        if u32::try_from(cells).is_err() {
            return Err(self.starts.lease.run.refusal("needs", 16.0 * cells as f64));
        }
        self.starts.push(0)?;
        lengths().try_for_each(|len| self.starts.push(self.starts[self.starts.len() - 1] + len as u32))
    }
}

impl<'a> Layout<'a> {
    pub fn empty(cut: Cut, words: usize, run: &'a Run) -> Result<Self> {
        Ok(Layout {
            cut,
            rows: Rows::new(words, run)?,
            later: Rows::new(words, run)?,
            terms: Stack::new(run)?,
            words,
            halves: Index::new(words + 1, run)?,
            places: Stack::new(run)?,
            blocks: Vec::new(),
            effects: Index::new(words + 2, run)?,
            outcomes: Vec::new(),
            pairs: Vec::new(),
            counts: Vec::new(),
            lease: run.lease(0)?,
        })
    }

    /// One column, of a cut with nothing passive, and no rows yet.
    pub fn whole(cut: Cut, words: usize, run: &'a Run) -> Result<Self> {
        let mut layout = Layout::empty(cut, words, run)?;
        layout.halves.insert(&vec![0; words + 1])?;
        layout.blocks.push(vec![0]);
        Ok(layout)
    }

    pub fn column_count(&self) -> usize {
        self.halves.count()
    }

    /// The keys of some of a row's cells.
    pub fn each_key(
        &self,
        row: usize,
        is_wanted: &dyn Fn(usize) -> bool,
        visit: &mut dyn FnMut(usize, &[u64]) -> Result<()>,
    ) -> Result<()> {
        let (active, mut key) = (self.rows.keys.key(row), vec![0; self.words]);
        self.rows.cells(row).zip(&self.blocks[active[self.words] as usize]).filter(|own| is_wanted(own.0)).try_for_each(
            |(cell, &half)| {
                let passive = self.halves.key(half as usize);
                self.cut.join(active, passive, &mut key);
                if self.cut.counters.iter().all(|counter| counter.add(&mut key, passive)) {
                    visit(cell, &key)?;
                }
                Ok(())
            },
        )
    }

    pub fn add_pairs(&mut self, pairs: Vec<[u32; 2]>) -> Result<Columns> {
        self.counts.resize(self.counts.len().max(self.halves.count()), 0);
        pairs.iter().for_each(|pair| self.counts[pair[1] as usize] += 1);
        let fan_in = pairs.iter().fold(0, |most, pair| std::mem::take(&mut self.counts[pair[1] as usize]).max(most));
        self.lease.grow(heap_bytes(&pairs) as u128 + 32)?;
        self.pairs.push(Arc::new(Pairs { places: pairs, fan_in }));
        Ok(Columns::Paired(self.pairs.len() as u32 - 1))
    }

    pub fn add_column(&mut self, block: u32, half: usize) -> Result<()> {
        self.blocks.resize(self.blocks.len().max(block as usize + 1), Vec::new());
        self.places.fill_to(half + 1, [0; 2])?;
        self.places[half] = [block, self.blocks[block as usize].len() as u32];
        self.blocks[block as usize].push(half as u32);
        Ok(())
    }

    /// What becomes of the first columns of a block, on a move that leads to this key.
    fn outcome(&mut self, moved: &[u64], block: usize, len: usize) -> Result<Vec<(u32, Columns)>> {
        let (mut key, mut active, mut passive) = (vec![0; self.words], vec![0; self.words], vec![0; self.words + 1]);
        let mut halves = Vec::with_capacity(len);
        for &half in &self.blocks[block][..len] {
            self.cut.join(moved, self.halves.key(half as usize), &mut key);
            self.cut.split(&key, &mut active, &mut passive);
            self.cut.counters.iter().for_each(|counter| counter.copy(self.halves.key(half as usize), &mut passive));
            halves.push(self.halves.insert(&passive)?.0);
        }
        // New columns go with the known ones that come about in the same way.
        let home = halves.iter().find_map(|&half| self.places.get(half)).map_or(self.blocks.len() as u32, |own| own[0]);
        (self.places.len()..self.halves.count()).try_for_each(|half| self.add_column(home, half))?;
        let mut parts = Vec::<(u32, Vec<[u32; 2]>)>::new();
        for (from, half) in (0..).zip(halves) {
            let [block, to] = self.places[half];
            let known = parts.iter().rposition(|part| part.0 == block).unwrap_or(parts.len());
            parts.resize(parts.len().max(known + 1), (block, Vec::new()));
            parts[known].1.push([from, to]);
        }
        let columns = |(block, pairs): (u32, Vec<[u32; 2]>)| {
            if (0..).zip(&pairs).all(|(place, &pair)| pair == [place; 2]) {
                return Ok((block, Columns::Same(pairs.len() as u32)));
            }
            Ok((block, self.add_pairs(pairs)?))
        };
        parts.into_iter().map(columns).collect()
    }

    pub fn clear_later(&mut self) {
        self.later.keys.clear();
        self.later.starts.truncate(0);
        self.terms.truncate(0);
    }

    /// Adds the later rows that some moves lead to, given the key of each.
    pub fn add_moves(&mut self, keys: &[u64], moves: &[Move]) -> Result<()> {
        let words = self.words;
        let (mut active, mut effect) = (vec![0; words + 1], vec![0; words + 2]);
        for (key, &Move { row, weight }) in keys.chunks_exact(words).zip(moves) {
            let (block, cells) = (self.rows.keys.key(row as usize)[words], self.rows.cells(row as usize));
            let same = [(block as u32, Columns::Same(cells.len() as u32))];
            let outcome = if self.cut.keeps_ports(key) {
                active.iter_mut().zip(key).for_each(|(own, &word)| *own = word);
                &same[..]
            } else {
                self.cut.split(key, &mut active, &mut effect);
                effect[words + 1] = block << 32 | cells.len() as u64;
                let (number, is_new) = self.effects.insert(&effect)?;
                if is_new {
                    let outcome = self.outcome(key, block as usize, cells.len())?;
                    self.outcomes.push(outcome);
                }
                &self.outcomes[number]
            };
            for &(block, columns) in outcome {
                active[words] = block.into();
                let row = self.later.keys.insert(&active)?.0 as u32;
                self.terms.push((row, Term { start: cells.start as u32, columns, weight }))?;
            }
        }
        Ok(())
    }

    /// Those that give the later rows their totals.
    pub fn later_sums(&mut self) -> Result<Sums<'a>> {
        self.later.place(&self.blocks)?;
        Sums::new(&self.later.starts, &self.terms, &self.pairs, self.lease.run)
    }
}
