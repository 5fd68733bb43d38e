//! Goes from one cut to the next.
//!
//! An old row is a *core*, which stays active, and a part that turns passive. An old column has a part that turns active, and
//! may have one that stays. The states with one core and one staying part are a *patch*: its old rows become new columns,
//! and its old columns new rows.

use super::cut::Cut;
use super::layout::Layout;
use super::sums::{Columns, Sums, Term};
use crate::base::{Result, Stack};
use crate::engine::frontier::fields::Fields;
use crate::engine::frontier::groups::root;
use crate::state::Index;

/// Patches that share a row or a column are in one block.
#[derive(Default)]
struct Patches {
    parents: Vec<usize>,
    /// The first patch of each row, and of each column.
    firsts: [Vec<usize>; 2],
}

impl Patches {
    fn tie(&mut self, side: usize, number: usize, patch: usize) {
        let firsts = &mut self.firsts[side];
        firsts.resize(firsts.len().max(number + 1), patch);
        let (a, b) = (root(&mut self.parents, firsts[number]), root(&mut self.parents, patch));
        self.parents[a.max(b)] = a.min(b);
    }

    /// That of each row, and of each column.
    fn blocks(mut self) -> [Vec<u32>; 2] {
        let (mut numbers, mut count) = (vec![u32::MAX; self.parents.len()], 0);
        self.firsts.map(|firsts| {
            let block = |patch| {
                let number = &mut numbers[root(&mut self.parents, patch)];
                (*number, count) = if *number == u32::MAX { (count, count + 1) } else { (*number, count) };
                *number
            };
            firsts.into_iter().map(block).collect()
        })
    }
}

impl<'a> Layout<'a> {
    /// The next layout, and the sums that lead to it, with a weight that changes no total. Takes this one's rows, each as its
    /// key, its block and its start. Rows and columns that no path reaches are dropped, or they would lead to ever more.
    pub fn transposed<'k>(
        &self,
        (cut, fields): (Cut, &Fields),
        rows: impl Iterator<Item = (&'k [u64], usize, u32)>,
        is_reached: &dyn Fn(usize) -> bool,
        weight: u64,
    ) -> Result<(Layout<'a>, Sums<'a>)> {
        let (words, run) = (self.words, self.lease.run);
        let turning = cut.without(&self.cut, fields);
        let (mut next, mut room) = (Layout::empty(cut, words, run)?, run.lease(0)?);
        let [mut key, mut whole, mut active, mut spare, mut core, mut half, mut stays] =
            [0, 0, 0, 0, 1, 1, 2].map(|more| vec![0; words + more]);
        let (mut cores, mut halves) = (Index::new(words + 1, run)?, Index::new(words + 1, run)?);
        let (mut members, mut starts) = (Vec::<Vec<[u32; 2]>>::new(), vec![Vec::new(); self.blocks.len()]);
        for (key, block, start) in
            rows.filter(|&(_, block, start)| (start as usize..).take(self.blocks[block].len()).any(is_reached))
        {
            turning.split(key, &mut core, &mut half);
            next.cut.counters.iter().for_each(|counter| counter.shift(&mut core, &mut half));
            core[words] = block as u64;
            let number = cores.insert(&core)?.0;
            members.resize(cores.count(), Vec::new());
            members[number].push([start, halves.insert(&half)?.0 as u32]);
            starts[block].push(start as usize);
        }
        room.grow(starts.iter().map(|own| 48 * own.len() as u128).sum())?;
        let reached = |(block, starts): (&Vec<u32>, &Vec<usize>)| {
            let columns = (0..).zip(block.iter().copied());
            columns.filter(|&(column, _)| starts.iter().any(|start| is_reached(start + column as usize))).collect()
        };
        let columns: Vec<Vec<(u32, u32)>> = self.blocks.iter().zip(&starts).map(reached).collect();

        // The sum of a counter that stays split is a staying part.
        let (staying, joined): (Vec<_>, Vec<_>) =
            self.cut.counters.iter().partition(|own| next.cut.counters.iter().any(|other| other.entity == own.entity));
        let (mut known, mut patches, mut pairs) =
            (Index::new(words + 2, run)?, Patches::default(), Vec::<Vec<[u32; 2]>>::new());
        let (mut actives, mut terms) = (Index::new(words, run)?, Stack::new(run)?);
        for (number, core) in cores.keys().chunks_exact(words + 1).enumerate() {
            for &(start, passive) in &columns[core[words] as usize] {
                let passive = self.halves.key(passive as usize);
                self.cut.join(core, passive, &mut key);
                if !joined.iter().all(|counter| counter.add(&mut key, passive)) {
                    continue;
                }
                next.cut.split(&key, &mut active, &mut stays);
                staying.iter().for_each(|counter| counter.copy(passive, &mut stays));
                stays[words + 1] = number as u64;
                let (patch, is_new) = known.insert(&stays)?;
                if is_new {
                    room.grow(64 + 16 * members[number].len() as u128)?;
                    patches.parents.push(patch);
                    pairs.push(Vec::new());
                    for &[start, own] in &members[number] {
                        let turned = halves.key(own as usize);
                        turning.join(&key, turned, &mut whole);
                        next.cut.split(&whole, &mut spare, &mut half);
                        next.cut.counters.iter().for_each(|counter| counter.copy(turned, &mut half));
                        if staying.iter().all(|counter| counter.add(&mut half, passive)) {
                            let column = next.halves.insert(&half)?.0;
                            patches.tie(1, column, patch);
                            pairs[patch].push([start, column as u32]);
                        }
                    }
                }
                if !pairs[patch].is_empty() {
                    let row = actives.insert(&active)?.0;
                    patches.tie(0, row, patch);
                    terms.push((row as u32, Term { start, columns: Columns::Paired(patch as u32), weight }))?;
                }
            }
        }
        let [of_rows, of_columns] = patches.blocks();
        // The next transposition reads the columns of one sum together.
        let mut order = Vec::from_iter(0..of_columns.len());
        next.cut.counters.iter().for_each(|counter| order.sort_by_key(|&half| counter.read(next.halves.key(half))));
        order.into_iter().try_for_each(|half| next.add_column(of_columns[half], half))?;
        for mut pairs in pairs {
            pairs.iter_mut().for_each(|pair| pair[1] = next.places[pair[1] as usize][1]);
            pairs.sort_unstable_by_key(|pair| pair[1]);
            next.add_pairs(pairs)?;
        }
        for (key, &block) in actives.keys().chunks_exact(words).zip(&of_rows) {
            core[..words].copy_from_slice(key);
            core[words] = block.into();
            next.rows.keys.insert(&core)?;
        }
        next.rows.place(&next.blocks)?;
        let mut sums = Sums::new(&next.rows.starts, &terms, &next.pairs, run)?;
        sums.is_transposed = true;
        Ok((next, sums))
    }
}
