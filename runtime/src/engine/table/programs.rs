//! Keeps a table's programs for its layers, and traces again as the guesses about its cells are outgrown.

use super::blocks::{Blocks, Passes};
use super::geometry::Geometry;
use super::guess::{Guess, GUESSES};
use super::{loops, waves, Dense, Recurrence};
use crate::base::{declined, mix, Result, Run};
use crate::batch::{least, Pinning, Stop, Worker, NONE, UNKNOWN};
use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;

/// Programs that serve only some layers: how many cells pay for tracing one, and how many are kept.
const CELLS_PER_TRACE: usize = 1 << 18;
const MAX_PROGRAMS: usize = 96;
/// Until one has served a second layer, as those of a grid's columns soon do, this many are traced, and each further one
/// needs so many times the cells.
const UNPROVEN: (usize, usize) = (40, 4);
/// About how often a table is traced, as its guesses are outgrown.
const TRACES: f64 = 3.0;
const MAX_KEPT_BYTES: usize = 128 << 20;
/// The rows of a long block, and the number of such blocks that take several times as long as their trace.
const LONG_BLOCK: usize = 8;
const FEW_BLOCKS: usize = 100;
const SAMPLED_BLOCKS: u64 = 8;
/// The fewest layers, and the fewest cells of one, for which a trace of each layer is considered.
const WORTH_OWN_TRACES: (usize, usize) = (16, 1 << 16);

/// Fills one table's entries in the layer at a place, and holds them to the guess on which the other tables' programs rest.
fn fill_untraced(
    recurrence: &Recurrence,
    number: usize,
    place: usize,
    guess: Guess,
    table: &mut Dense,
) -> Result<Option<Stop>> {
    // Loops would take the mark of a failed lane for a value.
    (!guess.has_failed).then_some(()).ok_or_else(declined)?;
    loops::fill_layer(recurrence, number, place, table)?;
    let [first, end] = [number, number + 1].map(|own| place + recurrence.plane(own) * table.geometry.plane);
    let mut stop = None;
    for cell in (first..end).map(|place| table.cells.get(place)) {
        stop = stop.max(match cell {
            UNKNOWN => return Err(declined()),
            NONE => (!guess.has_none).then_some(Stop::Outgrown(0)),
            _ if recurrence.tables[number].most.is_some() => None,
            _ => (cell.abs() > guess.size).then_some(Stop::Outgrown(cell.unsigned_abs())),
        });
    }
    Ok(stop)
}

impl Blocks {
    fn may_trace_each_layer(&self, geometry: &Geometry, places: usize) -> bool {
        places / geometry.layer() >= WORTH_OWN_TRACES.0 && geometry.layer() >= WORTH_OWN_TRACES.1
    }

