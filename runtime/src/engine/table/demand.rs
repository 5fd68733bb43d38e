//! A table as generated code reads it. Until it is filled whole, it is a memoised function.

use super::axis::{outside, Axis};
use super::geometry::divided;
use super::group::{Fill, Group, Task};
use super::memo::Memo;
use super::sample::Sample;
use super::trial::Outlook;
use super::Dense;
use crate::base::{declined, reserve, At, Error, Lease, Map, Result};
use crate::batch::{Stored, UNKNOWN};
use crate::state::Index;
use std::cell::{OnceCell, RefCell};

/// How many items ahead a loop calls `Table::foresee`.
pub const AHEAD: usize = 32;

#[cold]
pub fn depends_on_itself(table: &str, indices: &[i128], at: At) -> Error {
    at.fault(format_args!("the entry `{table}{indices:?}` depends on itself"))
}

/// An index's part of a key.
#[derive(Clone, Copy, Default)]
pub(super) struct Field {
    pub low: i64,
    pub len: u64,
    pub stride: u64,
}

/// What a table has computed on demand.
pub struct Partial<'a, 'r> {
    pub(super) number: usize,
    pub(super) fields: &'a [Field],
    pub(super) memo: &'a RefCell<Memo<'r>>,
}

pub struct Table<'a, 'r, T, const N: usize> {
    name: &'static str,
    pub(super) axes: [Axis; N],
    pub(super) len: u128,
    /// If together they do not fit a word, they hold no value, and a key is the number of the indices among the `long`.
    fields: [Field; N],
    long: Option<RefCell<Index<'r>>>,
    number: usize,
    /// The first of its planes in the group's cells.
    #[cfg(not(bitdp_without = "dense"))]
    plane: usize,
    /// Its entries as cells, for the fast plans of later tables, if they were computed on demand.
    #[cfg(not(bitdp_without = "dense"))]
    copy: OnceCell<Dense<'r>>,
    group: &'a Group<'r>,
    /// An export with no lanes has no room for these two, and one that fills no table whole has none for `dense`.
    #[cfg(not(bitdp_without = "lanes"))]
    memo: RefCell<Memo<'r>>,
    #[cfg(not(bitdp_without = "lanes"))]
    sample: RefCell<Sample<N>>,
    /// The entries that the memo does not hold, and their room.
    others: RefCell<(Map<u64, T>, Lease<'r>)>,
}

impl<'a, 'r, T: Stored, const N: usize> Table<'a, 'r, T, N> {
    /// If its definition `goes_over_masks`, entries that are computed on demand lie with the widest index fastest.
    pub fn new(
        name: &'static str,
        axes: [Axis; N],
        (group, number, plane): (&'a Group<'r>, usize, usize),
        goes_over_masks: bool,
    ) -> Result<Self> {
        let len = Axis::entries(&axes);
        let (is_short, size) = ((1..=isize::MAX as u128 / 2).contains(&len), |axis: usize| axes[axis].last as u64 + 1);
        let rank = |axis: usize| (goes_over_masks.then(|| size(axis)), axis);
        let stride = |axis: usize| (0..N).filter(|&other| rank(other) > rank(axis)).map(size).product();
        let field = |axis: usize| Field { low: axes[axis].low as i64, len: size(axis), stride: stride(axis) };
        let fields = std::array::from_fn(|axis| if is_short { field(axis) } else { Field::default() });
        let long = (!is_short).then(|| Index::new(2 * N, group.run).map(RefCell::new)).transpose()?;
        #[cfg(not(bitdp_without = "dense"))]
        group.admit(len, is_short);
        #[cfg(not(bitdp_without = "lanes"))]
        group.slices.admit(&axes, group.run.probes().in_part);
        Ok(Table {
            name,
            axes,
            len,
            fields,
            long,
            number,
            #[cfg(not(bitdp_without = "dense"))]
            plane,
            #[cfg(not(bitdp_without = "dense"))]
            copy: OnceCell::new(),
            group,
            #[cfg(not(bitdp_without = "lanes"))]
            memo: RefCell::new(Memo::new(if is_short { len } else { u128::MAX }, group.run)?),
            #[cfg(not(bitdp_without = "lanes"))]
            sample: RefCell::new(Sample::new()),
            others: RefCell::new((Map::default(), group.run.lease(0)?)),
        })
    }

    pub fn axes(&self) -> &[Axis] {
        &self.axes
    }

