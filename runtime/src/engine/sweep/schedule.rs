//! Every phase of a run, with its weights and its window of counter values, before any table is allocated.

use super::phase::{layout_bytes, origin, Block, Layout, Phase};
use super::steps::{Step, Steps, Weights};
use super::window::{self, Window};
use super::Sweep;
use crate::base::{heap_bytes, Lease, Map, Numbering, Result, Run};
use crate::value::Count;
use std::rc::Rc;

/// Each step has its place in the schedule, so more than this many go to `power` or `transfer`.
const MAX_STEPS: i64 = 1 << 20;

/// Fewer groups than this are planned in a millisecond, however tangled.
const TANGLED_GROUPS: usize = 64;
/// Planning a step of tangled rows takes about as long as searching this many.
const PLANNING_COST: usize = 16;

/// Is told, once, that the rows are tangled, and how many there are. It says whether it has found the answer.
pub(super) type Search<'a> = &'a mut dyn FnMut(i64, usize) -> Result<bool>;

pub(super) struct Pass {
    pub phase: Rc<Phase>,
    pub weights: Rc<Weights>,
    /// Lanes whose counter values are not valid, in order.
    pub barred: Vec<usize>,
}

pub(super) struct Schedule<'a> {
    pub passes: Vec<Pass>,
    counters: usize,
    /// The window before each pass, and after the last.
    windows: Vec<(i64, i64)>,
    /// The weight of ending in each lane of the last table.
    pub endings: Vec<Option<i64>>,
    /// The layout after the start, after each step, and after the end.
    pub layouts: Vec<Rc<Layout>>,
    lease: Lease<'a>,
}

/// The two phases of a step, and the number of the layout that they leave.
type Crossing = ([Rc<Phase>; 2], u32);

/// Layouts soon repeat, and then so do the phases that cross them.
#[derive(Default)]
struct Known {
    layouts: Numbering<Rc<Layout>>,
    crossings: Map<(u32, usize), Crossing>,
}

impl Known {
    fn cross(&mut self, from: u32, step: &Step, sweep: &Sweep, lease: &mut Lease) -> Result<Crossing> {
        if let Some(known) = self.crossings.get(&(from, step.number)) {
            return Ok(known.clone());
        }
        let (width, run) = (sweep.width as usize, lease.run);
        let half = |layout: &Layout, span| Phase::new(layout, &step.columns, span, sweep.letter_bits, run);
        let (left, middle) = half(&self.layouts.items[from as usize], 0..width / 2)?;
        lease.grow(left.bytes() as u128)?;
        let _middle = run.lease(layout_bytes(&middle) as u128)?;
        let (right, end) = half(&middle, width / 2..width)?;
        lease.grow((right.bytes() + layout_bytes(&end)) as u128)?;
        // Later steps only add to this, and planning them would delay the refusal.
        run.lease(16 * right.entries() as u128)?;
        let crossing = ([left, right].map(Rc::new), self.layouts.number(Rc::new(end)));
        self.crossings.insert((from, step.number), crossing.clone());
        Ok(crossing)
    }

    /// Whether the programs are longer than their table, and enough have been planned to have paid for a search.
    fn is_tangled(&self, [left, right]: [&Phase; 2], steps: i64) -> bool {
        let length = || left.blocks.iter().chain(&right.blocks).map(Block::steps).sum();
        right.blocks.len() >= TANGLED_GROUPS
            && self.crossings.len() * PLANNING_COST >= steps as usize
            && right.entries() <= length()
    }
}

