//! A problem, and what the engines share while one is chosen for it.

use super::offer::{Attempt, Ending, Engine, Estimate, Offer, Reason};
use crate::base::{Result, Run};
use crate::state::{Model, MOVE_SECONDS};
use crate::value::{big_to_int, Count};
use std::cell::Cell;

/// Work that takes no longer than this is done with no look at other engines.
pub const BRIEF_SECONDS: f64 = 0.01;
/// What a search takes to keep a state.
pub const STATE_BYTES: f64 = 24.0;
/// A trial, or an engine's planning, may take this share of the time of the best offer so far.
const TRIAL_SHARE: f64 = 0.125;

/// Layers that grow are taken to do so twice more, by at most this factor, and then to stay as large for this long.
const MAX_GROWTH: f64 = 4.0;
const PEAK_LAYERS: i64 = 8;

/// A spec's paths on one input.
#[derive(Clone, Copy)]
pub struct Problem<'a> {
    pub model: &'a Model<'a>,
    pub steps: Option<&'a Count>,
    /// Those that know their size come first, and searches last. The last takes any input.
    pub engines: &'a [&'a dyn Engine],
}

impl Problem<'_> {
    /// Runs `work` on the problem with another model.
    pub(crate) fn with_model<T>(&self, model: &Model, work: impl FnOnce(&Problem) -> T) -> T {
        let engines: Vec<_> = self.engines.iter().copied().filter(|engine| engine.takes_variants()).collect();
        work(&Problem { model, engines: &engines, ..*self })
    }
}

/// What the engines so far have learnt of the states that paths reach, for the searches to estimate from.
#[derive(Clone, Copy, Default)]
pub struct Reach {
    /// At least how many a search holds at once.
    pub states: f64,
    /// At least how many moves it follows, over all steps.
    pub moves: f64,
    /// Whether those are the true figures.
    pub is_whole: bool,
    pub is_acyclic: bool,
    /// Whether they seem to be few of the entries of a table that takes about as long for a move as a search does.
    pub are_few: bool,
}

pub struct Task<'a> {
    pub model: &'a Model<'a>,
    pub steps: Option<&'a Count>,
    pub run: &'a Run<'a>,
    pub reach: Cell<Reach>,
    /// If the paths of every length are wanted: that of those which are arriving.
    #[cfg(not(bitdp_export))]
    pub term: Cell<Option<usize>>,
    pub(super) engines: &'a [&'a dyn Engine],
    /// The best offer so far.
    pub(super) rival: Cell<Option<Estimate>>,
    /// What the engine in hand may still spend.
    pub(super) seconds_left: Cell<f64>,
    pub(super) seconds_spent: Cell<f64>,
    /// What it had spent when its pace was last judged, and the steps that it had taken.
    pub(super) lap: Cell<(f64, i64)>,
}

impl<'a> Task<'a> {
    pub fn new(&Problem { model, steps, engines }: &Problem<'a>, run: &'a Run) -> Self {
        let (reach, rival, seconds_spent, lap) = Default::default();
        #[cfg(not(bitdp_one_thread))]
        run.plan_alike(matches!(model.goal, crate::algebra::Goal::Valued(valuation) if valuation.rounds()));
        let engines =
            &engines[if run.probes().last > 0 { engines.len().saturating_sub(run.probes().last) } else { 0 }..];
        Task {
            model,
            steps,
            run,
            reach,
            #[cfg(not(bitdp_export))]
            term: None.into(),
            engines,
            rival,
            seconds_left: f64::INFINITY.into(),
            seconds_spent,
            lap,
        }
    }

    /// The seconds that a trial may take in all.
    pub fn budget(&self) -> f64 {
        self.rival
            .get()
            .map_or(f64::INFINITY, |rival| rival.seconds * if self.reach.get().are_few { 1.0 } else { TRIAL_SHARE })
    }

    pub fn has_rival_within(&self, seconds: f64) -> bool {
        self.rival.get().is_some_and(|rival| rival.seconds <= seconds)
    }