    #[cfg(not(bitdp_without = "dense"))]
    #[inline(always)]
    fn settled(&self, indices: [i128; N]) -> Option<T> {
        self.group.whole.get()?.wide_get(self.plane, indices)
    }

    /// Starts to fetch an entry that will be read soon, if the table has one index.
    #[inline(always)]
    pub fn foresee(&self, index: i64) {
        if let Some(whole) = self.group.whole.get() {
            whole.prefetch(index.wrapping_sub(whole.geometry.extents[0].low) as usize);
        }
    }

    #[inline(always)]
    pub fn get(&self, indices: [i128; N], fill: Fill, at: At) -> Result<T> {
        #[cfg(not(bitdp_without = "dense"))]
        if let Some(value) = self.settled(indices) {
            return Ok(value);
        }
        self.compute(indices, fill, at)
    }

    #[inline(always)]
    fn short_key(&self, indices: [i128; N]) -> Option<u64> {
        let mut key = 0;
        for (index, Field { low, len, stride }) in indices.into_iter().zip(self.fields) {
            let offset = i64::try_from(index).ok()?.wrapping_sub(low) as u64;
            if offset >= len {
                return None;
            }
            key += offset * stride;
        }
        Some(key)
    }

    #[inline(never)]
    fn long_key(&self, indices: [i128; N], at: At) -> Result<u64> {
        let offsets: [u128; N] = std::array::from_fn(|axis| indices[axis].wrapping_sub(self.axes[axis].low) as u128);
        let is_inside = offsets.iter().zip(&self.axes).all(|(&offset, axis)| offset <= axis.last) && self.len > 0;
        let long = self.long.as_ref().filter(|_| is_inside).ok_or_else(|| outside(self.name, &indices, at))?;
        let key = offsets.map(|offset| [offset as u64, (offset >> 64) as u64]).concat();
        long.borrow_mut().insert(&key).map(|found| found.0 as u64)
    }

    /// Reads an entry as a memoised function does.
    #[inline(always)]
    pub fn call(&self, indices: [i128; N], fill: Fill, at: At) -> Result<T> {
        #[cfg(not(bitdp_without = "dense"))]
        self.group.reads.set(self.group.reads.get() + 1);
        #[cfg(not(bitdp_without = "lanes"))]
        if let Some(key) = self.short_key(indices) {
            if let Some(value) = self.in_memo(key) {
                return Ok(value);
            }
        }
        self.compute(indices, fill, at)
    }

    #[inline(always)]
    fn in_memo(&self, _key: u64) -> Option<T> {
        #[cfg(not(bitdp_without = "lanes"))]
        if T::STORAGE.cells == 1 {
            let cell = self.memo.borrow().cell(_key);
            return T::from_cells(
                #[inline(always)]
                |_| cell,
            );
        }
        None
    }

    #[cfg(not(bitdp_without = "lanes"))]
    pub fn partial(&self) -> Partial<'_, 'r> {
        Partial { number: self.number, fields: &self.fields, memo: &self.memo }
    }

    #[inline(never)]
    fn compute(&self, indices: [i128; N], fill: Fill, at: At) -> Result<T> {
        let key = self.short_key(indices).map_or_else(|| self.long_key(indices, at), Ok)?;
        let (group, task) = (self.group, Task { table: self.number, key });
        loop {
            #[cfg(not(bitdp_without = "dense"))]
            group.reads.set(group.reads.get() + 1);
            let other = || Some(&self.others.borrow().0).filter(|others| !others.is_empty())?.get(&key).cloned();
            let found = self.in_memo(key).or_else(other);
            #[cfg(not(bitdp_without = "dense"))]
            let found = found.or_else(|| self.settled(indices));
            #[cfg(not(bitdp_without = "lanes"))]
            let found = found.or_else(|| group.slices.get(self.plane, indices));
            if let Some(value) = found {
                return Ok(value);
            } else if group.closes_cycle(task) {
                return Err(depends_on_itself(self.name, &indices, at));
            }
            #[cfg(not(bitdp_without = "dense"))]
            if group.needs_review() {
                self.review();
            }
            #[cfg(not(bitdp_without = "lanes"))]
            if group.is_idle() {
                group.slices.want(&indices, &self.axes);
            }
            group.compute(task, fill)?;
        }
    }