    /// The pinning that takes the least work for the whole table, going by its middle layer, and that work.
    fn plan<'a>(&self, recurrence: &Recurrence<'a>, geometry: &Geometry, run: &'a Run) -> Result<(Pinning, f64)> {
        let least = if recurrence.widest() > i32::MAX.into() { i64::MIN } else { i32::MIN.into() };
        let guess = Guess { least, size: GUESSES[2], has_none: true, shares: true, has_failed: false };
        let (layers, first) = (geometry.len / geometry.layer(), geometry.len / 2 / geometry.layer() * geometry.layer());
        let program =
            |pinning| self.programs(recurrence, geometry, guess, (&self.layer(geometry, first), pinning), run);
        // Blocks skip what their scalars rule out, so some are sampled.
        let (rows, count) = (geometry.plane / self.stride(geometry) / self.rows, self.row_len.div_ceil(self.lanes));
        let work = |passes: &Passes, traces: f64| {
            passes.total(|program| {
                let mut worker = Worker::default();
                let sampled = (1..=SAMPLED_BLOCKS).map(|sample| {
                    let (row, number) = (mix(0, sample) as usize % rows, mix(1 << 32, sample) as usize % count);
                    let place = first + row * self.rows * self.stride(geometry) + number * self.lanes;
                    program.work_at(&self.parameters(geometry, place), self.lanes, &mut worker)
                });
                sampled.sum::<f64>() / SAMPLED_BLOCKS as f64 * (layers * rows * count) as f64
                    + traces * program.work_to_make()
            })
        };
        let (useful, mut later) =
            (program(Pinning::Useful)?, (first..geometry.len).step_by(geometry.layer()).skip(1).take(MAX_PROGRAMS));
        let repeats = layers <= MAX_PROGRAMS || later.any(|place| useful.serve(&self.layer(geometry, place)));
        let mut best = (Pinning::Useful, work(&useful, if repeats { TRACES } else { layers as f64 }));
        let others = [
            (!repeats).then_some((Pinning::Needed, TRACES)),
            self.may_trace_each_layer(geometry, geometry.len).then_some((Pinning::All, layers as f64)),
        ];
        for (pinning, traces) in others.into_iter().flatten() {
            let own = program(pinning).map_or(f64::INFINITY, |program| work(&program, traces));
            best = if own < best.1 { (pinning, own) } else { best };
        }
        Ok(best)
    }

    /// About how many operations the whole table takes.
    pub fn work<'a>(&self, recurrence: &Recurrence<'a>, run: &'a Run) -> Result<f64> {
        self.plan(recurrence, &self.geometry(recurrence, run)?, run).map(|plan| plan.1)
    }

    /// Fills the layers at these places.
    pub fn fill<'a, 'r: 'a>(
        &self,
        recurrence: &Recurrence<'a>,
        places: Range<usize>,
        table: &mut Dense<'r>,
    ) -> Result<()> {
        let (run, mut next) = (table.run, (places.start, 0));
        // What is stored already may be as large as its cells allow.
        let mut size = if places.start == 0 { 0 } else { !least(&table.cells) as u64 - 1 };
        let (mut has_none, mut shares, mut has_failed) = (places.start > 0, true, false);
        // Where a few long blocks are all, a wrong guess takes longer than a loose one.
        if self.rows >= LONG_BLOCK && places.len() <= FEW_BLOCKS * self.rows * self.lanes {
            (size, has_none) = (size.max(Guess::far_past(0)), true);
        }
        let plan = self
            .may_trace_each_layer(&table.geometry, places.len())
            .then(|| self.plan(recurrence, &table.geometry, run));
        let mut pinning = plan.and_then(Result::ok).map_or(Pinning::Useful, |plan| plan.0);
        let (is_guessed, mut are_reused) = (recurrence.is_guessed(), false);
        loop {
            let guess = Guess::size_for(size)?;
            table.cells.make_room(if is_guessed { guess } else { 0 }, run)?;
            let (geometry, cells, first) = (
                table.geometry.clone(),
                Guess { least: least(&table.cells), size: guess, has_none, shares, has_failed },
                next.0,
            );
            let (mut programs, mut traces, mut last) = (VecDeque::<Rc<Passes>>::new(), 0, first);
            let mut program = |place: usize| {
                let (layer, is_new) = (self.layer(&geometry, place), std::mem::replace(&mut last, place) != place);
                if let Some(program) = programs.iter().find(|program| program.serve(&layer)) {
                    are_reused |= is_new;
                    return Ok(program.clone());
                }
                // Once pins have not paid, the few programs with none serve all the layers that are left.
                let (most, dearer) = if are_reused { (MAX_PROGRAMS, 1) } else { UNPROVEN };
                let worth = (places.len() / CELLS_PER_TRACE).min(most) + (place - first) / CELLS_PER_TRACE / dearer;
                pinning = match pinning {
                    // Tests take every kind in turn.
                    _ if run.probes().eager => [Pinning::Useful, Pinning::All, Pinning::Needed][(traces / 3).min(2)],
                    Pinning::Useful if traces >= worth => Pinning::Needed,
                    same => same,
                };
                let program = Rc::new(self.programs(recurrence, &geometry, cells, (&layer, pinning), run)?);
                programs.truncate(if pinning == Pinning::All {
                    0
                } else {
                    (MAX_PROGRAMS - 1).min(MAX_KEPT_BYTES / program.total(|own| own.bytes()))
                });
                programs.push_front(program.clone());
                traces += 1 + program.total(|own| own.work_to_make()) as usize / CELLS_PER_TRACE / 32;
                Ok(program)
            };
            let in_loops = &|number, place, table: &mut Dense| fill_untraced(recurrence, number, place, cells, table);
            match waves::fill(self, &mut program, in_loops, &mut next, places.end, table)? {
                None if has_failed => {
                    table.forget_failed();
                    return Ok(());
                }
                None => return Ok(()),
                Some(Stop::Outgrown(found)) if found > guess as u64 && is_guessed => {
                    let trace = programs
                        .front()
                        .map_or(0.0, |last| last.total(|own| own.work_to_make()) * programs.len() as f64);
                    size = if trace > places.len() as f64 / 4.0 { Guess::far_past(found) } else { found };
                }
                Some(Stop::Outgrown(0)) if !has_none => has_none = true,
                Some(_) if shares => shares = false,
                // Bytes would not keep the mark as they widen.
                #[cfg(not(bitdp_export))]
                Some(Stop::Failed) if !has_failed && table.failures.is_some() => {
                    (has_failed, size) = (true, size.max(GUESSES[1] as u64));
                }
                Some(_) => return Err(declined()),
            }
        }
    }
}
