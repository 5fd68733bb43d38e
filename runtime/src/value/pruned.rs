//! Loops over masks and lists that leave out whole ranges of them, and keep the order of the rest.
//!
//! `may` is given the least and the greatest completion of a partial choice, and says whether one between them may
//! pass. If it fails, that range is searched, so that the error is the loop body's to raise.

use super::list::cell_count;
use super::mask::{Mask, EMPTY};
use crate::base::{At, Result};
use std::cell::{Cell, OnceCell};

const MAX_PASSING: u64 = 1 << 18;

/// The subsets of `of`, rising. Unless `may` `reads_greatest`, it need not be asked again as that one falls.
#[inline(always)]
pub fn pruned_subsets(
    of: Mask,
    reads_greatest: bool,
    may: impl Fn(Mask, Mask) -> Result<bool>,
) -> impl Iterator<Item = Mask> {
    // The next range to search: the chosen positions, and the undecided ones, which are the lowest of `of`.
    let mut range = Some((EMPTY.0, of.0));
    // The choices of these positions are quicker to try than to test.
    let untested = of.0 ^ (0..if reads_greatest { 1 } else { 3 }).fold(of.0, |rest, _| rest & rest.wrapping_sub(1));
    std::iter::from_fn(
        #[inline(always)]
        move || loop {
            // This tells the compiler that they are as short as `of`.
            let (chosen, open) = range.map(|(chosen, open)| (chosen & of.0, open & of.0))?;
            let mut last = chosen;
            if open & !untested != 0 {
                if !may(Mask(chosen), Mask(chosen | open)).unwrap_or(true) {
                    last |= open;
                } else if reads_greatest {
                    range = Some((chosen, open ^ 1 << open.ilog2()));
                    continue;
                }
            }
            let next = last.wrapping_sub(of.0) & of.0;
            range = (next != 0).then(|| (next, !next & next.wrapping_sub(1)));
            if last == chosen {
                return Some(Mask(chosen));
            }
        },
    )
}

/// The masks of a width below 32 that pass a test, rising. `None` if it fails, or more than `most` pass.
#[inline(always)]
pub(crate) fn passing(width: i64, most: usize, passes: impl Fn(Mask) -> Option<bool>) -> Option<Vec<u32>> {
    let mut list = Vec::new();
    for mask in 0..1u32 << width {
        if passes(Mask(mask.into()))? {
            (list.len() < most).then(|| list.push(mask))?;
        }
    }
    Some(list)
}

/// The masks that pass a test of their own, for a move's loop. They are listed once the loop has taken as many turns
/// as there are masks, and it then goes through the list wherever that is the shorter way.
#[derive(Default)]
pub struct Passing {
    loops: Cell<u64>,
    turns: Cell<u64>,
    list: OnceCell<Option<Vec<u32>>>,
}

impl Passing {
    /// Those of `turns` that pass, and perhaps others. `turns` are some subsets of `of`, which has this width, rising.
    #[inline(always)]
    pub fn among<'a>(
        &'a self,
        (of, width): (Mask, i64),
        passes: impl Fn(Mask) -> Result<bool>,
        mut turns: impl Iterator<Item = Mask> + 'a,
    ) -> impl Iterator<Item = Mask> + 'a {
        if width < 32 && self.turns.get() >> width > 0 {
            let most = || (self.turns.get() / self.loops.get()).min(MAX_PASSING) as usize;
            self.list.get_or_init(|| passing(width, most(), |mask| passes(mask).ok()));
        }
        self.loops.set(self.loops.get() + 1);
        let list = self
            .list
            .get()
            .and_then(Option::as_ref)
            .filter(|list| list.len().checked_shr(of.0.count_ones()) == Some(0));
        let (mut list, outside) = (list.map(|list| list.iter()), !(of.0 as u32));
        std::iter::from_fn(move || match &mut list {
            Some(list) => list.find(|&&mask| mask & outside == 0).map(|&mask| Mask(mask.into())),
            None => (self.turns.set(self.turns.get() + 1), turns.next()).1,
        })
    }
}

/// The lists of `len` integers from `items`, in lexicographic order.
pub fn pruned_lists(
    items: std::ops::Range<i64>,
    len: i64,
    at: At,
    may: impl Fn(&[i64], &[i64]) -> Result<bool>,
) -> Result<impl Iterator<Item = Vec<i64>>> {
    drop(super::list::lists(items.clone(), len, at)?);
    let (len, first, last) = (cell_count(len, at)?, items.start, items.end.saturating_sub(1));
    let (mut least, mut most) = (vec![first; len], vec![last; len]);
    let mut decided = (!items.is_empty() || len == 0).then_some(0);
    Ok(std::iter::from_fn(move || loop {
        let depth = decided?;
        if depth < len && may(&least, &most).unwrap_or(true) {
            (most[depth], decided) = (first, Some(depth + 1));
            continue;
        }
        let found = (depth == len).then(|| least.clone());
        decided = least[..depth].iter().rposition(|&item| item < last).map(|place| {
            (least[place], most[place]) = (least[place] + 1, least[place] + 1);
            least[place + 1..].fill(first);
            most[place + 1..].fill(last);
            place + 1
        });
        if found.is_some() {
            return found;
        }
    }))
}