    #[cfg(not(bitdp_without = "dense"))]
    #[cold]
    fn review(&self) {
        self.group.end_trial();
        #[cfg(not(bitdp_without = "lanes"))]
        {
            let (sample, masks) = (self.sample.borrow(), self.group.trial.get().in_part.masks);
            let len = self.group.slices.reach(self.len, self.group.callers.get());
            let (count, needed) = (self.memo.borrow().count + self.others.borrow().0.len(), sample.needed(len as f64));
            self.group.review(Outlook {
                count,
                needed,
                len,
                possible: len as f64 * sample.share_of_sizes(&self.axes),
                pair: masks.and_then(|masks| sample.pair(masks, &self.axes)),
            });
        }
    }

    /// Runs a task, given the table's definition.
    #[inline(always)]
    pub fn fill(&self, task: Task, define: impl Fn([i128; N]) -> Result<T>) -> Result<()> {
        let mut indices = self.fields.map(|field| {
            let offset =
                divided(divided(task.key as usize, field.stride.max(1) as usize).0, field.len.max(1) as usize).1;
            field.low.wrapping_add(offset as i64).into()
        });
        let run = self.group.run;
        if let Some(long) = self.long.as_ref().map(RefCell::borrow) {
            for (axis, words) in long.key(task.key as usize).chunks(2).enumerate() {
                indices[axis] = self.axes[axis].low.wrapping_add(i128::from(words[1]) << 64 | i128::from(words[0]));
            }
        }
        run.tick(None)?;
        #[cfg(not(bitdp_without = "lanes"))]
        if self.group.is_on_trial() {
            self.sample.borrow_mut().begin(indices);
        }
        let value = run.vectors().run_scalar(
            #[inline(always)]
            || define(indices),
        )?;
        #[cfg(not(bitdp_without = "lanes"))]
        {
            if self.group.is_on_trial() {
                self.sample.borrow_mut().add(indices, self.group.trial.get().in_part.masks);
            }
            if T::STORAGE.cells == 1 && value.cell(0) != UNKNOWN {
                return self.memo.borrow_mut().insert(task.key, value.cell(0));
            }
        }
        let (others, room) = &mut *self.others.borrow_mut();
        room.grow((3 * std::mem::size_of::<(u64, T)>() + value.heap_bytes()) as u128)?;
        others.insert(task.key, value);
        Ok(())
    }

    /// Visits the entries in index order, the last index fastest.
    #[cfg(not(bitdp_without = "dense"))]
    fn each(&self, fill: Fill, at: At, mut visit: impl FnMut(T) -> Result<()>) -> Result<()> {
        let mut indices = self.axes.map(|axis| axis.low);
        for _ in 0..self.len as usize {
            visit(self.get(indices, fill, at)?)?;
            for (index, axis) in indices.iter_mut().zip(&self.axes).rev() {
                let is_last = index.wrapping_sub(axis.low) as u128 == axis.last;
                *index = if is_last { axis.low } else { *index + 1 };
                if !is_last {
                    break;
                }
            }
        }
        Ok(())
    }

    /// The cells that hold its entries, for the fast plan of a table with these axes.
    #[cfg(not(bitdp_without = "dense"))]
    #[inline(never)]
    pub fn cells(&self, fill: Fill, reader: &[Axis]) -> Result<&Dense<'r>> {
        // A far larger table is likely read in few places, and may be too large to fill.
        if self.len > 1 << 22 && self.len > Axis::entries(reader).saturating_mul(1 << 10) {
            return Err(declined());
        }
        if let Some(whole) =
            self.group.fill_whole(fill)?.filter(|whole| whole.known.end == whole.geometry.len).or(self.copy.get())
        {
            return Ok(whole);
        }
        let (mut copy, mut place) = (Dense::new(&self.axes, self.plane + T::STORAGE.cells, self.group.run)?, 0);
        copy.open(0);
        self.each(fill, At::default(), |value| copy.put(self.plane, place, &value).map(|()| place += 1))?;
        Ok(self.copy.get_or_init(|| copy))
    }

    /// Every entry, in index order with the last index fastest.
    #[cfg(not(bitdp_without = "dense"))]
    #[inline(never)]
    pub fn all_values(&self, fill: Fill, at: At) -> Result<Vec<T>> {
        let (mut entries, mut room) = (Vec::new(), self.group.run.lease(0)?);
        reserve(&mut entries, self.len, &mut room)?;
        self.group.fill_whole(fill)?;
        self.each(fill, at, |value| (entries.push(value), Ok(())).1).map(|()| entries)
    }
}