impl<'a> Schedule<'a> {
    pub fn new(
        sweep: &Sweep,
        steps: &Count,
        lifted: usize,
        mut search: Option<Search>,
        run: &'a Run,
    ) -> Result<Option<Schedule<'a>>> {
        let fits = (sweep.least_width..=crate::value::MAX_WIDTH).contains(&sweep.width)
            && (sweep.width + 1) / 2 * i64::from(sweep.letter_bits) <= 64;
        let Some(steps) = steps.to_i64().filter(|&steps| fits && steps <= MAX_STEPS) else { return Ok(None) };
        let (counters, lease) = (sweep.counters.len(), run.lease(2 * steps as u128 * 128)?);
        let windows = vec![(0, 0); counters];
        let mut schedule =
            Schedule { passes: Vec::new(), counters, windows, endings: Vec::new(), layouts: Vec::new(), lease };
        let (mut known, mut laid) = (Known::default(), Steps::new(sweep, steps));
        let mut layout = known.layouts.number(Rc::new(origin()));
        for number in -1..=steps {
            let Some(step) = laid.at(number, &mut schedule.lease)? else { return Ok(None) };
            let ([left, right], next) = known.cross(layout, step, sweep, &mut schedule.lease)?;
            // `power` costs about as much as a few steps for each state.
            let repeats = sweep.steady && counters == 0 && matches!(sweep.goal, crate::algebra::Goal::CountMod(_));
            if repeats && number == 8 && steps > 1024 + 64 * right.entries() as i64 {
                return Ok(None);
            }
            if search.is_some() && counters == 0 && (run.probes().tangled || known.is_tangled([&left, &right], steps)) {
                if let Some(true) = search.take().map(|search| search(steps, right.entries())).transpose()? {
                    return Ok(None);
                }
            }
            schedule.push(left, step, None);
            schedule.push(right, step, Some(sweep.counters));
            schedule.layouts.push(known.layouts.items[next as usize].clone());
            layout = next;
        }
        schedule.narrow_to_endings(sweep, lifted)?;
        schedule.bar_invalid_lanes(sweep)?;
        Ok(Some(schedule))
    }

    pub fn window(&self, pass: usize) -> &Window {
        &self.windows[pass * self.counters..][..self.counters]
    }

    /// A counter's type binds it between rows, not in the middle of one.
    fn push(&mut self, phase: Rc<Phase>, step: &Step, types: Option<&Window>) {
        for counter in 0..self.counters {
            let ((low, high), (least, most)) = (self.window(self.passes.len())[counter], phase.gains[counter]);
            let (floor, ceiling) = types.map_or((i64::MIN, i64::MAX), |types| types[counter]);
            let reached = ((low + least).max(floor), (high + most).min(ceiling));
            self.windows.push(if low <= high && reached.0 <= reached.1 { reached } else { (0, -1) });
        }
        self.passes.push(Pass { phase, weights: step.weights.clone(), barred: Vec::new() });
    }

    /// Keeps only the counter values from which an accepted one is still in reach.
    fn narrow_to_endings(&mut self, sweep: &Sweep, lifted: usize) -> Result<()> {
        let (count, counters) = (self.passes.len(), self.counters);
        self.lease.grow(window::lanes(self.window(count)).saturating_mul(16))?;
        let mut wanted = vec![(i64::MAX >> 2, i64::MIN >> 2); counters];
        for values in window::values(self.window(count)) {
            if (sweep.finish)(&values, lifted)?.is_some() {
                wanted.iter_mut().zip(values).for_each(|(ends, value)| *ends = (ends.0.min(value), ends.1.max(value)));
            }
        }
        for pass in (1..=count).rev() {
            for (counter, wanted) in wanted.iter_mut().enumerate() {
                let (window, (least, most)) =
                    (&mut self.windows[pass * counters + counter], self.passes[pass - 1].phase.gains[counter]);
                *window = (window.0.max(wanted.0), window.1.min(wanted.1));
                *wanted = (window.0 - most, window.1 - least);
            }
        }
        self.endings =
            window::values(self.window(count)).map(|values| (sweep.finish)(&values, lifted)).collect::<Result<_>>()?;
        Ok(())
    }

    fn bar_invalid_lanes(&mut self, sweep: &Sweep) -> Result<()> {
        // The last two passes only sum the accepted rows.
        for pass in (1..self.passes.len() - 2).step_by(2) {
            self.lease.run.lease(window::lanes(self.window(pass + 1)).saturating_mul(8))?;
            let mut barred = Vec::new();
            for (lane, values) in window::values(self.window(pass + 1)).enumerate() {
                barred.extend((!(sweep.valid)(&values, pass > 1)?).then_some(lane));
            }
            self.lease.grow(heap_bytes(&barred) as u128)?;
            self.passes[pass].barred = barred;
        }
        Ok(())
    }

    /// Lanes in the table that a pass writes.
    pub fn size(&self, pass: usize) -> u128 {
        window::lanes(self.window(pass + 1)).saturating_mul(self.passes[pass].phase.entries() as u128)
    }

    /// Whether some table has no lanes, so that there are no paths.
    pub fn is_empty(&self) -> bool {
        (0..self.passes.len()).any(|pass| self.size(pass) == 0)
    }

    /// What the weights of every pass are made of.
    pub fn amounts(&self) -> impl Iterator<Item = &i64> {
        self.passes.iter().flat_map(|pass| pass.weights.iter().flatten())
    }

    pub fn work(&self, pass: usize) -> f64 {
        self.passes[pass].phase.work() * window::lanes(self.window(pass)) as f64
    }
}
