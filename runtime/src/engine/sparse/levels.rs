//! `min` where all starts weigh the same, and the moves do too or weigh little: a breadth-first search, with a bucket
//! for each distance ahead. `any` takes the latest states first, and so goes deep.

use super::seen::Seen;
use super::SparsePaths;
use crate::algebra::{Answer, Best, Goal, Semiring, NO_PATH};
use crate::base::Stack;
use crate::engine::{require, Attempt, Reason, Stop, Task};
use crate::state::{Index, Lister};

/// The states that `any` expands together.
const DEEP_BATCH: usize = 1024;
/// Into how many parts a level is cut, after each of which the search may end, and the fewest states of one.
const PARTS: (usize, usize) = (16, 2048);
/// Weights that differ are below this.
const BUCKETS: usize = 16;
/// The buckets may hold this many keys, and a few more for each state.
const MAX_DEFERRED: (usize, usize) = (1 << 20, 2);
const UNEVEN: &str = "the weights differ much, or are negative";

pub(super) fn breadth_first(task: &Task, paths: &SparsePaths) -> Attempt<Answer> {
    let mut least = None;
    loop {
        let assumed = least;
        match search(task, paths, &mut least) {
            Err(Stop::GaveUp(Reason::Unfit(_))) if least != assumed => {}
            outcome => return outcome,
        }
    }
}

/// All moves are taken to weigh the same or, with `least`, at least that much: 1 or 0. A target of the lightest kind of
/// move is known at once to be as near as it can be. The search gives up if it has to lower `least`.
fn search(task: &Task, &SparsePaths { only_rises, is_even }: &SparsePaths, least: &mut Option<i64>) -> Attempt<Answer> {
    let (model, run, ring, words) = (task.model, task.run, Best { sign: task.model.goal.sign() }, task.model.words);
    let (mut seen, mut lister) = (Seen::new(run)?, Lister::new(model, 0, run));
    #[cfg(not(bitdp_without = "lanes"))]
    (lister.has_sources = false);
    let mut long = (words > 1).then(|| Index::new(words, run)).transpose()?;
    let (mut waiting, mut level, starts) = (Stack::new(run)?, Stack::new(run)?, model.start_moves(run)?);
    let (mut distance, mut common, mut best) =
        (starts.iter().next().map_or(0, |first| ring.weight(first.1)), *least, NO_PATH);
    let mut buckets = (0..BUCKETS).map(|_| Stack::new(run)).collect::<Result<Vec<Stack<i64>>, _>>()?;
    let (mut lightest, too_wide) = (Stack::new(run)?, || Reason::Unfit("a part of the state takes a whole word"));
    for (key, weight) in starts.iter() {
        require(ring.weight(weight) == distance, UNEVEN)?;
        match &mut long {
            Some(long) => {
                key.iter().take(words * usize::from(long.insert(key)?.1)).try_for_each(|&word| waiting.push(word))?
            }
            None => seen.add(&[key[0] as i64], &mut waiting)?.ok_or_else(too_wide)?,
        }
    }
    // The words of `waiting` whose endings have been counted.
    let (stops_within, mut ended) = (only_rises && is_even && model.goal == Goal::Min, 0);
    while !waiting.is_empty() || buckets.iter().any(|bucket| !bucket.is_empty()) {
        let first = if model.goal == Goal::Any { waiting.len().saturating_sub(words * DEEP_BATCH) } else { 0 };
        level.truncate(0);
        if first == 0 {
            std::mem::swap(&mut waiting, &mut level);
        }
        waiting[first..].iter().try_for_each(|&word| level.push(word))?;
        waiting.truncate(first);
        lister.endings(&level[std::mem::take(&mut ended)..], &mut |_, weight| {
            ring.extend(&mut best, &distance, weight)
        })?;
        if only_rises && best <= distance {
            break;
        }
        let fewest = if run.probes().eager { 1 } else { PARTS.1 };
        let part = if stops_within { words * (level.len() / words / PARTS.0).max(fewest) } else { usize::MAX };
        for keys in level.chunks(part) {
            let known = long.as_ref().map_or(0, |long| long.keys().len());
            lister.list(keys, 0, long.as_mut(), &mut |found| {
                let weight = found.weights.first().map_or(0, |&first| *common.get_or_insert(first * ring.sign));
                let mut targets = found.targets;
                let others = if is_even { &[] } else { found.weights };
                if ring.sign != 0 && others.iter().fold(weight >> 63, |differing, own| differing | own ^ weight) != 0 {
                    let ones = found.weights.iter().fold(weight, |ones, own| ones | own);
                    require(words == 1 && (0..BUCKETS as i64).contains(&ones), UNEVEN)?;
                    let lower = Some(i64::from(weight != 0 && !found.weights.contains(&0)));
                    require(std::mem::replace(least, lower) == lower, UNEVEN)?;
                    lightest.truncate(0);
                    for (&target, &own) in targets.iter().zip(found.weights) {
                        (if own == weight { &mut lightest } else { &mut buckets[own as usize] }).push(target)?;
                    }
                    let deferred = buckets.iter().map(|bucket| bucket.len()).sum::<usize>();
                    require(deferred <= MAX_DEFERRED.0 + MAX_DEFERRED.1 * seen.len, UNEVEN)?;
                    targets = &lightest;
                }
                if words == 1 {
                    seen.add(targets, &mut waiting)?.ok_or_else(too_wide)?;
                }
                task.spend(found.seconds)
            })?;
            long.iter().flat_map(|long| &long.keys()[known..]).try_for_each(|&word| waiting.push(word))?;
            if stops_within {
                let next = distance + i128::from(common.unwrap_or(0));
                lister.endings(&waiting[ended..], &mut |_, weight| ring.extend(&mut best, &next, weight))?;
                ended = waiting.len();
                if common.is_some() && best <= next {
                    return Ok(ring.answer(&best));
                }
            }
        }
        if *least != Some(0) || waiting.is_empty() {
            distance += i128::from(least.map_or(common.unwrap_or(0), |_| 1));
            buckets.rotate_left(1);
            buckets[0]
                .chunks(1 << 12)
                .try_for_each(|keys| seen.add(keys, &mut waiting)?.ok_or_else(|| Stop::from(too_wide())))?;
            buckets[0].truncate(0);
        }
    }
    Ok(ring.answer(&best))
}
