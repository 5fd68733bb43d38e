//! Chooses among orders, and between hashed tables and arrays, while a pass runs.
//!
//! The pass starts at once, on the best first guess. Each time that its moves have doubled there is a *review*, which spends
//! a share of them on searching for orders and on trying rivals, and starts again if one is sure to pay. All is counted in
//! moves and not timed, so that every run chooses alike.

use super::dense::{last_array, work_of};
use super::groups::Groups;
use super::pace::Pace;
use super::pass::{attempt, Record, Report};
use super::plan::Plan;
use super::search::{Candidate, Search};

use super::table::Table;
use super::totals::Numbers;
use crate::algebra::Goal;
use crate::base::{error, size_text, Error, ErrorKind, Result, Run};
use crate::rules::Factors;

const FIRST_REVIEW: f64 = 5e4;
/// The looks at a node that the search takes for each move that is left, and at most for each that has been made.
const EFFORT: [f64; 2] = [0.15, 3.0];
/// A rival's trial takes at most this share of the moves that are left.
const TRIAL_SHARE: f64 = 1.0 / 24.0;
const MAX_RIVALS: usize = 3;
/// A new start must take at most this share of what is left.
const WORTHWHILE: f64 = 0.7;
/// Arrays are taken once the hashed tables have had this share of their work, since those may yet turn out sparse.
const PATIENCE: f64 = 1.0 / 32.0;
/// A move into a hashed table of more states takes about twice as long.
const CACHED_STATES: f64 = 1e5;
/// The fewest states that a refusal is extrapolated from.
const TELLING_STATES: f64 = 1e6;

enum Way {
    Hashed(Candidate),
    /// With its work, its largest array, and its width.
    Arrays(Box<Plan>, [f64; 2], usize),
}

struct Chooser<'a> {
    groups: &'a Groups<'a>,
    goal: Goal,
    numbers: &'a dyn Numbers,
    run: &'a Run<'a>,
    search: Search,
    /// The moves of all passes and trials, and those at which the next review is due.
    spent: f64,
    review: f64,
    /// It falls with each review whose search finds nothing.
    eagerness: f64,
    /// The moves that the last trials were given.
    trial: f64,
    /// At each review of the pass in hand: its work so far, and the estimate of all of it.
    estimates: Vec<[f64; 2]>,
    /// The best plan for arrays, and the work in the model of the orders that have been priced for that.
    arrays: Option<Way>,
    priced: Vec<f64>,
}

