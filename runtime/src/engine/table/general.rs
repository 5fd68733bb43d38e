//! A table as generated code reads it, and its general plan.
//!
//! A definition runs until it reads an entry that has no value yet. That entry goes on an explicit
//! agenda and the reader is tried again afterwards, so a long chain never deepens the call stack. The same check guards
//! the dense order: if the proposal is wrong, the table carries on by demand, and no value is ever read too early.

use super::agenda::{interruption, Agenda, Approach, Fill, Mode, Task};
use super::column::Column;
use super::grid::{outside, Axis, Grid};
use super::{declined, Dense, Stored, MAX_AXES};
use crate::base::{At, Error, Result, Stack};
use crate::state::Index;
use std::cell::{OnceCell, RefCell};

/// How many items ahead a loop calls `Table::foresee`.
pub const AHEAD: usize = 32;

/// Tables up to this size are filled at once. A larger one first has this share of its entries computed on demand,
/// in case that is all that the spec needs.
const SMALL: u128 = 1 << 22;
const TRIAL_SHARE: u128 = 1 << 10;
/// The trial of a transform, whose entries are each about as costly as the whole.
const TRIAL_READS: u128 = 8;

#[cold]
pub fn depends_on_itself(table: &str, indices: &[i128], at: At) -> Error {
    at.fault(format_args!("the entry `{table}{indices:?}` depends on itself"))
}

/// Entries computed on demand, by their indices.
struct Memo<'a, T> {
    keys: Index<'a>,
    /// An entry with no value has been asked for: it is on the agenda, or was when the agenda was dropped.
    entries: Stack<'a, std::result::Result<T, usize>>,
}

pub struct Table<'a, 'r, T, const N: usize> {
    pub(super) grid: Grid<N>,
    number: usize,
    /// The first of its planes in the group's cells.
    plane: usize,
    /// Its entries as cells, for the fast plans of later tables, if the general plan filled it.
    copy: OnceCell<Dense<'r>>,
    agenda: &'a Agenda<'r>,
    column: RefCell<Column<'r, T>>,
    memo: RefCell<Memo<'r, T>>,
}

impl<'a, 'r, T: Stored, const N: usize> Table<'a, 'r, T, N> {
    /// `order` lists the axes from the slowest to the fastest, each with whether it runs downwards.
    pub fn new(
        name: &'static str,
        axes: [Axis; N],
        order: [(usize, bool); N],
        (agenda, number, plane): (&'a Agenda<'r>, usize, usize),
    ) -> Result<Self> {
        let memo = Memo { keys: Index::new(2 * N, agenda.run)?, entries: Stack::new(agenda.run)? };
        let (column, grid) = (RefCell::new(Column::new(agenda.run)?), Grid::new(name, axes, order));
        Ok(Table { grid, number, plane, copy: OnceCell::new(), agenda, column, memo: RefCell::new(memo) })
    }

    #[inline(always)]
    fn filled(&self, indices: [i128; N]) -> Option<T> {
        self.column.borrow().get(self.grid.place(indices)?)
    }

    pub fn axes(&self) -> &[Axis] {
        &self.grid.axes
    }

    #[inline(always)]
    fn settled(&self, indices: [i128; N]) -> Option<T> {
        let whole = self.agenda.whole.get().filter(|_| T::CELLS > 0 && N <= MAX_AXES)?;
        if N == 1 && whole.is_flat() {
            return whole.flat(usize::try_from(indices[0]).ok()?);
        }
        let narrow = indices.map(|index| index as i64);
        let place = whole.place(narrow).filter(|_| narrow.map(i128::from) == indices)?;
        whole.value(self.plane, place)
    }

    /// Starts to fetch an entry that will be read soon, if the table has one index.
    #[inline(always)]
    pub fn foresee(&self, index: i64) {
        if let Some(whole) = self.agenda.whole.get() {
            whole.prefetch(index.wrapping_sub(whole.geometry.extents[0].low) as usize);
        }
    }

    /// Reads an entry from inside a definition of the group.
    #[inline(always)]
    pub fn peek(&self, indices: [i128; N], at: At) -> Result<T> {
        self.filled(indices).map_or_else(|| self.ask(indices, at), Ok)
    }

    /// Reads an entry from outside the group, computing what it needs.
    #[inline(always)]
    pub fn get(&self, indices: [i128; N], fill: Fill, at: At) -> Result<T> {
        self.settled(indices).or_else(|| self.filled(indices)).map_or_else(|| self.compute(indices, fill, at), Ok)
    }

