//! Lists, `none`, and the folds over them.

use crate::base::{At, Result, Run};

#[inline]
pub fn item<T>(list: &[T], index: i64, at: At) -> Result<&T> {
    let len = list.len();
    let found = usize::try_from(index).ok().and_then(|index| list.get(index));
    found.ok_or_else(|| at.fault(format_args!("index {} is outside a list of {} items", { index }, { len })))
}

#[inline]
pub fn sized<T>(list: &[T], len: i64, at: At) -> Result<&[T]> {
    if list.len() as i64 == len {
        return Ok(list);
    }
    Err(at.fault(format_args!("a list of {} items, where {} are needed", list.len(), { len })))
}

#[inline]
pub fn tuple<T: Copy, const N: usize>(list: &[T], at: At) -> Result<[T; N]> {
    sized(list, N as i64, at).map(|list| std::array::from_fn(|index| list[index]))
}

#[inline]
pub fn range(low: i64, end: i64) -> std::ops::Range<i64> {
    low..end
}

#[inline]
pub fn present<T>(value: Option<T>, at: At) -> Result<T> {
    value.ok_or_else(|| at.fault(format_args!("this is `none`, where a value is needed; give a default with `or`")))
}

/// `or` with no branch, which would follow the data.
#[inline(always)]
pub fn or_int(value: Option<i64>, default: i64) -> i64 {
    crate::base::select(value.is_some(), value.unwrap_or(0), default)
}

/// The lesser of the two, skipping `none`.
#[inline]
pub fn least<T: PartialOrd>(a: Option<T>, b: Option<T>) -> Option<T> {
    match (a, b) {
        (Some(a), Some(b)) => Some(if b < a { b } else { a }),
        (a, b) => a.or(b),
    }
}

/// The greater of the two, skipping `none`.
#[inline]
pub fn greatest<T: PartialOrd>(a: Option<T>, b: Option<T>) -> Option<T> {
    match (a, b) {
        (Some(a), Some(b)) => Some(if b > a { b } else { a }),
        (a, b) => a.or(b),
    }
}

/// Adds a value to the best integer so far and whether there is one, which starts as the worst. This keeps the test
/// for `none` out of the chain that each turn of a loop waits for.
#[inline(always)]
pub fn best_int((best, has_any): (i64, bool), value: Option<i64>, least: bool) -> (i64, bool) {
    value.map_or((best, has_any), |value| (if least { best.min(value) } else { best.max(value) }, true))
}

#[inline(always)]
pub fn select_items<const N: usize>(condition: bool, then: [i64; N], mut otherwise: [i64; N]) -> [i64; N] {
    for place in 0..N {
        otherwise[place] = crate::base::select(condition, then[place], otherwise[place]);
    }
    otherwise
}

/// `least` or `greatest` of short lists of integers, with no branch on their items.
#[inline(always)]
pub fn best_items<const N: usize>(a: Option<[i64; N]>, b: Option<[i64; N]>, least: bool) -> Option<[i64; N]> {
    let (Some(a), Some(b)) = (a, b) else { return a.or(b) };
    let (low, high) = if least { (b, a) } else { (a, b) };
    // Two items at a time are one comparison with a borrow.
    let pair = |items: [i64; N], place: usize| {
        (i128::from(items[place]) << 64) | i128::from(items.get(place + 1).map_or(0, |next| (next ^ i64::MIN) as u64))
    };
    let mut less = false;
    for place in (0..N.div_ceil(2)).rev() {
        let (low, high) = (pair(low, 2 * place), pair(high, 2 * place));
        less = (low < high) | (low == high) & less;
    }
    Some(select_items(less, b, a))
}

/// Reals are finite, so their order is total.
pub fn sorted<T: PartialOrd>(mut list: Vec<T>) -> Vec<T> {
    list.sort_by(|a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal));
    list
}

/// The least non-negative integer that is not among `values`.
pub fn mex(mut values: Vec<i64>) -> i64 {
    values.sort_unstable();
    values.iter().fold(0, |missing, &value| missing + i64::from(value == missing))
}

/// Appends to a list that a spec collects, which may turn out too long for memory.
#[inline]
pub fn push<T>(list: &mut Vec<T>, value: T, run: &Run) -> Result<()> {
    if list.capacity() == 0 {
        // Lists that are parts of a state are built once for each move, and most are short.
        list.reserve_exact(128 / std::mem::size_of::<T>().max(8));
    } else if list.len() == list.capacity() && list.len() >= 1 << 12 {
        make_room(list, list.len(), run)?;
    }
    list.push(value);
    Ok(())
}

#[cold]
fn make_room<T>(list: &mut Vec<T>, more: usize, run: &Run) -> Result<()> {
    run.tick(None)?;
    crate::base::reserve(list, more as u128, &mut run.lease(2 * std::mem::size_of_val(&list[..]) as u128)?)
}

/// An empty list with room for an item for each of `bindings`, if that is known and not too many.
pub fn list_for<T>(bindings: &impl Iterator, run: &Run) -> Vec<T> {
    let (mut list, len) = (Vec::new(), bindings.size_hint().0);
    if len < 1 << 12 {
        return Vec::with_capacity(len);
    }
    // A list that cannot fit is refused as it grows, unless an item fails first.
    let _ = make_room(&mut list, len, run);
    list
}

/// The longest list that is a state part or a loop variable.
pub const MAX_CELLS: i64 = 4096;

const MAX_CHOICES: usize = 1 << 16;

pub fn cell_count(len: i64, at: At) -> Result<usize> {
    if (0..=MAX_CELLS).contains(&len) {
        return Ok(len as usize);
    }
    Err(at.fault(format_args!("this list's length must be in 0..={MAX_CELLS}, but is {len}")))
}

/// Every list of `len` items from `items`, in lexicographic order.
pub fn lists<T: Clone>(items: impl Iterator<Item = T>, len: i64, at: At) -> Result<impl Iterator<Item = Vec<T>>> {
    let items: Vec<T> = items.take(MAX_CHOICES + 1).collect();
    let (count, len) = (items.len(), cell_count(len, at)?);
    if count > MAX_CHOICES {
        return Err(at.fault(format_args!("an item of this list has more values than the limit of {MAX_CHOICES}")));
    }
    let first = (count > 0 || len == 0).then(|| vec![0; len]);
    let choices = std::iter::successors(first, move |last: &Vec<usize>| {
        let place = last.iter().rposition(|&digit| digit + 1 < count)?;
        let mut next = last[..=place].to_vec();
        next[place] += 1;
        next.resize(len, 0);
        Some(next)
    });
    Ok(choices.map(move |digits| digits.iter().map(|&digit| items[digit].clone()).collect()))
}