    /// Counts work by what it usually takes, and not by the clock, so that every run chooses alike.
    #[inline]
    pub fn spend(&self, seconds: f64) -> Attempt<()> {
        self.seconds_left.set(self.seconds_left.get() - seconds);
        self.seconds_spent.set(self.seconds_spent.get() + seconds);
        (self.seconds_left.get() >= 0.0).then_some(()).ok_or(Reason::OutOfTime.into())
    }

    /// What a move takes in a search that lists them in batches.
    pub fn move_seconds(&self) -> f64 {
        MOVE_SECONDS / self.model.traced.map_or(1.0, |_| 3.0)
    }

    /// `spend`, for a state of a search and its moves.
    #[inline]
    pub fn visit(&self, moves: usize) -> Attempt<()> {
        self.spend((moves + 2) as f64 * MOVE_SECONDS)
    }

    /// Ends a trial whose steps to come would take longer than the best offer: if they take `each`, or, once much is
    /// spent, as long as the latest. If they would not, and its layers `are_steady`, it may take them, or as long again.
    pub fn foresee(&self, each: f64, [done, left]: [i64; 2], are_steady: bool) -> Attempt<()> {
        let (seconds, spent) = (each * left as f64, self.seconds_spent.get());
        let is_behind = |rival: f64| {
            let (before, taken) = self.lap.get();
            spent - before > rival / 8.0
                && (self.lap.set((spent, done)), (spent - before) * left as f64 > rival * (done - taken) as f64).1
        };
        match self.rival.get() {
            Some(rival) if seconds > rival.seconds || is_behind(rival.seconds) => return Err(Reason::OutOfTime.into()),
            Some(rival) if are_steady => self
                .seconds_left
                .set(self.seconds_left.get().max(2.0 * seconds).max(spent.clamp(rival.seconds / 4.0, rival.seconds))),
            _ => {}
        }
        Ok(())
    }

    /// Ends a trial whose last layer has taken `each`, if the layers still grow so fast that those at the peak would
    /// take longer than the best offer.
    pub fn foresee_growth(&self, each: f64, growth: f64, left: Option<i64>) -> Attempt<()> {
        let peak =
            each * growth.min(MAX_GROWTH).powi(2) * left.map_or(PEAK_LAYERS, |left| left.min(PEAK_LAYERS)) as f64;
        (!self.has_rival_within(peak) || growth <= 1.0 || self.reach.get().are_few)
            .then_some(())
            .ok_or(Reason::OutOfTime.into())
    }

    /// The offer of an engine that follows each reachable move, in this time.
    pub fn offer_search<T>(&self, per_move: f64, work: impl FnOnce() -> Attempt<T> + 'a) -> Attempt<Offer<'a, T>> {
        let Reach { states, moves, is_whole, .. } = self.reach.get();
        // A search for any path may end at once.
        let moves = if self.model.goal == crate::algebra::Goal::Any && self.steps.is_none() { 0.0 } else { moves };
        let estimate = Estimate { states, seconds: moves * per_move, bytes: states * STATE_BYTES };
        (if is_whole { Offer::sized } else { Offer::search })(estimate, work)
    }

    /// The spec's own ending, with all paths in one row.
    pub fn ending(&self, key: &[u64]) -> Result<Ending> {
        Ok((self.model.accept)(key)?.map(|weight| (0, weight)))
    }

    /// Whether paths of this many steps are to arrive, though they may be short of all.
    #[cfg(not(bitdp_export))]
    pub fn starts_term(&self, steps: i64) -> bool {
        self.term.get().is_some() && (self.term.set(Some(steps as usize)), true).1
    }

    /// For an engine that takes the steps one by one.
    pub fn step_count(&self) -> Result<i64> {
        self.steps.map_or(Ok(0), |steps| big_to_int(steps, self.model.at))
    }

    /// Gives up under the probe that tests the general engines.
    pub fn unless_skipped(&self) -> Attempt<()> {
        (!self.run.probes().fallback).then_some(()).ok_or(Reason::NotOffered.into())
    }
}
