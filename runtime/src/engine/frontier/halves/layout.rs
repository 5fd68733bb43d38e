//! Where each state's total is. A row is an active half, and a column a passive one.
//!
//! Halves that go together are a *block*, in which every row has every column. So only halves have keys, and the moves
//! of a row are found once for all its states.

use super::cut::Cut;
use super::moves::Move;
use super::sums::{Columns, Pairs, Sums, Term};
use crate::base::{heap_bytes, Lease, Result, Run, Stack};
use crate::engine::frontier::groups::root;
use crate::state::Index;

/// Active halves, each with its block as one more word.
pub struct Rows<'a> {
    pub keys: Index<'a>,
    /// Where each row's totals start, and then their end.
    pub starts: Stack<'a, u32>,
}



pub struct Layout<'a> {
    pub cut: Cut,
    pub rows: Rows<'a>,
    words: usize,
    /// The passive halves, the block and the column of each, and each block's own.
    halves: Index<'a>,
    places: Stack<'a, [u32; 2]>,
    pub blocks: Vec<Vec<u32>>,
    /// A move may join or close ports, and so change the passive half too. Such an *effect* is known by what it leaves of
    /// the ports, its block and that one's size. Each has the blocks that it leads to.
    effects: Index<'a>,
    outcomes: Vec<Vec<(u32, Columns)>>,
    pub pairs: Vec<Pairs>,
    /// For each of those, the most that add to one column.
    pub fan_in: Vec<u32>,
    lease: Lease<'a>,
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

fn place(&mut self, blocks: &[Vec<u32>]) -> Result<()> {
let lengths = || (0..self.keys.count()).filter_map(|row| self.keys.key(row).last()).map(|&own| blocks[own as usize].len());
let cells: usize = lengths().sum();
if u32::try_from(cells).is_err() {
return Err(self.starts.lease.run.refusal("needs", 16.0 * cells as f64));
}
self.starts.push(0)?;
lengths().try_for_each(|len| self.starts.push(self.starts[self.starts.len() - 1] + len as u32))
}
}