impl Chooser<'_> {
    fn plan(&self, candidate: &Candidate, for_arrays: bool) -> Result<(Plan, Pace)> {
        self.search.plan(candidate, self.groups, self.goal, for_arrays).map(|(plan, steps)| (plan, Pace::new(steps)))
    }

    fn arrays_of(&self, candidate: &Candidate) -> Result<Option<Way>> {
        if !self.groups.factors.partitions.is_empty() || self.groups.factors.needs_states || self.run.probes().fallback
        {
            return Ok(None);
        }
        let (plan, pace) = self.plan(candidate, true)?;
        let (work, largest) = work_of(&plan);
        Ok(self.run.has_room((48.0 * largest) as u128).then(|| Way::Arrays(plan.into(), [work, largest], pace.width())))
    }

    fn array_work(&self) -> f64 {
        if let Some(Way::Arrays(_, [work, _], _)) = self.arrays {
            return work;
        }
        f64::INFINITY
    }

    fn price_arrays(&mut self) -> Result<()> {
        let candidates = self.search.rivals(None);
        for candidate in candidates.iter().filter(|own| own.work < 1e3 * candidates[0].work && own.work < 1e13) {
            if !self.priced.contains(&candidate.work) {
                self.priced.push(candidate.work);
                let own = self
                    .arrays_of(candidate)?
                    .filter(|own| matches!(own, Way::Arrays(_, [work, _], _) if *work < self.array_work()));
                self.arrays = own.or(self.arrays.take());
            }
        }
        Ok(())
    }

    /// Runs an order for some moves, and says how many it would take in all.
    fn try_out(&mut self, candidate: &Candidate, moves: f64) -> Result<f64> {
        let (plan, mut pace) = self.plan(candidate, false)?;
        let watch = &mut |report: Report| {
            report.progress().into_iter().for_each(|progress| pace.note(progress));
            Ok(pace.work < moves)
        };
        match attempt(&plan, self.numbers, watch, self.run) {
            Err(cause) if cause.kind() != ErrorKind::Memory => Err(cause),
            Err(_) => Ok(f64::INFINITY),
            _ => Ok(pace.work + pace.left()),
        }
    }

    /// The way to start again with, if one pays.
    fn reviewed(&mut self, own: &Candidate, pace: &Pace) -> Result<Option<Way>> {
        let (left, scale, before) = (pace.left(), pace.scale(), self.search.best().work);
        self.estimates.push([pace.work, pace.work + left]);
        let aim = left.min(self.array_work());
        self.search.improve(self.eagerness * (EFFORT[0] * aim).min(EFFORT[1] * self.spent), own.kind);
        self.eagerness = if self.search.best().work < 0.9 * before { 1.0 } else { (self.eagerness * 0.7).max(0.1) };
        self.review = 2.0 * self.spent;
        // Planning takes about as long as a hundred moves for each node.
        let planning = 100.0 * (own.order.len() + self.groups.entities.len()) as f64;
        if left > 16.0 * planning {
            self.price_arrays()?;
        }
        // An order that has come from this one by small changes is taken at its word, and others are tried.
        let heir = self.search.of_kind(own.kind).clone();
        let mut best =
            (if heir.work < own.work { scale.moves(&self.search.steps_of(&heir)) } else { f64::INFINITY }, heir);
        let moves = self.spent.min(TRIAL_SHARE * left.min(self.array_work()));
        if moves > planning
            && moves > 4.0 * self.trial
            && (moves < self.spent || moves > 16.0 * self.trial.max(FIRST_REVIEW / 8.0))
        {
            self.trial = moves;
            // A short trial is likely to be as hopeful as this pass was at that length.
            let then = self.estimates.iter().rev().find(|own| own[0] <= moves).unwrap_or(&self.estimates[0])[1];
            let hope = ((pace.work + left) / then).max(1.0);
            // Halves fill their range, as the model takes states to. So it ranks orders of one hypergraph better than a trial.
            let may_win = |rival: &Candidate| !(pace.is_in_halves() && rival.is_like(own) && rival.work > own.work);
            for rival in self.search.rivals(Some(own)).into_iter().take(MAX_RIVALS).filter(may_win) {
                let work = hope * self.try_out(&rival, moves)?;
                best = if work < best.0 { (work, rival) } else { best };
            }
        }
        let slowness = if pace.largest[0] > CACHED_STATES { 2.0 } else { 1.0 };
        if self.array_work() < slowness * best.0.min(left) && PATIENCE * self.array_work() < self.spent {
            return Ok(self.arrays.take());
        } else if best.0 < WORTHWHILE * left {
            return Ok(Some(Way::Hashed(best.1)));
        }
        // The further the estimate reaches past what has been seen, the further it must be past the memory.
        let ([states, bytes, _], growth) = (pace.largest, pace.growth());
        if states >= TELLING_STATES
            && self.arrays.is_none()
            && !self.run.has_room((bytes * (growth / 16.0).sqrt()) as u128)
        {
            let (needs, has) = (size_text(bytes * growth), self.run.availability());
            return Err(error(
                ErrorKind::Memory,
                format!("not enough memory: this would need about {}{}", { needs }, { has }),
            ));
        }
        Ok(None)
    }

    /// Its plan and its last table, unless a review finds a better way.
    fn hashed<'r>(
        &mut self,
        own: &Candidate,
        record: Record,
        run: &'r Run,
    ) -> Result<std::result::Result<(Plan, Table<'r>), Way>> {
        let ((plan, mut pace), mut better) = (self.plan(own, false)?, None);
        let all: f64 = pace.steps.iter().map(|step| step.work).sum();
        let done: Vec<f64> =
            pace.steps.iter().scan(0.0, |sum, step| Some(std::mem::replace(sum, *sum + step.work) / all)).collect();
        #[cfg(not(bitdp_export))]
        let started = std::time::Instant::now();
        record(None)?;
        self.estimates.clear();
        let numbers = self.numbers;
        let watch = &mut |report: Report| {
            record(Some(report))?;
            let Some(progress) = report.progress() else { return Ok(true) };
            self.spent -= pace.work;
            pace.note(progress);
            self.spent += pace.work;
            run.tick(Some(done[pace.place]))?;
            #[cfg(not(bitdp_export))]
            if run.probes().estimate
                && (self.spent > super::explain::TRIAL_MOVES || progress.bytes > super::explain::TRIAL_BYTES)
            {
                return Err(super::explain::of_pass(&pace, started, false, run));
            }
            better = if self.spent < self.review { None } else { self.reviewed(own, &pace)? };
            Ok(better.is_none())
        };
        match (attempt(&plan, numbers, watch, run), better) {
            #[cfg(not(bitdp_export))]
            (Ok(Some(_)), _) if run.probes().estimate => Err(super::explain::of_pass(&pace, started, true, run)),
            (Ok(table), better) => Ok(better.map_or_else(|| Ok((plan, table.unwrap_or_default())), Err)),
            (Err(cause), _) if cause.kind() == ErrorKind::Memory => {
                self.arrays.take().map(Err).ok_or_else(|| too_wide(pace.width(), cause))
            }
            (Err(cause), _) => Err(cause),
        }
    }
}

fn too_wide(width: usize, cause: Error) -> Error {
    error(ErrorKind::Memory, format!("the narrowest order found has width {}: {}", { width }, { cause }))
}

pub fn last_table<'a>(
    factors: &Factors,
    goal: Goal,
    numbers: &dyn Numbers,
    record: Record,
    run: &'a Run,
) -> Result<(Plan, Table<'a>)> {
    let (groups, probes) = (&Groups::new(factors), run.probes());
    let shuffled = (probes.last > 0 || probes.forced_rows).then(|| Search::shuffled(groups, probes.last)).flatten();
    let (search, arrays, priced) = (shuffled.unwrap_or_else(|| Search::new(groups)), None, Vec::new());
    let mut chooser = Chooser {
        groups,
        goal,
        numbers,
        run,
        search,
        spent: 0.0,
        review: FIRST_REVIEW,
        eagerness: 1.0,
        trial: 0.0,
        estimates: Vec::new(),
        arrays,
        priced,
    };
    let best = chooser.search.best().clone();
    let eager = if probes.eager && probes.last % 2 == 0 { chooser.arrays_of(&best)? } else { None };
    let mut way =
        eager.filter(|own| matches!(own, Way::Arrays(_, [work, _], _) if *work < 1e7)).unwrap_or(Way::Hashed(best));
    loop {
        way = match way {
            #[cfg(not(bitdp_export))]
            Way::Arrays(_, size, width) if probes.estimate => return Err(super::explain::of_arrays(size, width, run)),
            Way::Arrays(plan, ..) => return last_array(&plan, numbers, run).map(|table| (*plan, table)),
            Way::Hashed(candidate) => match chooser.hashed(&candidate, record, run)? {
                Ok(found) => return Ok(found),
                Err(better) => better,
            },
        }
    }
}
