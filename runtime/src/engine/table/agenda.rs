//! What a group of tables that refer to each other is waiting for.

use super::{declined, Dense};
use crate::base::{error, Error, ErrorKind, Result, Run, Stack};
use std::cell::{Cell, OnceCell, RefCell};

/// Work on one table of a group: its entries up to a place, or one entry by its number in the memo.
#[derive(Clone, Copy)]
pub struct Task {
    pub table: usize,
    pub(super) target: usize,
}

/// The `table` of the task that fills the whole group by its fast plan.
pub const WHOLE_GROUP: usize = usize::MAX;

/// Runs a task on the table that it names.
pub type Fill<'a> = &'a dyn Fn(Task) -> Result<()>;

/// How a group of tables is filled.
#[derive(Clone, Copy, PartialEq)]
pub enum Approach {
    OnDemand,
    InOrder,
    /// In batches, or else in order.
    Batches,
    /// All at once for about the cost of a few entries, or else in order.
    Transform,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    Trial,
    Dense,
    OnDemand,
}

pub struct Agenda<'a> {
    pub(super) tasks: RefCell<Stack<'a, Task>>,
    pub(super) mode: Cell<Mode>,
    pub(super) reads: Cell<u128>,
    pub(super) run: &'a Run<'a>,
    pub(super) approach: Approach,
    /// The group as its fast plan has filled it.
    pub(super) whole: OnceCell<Dense<'a>>,
}

impl<'a> Agenda<'a> {
    pub fn new(approach: Approach, run: &'a Run) -> Result<Self> {
        let ordered = approach != Approach::OnDemand;
        let mode = Cell::new(if ordered && !run.probes().fallback { Mode::Trial } else { Mode::OnDemand });
        Ok(Agenda {
            tasks: RefCell::new(Stack::new(run)?),
            mode,
            reads: Cell::new(0),
            run,
            approach,
            whole: OnceCell::new(),
        })
    }

    pub fn settle(&self, whole: Dense<'a>) -> Result<()> {
        self.whole.set(whole).map_err(|_| declined())
    }

    /// Ends a trial: every entry will be computed, by the fast plan if there is one and it does not decline.
    pub(super) fn fill_whole(&self, fill: Fill) -> Result<()> {
        self.switch(Mode::Dense);
        if matches!(self.approach, Approach::OnDemand | Approach::InOrder) {
            return Ok(());
        }
        match fill(Task { table: WHOLE_GROUP, target: 0 }) {
            Err(error) if error.kind() == ErrorKind::Cancelled || self.run.probes().insist => Err(error),
            _ => Ok(()),
        }
    }

    pub(super) fn switch(&self, mode: Mode) {
        self.mode.set(mode);
        self.tasks.borrow_mut().truncate(0);
    }

    /// Adds a task, and gives the error that unwinds its reader.
    pub(super) fn wait_for(&self, task: Task) -> Error {
        self.tasks.borrow_mut().push(task).err().unwrap_or_else(interruption)
    }

    /// Works until the agenda is empty, or the mode changes, or a trial has made `budget` reads.
    pub(super) fn work(&self, fill: Fill, budget: u128) -> Result<()> {
        let mode = self.mode.get();
        loop {
            let (waiting, top) = (self.tasks.borrow().len(), self.tasks.borrow().last().copied());
            let Some(task) = top else { return Ok(()) };
            if mode == Mode::Trial && self.reads.get() > budget {
                return self.fill_whole(fill);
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

pub(super) fn interruption() -> Error {
    error(ErrorKind::Evaluation, String::new())
}
