//! Every phase of a run, with its weights and its window of counter values, before any table is allocated.

use super::columns::{Columns, Pattern};
use super::phase::{layout_bytes, origin, Layout, Phase};
use super::window::{self, Window};
use super::{Row, Rule, Sweep};
use crate::error::Result;
use crate::numbering::{Map, Numbering};
use crate::run::{Lease, Run};
use crate::Count;
use std::rc::Rc;

/// Each step has its place in the schedule, so more than this many go to `power` or `transfer`.
const MAX_STEPS: i64 = 1 << 20;

/// For each of a step's `Columns::weights`, the amounts that make it up.
pub(super) type Weights = Vec<Vec<i64>>;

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

/// A step's automaton, by its number, and its weights.
#[derive(Clone)]
struct Step {
    number: usize,
    columns: Rc<Columns>,
    weights: Rc<Weights>,
}

/// The two phases of a step, and the number of the layout that they leave.
type Crossing = ([Rc<Phase>; 2], u32);

/// Layouts soon repeat, and then so do the phases that cross them.
#[derive(Default)]
struct Known {
    columns: Map<(usize, Vec<Pattern>), (usize, Rc<Columns>)>,
    layouts: Numbering<Rc<Layout>>,
    crossings: Map<(u32, usize), Crossing>,
}

impl Known {
    /// `stage` tells the rules of the start, the moves and the end apart.
    fn step(&mut self, stage: usize, rules: &[Rule], step: i64, width: i64) -> Result<Option<Step>> {
        let (mut rows, mut patterns) = (Vec::new(), Vec::new());
        for (number, rule) in rules.iter().enumerate() {
            let mut row = Row { width, given: Vec::new(), tallies: Vec::new() };
            if (rule.setup)(step, &mut row)? {
                let Some(pattern) = Pattern::new(number, &row) else { return Ok(None) };
                patterns.push(pattern);
            }
            rows.push(row);
        }
        let count = self.columns.len();
        let laid =
            |(_, patterns): &(usize, Vec<Pattern>)| (count, Rc::new(Columns::new(rules, patterns, width as usize)));
        let (number, columns) = self.columns.entry((stage, patterns)).or_insert_with_key(laid).clone();
        let weights = columns.weights.iter().map(|weight| {
            let marked = rows[weight.rule].tallies.iter().enumerate().filter(|(mark, _)| weight.marks >> mark & 1 != 0);
            marked.map(|(_, tally)| tally.amounts[weight.column]).collect()
        });
        Ok(Some(Step { number, weights: Rc::new(weights.collect()), columns }))
    }

    fn cross(&mut self, from: u32, step: &Step, sweep: &Sweep, lease: &mut Lease) -> Result<Crossing> {
        if let Some(known) = self.crossings.get(&(from, step.number)) {
            return Ok(known.clone());
        }
        let (width, run) = (sweep.width as usize, lease.run);
        let mut half = |layout: &Layout, span| {
            let (phase, next) = Phase::new(layout, &step.columns, span, sweep.letter_bits, run)?;
            let program_bytes: usize = phase.blocks.iter().map(|block| 16 * block.steps()).sum();
            lease.grow((program_bytes + layout_bytes(&next)) as u128)?;
            Ok((Rc::new(phase), next))
        };
        let (left, middle) = half(&self.layouts.items[from as usize], 0..width / 2)?;
        let (right, end) = half(&middle, width / 2..width)?;
        // Later steps only add to this, and planning them would delay the refusal.
        run.lease(16 * right.entries() as u128)?;
        let crossing = ([left, right], self.layouts.number(Rc::new(end)));
        self.crossings.insert((from, step.number), crossing.clone());
        Ok(crossing)
    }
}

impl<'a> Schedule<'a> {
    pub fn new(sweep: &Sweep, steps: &Count, lifted: usize, run: &'a Run) -> Result<Option<Schedule<'a>>> {
        let fits = (sweep.least_width..=crate::MAX_WIDTH).contains(&sweep.width)
            && (sweep.width + 1) / 2 * i64::from(sweep.letter_bits) <= 64;
        let Some(steps) = steps.to_i64().filter(|&steps| fits && steps <= MAX_STEPS) else { return Ok(None) };
        let (counters, lease) = (sweep.counters.len(), run.lease(2 * steps as u128 * 128)?);
        let windows = vec![(0, 0); counters];
        let mut schedule =
            Schedule { passes: Vec::new(), counters, windows, endings: Vec::new(), layouts: Vec::new(), lease };
        let (mut known, mut last) = (Known::default(), None);
        let mut layout = known.layouts.number(Rc::new(origin()));
        for number in -1..=steps {
            last = match number {
                -1 => known.step(0, sweep.start, 0, sweep.width)?,
                _ if number == steps => known.step(2, sweep.accept, 0, sweep.width)?,
                1.. if sweep.steady => last,
                _ => known.step(1, sweep.moves, number, sweep.width)?,
            };
            let Some(step) = &last else { return Ok(None) };
            let ([left, right], next) = known.cross(layout, step, sweep, &mut schedule.lease)?;
            // `power` costs about as much as a few steps for each state.
            let repeats = sweep.steady && counters == 0 && matches!(sweep.goal, crate::Goal::CountMod(_));
            if repeats && number == 8 && steps > 1024 + 64 * right.entries() as i64 {
                return Ok(None);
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
