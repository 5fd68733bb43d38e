//! Watches a pass: spends a share of its time on looking for a better order, and refuses one that cannot fit.
//!
//! An order's own estimate knows nothing of what the rules forbid. So its logarithms are scaled to agree with the largest
//! table so far.

use super::elimination::{Elimination, STAGE_WORK};
use super::plan::Plan;
use super::search::Search;
use super::structure::Groups;
use crate::algebra::Goal;
use crate::base::{error, size_text, Error, ErrorKind, Result, Run};

/// The moves before the first review. Each later one comes after as many again.
const FIRST_REVIEW: f64 = 1e5;
/// The looks at a node that the search takes for each move that is left, and at most for each that has been made.
const EFFORT: [f64; 2] = [0.2, 4.0];
/// A new order must save this share of what is left.
const GAIN: f64 = 0.3;
/// The fewest states that a refusal is extrapolated from.
const TELLING_STATES: f64 = 1e6;

pub struct Pace<'a> {
    run: &'a Run<'a>,
    search: Search,
    /// Those of the order in hand, with the model's work up to each.
    steps: Vec<Elimination>,
    done: Vec<f64>,
    /// The moves of all passes, and those at which the next review is due.
    spent: f64,
    review: f64,
    /// It falls with each review that finds nothing.
    eagerness: f64,
    /// The largest table of this pass: its states, their bytes, and the model's bits.
    largest: [f64; 3],
    #[cfg(not(bitdp_export))]
    lap: (std::time::Instant, f64, usize),
}

impl<'a> Pace<'a> {
    pub fn new(groups: &Groups, run: &'a Run) -> Self {
        let (steps, done, spent, largest) = Default::default();
        let search = None;
        #[cfg(not(bitdp_export))]
        let search = search.or_else(|| {
            (run.probes().last > 0 || run.probes().tangled).then(|| Search::shuffled(groups, run.probes().last))?
        });
        Pace {
            run,
            search: search.unwrap_or_else(|| Search::new(groups)),
            steps,
            done,
            spent,
            review: FIRST_REVIEW,
            eagerness: 1.0,
            largest,
            #[cfg(not(bitdp_export))]
            lap: (std::time::Instant::now(), 0.0, 0),
        }
    }

    pub fn best_plan(&mut self, groups: &Groups, goal: Goal) -> Result<Plan> {
        let (plan, best) = (self.search.best_plan(groups, goal)?, self.search.best());
        (self.steps, self.largest) = (plan.1, [0.0; 3]);
        self.done = self
            .steps
            .iter()
            .scan(0.0, |sum, step| Some(std::mem::replace(sum, *sum + step.work) / best.work))
            .collect();
        #[cfg(not(bitdp_export))]
        {
            self.lap = (std::time::Instant::now(), self.spent, 0);
        }
        Ok(plan.0)
    }

    /// What the model's logarithms are multiplied by.
    fn scale(&self) -> f64 {
        ((self.largest[0].log2() + 1.0) / (self.largest[2] + 1.0)).clamp(0.1, 1.1)
    }

    fn work_of(&self, steps: &[Elimination]) -> f64 {
        steps.iter().map(|step| STAGE_WORK + step.work.powf(self.scale())).sum()
    }

    fn width(&self) -> usize {
        self.steps.iter().map(|step| step.width).max().unwrap_or(0)
    }

    /// How many times the largest table so far the largest of all will be.
    fn growth(&self) -> f64 {
        let bits = self.steps.iter().fold(0.0, |most, step| step.bits.max(most));
        ((f64::from(bits) - self.largest[2]) * self.scale()).min(1000.0).exp2()
    }

    pub fn with_width(&self, cause: Error) -> Error {
        match cause.kind() {
            ErrorKind::Memory => {
                error(ErrorKind::Memory, format!("the narrowest order found has width {}: {}", self.width(), { cause }))
            }
            _ => cause,
        }
    }

    /// Is told of a round of the elimination at this place. `false` asks for a new start.
    pub fn goes_on(&mut self, place: usize, moves: usize, states: usize, words: usize) -> Result<bool> {
        self.spent += STAGE_WORK + moves as f64;
        if states as f64 > self.largest[0] {
            // Two tables are alive, each with room to grow, and with its index.
            self.largest = [states as f64, states as f64 * (20.0 * words as f64 + 24.0), self.steps[place].bits.into()];
        }
        self.run.tick(Some(self.done[place]))?;
        #[cfg(not(bitdp_export))]
        if self.run.probes().estimate {
            self.lap.2 = place;
            if self.spent > TRIAL_MOVES {
                return Err(self.estimate(false));
            }
        }
        if self.spent < self.review {
            return Ok(true);
        }
        let (left, before) = (self.work_of(&self.steps[place..]), self.search.best().work);
        self.search.improve(self.eagerness * (EFFORT[0] * left).min(EFFORT[1] * self.spent));
        self.eagerness = if self.search.best().work < 0.9 * before { 1.0 } else { (self.eagerness * 0.7).max(0.1) };
        self.review = 2.0 * self.spent;
        if self.work_of(&self.search.best_steps()) < (1.0 - GAIN) * left
            && self.search.best().work < self.steps[place..].iter().map(|step| step.work).sum()
        {
            return Ok(false);
        }
        // The further the estimate reaches past what has been seen, the further it must be past the memory.
        let [states, bytes, _] = self.largest;
        if states >= TELLING_STATES
            && !self.run.probes().estimate
            && !self.run.has_room((bytes * (self.growth() / 16.0).sqrt()) as u128)
        {
            let needs = size_text(bytes * self.growth());
            return Err(error(
                ErrorKind::Memory,
                format!("not enough memory: this would need about {}{}", { needs }, self.run.availability()),
            ));
        }
        Ok(true)
    }
}

/// `explain` runs for this many moves.
#[cfg(not(bitdp_export))]
const TRIAL_MOVES: f64 = 6e7;

#[cfg(not(bitdp_export))]
impl Pace<'_> {
    /// The text of `explain`, as that of a cancellation.
    pub fn estimate(&self, is_whole: bool) -> Error {
        use crate::engine::explain::time_text;
        let ((started, before, place), [states, bytes, _]) = (self.lap, self.largest);
        let (seconds, joins) = (started.elapsed().as_secs_f64(), self.steps.iter().any(|step| step.joined.len() > 1));
        let (states, time, memory) = if is_whole {
            (format!("{states:.0} in the largest table"), seconds, size_text(self.run.take_record().1))
        } else {
            let (growth, left) = (self.growth(), self.work_of(&self.steps[place..]));
            let pace = (seconds / self.work_of(&self.steps[..=place])).max(seconds / (self.spent - before).max(1.0));
            let states = format!(
                "about {:.1e} in the largest table, going by a trial that reached {states:.0}",
                states * growth
            );
            (states, seconds + left * pace, format!("about {}", size_text(bytes * growth)))
        };
        let (shape, time) = (if joins { "a tree" } else { "one frontier" }, time_text(time));
        let text = format!(
            "runs as: frontier\nwidth: {}, as {shape}\nstates: {states}\ntime: about {time}\nmemory: {memory}",
            self.width()
        );
        error(ErrorKind::Cancelled, text + &self.run.availability())
    }
}
