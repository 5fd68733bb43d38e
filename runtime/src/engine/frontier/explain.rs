//! What `bitdp explain` prints of an input, as the text of a cancellation.

use super::pace::Pace;
use crate::base::{error, size_text, Error, ErrorKind, Run};
use crate::engine::explain::time_text;
use std::time::Instant;

/// `explain` runs for this many moves, or until it needs this much memory.
pub const TRIAL_MOVES: f64 = 6e7;
pub const TRIAL_BYTES: f64 = 5e8;
const MOVE_OPERATIONS: f64 = 70.0;

fn estimate(shape: String, states: String, seconds: f64, memory: String, run: &Run) -> Error {
    let text = format!(
        "runs as: frontier\nwidth: {shape}\nstates: {states}\ntime: about {}\nmemory: {memory}",
        time_text(seconds)
    );
    error(ErrorKind::Cancelled, text + &run.availability())
}

pub fn of_pass(pace: &Pace, started: Instant, is_whole: bool, run: &Run) -> Error {
    let (seconds, [states, bytes, _]) = (started.elapsed().as_secs_f64(), pace.largest);
    let shape = if pace.steps.iter().any(|step| step.joined.len() > 1) { "a tree" } else { "one frontier" };
    let shape = format!("{}, as {shape}", pace.width());
    if is_whole {
        return estimate(
            shape,
            format!("{states:.0} in the largest table"),
            seconds,
            size_text(run.take_record().1),
            run,
        );
    }
    let (growth, seconds) = (pace.growth(), seconds + run.seconds(MOVE_OPERATIONS * pace.left()));
    let states =
        format!("about {:.1e} in the largest table, going by a trial that reached {states:.0}", states * growth);
    estimate(shape, states, seconds, format!("about {}", size_text(bytes * growth)), run)
}

pub fn of_arrays([work, largest]: [f64; 2], width: usize, run: &Run) -> Error {
    let (states, memory) =
        (format!("{largest:.0} in the largest table"), format!("{} or more", size_text(16.0 * largest)));
    estimate(format!("{width}, in arrays"), states, run.seconds(MOVE_OPERATIONS * work), memory, run)
}
