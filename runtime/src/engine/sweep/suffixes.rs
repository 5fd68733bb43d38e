//! The guide of a sweep: its tables, filled from the end with the total of the ways to finish from each state.

use super::endings::Endings;
use super::kernel::Kernel;
use super::lanes::{Costs, Lanes, Residues, Truths, MAX_COST};
use super::rows::{Directory, Spelling};
use super::schedule::Schedule;
use super::{numbers, planned, window, Sweep};
use crate::algebra::{residues, Basis, Goal};
use crate::base::{Buffer, Numbering, Result, Run};
use crate::engine::{Backwards, Checkpoints, Guide, Measure};
use crate::state::Form;
use crate::value::Count;
use std::rc::Rc;

/// One table for each ring.
type Tables<'a> = Vec<Buffer<'a, i64>>;

struct Transposed<'a, L> {
    schedule: Schedule<'a>,
    rings: Vec<L>,
    run: &'a Run<'a>,
}

impl<'a, L: Lanes> Backwards for Transposed<'a, L> {
    type Layer = Tables<'a>;

    /// The start takes the first two passes, and each step two more.
    fn before(&mut self, step: usize, after: &Tables<'a>) -> Result<Tables<'a>> {
        let (schedule, run) = (&self.schedule, self.run);
        let passes = [2 * step + 3, 2 * step + 2];
        let [middle, len] = passes.map(|pass| schedule.size(pass - 1));
        let kernels: Vec<_> =
            self.rings.iter().map(|&ring| passes.map(|pass| Kernel::new(ring, schedule, pass))).collect();
        let mut tables: Vec<_> = after.iter().map(|_| None).collect();
        let mut threads = vec![(); run.threads_for(schedule.work(passes[0])).min(after.len())];
        run.share(kernels.iter().zip(after).zip(&mut tables), &mut threads, |(), (([right, left], after), table)| {
            let middle = right.run_backwards(after, middle, run);
            *table = Some(middle.and_then(|middle| left.run_backwards(&middle, len, run)));
        })?;
        tables.into_iter().flatten().collect()
    }

    fn bytes(tables: &Tables) -> usize {
        tables.iter().map(|table| 8 * table.len()).sum()
    }
}

/// A total, from its lane in each table.
type Read<'a> = Box<dyn Fn(&Tables, usize) -> Option<Count> + 'a>;

struct Suffixes<'a, L: Lanes> {
    layers: Checkpoints<Transposed<'a, L>>,
    /// One for each distinct layout, and which of those each step has.
    directories: Vec<Directory<'a>>,
    step_layouts: Vec<usize>,
    spelling: Spelling,
    read: Read<'a>,
}

impl<L: Lanes> Guide for Suffixes<'_, L> {
    fn rest(&mut self, key: &[u64], step: usize) -> Result<Option<Count>> {
        let window = self.layers.source.schedule.window(2 * step + 2);
        let lanes = window::lanes(window) as usize;
        let entry =
            |lane| Some(self.directories[self.step_layouts[step]].entry(self.spelling.halves(key))? * lanes + lane);
        let Some(lane) = self.spelling.lane(key, window).and_then(entry) else { return Ok(None) };
        Ok((self.read)(self.layers.get(step)?.1, lane))
    }
}

struct NoPaths;

impl Guide for NoPaths {
    fn rest(&mut self, _: &[u64], _: usize) -> Result<Option<Count>> {
        Ok(None)
    }
}

fn build<'a, L: Lanes + 'a>(
    mut schedule: Schedule<'a>,
    spelling: Spelling,
    rings: Vec<L>,
    read: Read<'a>,
    run: &'a Run,
) -> Result<Option<Box<dyn Guide + 'a>>> {
    let (mut known, mut directories, mut step_layouts) = (Numbering::default(), Vec::new(), Vec::new());
    let layouts = std::mem::take(&mut schedule.layouts);
    for layout in &layouts {
        let number = known.number(Rc::as_ptr(layout)) as usize;
        if number == directories.len() {
            directories.push(Directory::new(layout, run)?);
        }
        step_layouts.push(number);
    }
    let last = rings.iter().map(|&ring| {
        let mut table = Buffer::new(schedule.endings.len() as u128, run)?;
        for (total, ending) in table.iter_mut().zip(&schedule.endings) {
            *total = ending.map_or(L::ZERO, |weight| ring.scale(ring.one(), ring.weight(weight)));
        }
        Ok(table)
    });
    let last = last.collect::<Result<_>>()?;
    let layers = Checkpoints::new(Transposed { schedule, rings, run }, last, layouts.len() - 1, run)?;
    Ok(Some(Box::new(Suffixes { layers, directories, step_layouts, spelling, read })))
}

/// `None` leaves the input to the general guide.
pub(crate) fn suffixes<'a>(
    sweep: &Sweep,
    forms: Vec<Form>,
    steps: &Count,
    measure: Measure,
    run: &'a Run,
) -> Result<Option<Box<dyn Guide + 'a>>> {
    let Some(schedule) = planned(sweep, steps, None, None, run)? else { return Ok(None) };
    if schedule.is_empty() {
        return Ok(Some(Box::new(NoPaths)));
    }
    let (spelling, amounts) =
        (Spelling::new(sweep, forms), || schedule.amounts().chain(schedule.endings.iter().flatten()));
    match measure {
        Measure::Reach => {
            let read = |tables: &Tables, lane: usize| (tables[0][lane] != 0).then(Count::default);
            build(schedule, spelling, vec![Truths], Box::new(read), run)
        }
        Measure::Best { sign } => {
            let Some(costs) = Costs::new(sign, amounts()) else { return Ok(None) };
            let read = move |tables: &Tables, lane: usize| {
                Some(tables[0][lane]).filter(|&cost| cost <= MAX_COST).map(|cost| (sign * cost).into())
            };
            build(schedule, spelling, vec![costs], Box::new(read), run)
        }
        // Only a guide that follows the moves knows whether a whole move's weight is negative.
        Measure::Mass if amounts().any(|&amount| amount < 0) => Ok(None),
        Measure::Mass => {
            // A state on a path with some weight has no more ways to finish than the start has.
            let totals = numbers::evaluate(&schedule, &Endings::together(&schedule, run)?, Goal::Count, run)?;
            let bits = totals.into_iter().flatten().map(|total| total.count().bits()).sum::<u64>();
            let moduli = residues::moduli(bits as f64);
            let (rings, basis) = (moduli.iter().map(|&p| Residues(p)).collect(), Basis::new(&moduli));
            let read = move |tables: &Tables, lane: usize| {
                let residues = tables.iter().map(|table| table[lane]);
                residues.clone().any(|residue| residue != 0).then(|| basis.combine(residues))
            };
            build(schedule, spelling, rings, Box::new(read), run)
        }
    }
}
