//! Tells from a few random plays whether a search might beat a dense table over a mask whose cells change once.

use super::offer::{Attempt, Estimate, Offer};
use super::task::{Reach, Task, BRIEF_SECONDS};
use crate::base::Result;
use crate::state::{MaskPart, Moves, Part};

const PLAYS: usize = 16;

/// Estimates of lower bounds on the reachable states and on their moves.
///
/// A play takes a move that changes no spared cell and tosses a coin: it makes the move, or spares one of its cells
/// for ever. No two series of tosses end in the same mask, so the mean of 2 to their length counts distinct states.
fn reachable(&Task { model, steps, run, .. }: &Task, part: &MaskPart) -> Result<(f64, f64)> {
    let (starts, mut moves) = (model.start_moves(run)?, Moves::new(model.words, run)?);
    let Some((start, _)) = starts.iter().next() else { return Ok((0.0, 0.0)) };
    let longest = steps.and_then(|steps| steps.to_i64()).unwrap_or(i64::MAX);
    let (mut random, mut states, mut all_moves, mut listed) = (0x9e37_79b9_7f4a_7c15u64, 0.0, 0.0, 0);
    for _ in 0..PLAYS {
        let (mut key, mut settled, mut ends, mut step) = (start.to_vec(), 0, 1.0, 0);
        while step < longest && listed < 1 << 20 {
            model.expand(&key, steps.map_or(0, |_| step), &mut moves)?;
            (listed, step) = (listed + moves.iter().len(), step + 1);
            let mask = part.get(&key);
            let mut options: Vec<_> = moves.iter().map(|(target, _)| ((part.get(target) ^ mask).0, target)).collect();
            options.sort_by_key(|(cells, _)| cells.count_ones());
            let made = options.into_iter().find(|&(cells, _)| {
                if cells == 0 || cells & settled != 0 {
                    return false;
                }
                random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                settled |= if random >> 63 == 1 { cells } else { cells & cells.wrapping_neg() };
                ends *= 2.0;
                random >> 63 == 1
            });
            let Some((_, target)) = made else { break };
            key.copy_from_slice(target);
        }
        states += ends / PLAYS as f64;
        all_moves += ends / PLAYS as f64 * moves.iter().len() as f64;
    }
    Ok((states, all_moves))
}

/// `Offer::sized`, which first tells the searches what they would face, unless they will not be asked.
pub fn offer_table<'a, T>(
    task: &Task,
    mask: &MaskPart,
    estimate: Estimate,
    work: impl FnOnce() -> Attempt<T> + 'a,
) -> Attempt<Offer<'a, T>> {
    let is_brief = estimate.seconds <= BRIEF_SECONDS || task.run.probes().eager;
    if task.reach.get().states == 0.0 && !(is_brief && task.run.has_room(estimate.bytes as u128)) {
        let (states, moves) = reachable(task, mask)?;
        // A search by steps holds two layers, and not all states.
        let states = states / task.steps.map_or(1.0, |_| f64::from(mask.width() + 1));
        task.reach.set(Reach { states, moves, ..task.reach.get() });
    }
    Offer::sized(estimate, work)
}
