//! Runs stages on a table with no keys, where its states are nearly all pairs of two halves.
//!
//! That is so on a planar frontier, and wherever rules tie only neighbours. A stage changes one half, so its `moves` are
//! found for some thousand rows, and each adds a whole row of totals in vector lanes. When the stages reach the other
//! half, the table is transposed. `cut` takes a state apart, `layout` places the halves, `sums` adds rows, and `arrays`
//! holds the totals.
//!
//! Nothing tests for a plane. A hashed table is cut on trial, and the pass goes back to one if that stops paying.

mod arrays;
mod cut;
mod layout;
mod moves;
mod sums;

pub use sums::RowRing;

use super::pass::{Progress, Report, Watch};
use super::plan::Plan;
use super::table::{Shard, Table, SHARD_SHIFT};
use super::totals::Numbers;
use crate::base::{Result, Run};
use arrays::{digit_bits, Arrays};
use cut::{Cut, MAX_SLOTS};
use layout::Layout;
use moves::Moves;
use std::ops::Range;

/// The work, in moves of a hashed table, of planning a row's move, of planning for a column, and of a cell's move.
const ROW_WORK: f64 = 3.0;
const COLUMN_WORK: f64 = 30.0;
const CELL_WORK: f64 = 0.03;
/// That of taking a state out of a hashed table, or of putting it back.
const CHANGE_WORK: f64 = 5.0;
/// A cut is tried on a table of so many states, with so many stages to come.
const LEAST_STATES: usize = 1 << 12;
const LEAST_STAGES: usize = 8;
/// And only after hashed tables have taken this many times its work, which doubles each time.
const FIRST_PATIENCE: f64 = 2.0;
const MAX_ROWS: usize = 1 << 22;

pub struct Halves<'a, 'p> {
    plan: &'p Plan,
    numbers: &'p dyn Numbers,
    /// For each stage, the next that does not simply go on from the one before it.
    ends: Vec<usize>,
    /// The work of hashed tables since the last trial.
    waited: f64,
    patience: f64,
    run: &'a Run<'a>,
}

enum Outcome<'a> {
    Declined,
    Stopped,
    /// The table before this stage.
    Reached(usize, Table<'a>),
}

impl<'a, 'p> Halves<'a, 'p> {
    pub fn new(plan: &'p Plan, numbers: &'p dyn Numbers, run: &'a Run) -> Self {
        let mut ends = vec![plan.stages.len(); plan.stages.len() + 1];
        for (number, stage) in plan.stages.iter().enumerate().rev() {
            let goes_on = stage.right.is_none() && stage.left.is_some_and(|left| left + 1 == number);
            ends[number] = if goes_on { ends[number + 1] } else { number };
        }
        let slots = plan.fields.labels.iter().flat_map(|labels| &labels.words).map(|own| own.top / own.bits + 1);
        let is_barred = plan.needs_states || run.probes().fallback || slots.sum::<u32>() as usize >= MAX_SLOTS;
        Halves { plan, numbers, ends, waited: 0.0, patience: if is_barred { f64::INFINITY } else { FIRST_PATIENCE }, run }
    }

    /// For the tests: whether to cut the table before this stage, and to keep it cut, whatever that costs.
    fn is_forced(&self, stage: usize) -> Option<bool> {
        let probes = self.run.probes();
        probes.eager.then(|| probes.last != 3 && (probes.last == 0 || stage % 7 != 6))
    }

    /// Takes some stages after those whose tables these are, if that pays. Says whether `watch` lets the pass go on.
    pub fn take_over(&mut self, tables: &mut Vec<Table<'a>>, watch: Watch) -> Result<bool> {
        let (stages, last) = (tables.len()..self.ends[tables.len()], tables.len() - 1);
        let states = tables[last].state_count();
        self.waited += 2.0 * states as f64;
        let is_due = states >= LEAST_STATES && stages.len() >= LEAST_STAGES && self.waited > self.patience * CHANGE_WORK * states as f64;
        if !self.is_forced(stages.start).unwrap_or(is_due) || self.patience.is_infinite() || stages.is_empty() || states > MAX_ROWS {
            return Ok(true);
        }
        (self.waited, self.patience) = (0.0, (2.0 * self.patience).min(1e9));
        match self.run_stages(&mut tables[last], stages, watch)? {
            Outcome::Declined => {}
            Outcome::Stopped => return Ok(false),
            Outcome::Reached(next, table) => {
                tables.resize_with(next, Table::default);
                tables[next - 1] = table;
            }
        }
        Ok(true)
    }

    /// The work of a layout's stages from this one on, and that of hashed tables with so many states.
    fn work(&self, layout: &Layout, first: usize, digits: usize, states: f64) -> [f64; 2] {
        let (rows, cells) = (layout.rows.keys.count() as f64, (layout.rows.cell_count() * digits) as f64);
        let moves: f64 = self.plan.stages[first..layout.cut.end].iter().map(|stage| 1.0 + f64::from(stage.moves).log2() / 2.0).sum();
        [(moves + 2.0) * (ROW_WORK * rows + CELL_WORK * cells) + COLUMN_WORK * layout.column_count() as f64, moves * states]
    }

