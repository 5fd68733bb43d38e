//! A table as generated code reads it. Until it is filled whole, it is a memoised function.
//!
//! A definition calls for the entries that it reads. Past a small depth the calls unwind, and are taken up again from
//! an explicit stack, so that no chain of entries can overflow the thread's own.

use super::axis::{outside, Axis};
use super::{Dense, MAX_AXES};
use crate::base::{declined, reserve, At, Error, ErrorKind, Result, Run, Stack};
use crate::batch::Stored;
use crate::state::Index;
use std::cell::{Cell, OnceCell, RefCell};

/// How many items ahead a loop calls `Table::foresee`.
pub const AHEAD: usize = 32;

/// Tables up to this size are filled at once. A larger one is first read on demand, once for this many of its
/// entries, in case that is all that the spec needs.
const SMALL: u128 = 1 << 16;
const TRIAL_SHARE: u128 = 1 << 8;
/// The trial of a transform, whose entries are each about as costly as the whole.
const TRIAL_READS: u128 = 8;
const MAX_DEPTH: usize = 64;

thread_local! {
    /// The definitions that are running on this thread, of all groups.
    static DEPTH: Cell<usize> = const { Cell::new(0) };
}

#[cold]
pub fn depends_on_itself(table: &str, indices: &[i128], at: At) -> Error {
    at.fault(format_args!("the entry `{table}{indices:?}` depends on itself"))
}

/// One entry of one table of a group, by its number in the memo.
#[derive(Clone, Copy, PartialEq)]
pub struct Task {
    pub table: usize,
    entry: usize,
}

/// The `table` of the task that fills the whole group.
pub const WHOLE_GROUP: usize = usize::MAX;

/// Runs a task on the table that it names. It is given itself, for the entries that the definition reads.
#[derive(Clone, Copy)]
pub struct Fill<'a> {
    pub run: &'a dyn Fn(Task, Fill) -> Result<()>,
}

/// How a group of tables can be filled whole.
#[derive(Clone, Copy, PartialEq)]
pub enum Approach {
    Never,
    InOrder,
    /// All at once, for about the cost of a few entries.
    Transform,
}

/// Tables that refer to each other, or one table.
pub struct Group<'a> {
    /// The entries that have been called for and have no value yet, each by the one before it.
    pending: RefCell<Stack<'a, Task>>,
    /// Whether the error in hand only unwinds the calls.
    is_unwinding: Cell<bool>,
    /// The reads so far, and how many end the trial.
    reads: Cell<u128>,
    budget: Cell<u128>,
    approach: Cell<Approach>,
    whole: OnceCell<Dense<'a>>,
    run: &'a Run<'a>,
}

impl<'a> Group<'a> {
    pub fn new(approach: Approach, run: &'a Run) -> Result<Self> {
        let (pending, (is_unwinding, reads, whole)) = (RefCell::new(Stack::new(run)?), Default::default());
        let approach = Cell::new(if run.probes().fallback { Approach::Never } else { approach });
        Ok(Group { pending, is_unwinding, reads, budget: Cell::new(u128::MAX), approach, whole, run })
    }

    pub fn settle(&self, whole: Dense<'a>) -> Result<()> {
        self.whole.set(whole).map_err(|_| declined())
    }

    /// Ends the trial. The result is there unless the fast plans decline.
    fn whole(&self, fill: Fill) -> Result<Option<&Dense<'a>>> {
        self.budget.set(u128::MAX);
        if self.approach.replace(Approach::Never) != Approach::Never {
            match (fill.run)(Task { table: WHOLE_GROUP, entry: 0 }, fill) {
                Err(error) if error.kind() == ErrorKind::Cancelled || self.run.probes().insist => return Err(error),
                _ => {}
            }
        }
        Ok(self.whole.get())
    }

    /// Computes the last pending entry.
    #[inline]
    fn work(&self, task: Task, fill: Fill) -> Result<()> {
        let depth = DEPTH.with(|depth| depth.replace(depth.get() + 1));
        let outcome = (fill.run)(task, fill);
        DEPTH.with(|own| own.set(depth));
        outcome.map(|()| _ = self.pending.borrow_mut().pop())
    }

    /// Computes the pending entries, unless the trial ends first.
    fn drain(&self, fill: Fill) -> Result<()> {
        loop {
            let last = self.pending.borrow().last().copied().filter(|_| self.reads.get() <= self.budget.get());
            match last.map(|task| self.work(task, fill)) {
                Some(outcome) if outcome.is_ok() || self.is_unwinding.take() => {}
                outcome => {
                    self.pending.borrow_mut().truncate(0);
                    return outcome.unwrap_or(Ok(()));
                }
            }
        }
    }
}

