//! Loops over masks and lists that leave out whole ranges of them, and keep the order of the rest.
//!
//! `may` is given the least and the greatest completion of a partial choice, and says whether one between them may
//! pass. If it fails, that range is searched, so that the error is the loop body's to raise.

use super::list::cell_count;
use super::mask::{Mask, EMPTY};
use crate::base::{At, Result};

/// So few choices are quicker to try than to test.
const UNTESTED_POSITIONS: u32 = 1;

/// The subsets of `of`, rising.
#[inline]
pub fn pruned_subsets(of: Mask, may: impl Fn(Mask, Mask) -> Result<bool>) -> impl Iterator<Item = Mask> {
    // The next range to search: the chosen positions, and the undecided ones, which are the lowest of `of`.
    let mut range = Some((EMPTY.0, of.0));
    std::iter::from_fn(move || loop {
        let (chosen, open) = range?;
        let passes = open.count_ones() <= UNTESTED_POSITIONS || may(Mask(chosen), Mask(chosen | open)).unwrap_or(true);
        if passes && open != 0 {
            range = Some((chosen, open ^ 1 << open.ilog2()));
            continue;
        }
        let next = (chosen | open).wrapping_sub(of.0) & of.0;
        range = (next != 0).then(|| (next, of.0 & !next & next.wrapping_sub(1)));
        if passes {
            return Some(Mask(chosen));
        }
    })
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
