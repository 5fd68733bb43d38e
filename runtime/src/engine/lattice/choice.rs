//! Decides between a dense table and a search of only the reachable states.

use super::Lattice;
use crate::algebra::Answer;
use crate::base::{error, ErrorKind, Result, Run};
use crate::state::{Expand, Model, Moves, Part};
use std::cell::Cell;

/// A table of this little work takes milliseconds, so nothing else is considered.
const SMALL_WORK: f64 = 3e7;
/// What a search takes for a move, in operations, and for a state, in bytes.
const MOVE_WORK: f64 = 100.0;
const STATE_BYTES: f64 = 24.0;
/// A search that is only tried may take this share of the table's time.
const TRIAL_SHARE: f64 = 0.25;
const PLAYS: usize = 16;

pub(crate) struct Dense<'a> {
    pub plan: &'static str,
    pub states: f64,
    pub work: f64,
    pub bytes: f64,
    pub solve: &'a dyn Fn() -> Result<Answer>,
}

/// Estimates of lower bounds on the reachable states and on their moves.
///
/// A play takes a move that changes no spared cell and tosses a coin: it makes the move, or spares one of its cells
/// for ever. No two series of tosses end in the same mask, so the mean of 2 to their length counts distinct states.
fn reachable(model: &Model, lattice: &Lattice, run: &Run) -> Result<(f64, f64)> {
    let (starts, mut moves) = (model.start_moves(run)?, Moves::new(model.words, run)?);
    let Some((start, _)) = starts.iter().next() else { return Ok((0.0, 0.0)) };
    let longest = lattice.steps.and_then(|steps| steps.to_i64()).unwrap_or(i64::MAX);
    let (mut random, mut states, mut listed, mut visited) = (0x9e37_79b9_7f4a_7c15u64, 0.0, 0, 1);
    for _ in 0..PLAYS {
        let (mut key, mut settled, mut ends, mut step) = (start.to_vec(), 0, 1.0, 0);
        while step < longest && listed < 1 << 20 {
            model.expand(&key, lattice.steps.map_or(0, |_| step), &mut moves)?;
            (listed, visited, step) = (listed + moves.iter().count(), visited + 1, step + 1);
            let mask = lattice.mask.get(&key);
            let mut options: Vec<_> =
                moves.iter().map(|(target, _)| ((lattice.mask.get(target) ^ mask).0, target)).collect();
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
    }
    Ok((states, states * listed as f64 / f64::from(visited)))
}

/// Whether a table fits, and is sure to be no slower than a search.
pub(super) fn is_dense(model: &Model, lattice: &Lattice, work: f64, bytes: f64, run: &Run) -> Result<bool> {
    let small = work <= SMALL_WORK || run.probes().eager;
    Ok(run.has_room(bytes as u128) && (small || reachable(model, lattice, run)?.1 * MOVE_WORK >= work * TRIAL_SHARE))
}

pub(crate) fn choose(
    model: &Model,
    lattice: &Lattice,
    dense: Dense,
    search: &dyn Fn(&Model) -> Result<Answer>,
    run: &Run,
) -> Result<Answer> {
    let announce = || run.announce(dense.plan, Some([dense.states, dense.work, dense.bytes]));
    let (fits, solve) = (run.has_room(dense.bytes as u128), || announce().and_then(|()| (dense.solve)()));
    if fits && (dense.work <= SMALL_WORK || run.probes().eager) {
        return solve();
    }
    let ((states, moves), budget) = (reachable(model, lattice, run)?, dense.work * TRIAL_SHARE / MOVE_WORK);
    // A search by steps holds two layers, and not all states.
    let needed = states * STATE_BYTES / lattice.steps.map_or(1.0, |_| f64::from(lattice.mask.width() + 1));
    match (fits, run.has_room(needed as u128)) {
        (false, false) => announce().and_then(|()| Err(run.refusal("needs", dense.bytes.min(needed)))),
        (false, true) => search(model),
        (true, true) if moves < budget => {
            let left = Cell::new(budget);
            let limited = |key: &[u64], step: i64, moves: &mut Moves| {
                let before = moves.entries.len();
                model.moves.append(key, step, moves)?;
                left.set(left.get() - ((moves.entries.len() - before) / (model.words + 1) + 2) as f64);
                (left.get() > 0.0).then_some(()).ok_or_else(|| error(ErrorKind::Memory, String::new()))
            };
            match search(&Model { moves: Expand::Local { append: &limited }, ..*model }) {
                Err(error) if error.kind() == ErrorKind::Memory => solve(),
                result => result,
            }
        }
        (true, _) => solve(),
    }
}
