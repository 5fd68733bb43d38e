//! Every phase of a run, with its weights and its window of counter values, before any table is allocated.

use super::phase::{layout_bytes, origin, Block, Layout, Phase};
use super::search::EDGE_SECONDS;
use super::steps::{Step, Steps, Weights};
use super::window::{self, Window};
use super::Sweep;
use crate::base::{heap_bytes, Lease, Map, Numbering, Result, Run};
use crate::engine::{Attempt, Estimate, BRIEF_SECONDS};
use std::rc::Rc;

/// What planning takes for a step that repeats, and for a lane of a pass.
const STEP_SECONDS: f64 = 3e-7;
const LANE_SECONDS: f64 = 5e-8;
/// What it takes for each operation of a program; and the new steps after which the others are taken to be new too.
const PLANNED_SECONDS: f64 = 2e-7;
const UNREPEATED_STEPS: i64 = 48;
/// Fewer groups than this are planned in a millisecond, even of forced rows.
const FORCED_GROUPS: usize = 64;
/// Planning a step of forced rows takes about as long as following this many edges for each cell of each row.
const FORCED_EDGES: usize = 32;

/// Which costly planning is done at once, rather than offered to the chooser.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Patience {
    /// Rows are *forced* if few pairs of halves go together, as when the first row forces all the others. They are
    /// planned for up to one step in this many, in the hope that the layouts repeat.
    Least(usize),
    WithForcedRows,
    /// Very many steps and very many counter values too.
    Full,
}

pub(super) enum Planned<'a> {
    Whole(Schedule<'a>),
    Costly(Estimate),
}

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
    /// If the count is the product of the last table and another, the passes that lead to that one.
    #[cfg(not(bitdp_export))]
    pub middle: Option<usize>,
    lease: Lease<'a>,
}

/// The two phases of a step, and the number of the layout that they leave.
type Crossing = ([Rc<Phase>; 2], u32);

/// That of all the programs of a step.
fn length([left, right]: [&Phase; 2]) -> usize {
    left.blocks.iter().chain(&right.blocks).map(Block::steps).sum()
}

/// Layouts soon repeat, and then so do the phases that cross them.
#[derive(Default)]
struct Known {
    layouts: Numbering<Rc<Layout>>,
    crossings: Map<(u32, usize), Crossing>,
    /// Of all their programs.
    #[cfg(not(bitdp_export))]
    length: usize,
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
        #[cfg(not(bitdp_export))]
        (self.length += length([&left, &right]));
        let crossing = ([left, right].map(Rc::new), self.layouts.number(Rc::new(end)));
        self.crossings.insert((from, step.number), crossing.clone());
        Ok(crossing)
    }

    /// What planning the steps that are left would take, if it has been slow and hardly any step has repeated.
    #[cfg(not(bitdp_export))]
    fn seconds_to_come(&self, [done, left]: [i64; 2]) -> Option<f64> {
        let (spent, count) = (self.length as f64 * PLANNED_SECONDS, self.crossings.len() as i64);
        (spent > BRIEF_SECONDS && count >= UNREPEATED_STEPS && 2 * count > done && left > 4 * done)
            .then(|| spent * left as f64 / done as f64)
    }

    /// Whether the programs are longer than their table, and enough have been planned to have paid for a search.
    fn is_forced(&self, [left, right]: [&Phase; 2], steps: usize) -> bool {
        right.blocks.len() >= FORCED_GROUPS && self.crossings.len() >= steps && right.entries() <= length([left, right])
    }
}

impl<'a> Schedule<'a> {
    pub fn plan(sweep: &Sweep, steps: i64, lifted: usize, patience: Patience, run: &'a Run) -> Attempt<Planned<'a>> {
        let costly = |seconds: f64, bytes| Ok(Planned::Costly(Estimate { states: 0.0, seconds, bytes }));
        let too_costly = |seconds: f64| patience != Patience::Full && seconds > BRIEF_SECONDS && !run.probes().eager;
        if too_costly(steps as f64 * STEP_SECONDS) {
            return costly(steps as f64 * STEP_SECONDS, 0.0);
        }
        let (counters, lease) = (sweep.counters.len(), run.lease(2 * steps as u128 * 128)?);
        let windows = vec![(0, 0); counters];
        let mut schedule = Schedule {
            passes: Vec::new(),
            counters,
            windows,
            endings: Vec::new(),
            layouts: Vec::new(),
            #[cfg(not(bitdp_export))]
            middle: None,
            lease,
        };
        let (mut known, mut laid) = (Known::default(), Steps::new(sweep, steps));
        let mut layout = known.layouts.number(Rc::new(origin()));
        for number in -1..=steps {
            let step = laid.at(number, &mut schedule.lease)?;
            let ([left, right], next) = known.cross(layout, step, sweep, &mut schedule.lease)?;
            let is_forced =
                |share| run.probes().forced_rows || known.is_forced([&left, &right], steps as usize / share);
            if matches!(patience, Patience::Least(share) if is_forced(share)) {
                let edges = (right.entries().max(1 << 10) * FORCED_EDGES) as f64 * (sweep.width * (steps + 2)) as f64;
                return costly(edges * EDGE_SECONDS + 2.0 * BRIEF_SECONDS, 0.0);
            }
            #[cfg(not(bitdp_export))]
            if let Some(seconds) = known
                .seconds_to_come([number + 1, steps - number])
                .filter(|_| patience == Patience::Least(super::TRACED_PATIENCE))
            {
                return costly(seconds, 0.0);
            }
            schedule.push(left, step, None);
            schedule.push(right, step, Some(sweep.counters));
            schedule.layouts.push(known.layouts.items[next as usize].clone());
            layout = next;
        }
        let lanes = window::lanes(schedule.window(schedule.passes.len())) as f64;
        if too_costly(lanes * LANE_SECONDS) {
            return costly(lanes * LANE_SECONDS * schedule.passes.len() as f64, 16.0 * lanes);
        }
        schedule.narrow_to_endings(sweep, lifted)?;
        schedule.bar_invalid_lanes(sweep)?;
        Ok(Planned::Whole(schedule))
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
