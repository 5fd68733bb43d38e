//! A table in halves, from its first cut to its return to a hashed table.

use super::arrays::{digit_bits, Arrays};
use super::counters::note_limits;
use super::cut::Cut;
use super::layout::Layout;
use super::moves::{Moves, Stride};
use super::sums::Sums;
use crate::base::{Result, Run};
use crate::engine::frontier::pass::{Progress, Report, Watch};
use crate::engine::frontier::plan::Plan;
use crate::engine::frontier::table::{Shard, Table, SHARD_SHIFT};
use crate::engine::frontier::totals::Numbers;
use std::ops::Range;

/// The work, in moves of a hashed table, of planning a row's move, of planning for a column, and of a cell's move.
const ROW_WORK: f64 = 4.0;
const COLUMN_WORK: f64 = 30.0;
const CELL_WORK: f64 = 0.03;
/// That of taking a state out of a hashed table, or of putting it back.
pub const CHANGE_WORK: f64 = 5.0;
/// The least, the first and the greatest share of a state that is passive. More makes for fewer rows, and more cuts.
const SHARES: [f64; 3] = [0.5, 0.6, 0.8];
const SHARE_STEP: f64 = 0.05;
pub const MAX_ROWS: usize = 1 << 22;
/// With fewer, the table goes back.
const LEAST_STATES: f64 = 1024.0;

pub struct Split<'a, 'p> {
    plan: &'p Plan,
    /// The stage that the layout has come to, and that at which it must end.
    pub next: usize,
    end: usize,
    layout: Layout<'a>,
    arrays: Arrays<'a, 'p>,
    /// Those that lead from the arrays to the layout. They run while the next are planned.
    sums: Option<Sums<'a>>,
    moves: Moves<'a, 'p>,
    /// About the cells that some path reaches.
    states: f64,
    /// How much more work than a hashed table it has lately done.
    loss: f64,
    /// Of the entities, that which the next cut makes passive.
    share: f64,
    run: &'a Run<'a>,
}

/// For the tests: whether a table is cut before this stage, or stays so, whatever that costs.
pub fn is_forced(stage: usize, run: &Run) -> Option<bool> {
    let probes = run.probes();
    probes.eager.then_some(probes.last != 3 && (probes.last == 0 || stage % 7 != 6))
}

impl<'a, 'p> Split<'a, 'p> {
    /// Takes the table before these stages, if that pays.
    pub fn of(
        table: &mut Table<'a>,
        plan: &'p Plan,
        stages: Range<usize>,
        numbers: &'p dyn Numbers,
        run: &'a Run,
    ) -> Result<Option<Self>> {
        let (words, size) = (plan.fields.words, numbers.exact_bits(table));
        let weights = plan.stages[stages.clone()].iter().flat_map(|stage| &stage.weights).filter(|_| size.is_some());
        let bits = digit_bits(weights.fold(1, |most, own| own.unsigned_abs().max(most)));
        let Some((ring, bits)) = numbers.row_ring().zip(bits) else { return Ok(None) };
        let whole = Layout::whole(Cut::new(&plan.fields, Vec::new(), 0), words, run)?;
        let rows = table.states().zip(0..).map(|(state, start)| (table.key_of(state, words), 0, start));
        let (layout, sums) = whole.transposed(
            (whole.cut.next(plan, stages.clone(), SHARES[1]), &plan.fields),
            rows,
            &|_| true,
            ring.one_word(),
        )?;
        let arrays = Arrays::new(ring, table, size.map(|size| (bits, size)), run)?;
        let (Range { start: next, end }, states, moves) =
            (stages, table.state_count() as f64, Moves::new(words, ring, size.is_some(), run)?);
        let own =
            Split { plan, next, end, layout, arrays, sums: None, moves, states, loss: 0.0, share: SHARES[1], run };
        if !is_forced(next, run).unwrap_or(own.extra_work(&own.layout) < 0.0) || !own.arrays.admit(&sums) {
            return Ok(None);
        }
        *table = Table::default();
        Ok(Some(Split { sums: Some(sums), ..own }))
    }

    /// That for the rows of a layout, and the rest, if a state has so many moves before the next cut.
    fn work(&self, layout: &Layout, moves: f64) -> [f64; 2] {
        let cells = (layout.rows.cell_count() * self.arrays.digit_count()) as f64;
        [
            (moves + 2.0) * ROW_WORK * layout.rows.keys.count() as f64,
            (moves + 2.0) * CELL_WORK * cells + COLUMN_WORK * layout.column_count() as f64,
        ]
    }

    /// That of a layout up to the end of its cut, less that of hashed tables.
    fn extra_work(&self, layout: &Layout) -> f64 {
        let stages = &self.plan.stages[self.next..layout.cut.end];
        let moves: f64 = stages.iter().map(|stage| 1.0 + f64::from(stage.moves).log2() / 2.0).sum();
        self.work(layout, moves).iter().sum::<f64>() - moves * self.states
    }