    fn run_stages(&self, table: &mut Table<'a>, stages: Range<usize>, watch: Watch) -> Result<Outcome<'a>> {
        let (plan, run, words) = (self.plan, self.run, self.plan.fields.words);
        let Some(ring) = self.numbers.row_ring() else { return Ok(Outcome::Declined) };
        let size = self.numbers.exact_bits(table);
        let weights = plan.stages[stages.clone()].iter().flat_map(|stage| &stage.weights).filter(|_| size.is_some());
        let Some(bits) = digit_bits(weights.fold(1, |most, own| own.unsigned_abs().max(most))) else { return Ok(Outcome::Declined) };
        let whole = Layout::whole(Cut::new(&plan.fields, Vec::new(), 0), words, run)?;
        let rows = table.states().zip(0..).map(|(state, start)| (table.key_of(state, words), 0, start));
        let (mut layout, sums) = whole.transposed(whole.cut.next(plan, stages.clone()), rows, ring.one_word())?;
        let mut arrays = Arrays::new(ring, table, size.map(|size| (bits, size)), run)?;
        let mut states = table.state_count() as f64;
        let [own, hashed] = self.work(&layout, stages.start, arrays.digit_count(), states);
        if !self.is_forced(stages.start).unwrap_or(own < hashed) || !arrays.admits(sums.cell_count(), 1.0) {
            return Ok(Outcome::Declined);
        }
        *table = Table::default();
        arrays.push(sums, 1.0, &layout.pairs)?;
        let (mut moves, mut next, mut loss) = (Moves::new(words, run)?, stages.start, 0.0);
        let wanted = 'stages: loop {
            let (first, first_rows) = (next, layout.rows.keys.count());
            // The active half may grow, if the frontier does.
            while next < layout.cut.end && (next == first || layout.rows.keys.count() <= 4 * first_rows.max(4 * layout.column_count())) {
                let end = moves.find(layout.rows.keys.keys(), plan, next..layout.cut.end, ring, size.is_some())?;
                let (rows, sums) = layout.advanced(moves.keys(), &moves.list)?;
                let (cells, growth) = (rows.cell_count(), if size.is_some() { sums.growth(&layout.fan_in) } else { 1.0 });
                if !arrays.admits(cells, growth) || rows.keys.count() > MAX_ROWS {
                    break 'stages cells;
                }
                arrays.push(sums, growth, &layout.pairs)?;
                let density = states / layout.rows.cell_count().max(1) as f64;
                (layout.rows, next, states) = (rows, end, density * cells as f64);
                let work = (ROW_WORK + CELL_WORK * arrays.bytes(cells) / 16.0 / layout.rows.keys.count().max(1) as f64) * moves.list.len() as f64;
                let place = plan.stages[next - 1].place;
                if !watch(Report::Halves(Progress { place, work, states, bytes: arrays.bytes(cells) }))? {
                    return Ok(Outcome::Stopped);
                }
            }
            arrays.flush(&layout.pairs)?;
            states = arrays.state_count();
            let cut = layout.cut.next(plan, next..stages.end);
            if next == stages.end || !self.is_forced(next).unwrap_or(!cut.passive.is_empty() && 4.0 * states > LEAST_STATES as f64) {
                break 0;
            }
            // A row that no path reaches would otherwise lead to ever more.
            let rows = (0..layout.rows.keys.count()).filter(|&row| layout.rows.cells(row).any(|cell| arrays.is_reached(cell)));
            let rows = rows.map(|row| (layout.rows.keys.key(row), layout.rows.starts[row]));
            let (turned, sums) = layout.transposed(cut, rows.map(|(key, start)| (&key[..words], key[words] as usize, start)), ring.one_word())?;
            let [own, hashed] = self.work(&turned, next, arrays.digit_count(), states);
            if std::env::var_os("HD").is_some() { eprintln!("stage {next} end {} passive {} rows {} cols {} blocks {} cells {} states {states:.0} digits {} own {own:.0} hashed {hashed:.0}", turned.cut.end, turned.cut.passive.len(), turned.rows.keys.count(), turned.column_count(), turned.blocks.len(), sums.cell_count(), arrays.digit_count()); }
            loss = f64::max(loss + own - hashed, 0.0);
            if !self.is_forced(next).unwrap_or(loss < CHANGE_WORK * states) || !arrays.admits(sums.cell_count(), 1.0) {
                break sums.cell_count();
            }
            layout = turned;
            arrays.push(sums, 1.0, &layout.pairs)?;
        };
        arrays.flush(&layout.pairs)?;
        // To fill the memory with a hashed table would only delay the refusal.
        if wanted > 0 && !run.has_room((states * (20 * (words + arrays.width()) + 24) as f64) as u128) {
            return Err(run.refusal("needs", arrays.bytes(wanted.saturating_sub(layout.rows.cell_count()))));
        }
        self.hashed(&layout, &arrays).map(|table| Outcome::Reached(next, table))
    }

    fn hashed(&self, layout: &Layout, arrays: &Arrays) -> Result<Table<'a>> {
        let (words, width) = (self.plan.fields.words, arrays.width());
        let (mut shards, mut shard) = (Vec::new(), Shard::new(self.run)?);
        for row in 0..layout.rows.keys.count() {
            layout.each_key(row, &|cell| arrays.is_reached(cell), &mut |cell, key| {
                if (shard.count + 1) >> SHARD_SHIFT != 0 {
                    shards.push(std::mem::replace(&mut shard, Shard::new(self.run)?));
                }
                shard.count += 1;
                key.iter().try_for_each(|&word| shard.keys.push(word))?;
                shard.totals.fill_to(shard.count * width, 0)?;
                arrays.write_total(cell, &mut shard.totals[(shard.count - 1) * width..]);
                Ok(())
            })?;
        }
        shards.push(shard);
        Ok(Table { shards, words, width })
    }
}
