//! Where the moves cannot be listed: a dense table of the paths into each state, pushed along the model's moves.
//!
//! States are visited by the cells that have changed, and then by their other parts. That this order follows every
//! move is checked as it goes.

use super::Lattice;
use crate::algebra::{Answer, Pass, Semiring};
use crate::base::{reserve, Buffer};
use crate::engine::{offer_table, require, Attempt, Engine, Estimate, Offer, Task};
use crate::state::Part;

/// An entry of the table takes at most this, and a move this long.
const ENTRY_BYTES: f64 = 36.0;
const MOVE_SECONDS: f64 = 8e-9;

pub struct Unlisted<'a> {
    pub lattice: &'a Lattice<'a>,
}

impl Engine for Unlisted<'_> {
    fn name(&self) -> &'static str {
        "lattice"
    }

    fn offer_answer<'a>(&'a self, task: &'a Task) -> Attempt<Offer<'a, Answer>> {
        let (lattice, states) = (self.lattice, 2f64.powi(self.lattice.bits as i32));
        let seconds = states * MOVE_SECONDS * (1.0 + f64::from(lattice.mask.width()) / 2.0);
        let estimate = Estimate { states, seconds, bytes: states * ENTRY_BYTES };
        offer_table(task, lattice.mask, estimate, move || task.model.goal.evaluate(&mut (lattice, task)))
    }
}

impl Pass for (&Lattice<'_>, &Task<'_>) {
    type Output = Attempt<Answer>;
    const STARTS_NARROW: bool = false;

    fn evaluate<S: Semiring>(&mut self, ring: S) -> Attempt<Answer> {
        walk(ring, self.0, self.1)
    }
}

/// The table fits in memory, so a key has fewer than 64 bits.
fn walk<S: Semiring>(ring: S, lattice: &Lattice, &Task { model, steps, run, .. }: &Task) -> Attempt<Answer> {
    let (mut moves, len) = (model.start_moves(run)?, 1usize << lattice.bits);
    let (width, shift, bits) = (lattice.mask.width(), lattice.mask.shift(), lattice.bits as u32);
    let first = moves.iter().next().map_or(0, |(key, _)| lattice.mask.get(key).0 as u64);
    let all = (1 << width) - 1;
    let first = if moves.iter().count() == 1 { first } else { all * u64::from(2 * first.count_ones() > width) };
    // Rotating a key puts its mask on top.
    let rotate = |key: u64, by: u32| (key << by | key >> (bits - by)) & (len as u64 - 1);
    let place = |key: &[u64]| rotate(key[0] ^ first << shift, bits - shift - width) as usize;
    let last = steps.map(|steps| steps.to_i64().unwrap_or(i64::MAX));
    let (mut totals, mut lease) = (Vec::new(), run.lease(0)?);
    reserve(&mut totals, len as u128, &mut lease)?;
    totals.resize(len, ring.zero());
    // One more than the step at which a state is reached, or 0.
    let mut marks = Buffer::<u32>::new(len as u128, run)?;
    let (mut total, mut paths, mut from, mut mark) = (ring.zero(), ring.one(), None, 1);
    let (mut stalled, mut negative) = (false, false);
    loop {
        for (key, weight) in moves.iter() {
            let target = place(key);
            negative |= weight < 0 && from.is_some();
            if Some(target) > from && (marks[target] == 0 || marks[target] == mark) {
                marks[target] = mark;
                ring.extend(&mut totals[target], &paths, weight);
            } else {
                stalled = Some(target) == from && last.is_none() && model.goal.allows_cycles();
                require(stalled, "a move leads backwards, or a state is reached at two steps")?;
            }
        }
        let Some(state) = (from.map_or(0, |from| from + 1)..len).find(|&state| marks[state] != 0) else {
            return require(!(stalled && negative), "a cycle may be negative").map(|()| ring.answer(&total));
        };
        if from.unwrap_or(0) >> 12 != state >> 12 {
            run.tick(Some(state as f64 / len as f64))?;
        }
        let (key, step) = ([rotate(state as u64, shift + width) ^ first << shift], i64::from(marks[state] - 1));
        (paths, from) = (std::mem::replace(&mut totals[state], ring.zero()), Some(state));
        mark = marks[state] + u32::from(last.is_some());
        if S::heap_bytes(&paths) > 0 {
            lease.grow(S::heap_bytes(&paths) as u128)?;
        }
        moves.entries.truncate(0);
        if last != Some(step) {
            model.expand(&key, step, &mut moves)?;
        }
        if let Some(weight) = if last.unwrap_or(0) == step { (model.accept)(&key)? } else { None } {
            ring.extend(&mut total, &paths, weight);
        }
    }
}