    /// A hashed table may do without these cells. If it would not fit either, to fill the memory would only delay the refusal.
    fn go_without(&self, sums: &Sums) -> Result<()> {
        let each = 20 * (self.plan.fields.words + self.arrays.width()) + 24;
        if !self.run.has_room(self.states as u128 * each as u128) {
            return Err(self
                .run
                .refusal("needs", self.arrays.bytes(sums.cell_count().saturating_sub(self.layout.rows.cell_count()))));
        }
        Ok(())
    }

    /// Takes a stage or a few, if it can.
    fn advance(&mut self) -> Result<Option<Progress>> {
        let Split { plan, layout, arrays, moves, next, .. } = self;
        let mut planned = None;
        let mut plan_next = || planned = Some(moves.stride(layout, plan, *next));
        match self.sums.take() {
            Some(sums) => arrays.add(&sums, &mut plan_next)?,
            None => plan_next(),
        }
        let Stride { stages, tried, sums } = planned.expect("every job has been done")?;
        let (rows, cells) = (layout.later.keys.count(), sums.cell_count());
        if !arrays.admit(&sums) || rows > MAX_ROWS {
            return self.go_without(&sums).map(|()| None);
        }
        note_limits(&plan.stages[*next..][..stages], &mut layout.cut.counters);
        let states = self.states * cells as f64 / layout.rows.cell_count().max(1) as f64;
        let work = [CELL_WORK * (cells * arrays.digit_count()) as f64 / rows.max(1) as f64, ROW_WORK]
            .map(|each| each * sums.term_count() as f64);
        std::mem::swap(&mut layout.rows, &mut layout.later);
        (*next, self.states, self.sums) = (*next + stages, states, Some(sums));
        Ok(Some(Progress {
            place: plan.stages[*next - 1].place,
            moves: tried * states,
            work,
            states,
            bytes: arrays.bytes(cells),
        }))
    }

    /// Goes on to the next cut, if that pays.
    fn turn(&mut self) -> Result<bool> {
        self.sums.take().map_or(Ok(()), |sums| self.arrays.add(&sums, &mut || {}))?;
        self.states = self.arrays.state_count();
        let [planning, rest] = self.work(&self.layout, 8.0);
        let change = f64::from(i8::from(planning > 1.3 * rest) - i8::from(1.5 * planning < rest));
        self.share = (self.share + SHARE_STEP * change).clamp(SHARES[0], SHARES[2]);
        let (Split { layout, arrays, .. }, words, forced) =
            (&*self, self.plan.fields.words, is_forced(self.next, self.run));
        let cut = layout.cut.next(self.plan, self.next..self.end, self.share);
        if self.next == self.end || !forced.unwrap_or(!cut.passive.is_empty() && self.states > LEAST_STATES) {
            return Ok(false);
        }
        let keys = layout.rows.keys.keys().chunks_exact(words + 1).zip(&layout.rows.starts[..]);
        let rows = keys.map(|(key, &start)| (&key[..words], key[words] as usize, start));
        let (turned, sums) = layout.transposed(
            (cut, &self.plan.fields),
            rows,
            &|cell| arrays.is_reached(cell),
            arrays.ring.one_word(),
        )?;

        self.loss = (self.loss + self.extra_work(&turned)).max(0.0);
        if !forced.unwrap_or(self.loss < CHANGE_WORK * self.states) || !self.arrays.admit(&sums) {
            return self.go_without(&sums).map(|()| false);
        }
        (self.layout, self.sums) = (turned, Some(sums));
        Ok(true)
    }

    /// Takes as many as pays, and says whether `watch` lets the pass go on.
    pub fn run_stages(&mut self, watch: Watch) -> Result<bool> {
        loop {
            // The active half grows if the frontier does, and is then cut anew.
            let most_rows = 4 * self.layout.rows.keys.count().max(4 * self.layout.column_count());
            while self.next < self.layout.cut.end && self.layout.rows.keys.count() <= most_rows {
                let Some(progress) = self.advance()? else { return Ok(true) };
                if !watch(Report::Halves(progress))? {
                    return Ok(false);
                }
            }
            if !self.turn()? {
                return Ok(true);
            }
        }
    }

    /// Two cells may be one state, if a counter is split. A stage merges those, so one must follow.
    pub fn hashed(&self) -> Result<Table<'a>> {
        let (words, width) = (self.plan.fields.words, self.arrays.width());
        let (mut shards, mut shard) = (Vec::new(), Shard::new(self.run)?);
        for row in 0..self.layout.rows.keys.count() {
            self.layout.each_key(row, &|cell| self.arrays.is_reached(cell), &mut |cell, key| {
                if (shard.count + 1) >> SHARD_SHIFT != 0 {
                    shards.push(std::mem::replace(&mut shard, Shard::new(self.run)?));
                }
                shard.count += 1;
                key.iter().try_for_each(|&word| shard.keys.push(word))?;
                shard.totals.fill_to(shard.count * width, 0)?;
                self.arrays.write_total(cell, &mut shard.totals[(shard.count - 1) * width..]);
                Ok(())
            })?;
        }
        shards.push(shard);
        Ok(Table { shards, words, width })
    }
}
