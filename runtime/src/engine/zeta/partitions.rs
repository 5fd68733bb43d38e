//! The least number of members of a family that each mask splits into, by a breadth-first search on sets of masks.
//!
//! A set of masks is one bit for each, so a member joins 64 masks at a time.

use crate::base::{Buffer, Result, Run};
use crate::value::{Mask, WITHOUT};

/// The number of a mask that has no such split.
pub(super) const NO_SPLIT: i8 = -1;

/// Gives each mask that is disjoint from `member`, and in `from`, to `to` with the member added.
fn extend(from: &[u64], to: &mut [u64], member: usize) {
    let (high, low) = (member / 64, member % 64);
    let apart =
        (0..6).filter(|position| low >> position & 1 != 0).fold(!0, |apart, position| apart & WITHOUT[position]);
    let (free, mut rest) = ((from.len() - 1) ^ high, 0usize);
    loop {
        to[rest | high] |= (from[rest] & apart) << low;
        rest = rest.wrapping_sub(free) & free;
        if rest == 0 {
            return;
        }
    }
}

/// Adds every subset of a set's masks.
fn close(set: &mut [u64]) {
    for word in set.iter_mut() {
        *word = (0..6).fold(*word, |word, position| word | (word & !WITHOUT[position]) >> (1 << position));
    }
    for half in (0..set.len().ilog2()).map(|position| 1 << position) {
        for pair in set.chunks_mut(2 * half) {
            let (low, high) = pair.split_at_mut(half);
            low.iter_mut().zip(high).for_each(|(low, high)| *low |= *high);
        }
    }
}

fn members(set: &[u64]) -> impl Iterator<Item = usize> + '_ {
    let own = |(place, &word): (usize, &u64)| Mask(word.into()).positions().map(move |low| 64 * place + low as usize);
    set.iter().enumerate().flat_map(own)
}

/// `family` has at least 64 masks, and not the empty one.
pub(super) fn least_parts<'r>(family: &[u64], run: &'r Run) -> Result<Buffer<'r, i8>> {
    let (len, _room) = (family.len(), run.lease(32 * family.len() as u128)?);
    let mut closed = family.to_vec();
    close(&mut closed);
    closed[0] &= !1;
    // If parts of members are members, the largest members are enough.
    let is_closed = closed == family;
    let has = |mask: usize| family[mask / 64] >> (mask % 64) & 1 != 0;
    let is_largest =
        |mask: usize| (0..len.ilog2() + 6).all(|position| mask >> position & 1 != 0 || !has(mask | 1 << position));
    closed.fill(0);
    members(family)
        .filter(|&mask| !is_closed || is_largest(mask))
        .for_each(|mask| closed[mask / 64] |= 1 << (mask % 64));
    let (mut parts, mut reached) = (Buffer::<i8>::new(64 * len as u128, run)?, vec![0; len]);
    parts[1..].fill(NO_SPLIT);
    reached[0] = 1;
    for count in 1.. {
        let mut next = reached.clone();
        for member in members(&closed) {
            run.tick(None)?;
            extend(&reached, &mut next, member);
        }
        if is_closed {
            close(&mut next);
        }
        reached.iter_mut().zip(&next).for_each(|(old, next)| *old ^= next);
        members(&reached).for_each(|mask| parts[mask] = count);
        if reached.iter().all(|&new| new == 0) || next.iter().all(|&all| all == !0) {
            break;
        }
        reached = next;
    }
    Ok(parts)
}