/// Entries that have been called for, by their indices. One with no value has its last place among the pending.
struct Memo<'a, T> {
    keys: Index<'a>,
    entries: Stack<'a, std::result::Result<T, u32>>,
}

pub struct Table<'a, 'r, T, const N: usize> {
    name: &'static str,
    pub(super) axes: [Axis; N],
    pub(super) len: u128,
    /// The bits of each index, if together they fit a word.
    bits: Option<[u32; N]>,
    number: usize,
    /// The first of its planes in the group's cells.
    plane: usize,
    /// Its entries as cells, for the fast plans of later tables, if they were computed on demand.
    copy: OnceCell<Dense<'r>>,
    group: &'a Group<'r>,
    memo: RefCell<Memo<'r, T>>,
}

impl<'a, 'r, T: Stored, const N: usize> Table<'a, 'r, T, N> {
    pub fn new(
        name: &'static str,
        axes: [Axis; N],
        (group, number, plane): (&'a Group<'r>, usize, usize),
    ) -> Result<Self> {
        let bits = Some(axes.map(|axis| 128 - axis.last.leading_zeros())).filter(|bits| bits.iter().sum::<u32>() < 64);
        let memo = Memo { keys: Index::new(bits.map_or(2 * N, |_| 1), group.run)?, entries: Stack::new(group.run)? };
        let len = Axis::entries(&axes);
        match group.approach.get() {
            Approach::Never => {}
            _ if len <= SMALL => group.budget.set(0),
            Approach::Transform => group.budget.set(TRIAL_READS),
            Approach::InOrder => group.budget.set(len / TRIAL_SHARE),
        }
        Ok(Table { name, axes, len, bits, number, plane, copy: OnceCell::new(), group, memo: RefCell::new(memo) })
    }

    pub fn axes(&self) -> &[Axis] {
        &self.axes
    }

    #[inline(always)]
    fn settled(&self, indices: [i128; N]) -> Option<T> {
        let whole = self.group.whole.get().filter(|_| T::STORAGE.cells > 0 && N <= MAX_AXES)?;
        let narrow = indices.map(|index| index as i64);
        whole.get(self.plane, narrow).filter(|_| narrow.map(i128::from) == indices)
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
        self.settled(indices).map_or_else(|| self.call(indices, fill, at), Ok)
    }

    /// The entry's number in the memo, and whether it is new.
    #[inline(always)]
    fn number(&self, indices: [i128; N], keys: &mut Index, at: At) -> Result<(usize, bool)> {
        let offsets: [u128; N] = std::array::from_fn(|axis| indices[axis].wrapping_sub(self.axes[axis].low) as u128);
        if offsets.iter().zip(&self.axes).any(|(&offset, axis)| offset > axis.last) || self.len == 0 {
            return Err(outside(self.name, &indices, at));
        }
        match self.bits {
            Some(bits) => {
                keys.insert(&[offsets.iter().zip(bits).fold(0, |key, (&offset, bits)| key << bits | offset as u64)])
            }
            None => keys.insert(&offsets.map(|offset| [offset as u64, (offset >> 64) as u64]).concat()),
        }
    }