impl<'a> Layout<'a> {
    fn empty(cut: Cut, words: usize, run: &'a Run) -> Result<Self> {
        Ok(Layout {
            cut,
            rows: Rows::new(words, run)?,
            words,
            halves: Index::new(words + 1, run)?,
            places: Stack::new(run)?,
            blocks: Vec::new(),
            effects: Index::new(words + 2, run)?,
            outcomes: Vec::new(),
            pairs: Vec::new(),
            fan_in: Vec::new(),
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
    pub fn each_key(&self, row: usize, is_wanted: &dyn Fn(usize) -> bool, visit: &mut dyn FnMut(usize, &[u64]) -> Result<()>) -> Result<()> {
        let (active, mut key) = (self.rows.keys.key(row), vec![0; self.words]);
        self.rows.cells(row).zip(&self.blocks[active[self.words] as usize]).filter(|own| is_wanted(own.0)).try_for_each(|(cell, &half)| {
            self.cut.join(active, self.halves.key(half as usize), &mut key);
            visit(cell, &key)
        })
    }

    fn add_pairs(&mut self, pairs: Pairs, fan_in: u32) -> Result<Columns> {
        self.lease.grow(heap_bytes(&pairs) as u128 + 32)?;
        self.pairs.push(pairs);
        self.fan_in.push(fan_in);
        Ok(Columns::Paired(self.pairs.len() as u32 - 1))
    }

    fn add_column(&mut self, block: u32, half: usize) -> Result<()> {
        self.blocks.resize(self.blocks.len().max(block as usize + 1), Vec::new());
        self.places.push([block, self.blocks[block as usize].len() as u32])?;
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
            halves.push(self.halves.insert(&passive)?.0);
        }
        // New columns go with the known ones that come about in the same way.
        let home = halves.iter().find_map(|&half| self.places.get(half)).map_or(self.blocks.len() as u32, |own| own[0]);
        (self.places.len()..self.halves.count()).try_for_each(|half| self.add_column(home, half))?;
        let mut parts = Vec::<(u32, Pairs)>::new();
        for (from, half) in (0..).zip(halves) {
            let [block, to] = self.places[half];
            let known = parts.iter().rposition(|part| part.0 == block).unwrap_or(parts.len());
            parts.resize(parts.len().max(known + 1), (block, Vec::new()));
            parts[known].1.push([from, to]);
        }
        let columns = |(block, pairs): (u32, Pairs)| {
            if (0..).zip(&pairs).all(|(place, &pair)| pair == [place; 2]) {
                return Ok((block, Columns::Same(pairs.len() as u32)));
            }
            let mut counts = vec![0; self.blocks[block as usize].len()];
            pairs.iter().for_each(|pair| counts[pair[1] as usize] += 1);
            Ok((block, self.add_pairs(pairs, counts.into_iter().max().unwrap_or(0))?))
        };
        parts.into_iter().map(columns).collect()
    }

    /// The rows that some moves lead to, and the sums that give their totals.
    pub fn advanced(&mut self, keys: &[u64], moves: &[Move]) -> Result<(Rows<'a>, Sums<'a>)> {
        let (words, run) = (self.words, self.lease.run);
        let (mut rows, mut terms) = (Rows::new(words, run)?, Stack::new(run)?);
        let (mut active, mut effect) = (vec![0; words + 1], vec![0; words + 2]);
        for (key, &Move { row, weight }) in keys.chunks_exact(words).zip(moves) {
            let (block, cells) = (self.rows.keys.key(row as usize)[words], self.rows.cells(row as usize));
            self.cut.split(key, &mut active, &mut effect);
            effect[words + 1] = block << 32 | cells.len() as u64;
            let (number, is_new) = self.effects.insert(&effect)?;
            if is_new {
                let outcome = self.outcome(key, block as usize, cells.len())?;
                self.outcomes.push(outcome);
            }
            for &(block, columns) in &self.outcomes[number] {
                active[words] = block.into();
                terms.push((rows.keys.insert(&active)?.0 as u32, Term { start: cells.start as u32, columns, weight }))?;
            }
        }
        rows.place(&self.blocks)?;
        Sums::new(&rows.starts, &terms, run).map(|sums| (rows, sums))
    }

    /// The layout for a cut whose passive entities are active in this one, and the sums that lead to it. Takes some rows,
    /// each as its key, its block, and where its totals start. `weight` changes no total.
    pub fn transposed<'k>(&self, cut: Cut, rows: impl Iterator<Item = (&'k [u64], usize, u32)>, weight: u64) -> Result<(Layout<'a>, Sums<'a>)> {
        let (words, run) = (self.words, self.lease.run);
        let mut next = Layout::empty(cut, words, run)?;
        // What stays active of a row is its *core*. Each core of a block has some new columns, and makes a new row with each old one.
        let (mut cores, mut members) = (Index::new(words + 1, run)?, Stack::new(run)?);
        let (mut core, mut passive) = (vec![0; words + 1], vec![0; words + 1]);
        for (key, block, start) in rows {
            next.cut.split(key, &mut core, &mut passive);
            core[words] = block as u64;
            members.push([cores.insert(&core)?.0 as u32, next.halves.insert(&passive)?.0 as u32, start])?;
        }
        // Cores that share a row or a column are in one block.
        let _room = run.lease(64 * (cores.count() + members.len()) as u128)?;
        let (mut parents, mut terms) = (Vec::from_iter(0..cores.count()), Stack::new(run)?);
        let mut tie = |firsts: &mut Vec<usize>, item: usize, core: usize| {
            firsts.resize(firsts.len().max(item + 1), core);
            let (a, b) = (root(&mut parents, firsts[item]), root(&mut parents, core));
            parents[a.max(b)] = a.min(b);
        };
        let (mut of_half, mut of_row, mut actives) = (Vec::new(), Vec::new(), Index::new(words, run)?);
        members.iter().for_each(|&[core, half, _]| tie(&mut of_half, half as usize, core as usize));
        for (number, core) in cores.keys().chunks_exact(words + 1).enumerate() {
            for (start, &half) in (0..).zip(&self.blocks[core[words] as usize]) {
                self.cut.join(core, self.halves.key(half as usize), &mut passive[..words]);
                let row = actives.insert(&passive[..words])?.0;
                tie(&mut of_row, row, number);
                terms.push((row as u32, Term { start, columns: Columns::Paired(number as u32), weight }))?;
            }
        }
        let (mut block_of, mut count) = (vec![0; cores.count()], 0);
        for core in 0..cores.count() {
            let first = root(&mut parents, core);
            (block_of[core], count) = if first == core { (count, count + 1) } else { (block_of[first], count) };
        }
        of_half.iter().enumerate().try_for_each(|(half, &core)| next.add_column(block_of[core], half))?;
        let mut pairs = vec![Pairs::new(); cores.count()];
        members.iter().for_each(|&[core, half, start]| pairs[core as usize].push([start, next.places[half as usize][1]]));
        pairs.into_iter().try_for_each(|pairs| next.add_pairs(pairs, 1).map(drop))?;
        for (key, &own) in actives.keys().chunks_exact(words).zip(&of_row) {
            core[..words].copy_from_slice(key);
            core[words] = block_of[own].into();
            next.rows.keys.insert(&core)?;
        }
        next.rows.place(&next.blocks)?;
        let mut sums = Sums::new(&next.rows.starts, &terms, run)?;
        sums.is_transposed = true;
        Ok((next, sums))
    }
}
