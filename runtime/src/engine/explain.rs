//! What `bitdp explain` prints of an input: the engine that takes it, its cost, and why the others do not.

use super::chooser::Standing;
use super::offer::{Attempt, Estimate, Offer, Reason, Stop, Work};
use super::task::Task;
use crate::base::{error, size_text, ErrorKind};
use std::time::Instant;

/// A search tells its cost only by running, so it runs for about this long.
const SEARCH_SECONDS: f64 = 1.0;

pub(super) fn time_text(seconds: f64) -> String {
    let units = [(3.15e7, "years"), (86400.0, "days"), (3600.0, "hours"), (60.0, "minutes"), (0.5, "s")];
    match units.into_iter().find(|unit| seconds >= 2.0 * unit.0) {
        _ if seconds >= 1e12 => format!("{:.0e} years", seconds / units[0].0),
        Some((length, unit)) => format!("{:.0} {unit}", seconds / length.max(1.0)),
        None => format!("{:.0} ms", (1e3 * seconds).max(1.0)),
    }
}

fn why_not(reason: &Reason, task: &Task) -> Option<String> {
    Some(match reason {
        Reason::NotOffered => return None,
        Reason::Unfit(reason) => reason.to_string(),
        Reason::Fails(error) => format!("an expression fails where no path may go: {error}"),
        Reason::TooLarge(bytes) => task.run.refusal("needs", *bytes).to_string(),
        Reason::RanOutOfMemory(error) => error.to_string(),
        Reason::TooManyStates => "too many states are reachable".into(),
        Reason::Dearer(least) if least.is_normal() => {
            format!("it is estimated at {} or more", time_text(*least))
        }
        Reason::Dearer(_) => "it is not expected to be quicker".into(),
        Reason::OutOfTime => "it is tried first, but does not finish soon".into(),
    })
}

/// Stands in for the work of the engine with this number. The estimate is the text of a cancellation.
pub(super) fn stop<T>(task: &Task, number: usize, offer: Offer<T>, standings: &[Standing<T>]) -> Stop {
    let reasons = standings.iter().map(|standing| match standing {
        Standing::Unasked => None,
        Standing::Offered(offer) => why_not(&Reason::Dearer(offer.estimate.seconds), task),
        Standing::Declined(reason) => why_not(reason, task),
    });
    let search: Option<Search> =
        if let Work::Search(work) = offer.work { Some(Box::new(|| work().map(drop))) } else { None };
    describe(task, task.engines[number].name(), offer.estimate, search, reasons.collect())
}

type Search<'a> = Box<dyn FnOnce() -> Attempt<()> + 'a>;

#[inline(never)]
fn describe(task: &Task, name: &str, estimate: Estimate, search: Option<Search>, reasons: Vec<Option<String>>) -> Stop {
    let (run, Estimate { states, seconds, bytes }) = (task.run, estimate);
    let (states, time, memory) = if let Some(search) = search {
        task.seconds_left.set(task.budget().min(SEARCH_SECONDS));
        let started = Instant::now();
        run.take_record();
        let (outcome, (done, peak)) = (search(), run.take_record());
        let (spent, peak) = (started.elapsed().as_secs_f64(), size_text(peak));
        let (time, memory) = match outcome {
            Ok(()) => (format!("about {}", time_text(spent)), peak),
            Err(Stop::GaveUp(Reason::OutOfTime)) if task.rival.get().is_none() && done > 0.0 => {
                (format!("about {}, at the pace of its start", time_text(spent / done)), peak + " or more")
            }
            Err(Stop::GaveUp(Reason::OutOfTime)) if task.rival.get().is_none() => {
                (format!("over {}", time_text(spent.max(seconds))), peak + " or more")
            }
            Err(stop) => return stop,
        };
        ("those that are reachable".into(), time, memory)
    } else {
        (format!("{states:.0}"), format!("about {}", time_text(seconds)), size_text(bytes))
    };
    let mut text = format!("runs as: {name}\nstates: {states}\ntime: {time}\nmemory: {memory}{}", run.availability());
    let mut named = vec![name];
    for (engine, reason) in task.engines.iter().zip(reasons) {
        if let Some(reason) = reason.filter(|_| !named.contains(&engine.name())) {
            named.push(engine.name());
            text += &format!("\nnot {}: {reason}", engine.name());
        }
    }
    Stop::Failed(error(ErrorKind::Cancelled, text))
}