    /// Reads an entry as a memoised function does.
    #[inline(never)]
    pub fn call(&self, indices: [i128; N], fill: Fill, at: At) -> Result<T> {
        if let Some(value) = self.settled(indices) {
            return Ok(value);
        }
        let (group, depth) = (self.group, self.group.pending.borrow().len());
        group.reads.set(group.reads.get() + 1);
        let task = {
            let Memo { keys, entries } = &mut *self.memo.borrow_mut();
            let (entry, new) = self.number(indices, keys, at)?;
            let task = Task { table: self.number, entry };
            entries.fill_to(entry + 1, Err(0))?;
            match &mut entries[entry] {
                Ok(value) if group.reads.get() <= group.budget.get() || depth > 0 => return Ok(value.clone()),
                Ok(_) => {}
                Err(asked) if !new && group.pending.borrow().get(*asked as usize) == Some(&task) => {
                    return Err(depends_on_itself(self.name, &indices, at))
                }
                Err(asked) => *asked = depth as u32,
            }
            task
        };
        group.pending.borrow_mut().push(task)?;
        let is_over = group.reads.get() > group.budget.get();
        if depth == 0 {
            group.drain(fill)?;
            if group.reads.get() > group.budget.get() {
                group.whole(fill)?;
                return self.get(indices, fill, at);
            }
        } else if is_over || DEPTH.with(Cell::get) >= MAX_DEPTH {
            group.is_unwinding.set(true);
            return Err(declined());
        } else {
            group.work(task, fill)?;
        }
        self.memo.borrow().entries[task.entry].clone().map_err(|_| declined())
    }

    /// Runs a task, given the table's definition.
    #[inline(always)]
    pub fn fill(&self, task: Task, define: impl Fn([i128; N]) -> Result<T>) -> Result<()> {
        let (mut indices, run) = (self.axes.map(|axis| axis.low), self.group.run);
        let memo = self.memo.borrow();
        let (key, mut below) = (memo.keys.key(task.entry), 0);
        for (axis, index) in indices.iter_mut().enumerate().rev() {
            *index = index.wrapping_add(match self.bits {
                Some(bits) => (key[0] >> below & !(!0 << bits[axis]), below += bits[axis]).0.into(),
                None => i128::from(key[2 * axis + 1]) << 64 | i128::from(key[2 * axis]),
            });
        }
        drop(memo);
        run.tick(None)?;
        let value = run.vectors().run_scalar(
            #[inline(always)]
            || define(indices),
        )?;
        let entries = &mut self.memo.borrow_mut().entries;
        if value.heap_bytes() > 0 {
            entries.lease.grow(value.heap_bytes() as u128)?;
        }
        entries[task.entry] = Ok(value);
        Ok(())
    }

    /// Visits the entries in index order, the last index fastest.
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
    #[inline(never)]
    pub fn cells(&self, fill: Fill, reader: &[Axis]) -> Result<&Dense<'r>> {
        // A far larger table is likely read in few places, and may be too large to fill.
        if self.len > 1 << 22 && self.len > Axis::entries(reader).saturating_mul(1 << 10) {
            return Err(declined());
        }
        if let Some(whole) =
            self.group.whole(fill)?.filter(|whole| whole.known.end == whole.geometry.len).or(self.copy.get())
        {
            return Ok(whole);
        }
        let (mut copy, mut place) = (Dense::new(&self.axes, self.plane + T::STORAGE.cells, self.group.run)?, 0);
        copy.open(0);
        self.each(fill, At::default(), |value| copy.put(self.plane, place, &value).map(|()| place += 1))?;
        Ok(self.copy.get_or_init(|| copy))
    }

    /// Every entry, in index order with the last index fastest.
    #[inline(never)]
    pub fn list(&self, fill: Fill, at: At) -> Result<Vec<T>> {
        let (mut entries, mut room) = (Vec::new(), self.group.run.lease(0)?);
        reserve(&mut entries, self.len, &mut room)?;
        self.group.whole(fill)?;
        self.each(fill, at, |value| (entries.push(value), Ok(())).1).map(|()| entries)
    }
}
