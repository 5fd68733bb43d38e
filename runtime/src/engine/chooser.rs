//! Gives a task to the engine with the least estimated time, and to the next if that one gives up.
//!
//! Engines are asked in their order, until an offer is brief. A search knows only the least that it can take. If that is
//! well below the best offer, the search is tried for a share of that offer's time.

use super::offer::{Attempt, Engine, Offer, Reason, Stop, Work};
use super::task::{Problem, Task, BRIEF_SECONDS};
use crate::algebra::Answer;
use crate::base::{Error, Result, Run};

pub fn solve(problem: &Problem, run: &Run) -> Result<Answer> {
    #[cfg(not(bitdp_export))]
    if let Some(answer) = super::terms::known_answer(problem, run) {
        return Ok(answer);
    }
    let task = &Task::new(problem, run);
    choose(task, &|engine| engine.offer_answer(task))
}

/// Where an engine stands.
pub(super) enum Standing<'a, T> {
    Unasked,
    Offered(Offer<'a, T>),
    Declined(Reason),
}

type Ask<'a, 'b, T> = &'b dyn Fn(&'a dyn Engine) -> Attempt<Offer<'a, T>>;

pub fn choose<'a, T>(task: &'a Task, ask: Ask<'a, '_, T>) -> Result<T> {
    let (run, mut has_tried) = (task.run, false);
    let mut standings: Vec<Standing<T>> = task.engines.iter().map(|_| Standing::Unasked).collect();
    loop {
        run.tick(None)?;
        let offers = standings.iter().enumerate().filter_map(|(number, standing)| match standing {
            Standing::Offered(offer) => Some((number, offer.estimate)),
            _ => None,
        });
        let best = offers.min_by(|a, b| a.1.seconds.total_cmp(&b.1.seconds));
        let is_settled = best.is_some_and(|(_, best)| best.seconds <= BRIEF_SECONDS || run.probes().eager);
        let unasked = standings.iter().position(|standing| matches!(standing, Standing::Unasked));
        let Some(number) = unasked.filter(|_| !is_settled).or(best.map(|best| best.0)) else {
            return Err(refusal(standings, run));
        };
        task.rival.set(best.filter(|best| best.0 != number).map(|best| best.1));
        task.seconds_left.set(task.budget());
        task.seconds_spent.set(0.0);
        task.lap.take();
        let outcome = match std::mem::replace(&mut standings[number], Standing::Unasked) {
            Standing::Offered(offer) => {
                // Whatever comes of this, those that lost to it deserve another look.
                let attempt = take(task, number, offer, &standings);
                has_tried = false;
                for standing in &mut standings {
                    if let Standing::Declined(Reason::Dearer(_) | Reason::OutOfTime) = standing {
                        *standing = Standing::Unasked;
                    }
                }
                attempt
            }
            _ => ask(task.engines[number]).map(Step::Offered),
        };
        let outcome = outcome.and_then(|step| match step {
            Step::Offered(offer) if !run.has_room(offer.estimate.bytes as u128) => {
                Err(Reason::TooLarge(offer.estimate.bytes).into())
            }
            Step::Offered(offer @ Offer { work: Work::Search(_), .. }) => {
                let is_trial = task.rival.get().is_some();
                if is_trial && (has_tried || offer.estimate.seconds >= task.budget()) {
                    has_tried = true;
                    return Err(Reason::Dearer(offer.estimate.seconds).into());
                }
                // One that gives up for another reason says nothing of the next.
                let attempt = take(task, number, offer, &standings);
                has_tried = is_trial && matches!(attempt, Err(Stop::GaveUp(Reason::OutOfTime)));
                attempt
            }
            step => Ok(step),
        });
        standings[number] = match outcome {
            Ok(Step::Done(found)) => return Ok(found),
            Ok(Step::Offered(offer)) => Standing::Offered(offer),
            Err(Stop::Failed(error)) => return Err(error),
            Err(Stop::GaveUp(Reason::TooManyStates)) if best.is_none() && standings.iter().any(lacks_memory) => {
                return Err(refusal(standings, run));
            }
            Err(Stop::GaveUp(reason)) => Standing::Declined(reason),
        };
    }
}

pub(super) enum Step<'a, T> {
    Offered(Offer<'a, T>),
    Done(T),
}

/// Does the work of the engine with this number.
fn take<'a, T>(task: &Task, _number: usize, offer: Offer<'a, T>, _standings: &[Standing<T>]) -> Attempt<Step<'a, T>> {
    match offer.work {
        Work::Planning(plan) => plan().map(Step::Offered),
        #[cfg(not(bitdp_export))]
        _ if task.run.probes().estimate => Err(super::explain::stop(task, _number, offer, _standings)),
        Work::Sized(work) | Work::Search(work) => work().map(Step::Done),
    }
}

fn lacks_memory<T>(standing: &Standing<T>) -> bool {
    matches!(standing, Standing::Declined(Reason::TooLarge(_) | Reason::RanOutOfMemory(_)))
}

/// The last engine takes any input that fits. If it has run, its figure is the truest; otherwise the first's is.
fn refusal<T>(mut standings: Vec<Standing<T>>, run: &Run) -> Error {
    if let Some(Standing::Declined(Reason::RanOutOfMemory(_))) = standings.last() {
        standings.reverse();
    }
    match standings.into_iter().find(lacks_memory) {
        Some(Standing::Declined(Reason::RanOutOfMemory(error))) => error,
        Some(Standing::Declined(Reason::TooLarge(bytes))) => run.refusal("needs", bytes),
        _ => unreachable!("only memory stops the last engine"),
    }
}