    #[cold]
    #[inline(never)]
    fn ask(&self, indices: [i128; N], at: At) -> Result<T> {
        let (agenda, table) = (self.agenda, self.number);
        let place = self.grid.place(indices).ok_or_else(|| outside(self.grid.name, &indices, at))?;
        if agenda.mode.get() == Mode::Dense {
            let waiting = agenda.tasks.borrow().iter().any(|task| task.table == table);
            if waiting || self.column.borrow_mut().reserve(self.grid.len).is_err() {
                agenda.switch(Mode::OnDemand);
                return Err(interruption());
            }
            return Err(agenda.wait_for(Task { table, target: place }));
        }
        agenda.reads.set(agenda.reads.get() + 1);
        let Memo { keys, entries } = &mut *self.memo.borrow_mut();
        let halves = indices.map(|index| [index as u64, (index >> 64) as u64]);
        let (target, new) = match &halves[..] {
            [only] => keys.insert(only)?,
            _ => keys.insert(&halves.concat())?,
        };
        let depth = agenda.tasks.borrow().len();
        if new {
            entries.push(Err(depth))?;
        }
        let is_this = |task: &Task| (task.table, task.target) == (table, target);
        match &mut entries[target] {
            Ok(value) => Ok(value.clone()),
            Err(asked) if agenda.tasks.borrow().get(*asked).is_some_and(is_this) => {
                Err(depends_on_itself(self.grid.name, &indices, at))
            }
            Err(asked) => {
                *asked = depth;
                Err(agenda.wait_for(Task { table, target }))
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn compute(&self, indices: [i128; N], fill: Fill, at: At) -> Result<T> {
        let (agenda, len) = (self.agenda, self.grid.len);
        let budget = match agenda.approach {
            _ if len <= SMALL => 0,
            Approach::Transform => TRIAL_READS,
            _ => len / TRIAL_SHARE,
        };
        loop {
            if let Some(value) = self.settled(indices) {
                return Ok(value);
            }
            let mode = agenda.mode.get();
            match self.peek(indices, at) {
                Err(_) if agenda.mode.get() != mode => {}
                Err(_) if !agenda.tasks.borrow().is_empty() => {
                    if mode == Mode::Dense {
                        agenda.tasks.borrow_mut()[0].target = len as usize - 1;
                    }
                    agenda.work(fill, budget)?;
                }
                result => return result,
            }
        }
    }

    /// Runs a task, given the table's definition.
    #[inline]
    pub fn fill(&self, task: Task, define: impl Fn([i128; N]) -> Result<T>) -> Result<()> {
        let (run, dense) = (self.agenda.run, self.agenda.mode.get() == Mode::Dense);
        let (places, mut indices) = if dense {
            let first = self.column.borrow().len();
            (first..task.target + 1, self.grid.indices(first))
        } else {
            let memo = self.memo.borrow();
            let key = memo.keys.key(task.target);
            (0..1, std::array::from_fn(|axis| i128::from(key[2 * axis + 1]) << 64 | i128::from(key[2 * axis])))
        };
        run.vectors().run(
            #[inline(always)]
            || {
                for place in places {
                    if place % 256 == 0 {
                        run.tick(dense.then(|| place as f64 / self.grid.len as f64))?;
                    }
                    let value = define(indices)?;
                    if dense {
                        self.column.borrow_mut().push(value)?;
                        self.grid.advance(&mut indices);
                    } else {
                        self.memo.borrow_mut().entries[task.target] = Ok(value);
                    }
                }
                Ok(())
            },
        )
    }

    /// The group's cells, if its fast plan gives every entry.
    fn whole(&self, fill: Fill) -> Result<Option<&Dense<'r>>> {
        if self.agenda.mode.get() == Mode::Trial {
            self.agenda.fill_whole(fill)?;
        }
        Ok(self.agenda.whole.get().filter(|whole| whole.known == whole.rows()))
    }

    fn each(&self, fill: Fill, at: At, mut visit: impl FnMut(T) -> Result<()>) -> Result<()> {
        let plain = self.grid.in_index_order();
        let mut indices = plain.indices(0);
        for _ in 0..plain.len as usize {
            visit(self.get(indices, fill, at)?)?;
            plain.advance(&mut indices);
        }
        Ok(())
    }

    /// The cells that hold every entry, for the fast plan of a table with these axes.
    #[inline(never)]
    pub fn cells(&self, fill: Fill, reader: &[Axis]) -> Result<&Dense<'r>> {
        // A far larger table is likely read in few places, and may be too large to fill.
        let readers = reader.iter().map(|axis| axis.extent().map_or(0.0, |extent| extent.1 as f64));
        if self.grid.len > SMALL && self.grid.len as f64 > TRIAL_SHARE as f64 * readers.product::<f64>() {
            return Err(declined());
        }
        if let Some(whole) = self.whole(fill)?.or(self.copy.get()) {
            return Ok(whole);
        }
        let (order, run) = (std::array::from_fn::<_, N, _>(|axis| (axis, false)), self.agenda.run);
        let (mut copy, mut place) = (Dense::new(self.axes(), &order, self.plane + T::CELLS, None, run)?, 0);
        copy.open(0);
        self.each(fill, At::default(), |value| copy.put(self.plane, place, &value).map(|()| place += 1))?;
        Ok(self.copy.get_or_init(|| copy))
    }

    /// Every entry, in index order with the last index fastest.
    #[inline(never)]
    pub fn list(&self, fill: Fill, at: At) -> Result<Vec<T>> {
        let (mut entries, mut room) = (Vec::new(), self.agenda.run.lease(0)?);
        crate::base::reserve(&mut entries, self.grid.len, &mut room)?;
        if let Some(whole) = self.whole(fill)?.filter(|_| N == 1) {
            entries.extend((0..whole.width()).map_while(|place| whole.value(self.plane, place)));
        }
        if entries.len() as u128 != self.grid.len {
            entries.clear();
            self.each(fill, at, |value| (entries.push(value), Ok(())).1)?;
        }
        Ok(entries)
    }
}
