//! Fills a table a *slice* at a time: the entries that share their values of the indices that no read changes.
//! A binary search over such an index needs few slices.

use super::{int_axis, Axis, Dense};
use crate::batch::Stored;
use std::cell::{Cell, Ref, RefCell};

/// Planning a slice takes about as long as filling this many entries.
const PLANNING: u128 = 1 << 17;
/// Slices may take one part in this many of the time of the whole table, which is then filled.
const SHARE: u128 = 4;

#[derive(Default)]
pub(super) struct Slices<'r> {
    /// The axes that no read changes.
    pub apart: &'static [usize],
    /// How many slices there are, and how many may be filled.
    count: Cell<u128>,
    most: Cell<usize>,
    /// The slice of the entry that was last called for from outside, and whether it is the table's first.
    wanted: RefCell<(Vec<i64>, bool)>,
    filled: RefCell<Vec<Vec<i64>>>,
    is_filling: Cell<bool>,
    last: RefCell<Option<Dense<'r>>>,
}

impl<'r> Slices<'r> {
    pub fn admit(&self, axes: &[Axis], is_eager: bool) {
        let (len, apart) = (Axis::entries(axes), Vec::from_iter(self.apart.iter().map(|&axis| axes[axis])));
        let count = Axis::entries(&apart).max(1);
        let most = if is_eager { count - 1 } else { len / SHARE / (len / count).saturating_add(PLANNING) };
        self.count.set(count);
        self.most.set(most.min(1 << 10) as usize);
    }

    /// The entries of a table that this many calls from outside may need.
    pub fn reach(&self, len: u128, calls: u64) -> u128 {
        let count = self.count.get();
        if self.most.get() > 0 {
            len / count * count.min(calls.max(1).into())
        } else {
            len
        }
    }

    /// Notes a call from outside, for an entry that is inside the table.
    #[inline]
    pub fn want(&self, indices: &[i128], axes: &[Axis]) {
        if self.most.get() > 0 {
            let is_first = self.apart.iter().all(|&axis| indices[axis] == axes[axis].low);
            self.wanted.replace((self.apart.iter().map(|&axis| indices[axis] as i64).collect(), is_first));
        }
    }

    /// Runs `fill` for the wanted slice, unless the whole table seems better: a loop over all slices starts at the
    /// first, and only the last is kept. Says whether the slice is there.
    pub fn fill<E>(&self, fill: impl FnOnce() -> Result<(), E>) -> Result<bool, E> {
        let ((wanted, is_first), mut filled) = (self.wanted.take(), self.filled.borrow_mut());
        self.last.take();
        if filled.len() >= self.most.get() || is_first && filled.is_empty() || filled.contains(&wanted) {
            return Ok(false);
        }
        filled.push(wanted);
        drop(filled);
        self.is_filling.set(true);
        let outcome = fill();
        self.is_filling.set(false);
        outcome.map(|()| self.last.borrow().is_some())
    }

    fn in_hand(&self) -> Option<Ref<'_, Vec<i64>>> {
        Ref::filter_map(self.filled.borrow(), |filled| filled.last().filter(|_| self.is_filling.get())).ok()
    }

    /// The axes of what is being filled.
    pub fn narrowed<const N: usize>(&self, mut axes: [Axis; N]) -> [Axis; N] {
        if let Some(values) = self.in_hand() {
            self.apart.iter().zip(values.iter()).for_each(|(&axis, &value)| axes[axis] = int_axis(value, value));
        }
        axes
    }

    /// Gives back cells that are the whole table.
    pub fn keep(&self, cells: Dense<'r>) -> Option<Dense<'r>> {
        if self.is_filling.get() {
            return self.last.replace(Some(cells));
        }
        Some(cells)
    }

    #[inline]
    pub fn get<T: Stored, const N: usize>(&self, plane: usize, indices: [i128; N]) -> Option<T> {
        self.last.borrow().as_ref()?.wide_get(plane, indices)
    }
}
