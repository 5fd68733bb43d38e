//! `min` where all starts weigh the same, and all moves: a breadth-first search. `any` takes the latest states first,
//! and so goes deep.

use super::seen::Seen;
use crate::algebra::{Answer, Best, Goal, Semiring, NO_PATH};
use crate::base::Stack;
use crate::engine::{require, Attempt, Reason, Task};
use crate::state::{Index, Lister};

/// The states that `any` expands together.
const DEEP_BATCH: usize = 1024;
const UNEVEN: &str = "the weights differ, or are negative";

/// With `only_rises`, no weight of a move or of an ending is negative, so the search may stop early.
pub(super) fn breadth_first(task: &Task, only_rises: bool) -> Attempt<Answer> {
    let (model, run, ring, words) = (task.model, task.run, Best { sign: task.model.goal.sign() }, task.model.words);
    let (mut seen, mut lister) = (Seen::new(run)?, Lister::new(model, 0, run));
    let mut long = (words > 1).then(|| Index::new(words, run)).transpose()?;
    let (mut waiting, mut level, starts) = (Stack::new(run)?, Stack::new(run)?, model.start_moves(run)?);
    let (mut distance, mut common, mut best) =
        (starts.iter().next().map_or(0, |first| ring.weight(first.1)), None, NO_PATH);
    let too_wide = || Reason::Unfit("a part of the state takes a whole word");
    for (key, weight) in starts.iter() {
        require(ring.weight(weight) == distance, UNEVEN)?;
        match &mut long {
            Some(long) => {
                key.iter().take(words * usize::from(long.insert(key)?.1)).try_for_each(|&word| waiting.push(word))?
            }
            None => seen.add(&[key[0] as i64], &mut waiting)?.ok_or_else(too_wide)?,
        }
    }
    while !waiting.is_empty() {
        let first = if model.goal == Goal::Any { waiting.len().saturating_sub(words * DEEP_BATCH) } else { 0 };
        level.truncate(0);
        if first == 0 {
            std::mem::swap(&mut waiting, &mut level);
        }
        waiting[first..].iter().try_for_each(|&word| level.push(word))?;
        waiting.truncate(first);
        lister.endings(&level, &mut |_, weight| ring.extend(&mut best, &distance, weight))?;
        if only_rises && best <= distance {
            break;
        }
        let known = long.as_ref().map_or(0, |long| long.keys().len());
        lister.list(&level, 0, long.as_mut(), &mut |found| {
            let weight = found.weights.first().map_or(0, |&first| *common.get_or_insert(first * ring.sign));
            let differing = found.weights.iter().fold(0, |differing, own| differing | own ^ weight);
            require(ring.sign == 0 || differing == 0 && weight >= 0, UNEVEN)?;
            if words == 1 {
                seen.add(found.targets, &mut waiting)?.ok_or_else(too_wide)?;
            }
            task.spend(found.seconds)
        })?;
        long.iter().flat_map(|long| &long.keys()[known..]).try_for_each(|&word| waiting.push(word))?;
        distance += i128::from(common.unwrap_or(0));
    }
    Ok(ring.answer(&best))
}
