//! `min` where no move has a negative weight: the states whose distance has fallen are expanded in batches.
//!
//! Once states come back, only the nearest are taken, as in Dijkstra's method.

use super::distances::{Distances, AHEAD, FAR};
use crate::algebra::{Answer, Best, Semiring, NO_PATH};
use crate::base::Stack;
use crate::engine::{require, Attempt, Task};
use crate::state::{Index, Lister};

/// The fewest states that are expanded together, if as many wait, and the most that are listed at once.
const BATCH: (usize, usize) = (512, 1 << 16);

/// With `only_rises`, no weight of a move or of an ending is negative, so the search may stop early.
pub(super) fn nearest(task: &Task, only_rises: bool) -> Attempt<Answer> {
    let (model, run, ring) = (task.model, task.run, Best { sign: task.model.goal.sign() });
    let (mut distances, mut lister) = (Distances::new(run)?, Lister::new(model, 0, run));
    // A longer key is known by its number.
    let mut numbers = (model.words > 1).then(|| Index::new(model.words, run)).transpose()?;
    // A state waits once for each time that its distance fell, and only the last counts.
    let (mut waiting, mut batch) = (Stack::<(i64, u64)>::new(run)?, Stack::new(run)?);
    let (mut keys, mut taken, mut best, mut expanded) = (Stack::new(run)?, Stack::new(run)?, NO_PATH, 0);
    for (key, weight) in model.start_moves(run)?.iter() {
        let state = numbers.as_mut().map_or(Ok(key[0]), |numbers| numbers.insert(key).map(|found| found.0 as u64))?;
        let distance = weight * ring.sign;
        require(distance < FAR, "its sums are too large")?;
        distances.lower(&[(distance, state)], &mut waiting)?;
    }
    let mut offers = Stack::new(run)?;
    while !waiting.is_empty() {
        let mut first = 0;
        if 8 * distances.come_back > distances.len && waiting.len() > BATCH.0 {
            first = waiting.len() - (waiting.len() / 8).max(BATCH.0);
            waiting.select_nth_unstable_by_key(first, |waits| !waits.0);
        }
        if first == 0 {
            std::mem::swap(&mut waiting, &mut batch);
        } else {
            batch.truncate(0);
            waiting[first..].iter().try_for_each(|&waits| batch.push(waits))?;
        }
        waiting.truncate(first);
        for batch in batch.chunks(BATCH.1) {
            keys.truncate(0);
            taken.truncate(0);
            for (place, (distance, state)) in batch.iter().enumerate() {
                batch.get(place + AHEAD).iter().for_each(|next| distances.foresee(next.1));
                let key = numbers.as_ref().map_or(std::slice::from_ref(state), |numbers| numbers.key(*state as usize));
                if distances.is_least(*state, *distance) && (!only_rises || i128::from(*distance) < best) {
                    key.iter().try_for_each(|&word| keys.push(word))?;
                    taken.push(*distance)?;
                }
            }
            lister.endings(&keys, &mut |state, weight| ring.extend(&mut best, &taken[state].into(), weight))?;
            expanded += taken.len();
            require(expanded <= 4 * distances.len, "distances fall too often")?;
            lister.list(&keys, 0, numbers.as_mut(), &mut |found| {
                let (taken, sign) = (&taken[..], ring.sign);
                offers.fill_to(found.targets.len(), (0, 0))?;
                let (offers, mut signs, mut farthest) = (&mut offers[..found.targets.len()], 0, 0);
                for (offer, (source, target, own)) in offers.iter_mut().zip(found.iter()) {
                    *offer = (taken[source].saturating_add(own * sign), target as u64);
                    (signs, farthest) = (signs | own, farthest.max(offer.0));
                }
                require(signs >= 0 && farthest < FAR, "a weight is negative, or a sum too large")?;
                let before = distances.seconds();
                distances.lower(offers, &mut waiting)?;
                task.spend(found.seconds + distances.seconds() - before)
            })?;
        }
    }
    Ok(ring.answer(&best))
}
