//! A spec's tables. Each is filled densely, in the order that the compiler proposed, or entry by entry on demand.
//!
//! A definition runs until it reads an entry that has no value yet. That entry goes on an explicit agenda and the
//! reader is tried again afterwards, so a long chain never deepens the call stack. The same check guards the dense
//! order: if the proposal is wrong, the table carries on by demand, and no value is ever read too early.

mod column;
mod grid;

pub use column::Stored;
pub use grid::{int_axis, mask_axis, outside, Axis};

use crate::error::{error, At, Error, ErrorKind, Result};
use crate::index::Index;
use crate::memory::Stack;
use crate::run::Run;
use column::Column;
use grid::Grid;
use std::cell::{Cell, RefCell};

/// Tables up to this size are filled at once. A larger one first has this share of its entries computed on demand,
/// in case that is all that the spec needs.
const SMALL: u128 = 1 << 22;
const TRIAL_SHARE: u128 = 1 << 10;

/// Work on one table of a group: its entries up to a place, or one entry by its number in the memo.
#[derive(Clone, Copy)]
pub struct Task {
    pub table: usize,
    target: usize,
}

/// Runs a task on the table that it names.
pub type Fill<'a> = &'a dyn Fn(Task) -> Result<()>;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Trial,
    Dense,
    OnDemand,
}

/// What a group of tables that refer to each other is waiting for.
pub struct Agenda<'a> {
    tasks: RefCell<Stack<'a, Task>>,
    mode: Cell<Mode>,
    reads: Cell<u128>,
    run: &'a Run<'a>,
}

impl<'a> Agenda<'a> {
    pub fn new(ordered: bool, run: &'a Run) -> Result<Self> {
        let mode = Cell::new(if ordered && !run.probes().fallback { Mode::Trial } else { Mode::OnDemand });
        Ok(Agenda { tasks: RefCell::new(Stack::new(run)?), mode, reads: Cell::new(0), run })
    }

    fn switch(&self, mode: Mode) {
        self.mode.set(mode);
        self.tasks.borrow_mut().truncate(0);
    }

    /// Adds a task, and gives the error that unwinds its reader.
    fn wait_for(&self, task: Task) -> Error {
        self.tasks.borrow_mut().push(task).err().unwrap_or_else(interruption)
    }

    /// Works until the agenda is empty, or the mode changes, or a trial has made `budget` reads.
    fn work(&self, fill: Fill, budget: u128) -> Result<()> {
        let mode = self.mode.get();
        loop {
            let (waiting, top) = (self.tasks.borrow().len(), self.tasks.borrow().last().copied());
            let Some(task) = top else { return Ok(()) };
            if mode == Mode::Trial && self.reads.get() > budget {
                self.switch(Mode::Dense);
                return Ok(());
            }
            match fill(task) {
                Ok(()) => drop(self.tasks.borrow_mut().pop()),
                Err(_) if self.mode.get() != mode => return Ok(()),
                Err(_) if self.tasks.borrow().len() > waiting => {}
                Err(error) => {
                    self.switch(Mode::OnDemand);
                    return Err(error);
                }
            }
        }
    }
}

fn interruption() -> Error {
    error(ErrorKind::Evaluation, String::new())
}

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
    grid: Grid<N>,
    number: usize,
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
        (agenda, number): (&'a Agenda<'r>, usize),
    ) -> Result<Self> {
        let memo = Memo { keys: Index::new(2 * N, agenda.run)?, entries: Stack::new(agenda.run)? };
        let (column, grid) = (RefCell::new(Column::new(agenda.run)?), Grid::new(name, axes, order));
        Ok(Table { grid, number, agenda, column, memo: RefCell::new(memo) })
    }

    #[inline(always)]
    fn filled(&self, indices: [i128; N]) -> Option<T> {
        self.column.borrow().get(self.grid.place(indices)?)
    }

    /// Reads an entry from inside a definition of the group.
    #[inline(always)]
    pub fn peek(&self, indices: [i128; N], at: At) -> Result<T> {
        self.filled(indices).map_or_else(|| self.ask(indices, at), Ok)
    }

    /// Reads an entry from outside the group, computing what it needs.
    #[inline(always)]
    pub fn get(&self, indices: [i128; N], fill: Fill, at: At) -> Result<T> {
        self.filled(indices).map_or_else(|| self.compute(indices, fill, at), Ok)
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
        let budget = if len <= SMALL { 0 } else { len / TRIAL_SHARE };
        loop {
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

    /// Every entry, in index order with the last index fastest.
    pub fn list(&self, fill: Fill, at: At) -> Result<Vec<T>> {
        let _room = self.agenda.run.lease(self.grid.len.saturating_mul(std::mem::size_of::<T>() as u128))?;
        let plain = self.grid.in_index_order();
        let (mut entries, mut indices) = (Vec::with_capacity(plain.len as usize), plain.indices(0));
        for _ in 0..plain.len as usize {
            entries.push(self.get(indices, fill, at)?);
            plain.advance(&mut indices);
        }
        Ok(entries)
    }
}
